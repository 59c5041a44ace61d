//! Anything that can be held down, and its name in a settings file.

use std::fmt;
use std::str::FromStr;

use super::Key;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button, or a finger on the picture.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The second button.
    Right,
}

impl MouseButton {
    /// Every mouse button.
    pub const ALL: &[Self] = &[Self::Left, Self::Middle, Self::Right];
}

/// A button of a gamepad, named for its place and not its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The bottom face button: A on an Xbox pad, the cross on a PlayStation's.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The upper left shoulder button.
    LeftBumper,
    /// The upper right shoulder button.
    RightBumper,
    /// The left trigger, pulled halfway or more.
    LeftTrigger,
    /// The right trigger, pulled halfway or more.
    RightTrigger,
    /// Select, Back or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Up on the directional pad.
    Up,
    /// Down on the directional pad.
    Down,
    /// Left on the directional pad.
    Left,
    /// Right on the directional pad.
    Right,
    /// The left stick, pushed up.
    StickUp,
    /// The left stick, pushed down.
    StickDown,
    /// The left stick, pushed left.
    StickLeft,
    /// The left stick, pushed right.
    StickRight,
}

impl PadButton {
    /// Every gamepad button. The first 16 are in the order of the W3C's standard gamepad.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::South, Self::East, Self::West, Self::North,
        Self::LeftBumper, Self::RightBumper, Self::LeftTrigger, Self::RightTrigger,
        Self::Select, Self::Start, Self::LeftThumb, Self::RightThumb,
        Self::Up, Self::Down, Self::Left, Self::Right,
        Self::StickUp, Self::StickDown, Self::StickLeft, Self::StickRight,
    ];
}

/// A key, a mouse button or a gamepad button: what an action can be bound to.
///
/// It prints as a name that parses back. Parsing ignores case, spaces, `-` and `_`, and knows
/// common spellings such as `esc`, `ctrl`, `ArrowLeft` and `pad a`.
///
/// ```
/// use pixelpond_platform::{Control, Key, PadButton};
///
/// assert_eq!("left shift".parse(), Ok(Control::Key(Key::LeftShift)));
/// assert_eq!(Control::Pad(PadButton::South).to_string(), "PadSouth");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any gamepad.
    Pad(PadButton),
}

impl Control {
    /// Every control: the keys, then the mouse's buttons, then a gamepad's.
    pub fn all() -> impl Iterator<Item = Control> {
        let keys = Key::ALL.iter().copied().map(Self::Key);
        let mouse = MouseButton::ALL.iter().copied().map(Self::Mouse);
        keys.chain(mouse).chain(PadButton::ALL.iter().copied().map(Self::Pad))
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.pad(format!("{key:?}").trim_start_matches("Digit")),
            Self::Mouse(button) => f.pad(&format!("Mouse{button:?}")),
            Self::Pad(button) => f.pad(&format!("Pad{button:?}")),
        }
    }
}

/// A name that is not that of any [`Control`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a key or a button. Fix: use a name such as A, 1, F5, Space, Left, LeftShift, \
     MouseLeft, PadSouth or PadStickLeft."
)]
pub struct UnknownControl(String);

#[rustfmt::skip]
const OTHER_SPELLINGS: &[(&str, &str)] = &[
    ("esc", "Escape"), ("return", "Enter"), ("spacebar", "Space"), ("del", "Delete"),
    ("shift", "LeftShift"), ("lshift", "LeftShift"), ("rshift", "RightShift"),
    ("ctrl", "LeftControl"), ("control", "LeftControl"), ("alt", "LeftAlt"),
    ("leftctrl", "LeftControl"), ("lctrl", "LeftControl"),
    ("rightctrl", "RightControl"), ("rctrl", "RightControl"),
    ("leftarrow", "Left"), ("rightarrow", "Right"), ("uparrow", "Up"), ("downarrow", "Down"),
    ("-", "Minus"), ("=", "Equal"), (",", "Comma"), (".", "Period"), ("/", "Slash"),
    ("\\", "Backslash"), (";", "Semicolon"), ("'", "Quote"), ("`", "Backquote"),
    ("[", "LeftBracket"), ("]", "RightBracket"),
    ("padleftshoulder", "PadLeftBumper"), ("padrightshoulder", "PadRightBumper"),
    ("pada", "PadSouth"), ("padb", "PadEast"), ("padx", "PadWest"), ("pady", "PadNorth"),
];

impl FromStr for Control {
    type Err = UnknownControl;

    fn from_str(text: &str) -> Result<Self, UnknownControl> {
        let name = match text.trim() {
            "-" => "-".to_owned(),
            longer => longer.replace([' ', '-', '_'], ""),
        };
        let other = OTHER_SPELLINGS.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name));
        let name = other.map_or(name.as_str(), |(_, ours)| ours);
        let by_code = || Key::CODES.iter().position(|code| code.eq_ignore_ascii_case(name));
        Self::all()
            .find(|control| control.to_string().eq_ignore_ascii_case(name))
            .or_else(|| by_code().map(|index| Self::Key(Key::ALL[index])))
            .ok_or_else(|| UnknownControl(text.to_owned()))
    }
}
