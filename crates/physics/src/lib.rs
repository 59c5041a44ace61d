//! Pixel-exact, deterministic movement for 2D platformers.

mod area;
mod bitmap;
mod role;
mod terrain;
mod tuning;

pub use area::{SIZE_LIMIT, WORLD_LIMIT};
pub use role::{Role, Roles};
pub use terrain::{CellShape, ShapeId, Terrain, TerrainBuilder, TerrainError};
pub use tuning::{Tuning, TuningError, TuningField};
