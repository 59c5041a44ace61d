//! What collides and is not terrain.

use pixelpond_geom::Rect;

/// A box for the designer's overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// It blocks the character.
    Solid(Rect),
    /// It kills or hurts.
    #[doc(alias = "hitbox")]
    Hazard(Rect),
    /// Touching it does something.
    Sensor(Rect),
    /// Its owner can be hurt here.
    Hurtbox(Rect),
}
