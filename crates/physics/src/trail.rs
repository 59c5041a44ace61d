//! The ground that a body covered in one tick, so that no speed skips a coin or a spike.

use pixelpond_geom::{Point, Rect};
use pixelpond_mask::Placed;

use crate::area::{Area, X, Y};
use crate::terrain::Plane;
use crate::{Role, Shape, Terrain};

const CAPACITY: usize = 16;

/// Every place where a shape was during a move.
///
/// It is exact for up to 16 straight legs, which is 7 pixels of a 45° slope. Past that,
/// neighbouring legs are replaced by the box around them, so it may report a near miss, but it
/// never misses a touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    shape: Shape,
    /// The positions of the shape's top left corner, both ends included.
    legs: [Area; CAPACITY],
    count: usize,
    reach: Area,
    end: Point,
}

impl Trail {
    #[inline]
    pub(crate) fn new(shape: Shape, start: Point) -> Self {
        let here = Area { min: start.into(), max: start.into() };
        let mut legs = [Area::default(); CAPACITY];
        legs[0] = here;
        Self { shape, legs, count: 1, reach: here, end: start }
    }

    /// Goes on in a straight line.
    #[inline]
    pub(crate) fn extend(&mut self, to: Point) {
        let [from, here] = [self.end, to].map(|at| Area { min: at.into(), max: at.into() });
        let leg = from.or(here);
        (self.reach, self.end) = (self.reach.or(leg), to);
        let joined = self.legs[self.count - 1].or(leg);
        if joined.length(X) == 0 || joined.length(Y) == 0 {
            self.legs[self.count - 1] = joined;
            return;
        }
        if self.count == CAPACITY {
            self.join_smallest_pair();
        }
        self.legs[self.count] = leg;
        self.count += 1;
    }

    #[cold]
    fn join_smallest_pair(&mut self) {
        let joined = |index: usize| self.legs[index].or(self.legs[index + 1]);
        let index = (0..CAPACITY - 1).min_by_key(|&index| joined(index).count()).unwrap_or(0);
        self.legs[index] = joined(index);
        self.legs.copy_within(index + 2.., index + 1);
        self.count -= 1;
    }

    /// The same way, gone by another shape that lies at `offset` from this one.
    pub(crate) fn with_shape(&self, shape: Shape, offset: Point) -> Self {
        let (legs, reach) = (self.legs.map(|leg| leg.moved(offset)), self.reach.moved(offset));
        Self { shape, legs, count: self.count, reach, end: self.end + offset }
    }

    /// What was moved.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where the shape's top left corner ended.
    pub fn end(&self) -> Point {
        self.end
    }

    /// The rectangle around all of it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        swept(self.shape.form().bounds(), self.reach).rect()
    }

    /// Whether it shares a pixel with `rect`.
    #[inline]
    pub fn touches_rect(&self, rect: impl Into<Rect>) -> bool {
        self.any(rect.into(), |_| true)
    }

    /// Whether it shares a pixel with a mask.
    #[inline]
    pub fn touches_mask(&self, mask: Placed<'_>) -> bool {
        self.any(mask.rect(), |swept| mask.overlaps_rect(swept))
    }

    /// Whether it is on any pixel of the terrain that has `role`.
    pub fn touches_role(&self, terrain: &Terrain, role: Role) -> bool {
        let has_role = |rect| terrain.has(Plane::of(role), Area::clipping(rect));
        has_role(self.bounds()) && self.any(self.bounds(), has_role)
    }

    /// Whether `test` holds for any of the rectangles that make it up and that overlap `near`.
    #[inline]
    pub(crate) fn any(&self, near: Rect, test: impl Fn(Rect) -> bool) -> bool {
        let form = self.shape.form();
        let passes = |rect: Rect| rect.overlaps(near) && test(rect);
        let is_on = |leg: &Area| form.parts().iter().any(|&part| passes(swept(part, *leg).rect()));
        self.bounds().overlaps(near) && self.legs[..self.count].iter().any(is_on)
    }
}

/// The pixels that `part` covers while its origin visits every position of `leg`.
#[inline]
fn swept(part: Area, leg: Area) -> Area {
    part.moved(leg.min.into()).or(part.moved(leg.max.into()))
}
