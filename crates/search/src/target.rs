//! Chooses something nearby for a trial to make for, and measures the way there.

use pixelpond_geom::{Point, Rect, Rng};

use crate::grid::Grid;
use crate::places::place_key;
use crate::run::Run;
use crate::survey::Survey;
use pixelpond_rules::Rules;

/// How many cells to each side are looked at.
const REACH: i32 = 36;
/// The choice is among this many of the nearest.
const CANDIDATES: usize = 24;
const UNKNOWN: u16 = u16::MAX;

pub(crate) struct Target {
    pub point: Point,
    /// How many cells it is to the nearest candidate.
    pub gap: u16,
    steps: Grid<u16>,
}

impl Target {
    /// Footing that has not been had with this progress, a thing that is sought, or for a character
    /// who is stuck, a place with a way out.
    pub fn near<R: Rules>(survey: &Survey<R>, run: &Run<R>, rng: &mut Rng) -> Self {
        let (atlas, places) = (&survey.atlas, &survey.visited.places);
        let is_stuck = survey.seeks_all && !places.has_way_out(run.place);
        let worth = |cell: usize| {
            let rect = atlas.grid.rect(cell);
            let is_here =
                |&thing: &u32| survey.is_sought(thing) && atlas.thing(thing).rect.overlaps(rect);
            let key = place_key(run.progress, cell);
            let is_task = survey.quest.task.is_some_and(|task| task.rect.overlaps(rect));
            if is_task || atlas.things_near(cell).iter().any(is_here) {
                return 4;
            }
            let is_new = || !places.has(key) || is_stuck && places.has_way_out(key);
            usize::from(atlas.grid.cells[cell].is_footing && is_new())
        };
        let mut found = Vec::new();
        let around = flood(survey, run.status.body.center(), |cell, steps| {
            found.extend(std::iter::repeat_n((cell, steps), worth(cell)));
            found.len() < CANDIDATES
        });
        // The nearer of two, so that far ones get a turn and near ones get more.
        let mut pick = || rng.range(0..found.len() as i32) as usize;
        let point = match found.get(pick().min(pick())) {
            Some(&(cell, _)) => atlas.grid.rect(cell).center(),
            None => around.rect(rng.range(0..around.cells.len() as i32) as usize).center(),
        };
        let gap = found.first().map_or(2 * REACH as u16, |&(_, steps)| steps);
        let (here, mut limit) = (atlas.grid.index(run.status.body.center()), UNKNOWN);
        let steps = flood(survey, point, |cell, steps| {
            if Some(cell) == here {
                limit = steps + 8;
            }
            steps < limit
        });
        Self { point, gap, steps }
    }

    /// In cells, around rock.
    pub fn distance(&self, from: Point) -> u32 {
        let (known, apart) =
            (self.steps.at(from).filter(|&&steps| steps != UNKNOWN), self.point - from);
        let straight = (apart.x.unsigned_abs() + apart.y.unsigned_abs()) / self.steps.side() as u32;
        known.map_or(straight + REACH as u32, |&steps| steps.into())
    }
}

/// Visits the atlas's open cells from the nearest outward, for as long as `visit` returns true.
fn flood<R>(
    survey: &Survey<R>,
    from: Point,
    mut visit: impl FnMut(usize, u16) -> bool,
) -> Grid<u16> {
    let grid = &survey.atlas.grid;
    let (middle, reach) =
        (grid.index(from).map_or(Rect::default(), |cell| grid.rect(cell)), REACH * grid.side());
    let area = middle.grown(reach, reach).intersection(grid.area()).unwrap_or(grid.rect(0));
    let mut steps = Grid::new(area, grid.side(), UNKNOWN);
    let mut open: Vec<_> = steps.index(from).zip(grid.index(from)).into_iter().collect();
    open.iter().for_each(|&(own, _)| steps.cells[own] = 0);
    let mut next = 0;
    while let Some(&(own, cell)) =
        open.get(next).filter(|&&(own, cell)| visit(cell, steps.cells[own]))
    {
        next += 1;
        for pair in steps.neighbours(own).into_iter().zip(grid.neighbours(cell)) {
            if let (Some(near), Some(cell)) = pair
                && steps.cells[near] == UNKNOWN
                && !grid.cells[cell].is_rock
            {
                steps.cells[near] = steps.cells[own] + 1;
                open.push((near, cell));
            }
        }
    }
    steps
}
