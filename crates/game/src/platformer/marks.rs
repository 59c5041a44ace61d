//! One on-or-off state for each piece: taken, open, pressed, crumbling.

use std::sync::Arc;

use pixelpond_geom::stable_hash;

/// Copied only when one changes, so a level full of pickups is as cheap to clone as a bare one.
#[derive(Clone, Debug)]
pub(super) struct Marks(Arc<[Mark]>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mark {
    pub on: bool,
    /// The tick of the last change; 0 if there has been none.
    pub since: u32,
    /// For how many ticks it had been on by then.
    earlier: u32,
}

stable_hash!(Mark { on, since, earlier });

impl Mark {
    /// For how many ticks it has been on, in all.
    pub fn time_on(self, tick: u32) -> u32 {
        self.earlier.wrapping_add(if self.on { self.age(tick) } else { 0 })
    }

    /// Whether it has ever changed: a key that is not fresh has been taken, and perhaps used.
    pub fn is_fresh(self) -> bool {
        self == Self::default()
    }

    /// Ticks since it last changed.
    pub fn age(self, tick: u32) -> u32 {
        tick.wrapping_sub(self.since)
    }
}

impl Marks {
    pub fn new(pieces: usize) -> Self {
        Self(vec![Mark::default(); pieces].into())
    }

    pub fn get(&self, piece: usize) -> Mark {
        self.0[piece]
    }

    pub fn is_on(&self, piece: usize) -> bool {
        self.0[piece].on
    }

    /// Returns whether that was a change.
    pub fn set(&mut self, piece: usize, on: bool, tick: u32) -> bool {
        let old = self.0[piece];
        if old.on != on {
            Arc::make_mut(&mut self.0)[piece] =
                Mark { on, since: tick, earlier: old.time_on(tick) };
        }
        old.on != on
    }

    /// Notes a moment, such as a spring's throw, and leaves the piece as it is.
    pub fn stamp(&mut self, piece: usize, tick: u32) {
        let old = self.0[piece];
        Arc::make_mut(&mut self.0)[piece] = Mark { since: tick, earlier: old.time_on(tick), ..old };
    }

    /// The marks that are not as they began.
    pub fn changed(&self) -> impl Iterator<Item = (usize, Mark)> {
        self.0.iter().copied().enumerate().filter(|(_, mark)| !mark.is_fresh())
    }
}
