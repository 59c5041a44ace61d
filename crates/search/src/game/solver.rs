//! Searches the states of the story, the richest first.
//!
//! A state is dropped if one that has been explored is as good: in the same chart, able to get to its
//! place, and with as much of everything. So coins cost a step each, and not a state for each subset.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use pixelpond_geom::Rect;
use pixelpond_rules::{Controls, Deed, Game, Recording, Rules};

use super::hints::{self, Stay};
use super::legs::{Leg, Legs};
use super::state::{Effect, Feat, Holdings, State};
use super::steps::{Outlook, Sort, Step};
use super::world::{Effort, World};
use crate::places::place_key;
use crate::quest::Ban;

/// A prize that comes back is taken again so often at most, and a thing is paid for so often.
const MOST_REPEATS: u32 = 12;
const MOST_PURCHASES: u32 = 6;
/// One search of the story gives up after so many states.
const MOST_STATES: usize = 4000;
const MOST_STRICT_STATES: usize = 600;

/// What a run must do without.
#[derive(Clone, Default)]
pub(super) struct Abstinence {
    pub site: usize,
    pub feat: Option<u64>,
    pub rect: Option<Rect>,
    pub buttons: Controls,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Goes on past the ending, until nothing is left to try.
    Whole,
    /// Stops at the ending.
    Finish,
    /// Also stops at a state that is as good as one which is known to win.
    Prove,
}

pub(super) enum Verdict {
    /// With the state at which it stopped.
    Wins(usize),
    /// With all the states that were tried.
    Fails(Vec<usize>),
    Unknown,
}

struct Open {
    state: usize,
    /// What is left to try from it, the next last.
    todo: Option<(Vec<Step>, Outlook)>,
}

pub(super) struct Solver<'a, R> {
    pub world: World<'a, R>,
    pub states: Vec<State<R>>,
    pub legs: Legs,
    pub hints: Vec<Stay>,
    pub effort: Effort,
    pub without: Option<Abstinence>,
    /// Whether tight jumps are gone round. Only the route needs that, so the first win ends it.
    pub minds_slack: bool,
    /// The states that are known to lead to the ending, by their charts.
    winners: BTreeMap<usize, Vec<usize>>,
    /// The exits that have been gone through, with their rooms.
    pub used: BTreeSet<(usize, [i32; 4])>,
}

impl<'a, R: Rules> Solver<'a, R> {
    pub fn new(mut world: World<'a, R>, hints: &[Recording]) -> Self {
        let hints = hints.iter().flat_map(|hint| hints::stays(&mut world, hint)).collect();
        let (states, legs, winners, used) = Default::default();
        Self {
            world,
            states,
            legs,
            hints,
            effort: Effort::Quick,
            without: None,
            minds_slack: true,
            winners,
            used,
        }
    }

    /// Adds the state of a new game.
    pub fn begin(&mut self) -> usize {
        let game = Game::<R>::start(self.world.level(0));
        let (chart, place) = self.world.locate(0, game.rules(), self.ban_in(0).buttons);
        let (holdings, feats) = (Arc::new(Holdings::of(&game)), Arc::default());
        self.states.push(State {
            game,
            parent: None,
            leg: Recording::default(),
            step: None,
            effect: Effect::Move,
            site: 0,
            chart,
            place,
            holdings,
            feats,
            repeats: 0,
            gains: 0,
            is_ending: false,
            has_entered: false,
            is_saved: false,
        });
        self.states.len() - 1
    }

    pub fn can_win(mut self) -> bool {
        self.minds_slack = false;
        let first = self.begin();
        matches!(self.solve(first, Mode::Finish), Verdict::Wins(_))
    }

    pub fn ban_in(&self, site: usize) -> Ban {
        let here = self.without.as_ref().filter(|it| it.site == site);
        here.map_or_else(Ban::default, |it| Ban {
            rects: Vec::from_iter(it.rect),
            buttons: it.buttons,
            ..Ban::default()
        })
    }

    /// First takes it that a flag which is set is no worse than one which is not, and then that it may be.
    pub fn solve(&mut self, from: usize, mode: Mode) -> Verdict {
        match self.explore(from, mode, false) {
            Verdict::Fails(tried)
                if tried.iter().any(|&it| {
                    !self.states[it].holdings.has_same_story(&self.states[from].holdings)
                }) =>
            {
                match self.explore(from, mode, true) {
                    Verdict::Wins(state) => Verdict::Wins(state),
                    _ => Verdict::Fails(tried),
                }
            }
            verdict => verdict,
        }
    }

