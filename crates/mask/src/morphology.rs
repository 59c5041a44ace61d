//! Growing and shrinking a shape by a round brush.

use pixelpond_geom::{Point, Rect};

use crate::{Anchored, Mask, MaskError};

impl Mask {
    /// This shape and every pixel at most `radius` from it. The result is `radius` larger on every
    /// side, and fails only if that is past the size limits. The time follows the area times the
    /// radius, here and in [`Mask::shrunk`].
    ///
    /// ```
    /// use pixelpond_mask::{Mask, Point};
    ///
    /// let halo = Mask::filled(1, 1).grown(1)?;
    /// assert_eq!(halo.mask.to_string(), ".#.\n###\n.#.\n");
    /// assert_eq!(halo.offset, Point::new(-1, -1));
    /// # Ok::<(), pixelpond_mask::MaskError>(())
    /// ```
    pub fn grown(&self, radius: u32) -> Result<Anchored, MaskError> {
        let larger = |side: u32| u64::from(side) + 2 * u64::from(radius);
        Self::check_size(larger(self.width), larger(self.height))?;
        let radius = radius as i32;
        let mask = self.spread(radius, self.frame().grown(radius, radius));
        Ok(Anchored { mask, offset: Point::new(-radius, -radius) })
    }

    /// The pixels that are more than `radius` from any clear one, in a mask of the same size.
    /// Everything outside the mask counts as clear.
    pub fn shrunk(&self, radius: u32) -> Self {
        if 2 * u64::from(radius) >= self.width.min(self.height).into() {
            return Self::blank(self.width, self.height);
        }
        let (width, height) = (self.width + 2, self.height + 2);
        let clear = Self::from_words(width, height, |x, y| !self.row_bits(x - 1, y - 1));
        let mut mask = clear.spread(radius as i32, self.frame().moved((1, 1)));
        mask.invert();
        mask
    }

    /// The part in `window` of the grown shape.
    ///
    /// A disc is a stack of rows that get wider toward its middle. So one copy of the shape is
    /// widened step by step, and drawn above and below at each row's distance.
    fn spread(&self, radius: i32, window: Rect) -> Self {
        let mut result = Self::blank(window.w as u32, window.h as u32);
        let width = self.width + 2 * radius as u32;
        let mut wide = Self::from_words(width, self.height, |x, y| self.row_bits(x - radius, y));
        let mut reach = 0;
        for distance in (0..=radius).rev() {
            let wanted = (i64::from(radius).pow(2) - i64::from(distance).pow(2)).isqrt() as i32;
            while reach < wanted {
                // A longer stride would leave gaps beside a single pixel.
                let stride = (wanted - reach).min(2 * reach + 1);
                wide = Self::from_words(width, self.height, |x, y| {
                    wide.row_bits(x - stride, y)
                        | wide.row_bits(x, y)
                        | wide.row_bits(x + stride, y)
                });
                reach += stride;
            }
            result.draw(wide.at(-radius - window.x, -distance - window.y));
            result.draw(wide.at(-radius - window.x, distance - window.y));
        }
        result
    }
}
