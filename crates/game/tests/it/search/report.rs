//! What a whole report says, and that it is always the same.

use pixelpond_game::search::{End, Search, SearchSettings};
use pixelpond_game::{Button, Controls, Platformer};
use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;

use super::{QUICK, assert_wins, level, report};

/// One coin is walled in, and the pit is too deep to leave.
const TRAP: &str = "\
###.......
#O#.......
###.......
P.O.C....E
######..##
######..##
######..##
######..##
######..##
##########";

#[test]
fn it_lists_what_is_out_of_reach_and_where_the_hero_is_stuck() {
    let report = report(TRAP);
    assert_wins::<Platformer>(&level(TRAP), report.route.as_ref().unwrap());
    let missed: Vec<_> =
        report.unreached.iter().map(|missed| (missed.kind, missed.rect.center())).collect();
    assert_eq!(missed, [(Kind::Pickup, Point::new(24, 24))]);
    assert_eq!(report.stuck, [Rect::new(96, 128, 32, 16)]);
    let is_reached = |x, y| report.reached.iter().any(|rect| rect.contains(Point::new(x, y)));
    assert!(is_reached(104, 136) && is_reached(72, 8) && !is_reached(24, 24));
    assert_eq!((report.nearest, report.end), (None, Some(End::Finished)));
}

#[test]
fn a_pit_that_kills_or_can_be_left_is_no_trap() {
    for way_out in ["######.^##\n#####", "######H.##\n######H.##\n######H.##\n#####"] {
        let lines = way_out.lines().count() - 1;
        let text = format!("P........E\n{}{way_out}#####", "######..##\n".repeat(5 - lines));
        assert_eq!(report(&text).stuck, [], "{text}");
    }
}

#[test]
fn with_no_route_it_says_how_near_it_came_and_what_it_tried() {
    let report = report("########\n#P..#.E#\n########");
    assert_eq!(report.route, None);
    assert!(
        report.nearest.is_some_and(|point| (56..64).contains(&point.x)),
        "{:?}",
        report.nearest
    );
    assert!(report.tried.contains("exhausted at 8 px"), "{}", report.tried);
    assert_eq!(report.unreached[0].kind, Kind::Exit);
}

#[test]
fn a_level_with_no_exit_is_still_explored() {
    let report = report("#######\n#P.O#O#\n#######");
    assert_eq!((report.route, report.nearest, report.unreached.len()), (None, None, 1));
    assert_eq!(report.stuck, []);
}

#[test]
fn a_hero_who_dies_or_wins_at_the_start_ends_it() {
    assert_eq!(report("P.#E\n^^##\n####").route, None);
    assert!(report("P\nE\n#").route.is_some());
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let level =
        level("........E\n.......##\n.......##\n.......##\nO......##\nPU..N..##\n#########");
    let with =
        |threads| Search::<Platformer>::new(&level, SearchSettings { threads, ..QUICK }).finish();
    let alone = with(1);
    assert!(alone.route.is_some() && alone.tried.contains("trials"), "{}", alone.tried);
    assert_eq!(alone, with(5));
}

#[test]
fn it_stops_at_the_memory_limit_with_what_it_has() {
    let level = level(&format!("P{}#E\n{}", ".".repeat(400), "#".repeat(403)));
    let report =
        Search::<Platformer>::new(&level, SearchSettings { memory_limit: 100_000, ..QUICK })
            .finish();
    assert_eq!((report.end, report.route), (Some(End::MemoryLimit), None));
    assert!(!report.reached.is_empty());
    assert_eq!(report.stuck, [], "what is not explored is not called a trap");
}

#[test]
fn a_straight_run_is_one_stretch() {
    let route = report("P.........E\n###########").route.unwrap();
    let mut held: Vec<_> = route.recording.iter().filter(|&held| held != Controls::NONE).collect();
    held.dedup();
    assert_eq!(held, [Button::RIGHT.into()]);
}
