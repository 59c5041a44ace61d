//! Handlers, the functions that they can call, and what happens when one goes wrong.

use std::path::Path;

use pixelpond_game::{Platformer, Rules};
use pixelpond_geom::{Fixed, StableHash};
use pixelpond_level::{Error, Var};
use pixelpond_physics::Role;

use super::{Play, Project, thing};

const SETTINGS: &str = "[vars]\nlog = ''\nn = 0\ncoins = 0\nboss_beaten = false\n[sounds]\nbattle = 'a.wav'\n\
    [hero]\nhealth = 5\nattack = 'Shot'\n[actors.Shot]\nmove = 'straight'\ndamage = 1\npierces = false\n\
    [actors.Spit]\nmove = 'straight'\ndamage = 1\n[actors.Bat]\n[actors.Imp]\nhealth = 2\nscript = 'imp.rhai'";

/// An imp at 100, with what the manual's examples name.
fn project(script: &str) -> Project {
    let objects = [
        thing("Imp", 100, &[("mood", "sly")]),
        thing("Bat", 300, &[]),
        thing("gate", 400, &[("name", "Bars"), ("role", "gate")]),
        thing("marker", 500, &[("name", "Well")]),
    ];
    let cave = thing("marker", 64, &[("name", "Mouth")]);
    Project::new(SETTINGS, &objects.concat())
        .with("imp.rhai", script)
        .with("a.wav", "RIFF")
        .with_hall("cave.tmx", &cave)
}

fn spawned(body: &str) -> Play {
    project(&format!("fn on_spawn() {{ {body} }}")).play()
}

fn failure(script: &str) -> Error {
    project(script).start::<Platformer>().try_hold(2, "none").unwrap_err()
}

impl Play {
    fn log(&self) -> String {
        self.game.rules().var("log").unwrap().to_string()
    }

    fn imp(&self) -> pixelpond_game::Actor<'_> {
        self.game.rules().actors().find(|it| it.is("Imp")).unwrap()
    }
}

#[test]
fn every_example_of_the_manual_runs() {
    let page = std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/scripts.md"),
    )
    .unwrap();
    let functions = page.split("## Functions").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows: Vec<_> = functions.lines().filter(|line| line.starts_with("| `")).collect();
    for row in &rows {
        let (names, example) =
            (row.split(" | ").next().unwrap(), row.rsplit(" | ").next().unwrap());
        let example = example.trim_end_matches(" |").trim_matches('`');
        for name in names.split('`').skip(1).step_by(2).map(|call| call.split('(').next().unwrap())
        {
            assert!(example.contains(&format!("{name}(")), "{row}");
        }
        spawned(example);
    }
    let source = include_str!("../../../../platformer/src/game/script/functions.rs");
    let usage = source.split("const USAGE").nth(1).unwrap().split("];").next().unwrap();
    for call in usage.split('"').skip(1).step_by(2) {
        assert!(
            rows.iter().any(|row| row.contains(&format!("`{call}`"))),
            "{call} is not on the page"
        );
    }

    let boss = page.split("```rhai\n").nth(1).unwrap().split("```").next().unwrap();
    let mut play = project(boss).play();
    play.until("none", |play| play.number_of("Spit") == 1)
        .tap("attack")
        .hold(20, "none")
        .tap("attack");
    play.until("none", |play| play.game.status().is_waiting);
    assert_eq!(play.game.rules().var("boss_beaten"), Some(&Var::Flag(true)));
}

#[test]
fn each_handler_runs_when_the_manual_says() {
    let script = r#"
        fn note(word) { vars.log += word + " "; }
        fn on_spawn() { note("spawn"); after(0.5, "a"); after(0.1, "b"); cancel("b"); }
        fn on_tick() { vars.n += 1; }
        fn on_timer(name) { note(name); }
        fn on_touch(other) { note(if other == hero { "touch" } else { other.class }); }
        fn on_use() { ask("?", ["x", "y"]); }
        fn on_choice(index) { note(`choice${index}`); }
        fn on_hit(other, damage) { note(`${other.class}/${other.spawner}/${damage}/${this.health}`); }
        fn on_death() { note("death"); after(1, "late"); }"#;
    let mut play = project(script).play();
    assert_eq!((play.log().as_str(), play.int("n")), ("spawn ", 25));
    play.walk_to(108).tap("up").tap("down").tap("jump").walk_to(60).tap("right");
    play.tap("attack").hold(30, "none").tap("attack").hold(100, "none");
    assert_eq!(play.log(), "spawn a touch choice1 Shot/hero/1/1 Shot/hero/1/0 death late ");
}

