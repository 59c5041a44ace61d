//! Finds the frames of a strip or a sheet by the clear lines between them.

use pixelpond_geom::Size;
use pixelpond_render::Image;

const SMALLEST_FRAME: i32 = 8;

/// The size of one frame, if the picture holds several.
pub(crate) fn frame_size(art: &Image) -> Option<Size> {
    let (mask, Size { w, h }) = (art.to_mask(), art.size());
    let across = slices(w, h, |along, other| mask.get(along, other));
    let down = slices(h, w, |along, other| mask.get(other, along));
    match (across, down) {
        // Frames that touch show no lines, but a long row of squares is most likely one.
        (1, 1) => (w % h == 0 && w / h >= 3).then(|| Size::new(h, h)),
        _ => Some(Size::new(w / across, h / down)),
    }
}

/// The most equal slices that each hold something, with nothing drawn across a cut.
fn slices(length: i32, breadth: i32, is_drawn: impl Fn(i32, i32) -> bool) -> i32 {
    let is_used: Vec<_> = (0..length).map(|at| (0..breadth).any(|it| is_drawn(at, it))).collect();
    let is_crossed = |at: i32| (0..breadth).any(|it| is_drawn(at - 1, it) && is_drawn(at, it));
    let fits = |count: &i32| {
        let side = length / count;
        length % count == 0
            && is_used.chunks(side as usize).all(|slice| slice.contains(&true))
            && !(1..*count).any(|cut| is_crossed(cut * side))
    };
    (2..=length / SMALLEST_FRAME).rev().find(fits).unwrap_or(1)
}
