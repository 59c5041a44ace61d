//! Half-open rectangles.

use crate::{Point, Size, saturate};

/// The pixels from `x` up to but not including `x + w`, and likewise down.
///
/// ```
/// use pixelpond_geom::Rect;
///
/// let tile = Rect::new(16, 16, 16, 16);
/// assert!(!tile.overlaps(Rect::new(6, 2, 10, 14))); // touching is not overlapping
/// assert_eq!(tile.intersection(Rect::new(7, 3, 10, 14)), Some(Rect::new(16, 16, 1, 1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("AABB", "bounding_box"))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The topmost row.
    pub y: i32,
    /// Width; zero or less is empty.
    pub w: i32,
    /// Height; zero or less is empty.
    pub h: i32,
}

impl Rect {
    /// From its top left and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle of `size` with its top left at `position`.
    #[inline]
    pub const fn at(position: Point, size: Size) -> Self {
        Self::new(position.x, position.y, size.w, size.h)
    }

    /// From its four edges. `right` and `bottom` lie just outside it.
    #[inline]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// A rectangle of `size` whose [`center`](Self::center) is `center`.
    #[inline]
    pub const fn around(center: Point, size: Size) -> Self {
        let (x, y) = (center.x.saturating_sub(size.w / 2), center.y.saturating_sub(size.h / 2));
        Self::new(x, y, size.w, size.h)
    }

    /// A rectangle of `size` whose [`bottom_center`](Self::bottom_center) is `feet`.
    #[inline]
    pub const fn standing_on(feet: Point, size: Size) -> Self {
        Self::new(feet.x.saturating_sub(size.w / 2), feet.y.saturating_sub(size.h), size.w, size.h)
    }

    /// The top left.
    #[inline]
    pub const fn position(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// The first column to the right of it.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row below it.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The top left plus half the size, rounded down.
    #[inline]
    pub const fn center(self) -> Point {
        Point::new(self.x.saturating_add(self.w / 2), self.y.saturating_add(self.h / 2))
    }

    /// The middle of the bottom edge: where it stands.
    #[inline]
    pub const fn bottom_center(self) -> Point {
        Point::new(self.center().x, self.bottom())
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.size().is_empty()
    }

    /// Whether the pixel at `point` is one of its own.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.overlaps(Self::new(point.x, point.y, 1, 1))
    }

    /// Whether every pixel of `other` is one of its own.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == Some(other)
    }

    /// Whether they share a pixel. Exact for every `i32`.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        shared_length(self.x, self.w, other.x, other.w) > 0
            && shared_length(self.y, self.h, other.y, other.h) > 0
    }

    /// The pixels that they share, if any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let w = saturate(shared_length(self.x, self.w, other.x, other.w));
        let h = saturate(shared_length(self.y, self.h, other.y, other.h));
        (w > 0 && h > 0).then(|| Self::new(self.x.max(other.x), self.y.max(other.y), w, h))
    }

    /// The smallest rectangle that holds both. An empty one adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Self::from_edges(
                self.x.min(other.x),
                self.y.min(other.y),
                self.right().max(other.right()),
                self.bottom().max(other.bottom()),
            ),
        }
    }

    /// The same rectangle, moved.
    #[inline]
    pub fn moved(self, by: impl Into<Point>) -> Self {
        Self::at(self.position() + by.into(), self.size())
    }

    /// With `x` more pixels on the left and right and `y` more above and below; negative shrinks.
    #[inline]
    pub const fn grown(self, x: i32, y: i32) -> Self {
        Self::new(
            self.x.saturating_sub(x),
            self.y.saturating_sub(y),
            saturate(self.w as i64 + 2 * x as i64),
            saturate(self.h as i64 + 2 * y as i64),
        )
    }
}

/// How much two spans share; zero or less when they share nothing.
#[inline]
const fn shared_length(a: i32, a_length: i32, b: i32, b_length: i32) -> i64 {
    let (a_end, b_end) = (a as i64 + a_length as i64, b as i64 + b_length as i64);
    (if a_end < b_end { a_end } else { b_end }) - (if a > b { a } else { b }) as i64
}

impl From<(i32, i32, i32, i32)> for Rect {
    #[inline]
    fn from((x, y, w, h): (i32, i32, i32, i32)) -> Self {
        Self { x, y, w, h }
    }
}

impl From<[i32; 4]> for Rect {
    #[inline]
    fn from([x, y, w, h]: [i32; 4]) -> Self {
        Self { x, y, w, h }
    }
}

impl From<Rect> for [i32; 4] {
    #[inline]
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.w, rect.h]
    }
}

impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}
