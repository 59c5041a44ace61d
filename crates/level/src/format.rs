//! The kinds of file that hold a level.

/// The kind of file that a level came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tiled's XML.
    Tmx,
    /// Tiled's JSON.
    Tmj,
    /// An LDtk project.
    Ldtk,
    /// A picture in Cuboc's colours.
    Png,
    /// One character for each tile.
    Text,
    /// A Tiled world, which lays several maps out.
    World,
}

impl Format {
    /// Whether a fixed legend says what each cell is.
    pub(crate) fn has_legend(self) -> bool {
        matches!(self, Self::Text | Self::Png)
    }

    /// Its usual extension: `tmx`, `tmj`, `ldtk`, `png`, `txt` or `world`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Ldtk => "ldtk",
            Self::Png => "png",
            Self::Text => "txt",
            Self::World => "world",
        }
    }

    /// Whether one such file can hold several levels.
    pub const fn holds_several(self) -> bool {
        matches!(self, Self::Ldtk | Self::World)
    }
}
