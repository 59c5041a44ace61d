//! How squares behave.

use pixelpond_geom::{Fixed, stable_hash};

use crate::tuning::check_field;
use crate::{MAX_SIDE, TuningError};

/// How [`Squares`](super::Squares) behave. The default suits 16-pixel tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SquareSettings {
    /// The side of each square, in pixels.
    pub size_px: i32,
    /// In pixels a second, each second.
    pub gravity: Fixed,
    /// Top falling speed, in pixels a second.
    pub max_fall_speed: Fixed,
    /// The share of its speed that a square keeps in a bounce, from 0 to 1.
    pub bounce: Fixed,
    /// How hard the ground brakes a sliding square, as a share of gravity.
    pub friction: Fixed,
    /// How much of a floating square is under water; above 1 it sinks.
    pub density: Fixed,
    /// The share of its speed that a square loses each tick in water, from 0 to 1.
    pub water_drag: Fixed,
}

stable_hash!(SquareSettings {
    size_px,
    gravity,
    max_fall_speed,
    bounce,
    friction,
    density,
    water_drag
});

impl Default for SquareSettings {
    fn default() -> Self {
        Self::for_tile(16)
    }
}

impl SquareSettings {
    /// Squares half a tile wide, which fall as the default hero does.
    pub fn for_tile(tile_px: i32) -> Self {
        let tile_px = tile_px.clamp(1, MAX_SIDE);
        Self {
            size_px: (tile_px / 2).max(1),
            gravity: Fixed::from_int(55 * tile_px),
            max_fall_speed: Fixed::from_int(20 * tile_px),
            bounce: Fixed::ratio(3, 10),
            friction: Fixed::ratio(3, 4),
            density: Fixed::HALF,
            water_drag: Fixed::ratio(1, 4),
        }
    }

    /// Checks that every value is within its range.
    ///
    /// # Errors
    /// Names the first field that is not.
    pub fn validate(&self) -> Result<(), TuningError> {
        check_field("size_px", &self.size_px, 1..=MAX_SIDE)?;
        check_field("gravity", &self.gravity, 0..=1_000_000)?;
        check_field("max_fall_speed", &self.max_fall_speed, 1..=1_000_000)?;
        check_field("bounce", &self.bounce, 0..=1)?;
        check_field("friction", &self.friction, 0..=100)?;
        check_field("density", &self.density, 0..=100)?;
        check_field("water_drag", &self.water_drag, 0..=1)
    }
}
