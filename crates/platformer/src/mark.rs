//! An actor's on-or-off state, with its tick: taken, open, pressed, crumbling, beaten.

use pixelpond_geom::stable_hash;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark {
    pub on: bool,
    /// The tick of the last change; 0 if there has been none.
    since: u32,
    /// For how many ticks it had been on by then.
    earlier: u32,
}

stable_hash!(Mark { on, since, earlier });

impl Mark {
    /// One that was set on an earlier visit, so that nothing is still seen to happen.
    pub const fn long_ago(on: bool) -> Self {
        Self { on, since: 0_u32.wrapping_sub(1 << 16), earlier: 0 }
    }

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

    /// Notes the moment even if it was `on` already, as for a spring's throw.
    pub fn set(&mut self, on: bool, tick: u32) {
        *self = Self { on, since: tick, earlier: self.time_on(tick) };
    }
}
