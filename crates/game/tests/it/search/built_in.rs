//! The route search finishes every built-in level and its mirror image, with no hint.

use pixelpond_game::search::{Goal, Search, SearchSettings};
use pixelpond_game::{Outcome, Platformer, Rules};

#[test]
fn every_built_in_level_and_its_mirror_image_is_finished() {
    for level in crate::built_in::levels() {
        for (side, level) in [("as drawn", level.clone()), ("mirrored", level.mirrored())] {
            let settings = SearchSettings { goal: Goal::Route, ..SearchSettings::default() };
            let report = Search::<Platformer>::new(&level, settings).finish();
            let name =
                format!("{}, {side}: {} steps, {}", level.name(), report.steps, report.tried);
            println!("{name}");
            let route =
                report.route.unwrap_or_else(|| panic!("{name}: came to {:?}", report.nearest));
            let replay = route.recording.replay(&level, |_: &Platformer, _| {}).unwrap();
            assert_eq!(replay.game.status().outcome, Outcome::Won, "{name}");
        }
    }
}
