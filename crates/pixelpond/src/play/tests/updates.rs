//! A save, after the game has been updated.

use super::game::{boots, sittings};
use super::*;
use crate::platform::Saves;
use crate::play::shell::Page;
use crate::play::slot::VERSION;

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    folder.write(file, &fs::read_to_string(folder.path(file)).unwrap().replace(from, to));
}

fn continued(folder: &Folder) -> Rig {
    let mut rig = folder.play("");
    rig.choose("Continue");
    assert_eq!(rig.notices(), "");
    rig
}

/// Each level is another, and all are won by walking right.
fn level(number: usize) -> String {
    format!(
        "{}\n{}\nP.O{}E\n{}\n",
        "#".repeat(number),
        ".".repeat(number) + "#",
        ".".repeat(number),
        "#".repeat(number + 4)
    )
}

/// Levels 1 to 3, with a save in the third.
fn three_levels(settings: &str) -> Folder {
    let folder = Folder::with(&[("pixelpond.toml", settings)]);
    (1..=3).for_each(|number| folder.write(&format!("{number}.txt"), &level(number)));
    let mut rig = folder.play("");
    rig.choose("New game");
    rig.run_to("3.txt");
    folder
}

#[test]
fn renamed_and_edited_rooms_are_found_again_with_what_they_remember() {
    let folder = boots();
    let mut rig = folder.play("");
    rig.begin("New game");
    rig.perform(&sittings(&folder)[0]);
    for (old, new) in [("tower", "keep"), ("town", "village")] {
        rename(&folder, &format!("{old}.txt"), &format!("{new}.txt"));
        edit(&folder, "pixelpond.toml", &format!("\"{old}"), &format!("\"{new}"));
    }
    edit(&folder, "keep.txt", "F..C.Q", "F.C..Q");
    edit(&folder, "pixelpond.toml", "luck = 0", "luck = 0\nnew = 4");

    let mut rig = continued(&folder);
    assert_eq!((rig.level_name(), rig.body().center().x), ("keep", 216));
    assert_eq!((rig.var("boots"), rig.var("new")), (true.into(), 4.into()));
    assert!(rig.player.run.now.game.rules().actors().all(|it| !it.is("Boss")));
    rig.until(&[Key::Left], |player| player.run.now.game.status().body.x == 0);
    rig.until(&[Key::Up], |player| player.run.level().name() == "village");
    assert_eq!(rig.player.run.now.game.rules().pickups_left(), 0);
    assert_eq!(rig.player.progress.reached.len(), 3);
}

#[test]
fn a_level_put_in_between_is_open_and_the_renumbered_ones_keep_their_times() {
    for settings in ["", "format = 2"] {
        let folder = three_levels(settings);
        rename(&folder, "3.txt", "4.txt");
        rename(&folder, "2.txt", "3.txt");
        folder.write("2.txt", &level(7));
        folder.write("5.txt", &level(9));
        let mut rig = folder.play("");
        let timed = rig.player.progress.reached.iter().filter(|it| it.best_ticks.is_some());
        assert!(timed.map(|it| it.entry.file.to_str().unwrap()).eq(["1.txt", "3.txt"]));
        rig.choose("Levels");
        assert_eq!(rig.rows().iter().map(|row| &row[..1]).collect::<String>(), "1234B");
        assert_eq!(continued(&folder).level_name(), "4");
    }
}

#[test]
fn a_removed_level_gives_way_to_the_next_and_a_broken_one_keeps_its_place() {
    let folder = three_levels("format = 2");
    folder.write("4.txt", &level(9));
    folder.write("3.txt", "P?E");
    assert_eq!(folder.play("").player.progress.journey.at.unwrap().file, PathBuf::from("3.txt"));
    fs::remove_file(folder.path("3.txt")).unwrap();
    assert_eq!(continued(&folder).level_name(), "4");
}

#[test]
fn a_save_of_version_1_follows_a_renamed_level_by_its_order() {
    let folder = Folder::with(&[
        ("pixelpond.toml", "format = 2\nvars.coins = 2"),
        ("1.txt", &level(1)),
        ("2b.txt", &level(2)),
    ]);
    let old =
        "journey\t99\t1\ttrue\nat\t2.txt\t\nreached\t1.txt\t\t1\t50\nreached\t2.txt\t\t2\t70\n";
    Saves::in_folder(folder.path("saves"), 1).store("progress", old.as_bytes()).unwrap();
    let rig = continued(&folder);
    assert_eq!((rig.level_name(), rig.var("coins")), ("2b", 2.into()));
    assert!(rig.player.progress.reached.iter().map(|it| it.best_ticks).eq([Some(50), Some(70)]));
}

#[test]
fn the_ending_does_not_pass_a_part_off_as_the_whole() {
    let folder = three_levels("");
    let mut rig = continued(&folder);
    let time_label = |rig: &mut Rig| {
        rig.until(&[Key::Right], |player| player.shell.page() == Some(Page::Ending));
        rig.player.contents(Page::Ending).facts.remove(0).0
    };
    assert_eq!(time_label(&mut rig), "Time");
    rig.choose("Title screen");
    rig.choose("Levels");
    rig.choose("3  3");
    assert_eq!(time_label(&mut rig), "Time of this part");
}

#[test]
fn an_id_keeps_games_apart_and_one_that_is_added_takes_the_titles_saves_over() {
    let folder = Folder::with(&[]);
    let open = |name: &str| Saves::in_folder(folder.path(name), VERSION);
    open("My game").store("progress", b"old").unwrap();
    let progress_under =
        |id| crate::play::refit::saves_of("My game", id, open).load("progress").unwrap();
    assert!(progress_under(None).is_some() && progress_under(Some("my-own-id")).is_some());
    let [one, other] = [(); 2].map(|()| crate::play::new_id("my-game"));
    assert!(one != other && progress_under(Some(&one)).is_none());
}
