//! Each command exits 2 on a bad file, and names the file, the place and the cause.

use std::fs;

use super::Desk;

const MAP: &str = "game/levels/meadow.tmx";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("new game");
    desk.write("run.inputs", "5 right");
    desk
}

#[track_caller]
fn all_refuse(desk: &Desk, level: &str, words: &[&str]) {
    for line in ["info {} --json", "render {} -o out.png", "replay {} run.inputs", "play {}"] {
        desk.run(&line.replace("{}", level)).refused(words);
    }
    assert!(!desk.path("out.png").exists());
}

#[test]
fn a_missing_file() {
    all_refuse(&desk(), "pnod.txt", &["pnod.txt", "no such file", "pond.txt"]);
}

#[test]
fn a_file_that_is_cut_off() {
    let desk = desk();
    let whole = desk.read(MAP);
    desk.write(MAP, &whole[..whole.len() / 2]);
    all_refuse(&desk, MAP, &["meadow.tmx:", "Fix:"]);
}

#[test]
fn a_missing_tileset_stops_export_but_not_info() {
    let desk = desk();
    fs::remove_file(desk.path("game/art/props.tsx")).unwrap();
    desk.run("export game -o out").refused(&[".tmx:8", "props.tsx", "missing"]);
    assert!(desk.json("info game")["warnings"][0].as_str().unwrap().contains("props.tsx"));
}

#[test]
fn a_tile_that_no_tileset_has() {
    let desk = desk();
    desk.edit(MAP, "\n0,0,0,", "\n0,0,999,");
    all_refuse(&desk, "game", &["meadow.tmx:", "Far scenery", "column 2", "row 0", "999"]);
}

#[test]
fn a_level_that_the_project_lacks() {
    all_refuse(&desk(), "game --level riuns", &["riuns", "ruins"]);
}

#[test]
fn an_unknown_setting() {
    let desk = desk();
    desk.edit("game/pixelpond.toml", "title =", "titel =");
    all_refuse(&desk, MAP, &["pixelpond.toml:7", "titel", "\"title\""]);
}

#[test]
fn a_missing_image_stops_only_export() {
    let desk = desk();
    fs::remove_file(desk.path("game/art/props.png")).unwrap();
    desk.run("export game -o out").refused(&["props.tsx:3", "props.png", "missing"]);
    desk.ok("render game -o out.png");
    assert!(desk.json("info game")["warnings"][0].as_str().unwrap().contains("props.png"));
    let replay = desk.run("replay game run.inputs");
    assert!(replay.stderr.starts_with("warning: ") && !replay.ok().is_empty());
    #[cfg(target_os = "linux")]
    desk.run("play game").refused(&["no display"]);
}

#[test]
fn a_bad_line_of_inputs() {
    let desk = desk();
    for (inputs, cause) in
        [("5 none\n7 jmup", "jump"), ("# hi\n-3 left", "-3"), ("\n99999999999 left", "24 hours")]
    {
        desk.write("run.inputs", inputs);
        desk.run("replay pond.txt run.inputs --json").refused(&["run.inputs:2", cause]);
        desk.run("render pond.txt --inputs run.inputs -o out.gif")
            .refused(&["run.inputs:2", cause]);
    }
    desk.run("replay pond.txt gone.inputs").refused(&["gone.inputs"]);
}
