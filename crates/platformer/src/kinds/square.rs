//! Loose squares, which the level begins with or the hero puts down. Their physics is in `Squares`.

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size, TICKS_PER_SECOND, Vector};
use pixelpond_level::Kind;
use pixelpond_physics::{SquareEvent, SquareSettings};
use pixelpond_rules::{Button, Controls, Event};

use crate::game::{
    Arrival, Behaviour, Blueprint, Depth, Layout, Painter, Phase, Pilot, Place, Platformer, Spec,
    Tool, Turn, pick,
};
use crate::pool::{ActorState, Target};
use crate::world::World;

/// With more than this many of the hero's squares about, the oldest vanishes.
const MOST_SQUARES: usize = 12;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    before_hero: Some(step_all),
    arrival: Arrival::AfterSolids,
    moves_itself: true,
    depth: Depth::Boxes,
    sprites: &[("square", &[])],
    tool: Some(Tool {
        is_at_hand: |game| game.layout.has_squares || !game.world.squares.is_empty(),
        apply: place,
    }),
    ..Spec::new(Kind::Square, build)
};

#[derive(Debug)]
struct Square {
    body: Rect,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let side = World::no_squares(blueprint.level).settings().size_px;
    Box::new(Square { body: Rect::around(blueprint.rect.center(), Size::new(side, side)) })
}

impl Behaviour for Square {
    fn body(&self) -> Option<Rect> {
        Some(self.body)
    }

    fn arrive(&self, slot: usize, turn: &mut Turn) {
        let Platformer { world: World { terrain, solids, squares }, actors, .. } = &mut *turn.game;
        let square = squares.spawn(terrain, solids, actors[slot].rect().center());
        actors.edit(slot, |actor| actor.square = square);
        self.step(slot, turn);
    }

