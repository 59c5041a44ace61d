//! `render`: a level or a run as a PNG or a GIF, with no display.

pub mod collision;
mod gif;
mod palette;
mod shot;

use std::path::PathBuf;

use clap::value_parser;

pub use self::shot::{Framing, Layers, Shot, Take, Timing};
use super::commands::{Verdict, point, size};
use super::output::{Force, check_picture_size, has_extension, warn, write_png, write_whole};
use super::target::{Purpose, Target, rule_warnings};
use crate::cli::{Assets, Failure};
use crate::game::{Recording, Rules};
use crate::geom::{Point, Rect, Size};
use crate::level::{Error, Language, Level, quoted, same_name};
use crate::render::MAX_SIDE;

const EXAMPLES: &str = "\
Examples:
  pixelpond render cave.tmx -o cave.png
  pixelpond render cave.tmx --layers collision -o roles.png
  pixelpond render world.ldtk --level Lake --camera -64,0 --size 320x180 --scale 3 -o lake.png
  pixelpond render cave.tmx --inputs run.inputs -o run.gif";

/// How far from 0,0 anything in a level can be.
const COORDINATE_LIMIT: u32 = 1 << 28;

/// Draws a level, or a run of it, with no display
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// A .png, or a .gif for the whole run as the game's camera sees it
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to draw
    #[arg(long, default_value = "all", ignore_case = true)]
    layers: Layers,
    /// Draw only the rectangle that has this top left
    #[arg(long, value_name = "X,Y", value_parser = corner, allow_hyphen_values = true)]
    camera: Option<Point>,
    /// The rectangle's size. With no --camera, it follows the game's camera [default: the game's]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Draw what the player sees, with the HUD, instead of the whole level
    #[arg(long, conflicts_with_all = ["camera", "size"])]
    view: bool,
    /// Draw the game after these inputs, or this recording
    #[arg(long, value_name = "F")]
    inputs: Option<PathBuf>,
    /// Draw the game at this tick; 60 are a second. After the inputs, nothing is held
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=Recording::MAX_TICKS))]
    tick: Option<u64>,
    /// Write text in this language of the project's [text]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Draw each pixel this many wide and high
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    scale: u16,
    /// Start a GIF after this tick
    #[arg(long, value_name = "N")]
    from: Option<u64>,
    /// A GIF's frames a second: 30, 20, 15, 12, 10, or 6 down to 1 [default: 30]
    #[arg(long = "fps", value_name = "N", value_parser = ticks_a_frame)]
    ticks_a_frame: Option<u64>,
    #[command(flatten)]
    force: Force,
}

fn corner(text: &str) -> Result<Point, &'static str> {
    let corner = point(text)?;
    let is_near = corner.x.unsigned_abs().max(corner.y.unsigned_abs()) <= COORDINATE_LIMIT;
    is_near.then_some(corner).ok_or("it lies past the limit of ±2^28 (268,435,456) pixels")
}

fn ticks_a_frame(text: &str) -> Result<u64, &'static str> {
    let rate = text.parse::<u64>().ok().filter(|&rate| (1..=30).contains(&rate) && 60 % rate == 0);
    rate.map(|rate| 60 / rate)
        .ok_or("choose 30, 20, 15, 12, 10, or 6 down to 1, which divide 60 ticks")
}

