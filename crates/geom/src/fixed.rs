//! Fixed-point numbers: fractions that behave the same on every machine.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::saturate;

/// A float was NaN where a number was needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotANumber;

impl fmt::Display for NotANumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value is NaN; look for a division of zero by zero where it was computed")
    }
}

impl std::error::Error for NotANumber {}

/// A signed number with 16 fraction bits in an `i64`.
///
/// Products and quotients round toward zero, and every operation saturates. Dividing by zero gives
/// the largest value of the dividend's sign, or zero.
///
/// ```
/// use pixelpond_geom::Fixed;
///
/// let quarter = Fixed::ratio(1, 4);
/// assert_eq!(quarter * 240, Fixed::from(60));
/// assert_eq!((-quarter * 7).trunc(), -1);
/// assert_eq!(quarter.to_string(), "0.25");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1/2.
    pub const HALF: Self = Self(1 << 15);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The largest value.
    pub const MAX: Self = Self(i64::MAX);
    /// The smallest value: the negative of [`MAX`](Self::MAX).
    pub const MIN: Self = Self(-i64::MAX);

    /// A whole number.
    #[inline]
    pub const fn from_int(value: i32) -> Self {
        Self((value as i64) << 16)
    }

    /// `numerator / denominator`, rounded toward zero.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::from_int(numerator).div_int(denominator)
    }

    /// The number that is `bits` 65,536ths.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// The number in 65,536ths.
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The nearest value, ties to even. Infinities saturate.
    pub fn from_f64(value: f64) -> Result<Self, NotANumber> {
        if value.is_nan() {
            return Err(NotANumber);
        }
        Ok(Self((value * 65536.0).round_ties_even() as i64).max(Self::MIN))
    }

    /// As a float, for drawing or printing.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 65536.0
    }

    /// As a float, for drawing or printing.
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// The whole part, toward zero.
    #[inline]
    pub const fn trunc(self) -> i32 {
        saturate(self.0 / Self::ONE.0)
    }

    /// What [`trunc`](Self::trunc) drops. It has the sign of `self`.
    #[inline]
    pub const fn fract(self) -> Self {
        Self(self.0 % Self::ONE.0)
    }

    /// The whole number at or below.
    #[inline]
    pub const fn floor(self) -> i32 {
        saturate(self.0 >> 16)
    }

    /// The whole number at or above.
    #[inline]
    pub const fn ceil(self) -> i32 {
        saturate(self.0.saturating_add(Self::ONE.0 - 1) >> 16)
    }

    /// The nearest whole number, halves away from zero.
    #[inline]
    pub const fn round(self) -> i32 {
        Self(self.0.saturating_add(self.0.signum() * Self::HALF.0)).trunc()
    }

    /// The size, without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.0.signum() as i32
    }

    /// The square root, rounded down; zero for a negative number.
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 { Self::ZERO } else { Self(((self.0 as u128) << 16).isqrt() as i64) }
    }

    /// Moves toward `target` by at most `step`, and never past it.
    #[inline]
    pub fn approach(self, target: Self, step: Self) -> Self {
        if self < target { (self + step).min(target) } else { (self - step).max(target) }
    }

    /// The value a fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: Self) -> Self {
        self + (other - self) * t
    }

    #[inline]
    const fn div_int(self, divisor: i32) -> Self {
        match divisor {
            0 => Self(self.0.signum() * i64::MAX),
            _ => Self(self.0.saturating_div(divisor as i64)),
        }
    }

    #[inline]
    pub(crate) fn from_wide(bits: i128) -> Self {
        Self(bits.clamp(-i128::from(i64::MAX), i128::from(i64::MAX)) as i64)
    }
}

impl From<i32> for Fixed {
    #[inline]
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        match self.0.checked_mul(other.0) {
            Some(product) => Self(product / Self::ONE.0),
            None => Self::from_wide(i128::from(self.0) * i128::from(other.0) / 65536),
        }
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }
}

impl Div for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        if other.0 == 0 {
            return self.div_int(0);
        }
        match self.0.checked_mul(Self::ONE.0) {
            Some(scaled) => Self(scaled.saturating_div(other.0)),
            None => Self::from_wide(i128::from(self.0) * 65536 / i128::from(other.0)),
        }
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i32) -> Self {
        self.div_int(divisor)
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign for Fixed {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

/// Prints the shortest decimal that [`Fixed::from_f64`] reads back as the same value.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_f64();
        if f.precision().is_some() {
            return fmt::Display::fmt(&value, f);
        }
        let reads_back = |text: &String| text.parse().is_ok_and(|x| Self::from_f64(x) == Ok(*self));
        let shortest = (0..5).map(|digits| format!("{value:.digits$}")).find(reads_back);
        f.pad(&shortest.unwrap_or_else(|| format!("{value:.5}")))
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
