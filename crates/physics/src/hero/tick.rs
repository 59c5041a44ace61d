//! The order of things in one tick: ride, decide, move, then see what came of it.

use pixelpond_geom::{Fixed, Point, StableHash, Vector};

use super::input::Intent;
use super::{Event, Hero, Input, Motion, Step};
use crate::area::{Area, X, Y};
use crate::subpixel::limit_velocity;
use crate::terrain::Plane;
use crate::{Contact, Contacts, Ride, Role, Solids, Squares, Surroundings, Terrain, Trail};

fn surroundings<'a>(
    terrain: &'a Terrain,
    solids: &'a Solids,
    squares: Option<&'a Squares>,
) -> Surroundings<'a> {
    Surroundings { squares, ..(terrain, solids).into() }
}

impl Hero {
    pub(super) fn tick(
        &mut self,
        terrain: &Terrain,
        solids: &Solids,
        mut squares: Option<&mut Squares>,
        input: Input,
    ) -> Step {
        let intent = self.read(input);
        let is_trapped = !self.arrive(surroundings(terrain, solids, squares.as_deref()));
        let mut step = Step::new(Trail::new(self.body.shape().clone(), self.position()));
        let ride = self.ride(surroundings(terrain, solids, squares.as_deref()), &mut step);
        if let Some(squares) = squares.as_deref_mut() {
            self.displace_squares::<Y>((terrain, solids), squares, ride.moved);
            self.displace_squares::<X>((terrain, solids), squares, ride.moved);
        }
        if is_trapped || ride.crushed {
            step.report(Event::Crushed { at: self.center() });
        }

        let stood = self.status.is_grounded;
        let belt = self.convey(surroundings(terrain, solids, squares.as_deref()), &mut step);
        let motion =
            self.decide(surroundings(terrain, solids, squares.as_deref()), intent, &mut step);
        if let Some(squares) = squares.as_deref_mut() {
            self.push_squares((terrain, solids), squares, motion);
        }

        let around = surroundings(terrain, solids, squares.as_deref());
        let speed = self.velocity.y;
        step.contacts = match motion {
            Some(Motion::Climb) => self.move_on_ladder(around, intent, &mut step),
            _ => self.body.travel(around, self.velocity, |to| step.trail.extend(to)),
        };
        self.stop_at_wall(around, &mut step.contacts);
        self.meet_floor_and_ceiling(stood, &mut step);
        if stood && !self.status.is_grounded && !self.status.is_climbing {
            self.leave_lift(ride.lift_velocity + belt);
        }
        self.watch_water(terrain, speed, &mut step);
        self.watch_hazards(terrain, &mut step);
        self.motion = self.seen_motion(motion, intent);
        step
    }

    /// Gets out of any terrain that has appeared over the hero. Returns whether that worked.
    fn arrive(&mut self, around: Surroundings<'_>) -> bool {
        let terrain = Some(around.terrain.stable_hash());
        if self.is_new_here || self.clear_of != terrain {
            let (size, back) = (self.body.size(), -self.facing());
            let is_buried = self.body.probe(around).is_buried(self.position());
            let is_free = !is_buried
                || self.body.escape_toward(around, 2 * size.w.max(size.h), back).is_some();
            self.clear_of = terrain.filter(|_| is_free);
        }
        if std::mem::take(&mut self.is_new_here) {
            self.status.is_grounded =
                self.velocity.y >= Fixed::ZERO && self.body.floor(around).is_some();
            self.is_wet = around.terrain.touches(Role::Water, self.rect());
        }
        self.clear_of.is_some()
    }

    fn ride(&mut self, around: Surroundings<'_>, step: &mut Step) -> Ride {
        if around.solids.is_none() && around.squares.is_none() {
            return Ride::default();
        }
        let is_standing = self.velocity.y >= Fixed::ZERO && !self.status.is_climbing;
        self.body.drive(around, |to| step.trail.extend(to), |walker| walker.ride(is_standing))
    }

    /// Lets a conveyor carry the hero, and returns its velocity.
    fn convey(&mut self, around: Surroundings<'_>, step: &mut Step) -> Vector {
        if self.floor.speed == Fixed::ZERO || !self.status.is_grounded {
            return Vector::ZERO;
        }
        let belt = limit_velocity(Vector::new(self.floor.speed, Fixed::ZERO));
        let far = self.conveyed + belt.x;
        self.conveyed = far - far.trunc().into();
        self.body.drive(
            around,
            |to| step.trail.extend(to),
            |walker| walker.walk(far.trunc(), true),
        );
        belt
    }

