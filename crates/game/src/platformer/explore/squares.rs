//! Putting down, tossing, stacking and pushing squares where they may help.

use pixelpond_geom::{Fixed, Point, Rng};

use super::{Pilot, pick};
use crate::platformer::Platformer;
use crate::search::steer;
use crate::{Button, Controls};

pub(super) fn place(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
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
            pilot.hold(steer(way, 0), ticks)?;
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
        pilot.tick(steer(way, 0))?;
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
    let (ahead, start) = (steer(way, 0), pilot.game.hero.center().x);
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
        pilot.tick(steer(if gap.abs() > 1 { gap } else { 0 }, 0))?;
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
