//! What the hero sets off by touching.

use pixelpond_rules::Event;

use super::Turn;
use crate::pool::{Presence, Target};

impl Turn<'_> {
    /// From left to right, and then the checkpoint and the exit that were among them.
    pub(super) fn touch_sensors(&mut self) {
        let mut touched = std::mem::take(&mut self.game.caches.slots);
        let (layout, trail) = (self.layout, self.hero_step().trail());
        self.game.each_sensor(trail.bounds(), |actor| {
            let is_touched = match &layout.class(actor).mask {
                Some(mask) => trail.touches_mask(mask.at_point(actor.body.position())),
                None => trail.touches_rect(actor.rect()),
            };
            touched.extend(is_touched.then(|| actor.id.slot()));
        });
        let actors = &self.game.actors;
        touched.sort_unstable_by_key(|&slot| (actors[slot].rect().x, actors[slot].class, slot));
        for slot in touched.drain(..) {
            let class = layout.class(&self.game.actors[slot]);
            if self.game.allows(class) {
                class.behaviour.touch(slot, self);
            }
        }
        self.game.caches.slots = touched;
        let is_new = self.checkpoint.is_some_and(|slot| self.activate(slot));
        self.rest(is_new);
        self.game.forget_doorways_left();
        self.exit.into_iter().for_each(|slot| self.game.leave_by(slot, self.events));
    }

    /// Returns whether another was active.
    fn activate(&mut self, slot: usize) -> bool {
        let (id, rect) = (self.game.actors[slot].id, self.game.actors[slot].rect());
        if self.game.checkpoint.replace((id, rect)).is_some_and(|(active, _)| active == id) {
            return false;
        }
        self.game.stamp(slot);
        // One that the hero begins on is no news.
        if self.game.tick > 1 {
            self.report(Event::CHECKPOINT, rect);
        }
        true
    }

    pub fn set_gate(&mut self, slot: usize, is_open: bool) {
        if self.game.set_mark(slot, is_open) {
            self.game.set_solid(slot, !is_open);
            self.report(Event::GATE, self.game.actors[slot].rect());
        }
    }

    /// The hero takes a pickup or a key.
    pub fn take(&mut self, slot: usize, event: &'static str) {
        if self.game.is_alive() {
            self.game.set_mark(slot, true);
            self.game.stop_timers(Target::Actor(self.game.actors[slot].id));
            self.game.actors.edit(slot, |actor| actor.presence = Presence::Taken);
            self.report(event, self.game.actors[slot].rect());
        }
    }
}
