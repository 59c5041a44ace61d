//! What is seen of a game.

mod camera;
mod dressing;
mod interface;
mod lights;
mod pictures;
mod sprites;
mod window;

use std::sync::Arc;

use pixelpond_game::{Controls, Event, Platformer, Rules, Stage, Status};
use pixelpond_geom::{Hasher, Rect, StableHash};
use pixelpond_level::{Level, LoadOptions, Memory};
use pixelpond_render::{Content, Frame};

const POND: &str = include_str!("../../pictures/pond.txt");

/// A game on a stage.
struct Show<R> {
    game: R,
    stage: Stage,
}

impl Show<Platformer> {
    fn of(text: &str) -> Self {
        let level = Level::from_text(text).unwrap();
        Self::new(Platformer::start(&level), &level)
    }
}

impl Show<Platformer> {
    /// A text level in a project of format 2.
    fn in_project(settings: &str, text: &str) -> Self {
        let files =
            Memory::new().with("pixelpond.toml", format!("format = 2\n{settings}").into_bytes());
        let level = load(&files.with("a.txt", text.as_bytes().to_vec()), "a.txt");
        Self::new(Platformer::start(&level), &level)
    }
}

impl<R: Rules> Show<R> {
    fn new(game: R, level: &Level) -> Self {
        let mut stage = Stage::new(level);
        stage.snap(&game, 0);
        Self { game, stage }
    }

    fn play(&mut self, ticks: u32, controls: impl Into<Controls>) -> &mut Self {
        let controls = controls.into();
        for _ in 0..ticks {
            let mut events = Vec::new();
            self.game.step(&[controls], &mut events);
            self.stage.tick(&self.game, &events);
        }
        self
    }

    fn screen(&mut self) -> Frame {
        let mut frame = Frame::new(0, 0);
        self.stage.render(&self.game, &mut frame);
        frame
    }

    fn world(&mut self, area: Rect) -> Frame {
        let mut frame = Frame::new(0, 0);
        self.stage.render_area(&self.game, area, Content::World, &mut frame);
        frame
    }
}

/// Rules that stand still and draw whatever a test likes.
#[derive(Clone)]
struct Sketch(Arc<dyn Fn(&mut Stage) + Send + Sync>);

impl Sketch {
    fn show(level: &Level, draw: impl Fn(&mut Stage) + Send + Sync + 'static) -> Show<Self> {
        Show::new(Self(Arc::new(draw)), level)
    }
}

impl StableHash for Sketch {
    fn hash_into(&self, _: &mut Hasher) {}
}

impl Rules for Sketch {
    fn start(_: &Level) -> Self {
        Self(Arc::new(|_| {}))
    }

    fn step(&mut self, _: &[Controls], _: &mut Vec<Event>) {}

    fn status(&self) -> Status {
        Status::new(Rect::new(3, 2, 10, 14))
    }

    fn draw(&self, stage: &mut Stage) {
        (self.0)(stage);
    }
}

pub fn png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(rgba).unwrap();
    bytes
}

fn load(files: &Memory, name: &str) -> Level {
    Level::load_from(files, name, &LoadOptions::default()).unwrap()
}
