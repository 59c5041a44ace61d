//! The command line, which a browser does not have.

mod check;
mod commands;
mod export;
mod info;
mod new;
mod output;
mod overlap;
mod program;
mod render;
mod replay;
mod start;
mod target;

pub use self::commands::main as game_main;
pub use self::program::main as program_main;
