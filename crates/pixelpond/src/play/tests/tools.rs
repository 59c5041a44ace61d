//! The designer's tools, and what each does to a recording.

use super::*;
use crate::game::{Button, Recording};
use crate::level::Level;
use crate::physics::Role;
use crate::platform::MouseButton;

fn field() -> Folder {
    Folder::with(&[("field.txt", FIELD)])
}

/// The length and the last hash of `run.txt`, which must replay on `level` as it was recorded.
fn replayed(folder: &Folder, level: &str) -> (u64, u64) {
    let recording = Recording::load(folder.path("run.txt"), Button::STANDARD).unwrap();
    let replay =
        recording.replay::<Platformer>(&Level::from_text(level).unwrap(), |_, _| {}).unwrap();
    assert_eq!(replay.ends_as_recorded, Some(true));
    (recording.ticks(), replay.game.stable_hash())
}

fn has_a_block(player: &Player<Platformer>) -> bool {
    player.run.level().terrain().touches(Role::Solid, Rect::new(0, 0, 16, 16))
}

#[test]
fn a_save_reloads_the_level_keeps_the_hero_in_place_and_ends_the_recording() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    rig.hold(90, &[Key::Right]);
    rig.wait(30);
    let body = rig.body();
    folder.write("field.txt", &(FIELD.replacen('.', "#", 1) + "#"));
    rig.until(&[], has_a_block);
    assert!(rig.notices().contains("recording has ended"), "{}", rig.notices());
    let recorded = replayed(&folder, FIELD);
    rig.wait(30);
    rig.player.close().unwrap();
    assert_eq!((rig.body(), replayed(&folder, FIELD)), (body, recorded));
}

#[test]
fn a_broken_save_shows_its_error_while_the_last_good_level_runs_on() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    // A file that was not there at the start is watched too.
    folder.write("pixelpond.toml", "[tuning");
    rig.until(&[], |player| player.notices.iter().count() == 1);
    let before = rig.body();
    rig.hold(60, &[Key::Right]);
    rig.wait(900);
    assert!(
        rig.body().x > before.x && rig.notices().contains("pixelpond.toml:1"),
        "{}",
        rig.notices()
    );
    assert_eq!(rig.covers(), 1);
    folder.write("pixelpond.toml", "[tuning]\ndash = true");
    rig.until(&[], |player| player.run.level().tuning().dash);
    assert!(!rig.notices().contains("pixelpond.toml"));
}

#[test]
fn saving_a_tileset_or_its_image_reloads_the_map() {
    let map = r#"<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
        <layer name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    let tiles = r#"<tileset tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="tiles.png" width="16" height="16"/></tileset>"#;
    let folder = Folder::with(&[("map.tmx", map), ("tiles.tsx", tiles)]);
    let paint = |name: &str, color: u32| {
        let mut frame = crate::render::Frame::new(16, 16);
        frame.clear(crate::render::Color::hex(color));
        fs::write(folder.path(name), crate::play::tools::encode_png(&frame).unwrap()).unwrap();
    };
    let shows = |color: [u8; 3]| {
        move |player: &Player<Platformer>| {
            player.run.level().scene().tiles_to_rgba(Rect::new(4, 4, 1, 1)).unwrap()[..3] == color
        }
    };
    paint("tiles.png", 0xff0000);
    paint("other.png", 0x0000ff);
    let mut rig = folder.design("map.tmx");
    // Long enough for any file system's clock to move on, since the size may stay.
    std::thread::sleep(Duration::from_millis(30));
    paint("tiles.png", 0x00ff00);
    rig.until(&[], shows([0, 255, 0]));
    folder.write("tiles.tsx", &tiles.replace("tiles.png", "./other.png"));
    rig.until(&[], shows([0, 0, 255]));
}

#[test]
fn rewinding_goes_back_exactly_and_cuts_the_recording() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    rig.hold(70, &[Key::Right]);
    let earlier = rig.hash();
    rig.hold(100, &[Key::Right, Key::Space]);
    rig.hold(100, &[Key::R]);
    assert_eq!(rig.hash(), earlier);
    rig.hold(20, &[Key::Left]);
    rig.player.close().unwrap();
    assert_eq!(replayed(&folder, FIELD), (90, rig.hash()));
}

