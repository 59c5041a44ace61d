//! The pictures that are tested, and where they are put.

use pixelpond_geom::Rng;
use pixelpond_mask::{Mask, Point};

/// RGBA pixels.
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A square that is opaque where `solid` says so, for coordinates from -1 to 1.
    fn square(side: u32, solid: impl Fn(f64, f64) -> bool) -> Self {
        let along = |pixel: u32| f64::from(2 * pixel + 1) / f64::from(side) - 1.0;
        let pixel = |i| [90, 160, 200, 255 * u8::from(solid(along(i % side), along(i / side)))];
        Self { width: side, height: side, pixels: (0..side * side).map(pixel).collect() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn mask(&self) -> Mask {
        Mask::from_rgba(self.width, self.height, self.bytes()).expect("the picture is whole")
    }
}

pub const NAMES: [&str; 3] = ["disc", "ring", "character"];

pub fn named(name: &str, side: u32) -> Picture {
    match name {
        "disc" => Picture::square(side, |x, y| x.hypot(y) <= 1.0),
        "ring" => Picture::square(side, |x, y| (0.8..=1.0).contains(&x.hypot(y))),
        _ => Picture::square(side, character),
    }
}

/// A running figure: a head, a body, two arms and two legs, each a line with a thickness.
fn character(x: f64, y: f64) -> bool {
    const LIMBS: [[f64; 5]; 6] = [
        [0.05, -0.72, 0.05, -0.7, 0.27],
        [0.0, -0.3, -0.03, 0.2, 0.24],
        [0.0, -0.3, 0.7, -0.05, 0.09],
        [0.0, -0.3, -0.62, 0.1, 0.09],
        [0.05, 0.25, 0.45, 0.88, 0.12],
        [-0.1, 0.25, -0.42, 0.88, 0.12],
    ];
    LIMBS.iter().any(|&[x0, y0, x1, y1, radius]| {
        let (dx, dy) = (x1 - x0, y1 - y0);
        let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (x - x0 - along * dx).hypot(y - y0 - along * dy) <= radius
    })
}

/// Hills, with caves under them.
pub fn ground(side: u32) -> Picture {
    Picture::square(side, |x, y| {
        let surface = 0.2 * (5.0 * x).sin() + 0.06 * (17.0 * x).sin() - 0.15;
        y > surface && (9.0 * x).sin() * (11.0 * y).sin() < 0.6
    })
}

/// Random offsets of a square of side `b` from one of side `a`, at which their boxes overlap.
pub fn offsets(a: u32, b: u32, count: usize) -> Vec<Point> {
    let (mut rng, range) = (Rng::new(u64::from(a + b)), 1 - b as i32..a as i32);
    (0..count).map(|_| Point::new(rng.range(range.clone()), rng.range(range.clone()))).collect()
}
