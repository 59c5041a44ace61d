//! A project from its title screen to its ending, and what is saved on the way.

use super::*;
use crate::game::Button;
use crate::platform::PadButton;
use crate::play::shell::Page;

pub const SHORT: &str = "......\n.P...E\n######\n";

pub fn project() -> Folder {
    let settings =
        "title = \"Two ponds\"\nlevels = [\"one.txt\", \"two.txt\"]\nending = \"Well done.\"";
    Folder::with(&[
        ("pixelpond.toml", settings),
        ("one.txt", SHORT),
        ("two.txt", "........\n.^.P...E\n########\n"),
    ])
}

impl Rig {
    pub fn rows(&self) -> Vec<String> {
        let contents = self.player.contents(self.player.shell.page().expect("a menu is open"));
        contents.rows.into_iter().filter(|row| row.action.is_some()).map(|row| row.label).collect()
    }

    /// Chooses a row of a menu whose first row is selected, and waits for the curtain.
    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.wait(30);
        self.covers();
        let row = self.rows().iter().position(|row| row == label).expect(label);
        self.tap(&[Key::Down].repeat(row));
        self.tap(&[Key::Enter]);
        self.until(&[], |player| !player.shell.curtain.is_closing());
    }

    pub fn run_to(&mut self, file: &str) {
        self.until(&[Key::Right], |player| player.run.level().path().ends_with(file));
    }
}

#[test]
fn a_project_is_played_from_its_title_to_its_ending() {
    let folder = project();
    let mut rig = folder.play("");
    assert_eq!(rig.rows(), ["New game", "Controls", "Options", "Quit"]);
    rig.choose("New game");
    rig.run_to("two.txt");
    rig.until(&[Key::Left], |player| player.run.now.deaths == 1);
    rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));

    let progress = rig.player.progress.clone();
    let times = progress.reached.iter().map(|level| level.best_ticks.unwrap());
    assert_eq!((progress.best_ticks, progress.journey.deaths), (Some(times.sum()), 1));
    assert_eq!(rig.player.contents(Page::Ending).text, "Well done.");
    rig.choose("Title screen");
    assert_eq!(rig.rows(), ["New game", "Levels", "Controls", "Options", "Quit"]);
    assert_eq!(folder.play("").player.progress, progress);
}

#[test]
fn continue_and_the_list_of_levels_go_as_far_as_the_player_has() {
    let folder = project();
    let mut rig = folder.play("pixelpond.toml");
    rig.choose("New game");
    let mut again = folder.play("");
    again.choose("Levels");
    assert_eq!(again.rows(), ["1  One", "Back"]);

    // Gone at the very tick of the win, with no goodbye.
    rig.until(&[Key::Right], |player| player.run.now.is_won());
    let mut again = folder.play("");
    again.choose("Continue");
    assert!(again.player.run.level().path().ends_with("two.txt") && again.player.takes_controls());
    assert_eq!(
        again.player.progress.journey.ticks,
        rig.player.run.now.ticks + again.player.run.now.ticks
    );
}

#[test]
fn new_game_asks_before_it_drops_a_save() {
    let folder = project();
    let mut rig = folder.play("");
    rig.choose("New game");
    rig.run_to("two.txt");
    let saved = fs::read(folder.path("saves/progress.save")).unwrap();

    let mut again = folder.play("");
    again.choose("New game");
    assert_eq!(again.rows(), ["Keep my game", "Start over"]);
    // The key that opened the question, pressed once too often.
    again.tap(&[Key::Enter]);
    again.wait(60);
    assert_eq!(again.player.shell.page(), Some(Page::Title));
    again.player.close().unwrap();
    assert_eq!(fs::read(folder.path("saves/progress.save")).unwrap(), saved);

    again.tap(&[Key::Enter]);
    again.choose("Start over");
    let progress = folder.play("").player.progress;
    assert_eq!((progress.journey.at.unwrap().file, progress.journey.ticks), ("one.txt".into(), 0));
    assert!(progress.reached.len() == 2 && progress.reached[0].best_ticks.is_some());
}

#[test]
fn a_game_with_a_skipped_level_sets_no_record() {
    let folder = project();
    let options = PlayOptions { level: Some("two".into()), ..PlayOptions::default() };
    let mut rig = folder.try_open::<Platformer>("", options).unwrap();
    rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));
    assert_eq!(rig.player.progress.best_ticks, None);
}

#[test]
fn a_damaged_save_is_kept_and_the_player_is_told() {
    let folder = project();
    folder.play("").choose("New game");
    folder.write("saves/progress.save", "scribble");
    let mut rig = folder.play("");
    assert!(rig.notices().contains("kept as"), "{}", rig.notices());
    rig.choose("New game");
    assert_eq!(fs::read(folder.path("saves/progress.save.kept-1")).unwrap(), b"scribble");
}

#[test]
fn losing_focus_pauses_and_the_key_that_resumes_does_not_jump() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let mut rig = folder.play("field.txt");
    rig.wait(60);
    rig.player.update(&Beat { lost_focus: true, ..Beat::default() }, Input::default);
    rig.wait(30);
    assert_eq!((rig.player.shell.page(), rig.player.run.now.ticks), (Some(Page::Pause), 60));
    let standing = rig.body();
    rig.hold(10, &[Key::Space]);
    assert_eq!((rig.player.shell.page(), rig.body()), (None, standing));
    rig.wait(1);
    rig.hold(10, &[Key::Space]);
    assert!(rig.body().y < standing.y);
}

