//! `pixelpond play` in a real window under Xvfb, with real key presses.

mod desktop;

use std::fs;
use std::path::Path;
use std::process::Command;

use pixelpond::game::{Button, Controls, Platformer, Recording, Rules, Stage};
use pixelpond::level::Level;
use pixelpond::render::Frame;
use tempfile::TempDir;

use self::desktop::{Desktop, eventually};

const POND: &str = "\
........................................
........................................
.P..........#..........................E
##############~~~~~~~###################
########################################
";
/// Long enough for the dust to settle and the camera to come to rest.
const TICKS_TO_REST: usize = 150;

fn play_pond(backend: &str) -> Option<(Desktop, TempDir, Level)> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("pond.txt"), POND).unwrap();
    let level = Level::load(folder.path().join("pond.txt")).unwrap();
    let desktop = Desktop::open(backend, &folder, &["play", "pond.txt", "--record", "run.txt"])?;
    Some((desktop, folder, level))
}

fn recording(folder: &TempDir) -> Recording {
    let path = folder.path().join("run.txt");
    eventually("a recording", || path.exists().then_some(()));
    Recording::load(path, Button::STANDARD).unwrap()
}

/// Holds `keys` until the game has had `controls` for `ticks`.
fn hold(desktop: &Desktop, folder: &TempDir, keys: &str, controls: Controls, ticks: usize) {
    desktop.send(&format!("keydown {keys}"));
    let held = || recording(folder).iter().filter(|&held| held == controls).count();
    eventually("the keys to be seen", || (held() >= ticks).then_some(()));
    desktop.send(&format!("keyup {keys}"));
}

fn the_hero_moves_and_the_window_equals_the_headless_frame(backend: &str) {
    let Some((desktop, folder, level)) = play_pond(backend) else { return };
    hold(&desktop, &folder, "Right", Button::RIGHT.into(), 60);
    hold(&desktop, &folder, "space", Button::JUMP.into(), 10);
    let earliest = eventually("rest", || {
        let ticks: Vec<_> = recording(&folder).iter().collect();
        let idle = ticks.iter().rev().take_while(|&&held| held == Controls::NONE).count();
        (idle >= TICKS_TO_REST).then_some(ticks.len() as u64 - 30)
    });
    // Water never holds still, so the picture must be that of one of the ticks around it.
    let screenshot = desktop.screenshot();
    let taken = recording(&folder).ticks();
    let run = eventually("later ticks", || {
        Some(recording(&folder)).filter(|run| run.ticks() > taken + 20)
    });
    desktop.kill();

    let (mut stage, mut frame, mut matched) = (Stage::new(&level), Frame::new(0, 0), false);
    stage.snap(&Platformer::start(&level), 0);
    let replay = run.replay::<Platformer>(&level, |game, events| {
        stage.tick(game, events);
        if stage.now() >= earliest && !matched {
            stage.render(game, &mut frame);
            matched = screenshot.shows(frame.pixels(), frame.size().w as usize);
        }
    });
    assert!(replay.unwrap().game.status().body.x > level.spawn().x + 30);
    assert!(matched, "no tick from {earliest} to {} looks like the window", run.ticks());
}

#[test]
fn plays_on_the_gpu() {
    the_hero_moves_and_the_window_equals_the_headless_frame("wgpu");
}

#[test]
fn plays_on_the_cpu() {
    the_hero_moves_and_the_window_equals_the_headless_frame("softbuffer");
}

#[test]
fn a_recording_from_a_killed_window_replays_exactly() {
    let Some((desktop, folder, level)) = play_pond("softbuffer") else { return };
    hold(&desktop, &folder, "d", Button::RIGHT.into(), 40);
    desktop.send("keydown r sleep 0.2 keyup r keydown d keydown z");
    let jumps = || recording(&folder).iter().any(|held| held == Button::RIGHT | Button::JUMP);
    eventually("a jump", || jumps().then_some(()));
    desktop.kill();

    let replay = recording(&folder).replay::<Platformer>(&level, |_, _| {}).unwrap();
    assert_eq!(replay.ends_as_recorded, Some(true));
    let mut program = Command::new(env!("CARGO_BIN_EXE_pixelpond"));
    let output =
        program.args(["replay", "pond.txt", "run.txt"]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_mouse_moves_the_hero_and_a_key_takes_a_screenshot() {
    let Some((desktop, folder, level)) = play_pond("softbuffer") else { return };
    recording(&folder);
    desktop.click(300, 200);
    desktop.says("the hero was moved by hand");
    desktop.send("key F12 sleep 0.3 key F12");
    let second = folder.path().join("screenshot-002.png");
    eventually("two screenshots", || second.exists().then_some(()));
    let file = fs::read(folder.path().join("screenshot-001.png")).unwrap();
    let picture = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    assert_eq!(picture.info().width as i32, level.view_size().w);
}

#[test]
fn an_exported_game_without_its_data_says_so_in_a_window() {
    const RIM_OF_AN_ERROR: [u8; 3] = [0xff, 0x33, 0x58];
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("frog")).unwrap();
    fs::write(folder.path().join("frog/pond.txt"), POND).unwrap();
    let mut export = Command::new(env!("CARGO_BIN_EXE_pixelpond"));
    export.args(["export", "frog", "-o", "dist"]).current_dir(&folder).output().unwrap();
    fs::remove_file(folder.path().join("dist/game.data")).unwrap();

    let program = folder.path().join("dist/frog");
    let Some(mut desktop) = Desktop::open_program(&program, "softbuffer", &folder, &[]) else {
        return;
    };
    desktop.says("game.data: it is missing");
    eventually("the message", || (desktop.screenshot().count(RIM_OF_AN_ERROR) > 500).then_some(()));
    let status = eventually("its end", || {
        desktop.send("key space");
        desktop.status()
    });
    assert_eq!(status, 2);
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path() {
            inner if inner.is_dir() => copy_folder(&inner, &to.join(entry.file_name())),
            file => drop(fs::copy(file, to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn the_built_in_game_starts_plays_and_reloads_an_edited_level() {
    const MAGENTA: [u8; 3] = [255, 0, 255];
    let folder = TempDir::new().unwrap();
    let game = folder.path().join("game");
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("game"), &game);
    let arguments = ["play", "game", "--record", "run.txt"];
    let Some(desktop) = Desktop::open("softbuffer", &folder, &arguments) else { return };
    desktop.send("key Return");
    // Until the level has begun, the arrows would move in the menu.
    recording(&folder);
    hold(&desktop, &folder, "Right", Button::RIGHT.into(), 20);
    assert_eq!(desktop.screenshot().count(MAGENTA), 0);

    let first = pixelpond::level::Project::load(&game).unwrap().levels()[0].path.clone();
    let map = fs::read_to_string(&first).unwrap();
    fs::write(&first, &map[..map.len() / 2]).unwrap();
    desktop.says(first.file_name().unwrap().to_str().unwrap());

    let mut encoder =
        png::Encoder::new(fs::File::create(first.with_file_name("paint.png")).unwrap(), 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&MAGENTA.repeat(256)).unwrap();
    let paint = r#"<imagelayer name="Paint" repeatx="1" repeaty="1"><image source="paint.png"/></imagelayer></map>"#;
    fs::write(&first, map.replace("</map>", paint)).unwrap();
    desktop.says("Reloaded");
    eventually("the new layer", || (desktop.screenshot().count(MAGENTA) > 10_000).then_some(()));
}
