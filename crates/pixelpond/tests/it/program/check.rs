//! `check`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use pixelpond::level::Pixels;
use serde_json::{Value, json};

use super::Desk;

/// The coin is walled in, and the pit is too deep to leave.
const TRAP: &str = "\
###.......
#O#.......
###.......
P........E
######..##
######..##
######..##
######..##
######..##
##########
";

const SHUT: &str = "#######\n#P.#.E#\n#######\n";

/// Takes far longer than any test waits.
fn endless() -> String {
    format!("P{}E\n{}\n", ".".repeat(100_000), "#".repeat(100_002))
}

fn last_json(stdout: &str) -> Value {
    serde_json::from_str(stdout.lines().last().unwrap()).unwrap()
}

#[test]
fn its_route_replays_to_won_and_its_map_marks_what_was_missed() {
    let desk = Desk::new();
    desk.write("trap.txt", TRAP);
    let report = desk.json("check trap.txt --record way.inputs --map map.png");
    assert_eq!(report["beatable"], true);
    assert_eq!(report["unreached"][0]["kind"], "pickup");
    assert_eq!(report["stuck"], json!([[96, 128, 32, 16]]));
    let end = desk.json("replay trap.txt way.inputs");
    assert_eq!((&end["state"], &end["tick"]), (&json!("won"), &report["ticks"]));

    let map = Pixels::decode("map.png", &desk.read("map.png")).unwrap();
    let level_part = &map.rgba.as_chunks::<4>().0[..map.rgba.len() / 4 * 3 / 4];
    for (what, color) in [
        ("route", [255, 203, 71, 255]),
        ("missed", [255, 51, 88, 255]),
        ("stuck", [224, 123, 255, 255]),
    ] {
        assert!(level_part.iter().filter(|&&pixel| pixel == color).count() > 200, "{what}");
    }
}

#[test]
fn strict_fails_on_a_coin_that_is_out_of_reach() {
    let desk = Desk::new();
    desk.write("trap.txt", TRAP);
    let ran = desk.run("check trap.txt --strict");
    assert_eq!(ran.status, Some(1));
    assert!(
        ran.stdout.contains("can be finished")
            && ran.stdout.contains("not reached: pickup at 16,16 (tile 1,1)"),
        "{ran:?}"
    );
}

#[test]
fn with_no_route_it_exits_1_and_claims_no_proof() {
    let desk = Desk::new();
    desk.write("shut.txt", SHUT);
    let ran = desk.run("check shut.txt --json --record way.inputs");
    let report = last_json(&ran.stdout);
    assert_eq!(
        (ran.status, &report["beatable"], &report["stopped"]),
        (Some(1), &Value::Null, &Value::Null)
    );
    assert!(report["nearest"].is_array() && !desk.path("way.inputs").exists());
    assert!(desk.run("check shut.txt").stdout.contains("does not prove"));
}

#[test]
fn a_project_has_each_level_checked() {
    let desk = Desk::new();
    desk.write("game/pixelpond.toml", "levels = [\"shut.txt\", \"open.txt\"]");
    desk.write("game/shut.txt", SHUT);
    desk.write("game/open.txt", "P.E\n###");
    let ran = desk.run("check game --quick --record way.inputs");
    assert_eq!(ran.status, Some(1));
    assert!(ran.stdout.ends_with("1 of 2 levels passed\n"), "{ran:?}");
    assert_eq!(desk.json("replay game way-2-open.inputs --level open")["state"], "won");
}

#[test]
fn a_limit_stops_it_with_what_it_has() {
    let desk = Desk::new();
    desk.write("long.txt", endless());
    for (flags, stop) in [("--seconds 0.1", "time"), ("--memory 1", "memory")] {
        let ran = desk.run(&format!("check long.txt --json --map map.png {flags}"));
        assert_eq!((ran.status, &last_json(&ran.stdout)["stopped"]), (Some(1), &json!(stop)));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_it_with_what_it_has() {
    let desk = Desk::new();
    desk.write("long.txt", endless());
    let mut command = desk.command("check long.txt --json --threads 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().contains("looking for a route")));
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let report = last_json(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());
    assert_eq!(report["stopped"], "interrupt");
    assert!(report["states"].as_u64() > Some(0));
}

#[test]
fn a_bad_flag_is_refused_before_the_search() {
    let desk = Desk::new();
    desk.run("check pond.txt --seconds soon").refused(&["number of seconds"]);
    desk.run("check pond.txt --map map.jpg").refused(&["map.jpg", ".png"]);
    desk.run("check pond.txt --record nowhere/way.inputs").refused(&["no such folder"]);
    desk.run("check pond.txt --record pond.txt").refused(&["will not write over it"]);
}

#[test]
fn no_stuck_fails_on_a_pit_and_the_search_is_told_only_when_asked() {
    let desk = Desk::new();
    desk.write("trap.txt", TRAP);
    assert!(!desk.ok("check trap.txt").contains("tried"));
    assert!(desk.ok("check trap.txt --verbose").contains("tried: all plain moves"));
    assert_eq!(desk.run("check trap.txt --no-stuck").status, Some(1));
    desk.ok("check pond.txt --no-stuck");
    desk.write("long.txt", endless().replacen("P.", "PE", 1));
    assert_eq!(desk.run("check long.txt --no-stuck --seconds 1").status, Some(1));
}

#[test]
fn it_claims_that_all_is_in_reach_only_if_that_is_so() {
    let desk = Desk::new();
    let shafts = format!("..P..\n{}o###o\n.###.\n..E..\n#####", ".###.\n".repeat(4));
    for (level, words) in [
        (
            shafts.as_str(),
            "no one run takes both the pickup at 0,80 (tile 0,5) and the pickup at 64,80",
        ),
        ("###\n#P#\n###", "the hero cannot get away from the start"),
        ("#P....#\n#######", "there is nothing to reach"),
    ] {
        desk.write("level.txt", level);
        let report = desk.run("check level.txt").stdout;
        assert!(report.contains(words) && !report.contains("nothing was out of reach"), "{report}");
    }
}

#[test]
fn a_level_has_its_tightest_press_what_is_skipped_and_what_would_mend_it() {
    let desk = Desk::new();
    desk.write("gap.txt", "coyote_ticks: 0\nK.P.............G.E\n######^^^^^^#######");
    let report = desk.json("check gap.txt --record way.inputs");
    assert_eq!((&report["tightest"]["ticks"], &report["suggest"]), (&json!(2), &Value::Null));
    assert_eq!(report["skipped"][0]["kind"], "key");
    assert_eq!(desk.json("replay gap.txt way-skip-1.inputs")["state"], "won");

    desk.write("cliff.txt", format!("...E\n{}P.##\n####", "..##\n".repeat(4)));
    let ran = desk.run("check cliff.txt --json");
    assert_eq!(last_json(&ran.stdout)["suggest"], json!({"air_jumps": 1}));
    assert!(desk.run("check cliff.txt").stdout.contains("put air_jumps = 1 under [tuning]"));
    desk.write("shut.txt", SHUT);
    assert!(desk.run("check shut.txt").stdout.contains("no change of tuning"));
}
