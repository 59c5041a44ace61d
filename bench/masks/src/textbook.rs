//! The loops that tutorials give.

use pixelpond_mask::Point;

use crate::shapes::Picture;

const THRESHOLD: u8 = 20;

/// Rounds both positions, copies both textures' pixels, and scans where the rectangles meet.
pub fn overlaps_with_copies(a: &Picture, at_a: [f32; 2], b: &Picture, at_b: [f32; 2]) -> bool {
    let copy = |picture: &Picture| Picture { pixels: picture.pixels.clone(), ..*picture };
    // Reading a texture back is a real copy, so the compiler must not see through this one.
    let (a, b) = std::hint::black_box((copy(a), copy(b)));
    overlaps(&a, at_a, &b, at_b)
}

/// The same, for pixels that were read once and kept.
pub fn overlaps(a: &Picture, at_a: [f32; 2], b: &Picture, at_b: [f32; 2]) -> bool {
    let [[ax, ay], [bx, by]] =
        [at_a, at_b].map(|at| at.map(|value| value.round_ties_even() as i32));
    let (left, right) = (ax.max(bx), (ax + a.width as i32).min(bx + b.width as i32));
    let (top, bottom) = (ay.max(by), (ay + a.height as i32).min(by + b.height as i32));
    (top..bottom)
        .any(|y| (left..right).any(|x| solid(a, x - ax, y - ay) && solid(b, x - bx, y - by)))
}

/// Maps each solid pixel of `a` into `b`, which lies at `offset`, turned about its centre. The
/// position in `b` is stepped along each row, not multiplied out.
pub fn overlaps_turned(a: &Picture, b: &Picture, offset: Point, radians: f32) -> bool {
    let (sin, cos) = radians.sin_cos();
    let (width, height) = (b.width as f32, b.height as f32);
    (0..a.height as i32).any(|y| {
        let from_x = 0.5 - offset.x as f32 - width / 2.0;
        let from_y = (y - offset.y) as f32 + 0.5 - height / 2.0;
        let mut u = from_x * cos + from_y * sin + width / 2.0;
        let mut v = from_y * cos - from_x * sin + height / 2.0;
        (0..a.width as i32).any(|x| {
            let inside = (0.0..width).contains(&u) && (0.0..height).contains(&v);
            let hit = inside && solid(a, x, y) && solid(b, u as i32, v as i32);
            (u, v) = (u + cos, v - sin);
            hit
        })
    })
}

fn solid(picture: &Picture, x: i32, y: i32) -> bool {
    picture.pixels[(x + y * picture.width as i32) as usize][3] > THRESHOLD
}
