//! The companion cube: it follows the hero, is flown by the player, or hangs still as a platform.

use pixelpond_geom::{Fixed, Point, Rect, Size, TICKS_PER_SECOND, Vector, stable_hash};
use pixelpond_physics::{Solid, SolidId};

use super::world::CUBE;
use super::{Layout, Platformer, World};
use crate::{Button, Controls, Event};

/// Its buttons do nothing for this long after a change of mode.
pub(super) const SETTLE_TICKS: u32 = 30;
/// How long it stays fixed.
pub(super) const FIXED_TICKS: u32 = 300;
const FLIGHT_TILES_A_SECOND: i32 = 4;
const TICKS_TO_TOP_SPEED: i32 = 12;
const GLIDE: Fixed = Fixed::ratio(4, 5);
/// From farther than this a following cube passes through walls.
const FAR_TILES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Following,
    Flown,
    Fixed,
}

stable_hash!(enum Mode);

#[derive(Clone, Debug)]
pub(super) struct Cube {
    pub rect: Rect,
    pub mode: Mode,
    /// Ticks in this mode.
    pub age: u32,
    pub velocity: Vector,
    remainder: Vector,
    /// Active while it is fixed.
    solid: SolidId,
}

stable_hash!(Cube { rect, mode, age, velocity, remainder, solid });

impl Cube {
    pub fn new(layout: &Layout, world: &mut World, hero: Rect) -> Self {
        let rect = perch(layout, world, hero);
        let solid = world.solids.add(Solid::new(rect).in_groups(CUBE));
        world.set_active(solid, false);
        let (velocity, remainder) = (Vector::ZERO, Vector::ZERO);
        Self { rect, mode: Mode::Following, age: 0, velocity, remainder, solid }
    }

    pub fn is_following(&self) -> bool {
        self.mode == Mode::Following
    }

    fn change(&mut self, mode: Mode, world: &mut World) {
        (self.mode, self.age) = (mode, 0);
        (self.velocity, self.remainder) = (Vector::ZERO, Vector::ZERO);
        if let Some(solid) = world.solids.get_mut(self.solid) {
            solid.teleport(self.rect.position());
            solid.set_active(mode == Mode::Fixed);
        }
    }

    /// The mode that the buttons or the clock ask for, if it is another.
    fn wanted(&self, controls: Controls, is_in_wall: impl Fn() -> bool) -> Option<Mode> {
        match self.mode {
            _ if self.age <= SETTLE_TICKS => None,
            Mode::Flown if controls.holds(Button::CUBE) => Some(Mode::Fixed),
            _ if controls.holds(Button::CUBE) && !is_in_wall() => Some(Mode::Flown),
            _ if controls.holds(Button::RECALL) => Some(Mode::Following),
            Mode::Fixed if self.age >= FIXED_TICKS => Some(Mode::Following),
            _ => None,
        }
    }

    fn fly(&mut self, controls: Controls, tile: i32, is_blocked: impl Fn(Rect) -> bool) {
        let top = Fixed::ratio(FLIGHT_TILES_A_SECOND * tile, TICKS_PER_SECOND);
        let steer = |speed: Fixed, first: Button, second: Button| {
            let gain = (top + Fixed::from_bits(TICKS_TO_TOP_SPEED.into())) / TICKS_TO_TOP_SPEED;
            match (controls.holds(first), controls.holds(second)) {
                (true, _) => speed.approach(-top, gain),
                (_, true) => speed.approach(top, gain),
                _ => speed * GLIDE,
            }
        };
        let x = steer(self.velocity.x, Button::LEFT, Button::RIGHT);
        self.velocity = Vector::new(x, steer(self.velocity.y, Button::UP, Button::DOWN));
        let stopped = self.slide(&is_blocked);
        let wish = controls.direction();
        if stopped != Point::ZERO && stopped == wish && wish.x * wish.y == 0 {
            self.line_up(wish, tile / 4, &is_blocked);
        }
    }

    /// A gap of one tile is exactly as wide as the cube, so a near miss is steered into it.
    fn line_up(&mut self, heading: Point, reach: i32, is_blocked: &impl Fn(Rect) -> bool) {
        let across = Point::new(heading.y.abs(), heading.x.abs());
        let fits = |shift: Point| {
            let aside = self.rect.moved(shift);
            !is_blocked(aside.union(self.rect)) && !is_blocked(aside.moved(heading))
        };
        let mut shifts = (1..=reach).flat_map(|far| [(far, -across), (far, across)]);
        if let Some((_, side)) = shifts.find(|&(far, side)| fits(side * far)) {
            self.rect = self.rect.moved(side);
        }
    }

