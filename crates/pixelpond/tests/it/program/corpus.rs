//! Other people's levels, against the pictures that their editors export.

use std::fs;
use std::path::Path;

use pixelpond::level::Pixels;
use pixelpond_testkit::shared_dir;
use serde_json::Value;

use super::{Desk, Ran, pixel, points};

fn run(desk: &Desk, command: &str, level: &Path, rest: &str) -> String {
    Ran::of(desk.command(command).arg(level).args(rest.split(' '))).ok()
}

#[test]
fn every_map_is_described_and_its_tiles_equal_the_reference() {
    let Some(corpus) = shared_dir().map(|shared| shared.join("corpus")) else { return };
    let (desk, index) = (Desk::new(), fs::read_to_string(corpus.join("index.tsv")).unwrap());
    let mut compared = 0;
    for row in index.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (level, reference) = (corpus.join(row[0]), corpus.join(row[4]));
        let info: Value = serde_json::from_str(&run(&desk, "info", &level, "--json")).unwrap();
        assert_eq!(info["format"], row[1], "{}", row[0]);
        let Ok(bytes) = fs::read(&reference) else { continue };
        let wanted = Pixels::decode(reference, &bytes).unwrap();
        let corner = match row[9].split_once("origin=") {
            Some((_, corner)) => corner.to_owned(),
            None if row[1] == "ldtk" => format!("{},{}", info["bounds"][0], info["bounds"][1]),
            None => "0,0".to_owned(),
        };
        let size = format!("{}x{}", wanted.width, wanted.height);
        run(
            &desk,
            "render",
            &level,
            &format!("--layers tiles --camera {corner} --size {size} -o out.png"),
        );
        let drawn = Pixels::decode("out.png", &desk.read("out.png")).unwrap();
        for (x, y) in points(&wanted) {
            let (ours, theirs) = (pixel(&drawn, x, y), pixel(&wanted, x, y));
            let first_channel = if theirs[3] == 0 { 3 } else { 0 };
            let is_near = (first_channel..4).all(|i| ours[i].abs_diff(theirs[i]) <= 1);
            assert!(is_near, "{} at {x},{y}: {ours:?}, not {theirs:?}", row[0]);
        }
        compared += 1;
    }
    assert_eq!(compared, index.matches("\treference/").count());
}

#[test]
fn the_hero_runs_and_jumps_on_solid_tiles() {
    let Some(corpus) = shared_dir().map(|shared| shared.join("corpus")) else { return };
    let desk = Desk::new();
    desk.write("run.inputs", "180 none\n8 right\n60 none\n12 jump\n120 none");
    for name in [
        "flame-simple-platformer/tiles/Level1.tmx",
        "phaser-tilemap-posts/post-2/assets/tilemaps/platformer.tmx",
        "super-pirate-world/data/levels/1.tmx",
    ] {
        let level = corpus.join(name);
        let printed = run(&desk, "replay", &level, "run.inputs --json");
        let ticks: Vec<Value> =
            printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let number = |tick: usize, field: &str| ticks[tick - 1][field].as_i64().unwrap();
        let states = [180, 188, 252, 380].map(|tick| ticks[tick - 1]["state"].as_str().unwrap());
        assert_eq!(states, ["idle", "run", "jump", "idle"], "{name}");
        assert!(
            number(248, "x") > number(180, "x") && number(260, "y") < number(248, "y"),
            "{name}"
        );

        let (x, feet) =
            (number(380, "x") + number(380, "w") / 2, number(380, "y") + number(380, "h"));
        let role = |y| run(&desk, "info", &level, &format!("--at {x},{y}"));
        assert!(role(feet).starts_with("solid"), "{name}");
        assert_eq!(role(feet - 1), "empty\n", "{name}");
    }
}
