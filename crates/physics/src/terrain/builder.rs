//! Merges rectangles, masks and tiles, on any grid, into a terrain.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_mask::{Mask, Placed};

use super::chunk::{Chunk, Fill, Plane, chunk_of};
use super::grid::{ChunkMap, Directory, Grid, cells_of, chunks_of};
use super::{Base, Terrain};
use crate::Role;
use crate::area::{Area, MAX_COORDINATE, MAX_SIDE, X, Y, usable_size};
use crate::bitmap::{Bitmap, area_bits};

/// Room for 128 million cells with as many again at ragged borders, in about half a gigabyte.
const CHUNK_LIMIT: usize = 1 << 18;

/// Why a terrain could not be built or edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// A side of the cell is not from 1 to [`MAX_SIDE`].
    #[error("a cell of {}×{} pixels is impossible; make each side 1 to {MAX_SIDE}", .0.w, .0.h)]
    CellSize(Size),
    /// A shape reaches past [`MAX_COORDINATE`].
    #[error(
        "the {}×{} shape at {},{} is past the limit of ±{MAX_COORDINATE} pixels; move it nearer",
        .0.w, .0.h, .0.x, .0.y
    )]
    TooFar(Rect),
    /// The shapes cover too many cells.
    #[error(
        "the terrain is past the limit of {CHUNK_LIMIT} blocks of 32×32 cells; \
         make its shapes smaller or its cells larger"
    )]
    TooLarge,
    /// A text picture holds a character that stands for no tile.
    #[error("row {row}, column {column}: {found:?} is no tile; use one of # . - / \\ ^ H ~")]
    UnknownTile {
        /// Counted from 0.
        row: i32,
        /// Counted from 0.
        column: i32,
        /// The character.
        found: char,
    },
}

/// A shape that [`TerrainBuilder::add_shape`] has prepared for placing many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(usize);

/// The cells of a shape, counted from the cell of its top left corner.
type Cut = Arc<[(Point, Fill)]>;

/// Makes a [`Terrain`] from shapes in any order, at any offset. Shapes of one role are merged.
///
/// The methods that add shapes cannot fail: [`build`](Self::build) reports the first problem.
///
/// ```
/// use pixelpond_geom::Rect;
/// use pixelpond_mask::Mask;
/// use pixelpond_physics::{Role, TerrainBuilder};
///
/// let mut builder = TerrainBuilder::new((16, 16));
/// builder.fill_rect(Role::Solid, Rect::new(0, 32, 160, 16));
/// let slope = builder.add_shape(&Mask::from_fn(16, 16, |x, y| x + y >= 15));
/// builder.place(Role::Solid, slope, (64, 16));
/// let terrain = builder.build()?;
/// assert!(terrain.roles_at((79, 16)).contains(Role::Solid));
/// assert!(terrain.roles_at((64, 16)).is_empty());
/// # Ok::<(), pixelpond_physics::TerrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TerrainBuilder {
    grid: Grid,
    chunks: Vec<Arc<Chunk>>,
    places: ChunkMap<usize>,
    /// The chunk used last, which is nearly always the next one too.
    recent: Option<(Point, usize)>,
    walls: Option<(i32, i32)>,
    error: Option<TerrainError>,
    shapes: Vec<Mask>,
    /// Equal bitmaps are stored once. This also keeps the addresses in `unions` from being reused.
    bitmaps: HashSet<Arc<Bitmap>>,
    cuts: HashMap<(ShapeId, Point, bool), Cut>,
    rect_fills: HashMap<Area, Fill>,
    unions: HashMap<[usize; 2], Fill>,
}

impl TerrainBuilder {
    /// An empty terrain. Any cell size gives the same collisions; the level's tile size is fastest.
    pub fn new(cell: impl Into<Size>) -> Self {
        let cell = cell.into();
        Self {
            grid: Grid::new(usable_size(cell)),
            chunks: Vec::new(),
            places: ChunkMap::new(),
            recent: None,
            walls: None,
            error: (usable_size(cell) != cell).then_some(TerrainError::CellSize(cell)),
            shapes: Vec::new(),
            bitmaps: HashSet::new(),
            cuts: HashMap::new(),
            rect_fills: HashMap::new(),
            unions: HashMap::new(),
        }
    }

