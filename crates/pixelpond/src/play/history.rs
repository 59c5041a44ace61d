//! The past of a game, for rewinding: a state for each second, and the controls in between.

use std::collections::VecDeque;

use super::run::Moment;
use crate::game::{Controls, Rules};

const TICKS_PER_STRETCH: usize = 60;
/// Ten minutes. Older ones are forgotten.
const MOST_STRETCHES: usize = 600;

struct Stretch<R> {
    first: Moment<R>,
    controls: Vec<Controls>,
}

/// A stack of the moments before each tick.
pub struct History<R> {
    stretches: VecDeque<Stretch<R>>,
    /// Every moment of the last stretch, worked out once when a rewind enters it.
    unrolled: Vec<Moment<R>>,
    /// Whether the next moment does not follow from the last by a tick.
    broken: bool,
}

impl<R: Rules> History<R> {
    pub fn new() -> Self {
        Self { stretches: VecDeque::new(), unrolled: Vec::new(), broken: false }
    }

    /// Notes that `controls` are about to be played in `moment`.
    pub fn push(&mut self, moment: &Moment<R>, controls: Controls) {
        self.unrolled.clear();
        let follows = !std::mem::take(&mut self.broken);
        match self.stretches.back_mut() {
            Some(last) if follows && last.controls.len() < TICKS_PER_STRETCH => {
                last.controls.push(controls);
            }
            _ => {
                if self.stretches.len() == MOST_STRETCHES {
                    self.stretches.pop_front();
                }
                let (first, controls) = (moment.clone(), vec![controls]);
                self.stretches.push_back(Stretch { first, controls });
            }
        }
    }

    /// Notes that the game has been changed by hand.
    pub fn break_off(&mut self) {
        self.broken = true;
    }

    /// Takes back the moment before the last tick.
    pub fn pop(&mut self) -> Option<Moment<R>> {
        let last = self.stretches.back_mut()?;
        if self.unrolled.is_empty() {
            let (mut moment, mut events) = (last.first.clone(), Vec::new());
            for &controls in &last.controls {
                self.unrolled.push(moment.clone());
                moment.step(controls, &mut events);
            }
        }
        last.controls.pop();
        // What comes back may be the moment after a change by hand.
        self.broken = last.controls.is_empty();
        if self.broken {
            self.stretches.pop_back();
        }
        self.unrolled.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Platformer};
    use crate::geom::{Point, Rng, StableHash};
    use crate::level::Level;

    fn start() -> Moment<Platformer> {
        let level = Level::from_text("..........\n.P....^...\n##########").unwrap();
        Moment::first(Game::start(&level), Default::default())
    }

    #[test]
    fn it_gives_back_what_a_plain_stack_would() {
        let (mut history, mut plain, mut now) = (History::new(), Vec::new(), start());
        let mut rng = Rng::new(7);
        let mut below = |limit: u64| rng.next_u64() % limit;
        for _ in 0..300 {
            if below(3) == 0 {
                now.game.rules_mut().place(Point::new(8 + below(70) as i32, 20));
                history.break_off();
            }
            for _ in 0..below(2) * below(130) {
                let controls = Controls::from_bits(below(32) as u32);
                history.push(&now, controls);
                plain.push((now.game.stable_hash(), now.ticks, now.deaths));
                now.step(controls, &mut Vec::new());
            }
            for _ in 0..below(2) * below(100) {
                let back = history.pop();
                let seen = back.as_ref().map(|m| (m.game.stable_hash(), m.ticks, m.deaths));
                assert_eq!(seen, plain.pop());
                now = back.unwrap_or(now);
            }
        }
    }

    #[test]
    fn it_keeps_only_the_last_ten_minutes() {
        let (mut history, mut now) = (History::new(), start());
        for _ in 0..11 * 3600 {
            history.push(&now, Controls::NONE);
            now.step(Controls::NONE, &mut Vec::new());
        }
        assert_eq!(std::iter::from_fn(|| history.pop()).last().unwrap().ticks, 3600);
    }
}
