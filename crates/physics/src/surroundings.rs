//! A borrowed view of everything that can stop a body.

use crate::{Groups, Solids, Squares, Terrain};

/// Everything that can stop a body. Calls that want one also take `&terrain`,
/// `(&terrain, &solids)` or `(&terrain, &solids, &squares)`.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) solids: Option<&'a Solids>,
    pub(crate) squares: Option<&'a Squares>,
    pub(crate) groups: Groups,
}

impl Surroundings<'_> {
    /// The same as `into()`, for a chain of calls.
    #[inline]
    pub fn new(parts: impl Into<Self>) -> Self {
        parts.into()
    }

    /// Leaves out all that is in none of `groups`.
    #[must_use]
    #[inline]
    pub fn only(self, groups: Groups) -> Self {
        Self { groups: self.groups.without(Groups::ALL.without(groups)), ..self }
    }

    /// Whether there is only the terrain, as it was built.
    #[inline(always)]
    pub(crate) fn is_bare(&self) -> bool {
        self.solids.is_none() && self.squares.is_none() && !self.terrain.is_edited()
    }
}

impl<'a> From<&'a Terrain> for Surroundings<'a> {
    #[inline]
    fn from(terrain: &'a Terrain) -> Self {
        Self { terrain, solids: None, squares: None, groups: Groups::ALL }
    }
}

impl<'a> From<(&'a Terrain, &'a Solids)> for Surroundings<'a> {
    #[inline]
    fn from((terrain, solids): (&'a Terrain, &'a Solids)) -> Self {
        Self { solids: (!solids.is_empty()).then_some(solids), ..terrain.into() }
    }
}

impl<'a> From<(&'a Terrain, &'a Solids, &'a Squares)> for Surroundings<'a> {
    #[inline]
    fn from((terrain, solids, squares): (&'a Terrain, &'a Solids, &'a Squares)) -> Self {
        Self { squares: (!squares.is_empty()).then_some(squares), ..(terrain, solids).into() }
    }
}
