//! Shortens a route and calms it down, so that it looks like a player's.
//!
//! It goes through the route once. At each change of buttons it tries small edits, and keeps the
//! best one after which the rest of the inputs still win.

use pixelpond_geom::{Fixed, Point};

use crate::run::has_footing;
use crate::survey::Survey;
use pixelpond_rules::{Button, Controls, Outcome, Recording, Rules, Status};

const MOST_STEPS: u64 = 5_000_000;
/// How many stretches are merged or cut at once, and how many a plain walk may replace.
const MERGED: usize = 3;
const WALKED: usize = 24;
/// What fuss counts as, in ticks.
const CHANGE_COST: usize = 6;
const BUTTON_COST: usize = 10;
/// An edited run may take this much longer to touch the exit.
const GRACE_TICKS: usize = 20;

/// What takes the place of the inputs from the cursor up to a tick.
enum Patch {
    Inputs(Vec<Controls>),
    /// Walking to where the route is at that tick.
    Walk,
}

pub(crate) struct Polish<R> {
    inputs: Vec<Controls>,
    /// The status before each tick, and after the last.
    statuses: Vec<Status>,
    cursor: usize,
    /// The game before the tick `cursor`.
    game: R,
    steps: u64,
}

impl<R: Rules> Polish<R> {
    pub fn new(game: R, route: &Recording) -> Self {
        let mut polish = Self {
            inputs: route.iter().collect(),
            statuses: Vec::new(),
            cursor: 0,
            game,
            steps: 0,
        };
        polish.watch();
        polish
    }

    pub fn recording(&self) -> Recording {
        self.inputs.iter().copied().collect()
    }

    /// Tries the edits at one point of the route. Returns whether there is more to do.
    pub fn round(&mut self, survey: &Survey<R>) -> bool {
        let tile = survey.atlas.tile;
        let tried = survey.workers.map(self.patches(tile), |(until, patch)| {
            let mut steps = 0;
            (self.apply(until, patch, tile, &mut steps), steps)
        });
        self.steps += 1 + tried.iter().map(|(_, steps)| steps).sum::<u64>();
        match tried.into_iter().filter_map(|(inputs, _)| inputs).min_by_key(|inputs| cost(inputs)) {
            Some(inputs) => {
                self.inputs = inputs;
                self.watch();
            }
            None => {
                let next = self.changes().next().unwrap_or(self.inputs.len());
                for &controls in &self.inputs[self.cursor..next] {
                    self.game.step(&[controls], &mut Vec::new());
                }
                self.cursor = next;
            }
        }
        self.cursor < self.inputs.len() && self.steps < MOST_STEPS
    }

    fn watch(&mut self) {
        self.statuses.truncate(self.cursor);
        self.statuses.push(self.game.status());
        let mut game = self.game.clone();
        let ahead = self.inputs[self.cursor..].iter();
        self.statuses.extend(ahead.map(|&controls| play(&mut game, controls, &mut self.steps)));
    }

    /// The ticks after the cursor at which the buttons change, and the end.
    fn changes(&self) -> impl Iterator<Item = usize> {
        (self.cursor + 1..=self.inputs.len())
            .filter(|&tick| self.inputs.get(tick) != self.inputs.get(tick - 1))
    }

    fn patches(&self, tile: i32) -> Vec<(usize, Patch)> {
        let (here, mut patches) = (self.cursor, Vec::new());
        let Some(&held) = self.inputs.get(here) else { return patches };
        let before = here.checked_sub(1).map(|tick| self.inputs[tick]);
        for (count, until) in self.changes().take(MERGED).enumerate() {
            let (length, after) = (until - here, self.inputs.get(until).copied());
            let fillers = [before, Some(held), after].into_iter().flatten();
            let fillers = fillers.filter(|&filler| count > 0 || filler != held);
            patches.extend(fillers.map(|filler| (until, Patch::Inputs(vec![filler; length]))));
            patches.push((until, Patch::Inputs(Vec::new())));
            if count == 0 && held == Controls::NONE {
                let shorter = [length / 4, length / 2, length * 3 / 4, length.saturating_sub(8)];
                patches.extend(shorter.map(|length| (until, Patch::Inputs(vec![held; length]))));
            }
        }
        for button in R::buttons().into_iter().filter(|&button| held.holds(button)) {
            let rest = self.inputs[here..].iter().take_while(|controls| controls.holds(button));
            let without: Vec<_> = rest.map(|&controls| release(controls, button)).collect();
            patches.push((here + without.len(), Patch::Inputs(without)));
        }
        let start = self.statuses[here];
        let is_level = |&(count, until): &(usize, usize)| {
            let (end, apart) = (
                self.statuses[until],
                self.statuses[until].body.position() - start.body.position(),
            );
            let is_loop = apart.x.abs() < 2 * tile && apart.y == 0;
            has_footing(&end)
                && (is_loop || count < WALKED && apart.y >= -apart.x.abs() && count > 0)
        };
        if start.grounded {
            patches.extend(
                self.changes().enumerate().filter(is_level).map(|(_, until)| (until, Patch::Walk)),
            );
        }
        patches
    }

