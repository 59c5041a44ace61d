//! The plain moves of a platformer, each played from one foothold to the next.
//!
//! Nothing is dropped in mid-air, so a move works among lifts, lasers and anything else that the
//! keys leave out, and a route made of them looks like a player's.

use crate::expander::Expander;
use crate::run::{Knack, Run, with_if};
use pixelpond_rules::Clues;
use pixelpond_rules::{Button, Controls, Rules};

const LONGEST_WALK: i32 = 64;
const LONGEST_FLIGHT: i32 = 360;
const LONGEST_RIDE: i32 = 3600;
/// Longer than the pause between two bites of digging.
const BLOCKED_TICKS: i32 = 10;
/// Longer than a lift's usual wait at the end of its path.
const IDLE_TICKS: i32 = 45;
const ALWAYS: i32 = i32::MAX;

/// How to fly: the ticks for which jump is held, and which way to steer before and after a tick.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub jump: i32,
    pub first: i32,
    pub until: i32,
    pub then: i32,
    /// Holds up as well, to catch a ladder or to dig.
    pub reaches: bool,
    /// More buttons, pressed at one tick.
    pub kick: Option<(i32, Controls)>,
}

impl Flight {
    pub const fn new(jump: i32, first: i32, until: i32, then: i32) -> Self {
        Self { jump, first, until, then, reaches: false, kick: None }
    }

    /// The longest jump.
    pub const fn leap(way: i32) -> Self {
        Self::new(ALWAYS, way, ALWAYS, way)
    }
}

/// How a walk ended.
pub(crate) enum Walk {
    Stopped,
    /// The footing was lost on this tick, counted from 1.
    Left(i32),
}

