//! Plays one step for real: finds the inputs, or takes those that did it before, and answers questions.

use std::collections::BTreeMap;

use pixelpond_geom::{Fixed, Rect, StableHash};
use pixelpond_rules::{Button, Controls, Deed, Event, Game, Outcome, Recording, Rules, Support};

use super::solver::Solver;
use super::steps::{Outlook, Sort, Step};
use super::world::Effort;
use crate::passes::Passes;
use crate::places::place_key;
use crate::quest::{Aim, Ban, Quest, Task};
use crate::run::{clues_of, has_footing};
use crate::slack::{self, Press};
use crate::survey::Survey;

/// A talk is followed down this many branches, and for this many ticks on each.
const MOST_OUTCOMES: usize = 24;
const MOST_TAPS: usize = 400;
const MOST_CHOICES: u8 = 6;
const LONGEST_SETTLING: usize = 600;
const MOST_REROUTES: usize = 3;

/// A game, with the inputs that brought it from a state.
#[derive(Clone)]
pub(super) struct Leg<R> {
    pub game: Game<R>,
    pub inputs: Recording,
    pub answers: Vec<u8>,
    pub has_saved: bool,
}

impl<R: Rules> Leg<R> {
    pub fn from(game: &Game<R>) -> Self {
        Self {
            game: game.clone(),
            inputs: Recording::default(),
            answers: Vec::new(),
            has_saved: false,
        }
    }

    pub fn tick(&mut self, controls: impl Into<Controls>) -> Vec<Event> {
        let (controls, mut events) = (controls.into(), Vec::new());
        self.game.step(&[controls], &mut events);
        self.inputs.push(controls);
        self.has_saved |= events.iter().any(|event| event.name == Event::SAVE);
        events
    }

    /// Lets go of all buttons until the character has come to rest, or back to life.
    pub fn settle(&mut self) {
        for _ in 0..LONGEST_SETTLING {
            let status = self.game.status();
            let is_still = has_footing(&status)
                && status.velocity.x == Fixed::ZERO
                && status.support() != Support::Spawning;
            if self.game.departure().is_some()
                || status.is_waiting
                || is_still && status.outcome == Outcome::Playing
            {
                break;
            }
            self.tick(Controls::NONE);
        }
    }

    /// Whether the open page has several choices.
    fn is_asked(&self) -> bool {
        let mut tried = Self::from(&self.game);
        tried.tick(Controls::NONE);
        tried.tick(Button::DOWN).iter().any(|event| event.name == Event::SELECT)
    }

    /// Each way of reading an open talk to its end.
    fn talk(mut self, outcomes: &mut Vec<Self>) {
        for _ in 0..MOST_TAPS {
            if !self.game.status().is_waiting {
                return outcomes.push(self);
            } else if self.is_asked() && self.answers.len() < MOST_CHOICES.into() {
                return self.answer(outcomes);
            }
            self.tick(Controls::NONE);
            self.tick(Button::JUMP);
        }
    }

    fn answer(mut self, outcomes: &mut Vec<Self>) {
        let mut seen = Vec::new();
        for choice in 0..MOST_CHOICES {
            let mut chosen = self.clone();
            chosen.answers.push(choice);
            chosen.tick(Controls::NONE);
            chosen.tick(Button::JUMP);
            // The cursor has gone round if the same comes of it again.
            let result = chosen.game.stable_hash();
            if seen.contains(&result) || outcomes.len() >= MOST_OUTCOMES {
                break;
            }
            seen.push(result);
            chosen.talk(outcomes);
            self.tick(Controls::NONE);
            self.tick(Button::DOWN);
        }
    }
}

/// The inputs that have done each step from each spot, and the places that it has failed from.
#[derive(Default)]
pub(super) struct Legs {
    /// Each with whether tight jumps were gone round.
    known: BTreeMap<(usize, u64, u64), Vec<(Recording, bool)>>,
    failed: BTreeMap<(usize, u64), Vec<(u64, Effort)>>,
}

