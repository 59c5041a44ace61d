//! The commands that every game has, and how a command line becomes an exit status.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::output::{Out, note};
use super::{check, info, render, replay, start};
use crate::cli::{Assets, Failure};
use crate::game::Rules;
use crate::geom::{Point, Size};
use crate::level::printable;
use crate::mask::VectorPath;

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Done = 0,
    /// No route was found, or a recording no longer ends as it did.
    Negative = 1,
    /// Bad input or usage, which has been reported.
    BadInput = 2,
}

/// With no command, plays the game
#[derive(Parser)]
struct GameArguments {
    #[command(subcommand)]
    command: Option<GameCommand>,
}

#[derive(Subcommand)]
pub enum GameCommand {
    Play(start::Arguments),
    Info(info::Arguments),
    Render(render::Arguments),
    Replay(replay::Arguments),
    Check(check::Arguments),
}

impl GameCommand {
    pub fn run<R: Rules>(self, assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
        match self {
            Self::Play(arguments) => arguments.run::<R>(assets),
            Self::Info(arguments) => arguments.run::<R>(assets, out),
            Self::Render(arguments) => arguments.run::<R>(assets),
            Self::Check(arguments) => arguments.run::<R>(assets, out),
            Self::Replay(arguments) => arguments.run::<R>(assets, out),
        }
    }
}

pub fn main<R: Rules>(assets: Assets) -> ExitCode {
    with_arguments(|GameArguments { command }, out| match command {
        Some(command) => command.run::<R>(&assets, out),
        None => start::own_game::<R>(&assets, out),
    })
}

/// Runs `command` on the process's arguments, and reports whatever goes wrong.
pub fn with_arguments<A: Parser>(
    command: impl FnOnce(A, &mut Out) -> Result<Verdict, Failure>,
) -> ExitCode {
    let arguments = match A::try_parse() {
        Ok(arguments) => arguments,
        Err(message) => return ExitCode::from(print_usage(&message) as u8),
    };
    let run = || -> Result<Verdict, Failure> {
        VectorPath::from_environment()?;
        let mut out = Out::new();
        let verdict = command(arguments, &mut out)?;
        out.finish()?;
        Ok(verdict)
    };
    let verdict = run().unwrap_or_else(|failure| {
        note(format_args!("error: {failure}"));
        Verdict::BadInput
    });
    ExitCode::from(verdict as u8)
}

/// Prints help, or an error in the arguments, which quotes them as they were given.
fn print_usage(message: &clap::Error) -> Verdict {
    let is_safe = |text: &str| printable(text) == text;
    if !message.use_stderr() || std::env::args_os().all(|word| is_safe(&word.to_string_lossy())) {
        let _ = message.print();
    } else {
        message.to_string().lines().map(printable).for_each(note);
    }
    if message.use_stderr() { Verdict::BadInput } else { Verdict::Done }
}

fn pair(text: &str, separators: &[char]) -> Option<(i32, i32)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// Reads `X,Y`.
pub fn point(text: &str) -> Result<Point, &'static str> {
    pair(text, &[','])
        .map(Point::from)
        .ok_or("write two whole numbers that fit 32 bits, as in 32,-16")
}

/// Reads `WxH`.
pub fn size(text: &str) -> Result<Size, &'static str> {
    let size = pair(text, &['x', 'X', '×', ',']).map(Size::from).filter(|size| !size.is_empty());
    size.ok_or("write a width and a height from 1 to 16384, as in 320x180")
}
