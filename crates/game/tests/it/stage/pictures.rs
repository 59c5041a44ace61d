//! Pinned pictures. `UPDATE_PICTURES=1` draws them again: look at them before committing.

use std::path::Path;

use pixelpond_level::Pixels;
use pixelpond_render::Frame;

use super::{Show, png};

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
