//! `new`, and the projects that it writes.

#[path = "../../../templates/rust/src/fireflies.rs"]
mod fireflies;

use std::collections::BTreeSet;
use std::process::Command;

use pixelpond::level::{Kind, Pixels};
use pixelpond::{Level, Recording, Rules, With};
use pixelpond_testkit::{shared_dir, skip};
use serde_json::Value;

use super::{Desk, Ran, pixel, points};

#[test]
fn both_editors_get_the_same_two_levels_with_no_warning() {
    let desk = Desk::new();
    desk.ok("new tiled");
    desk.ok("new ldtk --ldtk");
    for level in ["meadow", "ruins"] {
        let [tiled, ldtk] = ["tiled", "ldtk"].map(|project| {
            let info = desk.json(&format!("info {project} --level {level}"));
            assert_eq!([&info["warnings"], &info["guesses"]], [&Value::Array(vec![]); 2]);
            desk.picture(&format!("render {project} --level {level} --layers collision --tick 150"))
        });
        let differing = points(&tiled).find(|&(x, y)| pixel(&tiled, x, y) != pixel(&ldtk, x, y));
        assert_eq!(differing, None, "{level}");
    }
}

#[test]
fn check_finishes_every_level() {
    let desk = Desk::new();
    for (folder, flag) in [("tiled", ""), ("ldtk", "--ldtk")] {
        desk.ok(&format!("new {folder} {flag}"));
        let found = desk.ok(&format!("check {folder} --quick --json"));
        assert_eq!(found.matches(r#""beatable":true"#).count(), 2, "{found}");
    }
}

#[test]
fn each_editor_has_every_kind_ready_to_place() {
    let desk = Desk::new();
    desk.ok("new tiled");
    desk.ok("new ldtk --ldtk");
    let ldtk: Value = serde_json::from_slice(&desk.read("ldtk/world.ldtk")).unwrap();
    let entities = ldtk["defs"]["entities"].as_array().unwrap().iter();
    let entities: BTreeSet<_> =
        entities.map(|e| e["identifier"].as_str().unwrap().to_lowercase()).collect();
    let tiled =
        ["things.tsx", "barrier.tx"].map(|name| desk.text(&format!("tiled/art/{name}"))).concat();
    // Squares are turned on by a property of the level. Later kinds need no icon to be placed.
    for kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Squares && kind < Kind::Actor) {
        let name = kind.name().replace('_', "");
        assert!(entities.contains(&name), "LDtk lacks {name}");
        assert!(tiled.to_lowercase().contains(&format!("\"{name}\"")), "Tiled lacks {name}");
    }
}

#[test]
fn an_ldtk_entity_is_understood_by_its_name_alone() {
    let desk = Desk::new();
    desk.ok("new game --ldtk");
    let world = desk.text("game/world.ldtk");
    // The rest are in the levels already, or have a `role` field.
    for (name, kind) in [
        ("Cube", Kind::Cube),
        ("Square", Kind::Square),
        ("RocketPad", Kind::RocketPad),
        ("Laser", Kind::Laser),
        ("MovingSpikes", Kind::MovingSpikes),
        ("Plate", Kind::Switch),
    ] {
        desk.write(
            "game/world.ldtk",
            world.replace(r#"_identifier":"Spring""#, &format!(r#"_identifier":"{name}""#)),
        );
        assert_eq!(
            Level::load(desk.path("game/world.ldtk")).unwrap().objects_of(kind).count(),
            1,
            "{name}"
        );
    }
}

/// Adds the path of every key in `value`, as in `.defs.layers.uid`.
fn add_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_keys(item, path, keys)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            keys.insert(format!("{path}.{key}"));
            // What these hold depends on a field's type.
            if !["__header__", "__value", "defaultOverride"].contains(&key.as_str()) {
                add_keys(field, &format!("{path}.{key}"), keys);
            }
        }),
        _ => {}
    }
}

