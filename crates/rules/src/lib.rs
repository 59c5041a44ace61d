//! Games as values: the [`Rules`] trait, and all that it names.
//!
//! A step sees only its own state and the [`Controls`] held, so a [`Recording`] of those is the
//! whole run. What is only seen, such as the camera and particles, lives apart in a [`Stage`].
//! A [`Game`] carries the rules from level to level, with their [`SaveData`].

mod clues;
mod controls;
mod departure;
mod direction;
mod errand;
mod event;
mod game;
mod levels;
mod outline;
pub mod palette;
mod recording;
mod replay;
mod rules;
mod save;
mod stage;
mod status;

pub use clues::{Clues, Purpose};
pub use controls::{Button, Controls};
pub use departure::Departure;
pub use errand::{Deed, Errand};
pub use event::Event;
pub use game::Game;
pub use levels::Levels;
pub use outline::Outline;
pub use recording::Recording;
pub use replay::Replay;
pub use rules::Rules;
pub use save::SaveData;
pub use stage::{Dialogue, Fit, Look, Stage};
pub use status::{ActorStatus, Outcome, Status, Support};
