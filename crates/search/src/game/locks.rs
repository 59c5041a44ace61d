//! Finds soft locks: takes each step that cannot be taken back, as early as it can be, and then
//! tries to finish the game.

use std::collections::{BTreeSet, VecDeque};

use pixelpond_rules::{Button, Rules};

use super::legs::Leg;
use super::solver::{Mode, Solver, Verdict};
use super::state::{Effect, State};
use super::steps::{Sort, Step};
use super::world::Effort;

/// So many are enough to go on with.
const MOST_LOCKS: usize = 16;

/// A state from which no way to the ending was found.
pub(super) struct DeadEnd {
    pub state: usize,
    /// One after it that is saved, if there is one.
    pub saved: Option<usize>,
}

impl<R: Rules> Solver<'_, R> {
    /// `explored` are the states of the search that found `win`.
    pub(super) fn dead_ends(
        &mut self,
        explored: std::ops::Range<usize>,
        win: usize,
    ) -> Vec<DeadEnd> {
        let is_turn = |it: &usize| {
            matches!(self.states[*it].effect, Effect::Gain | Effect::Loss)
                || self.states[*it].parent.is_none()
        };
        let milestones: Vec<_> = self.lineage(win).into_iter().filter(is_turn).collect();
        let changes: Vec<_> = explored.filter(is_turn).collect();
        let (mut found, mut tested, mut lost) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        let mut test = |solver: &mut Self, state: usize| -> bool {
            let own = &solver.states[state];
            let Some((parent, step)) =
                own.parent.map(|it| &solver.states[it]).zip(own.step.as_ref())
            else {
                return true;
            };
            // The same step with the same story behind it, and only more coins, fares no worse.
            let cause = (parent.site, step.feat_key());
            let is_fresh = tested.insert((cause, parent.chart, own.feats.clone()));
            if own.is_ending
                || solver.lineage(state).iter().any(|it| lost.contains(it))
                || found.len() >= MOST_LOCKS
            {
                return false;
            }
            let Some(tried) = is_fresh.then(|| solver.fails(state)).flatten() else {
                return is_fresh;
            };
            lost.insert(state);
            if !found.iter().any(|end: &DeadEnd| solver.is_same_fault(end.state, state)) {
                found.push(DeadEnd { state, saved: solver.save_among(&tried) });
            }
            false
        };
        // A player who picks nothing up goes through every door and down every drop.
        for milestone in milestones {
            let mut open = VecDeque::from([milestone]);
            while let Some(state) = open.pop_front().filter(|_| !self.world.is_stopped) {
                let outlook = self.outlook(state);
                let exits = self
                    .steps(state, &outlook)
                    .into_iter()
                    .filter(|it| matches!(it.sort, Sort::Exit));
                let steps: Vec<_> = exits
                    .chain(self.checkpoints(state, &outlook, true))
                    .chain(self.drops(state, &outlook))
                    .collect();
                for step in steps {
                    let children = self.take(state, &step, &outlook);
                    let children: Vec<_> =
                        children.into_iter().filter(|&it| test(self, it)).collect();
                    open.extend(children.into_iter().filter(|_| matches!(step.sort, Sort::Exit)));
                }
            }
        }
        changes.into_iter().for_each(|state| _ = test(self, state));
        found
    }

    /// Whether two dead ends come of one step, or of two that only go into the same place.
    fn is_same_fault(&mut self, known: usize, new: usize) -> bool {
        let [a, b] = [known, new].map(|it| &self.states[it]);
        let cause = |it: &State<R>| {
            it.parent.map(|it| self.states[it].site).zip(it.step.as_ref().map(Step::feat_key))
        };
        let is_walk = |it: &State<R>| {
            it.step.as_ref().is_some_and(|it| matches!(it.sort, Sort::Checkpoint | Sort::Drop))
        };
        let (chart, from, to) = (a.chart, a.place, b.place);
        cause(a) == cause(b)
            || is_walk(a)
                && is_walk(b)
                && chart == b.chart
                && self.world.charts[chart].leads(from, to)
    }

    /// The states that were tried, if a quick search and then a careful one both find no ending.
    fn fails(&mut self, state: usize) -> Option<Vec<usize>> {
        if self.is_winner(state) {
            return None;
        }
        let usual = self.effort;
        let mut verdict = self.solve(state, Mode::Prove);
        if matches!(verdict, Verdict::Fails(_)) && usual < Effort::Careful {
            self.effort = Effort::Careful;
            verdict = self.solve(state, Mode::Prove);
            self.effort = usual;
        }
        if let Verdict::Fails(tried) = verdict { Some(tried) } else { None }
    }

    /// A state that has just been saved, and is as lost when it is loaded again.
    fn save_among(&mut self, tried: &[usize]) -> Option<usize> {
        let by_door = tried.iter().copied().find(|&it| self.states[it].is_saved);
        let saved = by_door.or_else(|| {
            tried.iter().find_map(|&state| {
                let outlook = self.outlook(state);
                let steps = self.checkpoints(state, &outlook, false);
                let mut saves = steps
                    .iter()
                    .flat_map(|step| self.take(state, step, &outlook))
                    .collect::<Vec<_>>()
                    .into_iter();
                saves.find(|&it| self.states[it].is_saved)
            })
        })?;
        let mut loaded = Leg::from(&self.states[saved].game);
        loaded.tick(Button::CONTINUE);
        loaded.settle();
        let step = self.states[saved].step.clone()?;
        let loaded = self.add(saved, &Step { sort: Sort::Death, ..step }, loaded)?;
        self.fails(loaded).map(|_| saved)
    }
}
