//! How exactly each press of a route must be timed.
//!
//! A press is moved earlier and later, tick by tick. It still wins if the character then lands, and
//! can walk to where the route landed.

use pixelpond_geom::{Point, Rect};
use pixelpond_rules::{Button, Controls, Outcome, Rules, Status, Support};

use crate::run::{clues_of, has_footing, with_if};

const TIMED: [Button; 2] = [Button::JUMP, Button::DASH];
/// A press that leaves the ground does so within this many ticks.
const TAKEOFF: usize = 12;
const LONGEST_FLIGHT: usize = 240;
const LONGEST_WALK: usize = 120;
/// For how many ticks each run-up that is tried backs off.
const RUN_UPS: [usize; 5] = [0, 6, 14, 21, 28];

/// One press of jump or dash on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Press {
    /// On how many ticks in a row it wins, with a good run-up; at most
    /// [`EASY`](Self::EASY).
    pub ticks: u32,
    /// The centre of the character as it is made.
    pub at: Point,
    /// Its tick in the route, from 0, and that of the landing.
    pub span: [usize; 2],
    /// The feet on leaving the ground and on landing.
    pub(crate) hop: [Point; 2],
}

impl Press {
    /// No more ticks than these are counted.
    pub const EASY: u32 = 20;
    /// With fewer, a more forgiving way is looked for.
    pub const FAIR: u32 = 6;
}

/// A route with the game before each of its ticks, and after the last.
struct Timeline<R> {
    inputs: Vec<Controls>,
    games: Vec<R>,
    statuses: Vec<Status>,
    tile: i32,
}

/// What a moved press must still bring about.
struct Landing {
    status: Status,
    ways: u64,
}

impl<R: Rules> Timeline<R> {
    pub fn new(mut game: R, inputs: impl Iterator<Item = Controls>, tile: i32) -> Self {
        let (inputs, mut games): (Vec<_>, _) = (inputs.collect(), vec![game.clone()]);
        for &controls in &inputs {
            game.step(&[controls], &mut Vec::new());
            games.push(game.clone());
        }
        Self { statuses: games.iter().map(Rules::status).collect(), inputs, games, tile }
    }

    /// The ticks and buttons of the presses that are a matter of timing.
    pub fn presses(&self) -> Vec<(usize, Button)> {
        let is_timed = |&(tick, button): &(usize, Button)| {
            let (status, before) = (
                &self.statuses[tick],
                tick.checked_sub(1).map_or(Controls::NONE, |it| self.inputs[it]),
            );
            let is_steered = !status.is_waiting
                && status.focus.is_none()
                && status.support() != Support::Spawning;
            // A stroke under water has no edge to catch.
            let is_stroke = || {
                button == Button::JUMP
                    && self.statuses[tick..].iter().take(TAKEOFF).all(has_footing)
            };
            self.inputs[tick].presses(button, before)
                && !is_stroke()
                && is_steered
                && status.outcome == Outcome::Playing
        };
        (0..self.inputs.len())
            .flat_map(|tick| TIMED.map(|button| (tick, button)))
            .filter(is_timed)
            .collect()
    }

    /// Counts up to `most` ticks.
    pub fn measure(&self, (tick, button): (usize, Button), most: u32) -> Press {
        let last = self.inputs.len();
        let has_left = (tick + 1..=last)
            .take(TAKEOFF)
            .find(|&it| !has_footing(&self.statuses[it]))
            .unwrap_or(tick + 1);
        let is_down = |it: &usize| {
            has_footing(&self.statuses[*it]) || self.statuses[*it].outcome != Outcome::Playing
        };
        let end = (has_left..=last).find(is_down).unwrap_or(last);
        let takeoff = (0..has_left).rfind(|&it| has_footing(&self.statuses[it])).unwrap_or(0);
        let landing = Landing {
            status: self.statuses[end],
            ways: clues_of(&self.games[end]).ways_hash(false),
        };

        let wins = |shift: isize| self.wins_moved(tick, button, shift, end, &landing);
        let later = (1..most as isize).take_while(|&it| wins(it)).count() as u32;
        let earlier = (1..(most - later) as isize).take_while(|&it| wins(-it)).count() as u32;
        let mut ticks = 1 + later + earlier;
        let is_plain_jump = button == Button::JUMP
            && self.presses().iter().all(|&(it, _)| it == tick || !(takeoff..end).contains(&it));
        if ticks < most && is_plain_jump {
            // One run-up may be lucky in the pixel that it ends on, so the best does not count.
            let mut tried = RUN_UPS.map(|back| self.with_run_up(takeoff, back, &landing, most));
            tried.sort_unstable();
            ticks = ticks.max(tried[RUN_UPS.len() - 2]);
        }
        let hop = [takeoff, end].map(|it| self.statuses[it].body.bottom_center());
        Press { ticks, at: self.statuses[tick].body.center(), span: [tick, end], hop }
    }

