//! The solid pixels around slopes and drawn ground, as whole rows and columns, for a fast path.
//!
//! Patches of 64×64 pixels start at every 32nd pixel, so any 33×33 pixels lie within one. They
//! exist only near partly solid cells, and only while there are few enough of those.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Point, Size};

use super::Terrain;
use super::chunk::{Chunk, Plane, chunk_of};
use super::grid::{Directory, Grid, cells_of};
use crate::area::{Area, MAX_COORDINATE, X, Y};
use crate::bitmap::{span_bits, transpose};

pub(super) const SPACING_SHIFT: i32 = 5;
pub(super) const SIDE: i32 = 64;

/// 8 MiB, which is enough for 4096×2048 pixels drawn all over.
const MOST: usize = 8192;
/// While there is room, so many more places around those have one too, for long moves.
const MARGIN: i32 = 4;
const NONE: u16 = u16::MAX;
/// An edit copies the handles of so many patches.
const PAGE: usize = 32;

pub(super) struct Patch {
    pub rows: [u64; SIDE as usize],
    pub columns: [u64; SIDE as usize],
}

#[derive(Default)]
pub(super) struct Patches {
    /// Counted in the spacing of patches.
    places: Area,
    /// For each of `places`, an index into `patches`.
    table: Vec<u16>,
    /// For each corner of a place, how many of those above and left of it have no patch.
    gaps: Vec<u32>,
    /// The first `rough` hold a partly solid cell.
    patches: Vec<Patch>,
    rough: usize,
}

/// The patches that edits have outdated, in pages, by their places in the table.
#[derive(Clone, Default)]
pub(super) struct Redone(Vec<Option<Arc<Page>>>);

type Page = [Option<Arc<OnceLock<Option<Patch>>>>; PAGE];

impl Patches {
    pub fn new(grid: Grid, chunks: &Directory, walls: Option<(i32, i32)>) -> Self {
        let Some(wanted) = wanted_places(grid, chunks) else { return Self::default() };
        let each = wanted.iter().map(|&(y, x)| Area::at(Point::new(x, y), Size::new(1, 1)));
        let places =
            each.reduce(Area::or).filter(|places| places.count() <= 256 * wanted.len() as u64);
        let Some(places) = places else { return Self::default() };
        let places = places.grown(MARGIN, MARGIN);
        let mut all =
            Self { places, table: vec![NONE; places.count() as usize], ..Self::default() };
        let (left, right) = walls.unwrap_or((-MAX_COORDINATE, MAX_COORDINATE));
        let open = Area { min: [left, -MAX_COORDINATE], max: [right, MAX_COORDINATE] };
        let mut is_tried = vec![false; all.table.len()];
        for margin in [0, MARGIN] {
            for place in wanted.iter().flat_map(|&(y, x)| {
                Area::at(Point::new(x, y), Size::new(1, 1)).grown(margin, margin).points()
            }) {
                let index = all.index(place);
                if !std::mem::replace(&mut is_tried[index], true)
                    && all.patches.len() < MOST
                    && open.contains(area_of(place))
                    && let Some(patch) =
                        Patch::new(grid, |cell| chunks.get(chunk_of(cell)).map(|it| &**it), place)
                {
                    all.table[index] = all.patches.len() as u16;
                    all.patches.push(patch);
                }
            }
            all.rough = if margin == 0 { all.patches.len() } else { all.rough };
        }
        all.patches.shrink_to_fit();
        let width = places.length(X) as usize;
        all.gaps = vec![0; width + 1];
        for row in all.table.chunks(width) {
            let mut in_row = 0;
            for entry in [&0].into_iter().chain(row) {
                in_row += u32::from(*entry == NONE);
                all.gaps.push(all.gaps[all.gaps.len() - width - 1] + in_row);
            }
        }
        all
    }

    #[inline(always)]
    fn index(&self, place: Point) -> usize {
        ((place.y - self.places.min[Y]) * self.places.length(X) + place.x - self.places.min[X])
            as usize
    }

