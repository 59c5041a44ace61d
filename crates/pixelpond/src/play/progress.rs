//! How far the player has come, and the text that it is saved as.

use std::cmp::Ordering;
use std::path::PathBuf;

use super::catalog::{Catalog, Entry};
use super::slot::Kept;
use crate::game::SaveData;
use crate::level::{Level, printable};

/// How many of a room's features are kept to know it by.
const SAMPLE: usize = 24;

/// A game from its first level to its ending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    /// Where Continue leads; `None` before the start and after the ending.
    pub at: Option<Entry>,
    pub ticks: u64,
    pub deaths: u64,
    /// Whether it has gone from the start with no level skipped and no help from a tool.
    pub whole: bool,
    /// What the rules go on from there.
    pub save: SaveData,
}

impl Journey {
    /// Keeps what a save on the disk would give back, so that the two compare equal.
    pub fn keep(&mut self, save: &SaveData) {
        self.save = save.as_stored();
    }

    /// Notes that a level has been picked. After the ending, that begins another journey: a new game
    /// in the first level, and in any other a part of one, with all that had been gained.
    pub fn jump_to(&mut self, level: &Level, is_first: bool) {
        if self.at.is_none() {
            let save = if is_first { SaveData::default() } else { self.save.without_memories() };
            *self = Self { whole: is_first, save, ..Self::default() };
        } else {
            self.whole = false;
        }
        self.save.set_place(level, None);
    }

    /// Where Continue would lead, and with what.
    fn standing(&self) -> (&Option<Entry>, &SaveData) {
        (&self.at, &self.save)
    }
}

/// A room as it was when it was last played, to find it by if it is renamed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub file: PathBuf,
    pub room: String,
    /// What the rules' save calls its file.
    pub home: String,
    pub features: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reached {
    pub entry: Entry,
    pub title: String,
    pub best_ticks: Option<u64>,
    /// Whether a door first led there, which says nothing of the levels listed before it.
    pub is_by_door: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub journey: Journey,
    pub reached: Vec<Reached>,
    /// Of the quickest whole journey.
    pub best_ticks: Option<u64>,
    pub sightings: Vec<Sighting>,
    /// A hash of the level files that its names were last fitted to.
    pub edition: Option<u64>,
}

impl Progress {
    /// Notes that the journey has come to a level.
    pub fn enter(&mut self, entry: &Entry, title: &str, is_by_door: bool) {
        self.journey.at = Some(entry.clone());
        let title = printable(title);
        match self.reached.iter_mut().find(|level| level.entry == *entry) {
            Some(level) => level.title = title,
            None => self.reached.push(Reached {
                entry: entry.clone(),
                title,
                best_ticks: None,
                is_by_door,
            }),
        }
    }

    pub fn note_landmarks(&mut self, entry: &Entry, level: &Level) {
        for landmark in level.landmarks() {
            let features = landmark.features.into_iter().take(SAMPLE).collect();
            let (room, home) = (printable(&landmark.room), printable(&landmark.home));
            self.note_sighting(Sighting { file: entry.file.clone(), room, home, features });
        }
    }

    fn note_sighting(&mut self, sighting: Sighting) {
        match self
            .sightings
            .iter_mut()
            .find(|old| (&old.file, &old.room) == (&sighting.file, &sighting.room))
        {
            Some(old) => *old = sighting,
            None => self.sightings.push(sighting),
        }
    }

    /// Whether a level can be picked: it has been come to, or one that is listed after it has.
    pub fn has_opened(&self, entry: &Entry, catalog: &Catalog) -> bool {
        let is_passed = |entry: &Entry| match self.find(entry) {
            Some(level) => !level.is_by_door,
            None => self.journey.at.as_ref() == Some(entry),
        };
        self.find(entry).is_some()
            || is_passed(entry)
            || catalog
                .levels()
                .skip_while(|(listed, _)| listed != entry)
                .any(|(later, _)| is_passed(&later))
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
    /// saved anew. If both have, it is the one that has taken and opened more, or else come further.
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
        self.sightings
            .iter()
            .filter(|it| !base.sightings.contains(it))
            .for_each(|it| merged.note_sighting(it.clone()));
        merged.edition =
            theirs.edition.filter(|_| self.edition.is_none_or(|it| Some(it) == theirs.edition));
        let (my, their) = (&self.journey, &theirs.journey);
        let keeps_mine = match (&my.at, &their.at) {
            _ if their.standing() == base.journey.standing() => *my != base.journey,
            _ if my.standing() == base.journey.standing() => false,
            (Some(my_level), Some(their_level)) => {
                match my.save.memory_count().cmp(&their.save.memory_count()) {
                    Ordering::Equal if my_level == their_level => {
                        my.save == their.save || my.ticks >= their.ticks
                    }
                    Ordering::Equal => !merged.is_further(their_level, my_level, catalog),
                    more => more.is_gt(),
                }
            }
            // A journey that has ended has nothing left to lose.
            (_, theirs) => theirs.is_none(),
        };
        if keeps_mine {
            merged.journey = self.journey.clone();
        }
        merged
    }

    fn to_text(&self) -> String {
        let Journey { at, ticks, deaths, whole, save } = &self.journey;
        let mut lines = vec![format!("journey\t{ticks}\t{deaths}\t{whole}")];
        lines.extend(at.iter().map(|at| format!("at\t{}", entry_fields(at))));
        lines.extend(self.best_ticks.map(|ticks| format!("best\t{ticks}")));
        lines.extend(self.reached.iter().map(
            |Reached { entry, title, best_ticks, is_by_door }| {
                let best = best_ticks.map_or(String::new(), |ticks| ticks.to_string());
                format!(
                    "{}\t{}\t{title}\t{best}",
                    if *is_by_door { "visited" } else { "reached" },
                    entry_fields(entry)
                )
            },
        ));
        lines.extend(save.to_text().lines().map(|line| format!("game\t{line}")));
        lines.extend(self.edition.map(|edition| format!("edition\t{edition:016x}")));
        lines.extend(self.sightings.iter().map(|Sighting { file, room, home, features }| {
            let features: Vec<_> = features.iter().map(|feature| format!("{feature:x}")).collect();
            let room = entry_fields(&Entry { file: file.clone(), name: Some(room.clone()) });
            format!("room\t{room}\t{home}\t{}", features.join(" "))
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
            [sort @ ("reached" | "visited"), file, name, title, best] => {
                let best_ticks = if best.is_empty() { None } else { Some(count(best)?) };
                let (entry, title) = (entry_from(file, name), title.to_owned());
                self.reached.push(Reached {
                    entry,
                    title,
                    best_ticks,
                    is_by_door: sort == "visited",
                });
            }
            ["game", ref rest @ ..] => self.journey.save.read_line(rest)?,
            ["edition", hash] => self.edition = Some(u64::from_str_radix(hash, 16).ok()?),
            ["room", file, room, home, features] => {
                let features =
                    features.split_whitespace().map(|it| u32::from_str_radix(it, 16).ok());
                let (room, home) = (room.to_owned(), home.to_owned());
                self.sightings.push(Sighting {
                    file: file.into(),
                    room,
                    home,
                    features: features.collect::<Option<_>>()?,
                });
            }
            _ => return None,
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::bindings::Device;
    use crate::play::preferences::Preferences;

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