    fn wins_moved(
        &self,
        tick: usize,
        button: Button,
        shift: isize,
        end: usize,
        landing: &Landing,
    ) -> bool {
        let Some(moved) = tick.checked_add_signed(shift) else { return false };
        let (from, last) = (tick.min(moved).saturating_sub(1), end.max(tick + 1) - 1);
        let at = |it: usize| self.inputs[it.min(last)];
        let held = self.inputs[tick..].iter().take_while(|it| it.holds(button)).count();
        let without =
            |it: Controls| Controls::from_bits(it.to_bits() & !Controls::from(button).to_bits());
        // The button alone is moved, or all that follows goes with it.
        let alone = |now: usize| match now {
            _ if (moved..moved + held).contains(&now) => at(now) | button,
            _ if now + 1 == moved || (tick..tick + held).contains(&now) || now == moved + held => {
                without(at(now))
            }
            _ => at(now),
        };
        let together = |now: usize| match now.checked_add_signed(-shift) {
            Some(then) if now >= moved => at(then),
            _ if now + 1 == moved || now >= tick => without(at(now.min(tick))),
            _ => at(now),
        };
        let variants: [&dyn Fn(usize) -> Controls; 2] = [&together, &alone];
        variants.iter().any(|input| {
            let mut game = self.games[from].clone();
            (from..moved).all(|now| step(&mut game, input(now)).outcome != Outcome::Dead)
                && self.lands(game, |flown, _| input(moved + flown), landing)
        })
    }

    /// The ticks on which a full jump wins, after stopping, backing off and running at it.
    fn with_run_up(&self, takeoff: usize, back: usize, landing: &Landing, most: u32) -> u32 {
        let arrival = (0..takeoff)
            .rev()
            .take(30)
            .take_while(|&it| has_footing(&self.statuses[it]))
            .last()
            .unwrap_or(takeoff);
        let (mut game, aim) = (self.games[arrival].clone(), landing.status.body.center().x);
        let way = (aim - self.statuses[takeoff].body.center().x).signum();
        for _ in 0..back {
            let mut further = game.clone();
            step(&mut further, Controls::toward(-way, 0));
            // It must be able to turn round there.
            let mut turned = further.clone();
            if !(0..6).all(|_| is_safe(&step(&mut turned, Controls::toward(way, 0)))) {
                break;
            }
            game = further;
        }
        let (mut run, mut best, mut in_air) = (0, 0, 0);
        for _ in 0..back + 60 {
            let status = step(&mut game, Controls::toward(way, 0));
            in_air = if has_footing(&status) { 0 } else { in_air + 1 };
            let steer = |_, status: &Status| {
                let ahead = aim - status.body.center().x - (status.velocity.x * 3).round();
                with_if(Controls::toward(ahead.signum(), 0), Button::JUMP, true)
            };
            run = if self.lands(game.clone(), steer, landing) { run + 1 } else { 0 };
            best = best.max(run);
            if best >= most || in_air > 12 || status.outcome != Outcome::Playing {
                break;
            }
        }
        best
    }

    /// Plays a flight, and then walks to where the route landed.
    fn lands(
        &self,
        mut game: R,
        input: impl Fn(usize, &Status) -> Controls,
        landing: &Landing,
    ) -> bool {
        let (mut status, mut has_flown) = (game.status(), false);
        let (aim, was_airborne) = (landing.status.body, !has_footing(&status));
        for flown in 0..LONGEST_FLIGHT {
            status = step(&mut game, input(flown, &status));
            has_flown |= !has_footing(&status);
            // A press just before a landing is kept for it.
            let is_kept = was_airborne && flown < 8;
            if status.outcome != Outcome::Playing
                || has_footing(&status) && !is_kept && (has_flown || flown >= 12)
            {
                break;
            }
        }
        let near = Rect::around(aim.bottom_center(), (self.tile, self.tile).into());
        for _ in 0..LONGEST_WALK {
            let (before, is_won) = (status.body, landing.status.outcome == Outcome::Won);
            if status.outcome != Outcome::Playing || status.is_waiting {
                return status.outcome != Outcome::Dead && (is_won || status.is_waiting);
            } else if !is_won && has_footing(&status) && near.contains(status.body.bottom_center())
            {
                return clues_of(&game).ways_hash(false) == landing.ways;
            }
            let climbs =
                landing.status.support() == Support::Hold || status.support() == Support::Hold;
            let toward = aim.center() - status.body.center();
            status = step(
                &mut game,
                Controls::toward(toward.x.signum(), toward.y.signum() * i32::from(climbs)),
            );
            if status.body == before && status.velocity == Default::default() {
                return false;
            }
        }
        false
    }
}

fn step(game: &mut impl Rules, controls: Controls) -> Status {
    game.step(&[controls], &mut Vec::new());
    game.status()
}

fn is_safe(status: &Status) -> bool {
    has_footing(status) && status.outcome == Outcome::Playing
}

/// Every press of a run that begins with `game`.
pub(crate) fn presses<R: Rules>(
    game: R,
    inputs: impl Iterator<Item = Controls>,
    tile: i32,
    most: u32,
) -> Vec<Press> {
    let timeline = Timeline::new(game, inputs, tile);
    timeline.presses().into_iter().map(|press| timeline.measure(press, most)).collect()
}

pub(crate) fn tightest(presses: &[Press]) -> Option<Press> {
    presses.iter().copied().min_by_key(|press| press.ticks)
}
