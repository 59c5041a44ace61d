//! A game of three rooms in the play loop: doors, saves, recordings, rewinding and scripts.

use super::*;
use crate::game::{Button, Controls, Levels, Recording};
use crate::level::{Level, Var};
use crate::play::bindings::Device;
use crate::play::shell::Page;

pub fn boots() -> Folder {
    let (folder, source) =
        (Folder::with(&[]), PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/boots"));
    for file in fs::read_dir(source).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    folder
}

/// The controls before the player quits, and after.
pub fn sittings(folder: &Folder) -> [Vec<Controls>; 2] {
    let all: Vec<_> = recording(folder, "run.inputs").iter().collect();
    let (before, after) =
        all.split_at(all.iter().position(|it| it.holds(Button::CONTINUE)).unwrap());
    [before.to_vec(), after[1..].to_vec()]
}

fn recording(folder: &Folder, name: &str) -> Recording {
    Recording::load(folder.path(name), &Platformer::buttons()).unwrap()
}

/// The hash that it ends on with no window, and whether that is as recorded.
fn replayed(folder: &Folder, name: &str) -> (u64, Option<bool>) {
    let inputs = recording(folder, name);
    let level = Level::load(folder.path(&format!("{}.txt", inputs.level_name().unwrap_or("town"))))
        .unwrap();
    let replay =
        inputs.replay_game::<Platformer>(&level, &mut Levels::new(&Disk), |_, _, _| {}).unwrap();
    (replay.game.stable_hash(), replay.ends_as_recorded)
}

impl Rig {
    /// Plays each as one tick. A door is waited out.
    pub fn perform(&mut self, ticks: &[Controls]) {
        for &controls in ticks {
            self.until(&[], |player| player.run.now.is_won() || !player.run.now.is_leaving());
            self.player.stale_buttons = 0;
            let held = self.player.bindings.buttons().filter(|&button| controls.holds(button));
            let keys: Vec<_> = held
                .filter_map(|it| self.player.bindings.keys(it, Device::Keyboard).next())
                .collect();
            self.hold(1, &keys);
        }
    }

    pub fn var(&self, name: &str) -> Var {
        self.player.run.now.game.rules().var(name).unwrap().clone()
    }

    pub fn level_name(&self) -> &str {
        self.player.run.level().name()
    }

    /// At tick 0 of the game, where `choose` would have played the frame that opens it.
    pub fn begin(&mut self, row: &str) {
        self.choose(row);
        self.player.restart();
    }
}

#[test]
fn it_is_quit_at_a_checkpoint_continued_and_won_on_the_hash_of_its_recording() {
    let folder = boots();
    let [first, second] = sittings(&folder);
    let mut rig = folder.play("");
    rig.begin("New game");
    rig.perform(&first);
    assert_eq!((rig.var("boots"), rig.var("boss_beaten")), (true.into(), true.into()));
    drop(rig);

    let mut rig = folder.design("");
    rig.begin("Continue");
    assert_eq!((rig.level_name(), rig.body().center().x), ("tower", 232));
    rig.perform(&second);
    assert_eq!(rig.hash(), replayed(&folder, "run.inputs").0);
    rig.until(&[], |player| player.shell.page() == Some(Page::Ending));
    let progress = &rig.player.progress;
    assert!(
        progress.best_ticks.is_some() && progress.reached.iter().all(|it| it.best_ticks.is_none())
    );
    rig.player.close().unwrap();
    assert_eq!(replayed(&folder, "run.txt").1, Some(true));
}

#[test]
fn a_recording_and_a_rewind_cross_doors() {
    let folder = boots();
    let [first, _] = sittings(&folder);
    let mut rig = folder.design("");
    rig.begin("New game");
    rig.perform(&first[..50]);
    let early = rig.hash();
    rig.perform(&first[50..300]);
    let late = rig.hash();
    rig.until(&[Key::R], |player| player.run.level().name() == "cave");
    assert!(
        rig.player.loaded.entry.file.ends_with("cave.txt")
            && rig.player.run.stage.level().name() == "cave"
    );
    rig.until(&[Key::R], |player| player.run.now.ticks == 50);
    assert_eq!(rig.hash(), early);
    rig.perform(&first[50..300]);
    assert_eq!(rig.hash(), late);
    rig.player.close().unwrap();
    assert_eq!(replayed(&folder, "run.txt"), (late, Some(true)));
}

#[test]
fn a_recording_that_ends_in_a_doorway_replays() {
    for waits in [0, 3, 30] {
        let folder = boots();
        let mut rig = folder.design("");
        rig.begin("New game");
        rig.until(&[Key::Right], |player| player.run.now.is_leaving());
        rig.wait(waits);
        if waits == 30 {
            rig.player.restart();
        }
        rig.player.close().unwrap();
        assert_eq!(replayed(&folder, "run.txt").1, Some(true), "{waits}");
    }
}

#[test]
fn restarting_goes_back_to_the_door_with_what_came_through_it() {
    let folder = boots();
    let mut rig = folder.play("");
    rig.begin("New game");
    rig.perform(&sittings(&folder)[0][..130]);
    assert_eq!(rig.var("coins"), 3.into());
    rig.tap(&[Key::Escape]);
    (0..2).for_each(|_| rig.choose("Restart level"));
    assert_eq!((rig.level_name(), rig.var("coins"), rig.body().center().x), ("cave", 1.into(), 8));
}

#[test]
fn a_script_reloads_on_save_and_its_failures_are_shown() {
    let folder = boots();
    let options =
        PlayOptions { tools: true, level: Some("tower".into()), ..PlayOptions::default() };
    let mut rig = folder.try_open::<Platformer>("", options.clone()).unwrap();
    folder.write("boss.rhai", "fn on_tick() { vars.coins += 1; 1 / 0 }");
    rig.until(&[], |player| {
        player.run.now.game.rules().var("coins").and_then(Var::as_int) > Some(5)
    });
    assert!(
        rig.notices().contains("boss.rhai:1: column 35: on_tick is stopped"),
        "{}",
        rig.notices()
    );
    folder.write("boss.rhai", "fn on_tick( {");
    rig.until(&[], |player| player.notices.iter().any(|(text, _)| text.contains("column 13")));
    assert!(folder.try_open::<Platformer>("", options).is_err());
}

#[test]
fn an_older_copy_in_the_same_room_takes_no_checkpoint_away() {
    let folder =
        Folder::with(&[("pixelpond.toml", "format = 2"), ("a.txt", "P.O.C.....\n##########")]);
    let mut ahead = folder.play("");
    ahead.choose("New game");
    let mut behind = folder.play("");
    behind.choose("Continue");
    ahead.hold(90, &[Key::Right]);
    behind.wait(300);
    behind.player.close().unwrap();
    let mut again = folder.play("");
    again.choose("Continue");
    assert_eq!(
        (again.body().center().x, again.player.run.now.game.rules().pickups()),
        (72, (1, 1))
    );
}