    /// Has the patches that hold any of `pixels` made anew, when they are next needed.
    pub fn outdate(&self, pixels: Area, redone: &mut Redone) {
        for place in places_holding(pixels).and(self.places).points() {
            let index = self.index(place);
            if self.table[index] != NONE {
                redone.0.resize(self.table.len().div_ceil(PAGE), None);
                let page =
                    redone.0[index / PAGE].get_or_insert_with(|| Arc::new([const { None }; PAGE]));
                let slot = &mut Arc::make_mut(page)[index % PAGE];
                if slot.as_mut().and_then(Arc::get_mut).is_none_or(|it| it.get().is_some()) {
                    *slot = Some(Arc::default());
                }
            }
        }
    }

    /// Whether each of these places has a patch.
    #[inline]
    pub fn has_all(&self, places: Area) -> bool {
        let gaps = |x: i32, y: i32| {
            self.gaps[((y - self.places.min[Y]) * (self.places.length(X) + 1) + x
                - self.places.min[X]) as usize]
        };
        let (Area { min: [left, top], max: [right, bottom] }, is_inside) =
            (places, self.places.contains(places));
        is_inside && gaps(right, bottom) + gaps(left, top) == gaps(left, bottom) + gaps(right, top)
    }
}

impl Terrain {
    /// With `is_far`, also one that is only near a partly solid cell. Whole tiles are quicker there.
    #[inline(always)]
    pub(super) fn patch(&self, place: Point, is_far: bool) -> Option<&Patch> {
        let all = &self.base.patches;
        let index =
            all.places.contains(Area::at(place, Size::new(1, 1))).then(|| all.index(place))?;
        let own = usize::from(all.table[index]);
        let built = all.patches[..if is_far { all.patches.len() } else { all.rough }].get(own)?;
        match self
            .edits
            .as_ref()
            .and_then(|edits| edits.patches.0.get(index / PAGE)?.as_ref()?[index % PAGE].as_ref())
        {
            // An edit adds no ledge and no hazard.
            Some(redone) => redone
                .get_or_init(|| Patch::new(self.base.grid, |cell| self.chunk_with(cell), place))
                .as_ref(),
            None => Some(built),
        }
    }
}

/// The places whose patches hold any of `pixels`.
fn places_holding(pixels: Area) -> Area {
    Area {
        min: pixels.min.map(|edge| (edge >> SPACING_SHIFT) - 1),
        max: pixels.max.map(|edge| ((edge - 1) >> SPACING_SHIFT) + 1),
    }
}

/// The rows and columns of the patches that hold a partly solid cell, unless they are too many.
fn wanted_places(grid: Grid, chunks: &Directory) -> Option<BTreeSet<(i32, i32)>> {
    let mut places = BTreeSet::new();
    for (at, chunk) in
        chunks.iter().filter(|(_, chunk)| chunk.summary & Plane::SOLID.partial() != 0)
    {
        for cell in cells_of(at).points().filter(|&cell| chunk.part(Plane::SOLID, cell).is_some()) {
            places.extend(
                places_holding(grid.pixels(cell))
                    .points()
                    .take(MOST + 1)
                    .map(|place| (place.y, place.x)),
            );
            if places.len() > MOST {
                return None;
            }
        }
    }
    Some(places)
}

impl Patch {
    /// The solid pixels at `place`, unless a ledge or a hazard is near.
    fn new<'a>(
        grid: Grid,
        chunk_with: impl Fn(Point) -> Option<&'a Chunk>,
        place: Point,
    ) -> Option<Self> {
        let (mut rows, area) = ([0; SIDE as usize], area_of(place));
        for cell in grid.cells(area).points() {
            let Some(chunk) = chunk_with(cell).filter(|it| it.flags(cell) != 0) else { continue };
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

fn area_of(place: Point) -> Area {
    Area::at(Point::new(place.x << SPACING_SHIFT, place.y << SPACING_SHIFT), Size::new(SIDE, SIDE))
}
