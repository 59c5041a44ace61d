//! Painting the part of the world that a reflector mirrors.
//!
//! Where the canvas is known to hold exactly what would be drawn, those pixels are copied instead.
//! That saves time and changes no byte.

use pixelpond_geom::{Point, Rect};

use crate::Reflector;
use crate::canvas::{Canvas, Surface};
use crate::scene::{Pass, Spare};

/// The part of `source` where `canvas` holds the background and all that is behind the reflector,
/// just as the reflector sees them. `touched` says that it has begun to draw on the canvas.
pub(super) fn reusable(
    reflector: &Reflector,
    pass: &Pass<'_>,
    clip: Rect,
    source: Rect,
    touched: bool,
) -> Option<Rect> {
    let mut shared = source.intersection(clip)?;
    if touched && let Some(crests) = shared.intersection(reflector.reach()) {
        shared.h -= crests.h;
    }
    (!shared.is_empty() && pass.reflects_all_behind(shared)).then_some(shared)
}

/// Fills `target`. `shared` is a part of it that may be copied from `drawn`.
pub(super) fn paint(
    pass: &Pass<'_>,
    target: &mut Canvas<'_>,
    shared: Option<(Rect, &mut Surface<'_>)>,
    spare: &mut Spare<'_>,
) {
    let whole = target.clip;
    let mut rest = [whole, Rect::default(), Rect::default(), Rect::default()];
    if let Some((shared, drawn)) = shared
        && let Some(part) = &mut target.within(shared, Point::ZERO)
    {
        for y in shared.y..shared.bottom() {
            part.surface.row(y, shared).copy_from_slice(drawn.row(y, shared));
        }
        pass.draw(pass.in_front(), None, part, spare);
        rest = [
            Rect::from_edges(whole.x, whole.y, whole.right(), shared.y),
            Rect::from_edges(whole.x, shared.bottom(), whole.right(), whole.bottom()),
            Rect::from_edges(whole.x, shared.y, shared.x, shared.bottom()),
            Rect::from_edges(shared.right(), shared.y, whole.right(), shared.bottom()),
        ];
    }
    for rect in rest {
        if let Some(part) = &mut target.within(rect, Point::ZERO) {
            pass.draw(0..pass.entries.len(), Some(pass.scene.background), part, spare);
        }
    }
}
