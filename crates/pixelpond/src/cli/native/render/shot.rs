//! What a picture shows of a game, and the run of ticks that leads up to it.

use std::io::{self, Write};

use super::collision;
use super::gif::Gif;
use super::palette::Census;
use crate::game::{Controls, Game, Levels, Recording, Rules, Stage};
use crate::geom::{Rect, Size};
use crate::level::{Error, Level};
use crate::render::{Content, Frame};

/// A GIF's colours are chosen from about this many of its frames, at most.
const FRAMES_FOR_COLORS: u64 = 400;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Layers {
    /// Everything that a player sees
    All,
    /// Visible tile layers only, on transparency, as the editor exports them
    Tiles,
    /// All that is fixed to the world, sprites and reflections too; no parallax layers, no HUD
    World,
    /// Each role in a colour of its own
    Collision,
}

#[derive(Clone, Copy)]
pub enum Framing {
    Fixed(Rect),
    /// What the game's camera sees, with the HUD.
    Player,
    /// This much around the middle of what the game's camera sees.
    Following(Size),
}

/// A game that is played from its inputs, and then with nothing held.
pub struct Take<'a, R> {
    pub game: Game<R>,
    pub stage: Stage,
    inputs: &'a Recording,
    controls: Box<dyn Iterator<Item = Controls> + 'a>,
    first: Game<R>,
    levels: Levels<'a>,
}

impl<'a, R: Rules> Take<'a, R> {
    pub fn start(level: &Level, inputs: &'a Recording, levels: Levels<'a>) -> Result<Self, Error> {
        Ok(Self::from(inputs.begin(level)?, inputs, levels))
    }

    fn from(first: Game<R>, inputs: &'a Recording, levels: Levels<'a>) -> Self {
        let mut stage = Stage::new(first.level());
        stage.snap(first.rules(), 0);
        Self {
            game: first.clone(),
            stage,
            inputs,
            controls: Box::new(inputs.iter()),
            first,
            levels,
        }
    }

    /// The same run, at tick 0.
    pub fn again(self) -> Self {
        let mut take = Self::from(self.first, self.inputs, self.levels);
        take.stage.set_language(self.stage.language().code());
        take
    }

    pub fn play_to(&mut self, tick: u64) -> Result<(), Error> {
        let mut events = Vec::new();
        while self.stage.now() < tick {
            events.clear();
            if self.levels.step(
                &mut self.game,
                &[self.controls.next().unwrap_or_default()],
                &mut events,
            )? {
                self.stage.enter(self.game.level(), self.game.rules());
            }
            self.stage.tick(self.game.rules(), &events);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub layers: Layers,
    pub framing: Framing,
    pub scale: u16,
}

/// The ticks of a GIF.
#[derive(Clone, Copy)]
pub struct Timing {
    pub first: u64,
    pub last: u64,
    pub ticks_a_frame: u64,
}

impl Shot {
    /// The picture's size, before it is scaled.
    pub fn size(&self, level: &Level) -> Size {
        match self.framing {
            Framing::Fixed(rect) => rect.size(),
            Framing::Player => level.view_size(),
            Framing::Following(size) => size,
        }
    }

    /// Rows of straight RGBA. The size must be within the limit on pictures.
    pub fn draw<R: Rules>(
        &self,
        Take { game, stage, .. }: &mut Take<'_, R>,
        size: Size,
    ) -> Vec<u8> {
        let game = game.rules();
        let area = match self.framing {
            Framing::Fixed(rect) => rect,
            _ if stage.view().rect().size() == size => stage.view().rect(),
            _ => Rect::around(stage.view().rect().center(), size),
        };
        let mut frame = Frame::new(0, 0);
        match (self.layers, self.framing) {
            (Layers::All, Framing::Player) if stage.view().size == size => {
                stage.render(game, &mut frame)
            }
            (Layers::All, _) => stage.render_area(game, area, Content::Everything, &mut frame),
            (Layers::World, _) => stage.render_area(game, area, Content::World, &mut frame),
            (Layers::Collision, _) => collision::draw(stage.level(), game, area, &mut frame),
            (Layers::Tiles, _) => {
                let mut scene = stage.level().editor_scene().clone();
                scene.tick = stage.now();
                return scene.tiles_to_rgba(area).expect("the size was checked");
            }
        }
        frame.into_rgba()
    }

    /// Writes a run as a GIF. It is played twice, first for its colours, so that no frame is kept.
    pub fn film<R: Rules>(
        &self,
        mut take: Take<'_, R>,
        timing: Timing,
        file: impl Write,
    ) -> io::Result<()> {
        let Timing { first, last, ticks_a_frame } = timing;
        // Counted back from the last tick, so that the GIF ends on it.
        let frames = (last - first).div_ceil(ticks_a_frame).max(1);
        let tick_of = |frame: u64| last - (frames - 1 - frame) * ticks_a_frame;
        let size = self.size(take.game.level());
        let opaque_frame = |take: &mut Take<'_, R>, frame| -> io::Result<_> {
            take.play_to(tick_of(frame)).map_err(io::Error::other)?;
            Ok(over_black(self.draw(take, size)))
        };

        let mut census = Census::new();
        for frame in (0..frames).step_by(frames.div_ceil(FRAMES_FOR_COLORS) as usize) {
            census.add(opaque_frame(&mut take, frame)?.as_chunks().0);
        }
        let mut take = take.again();
        let mut gif = Gif::new(file, size, self.scale, census.palette())?;
        for frame in 0..frames {
            let shown_from = tick_of(frame).saturating_sub(first + ticks_a_frame);
            gif.add(shown_from, opaque_frame(&mut take, frame)?.as_chunks().0)?;
        }
        gif.finish(last - first)
    }
}

fn over_black(mut rgba: Vec<u8>) -> Vec<u8> {
    for [r, g, b, alpha] in rgba.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        for channel in [r, g, b] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
    rgba
}
