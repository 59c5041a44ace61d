//! `bench/run search`: each case is beside a smaller or colder one of our own.

mod actors;
mod edits;
mod levels;
mod rooms;

use bench_harness::Bench;
use pixelpond_game::search::SearchSettings;

/// On one thread, so that the figures do not depend on the number of cores.
fn settings() -> SearchSettings {
    SearchSettings { threads: 1, ..SearchSettings::default() }
}

fn main() {
    let bench = Bench::from_args();
    actors::run(&bench);
    edits::run(&bench);
    rooms::run(&bench);
    levels::run(&bench);
}
