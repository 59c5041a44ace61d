//! `[text.fr]`: the engine's words and the game's, in one language.

use crate::encoding::same_name;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What languages call themselves.
const NAMES: &str = "bg Български,cs Čeština,da Dansk,de Deutsch,el Ελληνικά,en English,es Español,fi Suomi,fr Français,\
    hu Magyar,id Bahasa Indonesia,it Italiano,ja 日本語,ko 한국어,nl Nederlands,no Norsk,pl Polski,pt Português,ro Română,\
    ru Русский,sv Svenska,tr Türkçe,uk Українська,vi Tiếng Việt,zh 中文";

/// One table under `[text]`, or the game as it is written. Clones are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Language(Option<Arc<Table>>);

#[derive(Debug, PartialEq, Eq)]
struct Table {
    code: String,
    words: BTreeMap<String, String>,
}

impl Language {
    /// All that the engine itself says to a player.
    pub const ENGINE_WORDS: &[&str] = &[
        "Continue",
        "New game",
        "Levels",
        "Controls",
        "Language",
        "Quit",
        "New game?",
        "Keep my game",
        "Start over",
        "A new game replaces your saved one. Best times and opened levels are kept.",
        "Paused",
        "Resume",
        "Restart level",
        "Restart level?",
        "Leave the level?",
        "What you have done since the last save is lost.",
        "Keep playing",
        "Options",
        "Picture",
        "fit",
        "whole pixels",
        "Shake and flashing",
        "full",
        "less",
        "Export save",
        "Import save",
        "Import save?",
        "It takes the place of your saved game. Best times and opened levels are kept.",
        "That file is not a save of this game.",
        "This browser is not keeping your progress. Export your save under Options before you leave.",
        "Sound",
        "on",
        "off",
        "Sound on",
        "Sound off",
        "Full screen",
        "Title screen",
        "Back",
        "Keyboard",
        "Gamepad",
        "press a key",
        "press a button",
        "or",
        "Reset all",
        "Level complete",
        "No way on",
        "Next level",
        "Play again",
        "Time",
        "Time of this part",
        "Deaths",
        "Best",
        "New best",
        "Best game",
        "The end",
        "Thank you for playing.",
        "Game over",
        "{up} to enter",
        "choose",
        "back",
        "move",
        "pause",
        "left",
        "right",
        "up",
        "down",
        "jump",
        "dash",
        "cube",
        "recall",
        "square",
        "attack",
    ];

    /// An engine's word may be spelled in any case and with any punctuation, as in `new_game`.
    pub(crate) fn new(code: &str, written: &[(&str, &str)]) -> Self {
        let mut words = BTreeMap::from_iter(
            written.iter().map(|&(key, text)| (key.trim().to_owned(), text.to_owned())),
        );
        for word in Self::ENGINE_WORDS {
            if let Some((_, text)) = written.iter().find(|(key, _)| same_name(key, word)) {
                words.entry((*word).to_owned()).or_insert_with(|| (*text).to_owned());
            }
        }
        Self(Some(Arc::new(Table { code: code.to_owned(), words })))
    }

    /// Such as `fr`; `en` for a game that names none.
    pub fn code(&self) -> &str {
        self.0.as_ref().map_or("en", |table| &table.code)
    }

    /// What the player knows it by: its key `name`, or else its own name for itself, or its code.
    pub fn name(&self) -> &str {
        let mut names = NAMES.split(',').filter_map(|entry| entry.split_once(' '));
        let known =
            names.find(|(code, _)| code.eq_ignore_ascii_case(self.code())).map(|(_, name)| name);
        self.get("name").or(known).unwrap_or(self.code())
    }

    /// What stands in place of `text`, which is that itself unless the table has it.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.get(text.trim()).unwrap_or(text)
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.as_ref()?.words.get(key).map(String::as_str)
    }
}
