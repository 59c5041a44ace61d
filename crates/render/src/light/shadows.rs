//! Which pixels a light reaches, by exact shadow casting over runs of solid pixels.
//!
//! Row by row away from the light, it keeps the beams of slopes that are still open. So the work
//! goes by the number of edges, not of pixels.

use std::ops::Range;

use pixelpond_geom::Point;

use super::bitmap::{Bitmap, each_run};

/// Columns to a row, as an exact fraction. `rise` is positive.
#[derive(Clone, Copy)]
struct Slope {
    run: i32,
    rise: i32,
}

impl Slope {
    #[inline]
    fn is_left_of(self, other: Self) -> bool {
        self.run * other.rise < other.run * self.rise
    }
}

/// The slopes between two, without those two.
#[derive(Clone, Copy)]
struct Beam {
    left: Slope,
    right: Slope,
}

#[derive(Default)]
pub(super) struct Caster {
    beams: Vec<Beam>,
    narrowed: Vec<Beam>,
    /// The left and right edges of this row's solid runs, in half pixels from the light.
    walls: Vec<(i32, i32)>,
}

impl Caster {
    pub fn reserve(&mut self, side: usize) {
        for beams in [&mut self.beams, &mut self.narrowed] {
            beams.clear();
            beams.reserve(side);
        }
        self.walls.clear();
        self.walls.reserve(side);
    }

    /// Sets the open pixels that `origin` sees, and gives the rows that may have any.
    pub fn cast(&mut self, solid: &Bitmap, origin: Point, lit: &mut Bitmap) -> Range<i32> {
        let (side, mut open) = (solid.side(), 0..solid.side());
        each_run(solid.row(origin.y).iter().copied(), |wall| match wall.start < origin.x {
            true => open.start = wall.end,
            false => open.end = open.end.min(wall.start),
        });
        lit.set(origin.y, open.clone());
        let edge = |x: i32| 2 * (x - origin.x) - 1;
        let [left, right] = [open.start, open.end].map(|x| Slope { run: edge(x), rise: 1 });
        let [top, bottom] = [-1, 1].map(|way| {
            self.beams.clear();
            self.beams.push(Beam { left, right });
            let mut far = 0;
            while !self.beams.is_empty() && (0..side).contains(&(origin.y + way * (far + 1))) {
                far += 1;
                let y = origin.y + way * far;
                self.walls.clear();
                each_run(solid.row(y).iter().copied(), |wall| {
                    self.walls.push((edge(wall.start), edge(wall.end)))
                });
                // The near half of a row's walls shades the row itself, and the whole shades the next.
                self.cut(2 * far - 1, 2 * far);
                for Beam { left, right } in &self.beams {
                    let first = origin.x + (left.run * far).div_euclid(left.rise) + 1;
                    let end = origin.x - (-right.run * far).div_euclid(right.rise);
                    if first.max(0) < end.min(side) {
                        lit.set(y, first.max(0)..end.min(side));
                    }
                }
                self.cut(2 * far - 1, 2 * far + 1);
            }
            origin.y + way * far
        });
        top..bottom + 1
    }

    /// Takes from the beams all that touches a wall between two heights, in half pixels.
    #[inline]
    fn cut(&mut self, near: i32, far: i32) {
        if self.walls.is_empty() {
            return;
        }
        self.narrowed.clear();
        let mut walls = &self.walls[..];
        for &(mut beam) in &self.beams {
            while let [(left, right), rest @ ..] = walls {
                let left = Slope { run: *left, rise: if *left < 0 { near } else { far } };
                let right = Slope { run: *right, rise: if *right > 0 { near } else { far } };
                if !left.is_left_of(beam.right) {
                    break;
                }
                if beam.left.is_left_of(left) {
                    self.narrowed.push(Beam { right: left, ..beam });
                }
                if beam.left.is_left_of(right) {
                    beam.left = right;
                }
                // This wall may shade the next beam too.
                if !right.is_left_of(beam.right) {
                    break;
                }
                walls = rest;
            }
            if beam.left.is_left_of(beam.right) {
                self.narrowed.push(beam);
            }
        }
        std::mem::swap(&mut self.beams, &mut self.narrowed);
    }
}
