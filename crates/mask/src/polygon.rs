//! Masks of polygons and ellipses.

use pixelpond_geom::{Fixed, Vector};

use crate::mask::bit_range;
use crate::{Mask, MaskError};

const PIXEL: i128 = Fixed::ONE.to_bits() as i128;

impl Mask {
    /// A mask that is solid where a pixel's centre lies inside a polygon.
    ///
    /// Corners may be fractional, and may lie outside the mask; 0, 0 is the top left corner of the
    /// first pixel. The last is joined to the first. Where edges cross, the even-odd rule decides.
    /// A centre exactly on an edge is inside, so that a slope and its mirror image match, unless
    /// the polygon lies only above it.
    ///
    /// ```
    /// use pixelpond_mask::Mask;
    ///
    /// let slope = Mask::from_polygon(3, 3, &[(0, 3), (3, 0), (3, 3)])?;
    /// assert_eq!(slope.to_string(), "..#\n.##\n###\n");
    /// # Ok::<(), pixelpond_mask::MaskError>(())
    /// ```
    pub fn from_polygon(
        width: u32,
        height: u32,
        corners: &[impl Into<Vector> + Copy],
    ) -> Result<Self, MaskError> {
        let mut crossings = Self::try_empty(width, height)?;
        let mut mask = Self::blank(width, height);
        let stride = mask.stride();
        let place = |x: i128, y: i128| {
            let index = x as usize / 64 * stride + y as usize;
            (index, 1u64 << (x % 64))
        };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            for (y, x, exact) in edge_crossings(from.into(), to.into(), height) {
                if exact && (0..width.into()).contains(&x) {
                    let (index, bit) = place(x, y);
                    mask.words[index] |= bit;
                }
                if (x + 1).max(0) < width.into() {
                    let (index, bit) = place((x + 1).max(0), y);
                    crossings.words[index] ^= bit;
                }
            }
        }
        let mut inside_at_left = vec![0; height as usize];
        Ok(Self::from_words(width, height, |x, y| {
            let inside = running_parity(crossings.row_bits(x, y)) ^ inside_at_left[y as usize];
            inside_at_left[y as usize] = (inside as i64 >> 63) as u64;
            inside | mask.row_bits(x, y)
        }))
    }

    /// The ellipse that touches all four sides of the mask: a disc, if they are equal. A pixel is
    /// solid where its centre lies inside.
    pub fn from_ellipse(width: u32, height: u32) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        let (w, h) = (i64::from(width), i64::from(height));
        Ok(Self::from_words(width, height, |x, y| {
            // In half pixels from the middle.
            let down = 2 * i64::from(y) + 1 - h;
            let reach = (w * w * (h * h - down * down) / (h * h)).isqrt();
            let margin = (w - reach) / 2;
            bit_range(margin - i64::from(x), w - margin - i64::from(x))
        }))
    }
}

/// For each row whose centres an edge passes: the row, the last column whose centre is not right of
/// the edge, and whether that centre is on it.
fn edge_crossings(
    from: Vector,
    to: Vector,
    height: u32,
) -> impl Iterator<Item = (i128, i128, bool)> {
    // Measured from the first pixel's centre, and limited so that products fit.
    let limit = Fixed::from_int(i32::MAX);
    let measure = |value: Fixed| i128::from(value.clamp(-limit, limit).to_bits()) - PIXEL / 2;
    let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
    let [x0, y0, x1, y1] = [top.x, top.y, bottom.x, bottom.y].map(measure);
    let first_row_from = |y: i128| (y + PIXEL - 1).div_euclid(PIXEL).clamp(0, height.into());
    (first_row_from(y0)..first_row_from(y1)).map(move |y| {
        let (x, per_pixel) = (x0 * (y1 - y0) + (y * PIXEL - y0) * (x1 - x0), (y1 - y0) * PIXEL);
        (y, x.div_euclid(per_pixel), x % per_pixel == 0)
    })
}

/// Bit `i` says whether an odd number of the bits up to `i` are set.
fn running_parity(word: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(word, |word, shift| word ^ word << shift)
}
