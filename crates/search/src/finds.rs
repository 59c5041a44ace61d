//! What an expander hands to the visited set.

use crate::quest::Task;
use crate::run::Run;

/// A state worth going on from.
pub(crate) struct Foothold<R> {
    pub run: Run<R>,
    /// The key of its position, and of its position with its gait. One of them is new.
    pub keys: [u64; 2],
}

/// What a job brings back.
pub(crate) struct Finds<R> {
    pub steps: u64,
    pub footholds: Vec<Foothold<R>>,
    /// Each place's key and cell.
    pub places: Vec<(u64, usize)>,
    pub links: Vec<(u64, u64)>,
    /// Cells of the visited set's `reached`.
    pub reached: Vec<usize>,
    pub touched: Vec<u32>,
    /// The cheapest run that won.
    pub win: Option<Run<R>>,
    /// Links to and from the things that were touched on the way between two places.
    pub visits: Vec<(u64, u64)>,
    /// For a chart: each place with a cell that was passed on leaving it, and the runs that ended at
    /// an exit or by changing the ways.
    pub passes: Vec<(u64, usize)>,
    pub endings: Vec<(Task, Run<R>)>,
}

impl<R> Default for Finds<R> {
    fn default() -> Self {
        let (footholds, places, links, reached, touched) = Default::default();
        let (visits, passes, endings) = Default::default();
        Self {
            steps: 0,
            footholds,
            places,
            links,
            reached,
            touched,
            win: None,
            visits,
            passes,
            endings,
        }
    }
}
