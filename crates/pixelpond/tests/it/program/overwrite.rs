//! What an output may replace.

use std::fs;

use super::Desk;

/// Only the second level uses it.
const ART: &str = "game/art/night-far.png";
const FIRST: &str = "game/levels/meadow.tmx";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("new game");
    desk.ok("render pond.txt -o a.png");
    desk
}

/// `line` must be refused for `reason`, and leave `file` as it was.
#[track_caller]
fn keeps(desk: &Desk, file: &str, line: &str, reason: &str) {
    let before = desk.read(file);
    desk.run(line).refused(&[reason, "--force"]);
    assert!(desk.read(file) == before, "{line} changed {file}");
}

#[track_caller]
fn replaces(desk: &Desk, file: &str, line: &str) {
    let before = desk.read(file);
    desk.ok(line);
    assert!(desk.read(file) != before, "{line} left {file}");
}

fn make_read_only(desk: &Desk, file: &str) {
    let mut permissions = fs::metadata(desk.path(file)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(file), permissions).unwrap();
}

#[test]
fn no_command_replaces_the_art_of_another_level_unless_forced() {
    for command in [
        "render game/levels/meadow.tmx -o",
        "render game -o",
        "render builtin: -o",
        "render pond.txt -o",
        "check pond.txt --quick --map",
        "overlap a.png a.png --at 0,0 -o",
    ] {
        let desk = desk();
        keeps(&desk, ART, &format!("{command} {ART}"), "the project uses it");
        replaces(&desk, ART, &format!("{command} {ART} --force"));
    }
}

#[test]
fn however_its_path_is_spelled() {
    let desk = desk();
    fs::hard_link(desk.path(ART), desk.path("hard.png")).unwrap();
    let mut names =
        vec!["./game/art/night-far.png", "game/levels/../art//night-far.png", "hard.png"];
    #[cfg(unix)]
    for (target, link, name) in
        [(ART, "soft.png", "soft.png"), ("game/art", "to", "to/night-far.png")]
    {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
        names.push(name);
    }
    // Only where the file system ignores letter case is this the same file.
    names.extend(Some("GAME/Art/NIGHT-FAR.png").filter(|name| desk.path(name).exists()));
    for name in names {
        keeps(&desk, ART, &format!("render {FIRST} -o {name}"), "the project uses it");
    }
}

#[test]
fn however_the_project_names_it() {
    let desk = desk();
    desk.edit("game/levels/ruins.tmx", "night-far.png", "NIGHT-FAR.PNG");
    keeps(&desk, ART, &format!("render {FIRST} -o {ART}"), "the project uses it");
    desk.edit("game/pixelpond.toml", "# title = \"art/logo.png", "title = \"../a.png");
    keeps(&desk, "a.png", &format!("render {FIRST} -o a.png"), "reads it");
}

#[test]
fn a_broken_level_or_a_missing_settings_file_leaves_the_rest_guarded() {
    let desk = desk();
    desk.write("game/levels/broken.tmx", "<map");
    fs::remove_file(desk.path("game/pixelpond.toml")).unwrap();
    keeps(&desk, ART, &format!("render {FIRST} -o {ART}"), "the project uses it");
}

#[test]
fn the_other_levels_of_an_ldtk_file_are_guarded() {
    let desk = Desk::new();
    desk.ok("new game --ldtk");
    desk.ok("render pond.txt -o game/back.png");
    let world = desk.text("game/world.ldtk");
    let mut world: serde_json::Value = serde_json::from_str(&world).unwrap();
    world["levels"][1]["bgRelPath"] = "back.png".into();
    desk.write("game/world.ldtk", world.to_string());
    keeps(&desk, "game/back.png", "render game/world.ldtk -o game/back.png", "will not write over");
}

#[test]
fn other_files_are_replaced() {
    let desk = desk();
    desk.write("game/art/sketch.png", "no level uses this");
    replaces(&desk, "game/art/sketch.png", "render game -o game/art/sketch.png");
    replaces(&desk, "a.png", "check pond.txt --quick --map a.png");
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let desk = desk();
    desk.write("other.txt", "P.E\n###");
    desk.write("typed.inputs", "60 right");
    for file in ["other.txt", "typed.inputs", "a.png", "game/pixelpond.toml"] {
        keeps(&desk, file, &format!("play pond.txt --record {file}"), "not a recording");
        keeps(&desk, file, &format!("check pond.txt --record {file}"), "not a recording");
    }
    desk.write("empty", "");
    replaces(&desk, "empty", "check other.txt --quick --record empty");
    desk.ok("check other.txt --quick --record run.txt");
    replaces(&desk, "run.txt", "check pond.txt --quick --record run.txt");
    replaces(&desk, "typed.inputs", "check other.txt --quick --record typed.inputs --force");
    #[cfg(target_os = "linux")]
    desk.run("play pond.txt --record other.txt --force").refused(&["no display"]);
    assert!(desk.ok("check . --quick").ends_with("2 of 2 levels passed\n"));
}

#[test]
fn a_read_only_file_stays_unless_forced() {
    let desk = desk();
    desk.ok("check pond.txt --quick --record run.inputs");
    desk.ok("export game -o dist");
    desk.write("game.zip", "old");
    desk.write("other.txt", "P.E\n###");
    desk.edit("game/pixelpond.toml", "You made it", "You did it");
    let [_, data] = desk.exported("dist", "game");
    for (file, line) in [
        ("a.png", "render game -o a.png"),
        ("run.inputs", "check other.txt --record run.inputs"),
        (data.strip_prefix(desk.path("")).unwrap().to_str().unwrap(), "export game -o dist"),
    ] {
        make_read_only(&desk, file);
        keeps(&desk, file, line, "read-only");
        replaces(&desk, file, &format!("{line} --force"));
    }
    make_read_only(&desk, "game.zip");
    keeps(&desk, "game.zip", "export game --web -o game.zip", "read-only");
}

#[test]
fn an_export_keeps_a_file_that_it_packs() {
    let desk = Desk::new();
    desk.write("game/pixelpond.toml", "title = 'One'\nlevels = ['one.txt']");
    desk.write("game/one.txt", "P.E\n###");
    fs::hard_link(desk.path("game/one.txt"), desk.path("game.zip")).unwrap();
    keeps(&desk, "game.zip", "export game -o game.zip", "reads it");
}

#[test]
fn two_outputs_of_one_command_cannot_be_one_file() {
    let desk = Desk::new();
    desk.run("check pond.txt --record x.png --map ./x.png")
        .refused(&["both the map and the route"]);
}
