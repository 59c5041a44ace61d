//! Levels as other people make them, read with the second pass.

use serde_json::{Value, json};

use super::{Desk, pixel};

fn count(info: &Value, kind: &str) -> usize {
    info["objects"].as_array().unwrap().iter().filter(|it| it["kind"] == kind).count()
}

#[test]
fn ground_is_told_from_art() {
    let desk = Desk::with("guesses");
    assert_eq!(desk.json("replay 01-art-platforms.tmx jump.inputs")["y"], 34);
    assert_eq!(desk.json("replay 06-slope-rect.tmx right.inputs")["y"], 18);
    let roles = [
        ("04-tag-on-front.ldtk --at 8,56", "solid"),
        ("05-unnamed-values.ldtk --at 40,56", "solid"),
        ("12-fire-solid.tmx --at 56,40", "hazard"),
    ];
    roles
        .iter()
        .for_each(|(line, role)| assert_eq!(desk.json(&format!("info {line}"))["role"], *role));

    desk.write(
        "collider.ldtk",
        desk.text("05-unnamed-values.ldtk")
            .replace("dentifier\": \"IntGrid", "dentifier\": \"Collider")
            .replace("dentifier\":\"IntGrid", "dentifier\":\"Collider"),
    );
    assert!(desk.ok("info collider.ldtk").contains("Collider"));
    for x in [8, 40] {
        assert_eq!(desk.json(&format!("info collider.ldtk --at {x},56"))["role"], "solid");
    }
}

#[test]
fn a_role_can_name_a_tile_by_its_id() {
    let desk = Desk::with("guesses");
    assert_eq!(desk.json("replay 07-one-way-by-id.tmx under.inputs")["y"], 34);
    for name in ["t#1", "T#1-3"] {
        desk.write("pixelpond.toml", format!("format = 2\n[roles]\n\"{name}\" = \"one_way\""));
        assert_eq!(desk.json("replay 07-one-way-by-id.tmx under.inputs")["y"], 2);
        assert_eq!(desk.json("info 07-one-way-by-id.tmx")["warnings"], json!([]));
    }
}

#[test]
fn what_is_missing_is_one_warning_and_only_export_refuses_it() {
    let desk = Desk::with("guesses");
    for (level, words) in [
        ("08-missing-tileset.tmx", "gone.tsx"),
        ("10-many-missing.tmx", "the same goes for 11 more"),
        ("09-flame/assets/tiles/level.tmx", "images/grass.png\" is used"),
    ] {
        let ran = desk.run(&format!("render {level} -o out.png"));
        let warnings: Vec<_> = ran.stderr.lines().filter(|it| it.contains("tileset")).collect();
        assert!(
            ran.status == Some(0) && warnings.len() == 1 && warnings[0].contains(words),
            "{ran:?}"
        );
    }
    desk.write("pixelpond.toml", "levels = ['10-many-missing.tmx']");
    desk.run("export . -o ../never").refused(&["build/0.png", "missing"]);
}

#[test]
fn things_are_told_by_everyday_names_and_false_ones_are_dropped() {
    let desk = Desk::with("guesses");
    let words = desk.json("info 11-words.tmx");
    let counts =
        ["start", "pickup", "enemy", "spring", "exit", "switch"].map(|it| count(&words, it));
    assert_eq!(counts, [1, 2, 4, 1, 1, 0]);
    for x in [56, 72] {
        assert_eq!(desk.json(&format!("info 11-words.tmx --at {x},40"))["role"], "hazard");
    }
    assert!(
        desk.ok("info 11-words.tmx")
            .contains(r#"class "snake": enemy, as "snake" names a creature"#)
    );

    let few = desk.json("info 13-false-things.tmx");
    assert_eq!(["pickup", "key"].map(|it| count(&few, it)), [1, 0]);
    assert!(
        few["ignored"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == "keys" && it["count"] == 4)
    );

    let lever = desk.json("info 16-lever-ids.ldtk");
    assert_eq!(
        (&lever["objects"][1]["targets"], &lever["objects"][2]["kind"]),
        (&json!([3]), &json!("gate"))
    );
    assert_eq!(
        desk.json("info 19-sheet-as-tile.tmx")["objects"][1]["rect"],
        json!([16, 32, 16, 16])
    );
}

#[test]
fn the_hero_and_the_stages_are_read_so_that_there_is_a_route() {
    let desk = Desk::with("guesses");
    assert_eq!(desk.json("info 14-big-hero.tmx")["hero"], json!([40, 96]));
    for level in ["14-big-hero.tmx", "15-abilities.ldtk", "17-separate-stages.ldtk"] {
        assert_eq!(desk.json(&format!("check {level} --quick"))["beatable"], true, "{level}");
    }
    assert!(desk.ok("info 17-separate-stages.ldtk").contains("the levels: separate"));
    let ran = desk.run("check 18-death-in-spawn.tmx");
    assert!(ran.stdout.contains(r#"killed while it spawns, by "enemy""#), "{ran:?}");
}

#[test]
fn a_marker_is_not_drawn_and_an_entity_is() {
    let desk = Desk::with("guesses");
    let sheet = super::Pixels::decode("t.png", &desk.read("t.png")).unwrap();
    assert_ne!(pixel(&desk.picture("render 21-markers-drawn.tmx"), 56, 24), pixel(&sheet, 24, 8));
    desk.edit("21-markers-drawn.tmx", "DIRECTION_LEFT", "Statue");
    desk.edit("21-markers-drawn.tmx", "move_directions", "statues");
    assert_eq!(pixel(&desk.picture("render 21-markers-drawn.tmx"), 56, 24), pixel(&sheet, 24, 8));
    assert_eq!(pixel(&desk.picture("render 22-entity-picture.ldtk"), 56, 8), pixel(&sheet, 24, 8));
}

#[test]
fn the_camera_shows_no_empty_space_between_rooms_that_share_a_corner() {
    let lines = Desk::with("guesses").ok("replay 25-camera-glide.ldtk glide.inputs --json");
    let corners =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["camera"].clone());
    let corners: Vec<[i64; 2]> = corners.map(|it| serde_json::from_value(it).unwrap()).collect();
    assert!(corners.iter().all(|&[x, y]| x <= 160 && y >= 0 || x >= 480 && y <= -132));
    assert!(corners.last().unwrap()[0] > 480);
}

#[test]
fn format_1_is_read_as_it_was() {
    let desk = Desk::with("guesses");
    desk.ok("check 14-big-hero.tmx --quick --record new.inputs");
    assert!(desk.ok("replay 14-big-hero.tmx new.inputs").contains("as recorded"));

    desk.write("pixelpond.toml", "");
    assert_eq!(desk.json("info 11-words.tmx")["guesses"], json!([]));
    assert_eq!(desk.json("replay 01-art-platforms.tmx jump.inputs")["y"], 18);
    desk.edit(
        "01-art-platforms.tmx",
        "</objectgroup>",
        r#"<object name="exit" x="80" y="0" width="16" height="32"/></objectgroup>"#,
    );
    desk.ok("check 01-art-platforms.tmx --quick --record old.inputs");
    let text = desk.text("old.inputs").replace("recording 2", "recording 1");
    desk.write(
        "old.inputs",
        text.lines().filter(|it| !it.contains("classes-hash")).collect::<Vec<_>>().join("\n"),
    );
    std::fs::remove_file(desk.path("pixelpond.toml")).unwrap();
    let ran = desk.run("replay 01-art-platforms.tmx old.inputs");
    assert!(ran.stdout.contains("as recorded") && ran.stderr.is_empty(), "{ran:?}");
}
