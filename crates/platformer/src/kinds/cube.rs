//! The companion cube: it follows the hero, is flown by the player, or hangs still as a platform.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size, TICKS_PER_SECOND, Vector, stable_hash};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::SolidId;
use pixelpond_rules::palette::SKY;
use pixelpond_rules::{Button, Controls, Event, Outline};

use crate::game::{
    AddShape, Arrival, Behaviour, Depth, Painter, Phase, Pilot, Platformer, REACH_TILES, Spec,
    Tool, Turn, WARM, pick,
};
use crate::pool::ActorState;
use crate::world::CUBE;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    arrival: Arrival::WithHero(Level::has_cube),
    moves_itself: true,
    depth: Depth::Companions,
    sprites: &[("cube", &["follow", "flown", "fixed"])],
    tool: Some(Tool { is_at_hand: |game| game.cube().is_some(), apply: place }),
    ..Spec::new(Kind::Cube, |_| Box::new(Companion))
};

/// The most tiles that the search looks at for a way to fly.
const MOST_TILES: usize = 1200;
const LONGEST_LEG: i32 = 900;
/// Its buttons do nothing for this long after a change of mode.
const SETTLE_TICKS: u32 = 30;
/// How long it stays fixed.
const FIXED_TICKS: u32 = 300;
const FLIGHT_TILES_A_SECOND: i32 = 4;
const TICKS_TO_TOP_SPEED: i32 = 12;
const GLIDE: Fixed = Fixed::ratio(4, 5);
/// From farther than this a following cube passes through walls.
const FAR_TILES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Following,
    Flown,
    Fixed,
}

stable_hash!(enum Mode);

/// Its actor's state, under the names that it has here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cube {
    rect: Rect,
    mode: Mode,
    /// Ticks in this mode.
    age: u32,
    velocity: Vector,
    remainder: Vector,
    /// Active while it is fixed.
    solid: SolidId,
}

stable_hash!(Cube { rect, mode, age, velocity, remainder, solid });

impl Platformer {
    /// The cube's box, if the level has the cube.
    #[inline]
    pub fn cube(&self) -> Option<Rect> {
        Cube::of(self).map(|cube| cube.rect)
    }
}

/// The cube's box, unless it only follows the hero.
pub(super) fn set_down(game: &Platformer) -> Option<Rect> {
    Cube::of(game).filter(|cube| cube.mode != Mode::Following).map(|cube| cube.rect)
}

#[derive(Debug)]
struct Companion;

impl Behaviour for Companion {
    fn arrive(&self, slot: usize, turn: &mut Turn) {
        turn.game.actors.teleport(slot, perch(turn.game).position());
        turn.game.add_solid(slot, |solid| solid.in_groups(CUBE));
        turn.game.set_solid(slot, false);
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        let Some(mut cube) = Cube::read(&turn.game.actors[slot]) else { return };
        cube.age = cube.age.saturating_add(1);
        if let Some(mode) = cube.wanted(turn.controls, || turn.game.stops_flight(cube.rect)) {
            if mode != cube.mode {
                turn.report(
                    if mode == Mode::Following { Event::RECALL } else { Event::CUBE },
                    cube.rect,
                );
            }
            cube.change(mode, turn.game);
        }
        let game = &*turn.game;
        match cube.mode {
            Mode::Following => cube.follow(game),
            Mode::Flown => {
                let bounds = game.layout.bounds.union(cube.rect);
                cube.fly(turn.controls, game.layout.tile, |rect| {
                    !bounds.contains_rect(rect) || game.stops_flight(rect)
                });
            }
            Mode::Fixed => {}
        }
        let cuts = |saw: &ActorState| {
            saw.is_here() && game.layout.class(saw).behaviour.cuts(saw, game.tick, cube.rect)
        };
        if game.actors.of_kind(Kind::MovingSpikes).any(cuts) {
            turn.report(Event::EXPLODE, cube.rect);
            cube.rect = perch(turn.game);
            cube.change(Mode::Following, turn.game);
        }
        turn.game.steered = turn.game.actors.edit(slot, |actor| {
            actor.body.teleport(cube.rect.position());
            (actor.mode, actor.timer) = (cube.mode as u8, cube.age);
            (actor.velocity, actor.point) = (cube.velocity, cube.remainder);
            (cube.mode == Mode::Flown).then_some(actor.id)
        });
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let Some(Cube { rect, mode, age, .. }) = Cube::read(actor) else { return };
        let look = painter.filling("cube".into());
        match mode {
            Mode::Following => {
                let faces_left = painter.game.hero.center().x < rect.center().x;
                painter.stage.sprite(look.tag("follow").mirrored(faces_left), rect);
            }
            Mode::Flown => {
                painter.halo(look, rect.center(), 4, SKY);
                painter.stage.sprite(look.tag("flown"), rect);
            }
            Mode::Fixed => {
                painter.halo(look, rect.center(), 3, WARM);
                let is_blinking =
                    age + 45 > FIXED_TICKS && (age / 4 % 2 == 0 || painter.stage.is_calm());
                let sprite = painter.stage.sprite(look.tag("fixed").age(age.into()), rect);
                sprite.tint.a = if is_blinking { 150 } else { 255 };
            }
        }
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        add(Outline::Sensor(actor.rect()), None);
    }
}

