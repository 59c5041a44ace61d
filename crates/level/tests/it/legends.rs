//! Text levels and PNG levels.

use crate::support::*;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::{Role, Tuning};

#[test]
fn text_tiles_have_their_roles_and_short_rows_are_padded() {
    let level = Level::from_text("P E\n\n#^-H~ .#").unwrap();
    assert_eq!(sketch(&level), "......../......../#^-H~..#");
    assert_eq!((level.spawn(), level.tuning().size()), (Point::new(8, 16), Size::new(10, 14)));
    assert_eq!(rects(&level, Kind::Exit), [[32, 0, 16, 16]]);
    assert_eq!(level.terrain().side_walls(), Some((0, 128)));
    assert!(!level.has_cube() && !level.has_squares() && level.tuning() == &Tuning::default());
    assert!(
        !level.terrain().touches(Role::Hazard, Rect::new(16, 32, 5, 6)),
        "a spike's corner is safe"
    );
}

#[test]
fn slopes_rise_one_pixel_a_column() {
    let level = Level::from_text("/\\P").unwrap();
    let heights = (0..32).map(|x| (0..16).filter(|&y| role_at(&level, x, y) == "solid").count());
    assert!(heights.eq((1..=16).chain((1..=16).rev())));
}

#[test]
fn every_kind_has_a_letter() {
    let level = Level::from_text(EVERYTHING_TXT).unwrap();
    for &kind in Kind::ALL.iter().filter(|&&kind| kind < Kind::Barrier) {
        assert!(level.objects_of(kind).next().is_some(), "{kind:?}");
    }
    let one = |kind| level.objects_of(kind).next().unwrap();
    assert_eq!(
        (level.title(), level.tuning().wall_jump, level.warnings()),
        ("Everything", true, &[][..])
    );
    assert_eq!(one(Kind::Sign).text(), Some("Mind the gap"));
    assert_eq!(rects(&level, Kind::Gate), [[432, 0, 16, 48], [464, 0, 16, 48]]);
    assert_eq!(one(Kind::Switch).targets, [level.objects_of(Kind::Gate).nth(1).unwrap().id]);
    assert_eq!(one(Kind::MovingPlatform).rect, Rect::new(320, 32, 32, 8));
    assert_eq!(one(Kind::MovingPlatform).path, [Point::new(336, 36), Point::new(336, 4)]);
    assert_eq!(one(Kind::Enemy).path, [Point::new(232, 24), Point::new(264, 24)]);
    assert_eq!(
        level.terrain().roles_at((184, 56)).iter().collect::<Vec<_>>(),
        [Role::Solid, Role::Diggable]
    );
    assert_eq!(level.scene().reflectors().len(), 3);
}

#[test]
fn what_stands_in_a_pool_has_water_behind_it() {
    let level = Level::from_text("P~o~#^\n#^#o##").unwrap();
    let is_wet = |(x, y)| level.terrain().roles_at((16 * x, 16 * y)).contains(Role::Water);
    assert_eq!(
        [(2, 0), (1, 1), (3, 1), (2, 1), (0, 0), (5, 0)].map(is_wet),
        [true, true, true, false, false, false]
    );
}

#[test]
fn each_pool_is_a_reflector_of_its_own() {
    let level = Level::from_text("P~~#...\n##~##~#\n#######").unwrap();
    let pools: Vec<_> = level.scene().reflectors().iter().map(|pool| pool.rect).collect();
    assert_eq!(pools, [Rect::new(16, 0, 32, 32), Rect::new(80, 16, 16, 16)]);
}

#[test]
fn settings_lines_turn_moves_on_and_slips_are_caught() {
    let level =
        Level::from_text("Air Jumps: 2\ndash: yes\ncube: true\nsquares: on\nwal_jump: true\nP\n#")
            .unwrap();
    assert!(
        level.has_cube()
            && level.has_squares()
            && level.tuning().dash
            && level.tuning().air_jumps == 2
    );
    assert_says(&level.warnings()[0], &["wal_jump", "\"wall_jump\""]);
    assert_refused(Level::from_text("P\n#\ndash: maybe"), &["level.txt:3", "dash", "maybe"]);
    assert_refused(Level::from_text("P.\n#?"), &["level.txt:2", "column 2", "\"?\" is not a tile"]);
    assert_refused(Level::from_text("P1\n##"), &["sign 1 has no text"]);
}

