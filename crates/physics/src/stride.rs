//! One whole move of a box, as it is asked for.

use pixelpond_geom::{Point, Size, Vector, stable_hash};

use crate::area::{Area, MAX_COORDINATE, X, Y};
use crate::subpixel::Subpixel;

/// How a body deals with uneven ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gait {
    pub step_height: u8,
    pub corner_nudge: u8,
    /// Passing through the ledge below, until there is none under the body.
    pub dropping: bool,
}

stable_hash!(Gait { step_height, corner_nudge, dropping });

impl Default for Gait {
    fn default() -> Self {
        Self { step_height: 1, corner_nudge: 0, dropping: false }
    }
}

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

    /// All that the move can meet, nudges aside.
    #[inline(always)]
    pub fn reach_on_slopes(&self) -> Area {
        let climb =
            self.delta.x.abs().saturating_mul(self.gait.step_height.into()).min(MAX_COORDINATE / 2);
        self.reach().grown(0, climb)
    }
}
