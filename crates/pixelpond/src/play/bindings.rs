//! Which keys press which buttons: the rules' defaults, then `[keys]`, then the player's choices.

use std::collections::BTreeMap;

use super::catalog::choices;
use super::touch;
use crate::game::{Button, Controls};
use crate::level::{Error, Settings};
use crate::platform::{Control, Input, Key, Keycaps, PadButton};

/// What the player has in hand. The mouse goes with the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

impl Device {
    pub fn of(control: Control) -> Self {
        if matches!(control, Control::Pad(_)) { Self::Pad } else { Self::Keyboard }
    }
}

/// The player's own choices, by the button's name.
pub type Choices = BTreeMap<(String, Device), Vec<Control>>;

/// Each button of the rules, with what presses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    table: Vec<(Button, Vec<Control>)>,
    pub keycaps: Keycaps,
}

/// A control that goes with another unless it has a use of its own.
fn twin(control: Control) -> Option<Control> {
    Some(match control {
        Control::Key(Key::LeftShift) => Key::RightShift.into(),
        Control::Key(Key::LeftControl) => Key::RightControl.into(),
        Control::Pad(PadButton::Left) => PadButton::StickLeft.into(),
        Control::Pad(PadButton::Right) => PadButton::StickRight.into(),
        Control::Pad(PadButton::Up) => PadButton::StickUp.into(),
        Control::Pad(PadButton::Down) => PadButton::StickDown.into(),
        _ => return None,
    })
}

