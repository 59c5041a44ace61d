//! `check --game`, on a small game with one fault planted at a time.

use serde_json::{Value, json};

use super::Desk;

const CHECK: &str = "check . --game --strict --no-stuck --record way.inputs";

/// The mended game, with these pieces of its files replaced.
fn game(edits: &[(&str, &str, &str)]) -> Desk {
    let desk = Desk::with("errand");
    edits.iter().for_each(|(file, old, new)| desk.edit(file, old, new));
    desk
}

/// The words and the JSON of a check, which must exit with `status`.
#[track_caller]
fn check(desk: &Desk, status: i32) -> (String, Value) {
    let (words, json) = (desk.run(CHECK), desk.run(&format!("{CHECK} --json")));
    assert_eq!([words.status, json.status], [Some(status); 2], "{}{}", words.stdout, words.stderr);
    (words.stdout, serde_json::from_str(&json.stdout).unwrap())
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn the_mended_game_has_no_fault_and_its_route_replays() {
    let desk = game(&[]);
    let (words, report) = check(&desk, 0);
    assert!(words.ends_with("nothing was out of reach, and no soft lock was found\n"), "{words}");
    assert!(!words.contains("state") && !words.contains("tight"), "{words}");
    for list in ["unreached", "unreached_levels", "stuck", "skipped", "soft_locks"] {
        assert_eq!(report[list], json!([]), "{list}");
    }
    assert_eq!(report["way"], json!(["yard", "shop", "well"]));
    assert_eq!(column(&report["order"], "name"), json!(["key", "Boots"]));
    let end = desk.json("replay . way.inputs");
    assert_eq!((&end["state"], &end["level"]), (&json!("won"), &json!("well")));
}

#[test]
fn a_key_behind_its_own_gate() {
    let (words, report) = check(&game(&[("yard.txt", "K..G...X", "...G.K.X")]), 1);
    assert!(
        words.contains("(tile 16,5) stays shut: its key at 288,80 (tile 18,5) is out of reach"),
        "{words}"
    );
    assert_eq!((&report["beatable"], &report["suggest"]), (&Value::Null, &Value::Null));
    assert_eq!(report["unreached_levels"], json!(["shop", "well"]));
}

#[test]
fn coins_spent_on_the_wrong_thing() {
    let desk = game(&[("pixelpond.toml", "boots && !hat", "!hat")]);
    let (words, report) = check(&desk, 1);
    assert!(words.contains("soft lock: after using \"Hatter\" with choice 2"), "{words}");
    assert_eq!(column(&report["soft_locks"], "level"), json!(["shop"]));
    let vars = &desk.json("replay . way-lock-1.inputs")["vars"];
    assert_eq!((&vars["hat"], &vars["boots"]), (&json!(true), &json!(false)));
    desk.ok("check . --game --strict");
}

#[test]
fn a_one_way_drop_without_the_boots() {
    let desk = game(&[("pixelpond.toml", "needs = \"boots\" #", "#")]);
    let (_, report) = check(&desk, 1);
    assert_eq!(column(&report["soft_locks"], "level"), json!(["well"]));
    assert!(report["soft_locks"][0]["at"][1].as_i64().unwrap() > 7 * 16, "{report}");
    let end = desk.json("replay . way-lock-1.inputs");
    assert_eq!((&end["level"], &end["vars"]["boots"]), (&json!("well"), &json!(false)));

    // With no checkpoint down there, Continue is a way out.
    desk.edit("well.txt", "..C..", ".....");
    let (_, report) = check(&desk, 1);
    assert_eq!(
        (&report["soft_locks"], column(&report["stuck"], "level")),
        (&json!([]), json!(["well"]))
    );
}

#[test]
fn a_jump_of_one_tick() {
    let tuning = "[tuning]\ncoyote_ticks = 0\nrun_speed = 117\n[vars]";
    let (words, report) =
        check(&game(&[("yard.txt", "^^####", "^^^^^^"), ("pixelpond.toml", "[vars]", tuning)]), 0);
    assert!(words.contains("very tight: 1 tick of slack at "), "{words}");
    let tightest = &report["tightest"];
    assert_eq!((&tightest["ticks"], &tightest["level"]), (&json!(1), &json!("yard")));
    assert!((tightest["at"][0].as_i64().unwrap() - 6 * 16).abs() < 8, "{tightest}");
}

#[test]
fn a_gate_that_can_be_jumped() {
    let desk = game(&[("yard.txt", ".#....#", "......#"); 3]);
    desk.edit("yard.txt", ".#....#", "......#");
    let (words, report) = check(&desk, 0);
    assert!(words.contains("can be won without: key at 208,80 (tile 13,5) in yard"), "{words}");
    assert_eq!(column(&report["skipped"], "kind"), json!(["key"]));
    assert_eq!(column(&report["order"], "name"), json!(["Boots"]));
    assert_eq!(desk.json("replay . way-skip-1.inputs")["state"], "won");
}

#[test]
fn the_least_change_of_tuning_that_wins_is_suggested() {
    let (words, report) = check(&game(&[("pixelpond.toml", "tuning = { air_jumps = 1 }", "")]), 1);
    assert!(words.contains("in well, the hero is stopped at "), "{words}");
    assert_eq!(report["suggest"], json!({"air_jumps": 1}));
}

#[test]
fn a_hint_shows_it_what_it_cannot_do_alone() {
    let desk = Desk::new();
    // The gate opens for one who has stood still for ten seconds, and then jumped.
    let script = "fn on_spawn() { this.still = 0; }\n\
        fn on_tick() { if this.still >= 600 && hero.vy < 0.0 { vars.open = true; } \
        this.still = if hero.vx == 0.0 && hero.vy == 0.0 { this.still + 1 } else { 0 }; }";
    desk.write("game/monk.rhai", script);
    let settings = "format = 2\nlevels = ['hall.txt']\n[vars]\nopen = false\n\
        [actors.Monk]\nscript = 'monk.rhai'\n[actors.Door]\nrole = 'exit'\nneeds = 'open'";
    desk.write("game/pixelpond.toml", settings);
    desk.write("game/hall.txt", "class A: Monk\nclass X: Door\n#######\n#.....#\n#A.P.X#\n#######");
    assert_eq!(desk.run("check game --game --quick").status, Some(1));
    desk.write("game/hints/wait.inputs", "700 none\n10 jump\n60 none");
    assert_eq!(desk.json("check game --game")["beatable"], true);
    desk.write("game/hints/typo.inputs", "10 jupm");
    desk.run("check game --game").refused(&["typo.inputs", "jupm"]);
}

#[test]
fn a_game_with_a_shop_and_a_boss_is_played_to_its_ending() {
    let boots = format!("{}/tests/boots", env!("CARGO_MANIFEST_DIR"));
    let desk = Desk::new();
    let ran = super::Ran::of(
        desk.command("check --game --strict --no-stuck --json --map world.png").arg(boots),
    );
    let report: Value = serde_json::from_str(&ran.ok()).unwrap();
    assert_eq!(report["way"], json!(["town", "cave", "town", "tower"]));
    assert_eq!(column(&report["order"], "name"), json!(["Cobbler"]));
    assert!(desk.path("world.png").exists());
}

#[test]
fn a_recording_of_a_whole_game_of_format_1_goes_on_past_its_exits() {
    let desk = Desk::new();
    desk.write("game/pixelpond.toml", "levels = ['one.txt', 'two.txt']");
    desk.write("game/one.txt", "P.E\n###");
    desk.write("game/two.txt", "P...E\n#####");
    let ticks = desk.json("check game --game --record way.inputs")["ticks"].clone();
    let end = desk.json("replay game way.inputs");
    assert_eq!(
        (&end["level"], &end["state"], &end["tick"]),
        (&json!("two"), &json!("won"), &ticks)
    );
}

/// A game of one room, in which the hero has a sword.
fn one_room(actors: &str, room: &str) -> Desk {
    let desk = Desk::new();
    let hero = "format = 2\n[vars]\ncrown = false\n[hero]\nattack = 'Sword'\n\
        [actors.Sword]\nmove = 'held'\ndamage = 1\n";
    desk.write("game/pixelpond.toml", format!("{hero}{actors}"));
    desk.write("game/room.txt", room);
    desk
}

#[test]
fn a_wall_that_must_be_broken_is_named_in_the_order() {
    let room = "class X: Thorns\n########\n#P..X.E#\n########";
    let desk = one_room("[actors.Thorns]\nsolid = true\nhealth = 1", room);
    assert_eq!(column(&desk.json("check game --game")["order"], "name"), json!(["Thorns"]));
}

#[test]
fn a_boss_is_fought_through_the_phases_that_it_drops() {
    let actors = "[actors.Egg]\nhealth = 2\ndrops = 'Grub'\n[actors.Grub]\nhealth = 2\ndrops = 'Moth'\n\
        [actors.Moth]\nhealth = 2\ndrops = 'Crown'\n[actors.Crown]\ngives = { crown = true }\n\
        [actors.Home]\nrole = 'exit'\nneeds = 'crown'";
    let room = "class A: Egg\nclass X: Home\n#..........#\n#P...A....X#\n############";
    let report = one_room(actors, room).json("check game --game");
    assert_eq!(column(&report["order"], "name"), json!(["Crown"]));
}

#[test]
fn a_stroke_under_water_is_no_tight_press() {
    let room = "class X: Crown\n#P.......E#\n###~~~~~###\n###~~~~~###\n###~~X~~###\n###########";
    let report =
        one_room("[actors.Crown]\ngives = { crown = true }", room).json("check game --game");
    assert!(report["tightest"]["ticks"].as_i64().is_none_or(|it| it >= 6), "{report}");
}

#[test]
fn a_move_that_is_taken_by_its_picture_is_not_called_skipped() {
    let boots = "[actors.Boots]\ntuning = { air_jumps = 1 }\n[sprites]\nBoots = 'boots.png'";
    let room = "class X: Boots\n..........E.\n........####\n........####\n........####\n\
        ........####\n.X...P..####\n############";
    let desk = one_room(boots, room);
    desk.write_png("game/boots.png", (48, 16), &[255; 48 * 16 * 4]);
    let report = desk.json("check game --game");
    assert_eq!((&report["beatable"], &report["skipped"]), (&json!(true), &json!([])));
}

#[test]
fn a_check_of_rooms_alone_points_to_the_whole_game() {
    let boots = format!("{}/tests/boots", env!("CARGO_MANIFEST_DIR"));
    let ran = super::Ran::of(Desk::new().command("check --quick --seconds 1").arg(boots));
    assert!(ran.stderr.contains("--game goes through the doors"), "{ran:?}");
}
