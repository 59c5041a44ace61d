//! What a designer is told about `[actors]`, `[sprites]` and `[sounds]`.

use pixelpond_game::{Platformer, Rules};

use super::{Project, boxed, standing};

fn warnings(project: &Project) -> Vec<String> {
    Platformer::start(&project.load()).rule_warnings().iter().map(|it| it.to_warning()).collect()
}

#[test]
fn a_bad_key_or_value_is_an_error_with_its_line_and_the_nearest_right_one() {
    for (line, near) in [
        ("helth = 2", "health"),
        ("move = 'petrol'", "patrol"),
        ("team = 'heros'", "hero"),
        ("drops = 'Slim'", "Slime"),
        ("role = 'moving_platfrom'", "moving_platform"),
    ] {
        let error = Project::hall(&format!("[actors.Slime]\n\n{line}"), "").try_load().unwrap_err();
        assert_eq!(error.line(), Some(4), "{error}");
        assert!(error.fix().unwrap().contains(&format!("\"{near}\"")), "{error}");
    }
    for line in ["health = -1", "health = 1.5", "speed = 'fast'", "solid = 3"] {
        assert_eq!(
            Project::hall(&format!("[actors.A]\n{line}"), "").try_load().unwrap_err().line(),
            Some(3)
        );
    }
}

#[test]
fn spawning_without_end_stops_at_the_limit_with_a_warning() {
    let settings = "[actors.Blob]\nattack = 'Blob'\nattack_every = 0.1\n[actors.Hen]\nattack = 'Egg'\nattack_every = 0.01\n[actors.Egg]";
    for (placed, count, class, limit) in
        [("Blob", 257, "Blob", 256), ("Hen", 4096, "Egg", Platformer::SPAWN_LIMIT)]
    {
        let copies = if placed == class { 1 } else { 40 };
        let mut run = Project::hall(settings, &standing(placed, 100).repeat(copies)).run();
        assert!(run.hold(30, "none").game.rule_warnings().is_empty());
        assert_eq!(run.hold(90, "none").number_of(class), count);
        let [warning] = &run.game.rule_warnings()[..] else { panic!() };
        assert!(
            warning.cause().contains(&format!("{limit} spawned actors of the class \"{class}\"")),
            "{warning}"
        );
    }
}

#[test]
fn a_key_that_a_role_has_no_use_for_is_refused_on_a_class_and_named_on_an_object() {
    for keys in [
        "role = 'laser'\nsolid = true",
        "role = 'crumble'\nsolid = false",
        "role = 'enemy'\nmove = 'hop'",
    ] {
        let error = Project::hall(&format!("[actors.A]\n{keys}"), "").try_load().unwrap_err();
        assert!(error.line() == Some(4) && error.cause().contains("the role"), "{error}");
    }
    let enemy = r#"<object type="enemy" x="90" y="144" width="16" height="16"><properties>
        <property name="move" value="hop"/><property name="solid" value="true"/></properties></object>"#;
    let project = Project::hall("", enemy);
    let level = project.load();
    let [moves, solid] = level.warnings() else { panic!("{:?}", level.warnings()) };
    assert!(moves.contains("moves in a way of its own") && solid.contains("is never solid"));
    project.run().until_event("right", "die");
}

#[test]
fn a_walker_that_is_sunk_a_little_walks_and_a_buried_one_is_named() {
    let settings = "[actors.Slime]\nmove = 'patrol'";
    let mut run = Project::hall(settings, &boxed("Slime", 200, 149, 16, 16)).run();
    assert_eq!(run.hold(60, "none").the("Slime").rect().position(), (169, 144).into());
    let buried = boxed("solid", 100, 60, 200, 100) + &boxed("Slime", 200, 120, 16, 16);
    let [warning] = &warnings(&Project::hall(settings, &buried))[..] else { panic!() };
    assert!(warning.contains("\"Slime\" at 200,120 is in solid ground"), "{warning}");
}

#[test]
fn a_text_level_that_names_an_unknown_class_is_told_to_add_it() {
    let level = Project::text("", "A=Crate", &["P.A", "###"]).load();
    assert!(level.warnings()[0].contains("add it under [actors]"), "{:?}", level.warnings());
}

#[test]
fn a_sprite_or_tag_that_is_never_drawn_is_named_with_the_likely_one_if_any_is_near() {
    let of = |sprites: &str| {
        warnings(&Project::hall(&format!("[sprites]\n{sprites}\n[actors.Slime]"), "").with_picture(
            "a.png",
            (2, 1),
            |_, _| [255; 4],
        ))
    };
    let tagged = |name: &str, tag: &str| {
        format!("{name} = {{ file = 'a.png', frame = [1, 1], tags = {{ {tag} = [1, 2] }} }}")
    };
    for fine in [
        "HERO = 'a.png'".to_owned(),
        tagged("slime", "Walk"),
        tagged("hero", "attack"),
        tagged("key", "teal"),
        tagged("exit", "spin"),
    ] {
        assert_eq!(of(&fine), [""; 0], "{fine}");
    }
    for (entry, likely) in [
        ("heor = 'a.png'".to_owned(), Some("hero")),
        ("Slim = 'a.png'".to_owned(), Some("Slime")),
        ("zeppelin = 'a.png'".to_owned(), None),
        (tagged("hero", "jmup"), Some("jump")),
        (tagged("Slime", "juggle"), None),
    ] {
        let [warning] = &of(&entry)[..] else { panic!("{entry}: {:?}", of(&entry)) };
        assert!(warning.starts_with("pixelpond.toml:3: sprites."), "{warning}");
        assert_eq!(
            warning.split_once("did you mean ").map(|it| it.1.to_owned()),
            likely.map(|it| format!("\"{it}\"?"))
        );
    }
}

#[test]
fn a_sound_that_is_never_played_is_named() {
    let mut project =
        Project::hall("[sounds]\njump = 'a.wav'\nmenu_move = 'a.wav'\nchekpoint = 'a.wav'", "");
    project.files = project.files.with("a.wav", b"RIFF\0\0\0\0WAVE".to_vec());
    let [warning] = &warnings(&project)[..] else { panic!() };
    assert!(
        warning.starts_with("pixelpond.toml:5:") && warning.ends_with("\"checkpoint\"?"),
        "{warning}"
    );
}
