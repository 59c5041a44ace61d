//! Angles and trigonometry in integers.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::{Fixed, NotANumber, Vector};

const QUARTER: u32 = 1 << 30;
/// π/2 with 30 fraction bits.
const HALF_PI: i64 = 1_686_629_713;

/// A direction or a turn, clockwise on the screen from pointing right. It wraps at a full turn.
///
/// ```
/// use pixelpond_geom::{Angle, Fixed, Vector};
///
/// assert_eq!(Angle::from_degrees(30).sin(), Fixed::HALF);
/// assert_eq!(Angle::of(Vector::from((0, 5))), Angle::QUARTER); // down
/// assert_eq!(Angle::HALF.direction(), Vector::from((-1, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(u32);

impl Angle {
    /// No turn; pointing right.
    pub const ZERO: Self = Self(0);
    /// A quarter turn; pointing down.
    pub const QUARTER: Self = Self(QUARTER);
    /// A half turn; pointing left.
    pub const HALF: Self = Self(2 * QUARTER);

    /// The angle that is `bits` 2³²nds of a turn.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The angle in 2³²nds of a turn.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// `numerator / denominator` of a turn; no turn if `denominator` is zero.
    pub const fn turns(numerator: i32, denominator: i32) -> Self {
        match denominator {
            0 => Self::ZERO,
            _ => Self(((numerator as i64) << 32).wrapping_div(denominator as i64) as u32),
        }
    }

    /// From degrees, whole or [`Fixed`].
    pub fn from_degrees(degrees: impl Into<Fixed>) -> Self {
        let within_a_turn = degrees.into().to_bits() % (360 << 16);
        Self(((within_a_turn << 16) / 360) as u32)
    }

    /// The nearest angle. Infinities are errors too.
    pub fn from_radians(radians: f64) -> Result<Self, NotANumber> {
        let turns = (radians / std::f64::consts::TAU).fract();
        if turns.is_nan() {
            return Err(NotANumber);
        }
        Ok(Self((turns * 4_294_967_296.0).round_ties_even() as i64 as u32))
    }

    /// In degrees, from -180 to 180.
    pub const fn to_degrees(self) -> Fixed {
        Fixed::from_bits((self.0 as i32 as i64 * 360 + (1 << 15)) >> 16)
    }

    /// In radians, from -π to π.
    pub fn to_radians(self) -> f64 {
        f64::from(self.0 as i32) / 4_294_967_296.0 * std::f64::consts::TAU
    }

    /// The direction that `vector` points in; [`ZERO`](Self::ZERO) if it has no length.
    pub fn of(vector: Vector) -> Self {
        let (x, y) = (vector.x.abs().to_bits(), vector.y.abs().to_bits());
        let in_quadrant = if y <= x { arctangent(y, x) } else { QUARTER - arctangent(x, y) };
        let below = if vector.x < Fixed::ZERO { 2 * QUARTER - in_quadrant } else { in_quadrant };
        if vector.y < Fixed::ZERO { -Self(below) } else { Self(below) }
    }

    /// The sine, within 1/65,536, and exact at quarter turns.
    pub const fn sin(self) -> Fixed {
        Fixed::from_bits((self.precise_sin() + self.precise_sin().signum() * (1 << 13)) / (1 << 14))
    }

    /// The cosine, within 1/65,536, and exact at quarter turns.
    pub const fn cos(self) -> Fixed {
        Self(self.0.wrapping_add(QUARTER)).sin()
    }

    /// The vector of length one that points this way.
    pub const fn direction(self) -> Vector {
        Vector::new(self.cos(), self.sin())
    }

    /// `vector`, turned by this angle.
    pub fn rotate(self, vector: Vector) -> Vector {
        let (sin, cos) = (self.sin(), self.cos());
        Vector::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
    }

    /// The sine with 30 fraction bits.
    pub(crate) const fn precise_sin(self) -> i64 {
        let in_half = self.0 % (2 * QUARTER);
        let size = quadrant_sine(if in_half > QUARTER { 2 * QUARTER - in_half } else { in_half });
        if self.0 < 2 * QUARTER { size } else { -size }
    }
}

/// The sine of up to a quarter turn with 30 fraction bits, by its Taylor series.
const fn quadrant_sine(angle: u32) -> i64 {
    const ONE: i64 = 1 << 30;
    if angle == QUARTER {
        return ONE;
    }
    let x = (angle as i64 * HALF_PI) >> 30;
    let square = (x * x) >> 30;
    let (mut sum, mut power) = (ONE, 15);
    while power > 1 {
        sum = ONE - ((square * sum) >> 30) / (power * (power - 1));
        power -= 2;
    }
    (x * sum) >> 30
}

/// The angle of the slope `rise / run`, where `0 <= rise <= run`, by bisection.
fn arctangent(rise: i64, run: i64) -> u32 {
    if rise == run {
        return if rise == 0 { 0 } else { QUARTER / 2 };
    }
    (6..29).rev().fold(0, |angle, bit| {
        let wider = angle | 1 << bit;
        let (sin, cos) = (quadrant_sine(wider), quadrant_sine(QUARTER - wider));
        let fits = i128::from(sin) * i128::from(run) <= i128::from(cos) * i128::from(rise);
        if fits { wider } else { angle }
    })
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor as u32))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
