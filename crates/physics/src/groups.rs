//! Collision groups.

use std::ops::BitOr;

use pixelpond_geom::{Hasher, StableHash};

/// A set of collision groups. A body is stopped only by things in a group that it collides with.
///
/// ```
/// use pixelpond_physics::{Body, Groups, Solid};
///
/// const FENCES: Groups = Groups::custom(0);
/// let fence = Solid::new((64, 0, 2, 32)).in_groups(FENCES);
/// let mut ghost = Body::new((10, 14), (0, 0));
/// ghost.set_collides_with(Groups::ALL.without(FENCES));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Groups(u32);

impl Groups {
    /// No group.
    pub const NONE: Self = Self(0);
    /// Every group.
    pub const ALL: Self = Self(u32::MAX);
    /// The terrain and its side walls.
    pub const TERRAIN: Self = Self(1);
    /// Moving solids, unless they are put in other groups.
    pub const SOLIDS: Self = Self(2);
    /// Loose squares.
    pub const SQUARES: Self = Self(4);

    /// One of 24 groups for a game's own use.
    ///
    /// # Panics
    /// If `number` is 24 or more.
    pub const fn custom(number: u8) -> Self {
        assert!(number < 24, "custom groups are numbered 0 to 23");
        Self(0x100 << number)
    }

    /// These groups less some.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the two sets share a group.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Groups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl StableHash for Groups {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&self.0);
    }
}
