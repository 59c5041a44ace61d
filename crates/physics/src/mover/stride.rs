//! One whole move of a box, and the choice of a fast path for it.

use pixelpond_geom::{Point, Size, Vector};

use super::{Gait, Subpixel};
use crate::area::{Area, MAX_COORDINATE, X, Y};
use crate::{Contacts, Groups, Surroundings};

/// Longer moves than this are rare, and keep the fast paths' sums from overflowing.
const LONGEST_SHORTCUT: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub start: Point,
    pub size: Size,
    pub delta: Point,
    /// The signs of the velocity, which may be too small to make a whole pixel of `delta`.
    pub heading: Point,
    pub gait: Gait,
}

impl Stride {
    /// Takes the whole pixels of `velocity` and `subpixel` together.
    #[inline(always)]
    pub fn new(
        start: Point,
        size: Size,
        gait: Gait,
        subpixel: &mut Subpixel,
        velocity: Vector,
    ) -> Self {
        let heading = Point::new(velocity.x.signum(), velocity.y.signum());
        Self { start, size, delta: subpixel.advance(velocity), heading, gait }
    }

    /// The pixels that decide the move on level ground: the swept box, and the row below it.
    #[inline(always)]
    pub fn reach(&self) -> Area {
        let (own, delta) = (Area::at(self.start, self.size), self.delta);
        Area {
            min: [own.min[X] + delta.x.min(0), own.min[Y] + delta.y.min(0)],
            max: [own.max[X] + delta.x.max(0), own.max[Y] + delta.y.max(0) + 1],
        }
    }

    /// The outcome, if a fast path knows it. Such a move touches no hazard. `visit` may hear of a
    /// place twice, and hears nothing if the answer is `None`.
    #[inline(always)]
    pub fn shortcut(
        &self,
        around: &Surroundings<'_>,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        let is_long = self.delta.x.unsigned_abs() | self.delta.y.unsigned_abs() >= LONGEST_SHORTCUT;
        if is_long | self.gait.dropping | !around.groups.meets(Groups::TERRAIN) {
            return None;
        }
        if !around.is_bare() && is_cluttered(around, self.reach_on_slopes()) {
            return None;
        }
        around.terrain.shortcut(self, visit)
    }

    /// All that the move can meet, nudges aside.
    #[inline(always)]
    pub fn reach_on_slopes(&self) -> Area {
        let climb =
            self.delta.x.abs().saturating_mul(self.gait.step_height.into()).min(MAX_COORDINATE / 2);
        self.reach().grown(0, climb)
    }
}

/// Whether `area` holds anything that the terrain as it was built does not.
#[inline(never)]
fn is_cluttered(around: &Surroundings<'_>, area: Area) -> bool {
    let mut has_square = false;
    if let Some(squares) = around.squares.filter(|_| around.groups.meets(Groups::SQUARES)) {
        squares.each_obstacle(area, |_| has_square = true);
    }
    has_square
        || around
            .solids
            .is_some_and(|solids| solids.obstacles(area, around.groups).next().is_some())
        || around.terrain.is_edited_in(area)
}
