//! What an expander hands to the visited set.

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
}