impl Cube {
    #[inline]
    pub fn of(game: &Platformer) -> Option<Self> {
        game.actors.of_kind(Kind::Cube).next().and_then(Self::read)
    }

    /// `None` once it is beaten.
    #[inline]
    fn read(actor: &ActorState) -> Option<Self> {
        let mode = [Mode::Following, Mode::Flown, Mode::Fixed][usize::from(actor.mode)];
        let ActorState { timer: age, velocity, point: remainder, .. } = *actor;
        Some(Self { rect: actor.rect(), mode, age, velocity, remainder, solid: actor.solid? })
    }

    fn change(&mut self, mode: Mode, game: &mut Platformer) {
        (self.mode, self.age) = (mode, 0);
        (self.velocity, self.remainder) = (Vector::ZERO, Vector::ZERO);
        if let Some(solid) = game.world.solids.get_mut(self.solid) {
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

    fn follow(&mut self, game: &Platformer) {
        let (tile, hero, facing) = (game.layout.tile, game.hero.rect(), game.hero.facing());
        let is_blocked = |rect| game.stops_flight(rect);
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
            let way_out = Vector::from(perch(game).position() - self.rect.position());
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
fn perch(game: &Platformer) -> Rect {
    let (hero, tile) = (game.hero.rect(), game.layout.tile);
    let usual = Rect::standing_on(hero.bottom_center(), Size::new(tile, tile));
    let columns = [usual.x, hero.x, hero.right() - usual.w];
    let places =
        [usual.y, hero.y].into_iter().flat_map(|y| columns.map(|x| Rect { x, y, ..usual }));
    { places }.find(|&place| !game.stops_flight(place)).unwrap_or(usual)
}

/// The route search's use of it: flies it to where it may help, and fixes it there.
fn place(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
    let tile = pilot.game.layout.tile;
    let gap = |game: &Platformer| Some(game.cube()?.center() - game.hero.center());
    let is_near =
        |game: &Platformer| gap(game).is_some_and(|gap| gap.x.abs().max(gap.y.abs()) < 3 * tile);
    let is_ready = |game: &Platformer| Cube::of(game).is_some_and(|cube| cube.age >= SETTLE_TICKS);
    let goal = (0..8)
        .find_map(|_| choose(pilot, toward, rng).filter(|&goal| is_free(&pilot.game, goal)))?;
    pilot.hold_until(Controls::NONE, 60, is_ready)?;
    if cube(pilot).mode == Mode::Fixed && !is_near(&pilot.game) && rng.chance(3, 4) {
        pilot.tick(Button::RECALL)?;
    }
    let is_at_hand = |game: &Platformer| {
        Cube::of(game).is_some_and(|cube| {
            cube.mode != Mode::Following || is_near(game) && is_free(game, cube.rect)
        })
    };
    pilot.hold_until(Controls::NONE, 240, |game| is_ready(game) && is_at_hand(game))?;
    pilot.hold_until(Button::CUBE.into(), 2, |game| game.steered.is_some())?;

    let stops = way_to(&pilot.game, cube(pilot).rect, goal)?;
    let mut next = 0;
    while next < stops.len() {
        let (here, game) = (cube(pilot).rect, &pilot.game);
        next +=
            stops[next + 1..].iter().take_while(|&&stop| is_free(game, stop.union(here))).count();
        fly_to(pilot, stops[next].position())?;
        next += 1;
    }
    pilot.hold_until(Controls::NONE, 60, is_ready)?;
    pilot.tick(Button::CUBE)
}

fn cube(pilot: &Pilot) -> Cube {
    Cube::of(&pilot.game).expect("the cube is suggested only in a game that has one")
}

fn is_free(game: &Platformer, rect: Rect) -> bool {
    game.layout.bounds.contains_rect(rect) && !game.stops_flight(rect)
}

/// On a switch, across a laser, or where it makes a step.
fn choose(pilot: &Pilot, toward: Point, rng: &mut Rng) -> Option<Rect> {
    let game = &pilot.game;
    let (hero, tile) = (game.hero.rect(), game.layout.tile);
    let reach = hero
        .union(Rect::at(toward, hero.size()))
        .grown(REACH_TILES / 4 * tile, REACH_TILES / 4 * tile);
    let size = cube(pilot).rect.size();
    let lane = |laser| game.layout.class(laser).behaviour.lane(laser, game).map(|it| (laser, it));
    let lasers = game
        .actors
        .of_kind(Kind::Laser)
        .filter_map(lane)
        .filter(|(_, (lane, _))| lane.overlaps(reach));
    let lasers: Vec<_> = lasers.map(|(laser, (_, way))| (laser.rect().center(), way)).collect();
    match rng.range(0..3) {
        0 if let Some(switch) = pick(&pilot.switches(), rng) => {
            let feet = switch.bottom_center() - Point::new(0, pick(&[0, 0, switch.h], rng)?);
            Some(Rect::standing_on(feet, size))
        }
        1 if let Some((source, way)) = pick(&lasers, rng) => {
            let along = if rng.chance(1, 2) { rng.range(0..3) } else { rng.range(0..REACH_TILES) };
            Some(Rect::around(source + way * (along * tile), size))
        }
        _ => {
            let tuning = game.hero.tuning();
            let height = tuning.jump_height_px.trunc();
            let length = (tuning.run_speed * tuning.jump_ticks * 2 / 60).trunc().max(2 * tile);
            let is_climb = toward.y < hero.y - tile && rng.chance(2, 3);
            let rise = if is_climb {
                height - rng.range(2..tile / 2 + 3)
            } else {
                rng.range(-tile..height)
            };
            let far = if is_climb {
                rng.range(tile..length * 2 / 3)
            } else {
                rng.range(length / 2..length * 5 / 4)
            };
            let x = hero.center().x + pilot.way_to(toward, rng) * far - size.w / 2;
            Some(Rect::at(Point::new(x, hero.bottom() - rise), size))
        }
    }
}

/// Places for the cube, each a clear move from the last, by way of the level's tiles.
fn way_to(game: &Platformer, from: Rect, goal: Rect) -> Option<Vec<Rect>> {
    let (tile, origin) = (game.layout.tile, game.layout.level.bounds().position());
    let rect = |(x, y): (i32, i32)| Rect::at(origin + Point::new(x, y) * tile, from.size());
    let around = |place: Rect| {
        let corner = place.position() - origin;
        let (x, y) = (corner.x.div_euclid(tile), corner.y.div_euclid(tile));
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .into_iter()
            .filter(move |&at| is_free(game, rect(at).union(place)))
    };
    if is_free(game, from.union(goal)) {
        return Some(vec![goal]);
    }
    // Searched from the goal, so that following the links gives the stops in order.
    let left = |at| (rect(at).x - from.x).abs() + (rect(at).y - from.y).abs();
    let mut links: BTreeMap<_, _> = around(goal).map(|at| (at, None)).collect();
    let mut open: BinaryHeap<_> = links.keys().map(|&at| Reverse((left(at), 0, at))).collect();
    let ends: Vec<_> = around(from).collect();
    while let Some(Reverse((_, done, at))) = open.pop().filter(|_| links.len() < MOST_TILES) {
        if ends.contains(&at) {
            let stops = std::iter::successors(Some(at), |at| links[at]);
            return Some(stops.map(rect).chain([goal]).collect());
        }
        for near in [(at.0 - 1, at.1), (at.0 + 1, at.1), (at.0, at.1 - 1), (at.0, at.1 + 1)] {
            if !links.contains_key(&near) && is_free(game, rect(near)) {
                links.insert(near, Some(at));
                open.push(Reverse((done + tile + 2 * left(near), done + tile, near)));
            }
        }
    }
    None
}

/// Steers until it is there. `None` if it is destroyed or held up on the way.
fn fly_to(pilot: &mut Pilot, goal: Point) -> Option<()> {
    let slack = pilot.game.layout.tile / 16;
    let mut still = 0;
    for _ in 0..LONGEST_LEG {
        let Cube { rect, velocity, mode, .. } = cube(pilot);
        let gap = goal - rect.position();
        if mode != Mode::Flown || still > 30 {
            break;
        } else if gap.x.abs().max(gap.y.abs()) <= slack {
            return Some(());
        }
        // Let go early: it glides about four times its speed.
        let push = |gap: i32, speed: Fixed| {
            let short = gap - (speed * 4).trunc();
            if gap.abs() > slack && short.signum() == gap.signum() { gap } else { 0 }
        };
        pilot.tick(Controls::toward(push(gap.x, velocity.x), push(gap.y, velocity.y)))?;
        still = if cube(pilot).rect == rect { still + 1 } else { 0 };
    }
    None
}
