//! Peers that are Python packages.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// The interpreter that has the packages of the group's `requirements.txt`.
pub fn python() -> Command {
    let path = std::env::var_os("PIXELPOND_BENCH_PYTHON");
    let mut command =
        Command::new(path.expect("start this through bench/run, which installs the peers"));
    command
        .args(["-B", "-u"])
        .env("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        .env("SDL_VIDEODRIVER", "dummy");
    command
}

/// A running Python script that answers each line of its input with one line.
pub struct Script {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Script {
    /// Starts the script at `path`.
    pub fn start(path: &str) -> Self {
        let child = python().arg(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {path}: {error}"));
        let answers = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Self { child, answers }
    }

    /// Sends one line and waits for the answer.
    pub fn ask(&mut self, question: &str) -> String {
        let input = self.child.stdin.as_mut().expect("stdin is piped");
        let mut answer = String::new();
        let read = writeln!(input, "{question}").and_then(|()| self.answers.read_line(&mut answer));
        assert!(matches!(read, Ok(1..)), "the peer's script ended without answering {question:?}");
        answer.trim_end().into()
    }

    /// Asks a question whose answer is a whole number of nanoseconds, for [`crate::Side::self_timed`].
    pub fn time(&mut self, question: &str) -> Duration {
        let answer = self.ask(question);
        Duration::from_nanos(answer.parse().unwrap_or_else(|_| panic!("{answer:?} is not a time")))
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // Waiting closes its input first, which ends its loop.
        let _ = self.child.wait();
    }
}
