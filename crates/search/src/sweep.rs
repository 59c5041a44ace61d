//! Every combination of buttons, at every moment, with states merged on a grid.
//!
//! Each is held until a coarse key changes, and a state whose key has been seen is dropped. It
//! knows nothing of jumping, so it finds the odd ways that the plain moves miss, in any game.

use pixelpond_geom::{Fixed, Point, StableHash};

use crate::expander::Expander;
use crate::finds::Finds;
use crate::keys::KeySet;
use crate::queue::{Queue, Rank};
use crate::run::{Run, clues_of, with_if};
use crate::survey::Survey;
use pixelpond_rules::{Button, Controls, Rules};

const JOBS_A_ROUND: usize = 64;
const STATES_A_JOB: usize = 16;
const LONGEST_HOLD: i32 = 16;

/// A state, and its key.
type Child<R> = (u64, Box<Run<R>>);

enum Start<R> {
    Node(u32),
    Own(Box<Run<R>>),
}

pub(crate) struct Sweep<R> {
    /// The side of the key's cells, in pixels.
    pub grain: i32,
    /// The step of the key's speeds, in pixels a tick.
    speed_grain: Fixed,
    open: Queue<Start<R>>,
    seen: KeySet,
    /// How many of the visited set's nodes have been queued.
    seeded: usize,
    /// How many of the open states are its own, and not nodes.
    own: usize,
    pub has_begun: bool,
}

impl<R: Rules> Sweep<R> {
    /// With cells of one `share`th of a tile.
    pub fn new(tile: i32, share: i32) -> Self {
        Self {
            grain: (tile / share).max(1),
            speed_grain: Fixed::ratio(tile, 8 * share),
            open: Queue::default(),
            seen: KeySet::default(),
            seeded: 0,
            own: 0,
            has_begun: false,
        }
    }

    pub fn is_exhausted(&self, survey: &Survey<R>) -> bool {
        self.open.is_empty() && self.seeded == survey.visited.nodes.len()
    }

    pub fn bytes(&self, state_bytes: usize) -> usize {
        self.open.bytes() + self.own * state_bytes + self.seen.capacity() * 9
    }

    pub fn round(&mut self, survey: &mut Survey<R>) {
        self.has_begun = true;
        self.open.follow(survey.heuristic_version, |start| rank(survey, start));
        let fresh =
            (self.seeded..survey.visited.nodes.len()).filter(|&node| !survey.is_settled(node));
        for start in fresh.map(|node| Start::Node(node as u32)) {
            self.open.push(rank(survey, &start), start);
        }
        self.seeded = survey.visited.nodes.len();
        let mut jobs: Vec<Vec<_>> = (0..JOBS_A_ROUND).map(|_| Vec::new()).collect();
        for (turn, start) in self.open.take(JOBS_A_ROUND * STATES_A_JOB).into_iter().enumerate() {
            self.own -= usize::from(matches!(start, Start::Own(_)));
            jobs[turn / STATES_A_JOB].push(start);
        }
        let results = survey.workers.map(jobs, |starts| self.job(survey, starts));
        let (finds, children): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        survey.merge(finds);
        for (key, mut run) in children.into_iter().flatten() {
            if self.seen.insert(key) {
                survey.visited.file(&mut run);
                self.own += 1;
                let start = Start::Own(run);
                self.open.push(rank(survey, &start), start);
            }
        }
    }

    fn job(&self, survey: &Survey<R>, starts: Vec<Start<R>>) -> (Finds<R>, Vec<Child<R>>) {
        let mut expander = survey.expander(false);
        let (mut children, mut own, mut choices) = (Vec::new(), KeySet::default(), Vec::new());
        for start in &starts {
            let from = run_of(survey, start);
            let (terrain, cell) = (from.terrain_hash(), self.cell(from));
            Self::choose(&expander, from, &mut choices);
            for &controls in &choices {
                let mut run = from.clone();
                // A copy of the terrain for each state would fill the memory; the other passes dig.
                if self.hold(&mut expander, &mut run, controls, cell).is_none()
                    || run.terrain_hash() != terrain
                {
                    continue;
                }
                let clues = clues_of(&run.game);
                let state =
                    (expander.progress(&run, &clues), clues.detail_hash(), run.has_footing());
                let key = (self.cell(&run), state, controls.holds(Button::JUMP)).stable_hash();
                if !self.seen.contains(&key) && own.insert(key) {
                    children.push((key, Box::new(run)));
                }
            }
        }
        (expander.finds, children)
    }

    fn hold(
        &self,
        expander: &mut Expander<R>,
        run: &mut Run<R>,
        controls: Controls,
        cell: [Point; 2],
    ) -> Option<()> {
        for _ in 0..LONGEST_HOLD {
            expander.tick(run, controls)?;
            if self.cell(run) != cell {
                break;
            }
        }
        Some(())
    }

    /// The position and the speed, rounded.
    #[inline]
    fn cell(&self, run: &Run<R>) -> [Point; 2] {
        let (at, speed) = (run.status.body.position(), run.status.velocity);
        let round = |speed: Fixed| (speed.to_bits() / self.speed_grain.to_bits().max(1)) as i32;
        [
            Point::new(at.x.div_euclid(self.grain), at.y.div_euclid(self.grain)),
            Point::new(round(speed.x), round(speed.y)),
        ]
    }

    /// Every direction, with and without jump, and with each other button that does something here.
    fn choose(expander: &Expander<R>, from: &Run<R>, choices: &mut Vec<Controls>) {
        let (atlas, clues) = (expander.atlas, expander.clues(from));
        let can = |button| atlas.offers(&clues, button);
        let axis = |less, more| {
            [(0, true), (-1, can(less)), (1, can(more))].into_iter().filter(|way| way.1)
        };
        let across = axis(Button::LEFT, Button::RIGHT);
        let ways = axis(Button::UP, Button::DOWN)
            .flat_map(|y| across.clone().map(move |x| Controls::toward(x.0, y.0)));
        let jumps = [false, true].into_iter().take(if can(Button::JUMP) { 2 } else { 1 });
        choices.clear();
        choices.extend(
            jumps.flat_map(|jump| ways.clone().map(move |way| with_if(way, Button::JUMP, jump))),
        );

        let after = |controls: Controls| {
            let mut game = from.game.clone();
            game.step(&[controls], &mut Vec::new());
            game.stable_hash()
        };
        let mut unpressed = None;
        for button in atlas.extras(&clues) {
            if after(button.into()) != *unpressed.get_or_insert_with(|| after(Controls::NONE)) {
                choices.extend(ways.clone().map(|way| way | button));
            }
        }
    }
}

fn run_of<'a, R>(survey: &'a Survey<R>, start: &'a Start<R>) -> &'a Run<R> {
    match start {
        Start::Node(node) => &survey.visited.nodes[*node as usize].run,
        Start::Own(run) => run,
    }
}

fn rank<R: Rules>(survey: &Survey<R>, start: &Start<R>) -> Rank {
    survey.rank(run_of(survey, start), 16)
}
