//! Keys, the mouse and gamepads: their names, their state, and a snapshot of it.

mod control;
mod devices;
mod key;
mod keycaps;
mod snapshot;

pub use control::{Control, MouseButton, PadButton, UnknownControl};
pub(crate) use devices::{Devices, PadState};
pub use key::Key;
pub use keycaps::Keycaps;
pub use snapshot::{Input, Pad};

/// How many gamepads can be in use at once.
pub const MAX_PADS: usize = 4;
