//! What can be tried from a state, by its chart.

use pixelpond_geom::{Rect, StableHash};
use pixelpond_level::{Kind, quoted};
use pixelpond_rules::{Deed, Errand, Rules};

use super::solver::Solver;
use crate::keys::KeySet;
use crate::places::{DEATH, ENDING, Region, place_key};
use crate::quest::{Aim, Task};

/// A foe is worth a try if the character can get within this many tiles of it.
const FIGHT_TILES: i32 = 8;
/// Only so many dead ends of one chart are gone into.
const MOST_DEAD_ENDS: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Sort {
    Errand(Errand),
    Exit,
    /// What a chart saw change the ways, by whatever means.
    Change,
    Death,
    Checkpoint,
    /// Into a part of a room that is not left again.
    Drop,
    /// One of the hints' stays, and the way of fitting it on.
    Hint(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub sort: Sort,
    pub task: Task,
    /// The same whenever it is offered in this room.
    pub key: u64,
    /// Which answers were given, if it led to a question.
    pub answers: Vec<u8>,
}

impl Step {
    fn new(sort: Sort, goal: Aim, rect: Rect) -> Self {
        let task = Task { goal, rect };
        let key = match &sort {
            Sort::Errand(errand) => {
                (errand.id, errand.deed == Deed::Use, errand.deed == Deed::Beat).stable_hash()
            }
            Sort::Hint(index) => ("hint", *index as u64).stable_hash(),
            _ => task.key(),
        };
        Self { sort, task, key, answers: Vec::new() }
    }

    pub fn errand(&self) -> Option<&Errand> {
        if let Sort::Errand(errand) = &self.sort { Some(errand) } else { None }
    }

    /// With its answers, it tells one outcome from another.
    pub fn feat_key(&self) -> u64 {
        (self.key, &self.answers).stable_hash()
    }

    pub fn name(&self) -> String {
        match &self.sort {
            Sort::Errand(errand) => errand.name.clone(),
            Sort::Hint(_) => "what the hint shows".to_owned(),
            _ => "the way that opens here".to_owned(),
        }
    }

    /// Ends the sentence "There is a soft lock after".
    pub fn in_words(&self) -> String {
        let Some(Errand { deed, name, .. }) = self.errand() else {
            return match self.sort {
                Sort::Exit => "going through the door",
                Sort::Checkpoint | Sort::Drop => "going where there is no way back",
                Sort::Death => "dying",
                _ => "changing what is open",
            }
            .to_owned();
        };
        let verb = match deed {
            Deed::Buy => "buying",
            Deed::Use => "using",
            Deed::Beat => "beating",
            _ => "touching",
        };
        let answers: Vec<_> = self.answers.iter().map(|it| (it + 1).to_string()).collect();
        let answers = if answers.is_empty() {
            String::new()
        } else {
            format!(" with choice {}", answers.join(" then "))
        };
        format!("{verb} {}{answers}", quoted(name))
    }
}

/// Where a state can get to.
pub(super) struct Outlook {
    /// The cells that can be passed through, and those that can be come back from.
    passed: Vec<bool>,
    pub home: KeySet,
    onward: std::sync::Arc<Region>,
    back: Region,
}

impl<R: Rules> Solver<'_, R> {
    pub(super) fn outlook(&mut self, state: usize) -> Outlook {
        let (chart, place) = (self.states[state].chart, self.states[state].place);
        self.world.explore(chart, self.effort);
        let onward = self.world.charts[chart].after(place);
        let survey = &self.world.charts[chart].survey;
        let (places, mut passed) =
            (&survey.visited.places, vec![false; survey.atlas.grid.cells.len()]);
        for (key, cell) in places.within(&onward) {
            passed[cell] = true;
            survey
                .visited
                .passes
                .get(&key)
                .into_iter()
                .flatten()
                .for_each(|&it| passed[it as usize] = true);
        }
        // One who comes in through the air comes back to where that ends.
        let is_resting = places.before([place]);
        let landings =
            places.targets(place).filter(|_| places.within(&is_resting).nth(1).is_none());
        let back = places.before(landings.chain([place]));
        let home = places.within(&back).map(|(_, cell)| place_key(0, cell)).collect();
        Outlook { passed, home, onward, back }
    }

    fn is_in_reach(&self, state: usize, outlook: &Outlook, rect: Rect) -> bool {
        let (grid, body) = (
            &self.world.sites[self.states[state].site].atlas.grid,
            self.states[state].game.status().body,
        );
        grid.within(rect.grown(body.w / 2, body.h / 2)).any(|cell| outlook.passed[cell])
    }

    /// In the order in which to try them: what is harmless and near comes first.
    pub(super) fn steps(&mut self, state: usize, outlook: &Outlook) -> Vec<Step> {
        let (own, mut steps) = (&self.states[state], Vec::new());
        let (survey, here) =
            (&self.world.charts[own.chart].survey, own.game.status().body.center());
        let (atlas, places) = (&survey.atlas, &survey.visited.places);
        own.game.rules().errands(&mut |errand| {
            let (goal, margin) = match errand.deed {
                Deed::Beat => (Aim::Beat(errand.id), FIGHT_TILES * atlas.tile),
                Deed::Use => (Aim::Stand, 0),
                _ => (Aim::Touch, 0),
            };
            if self.is_in_reach(state, outlook, errand.rect.grown(margin, margin)) {
                steps.push(Step::new(Sort::Errand(errand.clone()), goal, errand.rect));
            }
        });
        for ending in
            survey.visited.endings.iter().filter(|it| places.is_in(&outlook.onward, it.task.key()))
        {
            let sort = if ending.task.goal == Aim::Leave { Sort::Exit } else { Sort::Change };
            steps.push(Step::new(sort, ending.task.goal, ending.task.rect));
        }
        // Where all that lies ahead can be come back from, a death gains nothing.
        let is_cut_off =
            places.within(&outlook.onward).any(|(_, cell)| survey.start_cells.contains(&cell));
        if places.is_in(&outlook.onward, DEATH) && (!is_cut_off || steps.is_empty()) {
            let deadly =
                places.within(&outlook.onward).find(|&(key, _)| places.has_link(key, DEATH));
            steps.extend(
                deadly.map(|(_, cell)| Step::new(Sort::Death, Aim::Die, atlas.grid.rect(cell))),
            );
        }
        steps.extend(
            self.hints_for(state).map(|index| {
                Step::new(Sort::Hint(index), Aim::Touch, Rect::at(here, (0, 0).into()))
            }),
        );
        steps.sort_by_key(|step| {
            let rank = match (&step.sort, step.errand().map(|it| it.deed)) {
                (_, Some(Deed::Collect)) => 0,
                (Sort::Hint(_), _) => -1,
                (_, Some(Deed::Touch | Deed::Use)) => 1,
                (_, Some(Deed::Beat)) => 2,
                (_, Some(_)) => 3,
                (Sort::Exit, _) => 4,
                _ => 5,
            };
            let apart = step.task.rect.center() - here;
            (rank, apart.x.abs() + apart.y.abs(), step.key)
        });
        steps
    }

    /// The checkpoints in reach; with `is_final`, only those that cannot be come back from.
    pub(super) fn checkpoints(&self, state: usize, outlook: &Outlook, is_final: bool) -> Vec<Step> {
        let atlas = &self.world.sites[self.states[state].site].atlas;
        let is_home = |rect: Rect| {
            atlas.grid.within(rect).any(|cell| outlook.home.contains(&place_key(0, cell)))
        };
        let rects = atlas.level.objects_of(Kind::Checkpoint).map(|it| it.rect);
        let rects =
            rects.filter(|&it| self.is_in_reach(state, outlook, it) && !(is_final && is_home(it)));
        rects.map(|rect| Step::new(Sort::Checkpoint, Aim::Touch, rect)).collect()
    }

    /// One place in each part of the room that can be got into and not left again, other than by a
    /// door or a death.
    pub(super) fn drops(&mut self, state: usize, outlook: &Outlook) -> Vec<Step> {
        let chart = &mut self.world.charts[self.states[state].chart];
        let places = &chart.survey.visited.places;
        let mut beyond: Vec<_> = places
            .within(&outlook.onward)
            .filter(|&(key, _)| !places.is_in(&outlook.back, key))
            .collect();
        beyond.retain(|&(_, cell)| chart.survey.atlas.grid.cells[cell].is_footing);
        let mut steps = Vec::new();
        while let Some(mut last) = beyond.pop().filter(|_| steps.len() < MOST_DEAD_ENDS) {
            // Goes on until all that lies ahead leads back to the same place.
            let around = loop {
                let (onward, places) = (chart.after(last.0), &chart.survey.visited.places);
                let back = places.before([last.0]);
                match beyond
                    .iter()
                    .position(|&(key, _)| places.is_in(&onward, key) && !places.is_in(&back, key))
                {
                    Some(further) => last = beyond.swap_remove(further),
                    None => break back,
                }
            };
            let (places, grid) = (&chart.survey.visited.places, &chart.survey.atlas.grid);
            beyond.retain(|&(key, _)| !places.is_in(&around, key));
            // A place that only leads into a door or a death is not one to stay at.
            let has_room =
                places.targets(last.0).any(|it| places.has(it)) || !places.has_link(last.0, ENDING);
            steps.extend(has_room.then(|| Step::new(Sort::Drop, Aim::Stand, grid.rect(last.1))));
        }
        steps
    }
}
