//! What a piece of terrain does.

use std::fmt;

use pixelpond_geom::stable_hash;

/// What a piece of terrain does. One pixel can have several roles, as a ladder in water has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Stops bodies from every side.
    Solid,
    /// Its top edge holds bodies that come from above.
    OneWay,
    /// Stops nothing, and is reported when a move touches it.
    Hazard,
    /// Can be climbed. Its top holds bodies as a one-way platform does.
    Ladder,
    /// The hero swims in it and squares float on it.
    Water,
    /// Marks the solid pixels that [`Terrain::dig_diggable`](crate::Terrain::dig_diggable) removes.
    Diggable,
}

stable_hash!(enum Role);

impl Role {
    /// Every role, the one that matters most to a body first.
    pub const ALL: &[Self] =
        &[Self::Solid, Self::OneWay, Self::Hazard, Self::Ladder, Self::Water, Self::Diggable];

    /// Its name in snake case, such as `one_way`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::Hazard => "hazard",
            Self::Ladder => "ladder",
            Self::Water => "water",
            Self::Diggable => "diggable",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of [`Role`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Roles(u8);

impl Roles {
    /// Whether the set holds `role`.
    #[inline]
    pub const fn contains(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 != 0
    }

    /// Whether it holds no role.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its roles, in the order of [`Role::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Role> {
        Role::ALL.iter().copied().filter(move |&role| self.contains(role))
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<I: IntoIterator<Item = Role>>(roles: I) -> Self {
        Self(roles.into_iter().fold(0, |bits, role| bits | 1 << role as u8))
    }
}

impl fmt::Debug for Roles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
