//! A mask's pixels as rectangles to fill.

use crate::geom::{Point, Rect};
use crate::mask::Placed;

/// The runs of set pixels that lie in `area`, each one row tall and at most 64 wide.
pub fn runs(shape: Placed<'_>, area: Rect) -> impl Iterator<Item = Rect> {
    let part = shape.rect().intersection(area).unwrap_or_default();
    let starts = (part.y..part.bottom())
        .flat_map(move |y| (part.x..part.right()).step_by(64).map(move |x| Point::new(x, y)));
    starts.flat_map(move |start| {
        let within = start - shape.position();
        let mut bits = shape.mask().row_bits(within.x, within.y);
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| bits.trailing_zeros())?;
            let length = (bits >> first).trailing_ones();
            bits &= u64::MAX.checked_shl(first + length).unwrap_or(0);
            Some(Rect::new(start.x + first as i32, start.y, length as i32, 1))
        })
    })
}
