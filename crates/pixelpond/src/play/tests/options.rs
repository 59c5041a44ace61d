//! The player's options, and a save that goes from one device to another.

use super::shell::project;
use super::*;
use crate::platform::Scaling;
use crate::play::shell::Page;

#[test]
fn a_calm_game_never_shakes_and_the_choices_are_kept() {
    let folder = Folder::with(&[("1.txt", FIELD)]);
    let shakes = |rig: &mut Rig| {
        rig.wait(120);
        rig.player.run.stage.shake(8);
        !rig.player.run.stage.camera_mut().is_at_rest()
    };
    let mut rig = folder.play("1.txt");
    assert!(shakes(&mut rig) && rig.player.scaling() == Scaling::Whole);
    rig.tap(&[Key::Escape]);
    rig.choose("Options");
    rig.choose("Picture");
    rig.tap(&[Key::Down, Key::Enter]);
    let mut again = folder.play("1.txt");
    assert!(!shakes(&mut again) && again.player.scaling() == Scaling::Fit);
}

#[test]
fn an_exported_save_is_taken_in_after_a_question_and_no_other_file_is() {
    let (here, there) = (project(), project());
    let mut far = here.play("");
    far.choose("New game");
    far.run_to("two.txt");
    let (name, file) = far.player.exported_save();
    assert_eq!(name, "Two ponds.save");

    there.play("").choose("New game");
    let mut rig = there.play("");
    let mut other = Folder::with(&[("1.txt", FIELD)]).play("");
    let mut altered = file.clone();
    *altered.last_mut().unwrap() ^= 1;
    for wrong in
        [Vec::new(), altered, file[..file.len() / 2].to_vec(), other.player.exported_save().1]
    {
        rig.player.offer_import(wrong);
        assert!(
            rig.notices().contains("not a save of this game")
                && rig.player.shell.page() == Some(Page::Title)
        );
    }
    let mailed = format!("\u{feff}{}", String::from_utf8(file).unwrap().replace('\n', "\r\n"));
    for (answer, level) in [("Keep my game", "one.txt"), ("Import save", "two.txt")] {
        rig.player.offer_import(mailed.clone().into_bytes());
        rig.choose(answer);
        assert_eq!(there.play("").player.progress.journey.at.unwrap().file, PathBuf::from(level));
    }
    assert!(
        rig.player.run.level().path().ends_with("two.txt")
            && rig.player.progress.reached[0].best_ticks.is_some()
    );
}
