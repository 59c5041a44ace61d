//! The choice of a fast path for a move.

use pixelpond_geom::Point;

use crate::area::Area;
use crate::stride::Stride;
use crate::{Contacts, Groups, Surroundings};

/// Longer moves than this are rare, and keep the fast paths' sums from overflowing.
const LONGEST_SHORTCUT: u32 = 1 << 16;

impl Stride {
    /// The outcome, if a fast path knows it. Such a move touches no hazard. `visit` may hear of a
    /// place twice, and hears nothing if the answer is `None`.
    #[inline(always)]
    pub fn shortcut(
        &self,
        around: &Surroundings<'_>,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        let is_long = self.delta.x.unsigned_abs() | self.delta.y.unsigned_abs() >= LONGEST_SHORTCUT;
        if is_long | self.gait.dropping | !around.groups.meets(Groups::TERRAIN) {
            return None;
        }
        if (around.solids.is_some() | around.squares.is_some())
            && is_cluttered(around, self.reach_on_slopes())
        {
            return None;
        }
        around.terrain.shortcut(self, visit)
    }
}

/// Whether `area` holds a solid or a square.
#[inline(never)]
fn is_cluttered(around: &Surroundings<'_>, area: Area) -> bool {
    let mut has_obstacle = false;
    if let Some(squares) = around.squares.filter(|_| around.groups.meets(Groups::SQUARES)) {
        squares.each_obstacle(area, |_| has_obstacle = true);
    }
    if let Some(solids) = around.solids.filter(|_| !has_obstacle) {
        solids.each_obstacle(area, around.groups, |_| has_obstacle = true);
    }
    has_obstacle
}
