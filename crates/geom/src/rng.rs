//! A seeded random source that can live in a game's state.

use std::ops::Range;

use crate::hash::{GOLDEN, scramble};
use crate::{Angle, Fixed, stable_hash};

/// Random numbers (SplitMix64) that a seed repeats on every machine and in every release.
///
/// ```
/// use pixelpond_geom::Rng;
///
/// let mut dice = Rng::new(7);
/// let mut rewound = dice.clone();
/// assert_eq!(dice.range(1..7), rewound.range(1..7));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rng {
    counter: u64,
}

stable_hash!(Rng { counter });

impl Rng {
    /// The sequence for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { counter: seed }
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(GOLDEN);
        scramble(self.counter)
    }

    /// A number in `range`; its start if it is empty.
    #[inline]
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let length = (i64::from(range.end) - i64::from(range.start)).max(0);
        let offset = (u128::from(self.next_u64()) * length as u128) >> 64;
        range.start.wrapping_add(offset as i32)
    }

    /// True, on average, `times` in `out_of` calls.
    #[inline]
    pub fn chance(&mut self, times: i32, out_of: i32) -> bool {
        self.range(0..out_of) < times
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> Fixed {
        Fixed::from_bits((self.next_u64() >> 48) as i64)
    }

    /// Any direction.
    #[inline]
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits((self.next_u64() >> 32) as u32)
    }
}
