//! Rockets, which fly straight at the hero from their pads.

use pixelpond_geom::{Fixed, Point, Rect, Vector, stable_hash};
use pixelpond_physics::Step;

use super::{Layout, Platformer};
use crate::Event;

const TILES_A_SECOND: i32 = 6;
/// How long an explosion lasts: 0.6 s.
pub(super) const EXPLOSION_TICKS: u32 = 36;

#[derive(Debug)]
pub(super) struct Pad {
    pub piece: usize,
    speed: Fixed,
    /// It holds its fire while the hero is farther away than this.
    range: Option<i32>,
}

impl Pad {
    pub fn new(layout: &Layout, piece: usize) -> Self {
        let dials = layout.dials(piece);
        // No faster than its own length in a tick, so that it skips nothing.
        let speed = dials.speed("speed", TILES_A_SECOND).min(layout.rocket_shape.size().w.into());
        Self { piece, speed, range: dials.length("range").filter(|&range| range > 0) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rocket {
    pub center: Vector,
    /// Zero while it waits on its pad.
    pub velocity: Vector,
    /// Ticks left of its explosion; zero while it is whole.
    pub exploding: u32,
}

stable_hash!(Rocket { center, velocity, exploding });

impl Rocket {
    pub fn new(layout: &Layout, pad: &Pad) -> Self {
        let center = layout.pieces[pad.piece].rect.center().into();
        Self { center, velocity: Vector::ZERO, exploding: 0 }
    }

    pub fn rect(&self, layout: &Layout) -> Rect {
        Rect::around(self.center.round(), layout.rocket_shape.size())
    }

    pub fn is_flying(&self) -> bool {
        self.exploding == 0 && self.velocity != Vector::ZERO
    }

    /// Returns whether it is in the air.
    fn advance(&mut self, layout: &Layout, pad: &Pad, target: Point, is_off: bool) -> bool {
        if self.exploding > 1 {
            self.exploding -= 1;
            return false;
        } else if self.exploding == 1 {
            *self = Self::new(layout, pad);
        }
        let aim = Vector::from(target) - self.center;
        let is_too_far = || pad.range.is_some_and(|range| aim.length() > range.into());
        if !self.is_flying() && (is_off || is_too_far()) {
            return false;
        }
        self.velocity = aim.with_length(pad.speed);
        self.center += self.velocity;
        true
    }
}

impl Platformer {
    pub(super) fn step_rockets(&mut self, step: &Step, events: &mut Vec<Event>) {
        for index in 0..self.rockets.len() {
            let (layout, pad) = (&*self.layout, &self.layout.rocket_pads[index]);
            let is_off = self.is_switched(pad.piece);
            let rocket = &mut self.rockets[index];
            if !rocket.advance(layout, pad, self.hero.center(), is_off) {
                continue;
            }
            let rect = rocket.rect(layout);
            let is_shielded = self.cube.as_ref().is_some_and(|cube| cube.rect.overlaps(rect));
            let hits =
                step.hurt_trail().touches_mask(layout.rocket_shape.at_point(rect.position()));
            if hits || is_shielded || layout.stops_flight(&self.world, rect) {
                rocket.exploding = EXPLOSION_TICKS;
                events.push(Event::new(Event::EXPLODE, rect.center()).moving(rocket.velocity));
                if layout.bites.is_some() {
                    let crater = Rect::around(rect.center(), layout.crater.size());
                    self.world.terrain.dig_diggable(layout.crater.at_point(crater.position()));
                }
            }
            if hits {
                self.kill(events);
            }
        }
    }
}
