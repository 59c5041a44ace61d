//! Reads Tiled, LDtk, PNG and text levels as people really save them, and works out with no set-up
//! what is solid, deadly or water, where the hero starts and where the exit is.
//!
//! ```no_run
//! use pixelpond_level::{Kind, Level};
//!
//! let level = Level::load("levels/pond.tmx")?;
//! for layer in level.layers() {
//!     println!("{} is {} because of {}", layer.name, layer.role, layer.why);
//! }
//! let (terrain, scene) = (level.terrain(), level.scene().clone());
//! let coins = level.objects_of(Kind::Pickup).count();
//! # Ok::<(), pixelpond_level::Error>(())
//! ```
//!
//! A [`Level`] loads from any [`Source`] of bytes. A [`Project`] is a folder of levels with the
//! [`Settings`] of its `pixelpond.toml`. Bad input is an [`Error`] that names the file, the place,
//! the cause and the fix.

// Each reader makes a `map::Map`, `infer` gives its parts their roles by their marks, `evidence` weighs
// those that are in doubt, and `build` makes the level.
mod art;
mod baked;
mod build;
mod cuboc;
mod encoding;
mod error;
mod evidence;
mod files;
mod font;
mod format;
mod guess;
mod ignored;
mod infer;
mod inflate;
mod init;
mod inputs;
mod interface;
mod landmark;
mod language;
mod ldtk;
mod legend;
mod level;
mod light;
mod limits;
mod load;
mod map;
mod meaning;
mod memo;
mod nearby;
mod notation;
mod object;
mod picture;
mod project;
mod properties;
mod room;
mod scenery;
mod settings;
mod shape;
mod source;
mod steady;
#[doc(hidden)]
pub mod story;
mod tags;
mod text;
mod texts;
mod tile_shape;
mod tiled;
mod tree;
mod unit;
mod var;
mod ways;

pub use baked::{BakedSprite, Clip, Pose};
#[doc(hidden)]
pub use encoding::{clean_text, same_name};
pub use error::Error;
#[doc(hidden)]
pub use error::{nearest, printable, quoted};
#[doc(hidden)]
pub use font::FontFile;
pub use format::Format;
pub use guess::{Guess, Guessing, Ignored};
pub use infer::LayerInfo;
#[doc(hidden)]
pub use init::{Moves, first_settings};
#[doc(hidden)]
pub use inputs::{is_inputs, is_recording};
pub use interface::{Colors, Interface};
#[doc(hidden)]
pub use interface::{Gauge, Subject};
#[doc(hidden)]
pub use landmark::Landmark;
pub use language::Language;
pub use level::{Edges, Level};
pub use load::LoadOptions;
#[doc(hidden)]
pub use load::parse_only;
pub use map::LayerKind;
pub use map::Which;
pub use meaning::Meaning;
pub use object::{Kind, Object};
pub use picture::{Pixels, SpriteArt, decode_sprite_sheet};
pub use project::{Project, ProjectOptions};
pub use properties::{Properties, Value};
pub use room::Room;
pub use settings::{ActorClass, Audio, Binding, HeroSettings, LevelEntry, Settings};
pub use source::{Disk, Memory, Source};
pub use tags::stand_ins;
pub use var::Var;
#[doc(hidden)]
pub use {memo::Memo, steady::Steady};
