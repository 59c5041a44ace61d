//! The player's own choices of keys, sound and language.

use std::fmt::Write;

use super::bindings::{Choices, Device};
use super::slot::Kept;
use crate::platform::Control;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub muted: bool,
    pub language: Option<String>,
    pub choices: Choices,
}

impl Kept for Preferences {
    const SLOT: &str = "preferences";
    type Context = ();

    /// The keys are taken as a whole, since a mix of two sets could leave a button with none.
    fn merged(&self, base: &Self, theirs: &Self, (): &()) -> Self {
        let muted = if self.muted == base.muted { theirs.muted } else { self.muted };
        let choices = if self.choices == base.choices { &theirs.choices } else { &self.choices };
        let language =
            if self.language == base.language { &theirs.language } else { &self.language };
        Self { muted, language: language.clone(), choices: choices.clone() }
    }

    fn to_text(&self) -> String {
        let mut text = format!("muted\t{}\n", self.muted);
        text.extend(
            self.language
                .iter()
                .map(|code| format!("language\t{}\n", code.replace(char::is_control, " "))),
        );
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