impl Bindings {
    /// The defaults of `buttons`, with `[keys]` applied.
    pub fn new(buttons: &[Button], settings: &Settings) -> Result<Self, Error> {
        let mut bindings = Self { table: Vec::new(), keycaps: Keycaps::default() };
        let buttons = Button::distinct(buttons);
        for &button in &buttons {
            let keys = button.keys().iter().map(|name| name.parse()).collect::<Result<_, _>>();
            let blame =
                |error| Error::new(format!("the button {}", button.name()), format!("{error}"));
            bindings.table.push((button, keys.map_err(blame)?));
        }
        // A game's own buttons keep these, though a standard button has them by default.
        let is_spare = |button, key| {
            button == Button::ATTACK || (button, key) == (Button::DASH, Key::E.into())
        };
        let all =
            bindings.table.iter().flat_map(|(button, keys)| keys.iter().map(|&key| (*button, key)));
        let taken: Vec<_> =
            all.filter(|&(button, key)| !is_spare(button, key)).map(|(_, key)| key).collect();
        for (button, keys) in &mut bindings.table {
            keys.retain(|&key| !is_spare(*button, key) || !taken.contains(&key));
        }
        let names: Vec<_> = buttons.iter().map(|button| button.name()).collect();
        // A designer who lists one key for two buttons means it.
        let is_listed = |name: &&str| {
            settings.keys.iter().any(|entry| name.eq_ignore_ascii_case(&entry.button))
        };
        let listed: Vec<_> = names.iter().copied().filter(is_listed).collect();
        for entry in &settings.keys {
            let file = settings.path.clone().unwrap_or_default();
            let blame = |cause: String| Error::new(&file, cause).at_line(entry.line);
            let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(&entry.button))
            else {
                let cause = format!("\"{}\" is not a button", entry.button);
                return Err(blame(cause).with_fix(choices(&entry.button, &names)));
            };
            let keys: Result<Vec<Control>, _> =
                entry.keys.iter().map(|name| name.parse()).collect();
            let keys = keys.map_err(|error| blame(format!("{error}")))?;
            for device in [Device::Keyboard, Device::Pad] {
                let chosen: Vec<_> =
                    keys.iter().copied().filter(|&key| Device::of(key) == device).collect();
                if !chosen.is_empty() || keys.is_empty() {
                    bindings.set(name, device, &chosen, &listed);
                }
            }
        }
        Ok(bindings)
    }

    /// Gives `keys` to a button in place of what it had on that device, and takes them from the
    /// other buttons but those in `shared`.
    fn set(&mut self, name: &str, device: Device, keys: &[Control], shared: &[&str]) {
        for (button, controls) in &mut self.table {
            if button.name() == name {
                controls.retain(|&control| Device::of(control) != device);
                controls.extend(keys);
            } else if !shared.contains(&button.name()) {
                controls.retain(|control| !keys.contains(control));
            }
        }
    }

    /// The same bindings under the player's `choices`.
    pub fn with(&self, choices: &Choices) -> Self {
        let mut bindings = self.clone();
        choices.iter().for_each(|((name, device), keys)| bindings.set(name, *device, keys, &[]));
        bindings
    }

    /// Adds to `choices` that `key` presses `button`. A button that loses its only key to this
    /// gets the other's old ones, so that none is left without.
    pub fn rebind(&self, button: Button, key: Control, choices: &mut Choices) {
        let device = Device::of(key);
        let others = |of| self.keys(of, device).filter(|&other| other != key).collect::<Vec<_>>();
        for (loser, _) in
            self.table.iter().filter(|(other, keys)| *other != button && keys.contains(&key))
        {
            let kept = Some(others(*loser)).filter(|kept| !kept.is_empty());
            choices.insert((loser.name().into(), device), kept.unwrap_or_else(|| others(button)));
        }
        choices.insert((button.name().into(), device), vec![key]);
    }

    pub fn buttons(&self) -> impl Iterator<Item = Button> {
        self.table.iter().map(|(button, _)| *button)
    }

    /// What presses `button` on one device, the main one first.
    pub fn keys(&self, button: Button, device: Device) -> impl Iterator<Item = Control> {
        let all =
            self.table.iter().filter(move |(other, _)| *other == button).flat_map(|(_, keys)| keys);
        all.copied().filter(move |&key| Device::of(key) == device)
    }

    /// The label of the main key of `button`, on the other device if it has none on this one.
    pub fn label(&self, button: Button, device: Device) -> Option<String> {
        [device, Device::Keyboard, Device::Pad]
            .iter()
            .find_map(|&on| self.keys(button, on).next())
            .map(|key| self.name_of(key))
    }

    /// What is printed on the player's own key.
    pub fn name_of(&self, control: Control) -> String {
        match control {
            Control::Key(key) if let Some(printed) = self.keycaps.on(key) => printed.to_string(),
            _ => label(control),
        }
    }

    /// The key with M on it, unless the game uses that.
    pub fn mute_key(&self) -> Option<Key> {
        Some(self.keycaps.find('M').unwrap_or(Key::M)).filter(|&key| !self.uses(key))
    }

    /// Whether the game has a use for `key`, which a tool must then leave alone.
    pub fn uses(&self, key: impl Into<Control>) -> bool {
        let key = key.into();
        self.table.iter().any(|(_, keys)| keys.contains(&key))
    }

    /// The buttons that `input` holds.
    pub fn read(&self, input: &Input, device: Device) -> Controls {
        if device == Device::Touch {
            let is_clicked = |button| {
                self.keys(button, Device::Keyboard)
                    .any(|key| matches!(key, Control::Mouse(_)) && input.held(key))
            };
            let held = touch::controls(self.buttons())
                .filter(|&(button, control)| input.held(control) || is_clicked(button));
            return held.fold(Controls::NONE, |controls, (button, _)| controls | button);
        }
        let twin_held = |key| twin(key).is_some_and(|twin| input.held(twin) && !self.uses(twin));
        let held = self
            .table
            .iter()
            .filter(|(_, keys)| keys.iter().any(|&key| input.held(key) || twin_held(key)));
        held.fold(Controls::NONE, |controls, (button, _)| controls | *button)
    }
}

/// What is printed on a US keyboard's key. Pad buttons have an Xbox pad's letters.
fn label(control: Control) -> String {
    use {Control::Pad, PadButton as P};
    let short = match control {
        Control::Key(Key::Left) | Pad(P::Left) => "←",
        Control::Key(Key::Right) | Pad(P::Right) => "→",
        Control::Key(Key::Up) | Pad(P::Up) => "↑",
        Control::Key(Key::Down) | Pad(P::Down) => "↓",
        Control::Key(Key::LeftShift) => "Shift",
        Control::Key(Key::LeftControl) => "Ctrl",
        Control::Key(Key::LeftAlt) => "Alt",
        Control::Key(Key::Escape) => "Esc",
        Control::Key(Key::Comma) => ",",
        Control::Key(Key::Period) => ".",
        Pad(P::South) => "A",
        Pad(P::East) => "B",
        Pad(P::West) => "X",
        Pad(P::North) => "Y",
        Pad(P::LeftBumper) => "LB",
        Pad(P::RightBumper) => "RB",
        Pad(P::LeftTrigger) => "LT",
        Pad(P::RightTrigger) => "RT",
        Pad(other) => return format!("{other:?}"),
        other => return other.to_string(),
    };
    short.to_owned()
}
