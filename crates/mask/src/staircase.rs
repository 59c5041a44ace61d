//! The pixels along a vector, one step sideways or one step up or down at a time.
//!
//! A diagonal step could pass between two pixels of a slanted wall that touch only at a corner, so
//! there are none. Where the vector passes exactly through a corner, the sideways step comes first.

use std::ops::Range;

use pixelpond_geom::Point;

/// The way from zero to a vector. After `k` of its `n` steps it has gone `k * x / n` sideways,
/// rounded with halves away from zero, and the rest of them vertically.
#[derive(Clone, Copy)]
pub(crate) struct Staircase {
    sign: Point,
    across: u64,
    down: u64,
}

/// A place on the way, and the step that led there: zero at the start.
#[derive(Clone, Copy)]
pub(crate) struct Stair {
    pub(crate) moved: Point,
    pub(crate) step: Point,
}

impl Staircase {
    #[inline]
    pub(crate) fn new(to: Point) -> Self {
        let sign = Point::new(to.x.signum(), to.y.signum());
        Self { sign, across: to.x.unsigned_abs().into(), down: to.y.unsigned_abs().into() }
    }

    /// The first place with its x in `xs` and its y in `ys` that is `blocked`. The time follows the
    /// size of those ranges, however long the vector is.
    #[inline]
    pub(crate) fn find(
        self,
        xs: Range<i64>,
        ys: Range<i64>,
        mut blocked: impl FnMut(i64, i64) -> bool,
    ) -> Option<Stair> {
        let (xs, ys) = (progress(xs, self.sign.x), progress(ys, self.sign.y));
        let first = self.steps_until(xs.start, true).max(self.steps_until(ys.start, false));
        let end = self.steps_until(xs.end, true).min(self.steps_until(ys.end, false));
        if first >= end {
            return None;
        }
        let length = (self.across + self.down).max(1);
        let scaled = first * self.across + length / 2;
        let (across, mut remainder) = (scaled / length, scaled % length);
        let (sign_x, sign_y) = (i64::from(self.sign.x), i64::from(self.sign.y));
        let (mut x, mut y) = (across as i64 * sign_x, (first - across) as i64 * sign_y);
        for steps in first..end {
            if blocked(x, y) {
                let step = match (steps, remainder < self.across) {
                    (0, _) => Point::ZERO,
                    (_, true) => Point::new(self.sign.x, 0),
                    (_, false) => Point::new(0, self.sign.y),
                };
                return Some(Stair { moved: Point::new(x as i32, y as i32), step });
            }
            // Arithmetic instead of a branch, which could not be predicted.
            let sideways = i64::from(remainder + self.across >= length);
            remainder = remainder + self.across - (length & -sideways as u64);
            x += sign_x & -sideways;
            y += sign_y & (sideways - 1);
        }
        None
    }

    /// The fewest steps after which it has gone `distance` along one axis, or one more than all.
    #[inline]
    fn steps_until(self, distance: i64, sideways: bool) -> u64 {
        let (length, along) =
            (self.across + self.down, if sideways { self.across } else { self.down });
        match distance {
            ..=0 => 0,
            _ if distance as u64 > along => length + 1,
            _ => ((2 * distance as u64 - 1) * length - u64::from(sideways)) / (2 * along) + 1,
        }
    }
}

/// A range of coordinates as a range of distances in the direction of `sign`.
#[inline]
fn progress(range: Range<i64>, sign: i32) -> Range<i64> {
    if sign < 0 { 1 - range.end..1 - range.start } else { range }
}
