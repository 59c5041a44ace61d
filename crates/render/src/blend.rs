//! The ways in which a colour combines with the one behind it.

/// How something combines with what is behind it.
///
/// Those after `Add` are Tiled's layer modes, by the W3C's formulas. They have no vector code,
/// and what lies behind them scrolls by whole pixels in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by its alpha.
    #[default]
    Normal,
    /// Adds its light: for glows, sparks and lasers.
    Add,
    /// Multiplies the colours: for shadows.
    Multiply,
    /// Multiplies their inverses, which lightens.
    Screen,
    /// Multiplies where the back is dark, and screens where it is light.
    Overlay,
    /// Takes the lower of each channel.
    Darken,
    /// Takes the higher of each channel.
    Lighten,
    /// Divides the back by the inverse of the front.
    ColorDodge,
    /// Divides the inverse of the back by the front, and inverts that.
    ColorBurn,
    /// Multiplies where the front is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The distance between the channels.
    Difference,
    /// A `Difference` of less contrast.
    Exclusion,
}

impl Blend {
    /// Whether it needs the colours behind it, and so cannot be drawn apart and stacked later.
    #[inline]
    pub(crate) fn mixes(self) -> bool {
        !matches!(self, Self::Normal | Self::Add)
    }
}
