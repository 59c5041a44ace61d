//! Plays ticks for one job, and notes all that is new. It only reads the visited, so any number of
//! scouts can work at once and the result does not depend on which is first.

use pixelpond_geom::{Point, Rect, StableHash};
use pixelpond_level::Object;

use crate::atlas::Atlas;
use crate::finds::{Finds, Foothold};
use crate::keys::KeySet;
use crate::places::{DEATH, ENDING, link_key, place_key};
use crate::quest::{Aim, Quest, Task};
use crate::run::{Run, Stance, clues_of, has_finished};
use crate::visited::Visited;
use pixelpond_rules::{Button, Clues, Controls, Event, Outcome, Purpose, Rules};

/// A talk that goes round and round is given up after this many ticks.
const MOST_TAPS: usize = 512;

pub(crate) struct Expander<'a, R> {
    pub atlas: &'a Atlas,
    pub visited: &'a Visited<R>,
    quest: &'a Quest,
    pub finds: Finds<R>,
    /// Whether a known position is worth keeping again for another gait.
    keeps_gaits: bool,
    /// While this is `Some`, it gathers the footholds that are new to this job, known or not.
    pub leads: Option<(KeySet, Vec<Run<R>>)>,
    noted: KeySet,
    events: Vec<Event>,
    last_traced: Option<usize>,
    last_passed: (u64, usize),
}

impl<'a, R: Rules> Expander<'a, R> {
    pub fn new(
        atlas: &'a Atlas,
        visited: &'a Visited<R>,
        quest: &'a Quest,
        keeps_gaits: bool,
    ) -> Self {
        let (finds, noted, events, last_passed) = Default::default();
        Self {
            atlas,
            visited,
            quest,
            finds,
            keeps_gaits,
            leads: None,
            noted,
            events,
            last_traced: None,
            last_passed,
        }
    }

    /// The game's clues, less the buttons that are banned.
    pub fn clues(&self, run: &Run<R>) -> Clues {
        let mut clues = clues_of(&run.game);
        let banned = self.atlas.buttons.iter().filter(|&&it| self.quest.ban.buttons.holds(it));
        banned.for_each(|&button| clues.ignore(button));
        clues
    }

    pub fn progress(&self, run: &Run<R>, clues: &Clues) -> u64 {
        self.visited.progress(clues, self.quest.counts_tallies()) ^ u64::from(run.has_done)
    }

    /// Plays one tick. `None` means that the run is over: won, dead, done, banned or far outside the
    /// level.
    pub fn tick(&mut self, run: &mut Run<R>, controls: Controls) -> Option<()> {
        let (before, is_change, ban) = (run.status.body, controls != run.held, &self.quest.ban);
        self.events.clear();
        run.game.step(&[controls], &mut self.events);
        run.status = run.game.status();
        run.record(controls);
        self.finds.steps += 1;
        if run.status.is_waiting {
            self.turn_pages(run);
        }
        if ban.is_pressed(controls) || ban.is_touched(run.status.body, &self.events) {
            return None;
        }
        if let Some(task) = self.quest.task.as_ref().filter(|_| !run.has_done) {
            run.has_done = task.is_done(&run.game, &run.status, before, &self.events);
            run.stance = run.stance.filter(|_| !run.has_done);
        }

        let cell = self.atlas.grid.index(run.status.body.center());
        if let Some(cell) = cell.filter(|_| run.status.outcome != Outcome::Dead) {
            self.trace(run.status.body);
            self.touch(run, before, cell);
            self.pass(run.place, cell);
        }
        if run.status.outcome != Outcome::Playing || cell.is_none() {
            self.end(run, before);
            return None;
        }
        let stance = run.has_footing().then(|| run.stance_now(self.atlas));
        if let Some(now) = stance {
            let feet = run.status.body.bottom_center();
            if ban.has_hop(std::mem::replace(&mut run.takeoff, feet), feet) && run.stance.is_none()
            {
                return None;
            }
            if stance != run.stance || is_change || !self.events.is_empty() {
                self.note(run, now)?;
            }
        }
        run.stance = stance;
        Some(())
    }

