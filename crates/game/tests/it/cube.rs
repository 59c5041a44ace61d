//! The companion cube.

use pixelpond_game::{Event, Rules};
use pixelpond_geom::{Point, Size};

use crate::cuboc::{TILE, hall, picture};
use crate::run::Run;

fn flying(mut run: Run) -> Run {
    run.hold(31, "none").hold(1, "cube");
    assert_eq!(run.status().focus, Some(run.cube()));
    run
}

#[test]
fn it_is_off_unless_the_level_asks_for_it() {
    assert_eq!(Run::text(&["P..", "###"]).hold(60, "cube").game.cube(), None);
    assert_eq!(Run::text(&["P.U", "###"]).cube().size(), Size::new(16, 16));
}

#[test]
fn it_follows_a_tile_behind_the_way_that_bob_faces() {
    let mut run = hall();
    for (buttons, side) in [("right", -1), ("left", 1)] {
        run.hold(60, buttons).hold(1200, "none");
        let offset = run.cube().bottom_center() - run.body().bottom_center();
        assert!((offset.x - side * TILE).abs() <= 2 && (offset.y + 8).abs() <= 2, "{offset:?}");
    }
}

#[test]
fn it_closes_in_faster_from_farther_away() {
    let first_step = |tiles: i32| {
        let mut run = hall().spawned();
        run.hold(1200, "none");
        run.game.place(run.body().bottom_center() - Point::new(tiles * TILE, 0));
        let x = run.cube().x;
        x - run.hold(1, "none").cube().x
    };
    // d × min(4, d) tiles a second, for d of 3 and 12 tiles.
    assert!((2..=3).contains(&first_step(3)) && (15..=16).contains(&first_step(12)));
}

#[test]
fn walls_hold_it_when_near_but_not_when_far() {
    let mut run = picture(&["..#.......", "P.#.......", "##########"]).spawned();
    run.game.place(Point::new(70, 40));
    assert_eq!(run.hold(300, "none").cube().right(), 2 * TILE);
    assert!(run.hold(60, "right").hold(120, "none").cube().x > 3 * TILE);
}

#[test]
fn its_buttons_wait_half_a_second_so_a_held_one_toggles() {
    let mut run = hall();
    assert_eq!(run.until("cube", |run| run.status().focus.is_some()), 31);
    assert_eq!(run.until("cube", |run| run.solids().len() == 1), 31);
    assert_eq!(run.until("cube", |run| run.status().focus.is_some()), 31);
    assert_eq!(run.until("recall", |run| run.status().focus.is_none()), 31);
    assert!(run.solids().is_empty());
}

#[test]
fn it_flies_at_four_tiles_a_second_while_bob_stands_still() {
    let mut run = flying(hall());
    let body = run.body();
    let start = run.hold(12, "left+right+up+down+jump").cube().position();
    let moved = run.hold(30, "left+right+up+down+jump").cube().position() - start;
    assert!((-40..=-39).contains(&moved.x) && moved.x == moved.y, "{moved:?}");
    let x = run.cube().x;
    // It loses a fifth of its speed a tick, and has no gravity.
    assert!((5..=6).contains(&(x - run.hold(60, "none").cube().x)));
    let rest = run.cube();
    assert_eq!((run.hold(60, "none").cube(), run.body()), (rest, body));
}

#[test]
fn every_tile_that_is_not_empty_stops_it() {
    for obstacle in ["#", "^", "?"] {
        let mut run = flying(picture(&["######", &format!("P..{obstacle}.."), "######"]));
        assert_eq!(run.hold(200, "right").cube().right() / TILE, 3, "{obstacle}");
    }
}

#[test]
fn it_finds_a_gap_of_its_own_width() {
    for buttons in ["right+up", "right"] {
        let mut run = flying(picture(&["...#..", "......", "P..#..", "######"]));
        if buttons == "right" {
            run.until("up", |run| run.cube().y <= TILE + 7);
            run.hold(40, "none");
        } else {
            run.hold(60, "right");
        }
        assert_eq!(run.hold(200, buttons).cube().right(), 6 * TILE, "{buttons}");
    }
}

#[test]
fn fixed_it_is_solid_for_five_seconds() {
    let mut run = flying(hall());
    run.hold(40, "right+down").hold(1, "cube");
    let cube = run.cube();
    assert_eq!(run.hold(80, "right").body().right(), cube.x);
    run.hold(18, "right+jump").hold(62, "none");
    assert_eq!((run.body().bottom(), run.status().grounded), (cube.y, true));
    assert_eq!(run.until_event("none", Event::RECALL), 300 - 160);
    assert!(run.hold(30, "none").body().bottom() > cube.y);
}

#[test]
fn bobs_death_leaves_it_as_it_is() {
    let mut run = flying(hall());
    let cube = run.hold(40, "up").hold(1, "cube").cube();
    run.game.kill(&mut Vec::new());
    assert_eq!(run.hold(100, "none").solids(), [cube]);
}

#[test]
fn moving_spikes_kill_it_and_a_new_one_follows_from_bob() {
    let mut run = flying(picture(&["....#.", "....M.", "P.....", "######"]));
    run.until_event("right", Event::EXPLODE);
    assert!(run.cube().contains_rect(run.body()) && run.status().focus.is_none());
}

#[test]
fn it_ends_a_beam_at_its_near_face() {
    let mut run = flying(picture(&["...#..", "...L..", "......", "......", "P.....", "######"]));
    run.until("up", |run| run.cube().y < 55);
    run.until("right", |run| run.cube().x > 55);
    run.hold(30, "none").hold(1, "cube");
    assert_eq!(run.hazards()[0].bottom(), run.cube().y);
    assert_eq!(run.hold(90, "right").count(Event::DIE), 0);
    assert_eq!(run.body().right(), 6 * TILE);
}

#[test]
fn it_sets_off_rockets_unharmed() {
    let mut run = flying(picture(&["R...................P.", "######################"]));
    run.hold(60, "left+down").hold(30, "none");
    let cube = run.cube();
    run.hold(900, "none");
    assert!(run.count(Event::EXPLODE) > 3);
    assert_eq!((run.count(Event::DIE), run.cube()), (0, cube));
}
