//! What a search has found, as plain data.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Level, Object};

use crate::atlas::Atlas;
use crate::grid::Grid;
use crate::killer::EarlyDeath;
use crate::places::{DEATH, Places};
use crate::run::has_finished;
use crate::survey::Survey;
use pixelpond_rules::{Outcome, Purpose, Recording, Rules};

/// All that a [`Search`](crate::Search) has found. Only the route is proved; the rest says what
/// was and was not seen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// A way to finish the level. `None` does not prove that there is none.
    pub route: Option<Route>,
    /// Where the character has been, as rows of half tiles.
    pub reached: Vec<Rect>,
    /// The exits, checkpoints, pickups, keys and switches that were never touched.
    pub unreached: Vec<Missed>,
    /// Where the character may be stuck alive: no explored way leads from there to an exit, to a
    /// death or back to the start.
    pub stuck: Vec<Rect>,
    /// Pairs of things that were each touched, where no explored way leads from either to the other.
    pub exclusive: Vec<[Missed; 2]>,
    /// How many things there are to reach.
    pub things: usize,
    /// Whether the character got footing anywhere but where it first stood.
    pub has_moved: bool,
    /// With no route, the reached point that is nearest to an exit, going around walls.
    pub nearest: Option<Point>,
    /// What kills the character while it spawns, if anything does.
    pub early_death: Option<EarlyDeath>,
    /// How many states were kept.
    pub states: u64,
    /// How many ticks were simulated.
    pub steps: u64,
    /// What was tried, in words, such as `exhausted at 8 px`.
    pub tried: String,
    /// Why the search ended; `None` if it has not.
    pub end: Option<End>,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// It did all that it meant to. The report is the same on every machine.
    Finished,
    /// It reached [`SearchSettings::memory_limit`](crate::SearchSettings::memory_limit).
    MemoryLimit,
}

/// Inputs that have been replayed from the start, and won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The inputs, sealed. The last tick is the one that wins.
    pub recording: Recording,
    /// The centre of the character after each tick.
    pub path: Vec<Point>,
    /// The centre of [`Status::focus`](pixelpond_rules::Status::focus), such as the cube, on each tick of
    /// each stretch that had one.
    pub side_trips: Vec<Vec<Point>>,
}

/// A thing that the search did not touch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missed {
    /// Its [`Object::id`](pixelpond_level::Object::id).
    pub id: u32,
    /// What it is; [`Kind::Actor`] for a thing that only your own rules know.
    pub kind: Kind,
    /// As the designer wrote it, or else its class under `[actors]`; often empty.
    pub name: String,
    /// Where it is.
    pub rect: Rect,
}

impl Route {
    /// `None` unless a new game played with `inputs` is won.
    pub(crate) fn replayed<R: Rules>(level: &Level, inputs: &Recording) -> Option<Self> {
        let (mut game, mut events) = (R::start(level), Vec::new());
        let mut route =
            Self { recording: Recording::default(), path: Vec::new(), side_trips: Vec::new() };
        let mut had_focus = false;
        for controls in inputs.iter() {
            events.clear();
            game.step(&[controls], &mut events);
            let status = game.status();
            route.recording.push(controls);
            route.path.push(status.body.center());
            match (status.focus, route.side_trips.last_mut()) {
                (Some(focus), Some(trip)) if had_focus => trip.push(focus.center()),
                (Some(focus), _) => route.side_trips.push(vec![focus.center()]),
                (None, _) => {}
            }
            had_focus = status.focus.is_some();
            if status.outcome == Outcome::Won {
                route.recording.seal(level, &game);
                return has_finished(&game, level).then_some(route);
            }
        }
        None
    }
}

impl Missed {
    pub(crate) fn of(object: &Object) -> Self {
        let kind = object.kind().unwrap_or(Kind::Actor);
        let is_nameless = object.name.is_empty() && object.actor_class().is_some();
        let name = if is_nameless { &object.class } else { &object.name }.clone();
        Self { id: object.id, kind, name, rect: object.rect }
    }
}

/// Only so many things that cannot be returned from are compared.
const MOST_EXCLUSIVE: usize = 64;

