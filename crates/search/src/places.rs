//! Which places lead to which, to find those that lead nowhere.

use pixelpond_geom::StableHash;

use crate::keys::{KeyMap, KeySet};

/// Winning or dying, as a place that others lead to.
pub(crate) const ENDING: u64 = 0;

/// A cell that the character has had footing in, with one value of the game's progress.
pub(crate) fn place_key(progress: u64, cell: usize) -> u64 {
    (progress, cell as u64).stable_hash()
}

#[derive(Clone, Debug, Default)]
struct Place {
    cell: Option<usize>,
    /// It leads to an ending, or back to the start.
    has_way_out: bool,
    /// The places that lead here, kept until this has a way out.
    sources: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    ids: KeyMap<u32>,
    places: Vec<Place>,
    links: KeySet,
}

impl Places {
    pub fn has(&self, key: u64) -> bool {
        self.ids.contains_key(&key)
    }

    pub fn has_way_out(&self, key: u64) -> bool {
        self.ids.get(&key).is_some_and(|&id| self.places[id as usize].has_way_out)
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
            let (source, target) = (self.id(from), self.id(to) as usize);
            match self.places[target].has_way_out {
                true => self.open_way_out(from),
                false => self.places[target].sources.push(source),
            }
        }
    }

    pub fn open_way_out(&mut self, key: u64) {
        let mut open = vec![self.id(key)];
        while let Some(id) = open.pop() {
            let place = &mut self.places[id as usize];
            place.has_way_out = true;
            open.extend(std::mem::take(&mut place.sources));
        }
    }

    /// The cells of the places with no way out.
    pub fn dead_ends(&self) -> impl Iterator<Item = usize> {
        self.places.iter().filter(|place| !place.has_way_out).filter_map(|place| place.cell)
    }

    pub fn bytes(&self) -> usize {
        self.places.capacity() * size_of::<Place>()
            + self.ids.capacity() * 17
            + self.links.capacity() * 13
    }

    fn id(&mut self, key: u64) -> u32 {
        *self.ids.entry(key).or_insert_with(|| {
            self.places.push(Place::default());
            self.places.len() as u32 - 1
        })
    }
}

fn link_key(from: u64, to: u64) -> u64 {
    from.rotate_left(21) ^ to
}
