//! Makes each game of `docs/recipes.md` from the page's own files, and plays it to its ending.

use std::path::Path;

use serde_json::Value;

use super::Desk;

/// The project under a heading, with its winning route in `way.inputs`.
fn cooked(heading: &str) -> Desk {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/recipes.md");
    let (page, desk) = (std::fs::read_to_string(page).unwrap().replace('\r', ""), Desk::new());
    let recipe = page.split("\n## ").find(|it| it.starts_with(heading)).expect(heading);
    for block in recipe.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let files = [("toml", "pixelpond.toml"), ("text", "level.txt"), ("rhai", "boss.rhai")];
        let (_, name) = files.into_iter().find(|it| it.0 == language).expect(language);
        desk.write(&format!("game/{name}"), text);
    }
    let ran = desk.run("check game --game --quick --record way.inputs");
    assert!(ran.status == Some(0) && !ran.stderr.contains("warning"), "{ran:?}");
    desk
}

fn ticks(desk: &Desk, inputs: &str) -> Vec<Value> {
    let lines = desk.ok(&format!("replay game {inputs} --json --actors"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn has_actor(tick: &Value, class: &str) -> bool {
    tick["actors"].as_array().unwrap().iter().any(|it| it["class"] == class)
}

/// The last tick of the winning route, which a hero who only runs does not match.
fn ending(desk: &Desk) -> Value {
    desk.write("run.inputs", "900 right");
    assert_ne!(ticks(desk, "run.inputs").pop().unwrap()["state"], "won");
    let last = ticks(desk, "way.inputs").pop().unwrap();
    assert_eq!(last["state"], "won");
    last
}

#[test]
fn a_shooter() {
    let desk = cooked("A shooter");
    ending(&desk);
    assert!(ticks(&desk, "way.inputs").iter().any(|tick| has_actor(tick, "Bullet")));
}

#[test]
fn collect_them_all() {
    assert_eq!(ending(&cooked("Collect them all"))["vars"]["stars"], 4);
}

#[test]
fn a_shop() {
    let vars = &ending(&cooked("A shop"))["vars"];
    assert_eq!((&vars["coins"], &vars["boots"]), (&0.into(), &true.into()));
}

#[test]
fn a_boss() {
    assert_eq!(ending(&cooked("A boss"))["vars"]["crown"], true);
}

#[test]
fn a_dark_level() {
    let desk = cooked("A dark level");
    ending(&desk);
    let brightness = |desk: &Desk| {
        desk.picture("render game --tick 60").rgba.chunks(4).map(|it| u64::from(it[0])).sum::<u64>()
    };
    let lit = brightness(&desk);
    desk.edit("game/pixelpond.toml", "radius = 7", "radius = 1");
    assert!(brightness(&desk) < lit);
}
