//! The play loop: any [`Rules`], in a window or a browser, on one level or a whole project.
//!
//! It gives a game its clock, sound, gamepads, menus and saves. With [`PlayOptions::tools`] it
//! also gives a level designer hot reload, an overlay, rewind and the route search.

#[cfg(not(target_arch = "wasm32"))]
mod alert;
mod bindings;
mod catalog;
mod hands;
mod history;
mod icon;
mod load;
mod notices;
mod pair;
mod picture;
mod player;
mod preferences;
mod progress;
mod reading;
mod recorder;
mod refit;
mod run;
mod shell;
mod slot;
mod sound;
#[cfg(test)]
mod tests;
mod tools;
mod touch;
mod transfer;
mod travel;
mod ui;
mod watch;
mod window;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::catalog::Catalog;
pub(crate) use self::load::Files;
use self::player::Player;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::{
    alert::show_alert, catalog::Entry, catalog::readable, icon::draw_icon, load::Request,
    load::vet, pair::Member, pair::Pair, refit::new_id, tools::encode_png,
};
use crate::game::Rules;
use crate::level::{Error, Guessing, Source};
use crate::overwrite::Guard;
use crate::platform::WindowError;

/// A browser has no threads and no files, and a page cannot quit.
const ON_DESKTOP: bool = cfg!(not(target_arch = "wasm32"));

/// How to [`play()`]. The default is what a finished game wants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayOptions {
    /// The level to start in: one of an LDtk file, or of a project, which then skips its title
    /// screen.
    pub level: Option<String>,
    /// A file that gets the inputs: up to the first exit, or in a project of format 2 to the ending. If it exists, it must be a recording
    /// or empty. It is ignored in a browser.
    pub record: Option<PathBuf>,
    /// Whether the designer's tools are on; F1 lists them. They are always off in a browser.
    pub tools: bool,
    /// Where progress and rebound keys are kept, instead of in the user's data folder.
    pub saves: Option<PathBuf>,
}

/// Why a game could not start or go on.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A file could not be read, or the recording could not be written.
    #[error(transparent)]
    Load(#[from] Error),
    /// There is no display, or the window failed.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// The message itself, so that `main` returning this error reads well.
impl fmt::Debug for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Plays a level file, or a project's folder or `pixelpond.toml`, until the window is closed.
///
/// A level starts at once, and a project with its title screen. Call this once, from the main
/// thread.
///
/// ```no_run
/// use pixelpond::{Platformer, PlayOptions, play};
///
/// play::<Platformer>("levels/pond.tmx", &PlayOptions { tools: true, ..PlayOptions::default() })?;
/// # Ok::<(), pixelpond::PlayError>(())
/// ```
///
/// # Errors
/// A file that cannot be used is reported before any window opens.
pub fn play<R: Rules>(path: impl AsRef<Path>, options: &PlayOptions) -> Result<(), PlayError> {
    play_guarded::<R>(
        Files::on_disk(options.tools),
        path.as_ref(),
        options,
        Guard::new(false),
        Guessing::default(),
    )
}

/// As [`play()`], with the files taken from `source`, such as [`Memory`](crate::level::Memory).
/// Nothing is reloaded.
///
/// In a browser it returns at once, and the page goes on playing.
///
/// # Errors
/// As [`play()`].
pub fn play_from<R: Rules>(
    source: impl Source + 'static,
    path: impl AsRef<Path>,
    options: &PlayOptions,
) -> Result<(), PlayError> {
    play_guarded::<R>(
        Files::Fixed(Arc::new(source)),
        path.as_ref(),
        options,
        Guard::new(false),
        Guessing::default(),
    )
}

/// `guard` decides what the recording may replace.
pub(crate) fn play_guarded<R: Rules>(
    files: Files,
    path: &Path,
    options: &PlayOptions,
    guard: Guard,
    guessing: Guessing,
) -> Result<(), PlayError> {
    window::open(Player::<R>::new(files, path, options, guard, guessing)?)
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn play_pair<R: Rules>(files: Files, pair: Pair) -> Result<(), PlayError> {
    window::open(Player::<R>::of_pair(files, pair)?)
}
