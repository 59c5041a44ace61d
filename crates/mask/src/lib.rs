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
//! | To | Use |
//! |---|---|
//! | make a mask | [`Mask::from_rgba`], [`from_pixels`](Mask::from_pixels), [`from_fn`](Mask::from_fn), [`from_polygon`](Mask::from_polygon), [`frames`](Mask::frames) |
//! | test for a hit | [`Placed::overlaps`], [`overlap_area`](Placed::overlap_area), [`first_point`](Placed::first_point), [`overlaps_rect`](Placed::overlaps_rect) |
//! | follow something fast | [`Placed::sweep`], [`ray`](Placed::ray) |
//! | respond to a hit | [`Placed::way_out`], [`normal_against`](Placed::normal_against) |
//! | test many at once | [`BroadPhase`] |
//! | flip, turn or scale | [`Mask::flipped`], [`transformed`](Mask::transformed), [`Rotations`] |
//! | dig and build | [`Mask::erase`], [`draw`](Mask::draw), [`parts`](Mask::parts), [`outlines`](Mask::outlines) |
//!
//! The `image` feature adds conversions from and to that crate's pictures, and `serde` saves masks.
//!
//! Y points down. All arithmetic is on integers, so every processor and every [`VectorPath`] gives
//! the same answers.

mod anchored;
mod broad_phase;
mod edit;
mod error;
mod limits;
mod mask;
mod morphology;
mod normal;
mod octagon;
mod outline;
mod parts;
mod pixels;
mod polygon;
mod radix;
mod rotations;
mod separation;
mod staircase;
mod sweep;
mod transform;
#[cfg(feature = "image")]
mod with_image;
#[cfg(feature = "serde")]
mod with_serde;

pub use anchored::Anchored;
pub use broad_phase::BroadPhase;
pub use error::MaskError;
pub use mask::{Mask, NoSuchPath, Placed, VectorPath};
pub use outline::Outline;
pub use parts::Connectivity;
pub use pixelpond_geom::{Angle, Fixed, Flip, NotANumber, Point, Rect, Size, Transform, Vector};
pub use pixels::{PixelFormat, PixelOptions, Sheet};
pub use rotations::Rotations;
pub use sweep::{Contact, RayHit, Sweep};