#[test]
fn the_hero_has_handlers_too() {
    let script = r#"fn on_spawn() { vars.log += "s"; } fn on_touch(other) { vars.log += other.class; this.health -= 1; }
        fn on_hit(other, damage) { vars.log += "h"; } fn on_death() { vars.log += "d"; }"#;
    let project = Project::new(
        "[vars]\nlog = ''\n[hero]\nscript = 'hero.rhai'\n[actors.Bat]",
        &thing("Bat", 60, &[]),
    );
    let mut play = project.with("hero.rhai", script).play();
    assert_eq!(play.until("right", |play| play.count("spawn") == 2).log(), "sBathds");
}

#[test]
fn a_property_is_the_body_of_a_handler_on_any_object() {
    let objects = [
        thing("", 50, &[("on_touch", "vars.n += 1")]),
        thing("", 51, &[("on_touch", "vars.n += 10; remove(this) // once")]),
        thing("sign", 100, &[("text", "Hi"), ("on_use", "vars.n += 100;")]),
        thing("solid", 150, &[("on_touch", "vars.n += 1000")]),
        thing("Bug", 52, &[]),
    ];
    let mut play = Project::new("[vars]\nn = 0\n[actors.Bug]", &objects.concat()).play();
    assert_eq!(play.int("n"), 0);
    assert_eq!(
        play.walk_to(80).walk_to(24).walk_to(108).tap("up").hold(60, "right").int("n"),
        1113
    );
}

