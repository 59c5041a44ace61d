//! What a game needs to know of the device that it is played on.

use pixelpond_geom::{Fixed, Rect, Size};

/// The screen, and how it is being used. It can change on any frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// The window pixels that touch controls and notches leave free. The view is kept inside them.
    pub free_area: Rect,
    /// Window pixels to a CSS pixel or a point, of which a finger needs 44.
    pub density: Fixed,
    /// Whether the touch controls are showing: from a touch until a key or a gamepad is used.
    pub is_touched: bool,
    /// Whether there is a full screen to be had. An iPhone and some frames have none.
    pub has_fullscreen: bool,
    /// Whether the player has asked their system for less motion. Only browsers tell.
    pub prefers_calm: bool,
}

impl Device {
    /// A desktop's window of `size`.
    pub fn desktop(size: Size) -> Self {
        Self {
            free_area: size.into(),
            density: Fixed::ONE,
            is_touched: false,
            has_fullscreen: true,
            prefers_calm: false,
        }
    }
}
