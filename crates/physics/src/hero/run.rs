//! Running, and steering in the air.

use pixelpond_geom::Fixed;

use super::Hero;
use super::input::Intent;

impl Hero {
    pub(super) fn run(&mut self, intent: Intent) {
        let (feel, is_grounded) = (&*self.feel, self.status.is_grounded);
        if intent.is_coasting && !is_grounded {
            return;
        }
        let grip = if is_grounded { &feel.ground } else { &feel.air };
        let own = self.velocity.x - self.drift;
        let rate = match own.signum() * intent.x {
            -1 => grip.turn,
            // Speed from a spring or a blast carries through the air.
            _ if own.abs() > feel.run && !is_grounded => grip.stop / 4,
            _ if own.abs() > feel.run || intent.x == 0 => grip.stop,
            _ => grip.accelerate,
        };
        let share =
            if is_grounded { self.floor.grip.clamp(Fixed::ZERO, Fixed::ONE) } else { Fixed::ONE };
        let own = if intent.x == 0 && feel.tuning.damping > Fixed::ZERO {
            let damped = own * (Fixed::ONE - feel.tuning.damping * share);
            if damped.abs() < feel.run / 512 { Fixed::ZERO } else { damped }
        } else {
            own.approach(feel.run * intent.x, rate * share)
        };
        if self.drift.signum() * intent.x < 0 {
            self.drift = self.drift.approach(Fixed::ZERO, grip.turn / 4);
        }
        self.velocity.x = own + self.drift;
    }
}
