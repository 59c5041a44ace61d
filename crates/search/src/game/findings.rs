//! Runs the searches of a whole game in turn, and gathers what they found.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Object};
use pixelpond_rules::{Deed, Event, Game, Levels, Purpose, Recording, Rules};

use super::solver::{Abstinence, Mode, Solver, Verdict};
use super::state::Effect;
use super::steps::{Sort, Step};
use super::world::{Chart, Effort};
use super::{GameReport, Milestone, Room, SoftLock};
use crate::quest::Ban;
use crate::review::{given_buttons, is_opener};
use crate::slack::{self, Press};
use crate::{End, Goal, Missed, Skipped};

/// Only so many things are tried without.
const MOST_TRIALS: usize = 48;

impl<R: Rules> Solver<'_, R> {
    pub(super) fn report(&mut self) -> GameReport {
        let is_quick = self.world.settings.goal == Goal::Route;
        let (mode, mut first) = (if is_quick { Mode::Finish } else { Mode::Whole }, self.begin());
        let mut verdict = self.solve(first, mode);
        let has_missed = self.world.sites.iter().any(|site| {
            site.touched.iter().zip(&site.atlas.is_walled_in).any(|(is, walled)| !is && !walled)
        });
        if !matches!(verdict, Verdict::Wins(_)) || has_missed && !is_quick {
            (self.effort, self.world.doing) = (Effort::Full, "trying harder");
            self.minds_slack = true;
            let again = self.begin();
            if let Verdict::Wins(win) = self.solve(again, mode) {
                (verdict, first) = (Verdict::Wins(win), again);
            }
            self.effort = Effort::Quick;
        }
        let (win, explored) = (
            if let Verdict::Wins(win) = verdict { Some(win) } else { None },
            first..self.states.len(),
        );
        let route = win.and_then(|win| self.recording(win));
        let (way, order, skipped, soft_locks) = Default::default();
        let mut report = GameReport {
            route,
            rooms: Vec::new(),
            way,
            order,
            skipped,
            soft_locks,
            blocked: None,
            remedy: None,
            states: 0,
            steps: 0,
            end: None,
        };
        let mut stuck = Vec::new();
        if let Some(win) = win.filter(|_| report.route.is_some() && !is_quick) {
            self.world.doing = "looking for soft locks";
            for end in self.dead_ends(explored.clone(), win) {
                let state = &self.states[end.state];
                let (room, body, after) = (
                    state.site,
                    state.game.status().body,
                    state.step.as_ref().map(|it| it.in_words()),
                );
                let at = state
                    .step
                    .as_ref()
                    .filter(|it| it.errand().is_some() && !state.has_entered)
                    .map_or(body, |it| it.task.rect)
                    .center();
                match end.saved.and_then(|it| self.recording(it)) {
                    Some(recording) => report.soft_locks.push(SoftLock {
                        room,
                        at,
                        after: after.unwrap_or_default(),
                        recording,
                    }),
                    None => stuck.push((room, body)),
                }
            }
            self.world.doing = "looking for ways round";
            self.try_without(explored, win, &mut report);
        }
        report.rooms = (0..self.world.sites.len()).map(|site| self.room(site, &stuck)).collect();
        match win.filter(|_| report.route.is_some()) {
            Some(win) => self.trace(win, is_quick, &mut report),
            None => report.blocked = self.blocked(&report.rooms),
        }
        (report.states, report.steps) = (self.world.states, self.world.steps);
        let is_finished = !self.world.is_stopped && !matches!(verdict, Verdict::Unknown);
        report.end = if self.world.is_full {
            Some(End::MemoryLimit)
        } else {
            is_finished.then_some(End::Finished)
        };
        report
    }

    /// The inputs that lead to a state, if a new game that is played with them does get there.
    fn recording(&mut self, last: usize) -> Option<Recording> {
        let mut inputs: Recording =
            self.lineage(last).into_iter().flat_map(|it| self.states[it].leg.iter()).collect();
        let (first, own) = (Game::<R>::start(self.world.level(0)), &self.states[last]);
        let mut wanted = own.game.clone();
        // A door is gone through with the next tick.
        if own.has_entered {
            inputs.push(Default::default());
            wanted.step(&[Default::default()], &mut Vec::new());
        }
        inputs.seal_whole_game(&first, &wanted);
        let replay = inputs.replay_game::<R>(
            first.level(),
            &mut Levels::new(self.world.source),
            |_, _, _| {},
        );
        replay.is_ok_and(|it| it.ends_as_recorded == Some(true)).then_some(inputs)
    }

    /// Tells what must be got from what can be skipped.
    fn try_without(
        &mut self,
        explored: std::ops::Range<usize>,
        win: usize,
        report: &mut GameReport,
    ) {
        let (line, mut seen, mut wins) = (self.lineage(win), Vec::new(), vec![win]);
        for state in line.iter().copied().chain(explored).collect::<Vec<_>>() {
            let own = &self.states[state];
            let Some((parent, step)) = own.parent.map(|it| &self.states[it]).zip(own.step.clone())
            else {
                continue;
            };
            let (site, key, errand) = (parent.site, step.feat_key(), step.errand());
            let object = errand.and_then(|it| self.world.level(site).object(it.object?));
            // A chart also sees a gained move as a change, which is no second thing to skip.
            let is_named = errand.is_some() && own.holdings.moves != parent.holdings.moves
                || object.is_some_and(is_opener);
            let is_gate = object.is_some_and(|it| it.kind() == Some(Kind::Gate));
            let is_turn = matches!(own.effect, Effect::Gain | Effect::Loss)
                && !is_gate
                && (is_named || line.contains(&state));
            if !is_turn || seen.contains(&(site, key)) || seen.len() >= MOST_TRIALS {
                continue;
            }
            seen.push((site, key));
            let thing = object.map_or_else(
                || Missed { id: 0, kind: Kind::Actor, name: step.name(), rect: step.task.rect },
                Missed::of,
            );
            let is_placed = errand.is_some_and(|it| {
                matches!(it.deed, Deed::Buy | Deed::Touch) && step.answers.is_empty()
            });
            let without = Abstinence {
                site,
                feat: Some(key),
                rect: is_placed.then_some(step.task.rect),
                ..Abstinence::default()
            };
            match self.win_without(without, &mut wins) {
                Some(other) if is_named => report.skipped.extend(
                    self.recording(other).map(|recording| (site, Skipped { thing, recording })),
                ),
                None if line.contains(&state) && !self.world.is_stopped => {
                    report.order.push(self.milestone(site, state, &step));
                }
                _ => {}
            }
        }
        for site in 0..self.world.sites.len() {
            // A button that the whole game has is not this room's lesson.
            let given = given_buttons::<R>(self.world.level(site)).into_iter();
            let settings = self.world.level(site).settings();
            let is_own = |kind| if kind == Kind::Cube { settings.cube } else { settings.squares } != Some(true);
            for (thing, buttons) in given
                .filter(|(it, _)| {
                    is_own(it.kind) && line.iter().any(|&it| self.states[it].site == site)
                })
                .collect::<Vec<_>>()
            {
                let other = self
                    .win_without(Abstinence { site, buttons, ..Abstinence::default() }, &mut wins);
                report.skipped.extend(
                    other
                        .and_then(|it| self.recording(it))
                        .map(|recording| (site, Skipped { thing, recording })),
                );
            }
        }
    }

    /// A step that is no errand is called after the last thing that it has pressed or broken.
    fn milestone(&self, room: usize, state: usize, step: &Step) -> Milestone {
        let (own, mut events) = (&self.states[state], Vec::new());
        if let Some(parent) = own.parent.filter(|_| step.errand().is_none()) {
            let mut game = self.states[parent].game.clone();
            own.leg.iter().for_each(|controls| game.step(&[controls], &mut events));
        }
        let names = [Event::SWITCH, Event::DEFEAT, Event::CRUMBLE];
        let mut changes = events.iter().rev().filter(|it| names.contains(&it.name));
        let objects = self.world.level(room).objects();
        let is_cause = |object: &Object, event: &Event| {
            object.rect.contains(event.at)
                && matches!(object.kind(), Some(Kind::Switch | Kind::Actor))
        };
        match changes.find_map(|event| objects.iter().find(|it| is_cause(it, event))) {
            Some(object) => {
                let name = if object.name.is_empty() { &object.class } else { &object.name };
                Milestone { room, name: name.clone(), at: object.rect.center() }
            }
            None => Milestone { room, name: step.name(), at: step.task.rect.center() },
        }
    }

    /// One of `wins` that does without a thing, or else a new one.
    fn win_without(&mut self, without: Abstinence, wins: &mut Vec<usize>) -> Option<usize> {
        let does_without = |&state: &usize| {
            let own = &self.states[state];
            own.parent.is_none_or(|it| self.states[it].site != without.site)
                || own.step.as_ref().is_none_or(|it| Some(it.feat_key()) != without.feat)
                    && own.leg.iter().all(|it| it.to_bits() & without.buttons.to_bits() == 0)
                    && own
                        .parent
                        .zip(without.rect)
                        .is_none_or(|(it, rect)| !touches(&self.states[it].game, &own.leg, rect))
        };
        if let Some(&known) = wins.iter().find(|&&win| self.lineage(win).iter().all(does_without)) {
            return Some(known);
        }
        self.without = Some(without);
        let first = self.begin();
        let verdict = self.solve(first, Mode::Finish);
        self.without = None;
        let Verdict::Wins(win) = verdict else {
            self.states.truncate(first);
            return None;
        };
        Some(*wins.push_mut(win))
    }

    fn room(&self, index: usize, stuck: &[(usize, Rect)]) -> Room {
        let site = &self.world.sites[index];
        let (atlas, reached) =
            (&site.atlas, site.reached.as_ref().map(|it| it.runs()).unwrap_or_default());
        // An exit that was stood at may have been shut.
        let is_reached = |thing: u32| match atlas.leads_out(thing) {
            true => self.used.contains(&(index, atlas.thing(thing).rect.into())),
            false => site.touched[thing as usize],
        };
        let unvisited = atlas
            .level
            .rooms()
            .iter()
            .filter(|room| !reached.iter().any(|it| it.overlaps(room.bounds)));
        let is_open = |thing: &u32| {
            let is_gone_through = |chart: &Chart<R>| {
                chart.site == index
                    && chart
                        .survey
                        .visited
                        .endings
                        .iter()
                        .any(|it| it.task.rect == atlas.thing(*thing).rect)
            };
            atlas.is(*thing, Purpose::Exit) && self.world.charts.iter().any(is_gone_through)
        };
        Room {
            level: atlas.level.clone(),
            unvisited: unvisited.map(|room| room.name.clone()).collect(),
            reached,
            unreached: atlas
                .things()
                .filter(|&it| !is_reached(it) && !is_open(&it))
                .map(|it| Missed::of(atlas.thing(it)))
                .collect(),
            stuck: stuck.iter().filter(|it| it.0 == index).map(|it| it.1).collect(),
            stays: Vec::new(),
        }
    }

    /// Follows the route from room to room.
    fn trace(&self, win: usize, is_quick: bool, report: &mut GameReport) {
        let line = self.lineage(win);
        let mut rest = &line[..];
        while let [entry, after @ ..] = rest
            && !after.is_empty()
        {
            let count = after
                .iter()
                .position(|&it| self.states[it].has_entered)
                .map_or(after.len(), |it| it + 1);
            let (state, inputs) = (&self.states[*entry], || {
                after[..count].iter().flat_map(|&it| self.states[it].leg.iter())
            });
            let mut game = state.game.clone();
            let path: Vec<Point> = inputs()
                .map(|controls| {
                    game.step(&[controls], &mut Vec::new());
                    game.status().body.center()
                })
                .collect();
            let (tile, mut presses, mut ticks) =
                (self.world.sites[state.site].atlas.tile, Vec::new(), 0);
            for pair in rest[..=count].windows(2).filter(|_| !is_quick) {
                let (from, leg) =
                    (self.states[pair[0]].game.rules().clone(), &self.states[pair[1]].leg);
                // What a hint shows is the designer's own play.
                if self.states[pair[1]]
                    .step
                    .as_ref()
                    .is_none_or(|it| !matches!(it.sort, Sort::Hint(_)))
                {
                    let own = slack::presses(from, leg.iter(), tile, Press::EASY).into_iter();
                    presses.extend(
                        own.map(|it| Press { span: it.span.map(|tick| tick + ticks), ..it }),
                    );
                }
                ticks += leg.ticks() as usize;
            }
            report.way.push(state.site);
            report.rooms[state.site].stays.push((path, presses));
            rest = &rest[count..];
        }
    }

    /// The first exit that was not got through, of those that lead to somewhere new or to the ending.
    fn blocked(&self, rooms: &[Room]) -> Option<(usize, Missed, Point)> {
        let visited = rooms.iter().enumerate().rev().filter(|(_, room)| !room.reached.is_empty());
        let shut = visited.flat_map(|(site, room)| {
            room.unreached.iter().filter(|it| it.kind == Kind::Exit).map(move |it| (site, it))
        });
        let (site, exit) = shut.min_by_key(|&(site, exit)| {
            let level = &rooms[site].level;
            let next = level.after(self.world.source, level.object(exit.id)).ok().flatten();
            next.is_some_and(|next| {
                rooms.iter().any(|it| {
                    it.level.path() == next.path
                        && next.level.as_ref().is_none_or(|name| it.level.has_room(name))
                        && !it.reached.is_empty()
                })
            })
        })?;
        let own = &self.world.sites[site];
        Some((
            site,
            exit.clone(),
            crate::report::nearest(&own.atlas, own.reached.as_ref()?, &[exit.rect])?,
        ))
    }
}

fn touches<R: Rules>(game: &Game<R>, inputs: &Recording, rect: Rect) -> bool {
    let (mut game, ban) = (game.clone(), Ban { rects: vec![rect], ..Ban::default() });
    inputs.iter().any(|controls| {
        let mut events = Vec::new();
        game.step(&[controls], &mut events);
        ban.is_touched(game.status().body, &events)
    })
}
