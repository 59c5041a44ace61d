//! Games as values: the [`Rules`] trait, the tools that work on any game that implements it, and
//! [`Platformer`], a ready-made game that needs only a level.
//!
//! A step sees only its own state and the [`Controls`] held, so a [`Recording`] of those is the
//! whole run. What is only seen, such as the camera and particles, lives apart in a [`Stage`].

mod controls;
mod event;
mod platformer;
mod recording;
mod rules;
pub mod search;
mod stage;

pub use controls::{Button, Controls};
pub use event::Event;
pub use platformer::{Mechanic, Platformer, With};
pub use recording::{Recording, Replay};
pub use rules::{Outcome, Outline, Rules, Status};
pub use stage::{Fit, Look, Stage};
