//! The view state.

use crate::Event;

/// What a game draws into.
pub struct Stage;

impl Stage {
    /// Shows the standard effect of an event.
    pub fn show(&mut self, _event: &Event) {}
}
