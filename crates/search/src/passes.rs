//! Shares the work among the passes: cheap ones first, and wider ones when those stall.

use crate::plain::Plain;
use crate::survey::Survey;
use crate::sweep::Sweep;
use crate::trials::Trials;
use pixelpond_rules::Rules;

/// Each sweep's cells, as shares of a tile.
const SWEEP_SHARES: [i32; 3] = [2, 4, 8];
const MILLION: u64 = 1_000_000;
/// After an edit, the wider passes have so many times less patience.
const AFTER_EDIT: u64 = 32;

#[derive(Clone, Copy)]
enum Pass {
    Plain,
    Trials,
    Sweep(usize),
}

impl Pass {
    const ALL: [Self; 5] =
        [Self::Plain, Self::Trials, Self::Sweep(0), Self::Sweep(1), Self::Sweep(2)];

    /// How many steps the plain moves get before this has a turn, and how dearly its own count.
    /// Sweeps know nothing of time or tools, so they get less where there are any.
    fn handicap(self, has_puzzles: bool) -> (u64, u64) {
        let doubt = if has_puzzles { 3 } else { 1 };
        match self {
            Self::Plain => (0, 1),
            Self::Trials => (300_000, 1),
            Self::Sweep(0) => (MILLION, 2 * doubt),
            Self::Sweep(finer) => (2 * MILLION * finer as u64, 8 * doubt),
        }
    }
}

pub(crate) struct Passes<R> {
    plain: Plain,
    trials: Trials,
    sweeps: [Sweep<R>; 3],
    effort: u64,
    /// For each of `Pass::ALL`, the steps that it has had since the last discovery.
    stalled: [u64; 5],
    /// Whether every spot has had its share of trials, and how many nodes there were then.
    trials_done_at: Option<usize>,
}

impl<R: Rules> Passes<R> {
    pub fn new(survey: &Survey<R>, effort: u32) -> Self {
        Self {
            plain: Plain::default(),
            trials: Trials::default(),
            sweeps: SWEEP_SHARES.map(|share| Sweep::new(survey.atlas.tile, share)),
            effort: effort.max(1).into(),
            stalled: [0; 5],
            trials_done_at: None,
        }
    }

    pub fn for_chart(survey: &mut Survey<R>, effort: u32) -> Self {
        let mut passes = Self::new(survey, effort);
        passes.seek_all(survey, true);
        passes
    }

    /// Turns from the exit to everything else.
    pub fn seek_all(&mut self, survey: &mut Survey<R>, has_route: bool) {
        survey.seeks_all = true;
        survey.aim();
        self.trials.refresh();
        self.trials_done_at = None;
        // With no route the sweeps have had their time already, and had it everywhere.
        let kept = if has_route { self.stalled.len() } else { 2 };
        self.stalled[..kept].fill(0);
    }

    /// Runs one round of the pass whose turn it is. Returns false if all have given up.
    pub fn round(&mut self, survey: &mut Survey<R>) -> bool {
        // After an edit, the wider passes are only for what the plain moves leave in doubt.
        let has_doubt =
            survey.memory.is_none() || self.plain.is_exhausted(survey) && !survey.is_whole();
        let has_puzzles = self.trials.has_tools || survey.atlas.has_moving_things;
        let turn = |&(index, pass): &(usize, Pass)| {
            let (start, weight) = pass.handicap(has_puzzles);
            start + weight * self.stalled[index]
        };
        let willing = Pass::ALL.into_iter().enumerate().filter(|&(index, pass)| {
            (has_doubt || matches!(pass, Pass::Plain))
                && !self.is_exhausted(pass, survey)
                && self.stalled[index] < self.effort * self.patience(pass, survey)
        });
        let Some((index, pass)) = willing.min_by_key(turn) else { return false };
        let (steps, discoveries) = (survey.visited.steps, survey.visited.discoveries);
        match pass {
            Pass::Plain => self.plain.round(survey),
            Pass::Sweep(sweep) => self.sweeps[sweep].round(survey),
            Pass::Trials => {
                let share = self.effort * self.patience(pass, survey) / 12;
                let has_tried = self.trials.round(survey, share);
                self.trials_done_at = (!has_tried).then_some(survey.visited.nodes.len());
            }
        }
        self.stalled[index] += survey.visited.steps - steps;
        if survey.visited.discoveries != discoveries {
            self.stalled.fill(0);
        }
        true
    }

    /// The steps that all passes have had since the last discovery.
    pub fn idle_steps(&self) -> u64 {
        self.stalled.iter().sum()
    }

    /// Whether the plain moves are done, and the wider passes have found nothing for `steps`.
    pub fn is_stale(&self, survey: &Survey<R>, steps: u64) -> bool {
        self.plain.is_exhausted(survey)
            && self.stalled[1..].iter().sum::<u64>() >= steps.saturating_mul(self.effort)
    }

    fn is_exhausted(&self, pass: Pass, survey: &Survey<R>) -> bool {
        match pass {
            Pass::Plain => self.plain.is_exhausted(survey),
            Pass::Trials => self.trials_done_at == Some(survey.visited.nodes.len()),
            Pass::Sweep(sweep) => self.sweeps[sweep].is_exhausted(survey),
        }
    }

    /// For how many steps a pass goes on without a discovery.
    fn patience(&self, pass: Pass, survey: &Survey<R>) -> u64 {
        match pass {
            Pass::Plain => 30 * MILLION,
            // Only the ground near an edit is in question.
            _ if survey.memory.is_some() => self.usual_patience(pass, survey) / AFTER_EDIT,
            _ => self.usual_patience(pass, survey),
        }
    }

    fn usual_patience(&self, pass: Pass, survey: &Survey<R>) -> u64 {
        let has_hope = survey.has_hope();
        match pass {
            Pass::Plain => 0,
            Pass::Trials => {
                let millions = match (self.trials.has_tools, survey.atlas.has_moving_things) {
                    (true, _) => 32,
                    (_, true) => 6,
                    _ => 2,
                };
                millions * MILLION / if !survey.is_pressed() || !has_hope { 4 } else { 1 }
            }
            Pass::Sweep(0) if has_hope => 3 * MILLION,
            Pass::Sweep(0) => MILLION / 2,
            Pass::Sweep(_) if has_hope => MILLION / 2,
            Pass::Sweep(_) => 0,
        }
    }

    pub fn describe(&self, survey: &Survey<R>) -> String {
        let all_or_some = if self.plain.is_exhausted(survey) { "all" } else { "some" };
        let mut parts = vec![format!("{all_or_some} plain moves")];
        if self.trials.count > 0 {
            parts.push(format!("{} trials", self.trials.count));
        }
        let begun = || self.sweeps.iter().filter(|sweep| sweep.has_begun);
        let whole = begun().rfind(|sweep| sweep.is_exhausted(survey)).map(|sweep| sweep.grain);
        parts.extend(whole.map(|grain| format!("exhausted at {grain} px")));
        let partial = begun().filter(|sweep| whole.is_none_or(|grain| sweep.grain < grain));
        let grains: Vec<_> = partial.map(|sweep| sweep.grain.to_string()).collect();
        if !grains.is_empty() {
            parts.push(format!("partly swept at {} px", grains.join(" then ")));
        }
        parts.join(", ")
    }

    pub fn bytes(&self, state_bytes: usize) -> usize {
        self.sweeps.iter().map(|sweep| sweep.bytes(state_bytes)).sum()
    }
}
