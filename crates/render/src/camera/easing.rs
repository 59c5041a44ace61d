//! Exponential easing, solved exactly so that one long step equals many short ones.

use pixelpond_geom::Fixed;

/// 1, with 40 fraction bits.
const ONE: i128 = 1 << 40;
const LN_2: i128 = 762_123_384_786;
/// The view aims this far past its goal and stops there, which ends the exponential's endless tail.
const OVERREACH: Fixed = Fixed::ONE;

/// What one step of time does to the distance between the view and its goal.
#[derive(Clone, Copy)]
pub(super) struct Easing {
    /// The share that is left of the distance at the start.
    kept: i128,
    /// The share that is left of a distance which the goal added evenly during the step.
    trailed: i128,
}

impl Easing {
    pub fn over(ticks: Fixed, half_life: Fixed) -> Self {
        if half_life <= Fixed::ZERO {
            return Self { kept: 0, trailed: 0 };
        }
        let exponent = i128::from(ticks.to_bits()) * LN_2 / i128::from(half_life.to_bits());
        if exponent <= 0 {
            return Self { kept: ONE, trailed: ONE };
        }
        let kept = decay(exponent);
        Self { kept, trailed: ((ONE - kept) * ONE / exponent).min(ONE) }
    }

    /// How far the view is behind after the step, if it was `lag` behind and its goal `moved`.
    pub fn lag(self, lag: Fixed, moved: Fixed) -> Fixed {
        let eased = share(lag, self.kept) + share(moved, self.trailed);
        eased.approach(Fixed::ZERO, share(OVERREACH, ONE - self.kept))
    }
}

fn share(value: Fixed, of_one: i128) -> Fixed {
    Fixed::from_bits((i128::from(value.to_bits()) * of_one / ONE) as i64)
}

/// `e` to the power of minus `exponent`: whole halvings, then a series for the rest.
fn decay(exponent: i128) -> i128 {
    let (halvings, rest) = (exponent / LN_2, exponent % LN_2);
    let series = (1..=14).rev().fold(ONE, |sum, term| ONE - ((sum * rest) >> 40) / term);
    series >> halvings.min(64)
}