    fn explore(&mut self, from: usize, mode: Mode, is_strict: bool) -> Verdict {
        let (mut opens, mut kept) = (
            vec![Open { state: from, todo: None }],
            BTreeMap::from([(self.states[from].chart, vec![from])]),
        );
        let (mut queue, mut win) = (BinaryHeap::from([(0, false, 0)]), None);
        let most = if is_strict { MOST_STRICT_STATES } else { MOST_STATES };
        while let Some(&(.., index)) = queue.peek() {
            if self.world.is_stopped || opens.len() > most {
                return win.map_or(Verdict::Unknown, Verdict::Wins);
            }
            let state = opens[index].state;
            let rivals = kept[&self.states[state].chart].clone();
            let is_outdone =
                rivals.into_iter().any(|it| it > state && self.covers(it, state, is_strict));
            if opens[index].todo.is_none() && !is_outdone {
                opens[index].todo = Some(self.agenda(state, mode == Mode::Prove && state == from));
            }
            let next = opens[index]
                .todo
                .as_mut()
                .filter(|_| !is_outdone)
                .and_then(|(steps, outlook)| Some((steps.pop()?, &*outlook)));
            let Some((step, outlook)) = next else {
                opens[index].todo = None;
                queue.pop();
                continue;
            };
            let children = self.take(state, &step, outlook);
            // A coin that can be come back from leaves nothing to be done without it.
            if children
                .iter()
                .any(|&it| self.states[it].effect == Effect::Prize && self.is_home(it, outlook))
            {
                queue.pop();
            }
            for child in children {
                if self.states[child].is_ending || mode == Mode::Prove && self.is_winner(child) {
                    self.note_winner(child);
                    (win, self.minds_slack) = (win.or(Some(child)), false);
                    continue;
                }
                let rivals = kept.entry(self.states[child].chart).or_default();
                if !rivals.clone().into_iter().any(|it| self.covers(it, child, is_strict)) {
                    rivals.push(child);
                    // What has lost something waits until the rest has been tried.
                    queue.push((
                        self.states[child].gains,
                        self.states[child].effect != Effect::Loss,
                        opens.len(),
                    ));
                    opens.push(Open { state: child, todo: None });
                }
            }
            if let Some(win) = win.filter(|_| mode != Mode::Whole) {
                return Verdict::Wins(win);
            }
        }
        win.map_or_else(|| Verdict::Fails(opens.iter().map(|it| it.state).collect()), Verdict::Wins)
    }

    /// With `turns_back`, the door that it has just come by is first, as the quickest proof.
    fn agenda(&mut self, state: usize, turns_back: bool) -> (Vec<Step>, Outlook) {
        let outlook = self.outlook(state);
        let (mut steps, own) = (self.steps(state, &outlook), &self.states[state]);
        let door = own
            .game
            .saved()
            .place(own.game.level())
            .map(|it| it.rect)
            .filter(|_| turns_back && own.is_saved);
        steps.sort_by_key(|step| Reverse(Some(step.task.rect) == door));
        steps.reverse();
        (steps, outlook)
    }

    fn is_home(&self, state: usize, outlook: &Outlook) -> bool {
        let State { chart, place, .. } = self.states[state];
        let cell = self.world.charts[chart].survey.visited.places.cell(place);
        cell.is_some_and(|cell| outlook.home.contains(&place_key(0, cell)))
    }

    /// Whether `better` can do all that `other` can. They are of one chart.
    pub fn covers(&mut self, better: usize, other: usize, is_strict: bool) -> bool {
        let (a, b) = (&self.states[better], &self.states[other]);
        let is_as_rich = a.holdings.is_as_rich_as(&b.holdings)
            || b.repeats > MOST_REPEATS && !b.holdings.remembers_more_than(&a.holdings);
        let has_story = if is_strict {
            a.holdings.has_same_story(&b.holdings)
        } else {
            a.holdings.has_flags_of(&b.holdings)
        };
        let (chart, from, to) = (a.chart, a.place, b.place);
        // A hint may fit only a game that has just come in.
        let has_chances = b.effect != Effect::Move
            || !b.is_saved
            || a.is_saved
            || self.hints_for(other).next().is_none();
        is_as_rich && has_story && has_chances && b.feats.iter().all(|feat| a.has_done(feat)) && {
            self.world.explore(chart, self.effort);
            self.world.charts[chart].leads(from, to)
        }
    }

    pub fn is_winner(&mut self, state: usize) -> bool {
        let winners = self.winners.get(&self.states[state].chart).cloned().unwrap_or_default();
        // It may have paid for more than the winner has, if it is still as rich.
        winners.into_iter().any(|it| self.covers(state, it, true))
    }

