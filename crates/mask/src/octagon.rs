//! Bounds along both axes and both diagonals. A sweep tests only the steps inside them.

use std::ops::Range;

use pixelpond_geom::Rect;

use crate::Mask;
use crate::mask::Class;

/// The places whose `x`, `y`, `x + y` and `x - y` lie in four ranges.
#[derive(Clone)]
pub(crate) struct Octagon {
    pub(crate) x: Range<i64>,
    pub(crate) y: Range<i64>,
    pub(crate) sum: Range<i64>,
    pub(crate) difference: Range<i64>,
}

impl Octagon {
    /// The single place `x`, `y`.
    #[inline]
    pub(crate) fn pixel(x: i64, y: i64) -> Self {
        let only = |value: i64| value..value + 1;
        Self { x: only(x), y: only(y), sum: only(x + y), difference: only(x - y) }
    }

    /// The moves that bring `mover` onto this one.
    #[inline]
    pub(crate) fn reached_by(self, mover: Self) -> Self {
        let moves = |to: Range<i64>, from: Range<i64>| to.start + 1 - from.end..to.end - from.start;
        Self {
            x: moves(self.x, mover.x),
            y: moves(self.y, mover.y),
            sum: moves(self.sum, mover.sum),
            difference: moves(self.difference, mover.difference),
        }
    }
}

impl Mask {
    /// An octagon around the solid pixels, when the mask is at `x`, `y`.
    #[inline]
    pub(crate) fn octagon(&self, x: i64, y: i64) -> Octagon {
        let Rect { x: left, y: top, w, h } = self.bounds;
        let (left, top, w, h) =
            (x + i64::from(left), y + i64::from(top), i64::from(w), i64::from(h));
        let [top_left, top_right, bottom_left, bottom_right] = self.corner_cuts.map(i64::from);
        Octagon {
            x: left..left + w,
            y: top..top + h,
            sum: left + top + top_left..left + top + w + h - 1 - bottom_right,
            difference: left - top - h + 1 + bottom_left..left - top + w - top_right,
        }
    }

    /// How many clear diagonals each corner of the bounds has. A large mask gives zeros, since
    /// finding out would make an edit cost by the mask's size instead of its own.
    pub(crate) fn measure_corner_cuts(&self) -> [u8; 4] {
        if self.class > Class::UpTo64 || self.is_empty() {
            return [0; 4];
        }
        let Rect { x, y, w, h } = self.bounds;
        let mut cuts = [u8::MAX; 4];
        for (above, &row) in (0..).zip(&self.strip(0)[y as usize..][..h as usize]) {
            if row != 0 {
                let (left, right) =
                    (row.trailing_zeros() as i32 - x, row.leading_zeros() as i32 + x + w - 64);
                let below = h - 1 - above;
                let distances = [left + above, right + above, left + below, right + below];
                cuts = std::array::from_fn(|corner| cuts[corner].min(distances[corner] as u8));
            }
        }
        cuts
    }
}
