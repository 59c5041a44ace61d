//! The player's own choices of keys, sound, picture and language.

use std::fmt::Write;

use super::bindings::{Choices, Device};
use super::slot::Kept;
use crate::platform::Control;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub muted: bool,
    pub language: Option<String>,
    /// Whether the picture fits the window, and whether nothing shakes or flashes. `None` leaves it to the device.
    pub fits: Option<bool>,
    pub is_calm: Option<bool>,
    pub choices: Choices,
}

impl Kept for Preferences {
    const SLOT: &str = "preferences";
    type Context = ();

    /// The keys are taken as a whole, since a mix of two sets could leave a button with none.
    fn merged(&self, base: &Self, theirs: &Self, (): &()) -> Self {
        fn newer<T: Clone + PartialEq>(mine: &T, base: &T, theirs: &T) -> T {
            if mine == base { theirs } else { mine }.clone()
        }
        Self {
            muted: newer(&self.muted, &base.muted, &theirs.muted),
            language: newer(&self.language, &base.language, &theirs.language),
            fits: newer(&self.fits, &base.fits, &theirs.fits),
            is_calm: newer(&self.is_calm, &base.is_calm, &theirs.is_calm),
            choices: newer(&self.choices, &base.choices, &theirs.choices),
        }
    }

    fn to_text(&self) -> String {
        let mut text = format!("muted\t{}\n", self.muted);
        text.extend(
            self.language
                .iter()
                .map(|code| format!("language\t{}\n", code.replace(char::is_control, " "))),
        );
        text.extend(self.fits.map(|fits| format!("fits\t{fits}\n")));
        text.extend(self.is_calm.map(|is_calm| format!("calm\t{is_calm}\n")));
        for ((button, device), keys) in &self.choices {
            let kind = if *device == Device::Pad { "pad" } else { "keys" };
            let keys: String = keys.iter().map(|key| format!("\t{key}")).collect();
            let _ = writeln!(text, "{kind}\t{button}{keys}");
        }
        text
    }

    fn read_line(&mut self, fields: &[&str]) -> Option<()> {
        match fields {
            ["muted", muted] => self.muted = muted.parse().ok()?,
            ["fits", fits] => self.fits = Some(fits.parse().ok()?),
            ["calm", is_calm] => self.is_calm = Some(is_calm.parse().ok()?),
            ["language", code] => self.language = Some((*code).to_owned()),
            [kind @ ("keys" | "pad"), button, keys @ ..] => {
                let device = if *kind == "pad" { Device::Pad } else { Device::Keyboard };
                let keys: Option<Vec<Control>> = keys.iter().map(|key| key.parse().ok()).collect();
                self.choices.insert(((*button).to_owned(), device), keys?);
            }
            _ => return None,
        }
        Some(())
    }
}
