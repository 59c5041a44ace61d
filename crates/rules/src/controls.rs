//! Named buttons, and what one player holds during one tick.

use std::ops::{BitOr, BitOrAssign};

use pixelpond_geom::{Point, stable_hash};
use pixelpond_physics::Input;

/// Something that a player can hold, with the name that inputs files and `[keys]` call it by.
///
/// ```
/// use pixelpond_rules::{Button, Controls};
///
/// const FIRE: Button = Button::custom(0, "fire", &["MouseLeft", "K"]);
/// let held: Controls = Button::LEFT | FIRE;
/// assert!(held.holds(FIRE) && !held.holds(Button::JUMP));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    bit: u32,
    name: &'static str,
    keys: &'static [&'static str],
}

impl Button {
    /// Run or steer left.
    pub const LEFT: Self = Self::standard(0, "left", &["Left", "A", "PadLeft"]);
    /// Run or steer right.
    pub const RIGHT: Self = Self::standard(1, "right", &["Right", "D", "PadRight"]);
    /// Climb, swim or steer up.
    pub const UP: Self = Self::standard(2, "up", &["Up", "W", "PadUp"]);
    /// Climb, swim, dig or steer down. With [`JUMP`](Self::JUMP), drop through a one-way platform.
    pub const DOWN: Self = Self::standard(3, "down", &["Down", "S", "PadDown"]);
    /// Jump; higher while held.
    pub const JUMP: Self = Self::standard(4, "jump", &["Space", "Z", "PadSouth"]);
    /// Dash, where the tuning allows it. Five presses of Shift bring up Sticky Keys, so it has two keys.
    pub const DASH: Self = Self::standard(5, "dash", &["Shift", "E", "PadRightBumper"]);
    /// Fly the cube, or fix it where it is.
    pub const CUBE: Self = Self::standard(6, "cube", &["X", "PadWest"]);
    /// Call the cube back.
    pub const RECALL: Self = Self::standard(7, "recall", &["F", "PadNorth"]);
    /// Put down a loose square.
    pub const SQUARE: Self = Self::standard(8, "square", &["C", "PadEast"]);
    /// Spawn the hero's `attack`. A button of your own that is called `attack` takes its place.
    pub const ATTACK: Self = Self::standard(9, "attack", &["V", "PadRightTrigger"]);
    /// No key: in an inputs file, it quits and continues from the last save of a [`Game`](crate::Game).
    pub const CONTINUE: Self = Self::standard(15, "continue", &[]);

    /// The buttons that rules have unless they say otherwise. The ready-made rules have these and
    /// [`ATTACK`](Self::ATTACK).
    pub const STANDARD: &[Self] = &[
        Self::LEFT,
        Self::RIGHT,
        Self::UP,
        Self::DOWN,
        Self::JUMP,
        Self::DASH,
        Self::CUBE,
        Self::RECALL,
        Self::SQUARE,
    ];

    const fn standard(bit: u32, name: &'static str, keys: &'static [&'static str]) -> Self {
        Self { bit: 1 << bit, name, keys }
    }

    /// A button of your own, with the keys that press it unless the player rebinds them.
    ///
    /// # Panics
    /// Unless `slot` is from 0 to 15 and `name` is a word of small letters, digits and `_` other
    /// than `none`. In a `const` that is a compile error.
    pub const fn custom(slot: u32, name: &'static str, keys: &'static [&'static str]) -> Self {
        assert!(slot < 16, "a custom button's slot is from 0 to 15");
        let mut rest = name.as_bytes();
        assert!(!matches!(rest, b"" | b"none"), "a button needs a name, other than `none`");
        while let [letter, more @ ..] = rest {
            let fits = matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_');
            assert!(fits, "a button's name has only small letters, digits and _");
            rest = more;
        }
        Self::standard(16 + slot, name, keys)
    }

    /// `buttons` without [`ATTACK`](Self::ATTACK) if another has its name.
    pub fn distinct(buttons: &[Self]) -> Vec<Self> {
        let is_replaced =
            buttons.iter().any(|it| it.name == Self::ATTACK.name && *it != Self::ATTACK);
        buttons.iter().copied().filter(|&it| !is_replaced || it != Self::ATTACK).collect()
    }

    /// Its name in inputs files and in `[keys]`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The keys, mouse buttons and gamepad buttons that press it by default.
    pub const fn keys(self) -> &'static [&'static str] {
        self.keys
    }
}

/// What one player holds during one tick, and where they point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls {
    held: u32,
    pointer: Option<Point>,
}

