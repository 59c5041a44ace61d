//! The one mover under bodies, the hero and squares.
//!
//! A step of one pixel is blocked if it would newly cover a solid pixel, or, going down, a ledge.
//! Everything here gives the result of taking such steps one at a time, but takes many at once:
//! [`Probe`] measures the free distance ahead, and [`Walker`] adds slopes, drops and nudges.
//! Most moves never get that far: [`shortcut`] hands them to one of the terrain's fast paths.

mod probe;
mod ride;
mod shortcut;
mod walker;

pub(crate) use probe::{Hit, Probe, Stops};
pub(crate) use ride::Limits;
pub(crate) use walker::Walker;
