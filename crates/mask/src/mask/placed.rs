//! A mask at a position, and its overlaps with masks, points, rectangles and circles.

use std::num::NonZeroU64;

use pixelpond_geom::{NotANumber, Point, Rect};

use super::{Mask, bit_range, kernel};

/// A borrowed [`Mask`] with the position of its top left corner. [`Mask::at`] makes one.
///
/// Points and rectangles, given and returned, are in the coordinates of that position: the world's.
/// Answers are exact at every `i32` position; only a returned coordinate that `i32` cannot hold is
/// cut to its range.
///
/// ```
/// use pixelpond_mask::{Mask, Point};
///
/// let (crate_, coin) = (Mask::filled(16, 16), Mask::filled(4, 4));
/// let (a, b) = (crate_.at(100, 50), coin.at(114, 47));
/// assert!(a.overlaps(b));
/// assert_eq!(a.overlap_area(b), 2);
/// assert_eq!(a.first_point(b), Some(Point::new(114, 50)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed<'a> {
    mask: &'a Mask,
    position: Point,
}

impl Mask {
    /// This mask with its top left corner at `x`, `y`, ready for queries.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Placed<'_> {
        self.at_point(Point::new(x, y))
    }

    /// [`Mask::at`], for a point, a tuple or an array.
    #[inline]
    pub fn at_point(&self, position: impl Into<Point>) -> Placed<'_> {
        Placed { mask: self, position: position.into() }
    }

    /// [`Mask::at`], for an `f32` or `f64` position. Each coordinate is rounded to the nearest
    /// pixel, a half to the even one. NaN is an error.
    #[inline]
    pub fn at_float(&self, x: impl Into<f64>, y: impl Into<f64>) -> Result<Placed<'_>, NotANumber> {
        Point::from_f64(x.into(), y.into()).map(|position| self.at_point(position))
    }

    /// The part of a rectangle, in the mask's coordinates, that is within its solid bounds.
    #[inline]
    pub(crate) fn clip(&self, x: i64, y: i64, w: i32, h: i32) -> Option<Rect> {
        let bounds = self.bounds;
        let (left, right) = (x.max(bounds.x.into()), (x + w as i64).min(bounds.right().into()));
        let (top, bottom) = (y.max(bounds.y.into()), (y + h as i64).min(bounds.bottom().into()));
        (left < right && top < bottom).then(|| {
            Rect::new(left as i32, top as i32, (right - left) as i32, (bottom - top) as i32)
        })
    }

    /// Whether `area`, which lies inside the mask, has a solid pixel.
    #[inline]
    pub(crate) fn any_in(&self, area: Rect) -> bool {
        (area.x / 64..(area.x + area.w + 63) / 64).any(|strip| {
            let rows = &self.strip(strip as usize)[area.y as usize..][..area.h as usize];
            let left = i64::from(area.x - 64 * strip);
            rows.iter().fold(0, |any, row| any | row) & bit_range(left, left + area.w as i64) != 0
        })
    }
}

