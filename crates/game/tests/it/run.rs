//! A game under test, driven by lines of an inputs file.

use pixelpond_game::{Controls, Event, Outline, Platformer, Recording, Rules, Status};
use pixelpond_geom::Rect;
use pixelpond_level::{Level, LoadOptions, Memory};

#[derive(Clone)]
pub struct Run {
    pub game: Platformer,
    pub events: Vec<Event>,
}

pub fn controls(buttons: &str) -> Controls {
    let line = Recording::parse("test", format!("1 {buttons}"), &Platformer::buttons()).unwrap();
    line.iter().next().unwrap()
}

pub fn load(name: &str, bytes: impl Into<Vec<u8>>) -> Level {
    let files = Memory::new().with(name, bytes.into());
    Level::load_from(&files, name, &LoadOptions::default()).unwrap()
}

impl Run {
    pub fn new(level: &Level) -> Self {
        Self { game: Platformer::start(level), events: Vec::new() }
    }

    /// A text level, just after the hero has spawned.
    pub fn text(rows: &[&str]) -> Self {
        Self::new(&Level::from_text(&rows.join("\n")).unwrap()).spawned()
    }

    /// A Tiled map of 16-pixel tiles with a floor at y = 160, a start at x = 24, and `objects`.
    pub fn tiled(objects: &str) -> Self {
        Self::new(&Self::tiled_level(objects)).spawned()
    }

    pub fn tiled_level(objects: &str) -> Level {
        let map = format!(
            r#"<map orientation="orthogonal" width="40" height="11" tilewidth="16" tileheight="16">
            <objectgroup name="things">
            <object id="900" type="solid" x="0" y="160" width="640" height="16"/>
            <object id="901" type="start" x="16" y="144" width="16" height="16"/>
            {objects}</objectgroup></map>"#
        );
        load("map.tmx", map)
    }

    pub fn spawned(mut self) -> Self {
        self.hold(24, "none");
        self
    }

    pub fn hold(&mut self, ticks: u32, buttons: &str) -> &mut Self {
        let held = [controls(buttons)];
        (0..ticks).for_each(|_| self.game.step(&held, &mut self.events));
        self
    }

    /// Holds `buttons` until `is_done`, and returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, buttons: &str, is_done: impl Fn(&Self) -> bool) -> u32 {
        let ticks = (1..=2000).find(|_| is_done(self.hold(1, buttons)));
        ticks.unwrap_or_else(|| panic!("it never happened; the hero is {:?}", self.status()))
    }

    /// Holds `buttons` until the next event called `name`.
    #[track_caller]
    pub fn until_event(&mut self, buttons: &str, name: &str) -> u32 {
        let before = self.count(name);
        self.until(buttons, |run| run.count(name) > before)
    }

    pub fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|event| event.name == name).count()
    }

    pub fn status(&self) -> Status {
        self.game.status()
    }

    pub fn body(&self) -> Rect {
        self.status().body
    }

    pub fn state(&self) -> &'static str {
        self.status().state
    }

    fn outlines(&self, pick: impl Fn(Outline) -> Option<Rect>) -> Vec<Rect> {
        let mut rects = Vec::new();
        self.game.outline(&mut |outline| rects.extend(pick(outline)));
        rects
    }

    pub fn hazards(&self) -> Vec<Rect> {
        self.outlines(|outline| if let Outline::Hazard(rect) = outline { Some(rect) } else { None })
    }

    pub fn solids(&self) -> Vec<Rect> {
        self.outlines(|outline| if let Outline::Solid(rect) = outline { Some(rect) } else { None })
    }

    pub fn cube(&self) -> Rect {
        self.game.cube().unwrap()
    }
}
