//! The whole report after one tile of a 200x40 level is changed, beside a new search of the result.

use bench_harness::{Bench, least_of_three};
use pixelpond_game::Platformer;
use pixelpond_game::search::Search;
use pixelpond_level::Level;

use crate::settings;

const LEVELS: [(&str, &str); 2] = [
    ("edit/200x40-open", include_str!("../../../crates/game/examples/levels/200x40-open.txt")),
    ("edit/200x40-shut", include_str!("../../../crates/game/examples/levels/200x40-shut.txt")),
];
/// The figure is the mean over edits in these columns.
const COLUMNS: [usize; 4] = [25, 75, 125, 175];

pub fn run(bench: &Bench) {
    for (case, text) in LEVELS.into_iter().filter(|it| bench.wants(it.0)) {
        let mut before = Search::<Platformer>::new(&read(text), settings());
        while before.advance() {}
        let (experience, mut warm_ns, mut cold_ns) = (before.experience(), 0.0, 0.0);
        for level in COLUMNS.map(|column| read(&with_block(text, column))) {
            let (warm, ours) = least_of_three(|| {
                Search::<Platformer>::after_edit(&level, settings(), &experience).finish()
            });
            let (cold, theirs) =
                least_of_three(|| Search::<Platformer>::new(&level, settings()).finish());
            assert_eq!(
                (ours.route.is_some(), ours.unreached),
                (theirs.route.is_some(), theirs.unreached)
            );
            (warm_ns, cold_ns) = (warm_ns + warm, cold_ns + cold);
        }
        let edits = COLUMNS.len() as f64;
        bench.row(case, "pixelpond", warm_ns / edits, cold_ns / edits, Some(10.0));
    }
}

fn read(text: &str) -> Level {
    Level::from_text(text).expect("it is well formed")
}

/// With a block on the first platform of a column that is below the middle.
fn with_block(text: &str, column: usize) -> String {
    let mut rows: Vec<_> =
        text.lines().filter(|it| !it.starts_with(';')).map(str::to_owned).collect();
    let is_floor =
        |y: &usize| [&rows[*y][column..=column], &rows[y + 1][column..=column]] == [".", "#"];
    let y = (rows.len() / 2..rows.len() - 1).find(is_floor).expect("each column has a floor");
    rows[y].replace_range(column..=column, "#");
    rows.join("\n")
}
