//! Spawning, dying, coming back and winning.

use pixelpond_geom::{Rect, Vector};

use super::Platformer;
use crate::Event;

/// How long spawning and dying each take: 0.4 s.
pub(super) const TRANSITION_TICKS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Spawning,
    Alive,
    Dying,
    Won { exit: Option<usize> },
}

impl Platformer {
    /// Kills the hero, who comes back at the last checkpoint. Does nothing to one who is dying or
    /// has won.
    pub fn kill(&mut self, events: &mut Vec<Event>) {
        if self.is_alive() {
            events.push(Event::new(Event::DIE, self.hero.center()).moving(self.hero.velocity()));
            self.hero.set_velocity(Vector::ZERO);
            self.enter(Life::Dying);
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

    pub(super) fn win_at(&mut self, exit: Option<usize>, events: &mut Vec<Event>) {
        if !matches!(self.life, Life::Won { .. }) {
            events.push(Event::new(Event::WIN, self.hero.center()));
            self.hero.set_velocity(Vector::ZERO);
            self.enter(Life::Won { exit });
        }
    }

    pub(super) fn enter(&mut self, life: Life) {
        (self.life, self.life_since) = (life, self.tick);
    }

    /// Ticks since `life` last changed.
    pub(super) fn life_age(&self) -> u32 {
        self.tick.wrapping_sub(self.life_since)
    }

    pub(super) fn spawn(&mut self) {
        let at_checkpoint = self.checkpoint.map(|piece| self.layout.pieces[piece].rect);
        self.hero.respawn(at_checkpoint.map_or(self.layout.level.spawn(), Rect::bottom_center));
        self.hero.set_facing(self.layout.first_facing);
        self.enter(Life::Spawning);
    }

    pub(super) fn pass_time(&mut self, events: &mut Vec<Event>) {
        let is_over = self.life_age() > TRANSITION_TICKS;
        match self.life {
            Life::Spawning if is_over => self.enter(Life::Alive),
            Life::Spawning if self.life_age() == 1 => {
                events.push(Event::new(Event::SPAWN, self.hero.center()));
            }
            Life::Dying if self.life_age() >= TRANSITION_TICKS => self.spawn(),
            _ => {}
        }
    }
}
