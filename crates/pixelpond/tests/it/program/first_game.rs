//! Follows `docs/first-game.md`, with the commands and the settings that the page itself gives.

use std::path::Path;

use pixelpond::Project;

use super::export::{WITH_PLAYER, unzip};
use super::{Desk, Ran};

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn follow(desk: &Desk, line: &str) {
    let line = line.replace("~/", "");
    match line.split_once(' ').unwrap() {
        ("cd", rest) => {
            let folder = rest.strip_suffix(" && cargo run").expect(&line);
            assert!(desk.path(folder).join("src/fireflies.rs").is_file());
            desk.ok(&format!("info {folder}/assets"));
        }
        // It loads the game before it looks for a display.
        ("pixelpond", rest) if rest.starts_with("play ") => desk.run(rest).refused(&["no display"]),
        ("pixelpond", rest) => {
            let ran = Ran::of(&mut desk.command_of(&*WITH_PLAYER, rest));
            assert!(ran.status == Some(0) && !ran.stderr.contains("warning"), "{line}: {ran:?}");
        }
        _ => panic!("the test does not know how to run: {line}"),
    }
}

/// Under the table's line, as the page says, and at the end of the file, as a reader may.
fn paste(desk: &Desk, snippet: &str) {
    let (file, before) = ("my-game/pixelpond.toml", desk.text("my-game/pixelpond.toml"));
    let under = before.replace("[tuning]\n", &format!("[tuning]\n{snippet}"));
    for after in [before.clone() + snippet, under] {
        desk.write(file, after);
        let project = Project::load(desk.path(file)).unwrap();
        let level = project.load_level(&pixelpond::level::Disk, &project.levels()[0]).unwrap();
        assert!(level.tuning().dash && level.tuning().air_jumps == 1);
    }
}

#[test]
fn the_page_leads_to_a_checked_and_packed_game() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/first-game.md");
    let (page, desk) = (std::fs::read_to_string(page).unwrap(), Desk::new());
    for (language, text) in blocks(&page) {
        match language {
            "sh" => text.lines().for_each(|line| follow(&desk, line)),
            "toml" => paste(&desk, text),
            _ => panic!("the test does not know how to follow a block of {language}"),
        }
    }
    assert!(desk.text("my-game/pixelpond.toml").contains("\ndash = true"));
    assert!(desk.path("map.png").is_file() && desk.path("my-crate/Cargo.toml").is_file());
    assert!(unzip(&desk.read("game.zip")).contains_key("index.html"));
}
