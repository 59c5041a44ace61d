//! The two games that the program carries, in the play loop.

use super::*;
use crate::game::{Button, Recording};
use crate::level::Var;
use crate::play::pair::{Member, Pair};
use crate::play::shell::Page;
use crate::play::touch;

fn in_crate(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn bare_program(folder: &Folder) -> Rig {
    let member = |label, path| Member {
        label,
        path: in_crate(path),
        options: PlayOptions { saves: Some(folder.path(label)), ..PlayOptions::default() },
    };
    let pair =
        Pair { open: member("The Stolen Moon", "game/pond"), other: member("Trials", "game") };
    let player = Player::of_pair(Files::on_disk(false), pair).unwrap();
    Rig { player, picture: Picture::new(), input: Input::default(), mouse: None }
}

#[test]
fn each_title_leads_to_the_other_game_and_silence_is_kept() {
    let folder = Folder::with(&[]);
    let mut rig = bare_program(&folder);
    rig.tap(&[Key::M]);
    rig.choose("Trials");
    assert_eq!((rig.level_name(), rig.player.shell.page()), ("meadow", Some(Page::Title)));
    assert!(rig.player.preferences.muted);
    rig.choose("The Stolen Moon");
    rig.choose("New game");
    assert_eq!((rig.level_name(), rig.player.shell.page()), ("landing", None));
}

#[test]
fn the_stolen_moon_is_finished_with_only_the_buttons_that_a_touch_screen_shows() {
    let folder = Folder::with(&[]);
    let mut rig = bare_program(&folder);
    rig.choose("New game");
    let mut screen = rig.player.screen;
    screen.is_touched = true;
    rig.player.notice_screen(screen, Default::default());
    let route = Recording::load(in_crate("tests/files/pond.inputs"), &Platformer::buttons());
    assert!(!rig.player.usable.holds(Button::ATTACK), "it needs the reed");
    let directions = Button::LEFT | Button::RIGHT | Button::UP | Button::DOWN;
    let route = Vec::from_iter(route.unwrap().iter());
    // No tick passes while a door's curtain is drawn.
    for _ in 0..2 * route.len() {
        let Some(controls) = route.get(rig.player.run.now.ticks as usize) else { break };
        let shown = rig.player.touch_buttons();
        let fingers =
            touch::controls(rig.player.bindings.buttons()).filter(|&(button, control)| {
                controls.holds(button)
                    && (directions.holds(button) || shown.iter().any(|it| it.control == control))
            });
        rig.hold(1, &Vec::from_iter(fingers.map(|(_, control)| control)));
    }
    assert_eq!(rig.var("moon"), Var::Flag(true));
    assert!(rig.player.run.now.is_won());
    rig.until(&[], |player| player.shell.page() == Some(Page::Ending));
}
