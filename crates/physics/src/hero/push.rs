//! Pushing squares.

use pixelpond_geom::{Fixed, Point};

use super::{Hero, Motion};
use crate::area::{Area, X, Y, along};
use crate::mover::{Hit, Probe, Stops, Walker};
use crate::{Contact, Solids, SquareId, Squares, Terrain};

/// How many squares in a row, or on the head, the hero can move.
const STRENGTH: u32 = 4;

/// How many squares can touch one side of the hero and all be pushed.
const BREADTH: usize = 8;

type Ground<'a> = (&'a Terrain, &'a Solids);

impl Hero {
    /// Clears squares out of the way of this tick's move, as far as they will go.
    pub(super) fn push_squares(
        &mut self,
        ground: Ground<'_>,
        squares: &mut Squares,
        motion: Option<Motion>,
    ) {
        let has_footing = self.status.is_grounded || motion == Some(Motion::Swim);
        let (push, sign) = (self.feel.push, self.velocity.x.signum());
        if has_footing && push > Fixed::ZERO && sign != 0 {
            if self.square_ahead::<X>(ground, squares, sign, 1).is_some() {
                self.velocity.x = self.velocity.x.clamp(-push, push);
            }
            self.clear_way::<X>(ground, squares);
        }
        if self.velocity.y < Fixed::ZERO {
            self.clear_way::<Y>(ground, squares);
        }
    }

    /// Shoves aside the squares that a ride along `A` has taken the hero into.
    pub(super) fn displace_squares<const A: usize>(
        &self,
        ground: Ground<'_>,
        squares: &mut Squares,
        ride: Point,
    ) {
        let (own, sign) = (Area::at(self.position(), self.body.size()), along::<A>(ride).signum());
        for _ in 0..if sign == 0 { 0 } else { BREADTH } {
            let probe = Probe { start: self.position() - ride, ..self.probe(ground, squares) };
            let Some((gap, id)) = as_square(probe.scan_area::<A>(own, sign, Stops::SOLID)) else {
                return;
            };
            // One that lies deeper than the ride was long was run into along the other axis.
            let depth = own.length(A) - gap;
            if depth > along::<A>(ride).abs()
                || squares.push::<A>(ground, id, sign * depth, STRENGTH) == 0
            {
                return;
            }
        }
    }

    fn clear_way<const A: usize>(&self, ground: Ground<'_>, squares: &mut Squares) {
        let distance = along::<A>({ self.body.subpixel }.advance(self.velocity));
        let (sign, reach) = (distance.signum(), distance.abs());
        for _ in 0..BREADTH {
            let Some((gap, id)) = self.square_ahead::<A>(ground, squares, sign, reach) else {
                return;
            };
            if squares.push::<A>(ground, id, sign * (reach - gap), STRENGTH) == 0 {
                return;
            }
        }
    }

    /// The square that would end a move of `reach` pixels along `A`, and the distance to it.
    fn square_ahead<const A: usize>(
        &self,
        ground: Ground<'_>,
        squares: &Squares,
        sign: i32,
        reach: i32,
    ) -> Option<(i32, SquareId)> {
        let mut walker = Walker::new(self.probe(ground, squares), self.body.gait, |_| {});
        if A == Y {
            return as_square(walker.probe.scan::<Y>(self.position(), sign, reach, Stops::SOLID));
        }
        let contact = walker.walk(sign * reach, true)?;
        as_square(Some(Hit { gap: (walker.at.x - self.position().x).abs(), contact }))
    }

    fn probe<'a>(&'a self, (terrain, solids): Ground<'a>, squares: &'a Squares) -> Probe<'a> {
        self.body.probe((terrain, solids, squares).into())
    }
}

fn as_square(hit: Option<Hit>) -> Option<(i32, SquareId)> {
    match hit? {
        Hit { gap, contact: Contact::Square(id) } => Some((gap, id)),
        _ => None,
    }
}
