//! The dash: a few ticks in a straight line, with no gravity.

use pixelpond_geom::{Fixed, Point, Vector};

use super::input::{Intent, count_down};
use super::{Event, Hero, Step};

impl Hero {
    /// Starts, continues or ends a dash. Returns whether it decides this tick.
    pub(super) fn dash(&mut self, intent: Intent, step: &mut Step) -> bool {
        if count_down(&mut self.status.dash_ticks) {
            if self.status.dash_ticks > 0 {
                return true;
            }
            let slowed = |speed: Fixed| speed.clamp(-self.feel.run, self.feel.run);
            self.velocity = Vector::new(slowed(self.velocity.x), slowed(self.velocity.y));
        }
        let is_cooling = count_down(&mut self.status.dash_cooldown_ticks);
        if !intent.pressed_dash || !self.status.has_dash || is_cooling {
            return false;
        }
        let y = if self.status.is_grounded { intent.y.min(0) } else { intent.y };
        let direction = Point::new(if y == 0 { self.facing() } else { intent.x }, y);
        self.set_velocity(Vector::from(direction).with_length(self.feel.dash));
        self.status.has_dash = false;
        self.status.dash_ticks = self.tuning().dash_ticks as u16;
        self.status.dash_cooldown_ticks = self.tuning().dash_cooldown_ticks as u16;
        step.report(Event::Dashed { at: self.center(), direction });
        true
    }
}
