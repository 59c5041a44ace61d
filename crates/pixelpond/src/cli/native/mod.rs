//! The command line, which a browser does not have.

mod check;
mod commands;
mod export;
mod info;
mod init;
mod new;
mod output;
mod overlap;
mod program;
mod quote;
mod render;
mod replay;
mod stamp;
mod start;
mod target;

pub use self::commands::main as game_main;
pub use self::program::main as program_main;
pub use self::stamp::is_stamped;
