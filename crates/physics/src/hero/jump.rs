//! Jumps of every kind, gravity, and sliding down walls.

use pixelpond_geom::Fixed;

use super::input::{Intent, count_down};
use super::{Event, Hero, Step, Takeoff};
use crate::area::{Area, X, Y};
use crate::mover::Stops;
use crate::subpixel::limit_velocity;
use crate::{Contact, Surroundings};

impl Hero {
    pub(super) fn jump(&mut self, around: Surroundings<'_>, intent: Intent, step: &mut Step) {
        let is_late = !self.status.is_grounded
            && match self.tuning().endless_coyote {
                true => self.status.coyote_ticks > 0,
                false => count_down(&mut self.status.coyote_ticks),
            };
        if !intent.wants_jump || self.drop_through(around, intent) {
            return;
        }
        if self.status.is_grounded || is_late {
            self.take_off(Takeoff::Ground, step);
        } else if let Some(side) = self.wall_to_jump_off(around) {
            self.take_off(Takeoff::Wall, step);
            (self.velocity.x, self.drift) = (self.feel.wall_jump * -side, Fixed::ZERO);
            self.status.wall_jump_ticks = self.tuning().wall_jump_ticks as u16;
            self.set_facing(-side);
        } else if intent.pressed_jump && self.status.air_jumps > 0 {
            self.status.air_jumps -= 1;
            self.take_off(Takeoff::Air, step);
        }
    }

    pub(super) fn take_off(&mut self, from: Takeoff, step: &mut Step) {
        (self.velocity.y, self.body.subpixel.y) = (-self.feel.jump, 0);
        let status = &mut self.status;
        (status.is_jumping, status.is_climbing) = (true, false);
        (status.coyote_ticks, status.jump_buffer_ticks) = (0, 0);
        step.report(Event::Jumped { at: self.feet(), from });
    }

    /// Down and jump together drop through a one-way. Returns whether that took the press: with no
    /// direction held it does on solid ground too, so one press too many is no jump back up.
    pub(super) fn drop_through(&mut self, around: Surroundings<'_>, intent: Intent) -> bool {
        if intent.y <= 0 || !intent.wants_jump || !self.status.is_grounded {
            return false;
        }
        self.status.jump_buffer_ticks = 0;
        let floor = |stops| self.body.probe(around).below(self.position(), stops);
        if floor(Stops::SOLID).is_some() {
            return intent.x == 0;
        }
        // Fast enough to stay ahead of a sinking platform, whose next step may be a pixel longer.
        let speed = match (floor(Stops::LEDGE), around.solids) {
            (Some(Contact::Solid(id)), Some(solids)) => solids[id].moved().y.max(0) + 2,
            _ => 1,
        };
        self.velocity.y = speed.into();
        self.body.drop_through();
        self.status.coyote_ticks = 0;
        true
    }

    /// Gives back all that standing, climbing or swimming gives back.
    pub(super) fn touch_down(&mut self) {
        let tuning = self.tuning();
        self.status.coyote_ticks =
            if tuning.endless_coyote { 1 } else { tuning.coyote_ticks as u16 };
        self.status.wall_jump_ticks = 0;
        self.recharge();
    }

    pub(super) fn fall(&mut self, intent: Intent) {
        let (feel, speed, is_jumping) = (&*self.feel, self.velocity.y, self.status.is_jumping);
        let is_near_apex = (-feel.apex_speed..feel.apex_speed).contains(&speed);
        self.velocity.y = if is_jumping && intent.holds_jump && is_near_apex {
            speed + feel.apex_gravity
        } else if speed > feel.max_fall {
            speed.approach(feel.max_fall, feel.gravity)
        } else if speed >= Fixed::ZERO {
            (speed + feel.fall_gravity).min(feel.max_fall)
        } else if is_jumping && !intent.holds_jump {
            (speed + feel.tap_gravity).min(feel.gravity)
        } else {
            speed + feel.gravity
        };
        self.velocity = limit_velocity(self.velocity);
        self.status.is_jumping &= self.velocity.y < self.feel.apex_speed;
    }

    /// Slows a fall while the hero presses against a wall. Returns whether that is so.
    pub(super) fn slide_on_wall(&mut self, around: Surroundings<'_>, intent: Intent) -> bool {
        let slides = self.tuning().wall_slide
            && intent.x != 0
            && !self.status.is_grounded
            && self.velocity.y > Fixed::ZERO
            && self.is_by_wall(around, intent.x, 1);
        if slides && self.velocity.y > self.feel.wall_slide {
            self.velocity.y =
                self.velocity.y.approach(self.feel.wall_slide, self.feel.fall_gravity * 4);
        }
        slides
    }

    fn wall_to_jump_off(&self, around: Surroundings<'_>) -> Option<i32> {
        let reach = self.body.size().w / 5 + 1;
        let is_there =
            |side: &i32| self.tuning().wall_jump && self.is_by_wall(around, *side, reach);
        [self.facing(), -self.facing()].into_iter().find(is_there)
    }

    /// Looks beside the upper two thirds of the box, so that a slope underfoot is no wall.
    fn is_by_wall(&self, around: Surroundings<'_>, side: i32, reach: i32) -> bool {
        let mut upper = Area::at(self.position(), self.body.size());
        upper.max[Y] -= upper.length(Y) / 3;
        self.body
            .probe(around)
            .scan_area::<X>(upper.ahead::<X>(side, reach), side, Stops::SOLID)
            .is_some()
    }
}
