//! Random play for a long time: no panic, the hero never in a solid, and flat memory.

use pixelpond_game::{Button, Controls, Outcome, Platformer, Rules};
use pixelpond_geom::{Point, Rect, Rng};
use pixelpond_level::Level;
use pixelpond_physics::Role;
use pixelpond_testkit::{CountingAllocator, allocations, live_bytes};

#[global_allocator]
static COUNTER: CountingAllocator = CountingAllocator;

const EVERYTHING: &str = include_str!("../stored/format-1.txt");

/// Mostly one direction with jumps, which gets about better than noise does.
fn any_controls(rng: &mut Rng) -> Controls {
    let odds = [
        (Button::RIGHT, 55),
        (Button::LEFT, 35),
        (Button::JUMP, 50),
        (Button::UP, 15),
        (Button::DOWN, 15),
        (Button::DASH, 10),
        (Button::SQUARE, 10),
        (Button::CUBE, 4),
        (Button::RECALL, 15),
    ];
    let held = odds.into_iter().filter(|&(_, percent)| rng.chance(percent, 100));
    held.fold(Controls::NONE, |controls, (button, _)| controls | button)
}

/// Random play seldom gets far, so the hero is also dropped all over the level.
fn any_free_place(rng: &mut Rng, game: &Platformer, bounds: Rect) -> Point {
    let mut place = || {
        Point::new(
            rng.range(bounds.x + 8..bounds.right() - 8),
            rng.range(bounds.y..bounds.bottom()),
        )
    };
    let is_free =
        |&feet: &Point| !is_in_solid(game, Rect::standing_on(feet, game.hero().rect().size()));
    std::iter::repeat_with(&mut place).find(is_free).unwrap()
}

fn is_in_solid(game: &Platformer, body: Rect) -> bool {
    game.terrain().unwrap().touches(Role::Solid, body)
}

fn soak(level: &Level, ticks: u32) {
    let (mut rng, mut game) = (Rng::new(level.hash()), Platformer::start(level));
    let (mut held, mut events) = (Controls::NONE, Vec::with_capacity(64));
    let (before, mut early_peak, mut late_peak) = (live_bytes(), 0, 0);
    for tick in 0..ticks {
        if rng.chance(1, 12) {
            held = any_controls(&mut rng);
        }
        if tick % 2000 == 1999 || game.status().outcome == Outcome::Won {
            game.place(any_free_place(&mut rng, &game, level.world_bounds()));
        }
        events.clear();
        game.step(&[held], &mut events);
        assert!(!is_in_solid(&game, game.hero().rect()), "{} at tick {tick}", level.name());
        let peak = if tick < ticks / 2 { &mut early_peak } else { &mut late_peak };
        *peak = (live_bytes() - before).max(*peak);
    }
    // Digging is the one thing that takes memory, and the soft ground runs out.
    let name = level.name();
    assert!(late_peak <= early_peak + 64 * 1024, "{name}: {early_peak}, then {late_peak} bytes");
}

#[test]
fn a_million_ticks_on_each_built_in_level() {
    crate::built_in::levels().iter().for_each(|level| soak(level, 1_000_000));
}

#[test]
fn a_level_with_every_piece() {
    soak(&Level::from_text(EVERYTHING).unwrap(), 200_000);
}

#[test]
fn a_tick_allocates_nothing_once_warm() {
    // Digging copies the ground that it changes.
    let level = Level::from_text(&EVERYTHING.replace('&', ".")).unwrap();
    let (mut rng, mut game, mut events) =
        (Rng::new(1), Platformer::start(&level), Vec::with_capacity(64));
    let mut play = || {
        for _ in 0..2_000 {
            let held = any_controls(&mut rng);
            events.clear();
            (0..10).for_each(|_| game.step(&[held], &mut events));
        }
    };
    play();
    assert_eq!(allocations(play), 0);
}
