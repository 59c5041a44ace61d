//! A moving solid or a square, as what moves sees it.

use pixelpond_geom::{Point, Vector};

use crate::Contact;
use crate::area::{Area, X, Y};
use crate::shape::{Form, Outline};

/// A moment within the last step of things that move: they go along x, then along y.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Before,
    Between,
    Now,
}

/// A moving solid or a square.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    pub area: Area,
    pub moved: Point,
    pub velocity: Vector,
    pub outline: Option<&'a Outline>,
    pub one_way: bool,
    pub contact: Contact,
}

impl Obstacle<'_> {
    #[inline]
    pub fn during(mut self, phase: Phase) -> Self {
        self.area = match phase {
            Phase::Before => self.area.seen_from(self.moved),
            Phase::Between => self.area.seen_from(Point::new(0, self.moved.y)),
            Phase::Now => self.area,
        };
        self
    }

    /// The lines of `area` before the first with one of its pixels; of a one-way, its top pixels.
    #[inline]
    pub fn scan<const A: usize>(&self, area: Area, sign: i32) -> Option<i32> {
        if let Some(outline) = self.outline {
            let bitmap = if self.one_way { &outline.tops } else { &outline.pixels };
            let near = area.and(self.area);
            let gap = bitmap.scan::<A>(near.seen_from(self.area.min.into()), sign)?;
            return Some(area.gap_to::<A>(near, sign) + gap);
        }
        let bottom = if self.one_way { self.area.min[Y] + 1 } else { self.area.max[Y] };
        let near = area.and(Area { max: [self.area.max[X], bottom], ..self.area });
        (!near.is_empty()).then(|| area.gap_to::<A>(near, sign))
    }

    /// Whether it is solid, and shares a pixel with `form` at `at`.
    #[inline]
    pub fn engulfs(&self, form: &Form<'_>, at: Point) -> bool {
        let shares = |part: &Area| self.scan::<Y>(part.moved(at), 1).is_some();
        !self.one_way
            && self.area.overlaps(form.bounds().moved(at))
            && form.parts().iter().any(shares)
    }
}
