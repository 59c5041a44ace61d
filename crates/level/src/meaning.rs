//! What a layer, a tile or an object can be to the game.

use crate::encoding::same_name;
use crate::object::Kind;
use crate::unit::{AMOUNT, FLAG, Key, SIDE};
use pixelpond_physics::Role;
use std::fmt;

/// What a part of a level is to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// Only drawn.
    Decoration,
    /// Part of the terrain. Diggable ground is solid too.
    Terrain(Role),
    /// Something that the rules act on.
    Object(Kind),
    /// An upright mirror, which can be walked past.
    Mirror,
    /// Solid ground that reflects.
    Polished,
    /// Solid ground that is slippery. It needs format 2.
    Ice,
    /// Solid ground that carries what stands on it. It needs format 2.
    Conveyor,
}

impl Meaning {
    /// Every meaning.
    pub fn all() -> impl Iterator<Item = Self> {
        let roles = Role::ALL.iter().copied().map(Self::Terrain);
        let kinds = Kind::ALL.iter().copied().map(Self::Object);
        roles
            .chain([Self::Decoration, Self::Mirror, Self::Polished, Self::Ice, Self::Conveyor])
            .chain(kinds)
    }

    /// Its name in `pixelpond.toml` and in a `role` property, such as `one_way` or `none`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Decoration => "none",
            Self::Terrain(role) => role.name(),
            Self::Object(kind) => kind.name(),
            Self::Mirror => "mirror",
            Self::Polished => "polished",
            Self::Ice => "ice",
            Self::Conveyor => "conveyor",
        }
    }

    /// The meaning with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_none = ["decoration", "empty"].iter().any(|other| same_name(other, name));
        Self::all()
            .find(|meaning| same_name(meaning.name(), name))
            .or(is_none.then_some(Self::Decoration))
    }

    /// Whether it is ground on every side.
    pub(crate) fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Terrain(Role::Solid | Role::Diggable)
                | Self::Polished
                | Self::Ice
                | Self::Conveyor
        )
    }

    /// The first format of `pixelpond.toml` that has it. Under an earlier one its name is the
    /// designer's own word, as it was when their runs were recorded.
    pub(crate) fn since_format(self) -> u32 {
        match self {
            Self::Ice | Self::Conveyor => 2,
            Self::Object(kind) if kind >= Kind::Actor => 2,
            _ => 1,
        }
    }

    /// The properties that it takes in format 2, if it is ground.
    pub(crate) fn ground_keys(self) -> &'static [Key] {
        match self {
            Self::Conveyor => &[("speed", AMOUNT), ("direction", SIDE)],
            Self::Terrain(Role::Water) => &[("deadly", FLAG)],
            _ => &[],
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
