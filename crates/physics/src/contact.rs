//! What a move or a ray met.

use pixelpond_geom::{Point, Vector};

use crate::{SolidId, SquareId};

/// The thing that stopped a body or a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contact {
    /// The terrain's cell at this column and row. Of several, it is the topmost or leftmost.
    Cell(Point),
    /// One of the terrain's side walls.
    Edge,
    /// A moving solid.
    Solid(SolidId),
    /// A loose square.
    Square(SquareId),
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// How far the body went, in whole pixels, slopes and nudges included.
    pub moved: Point,
    /// What blocks the pixel below the body where it ended. `Some` means grounded.
    pub floor: Option<Contact>,
    /// What cut the move along x short.
    pub wall: Option<Contact>,
    /// What cut a move upward short.
    pub ceiling: Option<Contact>,
    /// Whether the floor cut a move downward short.
    pub hit_floor: bool,
    /// Whether the body was on a hazard pixel of the terrain anywhere along the way.
    pub hazard: bool,
}

/// What moving solids did to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ride {
    /// How far the body was carried and pushed, in whole pixels.
    pub moved: Point,
    /// The velocity of what it stood on, in pixels a tick.
    pub lift_velocity: Vector,
    /// Whether it had no room to get out of a solid's way. It then stops at what is behind it.
    pub crushed: bool,
}
