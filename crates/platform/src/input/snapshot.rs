//! What was held and pressed during one frame or one tick.

use std::ops::{BitAnd, BitOr, Not};

use pixelpond_geom::{Point, Vector};

use super::{Control, Key, MAX_PADS, MouseButton, PadButton};

/// A set of controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Controls {
    /// A bit for each key, then one for each mouse button.
    desk: u128,
    /// 32 bits for each gamepad.
    pads: u128,
}

const _: () = assert!(Key::ALL.len() + MouseButton::ALL.len() <= 128);
const _: () = assert!(PadButton::ALL.len() <= 32 && MAX_PADS <= 4);

impl Controls {
    /// A key, a mouse button, or a button of the first gamepad.
    pub fn only(control: Control) -> Self {
        match control {
            Control::Key(key) => Self { desk: 1 << key as usize, pads: 0 },
            Control::Mouse(button) => {
                Self { desk: 1 << (Key::ALL.len() + button as usize), pads: 0 }
            }
            Control::Pad(button) => Self::of_pad(0, 1 << button as u32),
        }
    }

    pub fn of_pad(slot: usize, buttons: u32) -> Self {
        Self { desk: 0, pads: u128::from(buttons) << (32 * slot) }
    }

    pub fn pad(self, slot: usize) -> u32 {
        (self.pads >> (32 * slot)) as u32
    }

    fn has(self, control: Control) -> bool {
        match control {
            Control::Pad(button) => {
                (0..MAX_PADS).any(|slot| self.pad(slot) >> button as u32 & 1 == 1)
            }
            _ => self.desk & Self::only(control).desk != 0,
        }
    }
}

impl BitOr for Controls {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { desk: self.desk | other.desk, pads: self.pads | other.pads }
    }
}

impl BitAnd for Controls {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { desk: self.desk & other.desk, pads: self.pads & other.pads }
    }
}

impl Not for Controls {
    type Output = Self;

    fn not(self) -> Self {
        Self { desk: !self.desk, pads: !self.pads }
    }
}

/// The keys, mouse and gamepads during one frame or one tick.
///
/// A control that went down and up again in that time counts as held, so no tap is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub(super) held: Controls,
    pub(super) pressed: Controls,
    pub(super) released: Controls,
    pub(super) sticks: [Option<[Vector; 2]>; MAX_PADS],
    pub(super) mouse: Option<Point>,
    pub(super) wheel: i32,
}

impl Input {
    /// The input that follows this one if exactly `controls` are held: for tests and bots.
    ///
    /// ```
    /// use pixelpond_platform::{Input, Key};
    ///
    /// let first = Input::default().then([Key::Space]);
    /// assert!(first.pressed(Key::Space) && !first.then([Key::Space]).pressed(Key::Space));
    /// ```
    #[must_use]
    pub fn then(&self, controls: impl IntoIterator<Item = impl Into<Control>>) -> Self {
        let each = controls.into_iter().map(|control| Controls::only(control.into()));
        self.followed_by(each.fold(Controls::default(), BitOr::bitor))
    }

    pub(super) fn followed_by(&self, held: Controls) -> Self {
        Self { held, pressed: held & !self.held, released: self.held & !held, wheel: 0, ..*self }
    }

    /// Whether the control is down. A gamepad's button counts on any pad.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.held.has(control.into())
    }

    /// Whether the control has just gone down. A key's auto-repeat does not count.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed.has(control.into())
    }

    /// Whether the control has just come up.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released.has(control.into())
    }

    /// Every control that has just gone down, for "press any key" and for rebinding.
    pub fn presses(&self) -> impl Iterator<Item = Control> + use<> {
        let pressed = self.pressed;
        Control::all().filter(move |&control| pressed.has(control))
    }

    /// The game pixel under the mouse, from the picture's top left.
    ///
    /// It is `None` when the mouse is not over the picture.
    pub fn mouse(&self) -> Option<Point> {
        self.mouse
    }

    /// The notches that the mouse wheel has turned. Away from the player is positive.
    pub fn wheel(&self) -> i32 {
        self.wheel
    }

    /// The gamepad in a slot below [`MAX_PADS`], if there is one.
    ///
    /// A pad takes the first free slot and keeps it until it is unplugged.
    pub fn pad(&self, slot: usize) -> Option<Pad> {
        let sticks = (*self.sticks.get(slot)?)?;
        Some(Pad { held: self.held.pad(slot), pressed: self.pressed.pad(slot), sticks })
    }
}

/// One gamepad of an [`Input`], for games with several players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad {
    held: u32,
    pressed: u32,
    sticks: [Vector; 2],
}

impl Pad {
    /// Whether the button is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.held >> button as u32 & 1 == 1
    }

    /// Whether the button has just gone down.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.pressed >> button as u32 & 1 == 1
    }

    /// The left stick, from -1 to 1 on each axis with y down, and exactly zero near its centre.
    pub fn left_stick(&self) -> Vector {
        self.sticks[0]
    }

    /// The right stick, measured as the left one is.
    pub fn right_stick(&self) -> Vector {
        self.sticks[1]
    }
}
