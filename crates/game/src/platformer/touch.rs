//! What the hero sets off by touching: pickups, keys, checkpoints, springs and exits.

use pixelpond_geom::{Fixed, Rect};
use pixelpond_level::Kind;
use pixelpond_physics::Step;

use super::Platformer;
use crate::{Button, Controls, Event};

const SPRING_TILES: i32 = 7;

impl Platformer {
    pub(super) fn touch_pieces(
        &mut self,
        controls: Controls,
        step: &Step,
        events: &mut Vec<Event>,
    ) {
        let trail = step.trail();
        let (mut checkpoint, mut exit) = (None, None);
        for index in self.layout.sensors.near(trail.bounds()) {
            let piece = &self.layout.pieces[index];
            let mut report = |name| events.push(Event::new(name, piece.rect.center()));
            match piece.kind {
                _ if !piece.is_touched_by(trail) => {}
                Kind::Exit if piece.waits_for_up => {
                    exit = exit.or(controls.holds(Button::UP).then_some(index));
                }
                Kind::Exit => exit = exit.or(Some(index).filter(|&exit| self.is_open(exit))),
                _ if !self.is_alive() => {}
                // The active one stays so while it is touched, or two side by side would flicker.
                Kind::Checkpoint if checkpoint.is_none() || self.checkpoint == Some(index) => {
                    checkpoint = Some(index);
                }
                Kind::Pickup | Kind::Key if self.marks.get(index).is_fresh() => {
                    self.marks.set(index, true, self.tick);
                    report(if piece.kind == Kind::Key { Event::KEY } else { Event::PICKUP });
                }
                Kind::Spring if self.hero.velocity().y >= Fixed::ZERO => {
                    let height = self.layout.dials(index).length("height").filter(|&px| px > 0);
                    self.hero.launch(height.unwrap_or(SPRING_TILES * self.layout.tile));
                    self.marks.stamp(index, self.tick);
                    report(Event::SPRING);
                }
                _ => {}
            }
        }
        if let Some(index) = checkpoint.filter(|&index| self.checkpoint != Some(index)) {
            self.activate(index, events);
        }
        if exit.is_some() {
            self.win_at(exit, events);
        }
    }

    fn activate(&mut self, checkpoint: usize, events: &mut Vec<Event>) {
        self.checkpoint = Some(checkpoint);
        self.marks.stamp(checkpoint, self.tick);
        // One that the hero begins on is no news.
        if self.tick > 1 {
            events
                .push(Event::new(Event::CHECKPOINT, self.layout.pieces[checkpoint].rect.center()));
        }
    }

    /// An exit that the hero starts in is the way in, unless it is the only one.
    fn is_open(&self, exit: usize) -> bool {
        let start = Rect::standing_on(self.layout.level.spawn(), self.hero.tuning().size());
        let is_entrance = |exit: usize| self.layout.pieces[exit].rect.overlaps(start);
        !is_entrance(exit) || self.layout.of_kind(Kind::Exit).all(is_entrance)
    }
}
