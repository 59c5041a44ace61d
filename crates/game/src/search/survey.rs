//! What the passes share: the chart, the findings, the workers, and what the search is drawn to.

use std::cmp::Reverse;

use pixelpond_level::{Kind, Level};

use super::atlas::Atlas;
use super::grid::Grid;
use super::ledger::Ledger;
use super::places::ENDING;
use super::queue::Rank;
use super::run::Run;
use super::scout::{Finds, Scout};
use super::workers::Workers;
use crate::{Controls, Rules};

/// The start is left to settle for at most this long, in case it is in mid-air.
const LONGEST_SPAWN: i32 = 600;

pub(super) struct Survey<R> {
    pub atlas: Atlas,
    pub ledger: Ledger<R>,
    pub workers: Workers,
    /// Whether every thing is sought, and not only those on the way to an exit.
    pub seeks_all: bool,
    /// The distance to the nearest thing that is sought and not yet touched.
    lure: Grid<u32>,
    pub lure_version: u32,
    /// The things that `lure` leads to, and the ledger's steps when it was worked out.
    lured_by: (Vec<u32>, u64),
}

impl<R: Rules> Survey<R> {
    pub fn new(level: &Level, threads: usize) -> Self {
        let game = R::start(level);
        let atlas = Atlas::new(level, game.status().body, R::buttons());
        let (ledger, workers, lure) =
            (Ledger::new(&atlas, &game), Workers::new(threads), atlas.grid.like(0));
        let mut survey = Self {
            atlas,
            ledger,
            workers,
            seeks_all: false,
            lure,
            lure_version: 0,
            lured_by: (Vec::new(), 0),
        };
        survey.begin(Run::new(game));
        survey.aim();
        survey
    }

    fn begin(&mut self, mut run: Run<R>) {
        let mut scout = self.scout(true);
        let is_spawning = |run: &Run<R>| run.status.state == "spawn";
        let mut ticks = 0..LONGEST_SPAWN;
        let mut is_alive = true;
        while is_alive && is_spawning(&run) && ticks.next().is_some() {
            is_alive = scout.tick(&mut run, Controls::NONE).is_some();
        }
        if is_alive {
            let stance = run.stance_now(&self.atlas);
            scout.note(&mut run, stance);
        }
        // Whoever can get back to the start is no worse off than a new player.
        scout.finds.links.push((run.place, ENDING));
        if is_alive && !run.has_footing() {
            while ticks.next().is_some()
                && !run.has_footing()
                && scout.tick(&mut run, Controls::NONE).is_some()
            {}
            scout.finds.links.push((run.place, ENDING));
        }
        let finds = scout.finds;
        self.ledger.merge(&self.atlas, [finds]);
    }

    pub fn scout(&self, keeps_gaits: bool) -> Scout<'_, R> {
        Scout::new(&self.atlas, &self.ledger, keeps_gaits)
    }

    pub fn merge(&mut self, round: Vec<Finds<R>>) {
        self.ledger.merge(&self.atlas, round);
        // Working the distances out again costs about as much as a step for each cell.
        if self.ledger.steps - self.lured_by.1 > 4 * self.lure.cells.len() as u64 {
            self.aim();
        }
    }

    pub fn is_sought(&self, thing: u32) -> bool {
        let leads_on =
            [Kind::Exit, Kind::Key, Kind::Switch].iter().any(|&kind| self.atlas.is(thing, kind));
        !self.ledger.touched[thing as usize] && (self.seeks_all || leads_on)
    }

    /// Whether anything is sought that is not walled in.
    pub fn has_hope(&self) -> bool {
        self.lured_by.0.iter().any(|&thing| !self.atlas.is_walled_in[thing as usize])
    }

    /// Brings the lure up to date with what has been touched.
    pub fn aim(&mut self) {
        let mut sought: Vec<_> =
            self.atlas.things().filter(|&thing| self.is_sought(thing)).collect();
        let is_open = |thing: &u32| !self.atlas.is_walled_in[*thing as usize];
        if sought.iter().any(is_open) {
            sought.retain(is_open);
        }
        if sought != self.lured_by.0 {
            self.lure = self.atlas.distances(sought.iter().copied());
            self.lure_version += 1;
            self.lured_by = (sought, self.ledger.steps);
        }
    }

    pub fn distance(&self, run: &Run<R>) -> u32 {
        self.lure.at(run.status.body.center()).copied().unwrap_or(u32::MAX)
    }

    /// `greed` is how much more the way ahead counts than the way behind.
    pub fn rank(&self, run: &Run<R>, greed: u64) -> Rank {
        let ahead = self.atlas.ticks(self.distance(run));
        (Reverse(self.ledger.depth(run.chapter)), u64::from(run.cost) + greed * ahead)
    }
}