    /// Goes where its square has gone.
    fn step(&self, slot: usize, turn: &mut Turn) {
        let game = &mut *turn.game;
        let Some(square) = game.actors[slot].square.and_then(|id| game.world.squares.get(id))
        else {
            return game.discard(slot);
        };
        let (id, rect, velocity) = (square.id(), square.rect(), square.velocity());
        game.move_actor_to(slot, rect.position());
        let belt = turn.layout.level.floor_under(rect).speed;
        if belt != Fixed::ZERO && velocity.y >= Fixed::ZERO {
            // Its next step takes this much off again.
            let SquareSettings { gravity, friction, .. } = *game.world.squares.settings();
            let friction = gravity * friction / (TICKS_PER_SECOND * TICKS_PER_SECOND);
            game.world
                .squares
                .set_velocity(id, Vector::new(belt + friction * belt.signum(), velocity.y));
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let look = painter.filling(painter.look("square", actor));
        painter.stage.sprite(look, actor.rect());
    }
}

fn step_all(turn: &mut Turn) {
    if turn.layout.has_squares && turn.hero_controls.presses(Button::SQUARE, turn.game.held) {
        put_down(turn);
    }
    let World { terrain, solids, squares } = &mut turn.game.world;
    if squares.is_empty() {
        return;
    }
    for event in squares.step(terrain, solids, &[turn.game.hero.rect()]) {
        turn.events.push(match *event {
            SquareEvent::Splashed { at, speed, .. } => {
                Event::new(Event::SPLASH, at).moving(Vector::from((0, speed)))
            }
            SquareEvent::Crushed { at, .. } => Event::new(Event::CRUMBLE, at),
            _ => continue,
        });
    }
    squares.retain(|square| !turn.layout.is_lost(square.rect()));
}

fn put_down(turn: &mut Turn) {
    let Some(place) = room_for_one(turn.game) else { return };
    let Some(slot) = turn.spawn(Layout::plain_class(Kind::Square), Place::Center(place.center()))
    else {
        return;
    };
    turn.report(Event::SQUARE, place);
    let (game, run) = (&mut *turn.game, turn.hero_controls.direction().x);
    let square = game.actors.edit(slot, |actor| {
        actor.spawner = Some(Target::Hero);
        actor.square
    });
    // On the run it is tossed ahead, so that the hero does not trip over it.
    if let Some(square) = square.filter(|_| run != 0 && game.hero.velocity().x != Fixed::ZERO) {
        let lift = Fixed::ratio(-turn.layout.tile, 8);
        game.world.squares.set_velocity(square, Vector::new(game.hero.velocity().x * 3 / 2, lift));
    }
    let own = || {
        game.actors
            .of_kind(Kind::Square)
            .filter(|it| it.spawner == Some(Target::Hero) && it.is_here())
    };
    let oldest =
        own().map(|it| it.id).min_by_key(|id| id.number()).filter(|_| own().count() > MOST_SQUARES);
    oldest.into_iter().for_each(|oldest| game.discard(oldest.slot()));
}

/// In front of the hero; failing that, behind.
fn room_for_one(game: &Platformer) -> Option<Rect> {
    let (hero, side) = (game.hero.rect(), game.world.squares.settings().size_px);
    let beside = |facing: i32| {
        let x = if facing < 0 { hero.x - side } else { hero.right() };
        // A slope may leave room only higher up.
        let rises = [0, side / 2, side].into_iter();
        rises.map(move |rise| {
            Rect::at((x, hero.bottom() - side - rise).into(), Size::new(side, side))
        })
    };
    let mut places = beside(game.hero.facing()).chain(beside(-game.hero.facing()));
    places.find(|&place| !game.world.is_solid(place))
}

/// The route search's use of them: puts down, tosses, stacks or pushes some where they may help.
fn place(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
    let way = pilot.way_to(toward, rng);
    let choice = if pilot.game.layout.has_squares { rng.range(0..8) } else { 0 };
    match choice {
        0 if !pilot.game.world.squares.is_empty() => push(pilot, rng)?,
        1 | 2 if let Some(plate) = pick(&pilot.switches(), rng) => {
            let hero = pilot.game.hero.rect();
            let (way, side) = (
                (plate.center().x - hero.center().x).signum(),
                pilot.game.world.squares.settings().size_px,
            );
            let is_close =
                |game: &Platformer| game.hero.rect().grown(side, 4 * side).overlaps(plate);
            pilot.walk(way, 240, is_close)?;
            stack(pilot, way, 1)?;
        }
        0..4 => toss(pilot, way, rng)?,
        _ => {
            let ticks = rng.range(-8..12);
            pilot.hold(Controls::toward(way, 0), ticks)?;
            stack(pilot, way, pick(&[1, 1, 2, 3, 4], rng)?)?;
        }
    }
    settle(pilot)
}

/// Waits for the newest square to stop, or for as long as is worth it.
fn settle(pilot: &mut Pilot) -> Option<()> {
    pilot.tick(Controls::NONE)?;
    for _ in 0..60 {
        let newest = pilot.game.world.squares.iter().last();
        if newest.is_none_or(|square| square.is_asleep()) {
            break;
        }
        pilot.tick(Controls::NONE)?;
    }
    Some(())
}

/// The first is put down in front, and each of the others is dropped on it from a jump.
fn stack(pilot: &mut Pilot, way: i32, count: i32) -> Option<()> {
    if pilot.game.hero.facing() != way {
        pilot.tick(Controls::toward(way, 0))?;
    }
    pilot
        .hold_until(Controls::NONE, 60, |game| game.hero.velocity().x.abs() < Fixed::ratio(1, 8))?;
    pilot.tick(Button::SQUARE)?;
    let (floor, side) = (pilot.game.hero.feet().y, pilot.game.world.squares.settings().size_px);
    for below in 1..count {
        pilot.tick(Controls::NONE)?;
        pilot.hold_until(Button::JUMP.into(), 60, |game| {
            game.hero.feet().y <= floor - below * side
        })?;
        pilot.tick(Button::SQUARE)?;
        pilot.hold_until(Controls::NONE, 120, |game| game.hero.is_grounded())?;
    }
    Some(())
}

/// Throws one ahead from a short run or from a jump, then comes back to where it began.
fn toss(pilot: &mut Pilot, way: i32, rng: &mut Rng) -> Option<()> {
    let (ahead, start) = (Controls::toward(way, 0), pilot.game.hero.center().x);
    let lift = if rng.chance(1, 2) { rng.range(4..pilot.game.hero.tuning().jump_ticks) } else { 0 };
    pilot.hold(Button::JUMP.into(), lift)?;
    let ahead = if lift > 0 { ahead | Button::JUMP } else { ahead };
    pilot.hold(ahead, rng.range(1..10))?;
    pilot.tick(ahead | Button::SQUARE)?;
    for _ in 0..120 {
        let hero = &pilot.game.hero;
        if hero.status().coyote_ticks > 0 && hero.velocity().x == Fixed::ZERO {
            break;
        }
        // Braking early, since the footing may be a single square.
        let gap = start - hero.center().x - (hero.velocity().x * 3).trunc();
        pilot.tick(Controls::toward(if gap.abs() > 1 { gap } else { 0 }, 0))?;
    }
    Some(())
}

/// Leans on a square that is near, until it is on a plate or goes no farther, or for a while.
fn push(pilot: &mut Pilot, rng: &mut Rng) -> Option<()> {
    let hero = pilot.game.hero.center();
    let apart = |at: Point| (at.x - hero.x).abs() + 4 * (at.y - hero.y).abs();
    let nearest = pilot
        .game
        .world
        .squares
        .iter()
        .map(|square| square.rect().center())
        .min_by_key(|&at| apart(at))?;
    let most = if rng.chance(1, 2) { 1200 } else { rng.range(10..400) };
    pilot.walk((nearest.x - hero.x).signum(), most, |game| !game.hero.is_grounded())
}
