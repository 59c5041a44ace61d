//! Which places lead to which, to find those that lead nowhere.

use pixelpond_geom::StableHash;

use crate::keys::{KeyMap, KeySet};

/// What places lead to besides each other: a win or a door, a death, and a new player's footing.
pub(crate) const ENDING: u64 = 0;
pub(crate) const DEATH: u64 = 1;
pub(crate) const START: u64 = 2;

/// A cell that the character has had footing in, with one value of the game's progress.
pub(crate) fn place_key(progress: u64, cell: usize) -> u64 {
    (progress, cell as u64).stable_hash()
}

#[derive(Clone, Debug, Default)]
struct Place {
    key: u64,
    cell: Option<usize>,
    /// It leads to an ending or a death, or back to the start.
    has_way_out: bool,
    sources: Vec<u32>,
    targets: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    ids: KeyMap<u32>,
    places: Vec<Place>,
    links: KeySet,
}

/// Some of the places, by their ids. Those that were added since are not in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region(Vec<bool>);

impl Places {
    pub fn new() -> Self {
        let mut places = Self::default();
        [ENDING, DEATH, START].into_iter().for_each(|key| places.open_way_out(key));
        places
    }

    fn get(&self, key: u64) -> Option<&Place> {
        self.ids.get(&key).map(|&id| &self.places[id as usize])
    }

    pub fn has(&self, key: u64) -> bool {
        self.cell(key).is_some()
    }

    pub fn cell(&self, key: u64) -> Option<usize> {
        self.get(key)?.cell
    }

    pub fn has_way_out(&self, key: u64) -> bool {
        self.get(key).is_some_and(|place| place.has_way_out)
    }

    pub fn has_link(&self, from: u64, to: u64) -> bool {
        self.links.contains(&link_key(from, to))
    }

    pub fn add(&mut self, key: u64, cell: usize) {
        let id = self.id(key);
        self.places[id as usize].cell = Some(cell);
    }

    pub fn link(&mut self, from: u64, to: u64) {
        if self.links.insert(link_key(from, to)) {
            let (source, target) = (self.id(from), self.id(to));
            self.places[source as usize].targets.push(target);
            self.places[target as usize].sources.push(source);
            if self.places[target as usize].has_way_out {
                self.open_way_out(from);
            }
        }
    }

    pub fn open_way_out(&mut self, key: u64) {
        let mut open = vec![self.id(key)];
        while let Some(id) = open.pop() {
            let place = &mut self.places[id as usize];
            if !std::mem::replace(&mut place.has_way_out, true) {
                open.extend(&place.sources);
            }
        }
    }

    /// Each place's key and cell.
    pub fn all(&self) -> impl Iterator<Item = (u64, usize)> {
        self.places.iter().filter_map(|place| Some((place.key, place.cell?)))
    }

    pub fn targets(&self, key: u64) -> impl Iterator<Item = u64> {
        self.get(key).into_iter().flat_map(|it| &it.targets).map(|&id| self.places[id as usize].key)
    }

    /// The cells of the places with no way out.
    pub fn dead_ends(&self) -> impl Iterator<Item = usize> {
        self.places.iter().filter(|place| !place.has_way_out).filter_map(|place| place.cell)
    }

    /// All that `keys` lead to, with themselves.
    pub fn after(&self, keys: impl IntoIterator<Item = u64>) -> Region {
        self.spread(keys, |place| &place.targets)
    }

    /// All that lead to `keys`, with themselves.
    pub fn before(&self, keys: impl IntoIterator<Item = u64>) -> Region {
        self.spread(keys, |place| &place.sources)
    }

    fn spread(&self, keys: impl IntoIterator<Item = u64>, next: fn(&Place) -> &Vec<u32>) -> Region {
        let mut region = vec![false; self.places.len()];
        let mut open: Vec<u32> =
            keys.into_iter().filter_map(|key| self.ids.get(&key).copied()).collect();
        open.iter().for_each(|&id| region[id as usize] = true);
        while let Some(id) = open.pop() {
            let near = next(&self.places[id as usize]).iter();
            open.extend(near.filter(|&&it| !std::mem::replace(&mut region[it as usize], true)));
        }
        Region(region)
    }

    pub fn is_in(&self, region: &Region, key: u64) -> bool {
        self.ids.get(&key).is_some_and(|&id| region.0.get(id as usize) == Some(&true))
    }

    /// The keys and cells of the places in `region`.
    pub fn within<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = (u64, usize)> + 'a {
        self.places
            .iter()
            .zip(&region.0)
            .filter_map(|(place, &is)| Some((place.key, place.cell.filter(|_| is)?)))
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    pub fn bytes(&self) -> usize {
        self.places.capacity() * size_of::<Place>()
            + self.ids.capacity() * 17
            + self.links.capacity() * 21
    }

    fn id(&mut self, key: u64) -> u32 {
        *self.ids.entry(key).or_insert_with(|| {
            self.places.push(Place { key, ..Place::default() });
            self.places.len() as u32 - 1
        })
    }
}

pub(crate) fn link_key(from: u64, to: u64) -> u64 {
    from.rotate_left(21) ^ to
}