impl<R: Rules> Survey<R> {
    pub(crate) fn unreached(&self) -> Vec<Missed> {
        let things = self.atlas.things().filter(|&thing| !self.visited.touched[thing as usize]);
        things.map(|thing| Missed::of(self.atlas.thing(thing))).collect()
    }

    /// The places, with a way out of each that has not been explored, as that may lead anywhere.
    fn hopeful_places(&self) -> Places {
        let mut places = self.visited.places.clone();
        let unexplored = self.visited.nodes.iter().filter(|node| !node.is_expanded);
        unexplored.for_each(|node| places.link(node.run.place, DEATH));
        places
    }

    pub(crate) fn stuck(&self, has_route: bool) -> Vec<Rect> {
        let mut places = self.hopeful_places();
        // Where nothing wins, the start is as good after a switch or a key as before.
        let starts = self
            .visited
            .places
            .all()
            .filter(|(_, cell)| !has_route && self.start_cells.contains(cell));
        starts.for_each(|(place, _)| places.open_way_out(place));
        let mut cells = self.atlas.grid.like(false);
        places.dead_ends().for_each(|cell| cells.cells[cell] = true);
        cells.groups()
    }

    pub(crate) fn exclusive(&self) -> Vec<[Missed; 2]> {
        let (atlas, visits, mut places) =
            (&self.atlas, &self.visited.visits, self.hopeful_places());
        let is_prize = |&thing: &u32| {
            self.visited.touched[thing as usize]
                && !atlas.is(thing, Purpose::Exit)
                && atlas.thing(thing).kind() != Some(Kind::Checkpoint)
        };
        let sources = self
            .visited
            .places
            .all()
            .map(|(place, _)| place)
            .chain(atlas.things().map(|it| atlas.key(it)));
        sources.for_each(|from| visits.targets(from).for_each(|to| places.link(from, to)));
        // What is taken stays so after a death.
        let starts = self.visited.places.all().filter(|(_, cell)| self.start_cells.contains(cell));
        let free = places.before(starts.map(|(place, _)| place).chain([DEATH]));
        let is_bound = |&thing: &u32| {
            visits.targets(atlas.key(thing)).next().is_some()
                && !places.is_in(&free, atlas.key(thing))
        };
        let bound = atlas.things().filter(is_prize).filter(is_bound).take(MOST_EXCLUSIVE);
        let bound: Vec<_> = bound.map(|thing| (thing, places.after([atlas.key(thing)]))).collect();
        let mut pairs = Vec::new();
        for (index, (first, after_first)) in bound.iter().enumerate() {
            let is_apart = |(second, after_second): &&(u32, _)| {
                !places.is_in(after_first, atlas.key(*second))
                    && !places.is_in(after_second, atlas.key(*first))
            };
            let other = bound[index + 1..].iter().find(is_apart);
            pairs.extend(
                other.map(|(second, _)| [*first, *second].map(|it| Missed::of(atlas.thing(it)))),
            );
        }
        pairs
    }

    pub(crate) fn has_moved(&self) -> bool {
        let cells = self.visited.places.all().map(|(_, cell)| self.atlas.grid.rect(cell));
        let area = cells.reduce(Rect::union).unwrap_or_default();
        area.w.max(area.h) > self.atlas.grid.side()
    }

    pub(crate) fn nearest(&self) -> Option<Point> {
        let exits = self.atlas.things().filter(|&thing| self.atlas.leads_out(thing));
        nearest(
            &self.atlas,
            &self.visited.reached,
            &exits.map(|it| self.atlas.thing(it).rect).collect::<Vec<_>>(),
        )
    }
}

/// The reached point that is nearest to one of `goals`, going around walls.
pub(crate) fn nearest(atlas: &Atlas, reached: &Grid<bool>, goals: &[Rect]) -> Option<Point> {
    goals.first()?;
    let field = atlas.distances(goals.iter().copied());
    let cells = (0..reached.cells.len()).filter(|&cell| reached.cells[cell]);
    let points = cells.map(|cell| reached.rect(cell).center());
    let least = points.clone().filter_map(|point| field.at(point)).min();
    let straight = |point: &Point| {
        let gaps = goals.iter().map(|goal| goal.center() - *point);
        gaps.map(|gap| i64::from(gap.x).pow(2) + i64::from(gap.y).pow(2)).min()
    };
    points.filter(|&point| field.at(point) == least).min_by_key(straight)
}