impl<'a> Placed<'a> {
    /// The mask.
    #[inline]
    pub fn mask(self) -> &'a Mask {
        self.mask
    }

    /// Where its top left corner is.
    #[inline]
    pub fn position(self) -> Point {
        self.position
    }

    /// The mask's whole rectangle, clear margins included.
    #[inline]
    pub fn rect(self) -> Rect {
        Rect::at(self.position, self.mask.size())
    }

    /// The smallest rectangle that holds every solid pixel, or `None` if there is none.
    #[inline]
    pub fn bounds(self) -> Option<Rect> {
        self.mask.bounds().map(|bounds| bounds.moved(self.position))
    }

    /// The same mask, `by` further on.
    #[inline]
    pub fn moved(self, by: impl Into<Point>) -> Self {
        Self { position: self.position + by.into(), ..self }
    }

    /// Whether the two share a solid pixel.
    #[inline(always)]
    pub fn overlaps(self, other: Placed<'_>) -> bool {
        kernel::overlaps(self, other)
    }

    /// The places in `others` of those that it [`overlaps`](Self::overlaps), in order. For many, that
    /// is quicker than asking of each.
    ///
    /// ```
    /// use pixelpond_mask::Mask;
    ///
    /// let (boss, bullet) = (Mask::filled(64, 64), Mask::filled(2, 2));
    /// let bullets = [bullet.at(-9, 0), bullet.at(5, 5), bullet.at(63, 63)];
    /// assert!(boss.at(0, 0).overlapping(&bullets).eq([1, 2]));
    /// ```
    #[inline]
    pub fn overlapping(self, others: &[Placed<'_>]) -> impl Iterator<Item = usize> {
        others.chunks(64).enumerate().flat_map(move |(chunk, others)| {
            let mut bits = kernel::overlaps_many(self, others);
            std::iter::from_fn(move || {
                let lowest = NonZeroU64::new(bits)?.trailing_zeros() as usize;
                bits &= bits - 1;
                Some(64 * chunk + lowest)
            })
        })
    }

    /// The number of solid pixels that the two share.
    #[inline(always)]
    pub fn overlap_area(self, other: Placed<'_>) -> u32 {
        kernel::area(self, other)
    }

    /// The topmost, then leftmost, pixel that the two share.
    pub fn first_point(self, other: Placed<'_>) -> Option<Point> {
        let pair = self.pair(other).filter(|_| self.overlaps(other))?;
        pair.first_point().map(|point| point + self.position)
    }

    /// Whether the pixel at `point` is solid.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let (x, y) = self.local(point.into());
        matches!((i32::try_from(x), i32::try_from(y)), (Ok(x), Ok(y)) if self.mask.get(x, y))
    }

    /// Whether a solid pixel lies in `rect`.
    #[inline]
    pub fn overlaps_rect(self, rect: impl Into<Rect>) -> bool {
        let rect = rect.into();
        let (x, y) = self.local(rect.position());
        self.mask.clip(x, y, rect.w, rect.h).is_some_and(|area| self.mask.any_in(area))
    }

    /// Whether a solid pixel lies at most `radius` from the pixel `center`. A radius of 0 is that
    /// one pixel, and a negative one is nothing.
    pub fn overlaps_circle(self, center: impl Into<Point>, radius: i32) -> bool {
        let ((x, y), radius) = (self.local(center.into()), i64::from(radius));
        let bounds = self.mask.bounds;
        let rows = (y - radius).max(bounds.y.into())..(y + radius + 1).min(bounds.bottom().into());
        let beside = x + radius < bounds.x.into() || x - radius >= bounds.right().into();
        !beside
            && rows.into_iter().any(|row| {
                let reach = (radius * radius - (row - y) * (row - y)).isqrt();
                let left = (x - reach).max(bounds.x.into());
                let width = (x + reach + 1).min(bounds.right().into()) - left;
                width > 0 && self.mask.any_in(Rect::new(left as i32, row as i32, width as i32, 1))
            })
    }

    /// A point of the world in the mask's own coordinates.
    #[inline]
    pub(crate) fn local(self, point: Point) -> (i64, i64) {
        (i64::from(point.x) - self.position.x as i64, i64::from(point.y) - self.position.y as i64)
    }

    #[inline]
    pub(crate) fn pair<'b>(self, other: Placed<'b>) -> Option<Pair<'b>>
    where
        'a: 'b,
    {
        let (dx, dy) = self.local(other.position);
        Pair::new(self.mask, other.mask, dx, dy)
    }
}

/// Two masks whose solid bounds meet, seen in the coordinates of `a`.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub(crate) a: &'a Mask,
    pub(crate) b: &'a Mask,
    /// Where `b` is.
    pub(crate) offset: Point,
    /// Where the bounds meet.
    pub(crate) area: Rect,
}

impl<'a> Pair<'a> {
    #[inline]
    pub(crate) fn new(a: &'a Mask, b: &'a Mask, dx: i64, dy: i64) -> Option<Self> {
        let Rect { x, y, w, h } = b.bounds;
        let area = a.clip(dx + i64::from(x), dy + i64::from(y), w, h)?;
        Some(Self { a, b, offset: Point::new(dx as i32, dy as i32), area })
    }

    /// The shared ones of the 64 pixels from `x`, `y`.
    #[inline]
    pub(crate) fn bits(&self, x: i32, y: i32) -> u64 {
        self.a.row_bits(x, y) & self.b.row_bits(x - self.offset.x, y - self.offset.y)
    }

    pub(crate) fn first_point(&self) -> Option<Point> {
        let Rect { x: left, y: top, w, mut h } = self.area;
        let mut first = None;
        for strip in left / 64..(left + w + 63) / 64 {
            let (x, ours) = (64 * strip, &self.a.strip(strip as usize)[top as usize..]);
            let theirs = self.b.column(x - self.offset.x, top - self.offset.y, h);
            let shared = ours.iter().zip(theirs).map(|(a, b)| a & b);
            // Further right, only a higher pixel can come first.
            if let Some((row, bits)) = shared.enumerate().find(|&(_, bits)| bits != 0) {
                h = row as i32;
                first = Some(Point::new(x + bits.trailing_zeros() as i32, top + h));
            }
        }
        first
    }
}
