//! What is kept between sittings, and the text that it is saved as.
//!
//! A save is lines of fields with tabs between them. The first field says what the line is.

use std::fmt::Write;
use std::path::PathBuf;

use super::bindings::{Choices, Device};
use super::catalog::{Catalog, Entry};
use crate::level::printable;
use crate::platform::{Control, SaveError, Saves};

/// The version of both formats.
pub const VERSION: u32 = 1;

/// Something that has a slot of its own in the saves.
pub trait Kept: Clone + Default + PartialEq {
    const SLOT: &str;
    /// What [`merged`](Self::merged) needs to know of the game.
    type Context;

    /// Both this copy's changes since `base` and those of another, which has saved `theirs`.
    fn merged(&self, base: &Self, theirs: &Self, context: &Self::Context) -> Self;

    fn to_text(&self) -> String;

    /// Takes in one line, or gives `None` if it makes no sense.
    fn read_line(&mut self, fields: &[&str]) -> Option<()>;

    /// What the slot holds. One that cannot be used is set aside, and the error says where.
    fn load(saves: &Saves) -> Result<Option<Self>, SaveError> {
        let mut kept = Self::default();
        let Some(save) = saves.load(Self::SLOT)? else { return Ok(None) };
        for (index, line) in String::from_utf8_lossy(&save.bytes).lines().enumerate() {
            if kept.read_line(&line.split('\t').collect::<Vec<_>>()).is_none() {
                let cause = format!("line {} of the save makes no sense", index + 1);
                return Err(saves.set_aside(Self::SLOT, &cause));
            }
        }
        Ok(Some(kept))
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

    /// Whether `a` comes after `b`: in the project's list, or else in the order they were reached.
    fn is_further(&self, a: &Entry, b: &Entry, catalog: &Catalog) -> bool {
        let listed = |entry: &Entry| catalog.levels().position(|(listed, _)| listed == *entry);
        let reached = |entry: &Entry| {
            self.reached.iter().position(|level| level.entry == *entry).unwrap_or(usize::MAX)
        };
        match (listed(a), listed(b)) {
            (Some(a), Some(b)) => a > b,
            _ => reached(a) > reached(b),
        }
    }
}

fn quicker(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min()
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
    type Context = Catalog;

    /// Levels and best times add up. There is room for one journey only: that of the copy which has
    /// changed level, or the further of the two if both have.
    fn merged(&self, base: &Self, theirs: &Self, catalog: &Catalog) -> Self {
        let mut merged = theirs.clone();
        merged.best_ticks = quicker(self.best_ticks, theirs.best_ticks);
        for mine in &self.reached {
            match merged.reached.iter_mut().find(|level| level.entry == mine.entry) {
                Some(level) => {
                    level.title.clone_from(&mine.title);
                    level.best_ticks = quicker(level.best_ticks, mine.best_ticks);
                }
                None => merged.reached.push(mine.clone()),
            }
        }
        let (my_level, their_level) = (&self.journey.at, &theirs.journey.at);
        let keeps_mine = match (my_level, their_level) {
            _ if *their_level == base.journey.at => self.journey != base.journey,
            _ if *my_level == base.journey.at => false,
            (Some(mine), Some(theirs)) => !merged.is_further(theirs, mine, catalog),
            // A journey that has ended has nothing left to lose.
            (_, theirs) => theirs.is_none(),
        };
        if keeps_mine {
            merged.journey = self.journey.clone();
        }
        merged
    }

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
    type Context = ();

    /// The keys are taken as a whole, since a mix of two sets could leave a button with none.
    fn merged(&self, base: &Self, theirs: &Self, (): &()) -> Self {
        let muted = if self.muted == base.muted { theirs.muted } else { self.muted };
        let choices = if self.choices == base.choices { &theirs.choices } else { &self.choices };
        Self { muted, choices: choices.clone() }
    }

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
