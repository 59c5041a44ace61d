//! Times whole frames: three tile layers, 1,000 sprites, and water over the bottom third.
//!
//! The peers have less to do. They keep the tile layers flattened into one picture, and their water
//! is a flipped, translucent copy of the screen, with no ripple, tint or fade.

mod lights;
mod skia;
mod stage;

use std::cell::RefCell;

use bench_harness::{Bench, Script, Side};
use pixelpond_geom::Size;
use pixelpond_mask::VectorPath;

use crate::skia::Skia;
use crate::stage::{Ours, Stage};

fn main() {
    let bench = Bench::from_args();
    bench.note(&format!("vector path: {}", VectorPath::current().name()));
    for (suffix, size) in [("", Size::new(640, 360)), ("/1920x1080", Size::new(1920, 1080))] {
        for (alpha, soft) in [("hard", false), ("soft", true)] {
            let name = |case: &str| format!("{case}/{alpha}{suffix}");
            let stage = Stage::new(size, soft);
            if ["scene", "water", "limit"].iter().any(|case| bench.wants(&name(case))) {
                against_peers(&bench, &stage, &name("scene"), &name("water"), suffix.is_empty());
            }
            if suffix.is_empty() && bench.wants(&name("area-100x")) {
                against_a_small_level(&bench, &stage, &name("area-100x"));
            }
        }
    }
    lights(&bench, &Stage::new(Size::new(640, 360), false));
}

fn lights(bench: &Bench, stage: &Stage) {
    let mut lit = Ours::lit(stage, 1);
    if bench.wants("lights/16") {
        let mut unlit = Ours::new(stage, 1, true);
        let peer = Side::new(1, || unlit.draw()).peer("pixelpond").target(1.0 / 3.0);
        bench.compare("lights/16", Side::new(1, || lit.draw()), [peer]);
    }
    if bench.wants("lights/area-100x") {
        let (mut large, mut small) = (Ours::lit(stage, 10), Ours::lit(stage, 1));
        large.draw();
        small.draw();
        assert_eq!(large.frame, small.frame);
        let peer = Side::new(1, || small.draw()).peer("pixelpond").target(1.0 / 1.1);
        bench.compare("lights/area-100x", Side::new(1, || large.draw()), [peer]);
    }
}

fn against_peers(bench: &Bench, stage: &Stage, scene: &str, water: &str, is_small: bool) {
    let (mut ours, mut dry) = (Ours::new(stage, 1, true), Ours::new(stage, 1, false));
    let (mut skia, pygame) = (Skia::new(stage), RefCell::new(start_pygame(stage)));
    dry.draw();
    skia.draw_dry();
    assert_alike("tiny-skia", dry.frame.pixels(), skia.screen.data());
    assert_alike("pygame-ce", dry.frame.pixels(), &from_hex(&pygame.borrow_mut().ask("picture")));

    let way = pygame.borrow_mut().ask("way");
    bench.note(&format!("{scene}: pygame-ce is fastest with {way}"));
    let theirs = || {
        Side::self_timed(1, |count| pygame.borrow_mut().time(&format!("time {count}")))
            .peer("pygame-ce")
    };
    // Each peer has its own turns with ours, as a third side would empty the caches of both.
    bench.compare(
        scene,
        Side::new(1, || ours.draw()),
        [theirs().target(if is_small { 2.5 } else { 1.5 })],
    );
    bench.compare(
        scene,
        Side::new(1, || ours.draw()),
        [Side::new(1, || skia.draw()).peer("tiny-skia").target(is_small.then_some(10.0))],
    );
    if !is_small {
        let mut shared = Ours::new(stage, 1, true);
        shared.frame.set_threads(2);
        let mut alone = Ours::new(stage, 1, true);
        [&mut shared, &mut alone].into_iter().for_each(Ours::draw);
        assert_eq!(shared.frame, alone.frame);
        bench.compare(
            &format!("{scene}/threads"),
            Side::new(1, || shared.draw()),
            [theirs().target(2.5)],
        );
    }
    let (picture, mut copy) = (dry.frame.pixels().to_vec(), dry.frame.pixels().to_vec());
    let limit = Side::new(1, || std::hint::black_box(&mut copy).copy_from_slice(&picture));
    bench.compare(
        &scene.replace("scene", "limit"),
        Side::new(1, || ours.draw()),
        [limit.peer("copy")],
    );
    // The water alone costs the difference between these two.
    bench.compare(
        water,
        Side::new(1, || ours.draw()),
        [Side::new(1, || dry.draw()).peer("pixelpond")],
    );
}

fn against_a_small_level(bench: &Bench, stage: &Stage, case: &str) {
    let (mut large, mut small) = (Ours::new(stage, 10, true), Ours::new(stage, 1, true));
    large.draw();
    small.draw();
    assert_eq!(large.frame, small.frame);
    let peer = Side::new(1, || small.draw()).peer("pixelpond").target(1.0 / 1.1);
    bench.compare(case, Side::new(1, || large.draw()), [peer]);
}

fn start_pygame(stage: &Stage) -> Script {
    let mut script = Script::start(concat!(env!("CARGO_MANIFEST_DIR"), "/pygame_scene.py"));
    let pictures: Vec<_> = stage.pictures.iter().map(|bytes| to_hex(bytes)).collect();
    let sprites: Vec<_> =
        stage.sprites.iter().map(|&(kind, at)| [kind as i32, at.x, at.y]).collect();
    script.ask(&format!(
        r#"{{"size":[{},{}],"surface":{},"tiles":"{}","pictures":{pictures:?},"sprites":{sprites:?}}}"#,
        stage.view.w,
        stage.view.h,
        stage.surface(),
        to_hex(&stage.flattened_tiles()),
    ));
    script
}

/// Each library rounds a blend in its own way, and many blends pile up on one pixel.
fn assert_alike(peer: &str, ours: &[u8], theirs: &[u8]) {
    assert_eq!(ours.len(), theirs.len());
    let worst = ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
    assert!(worst <= 12, "{peer} draws another picture: a channel is off by {worst}");
}

fn to_hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

fn from_hex(text: &str) -> Vec<u8> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap())
        .collect()
}
