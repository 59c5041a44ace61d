//! How far a shape can go in a straight line.

use pixelpond_geom::{Point, Rect, Vector};

use crate::area::{Area, X, Y};
use crate::obstacle::{Obstacle, Phase};
use crate::shape::Form;
use crate::terrain::Plane;
use crate::{Contact, Groups, Surroundings};

/// Which kinds of pixel end a scan.
#[derive(Clone, Copy)]
pub(crate) struct Stops {
    solid: bool,
    ledge: bool,
}

impl Stops {
    pub const SOLID: Self = Self { solid: true, ledge: false };
    pub const LEDGE: Self = Self { solid: false, ledge: true };
    pub const FLOOR: Self = Self { solid: true, ledge: true };
}

/// What a scan met.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// The free steps before it.
    pub gap: i32,
    pub contact: Contact,
}

/// A shape in its surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub around: Surroundings<'a>,
    pub form: Form<'a>,
    /// Obstacles that the shape overlaps here are passed through. A square thus ignores itself.
    pub start: Point,
    pub solid_phase: Phase,
    pub square_phase: Phase,
    /// Obstacles that have moved this way are left out, having been allowed for already.
    pub skip_heading: Point,
    /// Whether that goes for squares too.
    pub skips_squares: bool,
    /// Boxes that stop squares, such as the hero's.
    pub bystanders: &'a [Rect],
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn new(around: Surroundings<'a>, form: Form<'a>, start: Point) -> Self {
        let (solid_phase, square_phase) = (Phase::Now, Phase::Now);
        let (skip_heading, bystanders) = (Point::ZERO, &[][..]);
        Self {
            around,
            form,
            start,
            solid_phase,
            square_phase,
            skip_heading,
            skips_squares: true,
            bystanders,
        }
    }

    /// What stops the shape within `reach` steps from `at` along axis `A`.
    #[inline]
    pub fn scan<const A: usize>(
        &self,
        at: Point,
        sign: i32,
        reach: i32,
        stops: Stops,
    ) -> Option<Hit> {
        let mut nearest = if A == X { self.side_wall(at, sign, reach) } else { None };
        for edge in self.form.edges::<A>(sign) {
            let reach = nearest.map_or(reach, |hit: Hit| hit.gap);
            let ahead = edge.moved(at).ahead::<A>(sign, reach);
            nearest = self.scan_area::<A>(ahead, sign, stops).or(nearest);
        }
        nearest
    }

    /// How many of `reach` steps nothing solid stops.
    #[inline]
    pub fn room<const A: usize>(&self, at: Point, sign: i32, reach: i32) -> i32 {
        self.scan::<A>(at, sign, reach, Stops::SOLID).map_or(reach, |hit| hit.gap)
    }

    /// What blocks a step down.
    #[inline]
    pub fn below(&self, at: Point, stops: Stops) -> Option<Contact> {
        self.scan::<Y>(at, 1, 1, stops).map(|hit| hit.contact)
    }

    /// The first line of `area` with something in it. On a tie, terrain comes first, then the
    /// oldest solid, then the oldest square.
    pub fn scan_area<const A: usize>(&self, area: Area, sign: i32, stops: Stops) -> Option<Hit> {
        let mut nearest = self.scan_terrain::<A>(area, sign, stops);
        self.each_obstacle(area, |obstacle| {
            let counts = if obstacle.one_way { stops.ledge } else { stops.solid };
            let Some(gap) = obstacle.scan::<A>(area, sign).filter(|_| counts) else { return };
            let is_nearer = nearest.is_none_or(|hit| match (hit.contact, obstacle.contact) {
                (Contact::Square(old), Contact::Square(new)) => (gap, new) < (hit.gap, old),
                (Contact::Solid(old), Contact::Solid(new)) => (gap, new) < (hit.gap, old),
                _ => gap < hit.gap,
            });
            if is_nearer && !self.passes_through(&obstacle) {
                nearest = Some(Hit { gap, contact: obstacle.contact });
            }
        });
        nearest
    }

    #[inline]
    pub fn scan_terrain<const A: usize>(&self, area: Area, sign: i32, stops: Stops) -> Option<Hit> {
        if !self.around.groups.meets(Groups::TERRAIN) {
            return None;
        }
        let scan = |plane, wanted: bool| {
            wanted.then(|| self.around.terrain.scan::<A>(plane, area, sign))?
        };
        let found = match (scan(Plane::SOLID, stops.solid), scan(Plane::LEDGE, stops.ledge)) {
            (Some(solid), Some(ledge)) => {
                let order = |(gap, cell): (i32, Point)| (gap, cell.x, cell.y);
                Some(if order(ledge) < order(solid) { ledge } else { solid })
            }
            (solid, ledge) => solid.or(ledge),
        };
        found.map(|(gap, cell)| Hit { gap, contact: Contact::Cell(cell) })
    }

    /// Whether the shape at `at` is on a solid pixel of the terrain.
    pub fn is_buried(&self, at: Point) -> bool {
        let is_solid =
            |part: &Area| self.scan_terrain::<Y>(part.moved(at), 1, Stops::SOLID).is_some();
        self.form.parts().iter().any(is_solid)
    }

    /// Whether the shape at `at` is on a solid pixel of anything.
    pub fn overlaps(&self, at: Point) -> bool {
        let mut overlaps = self.is_buried(at);
        let area = self.form.bounds().moved(at);
        self.each_obstacle(area, |obstacle| overlaps |= obstacle.engulfs(&self.form, at));
        overlaps
    }

    #[inline]
    pub fn passes_through(&self, obstacle: &Obstacle<'_>) -> bool {
        let heading = self.skip_heading;
        let may_skip = self.skips_squares || !matches!(obstacle.contact, Contact::Square(_));
        may_skip && obstacle.moved.x * heading.x + obstacle.moved.y * heading.y > 0
            || obstacle.engulfs(&self.form, self.start)
    }

    /// Visits every obstacle in `area`, and perhaps some near it, each as it is in its phase.
    #[inline]
    pub fn each_obstacle(&self, area: Area, mut visit: impl FnMut(Obstacle<'a>)) {
        let Surroundings { solids, squares, groups, .. } = self.around;
        let widened = |phase, by| if phase == Phase::Now { area } else { area.grown(by, by) };
        if let Some(solids) = solids {
            let near = widened(self.solid_phase, solids.longest_move());
            solids.each_obstacle(near, groups, |obstacle| visit(obstacle.during(self.solid_phase)));
        }
        if let Some(squares) = squares.filter(|_| groups.meets(Groups::SQUARES)) {
            let near = widened(self.square_phase, squares.longest_move());
            squares.each_obstacle(near, |obstacle| visit(obstacle.during(self.square_phase)));
        }
        for &rect in self.bystanders {
            visit(Obstacle {
                area: Area::clipping(rect),
                moved: Point::ZERO,
                velocity: Vector::ZERO,
                outline: None,
                one_way: false,
                contact: Contact::Edge,
            });
        }
    }

    #[inline]
    fn side_wall(&self, at: Point, sign: i32, reach: i32) -> Option<Hit> {
        let (left, right) = self.around.terrain.side_walls()?;
        let x = at.x;
        let gap = if sign > 0 { right - x - self.form.bounds().max[X] } else { x - left }.max(0);
        let counts = gap < reach && self.around.groups.meets(Groups::TERRAIN);
        counts.then_some(Hit { gap, contact: Contact::Edge })
    }
}
