//! Pushing squares.

use pixelpond_geom::{Fixed, Point};

use super::{Hero, Motion};
use crate::area::{Area, X, Y, along};
use crate::mover::{Probe, Stops};
use crate::{Contact, Solids, Squares, Terrain};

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
            let hit = self.probe(ground, squares).scan::<X>(self.position(), sign, 1, Stops::SOLID);
            if hit.is_some_and(|hit| matches!(hit.contact, Contact::Square(_))) {
                self.velocity.x = self.velocity.x.clamp(-push, push);
            }
            self.clear_way::<X>(ground, squares);
        }
        if self.velocity.y < Fixed::ZERO {
            self.clear_way::<Y>(ground, squares);
        }
    }

    /// Raises the squares that the hero's head has been lifted into.
    pub(super) fn lift_squares(&self, ground: Ground<'_>, squares: &mut Squares, carried: Point) {
        let top = self.position().y;
        let head = Area::at(self.position() - Point::new(0, carried.y), self.body.size());
        for _ in 0..if carried.y < 0 { BREADTH } else { 0 } {
            let probe = Probe { start: head.min.into(), ..self.probe(ground, squares) };
            let hit = probe.scan_area::<Y>(head.ahead::<Y>(-1, -carried.y), -1, Stops::SOLID);
            let Some((gap, Contact::Square(id))) = hit.map(|hit| (hit.gap, hit.contact)) else {
                return;
            };
            if squares.push::<Y>(ground, id, top - (head.min[Y] - gap), STRENGTH) == 0 {
                return;
            }
        }
    }

    fn clear_way<const A: usize>(&self, ground: Ground<'_>, squares: &mut Squares) {
        let distance = along::<A>({ self.body.subpixel }.advance(self.velocity));
        let (sign, reach) = (distance.signum(), distance.abs());
        for _ in 0..BREADTH {
            let hit =
                self.probe(ground, squares).scan::<A>(self.position(), sign, reach, Stops::SOLID);
            let Some((gap, Contact::Square(id))) = hit.map(|hit| (hit.gap, hit.contact)) else {
                return;
            };
            if squares.push::<A>(ground, id, sign * (reach - gap), STRENGTH) == 0 {
                return;
            }
        }
    }

    fn probe<'a>(&'a self, (terrain, solids): Ground<'a>, squares: &'a Squares) -> Probe<'a> {
        self.body.probe((terrain, solids, squares).into())
    }
}
