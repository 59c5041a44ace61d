//! The command line of `pixelpond` itself: a game's commands, and those that need no game.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::commands::{GameCommand, with_arguments};
use super::{export, init, new, overlap, start};
use crate::cli::Assets;
use crate::game::Rules;

const EXAMPLES: &str = "\
Examples:
  pixelpond                                 play the built-in game
  pixelpond new my-game                     start a game of your own
  pixelpond init cave.tmx                   or make one of a level that you have
  pixelpond play my-game                    play it, and see each saved edit at once
  pixelpond info cave.tmx                   see what is solid, and why
  pixelpond render cave.tmx -o cave.png     draw a level
  pixelpond check cave.tmx                  search for a way to the exit
  pixelpond export my-game --web -o my.zip  make the zip that itch.io takes

`pixelpond help COMMAND` has more.

Exit status: 0 done; 1 `check` found no route, or a replay no longer ends as recorded;
2 bad input or usage.";

/// Plays, draws, checks and ships Tiled and LDtk levels. With no command, plays the built-in game
#[derive(Parser)]
#[command(name = "pixelpond", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Game(GameCommand),
    Overlap(overlap::Arguments),
    New(new::Arguments),
    Init(init::Arguments),
    Export(export::Arguments),
}

pub fn main<R: Rules>(assets: Assets) -> ExitCode {
    with_arguments(|Arguments { command }, out| match command {
        None => start::own_games::<R>(&assets, out),
        Some(Command::Game(command)) => command.run::<R>(&assets, out),
        Some(Command::Overlap(arguments)) => arguments.run(out),
        Some(Command::New(arguments)) => arguments.run(out),
        Some(Command::Init(arguments)) => arguments.run::<R>(out),
        Some(Command::Export(arguments)) => arguments.run(out),
    })
}
