//! The sky and the parallax hills behind a level that has no art, fitted to a view of any size.

use std::sync::LazyLock;

use pixelpond_geom::{Fixed, Point, Size, Vector};
use pixelpond_render::{Image, Layer, MAX_SIDE, Repeat};

use super::atlas::embedded;

/// The height of the view that the pictures are composed for.
const COMPOSED_FOR: i32 = 216;
/// More would cost a great deal of memory.
const LARGEST_SCALE: i32 = 4;

/// Back to front, each with its parallax in hundredths.
static PICTURES: LazyLock<[(Image, i32); 4]> = LazyLock::new(|| {
    [
        (embedded(include_bytes!("../../art/sky.png")), 0),
        (embedded(include_bytes!("../../art/far.png")), 8),
        (embedded(include_bytes!("../../art/mid.png")), 20),
        (embedded(include_bytes!("../../art/near.png")), 40),
    ]
});

/// The layers for a view of `size`, back to front.
pub(super) fn layers(size: Size) -> Vec<Layer> {
    let scale = ((size.h + COMPOSED_FOR / 2) / COMPOSED_FOR).clamp(1, LARGEST_SCALE);
    // The horizon stays about two thirds of the way down, and the sun right of the middle.
    let corner = Point::new(-192 * scale, size.h / 7 - 150 * scale);
    let layer = |image: &Image, parallax: i32, down: i32| {
        let mut layer = Layer::image(image, Repeat::X);
        layer.z = i32::MIN;
        layer.offset = corner + Point::new(0, down);
        layer.parallax = Vector::new(Fixed::ratio(parallax, 100), Fixed::ZERO);
        layer
    };
    let scaled = PICTURES.iter().filter_map(|(image, parallax)| {
        let [w, h] = [image.size().w, image.size().h].map(|side| (side * scale) as u32);
        let image = if scale == 1 { image.clone() } else { image.resized(w, h).ok()? };
        Some(layer(&image, *parallax, 0))
    });
    let (nearest, parallax) = &PICTURES[3];
    let foot = nearest.get(0, nearest.size().h - 1);
    let below = Image::from_fn(1, size.h.clamp(1, MAX_SIDE) as u32, |_, _| foot).ok();
    let below = below.map(|image| layer(&image, *parallax, nearest.size().h * scale));
    // Above the picture the sky goes on in its top colour, for tall views and deep water.
    let mut zenith = Layer::fill(PICTURES[0].0.get(0, 0));
    (zenith.z, zenith.parallax) = (i32::MIN, Vector::ZERO);
    [zenith].into_iter().chain(scaled).chain(below).collect()
}
