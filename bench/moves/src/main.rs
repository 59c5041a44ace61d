//! `bench/run moves`: the time of one move, of a tick of squares or actors, and of a clone and a hash.

mod actors;
mod map;
mod movers;
mod script;
mod squares;
mod state;

use bench_harness::{Bench, Side};
use pixelpond_physics::Terrain;

use map::Map;
use movers::{Macroquad, Mover, Ours, Rapier, Textbook};
use script::{BOXES, Pace, Script};

fn main() {
    let bench = Bench::from_args();
    let map = Map::load(&bench);
    let (tiles, drawn) = (map.terrain(), map.drawn_terrain());
    for (case, pace) in [("walk", Pace::Walk), ("fast", Pace::Fast)] {
        if bench.wants(case) {
            against_peers(&bench, case, &map, &tiles, pace);
        }
    }
    let mut dug = drawn.clone();
    state::dig_craters(&mut dug, 20);
    for (case, ground, pace, target) in [
        ("drawn", &drawn, Pace::Walk, Some(1.0 / 3.0)),
        ("drawn/fast", &drawn, Pace::Fast, Some(1.0 / 5.0)),
        ("drawn/dug", &dug, Pace::Walk, Some(1.0 / 3.0)),
    ] {
        if bench.wants(case) {
            let [on_ground, on_tiles] =
                [ground, &tiles].map(|terrain| Script::record(terrain, pace));
            let on_tiles = side(Ours::new(&tiles), &on_tiles).peer("pixelpond").target(target);
            bench.compare(case, side(Ours::new(ground), &on_ground), [on_tiles]);
        }
    }
    squares::run(&bench);
    actors::run(&bench);
    state::run(&bench, &tiles, &drawn);
}

fn against_peers(bench: &Bench, case: &str, map: &Map, terrain: &Terrain, pace: Pace) {
    let script = Script::record(terrain, pace);
    assert_eq!(
        script.play(&mut Macroquad::new(map)).ends,
        script.ends,
        "macroquad-platformer differs"
    );
    // Rapier slides along walls in one diagonal move, so its boxes end elsewhere.
    let progress = script.play(&mut Rapier::new(map)).distance / script.distance;
    bench.note(&format!("{case}: rapier2d's boxes go {:.0}% as far as ours", progress * 100.0));
    assert!(progress > 0.6, "rapier2d stalls");
    let mut peers = vec![
        side(Macroquad::new(map), &script).peer("macroquad-platformer").target(3.0),
        side(Rapier::new(map), &script).peer("rapier2d").target(20.0),
    ];
    if pace == Pace::Walk {
        assert_eq!(
            script.play(&mut Textbook::new(map)).ends,
            script.ends,
            "the textbook check differs"
        );
        peers.push(side(Textbook::new(map), &script).peer("textbook").target(1.0));
    }
    bench.compare(case, side(Ours::new(terrain), &script), peers);
}

/// Each call plays the script's next tick.
fn side<'a>(mut mover: impl Mover + 'a, script: &'a Script) -> Side<'a> {
    let mut ticks = script.ticks().enumerate().cycle();
    Side::new(BOXES as _, move || {
        let (number, deltas) = ticks.next().expect("a script is not empty");
        if number == 0 {
            mover.place(&script.starts);
        }
        mover.tick(deltas)
    })
}
