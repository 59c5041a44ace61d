//! Finds a game's save, and fits it to the game as it is now, whose levels may have new names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::catalog::{Catalog, Entry};
use super::player::Player;
use super::preferences::Preferences;
use super::progress::{Progress, Sighting};
use super::slot::Kept;
use crate::game::Rules;
use crate::geom::Hasher;
use crate::level::{Landmark, Level, Source, printable};
use crate::platform::Saves;

/// In hundredths of its features: how much of a room must be left for it to be known under another
/// name, and how much its own name counts for.
const LIKE_ENOUGH: usize = 40;
const NAME_COUNTS: usize = 20;
/// An id that `new` makes ends in this many random digits.
const RANDOM_DIGITS: usize = 12;

/// The id of a game that has never been played.
#[cfg(not(target_arch = "wasm32"))]
pub fn new_id(name: &str) -> String {
    use std::hash::{BuildHasher, RandomState};
    let random = RandomState::new().hash_one(name) >> (64 - 4 * RANDOM_DIGITS);
    format!("{name}-{random:0RANDOM_DIGITS$x}")
}

/// A game that has been given an id by hand takes over what it had saved under its title.
pub fn saves_of(title: &str, id: Option<&str>, open: impl Fn(&str) -> Saves) -> Saves {
    let Some(id) = id else { return open(title) };
    let saves = open(id);
    let is_random =
        |end: &str| end.len() == RANDOM_DIGITS && end.bytes().all(|it| it.is_ascii_hexdigit());
    if !id.rsplit('-').next().is_some_and(is_random) {
        copy_missing(&open(title), &saves);
    }
    saves
}

fn copy_missing(from: &Saves, to: &Saves) {
    for slot in [Progress::SLOT, Preferences::SLOT] {
        // What cannot be read or written is reported when the game first uses the slot.
        if matches!(to.load(slot), Ok(None))
            && let Ok(Some(save)) = from.load(slot)
        {
            let _ = to.store(slot, &save.bytes);
        }
    }
}

impl<R: Rules> Player<R> {
    /// A save from elsewhere, with the names that the levels have here.
    pub fn fitted(&self, progress: Progress) -> Progress {
        let (catalog, source) = (&self.loaded.catalog, self.files.source());
        match Some(edition(catalog, source)) {
            edition if edition == progress.edition => progress,
            edition => Progress { edition, ..refitted(progress, catalog, source) },
        }
    }

    /// Done to the slot itself, before this copy or any other merges with it.
    pub fn refit_progress(&mut self) {
        let (catalog, source, saves) = (&self.loaded.catalog, self.files.source(), &self.saves);
        if !catalog.is_project() {
            return;
        }
        let edition = Some(edition(catalog, source));
        self.progress.edition = edition;
        let mut load =
            || Progress::load(saves).map_err(|error| self.notices.warn(error)).ok().flatten();
        let Some(stored) = load().filter(|stored| stored.edition != edition) else { return };
        let fitted = Progress { edition, ..refitted(stored.clone(), catalog, source) };
        saves.exclusively(|| {
            if load() == Some(stored) {
                let _ = saves.store(Progress::SLOT, fitted.to_text().as_bytes());
            }
        });
    }
}

/// Changes when a listed level does, or when a file of its kind beside it comes or goes.
fn edition(catalog: &Catalog, source: &dyn Source) -> u64 {
    let files: BTreeSet<_> = catalog.levels().map(|(entry, _)| entry.file).collect();
    let (mut hasher, mut folders) = (Hasher::new(), BTreeSet::new());
    for file in files {
        let path = catalog.folder().join(&file);
        hasher.write(&*file.to_string_lossy());
        hasher.write_bytes(&source.read(&path).unwrap_or_default());
        folders.extend(
            path.parent().map(|it| (it.to_owned(), file.extension().map(ToOwned::to_owned))),
        );
    }
    for (folder, extension) in folders {
        let alike = source
            .list(&folder)
            .into_iter()
            .filter(|it| Path::new(it).extension() == extension.as_deref());
        hasher.write(&BTreeSet::from_iter(alike));
    }
    hasher.finish()
}

/// A room of the game as it is now.
struct Candidate {
    entry: Entry,
    landmark: Landmark,
}

impl Candidate {
    fn of(entry: &Entry, level: &Level) -> impl Iterator<Item = Self> {
        level.landmarks().into_iter().map(|landmark| {
            let name = level.format().holds_several().then(|| landmark.room.clone());
            Self { entry: Entry { file: entry.file.clone(), name }, landmark }
        })
    }

    fn has_name_of(&self, seen: &Sighting) -> bool {
        self.entry.file == seen.file && printable(&self.landmark.room) == seen.room
    }

    /// In hundredths.
    fn likeness(&self, seen: &Sighting) -> usize {
        let kept = seen.features.iter().filter(|it| self.landmark.features.contains(it)).count();
        100 * kept / seen.features.len().max(1)
    }
}

