//! Which way a surface faces.
//!
//! A surface of pixels is a flight of stairs, so its direction is taken over a small disc: it is the
//! way to the middle of the disc's clear part. Where a side is known, only the clear pixels that can
//! be reached from it count. Otherwise the two sides of a thin wall would cancel out.

use pixelpond_geom::{Fixed, Point, Vector};

use crate::mask::{bit_range, kernel};
use crate::{Mask, Placed};

const RADIUS: i32 = 4;
const SIDE: usize = 2 * RADIUS as usize + 1;
/// How far the disc reaches to each side of its middle, row by row.
const REACH: [i32; SIDE] = [2, 3, 4, 4, 4, 4, 4, 3, 2];

impl Placed<'_> {
    /// The direction out of the surface near the pixel `point`, of length one.
    ///
    /// It is smoothed over 4 pixels around. From a clear pixel, only the side of the surface that
    /// faces it counts. It is `None` where there is no surface that near, or where its directions
    /// cancel out, as in the middle of a thin wall.
    ///
    /// ```
    /// use pixelpond_mask::Mask;
    ///
    /// let slope = Mask::from_polygon(32, 32, &[(0, 32), (32, 0), (32, 32)])?;
    /// let normal = slope.at(0, 0).normal_at((16, 15)).unwrap();
    /// assert!(normal.x == normal.y && normal.y.round() == -1); // up and to the left
    /// # Ok::<(), pixelpond_mask::MaskError>(())
    /// ```
    pub fn normal_at(self, point: impl Into<Point>) -> Option<Vector> {
        let (x, y) = self.local(point.into());
        let pixel = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.mask().normal_seen_from(pixel, Point::ZERO)
    }

    /// The direction, of length one, in which `other` pushes this mask where they touch or slightly
    /// overlap: the one to bounce about after a [`sweep`](Self::sweep).
    ///
    /// It takes both shapes into account, so a flat side that meets a spike gets the flat side's
    /// direction. It is `None` if they are more than 4 pixels from just touching, or if the
    /// directions cancel out.
    pub fn normal_against(self, other: Placed<'_>) -> Option<Vector> {
        let (x, y) = other.local(self.position());
        let at = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        let blocked = |x: i32, y: i32| {
            kernel::overlaps(other.mask().at(0, 0), self.mask().at_point(at + Point::new(x, y)))
        };
        let row =
            |y| (0..SIDE as i32).fold(0, |row, i| row | u64::from(blocked(i - RADIUS, y)) << i);
        toward_open_side(row, Point::ZERO)
    }
}

impl Mask {
    /// The normal at `pixel`, on the side of its neighbour `pixel + side`.
    pub(crate) fn normal_seen_from(&self, pixel: Point, side: Point) -> Option<Vector> {
        let row = |y| self.row_bits(pixel.x.saturating_sub(RADIUS), pixel.y.saturating_add(y));
        toward_open_side(row, side)
    }
}

/// `solid(y)` gives a row of the square around the disc. `side` counts from the disc's middle.
fn toward_open_side(solid: impl Fn(i32) -> u64, side: Point) -> Option<Vector> {
    let clear: [u64; SIDE] = std::array::from_fn(|row| {
        let disc = bit_range((RADIUS - REACH[row]).into(), (RADIUS + REACH[row] + 1).into());
        disc & !solid(row as i32 - RADIUS)
    });
    let open = reachable(&clear, side).unwrap_or(clear);
    let mut sum = Point::ZERO;
    for (y, row) in (-RADIUS..).zip(open) {
        for x in (-RADIUS..=RADIUS).filter(|x| row >> (x + RADIUS) & 1 != 0) {
            sum += Point::new(x, y);
        }
    }
    (sum != Point::ZERO).then(|| Vector::from(sum).with_length(Fixed::ONE))
}

/// The clear pixels that join `from` by their sides, unless it is solid itself.
fn reachable(clear: &[u64; SIDE], from: Point) -> Option<[u64; SIDE]> {
    let (mut reached, row) = ([0; SIDE], (from.y + RADIUS) as usize);
    reached[row] = clear[row] & 1 << (from.x + RADIUS);
    while reached[row] != 0 {
        let spread = std::array::from_fn(|y| {
            let vertical = reached[y.saturating_sub(1)] | reached[(y + 1).min(SIDE - 1)];
            (vertical | reached[y] | reached[y] << 1 | reached[y] >> 1) & clear[y]
        });
        if spread == std::mem::replace(&mut reached, spread) {
            return Some(reached);
        }
    }
    None
}
