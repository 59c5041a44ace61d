//! Recordings and settings that the release wrote or read, which must open whole.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pixelpond::level::{Disk, Kind, Meaning, Value};
use pixelpond::{Level, Platformer, Project, Recording, Role, Rules, Size, Tuning};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("stored").join(name)
}

/// Returns the names of the run's events.
#[track_caller]
fn assert_ends_as_recorded(level: &Level, file: &Path) -> BTreeSet<&'static str> {
    let (run, mut names) =
        (Recording::load(file, &Platformer::buttons()).unwrap(), BTreeSet::new());
    let note = |_: &Platformer, events: &[pixelpond::Event]| {
        names.extend(events.iter().map(|event| event.name));
    };
    let replay = run.replay(level, note).unwrap();
    let verdict = (replay.ends_as_recorded, replay.level_changed, replay.tuning_changed);
    assert_eq!(verdict, (Some(true), false, false), "{}", file.display());
    names
}

#[test]
fn the_run_of_each_built_in_level_ends_on_its_hash() {
    let project = Project::load(stored("built-in")).unwrap();
    assert_eq!(project.levels().len(), 7);
    for entry in project.levels() {
        let level = project.load_level(&Disk, entry).unwrap();
        let run = stored(&format!("built-in/runs/{}.inputs", level.name().to_lowercase()));
        assert!(assert_ends_as_recorded(&level, &run).contains("win"));
    }
}

#[test]
fn runs_that_use_every_kind_end_on_their_hashes() {
    let (mut kinds, mut events) = (BTreeSet::new(), BTreeSet::new());
    for file in fs::read_dir(stored("levels")).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension != "inputs") {
            let level = Level::load(&file).unwrap();
            kinds.extend(level.objects().iter().filter_map(|object| object.kind()));
            events.extend(assert_ends_as_recorded(&level, &file.with_extension("inputs")));
        }
    }
    assert_eq!((kinds.len(), events.len()), (19, 21), "the release has that many of each");
}

#[test]
fn every_key_of_the_settings_keeps_its_meaning() {
    let project = Project::load(stored("project")).unwrap();
    let load = |entry| project.load_level(&Disk, entry).unwrap();
    let levels: Vec<_> = project.levels().iter().map(load).collect();
    let [one, two, west, island] = &levels[..] else { panic!("{levels:?}") };
    assert_ends_as_recorded(one, &stored("project/levels/one.inputs"));
    assert_ends_as_recorded(two, &stored("project/levels/two.inputs"));
    assert_eq!((two.title(), west.name(), island.name()), ("The second", "West", "Island"));

    let settings = one.settings();
    assert_eq!(project.title(), "Every key");
    assert_eq!(settings.ending.as_deref(), Some("That was all of them."));
    assert_eq!(one.view_size(), Size::new(256, 144));
    assert!(one.has_cube() && one.has_squares());
    assert!(!one.edges().side_walls && !one.edges().deadly_bottom);
    let music = |level: &Level| level.music().map(|music| (music.path.clone(), music.volume));
    assert_eq!(music(one), Some((stored("project/sound/theme.wav"), 0.5)));
    assert_eq!(music(two), Some((stored("project/sound/hop.wav"), 1.0)));
    let volumes = ["jump", "pickup"].map(|name| settings.sound(name).unwrap().volume);
    assert_eq!(volumes, [1.0, 0.25]);

    assert_eq!(west.objects_of(Kind::Pickup).next().unwrap().class, "Lever");
    assert!(west.layers()[1].roles.contains(&Meaning::Terrain(Role::Hazard)));
    let is_changed = |name| one.tuning().get(name) != Tuning::default().get(name);
    assert_eq!(Tuning::fields().filter(|field| is_changed(field.name)).count(), 39);

    let hero = settings.sprite("hero").unwrap();
    let frames: Vec<_> = hero.frames().iter().map(|(image, _)| image).collect();
    assert_eq!((frames.len(), hero.frames()[0].1), (3, Duration::from_millis(80)));
    assert!(hero.tag("idle").unwrap().images().eq([frames[0]]));
    assert!(hero.tag("run").unwrap().images().eq([frames[2], frames[1]]));
    assert_eq!(settings.sprite("pickup").unwrap().frames()[0].0.size(), Size::new(8, 8));

    let keys: Vec<_> = settings.keys.iter().map(|it| (&*it.button, it.keys.join(" "))).collect();
    assert_eq!(keys, [("jump", "Space K PadSouth".into()), ("dash", "L".into())]);
    assert_eq!((settings.game.int("lives"), settings.game.text("motto")), (Some(3), Some("Hop")));
    let weather = settings.game.get("weather").map(Value::to_string);
    assert_eq!(weather.as_deref(), Some("{rain = [true, false], wind = 1.5}"));
}
