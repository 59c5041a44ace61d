//! What the passes share: the chart, the findings, the workers, and what the search is drawn to.

use std::cmp::Reverse;
use std::sync::Arc;

use pixelpond_geom::StableHash;

use crate::atlas::Atlas;
use crate::expander::Expander;
use crate::finds::Finds;
use crate::grid::Grid;
use crate::killer::EarlyDeath;
use crate::memory::Memory;
use crate::places::START;
use crate::quest::Quest;
use crate::queue::Rank;
use crate::run::Run;
use crate::visited::Visited;
use crate::workers::Workers;
use pixelpond_rules::{Controls, Outcome, Purpose, Rules, Support};

/// The start is left to settle for at most this long, in case it is in mid-air.
const LONGEST_SPAWN: i32 = 600;

pub(crate) struct Survey<R> {
    /// The game at tick 0.
    pub first: R,
    pub early_death: Option<EarlyDeath>,
    pub atlas: Arc<Atlas>,
    pub quest: Quest,
    pub visited: Visited<R>,
    pub workers: Arc<Workers>,
    /// What a search found before the level was edited.
    pub memory: Option<Memory>,
    /// The cells in which a new player first has footing.
    pub start_cells: Vec<usize>,
    /// Whether every thing is sought, and not only those on the way to an exit.
    pub seeks_all: bool,
    /// The distance to the nearest thing that is sought and not yet touched.
    heuristic: Grid<u32>,
    pub heuristic_version: u32,
    /// The things that `heuristic` leads to, and the visited set's steps when it was worked out.
    aimed_at: (Vec<u32>, u64),
}

impl<R: Rules> Survey<R> {
    pub fn new(atlas: Arc<Atlas>, workers: Arc<Workers>, game: R, quest: Quest) -> Self {
        let (visited, heuristic) = (Visited::new(&atlas, &game), atlas.grid.like(0));
        let mut survey = Self {
            first: game.clone(),
            early_death: None,
            atlas,
            quest,
            visited,
            workers,
            memory: None,
            start_cells: Vec::new(),
            seeks_all: false,
            heuristic,
            heuristic_version: 0,
            aimed_at: (Vec::new(), 0),
        };
        survey.begin(game);
        survey.aim();
        survey
    }

    /// Adds a state to go on from, and returns the place where it first has footing.
    pub fn begin(&mut self, mut game: R) -> u64 {
        game.hurry();
        let mut run = self.visited.root(game);
        // Until it is noted, it is at a place of its own.
        run.place = (run.origin, "root").stable_hash();
        let mut expander = self.expander(true);
        let is_spawning = |run: &Run<R>| run.status.support() == Support::Spawning;
        let mut ticks = 0..LONGEST_SPAWN;
        let mut is_alive = true;
        while is_alive && is_spawning(&run) && ticks.next().is_some() {
            is_alive = expander.tick(&mut run, Controls::NONE).is_some();
        }
        let is_killed = run.status.outcome == Outcome::Dead;
        let early_death = is_killed.then(|| EarlyDeath::of(&run.game, &self.atlas.level));
        let stance = run.stance_now(&self.atlas);
        is_alive = is_alive && expander.note(&mut run, stance).is_some();
        let (first, mut places) = (run.place, vec![run.place]);
        if is_alive && !run.has_footing() {
            while ticks.next().is_some()
                && !run.has_footing()
                && expander.tick(&mut run, Controls::NONE).is_some()
            {}
            places.push(run.place);
        }
        // Whoever can get back to the start is no worse off than a new player.
        expander.finds.links.extend(places.iter().map(|&place| (place, START)));
        let finds = expander.finds;
        self.visited.merge(&self.atlas, [finds]);
        self.start_cells.extend(places.iter().filter_map(|&it| self.visited.places.cell(it)));
        self.early_death = early_death;
        first
    }

    /// Whether all that can be done from a node is known from before an edit.
    pub fn is_settled(&self, node: usize) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.covers(self.visited.nodes[node].run.place))
    }

    pub fn expander(&self, keeps_gaits: bool) -> Expander<'_, R> {
        Expander::new(&self.atlas, &self.visited, &self.quest, keeps_gaits)
    }

    pub fn merge(&mut self, round: Vec<Finds<R>>) {
        self.visited.merge(&self.atlas, round);
        // Working the distances out again costs about as much as a step for each cell.
        if self.visited.steps - self.aimed_at.1 > 4 * self.heuristic.cells.len() as u64 {
            self.aim();
        }
    }

    pub fn is_sought(&self, thing: u32) -> bool {
        if self.quest.task.is_some() {
            return false;
        }
        let leads_on = !self.atlas.is(thing, Purpose::Bonus);
        !self.visited.touched[thing as usize] && (self.seeks_all || leads_on)
    }

    /// Whether anything is sought that is not walled in.
    pub fn has_hope(&self) -> bool {
        self.quest.task.is_some() || self.aimed_at.0.iter().any(|&thing| self.is_open(thing))
    }

    /// Whether all things are reached and there is no dead end, so that more would tell nothing.
    pub fn is_whole(&self) -> bool {
        !self.has_hope() && self.visited.places.dead_ends().next().is_none()
    }

    fn is_open(&self, thing: u32) -> bool {
        !self.atlas.is_walled_in[thing as usize]
    }

    /// Whether it is after something that the game cannot do without.
    pub fn is_pressed(&self) -> bool {
        let is_needed = |&thing: &u32| !self.atlas.is(thing, Purpose::Bonus);
        !self.seeks_all || self.quest.is_chart() && self.aimed_at.0.iter().any(is_needed)
    }

    /// Brings the heuristic up to date with what has been touched.
    pub fn aim(&mut self) {
        if let Some(task) = self.quest.task.filter(|_| self.heuristic_version == 0) {
            self.heuristic = self.atlas.distances([task.rect].into_iter());
            self.heuristic_version = 1;
        }
        let mut sought: Vec<_> =
            self.atlas.things().filter(|&thing| self.is_sought(thing)).collect();
        let is_open = |thing: &u32| self.is_open(*thing);
        if sought.iter().any(is_open) {
            sought.retain(is_open);
        }
        if sought != self.aimed_at.0 {
            self.heuristic =
                self.atlas.distances(sought.iter().map(|&it| self.atlas.thing(it).rect));
            self.heuristic_version += 1;
            self.aimed_at = (sought, self.visited.steps);
        }
    }

    pub fn distance(&self, run: &Run<R>) -> u32 {
        self.heuristic.at(run.status.body.center()).copied().unwrap_or(u32::MAX)
    }

    /// `greed` is how much more the way ahead counts than the way behind.
    pub fn rank(&self, run: &Run<R>, greed: u64) -> Rank {
        let ahead = self.atlas.ticks(self.distance(run));
        (Reverse(self.visited.depth(run.progress)), u64::from(run.cost) + greed * ahead)
    }
}
