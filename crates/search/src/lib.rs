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
mod game;
mod grid;
mod keys;
mod killer;
mod memory;
mod moves;
mod passes;
mod places;
mod plain;
mod polish;
mod quest;
mod queue;
mod recall;
mod remedy;
mod report;
mod review;
mod run;
mod slack;
mod survey;
mod sweep;
mod target;
mod trial;
mod trials;
mod visited;
mod workers;

use std::sync::Arc;

use pixelpond_level::Level;

use atlas::Atlas;
pub use game::{GameReport, Milestone, Room, SoftLock, search_game};
pub use killer::EarlyDeath;
pub use memory::Experience;
use memory::Memory;
use passes::Passes;
use polish::Polish;
use quest::{Ban, Quest};
pub use remedy::{Need, Remedy, RemedySearch};
pub use report::{End, Missed, Report, Route};
pub use review::{Review, Skipped, review};
pub use slack::Press;
use survey::Survey;
use workers::Workers;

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
        Self::without(level, settings, Ban::default())
    }

    pub(crate) fn without(level: &Level, settings: SearchSettings, ban: Ban) -> Self {
        let game = R::start(level);
        let (atlas, workers) =
            (Atlas::new::<R>(level, game.status().body), Workers::new(settings.threads));
        let survey = Survey::new(
            Arc::new(atlas),
            Arc::new(workers),
            game,
            Quest { ban, ..Quest::default() },
        );
        let passes = Passes::new(&survey, settings.effort);
        Self { settings, survey, passes, phase: Phase::Route, route: None }
    }

    /// A search of a level that has been edited since `before` was gained. It tries the last route
    /// first, and searches in full only near the edit. So it is much quicker, and its report may differ
    /// from that of a new search.
    pub fn after_edit(level: &Level, settings: SearchSettings, before: &Experience) -> Self {
        let mut search = Self::new(level, settings);
        search.survey.memory = Memory::new(before, &search.survey.atlas, &search.survey.first);
        search.route = before.route().and_then(|inputs| Route::replayed::<R>(level, inputs));
        match (&search.route, settings.goal) {
            // A new route needs real states all the way.
            (None, _) if before.route().is_some() => {
                search.survey.memory.iter_mut().for_each(|it| it.approaches = None)
            }
            (None, _) => {}
            (Some(_), Goal::Route) => search.phase = Phase::Over(End::Finished),
            (Some(_), Goal::Report) => search.turn_to_the_rest(),
        }
        search
    }

    /// What it has learnt so far, for [`after_edit`](Self::after_edit).
    pub fn experience(&self) -> Experience {
        self.survey.experience(self.route.as_ref().map(|route| route.recording.clone()))
    }

    /// Whether it has long found nothing new, for a search that is only one of many.
    pub(crate) fn is_stale(&self, steps: u64) -> bool {
        self.passes.is_stale(&self.survey, steps)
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
            stuck: survey.stuck(self.has_route()),
            exclusive: survey.exclusive(),
            things: survey.visited.touched.len(),
            has_moved: self.has_route() || survey.has_moved(),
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
            // After an edit, an answer soon is worth more than a tidy route.
            if self.survey.memory.is_some() && self.settings.goal == Goal::Report {
                self.turn_to_the_rest();
            }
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
