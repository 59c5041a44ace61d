//! Two copies of one game, open at once on the same saves.

use super::shell::SHORT;
use super::*;
use crate::play::progress::Progress;
use crate::play::shell::Page;

fn project() -> Folder {
    let folder = Folder::with(&[("pixelpond.toml", "title = 'Four'")]);
    ["1.txt", "2.txt", "3.txt", "4.txt"].iter().for_each(|name| folder.write(name, SHORT));
    folder
}

/// Both are in the first level.
fn two_copies(folder: &Folder) -> (Rig, Rig) {
    let mut first = folder.play("");
    first.choose("New game");
    let mut second = folder.play("");
    second.choose("Continue");
    (first, second)
}

fn saved(folder: &Folder) -> Progress {
    folder.play("").player.progress
}

/// Where Continue leads, and how many levels have a best time.
fn standing(folder: &Folder) -> (String, usize) {
    let Progress { journey, reached, .. } = saved(folder);
    let at = journey.at.map_or(String::new(), |at| at.file.display().to_string());
    (at, reached.iter().filter(|level| level.best_ticks.is_some()).count())
}

#[test]
fn a_copy_that_is_behind_takes_nothing_away_until_it_is_ahead() {
    let folder = project();
    let (mut ahead, mut behind) = two_copies(&folder);
    ahead.run_to("3.txt");
    let earned = saved(&folder);
    behind.wait(100);
    behind.tap(&[Key::Escape, Key::Escape]);
    assert_eq!(saved(&folder), earned);
    behind.run_to("2.txt");
    assert_eq!(saved(&folder), earned);

    behind.run_to("4.txt");
    ahead.player.close().unwrap();
    assert_eq!(standing(&folder), ("4.txt".into(), 3));
}

#[test]
fn the_quicker_time_of_either_copy_is_kept() {
    let folder = project();
    let (mut slow, mut quick) = two_copies(&folder);
    slow.wait(200);
    slow.run_to("3.txt");
    quick.run_to("2.txt");
    slow.player.close().unwrap();
    let first_time = |progress: &Progress| progress.reached[0].best_ticks.unwrap();
    assert!(first_time(&quick.player.progress) < first_time(&slow.player.progress));
    assert_eq!(first_time(&saved(&folder)), first_time(&quick.player.progress));
    assert_eq!(standing(&folder), ("3.txt".into(), 2));
}

#[test]
fn a_finished_game_stays_finished() {
    let folder = project();
    let (mut winner, mut idle) = two_copies(&folder);
    winner.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));
    idle.wait(10);
    idle.player.close().unwrap();
    assert_eq!(standing(&folder), (String::new(), 4));
    assert!(saved(&folder).best_ticks.is_some());
}

#[test]
fn a_title_that_stood_open_goes_by_the_newest_save() {
    let folder = project();
    let (mut oldest, mut first) = (folder.play(""), folder.play(""));
    first.choose("New game");
    let mut second = folder.play("");
    first.run_to("3.txt");
    second.choose("Continue");
    assert!(second.player.run.level().path().ends_with("3.txt"));
    oldest.choose("New game");
    assert_eq!(oldest.player.shell.page(), Some(Page::StartOver));
}

#[test]
fn a_new_game_is_not_undone_by_a_copy_that_still_has_the_old_one() {
    let folder = project();
    let mut old = folder.play("");
    old.choose("New game");
    old.run_to("4.txt");
    let mut fresh = folder.play("");
    fresh.choose("New game");
    fresh.choose("Start over");
    fresh.run_to("2.txt");
    old.wait(10);
    old.tap(&[Key::Escape, Key::Escape]);
    assert_eq!(standing(&folder), ("2.txt".into(), 3));
    old.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));
    assert_eq!(standing(&folder), ("2.txt".into(), 4));
}

#[test]
fn each_copy_changes_only_the_preferences_that_its_player_did() {
    let folder = project();
    let (mut first, mut second) = two_copies(&folder);
    first.tap(&[Key::M]);
    for (rig, button, key) in [(&mut first, "Jump", Key::J), (&mut second, "Down", Key::K)] {
        rig.tap(&[Key::Escape]);
        rig.choose("Controls");
        rig.choose(button);
        rig.tap(&[key]);
    }
    let preferences = folder.play("").player.preferences;
    assert!(preferences.muted);
    assert!(preferences.choices.values().eq(&[vec![Key::K.into()], vec![Key::J.into()]]));
}

#[test]
fn progress_that_cannot_be_saved_lasts_as_long_as_the_window() {
    let folder = project();
    folder.write("saves", "a file where the folder must go");
    let mut rig = folder.play("");
    rig.choose("New game");
    rig.run_to("2.txt");
    rig.tap(&[Key::Escape]);
    ["Title screen", "Title screen", "Continue"].into_iter().for_each(|row| rig.choose(row));
    assert!(rig.player.run.level().path().ends_with("2.txt"));
}
