//! Flying the cube to where it may help, and fixing it there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use pixelpond_geom::{Fixed, Point, Rect, Rng};

use super::{Pilot, REACH_TILES, pick};
use crate::platformer::Platformer;
use crate::platformer::cube::{Cube, Mode, SETTLE_TICKS};
use crate::search::steer;
use crate::{Button, Controls};

/// The most tiles that are looked at for a way there.
const MOST_TILES: usize = 1200;
const LONGEST_LEG: i32 = 900;

pub(super) fn place(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
    let tile = pilot.game.layout.tile;
    let gap = |game: &Platformer| Some(game.cube.as_ref()?.rect.center() - game.hero.center());
    let is_near =
        |game: &Platformer| gap(game).is_some_and(|gap| gap.x.abs().max(gap.y.abs()) < 3 * tile);
    let is_ready =
        |game: &Platformer| game.cube.as_ref().is_some_and(|cube| cube.age >= SETTLE_TICKS);
    let goal = (0..8)
        .find_map(|_| choose(pilot, toward, rng).filter(|&goal| is_free(&pilot.game, goal)))?;
    pilot.hold_until(Controls::NONE, 60, is_ready)?;
    if cube(pilot).mode == Mode::Fixed && !is_near(&pilot.game) && rng.chance(3, 4) {
        pilot.tick(Button::RECALL)?;
    }
    let is_at_hand = |game: &Platformer| {
        game.cube
            .as_ref()
            .is_some_and(|cube| !cube.is_following() || is_near(game) && is_free(game, cube.rect))
    };
    pilot.hold_until(Controls::NONE, 240, |game| is_ready(game) && is_at_hand(game))?;
    pilot.hold_until(Button::CUBE.into(), 2, Platformer::is_cube_flown)?;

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

fn cube(pilot: &Pilot) -> &Cube {
    pilot.game.cube.as_ref().expect("the cube is suggested only in a game that has one")
}

fn is_free(game: &Platformer, rect: Rect) -> bool {
    game.layout.level.world_bounds().contains_rect(rect)
        && !game.layout.stops_flight(&game.world, rect)
}

/// On a switch, across a laser, or where it makes a step.
fn choose(pilot: &Pilot, toward: Point, rng: &mut Rng) -> Option<Rect> {
    let game = &pilot.game;
    let (hero, tile) = (game.hero.rect(), game.layout.tile);
    let reach = hero
        .union(Rect::at(toward, hero.size()))
        .grown(REACH_TILES / 4 * tile, REACH_TILES / 4 * tile);
    let size = cube(pilot).rect.size();
    let lasers: Vec<_> =
        game.layout.lasers.iter().filter(|laser| laser.lane.overlaps(reach)).collect();
    match rng.range(0..3) {
        0 if let Some(switch) = pick(&pilot.switches(), rng) => {
            let feet = switch.bottom_center() - Point::new(0, pick(&[0, 0, switch.h], rng)?);
            Some(Rect::standing_on(feet, size))
        }
        1 if let Some(laser) = pick(&lasers, rng) => {
            let along = if rng.chance(1, 2) { rng.range(0..3) } else { rng.range(0..REACH_TILES) };
            Some(Rect::around(laser.source.center() + laser.direction * (along * tile), size))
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
        let Cube { rect, velocity, mode, .. } = *cube(pilot);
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
        pilot.tick(steer(push(gap.x, velocity.x), push(gap.y, velocity.y)))?;
        still = if cube(pilot).rect == rect { still + 1 } else { 0 };
    }
    None
}
