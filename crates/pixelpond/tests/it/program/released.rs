//! Scripts and exported games that were made with an earlier release.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Desk, PROGRAM, Ran};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../released/f374508/stored").join(name)
}

fn contract(part: &str) -> serde_json::Map<String, Value> {
    let all: Value = serde_json::from_slice(&fs::read(stored("program.json")).unwrap()).unwrap();
    all[part].as_object().unwrap().clone()
}

fn last_json(line: &str) -> Value {
    let printed = Ran::of(Desk::new().command(line).current_dir(stored(""))).ok();
    // Windows prints paths with backslashes.
    serde_json::from_str(&printed.lines().last().unwrap().replace("\\\\", "/")).unwrap()
}

/// Whether `now` says all that `then` did. It may have more fields.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_released_flag_is_still_there() {
    for (command, flags) in contract("flags") {
        let help = Desk::new().ok(&format!("help {command}"));
        let options = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let words: Vec<_> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.as_array().unwrap() {
            assert!(words.contains(&flag.as_str().unwrap()), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_released_json_field_is_still_printed() {
    for (line, then) in contract("prints") {
        let now = last_json(&line);
        assert!(covers(&now, &then), "{line}\nthen: {then}\nnow: {now}");
    }
    // The search may come to find another route, so only the types are pinned.
    let now = last_json("check project/levels/two.txt --json");
    for (field, then) in contract("check") {
        let kind = now.get(&field).map(std::mem::discriminant);
        assert_eq!(kind, Some(std::mem::discriminant(&then)), "{field}");
    }
}

#[test]
fn a_released_game_data_plays_under_this_program() {
    let desk = Desk::new();
    let program = desk.path(&format!("game{}", std::env::consts::EXE_SUFFIX));
    // A link, since a copy cannot be run while another test's child still holds it open.
    fs::hard_link(PROGRAM, &program).or_else(|_| fs::copy(PROGRAM, &program).map(drop)).unwrap();
    fs::copy(stored("game.data"), desk.path("game.data")).unwrap();
    for level in ["one", "two"] {
        fs::copy(stored(&format!("project/levels/{level}.inputs")), desk.path("run")).unwrap();
        let line = format!("replay builtin:levels/{level}.txt run");
        let outcome = Ran::of(&mut desk.command_of(&program, &line)).ok();
        assert!(outcome.trim_end().ends_with("as recorded"), "{outcome}");
    }
    // Drawing needs every picture.
    let line = "render builtin:levels/rooms.ldtk --level Island -o island.png";
    Ran::of(&mut desk.command_of(&program, line)).ok();
}
