//! `check`: whether a level can be finished, and what in it is out of reach.

mod drive;
mod map;
mod tell;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use self::drive::{Limits, Stop};
use super::commands::Verdict;
use super::output::{Force, Out, counted, has_extension, note, write_whole};
use super::target::{Target, warn_for_rules};
use crate::cli::{Assets, Failure};
use crate::game::Rules;
use crate::game::search::{Goal, Report, SearchSettings};
use crate::level::{Error, Level};
use crate::overwrite::is_same_output;

const EXAMPLES: &str = "\
It plays the level with the game's own rules. A route that it reports has been replayed and won.
Exit status 1 means that it found none, which does not prove that there is none.

Examples:
  pixelpond check cave.tmx --map cave.png
  pixelpond check cave.tmx --record way.inputs
  pixelpond render cave.tmx --inputs way.inputs -o way.gif
  pixelpond check my-game --strict";

/// Searches for a way to the exit, and lists what is out of reach
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Write the route as inputs. For a whole project, each level's name is added to FILE's
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the level with the reached area, the route and what was missed
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
    /// Stop after this long on a level, with what has been found
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Stop when this much memory is in use
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
    /// Go on this many times as long before giving up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    effort: u32,
    /// Use this many threads, instead of one for each core. The answer is the same
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop at the first route, and list nothing else
    #[arg(long, conflicts_with = "strict")]
    quick: bool,
    /// Also exit with 1 if any exit, checkpoint, pickup, key or switch was not reached
    #[arg(long)]
    strict: bool,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
        let levels = self.target.every_level(assets)?;
        levels.iter().try_for_each(|level| self.target.vet::<R>(assets, level))?;
        self.vet_outputs(&levels)?;
        warn_for_rules::<R>(&levels);
        let limits = Limits::new(self.seconds, (self.memory as usize).saturating_mul(1 << 20));
        let settings = SearchSettings {
            goal: if self.quick { Goal::Route } else { Goal::Report },
            effort: self.effort,
            threads: self.threads.map_or(0, usize::from),
            memory_limit: limits.memory,
        };
        let mut passed = 0;
        for (index, level) in levels.iter().enumerate() {
            let mut checked = drive::search::<R>(level, settings, &limits)?;
            if self.quick && checked.report.route.is_some() {
                checked.report.unreached.clear();
                checked.report.stuck.clear();
            }
            match self.json {
                true => tell::in_json(level, &checked, self.quick, out),
                false => tell::in_words(level, &checked, self.quick, out),
            }
            out.flush();
            self.write_files::<R>(&levels, index, &checked.report)?;
            let misses = self.strict && !checked.report.unreached.is_empty();
            passed += usize::from(checked.report.route.is_some() && !misses);
            let left = levels.len() - index - 1;
            if checked.stop == Some(Stop::Interrupt) && left > 0 {
                note(format_args!("interrupted, with {} not checked", counted(left, "level")));
                break;
            }
        }
        if levels.len() > 1 && !self.json {
            out.line(format_args!("{passed} of {} levels passed", levels.len()));
        }
        Ok(if passed == levels.len() { Verdict::Done } else { Verdict::Negative })
    }

    /// Refuses a bad name now, not after a minute's search.
    fn vet_outputs(&self, levels: &[Level]) -> Result<(), Error> {
        if let Some(map) = self.map.as_ref().filter(|map| !has_extension(map, "png")) {
            return Err(
                Error::new(map, "the map is a PNG picture").with_fix("end its name with .png")
            );
        }
        let mut guard = self.target.guard(self.force, levels);
        for index in 0..levels.len() {
            let [record, map] = [&self.record, &self.map]
                .map(|path| path.as_ref().map(|path| named_for(path, levels, index)));
            if let Some((record, map)) = record.as_ref().zip(map.as_ref())
                && is_same_output(record, map)
            {
                return Err(Error::new(map, "it is named for both the map and the route")
                    .with_fix("give each a name"));
            }
            record.iter().try_for_each(|path| guard.allow_recording(path))?;
            map.iter().try_for_each(|path| guard.allow(path))?;
        }
        Ok(())
    }

    fn write_files<R: Rules>(
        &self,
        levels: &[Level],
        index: usize,
        report: &Report,
    ) -> Result<(), Error> {
        if let Some((path, route)) = self.record.as_ref().zip(report.route.as_ref()) {
            let text = route.recording.to_text(&R::buttons());
            write_whole(&named_for(path, levels, index), |file| file.write_all(text.as_bytes()))?;
        }
        let draw = |path: &PathBuf| {
            map::write::<R>(&named_for(path, levels, index), &levels[index], report)
        };
        self.map.as_ref().map_or(Ok(()), draw)
    }
}

/// `way.inputs` for a single level, and `way-2-cave.inputs` for the second of several.
fn named_for(path: &Path, levels: &[Level], index: usize) -> PathBuf {
    if levels.len() == 1 {
        return path.to_owned();
    }
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
    let level: String = levels[index].name().chars().map(safe).take(60).collect();
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}-{level}", index + 1));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or("write a number of seconds, such as 60 or 2.5")
}
