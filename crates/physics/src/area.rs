//! Rectangles indexed by axis, so that one routine serves all four directions.

use pixelpond_geom::{Point, Rect, Size};

/// The horizontal axis.
pub(crate) const X: usize = 0;
/// The vertical axis.
pub(crate) const Y: usize = 1;

/// How far from the origin anything can be. Moves stop there, so no sum overflows.
pub const MAX_COORDINATE: i32 = 1 << 29;

/// The longest side of a body, a square or a terrain cell, in pixels.
pub const MAX_SIDE: i32 = 1 << 14;

/// A half-open rectangle that is known to be near enough to the origin for plain arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Area {
    #[inline]
    pub fn at(position: Point, size: Size) -> Self {
        Self { min: position.into(), max: [position.x + size.w, position.y + size.h] }
    }

    /// The part of a caller's rectangle in which anything can be.
    #[inline]
    pub fn clipping(rect: Rect) -> Self {
        const EDGE: i32 = MAX_COORDINATE + 2 * MAX_SIDE;
        let clamp = |value: i32| value.clamp(-EDGE, EDGE);
        Self { min: [rect.x, rect.y].map(clamp), max: [rect.right(), rect.bottom()].map(clamp) }
    }

    #[inline]
    pub fn rect(self) -> Rect {
        Rect::from_edges(self.min[X], self.min[Y], self.max[X], self.max[Y])
    }

    #[inline]
    pub fn length(self, axis: usize) -> i32 {
        self.max[axis] - self.min[axis]
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        (self.min[X] >= self.max[X]) | (self.min[Y] >= self.max[Y])
    }

    /// How many pixels, or cells, it covers.
    #[inline]
    pub fn count(self) -> u64 {
        Size::new(self.length(X), self.length(Y)).area()
    }

    /// The shared part, which may be empty.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            min: [self.min[X].max(other.min[X]), self.min[Y].max(other.min[Y])],
            max: [self.max[X].min(other.max[X]), self.max[Y].min(other.max[Y])],
        }
    }

    /// The smallest area that holds both.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self {
            min: [self.min[X].min(other.min[X]), self.min[Y].min(other.min[Y])],
            max: [self.max[X].max(other.max[X]), self.max[Y].max(other.max[Y])],
        }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        let holds =
            |axis: usize| (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis]);
        holds(X) & holds(Y)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    pub fn moved(self, by: Point) -> Self {
        Self {
            min: [self.min[X] + by.x, self.min[Y] + by.y],
            max: [self.max[X] + by.x, self.max[Y] + by.y],
        }
    }

    /// The same area, measured from `origin`.
    #[inline]
    pub fn seen_from(self, origin: Point) -> Self {
        self.moved(Point::new(-origin.x, -origin.y))
    }

    #[inline]
    pub fn grown(self, x: i32, y: i32) -> Self {
        Self { min: [self.min[X] - x, self.min[Y] - y], max: [self.max[X] + x, self.max[Y] + y] }
    }

    /// The pixels that its leading side passes over in `reach` steps along axis `A`.
    #[inline]
    pub fn ahead<const A: usize>(mut self, sign: i32, reach: i32) -> Self {
        self.min[A] = if sign > 0 { self.max[A] } else { self.min[A] - reach };
        self.max[A] = self.min[A] + reach;
        self
    }

    /// How many lines of this area a scan along `A` crosses before it meets `part`.
    #[inline]
    pub fn gap_to<const A: usize>(self, part: Self, sign: i32) -> i32 {
        if sign > 0 { part.min[A] - self.min[A] } else { self.max[A] - part.max[A] }
    }

    /// Every position in it, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let rows = if self.is_empty() { 0..0 } else { self.min[Y]..self.max[Y] };
        rows.flat_map(move |y| (self.min[X]..self.max[X]).map(move |x| Point::new(x, y)))
    }
}

/// A point from its coordinates along axis `A` and across it.
#[inline]
pub(crate) fn oriented<const A: usize>(along: i32, across: i32) -> Point {
    if A == X { Point::new(along, across) } else { Point::new(across, along) }
}

/// A point's coordinate on axis `A`.
#[inline]
pub(crate) fn along<const A: usize>(point: Point) -> i32 {
    if A == X { point.x } else { point.y }
}

/// The nearest point within [`MAX_COORDINATE`].
#[inline]
pub(crate) fn in_world(point: Point) -> Point {
    Point::new(
        point.x.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        point.y.clamp(-MAX_COORDINATE, MAX_COORDINATE),
    )
}

/// The nearest size with sides from 1 to [`MAX_SIDE`].
#[inline]
pub(crate) fn usable_size(size: Size) -> Size {
    Size::new(size.w.clamp(1, MAX_SIDE), size.h.clamp(1, MAX_SIDE))
}
