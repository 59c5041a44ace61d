//! A fast path for small boxes on slopes and drawn ground: all the pixels that a move can meet, as
//! whole rows and columns.
//!
//! Patches of 64×64 pixels start at every 32nd pixel, so any 33×33 pixels lie within one. They
//! exist only around partly solid cells, and only while there are few enough of those.

use std::collections::BTreeSet;

use pixelpond_geom::{Point, Size};

use super::chunk::{Plane, chunk_of};
use super::grid::{Directory, Grid, cells_of};
use crate::area::{Area, MAX_COORDINATE, X, Y};
use crate::bitmap::{span_bits, transpose};
use crate::stride::Stride;
use crate::{Contact, Contacts};

const SPACING_SHIFT: i32 = 5;
const SIDE: i32 = 64;

/// 8 MiB, which is enough for 4096×2048 pixels drawn all over.
const MOST: usize = 8192;

struct Patch {
    rows: [u64; SIDE as usize],
    columns: [u64; SIDE as usize],
}

#[derive(Default)]
pub(super) struct Patches {
    /// Counted in the spacing of patches.
    places: Area,
    /// For each of `places`, an index into `patches`, or one past the end.
    table: Vec<u16>,
    patches: Vec<Patch>,
}

impl Patches {
    pub fn new(grid: Grid, chunks: &Directory, walls: Option<(i32, i32)>) -> Self {
        let Some(wanted) = wanted_places(grid, chunks) else { return Self::default() };
        let each = wanted.iter().map(|&(y, x)| Area::at(Point::new(x, y), Size::new(1, 1)));
        let places =
            each.reduce(Area::or).filter(|places| places.count() <= 256 * wanted.len() as u64);
        let Some(places) = places else { return Self::default() };
        let mut all =
            Self { places, table: vec![u16::MAX; places.count() as usize], patches: Vec::new() };
        let (left, right) = walls.unwrap_or((-MAX_COORDINATE, MAX_COORDINATE));
        let open = Area { min: [left, -MAX_COORDINATE], max: [right, MAX_COORDINATE] };
        all.patches.reserve_exact(wanted.len());
        for (y, x) in wanted {
            let area =
                Area::at(Point::new(x << SPACING_SHIFT, y << SPACING_SHIFT), Size::new(SIDE, SIDE));
            if let Some(patch) = Patch::new(grid, chunks, area).filter(|_| open.contains(area)) {
                let index = all.index(Point::new(x, y));
                all.table[index] = all.patches.len() as u16;
                all.patches.push(patch);
            }
        }
        all
    }

    #[inline(always)]
    fn index(&self, place: Point) -> usize {
        ((place.y - self.places.min[Y]) * self.places.length(X) + place.x - self.places.min[X])
            as usize
    }

