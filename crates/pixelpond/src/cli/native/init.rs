//! `init`: a level that exists already becomes a project.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::check::seconds;
use super::commands::Verdict;
use super::output::{Out, counted, note, shown, unwritable, warn};
use super::quote::shell_word;
use crate::cli::{Failure, PROJECT_FILE};
use crate::game::Rules;
use crate::game::search::{Need, RemedySearch, SearchSettings};
use crate::level::{Disk, Error, Guessing, Level, LoadOptions, Moves, Which, first_settings};

const EXAMPLES: &str = "\
The level plays the same with the file as without, but for any moves that the hero is found to need.

Examples:
  pixelpond init cave.tmx
  pixelpond init world.ldtk --level Lake";

/// Writes a pixelpond.toml beside a level, with every guess spelled out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A .tmx, .tmj, .json, .world, .ldtk, .png or .txt level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The level of an LDtk file or a Tiled world that the game begins in
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Look this long at most for the moves that the hero needs
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
}

impl Arguments {
    pub fn run<R: Rules>(self, out: &mut Out) -> Result<Verdict, Failure> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let file = folder.join(PROJECT_FILE);
        let taken = |path: &Path| {
            Error::new(path, "it exists already, and init never overwrites")
                .with_fix("edit it, or move it away first")
        };
        if file.symlink_metadata().is_ok() {
            return Err(taken(&file).into());
        }
        let which = self.level.clone().map_or(Which::Start, Which::Named);
        let options = LoadOptions { level: which, allow_missing: true, settings: None };
        let level = Level::load_guessing(&Disk, &self.path, &options, Guessing::Everywhere)?;
        if let Some(above) = &level.settings().path {
            let error = Error::new(
                &self.path,
                format!("it is part of the project {} already", shown(above)),
            );
            return Err(error
                .with_fix("edit that file, or copy the level out of its folder")
                .into());
        }
        level.warnings().iter().for_each(warn);

        let need = self.find_moves::<R>(&level);
        let why = match &need {
            Some(Need::Moves(it)) if it.route.is_some() => {
                format!("The hero needs {} to reach the exit.", it.words)
            }
            Some(Need::Moves(it)) => {
                format!("The hero needs {} to get to most of the level.", it.words)
            }
            Some(Need::Nothing) => "The hero gets through with the usual moves.".to_owned(),
            Some(_) => {
                "No way to the exit was found, even with more moves; `check` shows where it ends."
                    .to_owned()
            }
            None => "The search for the hero's moves ran out of time; raise --seconds.".to_owned(),
        };
        let changes =
            if let Some(Need::Moves(remedy)) = &need { Some(&remedy.changes) } else { None };
        let moves = changes.map(|changes| Moves { changes, why: &why });
        let text = first_settings(&Disk, &level, self.level.as_deref(), moves)?;
        write_new(&file, &text).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => taken(&file),
            _ => unwritable(&file, &error),
        })?;

        out.line(format_args!("Wrote {}. {why}", shown(&file)));
        let ignored = level.ignored().len();
        if ignored > 0 {
            out.line(format_args!(
                "It has commented lines for {} that nothing was made of.",
                counted(ignored, "name")
            ));
        }
        out.line(format_args!(
            "Play it with: pixelpond play {}",
            shell_word(&Path::new(".").join(folder))
        ));
        Ok(Verdict::Done)
    }

    /// `None` if the time runs out with nothing found.
    fn find_moves<R: Rules>(&self, level: &Level) -> Option<Need> {
        let (started, mut has_told) = (Instant::now(), false);
        let mut search = RemedySearch::<R>::new(level, SearchSettings::default());
        while started.elapsed() < self.seconds && search.advance() {
            if started.elapsed().as_secs() >= 1 && !std::mem::replace(&mut has_told, true) {
                note("Playing the level, to see which moves the hero needs…");
            }
        }
        search.need().cloned().or_else(|| search.best().cloned().map(Box::new).map(Need::Moves))
    }
}

/// Takes the name first, so that a file which has turned up meanwhile is not replaced.
fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    let mut file = OpenOptions::new().write(true).create_new(true).open(path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(std::fs::remove_file(path)))
}
