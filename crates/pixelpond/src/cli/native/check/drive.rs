//! Runs a search to its end or to a limit, and shows its progress meanwhile.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::game::search::{
    End, GameReport, Goal, Need, Press, Progress, RemedySearch, Report, Search, SearchSettings,
    Skipped, review, search_game,
};
use crate::game::{Recording, Rules};
use crate::level::{Error, Kind, Level, Source, printable};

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
    /// Of the report's route, which is the most forgiving one.
    pub presses: Vec<Press>,
    pub skipped: Vec<Skipped>,
    /// What would mend a level with no route, if that was looked into.
    pub need: Option<Need>,
    /// What cut the search short, and what cut short the review that follows it.
    pub stop: Option<Stop>,
    pub review_stop: Option<Stop>,
    pub took: Duration,
}

pub struct CheckedGame {
    pub report: GameReport,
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

/// Looks at the clock, the memory and Ctrl-C between the rounds of a search.
struct Watch {
    started: Instant,
    time: Duration,
    most_memory: usize,
    line: ProgressLine,
    last_look: Duration,
    stop: Option<Stop>,
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

impl Watch {
    fn new(name: &str, limits: &Limits) -> Self {
        // The search can only estimate what a game's states own, so the real figure is watched too.
        // What an earlier level freed may still count in it.
        let most_memory = limits.memory.max(memory_in_use() + limits.memory / 16);
        let (line, last_look) = (ProgressLine::new(name), Duration::ZERO);
        Self {
            started: Instant::now(),
            time: limits.time,
            most_memory,
            line,
            last_look,
            stop: None,
        }
    }

    fn goes_on(&mut self, progress: impl FnOnce() -> Progress) -> bool {
        let now = self.started.elapsed();
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            self.stop = Some(Stop::Interrupt);
        } else if now >= self.time {
            self.stop = self.stop.or(Some(Stop::Time));
        } else if now >= self.last_look + REDRAW {
            self.last_look = now;
            self.line.show(now, &progress());
            self.stop = self.stop.or((memory_in_use() > self.most_memory).then_some(Stop::Memory));
        }
        self.stop.is_none()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.line.draw("");
    }
}

pub fn level<R: Rules>(
    level: &Level,
    settings: SearchSettings,
    limits: &Limits,
) -> Result<Checked, Error> {
    let (mut watch, mut search) =
        (Watch::new(level.name(), limits), Search::<R>::new(level, settings));
    while search.advance() && search.rule_errors().is_empty() && watch.goes_on(|| search.progress())
    {
    }
    if let Some(error) = search.rule_errors().into_iter().min_by_key(Error::to_string) {
        return Err(error);
    }
    let mut report = search.report();
    drop(search);
    let stop = watch.stop.or((report.end == Some(End::MemoryLimit)).then_some(Stop::Memory));
    let (mut presses, mut skipped, mut need) = (Vec::new(), Vec::new(), None);
    let has_exit = level.objects_of(Kind::Exit).next().is_some();
    match report.route.clone() {
        Some(_) if settings.goal == Goal::Route => {
            (report.unreached, report.stuck, report.exclusive) = Default::default()
        }
        Some(route) => {
            let review =
                review::<R>(level, route, settings, &mut |progress| watch.goes_on(|| *progress));
            (report.route, presses, skipped) = (Some(review.route), review.presses, review.skipped);
        }
        None if stop.is_none()
            && settings.goal == Goal::Report
            && has_exit
            && report.early_death.is_none() =>
        {
            let mut remedies = RemedySearch::<R>::after_failure(level, settings);
            while remedies.advance() && watch.goes_on(|| remedies.progress()) {}
            need = remedies
                .need()
                .cloned()
                .or_else(|| remedies.best().map(|it| Need::Moves(it.clone().into())));
        }
        None => {}
    }
    Ok(Checked {
        report,
        presses,
        skipped,
        need,
        stop,
        review_stop: watch.stop,
        took: watch.started.elapsed(),
    })
}

pub fn game<R: Rules>(
    source: &dyn Source,
    first: &Level,
    hints: &[Recording],
    settings: SearchSettings,
    limits: &Limits,
) -> Result<CheckedGame, Error> {
    let mut watch = Watch::new("the game", limits);
    let report = search_game::<R>(source, first, hints, settings, &mut |progress| {
        watch.goes_on(|| *progress)
    })?;
    let stop = watch.stop.or((report.end == Some(End::MemoryLimit)).then_some(Stop::Memory));
    Ok(CheckedGame { report, stop, took: watch.started.elapsed() })
}

struct ProgressLine {
    name: String,
    is_terminal: bool,
    logged_at: Duration,
    /// How many characters are on the terminal's last line.
    width: usize,
}

impl ProgressLine {
    fn new(name: &str) -> Self {
        let name = printable(name).chars().take(16).collect();
        Self { name, is_terminal: io::stderr().is_terminal(), logged_at: Duration::ZERO, width: 0 }
    }

    fn show(&mut self, now: Duration, progress: &Progress) {
        let Progress { doing, things: (touched, things), .. } = *progress;
        let text = format!(
            "{}: {doing}: {} s, {touched} of {things} things reached",
            self.name,
            now.as_secs()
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
