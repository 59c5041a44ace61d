//! The shortest way out of an overlap.

use pixelpond_geom::Point;

use crate::mask::Pair;
use crate::{Mask, Placed};

impl Placed<'_> {
    /// The shortest move after which this mask no longer overlaps `other`: zero if it does not now.
    ///
    /// The answer is exact for any shapes, so it may lead into a hole. Of equally short moves it is
    /// the highest, and then the leftmost. The time grows with the depth of the overlap: in step
    /// with it for solid shapes, and at worst with its square.
    ///
    /// ```
    /// use pixelpond_mask::{Mask, Point};
    ///
    /// let (hero, ground) = (Mask::filled(10, 14), Mask::filled(200, 50));
    /// assert_eq!(hero.at(60, 89).way_out(ground.at(0, 100)), Point::new(0, -3));
    /// ```
    #[doc(alias("penetration", "minimum_translation", "mtv"))]
    pub fn way_out(self, other: Placed<'_>) -> Point {
        let Some(start) = other.pair(self) else { return Point::ZERO };
        // Moving up until the bounds part always works.
        let up = start.b.bounds.bottom() + start.offset.y - start.a.bounds.y;
        let rank = |by: Point| (i64::from(by.x).pow(2) + i64::from(by.y).pow(2), by.y, by.x);
        let mut best = Point::new(0, -up);
        for dy in (0..).flat_map(|distance| [-distance, distance]).skip(1) {
            for direction in [-1, 1] {
                let room = rank(best).0 - i64::from(dy).pow(2);
                if room < 0 {
                    return best;
                }
                let from = start.offset + Point::new(0, dy);
                if let Some(dx) = slide_out(start.a, start.b, from, direction, room.isqrt() as i32)
                {
                    best = std::cmp::min_by_key(best, Point::new(dx, dy), |&by| rank(by));
                }
            }
        }
        best
    }
}

/// The first free move of `mover` from `from`, sideways in `direction`, if it is within `limit`.
fn slide_out(fixed: &Mask, mover: &Mask, from: Point, direction: i32, limit: i32) -> Option<i32> {
    let mut distance = 0;
    while distance <= limit {
        let at = from + Point::new(distance * direction, 0);
        let pair = Pair::new(fixed, mover, at.x.into(), at.y.into());
        distance += match pair.and_then(|pair| pair.in_middle_row()) {
            // The two runs of solid pixels through a shared one must pass each other first.
            Some(pixel) => fixed.run(pixel, direction) + mover.run(pixel - at, -direction) - 1,
            None if fixed.at(0, 0).overlaps(mover.at_point(at)) => 1,
            None => return Some(distance * direction),
        };
    }
    None
}

impl Pair<'_> {
    /// A shared pixel in the row where one is likeliest.
    fn in_middle_row(&self) -> Option<Point> {
        let y = self.area.y + self.area.h / 2;
        (self.area.x..self.area.right()).step_by(64).find_map(|x| {
            let bits = self.bits(x, y);
            (bits != 0).then(|| Point::new(x + bits.trailing_zeros() as i32, y))
        })
    }
}

impl Mask {
    /// How many solid pixels follow each other from `from`, itself included, to the left (-1) or to
    /// the right (1).
    pub(crate) fn run(&self, from: Point, direction: i32) -> i32 {
        let mut length = 0;
        loop {
            let more = match direction {
                1 => self.row_bits(from.x + length, from.y).trailing_ones(),
                _ => self.row_bits(from.x - length - 63, from.y).leading_ones(),
            };
            length += more as i32;
            if more < 64 {
                return length;
            }
        }
    }
}
