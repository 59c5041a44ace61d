//! An acorn's flight. The game, the aiming dots and the rival's planning all use this one step.

use pixelpond::physics::Surroundings;
use pixelpond::{Angle, Fixed, Point, Rect, Role, Terrain, Vector, stable_hash};

const GRAVITY: Fixed = Fixed::ratio(1, 10);
/// The ticks that a full charge takes.
pub const FULL_POWER: i32 = 80;

/// How an acorn is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    /// Above the horizontal.
    pub degrees: i32,
    pub power: i32,
}
stable_hash!(Throw { degrees, power });

#[derive(Clone, Copy, Debug)]
pub struct Acorn {
    pub at: Vector,
    pub velocity: Vector,
}
stable_hash!(Acorn { at, velocity });

pub enum Landing {
    Burst(Point),
    Sank(Point),
    Lost,
}

impl Acorn {
    pub fn thrown(from: Point, facing: i32, throw: Throw) -> Self {
        let mut way = Angle::from_degrees(-throw.degrees).direction();
        way.x = way.x * facing;
        let speed = Fixed::ONE + Fixed::ratio(6 * throw.power, FULL_POWER);
        Self { at: from.into(), velocity: way * speed }
    }

    /// Flies for one tick. Of the frogs, it bursts only on `target`.
    pub fn fly(&mut self, terrain: &Terrain, wind: i32, target: Rect) -> Option<Landing> {
        let from = self.at.round();
        self.velocity += Vector::new(Fixed::ratio(wind, 400), GRAVITY);
        self.at += self.velocity;
        let to = self.at.round();
        if let Some(hit) = Surroundings::new(terrain).cast_ray(from, to) {
            Some(Landing::Burst(hit.point))
        } else if target.grown(2, 2).contains(to) {
            Some(Landing::Burst(to))
        } else if terrain.roles_at(to).contains(Role::Water) {
            Some(Landing::Sank(to))
        } else {
            (to.y > terrain.bounds().bottom()).then_some(Landing::Lost)
        }
    }

    /// How far from `target` it will burst, if it bursts.
    pub fn miss(mut self, terrain: &Terrain, wind: i32, target: Rect) -> Option<Fixed> {
        loop {
            match self.fly(terrain, wind, target) {
                Some(Landing::Burst(at)) => {
                    return Some(Vector::from(at - target.center()).length());
                }
                Some(_) => return None,
                None => {}
            }
        }
    }
}
