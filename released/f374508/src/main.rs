//! The ready-made platformer, with one idea added: fireflies that fling the hero.
//!
//! - `cargo run` plays it, and reloads whatever you save in `assets`. F1 lists the tools.
//! - `cargo run -- check assets` searches each level for a way to its exit, under these rules.
//! - `cargo run -- --help` lists the other commands.
//! - `pixelpond export . --web -o game.zip` makes the zip that itch.io takes.
//!
//! To replace the ready-made rules altogether, implement `pixelpond::Rules` and run that.

mod fireflies;

use std::process::ExitCode;

use fireflies::Fireflies;
use pixelpond::With;

fn main() -> ExitCode {
    pixelpond::run::<With<Fireflies>>(pixelpond::assets!("$CARGO_MANIFEST_DIR/assets"))
}
