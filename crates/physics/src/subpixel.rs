//! The fraction of a pixel that has been asked for but not yet moved.

use pixelpond_geom::{Fixed, Point, Vector, stable_hash};

use crate::{Contacts, MAX_COORDINATE};

const ONE: i64 = Fixed::ONE.to_bits();

/// In 1/65536 of a pixel, signed, so that left mirrors right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subpixel {
    pub x: i32,
    pub y: i32,
}

stable_hash!(Subpixel { x, y });

impl Subpixel {
    pub fn vector(self) -> Vector {
        Vector::new(Fixed::from_bits(self.x.into()), Fixed::from_bits(self.y.into()))
    }

    /// Adds `delta`, and takes out the whole pixels.
    #[inline]
    pub fn advance(&mut self, delta: Vector) -> Point {
        const FARTHEST: i64 = MAX_COORDINATE as i64 * 2 * ONE;
        let split = |kept: &mut i32, delta: Fixed| {
            let total = delta.to_bits().clamp(-FARTHEST, FARTHEST) + i64::from(*kept);
            *kept = (total % ONE) as i32;
            (total / ONE) as i32
        };
        Point::new(split(&mut self.x, delta.x), split(&mut self.y, delta.y))
    }

    /// The same in 32 bits, which is quicker, for less than 16,384 pixels along each axis.
    #[inline(always)]
    pub fn advance_briefly(&mut self, delta: Vector) -> Option<Point> {
        let [x, y] = [delta.x.to_bits(), delta.y.to_bits()];
        if (x.wrapping_add(1 << 30) | y.wrapping_add(1 << 30)) as u64 >= 1 << 31 {
            return None;
        }
        let (x, y, one) = (x as i32 + self.x, y as i32 + self.y, ONE as i32);
        (self.x, self.y) = (x % one, y % one);
        Some(Point::new(x / one, y / one))
    }

    /// Drops the fractions that point into what a move met.
    #[inline]
    pub fn stop_at(&mut self, contacts: &Contacts) {
        let stopped_y = contacts.ceiling.is_some() | (contacts.floor.is_some() & (self.y > 0));
        self.x = if contacts.wall.is_some() { 0 } else { self.x };
        self.y = if stopped_y | contacts.hit_floor { 0 } else { self.y };
    }
}

/// The nearest velocity of at most 2²⁰ pixels a tick along each axis.
#[inline]
pub(crate) fn limit_velocity(velocity: Vector) -> Vector {
    const FASTEST: Fixed = Fixed::from_int(1 << 20);
    Vector::new(velocity.x.clamp(-FASTEST, FASTEST), velocity.y.clamp(-FASTEST, FASTEST))
}
