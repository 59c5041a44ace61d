//! Rectangles as drawing uses them: cut into pieces, and tested by the thousand.

use pixelpond_geom::Rect;

/// A rectangle as left, top, `!right` and `!bottom`, which turns the four tests for an overlap the
/// same way round: one vector comparison, and no branch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges([i32; 4]);

impl Edges {
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let right = if rect.is_empty() { i32::MIN } else { rect.right() };
        Self([rect.x, rect.y, !right, !rect.bottom()])
    }

    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        let [left, top, right, bottom] = other.0.map(|edge| !edge);
        self.0
            .iter()
            .zip([right, bottom, left, top])
            .fold(true, |all, (&own, limit)| all & (own < limit))
    }

    pub fn within(self, area: Rect) -> Option<Rect> {
        let [left, top, right, bottom] = self.0;
        Rect::from_edges(left, top, !right, !bottom).intersection(area)
    }
}

/// Cuts a rectangle that is not empty into pieces no larger than `width` by `height`.
pub(crate) fn pieces(rect: Rect, width: i32, height: i32) -> impl Iterator<Item = Rect> {
    (rect.y..rect.bottom()).step_by(height as usize).flat_map(move |y| {
        let height = height.min(rect.bottom() - y);
        let piece = move |x| Rect::new(x, y, width.min(rect.right() - x), height);
        (rect.x..rect.right()).step_by(width as usize).map(piece)
    })
}
