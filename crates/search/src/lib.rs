//! Finds out whether a level can be finished, by playing it.
//!
//! A [`Search`] steps copies of the real game, so it works for any [`Rules`], and a route that it
//! reports has been replayed from the start and won. When it finds none, that proves nothing.
//!
//! ```
//! use pixelpond_level::Level;
//! use pixelpond_platformer::Platformer;
//! use pixelpond_search::{Search, SearchSettings};
//!
//! let level = Level::from_text("P..^^..E\n########")?;
//! let report = Search::<Platformer>::new(&level, SearchSettings::default()).finish();
//! assert!(report.route.is_some() && report.unreached.is_empty());
//! # Ok::<(), pixelpond_level::Error>(())
//! ```
//!
//! Three passes add to one set of footholds. Each wider one is called on when the cheaper ones
//! stop finding new ground, and hands back to them as soon as it finds some:
//!
//! 1. Plain moves: runs, jumps, climbs and rides, from each foothold to the next.
//! 2. Trials: a wait, a finely timed jump or one of the game's [suggestions](Rules::suggest),
//!    followed by a short search of plain moves.
//! 3. Sweeps: every combination of buttons, with states merged on ever finer grids.
//!
//! Work is done in rounds of a fixed size, and effort is counted in ticks simulated. So the answer
//! depends neither on the number of threads nor on the machine.

mod atlas;
mod expander;
mod finds;
mod grid;
mod keys;
mod killer;
mod moves;
mod passes;
mod places;
mod plain;
mod polish;
mod queue;
mod remedy;
mod report;
mod run;
mod survey;
mod sweep;
mod target;
mod trial;
mod trials;
mod visited;
mod workers;

use pixelpond_level::Level;

pub use killer::EarlyDeath;
use passes::Passes;
use polish::Polish;
pub use remedy::{Need, Remedy, RemedySearch};
pub use report::{End, Missed, Report, Route};
use survey::Survey;

use pixelpond_rules::Rules;

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchSettings {
    /// When to stop.
    pub goal: Goal,
    /// Multiplies how long each pass goes on without finding anything new. 1 by default.
    pub effort: u32,
    /// 0, the default, for one on each core. A browser always has one.
    pub threads: usize,
    /// In bytes, by the search's own estimate. 1 GiB by default.
    pub memory_limit: usize,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { goal: Goal::default(), effort: 1, threads: 0, memory_limit: 1 << 30 }
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// A route, and then all that can be reached and where the character can get stuck.
    #[default]
    Report,
    /// Only the first route, untidied. The report's other lists hold just what was seen on the way.
    Route,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// A few words for what it is doing, such as `looking for a route`.
    pub doing: &'static str,
    /// How many states it has kept.
    pub states: u64,
    /// How many ticks it has simulated.
    pub steps: u64,
    /// How many exits, checkpoints, pickups, keys and switches it has touched, and of how many.
    pub things: (usize, usize),
    /// Its estimate of the memory in use, in bytes.
    pub bytes: usize,
}

enum Phase<R> {
    Route,
    Polish(Polish<R>),
    Rest,
    Over(End),
}

/// A search of one level, which its caller drives and can drop at any moment.
pub struct Search<R> {
    settings: SearchSettings,
    survey: Survey<R>,
    passes: Passes<R>,
    phase: Phase<R>,
    route: Option<Route>,
}

impl<R: Rules> Search<R> {
    /// Charts `level` and starts a game in it.
    pub fn new(level: &Level, settings: SearchSettings) -> Self {
        let survey = Survey::new(level, settings.threads);
        let passes = Passes::new(&survey, settings.effort);
        Self { settings, survey, passes, phase: Phase::Route, route: None }
    }

    /// Does one round of work, which takes a fraction of a second, and returns whether there is more.
    /// Look at the clock, or for a wish to stop, between calls.
    pub fn advance(&mut self) -> bool {
        let is_full = self.bytes() > self.settings.memory_limit;
        match &mut self.phase {
            Phase::Over(_) => {}
            Phase::Polish(polish) => {
                if !polish.round(&self.survey) {
                    let polished =
                        Route::replayed::<R>(&self.survey.atlas.level, &polish.recording());
                    self.route = polished.or(self.route.take());
                    self.turn_to_the_rest();
                }
            }
            _ if is_full => self.phase = Phase::Over(End::MemoryLimit),
            Phase::Route | Phase::Rest => self.explore(),
        }
        !matches!(self.phase, Phase::Over(_))
    }

    /// Advances to the end, however long that takes.
    pub fn finish(mut self) -> Report {
        while self.advance() {}
        self.report()
    }

    /// Whether a route has been found.
    pub fn has_route(&self) -> bool {
        self.route.is_some()
    }

    /// The [`Rules::rule_errors`] of the game that is searched. For the ready-made rules, those are
    /// the failures of scripts in any state that has been tried.
    pub fn rule_errors(&self) -> Vec<pixelpond_level::Error> {
        self.survey.first.rule_errors()
    }

    /// Figures for a progress bar. Cheap enough to ask for after every round.
    pub fn progress(&self) -> Progress {
        let visited = &self.survey.visited;
        let doing = match self.phase {
            Phase::Route => "looking for a route",
            Phase::Polish(_) => "tidying the route",
            Phase::Rest => "exploring the rest",
            Phase::Over(_) => "done",
        };
        let things =
            (visited.touched.iter().filter(|&&touched| touched).count(), visited.touched.len());
        Progress {
            doing,
            states: visited.states(),
            steps: visited.steps,
            things,
            bytes: self.bytes(),
        }
    }

    /// What has been found so far.
    pub fn report(&self) -> Report {
        let survey = &self.survey;
        Report {
            route: self.route.clone(),
            reached: survey.visited.reached.runs(),
            unreached: survey.unreached(),
            stuck: survey.stuck(),
            nearest: if self.has_route() { None } else { survey.nearest() },
            early_death: survey.early_death.clone(),
            states: survey.visited.states(),
            steps: survey.visited.steps,
            tried: self.passes.describe(survey),
            end: if let Phase::Over(end) = self.phase { Some(end) } else { None },
        }
    }

    fn explore(&mut self) {
        let goes_on = self.passes.round(&mut self.survey);
        let level = &self.survey.atlas.level;
        // Rules that are not deterministic can give a win that does not replay; it is forgotten.
        let win = self.survey.visited.win.take_if(|_| self.route.is_none());
        if let Some(route) = win.and_then(|inputs| Route::replayed::<R>(level, &inputs)) {
            self.phase = match self.settings.goal {
                Goal::Route => Phase::Over(End::Finished),
                Goal::Report => Phase::Polish(Polish::new(R::start(level), &route.recording)),
            };
            self.route = Some(route);
        } else if !goes_on {
            match (&self.phase, self.settings.goal) {
                (Phase::Route, Goal::Report) => self.turn_to_the_rest(),
                _ => self.phase = Phase::Over(End::Finished),
            }
        }
    }

    fn turn_to_the_rest(&mut self) {
        self.phase = Phase::Rest;
        self.passes.seek_all(&mut self.survey, self.route.is_some());
    }

    fn bytes(&self) -> usize {
        self.survey.visited.bytes() + self.passes.bytes(self.survey.visited.state_bytes)
    }
}

impl<R> std::fmt::Debug for Search<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("settings", &self.settings).finish_non_exhaustive()
    }
}
