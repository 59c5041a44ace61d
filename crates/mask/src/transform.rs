//! Flipped, turned and scaled masks.

use pixelpond_geom::{Flip, Point, Sampler, Transform};

use crate::{Anchored, Mask, MaskError};

impl Mask {
    /// This mask mirrored or turned within its own rectangle.
    ///
    /// ```
    /// use pixelpond_mask::{Flip, Mask};
    ///
    /// let step = Mask::from_fn(3, 2, |x, y| x == 0 || y == 1);
    /// assert_eq!(step.flipped(Flip::HORIZONTAL).to_string(), "..#\n###\n");
    /// assert_eq!(step.flipped(Flip::quarter_turns(1)).to_string(), "##\n#.\n#.\n");
    /// ```
    pub fn flipped(&self, flip: Flip) -> Self {
        if flip.diagonal {
            return self.transposed().flipped(Flip { diagonal: false, ..flip });
        }
        let (width, height) = (self.width as i32, self.height as i32);
        Self::from_words(self.width, self.height, |x, y| {
            let y = if flip.vertical { height - 1 - y } else { y };
            if flip.horizontal {
                self.row_bits(width - 64 - x, y).reverse_bits()
            } else {
                self.row_bits(x, y)
            }
        })
    }

    /// This mask flipped, scaled and turned about a pivot.
    ///
    /// It reads its pixels through the same [`Sampler`] as pixelpond's renderer, so it has exactly
    /// the pixels that are drawn for the same transform. For a sprite that keeps turning, keep a
    /// [`Rotations`](crate::Rotations). It fails only if the result is past the size limits.
    ///
    /// ```
    /// use pixelpond_mask::{Angle, Mask, Transform};
    ///
    /// let plank = Mask::filled(20, 2);
    /// let upright = plank.transformed(&Transform::rotation(Angle::QUARTER, plank.size()))?;
    /// assert!(upright.at(100, 100).contains((109, 91)));
    /// # Ok::<(), pixelpond_mask::MaskError>(())
    /// ```
    pub fn transformed(&self, transform: &Transform) -> Result<Anchored, MaskError> {
        if transform.is_only_flip() {
            return Ok(self.flipped(transform.flip).into());
        }
        let sampler = transform.sampler(self.size());
        let bounds = sampler.bounds();
        Self::check_size(bounds.w as u64, bounds.h as u64)?;
        Ok(self.sampled(&sampler))
    }

    /// The sampler's bounds must be within the size limits.
    pub(crate) fn sampled(&self, sampler: &Sampler) -> Anchored {
        let bounds = sampler.bounds();
        let mut mask = Self::blank(bounds.w as u32, bounds.h as u32);
        let stride = mask.stride();
        for y in 0..bounds.h {
            let row = sampler.row(bounds.y + y, bounds.x..bounds.right());
            for (x, Point { x: from_x, y: from_y }) in row.columns().zip(row) {
                let x = (x - bounds.x) as usize;
                mask.words[x / 64 * stride + y as usize] |=
                    u64::from(self.get(from_x, from_y)) << (x % 64);
            }
        }
        Anchored { mask: mask.finish(), offset: bounds.position() }
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut result = Self::blank(self.height, self.width);
        for strip in 0..self.strip_count() {
            for (block, rows) in self.strip(strip).chunks(64).enumerate() {
                let mut square = [0; 64];
                square[..rows.len()].copy_from_slice(rows);
                transpose(&mut square);
                let target = result.strip_mut(block)[64 * strip..].iter_mut();
                target.zip(square).for_each(|(row, bits)| *row = bits);
            }
        }
        result.finish()
    }
}

/// Swaps the two quarters off the diagonal, then does the same within every quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    let mut left_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        left_halves ^= left_halves << half;
        for top in (0..64).filter(|row| row & half == 0) {
            let differing = (square[top] >> half ^ square[top + half]) & left_halves;
            square[top] ^= differing << half;
            square[top + half] ^= differing;
        }
    }
}
