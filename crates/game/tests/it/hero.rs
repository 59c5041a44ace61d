use pixelpond_game::{Event, Outcome, Platformer, Rules};
use pixelpond_geom::{Point, Rect};
use pixelpond_level::Level;

use crate::run::Run;

#[test]
fn the_hero_goes_through_every_state() {
    let mut run = Run::new(&Level::from_text(".......\n.P...^E\n#######").unwrap());
    assert_eq!(run.body(), Rect::new(19, 18, 10, 14));
    let mut seen = vec![run.state()];
    for (ticks, buttons) in [(30, "none"), (50, "jump"), (32, "right"), (60, "none")] {
        (0..ticks).for_each(|_| seen.push(run.hold(1, buttons).state()));
    }
    seen.dedup();
    assert_eq!(seen, ["spawn", "idle", "jump", "fall", "idle", "run", "dying", "spawn", "idle"]);
    assert_eq!(run.body(), Rect::new(19, 18, 10, 14));
    run.hold(10, "right").until_event("right+jump", Event::LAND);
    assert_eq!((run.state(), run.status().outcome), ("won", Outcome::Won));
    assert_eq!((run.count(Event::DIE), run.count(Event::SPAWN), run.count(Event::WIN)), (1, 2, 1));
}

#[test]
fn a_won_game_stays_won() {
    let mut run = Run::text(&["PE^", "###"]);
    run.until_event("right", Event::WIN);
    let body = run.body();
    assert_eq!((run.hold(200, "right").state(), run.body()), ("won", body));
}

#[test]
fn the_empty_corner_of_a_spike_tile_is_safe() {
    let outcome_at = |feet: Point| {
        let mut run = Run::text(&["....", "P.^.", "####"]);
        run.game.place(feet);
        assert!(run.body().overlaps(Rect::new(32, 16, 16, 16)));
        run.hold(1, "none").status().outcome
    };
    assert_eq!(outcome_at(Point::new(28, 19)), Outcome::Playing);
    assert_eq!(outcome_at(Point::new(40, 30)), Outcome::Dead);
}

#[test]
fn the_sides_are_walls_the_top_is_open_and_the_bottom_kills() {
    let mut run = Run::text(&["P..", "#.."]);
    assert_eq!(run.hold(60, "left").body().x, 0);
    assert!(run.hold(20, "jump").body().y < -40);
    run.until_event("right", Event::DIE);
    assert_eq!(run.body().right(), 48);
    assert!(run.body().y >= 32);
}

#[test]
fn a_reload_keeps_the_hero_and_the_checkpoint() {
    let mut run = Run::text(&["P.C....^", "########"]);
    run.hold(30, "right").hold(10, "none");
    let body = run.body();
    run.game = run.game.reloaded(&Level::from_text("POC...^.\n########").unwrap());
    assert_eq!((run.body(), run.state()), (body, "idle"));
    run.until_event("right", Event::SPAWN);
    assert_eq!(run.body().bottom_center(), Point::new(40, 16));
}

#[test]
fn a_hero_whom_an_edit_buries_is_freed() {
    let mut run = Run::text(&["....", "P...", "####"]);
    run.hold(20, "right").hold(10, "none");
    let level = Level::from_text("....\nP###\n####").unwrap();
    run.game = run.game.reloaded(&level);
    assert_eq!(run.hold(1, "none").body().bottom(), 16);
}

#[test]
fn no_controls_are_no_buttons() {
    let mut game = Platformer::start(&Level::from_text("P\n#").unwrap());
    (0..30).for_each(|_| game.step(&[], &mut Vec::new()));
    assert_eq!(game.status().state, "idle");
}
