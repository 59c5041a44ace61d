//! `check`: whether a level or a whole game can be finished, and what a playtester would tell of it.

mod drive;
mod map;
mod phrases;
mod roster;
mod sheet;
mod tell;
mod tell_game;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use self::drive::{Limits, Stop};
use self::roster::Roster;
use super::commands::Verdict;
use super::output::{Force, Out, counted, has_extension, note, write_whole};
use super::target::Target;
use crate::cli::{Assets, Failure};
use crate::game::search::{End, Goal, SearchSettings};
use crate::game::{Button, Recording, Rules};
use crate::level::{Error, Level, Source, is_recording};
use crate::overwrite::{Guard, is_same_output};

/// The project's folder of recordings that show the search what it cannot do alone.
const HINTS: &str = "hints";

const EXAMPLES: &str = "\
It plays the level with the game's own rules. A route that it reports has been replayed and won.
Exit status 1 means that it found none, which does not prove that there is none.

Examples:
  pixelpond check cave.tmx --map cave.png
  pixelpond check cave.tmx --record way.inputs
  pixelpond render cave.tmx --inputs way.inputs -o way.gif
  pixelpond check my-game --game --strict --no-stuck";

/// Searches for a way to the exit, and tells what is out of reach, too hard or not needed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Play the whole game, through its doors and back, and look for soft locks
    #[arg(long)]
    game: bool,
    /// Write the route as inputs, and beside it a run for each soft lock and each skipped thing
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the level with the reached area, the route and what was missed
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
    /// Stop after this long for each level, with what has been found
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
    #[arg(long, conflicts_with_all = ["strict", "no_stuck"])]
    quick: bool,
    /// Also exit with 1 if any exit, checkpoint, pickup, key or switch was not reached
    #[arg(long)]
    strict: bool,
    /// Also exit with 1 if the hero can get stuck alive, or the game has a soft lock, or a limit leaves that open
    #[arg(long)]
    no_stuck: bool,
    /// Also say what the search tried
    #[arg(long)]
    verbose: bool,
    /// Print one line of JSON for each level, or one for the game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
}

/// How a report is told.
struct Voice {
    is_quick: bool,
    is_verbose: bool,
    buttons: Vec<Button>,
}

/// Where the files of one report go.
struct Outputs {
    record: Option<PathBuf>,
    map: Option<PathBuf>,
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
        let mut roster = Roster::read::<R>(&self.target, assets, self.force)?;
        let names = if self.game { &roster.names[..1] } else { &roster.names };
        let outputs: Vec<_> = (0..names.len()).map(|index| self.outputs(names, index)).collect();
        // A bad name is refused now, not after a minute's search.
        outputs.iter().try_for_each(|it| it.vet(&mut roster.guard))?;
        let has_passed = match self.game {
            true => self.check_game::<R>(&mut roster, &outputs[0], out)?,
            false => self.check_levels::<R>(&mut roster, &outputs, out)?,
        };
        Ok(if has_passed { Verdict::Done } else { Verdict::Negative })
    }

    fn limits(&self, levels: usize) -> (Limits, SearchSettings) {
        let time = self.seconds.saturating_mul(levels as u32);
        let limits = Limits::new(time, (self.memory as usize).saturating_mul(1 << 20));
        let goal = if self.quick { Goal::Route } else { Goal::Report };
        let (threads, memory_limit) = (self.threads.map_or(0, usize::from), limits.memory);
        (limits, SearchSettings { goal, effort: self.effort, threads, memory_limit })
    }

    fn voice<R: Rules>(&self) -> Voice {
        Voice { is_quick: self.quick, is_verbose: self.verbose, buttons: R::buttons().to_vec() }
    }

    fn check_levels<R: Rules>(
        &self,
        roster: &mut Roster,
        outputs: &[Outputs],
        out: &mut Out,
    ) -> Result<bool, Error> {
        let ((limits, settings), mut passed) = (self.limits(1), 0);
        let tell = if self.json { tell::in_json } else { tell::in_words };
        let mut has_doors = false;
        for (index, files) in outputs.iter().enumerate() {
            let level = roster.load(index)?;
            has_doors |= level.objects().iter().any(|it| it.door().is_some());
            let checked = drive::level::<R>(&level, settings, &limits)?;
            tell(&level, &checked, &self.voice::<R>(), out);
            out.flush();
            let (report, skips) = (&checked.report, checked.skipped.iter().map(|it| &it.recording));
            files.record::<R>(
                report.route.as_ref().map(|it| &it.recording),
                [("skip", skips.collect())],
                &mut roster.guard,
            )?;
            files.map.iter().try_for_each(|path| sheet::of_level::<R>(path, &level, &checked))?;
            let is_faulted = self.strict && !report.unreached.is_empty()
                || self.no_stuck && (!report.stuck.is_empty() || checked.stop.is_some());
            passed += usize::from(report.route.is_some() && !is_faulted);
            let left = outputs.len() - index - 1;
            if checked.review_stop == Some(Stop::Interrupt) && left > 0 {
                note(format_args!("interrupted, with {} not checked", counted(left, "level")));
                break;
            }
        }
        if outputs.len() > 1 && !self.json {
            out.line(format_args!("{passed} of {} levels passed", outputs.len()));
            if has_doors {
                note(format_args!("each room was checked alone; --game goes through the doors"));
            }
        }
        Ok(passed == outputs.len())
    }

    fn check_game<R: Rules>(
        &self,
        roster: &mut Roster,
        files: &Outputs,
        out: &mut Out,
    ) -> Result<bool, Error> {
        let ((limits, settings), hints) =
            (self.limits(roster.names.len()), hints::<R>(&roster.source, &roster.first)?);
        let checked = drive::game::<R>(&roster.source, &roster.first, &hints, settings, &limits)?;
        let tell = if self.json { tell_game::in_json } else { tell_game::in_words };
        tell(&checked, &self.voice::<R>(), out);
        out.flush();
        let report = &checked.report;
        let locks = ("lock", report.soft_locks.iter().map(|it| &it.recording).collect());
        let skips = ("skip", report.skipped.iter().map(|it| &it.1.recording).collect());
        files.record::<R>(report.route.as_ref(), [locks, skips], &mut roster.guard)?;
        files.map.iter().try_for_each(|path| sheet::of_game::<R>(path, report))?;
        let is_faulted = self.strict && tell_game::has_missed(report)
            || self.no_stuck
                && (tell_game::has_dead_end(report) || report.end != Some(End::Finished));
        Ok(report.route.is_some() && !is_faulted)
    }

    /// `way.inputs` for a single report, and `way-2-cave.inputs` for the second of several.
    fn outputs(&self, names: &[String], index: usize) -> Outputs {
        let safe =
            |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
        let level: String = names[index].chars().map(safe).take(60).collect();
        let own = |path: &PathBuf| {
            if names.len() == 1 {
                path.clone()
            } else {
                numbered(path, &format!("{}-{level}", index + 1))
            }
        };
        Outputs { record: self.record.as_ref().map(own), map: self.map.as_ref().map(own) }
    }
}

