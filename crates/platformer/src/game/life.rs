//! Spawning, dying, coming back and winning.

use pixelpond_geom::{Rect, Vector};
use pixelpond_rules::Event;

use super::Platformer;
use super::story::Call;
use crate::pool::Target;

/// How long spawning and dying each take: 0.4 s.
pub(super) const TRANSITION_TICKS: u32 = 24;
/// How long it is from the loss of the last life to a new start.
const GAME_OVER_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Spawning,
    Alive,
    Dying,
    /// With the class and the box of the exit, if it was at one.
    Won {
        exit: Option<(u32, Rect)>,
    },
}

impl Platformer {
    /// Kills the hero, who comes back at the last checkpoint. Does nothing to one who is dying or
    /// has won. Unlike [`hurt`](Self::hurt), no mechanic can veto it.
    pub fn kill(&mut self, events: &mut Vec<Event>) {
        if self.is_alive() {
            events.push(Event::new(Event::DIE, self.hero.center()).moving(self.hero.velocity()));
            self.hero.set_velocity(Vector::ZERO);
            self.vitals.lives = self.vitals.lives.map(|lives| lives.saturating_sub(1));
            self.set_life(Life::Dying);
            self.stop_timers(Target::Hero);
            self.call(Target::Hero, Call::Death);
        }
    }

    /// Finishes the level, as an exit does.
    pub fn win(&mut self, events: &mut Vec<Event>) {
        self.win_at(None, events);
    }

    /// Whether the hero can be hurt and can take things: not dying, and not yet at an exit.
    pub fn is_alive(&self) -> bool {
        matches!(self.life, Life::Spawning | Life::Alive)
    }

    pub(crate) fn win_at(&mut self, exit: Option<(u32, Rect)>, events: &mut Vec<Event>) {
        if !matches!(self.life, Life::Won { .. }) {
            events.push(Event::new(Event::WIN, self.hero.center()));
            self.finish(exit);
        }
    }

    pub(crate) fn finish(&mut self, exit: Option<(u32, Rect)>) {
        self.hero.set_velocity(Vector::ZERO);
        self.set_life(Life::Won { exit });
    }

    pub(crate) fn set_life(&mut self, life: Life) {
        (self.life, self.life_since) = (life, self.tick);
    }

    /// Ticks since `life` last changed.
    pub(crate) fn life_age(&self) -> u32 {
        self.tick.wrapping_sub(self.life_since)
    }

    pub(crate) fn respawn(&mut self) {
        let at_checkpoint = self.checkpoint.map(|(_, rect)| rect.bottom_center());
        let at_door = self.story().arrival.map(|(_, feet)| feet);
        self.hero.respawn(at_checkpoint.or(at_door).unwrap_or(self.layout.level.spawn()));
        (self.vitals.health, self.vitals.hurt_at) = (self.vitals.most_health, None);
        self.hero.set_facing(self.layout.level.start_facing());
        self.set_life(Life::Spawning);
        self.note_doors_at_spawn();
    }

    pub(crate) fn is_out_of_lives(&self) -> bool {
        self.life == Life::Dying && self.vitals.lives == Some(0)
    }

    /// Whether the last save is now to be loaded. A level that is played alone starts again.
    pub(crate) fn is_over(&self) -> bool {
        self.is_out_of_lives() && self.life_age() >= GAME_OVER_TICKS
    }

    pub(crate) fn pass_time(&mut self, events: &mut Vec<Event>) {
        let is_over = self.life_age() > TRANSITION_TICKS;
        match self.life {
            Life::Spawning if is_over => self.set_life(Life::Alive),
            Life::Spawning if self.life_age() == 1 => {
                events.push(Event::new(Event::SPAWN, self.hero.center()));
            }
            Life::Dying if self.is_out_of_lives() => {
                let is_news = self.life_age() == TRANSITION_TICKS;
                events.extend(is_news.then(|| Event::new(Event::GAME_OVER, self.hero.center())));
            }
            Life::Dying if self.life_age() >= TRANSITION_TICKS => {
                self.respawn();
                self.call(Target::Hero, Call::Spawn);
            }
            _ => {}
        }
    }
}
