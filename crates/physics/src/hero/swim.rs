//! Swimming.

use pixelpond_geom::Fixed;

use super::input::Intent;
use super::{Hero, Step, Takeoff};
use crate::Surroundings;
use crate::area::Y;
use crate::terrain::Plane;

impl Hero {
    /// Swims if the hero is in water up to the waist. Returns whether that decides this tick.
    pub(super) fn swim(
        &mut self,
        around: Surroundings<'_>,
        intent: Intent,
        step: &mut Step,
    ) -> bool {
        let is_under = |quarters: i32| {
            let mut row = self.core();
            row.min[Y] += row.length(Y) * quarters / 4;
            row.max[Y] = row.min[Y] + 1;
            around.terrain.has(Plane::WATER, row)
        };
        if !self.is_wet || self.feel.swim == Fixed::ZERO || !is_under(2) {
            return false;
        }
        let is_at_surface = !is_under(1);
        if self.status.is_jumping && self.velocity.y < Fixed::ZERO && is_at_surface {
            return false;
        }
        (self.status.is_jumping, self.drift) = (false, Fixed::ZERO);
        self.touch_down();
        let is_dropping = self.drop_through(around, intent);
        let has_jumped =
            step.events().iter().any(|event| matches!(event, super::Event::Jumped { .. }));
        let is_leaving =
            (intent.wants_jump || intent.holds_jump) && self.velocity.y <= self.feel.swim;
        if is_at_surface && is_leaving && !is_dropping && !has_jumped {
            self.take_off(Takeoff::Water, step);
            return false;
        }
        self.stroke(intent, is_at_surface);
        true
    }

    fn stroke(&mut self, intent: Intent, is_at_surface: bool) {
        let feel = &*self.feel;
        let toward = |speed: Fixed, target: Fixed| {
            // Water soon takes away any speed that no swimmer could reach.
            let drag = (speed.abs() - feel.swim).max(Fixed::ZERO) / 5;
            speed.approach(target, feel.swim_grip + drag)
        };
        let target = match if intent.y == 0 { -i32::from(intent.holds_jump) } else { intent.y } {
            0 => feel.sink,
            direction => feel.swim * direction,
        };
        self.velocity.x = toward(self.velocity.x, feel.swim * intent.x);
        self.velocity.y = toward(self.velocity.y, target);
        if is_at_surface && self.velocity.y >= -feel.swim.max(-feel.sink) {
            self.velocity.y = self.velocity.y.max(Fixed::ZERO);
        }
    }
}
