//! Runs a search to its end or to a limit, and shows its progress meanwhile.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::game::Rules;
use crate::game::search::{End, Progress, Report, Search, SearchSettings};
use crate::level::{Error, Level, printable};

/// How often the progress line is redrawn on a terminal, and how often a log gets a new one.
const REDRAW: Duration = Duration::from_millis(100);
const LOG: Duration = Duration::from_secs(5);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
}

/// What cut a search short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    Interrupt,
}

pub struct Checked {
    pub report: Report,
    pub stop: Option<Stop>,
    pub took: Duration,
}

impl Limits {
    /// From now on Ctrl-C ends the search, and a second one ends the program.
    pub fn new(time: Duration, memory: usize) -> Self {
        // This fails only if a game's own `main` has a handler, which then stays in charge.
        let _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        Self { time, memory }
    }
}

pub fn search<R: Rules>(
    level: &Level,
    settings: SearchSettings,
    limits: &Limits,
) -> Result<Checked, Error> {
    let started = Instant::now();
    // The search can only estimate what a game's states own, so the real figure is watched too.
    // What an earlier level freed may still count in it.
    let in_use = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    let most_memory = limits.memory.max(in_use() + limits.memory / 16);
    let mut search = Search::<R>::new(level, settings);
    let (mut line, mut last_look) = (ProgressLine::new(level), Duration::ZERO);
    let mut stop = None;
    while stop.is_none() && search.advance() && search.rule_errors().is_empty() {
        let now = started.elapsed();
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            stop = Some(Stop::Interrupt);
        } else if now >= limits.time {
            stop = Some(Stop::Time);
        } else if now >= last_look + REDRAW {
            last_look = now;
            line.show(now, &search.progress());
            stop = (in_use() > most_memory).then_some(Stop::Memory);
        }
    }
    line.draw("");
    if let Some(error) = search.rule_errors().into_iter().min_by_key(Error::to_string) {
        return Err(error);
    }
    let report = search.report();
    let stop = stop.or((report.end == Some(End::MemoryLimit)).then_some(Stop::Memory));
    Ok(Checked { report, stop, took: started.elapsed() })
}

struct ProgressLine {
    name: String,
    is_terminal: bool,
    logged_at: Duration,
    /// How many characters are on the terminal's last line.
    width: usize,
}

impl ProgressLine {
    fn new(level: &Level) -> Self {
        let name = printable(level.name()).chars().take(16).collect();
        Self { name, is_terminal: io::stderr().is_terminal(), logged_at: Duration::ZERO, width: 0 }
    }

    fn show(&mut self, now: Duration, progress: &Progress) {
        let Progress { doing, states, things: (touched, things), .. } = *progress;
        let seconds = now.as_secs();
        let text = format!(
            "{}: {doing}: {seconds} s, {states} states, {touched}/{things} things",
            self.name
        );
        if self.is_terminal {
            self.draw(&text);
        } else if now >= self.logged_at + LOG {
            self.logged_at = now;
            crate::cli::native::output::note(text);
        }
    }

    /// Writes over the last line, and leaves the cursor at its start.
    fn draw(&mut self, text: &str) {
        let width = std::mem::replace(&mut self.width, text.chars().count());
        if width + self.width > 0 {
            let _ = write!(io::stderr(), "{text:width$}\r");
        }
    }
}
