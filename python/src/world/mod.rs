//! Levels, what moves in them, and the camera that follows it.

mod camera;
mod level;
mod movers;
mod picture;

pub use self::camera::Camera;
pub use self::level::{Level, LevelError, LevelObject};
pub use self::movers::{Body, Contacts, Hero};