impl<R: Rules> Solver<'_, R> {
    /// All that may come of `step`; nothing if it cannot be done.
    pub(super) fn play(&mut self, state: usize, step: &Step, outlook: &Outlook) -> Vec<Leg<R>> {
        let legs = match step.sort {
            Sort::Hint(index) => self.play_hint(state, index),
            _ => self.walk(state, step, outlook).into_iter().collect(),
        };
        let mut outcomes = Vec::new();
        for mut leg in legs {
            if step.errand().is_some_and(|it| it.deed == Deed::Use) && !leg.game.status().is_waiting
            {
                leg.tick(Controls::NONE);
                leg.tick(Button::UP);
                leg.tick(Controls::NONE);
            }
            leg.talk(&mut outcomes);
        }
        for leg in &mut outcomes {
            let mut rested = leg.clone();
            rested.settle();
            let has_died = |it: &Leg<R>| {
                (it.game.status().body.center() - leg.game.status().body.center()).x.abs()
                    > 2 * it.game.status().body.w
            };
            // Standing still may be deadly where going on is not.
            if leg.game.status().outcome == Outcome::Dead
                || !has_footing(&leg.game.status())
                || !has_died(&rested)
            {
                *leg = rested;
            }
        }
        outcomes.retain(|leg| !leg.game.status().is_waiting);
        outcomes
    }

    fn walk(&mut self, state: usize, step: &Step, outlook: &Outlook) -> Option<Leg<R>> {
        let (own, mut ban) = (&self.states[state], self.ban_in(self.states[state].site));
        let (site, chart, place, body) = (own.site, own.chart, own.place, own.game.status().body);
        own.game.rules().errands(&mut |it| {
            let is_other = step.errand().is_none_or(|own| own.id != it.id);
            ban.rects.extend(
                (it.deed == Deed::Buy && is_other && !it.rect.overlaps(body)).then_some(it.rect),
            );
        });
        let spot = (site, step.key, body.stable_hash());
        let charted = self.world.charts[chart]
            .survey
            .visited
            .endings
            .iter()
            .filter(|it| it.task == step.task && it.from == body);
        let charted: Vec<_> = charted.map(|it| it.inputs.clone()).collect();
        let known = self.legs.known.get(&spot).into_iter().flatten();
        let known = known.filter(|&&(_, is_fair)| is_fair || !self.minds_slack);
        if let Some(leg) =
            known.rev().find_map(|(inputs, _)| self.replay(state, step.task, inputs, &ban))
        {
            return Some(leg);
        }

        let attempt = (chart, (step.key, &ban.rects).stable_hash());
        for (from, effort) in self.legs.failed.get(&attempt).cloned().unwrap_or_default() {
            if effort >= self.effort && self.world.charts[chart].leads(from, place) {
                return None;
            }
        }
        let first = charted
            .into_iter()
            .find(|inputs| self.replay(state, step.task, inputs, &ban).is_some());
        let Some(inputs) = self.find_inputs(state, step, outlook, ban.clone(), first) else {
            self.legs.failed.entry(attempt).or_default().push((place, self.effort));
            return None;
        };
        let leg = self.replay(state, step.task, &inputs, &ban);
        self.legs.known.entry(spot).or_default().push((inputs, self.minds_slack));
        leg
    }

    /// Prefers a way that can be come back from, and that has no tight jump.
    fn find_inputs(
        &mut self,
        state: usize,
        step: &Step,
        outlook: &Outlook,
        mut ban: Ban,
        first: Option<Recording>,
    ) -> Option<Recording> {
        let (mut home, tile) = (None, self.world.sites[self.states[state].site].atlas.tile);
        let mut best =
            first.or_else(|| self.search(state, step.task, ban.clone(), None, self.effort))?;
        let end = self.replay(state, step.task, &best, &ban)?.game.status().body.bottom_center()
            - (0, 1).into();
        let cell = self.world.sites[self.states[state].site].atlas.grid.index(end);
        if step.errand().is_some()
            && !cell.is_some_and(|it| outlook.home.contains(&place_key(0, it)))
        {
            let other = self.search(state, step.task, ban.clone(), Some(outlook), Effort::Quick);
            home = other.as_ref().map(|_| outlook);
            best = other.unwrap_or(best);
        }
        let game = self.states[state].game.rules().clone();
        let tightest = |inputs: &Recording| {
            slack::tightest(&slack::presses(game.clone(), inputs.iter(), tile, Press::FAIR))
                .filter(|it| it.ticks < Press::FAIR)
        };
        let mut last = self.minds_slack.then(|| tightest(&best)).flatten();
        let mut least = last.map_or(Press::FAIR, |press| press.ticks);
        for _ in 0..MOST_REROUTES {
            let Some(Press { hop: [from, to], .. }) = last else { break };
            ban.add_hop(from, to, tile);
            let Some(other) = self.search(state, step.task, ban.clone(), home, Effort::Quick)
            else {
                break;
            };
            last = tightest(&other);
            if last.is_none_or(|press| press.ticks > least) {
                (best, least) = (other, last.map_or(Press::FAIR, |press| press.ticks));
            }
        }
        Some(best)
    }

    fn search(
        &mut self,
        state: usize,
        task: Task,
        ban: Ban,
        home: Option<&Outlook>,
        effort: Effort,
    ) -> Option<Recording> {
        let (own, world) = (&self.states[state], &mut self.world);
        let ways = Some(clues_of(own.game.rules()).ways_hash(false));
        let quest = Quest { ban, ways, task: Some(task), home: home.map(|it| it.home.clone()) };
        let mut survey = Survey::new(
            world.sites[own.site].atlas.clone(),
            world.workers.clone(),
            own.game.rules().clone(),
            quest,
        );
        let mut passes = Passes::new(&survey, world.settings.effort);
        // A fight is nothing but trials.
        let patience = if matches!(task.goal, Aim::Beat(_)) {
            effort.steps().saturating_mul(4)
        } else {
            effort.steps()
        };
        while survey.visited.win.is_none()
            && !world.is_stopped
            && !passes.is_stale(&survey, patience)
        {
            let steps = survey.visited.steps;
            if !passes.round(&mut survey) {
                break;
            }
            world.spend(survey.visited.steps - steps, survey.first.rule_errors());
        }
        survey.visited.win.take()
    }

    /// Plays `inputs` from a state, if they do the task. It stops early at a question.
    fn replay(&self, state: usize, task: Task, inputs: &Recording, ban: &Ban) -> Option<Leg<R>> {
        let (mut leg, mut has_done) = (Leg::from(&self.states[state].game), false);
        let ways = |game: &Game<R>| clues_of(game.rules()).ways_hash(false);
        let mut before: Rect = leg.game.status().body;
        for controls in inputs.iter() {
            let (events, status) = (leg.tick(controls), leg.game.rules().status());
            if ban.is_pressed(controls) || ban.is_touched(status.body, &events) {
                return None;
            }
            has_done |= task.is_done(
                leg.game.rules(),
                &status,
                std::mem::replace(&mut before, status.body),
                &events,
            );
            if status.is_waiting && leg.is_asked() || leg.game.departure().is_some() {
                return Some(leg).filter(|_| has_done || status.is_waiting);
            } else if status.outcome == Outcome::Dead {
                return Some(leg).filter(|_| task.goal == Aim::Die);
            }
        }
        let status = leg.game.status();
        has_done |= task.goal == Aim::Change(ways(&leg.game))
            || task.is_done(leg.game.rules(), &status, before, &[]);
        (has_done && has_footing(&status)).then_some(leg)
    }
}
