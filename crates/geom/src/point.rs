//! Whole-pixel positions and sizes.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::NotANumber;

/// A position or an offset in whole pixels. Y points down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The nearest point, halves to even. Values beyond `i32` saturate.
    ///
    /// ```
    /// # use pixelpond_geom::Point;
    /// assert_eq!(Point::from_f64(0.5, 1.5), Ok(Point::new(0, 2)));
    /// assert!(Point::from_f64(f64::NAN, 0.0).is_err());
    /// ```
    #[inline]
    pub fn from_f64(x: f64, y: f64) -> Result<Self, NotANumber> {
        if x.is_nan() || y.is_nan() {
            return Err(NotANumber);
        }
        Ok(Self::new(x.round_ties_even() as i32, y.round_ties_even() as i32))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Size {
    /// `w` wide and `h` high.
    #[inline]
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// How many pixels it holds.
    #[inline]
    pub const fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.w as u64 * self.h as u64 }
    }
}

macro_rules! pair_conversions {
    ($name:ident, $first:ident, $second:ident) => {
        impl From<(i32, i32)> for $name {
            #[inline]
            fn from(($first, $second): (i32, i32)) -> Self {
                Self { $first, $second }
            }
        }

        impl From<[i32; 2]> for $name {
            #[inline]
            fn from([$first, $second]: [i32; 2]) -> Self {
                Self { $first, $second }
            }
        }

        impl From<$name> for (i32, i32) {
            #[inline]
            fn from(value: $name) -> Self {
                (value.$first, value.$second)
            }
        }

        impl From<$name> for [i32; 2] {
            #[inline]
            fn from(value: $name) -> Self {
                [value.$first, value.$second]
            }
        }
    };
}

pair_conversions!(Point, x, y);
pair_conversions!(Size, w, h);
