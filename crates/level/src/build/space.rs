//! The open space that a box of some size can move about in, were it able to fly.

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_physics::{Role, Terrain};
use std::collections::VecDeque;

/// In a larger level, only this many places around the start are looked at.
const MOST_PLACES: i32 = 1 << 17;

pub(super) struct Space {
    /// The feet of the place in the first column and row.
    origin: Point,
    step: Size,
    /// The columns and rows.
    count: Size,
    body: Size,
    is_open: Vec<bool>,
}

impl Space {
    /// The places that are joined to `feet`, half a tile apart.
    pub fn around(terrain: &Terrain, world: Rect, tile: Size, body: Size, feet: Point) -> Self {
        let step = Size::new((tile.w / 2).max(1), (tile.h / 2).max(1));
        let rows = (world.h / step.h + 1).min(MOST_PLACES.isqrt());
        let count = Size::new((world.w / step.w + 1).min(MOST_PLACES / rows), rows);
        let first = |at: i32, length: i32, step: i32, count: i32| {
            (at / step - count / 2).clamp(0, length / step + 1 - count) * step
        };
        let within = feet - world.position();
        let corner = Point::new(
            first(within.x, world.w, step.w, count.w),
            first(within.y, world.h, step.h, count.h),
        );
        let is_open = vec![false; count.area() as usize];
        let mut space = Self { origin: world.position() + corner, step, count, body, is_open };

        let mut is_seen = space.is_open.clone();
        let mut open: VecDeque<_> = space.near(Rect::around(feet, tile)).collect();
        while let Some(at) = open.pop_front() {
            let Some(index) =
                space.index(at).filter(|&it| !std::mem::replace(&mut is_seen[it], true))
            else {
                continue;
            };
            let rect =
                Rect::standing_on(space.origin + Point::new(at.x * step.w, at.y * step.h), body);
            // A wall that reaches the top is meant to be shut, though the top is open.
            if rect.bottom() > world.y && !terrain.touches(Role::Solid, rect) {
                space.is_open[index] = true;
                open.extend([(-1, 0), (1, 0), (0, -1), (0, 1)].map(|way| at + Point::from(way)));
            }
        }
        space
    }

    fn index(&self, at: Point) -> Option<usize> {
        Rect::from(self.count).contains(at).then(|| (at.y * self.count.w + at.x) as usize)
    }

    /// The places whose feet are in `rect`.
    fn near(&self, rect: Rect) -> impl Iterator<Item = Point> + use<> {
        let rect = rect.moved(-self.origin);
        let span = |from: i32, to: i32, step: i32, count: i32| {
            (from + step - 1).div_euclid(step).max(0)..=(to - 1).div_euclid(step).min(count - 1)
        };
        let columns = span(rect.x, rect.right(), self.step.w, self.count.w);
        span(rect.y, rect.bottom(), self.step.h, self.count.h)
            .flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }

    /// Whether the box can come to touch `rect`, or nearly.
    pub fn reaches(&self, rect: Rect) -> bool {
        let feet =
            Rect { h: rect.h + self.body.h, ..rect }.grown(self.body.w / 2 + self.step.w / 2, 1);
        self.near(feet).any(|at| self.index(at).is_some_and(|it| self.is_open[it]))
    }

    pub fn size(&self) -> usize {
        self.is_open.iter().filter(|is| **is).count()
    }
}
