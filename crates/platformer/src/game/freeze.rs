//! The moment for which a hit holds the game still, in which no press may be lost.

use pixelpond_geom::stable_hash;
use pixelpond_rules::Controls;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Freeze {
    /// How many more steps it lasts.
    left: u32,
    /// The buttons, as bits, that have been up since it began, and those that went down after that.
    released: u32,
    pressed: u32,
}

stable_hash!(Freeze { left, released, pressed });

impl Freeze {
    pub fn last_at_least(&mut self, steps: u32) {
        self.left = self.left.max(steps);
    }

    /// Counts a step. Gives the controls to play a tick with, or `None` while it lasts. `held` is
    /// what the last tick was played with.
    #[inline]
    pub fn thaw(&mut self, controls: Controls, held: Controls) -> Option<Controls> {
        if *self == Self::default() {
            return Some(controls);
        }
        let (down, held) = (controls.to_bits(), held.to_bits());
        self.pressed |= down & (self.released | !held);
        if self.left > 0 {
            (self.left, self.released) = (self.left - 1, self.released | !down);
            return None;
        }
        // One that was let go and pressed again must be seen to be up for a tick.
        let again = self.pressed & held;
        let thawed = controls.with_bits((down | self.pressed) & !again);
        *self = Self { pressed: again, ..Self::default() };
        Some(thawed)
    }
}
