//! Positions and speeds with fractions of a pixel.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::{Fixed, NotANumber, Point};

/// A position, offset or velocity in fixed-point pixels. Y points down.
///
/// ```
/// use pixelpond_geom::{Fixed, Vector};
///
/// let aim = Vector::from((30, -40));
/// assert_eq!(aim.length(), Fixed::from(50));
/// assert_eq!(aim.with_length(Fixed::from(5)), Vector::from((3, -4)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vector {
    /// Pixels to the right.
    pub x: Fixed,
    /// Pixels down.
    pub y: Fixed,
}

impl Vector {
    /// No length.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);
    /// One on each axis: the scale that changes nothing.
    pub const ONE: Self = Self::new(Fixed::ONE, Fixed::ONE);

    /// The vector `x`, `y`.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The nearest vector; see [`Fixed::from_f64`].
    pub fn from_f64(x: f64, y: f64) -> Result<Self, NotANumber> {
        Ok(Self::new(Fixed::from_f64(x)?, Fixed::from_f64(y)?))
    }

    /// Whole pixels, toward zero.
    #[inline]
    pub const fn trunc(self) -> Point {
        Point::new(self.x.trunc(), self.y.trunc())
    }

    /// The pixel that it lies in.
    #[inline]
    pub const fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// The nearest whole pixels, halves away from zero.
    #[inline]
    pub const fn round(self) -> Point {
        Point::new(self.x.round(), self.y.round())
    }

    /// The length, rounded down.
    pub fn length(self) -> Fixed {
        let square = |value: Fixed| u128::from(value.to_bits().unsigned_abs()).pow(2);
        let sum = square(self.x) + square(self.y);
        let root = u64::try_from(sum).map_or_else(|_| sum.isqrt(), |small| small.isqrt().into());
        Fixed::from_wide(root as i128)
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: Fixed) -> Self {
        let now = i128::from(self.length().to_bits()).max(1);
        let scale = |value: Fixed| {
            Fixed::from_wide(i128::from(value.to_bits()) * i128::from(length.to_bits()) / now)
        };
        Self::new(scale(self.x), scale(self.y))
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// The vector a fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: Fixed) -> Self {
        self + (other - self) * t
    }
}

impl From<Point> for Vector {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl<X: Into<Fixed>, Y: Into<Fixed>> From<(X, Y)> for Vector {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<T: Into<Fixed>> From<[T; 2]> for Vector {
    #[inline]
    fn from([x, y]: [T; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Vector> for [f32; 2] {
    #[inline]
    fn from(vector: Vector) -> Self {
        [vector.x.to_f32(), vector.y.to_f32()]
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl<T: Copy> Mul<T> for Vector
where
    Fixed: Mul<T, Output = Fixed>,
{
    type Output = Self;
    #[inline]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<T: Copy> Div<T> for Vector
where
    Fixed: Div<T, Output = Fixed>,
{
    type Output = Self;
    #[inline]
    fn div(self, divisor: T) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
