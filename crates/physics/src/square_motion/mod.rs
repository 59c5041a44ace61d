//! How squares enter the world and move in it, by the mover to which they are also obstacles.

mod fall;
mod shove;

use pixelpond_geom::{Point, Rect, Size};

use crate::{Body, Role, Solids, SquareEvent, SquareId, Squares, Terrain};

impl Squares {
    /// Adds a square around `center`, or at the nearest free place within one side's length.
    /// Returns `None` if there is none.
    pub fn spawn(
        &mut self,
        terrain: &Terrain,
        solids: &Solids,
        center: impl Into<Point>,
    ) -> Option<SquareId> {
        let size = self.settings.size_px;
        let rect = Rect::around(center.into(), Size::new(size, size));
        let mut body = Body::new(rect.size(), rect.position());
        body.escape((terrain, solids, &*self), size)?;
        Some(self.add(body.position(), terrain.touches(Role::Water, body.rect())))
    }

    /// Advances them by one tick: after [`Solids::step`], and before the heroes and bodies move.
    /// Squares stop at the boxes of `bystanders`, so pass the heroes' there.
    pub fn step(
        &mut self,
        terrain: &Terrain,
        solids: &Solids,
        bystanders: &[Rect],
    ) -> &[SquareEvent] {
        self.scratch.events.clear();
        if self.is_empty() {
            return &[];
        }
        if std::mem::replace(&mut self.seen_edits, terrain.edits_hash()) != self.seen_edits {
            self.wake_all();
        }
        (self.longest_move, self.has_sleepers) = (0, false);
        for square in &mut self.squares {
            square.previous = square.position;
            self.has_sleepers |= square.is_asleep();
        }
        if solids.longest_move() > 0 {
            self.follow_solids(terrain, solids);
        }
        self.fall(terrain, solids, bystanders);
        &self.scratch.events
    }
}