    /// Reads a talk to its end, taking each first choice.
    #[cold]
    fn turn_pages(&mut self, run: &mut Run<R>) {
        let taps = [Controls::NONE, Button::JUMP.into()].into_iter().cycle().take(MOST_TAPS);
        for controls in taps {
            run.game.step(&[controls], &mut self.events);
            run.status = run.game.status();
            run.record(controls);
            self.finds.steps += 1;
            if !run.status.is_waiting {
                break;
            }
        }
    }

    pub fn hold(&mut self, run: &mut Run<R>, controls: Controls, ticks: i32) -> Option<()> {
        (0..ticks).try_for_each(|_| self.tick(run, controls))
    }

    /// How many footholds it has kept, to tell whether a move is getting anywhere.
    pub fn kept(&self) -> usize {
        self.finds.footholds.len() + self.leads.as_ref().map_or(0, |(seen, _)| seen.len())
    }

    /// Keeps the run if no state like it has been kept. `None` as for [`tick`](Self::tick).
    pub fn note(&mut self, run: &mut Run<R>, stance: Stance) -> Option<()> {
        let Some(cell) = self.atlas.grid.index(run.sole()) else { return Some(()) };
        let clues = clues_of(&run.game);
        if let Some(ways) = self.quest.ways {
            self.keep_to_the_quest(run, ways, clues.ways_hash(false), cell)?;
        }
        run.progress = self.progress(run, &clues);
        let place = place_key(run.progress, cell);
        if let Some(thing) = run.carried.take() {
            self.visit(thing, place);
        }
        let from = std::mem::replace(&mut run.place, place);
        if from != place {
            if !self.visited.places.has(place) && self.noted.insert(place) {
                self.finds.places.push((place, cell));
            }
            self.link(from, place);
        }
        // A lift passes each point both ways, and the two lead to different things.
        let is_carried = stance.gait == Some(0) && run.held == Controls::NONE;
        let before =
            run.stance.replace(stance).filter(|before| is_carried && before.gait == Some(0));
        let drift = before.map_or(Point::ZERO, |before| stance.at - before.at);
        let position = (run.progress, stance.at).stable_hash();
        let moving = stance.gait.map_or(position, |gait| (position, gait, drift).stable_hash());
        if let Some((seen, leads)) = &mut self.leads
            && seen.insert(position) | seen.insert(moving)
        {
            leads.push(run.clone());
        }
        let mut is_new = |key| !self.visited.seen.contains(&key) && self.noted.insert(key);
        if is_new(position) | (self.keeps_gaits && is_new(moving)) {
            self.finds.footholds.push(Foothold { run: run.clone(), keys: [position, moving] });
        }
        Some(())
    }

    /// Ends a run that has footing, if it has done its task or has changed the ways unasked.
    fn keep_to_the_quest(
        &mut self,
        run: &mut Run<R>,
        ways: u64,
        now: u64,
        cell: usize,
    ) -> Option<()> {
        run.has_done |= self.quest.task.is_some_and(|task| task.goal == Aim::Change(now));
        if run.has_done {
            let is_home =
                self.quest.home.as_ref().is_none_or(|home| home.contains(&place_key(0, cell)));
            return if is_home { self.win(run) } else { Some(()) };
        }
        if now != ways && self.quest.is_chart() {
            self.note_ending(run, Task { goal: Aim::Change(now), rect: run.status.body });
        }
        (now == ways).then_some(())
    }

    fn win(&mut self, run: &Run<R>) -> Option<()> {
        if self.finds.win.as_ref().is_none_or(|best| run.cost < best.cost) {
            self.finds.win = Some(run.clone());
        }
        None
    }

    fn note_ending(&mut self, run: &Run<R>, task: Task) {
        let key = task.key();
        self.link(run.place, key);
        self.link(key, ENDING);
        if !self.visited.endings.iter().any(|it| it.task.key() == key) && self.noted.insert(key) {
            self.finds.endings.push((task, run.clone()));
        }
    }

    fn link(&mut self, from: u64, to: u64) {
        if !self.visited.places.has_link(from, to) {
            self.finds.links.push((from, to));
        }
    }

    fn visit(&mut self, from: u64, to: u64) {
        if !self.visited.visits.has_link(from, to) {
            self.finds.visits.push((from, to));
        }
    }