impl<R: Rules> Expander<'_, R> {
    /// Tries every plain move.
    pub fn expand(&mut self, from: &Run<R>) {
        let clues = self.clues(from);
        let gait = from.stance_now(self.atlas).gait;
        for way in [1, -1] {
            self.walk_off(from, way, gait == Some(0));
        }
        self.stand(&mut from.clone());
        self.climb(from, &clues);
        for button in self.atlas.extras(&clues) {
            for way in [1, -1, 0] {
                let kick = Some((0, button.into()));
                self.fly(&mut from.clone(), Flight { kick, ..Flight::new(0, way, ALWAYS, way) });
            }
        }
        if !self.atlas.offers(&clues, Button::JUMP) {
            return;
        }
        let tuning = from.knack(self.atlas);
        let ways = gait.filter(|&way| way != 0).map_or(vec![1, -1], |way| vec![way]);
        let mut flights = Vec::new();
        for &way in &ways {
            jumps(way, tuning.jump_ticks, ways.len() == 1, &mut flights);
            optional_jumps(way, tuning, &clues, &mut flights);
        }
        if ways.len() == 2 {
            flights.push(Flight::leap(0));
        }
        for flight in flights {
            self.fly(&mut from.clone(), flight);
        }
        for way in ways.into_iter().filter(|_| tuning.wall_jump) {
            for zigzags in [true, false] {
                self.kick_off_walls(&mut from.clone(), way, zigzags);
            }
        }
    }

    /// Holds `controls` until the character is stopped or loses its footing.
    pub fn walk(&mut self, run: &mut Run<R>, controls: Controls, most: i32) -> Option<Walk> {
        let mut still = 0;
        for tick in 1..=most {
            let before = run.status.body;
            self.tick(run, controls)?;
            still = if run.status.body == before { still + 1 } else { 0 };
            if !run.has_footing() {
                return Some(Walk::Left(tick));
            } else if still > BLOCKED_TICKS {
                break;
            }
        }
        Some(Walk::Stopped)
    }

    /// Plays a jump or a fall until there is footing again.
    pub fn fly(&mut self, run: &mut Run<R>, flight: Flight) -> Option<()> {
        if flight.jump > 0 && run.held.holds(Button::JUMP) {
            self.tick(run, Controls::toward(flight.first, 0))?;
        }
        let top = run.knack(self.atlas).jump_ticks;
        let (mut has_flown, mut jump_until) = (!run.has_footing(), flight.jump.min(top + top / 3));
        for tick in 0..LONGEST_FLIGHT {
            let way = if tick < flight.until { flight.first } else { flight.then };
            let mut controls = with_if(
                Controls::toward(way, -i32::from(flight.reaches)),
                Button::JUMP,
                tick < jump_until,
            );
            match flight.kick {
                Some((at, kick)) if tick + 1 == at && kick.holds(Button::JUMP) => {
                    controls = Controls::toward(way, 0)
                }
                Some((at, kick)) if tick == at => {
                    controls = Controls::from_bits(controls.to_bits() | kick.to_bits());
                    jump_until =
                        if kick.holds(Button::JUMP) { tick + top + top / 3 } else { jump_until };
                }
                _ => {}
            }
            self.tick(run, controls)?;
            has_flown |= !run.has_footing();
            if run.has_footing() && (has_flown || tick >= BLOCKED_TICKS) {
                return Some(());
            }
        }
        None
    }

    /// Walks one way. If a ledge or a spring is close, tries the ways of leaving it.
    fn walk_off(&mut self, from: &Run<R>, way: i32, is_at_rest: bool) -> Option<()> {
        let mut run = from.clone();
        let Walk::Left(ledge) = self.walk(&mut run, Controls::toward(way, 0), LONGEST_WALK)? else {
            return None;
        };
        let tuning = from.knack(self.atlas);
        let top = tuning.jump_ticks;
        if ledge <= if is_at_rest { 2 * tuning.accelerate_ticks } else { 6 } {
            let late = if tuning.endless_coyote { top / 2 } else { tuning.coyote_ticks };
            for ticks in [ledge - 1, ledge + late - 1, ledge + 2 * late]
                .into_iter()
                .take(if tuning.endless_coyote { 3 } else { 2 })
            {
                let mut run = from.clone();
                self.hold(&mut run, Controls::toward(way, 0), ticks)
                    .and_then(|()| self.fly(&mut run, Flight::leap(way)));
            }
            let mut falls = vec![(0, 0, 0), (way, top / 2, 0), (way, 2, -way), (0, top / 2, -way)];
            if run.status.velocity.y.signum() < 0 {
                falls.extend([(0, top, way), (way, top, 0), (way, 2 * top, 0), (0, top, -way)]);
            }
            for (first, until, then) in falls {
                self.fly(&mut run.clone(), Flight::new(0, first, until, then));
            }
        }
        self.fly(&mut run, Flight::new(0, way, ALWAYS, way))
    }

    /// Comes to rest, and stays for as long as that leads somewhere new.
    fn stand(&mut self, run: &mut Run<R>) -> Option<()> {
        let (mut kept, mut idle) = (self.kept(), 0);
        for _ in 0..LONGEST_RIDE {
            self.tick(run, Controls::NONE)?;
            idle = if std::mem::replace(&mut kept, self.kept()) == kept { idle + 1 } else { 0 };
            if idle > IDLE_TICKS && run.has_footing() {
                break;
            }
        }
        Some(())
    }

    /// Ladders, swimming, digging down and dropping through.
    fn climb(&mut self, from: &Run<R>, clues: &Clues) {
        let (atlas, is_afloat) = (self.atlas, !from.status.grounded);
        let ways = [0, 1, -1].into_iter().take(if is_afloat { 3 } else { 1 });
        for (y, button) in [(-1, Button::UP), (1, Button::DOWN)] {
            for x in ways.clone().filter(|_| atlas.offers(clues, button)) {
                let mut run = from.clone();
                if let Some(Walk::Left(_)) =
                    self.walk(&mut run, Controls::toward(x, y), LONGEST_WALK)
                {
                    self.fly(&mut run, Flight::new(0, x, ALWAYS, x));
                }
            }
        }
        if atlas.offers(clues, Button::DOWN) && !is_afloat {
            let mut run = from.clone();
            let drop = [Controls::NONE, Button::DOWN | Button::JUMP];
            if drop.into_iter().try_for_each(|controls| self.tick(&mut run, controls)).is_some() {
                self.fly(&mut run, Flight::new(0, 0, ALWAYS, 0));
            }
        }
    }

    /// Jumps, and jumps again off each wall that it meets.
    fn kick_off_walls(&mut self, run: &mut Run<R>, mut way: i32, zigzags: bool) -> Option<()> {
        self.tick(run, Controls::toward(way, 0))?;
        for tick in 0..LONGEST_FLIGHT {
            self.tick(run, Controls::toward(way, 0) | Button::JUMP)?;
            if tick > 0 && run.has_footing() {
                break;
            }
            let speed = run.status.velocity;
            if speed.x.signum() == 0 && speed.y > -self.atlas.run_speed / 2 {
                self.tick(run, Controls::toward(way, 0))?;
                way = if zigzags { -way } else { way };
            }
        }
        Some(())
    }
}

/// `top` is the number of ticks to the top of a jump.
fn jumps(way: i32, top: i32, is_running: bool, flights: &mut Vec<Flight>) {
    let full = |first, until, then| Flight::new(ALWAYS, first, until, then);
    flights.extend([Flight::leap(way), full(way, top / 2, 0), full(way, top, 0)]);
    flights.push(Flight::new(top / 3, way, ALWAYS, way));
    flights.extend(match is_running {
        true => {
            [full(way, top * 3 / 2, 0), full(way, top / 2, -way), Flight::new(1, way, ALWAYS, way)]
        }
        false => [full(0, top / 2, way), full(0, top * 5 / 6, way), full(-way, top / 2, way)],
    });
}

fn optional_jumps(way: i32, tuning: Knack, clues: &Clues, flights: &mut Vec<Flight>) {
    let top = tuning.jump_ticks;
    let kicked = |at, kick| Flight { kick: Some((at, kick)), ..Flight::leap(way) };
    if clues.allows(Button::UP) {
        flights.push(Flight { reaches: true, ..Flight::leap(way) });
    }
    if tuning.air_jumps > 0 {
        flights.extend([top, top * 7 / 4].map(|at| kicked(at, Button::JUMP.into())));
    }
    if tuning.dash && clues.allows(Button::DASH) {
        flights
            .extend([Button::DASH.into(), Button::DASH | Button::UP].map(|dash| kicked(top, dash)));
    }
}
