//! What is kept between sittings, and the text that it is saved as.
//!
//! A save is lines of fields with tabs between them. The first field says what the line is.

use std::fmt::Write;
use std::path::PathBuf;

use super::bindings::{Choices, Device};
use super::catalog::Entry;
use crate::level::printable;
use crate::platform::{Control, SaveError, Saves};

/// The version of both formats.
pub const VERSION: u32 = 1;

/// Something that has a slot of its own in the saves.
pub trait Kept: Default {
    const SLOT: &str;

    fn to_text(&self) -> String;

    /// Takes in one line, or gives `None` if it makes no sense.
    fn read_line(&mut self, fields: &[&str]) -> Option<()>;

    /// What the slot holds. One that cannot be used is set aside, and the error says where.
    fn load(saves: &Saves) -> Result<Self, SaveError> {
        let mut kept = Self::default();
        let Some(save) = saves.load(Self::SLOT)? else { return Ok(kept) };
        for (index, line) in String::from_utf8_lossy(&save.bytes).lines().enumerate() {
            if kept.read_line(&line.split('\t').collect::<Vec<_>>()).is_none() {
                let cause = format!("line {} of the save makes no sense", index + 1);
                return Err(saves.set_aside(Self::SLOT, &cause));
            }
        }
        Ok(kept)
    }

    /// Saves it, and gives anything that the player should be told.
    fn store(&self, saves: &Saves) -> Option<SaveError> {
        saves.store(Self::SLOT, self.to_text().as_bytes()).unwrap_or_else(Some)
    }
}

/// A game from its first level to its ending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    /// Where Continue leads; `None` before the start and after the ending.
    pub at: Option<Entry>,
    pub ticks: u64,
    pub deaths: u64,
    /// Whether it has gone from the start with no level skipped and no help from a tool.
    pub whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reached {
    pub entry: Entry,
    pub title: String,
    pub best_ticks: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub journey: Journey,
    pub reached: Vec<Reached>,
    /// Of the quickest whole journey.
    pub best_ticks: Option<u64>,
}

impl Progress {
    /// Notes that the journey has come to a level.
    pub fn enter(&mut self, entry: &Entry, title: &str) {
        self.journey.at = Some(entry.clone());
        let title = printable(title);
        match self.reached.iter_mut().find(|level| level.entry == *entry) {
            Some(level) => level.title = title,
            None => self.reached.push(Reached { entry: entry.clone(), title, best_ticks: None }),
        }
    }

    pub fn find(&self, entry: &Entry) -> Option<&Reached> {
        self.reached.iter().find(|level| level.entry == *entry)
    }

    /// Notes a level's time, and says whether it beats an earlier one.
    pub fn finish_level(&mut self, entry: &Entry, ticks: u64) -> bool {
        let level = self.reached.iter_mut().find(|level| level.entry == *entry);
        level.is_some_and(|level| improve(&mut level.best_ticks, ticks))
    }

    /// Ends the journey, and says whether its time beats an earlier one.
    pub fn finish_journey(&mut self) -> bool {
        self.journey.at = None;
        self.journey.whole && improve(&mut self.best_ticks, self.journey.ticks)
    }
}

fn improve(best: &mut Option<u64>, ticks: u64) -> bool {
    let earlier = best.replace(best.map_or(ticks, |best| best.min(ticks)));
    earlier.is_some_and(|earlier| ticks < earlier)
}

fn entry_fields(entry: &Entry) -> String {
    let file = entry.file.to_string_lossy().replace('\\', "/");
    format!("{}\t{}", printable(&file), printable(entry.name.as_deref().unwrap_or("")))
}

fn entry_from(file: &str, name: &str) -> Entry {
    Entry { file: PathBuf::from(file), name: (!name.is_empty()).then(|| name.to_owned()) }
}

impl Kept for Progress {
    const SLOT: &str = "progress";

    fn to_text(&self) -> String {
        let Journey { at, ticks, deaths, whole } = &self.journey;
        let mut lines = vec![format!("journey\t{ticks}\t{deaths}\t{whole}")];
        lines.extend(at.iter().map(|at| format!("at\t{}", entry_fields(at))));
        lines.extend(self.best_ticks.map(|ticks| format!("best\t{ticks}")));
        lines.extend(self.reached.iter().map(|Reached { entry, title, best_ticks }| {
            let best = best_ticks.map_or(String::new(), |ticks| ticks.to_string());
            format!("reached\t{}\t{title}\t{best}", entry_fields(entry))
        }));
        lines.join("\n") + "\n"
    }

    fn read_line(&mut self, fields: &[&str]) -> Option<()> {
        let count = |text: &str| text.parse::<u32>().ok().map(u64::from);
        match *fields {
            ["journey", ticks, deaths, whole] => {
                (self.journey.ticks, self.journey.deaths) = (count(ticks)?, count(deaths)?);
                self.journey.whole = whole.parse().ok()?;
            }
            ["at", file, name] => self.journey.at = Some(entry_from(file, name)),
            ["best", ticks] => self.best_ticks = Some(count(ticks)?),
            ["reached", file, name, title, best] => {
                let best_ticks = if best.is_empty() { None } else { Some(count(best)?) };
                let (entry, title) = (entry_from(file, name), title.to_owned());
                self.reached.push(Reached { entry, title, best_ticks });
            }
            _ => return None,
        }
        Some(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub muted: bool,
    pub choices: Choices,
}

impl Kept for Preferences {
    const SLOT: &str = "preferences";

    fn to_text(&self) -> String {
        let mut text = format!("muted\t{}\n", self.muted);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back<K: Kept>(text: &str) -> K {
        let mut kept = K::default();
        for line in text.lines() {
            kept.read_line(&line.split('\t').collect::<Vec<_>>()).expect(line);
        }
        assert_eq!(kept.to_text(), text);
        kept
    }

    #[test]
    fn saves_of_version_1_still_open() {
        let progress: Progress = read_back(
            "journey\t4000\t3\ttrue\nat\tworld.ldtk\tCave\nbest\t90000\n\
             reached\tlevels/one.tmx\t\tThe pond\t1900\nreached\tworld.ldtk\tCave\tCave\t\n",
        );
        assert_eq!(progress.journey.at, Some(entry_from("world.ldtk", "Cave")));
        assert_eq!(progress.reached[0].best_ticks, Some(1900));
        let preferences: Preferences = read_back("muted\ttrue\nkeys\tjump\tK\t1\npad\tjump\n");
        assert!(preferences.muted && preferences.choices[&("jump".into(), Device::Pad)].is_empty());
    }
}
