//! A layer of one picture, which may repeat.

use pixelpond_geom::{Flip, Point, Size};

use crate::Image;
use crate::canvas::{Canvas, Paint};

/// The axes along which a picture repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Repeat {
    /// To the left and right.
    pub x: bool,
    /// Up and down.
    pub y: bool,
}

impl Repeat {
    /// One copy.
    pub const NONE: Self = Self { x: false, y: false };
    /// A row of copies.
    pub const X: Self = Self { x: true, y: false };
    /// A column of copies.
    pub const Y: Self = Self { x: false, y: true };
    /// Copies everywhere.
    pub const BOTH: Self = Self { x: true, y: true };
}

#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    image: Image,
    repeat: Repeat,
}

impl Backdrop {
    pub fn new(image: &Image, repeat: Repeat) -> Self {
        let size = image.size();
        if size.is_empty() {
            return Self { image: image.clone(), repeat: Repeat::NONE };
        }
        // A sky one pixel wide would cost a blit per column, so small pictures are repeated now.
        let grown = |side: i32, repeats: bool| side * if repeats { (64 / side).max(1) } else { 1 };
        let large = Size::new(grown(size.w, repeat.x), grown(size.h, repeat.y));
        let image = match large == size {
            true => image.clone(),
            false => Image::generated(large, |x, y| image.pixel(x % size.w, y % size.h)),
        };
        Self { image, repeat }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, paint: Paint) {
        let (clip, size) = (canvas.clip, self.image.size());
        let starts = |repeats: bool, from: i32, to: i32, side: i32| match repeats {
            true => (from - from.rem_euclid(side)..to).step_by(side as usize),
            false => (0..1).step_by(1),
        };
        for y in starts(self.repeat.y, clip.y, clip.bottom(), size.h) {
            for x in starts(self.repeat.x, clip.x, clip.right(), size.w) {
                canvas.image(&self.image, Point::new(x, y), Flip::NONE, paint);
            }
        }
    }
}
