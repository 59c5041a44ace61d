//! How bright a light is around its centre, worked out once for each radius.

use std::ops::Range;

use crate::kernel::Pixel;

/// The lower half of a light's square, in grey.
pub(super) struct Falloff {
    pub radius: i32,
    pub bands: u8,
    pixels: Vec<Pixel>,
    /// How far each row is lit to either side.
    reaches: Vec<i32>,
}

impl Falloff {
    pub fn new(radius: i32, bands: u8) -> Self {
        let (mut pixels, mut reaches) = (Vec::new(), Vec::new());
        for y in 0..=radius {
            let start = pixels.len();
            pixels
                .extend((-radius..=radius).map(|x| [brightness(x * x + y * y, radius, bands); 4]));
            reaches.push(pixels[start..].iter().filter(|it| it[0] > 0).count() as i32 / 2);
        }
        Self { radius, bands, pixels, reaches }
    }

    pub fn pixel_count(&self) -> usize {
        self.pixels.len()
    }

    /// The lit columns of a row of the square.
    #[inline]
    pub fn columns(&self, y: i32) -> Range<i32> {
        let reach = self.reaches[y.abs_diff(self.radius) as usize];
        self.radius - reach..self.radius + reach + 1
    }

    /// The pixels from a place in the square onward.
    #[inline]
    pub fn from(&self, x: i32, y: i32) -> &[Pixel] {
        &self.pixels[((y - self.radius).abs() * (2 * self.radius + 1) + x) as usize..]
    }
}

fn brightness(distance_squared: i32, radius: i32, bands: u8) -> u8 {
    let whole = i64::from(radius * radius).max(1);
    let left = (whole - i64::from(distance_squared)).max(0);
    let smooth = left * left * 255 / (whole * whole);
    match i64::from(bands) {
        0 => smooth as u8,
        bands => ((smooth * bands + 191) / 255 * 255 / bands) as u8,
    }
}
