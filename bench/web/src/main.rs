//! Times a frame of each built-in level in headless Chromium and natively, in turns.

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use bench_harness::Bench;
use pixelpond::mask::VectorPath;
use pixelpond_testkit::{Chromium, serve, wasm_cargo};
use tour::{FRAMES, Tour};

/// Each stop is played for a second, in this many pieces.
const PIECES: usize = 12;
/// Each piece's time is the least of this many.
const ROUNDS: usize = 10;
/// A page's clock moves in steps of this many milliseconds. The least of several readings can be
/// short by a step, so one is added.
const CLOCK_STEP: f64 = 0.1;
/// The browser may take three times as long.
const TARGET: f64 = 1.0 / 3.0;

const PAGE: &str = "<script>
window.loaded = fetch('tour.wasm').then(answer => answer.arrayBuffer()).then(WebAssembly.instantiate)
  .then(({ instance }) => { window.tour = instance.exports });
function milliseconds(stop, pieces) {
  tour.go_to(stop);
  return Array.from({ length: pieces }, () => {
    const start = performance.now();
    tour.play();
    return performance.now() - start;
  });
}
</script>";

fn main() -> ExitCode {
    let bench = Bench::from_args();
    let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/web");
    let Some(mut browser) = open_page(&target) else { return ExitCode::from(2) };
    let version = browser.evaluate("navigator.userAgent.match(/Chrome.[0-9]+/)[0]");
    bench.note(&format!("ours: {version}; pixelpond: native, {}", VectorPath::current().name()));

    let mut rows = Vec::new();
    for (index, level) in tour::levels().iter().enumerate() {
        let case = format!("frame/{}", level.name().to_lowercase());
        if bench.wants(&case) || bench.wants("frame/busiest") {
            browser.evaluate(&format!("tour.open({index})"));
            let (web, native) = frame_times(&mut Tour::new(level), &mut browser);
            bench.row(&case, "pixelpond", web, native, None);
            rows.push((web, native));
        }
    }
    if let Some((web, native)) = rows.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        bench.row("frame/busiest", "pixelpond", web, native, Some(TARGET));
    }
    ExitCode::SUCCESS
}

/// Builds the tour as `export --web` builds a game, and loads it.
fn open_page(target: &Path) -> Option<Chromium> {
    let mut cargo = wasm_cargo()?;
    cargo.args("build --release --lib --target wasm32-unknown-unknown --target-dir".split(' '));
    cargo.arg(target).current_dir(env!("CARGO_MANIFEST_DIR"));
    assert!(cargo.env("RUSTFLAGS", "-Ctarget-feature=+simd128").status().unwrap().success());
    let wasm = std::fs::read(target.join("wasm32-unknown-unknown/release/tour.wasm")).unwrap();

    let profile = target.join("profile");
    let _ = std::fs::remove_dir_all(&profile);
    let mut browser = Chromium::start(&profile)?;
    browser.open(&serve([
        ("index.html", format!("<!doctype html>{PAGE}").into()),
        ("tour.wasm", wasm),
    ]));
    let start = Instant::now();
    while browser.evaluate("window.loaded?.then(() => true) ?? false") != true {
        assert!(start.elapsed().as_secs() < 60, "the page did not load: {:?}", browser.console());
    }
    Some(browser)
}

/// The nanoseconds of the mean frame: in the browser, and natively.
fn frame_times(tour: &mut Tour, browser: &mut Chromium) -> (f64, f64) {
    let mut best = vec![(f64::MAX, f64::MAX); tour.stops.len() * PIECES];
    for round in 0..ROUNDS {
        for (stop, pieces) in best.chunks_mut(PIECES).enumerate() {
            let milliseconds = browser.evaluate(&format!("milliseconds({stop}, {PIECES})"));
            tour.go_to(stop);
            for (piece, (web, native)) in pieces.iter_mut().enumerate() {
                *web = web.min((milliseconds[piece].as_f64().unwrap() + CLOCK_STEP) * 1e6);
                let start = Instant::now();
                tour.play();
                *native = native.min(start.elapsed().as_nanos() as f64);
            }
            if round == 0 {
                let theirs = browser.evaluate("tour.checksum()");
                assert_eq!(theirs, tour.checksum(), "the pixels differ");
            }
        }
    }
    let frames = best.len() as f64 * f64::from(FRAMES);
    let (web, native) = best.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    (web / frames, native / frames)
}