    pub fn note_winner(&mut self, state: usize) {
        let mut next = Some(state).filter(|_| self.without.is_none());
        while let Some(state) = next {
            let own = &self.states[state];
            let known = self.winners.entry(own.chart).or_default();
            if !own.is_ending && !known.contains(&state) {
                known.push(state);
            }
            next = own.parent;
        }
    }

    /// Plays a step, and adds the states that come of it.
    pub fn take(&mut self, state: usize, step: &Step, outlook: &Outlook) -> Vec<usize> {
        let legs = self.play(state, step, outlook);
        legs.into_iter().filter_map(|leg| self.add(state, step, leg)).collect()
    }

    pub fn add(
        &mut self,
        parent: usize,
        step: &Step,
        Leg { mut game, inputs, answers, has_saved }: Leg<R>,
    ) -> Option<usize> {
        let (step, before) = (Step { answers, ..step.clone() }, &self.states[parent]);
        let (from, old_chart, has_left) = (before.site, before.chart, game.departure().is_some());
        let holdings = Holdings::of(&game);
        let ways_changed = |game: &Game<R>| {
            let ways = crate::run::clues_of(game.rules()).ways_hash(false);
            self.world.charts[old_chart].survey.quest.ways != Some(ways)
        };
        let deed = step.errand().map(|it| it.deed);
        let effect = if holdings.has_lost(&before.holdings) {
            Effect::Loss
        } else if !holdings.has_same_story(&before.holdings)
            || deed != Some(Deed::Collect) && !has_left && ways_changed(&game)
        {
            Effect::Gain
        } else if deed == Some(Deed::Beat)
            || !has_left && deed.is_some() && holdings != *before.holdings
        {
            if deed == Some(Deed::Touch) && holdings.remembers_more_than(&before.holdings) {
                Effect::Gain
            } else {
                Effect::Prize
            }
        } else {
            Effect::Move
        };
        let (mut feats, key) = (before.feats.clone(), step.feat_key());
        let times =
            feats.range(Feat::Step(from, key, 0)..=Feat::Step(from, key, u32::MAX)).count() as u32;
        let is_forgone =
            self.without.as_ref().is_some_and(|it| it.site == from && it.feat == Some(key));
        if effect != Effect::Move && is_forgone || effect == Effect::Loss && times >= MOST_PURCHASES
        {
            return None;
        }
        // A foe that is beaten may leave no mark but what it drops.
        let is_new_foe = deed == Some(Deed::Beat) && times == 0;
        if effect == Effect::Loss || effect == Effect::Gain && times == 0 || is_new_foe {
            // What leaves a mark is known by that, however it was done.
            let mut marks = holdings
                .kept
                .difference(&before.holdings.kept)
                .map(|&it| Feat::Mark(it))
                .peekable();
            let own = marks.peek().is_none().then_some(Feat::Step(from, key, times));
            let is_paid =
                effect == Effect::Loss && (deed == Some(Deed::Buy) || !step.answers.is_empty());
            let payment = is_paid.then_some(Feat::Payment(from, key, times));
            Arc::make_mut(&mut feats).extend(marks.chain(own).chain(payment));
        }
        let is_repeat = !holdings.remembers_more_than(&before.holdings)
            && !before.holdings.is_as_rich_as(&holdings);
        let is_gain =
            matches!(effect, Effect::Gain | Effect::Prize) && (!is_repeat || feats != before.feats);
        let (repeats, gains) =
            (before.repeats + u32::from(is_repeat), before.gains + u32::from(is_gain));

        let site = if has_left { self.world.go_through(&mut game) } else { Some(from) };
        if self.world.error.is_some() {
            return None;
        }
        let (is_ending, site) = (site.is_none(), site.unwrap_or(from));
        if has_left {
            self.used
                .extend(matches!(step.sort, Sort::Exit).then_some((from, step.task.rect.into())));
            self.used.extend(game.saved().place(game.level()).map(|door| (site, door.rect.into())));
        }
        let (chart, place) = if is_ending {
            (old_chart, 0)
        } else {
            self.world.locate(site, game.rules(), self.ban_in(site).buttons)
        };
        self.world.states += 1;
        self.world.spend(inputs.ticks(), game.rules().rule_errors());
        self.states.push(State {
            game,
            parent: Some(parent),
            leg: inputs,
            step: Some(step),
            effect,
            site,
            chart,
            place,
            holdings: Arc::new(holdings),
            feats,
            repeats,
            gains,
            is_ending,
            has_entered: has_left && !is_ending,
            is_saved: has_left || has_saved,
        });
        Some(self.states.len() - 1)
    }

    /// The states from a new game to `last`.
    pub fn lineage(&self, last: usize) -> Vec<usize> {
        let mut line: Vec<_> =
            std::iter::successors(Some(last), |&it| self.states[it].parent).collect();
        line.reverse();
        line
    }
}
