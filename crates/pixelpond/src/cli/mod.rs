//! A game's whole `main`: a command line on a desktop, and a page in a browser.

mod assets;
#[cfg(target_arch = "wasm32")]
mod browser;
mod bundle;
// Released programs know a checkout by this file's path, so it stays out of `native`.
#[cfg(not(target_arch = "wasm32"))]
mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod native;

use std::process::ExitCode;

pub use self::assets::Assets;
#[cfg(target_arch = "wasm32")]
use self::browser::{main as game_main, main as program_main};
#[cfg(not(target_arch = "wasm32"))]
use self::native::{game_main, program_main};
use crate::game::{Platformer, Rules};

/// The file that makes a folder a project.
const PROJECT_FILE: &str = "pixelpond.toml";

/// Why a command stopped. Its message is all that the user sees.
type Failure = Box<dyn std::error::Error>;

/// Runs the project in `assets` under the rules `R`: all that a game's `main` has to do.
///
/// With no arguments it plays. A debug build takes the files from their folder, with hot reload and
/// the designer's tools, and a release build carries them inside it. The commands `play`, `info`,
/// `render`, `replay` and `check` work as those of the `pixelpond` program do, under your rules.
/// Built for `wasm32-unknown-unknown`, the same `main` plays in a browser.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     pixelpond::run::<pixelpond::Platformer>(pixelpond::assets!("$CARGO_MANIFEST_DIR/game"))
/// }
/// ```
pub fn run<R: Rules>(assets: Assets) -> ExitCode {
    game_main::<R>(assets)
}

/// As [`run`], with the commands that start and ship a project too.
#[doc(hidden)]
pub fn run_program(assets: Assets) -> ExitCode {
    program_main::<Platformer>(assets)
}
