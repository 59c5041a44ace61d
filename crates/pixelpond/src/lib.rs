//! A 2D platformer engine in which what you see is what collides, and the same inputs give the
//! same game on every machine.
//!
//! ```
//! use pixelpond::{Button, Level, Outcome, Platformer, Rules};
//!
//! let level = Level::from_text("P....E\n######")?;
//! let (mut game, mut events) = (Platformer::start(&level), Vec::new());
//! for _ in 0..120 {
//!     game.step(&[Button::RIGHT.into()], &mut events);
//! }
//! assert_eq!(game.status().outcome, Outcome::Won);
//! # Ok::<(), pixelpond::level::Error>(())
//! ```
//!
//! Each module is a crate that also works alone, and the main types of each are at the top here.
//!
//! | Feature | Adds |
//! |---|---|
//! | `player` (default) | `run`, `play`, `platform` and the program. Without it there is no window, GPU or sound crate. |
//! | `window` | The same without the GPU crates. The processor scales the picture |
//! | `fonts` (default) | TTF and OTF fonts. Without it, a project that has one is refused. |
//! | `threads` | `Frame::set_threads` |
//! | `scripts` (default) | Rhai scripts in the ready-made rules. Without it, a project that has one is refused. |
//! | `mint` | Conversions between points and vectors and those of `mint` |
//! | `image` | Masks from the `image` crate's pictures |
//! | `serde` | `Serialize` and `Deserialize` for masks |

#[cfg(feature = "window")]
mod cli;
#[cfg(feature = "window")]
mod overwrite;
#[cfg(feature = "window")]
mod pixels;
#[cfg(feature = "window")]
mod play;

#[cfg(feature = "window")]
#[doc(hidden)]
pub use include_dir as __include_dir;
pub use pixelpond_game as game;
pub use pixelpond_geom as geom;
pub use pixelpond_level as level;
pub use pixelpond_mask as mask;
pub use pixelpond_physics as physics;
#[cfg(feature = "window")]
pub use pixelpond_platform as platform;
pub use pixelpond_render as render;

#[cfg(feature = "window")]
pub use self::cli::{Assets, run, run_program};
pub use self::game::{
    Button, Controls, Event, Game, Mechanic, Outcome, Platformer, Recording, Rules, SaveData,
    Stage, Status, With,
};
pub use self::geom::{Angle, Fixed, Point, Rect, Rng, Size, StableHash, Vector, stable_hash};
pub use self::level::{Level, Project};
pub use self::mask::Mask;
pub use self::physics::{Body, Hero, Role, Terrain, Tuning};
#[cfg(feature = "window")]
pub use self::play::{PlayError, PlayOptions, play, play_from};
pub use self::render::{Camera, Color, Frame, Image, Reflector, Scene};
