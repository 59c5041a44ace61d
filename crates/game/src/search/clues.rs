//! What a game tells the search about a state, beyond where the character is.

use pixelpond_geom::{Hasher, StableHash};

use crate::{Button, Controls, Outline, Rules};

/// Filled in by [`Rules::clues`] and [`Mechanic::clues`](crate::Mechanic::clues).
///
/// The search drops a state that is like one it has seen. It compares the character's position and
/// speed by itself; clues name what else makes two states differ. They only steer the search, so a
/// wrong clue can cost it a route, and can never give it a false one.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    pub(super) progress: Hasher,
    pub(super) hunch: Hasher,
    pub(super) detail: Hasher,
    ignored: u32,
}

impl Clues {
    /// Adds a lasting change to where the character can go: a key taken, a door opened, a skill
    /// learnt. The level is explored anew for each value, so leave out clocks and scores.
    pub fn progress(&mut self, value: &impl StableHash) {
        self.progress.write(value);
    }

    /// Adds something short-lived that changes the next moves, such as the air jumps left. Each
    /// value multiplies the states, so round it: fuel in quarters of a tank.
    pub fn detail(&mut self, value: &impl StableHash) {
        self.detail.write(value);
    }

    /// Says that `button` is not worth trying here: it does nothing, or only
    /// [`Rules::suggest`] knows how to use it.
    pub fn ignore(&mut self, button: Button) {
        self.ignored |= Controls::from(button).to_bits();
    }

    /// Undoes [`ignore`](Self::ignore), for a mechanic that gives a standard button a new use.
    pub fn try_button(&mut self, button: Button) {
        self.ignored &= !Controls::from(button).to_bits();
    }

    /// Counts as progress until it has taken so many values that it must be a clock or a gauge.
    pub(crate) fn hunch(&mut self, value: &impl StableHash) {
        self.hunch.write(value);
    }

    /// For a game that gives no clues: a key or a door that goes is one box fewer in its outline.
    pub(crate) fn guess(&mut self, game: &impl Rules) {
        let (mut solids, mut sensors) = (0, 0);
        game.outline(&mut |outline| match outline {
            Outline::Solid(_) => solids += 1,
            Outline::Sensor(_) => sensors += 1,
            Outline::Hazard(_) => {}
        });
        self.hunch(&(solids, sensors, game.terrain().map(|terrain| terrain.edits_hash())));
    }

    pub(super) fn of(game: &impl Rules) -> Self {
        let mut clues = Self::default();
        game.clues(&mut clues);
        clues
    }

    pub(super) fn allows(&self, button: Button) -> bool {
        !Controls::from_bits(self.ignored).holds(button)
    }
}
