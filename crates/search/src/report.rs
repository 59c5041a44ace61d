//! What a search has found, as plain data.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Level};

use crate::killer::EarlyDeath;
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
    /// As the designer wrote it; often empty.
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

impl<R: Rules> Survey<R> {
    pub(crate) fn unreached(&self) -> Vec<Missed> {
        let things = self.atlas.things().filter(|&thing| !self.visited.touched[thing as usize]);
        let objects = things.map(|thing| self.atlas.thing(thing));
        objects
            .map(|object| Missed {
                id: object.id,
                kind: object.kind().unwrap_or(Kind::Actor),
                name: object.name.clone(),
                rect: object.rect,
            })
            .collect()
    }

    pub(crate) fn stuck(&self) -> Vec<Rect> {
        // A place that has not been explored may lead anywhere.
        let mut places = self.visited.places.clone();
        let unexplored = self.visited.nodes.iter().filter(|node| !node.is_expanded);
        unexplored.for_each(|node| places.open_way_out(node.run.place));
        let mut cells = self.atlas.grid.like(false);
        places.dead_ends().for_each(|cell| cells.cells[cell] = true);
        cells.groups()
    }

    pub(crate) fn nearest(&self) -> Option<Point> {
        let exits = || self.atlas.things().filter(|&thing| self.atlas.is(thing, Purpose::Exit));
        exits().next()?;
        let (field, reached) = (self.atlas.distances(exits()), &self.visited.reached);
        let cells = (0..reached.cells.len()).filter(|&cell| reached.cells[cell]);
        let points = cells.map(|cell| reached.rect(cell).center());
        let least = points.clone().filter_map(|point| field.at(point)).min();
        let straight = |point: &Point| {
            let gaps = exits().map(|exit| self.atlas.thing(exit).rect.center() - *point);
            gaps.map(|gap| i64::from(gap.x).pow(2) + i64::from(gap.y).pow(2)).min()
        };
        points.filter(|&point| field.at(point) == least).min_by_key(straight)
    }
}
