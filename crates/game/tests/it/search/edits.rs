//! A search that goes on from the last, against a new one.

use pixelpond_game::Platformer;
use pixelpond_game::search::{Experience, Report, Search, SearchSettings};
use pixelpond_geom::Rng;

use super::{assert_wins, level};

const WIDTH: usize = 90;

fn finished(mut search: Search<Platformer>) -> (Report, Experience) {
    while search.advance() {}
    (search.report(), search.experience())
}

/// Steps and pits, with a coin on each shelf.
fn course() -> Vec<Vec<u8>> {
    let rows = [
        "##########",
        "..........",
        "......o...",
        ".....###..",
        "..........",
        "..........",
        "###..#####",
        "##########",
    ];
    let mut rows: Vec<_> = rows.iter().map(|row| row.repeat(WIDTH / 10).into_bytes()).collect();
    (rows[5][0], rows[5][WIDTH - 1]) = (b'P', b'E');
    rows
}

#[test]
fn after_each_of_many_edits_it_finds_what_a_new_search_does() {
    let (settings, mut rows, mut random) = (SearchSettings::default(), course(), Rng::new(18));
    let mut pick =
        |range: std::ops::Range<usize>| random.range(range.start as i32..range.end as i32) as usize;
    let read = |rows: &[Vec<u8>]| level(std::str::from_utf8(&rows.join(&b'\n')).unwrap());
    let (_, mut experience) = finished(Search::new(&read(&rows), settings));
    let (mut warm_steps, mut cold_steps, mut wall) = (0, 0, 0);
    for edit in 0..9 {
        match edit {
            // A wall that shuts the way, and then is taken down.
            3 | 5 => {
                wall = if edit == 3 { pick(2..WIDTH / 10) * 10 } else { wall };
                (0..6).for_each(|y| rows[y][wall] = if edit == 3 { b'#' } else { b'.' });
            }
            _ => rows[pick(1..6)][pick(2..WIDTH - 2)] = b"#o^"[edit % 3],
        }
        let level = read(&rows);
        let (cold, _) = finished(Search::new(&level, settings));
        let (warm, learnt) = finished(Search::after_edit(&level, settings, &experience));
        assert_eq!(warm.route.is_some(), !(3..5).contains(&edit), "edit {edit}");
        assert_eq!(
            (warm.route.is_some(), &warm.unreached),
            (cold.route.is_some(), &cold.unreached),
            "edit {edit}"
        );
        assert_eq!(warm.stuck.len(), cold.stuck.len(), "edit {edit}");
        warm.route.iter().for_each(|route| assert_wins::<Platformer>(&level, route));
        (warm_steps, cold_steps, experience) =
            (warm_steps + warm.steps, cold_steps + cold.steps, learnt);
    }
    assert!(warm_steps < cold_steps, "{warm_steps} steps against {cold_steps}");
}
