//! Exact per-pixel collision for any 2D engine.
//!
//! A [`Mask`] is a one-bit picture. [`Mask::at`] gives it a position, and the queries are on the
//! resulting [`Placed`]. There is no world to set up, and a query allocates nothing.
//!
//! ```
//! use pixelpond_mask::Mask;
//!
//! let mut pixels = [255; 3 * 3 * 4]; // RGBA, from any engine
//! pixels[4 * 4 + 3] = 0; // the centre pixel is clear
//! let ring = Mask::from_rgba(3, 3, &pixels)?;
//! let dot = Mask::filled(1, 1);
//! assert!(!ring.at(10, 10).overlaps(dot.at(11, 11))); // in the hole
//! assert!(ring.at(10, 10).overlaps(dot.at(12, 11))); // on the rim
//! # Ok::<(), pixelpond_mask::MaskError>(())
//! ```
//!
//! Y points down. All arithmetic is on integers, so every processor and every [`VectorPath`] gives
//! the same answers.

mod anchored;
mod edit;
mod error;
mod kernel;
mod mask;
mod pixels;
mod placed;
mod polygon;
mod summary;
mod transform;
mod vector_path;

pub use anchored::Anchored;
pub use error::MaskError;
pub use mask::Mask;
pub use pixelpond_geom::{Angle, Fixed, Flip, NotANumber, Point, Rect, Size, Transform, Vector};
pub use pixels::{PixelFormat, PixelOptions, Sheet};
pub use placed::Placed;
pub use vector_path::{NoSuchPath, VectorPath};