impl Outputs {
    fn vet(&self, guard: &mut Guard) -> Result<(), Error> {
        if let Some(map) = self.map.as_ref().filter(|map| !has_extension(map, "png")) {
            return Err(
                Error::new(map, "the map is a PNG picture").with_fix("end its name with .png")
            );
        }
        if let Some((record, map)) = self.record.as_ref().zip(self.map.as_ref())
            && is_same_output(record, map)
        {
            return Err(Error::new(map, "it is named for both the map and the route")
                .with_fix("give each a name"));
        }
        self.record.iter().try_for_each(|path| guard.allow_recording(path))?;
        self.map.iter().try_for_each(|path| guard.allow(path))
    }

    /// Writes the route, and each of the `others` with its sort and number, as in `way-lock-1.inputs`.
    fn record<'a, R: Rules>(
        &self,
        route: Option<&'a Recording>,
        others: impl IntoIterator<Item = (&'static str, Vec<&'a Recording>)>,
        guard: &mut Guard,
    ) -> Result<(), Error> {
        let Some(path) = &self.record else { return Ok(()) };
        let others = others.into_iter().flat_map(|(sort, all)| {
            (1..).zip(all).map(move |(number, it): (u32, _)| {
                (numbered(path, &format!("{sort}-{number}")), it)
            })
        });
        route.map(|it| (path.clone(), it)).into_iter().chain(others).try_for_each(
            |(path, recording)| {
                guard.allow_recording(&path)?;
                write_whole(&path, |file| {
                    file.write_all(recording.to_text(&R::buttons()).as_bytes())
                })
            },
        )
    }
}

fn numbered(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Each recording, and each `.inputs` file, among the project's hints.
fn hints<R: Rules>(source: &dyn Source, first: &Level) -> Result<Vec<Recording>, Error> {
    let folder = first.settings().path.as_deref().unwrap_or(first.path()).with_file_name(HINTS);
    let mut names = source.list(&folder);
    names.sort();
    let read = |path: PathBuf| match source.read(&path) {
        Ok(bytes) if is_recording(&bytes) || has_extension(&path, "inputs") => {
            Some(Recording::parse(&path, bytes, &R::buttons()))
        }
        Err(error) if has_extension(&path, "inputs") => {
            Some(Err(Error::new(&path, format!("it cannot be read: {error}"))))
        }
        _ => None,
    };
    names.iter().map(|name| folder.join(name)).filter_map(read).collect()
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or("write a number of seconds, such as 60 or 2.5")
}