    #[inline]
    fn pass(&mut self, place: u64, cell: usize) {
        if self.quest.is_chart()
            && std::mem::replace(&mut self.last_passed, (place, cell)) != (place, cell)
            && !self.visited.passed.contains(&link_key(place, cell as u64))
        {
            self.finds.passes.push((place, cell));
        }
    }

    fn end(&mut self, run: &Run<R>, before: Rect) {
        let is_won = run.status.outcome == Outcome::Won;
        let ending = if is_won { ENDING } else { DEATH };
        self.link(run.place, ending);
        run.carried.into_iter().for_each(|thing| self.visit(thing, ending));
        let has_won = match self.quest.task {
            Some(task) => run.has_done && (is_won || task.goal == Aim::Die),
            None => is_won && !self.quest.is_chart() && has_finished(&run.game, &self.atlas.level),
        };
        if has_won {
            self.win(run);
        } else if is_won && self.quest.is_chart() {
            let (atlas, swept) = (self.atlas, run.status.body.union(before));
            let exits = atlas
                .things()
                .filter(|&it| atlas.is(it, Purpose::Exit))
                .map(|it| atlas.thing(it).rect);
            if let Some(rect) = exits.into_iter().find(|rect| rect.overlaps(swept)) {
                self.note_ending(run, Task { goal: Aim::Leave, rect });
            }
        }
    }

    #[inline]
    fn trace(&mut self, body: Rect) {
        let reached = &self.visited.reached;
        let middle = reached.index(body.center());
        if std::mem::replace(&mut self.last_traced, middle) != middle {
            let [head, feet] = [body.y + body.h / 4, body.bottom() - 1]
                .map(|y| reached.index(Point::new(body.center().x, y)));
            let cells = [middle, head, feet].into_iter().flatten();
            self.finds.reached.extend(cells.filter(|&cell| !reached.cells[cell]));
        }
    }

    #[inline]
    fn touch(&mut self, run: &mut Run<R>, before: Rect, cell: usize) {
        let (atlas, body) = (self.atlas, run.status.body);
        // A teleport takes the body far from where it was.
        let has_jumped = self.events.iter().any(|event| event.name == Event::DOOR);
        let left = atlas.grid.index(before.center()).filter(|_| has_jumped);
        for &thing in
            atlas.things_near(cell).iter().chain(left.map_or(&[][..], |it| atlas.things_near(it)))
        {
            let (object, is_known) = (atlas.thing(thing), self.visited.touched[thing as usize]);
            let is_touched = match atlas.is(thing, Purpose::Exit) {
                true if is_known => continue,
                // A chart's exit may be shut for now, and no search of the ground would change that.
                true if has_jumped || self.quest.is_chart() => {
                    [before.grown(body.w, body.h / 2), body]
                        .iter()
                        .skip(usize::from(!has_jumped))
                        .any(|&it| overlaps(object, it))
                }
                true => run.status.outcome == Outcome::Won && overlaps(object, body.union(before)),
                false => overlaps(object, body),
            };
            if is_touched && !is_known && !self.finds.touched.contains(&thing) {
                self.finds.touched.push(thing);
            }
            if is_touched && self.quest.ways.is_none() && !atlas.is(thing, Purpose::Exit) {
                let key = atlas.key(thing);
                let from = run.carried.replace(key).unwrap_or(run.place);
                (from != key).then(|| self.visit(from, key));
            }
        }
        // These catch what is only grazed between two ticks, or is pressed by something else.
        let names = [Event::PICKUP, Event::KEY, Event::CHECKPOINT, Event::SWITCH];
        for event in self.events.iter().filter(|event| names.contains(&event.name)) {
            let near = atlas.grid.index(event.at).map_or(&[][..], |cell| atlas.things_near(cell));
            let is_it = |thing: &&u32| {
                !self.visited.touched[**thing as usize]
                    && !atlas.is(**thing, Purpose::Exit)
                    && atlas.thing(**thing).rect.center() == event.at
            };
            self.finds.touched.extend(near.iter().filter(is_it));
        }
    }
}

fn overlaps(object: &Object, body: Rect) -> bool {
    let place = object.rect.position();
    object.rect.overlaps(body)
        && object.mask().is_none_or(|mask| mask.at_point(place).overlaps_rect(body))
}
