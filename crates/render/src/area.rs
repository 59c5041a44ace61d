//! Rectangles as drawing uses them: cut into pieces, and tested by the thousand.

use pixelpond_geom::Rect;

/// A rectangle in the form that is quickest to test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Edges {
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let right = if rect.is_empty() { i32::MIN } else { rect.right() };
        Self { left: rect.x, top: rect.y, right, bottom: rect.bottom() }
    }

    /// One branch for the caller, where `&&` would be four that cannot be predicted.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }

    pub fn within(self, area: Rect) -> Option<Rect> {
        Rect::from_edges(self.left, self.top, self.right, self.bottom).intersection(area)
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
