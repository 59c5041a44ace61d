//! Games as values: the [`Rules`] trait, the tools that work on any game that implements it, and
//! [`Platformer`], a ready-made game that needs only a level.
//!
//! This crate gathers three others, each of which also works alone: `pixelpond-rules`,
//! `pixelpond-search` and `pixelpond-platformer`.

pub use pixelpond_platformer::*;
pub use pixelpond_rules::*;

/// Finds out whether a level can be finished, by playing it. [`Search`](search::Search) is the
/// way in.
pub mod search {
    pub use pixelpond_rules::Clues;
    pub use pixelpond_search::*;
}
