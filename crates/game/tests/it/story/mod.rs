//! Whole games: variables, doors, talk, scripts and saves.

mod doors;
mod rollback;
mod saves;
#[cfg(feature = "scripts")]
mod scripts;
mod talk;
mod vars;

use pixelpond_game::{Event, Game, Levels, Platformer, Rules};
use pixelpond_level::{Error, Level, LoadOptions, Memory, Var};

use crate::run::controls;

/// A project in format 2, whose first level is `a.tmx`.
#[derive(Clone)]
struct Project(Memory);

impl Project {
    fn new(settings: &str, objects: &str) -> Self {
        Self(Memory::new())
            .with("pixelpond.toml", &format!("format = 2\n{settings}"))
            .with_hall("a.tmx", objects)
    }

    fn with(self, name: &str, text: &str) -> Self {
        Self(self.0.with(name, text.as_bytes().to_vec()))
    }

    /// A floor at y = 160, and the hero's feet at 24,160.
    fn with_hall(self, name: &str, objects: &str) -> Self {
        let map = format!(
            r#"<map orientation="orthogonal" width="100" height="11" tilewidth="16" tileheight="16">
            <objectgroup name="things">
            <object id="900" type="solid" x="0" y="160" width="1600" height="16"/>
            <object id="901" type="start" x="16" y="144" width="16" height="16"/>
            {objects}</objectgroup></map>"#
        );
        self.with(name, &map)
    }

    fn try_load(&self, name: &str) -> Result<Level, Error> {
        Level::load_from(&self.0, name, &LoadOptions::default())
    }

    fn load(&self, name: &str) -> Level {
        self.try_load(name).unwrap()
    }

    /// Just after the hero has spawned.
    fn play(&self) -> Play {
        let mut play = self.start();
        play.hold(25, "none");
        play
    }

    fn start<R: Rules>(&self) -> Play<R> {
        Play { game: Game::start(&self.load("a.tmx")), files: self.0.clone(), events: Vec::new() }
    }
}

/// An object of 16 by 16 on the floor. The property `name` is its name. Its id is its x.
fn thing(class: &str, x: i32, properties: &[(&str, &str)]) -> String {
    let escaped = |text: &str| {
        text.replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;")
            .replace('\n', "&#10;")
    };
    let name = properties.iter().find(|(key, _)| *key == "name").map_or("", |it| it.1);
    let properties: String = properties
        .iter()
        .filter(|(key, _)| *key != "name")
        .map(|(key, value)| format!(r#"<property name="{key}" value="{}"/>"#, escaped(value)))
        .collect();
    format!(
        r#"<object id="{x}" name="{name}" type="{class}" x="{x}" y="144" width="16" height="16"><properties>{properties}</properties></object>"#
    )
}

#[derive(Clone)]
struct Play<R = Platformer> {
    game: Game<R>,
    files: Memory,
    events: Vec<Event>,
}

impl<R: Rules> Play<R> {
    fn try_hold(&mut self, ticks: u32, buttons: &str) -> Result<(), Error> {
        let (held, mut levels) = ([controls(buttons)], Levels::new(&self.files));
        (0..ticks).try_for_each(|_| levels.step(&mut self.game, &held, &mut self.events).map(drop))
    }

    #[track_caller]
    fn hold(&mut self, ticks: u32, buttons: &str) -> &mut Self {
        self.try_hold(ticks, buttons).unwrap();
        self
    }

    fn tap(&mut self, buttons: &str) -> &mut Self {
        self.hold(1, buttons).hold(1, "none")
    }

    #[track_caller]
    fn until(&mut self, buttons: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!(
            (0..2000).any(|_| is_done(self.hold(1, buttons))),
            "it never happened: {:?}",
            self.game.status()
        );
        self
    }

    /// Walks until the hero's middle is about there, and stops.
    #[track_caller]
    fn walk_to(&mut self, x: i32) -> &mut Self {
        let way = if x < self.x() { "left" } else { "right" };
        self.until(way, |play| (play.x() - x).abs() <= 3).hold(10, "none")
    }

    #[track_caller]
    fn go_to(&mut self, buttons: &str, level: &str) -> &mut Self {
        self.until(buttons, |play| play.game.level().name() == level)
    }

    fn x(&self) -> i32 {
        self.game.status().body.center().x
    }

    fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|event| event.name == name).count()
    }
}

impl Play {
    fn int(&self, name: &str) -> i64 {
        self.game.rules().var(name).and_then(Var::as_int).unwrap()
    }

    fn number_of(&self, class: &str) -> usize {
        self.game.rules().actors().filter(|actor| actor.is(class)).count()
    }
}
