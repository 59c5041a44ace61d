//! The layers of the broad phase.

/// Keeps apart what is looked for at different times, so that a crowd of shots costs nothing to a
/// shot that looks for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Other,
    /// Acts when the hero touches it.
    Sensor,
    /// Can be hurt, and is against the hero.
    Enemy,
    /// Can be hurt, and is with the hero.
    Friend,
    /// Is solid, and stops a shot of either team by its pixels.
    Obstacle,
}

impl From<Layer> for u32 {
    #[inline]
    fn from(layer: Layer) -> Self {
        layer as Self
    }
}
