//! The rules of libGDX's demo game Cuboc, on PNG levels in its colours.

use pixelpond_game::{Event, Outcome};
use pixelpond_geom::{Fixed, Point, Rect, Size};

use crate::run::{Run, load};

pub const TILE: i32 = 20;

/// A level with one pixel for each letter, at tick 0.
pub fn picture(rows: &[&str]) -> Run {
    let color = |letter| match letter {
        '#' => [255, 255, 255],
        'P' => [255, 0, 0],
        'C' => [255, 1, 0],
        'E' => [255, 0, 255],
        '^' => [0, 255, 0],
        'R' => [0, 0, 255],
        'M' => [255, 255, 0],
        'L' => [0, 255, 255],
        '?' => [90, 90, 90],
        _ => [0, 0, 0],
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = rows.concat().chars().flat_map(color).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    Run::new(&load("level.png", bytes))
}

pub fn hall() -> Run {
    let air = ".".repeat(40);
    let start = format!("{}P{}", &air[..20], &air[..19]);
    picture(&[&air, &air, &air, &air, &air, &air, &start, &"#".repeat(40)])
}

fn tiles_a_second(speed: Fixed) -> f64 {
    speed.to_f64() * 60.0 / f64::from(TILE)
}

#[test]
fn bob_spawns_facing_left_and_ignores_keys_for_24_ticks() {
    let mut run = hall();
    assert_eq!((run.body().size(), run.game.hero().facing()), (Size::new(12, 16), -1));
    let body = run.body();
    assert_eq!((run.hold(24, "right+jump").state(), run.body()), ("spawn", body));
    assert_eq!(run.hold(1, "right").state(), "run");
}

#[test]
fn bob_reaches_six_tiles_a_second_in_18_ticks_and_glides_to_a_stop() {
    let mut run = hall().spawned();
    assert_eq!(run.until("right", |run| tiles_a_second(run.status().velocity.x) > 5.99), 18);
    assert!(tiles_a_second(run.hold(30, "right").status().velocity.x) < 6.01);
    let x = run.body().x;
    assert!((17..=18).contains(&(run.hold(120, "none").body().x - x)));
}

#[test]
fn left_wins_over_right() {
    assert!(hall().spawned().hold(5, "left+right").status().velocity.x < Fixed::ZERO);
}

#[test]
fn a_jump_has_one_height_and_repeats_while_held() {
    for after_takeoff in ["jump", "none"] {
        let mut run = hall().spawned();
        let floor = run.body().y;
        run.hold(1, "jump");
        let heights: Vec<_> =
            (0..59).map(|_| floor - run.hold(1, after_takeoff).body().y).collect();
        assert_eq!(heights.iter().max(), Some(&48));
        assert!(heights[55] > 0 && heights[57..].contains(&0));
        assert_eq!(run.hold(2, after_takeoff).count(Event::JUMP) == 2, after_takeoff == "jump");
    }
}

#[test]
fn after_walking_off_a_ledge_there_is_one_jump_at_any_time() {
    let mut rows = vec!["P.....", "#....."];
    rows.extend(["......"; 30]);
    let mut run = picture(&rows).spawned();
    run.until("right", |run| run.body().y > 5 * TILE);
    assert_eq!(run.hold(5, "jump").hold(20, "none").hold(5, "jump").count(Event::JUMP), 1);
}

#[test]
fn a_wall_leaves_no_gap_and_an_unknown_colour_does_not_stop_bob() {
    assert_eq!(picture(&["P.?.#", "#####"]).spawned().hold(90, "right").body().right(), 4 * TILE);
}

#[test]
fn the_whole_picture_is_read() {
    let row = format!("{}P.E", ".".repeat(200));
    let (air, floor) = (".".repeat(203), "#".repeat(203));
    let mut rows = vec![air.as_str(); 50];
    rows.extend([row.as_str(), &floor]);
    assert_eq!(picture(&rows).spawned().hold(40, "right").state(), "won");
}

#[test]
fn dying_takes_24_ticks_and_bob_returns_at_the_last_dispenser_touched() {
    let mut run = picture(&["^.P..C..^", "#########"]).spawned();
    run.until_event("right", Event::DIE);
    assert_eq!(run.until("right", |run| run.state() == "spawn"), 24);
    assert_eq!(run.body().bottom_center(), Point::new(110, TILE));
    // The start is a dispenser too, and an earlier one can become active again.
    run.until_event("left", Event::DIE);
    assert_eq!(run.hold(24, "none").body().bottom_center(), Point::new(50, TILE));
}

#[test]
fn hazards_and_gravity_go_on_while_spawning() {
    let mut run = picture(&["P", "^", "#"]);
    assert!(run.until_event("none", Event::DIE) < 24);
}

#[test]
fn the_door_ends_the_game_even_for_a_dying_bob() {
    let mut run = picture(&["P", ".", "E", "#"]);
    run.game.kill(&mut Vec::new());
    assert!(run.until("none", |run| run.status().outcome == Outcome::Won) < 24);
}

#[test]
fn moving_spikes_leave_their_wall_at_ten_tiles_a_second_and_return_at_four() {
    let mut run = picture(&["#M..........#.P", ".............##"]);
    let x = |run: &Run| run.hazards()[0].x;
    assert_eq!(run.until("none", |run| x(run) == 11 * TILE), 60);
    assert_eq!(run.until("none", |run| x(run) == TILE), 150);
    assert!(x(run.hold(1, "none")) > TILE);
}

#[test]
fn moving_spikes_in_a_corner_go_diagonally() {
    let mut run = picture(&["######.", "#....#.", "#....#.", "#M...#P", "#######"]);
    assert_eq!(run.hold(12, "none").hazards()[0].position(), Point::new(3 * TILE, TILE));
}

#[test]
fn moving_spikes_kill_bob() {
    let mut run = picture(&["..#..", "..M..", ".....", "..P..", "#####"]);
    assert!(run.until_event("none", Event::DIE) < 12);
}

#[test]
fn a_rocket_flies_at_bob_at_six_tiles_a_second_and_kills_him() {
    let mut run = picture(&["R............P.", "###############"]);
    let x = run.hold(1, "none").hazards()[0].x;
    assert_eq!(run.hold(60, "none").hazards()[0], Rect::new(x + 6 * TILE, 5, 12, 12));
    run.until_event("none", Event::DIE);
    assert_eq!(run.count(Event::EXPLODE), 1);
}

#[test]
fn a_rocket_explodes_on_any_tile_and_starts_again_after_36_ticks() {
    for obstacle in ["#", "^", "?"] {
        let mut run = picture(&[&format!("R..{obstacle}....P"), "#########"]);
        run.until_event("none", Event::EXPLODE);
        assert_eq!(run.until("none", |run| !run.hazards().is_empty()), 36);
        assert!(run.hazards()[0].x < TILE);
        assert_eq!(run.hold(600, "none").count(Event::DIE), 0);
    }
}

#[test]
fn a_laser_fires_away_from_its_wall_to_the_first_solid() {
    let beam = |around: [&str; 3]| {
        let [above, middle, below] = around.map(|row| format!("#.{row}.#."));
        let air = "#.....#.";
        picture(&["#######.", air, &above, &middle, &below, "#.....#P", "########"]).hazards()[0]
    };
    assert_eq!(beam(["...", ".L.", ".#."]), Rect::new(69, 20, 2, 51));
    assert_eq!(beam([".#.", "#L#", "..."]), Rect::new(69, 69, 2, 51));
    assert_eq!(beam(["...", ".L#", "..."]), Rect::new(20, 69, 51, 2));
    assert_eq!(beam(["...", "#L.", "..."]), Rect::new(69, 69, 51, 2));
    // With several walls: below, then above, then right, then left.
    assert_eq!(beam([".#.", "#L#", ".#."]), Rect::new(69, 60, 2, 11));
    assert_eq!(beam(["...", "#L#", "..."]), Rect::new(60, 69, 11, 2));
}

#[test]
fn a_beam_kills_bob_but_its_emitter_is_not_solid() {
    let mut run = picture(&["P..L..", "######"]).spawned();
    run.until_event("right", Event::DIE);
    assert!((70..73).contains(&run.body().right()));
}
