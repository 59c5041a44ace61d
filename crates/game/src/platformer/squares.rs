//! Putting down loose squares.

use pixelpond_geom::{Fixed, Rect, Size, Vector};
use pixelpond_physics::SquareEvent;

use super::{Platformer, World};
use crate::{Button, Controls, Event};

/// With more than this many of the hero's squares about, the oldest vanishes.
pub(super) const MOST_SQUARES: usize = 12;

impl Platformer {
    pub(super) fn step_squares(&mut self, controls: Controls, events: &mut Vec<Event>) {
        let holds = self.layout.has_squares && controls.holds(Button::SQUARE);
        if !std::mem::replace(&mut self.held_square, holds) && holds {
            self.put_down_square(controls, events);
        }
        let World { terrain, solids, squares } = &mut self.world;
        if squares.is_empty() {
            return;
        }
        for event in squares.step(terrain, solids, &[self.hero.rect()]) {
            events.push(match *event {
                SquareEvent::Splashed { at, speed, .. } => {
                    Event::new(Event::SPLASH, at).moving(Vector::from((0, speed)))
                }
                SquareEvent::Crushed { at, .. } => Event::new(Event::CRUMBLE, at),
                _ => continue,
            });
        }
        squares.retain(|square| !self.layout.is_lost(square.rect()));
    }

    fn put_down_square(&mut self, controls: Controls, events: &mut Vec<Event>) {
        let Some(place) = self.room_for_square() else { return };
        let World { terrain, solids, squares } = &mut self.world;
        let Some(square) = squares.spawn(terrain, solids, place.center()) else { return };
        // On the run it is tossed ahead, so that the hero does not trip over it.
        if controls.direction().x != 0 && self.hero.velocity().x != Fixed::ZERO {
            let lift = Fixed::ratio(-self.layout.tile, 8);
            squares.set_velocity(square, Vector::new(self.hero.velocity().x * 3 / 2, lift));
        }
        events.push(Event::new(Event::SQUARE, place.center()));
        let own = || {
            squares.iter().map(|square| square.id()).filter(|id| !self.layout.squares.contains(id))
        };
        let oldest = own().next().filter(|_| own().count() > MOST_SQUARES);
        oldest.map(|oldest| squares.remove(oldest));
    }

    /// In front of the hero; failing that, behind.
    fn room_for_square(&self) -> Option<Rect> {
        let (hero, side) = (self.hero.rect(), self.world.squares.settings().size_px);
        let beside = |facing: i32| {
            let x = if facing < 0 { hero.x - side } else { hero.right() };
            // A slope may leave room only higher up.
            let rises = [0, side / 2, side].into_iter();
            rises.map(move |rise| {
                Rect::at((x, hero.bottom() - side - rise).into(), Size::new(side, side))
            })
        };
        let mut places = beside(self.hero.facing()).chain(beside(-self.hero.facing()));
        places.find(|&place| !self.world.is_solid(place))
    }
}
