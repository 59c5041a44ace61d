//! The integer maths that every part of pixelpond shares.
//!
//! Y points down, rectangles are half-open, and nothing here depends on the processor: the same
//! calls give the same bits on every machine. Arithmetic saturates instead of overflowing. Floats
//! are accepted at the edges and rounded once, half to even; NaN is an error.
//!
//! ```
//! use pixelpond_geom::{Fixed, Point, Rect};
//!
//! let hero = Rect::new(35, 98, 10, 14);
//! assert!(hero.contains(Point::new(44, 111)));
//! assert!(!hero.contains(Point::new(45, 111)));
//!
//! // Products round toward zero, so left mirrors right.
//! let (speed, drag) = (Fixed::ratio(7, 3), Fixed::ratio(9, 10));
//! assert_eq!(-speed * drag, -(speed * drag));
//! ```

mod angle;
mod fixed;
mod flip;
mod hash;
#[cfg(feature = "mint")]
mod mint_impls;
mod point;
mod rect;
mod rng;
mod transform;
mod vector;

pub use angle::Angle;
pub use fixed::{Fixed, NotANumber};
pub use flip::Flip;
pub use hash::{Hasher, StableHash};
pub use point::{Point, Size};
pub use rect::Rect;
pub use rng::Rng;
pub use transform::{SampledRow, Sampler, Transform};
pub use vector::Vector;

/// Simulation steps in one second.
pub const TICKS_PER_SECOND: i32 = 60;

/// The nearest `i32`.
#[inline]
pub(crate) const fn saturate(value: i64) -> i32 {
    if value > i32::MAX as i64 {
        i32::MAX
    } else if value < i32::MIN as i64 {
        i32::MIN
    } else {
        value as i32
    }
}
