//! The levels of a game, and a chart of each for each state of its ways.

use std::collections::BTreeMap;
use std::sync::Arc;

use pixelpond_geom::Rect;
use pixelpond_level::{Error, Level, LevelEntry, Source};
use pixelpond_rules::{Controls, Game, Rules};

use crate::atlas::Atlas;
use crate::grid::Grid;
use crate::keys::KeyMap;
use crate::passes::Passes;
use crate::places::{Region, place_key};
use crate::quest::{Ban, Quest};
use crate::run::{Run, clues_of};
use crate::survey::Survey;
use crate::workers::Workers;
use crate::{Progress, Remedy, SearchSettings};

/// How long a search goes on past the plain moves with no discovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Quick,
    /// Before a state is called a soft lock.
    Careful,
    /// As long as a search of one level would, but only for what has never been reached.
    Full,
}

impl Effort {
    pub fn steps(self) -> u64 {
        match self {
            Self::Quick => 150_000,
            Self::Careful => 1_500_000,
            Self::Full => u64::MAX,
        }
    }
}

pub(super) struct Site {
    pub atlas: Arc<Atlas>,
    /// What any chart of it has reached.
    pub touched: Vec<bool>,
    pub reached: Option<Grid<bool>>,
}

pub(super) struct Chart<R> {
    pub site: usize,
    pub survey: Survey<R>,
    passes: Passes<R>,
    /// How far it has been explored since it last grew.
    effort: Option<Effort>,
    /// By a place, all that it leads to; good while the number of links is this.
    regions: (usize, KeyMap<Arc<Region>>),
}

impl<R> Chart<R> {
    pub fn after(&mut self, place: u64) -> Arc<Region> {
        let places = &self.survey.visited.places;
        if self.regions.0 != places.link_count() {
            self.regions = (places.link_count(), KeyMap::default());
        }
        self.regions.1.entry(place).or_insert_with(|| Arc::new(places.after([place]))).clone()
    }

    pub fn leads(&mut self, from: u64, to: u64) -> bool {
        from == to || {
            let region = self.after(from);
            self.survey.visited.places.is_in(&region, to)
        }
    }
}

pub(super) struct World<'a, R> {
    pub source: &'a dyn Source,
    pub sites: Vec<Site>,
    entries: Vec<(LevelEntry, usize)>,
    pub charts: Vec<Chart<R>>,
    chart_ids: BTreeMap<(usize, u64, u32), usize>,
    pub workers: Arc<Workers>,
    pub settings: SearchSettings,
    /// A change of tuning that is being tried.
    remedy: Option<Remedy>,
    pub goes_on: &'a mut dyn FnMut(&Progress) -> bool,
    pub doing: &'static str,
    pub steps: u64,
    pub states: u64,
    pub is_stopped: bool,
    pub is_full: bool,
    pub error: Option<Error>,
}

impl<'a, R: Rules> World<'a, R> {
    /// Loads `first`, and all that it leads to or that is listed with it.
    pub fn new(
        source: &'a dyn Source,
        first: &Level,
        settings: SearchSettings,
        remedy: Option<Remedy>,
        goes_on: &'a mut dyn FnMut(&Progress) -> bool,
    ) -> Result<Self, Error> {
        let (sites, entries, charts, chart_ids) = Default::default();
        let (workers, doing) = (Arc::new(Workers::new(settings.threads)), "playing the game");
        let mut world = Self {
            source,
            sites,
            entries,
            charts,
            chart_ids,
            workers,
            settings,
            remedy,
            goes_on,
            doing,
            steps: 0,
            states: 0,
            is_stopped: false,
            is_full: false,
            error: None,
        };
        world.add(first.clone());
        let mut next = 0;
        while let Some(level) = world.sites.get(next).map(|site| site.atlas.level.clone()) {
            let listed = first.settings().levels.iter().filter(|_| next == 0).cloned();
            for entry in level.onward(source)?.into_iter().chain(listed) {
                world.site_of(&entry)?;
            }
            next += 1;
        }
        Ok(world)
    }

    fn add(&mut self, level: Level) -> usize {
        let is_it = |site: &Site| {
            site.atlas.level.path() == level.path() && site.atlas.level.name() == level.name()
        };
        self.sites.iter().position(is_it).unwrap_or_else(|| {
            let level = self.remedy.as_ref().and_then(|it| it.applied_to(&level)).unwrap_or(level);
            let atlas =
                Atlas::new::<R>(&level, Rect::standing_on(level.spawn(), level.tuning().size()));
            self.sites.push(Site {
                touched: vec![false; atlas.things().len()],
                atlas: Arc::new(atlas),
                reached: None,
            });
            self.sites.len() - 1
        })
    }

