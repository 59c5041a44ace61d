//! What the hero sets off by touching.

use pixelpond_rules::Event;

use super::Turn;
use crate::pool::Presence;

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
            layout.class(&self.game.actors[slot]).behaviour.touch(slot, self);
        }
        self.game.caches.slots = touched;
        if let Some(slot) = self.checkpoint {
            self.activate(slot);
        }
        if let Some(exit) = self.exit.map(|slot| &self.game.actors[slot]) {
            self.game.win_at(Some((exit.class, exit.rect())), self.events);
        }
    }

    fn activate(&mut self, slot: usize) {
        let (id, rect) = (self.game.actors[slot].id, self.game.actors[slot].rect());
        if self.game.checkpoint.replace((id, rect)).is_some_and(|(active, _)| active == id) {
            return;
        }
        self.game.stamp(slot);
        // One that the hero begins on is no news.
        if self.game.tick > 1 {
            self.report(Event::CHECKPOINT, rect);
        }
    }

    /// The hero takes a pickup or a key.
    pub fn take(&mut self, slot: usize, event: &'static str) {
        if self.game.is_alive() {
            self.game.set_mark(slot, true);
            self.game.actors.edit(slot, |actor| actor.presence = Presence::Taken);
            self.report(event, self.game.actors[slot].rect());
        }
    }
}
