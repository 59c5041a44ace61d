//! Pinned pictures. `UPDATE_PICTURES=1` draws them again: look at them before committing.

use std::path::Path;

use pixelpond_game::{Button, Controls, Platformer, Rules};
use pixelpond_level::{Memory, Pixels};
use pixelpond_render::Frame;

use super::{Show, load, png};

fn assert_pinned(name: &str, frame: &Frame) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        let size = frame.size();
        std::fs::write(&path, png(size.w as u32, size.h as u32, &frame.to_rgba())).unwrap();
    }
    let stored = Pixels::decode(&path, &std::fs::read(&path).unwrap()).unwrap();
    assert!(stored.rgba == frame.to_rgba(), "{} differs", path.display());
}

fn world_of(text: &str) -> Frame {
    let mut show = Show::of(text);
    show.world(show.stage.level().bounds())
}

#[test]
fn terrain() {
    let rows =
        ["##V#....--H...", "..........H...", "P./#\\.^...H...", "######&&######", "#####&&&######"];
    assert_pinned("terrain", &world_of(&rows.join("\n")));
}

#[test]
fn pieces() {
    let rows = [
        "sign 1: Hi",
        ".O.K.M.R.==++.G...",
        "....%%........G...",
        "P.1.C.J.T.W.NLG.E.",
        "##################",
    ];
    assert_pinned("pieces", &world_of(&rows.join("\n")));
}

#[test]
fn a_screen_with_its_sky_and_hud() {
    let rows = [
        "sign 1: Still water mirrors it all.",
        "....................",
        "...........O.O......",
        ".P1...............E.",
        "#####~~~~~~~~~~~####",
        "######~~~~~~~~~#####",
        "####################",
    ];
    assert_pinned("screen", &Show::of(&rows.join("\n")).screen());
}

#[test]
fn a_swimmer_a_gem_over_water_and_a_mirror() {
    let rows = [
        "............||..",
        ".......O....||..",
        ".P........J.||..",
        "###~~~~~~#######",
        "###~~~~~~#######",
        "################",
    ];
    let mut show = Show::of(&rows.join("\n"));
    show.play(25, Controls::NONE).play(26, Button::RIGHT).play(2, Controls::NONE);
    assert_pinned("swimmer", &show.screen());
}

fn cave(font: Option<Vec<u8>>) -> Show<Platformer> {
    let settings = font.iter().map(|_| "font = 'font.ttf'\n").collect::<String>()
        + include_str!("../../pictures/cave/pixelpond.toml");
    let files = Memory::new()
        .with("pixelpond.toml", settings.into_bytes())
        .with("font.ttf", font.unwrap_or_default());
    let level =
        load(&files.with("cave.txt", include_bytes!("../../pictures/cave/cave.txt")), "cave.txt");
    let mut show = Show::new(Platformer::start(&level), &level);
    show.play(40, Controls::NONE);
    show
}

fn talk(mut show: Show<Platformer>, language: &str) {
    show.stage.set_language(language);
    assert_pinned(
        &format!("talk-{language}"),
        &show.play(1, Button::UP).play(60, Controls::NONE).screen(),
    );
}

#[test]
fn a_lit_cave_with_a_pool() {
    assert_pinned(
        "cave",
        &cave(None)
            .play(14, Button::LEFT)
            .play(10, Button::RIGHT)
            .play(60, Controls::NONE)
            .screen(),
    );
}

#[test]
fn a_talk_in_french_and_in_russian() {
    ["fr", "ru"].into_iter().for_each(|language| talk(cave(None), language));
}

/// The letters are those of Misaki Gothic, a free font by Num Kadoma.
#[test]
fn a_talk_in_japanese() {
    let font =
        pixelpond_testkit::packaged_font("fonts-misaki", "truetype/misaki/misaki_gothic_2nd.ttf");
    font.into_iter().for_each(|font| talk(cave(Some(font)), "ja"));
}
