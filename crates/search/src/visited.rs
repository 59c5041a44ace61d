//! All that the search has found, and the tree of inputs that leads to each state.

use crate::atlas::Atlas;
use crate::finds::{Finds, Foothold};
use crate::grid::Grid;
use crate::keys::{KeyMap, KeySet};
use crate::places::{ENDING, Places};
use crate::run::{Run, Stretch};
use pixelpond_rules::Clues;
use pixelpond_rules::{Outline, Recording, Rules};

/// With more values of progress than this, guesses are no longer part of it.
const MOST_GUESSES: usize = 24;
/// What a state is taken to own on the heap: for each box of its outline, and for a change to the
/// terrain. A game's true size cannot be asked for.
const BYTES_A_BOX: usize = 256;
const BYTES_AN_EDIT: usize = 16 << 10;

/// A kept foothold.
pub(crate) struct Node<R> {
    pub run: Run<R>,
    /// The node that it was found from.
    pub parent: Option<u32>,
    /// How many changes of progress lead to its progress.
    pub depth: u32,
    pub is_expanded: bool,
}

/// One step of the tree: the entry that it goes on from, and where its stretches end.
#[derive(Clone, Copy)]
struct Entry {
    parent: u32,
    end: u32,
    /// The last node on the way here.
    node: Option<u32>,
}

pub(crate) struct Visited<R> {
    pub nodes: Vec<Node<R>>,
    /// The keys of all nodes.
    pub seen: KeySet,
    pub places: Places,
    /// Where the character has been, in half cells.
    pub reached: Grid<bool>,
    /// The cells that it has had footing in.
    trodden: Grid<bool>,
    /// For each of the atlas's things.
    pub touched: Vec<bool>,
    /// The inputs of the first win.
    pub win: Option<Recording>,
    pub steps: u64,
    /// Counts the things, the ground and the values of progress that have been reached.
    pub discoveries: u64,
    depths: KeyMap<u32>,
    entries: Vec<Entry>,
    stretches: Vec<Stretch>,
    /// An estimate for one state.
    pub state_bytes: usize,
    edits: usize,
}

impl<R: Rules> Visited<R> {
    pub fn new(atlas: &Atlas, game: &R) -> Self {
        let mut boxes = 0;
        game.outline(&mut |outline| {
            boxes += if matches!(outline, Outline::Sensor(_)) { 0 } else { 1 }
        });
        let mut places = Places::default();
        places.open_way_out(ENDING);
        Self {
            nodes: Vec::new(),
            seen: KeySet::default(),
            places,
            reached: Grid::new(atlas.grid.area(), (atlas.grid.side() / 2).max(1), false),
            trodden: atlas.grid.like(false),
            touched: vec![false; atlas.things().len()],
            win: None,
            steps: 0,
            discoveries: 0,
            depths: KeyMap::default(),
            entries: vec![Entry { parent: 0, end: 0, node: None }],
            stretches: Vec::new(),
            state_bytes: size_of::<Node<R>>() + (boxes + 1) * BYTES_A_BOX,
            edits: 0,
        }
    }

    pub fn progress(&self, clues: &Clues) -> u64 {
        clues.progress_hash(self.depths.len() < MOST_GUESSES)
    }

    /// Takes in a round's finds. They come in the order of the jobs, not of the threads.
    pub fn merge(&mut self, atlas: &Atlas, round: impl IntoIterator<Item = Finds<R>>) {
        let (mut footholds, mut wins) = (Vec::new(), Vec::new());
        for finds in round {
            self.steps += finds.steps;
            finds.reached.iter().for_each(|&cell| self.reached.cells[cell] = true);
            for &thing in &finds.touched {
                self.discoveries +=
                    u64::from(!std::mem::replace(&mut self.touched[thing as usize], true));
            }
            for &(key, cell) in &finds.places {
                self.places.add(key, cell);
                let is_new = !std::mem::replace(&mut self.trodden.cells[cell], true);
                self.discoveries += u64::from(is_new && atlas.grid.cells[cell].is_footing);
            }
            finds.links.iter().for_each(|&(from, to)| self.places.link(from, to));
            footholds.extend(finds.footholds.into_iter().map(Some));
            wins.extend(finds.win);
        }
        if let Some(best) = wins.iter().min_by_key(|run| run.cost).filter(|_| self.win.is_none()) {
            self.win = Some(self.inputs_of(best));
        }
        let mut order: Vec<_> = (0..footholds.len()).collect();
        order.sort_by_key(|&index| footholds[index].as_ref().map(|foothold| foothold.run.cost));
        order
            .into_iter()
            .filter_map(|index| footholds[index].take())
            .for_each(|foothold| self.keep(foothold));
    }

    fn keep(&mut self, Foothold { mut run, keys }: Foothold<R>) {
        if !(self.seen.insert(keys[0]) | self.seen.insert(keys[1])) {
            return;
        }
        let parent = self.entries[run.origin as usize].node;
        let above = parent.map(|parent| &self.nodes[parent as usize]);
        let depth = *self.depths.entry(run.progress).or_insert_with(|| {
            self.discoveries += 1;
            above.map_or(0, |node| node.depth + 1)
        });
        self.edits +=
            usize::from(above.is_some_and(|node| node.run.terrain_hash() != run.terrain_hash()));
        self.file(&mut run);
        self.entries[run.origin as usize].node = Some(self.nodes.len() as u32);
        self.nodes.push(Node { run, parent, depth, is_expanded: false });
    }

    /// Moves a run's inputs into the tree.
    pub fn file(&mut self, run: &mut Run<R>) {
        self.stretches.extend(std::mem::take(&mut run.inputs));
        let node = self.entries[run.origin as usize].node;
        self.entries.push(Entry { parent: run.origin, end: self.stretches.len() as u32, node });
        run.origin = self.entries.len() as u32 - 1;
    }

    pub fn depth(&self, progress: u64) -> u32 {
        self.depths.get(&progress).copied().unwrap_or(0)
    }

    fn inputs_of(&self, run: &Run<R>) -> Recording {
        let (mut parts, mut at) = (vec![&run.inputs[..]], run.origin as usize);
        while at > 0 {
            let (first, entry) = (self.entries[at - 1].end, self.entries[at]);
            parts.push(&self.stretches[first as usize..entry.end as usize]);
            at = entry.parent as usize;
        }
        let mut recording = Recording::default();
        for &(controls, ticks) in parts.into_iter().rev().flatten() {
            recording.hold(ticks.into(), controls);
        }
        recording
    }

    pub fn states(&self) -> u64 {
        self.entries.len() as u64 - 1
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * self.state_bytes
            + self.edits * BYTES_AN_EDIT
            + self.seen.capacity() * 9
            + self.entries.capacity() * size_of::<Entry>()
            + self.stretches.capacity() * size_of::<Stretch>()
            + self.places.bytes()
    }
}