impl Timing {
    /// From the start to `last`, at the highest rate that divides the ticks and that browsers keep.
    pub fn until(last: u64) -> Self {
        Self { first: 0, last, ticks_a_frame: 2 }
    }
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets) -> Result<Verdict, Failure> {
        let is_gif = self.is_gif()?;
        let inputs = self.inputs.as_ref().map(|path| Recording::load(path, &R::buttons()));
        let inputs = inputs.transpose()?.unwrap_or_default();
        let is_played = is_gif || self.view || self.inputs.is_some();
        let purpose = if is_played { Purpose::Play } else { Purpose::Draw };
        let level = self.target.for_inputs(&inputs).load(assets, purpose)?;
        let guard = self.target.guard(self.force, std::slice::from_ref(&level));
        guard.reading(&self.inputs).allow(&self.output)?;
        let shot_of = |level: &Level| {
            let shot = Shot {
                layers: self.layers,
                framing: self.framing(level, is_gif),
                scale: self.scale,
            };
            self.check_size(shot.size(level), level).map(|()| shot)
        };
        let first_shot = shot_of(&level);
        // A picture that is too large is refused before a long run, unless that may lead elsewhere.
        if self.inputs.is_none() || is_gif {
            first_shot.clone()?;
        }
        rule_warnings::<R>(&level).iter().for_each(warn);
        self.warn_if_outdated::<R>(&level, &inputs, assets)?;

        let last = self.tick.unwrap_or(inputs.ticks());
        let mut take =
            Take::<R>::start(&level, &inputs, self.target.driver(assets, &level, &inputs)?)?;
        if let Some(code) = &self.language {
            let known: Vec<_> = level.settings().languages.iter().map(Language::code).collect();
            if !same_name(level.settings().language(code).code(), code) {
                let fix = if known.is_empty() {
                    "add it under [text]".to_owned()
                } else {
                    format!("use one of: {}", known.join(", "))
                };
                return Err(level
                    .settings()
                    .error_at("text", format!("there is no language {}", quoted(code)))
                    .with_fix(fix)
                    .into());
            }
            take.stage.set_language(code);
        }
        take.play_to(last)?;
        if is_gif {
            let (shot, timing) = (first_shot?, self.timing(last)?);
            write_whole(&self.output, |file| shot.film(take.again(), timing, file))?;
        } else {
            let shot = shot_of(take.game.level())?;
            let size = shot.size(take.game.level());
            write_png(&self.output, size, &shot.draw(&mut take, size), self.scale)?;
        }
        Ok(Verdict::Done)
    }

    fn is_gif(&self) -> Result<bool, Error> {
        let refused = |cause, fix| Err(Error::new(&self.output, cause).with_fix(fix));
        if has_extension(&self.output, "gif") {
            Ok(true)
        } else if !has_extension(&self.output, "png") {
            refused("only a PNG or a GIF can be written", "end the name in .png or .gif")
        } else if self.from.or(self.ticks_a_frame).is_some() {
            refused("--from and --fps are for a GIF", "end the name in .gif, or use --tick")
        } else {
            Ok(false)
        }
    }

    fn framing(&self, level: &Level, is_gif: bool) -> Framing {
        match (self.camera, self.size) {
            (Some(corner), size) => {
                Framing::Fixed(Rect::at(corner, size.unwrap_or(level.view_size())))
            }
            (None, Some(size)) => Framing::Following(size),
            (None, None) if is_gif || self.view => Framing::Player,
            (None, None) if self.layers == Layers::Tiles => Framing::Fixed(level.export_bounds()),
            (None, None) => Framing::Fixed(level.bounds()),
        }
    }

    fn check_size(&self, size: Size, level: &Level) -> Result<(), Error> {
        check_picture_size(&self.output, size, self.scale).map_err(|error| {
            let Point { x, y } = self.camera.unwrap_or(level.bounds().position());
            let [w, h] = [size.w, size.h].map(|side| side.min(4096));
            error.with_fix(match MAX_SIDE / size.w.max(size.h) {
                0 => format!("draw a part of it, as with --camera {x},{y} --size {w}x{h}"),
                most => format!("use --scale {most} or less"),
            })
        })
    }

    fn timing(&self, last: u64) -> Result<Timing, Error> {
        let (whole, first) = (Timing::until(last), self.from.unwrap_or(0));
        if first > last {
            let cause = format!("--from {first} is after the run's last tick, {last}");
            return Err(Error::new(&self.output, cause).with_fix("lower it, or raise --tick"));
        }
        Ok(Timing {
            first,
            ticks_a_frame: self.ticks_a_frame.unwrap_or(whole.ticks_a_frame),
            ..whole
        })
    }

    fn warn_if_outdated<R: Rules>(
        &self,
        level: &Level,
        inputs: &Recording,
        assets: &Assets,
    ) -> Result<(), Error> {
        if let Some(path) = &self.inputs
            && inputs
                .replay_game::<R>(
                    level,
                    &mut self.target.driver(assets, level, inputs)?,
                    |_, _, _| {},
                )?
                .ends_as_recorded
                == Some(false)
        {
            warn(Error::new(path, "it no longer ends as it was recorded"));
        }
        Ok(())
    }
}
