//! Plays a whole game, from its first level to its ending.
//!
//! Each room is charted once for each state of its gates and the character's moves. On those
//! charts the solver strings errands together: fetch this, talk to that, leave by that door. Every
//! errand is really played, so each state that it holds has inputs that lead there.

mod findings;
mod hints;
mod legs;
mod locks;
mod solver;
mod state;
mod steps;
mod world;

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Error, Level, Source};
use pixelpond_rules::{Recording, Rules};

use crate::{End, Missed, Press, Progress, Remedy, SearchSettings, Skipped};
use solver::Solver;
use world::World;

/// All that [`search_game`] has found. Each recording in it has been replayed from a new game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameReport {
    /// A run that reaches the ending. `None` does not prove that there is none.
    pub route: Option<Recording>,
    /// The first level and all that it leads to, reached or not. The other fields count in this list.
    pub rooms: Vec<Room>,
    /// The rooms that the route goes through, in order.
    pub way: Vec<usize>,
    /// What the route gets that no run was found to do without, in order.
    pub order: Vec<Milestone>,
    /// The keys, switches, gained moves and given buttons that a winning run does without.
    pub skipped: Vec<(usize, Skipped)>,
    /// States that play can reach and save, from which no way to the ending was found.
    pub soft_locks: Vec<SoftLock>,
    /// With no route: a room, the exit that was not got through, and the point nearest to it.
    pub blocked: Option<(usize, Missed, Point)>,
    /// With no route, the least change of tuning that was seen to win.
    pub remedy: Option<Remedy>,
    /// How many states of the story were kept, and how many ticks were simulated.
    pub states: u64,
    /// See `states`.
    pub steps: u64,
    /// Why it ended; `None` if it was told to stop, or gave up on a story with too many states.
    pub end: Option<End>,
}

/// One level of a [`GameReport`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Room {
    /// It may be several joined ones.
    pub level: Level,
    /// Where the character has been, as rows of half tiles. Empty if it never came here.
    pub reached: Vec<Rect>,
    /// The names of those of its [`rooms`](Level::rooms) that the character was never in.
    pub unvisited: Vec<String>,
    /// The exits, checkpoints, pickups, keys and switches that were never touched.
    pub unreached: Vec<Missed>,
    /// Where the character can be stuck alive with no save there, so that Continue gets it out.
    pub stuck: Vec<Rect>,
    /// For each stay of the route: the centre of the character after each tick, and the presses.
    pub stays: Vec<(Vec<Point>, Vec<Press>)>,
}

/// Something that must be got or done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Milestone {
    /// Its place in [`GameReport::rooms`].
    pub room: usize,
    /// Such as `Boots`.
    pub name: String,
    /// Where it is.
    pub at: Point,
}

/// A state from which the game seems to have no ending.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftLock {
    /// The room of the last step that could have been left undone.
    pub room: usize,
    /// Where that step ends.
    pub at: Point,
    /// Such as `buying "Hat"`.
    pub after: String,
    /// From a new game to a save that is locked.
    pub recording: Recording,
}

impl GameReport {
    /// The route's press with the least slack, and its room.
    pub fn tightest(&self) -> Option<(usize, Press)> {
        let rooms = self.rooms.iter().enumerate();
        let presses = rooms.flat_map(|(index, room)| {
            room.stays.iter().flat_map(|stay| &stay.1).map(move |&it| (index, it))
        });
        presses.min_by_key(|(_, press)| press.ticks)
    }
}

/// Plays the game that begins in `first`, through doors and back, to its ending. `hints` are
/// recordings of parts that it may not manage alone. It stops with what it has when `goes_on` says no.
///
/// ```
/// use pixelpond_level::{Level, LoadOptions, Memory};
/// use pixelpond_platformer::Platformer;
/// use pixelpond_search::{SearchSettings, search_game};
///
/// let files = Memory::new()
///     .with("pixelpond.toml", b"format = 2\nlevels = ['shore.txt', 'cave.txt']")
///     .with("shore.txt", b"P.E\n###")
///     .with("cave.txt", b"P..E\n####");
/// let first = Level::load_from(&files, "shore.txt", &LoadOptions::default())?;
/// let report = search_game::<Platformer>(&files, &first, &[], SearchSettings::default(), &mut |_| true)?;
/// assert!(report.route.is_some() && report.soft_locks.is_empty());
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
///
/// # Errors
/// If a level or a door's other end cannot be loaded, or a script fails.
pub fn search_game<R: Rules>(
    source: &dyn Source,
    first: &Level,
    hints: &[Recording],
    settings: SearchSettings,
    goes_on: &mut dyn FnMut(&Progress) -> bool,
) -> Result<GameReport, Error> {
    let mut solver = Solver::<R>::new(World::new(source, first, settings, None, goes_on)?, hints);
    let mut report = solver.report();
    let World { error, is_stopped, goes_on, .. } = solver.world;
    if let Some(error) = error {
        return Err(error);
    }
    if report.route.is_none() && !is_stopped && settings.goal == crate::Goal::Report {
        let mut wins = |remedy: &Remedy| {
            let world = World::new(source, first, settings, Some(remedy.clone()), goes_on);
            world.is_ok_and(|world| Solver::<R>::new(world, &[]).can_win())
        };
        let mut ladder = Remedy::ladder(first);
        let strongest = ladder.pop().filter(&mut wins);
        report.remedy =
            strongest.map(|strongest| ladder.into_iter().find(wins).unwrap_or(strongest));
    }
    Ok(report)
}
