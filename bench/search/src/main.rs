//! `bench/run search`: each case is beside a smaller or colder one of our own.

mod actors;
mod edits;
mod levels;
mod rooms;

use std::time::Instant;

use bench_harness::Bench;
use pixelpond_game::search::SearchSettings;

/// On one thread, so that the figures do not depend on the number of cores.
fn settings() -> SearchSettings {
    SearchSettings { threads: 1, ..SearchSettings::default() }
}

/// The least of three times, in nanoseconds, and the last result. A search is too long for samples.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut once = || {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64() * 1e9, result)
    };
    let ((first, _), (second, _), (third, result)) = (once(), once(), once());
    (first.min(second).min(third), result)
}

fn main() {
    let bench = Bench::from_args();
    actors::run(&bench);
    edits::run(&bench);
    rooms::run(&bench);
    levels::run(&bench);
}
