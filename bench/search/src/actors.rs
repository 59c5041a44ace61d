//! One step of a search, in a level with 100 enemies spread over it and in the same with none.

use bench_harness::{Bench, least_of_three};
use pixelpond_game::Platformer;
use pixelpond_game::search::Search;
use pixelpond_level::{Level, LoadOptions, Memory};

use crate::settings;

const OPEN: &str = include_str!("../../../crates/game/examples/levels/200x40-open.txt");
const SETTINGS: &str = "format = 2\n[actors.Slime]\nmove = 'patrol'\ndamage = 1\nhealth = 1";
const STEPS: u64 = 1_000_000;

pub fn run(bench: &Bench) {
    if bench.wants("step/100-actors") {
        bench.row("step/100-actors", "pixelpond", step_ns(100), step_ns(0), Some(1.0 / 3.0));
    }
}

fn step_ns(count: usize) -> f64 {
    let level = level(count);
    let (ns, steps) = least_of_three(|| {
        let mut search = Search::<Platformer>::new(&level, settings());
        while search.advance() && search.progress().steps < STEPS {}
        search.progress().steps
    });
    ns / steps as f64
}

/// With enemies on platforms, evenly from left to right, and none next to the start.
fn level(count: usize) -> Level {
    let mut rows: Vec<_> =
        OPEN.lines().filter(|it| !it.starts_with(';')).map(|it| it.as_bytes().to_vec()).collect();
    let cells = (8..rows[0].len() - 1).flat_map(|x| (0..rows.len() - 1).map(move |y| (x, y)));
    let free: Vec<_> = cells
        .filter(|&(x, y)| rows[y][x] == b'.' && rows[y + 1][x - 1..=x + 1] == *b"###")
        .collect();
    (0..count).map(|it| free[it * free.len() / count]).for_each(|(x, y)| rows[y][x] = b'A');
    let text = [b"class A: Slime\n".to_vec(), rows.join(&b'\n')].concat();
    let files = Memory::new().with("pixelpond.toml", SETTINGS.as_bytes()).with("hall.txt", text);
    let level =
        Level::load_from(&files, "hall.txt", &LoadOptions::default()).expect("it is well formed");
    assert_eq!(level.objects().iter().filter(|it| it.actor_class().is_some()).count(), count);
    level
}