    fn follow(&mut self, layout: &Layout, world: &World, hero: Rect, facing: i32) {
        let tile = layout.tile;
        let is_blocked = |rect| layout.stops_flight(world, rect);
        let feet = Vector::new(middle(hero).x, hero.bottom().into());
        let target = feet - Vector::new((facing * tile).into(), Fixed::ratio(9 * tile, 10));
        let gap = target - middle(self.rect) - self.remainder;
        let tiles = gap.length() / tile;
        self.velocity = gap * tiles.min(4.into()) / TICKS_PER_SECOND;
        if tiles > FAR_TILES.into() {
            let limit = Fixed::from(4 * tile);
            if self.velocity.length() > limit {
                self.velocity = self.velocity.with_length(limit);
            }
            self.slide(&|_| false);
        } else if is_blocked(self.rect) {
            // The place behind the hero may be in a wall too, so it makes for one that is not.
            let way_out =
                Vector::from(perch(layout, world, hero).position() - self.rect.position());
            self.velocity =
                way_out.with_length(way_out.length().min(Fixed::ratio(tile, 4).max(2.into())));
            self.slide(&|_| false);
        } else {
            self.slide(&is_blocked);
        }
    }

    /// Moves by the velocity, a pixel along each axis in turn, so that pressing along a wall finds
    /// every gap. Returns the direction in which it was stopped.
    fn slide(&mut self, is_blocked: &impl Fn(Rect) -> bool) -> Point {
        let exact = self.remainder + self.velocity;
        let (mut left, mut stopped) = (exact.trunc(), Point::ZERO);
        self.remainder = exact - left.into();
        if left == Point::ZERO || !is_blocked(self.rect.union(self.rect.moved(left))) {
            self.rect = self.rect.moved(left);
            return stopped;
        }
        while left != Point::ZERO {
            for step in [Point::new(left.x.signum(), 0), Point::new(0, left.y.signum())] {
                left -= step;
                if step != Point::ZERO && is_blocked(self.rect.moved(step)) {
                    stopped += step;
                } else {
                    self.rect = self.rect.moved(step);
                }
            }
        }
        Point::new(stopped.x.signum(), stopped.y.signum())
    }
}

fn middle(rect: Rect) -> Vector {
    Vector::from(rect.position()) + Vector::from((rect.w, rect.h)) / 2
}

/// A free place for the cube that covers the hero.
fn perch(layout: &Layout, world: &World, hero: Rect) -> Rect {
    let usual = Rect::standing_on(hero.bottom_center(), Size::new(layout.tile, layout.tile));
    let columns = [usual.x, hero.x, hero.right() - usual.w];
    let places =
        [usual.y, hero.y].into_iter().flat_map(|y| columns.map(|x| Rect { x, y, ..usual }));
    { places }.find(|&place| !layout.stops_flight(world, place)).unwrap_or(usual)
}

impl Platformer {
    pub(super) fn is_cube_flown(&self) -> bool {
        self.flown_cube().is_some()
    }

    pub(super) fn flown_cube(&self) -> Option<Rect> {
        self.cube.as_ref().filter(|cube| cube.mode == Mode::Flown).map(|cube| cube.rect)
    }

    pub(super) fn step_cube(&mut self, controls: Controls, events: &mut Vec<Event>) {
        let Self { cube: Some(cube), layout, world, hero, tick, .. } = self else { return };
        cube.age = cube.age.saturating_add(1);
        if let Some(mode) = cube.wanted(controls, || layout.stops_flight(world, cube.rect)) {
            if mode != cube.mode {
                let name = if mode == Mode::Following { Event::RECALL } else { Event::CUBE };
                events.push(Event::new(name, cube.rect.center()));
            }
            cube.change(mode, world);
        }
        match cube.mode {
            Mode::Following => cube.follow(layout, world, hero.rect(), hero.facing()),
            Mode::Flown => {
                let bounds = layout.level.world_bounds().union(cube.rect);
                let is_blocked =
                    |rect| !bounds.contains_rect(rect) || layout.stops_flight(world, rect);
                cube.fly(controls, layout.tile, is_blocked);
            }
            Mode::Fixed => {}
        }
        if layout.saws.iter().any(|saw| saw.cuts_rect(*tick, cube.rect)) {
            events.push(Event::new(Event::EXPLODE, cube.rect.center()));
            cube.rect = perch(layout, world, hero.rect());
            cube.change(Mode::Following, world);
        }
    }
}