#[test]
fn a_pad_pauses_and_restarts_the_level() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let mut rig = folder.play("field.txt");
    let start = rig.body();
    rig.hold(90, &[PadButton::Right]);
    rig.tap(&[PadButton::Start, PadButton::Down, PadButton::South]);
    assert_eq!(rig.rows(), ["Keep playing", "Restart level"]);
    rig.tap(&[PadButton::Down, PadButton::South]);
    rig.wait(40);
    assert!(rig.body() == start && rig.player.run.now.ticks < 40);
}

#[test]
fn a_rebound_key_and_the_mute_key_are_remembered() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let mut rig = folder.play("field.txt");
    rig.tap(&[Key::M, Key::Escape]);
    rig.choose("Controls");
    rig.choose("Jump");
    rig.tap(&[Key::X]);

    let mut again = folder.play("field.txt");
    assert!(again.player.preferences.muted);
    // The cube has lost its only key, and gets those that were the jump's.
    for (key, button) in [(Key::X, Button::JUMP), (Key::Space, Button::CUBE)] {
        again.hold(1, &[key]);
        assert_eq!(again.player.run.controls, button.into());
    }
}

#[test]
fn a_next_level_that_is_broken_says_so_and_can_be_tried_again() {
    let folder = project();
    let mut rig = folder.play("");
    rig.choose("New game");
    fs::remove_file(folder.path("two.txt")).unwrap();
    rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Finished));
    assert!(rig.notices().contains("two.txt"));
    folder.write("two.txt", SHORT);
    rig.choose("Next level");
    assert!(rig.player.run.level().path().ends_with("two.txt") && rig.notices().is_empty());
}

/// A Tiled map in which the hero runs right into an exit that names `target`.
fn leading_to(target: &str) -> String {
    format!(
        r#"<map width="8" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="Collision"><object id="1" x="0" y="48" width="128" height="16"/></objectgroup>
        <objectgroup name="Things"><object id="2" name="start" x="16" y="32" width="16" height="16"/>
        <object id="3" name="exit" x="80" y="16" width="16" height="32">
        <properties><property name="level" value="{target}"/></properties></object></objectgroup></map>"#
    )
}

#[test]
fn an_exit_leads_to_the_level_that_it_names() {
    let folder = project();
    for target in ["two", "two.txt", "Two"] {
        folder.write("fork.tmx", &leading_to(target));
        folder.play("fork.tmx").run_to("two.txt");
    }
    folder.write("fork.tmx", &leading_to("nowhere"));
    let mut rig = folder.play("fork.tmx");
    rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Finished));
    assert!(rig.notices().contains("nowhere"), "{}", rig.notices());
}

#[test]
fn a_linear_ldtk_project_goes_from_each_level_to_the_next() {
    let level = |name: &str| {
        format!(
            r#"{{"identifier": "{name}", "worldX": -1, "worldY": -1, "pxWid": 64, "pxHei": 32, "layerInstances": [
            {{"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 2,
              "layerDefUid": 1,
              "entityInstances": [{{"__identifier": "Player", "px": [0, 0], "width": 16, "height": 16}},
                                  {{"__identifier": "Exit", "px": [48, 0], "width": 16, "height": 16}}]}},
            {{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 2,
              "layerDefUid": 2, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]}}]}}"#
        )
    };
    let head = r#""jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "defs": {"layers": [
        {"uid": 1, "identifier": "Entities"},
        {"uid": 2, "identifier": "Collisions", "intGridValues": [{"value": 1}]}]}"#;
    let world = format!(r#"{{{head}, "levels": [{}, {}]}}"#, level("Bank"), level("Island"));
    let folder = Folder::with(&[("world.ldtk", &world)]);
    let mut alone = folder.play("world.ldtk");
    alone.until(&[Key::Right], |player| player.shell.page() == Some(Page::Finished));
    assert_eq!(alone.player.run.level().name(), "Island");

    let mut rig = folder.play("");
    rig.choose("New game");
    rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));
    rig.choose("Title screen");
    rig.choose("Levels");
    assert_eq!(rig.rows(), ["1  Bank", "2  Island", "Back"]);
}

#[test]
fn random_keys_in_every_menu_and_tool_break_nothing() {
    use Key::*;
    let keys = [
        Up, Down, Down, Right, Right, Right, Enter, Escape, Space, F1, F2, F4, F5, F6, F7, F8, F9,
        M,
    ];
    let folder = project();
    let (mut rig, mut rng) = (folder.design(""), crate::geom::Rng::new(11));
    for _ in 0..300 {
        let key = keys[rng.next_u64() as usize % keys.len()];
        rig.hold(1 + (rng.next_u64() % 40) as u32, &[key]);
        rig.covers();
        assert!(!rig.player.shell.is_on_title() || rig.player.run.controls == Default::default());
    }
    rig.player.close().unwrap();
    assert_eq!(folder.play("").notices(), "");
}
