//! The things that a designer places.

use pixelpond_game::search::{Search, SearchSettings};
use pixelpond_game::{Event, Platformer, Rules};
use pixelpond_geom::{Point, StableHash};

use crate::run::Run;

fn object(id: u32, kind: &str, [x, y, w, h]: [i32; 4], properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| {
        let kind = if *name == "target" { "object" } else { "string" };
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let properties: String = properties.iter().map(property).collect();
    format!(
        r#"<object id="{id}" type="{kind}" x="{x}" y="{y}" width="{w}" height="{h}">
        <properties>{properties}</properties></object>"#
    )
}

#[test]
fn a_pickup_is_taken_once() {
    let mut run = Run::text(&["P.O.O..#O", "#########"]);
    run.hold(90, "right").hold(90, "left");
    assert_eq!((run.game.pickups(), run.count(Event::PICKUP)), ((2, 3), 2));
}

#[test]
fn a_key_opens_one_gate() {
    let mut run = Run::text(&["K.P.G.G.E", "#########"]);
    assert_eq!(run.hold(60, "right").body().right(), 64);
    assert_eq!(run.hold(60, "left").hold(120, "right").body().right(), 96);
    assert_eq!(run.hold(90, "left").hold(120, "right").body().right(), 96);
}

#[test]
fn a_key_fits_only_its_own_colour() {
    for (color, passes) in [("Blue", true), ("pink", false)] {
        let key = object(1, "key", [48, 144, 16, 16], &[("color", color)]);
        let far_key = object(3, "key", [600, 144, 16, 16], &[("color", "blue")]);
        let gate = object(2, "gate", [96, 96, 16, 64], &[("color", "blue")]) + &far_key;
        assert_eq!(Run::tiled(&(key + &gate)).hold(90, "right").body().x > 112, passes);
    }
}

#[test]
fn a_switch_stays_on_but_a_plate_needs_a_weight() {
    assert_eq!(Run::text(&["PT...DE", "#######"]).hold(90, "right").state(), "won");
    let mut run = Run::text(&["S.P.W....DE", "###########"]);
    assert_eq!(run.clone().hold(120, "right").body().right(), 144);
    run.hold(8, "right").hold(10, "none").hold(1, "square").hold(10, "none");
    assert_eq!(run.hold(15, "right+jump").hold(90, "right").state(), "won");
}

#[test]
fn a_switch_turns_a_laser_off() {
    let laser = object(1, "laser", [128, 144, 16, 16], &[]);
    assert_eq!(Run::tiled(&laser).hold(70, "right").count(Event::DIE), 1);
    let switch = object(2, "switch", [48, 144, 16, 16], &[("target", "1")]);
    assert_eq!(Run::tiled(&(laser + &switch)).hold(70, "right").count(Event::DIE), 0);
}

#[test]
fn a_laser_can_blink() {
    let mut run =
        Run::tiled(&object(1, "laser", [128, 144, 16, 16], &[("on", "1"), ("off", "0.5")]));
    assert_eq!(run.until("none", |run| run.hazards().is_empty()), 60 - 24);
    assert_eq!(run.until("none", |run| !run.hazards().is_empty()), 30);
}

#[test]
fn a_lift_carries_the_hero_there_and_back() {
    let mut run = Run::text(&["P.......", "==++++++", "........"]);
    let offset = run.body().position() - run.solids()[0].position();
    let mut columns = Vec::new();
    for _ in 0..400 {
        assert_eq!(run.hold(1, "none").body().position() - run.solids()[0].position(), offset);
        columns.push(run.solids()[0].x);
    }
    assert_eq!(columns.iter().min(), Some(&0));
    assert!(columns.iter().max() >= Some(&96));
}

#[test]
fn a_spring_throws_the_hero_seven_tiles_up() {
    let mut run = Run::text(&["PJ.", "###"]);
    run.until_event("right", Event::SPRING);
    let floor = run.body().y;
    assert_eq!((0..60).map(|_| floor - run.hold(1, "none").body().y).max(), Some(7 * 16));
}

#[test]
fn a_block_crumbles_under_the_hero_and_comes_back() {
    let mut run = Run::text(&["P.", "%.", "..", "##"]);
    assert!(run.until_event("none", Event::CRUMBLE) < 10);
    assert_eq!(run.until("none", |run| !run.solids().is_empty()), 150);
    assert_eq!(run.body().bottom(), 48);
}

#[test]
fn an_enemy_turns_at_walls_and_ledges_but_walks_down_slopes() {
    let mut run = Run::text(&["P#.N.....", "#####\\...", "#######.."]);
    let places: Vec<_> = (0..900).map(|_| run.hold(1, "none").hazards()[0]).collect();
    assert_eq!(places.iter().map(|rect| rect.x).min(), Some(32));
    assert_eq!(places.iter().map(|rect| rect.right()).max(), Some(112));
}

#[test]
fn an_enemy_kills_from_the_side_and_is_stomped_from_above() {
    let mut run = Run::text(&["......", "P...N.", "######"]);
    assert_eq!(run.clone().hold(30, "right").count(Event::DIE), 1);
    run.game.place(run.hazards()[0].center() - Point::new(4, 20));
    run.until_event("none", Event::STOMP);
    assert_eq!((run.hold(2, "none").state(), run.hazards().len()), ("jump", 0));
}

#[test]
fn squares_are_off_unless_asked_for_and_the_oldest_vanishes() {
    assert!(Run::text(&["P..", "###"]).hold(5, "square").game.squares().is_empty());
    let mut run = Run::text(&["S.P....B", "###....#", "###....#", "###....#", "########"]);
    run.hold(6, "right").hold(10, "none");
    assert_eq!(run.clone().hold(60, "square").game.squares().len(), 2);
    for _ in 0..20 {
        run.hold(12, "jump").hold(1, "jump+square").hold(50, "none");
    }
    assert!(run.count(Event::SQUARE) > 12);
    assert_eq!(run.game.squares().len(), 12 + 1);
}

#[test]
fn one_square_is_a_step_over_a_wall_of_four_tiles() {
    let mut run = Run::text(&["....E", "....#", "....#", "....#", "SP..#", "#####"]);
    assert_ne!(run.clone().hold(200, "right+jump").state(), "won");
    run.hold(1, "square").hold(10, "none").hold(4, "right+jump").hold(4, "right").hold(30, "none");
    assert_eq!(run.body().bottom(), 80 - 12);
    assert_eq!(run.hold(60, "right+jump").state(), "won");
}

#[test]
fn the_hero_digs_through_soft_ground_and_nothing_else() {
    let mut run = Run::text(&["#####", "P&&&E", "#####"]);
    run.until_event("right", Event::WIN);
    let mut run = Run::text(&[".P.", "#&#", "#&#", "###"]);
    assert_eq!(run.hold(300, "down").body().bottom(), 48);
    assert_eq!(run.hold(100, "right").body().right(), 32);
}

#[test]
fn a_rocket_craters_soft_ground() {
    let mut run = Run::text(&["#########", "R..&&...P", "#########"]);
    run.until_event("none", Event::DIE);
    assert!(run.count(Event::EXPLODE) > 1);
}

#[test]
fn an_exit_can_name_the_next_level() {
    let mut run = Run::tiled(&object(1, "exit", [48, 144, 16, 16], &[("level", "cave")]));
    assert_eq!(run.game.next_level(), None);
    assert_eq!(run.hold(30, "right").game.next_level(), Some("cave"));
}

#[test]
fn a_side_door_is_walked_past_or_entered_with_up() {
    let door = |id, x, level| object(id, "door", [x, 128, 16, 32], &[("level", level)]);
    let level = Run::tiled_level(&(door(1, 48, "cave") + &door(2, 160, "tower")));
    let start = Run::new(&level).spawned();
    assert_eq!(start.clone().hold(90, "right").game.next_level(), None);
    assert_eq!(start.clone().hold(30, "up").game.next_level(), None);
    assert_eq!(start.clone().hold(30, "right+up").game.next_level(), Some("cave"));

    let settings = SearchSettings { threads: 1, ..SearchSettings::default() };
    assert!(Search::<Platformer>::new(&level, settings).finish().route.is_some());
}

#[test]
fn absurd_properties_neither_panic_nor_hang() {
    let names = ["speed", "wait", "on", "off", "phase", "range", "delay", "respawn", "height"];
    let kinds = ["laser", "rocket_pad", "moving_spikes", "enemy", "spring", "crumble"];
    for value in ["1e300", "-5", "0", "0.00001", "NaN", "fast"] {
        let place =
            |(id, kind)| object(id, kind, [48, 144, 16, 16], &names.map(|name| (name, value)));
        let mut run = Run::tiled(&(1..).zip(kinds).map(place).collect::<String>());
        let copy = run.clone().hold(200, "right").game.stable_hash();
        assert_eq!(run.hold(200, "right").game.stable_hash(), copy);
    }
}

#[test]
fn a_switch_opens_every_door_however_many_there_are() {
    let mut run = Run::text(&[&format!("PT{}", ".D".repeat(300)), &"#".repeat(602)]);
    run.until_event("right", Event::SWITCH);
    assert_eq!((run.count(Event::GATE), run.solids().len()), (300, 0));
}

#[test]
fn a_square_on_a_rider_who_is_lifted_to_the_ceiling_is_not_thrown_aside() {
    let level = crate::run::load("map.tmx", include_str!("../stored/square-on-a-rider.tmx"));
    let mut run = Run::new(&level);
    let places = |run: &Run| Vec::from_iter(run.game.squares().iter().map(|it| it.rect().x));
    for (ticks, buttons) in [(24, "none"), (38, "right"), (80, "none")] {
        for _ in 0..ticks {
            let before = places(&run);
            let after = places(run.hold(1, buttons));
            let is_small = |(a, b): (&i32, &i32)| a.abs_diff(*b) <= 2;
            assert!(before.iter().zip(&after).all(is_small), "{before:?} to {after:?}");
        }
    }
}
