//! Decides where to spend the trials: at the spots that have had least, nearest to new ground.

use pixelpond_geom::{Point, Rng, StableHash};

use crate::atlas::STRIDE;
use crate::keys::KeyMap;
use crate::survey::Survey;
use crate::trial::Trial;
use pixelpond_rules::Rules;

const TRIALS_A_ROUND: usize = 32;
/// The most of a round that one spot gets.
const TRIALS_A_SPOT: usize = 4;
const SPOT_TILES: i32 = 3;
/// The steps that a spot counts as having had before its first trial.
const HEAD_START: u64 = 20_000;
/// Beyond this many cells, being farther from what is sought makes no difference.
const FAR_CELLS: u64 = 48;

/// The footholds in one small square, with one value of the game's progress.
struct Spot {
    nodes: Vec<u32>,
    /// The steps spent on trials from here.
    effort: u64,
    /// How many cells it was to the nearest target, at the last trial.
    gap: u64,
    /// Whether it has ground of the level's own, not only a lift, a square or the cube.
    has_ground: bool,
}

#[derive(Default)]
pub(crate) struct Trials {
    spots: Vec<Spot>,
    ids: KeyMap<usize>,
    seeded: usize,
    pub count: u64,
    /// Whether the game has had something to suggest.
    pub has_tools: bool,
}

impl Trials {
    /// Starts counting the effort again, for another goal.
    pub fn refresh(&mut self) {
        self.spots.iter_mut().for_each(|spot| (spot.effort, spot.gap) = (0, 0));
    }

    /// Returns whether any spot was left that had not had `share` steps.
    pub fn round<R: Rules>(&mut self, survey: &mut Survey<R>, share: u64) -> bool {
        self.seed(survey);
        let jobs: Vec<_> = self.choose(survey, share).into_iter().zip(self.count..).collect();
        self.count += jobs.len() as u64;
        let results = survey.workers.map(jobs, |(spot, serial)| {
            let (mut rng, nodes) = (Rng::new(serial), &self.spots[spot].nodes);
            let node = nodes[rng.range(0..nodes.len() as i32) as usize];
            (spot, Trial::new(survey, node, self.spots[spot].effort, rng).play())
        });
        let mut round = Vec::new();
        for (spot, result) in results {
            self.spots[spot].effort += result.finds.steps;
            self.spots[spot].gap = result.gap.into();
            self.has_tools |= result.was_suggested;
            round.push(result.finds);
        }
        let has_tried = !round.is_empty();
        survey.merge(round);
        has_tried
    }

    fn seed<R: Rules>(&mut self, survey: &Survey<R>) {
        let side = SPOT_TILES * survey.atlas.tile;
        for (id, node) in survey
            .visited
            .nodes
            .iter()
            .enumerate()
            .skip(self.seeded)
            .filter(|(id, _)| !survey.is_settled(*id))
        {
            let sole = node.run.sole();
            let key =
                (node.run.progress, Point::new(sole.x.div_euclid(side), sole.y.div_euclid(side)));
            let index = *self.ids.entry(key.stable_hash()).or_insert(self.spots.len());
            if index == self.spots.len() {
                self.spots.push(Spot { nodes: Vec::new(), effort: 0, gap: 0, has_ground: false });
            }
            self.spots[index].nodes.push(id as u32);
            self.spots[index].has_ground |=
                survey.atlas.grid.at(sole).is_some_and(|cell| cell.is_footing);
        }
        self.seeded = survey.visited.nodes.len();
    }

    fn choose<R: Rules>(&self, survey: &Survey<R>, share: u64) -> Vec<usize> {
        let first = |spot: &Spot| &survey.visited.nodes[spot.nodes[0] as usize];
        let cells = |spot: &Spot| u64::from(survey.distance(&first(spot).run) / STRIDE);
        let is_stuck = |spot: &Spot| !survey.visited.places.has_way_out(first(spot).run.place);
        let has_aim = |spot: &Spot| !survey.seeks_all || survey.has_hope() || is_stuck(spot);
        let open = || {
            self.spots.iter().enumerate().filter(|(_, spot)| spot.effort < share && has_aim(spot))
        };
        let deepest = open().map(|(_, spot)| first(spot).depth).max().unwrap_or(0);
        let deep = open().filter(|(_, spot)| first(spot).depth == deepest);
        let nearest = deep.map(|(_, spot)| cells(spot)).min().unwrap_or(0);

        let mut turns = Vec::new();
        for (index, spot) in open() {
            let is_urgent = survey.seeks_all && is_stuck(spot);
            let behind =
                if is_urgent { 0 } else { cells(spot).saturating_sub(nearest).min(FAR_CELLS) };
            let outdated = u64::from((deepest - first(spot).depth).min(3));
            let price = (12 + behind)
                * (4 + spot.gap)
                * (1 + 3 * outdated)
                * if spot.has_ground { 1 } else { 3 };
            let spent = |turn: usize| spot.effort + HEAD_START + turn as u64 * HEAD_START / 4;
            turns.extend((0..TRIALS_A_SPOT).map(|turn| (price * spent(turn), index)));
        }
        if turns.len() > TRIALS_A_ROUND {
            turns.select_nth_unstable(TRIALS_A_ROUND);
            turns.truncate(TRIALS_A_ROUND);
        }
        turns.sort_unstable();
        turns.into_iter().map(|(_, index)| index).collect()
    }
}