fn refitted(mut progress: Progress, catalog: &Catalog, source: &dyn Source) -> Progress {
    let mut rooms = Vec::new();
    let mut missing = Vec::new();
    for entry in progress.reached.iter().map(|level| &level.entry).chain(&progress.journey.at) {
        if !rooms.iter().any(|room: &Candidate| room.entry == *entry) {
            match catalog.load(source, entry) {
                Ok(level) => rooms.extend(Candidate::of(entry, &level)),
                Err(_) => missing.push(entry.clone()),
            }
        }
    }
    let is_as_it_was =
        |seen| rooms.iter().any(|room| room.has_name_of(seen) && room.likeness(seen) == 100);
    if missing.is_empty() && progress.sightings.iter().all(is_as_it_was) {
        return progress;
    }

    let mut sound_files = BTreeSet::new();
    for (entry, level) in catalog.walk(source) {
        let Ok(level) = level else { continue };
        let others = level
            .level_names()
            .iter()
            .filter(|_| level.format().holds_several() && !sound_files.contains(&entry.file));
        let others =
            others.map(|name| Entry { file: entry.file.clone(), name: Some(name.clone()) });
        for other in others.chain([entry.clone()]).collect::<Vec<_>>() {
            if !rooms.iter().any(|room| room.entry == other)
                && let Ok(level) = catalog.load(source, &other)
            {
                let new: Vec<_> = Candidate::of(&other, &level)
                    .filter(|new| rooms.iter().all(|old| old.entry != new.entry))
                    .collect();
                rooms.extend(new);
            }
        }
        sound_files.insert(entry.file);
    }
    // A level that is only broken for now keeps its place.
    missing.retain(|entry| {
        sound_files.contains(&entry.file)
            || source.read(&catalog.folder().join(&entry.file)).is_err()
    });
    follow_renames(&mut progress, &rooms, &mut missing);
    replace_missing(&mut progress, &missing, catalog);
    progress
}

/// Pairs each room that was seen with the likest that there is now, the surest pairs first.
fn pairs(sightings: &[Sighting], rooms: &[Candidate]) -> BTreeMap<usize, usize> {
    let mut scored = Vec::new();
    for (old, seen) in sightings.iter().enumerate() {
        for (new, room) in rooms.iter().enumerate() {
            let (likeness, is_named) = (room.likeness(seen), room.has_name_of(seen));
            let score = likeness + NAME_COUNTS * usize::from(is_named);
            scored.extend((is_named || likeness >= LIKE_ENOUGH).then_some((
                std::cmp::Reverse(score),
                old,
                new,
            )));
        }
    }
    scored.sort_unstable();
    let (mut pairs, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (_, old, new) in scored {
        if !pairs.contains_key(&old) && taken.insert(new) {
            pairs.insert(old, new);
        }
    }
    pairs
}

/// What it finds under another name is no longer `missing`.
fn follow_renames(progress: &mut Progress, rooms: &[Candidate], missing: &mut Vec<Entry>) {
    let before = progress.sightings.clone();
    let pairs: Vec<_> = pairs(&before, rooms)
        .into_iter()
        .map(|(old, new)| (old, &before[old], &rooms[new]))
        .collect();
    for entry in
        progress.reached.iter_mut().map(|level| &mut level.entry).chain(&mut progress.journey.at)
    {
        let is_it = |seen: &Sighting| {
            seen.file == entry.file && entry.name.as_ref().is_none_or(|name| *name == seen.room)
        };
        if let Some((.., room)) = pairs.iter().find(|(_, seen, _)| is_it(seen)) {
            missing.retain(|gone| gone != entry);
            *entry = Entry {
                file: room.entry.file.clone(),
                name: entry.name.as_ref().and(room.entry.name.clone()),
            };
        }
    }
    let homes = pairs.iter().map(|(_, seen, room)| (seen.home.clone(), room.landmark.home.clone()));
    progress.journey.save.rename_files(&homes.collect());
    for (old, _, Candidate { entry, landmark }) in pairs {
        let seen = &mut progress.sightings[old];
        (seen.file, seen.room, seen.home) =
            (entry.file.clone(), printable(&landmark.room), printable(&landmark.home));
    }
}

/// A save of version 1 has only names. There, and for a level that is gone, the next listed level
/// that has not been reached stands in.
fn replace_missing(progress: &mut Progress, missing: &[Entry], catalog: &Catalog) {
    let listed: Vec<_> = catalog.levels().map(|(entry, _)| entry).collect();
    for gone in missing {
        let index = progress.reached.iter().position(|level| level.entry == *gone);
        let earlier = &progress.reached[..index.unwrap_or(progress.reached.len())];
        let before = earlier
            .iter()
            .map(|level| &level.entry)
            .rfind(|entry| !missing.contains(entry))
            .cloned();
        let from =
            listed.iter().position(|entry| Some(entry) == before.as_ref()).map_or(0, |it| it + 1);
        let is_by_door = index.is_some_and(|index| progress.reached[index].is_by_door);
        let heir = listed.get(from).filter(|_| !is_by_door).cloned();
        let was_seen = progress.sightings.iter().any(|seen| seen.file == gone.file);
        match (index, &heir) {
            (Some(index), Some(heir)) if !was_seen && progress.find(heir).is_none() => {
                progress.reached[index].entry = heir.clone()
            }
            (Some(index), _) => drop(progress.reached.remove(index)),
            (None, _) => {}
        }
        if progress.journey.at.as_ref() == Some(gone) {
            progress.journey.at = heir.or(before).or(listed.first().cloned());
        }
    }
}
