//! All that the search has found, and the tree of inputs that leads to each state.

use crate::atlas::Atlas;
use crate::finds::{Finds, Foothold};
use crate::grid::Grid;
use crate::keys::{KeyMap, KeySet};
use crate::places::{Places, link_key};
use crate::quest::Task;
use crate::run::{Run, Stretch};
use pixelpond_geom::Rect;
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
    /// Of its position with its gait.
    pub key: u64,
}

/// A way to leave a chart that has been found.
pub(crate) struct Ending {
    pub task: Task,
    /// The body at the root that `inputs` go on from.
    pub from: Rect,
    pub inputs: Recording,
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
    /// Links between places and the things that are touched on leaving them.
    pub visits: Places,
    /// For a chart: the cells that are passed on leaving each place, and its endings.
    pub passes: KeyMap<Vec<u32>>,
    pub passed: KeySet,
    pub endings: Vec<Ending>,
    /// Each entry that a game was begun at, with its body.
    roots: Vec<(u32, Rect)>,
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
        Self {
            nodes: Vec::new(),
            seen: KeySet::default(),
            places: Places::new(),
            visits: Places::default(),
            passes: KeyMap::default(),
            passed: KeySet::default(),
            endings: Vec::new(),
            roots: Vec::new(),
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

    pub fn progress(&self, clues: &Clues, counts_tallies: bool) -> u64 {
        let takes_guesses = self.depths.len() < MOST_GUESSES;
        if counts_tallies {
            clues.progress_hash(takes_guesses)
        } else {
            clues.ways_hash(takes_guesses)
        }
    }

    /// A run from which inputs are counted anew.
    pub fn root(&mut self, game: R) -> Run<R> {
        let mut run = Run::new(game);
        self.file(&mut run);
        self.roots.push((run.origin, run.status.body));
        run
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
            finds.visits.iter().for_each(|&(from, to)| self.visits.link(from, to));
            for &(place, cell) in &finds.passes {
                if self.passed.insert(link_key(place, cell as u64)) {
                    self.passes.entry(place).or_default().push(cell as u32);
                }
            }
            for (task, run) in finds.endings {
                if !self.endings.iter().any(|it| it.task.key() == task.key()) {
                    let (from, inputs) = self.inputs_of(&run);
                    self.endings.push(Ending { task, from, inputs });
                    self.discoveries += 1;
                }
            }
            footholds.extend(finds.footholds.into_iter().map(Some));
            wins.extend(finds.win);
        }
        if let Some(best) = wins.iter().min_by_key(|run| run.cost).filter(|_| self.win.is_none()) {
            self.win = Some(self.inputs_of(best).1);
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
        self.nodes.push(Node { run, parent, depth, is_expanded: false, key: keys[1] });
    }

    /// Lets go of the games, which are most of its memory. All that they have shown is kept.
    pub fn drop_nodes(&mut self) {
        (self.nodes, self.edits) = (Vec::new(), 0);
        self.entries.iter_mut().for_each(|entry| entry.node = None);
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

    /// The body at its root, and its inputs from there.
    fn inputs_of(&self, run: &Run<R>) -> (Rect, Recording) {
        let (root, stretches) = self.stretches_since(run, 0);
        let mut recording = Recording::default();
        stretches.into_iter().for_each(|(controls, ticks)| recording.hold(ticks.into(), controls));
        let body = self.roots.iter().find(|(entry, _)| *entry == root).map(|(_, body)| *body);
        (body.unwrap_or_default(), recording)
    }

    /// The inputs of `run` after the entry `since`, and the first entry of those.
    pub fn stretches_since(&self, run: &Run<R>, since: u32) -> (u32, Vec<Stretch>) {
        let (mut parts, mut at, mut first) = (vec![&run.inputs[..]], run.origin, run.origin);
        while at > since {
            let (start, entry) = (self.entries[at as usize - 1].end, self.entries[at as usize]);
            parts.push(&self.stretches[start as usize..entry.end as usize]);
            (first, at) = (at, entry.parent);
        }
        (first, parts.into_iter().rev().flatten().copied().collect())
    }

    pub fn states(&self) -> u64 {
        (self.entries.len() - 1 - self.roots.len()) as u64
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * self.state_bytes
            + self.edits * BYTES_AN_EDIT
            + self.seen.capacity() * 9
            + self.entries.capacity() * size_of::<Entry>()
            + self.stretches.capacity() * size_of::<Stretch>()
            + self.places.bytes()
            + self.visits.bytes()
            + self.passed.capacity() * 13
    }
}