    /// The whole route with the patch in it, if that is better and still wins.
    fn apply(
        &self,
        until: usize,
        patch: Patch,
        tile: i32,
        steps: &mut u64,
    ) -> Option<Vec<Controls>> {
        let (mut game, aim) = (self.game.clone(), self.statuses[until]);
        let patch = match patch {
            Patch::Inputs(inputs) => inputs,
            Patch::Walk => walk(game.clone(), &aim, until - self.cursor, steps)?,
        };
        let whole = |rest: &[Controls]| [&self.inputs[..self.cursor], &patch, rest].concat();
        let (rest, to_beat) = (&self.inputs[until..], cost(&self.inputs));
        if cost(&whole(rest)) >= to_beat {
            return None;
        }
        for &controls in &patch {
            (play(&mut game, controls, steps).outcome != Outcome::Dead).then_some(())?;
        }
        is_near(&game.status(), &aim, tile / 2).then_some(())?;
        let guide = &self.statuses[until + 1..];
        if let Some(rest) = finish(game.clone(), rest, guide, tile, steps) {
            return Some(whole(&rest)).filter(|inputs| cost(inputs) < to_beat);
        }
        // What comes later may be timed, so the saved ticks are spent at the next standstill.
        let saved = (until - self.cursor).checked_sub(patch.len()).filter(|&saved| saved > 0)?;
        let is_still = |status: &Status| {
            status.grounded && status.velocity.x == Fixed::ZERO && status.focus.is_none()
        };
        let pause = self.statuses[until..self.inputs.len()].iter().position(is_still)?;
        let rest = [&rest[..pause], &vec![Controls::NONE; saved], &rest[pause..]].concat();
        (cost(&whole(&rest)) < to_beat).then_some(())?;
        let guide =
            [&guide[..pause], &vec![self.statuses[until + pause]; saved], &guide[pause..]].concat();
        Some(whole(&finish(game, &rest, &guide, tile, steps)?))
            .filter(|inputs| cost(inputs) < to_beat)
    }
}

fn play(game: &mut impl Rules, controls: Controls, steps: &mut u64) -> Status {
    *steps += 1;
    game.step(&[controls], &mut Vec::new());
    game.status()
}

/// Walks to `aim` and arrives at about its speed, in under `most` ticks.
fn walk(mut game: impl Rules, aim: &Status, most: usize, steps: &mut u64) -> Option<Vec<Controls>> {
    let (mut inputs, mut status) = (Vec::new(), game.status());
    let way = (aim.body.x - status.body.x).signum();
    let stops = aim.velocity.x.signum() != way;
    loop {
        let left = (aim.body.x - status.body.x) * way;
        let is_there = left <= if stops { (status.velocity.x.abs() * 2).round() } else { 0 };
        if is_there && status.grounded && (!stops || status.velocity.x == Fixed::ZERO) {
            return Some(inputs);
        }
        let (controls, before) = (Controls::toward(if is_there { 0 } else { way }, 0), status);
        status = play(&mut game, controls, steps);
        inputs.push(controls);
        if inputs.len() > most || status.outcome == Outcome::Dead || status == before {
            return None;
        }
    }
}

/// The part of `inputs` that it takes to win, unless the run strays from `guide`.
fn finish(
    mut game: impl Rules,
    inputs: &[Controls],
    guide: &[Status],
    tile: i32,
    steps: &mut u64,
) -> Option<Vec<Controls>> {
    let grace = inputs.last().into_iter().cycle().take(GRACE_TICKS);
    let (mut played, mut status) = (Vec::new(), game.status());
    for (tick, &controls) in inputs.iter().chain(grace).enumerate() {
        if status.outcome != Outcome::Playing {
            break;
        }
        status = play(&mut game, controls, steps);
        played.push(controls);
        guide.get(tick).is_none_or(|aim| is_near(&status, aim, 2 * tile)).then_some(())?;
    }
    (status.outcome == Outcome::Won).then_some(played)
}

fn is_near(status: &Status, aim: &Status, pixels: i32) -> bool {
    let Point { x, y } = status.body.position() - aim.body.position();
    x.abs().max(y.abs()) <= pixels
}

fn release(controls: Controls, button: Button) -> Controls {
    let released = Controls::from_bits(controls.to_bits() & !Controls::from(button).to_bits());
    controls.pointer().map_or(released, |pointer| released.pointing_at(pointer))
}

fn cost(inputs: &[Controls]) -> usize {
    let changes = inputs.windows(2).filter(|pair| pair[0] != pair[1]);
    let presses =
        |pair: &[Controls]| (pair[1].to_bits() & !pair[0].to_bits()).count_ones() as usize;
    inputs.len() + changes.map(|pair| CHANGE_COST + BUTTON_COST * presses(pair)).sum::<usize>()
}
