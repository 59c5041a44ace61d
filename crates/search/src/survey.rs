//! What the passes share: the chart, the findings, the workers, and what the search is drawn to.

use std::cmp::Reverse;

use pixelpond_level::Level;

use crate::atlas::Atlas;
use crate::expander::Expander;
use crate::finds::Finds;
use crate::grid::Grid;
use crate::killer::EarlyDeath;
use crate::places::ENDING;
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
    pub atlas: Atlas,
    pub visited: Visited<R>,
    pub workers: Workers,
    /// Whether every thing is sought, and not only those on the way to an exit.
    pub seeks_all: bool,
    /// The distance to the nearest thing that is sought and not yet touched.
    heuristic: Grid<u32>,
    pub heuristic_version: u32,
    /// The things that `heuristic` leads to, and the visited set's steps when it was worked out.
    aimed_at: (Vec<u32>, u64),
}

impl<R: Rules> Survey<R> {
    pub fn new(level: &Level, threads: usize) -> Self {
        let game = R::start(level);
        let atlas = Atlas::new::<R>(level, game.status().body);
        let (visited, workers, heuristic) =
            (Visited::new(&atlas, &game), Workers::new(threads), atlas.grid.like(0));
        let mut survey = Self {
            first: game.clone(),
            early_death: None,
            atlas,
            visited,
            workers,
            seeks_all: false,
            heuristic,
            heuristic_version: 0,
            aimed_at: (Vec::new(), 0),
        };
        survey.begin(Run::new(game));
        survey.aim();
        survey
    }

    fn begin(&mut self, mut run: Run<R>) {
        let mut expander = self.expander(true);
        let is_spawning = |run: &Run<R>| run.status.support() == Support::Spawning;
        let mut ticks = 0..LONGEST_SPAWN;
        let mut is_alive = true;
        while is_alive && is_spawning(&run) && ticks.next().is_some() {
            is_alive = expander.tick(&mut run, Controls::NONE).is_some();
        }
        let is_killed = run.status.outcome == Outcome::Dead;
        let early_death = is_killed.then(|| EarlyDeath::of(&run.game, &self.atlas.level));
        if is_alive {
            let stance = run.stance_now(&self.atlas);
            expander.note(&mut run, stance);
        }
        // Whoever can get back to the start is no worse off than a new player.
        expander.finds.links.push((run.place, ENDING));
        if is_alive && !run.has_footing() {
            while ticks.next().is_some()
                && !run.has_footing()
                && expander.tick(&mut run, Controls::NONE).is_some()
            {}
            expander.finds.links.push((run.place, ENDING));
        }
        let finds = expander.finds;
        self.visited.merge(&self.atlas, [finds]);
        self.early_death = early_death;
    }

    pub fn expander(&self, keeps_gaits: bool) -> Expander<'_, R> {
        Expander::new(&self.atlas, &self.visited, keeps_gaits)
    }

    pub fn merge(&mut self, round: Vec<Finds<R>>) {
        self.visited.merge(&self.atlas, round);
        // Working the distances out again costs about as much as a step for each cell.
        if self.visited.steps - self.aimed_at.1 > 4 * self.heuristic.cells.len() as u64 {
            self.aim();
        }
    }

    pub fn is_sought(&self, thing: u32) -> bool {
        let leads_on = !self.atlas.is(thing, Purpose::Bonus);
        !self.visited.touched[thing as usize] && (self.seeks_all || leads_on)
    }

    /// Whether anything is sought that is not walled in.
    pub fn has_hope(&self) -> bool {
        self.aimed_at.0.iter().any(|&thing| !self.atlas.is_walled_in[thing as usize])
    }

    /// Brings the heuristic up to date with what has been touched.
    pub fn aim(&mut self) {
        let mut sought: Vec<_> =
            self.atlas.things().filter(|&thing| self.is_sought(thing)).collect();
        let is_open = |thing: &u32| !self.atlas.is_walled_in[*thing as usize];
        if sought.iter().any(is_open) {
            sought.retain(is_open);
        }
        if sought != self.aimed_at.0 {
            self.heuristic = self.atlas.distances(sought.iter().copied());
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
