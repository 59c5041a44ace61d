//! Ground that is slippery, or that moves what stands on it.

use pixelpond_geom::{Fixed, stable_hash};

/// How the ground underfoot behaves. Give it to [`Hero::set_floor`](crate::Hero::set_floor).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Floor {
    /// The share of the usual acceleration and braking, from 0 to 1. The trade calls it friction.
    pub grip: Fixed,
    /// How fast it carries things to the right, in pixels a tick.
    pub speed: Fixed,
}

stable_hash!(Floor { grip, speed });

impl Floor {
    /// Ordinary ground.
    pub const PLAIN: Self = Self { grip: Fixed::ONE, speed: Fixed::ZERO };
    /// Starting, stopping and turning take six times as long.
    pub const ICE: Self = Self { grip: Fixed::ratio(1, 6), speed: Fixed::ZERO };

    /// A belt that runs at `speed` pixels a tick, to the left if that is negative.
    pub const fn conveyor(speed: Fixed) -> Self {
        Self { grip: Fixed::ONE, speed }
    }
}

impl Default for Floor {
    fn default() -> Self {
        Self::PLAIN
    }
}
