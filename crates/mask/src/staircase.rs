//! The pixels along a vector, one step sideways or one step up or down at a time.
//!
//! A diagonal step could pass between two pixels of a slanted wall that touch only at a corner, so
//! there are none. Where the vector passes exactly through a corner, the sideways step comes first.

// The direction of a move is as good as random, so choices by it avoid branches.
use std::hint::select_unpredictable as select;
use std::ops::Range;

use pixelpond_geom::Point;

use crate::octagon::Octagon;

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

    /// The first place that is `blocked`. All such places must lie `within`, and only the steps in
    /// or right beside it cost time, however long the vector is.
    #[inline]
    pub(crate) fn find(
        self,
        within: Octagon,
        mut blocked: impl FnMut(i64, i64) -> bool,
    ) -> Option<Stair> {
        let Range { start: first, end } = self.steps_within(within);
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

    #[inline]
    fn steps_within(self, area: Octagon) -> Range<u64> {
        let (xs, ys) = (progress(area.x, self.sign.x), progress(area.y, self.sign.y));
        let same_sign = (self.sign.x < 0) == (self.sign.y < 0);
        let ahead = select(same_sign, area.sum.clone(), area.difference.clone());
        let aside = select(same_sign, area.difference, area.sum);
        // Each step is one further along the diagonal that the vector heads along.
        let ahead = progress(ahead, self.sign.x);
        let aside = self.steps_aside(progress(aside, self.sign.x));
        let first = self.steps_until(xs.start, true).max(self.steps_until(ys.start, false));
        let end = self.steps_until(xs.end, true).min(self.steps_until(ys.end, false));
        first.max(ahead.start.max(0) as u64).max(aside.start)
            ..end.min(ahead.end.max(0) as u64).min(aside.end)
    }

    /// The steps after which the distance gone sideways, less that gone vertically, may lie in
    /// `range`. It grows in proportion to them, give or take one.
    #[inline]
    fn steps_aside(self, range: Range<i64>) -> Range<u64> {
        let (length, total) = (self.across + self.down, self.across.abs_diff(self.down));
        let range = progress(range, if self.across < self.down { -1 } else { 1 });
        let steps_until = |distance: i64| {
            let steps = (distance.clamp(0, total as i64) as u64 * length).div_ceil(total.max(1));
            select(distance > total as i64, length + 1, steps)
        };
        steps_until(range.start - 1)..steps_until(range.end + 1)
    }

    /// The fewest steps after which it has gone `distance` along one axis, or one more than all.
    #[inline]
    fn steps_until(self, distance: i64, sideways: bool) -> u64 {
        let (length, along) =
            (self.across + self.down, if sideways { self.across } else { self.down });
        let halves = (2 * distance.min(along as i64)).max(1) as u64 - 1;
        let steps = (halves * length).saturating_sub(sideways.into()) / (2 * along).max(1) + 1;
        select(distance <= 0, 0, select(distance > along as i64, length + 1, steps))
    }
}

/// A range of coordinates as a range of distances in the direction of `sign`.
#[inline]
fn progress(range: Range<i64>, sign: i32) -> Range<i64> {
    select(sign < 0, 1 - range.end, range.start)..select(sign < 0, 1 - range.start, range.end)
}
