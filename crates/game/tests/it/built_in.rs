//! The levels of the built-in game.

use std::path::Path;

use pixelpond_game::search::{Goal, Search, SearchSettings};
use pixelpond_game::{
    Button, Controls, Event, Outcome, Platformer, Recording, Rules, Stage, Status,
};
use pixelpond_geom::stable_hash;
use pixelpond_level::{Disk, Level, Project};

pub fn levels() -> Vec<Level> {
    let project =
        Project::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../pixelpond/game")).unwrap();
    assert!(project.levels().len() >= 6);
    project.levels().iter().map(|entry| project.load_level(&Disk, entry).unwrap()).collect()
}

fn recorded_run(level: &Level) -> Recording {
    let file = format!("tests/runs/{}.inputs", level.name().to_lowercase());
    Recording::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), Button::STANDARD).unwrap()
}

#[test]
fn each_has_a_recorded_run_that_wins_in_over_30_seconds() {
    for level in levels() {
        let (name, run) = (level.name(), recorded_run(&level));
        let replay = run.replay::<Platformer>(&level, |_, _| {}).unwrap();
        assert_eq!(replay.game.status().outcome, Outcome::Won, "{name}");
        assert_eq!(replay.ends_as_recorded, Some(true), "{name}");
        assert!(run.ticks() > 30 * 60 && level.bounds().w >= 4 * level.view_size().w, "{name}");
        assert_eq!(level.warnings(), [""; 0], "{name}");
    }
}

/// The ready-made rules for a player who never presses the cube's or the squares' buttons.
#[derive(Clone)]
struct BareHands {
    game: Platformer,
}

stable_hash!(BareHands { game });

impl Rules for BareHands {
    fn start(level: &Level) -> Self {
        Self { game: Platformer::start(level) }
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        self.game.step(controls, events);
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn draw(&self, _: &mut Stage) {}

    fn buttons() -> Vec<Button> {
        vec![Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN, Button::JUMP]
    }
}

#[test]
fn the_cube_and_square_levels_stop_a_player_without_those_buttons() {
    let has_tools =
        |level: &Level| level.has_squares() || Platformer::start(level).cube().is_some();
    let levels: Vec<_> = levels().into_iter().filter(has_tools).collect();
    assert!(levels.len() >= 2);
    for level in levels {
        let settings = SearchSettings { goal: Goal::Route, ..SearchSettings::default() };
        let mut search = Search::<BareHands>::new(&level, settings);
        // Enough to cross a whole level that needs no tools.
        while search.progress().steps < 2_000_000 && search.advance() {}
        let nearest = search.report().nearest.expect("there is no route");
        assert!((400..level.bounds().w / 4).contains(&nearest.x), "{}: {nearest:?}", level.name());
    }
}
