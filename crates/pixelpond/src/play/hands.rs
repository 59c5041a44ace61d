//! What the player has in hand and what the hero can do, and all that follows from the two: key
//! names, hints and touch buttons.

use super::bindings::Device;
use super::player::{Beat, Player};
use super::{ON_DESKTOP, touch};
use crate::game::{Button, Controls, Rules};
use crate::platform::{self, Control, Key, Keycaps, MouseButton, Scaling, TouchButton};

impl<R: Rules> Player<R> {
    pub fn notice_screen(&mut self, screen: platform::Device, keycaps: Keycaps) {
        let old = std::mem::replace(&mut self.screen, screen);
        if old.is_touched != screen.is_touched {
            self.device = if screen.is_touched { Device::Touch } else { Device::Keyboard };
            self.shell.stop_rebinding();
        }
        if old != screen || keycaps != self.bindings.keycaps {
            self.bindings.keycaps = keycaps;
            self.refresh_bindings();
        }
    }

    pub fn notice_presses(&mut self, beat: &Beat) {
        // A click chooses in a menu with a pad in hand too.
        let press =
            beat.input.presses().find(|&control| control != Control::Mouse(MouseButton::Left));
        if let Some(device) =
            press.map(Device::of).filter(|&it| it != self.device && self.device != Device::Touch)
        {
            self.device = device;
            self.refresh_bindings();
        }
    }

    fn usable_now(&self) -> Controls {
        let (rules, level) = (self.run.now.game.rules(), self.run.level());
        let usable = self.bindings.buttons().filter(|&button| rules.can_use(level, button));
        usable.fold(Controls::NONE, |all, button| all | button)
    }

    pub fn notice_moves(&mut self) {
        let usable = self.usable_now();
        if usable != self.usable {
            if usable.to_bits() & !self.usable.to_bits() != 0 {
                self.shell.hud.hint_again();
            }
            self.refresh_bindings();
        }
    }

    /// Works out the keys, the language and the options again, and tells all that shows them.
    pub fn refresh_bindings(&mut self) {
        let keycaps = self.bindings.keycaps;
        self.bindings = self.loaded.bindings.with(&self.preferences.choices);
        self.bindings.keycaps = keycaps;
        self.usable = self.usable_now();
        self.met = Controls::from_bits(self.met.to_bits() | self.usable.to_bits());
        self.run.stage.set_language(self.preferences.language.as_deref().unwrap_or_default());
        self.run.stage.set_calm(self.is_calm());
        let language = self.run.stage.language().clone();
        let name = |button: Button| match self.device {
            Device::Touch => Some((button.name(), touch::name(button, &language))),
            device => Some((button.name(), self.bindings.label(button, device)?)),
        };
        self.run.stage.set_key_names(&self.bindings.buttons().filter_map(name).collect::<Vec<_>>());
        self.shell.hud.set_hints(self.usable, &self.bindings, self.device, &language);
        self.wishes.relabel = true;
    }

    pub fn is_calm(&self) -> bool {
        self.preferences.is_calm.unwrap_or(self.screen.prefers_calm)
    }

    /// A desktop's window opens at a whole multiple, and a page has whatever size it is given.
    pub fn scaling(&self) -> Scaling {
        let chosen = match self.preferences.fits {
            Some(true) => Scaling::Fit,
            None if !ON_DESKTOP => Scaling::Auto,
            _ => Scaling::Whole,
        };
        chosen.decided(self.run.stage.view().size, &self.screen)
    }

    /// Those that the player has had a use for, or has given keys to.
    pub fn buttons_in_game(&self) -> impl Iterator<Item = Button> {
        let is_chosen =
            |button: Button| self.preferences.choices.keys().any(|(name, _)| name == button.name());
        self.bindings.buttons().filter(move |&it| self.met.holds(it) || is_chosen(it))
    }

    pub fn touch_buttons(&self) -> Vec<TouchButton> {
        let language = self.run.stage.language();
        match self.shell.page() {
            Some(_) => touch::buttons_for_menu(self.shell.can_go_back(), language),
            None => touch::buttons_for_play(
                self.bindings.buttons(),
                |it| self.usable.holds(it),
                language,
            ),
        }
    }

    /// Whether Tab and the wheel have a use, so that the page around the game must do without.
    pub fn captures(&self) -> (bool, bool) {
        (self.bindings.uses(Key::Tab) || self.shell.is_waiting_for_key(), self.shell.can_scroll())
    }
}
