//! What a designer is told about `[actors]`, `[sprites]` and `[sounds]`.

use pixelpond_game::{Platformer, Rules};

use super::{Project, standing};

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
    let settings = "[actors.Blob]\nattack = 'Blob'\nattack_every = 0.1";
    let mut run = Project::hall(settings, &standing("Blob", 100)).run();
    assert!(run.hold(30, "none").game.rule_warnings().is_empty());
    assert_eq!(run.hold(90, "none").number_of("Blob"), Platformer::SPAWN_LIMIT as usize + 1);
    let [warning] = &run.game.rule_warnings()[..] else { panic!() };
    assert!(warning.cause().contains("\"Blob\"") && warning.cause().contains("4096"), "{warning}");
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
