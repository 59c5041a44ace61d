//! `init`.

use super::Desk;

#[test]
fn a_level_plays_the_same_with_the_file_as_without() {
    let desk = Desk::with("guesses");
    let levels =
        desk.list("").into_iter().filter(|it| it.ends_with(".tmx") || it.ends_with(".ldtk"));
    for level in levels.chain(["pond.txt".to_owned()]) {
        let play = || {
            let ticks = desk.ok(&format!("replay {level} under.inputs --json --actors"));
            let field = |line: &str, name| {
                serde_json::from_str::<serde_json::Value>(line).unwrap()[name].clone()
            };
            let names = ["x", "y", "w", "h", "state", "camera", "events", "actors"];
            ticks.lines().map(|line| names.map(|name| field(line, name))).collect::<Vec<_>>()
        };
        let before = play();
        desk.ok(&format!("init {level} --seconds 0"));
        assert!(desk.text("pixelpond.toml").starts_with("format = 2\n"));
        assert!(play() == before, "{level}: {}", desk.text("pixelpond.toml"));
        std::fs::remove_file(desk.path("pixelpond.toml")).unwrap();
    }
}

#[test]
fn it_spells_out_the_guesses_and_comments_on_the_rest() {
    let desk = Desk::with("guesses");
    desk.edit("11-words.tmx", r#"type="chest""#, r#"type="Mr. &quot;Hen&quot;&#10;[x]""#);
    let body = |x: u32, y: u32| {
        if (3..13).contains(&(x % 16)) && y > 1 { [9, 99, 9, 255] } else { [0; 4] }
    };
    let strip: Vec<_> = (0..64 * 16).flat_map(|at| body(at % 64, at / 64)).collect();
    for name in ["art/player/Idle.png", "art/player/Run.png"] {
        desk.write_png(name, (64, 16), &strip);
    }
    desk.ok("init 11-words.tmx --seconds 0");
    let text = desk.text("pixelpond.toml");
    for line in [
        r#"Ground = "solid""#,
        r#"snake = "enemy""#,
        r#"fire = "hazard""#,
        r#"hero = { animations = { idle = { file = "art/player/Idle.png", frame = [16, 16] }, run"#,
        r#"# [actors."Mr. \"Hen\""#,
    ] {
        assert!(text.lines().any(|it| it.starts_with(line)), "{line} is not in {text}");
    }
    assert_eq!(desk.json("info .")["warnings"], serde_json::json!([]));

    desk.run("init 11-words.tmx").refused(&["pixelpond.toml", "never overwrites"]);
    desk.run("init 09-flame/assets/tiles/level.tmx").refused(&["part of the project"]);
    assert_eq!(desk.text("pixelpond.toml"), text);

    let (head, block) = text.split_once("# [actors").unwrap();
    desk.write("pixelpond.toml", format!("{head}[actors{}", block.replace("\n# ", "\n")));
    assert_eq!(desk.json("info .")["ignored"], serde_json::json!([]));
}

#[test]
fn it_writes_the_weakest_moves_that_win() {
    let cliff = |height: usize| format!("...E\n{}P.##\n####", "..##\n".repeat(height - 1));
    for (height, wanted) in [
        (3, None),
        (4, Some("jump_height_px = 72")),
        (6, Some("air_jumps = 1")),
        (14, Some("wall_jump = true")),
    ] {
        let desk = Desk::new();
        desk.write("a.txt", cliff(height));
        desk.ok("init a.txt --seconds 600");
        let text = desk.text("pixelpond.toml");
        let tuning = text.split_once("[tuning]").map(|(_, rest)| rest.lines().nth(2).unwrap());
        assert_eq!(tuning, wanted, "{text}");
        desk.ok("check . --quick");
    }
}
