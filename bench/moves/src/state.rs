//! What rollback and a route search pay for: a hero's tick, a clone, a hash and an edit.

use std::hint::black_box;

use bench_harness::{Bench, Side};
use pixelpond_geom::{Point, Rng, StableHash};
use pixelpond_mask::Mask;
use pixelpond_physics::{Hero, Input, Terrain, Tuning};

use crate::script::{Pace, Script};

/// In each row the peer is the same work on the level before any crater, or on whole tiles.
pub fn run(bench: &Bench, tiles: &Terrain, drawn: &Terrain) {
    if bench.wants("hero") {
        bench.compare("hero", heroes(drawn), [heroes(tiles).peer("pixelpond")]);
    }
    let hero = Hero::new((0, 0), Tuning::default()).expect("the default tuning is valid");
    let (before, mut after) = ((drawn.clone(), hero.clone()), (drawn.clone(), hero));
    dig_craters(&mut after.0, 1000);
    let states = [&after, &before];
    let [ours, peer] = states.map(|state| Side::new(1, move || black_box(state).clone()));
    bench.compare("craters/clone", ours, [peer.peer("pixelpond")]);
    let [ours, peer] = states.map(|state| Side::new(1, move || black_box(state).stable_hash()));
    bench.compare("craters/hash", ours, [peer.peer("pixelpond")]);
    let [ours, peer] = states.map(|(terrain, _)| {
        let (mut rng, crater) = (Rng::new(2), crater());
        Side::new(1, move || terrain.clone().dig(crater.at_point(somewhere(terrain, &mut rng))))
    });
    bench.compare("craters/clone+dig", ours, [peer.peer("pixelpond")]);
}

pub fn dig_craters(terrain: &mut Terrain, count: usize) {
    let (mut rng, crater) = (Rng::new(1), crater());
    let mut dug = 0;
    while dug < count {
        dug += usize::from(terrain.dig(crater.at_point(somewhere(terrain, &mut rng))) > 0);
    }
}

fn crater() -> Mask {
    Mask::from_ellipse(12, 12).expect("the crater is small")
}

/// Clear of the level's border, so that nothing can fall out.
fn somewhere(terrain: &Terrain, rng: &mut Rng) -> Point {
    let inside = terrain.bounds().grown(-40, -40);
    Point::new(rng.range(inside.x..inside.right()), rng.range(inside.y..inside.bottom()))
}

/// Heroes who run to and fro and jump at random.
fn heroes(terrain: &Terrain) -> Side<'_> {
    let spawn = |at: Point| Hero::new(at + Point::new(6, 14), Tuning::default()).expect("valid");
    let starts = Script::record(terrain, Pace::Walk).starts;
    let mut heroes: Vec<_> = starts.into_iter().map(|at| (spawn(at), Input::default())).collect();
    let mut rng = Rng::new(5);
    Side::new(heroes.len() as _, move || {
        for (hero, input) in &mut heroes {
            if rng.chance(1, 20) {
                let left = rng.chance(1, 2);
                *input = Input { left, right: !left, jump: rng.chance(1, 3), ..Input::default() };
            }
            black_box(hero.step(terrain, *input).events());
        }
    })
}
