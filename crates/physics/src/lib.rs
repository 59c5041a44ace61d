//! Pixel-exact, deterministic movement for 2D platformers, under any engine.
//!
//! Everything is a plain value that borrows a [`Terrain`]: there is no world to register with, and
//! results come back as data. Y points down, a tick is 1/60 s, and no float decides anything, so
//! the same inputs give the same game on every machine.
//!
//! ```
//! use pixelpond_physics::{Hero, Input, Terrain, Tuning};
//!
//! let terrain = Terrain::from_text("..../###\n########")?;
//! let mut hero = Hero::new((8, 16), Tuning::default())?;
//! for _ in 0..50 {
//!     hero.step(&terrain, Input { right: true, ..Input::default() });
//!     assert!(hero.is_grounded());
//! }
//! assert_eq!(hero.feet().y, 0); // up the slope
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | describe the ground, and dig it | [`TerrainBuilder`], [`Terrain`] |
//! | move any box or mask | [`Body`] |
//! | run, jump, climb and swim | [`Hero`], [`Tuning`] |
//! | add lifts, gates, crushers and sensors | [`Solids`] |
//! | add loose boxes | [`Squares`] |
//! | cast rays | [`Surroundings`] |
//!
//! A tick with all of them goes in this order: [`Solids::step`], [`Squares::step`], then
//! [`Hero::step_among`] for each hero, and [`Body::ride`] and [`Body::move_by`] for each body.
//!
//! # Fractions of a pixel
//!
//! A position is whole pixels, and only those collide. What a move asks for beyond them is kept,
//! with its sign, until it adds up to a pixel. So left is exactly as fast as right:
//!
//! ```text
//! asked      0.75   0.75   0.75   0.75        -0.75  -0.75  -0.75  -0.75
//! moved      0      1      1      1            0     -1     -1     -1
//! kept       0.75   0.5    0.25   0           -0.75  -0.5   -0.25   0
//! ```

mod area;
mod bitmap;
mod body;
mod contact;
mod floor;
mod groups;
mod hero;
mod id;
mod mover;
mod obstacle;
mod ray;
mod role;
mod shape;
mod solid;
mod solids;
#[doc(hidden)]
pub mod spatial_hash;
mod square_motion;
mod squares;
mod stride;
mod subpixel;
mod surroundings;
mod terrain;
mod trail;
mod tuning;

pub use area::{MAX_COORDINATE, MAX_SIDE};
pub use body::Body;
pub use contact::{Contact, Contacts, Ride};
pub use floor::Floor;
pub use groups::Groups;
pub use hero::{Event, Hero, HeroStatus, Input, Motion, Step, Takeoff};
pub use id::{SolidId, SquareId};
pub use ray::RayHit;
pub use role::{Role, Roles};
pub use shape::Shape;
pub use solid::Solid;
pub use solids::Solids;
pub use squares::{Square, SquareEvent, SquareSettings, Squares};
pub use surroundings::Surroundings;
pub use terrain::{CellShape, ShapeId, Terrain, TerrainBuilder, TerrainError};
pub use trail::Trail;
pub use tuning::{Tuning, TuningError, TuningField};