#[test]
fn properties_are_read_and_written_in_the_units_of_the_settings() {
    let play = spawned(
        r#"this.speed = 3; this.sight = 1.5; this.attack = "spit"; this.move = "Fall"; this.x += 20;
        this.list = [1]; this.list.push(#{ who: hero }); this.class.len();
        vars.log = `${this.x} ${this.y} ${this.speed} ${this.sight} ${this.attack} ${this.move} ${this.mood} ${this.list[1].who} ${this.unset == ()}`;"#,
    );
    assert_eq!(play.log(), "128 160 3.0 1.5 Spit fall sly hero true");
    assert_eq!(play.imp().speed(), Fixed::ratio(48, 60));
    assert_eq!(
        spawned("vars.n = 0.1 + 0.2;").game.rules().var("n"),
        Some(&Var::Number(Fixed::from_f64(0.3).unwrap()))
    );
    assert_eq!(spawned("this.vx = 1;").imp().rect().x, 125);
    assert_eq!(spawned("this.health = 0;").number_of("Imp"), 0);
    assert_eq!(spawned("this.solid = true;").hold(90, "right").game.status().body.right(), 100);
}

#[test]
fn functions_do_what_they_say() {
    let said = |body: &str| spawned(&format!("vars.log = `${{{body}}}`;")).log();
    for (call, result) in [
        ("find(\"Well\").x", "508"),
        ("find(\"bat\").x", "308"),
        ("find(\"none\") == ()", "true"),
        ("find_all(\"Bat\").len()", "1"),
        ("move_by(this, 1000, 0)", "false"),
        ("move_by(this, 10, 0)", "true"),
        ("distance(this, find(\"Bat\"))", "200.0"),
        ("sees(this, hero)", "true"),
        ("is_solid(405, 150)", "true"),
        ("terrain(5, 165) + terrain(5, 5)", "solidempty"),
        ("ray(108, 150, 999, 150).distance", "292.0"),
        ("ray(0, 0, 9, 9) == ()", "true"),
        ("[sin(90), cos(180), angle(0, 5)]", "[1.0, -1.0, 90.0]"),
        ("[round(2.5), floor(-0.5), ceil(0.1), to_int(-1.9)]", "[3, -1, 1, -1]"),
        ("[chance(0), chance(1)]", "[false, true]"),
    ] {
        assert_eq!(said(call), result, "{call}");
    }
    assert!(
        !spawned("dig(108, 160, 8);")
            .game
            .rules()
            .terrain()
            .unwrap()
            .touches(Role::Solid, (108, 163, 1, 1))
    );
    assert_eq!(
        spawned("create(\"Spit\", this.x, this.y - 4);").hold(30, "none").game.status().health,
        Some(4)
    );
    assert!(spawned("open(find(\"Bars\"));").hold(250, "right").x() > 420);
    assert_eq!(spawned("teleport(\"Well\");").x(), 508);
    let in_cave = spawned("travel(\"cave\", \"Mouth\");");
    assert_eq!((in_cave.game.level().name(), in_cave.x()), ("cave", 72));
    let loud = spawned("sound(\"Battle\"); music(\"battle\"); shake(3); save();");
    assert_eq!(
        (["battle", "shake", "save"].map(|it| loud.count(it)), loud.game.rules().music()),
        ([1; 3], Some("battle"))
    );
    let rolls = spawned(
        "for i in 0..200 { let r = `${random(1, 3)}`; if !vars.log.contains(r) { vars.log += r; } }",
    );
    assert!(rolls.log().len() == 3 && rolls.log().chars().all(|it| "123".contains(it)));
}

#[test]
fn what_is_said_is_read_before_the_level_is_left() {
    let mut play = spawned("say(\"Bye.\"); travel(\"cave\");");
    assert_eq!(play.game.level().name(), "a");
    assert_eq!(play.tap("jump").game.level().name(), "cave");
}

#[test]
fn a_field_is_part_of_the_hash() {
    let [one, two] = ["this.a = 1;", "this.a = 2;"].map(|body| spawned(body).game.stable_hash());
    assert_ne!(one, two);
}

#[test]
fn a_syntax_error_is_known_at_the_start_with_its_line_and_column() {
    let errors = |project: Project| Platformer::start(&project.load("a.tmx")).rule_errors();
    for (script, place) in [
        ("fn on_tick() {\r\n  let x = ;\r\n}", "imp.rhai:2: column 11"),
        ("\nfn on_hit(other) {}", "imp.rhai:2: column 1: on_hit has the wrong number"),
        ("import \"other\";", "imp.rhai:1: column 1"),
        ("fn on_tick() { eval(\"1\") }", "imp.rhai:1"),
        ("fn on_tick() { 2.0 ** 0.5 }", "imp.rhai:1"),
        (&format!("fn on_tick() {{ {}1 }}", "(".repeat(9000)), "imp.rhai:1"),
    ] {
        let error = errors(project(script)).remove(0).to_string();
        assert!(error.starts_with(place), "{error}");
    }
    let error = errors(Project::new("", &thing("", 50, &[("on_use", "say(1);\nsay(;")])))
        .remove(0)
        .to_string();
    assert!(
        error.starts_with("a.tmx: the object at 50,144, property \"on_use\", line 2, column 5"),
        "{error}"
    );
    let warnings =
        Platformer::start(&project("fn on_tuch(other) {}").load("a.tmx")).rule_warnings();
    assert_eq!(warnings[0].fix(), Some("did you mean \"on_touch\"?"));
}

#[test]
fn a_handler_that_fails_is_stopped_with_its_place_and_the_limit() {
    for (body, said) in [
        ("loop {}", "limit of 100000 operations"),
        ("try { loop {} } catch {}", "limit of 100000 operations"),
        ("again()", "limit of 24 nested calls"),
        ("let s = \"ab\"; loop { s += s; }", "limit of 16384 bytes"),
        ("let a = [1]; loop { a += a; }", "4096 items"),
        ("let a = []; a.pad(999999999999, 1);", "4096 items"),
        ("let a = 1; for i in 0..20 { a = [a]; } this.a = a;", "8 levels"),
        ("for i in 0..300 { this[`f${i}`] = 1; }", "256 fields"),
        ("for i in 0..300 { after(1, \"x\"); }", "64 timers"),
        ("for i in 0..300 { say(i); }", "256 pages"),
        ("1 / 0", "Division by zero"),
        ("this.x = 0.0 / 0.0", "is not a number"),
        ("vars.cions = 1", "did you mean \"coins\""),
        ("vars.coins = true", "is not a number"),
        ("coins += 1", "write vars.coins"),
        ("this.move = \"chace\"", "did you mean \"chase\""),
        ("this.class = \"Bat\"", "can only be read"),
        ("create(\"Spat\", 0, 0)", "did you mean \"Spit\""),
        ("create(\"Spit\")", "write create(class, x, y)"),
        ("sound(\"batle\")", "did you mean \"battle\""),
        ("timestamp()", "there is no function"),
        ("sleep(9)", "there is no function"),
    ] {
        let error = failure(&format!("fn on_spawn() {{\n{body}\n}} fn again() {{ again() }}"));
        let is_placed =
            error.file().ends_with("imp.rhai") && error.line().is_some() && error.place().is_some();
        assert!(is_placed && error.to_string().contains(said), "{body}: {error}");
    }
}

#[test]
fn the_game_goes_on_after_a_failure_and_an_endless_handler_is_not_run_again() {
    for (end, runs) in [("1 / 0", 10), ("loop {}", 1)] {
        let mut game = Platformer::start(
            &project(&format!("fn on_tick() {{ vars.n += 1; {end} }}")).load("a.tmx"),
        );
        (0..10).for_each(|_| game.step(&[], &mut Vec::new()));
        assert_eq!(
            (game.var("n"), game.rule_errors().len(), game.tick()),
            (Some(&Var::Int(runs)), 1, 10)
        );
    }
}

#[test]
fn actors_that_create_their_like_without_end_stop_at_the_limit() {
    let script = "fn on_spawn() { create(\"Imp\", this.x, 0); create(\"Imp\", this.x, 0); }";
    let mut play = project(script).start::<Platformer>();
    assert_eq!(play.hold(3, "none").number_of("Imp"), 257);
    assert!(play.game.rules().rule_warnings().iter().any(|it| it.cause().contains("\"Imp\"")));
}

#[test]
fn a_gate_that_only_a_script_opens_is_a_gate() {
    let objects = thing("", 50, &[("on_use", r#"open(find("Bars"));"#)])
        + &thing("gate", 100, &[("name", "Bars")]);
    let mut play = Project::new("", &objects).play();
    assert!(play.game.level().warnings().is_empty() && play.hold(120, "right").x() < 100);
    play.walk_to(58).tap("up").walk_to(150);
}

#[test]
fn one_who_asks_and_goes_still_hears_the_answer() {
    let script = r#"fn on_touch(other) { ask("Well?", ["Yes"]); remove(this); } fn on_choice(index) { vars.n = 7; }"#;
    let project =
        Project::new("vars.n = 0", &thing("", 50, &[("script", "a.rhai")])).with("a.rhai", script);
    assert_eq!(
        project.play().until("right", |play| play.game.status().is_waiting).tap("jump").int("n"),
        7
    );
}

#[test]
fn a_dying_hero_can_wake_up_elsewhere() {
    let project = Project::new("hero.script = 'hero.rhai'", &thing("spikes", 100, &[]));
    let project =
        project.with("hero.rhai", r#"fn on_death() { travel("town"); }"#).with_hall("town.tmx", "");
    assert_eq!(project.play().go_to("right", "town").count("die"), 1);
}

#[test]
fn joined_maps_keep_their_own_names_and_a_door_between_them_saves() {
    let gate = thing("gate", 300, &[("name", "Bars")]);
    let opener = thing("", 200, &[("name", "In"), ("on_touch", r#"open(find("Bars"));"#)]);
    let world = r#"{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":1600,"y":0}],"type":"world"}"#;
    let project = Project::new("", &(thing("exit", 60, &[("to", "b"), ("door", "In")]) + &gate));
    let project = project.with_hall("b.tmx", &(opener + &gate)).with("all.world", world);
    let mut play = super::Play {
        game: pixelpond_game::Game::start(&project.load("all.world")),
        ..project.play()
    };
    play.until("right", |play| play.x() > 2000);
    assert_eq!(play.hold(1, "continue").x(), 1808);
}

#[test]
fn slips_in_names_are_told_before_play() {
    for call in [r#"travel("nowhere");"#, r#"travel("a", "Wel");"#, r#"teleport("Wel");"#] {
        let project = Project::new("", &thing("", 50, &[("on_touch", call)]));
        assert!(project.load("a.tmx").check_doors(&project.0).is_err(), "{call}");
    }
    let unsure = Project::new(
        "",
        &thing("", 50, &[("on_touch", r#"travel("room" + 1); // travel("old")"#)]),
    );
    unsure.load("a.tmx").check_doors(&unsure.0).unwrap();
    for (name, fix) in [("need", "\"needs\""), ("on_tuch", "\"on_touch\""), ("on_tick", "`script`")]
    {
        let level = Project::new("", &thing("exit", 50, &[(name, "1")])).load("a.tmx");
        assert!(level.warnings()[0].contains(fix), "{:?}", level.warnings());
    }
    for body in [r#"open(find("Barz"));"#, "if this.angry { win(); }", "this.count += 1;"] {
        let error = Project::new("", &thing("", 50, &[("on_touch", body)]))
            .play()
            .try_hold(60, "right")
            .unwrap_err();
        assert!(error.to_string().contains("check the name in a `find`"), "{error}");
    }
}
