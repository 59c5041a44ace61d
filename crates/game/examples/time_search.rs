//! Searches each level that is named, as `pixelpond check` does, and prints a row of a table.
//!
//! `cargo run --release -p pixelpond-game --example time_search -- LEVEL...`

use std::time::Instant;

use pixelpond_game::Platformer;
use pixelpond_game::search::{Search, SearchSettings};
use pixelpond_level::{Kind, Level};

fn main() -> Result<(), pixelpond_level::Error> {
    for path in std::env::args().skip(1) {
        let (level, started) = (Level::load(&path)?, Instant::now());
        let mut search = Search::<Platformer>::new(&level, SearchSettings::default());
        while search.advance() {}
        let (report, things) = (search.report(), search.progress().things);
        let answer = match (&report.route, level.objects_of(Kind::Exit).next()) {
            (Some(route), _) => format!("{} ticks", route.recording.ticks()),
            (None, Some(_)) => "none found".to_owned(),
            (None, None) => "no exit".to_owned(),
        };
        let (millions, seconds) = (report.steps as f64 / 1e6, started.elapsed().as_secs_f64());
        let (reached, stuck) = (format!("{} of {}", things.0, things.1), report.stuck.len());
        println!("| `{path}` | {answer} | {reached} | {stuck} | {millions:.1} | {seconds:.1} |");
    }
    Ok(())
}
