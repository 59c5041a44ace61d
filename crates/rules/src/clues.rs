//! What a game tells the search about a state, beyond where the character is.

use pixelpond_geom::{Hasher, StableHash};

use crate::{Button, Controls};

/// What an object of the level is to the route search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Touching it wins.
    Exit,
    /// It may open the way, as a key does, so the search makes for it.
    Opener,
    /// It is worth having, and is reported if it is never reached.
    Bonus,
    /// It changes with time, so waiting can make a difference.
    Timing,
}

/// Filled in by [`Rules::clues`](crate::Rules::clues).
///
/// The search drops a state that is like one it has seen. It compares the character's position and
/// speed by itself; clues name what else makes two states differ. They only steer the search, so a
/// wrong clue can cost it a route, and can never give it a false one.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    progress: Hasher,
    maybe_progress: Hasher,
    /// Those that are sure, and those that may be clocks.
    tallies: [Hasher; 2],
    detail: Hasher,
    ignored: u32,
}

impl Clues {
    /// Adds a lasting change to where the character can go: a key taken, a door opened, a skill
    /// learnt. The level is explored anew for each value, so leave out clocks and scores.
    pub fn progress(&mut self, value: &impl StableHash) {
        self.progress.write(value);
    }

    /// Adds a count that only leads up to progress, such as a boss's health. A search of one level
    /// takes it for progress. One of a whole game does not explore a room anew for it.
    pub fn tally(&mut self, value: &impl StableHash) {
        self.tallies[0].write(value);
    }

    /// As [`tally`](Self::tally), for what [may be](Self::maybe_progress) a clock.
    pub fn maybe_tally(&mut self, value: &impl StableHash) {
        self.tallies[1].write(value);
    }

    /// Adds something short-lived that changes the next moves, such as the air jumps left. Each
    /// value multiplies the states, so round it: fuel in quarters of a tank.
    pub fn detail(&mut self, value: &impl StableHash) {
        self.detail.write(value);
    }

    /// Says that `button` is not worth trying here: it does nothing, or only
    /// [`Rules::suggest`](crate::Rules::suggest) knows how to use it.
    pub fn ignore(&mut self, button: Button) {
        self.ignored |= Controls::from(button).to_bits();
    }

    /// Undoes [`ignore`](Self::ignore), for a mechanic that gives a standard button a new use.
    pub fn try_button(&mut self, button: Button) {
        self.ignored &= !Controls::from(button).to_bits();
    }

    /// Adds what counts as progress until it has taken so many values that it must be a clock or a
    /// gauge.
    pub fn maybe_progress(&mut self, value: &impl StableHash) {
        self.maybe_progress.write(value);
    }

    /// Whether `button` is worth trying.
    pub fn allows(&self, button: Button) -> bool {
        !Controls::from_bits(self.ignored).holds(button)
    }

    /// For a search: the hash of the progress, with or without what only may be progress.
    pub fn progress_hash(&self, takes_guesses: bool) -> u64 {
        let guesses = if takes_guesses { self.tallies[1].finish() } else { 0 };
        (self.ways_hash(takes_guesses), self.tallies[0].finish(), guesses).stable_hash()
    }

    /// The same without the tallies.
    #[doc(hidden)]
    pub fn ways_hash(&self, takes_guesses: bool) -> u64 {
        let guesses = if takes_guesses { self.maybe_progress } else { Hasher::new() };
        (self.progress.finish(), guesses.finish()).stable_hash()
    }

    /// For a search: the hash of the details.
    pub fn detail_hash(&self) -> u64 {
        self.detail.finish()
    }
}
