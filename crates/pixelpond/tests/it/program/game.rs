//! The headless commands on a game of three rooms.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::export::WITH_PLAYER;
use super::{Desk, Ran};

pub fn boots() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boots")
}

fn desk() -> Desk {
    let desk = Desk::new();
    for file in std::fs::read_dir(boots()).unwrap().map(Result::unwrap) {
        desk.write(
            &format!("game/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    desk
}

fn ticks(desk: &Desk, line: &str) -> Vec<Value> {
    desk.ok(&format!("{line} --json"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn one_recording_buys_boots_beats_the_boss_continues_and_wins() {
    let desk = desk();
    let ticks = ticks(&desk, "replay game game/run.inputs --actors");
    let changes = |of: &dyn Fn(&Value) -> Value| {
        let mut values: Vec<_> = ticks.iter().map(of).collect();
        values.dedup();
        Value::from(values)
    };
    assert_eq!(changes(&|tick| tick["level"].clone()), json!(["town", "cave", "town", "tower"]));
    assert_eq!(changes(&|tick| tick["vars"]["coins"].clone()), json!([0, 1, 2, 3, 0]));
    let boss = |tick: &Value| {
        tick["actors"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["class"] == "Boss")
            .cloned()
            .unwrap_or_default()
    };
    assert_eq!(
        changes(&|tick| boss(tick)["health"].clone()),
        json!([null, 6, 5, 4, 3, 2, 1, null])
    );
    let comes_nearer = |health: i64| {
        let places: Vec<_> = ticks
            .iter()
            .map(boss)
            .filter(|it| it["health"] == health)
            .map(|it| it["x"].as_i64())
            .collect();
        places.windows(2).any(|pair| pair[1] < pair[0])
    };
    assert!(!comes_nearer(4) && comes_nearer(3), "it gives chase in its second phase");
    let last = ticks.last().unwrap();
    assert_eq!(
        [&last["state"], &last["vars"]["boots"], &last["tick"]],
        [&json!("won"), &json!(true), &json!(ticks.len())]
    );
    assert!(last["health"].as_i64() > Some(0));
    assert!(desk.ok("replay game game/run.inputs").contains(" in tower after "));
    assert!(!desk.path("saves").exists());
}

#[test]
fn a_format_2_folder_goes_on_past_an_exit_and_nothing_else_does() {
    let desk = Desk::new();
    ["1", "2"].iter().for_each(|name| desk.write(&format!("game/{name}.txt"), "P.E\n###"));
    desk.write("run.inputs", "200 right");
    for (settings, target, level) in
        [("format = 2", "game", "2"), ("format = 2", "game/1.txt", "1"), ("", "game", "1")]
    {
        desk.write("game/pixelpond.toml", settings);
        let last = desk.json(&format!("replay {target} run.inputs"));
        assert_eq!((&last["level"], &last["state"]), (&json!(level), &json!("won")));
    }
}

#[test]
fn render_draws_the_room_that_the_inputs_lead_to() {
    let desk = desk();
    let picture = desk.picture("render game --inputs game/run.inputs");
    assert_eq!((picture.width, picture.height), (22 * 16, 7 * 16));
    desk.ok("render game --inputs game/run.inputs --tick 120 --fps 2 -o run.gif");
}

#[test]
fn a_broken_script_or_door_is_refused_by_every_command() {
    let desk = desk();
    let commands = [
        "replay game game/run.inputs",
        "render game --inputs game/run.inputs -o a.png",
        "check game --level tower",
    ];
    desk.write("game/boss.rhai", "fn on_spawn() {\n  loop {}\n}");
    commands
        .iter()
        .for_each(|line| desk.run(line).refused(&["boss.rhai:1: column", "100000 operations"]));

    let at_load = |words: &[&str]| {
        commands[..2]
            .iter()
            .chain(&["info game", "check game"])
            .for_each(|line| desk.run(line).refused(words));
        Ran::of(&mut desk.command_of(&*WITH_PLAYER, "export game -o dist")).refused(words);
    };
    desk.write("game/boss.rhai", "fn on_spawn() {\n  let = 1;\n}");
    at_load(&["boss.rhai:2: column 7"]);
    desk.run("play game").refused(&["boss.rhai:2: column 7"]);
    desk.write("game/boss.rhai", "");
    desk.edit("game/pixelpond.toml", "door = \"TownDoor\"", "door = \"TownDor\"");
    at_load(&["cave.txt", "\"TownDor\"", "did you mean \"TownDoor\""]);
}

#[test]
fn an_export_has_the_scripts_and_the_rooms_that_only_they_name() {
    let desk = desk();
    desk.write("game/boss.rhai", "fn on_death() { travel(\"secret\"); }");
    desk.write("game/secret.txt", "P..\n###");
    Ran::of(&mut desk.command_of(&*WITH_PLAYER, "export game -o dist")).ok();
    let printed = desk.run_exported("boots", "replay builtin: game/run.inputs").ok();
    assert!(printed.contains(" in secret after "), "{printed}");
}
