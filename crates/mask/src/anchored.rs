//! A mask that remembers where it lies relative to the thing it came from.

use pixelpond_geom::{NotANumber, Point, Rect, stable_hash};

use crate::{Mask, Placed};

/// A mask with an offset: a turned or grown sprite, a connected part, or an overlap.
///
/// Such a shape has another top left corner than the one it came from. [`Anchored::at`] takes the
/// position of the original, so the same coordinates serve before and after.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Anchored {
    /// The pixels.
    pub mask: Mask,
    /// Where their top left corner lies, from that of the original.
    pub offset: Point,
}

stable_hash!(Anchored { mask, offset });

impl Anchored {
    /// The shape where it lies when the original's top left corner is at `x`, `y`.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Placed<'_> {
        self.at_point(Point::new(x, y))
    }

    /// [`Anchored::at`], for a point, a tuple or an array.
    #[inline]
    pub fn at_point(&self, position: impl Into<Point>) -> Placed<'_> {
        self.mask.at_point(position.into() + self.offset)
    }

    /// The same shape in the same place, without clear margins.
    pub(crate) fn trimmed(&self) -> Self {
        let Self { mask, offset } = self.mask.trimmed();
        Self { mask, offset: offset + self.offset }
    }

    /// [`Anchored::at`], for a position that is rounded as by [`Mask::at_float`].
    pub fn at_float(&self, x: impl Into<f64>, y: impl Into<f64>) -> Result<Placed<'_>, NotANumber> {
        Point::from_f64(x.into(), y.into()).map(|at| self.at(at.x, at.y))
    }
}

impl Placed<'_> {
    /// The shared pixels as a mask, cut to their bounds, or `None` if there are none. Its offset is
    /// from this mask's top left corner. Unlike the other queries, it allocates its answer.
    pub fn overlap_mask(self, other: Placed<'_>) -> Option<Anchored> {
        let pair = self.pair(other).filter(|_| self.overlaps(other))?;
        let Rect { x: left, y: top, w, h } = pair.area;
        let shared = Mask::from_words(w as u32, h as u32, |x, y| pair.bits(left + x, top + y));
        Some(Anchored { mask: shared, offset: pair.area.position() }.trimmed())
    }
}

impl From<Mask> for Anchored {
    fn from(mask: Mask) -> Self {
        Self { mask, offset: Point::ZERO }
    }
}