#[test]
fn a_png_in_cubocs_colours_is_a_level() {
    let rows = ["#......##", "#sd^rml?e", "#########"];
    let color = |x: u32, y: u32| match rows[y as usize].as_bytes()[x as usize] {
        b'#' => [255, 255, 255, 255],
        b's' => [255, 0, 0, 0],
        b'd' => [255, 1, 0, 255],
        b'^' => [0, 255, 0, 255],
        b'r' => [0, 0, 255, 255],
        b'm' => [255, 255, 0, 255],
        b'l' => [0, 255, 255, 255],
        b'e' => [255, 0, 255, 255],
        b'?' => [1, 2, 3, 255],
        _ => [0, 0, 0, 255],
    };
    let level = open("a.png", png(9, 3, color)).unwrap();
    assert_eq!(sketch(&level), "#......##/#..^...../#########");
    assert_eq!(
        (level.tuning(), level.view_size(), level.has_cube()),
        (&Tuning::cuboc(20), Size::new(480, 320), true)
    );
    assert_eq!(level.spawn(), Point::new(30, 40));
    let columns = |kind| rects(&level, kind).iter().map(|rect| rect[0] / 20).collect::<Vec<_>>();
    let kinds = [Kind::RocketPad, Kind::MovingSpikes, Kind::Laser, Kind::Barrier, Kind::Exit];
    assert_eq!(
        (kinds.map(columns).concat(), columns(Kind::Checkpoint)),
        (vec![4, 5, 6, 7, 8], vec![2, 1])
    );
}

#[test]
fn every_kind_of_space_is_a_space_and_what_has_no_width_is_nothing() {
    let plain = "title: The pond\nrun speed: 150\nsign 1: Hold jump\n\n P 1  E\n## ####\n";
    let seen = |text: &str| {
        let level = Level::from_text(text).unwrap();
        let sign = level.objects_of(Kind::Sign).next().unwrap().text().map(str::to_owned);
        (level.hash(), level.title().to_owned(), level.tuning().clone(), sign)
    };
    let spaces = ['\u{a0}', '\u{1680}', '\u{202f}', '\u{205f}', '\u{2800}', '\u{3000}'];
    for space in spaces.into_iter().chain('\u{2000}'..='\u{200a}') {
        assert_eq!(seen(&plain.replace(' ', &space.to_string())), seen(plain), "{space:?}");
    }
    for mark in "\u{ad}\u{200b}\u{200d}\u{200e}\u{202a}\u{2060}\u{fe0f}\u{feff}".chars() {
        let text: String = plain.chars().flat_map(|c| [mark, c]).collect();
        assert_eq!(seen(&text), seen(plain), "{mark:?}");
    }
    assert_eq!(seen(&plain.replace('\n', "\u{2028}")), seen(plain));
    assert_eq!(seen(&plain.replace("pond", "❤\u{fe0f}")).1, "The ❤\u{fe0f}");
}

#[test]
fn a_character_that_cannot_be_told_by_sight_is_named_by_its_code_point() {
    for (row, parts) in [
        ("P\u{7}E", &["column 2", "invisible character U+0007", "delete it"][..]),
        ("P\tE", &["a tab (U+0009)"]),
        ("P.\u{415}", &["column 3", "\"\u{415}\" (U+0415)"]),
        ("título: Pond", &["\"í\" (U+00ED)", "if this line is a setting"]),
    ] {
        assert_refused(Level::from_text(&format!("{row}\n###")), parts);
    }
}

#[test]
fn a_class_on_a_letter_that_is_taken_is_a_warning() {
    let level = Level::from_text("class B: pickup\nP.B\n###").unwrap();
    assert!(level.warnings()[0].contains("the letter B has a meaning"), "{:?}", level.warnings());
}