    /// Makes a short move that meets only solid pixels.
    #[inline(always)]
    pub fn travel(
        &self,
        grid: &Grid,
        stride: &Stride,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        let (Stride { delta, size, gait, .. }, sign) = (*stride, stride.delta.x.signum());
        let reach = stride.reach().grown(0, delta.x.abs().min(SIDE));
        let place = Point::from(reach.min.map(|edge| edge >> SPACING_SHIFT));
        let origin = Point::new(place.x << SPACING_SHIFT, place.y << SPACING_SHIFT);
        let fits = (reach.max[X] - SIDE <= origin.x) & (reach.max[Y] - SIDE <= origin.y);
        let is_plain = (gait.step_height <= 1) & ((gait.corner_nudge == 0) | (delta.y >= 0));
        if !(fits & is_plain & self.places.contains(Area::at(place, Size::new(1, 1)))) {
            return None;
        }
        let patch = self.patches.get(usize::from(self.table[self.index(place)]))?;
        let [width, height] = [size.w, size.h].map(|side| u64::MAX >> (SIDE - side));
        let row = |x: i32, y: i32| patch.rows[(y & 63) as usize] & width << (x & 63);
        let column = |x: i32, y: i32| patch.columns[(x & 63) as usize] & height << (y & 63);
        let place = |x: i32, y: i32| Point::new(origin.x + x, origin.y + y);
        let contact =
            |Point { x, y }| Contact::Cell(Point::new(grid.index(X, x), grid.index(Y, y)));

        let mut contacts = Contacts::default();
        let (mut x, mut y) = (stride.start.x - origin.x, stride.start.y - origin.y);
        let (climbs, front) = (gait.step_height > 0, if sign > 0 { size.w } else { -1 });
        let clings = climbs & (stride.heading.y >= 0);
        let mut is_grounded = row(x, y + size.h) != 0;
        let mut is_walking = clings & is_grounded;
        for _ in 0..delta.x.abs() {
            let wall = column(x + front, y);
            let can_climb = climbs & is_grounded & (row(x, y - 1) | column(x + front, y - 1) == 0);
            if (wall != 0) & !can_climb {
                contacts.wall = Some(contact(place(x + front, wall.trailing_zeros() as i32)));
                break;
            }
            y -= i32::from(wall != 0);
            visit(place(x, y));
            x += sign;
            visit(place(x, y));
            let (is_level, is_lower) = (row(x, y + size.h) != 0, row(x, y + size.h + 1) != 0);
            is_walking = (is_walking | (clings & (wall != 0))) & (is_level | is_lower);
            is_grounded = is_level | is_walking;
            y += i32::from(is_walking & !is_level);
            visit(place(x, y));
        }

        // Every row in which the box would meet something, so that no loop ends at a surprise.
        let own_columns = &patch.columns[x as usize..(x + size.w) as usize];
        let blocked = own_columns.iter().fold(0, |rows, column| rows | column);
        let headroom = blocked.unbounded_shl((SIDE - y) as u32).leading_zeros() as i32;
        y += delta.y.clamp(-headroom, 0);
        if -delta.y > headroom {
            contacts.ceiling = Some(contact(place(row(x, y - 1).trailing_zeros() as i32, y - 1)));
        }
        let (gap, fall) = ((blocked >> (y + size.h)).trailing_zeros() as i32, delta.y.max(0));
        y += gap.min(fall);
        let floor = row(x, y + size.h);
        contacts.floor =
            (floor != 0).then_some(contact(place(floor.trailing_zeros() as i32, y + size.h)));
        contacts.hit_floor = gap < fall;
        contacts.moved = Point::new(origin.x + x - stride.start.x, origin.y + y - stride.start.y);
        visit(place(x, y));
        Some(contacts)
    }
}

/// The rows and columns of the patches that hold a partly solid cell, unless they are too many.
fn wanted_places(grid: Grid, chunks: &Directory) -> Option<BTreeSet<(i32, i32)>> {
    let mut places = BTreeSet::new();
    for (at, chunk) in
        chunks.iter().filter(|(_, chunk)| chunk.summary & Plane::SOLID.partial() != 0)
    {
        for cell in cells_of(at).points().filter(|&cell| chunk.part(Plane::SOLID, cell).is_some()) {
            let pixels = grid.pixels(cell);
            let min = pixels.min.map(|edge| (edge >> SPACING_SHIFT) - 1);
            let max = pixels.max.map(|edge| ((edge - 1) >> SPACING_SHIFT) + 1);
            places
                .extend(Area { min, max }.points().take(MOST + 1).map(|place| (place.y, place.x)));
            if places.len() > MOST {
                return None;
            }
        }
    }
    Some(places)
}

impl Patch {
    /// The solid pixels of `area`, unless a ledge or a hazard is near.
    fn new(grid: Grid, chunks: &Directory, area: Area) -> Option<Self> {
        let mut rows = [0; SIDE as usize];
        for cell in grid.cells(area).points() {
            let Some(chunk) = chunks.get(chunk_of(cell)) else { continue };
            if chunk.flags(cell) & (Plane::LEDGE.present() | Plane::HAZARD.present()) != 0 {
                return None;
            }
            let (fill, pixels) =
                (chunk.get(Plane::SOLID, cell), grid.pixels(cell).seen_from(area.min.into()));
            let inside = span_bits(pixels.min[X], pixels.max[X]);
            for y in pixels.min[Y].max(0)..pixels.max[Y].min(SIDE) {
                rows[y as usize] |= fill.row_bits(-pixels.min[X], y - pixels.min[Y]) & inside;
            }
        }
        let mut columns = rows;
        transpose(&mut columns);
        Some(Self { rows, columns })
    }
}