    /// Sets the velocity for this tick. Returns the motion, unless it is plain running or flying.
    fn decide(
        &mut self,
        around: Surroundings<'_>,
        intent: Intent,
        step: &mut Step,
    ) -> Option<Motion> {
        if intent.x != 0 && self.status.dash_ticks == 0 {
            self.set_facing(intent.x);
        }
        if self.dash(intent, step) {
            return Some(Motion::Dash);
        }
        if self.climb(around, intent, step) {
            return Some(Motion::Climb);
        }
        if self.swim(around, intent, step) {
            return Some(Motion::Swim);
        }
        self.run(intent);
        if step.events().iter().all(|event| !matches!(event, Event::Jumped { .. })) {
            self.jump(around, intent, step);
        }
        self.fall(intent);
        self.slide_on_wall(around, intent).then_some(Motion::WallSlide)
    }

    fn stop_at_wall(&mut self, around: Surroundings<'_>, contacts: &mut Contacts) {
        let sign = self.velocity.x.signum();
        if contacts.wall.is_none() && contacts.moved.x == 0 && sign != 0 {
            // Too slow to move a pixel, and speed must not build up against a wall meanwhile.
            let wall = self.body.clone().drive(around, |_| {}, |walker| walker.walk(sign, false));
            contacts.wall = wall.filter(|wall| !matches!(wall, Contact::Square(_)));
        }
        if contacts.wall.is_some() {
            (self.velocity.x, self.drift, self.body.subpixel.x) = (Fixed::ZERO, Fixed::ZERO, 0);
        }
    }

    fn meet_floor_and_ceiling(&mut self, stood: bool, step: &mut Step) {
        let (speed, status) = (self.velocity.y, &mut self.status);
        status.is_grounded = step.contacts.floor.is_some() && speed >= Fixed::ZERO;
        if step.contacts.ceiling.is_some() {
            // A swimmer or climber who presses against a ceiling is not hit again and again.
            let is_bump = status.is_jumping || !(status.is_climbing || self.is_wet);
            (self.velocity.y, status.is_jumping) = (Fixed::ZERO, false);
            if is_bump {
                step.report(Event::HitHead { at: Point::new(self.center().x, self.position().y) });
            }
        } else if status.is_grounded {
            (status.is_jumping, status.is_climbing, self.body.subpixel.y) = (false, false, 0);
            self.velocity =
                Vector::new(self.velocity.x - std::mem::take(&mut self.drift), Fixed::ZERO);
            self.touch_down();
            if !stood {
                step.report(Event::Landed { at: self.feet(), speed });
            }
        }
    }

    fn leave_lift(&mut self, lift_velocity: Vector) {
        let kept = lift_velocity * self.tuning().lift_momentum;
        let boost = if self.status.is_jumping { kept.y.min(Fixed::ZERO) } else { Fixed::ZERO };
        self.drift = kept.x;
        self.velocity = limit_velocity(self.velocity + Vector::new(kept.x, boost));
    }

    fn watch_water(&mut self, terrain: &Terrain, speed: Fixed, step: &mut Step) {
        let crossed = terrain.scan::<Y>(Plane::WATER, Area::clipping(step.trail.bounds()), 1);
        let is_wet = crossed.is_some() && terrain.touches(Role::Water, self.rect());
        let was_wet = std::mem::replace(&mut self.is_wet, is_wet);
        let Some((depth, _)) = crossed else { return };
        let fell_through = !was_wet && !is_wet && step.trail.touches_role(terrain, Role::Water);
        if was_wet != is_wet || fell_through {
            let at = Point::new(self.center().x, step.trail.bounds().y + depth);
            step.report(Event::Splashed { at, speed, entering: !was_wet });
        }
    }

    fn watch_hazards(&self, terrain: &Terrain, step: &mut Step) {
        step.hurt = self.feel.hurt_shapes.as_ref().map(|[left, right]| {
            let (own, hurt) = (self.body.size(), right.size());
            let (spare, y) = (own.w - hurt.w, own.h - hurt.h);
            match self.facing < 0 {
                true => (left.clone(), Point::new(spare - spare / 2, y)),
                false => (right.clone(), Point::new(spare / 2, y)),
            }
        });
        step.contacts.hazard = step.hurt_trail().touches_role(terrain, Role::Hazard);
        if step.contacts.hazard {
            step.report(Event::TouchedHazard { at: self.center() });
        }
    }

    fn seen_motion(&self, decided: Option<Motion>, intent: Intent) -> Motion {
        match decided {
            Some(motion @ (Motion::Dash | Motion::Swim)) => motion,
            _ if self.status.is_climbing => Motion::Climb,
            _ if self.status.is_grounded && intent.x != 0 => Motion::Run,
            _ if self.status.is_grounded => Motion::Idle,
            Some(Motion::WallSlide) => Motion::WallSlide,
            _ if self.velocity.y < Fixed::ZERO => Motion::Jump,
            _ => Motion::Fall,
        }
    }

    /// The middle third of the box's columns, which must be on a ladder or in water to count.
    pub(super) fn core(&self) -> Area {
        let area = Area::at(self.position(), self.body.size());
        area.grown(-(area.length(X) / 3), 0)
    }
}
