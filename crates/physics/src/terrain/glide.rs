//! A fast path for small boxes on slopes and drawn ground, through patches.

use pixelpond_geom::{Point, Size};

use super::Terrain;
use super::patches::{Patch, SIDE, SPACING_SHIFT};
use crate::area::{Area, X, Y};
use crate::stride::Stride;
use crate::{Contact, Contacts};

/// The longest side of a box that leaves room to move in any patch, and the longest move.
const LARGEST_BOX: i32 = 28;
const LONGEST_MOVE: i32 = 256;

/// A box in a patch, on its way. Its place is counted from the patch's corner.
struct Glider<'a> {
    terrain: &'a Terrain,
    patch: &'a Patch,
    origin: Point,
    x: i32,
    y: i32,
    size: Size,
    is_grounded: bool,
    /// Whether it follows the ground down.
    is_walking: bool,
    contacts: Contacts,
}

impl Terrain {
    /// Makes a move that meets only solid pixels, and that stays in one patch.
    #[inline(always)]
    pub(super) fn glide(&self, stride: &Stride, visit: &mut impl FnMut(Point)) -> Option<Contacts> {
        let (delta, reach) =
            (stride.delta, stride.reach().grown(0, stride.delta.x.abs().min(SIDE)));
        let (place, origin) = place_of(reach.min.into());
        let fits = (reach.max[X] - SIDE <= origin.x) & (reach.max[Y] - SIDE <= origin.y);
        let mut glider = Glider::new(
            self,
            self.patch(Some(place).filter(|_| fits & is_plain(stride))?, false)?,
            origin,
            stride,
        );
        for _ in 0..delta.x.abs() {
            if !glider.step(stride, visit) {
                break;
            }
        }
        glider.rise_or_fall(delta.y);
        Some(glider.finish(stride, visit))
    }

    /// Whether a partly solid cell is near, so that a long move is unlikely to meet only whole tiles.
    #[inline(always)]
    pub(super) fn is_on_rough_ground(&self, pixel: Point) -> bool {
        self.patch(place_of(pixel).0, false).is_some()
    }

    /// The same as `glide`, from patch to patch, leaping over what is empty.
    #[inline(never)]
    pub(super) fn glide_far(
        &self,
        stride: &Stride,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        let (Stride { delta, size, .. }, sign) = (*stride, stride.delta.x.signum());
        if !is_plain(stride)
            || size.w.max(size.h) > LARGEST_BOX
            || delta.x.abs().max(delta.y.abs()) > LONGEST_MOVE
        {
            return None;
        }
        // Each patch that it may take has its corner within one spacing of these pixels.
        let reach = stride.reach().grown(0, delta.x.abs());
        let [first, last] = [
            Point::from(reach.min) - Point::new(SIDE / 2, SIDE / 2),
            Point::from(reach.max) - Point::new(size.w, size.h),
        ]
        .map(|it| place_of(it).0);
        if !self
            .base
            .patches
            .has_all(Area { min: [first.x, first.y], max: [last.x + 1, last.y + 1] })
        {
            return None;
        }
        let (place, origin) = place_of(stride.start - Point::new(1, 1));
        let (mut glider, mut left) =
            (Glider::new(self, self.patch(place, true)?, origin, stride), delta.x.abs());
        while left > 0 {
            if !glider.has_room_to_step() {
                glider.turn_page(Point::new(sign, 0));
            }
            if !glider.is_walking {
                left -= glider.leap(sign, left, visit);
                if left == 0 || !glider.has_room_to_step() {
                    continue;
                }
            }
            left = if glider.step(stride, visit) { left - 1 } else { 0 };
        }
        let mut left = delta.y;
        loop {
            glider.turn_page(Point::new(0, left.signum()));
            let part = left.clamp(-glider.y, SIDE - 1 - size.h - glider.y);
            glider.rise_or_fall(part);
            left -= part;
            if left == 0 || glider.contacts.ceiling.is_some() || glider.contacts.hit_floor {
                return Some(glider.finish(stride, visit));
            }
        }
    }
}

#[inline(always)]
fn is_plain(stride: &Stride) -> bool {
    (stride.gait.step_height <= 1) & ((stride.gait.corner_nudge == 0) | (stride.delta.y >= 0))
}

/// The last place that begins at or before `pixel`, and its corner.
#[inline(always)]
fn place_of(pixel: Point) -> (Point, Point) {
    let place = Point::new(pixel.x >> SPACING_SHIFT, pixel.y >> SPACING_SHIFT);
    (place, Point::new(place.x << SPACING_SHIFT, place.y << SPACING_SHIFT))
}

impl<'a> Glider<'a> {
    #[inline(always)]
    fn new(terrain: &'a Terrain, patch: &'a Patch, origin: Point, stride: &Stride) -> Self {
        let (Point { x, y }, size, contacts) =
            (stride.start - origin, stride.size, Contacts::default());
        let mut glider = Self {
            terrain,
            patch,
            origin,
            x,
            y,
            size,
            is_grounded: false,
            is_walking: false,
            contacts,
        };
        glider.is_grounded = glider.row(x, y + size.h) != 0;
        glider.is_walking =
            glider.is_grounded & (stride.gait.step_height > 0) & (stride.heading.y >= 0);
        glider
    }