    pub fn site_of(&mut self, entry: &LevelEntry) -> Result<usize, Error> {
        let is_it = |(known, _): &&(LevelEntry, _)| {
            (&known.path, &known.level) == (&entry.path, &entry.level)
        };
        if let Some(&(_, site)) = self.entries.iter().find(is_it) {
            return Ok(site);
        }
        let site = self.add(self.level(0).load_other(self.source, entry)?);
        self.entries.push((entry.clone(), site));
        Ok(site)
    }

    pub fn level(&self, site: usize) -> &Level {
        &self.sites[site].atlas.level
    }

    /// Takes a game through the door or exit that it has reached. `None` at the ending, and on an error.
    pub fn go_through(&mut self, game: &mut Game<R>) -> Option<usize> {
        let mut enter = || -> Result<Option<usize>, Error> {
            let Some(entry) = game.destination(self.source)? else { return Ok(None) };
            let site = self.site_of(&entry)?;
            game.enter(self.level(site)).map(|()| Some(site))
        };
        let entered = enter();
        entered.map_err(|error| self.fail(error)).ok().flatten()
    }

    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
        self.is_stopped = true;
    }

    /// The chart for a game as it is, and its place there. The chart is not explored by this.
    pub fn locate(&mut self, site: usize, game: &R, banned: Controls) -> (usize, u64) {
        let (clues, atlas) = (clues_of(game), self.sites[site].atlas.clone());
        let ways = clues.ways_hash(false);
        let index =
            *self.chart_ids.entry((site, ways, banned.to_bits())).or_insert(self.charts.len());
        if index == self.charts.len() {
            let quest = Quest {
                ban: Ban { buttons: banned, ..Ban::default() },
                ways: Some(ways),
                ..Quest::default()
            };
            let mut survey = Survey::new(atlas.clone(), self.workers.clone(), game.clone(), quest);
            let passes = Passes::for_chart(&mut survey, self.settings.effort);
            self.charts.push(Chart {
                site,
                survey,
                passes,
                effort: None,
                regions: Default::default(),
            });
        }
        let (chart, run) = (&mut self.charts[index], Run::new(game.clone()));
        let progress = chart.survey.visited.progress(&clues, false);
        let place = atlas.grid.index(run.sole()).map(|cell| place_key(progress, cell));
        let known = place.filter(|&it| chart.survey.visited.places.has(it));
        let place = known.unwrap_or_else(|| {
            chart.effort = None;
            chart.survey.begin(run.game)
        });
        (index, place)
    }

    pub fn explore(&mut self, index: usize, effort: Effort) {
        let chart = &mut self.charts[index];
        if chart.effort >= Some(effort) {
            return;
        }
        if effort == Effort::Full {
            let known =
                chart.survey.visited.touched.iter_mut().zip(&self.sites[chart.site].touched);
            known.for_each(|(own, anywhere)| *own |= anywhere);
            chart.survey.aim();
        }
        while !self.is_stopped {
            let Chart { survey, passes, .. } = &mut self.charts[index];
            let steps = survey.visited.steps;
            let is_whole = survey.is_whole();
            if passes.is_stale(survey, if is_whole { 0 } else { effort.steps() })
                || !passes.round(survey)
            {
                break;
            }
            let (spent, errors) = (survey.visited.steps - steps, survey.first.rule_errors());
            self.spend(spent, errors);
        }
        let Chart { site, survey, passes, effort: done, .. } = &mut self.charts[index];
        // No more effort would be spent on it, so its games are not needed again.
        if survey.is_whole() {
            survey.visited.drop_nodes();
            *passes = Passes::for_chart(survey, self.settings.effort);
        }
        let (site, visited) = (&mut self.sites[*site], &survey.visited);
        *done = Some(effort);
        site.touched.iter_mut().zip(&visited.touched).for_each(|(all, own)| *all |= own);
        let reached = site.reached.get_or_insert_with(|| visited.reached.clone());
        reached.cells.iter_mut().zip(&visited.reached.cells).for_each(|(all, own)| *all |= own);
    }

    /// Counts a round's work, and asks whether to go on.
    pub fn spend(&mut self, steps: u64, errors: Vec<Error>) {
        self.steps += steps;
        errors
            .into_iter()
            .min_by_key(Error::to_string)
            .into_iter()
            .for_each(|error| self.fail(error));
        let bytes = self
            .charts
            .iter()
            .map(|it| it.survey.visited.bytes() + it.passes.bytes(it.survey.visited.state_bytes))
            .sum();
        let touched = self.sites.iter().flat_map(|site| &site.touched);
        let things = (touched.clone().filter(|is| **is).count(), touched.count());
        let progress =
            Progress { doing: self.doing, states: self.states, steps: self.steps, things, bytes };
        self.is_full |= bytes > self.settings.memory_limit;
        self.is_stopped |= !(self.goes_on)(&progress) || self.is_full;
    }
}