    /// Keeps bodies between `left` and `right`, at any height. Only moves meet these walls: they
    /// have no pixels, and the hero cannot slide on them or jump off them.
    pub fn side_walls(&mut self, left: i32, right: i32) -> &mut Self {
        let [left, right] = [left, right].map(|x| x.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        self.walls = Some((left, right));
        self
    }

    /// Gives `role` to the whole cell at this column and row.
    pub fn fill_cell(&mut self, role: Role, cell: impl Into<Point>) -> &mut Self {
        let (cell, size) = (cell.into(), self.grid.cell);
        let corner = Point::new(cell.x.saturating_mul(size.w), cell.y.saturating_mul(size.h));
        self.fill_rect(role, Rect::at(corner, size))
    }

    /// Gives `role` to a rectangle of pixels. A one-way rectangle holds bodies at its top only.
    pub fn fill_rect(&mut self, role: Role, rect: impl Into<Rect>) -> &mut Self {
        if let Some(area) = self.admit(rect.into()) {
            self.merge_area(Plane::of(role), area);
            if role == Role::OneWay {
                self.merge_area(Plane::LEDGE, Area { max: [area.max[X], area.min[Y] + 1], ..area });
            }
        }
        self
    }

    /// Gives `role` to the pixels of a mask. For a mask that recurs, [`place`](Self::place) is
    /// faster.
    pub fn stamp(&mut self, role: Role, shape: Placed<'_>) -> &mut Self {
        if let Some(area) = self.admit(shape.rect()) {
            for (plane, top_only) in planes_of(role) {
                for cell in self.grid.cells(area).points() {
                    let corner = self.grid.origin(cell) - shape.position();
                    let fill = self.cut_cell(shape.mask(), corner, top_only);
                    self.merge(plane, cell, &fill);
                }
            }
        }
        self
    }

    /// Prepares a tile's shape, of any size, for [`place`](Self::place).
    pub fn add_shape(&mut self, mask: &Mask) -> ShapeId {
        self.shapes.push(mask.clone());
        ShapeId(self.shapes.len() - 1)
    }

    /// Stamps a prepared shape with its top left corner at a pixel, on or off the grid. The time
    /// follows the number of cells covered, not of pixels.
    ///
    /// # Panics
    /// May panic if `shape` came from another builder.
    pub fn place(&mut self, role: Role, shape: ShapeId, at: impl Into<Point>) -> &mut Self {
        let at = at.into();
        if let Some(area) = self.admit(Rect::at(at, self.shapes[shape.0].size())) {
            let first = Point::from(self.grid.cells(area).min);
            for (plane, top_only) in planes_of(role) {
                for (cell, fill) in self.cut(shape, at - self.grid.origin(first), top_only).iter() {
                    self.merge(plane, first + *cell, fill);
                }
            }
        }
        self
    }

    /// The finished terrain.
    ///
    /// # Errors
    /// If the cell size was impossible, or a shape was too far away or too large.
    pub fn build(mut self) -> Result<Terrain, TerrainError> {
        if self.error.is_none() {
            self.add_ladder_tops();
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let chunks = self.places.iter().map(|(&place, &index)| (place, self.chunks[index].clone()));
        Ok(Base::new(self.grid, Directory::new(chunks.collect()), self.walls).into())
    }

    /// The area of a shape that is worth adding and within the limits.
    fn admit(&mut self, rect: Rect) -> Option<Area> {
        if rect.is_empty() || self.error.is_some() {
            return None;
        }
        let area = within_limit(rect).and_then(|area| {
            let is_small = rect.w <= self.grid.cell.w && rect.h <= self.grid.cell.h;
            let fits = is_small || chunks_of(self.grid.cells(area)).count() <= CHUNK_LIMIT as u64;
            if fits { Ok(area) } else { Err(TerrainError::TooLarge) }
        });
        area.map_err(|error| self.error = Some(error)).ok()
    }

    fn merge_area(&mut self, plane: Plane, area: Area) {
        for cell in self.grid.cells(area).points() {
            let pixels = self.grid.pixels(cell);
            let fill = match pixels.and(area) {
                part if part == pixels => Fill::Full,
                part => self.rect_fill(part.seen_from(pixels.min.into())),
            };
            self.merge(plane, cell, &fill);
        }
    }

    fn rect_fill(&mut self, part: Area) -> Fill {
        if let Some(fill) = self.rect_fills.get(&part) {
            return fill.clone();
        }
        let fill = self.shared_fill(|x, y| area_bits(part, x, y));
        self.rect_fills.insert(part, fill.clone());
        fill
    }

    fn cut(&mut self, shape: ShapeId, offset: Point, top_only: bool) -> Cut {
        if let Some(cut) = self.cuts.get(&(shape, offset, top_only)) {
            return cut.clone();
        }
        let (mask, grid) = (self.shapes[shape.0].clone(), self.grid);
        let cells = grid.cells(Area::at(offset, mask.size())).points();
        let fill = |cell| (cell, self.cut_cell(&mask, grid.origin(cell) - offset, top_only));
        let cut: Cut = cells.map(fill).collect();
        self.cuts.insert((shape, offset, top_only), cut.clone());
        cut
    }

    /// The cell-sized part of `mask` from `corner`, or only its pixels with nothing above them.
    fn cut_cell(&mut self, mask: &Mask, corner: Point, top_only: bool) -> Fill {
        let row = |x, y| mask.row_bits(corner.x + x, corner.y + y);
        self.shared_fill(|x, y| if top_only { row(x, y) & !row(x, y - 1) } else { row(x, y) })
    }

    fn shared_fill(&mut self, row_bits: impl FnMut(i32, i32) -> u64) -> Fill {
        match Fill::from_rows(self.grid.cell, row_bits) {
            Fill::Part(bitmap) => {
                Fill::Part(self.bitmaps.get(&bitmap).cloned().unwrap_or_else(|| {
                    self.bitmaps.insert(bitmap.clone());
                    bitmap
                }))
            }
            plain => plain,
        }
    }

    fn merge(&mut self, plane: Plane, cell: Point, fill: &Fill) {
        if matches!(fill, Fill::Empty) {
            return;
        }
        let Some(index) = self.chunk_index(chunk_of(cell)) else { return };
        let merged = match (self.chunks[index].get(plane, cell), fill) {
            (Fill::Full, _) => return,
            (Fill::Part(old), Fill::Part(new)) => &self.union(&old, new),
            _ => fill,
        };
        Arc::make_mut(&mut self.chunks[index]).set(plane, cell, merged);
    }

    fn union(&mut self, a: &Arc<Bitmap>, b: &Arc<Bitmap>) -> Fill {
        let key = [a, b].map(|bitmap| Arc::as_ptr(bitmap).addr());
        if let Some(fill) = self.unions.get(&key) {
            return fill.clone();
        }
        let fill = self.shared_fill(|x, y| a.row_bits(x, y) | b.row_bits(x, y));
        self.unions.insert(key, fill.clone());
        fill
    }

    fn chunk_index(&mut self, at: Point) -> Option<usize> {
        if let Some((_, index)) = self.recent.filter(|(recent, _)| *recent == at) {
            return Some(index);
        }
        let index = *self.places.entry((at.y, at.x)).or_insert(self.chunks.len());
        if index >= CHUNK_LIMIT {
            self.places.remove(&(at.y, at.x));
            self.error = Some(TerrainError::TooLarge);
            return None;
        }
        if index == self.chunks.len() {
            self.chunks.push(Arc::default());
        }
        self.recent = Some((at, index));
        Some(index)
    }

    /// Unlike one-way tiles, stacked ladder tiles make one ladder, with one top.
    fn add_ladder_tops(&mut self) {
        let last_row = self.grid.cell.h - 1;
        for ((y, x), index) in self.places.clone() {
            if self.chunks[index].summary & Plane::LADDER.present() == 0 {
                continue;
            }
            for cell in cells_of(Point::new(x, y)).points() {
                let here = self.chunks[index].get(Plane::LADDER, cell);
                let tops = match (here, self.ladder_at(cell - Point::new(0, 1))) {
                    (Fill::Empty, _) | (Fill::Full, Fill::Full) => continue,
                    (here, above) => self.shared_fill(|x, y| match y {
                        0 => here.row_bits(x, 0) & !above.row_bits(x, last_row),
                        _ => here.row_bits(x, y) & !here.row_bits(x, y - 1),
                    }),
                };
                self.merge(Plane::LEDGE, cell, &tops);
            }
        }
    }

    fn ladder_at(&self, cell: Point) -> Fill {
        let at = chunk_of(cell);
        let index = self.places.get(&(at.y, at.x));
        index.map_or(Fill::Empty, |&index| self.chunks[index].get(Plane::LADDER, cell))
    }
}

/// The planes that a role is stored in, and whether each takes only the shape's top edge.
fn planes_of(role: Role) -> impl Iterator<Item = (Plane, bool)> {
    let ledge = (role == Role::OneWay).then_some((Plane::LEDGE, true));
    std::iter::once((Plane::of(role), false)).chain(ledge)
}

pub(super) fn within_limit(rect: Rect) -> Result<Area, TerrainError> {
    let area = Area::clipping(rect);
    let inside = area.min.iter().chain(&area.max).all(|edge| edge.abs() <= MAX_COORDINATE);
    if inside { Ok(area) } else { Err(TerrainError::TooFar(rect)) }
}