#[test]
fn the_ldtk_project_has_the_keys_that_the_editor_saves() {
    let Some(samples) = shared_dir().map(|shared| shared.join("corpus/ldtk-samples")) else {
        return;
    };
    let desk = Desk::new();
    desk.ok("new game --ldtk");
    let keys_of = |files: Vec<std::path::PathBuf>| {
        let mut keys = BTreeSet::new();
        for file in files {
            add_keys(
                &serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap(),
                "",
                &mut keys,
            );
        }
        keys
    };
    let saved = std::fs::read_dir(samples).unwrap().map(|entry| entry.unwrap().path());
    let theirs =
        keys_of(saved.filter(|path| path.extension().is_some_and(|e| e == "ldtk")).collect());
    let ours = keys_of(vec![desk.path("game/world.ldtk")]);
    assert_eq!(&ours - &theirs, BTreeSet::new(), "keys that the editor does not know");

    let has_siblings = |key: &&String| {
        let parent = key.rsplit_once('.').unwrap().0;
        ours.iter().any(|own| own.rsplit_once('.').unwrap().0 == parent)
    };
    // A linear layout has no world coordinates.
    let is_optional = |key: &&String| key.contains("__world");
    let lacking: Vec<_> =
        theirs.difference(&ours).filter(has_siblings).filter(|key| !is_optional(key)).collect();
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn tiled_itself_draws_the_levels_as_we_do() {
    let desk = Desk::new();
    desk.ok("new game");
    for level in ["game/levels/meadow.tmx", "game/levels/ruins.tmx"] {
        let shown =
            ["Far scenery", "Scenery", "Ground", "Details"].map(|name| ["--show-layer", name]);
        let mut tiled = desk.command_of("tmxrasterizer", "--no-smoothing");
        tiled
            .args(shown.as_flattened())
            .args([level, "tiled.png"])
            .env("QT_QPA_PLATFORM", "offscreen");
        let Ok(ran) = tiled.output() else {
            return skip("Tiled's tmxrasterizer is missing").unwrap_or(());
        };
        assert!(ran.status.success(), "{ran:?}");
        let theirs = Pixels::decode("tiled.png", &desk.read("tiled.png")).unwrap();
        let ours = desk.picture(&format!("render {level} --layers tiles"));
        let opaque: Vec<_> =
            points(&theirs).filter(|&(x, y)| pixel(&theirs, x, y)[3] == 255).collect();
        assert!(opaque.len() > 50_000);
        for (x, y) in opaque {
            let mut channels = pixel(&ours, x, y).into_iter().zip(pixel(&theirs, x, y));
            assert!(channels.all(|(a, b)| a.abs_diff(b) <= 1), "{level} at {x},{y}");
        }
    }
}

#[test]
fn every_commented_setting_is_a_real_one() {
    let desk = Desk::new();
    desk.ok("new game");
    let settings = desk.text("game/pixelpond.toml");
    let is_setting =
        |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
    let lines =
        settings.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    desk.write("game/pixelpond.toml", lines.collect::<Vec<_>>().join("\n"));
    let warnings = desk.json("info game")["warnings"].as_array().unwrap().clone();
    assert_eq!(warnings.len(), 7, "one for each file that they name: {warnings:?}");
    assert!(warnings.iter().all(|warning| warning.as_str().unwrap().contains("is missing")));
}

#[test]
fn nothing_is_ever_overwritten() {
    let desk = Desk::new();
    desk.write("game/levels/ruins.tmx", "mine");
    desk.run("new game").refused(&["ruins.tmx", "nothing was written"]);
    assert_eq!(
        (desk.list("game"), desk.text("game/levels/ruins.tmx")),
        (vec!["levels".into()], "mine".into())
    );

    desk.write("blocked/art", "a file where a folder must go");
    desk.run("new blocked").refused(&["cannot be written"]);
    assert_eq!(desk.list("blocked"), ["art"]);

    desk.ok("new .");
    assert_eq!(desk.text("pond.txt"), super::POND);
}

#[test]
#[cfg(unix)]
fn any_folder_name_makes_a_valid_title_and_crate() {
    let desk = Desk::new();
    Ran::of(desk.command("new --rust").arg("3 \"{{levels}}\" ponds\\")).ok();
    let folder = desk.path("3 \"{{levels}}\" ponds\\");
    assert_eq!(
        pixelpond::Project::load(folder.join("assets")).unwrap().title(),
        "3 \"{{levels}}\" ponds\\"
    );
    let mut cargo = Command::new(env!("CARGO"));
    let metadata =
        Ran::of(cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder))
            .ok();
    let package = &serde_json::from_str::<Value>(&metadata).unwrap()["packages"][0];
    assert_eq!(package["name"], "game-3-levels-ponds");
    assert_eq!(package["dependencies"][0]["path"], env!("CARGO_MANIFEST_DIR"));
}

#[test]
fn the_rust_crates_mechanic_flings_a_hero_who_has_caught_a_firefly() {
    type Game = With<fireflies::Fireflies>;
    let desk = Desk::new();
    desk.ok("new game --rust");
    let level = Level::load(desk.path("game/assets/levels/meadow.tmx")).unwrap();
    let rise = |inputs: String| {
        let inputs = Recording::parse("run", inputs, &Game::buttons()).unwrap();
        -inputs.replay::<Game>(&level, |_, _| {}).unwrap().game.status().velocity.y.round()
    };
    let catch = format!("30 none\n42 right\n{}60 none\n", "30 jump\n20 none\n".repeat(3));
    assert_eq!(rise("60 none\n1 fling".into()), 0);
    assert_eq!(rise(format!("{catch}1 fling")), 5);
    assert_eq!(rise(format!("{catch}1 aimed_fling @128,-900")), 6);
}

#[test]
#[ignore = "builds the engine twice more, which takes minutes"]
fn the_rust_crate_builds_runs_and_exports() {
    let desk = Desk::new();
    desk.ok("new my-game --rust");
    desk.write("run.inputs", "40 right\n1 fling");
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-crate");
    let mut cargo = desk.command_of(
        env!("CARGO"),
        "run --manifest-path my-game/Cargo.toml -- replay builtin: run.inputs",
    );
    let outcome = Ran::of(cargo.env("CARGO_TARGET_DIR", &target)).ok();
    Ran::of(desk.command("export my-game -o dist").env("CARGO_TARGET_DIR", &target)).ok();
    assert_eq!(desk.run_exported("my-game", "replay builtin: run.inputs").ok(), outcome);
}

#[test]
fn each_game_gets_an_id_of_its_own() {
    let desk = Desk::new();
    let [one, other] = ["a/game", "b/game"].map(|folder| {
        desk.ok(&format!("new {folder}"));
        pixelpond::Project::load(desk.path(folder)).unwrap().settings().id.clone().unwrap()
    });
    assert!(one != other && one.starts_with("game-"), "{one} {other}");
}
