//! Plays ticks for one job, and notes all that is new. It only reads the visited, so any number of
//! scouts can work at once and the result does not depend on which is first.

use pixelpond_geom::{Point, Rect, StableHash};
use pixelpond_level::Object;

use crate::atlas::Atlas;
use crate::finds::{Finds, Foothold};
use crate::keys::KeySet;
use crate::places::{ENDING, place_key};
use crate::run::{Run, Stance, clues_of, has_finished};
use crate::visited::Visited;
use pixelpond_rules::{Button, Controls, Event, Outcome, Purpose, Rules};

/// A talk that goes round and round is given up after this many ticks.
const MOST_TAPS: usize = 512;

pub(crate) struct Expander<'a, R> {
    pub atlas: &'a Atlas,
    pub visited: &'a Visited<R>,
    pub finds: Finds<R>,
    /// Whether a known position is worth keeping again for another gait.
    keeps_gaits: bool,
    /// While this is `Some`, it gathers the footholds that are new to this job, known or not.
    pub leads: Option<(KeySet, Vec<Run<R>>)>,
    noted: KeySet,
    events: Vec<Event>,
    last_traced: Option<usize>,
}

impl<'a, R: Rules> Expander<'a, R> {
    pub fn new(atlas: &'a Atlas, visited: &'a Visited<R>, keeps_gaits: bool) -> Self {
        let finds = Finds {
            steps: 0,
            footholds: Vec::new(),
            places: Vec::new(),
            links: Vec::new(),
            reached: Vec::new(),
            touched: Vec::new(),
            win: None,
        };
        let (noted, events) = (KeySet::default(), Vec::new());
        Self { atlas, visited, finds, keeps_gaits, leads: None, noted, events, last_traced: None }
    }

    /// Plays one tick. `None` means that the run is over: won, dead or far outside the level.
    pub fn tick(&mut self, run: &mut Run<R>, controls: Controls) -> Option<()> {
        let (before, is_change) = (run.status.body, controls != run.held);
        self.events.clear();
        run.game.step(&[controls], &mut self.events);
        run.status = run.game.status();
        run.record(controls);
        self.finds.steps += 1;
        if run.status.is_waiting {
            self.turn_pages(run);
        }

        let cell = self.atlas.grid.index(run.status.body.center());
        if let Some(cell) = cell.filter(|_| run.status.outcome != Outcome::Dead) {
            self.trace(run.status.body);
            self.touch(run, before, cell);
        }
        if run.status.outcome != Outcome::Playing || cell.is_none() {
            self.end(run);
            return None;
        }
        let stance = run.has_footing().then(|| run.stance_now(self.atlas));
        if let Some(now) =
            stance.filter(|_| stance != run.stance || is_change || !self.events.is_empty())
        {
            self.note(run, now);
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

    /// Keeps the run if no state like it has been kept.
    pub fn note(&mut self, run: &mut Run<R>, stance: Stance) {
        let Some(cell) = self.atlas.grid.index(run.sole()) else { return };
        run.progress = self.visited.progress(&clues_of(&run.game));
        let place = place_key(run.progress, cell);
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
    }

    fn link(&mut self, from: u64, to: u64) {
        let places = &self.visited.places;
        if !places.has_link(from, to) && !places.has_way_out(from) {
            self.finds.links.push((from, to));
        }
    }

    fn end(&mut self, run: &Run<R>) {
        self.link(run.place, ENDING);
        let is_best = self.finds.win.as_ref().is_none_or(|best| run.cost < best.cost);
        if run.status.outcome == Outcome::Won
            && is_best
            && has_finished(&run.game, &self.atlas.level)
        {
            self.finds.win = Some(run.clone());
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
    fn touch(&mut self, run: &Run<R>, before: Rect, cell: usize) {
        let (atlas, body) = (self.atlas, run.status.body);
        for &thing in atlas.things_near(cell) {
            if self.visited.touched[thing as usize] {
                continue;
            }
            let is_touched = match atlas.is(thing, Purpose::Exit) {
                true => {
                    run.status.outcome == Outcome::Won
                        && overlaps(atlas.thing(thing), body.union(before))
                }
                false => overlaps(atlas.thing(thing), body),
            };
            if is_touched && !self.finds.touched.contains(&thing) {
                self.finds.touched.push(thing);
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