#[test]
fn a_recording_stops_at_the_win_and_outlasts_playing_again() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    rig.until(&[Key::Right], |player| player.run.now.is_won());
    let won = (rig.player.run.now.ticks, rig.hash());
    rig.wait(20);
    rig.tap(&[Key::F9]);
    rig.wait(20);
    rig.player.close().unwrap();
    assert_eq!(replayed(&folder, FIELD), won);
}

#[test]
fn a_recording_that_cannot_be_written_is_refused_at_the_start() {
    let folder = field();
    folder.write("pixelpond.toml", "levels = ['field.txt', 'next.txt']");
    folder.write("next.txt", FIELD);
    for (name, cause) in [
        ("field.txt", "not a recording"),
        ("next.txt", "not a recording"),
        ("", "not an ordinary file"),
        ("missing/run.txt", "no such folder"),
    ] {
        let options = PlayOptions { record: Some(folder.path(name)), ..PlayOptions::default() };
        let error = folder.try_open::<Platformer>("field.txt", options).err().unwrap();
        assert!(error.cause().contains(cause), "{error}");
    }
    assert_eq!(fs::read_to_string(folder.path("field.txt")).unwrap(), FIELD);
}

#[test]
fn a_recording_among_text_levels_is_neither_played_nor_reloaded() {
    let folder = field();
    for _ in 0..2 {
        let (level, record) = (Some("field".into()), Some(folder.path("run.txt")));
        let options = PlayOptions { level, record, tools: true, ..PlayOptions::default() };
        let mut rig = folder.try_open::<Platformer>("", options).unwrap();
        assert_eq!(rig.player.loaded.catalog.levels().count(), 1);
        let before = fs::read(folder.path("run.txt")).ok();
        rig.until(&[Key::Right], |_| fs::read(folder.path("run.txt")).ok() != before);
        // A file that has changed and then holds still is what starts a reload.
        rig.tap(&[Key::P]);
        let paused = Instant::now();
        rig.until(&[], |_| paused.elapsed() > Duration::from_millis(400));
        assert!(rig.player.recorder.is_some(), "{}", rig.notices());
        rig.player.close().unwrap();
    }
}

#[test]
fn time_can_be_stopped_stepped_and_slowed() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    rig.wait(10);
    let mut ticks_after = |keys: &[Key], frames| {
        rig.tap(keys);
        rig.wait(frames);
        rig.player.run.now.ticks
    };
    assert_eq!(ticks_after(&[Key::P], 30), 10);
    assert_eq!(ticks_after(&[Key::Period; 3], 30), 13);
    assert_eq!(ticks_after(&[Key::Comma], 30), 12);
    let slowed = ticks_after(&[Key::F4, Key::P], 0);
    assert_eq!(ticks_after(&[], 80), slowed + 20);
}

#[test]
fn a_click_moves_the_hero_and_ends_the_recording() {
    let folder = field();
    let mut rig = folder.design("field.txt");
    rig.wait(60);
    let (before, feet) = (rig.hash(), Point::new(200, 48));
    rig.mouse = Some(rig.player.run.stage.view().world_to_screen(feet));
    rig.tap(&[MouseButton::Left]);
    assert_eq!(rig.body().bottom_center(), feet);
    assert_eq!(replayed(&folder, FIELD), (60, before));
}

#[test]
fn the_route_search_runs_again_after_every_save() {
    let level =
        |wall: char| format!(".....{wall}..\n").repeat(7) + &format!(".P...{wall}.E\n########\n");
    let folder = Folder::with(&[("yard.txt", &level('.'))]);
    let mut rig = folder.design("yard.txt");
    let says = |words: &'static str| {
        move |player: &Player<Platformer>| {
            let route = player.tools.as_ref().and_then(|tools| tools.route.as_ref());
            route.is_some_and(|route| route.summary().starts_with(words))
        }
    };
    rig.tap(&[Key::F3]);
    rig.until(&[], says("a route of"));
    assert_eq!(rig.covers(), 2);
    folder.write("yard.txt", &(level('#') + "\n"));
    rig.until(&[], says("no route found, 1 not reached"));
}

#[test]
fn the_tools_are_off_in_a_finished_game() {
    let folder = field();
    for (mut rig, has_tools) in
        [(folder.play("field.txt"), false), (folder.design("field.txt"), true)]
    {
        rig.tap(&[Key::F1, Key::F2, Key::F5]);
        rig.hold(2, &[Key::F8]);
        assert_eq!((rig.covers() > 0, rig.player.run.now.ticks < 8), (has_tools, has_tools));
    }
}
