//! Ladders.

use pixelpond_geom::{Fixed, Point, Vector};

use super::input::Intent;
use super::{Hero, Step, Takeoff};
use crate::area::Y;
use crate::mover::Stops;
use crate::terrain::Plane;
use crate::{Contacts, Surroundings};

impl Hero {
    /// Takes hold of a ladder, climbs it or leaves it. Returns whether it decides this tick.
    pub(super) fn climb(
        &mut self,
        around: Surroundings<'_>,
        intent: Intent,
        step: &mut Step,
    ) -> bool {
        if !self.status.is_climbing && !self.takes_hold(around, intent, step) {
            return false;
        }
        (self.status.is_climbing, self.status.is_jumping) = (true, false);
        self.touch_down();
        (self.velocity, self.drift) =
            (Vector::from((intent.x, intent.y)) * self.feel.climb, Fixed::ZERO);
        if intent.wants_jump && intent.y <= 0 {
            self.take_off(Takeoff::Ladder, step);
        }
        self.status.is_climbing
    }

    fn takes_hold(&mut self, around: Surroundings<'_>, intent: Intent, step: &mut Step) -> bool {
        let is_leaping = self.status.is_jumping && self.velocity.y < Fixed::ZERO;
        if intent.y == 0 || is_leaping || self.feel.climb == Fixed::ZERO {
            return false;
        }
        if intent.y < 0 {
            return around.terrain.has(Plane::LADDER, self.core());
        }
        let is_blocked = || self.body.probe(around).below(self.position(), Stops::SOLID).is_some();
        self.has_ladder_below(around) && (!is_blocked() || self.slip_into_shaft(around, 1, step))
    }

    pub(super) fn move_on_ladder(
        &mut self,
        around: Surroundings<'_>,
        intent: Intent,
        step: &mut Step,
    ) -> Contacts {
        let start = self.position();
        self.body.gait.dropping = intent.y > 0 && self.has_ladder_below(around);
        // The ladder's own way around corners keeps the hero on it.
        let nudge = std::mem::take(&mut self.body.gait.corner_nudge);
        let mut contacts = self.body.travel(around, self.velocity, |to| step.trail.extend(to));
        self.body.gait.corner_nudge = nudge;
        let is_stopped = contacts.ceiling.is_some() || intent.y > 0 && contacts.floor.is_some();
        if is_stopped && self.slip_into_shaft(around, intent.y, step) {
            (contacts.ceiling, contacts.floor) = (None, None);
        }
        let is_entering = intent.y > 0 && self.has_ladder_below(around);
        if !is_entering && !around.terrain.has(Plane::LADDER, self.core()) {
            self.status.is_climbing = false;
            if intent.y < 0 {
                // Over the top: come back down onto it, instead of hopping.
                let climbed = start.y - self.position().y;
                let visit = |to| step.trail.extend(to);
                contacts.floor =
                    self.body.drive(around, visit, |walker| walker.fall(climbed.max(0)).0);
                self.velocity.y = Fixed::ZERO;
            }
        }
        Contacts { moved: self.position() - start, ..contacts }
    }

    fn has_ladder_below(&self, around: Surroundings<'_>) -> bool {
        around.terrain.has(Plane::LADDER, self.core().ahead::<Y>(1, 1))
    }

    /// Slides sideways off a corner that blocks the way along the ladder, if the ladder goes on.
    fn slip_into_shaft(
        &mut self,
        around: Surroundings<'_>,
        vertical: i32,
        step: &mut Step,
    ) -> bool {
        let (mut body, reach) = (self.body.clone(), self.body.size().w);
        let slipped = body.drive(around, |_| {}, |walker| walker.sidestep(vertical, reach, 0));
        let shift = Point::new(body.position().x - self.position().x, 0);
        let ahead = self.core().moved(shift).ahead::<Y>(vertical, 1);
        let is_on_ladder = slipped && around.terrain.has(Plane::LADDER, ahead);
        if is_on_ladder {
            self.body = body;
            step.trail.extend(self.position());
        }
        is_on_ladder
    }
}
