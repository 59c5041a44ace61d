//! A 2D platformer engine in which what you see is what collides, and the same inputs give the
//! same game on every machine.

pub use pixelpond_geom as geom;
pub use pixelpond_mask as mask;
pub use pixelpond_physics as physics;
#[cfg(feature = "player")]
pub use pixelpond_platform as platform;

pub use geom::{Fixed, Point, Rect, Size, Vector};
pub use mask::Mask;
pub use physics::{Role, Terrain, Tuning};
