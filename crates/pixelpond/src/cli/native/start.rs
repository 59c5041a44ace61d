//! `play`, and what a game does when it is given no command.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::commands::Verdict;
use super::output::{Force, Out, note, replace, shown, unwritable};
use super::render::{Framing, Layers, Shot, Take, Timing};
use super::target::{Purpose, Target};
use crate::cli::{Assets, Failure, PROJECT_FILE};
use crate::game::{Recording, Rules};
use crate::level::{Error, Guessing, Source};
use crate::overwrite::Guard;
use crate::platform::WindowError;
use crate::play::{
    Files, Member, Pair, PlayError, PlayOptions, play_guarded, play_pair, show_alert,
};

const EXAMPLES: &str = "\
Arrows or WASD move, and Space jumps. F1 lists the designer's tools.

Examples:
  pixelpond play my-game
  pixelpond play world.ldtk --level Lake
  pixelpond play cave.tmx --record run.inputs";

/// A run of a project's first level, shown where no window can open.
const DEMO_FILE: &str = "demo.inputs";
const DEMO_SCALE: u16 = 2;
/// The folder of the game that the bare program plays.
const POND: &str = "pond";

/// Plays a level or a project in a window, and reloads it when its files change
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Write the inputs to this file, for `replay` and `render`
    #[arg(long, value_name = "F")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets) -> Result<Verdict, Failure> {
        let level = self.target.level.clone();
        let options =
            PlayOptions { level, record: self.record, tools: true, ..PlayOptions::default() };
        let (files, path) = match self.target.built_in() {
            Some(path) => (assets.verify().map(|()| Files::Fixed(Arc::new(assets.clone())))?, path),
            None => (Files::on_disk(true), self.target.path.as_path()),
        };
        match play_guarded::<R>(files, path, &options, self.force.guard(), Guessing::Everywhere) {
            Err(PlayError::Window(error @ WindowError::NoDisplay(_))) => Err(format!(
                "{error}\n  Fix: run it on a desktop; `render`, `replay` and `check` need none."
            )
            .into()),
            played => Ok(played.map(|()| Verdict::Done)?),
        }
    }
}

/// Plays the game that the program carries, or, with no display, films its demo.
pub fn own_game<R: Rules>(assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
    if let Err(error) = assets.verify() {
        return Ok(tell_player(&error));
    }
    let (files, folder, options) = own_files(assets);
    let (path, guard) = (folder.join(PROJECT_FILE), Guard::new(false));
    let played = play_guarded::<R>(files, &path, &options, guard, Guessing::default());
    film_if_unseen::<R>(played, assets, "", out)
}

/// As [`own_game`], for `pixelpond` itself, which carries two unless it has been exported.
pub fn own_games<R: Rules>(assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
    if !assets.is_embedded() {
        return own_game::<R>(assets, out);
    }
    let (files, folder, options) = own_files(assets);
    let [open, other] = [("The Stolen Moon", POND), ("Trials", "")].map(|(label, own)| Member {
        label,
        path: folder.join(own).join(PROJECT_FILE),
        options: options.clone(),
    });
    film_if_unseen::<R>(play_pair::<R>(files, Pair { open, other }), assets, POND, out)
}

/// With the project's folder among them. In its workshop, a game has the designer's tools.
fn own_files(assets: &Assets) -> (Files, &Path, PlayOptions) {
    match assets.workshop() {
        Some(folder) => {
            (Files::on_disk(true), folder, PlayOptions { tools: true, ..PlayOptions::default() })
        }
        None => (Files::Fixed(Arc::new(assets.clone())), Path::new(""), PlayOptions::default()),
    }
}

/// `folder` is the project's, among the `assets`.
fn film_if_unseen<R: Rules>(
    played: Result<(), PlayError>,
    assets: &Assets,
    folder: &str,
    out: &mut Out,
) -> Result<Verdict, Failure> {
    match (played, assets.read(&Path::new(folder).join(DEMO_FILE))) {
        (Err(PlayError::Window(WindowError::NoDisplay(_))), Ok(demo)) => {
            note("There is no display, so the demo is played into a GIF:");
            let path =
                std::env::temp_dir().join(format!("pixelpond-demo-{}.gif", std::process::id()));
            film_demo::<R>(assets, &Target::own_game(folder), demo, &path)?;
            out.line(shown(&path));
        }
        (Err(PlayError::Load(error)), _) => return Ok(tell_player(&error)),
        (played, _) => played?,
    }
    Ok(Verdict::Done)
}

/// Also in a window, since a player who double-clicks has no terminal.
fn tell_player(error: &Error) -> Verdict {
    note(format_args!("error: {error}"));
    if cfg!(windows) || !io::stderr().is_terminal() {
        // With no display, the line above is all that can be done.
        let _ = show_alert(&error.to_string());
    }
    Verdict::BadInput
}

fn film_demo<R: Rules>(
    assets: &Assets,
    target: &Target,
    demo: Vec<u8>,
    path: &Path,
) -> Result<(), Failure> {
    let inputs = Recording::parse(DEMO_FILE, demo, &R::buttons())?;
    let level = target.load(assets, Purpose::Play)?;
    let take = Take::<R>::start(&level, &inputs, target.driver(assets, &level, &inputs)?)?;
    let shot = Shot { layers: Layers::All, framing: Framing::Player, scale: DEMO_SCALE };
    let timing = Timing::until(inputs.ticks());
    // Not `write_whole`: a link that someone else left in a shared folder must not be followed.
    let written = replace(path, |file| shot.film(take, timing, file));
    Ok(written.map_err(|error| unwritable(path, &error))?)
}