stable_hash!(Controls { held, pointer });

impl Controls {
    /// Nothing held.
    pub const NONE: Self = Self::from_bits(0);

    /// Left, nothing or right, by the sign of `x`, and so on down.
    pub fn toward(x: i32, y: i32) -> Self {
        let pulls = [
            (x < 0, Button::LEFT),
            (x > 0, Button::RIGHT),
            (y < 0, Button::UP),
            (y > 0, Button::DOWN),
        ];
        let pulled = pulls.into_iter().filter(|(is_pulled, _)| *is_pulled);
        pulled.fold(Self::NONE, |all, (_, button)| all | button)
    }

    /// Whether `button` is down.
    pub const fn holds(self, button: Button) -> bool {
        self.held & button.bit != 0
    }

    /// Whether `button` is down now and was not in the tick `before`.
    pub const fn presses(self, button: Button, before: Self) -> bool {
        self.holds(button) && !before.holds(button)
    }

    /// -1 for left, 1 for right, and so on down; opposite buttons cancel.
    pub const fn direction(self) -> Point {
        Point::new(
            self.holds(Button::RIGHT) as i32 - self.holds(Button::LEFT) as i32,
            self.holds(Button::DOWN) as i32 - self.holds(Button::UP) as i32,
        )
    }

    /// The mouse, in the level's pixels, for rules that ask for it with
    /// [`Rules::USES_POINTER`](crate::Rules::USES_POINTER).
    pub const fn pointer(self) -> Option<Point> {
        self.pointer
    }

    /// The same buttons, pointing at `pointer`.
    pub const fn pointing_at(self, pointer: Point) -> Self {
        Self { held: self.held, pointer: Some(pointer) }
    }

    /// The buttons as one number, to send over a network. The pointer is left out.
    pub const fn to_bits(self) -> u32 {
        self.held
    }

    /// Other buttons, with the same pointer.
    pub const fn with_bits(self, held: u32) -> Self {
        Self { held, ..self }
    }

    /// The buttons that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(held: u32) -> Self {
        Self { held, pointer: None }
    }
}

impl From<Button> for Controls {
    fn from(button: Button) -> Self {
        Self::from_bits(button.bit)
    }
}

/// The character controller's share of the standard buttons.
impl From<Controls> for Input {
    fn from(controls: Controls) -> Self {
        Self {
            left: controls.holds(Button::LEFT),
            right: controls.holds(Button::RIGHT),
            up: controls.holds(Button::UP),
            down: controls.holds(Button::DOWN),
            jump: controls.holds(Button::JUMP),
            dash: controls.holds(Button::DASH),
        }
    }
}

impl BitOr for Button {
    type Output = Controls;
    fn bitor(self, other: Self) -> Controls {
        Controls::from(self) | other
    }
}

impl BitOr<Button> for Controls {
    type Output = Self;
    fn bitor(self, button: Button) -> Self {
        Self { held: self.held | button.bit, ..self }
    }
}

/// The buttons of both. The pointer is the left one's, if it has one.
impl BitOr for Controls {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { held: self.held | other.held, pointer: self.pointer.or(other.pointer) }
    }
}

impl BitOrAssign<Button> for Controls {
    fn bitor_assign(&mut self, button: Button) {
        *self = *self | button;
    }
}
