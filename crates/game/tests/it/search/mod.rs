//! The route search.

mod built_in;
mod corridors;
mod edits;
mod hurry;
mod own_rules;
mod puzzles;
mod report;
mod review;

use pixelpond_game::search::{Goal, Report, Route, Search, SearchSettings};
use pixelpond_game::{Outcome, Platformer, Rules};
use pixelpond_level::Level;

const QUICK: SearchSettings =
    SearchSettings { goal: Goal::Route, effort: 1, threads: 0, memory_limit: 1 << 30 };

fn level(text: &str) -> Level {
    Level::from_text(text).unwrap()
}

fn report(text: &str) -> Report {
    Search::<Platformer>::new(&level(text), SearchSettings::default()).finish()
}

/// The first route, which is replayed here once more.
pub fn route<R: Rules>(level: &Level) -> Option<Route> {
    let route = Search::<R>::new(level, QUICK).finish().route?;
    assert_wins::<R>(level, &route);
    Some(route)
}

#[track_caller]
fn assert_wins<R: Rules>(level: &Level, route: &Route) {
    let replay = route.recording.replay(level, |_: &R, _| {}).unwrap();
    assert_eq!(replay.game.status().outcome, Outcome::Won);
    assert_eq!(replay.ends_as_recorded, Some(true));
}
