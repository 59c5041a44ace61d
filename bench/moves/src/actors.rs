//! One tick of many actors that fight, all awake, in a closed hall whose length follows their number.

use bench_harness::{Bench, Side};
use pixelpond_game::{Event, Platformer, Rules};
use pixelpond_level::{Level, LoadOptions, Memory};

/// The hall has this many floors, with an actor on every second tile of each.
const FLOORS: usize = 40;
const SETTLING_TICKS: usize = 300;

/// The view is so wide that nothing sleeps. Nobody is beaten, so the fight stays the same size.
const SETTINGS: &str = r#"format = 2
view = [4096, 2048]
[sprites]
Walker = { file = "blob.png", frame = [16, 16] }
Hopper = { file = "blob.png", frame = [16, 16] }
Gunner = { file = "blob.png", frame = [16, 16] }
[actors.Walker]
move = "patrol"
health = 1000000
damage = 1
[actors.Hopper]
move = "hop"
jump = 1
team = "hero"
sight = 3
health = 1000000
damage = 1
[actors.Gunner]
move = "chase"
team = "hero"
sight = 3
health = 1000000
damage = 1
attack = "Shot"
[actors.Shot]
move = "straight"
damage = 1
lasts = 0.3
"#;

pub fn run(bench: &Bench) {
    if bench.wants("actors/10000") {
        let fewer = side(bench, 1000).peer("pixelpond").target(1.0 / 12.0);
        bench.compare("actors/10000", side(bench, 10_000), [fewer]);
    }
}

fn level(count: usize) -> Level {
    let row: String = "A.Q.A.I.".chars().cycle().take(count / FLOORS * 2).collect();
    let (floor, air) = ("#".repeat(row.len() + 2), ".".repeat(row.len()));
    let storey = format!("#{air}#\n#{row}#\n{floor}\n");
    let start = format!("{}P\n{floor}\n", ".".repeat(row.len() / 2));
    let text = format!(
        "class A: Walker\nclass Q: Hopper\nclass I: Gunner\n{start}{}",
        storey.repeat(FLOORS)
    );
    let files = Memory::new()
        .with("pixelpond.toml", SETTINGS.as_bytes())
        .with("blob.png", blob())
        .with("hall.txt", text.into_bytes());
    Level::load_from(&files, "hall.txt", &LoadOptions::default()).expect("the hall is well formed")
}

/// Four frames of a disc that swells.
fn blob() -> Vec<u8> {
    let is_in = |x: i32, y: i32| (x % 16 - 8).pow(2) + (y - 9).pow(2) < (4 + x / 16).pow(2);
    let rgba: Vec<u8> =
        (0..64 * 16).flat_map(|at| [255 * u8::from(is_in(at % 64, at / 64)); 4]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 64, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgba))
        .expect("it fits in memory");
    bytes
}

fn side(bench: &Bench, count: usize) -> Side<'static> {
    let (mut game, mut events) = (Platformer::start(&level(count)), Vec::new());
    (0..SETTLING_TICKS).for_each(|_| game.step(&[], &mut events));
    let awake = game.actors().filter(|actor| actor.age() as usize == SETTLING_TICKS).count();
    assert_eq!(awake, count, "some slept or were lost");
    let [attacks, hits] = [Event::ATTACK, Event::HIT]
        .map(|name| events.iter().filter(|event| event.name == name).count() / SETTLING_TICKS);
    bench.note(&format!(
        "actors/{count}: all are awake, with {attacks} attacks and {hits} hits a tick"
    ));
    Side::new(1, move || {
        events.clear();
        game.step(&[], &mut events);
    })
}
