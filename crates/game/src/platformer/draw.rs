//! Drawing the ready-made rules.

use super::Platformer;
use crate::Stage;

pub(super) fn draw(_game: &Platformer, _stage: &mut Stage) {}
