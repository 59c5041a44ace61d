//! `replay`.

use pixelpond::{Button, Level, Platformer, Recording, StableHash};
use serde_json::{Value, json};

use super::{Desk, POND};

/// Over the pond and the spikes, to the exit.
pub const WINNING: &str = "30 none\n152 right\n20 right+jump\n60 right\n";

#[test]
fn each_tick_is_a_line_with_the_fields_of_the_contract() {
    let desk = Desk::new();
    desk.write("run.inputs", WINNING);
    let printed = desk.ok("replay pond.txt run.inputs --json");
    let ticks: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        ticks.iter().map(|tick| &tick["tick"]).eq(&(1..=262).map(Value::from).collect::<Vec<_>>())
    );
    let at_rest = ["x", "y", "w", "h", "grounded", "state"].map(|name| &ticks[29][name]);
    assert_eq!(json!(at_rest), json!([19, 66, 10, 14, true, "idle"]));
    let mut states: Vec<_> = ticks.iter().map(|tick| tick["state"].as_str().unwrap()).collect();
    states.dedup();
    assert_eq!(states, ["spawn", "idle", "run", "jump", "fall", "run", "won"]);
    assert_eq!(ticks[0]["camera"][0], 0);
    assert!(ticks[261]["camera"][0].as_i64() > Some(100));

    let inputs = Recording::parse("run", WINNING, Button::STANDARD).unwrap();
    let replay = inputs.replay::<Platformer>(&Level::from_text(POND).unwrap(), |_, _| {}).unwrap();
    let hash = format!("{:016x}", replay.game.stable_hash());
    assert_eq!(ticks[261]["hash"], hash);
    let outcome = desk.ok("replay pond.txt run.inputs");
    assert!(outcome.starts_with("won ") && outcome.contains(&hash), "{outcome}");
}

#[test]
fn a_recording_that_ends_otherwise_exits_1() {
    let (desk, level) = (Desk::new(), Level::from_text(POND).unwrap());
    let mut run = Recording::parse("run", WINNING, Button::STANDARD).unwrap();
    run.seal(&level, &run.replay::<Platformer>(&level, |_, _| {}).unwrap().game);
    desk.write("run.inputs", run.to_text(Button::STANDARD));
    assert!(desk.ok("replay pond.txt run.inputs").contains("as recorded"));

    desk.write("pixelpond.toml", "[tuning]\nrun_speed = 30");
    let retuned = desk.run("replay pond.txt run.inputs");
    assert!(retuned.stderr.contains("another tuning") && retuned.ok().starts_with("won"));

    desk.edit("pond.txt", ".P...", ".P.#.");
    for line in ["replay pond.txt run.inputs", "replay pond.txt run.inputs --json"] {
        let ran = desk.run(line);
        assert_eq!(ran.status, Some(1));
        assert!(
            ran.stderr.contains("run.inputs: it no longer ends as recorded: the level has changed")
        );
    }
    assert!(
        desk.run("render pond.txt --inputs run.inputs -o a.png").stderr.contains("no longer ends")
    );
}

#[test]
fn files_as_people_save_them_end_on_the_same_hash() {
    let desk = Desk::new();
    desk.write("run.inputs", WINNING);
    let clean = desk.ok("replay pond.txt run.inputs");
    let forms = |text: &str| -> [Vec<u8>; 4] {
        [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            text.trim_end().into(),
            format!("{text}\n\n").into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ]
    };
    for (level, inputs) in forms(POND).into_iter().zip(forms(WINNING)) {
        desk.write("pond.txt", level);
        desk.write("run.inputs", inputs);
        assert_eq!(desk.ok("replay pond.txt run.inputs"), clean);
    }
}
