//! Painting the part of the world that a reflector mirrors.
//!
//! Where the canvas is known to hold exactly what would be drawn, those pixels are copied instead.
//! That saves time and changes no byte.

use std::ops::Range;

use pixelpond_geom::{Point, Rect};

use crate::Reflector;
use crate::canvas::Canvas;
use crate::reflect::ripple::STRETCH;
use crate::scene::pass::Picture;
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

/// Fills `target`. A part of it may be copied from a picture, and then needs only some entries.
pub(super) fn paint(
    pass: &Pass<'_>,
    target: &mut Canvas<'_>,
    shared: Option<(Picture<'_>, Rect, Range<usize>)>,
    spare: &mut Spare<'_>,
) {
    let Some((picture, shared, rest)) = shared else {
        return pass.draw(0..pass.entries.len(), Some(pass.scene.background), target, spare);
    };
    copy(picture, shared, target);
    if let Some(part) = &mut target.within(shared, Point::ZERO).filter(|_| !rest.is_empty()) {
        pass.draw(rest, None, part, spare);
    }
    paint_around(pass, target, shared, spare);
}

/// For a reflection that reads the picture in place. Only a stretch that goes past its sides reads
/// `target`, so no more of that is filled.
pub(super) fn paint_ends(
    pass: &Pass<'_>,
    target: &mut Canvas<'_>,
    (picture, shared): (Picture<'_>, Rect),
    spare: &mut Spare<'_>,
) {
    let (whole, end) = (target.clip, Rect { w: STRETCH.min(shared.w), ..shared });
    if whole.x < shared.x {
        copy(picture, end, target);
    }
    if whole.right() > shared.right() {
        copy(picture, Rect { x: shared.right() - end.w, ..end }, target);
    }
    paint_around(pass, target, shared, spare);
}

fn copy(picture: Picture<'_>, part: Rect, target: &mut Canvas<'_>) {
    for y in part.y..part.bottom() {
        target.surface.row(y, part).copy_from_slice(&picture.from(part.x, y)[..part.w as usize]);
    }
}

fn paint_around(pass: &Pass<'_>, target: &mut Canvas<'_>, shared: Rect, spare: &mut Spare<'_>) {
    let whole = target.clip;
    let rest = [
        Rect::from_edges(whole.x, whole.y, whole.right(), shared.y),
        Rect::from_edges(whole.x, shared.bottom(), whole.right(), whole.bottom()),
        Rect::from_edges(whole.x, shared.y, shared.x, shared.bottom()),
        Rect::from_edges(shared.right(), shared.y, whole.right(), shared.bottom()),
    ];
    for rect in rest {
        if let Some(part) = &mut target.within(rect, Point::ZERO) {
            pass.draw(0..pass.entries.len(), Some(pass.scene.background), part, spare);
        }
    }
}