    /// The solid pixels in the box's width from `x`, and in its height from `y`.
    #[inline(always)]
    fn row(&self, x: i32, y: i32) -> u64 {
        self.patch.rows[(y & 63) as usize] & u64::MAX >> (SIDE - self.size.w) << (x & 63)
    }

    #[inline(always)]
    fn column(&self, x: i32, y: i32) -> u64 {
        self.patch.columns[(x & 63) as usize] & u64::MAX >> (SIDE - self.size.h) << (y & 63)
    }

    #[inline(always)]
    fn at(&self) -> Point {
        Point::new(self.origin.x + self.x, self.origin.y + self.y)
    }

    #[inline(always)]
    fn contact(&self, x: i32, y: i32) -> Contact {
        let grid = &self.terrain.base.grid;
        Contact::Cell(Point::new(
            grid.index(X, self.origin.x + x),
            grid.index(Y, self.origin.y + y),
        ))
    }

    /// Whether the patch has a pixel on each side of the box, and two below it.
    #[inline(always)]
    fn has_room_to_step(&self) -> bool {
        (self.x >= 1)
            & (self.x + self.size.w < SIDE)
            & (self.y >= 1)
            & (self.y + self.size.h + 1 < SIDE)
    }

    /// Takes the patch with that room that reaches farthest along `way`.
    #[inline(always)]
    fn turn_page(&mut self, way: Point) {
        let before = |way: i32, spare: i32| if way < 0 { spare - SIDE / 2 } else { 1 };
        let (at, spare) = (self.at(), Point::new(SIDE - self.size.w, SIDE - self.size.h - 1));
        let (place, origin) =
            place_of(at - Point::new(before(way.x, spare.x), before(way.y, spare.y)));
        self.patch = self.terrain.patch(place, true).expect("all within its reach are there");
        (self.origin, self.x, self.y) = (origin, at.x - origin.x, at.y - origin.y);
    }

    /// One pixel along x, up or down a step. Returns false at a wall.
    #[inline(always)]
    fn step(&mut self, stride: &Stride, visit: &mut impl FnMut(Point)) -> bool {
        let Self { x, y, size, .. } = *self;
        let (sign, climbs) = (stride.delta.x.signum(), stride.gait.step_height > 0);
        let ahead = x + if sign > 0 { size.w } else { -1 };
        let wall = self.column(ahead, y);
        let can_climb =
            climbs & self.is_grounded & (self.row(x, y - 1) | self.column(ahead, y - 1) == 0);
        if (wall != 0) & !can_climb {
            self.contacts.wall = Some(self.contact(ahead, wall.trailing_zeros() as i32));
            return false;
        }
        self.y -= i32::from(wall != 0);
        visit(self.at());
        self.x += sign;
        visit(self.at());
        let [is_level, is_lower] =
            [0, 1].map(|depth| self.row(self.x, self.y + size.h + depth) != 0);
        self.is_walking = (self.is_walking | (climbs & (stride.heading.y >= 0) & (wall != 0)))
            & (is_level | is_lower);
        self.is_grounded = is_level | self.is_walking;
        self.y += i32::from(self.is_walking & !is_level);
        visit(self.at());
        true
    }

    /// Straight along x, up to a wall, the patch's side or `most` pixels. Returns how far.
    #[inline(always)]
    fn leap(&mut self, sign: i32, most: i32, visit: &mut impl FnMut(Point)) -> i32 {
        let Self { x, y, size, .. } = *self;
        let blocked = self.patch.rows[y as usize..(y + size.h) as usize]
            .iter()
            .fold(0, |columns, row| columns | row);
        let room = match sign > 0 {
            true => ((blocked >> (x + size.w)).trailing_zeros() as i32).min(SIDE - x - size.w),
            false => ((blocked << (SIDE - x)).leading_zeros() as i32).min(x),
        };
        self.x += sign * room.min(most);
        self.is_grounded = self.row(self.x, y + size.h) != 0;
        visit(self.at());
        room.min(most)
    }

    #[inline(always)]
    fn rise_or_fall(&mut self, dy: i32) {
        let Self { x, size, .. } = *self;
        // Every row in which the box would meet something, so that no loop ends at a surprise.
        let blocked = self.patch.columns[x as usize..(x + size.w) as usize]
            .iter()
            .fold(0, |rows, column| rows | column);
        let headroom = blocked.unbounded_shl((SIDE - self.y) as u32).leading_zeros() as i32;
        self.y += dy.clamp(-headroom, 0);
        if -dy > headroom {
            self.contacts.ceiling =
                Some(self.contact(self.row(x, self.y - 1).trailing_zeros() as i32, self.y - 1));
        }
        let (gap, fall) = ((blocked >> (self.y + size.h)).trailing_zeros() as i32, dy.max(0));
        self.y += gap.min(fall);
        self.contacts.hit_floor = gap < fall;
    }

    #[inline(always)]
    fn finish(mut self, stride: &Stride, visit: &mut impl FnMut(Point)) -> Contacts {
        let floor = self.row(self.x, self.y + self.size.h);
        self.contacts.floor = (floor != 0)
            .then_some(self.contact(floor.trailing_zeros() as i32, self.y + self.size.h));
        self.contacts.moved = self.at() - stride.start;
        visit(self.at());
        self.contacts
    }
}
