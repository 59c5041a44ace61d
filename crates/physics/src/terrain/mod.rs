//! The ground of a level: a sparse plane of pixels for each role, stored as cells of shared shapes.

mod builder;
mod chunk;
mod edit;
mod glide;
mod grid;
mod overview;
mod patches;
mod scan;
mod text;

use std::fmt;
use std::sync::Arc;

use pixelpond_geom::{Hasher, Point, Rect, Size, StableHash};
use pixelpond_mask::{Mask, Placed};

pub use builder::{ShapeId, TerrainBuilder, TerrainError};
pub(crate) use chunk::Plane;
use chunk::{Chunk, chunk_of};
use grid::{Directory, Grid, cells_of};
use overview::Overview;
use patches::Patches;

use crate::area::{Area, X, Y};
use crate::stride::Stride;
use crate::{Contacts, Role, Roles};

/// The ground of a level: which pixels are solid, one-way, deadly, ladder or water.
///
/// Make one with a [`TerrainBuilder`] or [`from_text`](Self::from_text). Cloning, comparing and
/// hashing take the same few nanoseconds for any level, edited or not: clones share all that they
/// have not changed, and terrains are equal when their 64-bit hashes are.
///
/// ```
/// use pixelpond_mask::Mask;
/// use pixelpond_physics::{Role, Terrain};
///
/// let level = Terrain::from_text("..~~\n####")?;
/// assert!(level.touches(Role::Water, (30, 0, 10, 14)));
///
/// let mut game = level.clone();
/// assert_eq!(game.dig(Mask::filled(4, 4).at(8, 14)), 8);
/// assert!(game.roles_at((9, 17)).is_empty());
/// assert!(level.roles_at((9, 17)).contains(Role::Solid));
/// # Ok::<(), pixelpond_physics::TerrainError>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    base: Arc<Base>,
    /// Copies of the chunks that have been edited, which hide the originals.
    edits: Option<Arc<Edits>>,
    /// The pixels of every cell that has ever held anything.
    extent: Area,
    /// The flags of every plane that has ever held anything.
    planes: u16,
    digest: u64,
}

/// The terrain as it was built.
struct Base {
    grid: Grid,
    chunks: Directory,
    walls: Option<(i32, i32)>,
    extent: Area,
    digest: u64,
    overview: Overview,
    patches: Patches,
}

#[derive(Clone, Default)]
struct Edits {
    chunks: Directory,
    patches: patches::Redone,
}

impl Base {
    fn new(grid: Grid, chunks: Directory, walls: Option<(i32, i32)>) -> Self {
        let mut digest = (grid.cell, walls).stable_hash();
        let mut extent = None;
        for (at, chunk) in chunks.iter() {
            for cell in cells_of(at).points().filter(|&cell| chunk.flags(cell) != 0) {
                let pixels = grid.pixels(cell);
                extent = Some(pixels.or(extent.unwrap_or(pixels)));
                for plane in Plane::all().filter(|plane| chunk.flags(cell) & plane.present() != 0) {
                    digest = digest.wrapping_add(chunk.get(plane, cell).share(plane, cell));
                }
            }
        }
        let extent = extent.unwrap_or_default();
        let (overview, patches) =
            (Overview::new(grid, &chunks, extent, walls), Patches::new(grid, &chunks, walls));
        Self { grid, chunks, walls, extent, digest, overview, patches }
    }
}

impl From<Base> for Terrain {
    fn from(base: Base) -> Self {
        let planes = base.chunks.iter().fold(0, |planes, (_, chunk)| planes | chunk.summary);
        Self { planes, extent: base.extent, digest: base.digest, edits: None, base: Arc::new(base) }
    }
}

/// The pixels that one cell has in one role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellShape<'a> {
    /// Its column and row.
    pub cell: Point,
    /// The whole cell, in pixels.
    pub rect: Rect,
    /// Which pixels of `rect` are meant, or `None` for all of them.
    pub mask: Option<&'a Mask>,
}

impl Terrain {
    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> Size {
        self.base.grid.cell
    }

    /// A rectangle of whole cells that holds all of the terrain. Digging does not shrink it.
    pub fn bounds(&self) -> Rect {
        self.extent.rect()
    }

    /// The left and right limits that [`TerrainBuilder::side_walls`] set.
    #[inline]
    pub fn side_walls(&self) -> Option<(i32, i32)> {
        self.base.walls
    }

    /// A hash of the digging and filling alone, for a game state whose hash should survive a
    /// change elsewhere in the level. It is 0 for a terrain as it was built.
    #[inline]
    pub fn edits_hash(&self) -> u64 {
        self.digest.wrapping_sub(self.base.digest)
    }

    /// The roles of one pixel.
    pub fn roles_at(&self, point: impl Into<Point>) -> Roles {
        let pixel = Rect::at(point.into(), Size::new(1, 1));
        Role::ALL.iter().copied().filter(|&role| self.touches(role, pixel)).collect()
    }

    /// Whether any pixel of `rect` has `role`.
    #[inline]
    pub fn touches(&self, role: Role, rect: impl Into<Rect>) -> bool {
        self.has(Plane::of(role), Area::clipping(rect.into()))
    }

    /// Whether any pixel of a mask lies on one that has `role`.
    pub fn touches_mask(&self, role: Role, shape: Placed<'_>) -> bool {
        self.shapes(role, shape.rect()).any(|cell| match cell.mask {
            Some(mask) => shape.overlaps(mask.at(cell.rect.x, cell.rect.y)),
            None => shape.overlaps_rect(cell.rect),
        })
    }

    /// The shape of each cell that `within` touches and that has `role`, for drawing overlays.
    pub fn shapes(&self, role: Role, within: Rect) -> impl Iterator<Item = CellShape<'_>> {
        self.cell_shapes(Plane::of(role), within)
    }

    /// The solid pixels that have been dug away and not filled again, for each cell that `within`
    /// touches. A renderer cuts these out of the level's art.
    pub fn holes(&self, within: Rect) -> impl Iterator<Item = CellShape<'_>> {
        self.cell_shapes(Plane::DUG, if self.edits.is_some() { within } else { Rect::default() })
    }

    /// Makes a move over the terrain, if a fast path can.
    #[inline(always)]
    pub(crate) fn shortcut(
        &self,
        stride: &Stride,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        match self.glide(stride, visit) {
            None => self.other_shortcut(*stride, visit),
            contacts => contacts,
        }
    }

    #[inline(never)]
    fn other_shortcut(&self, stride: Stride, visit: &mut impl FnMut(Point)) -> Option<Contacts> {
        let stride = &stride;
        if self.is_on_rough_ground(stride.start)
            && let contacts @ Some(_) = self.glide_far(stride, visit)
        {
            return contacts;
        }
        let is_as_built = !self.is_edited() || !self.is_edited_in(stride.reach_on_slopes());
        match is_as_built.then(|| self.shortcut_on_tiles(stride, visit)).flatten() {
            None => self.glide_far(stride, visit),
            contacts => contacts,
        }
    }

    /// The fastest of those paths alone, over the terrain as it was built.
    #[inline(always)]
    pub(crate) fn shortcut_on_tiles(
        &self,
        stride: &Stride,
        visit: &mut impl FnMut(Point),
    ) -> Option<Contacts> {
        self.base.overview.travel(stride, visit)
    }

    #[inline]
    pub(crate) fn is_edited(&self) -> bool {
        self.edits.is_some()
    }

    /// Whether an edit may have changed anything in `area`.
    pub(crate) fn is_edited_in(&self, area: Area) -> bool {
        self.edits.as_ref().is_some_and(|edits| {
            let cells = self.base.grid.cells(area);
            let is_edited =
                |cell| edits.chunks.get(chunk_of(cell)).is_some_and(|chunk| chunk.is_edited(cell));
            let is_in_row = |y| (cells.min[X]..cells.max[X]).any(|x| is_edited(Point::new(x, y)));
            cells.count() > 64 || (cells.min[Y]..cells.max[Y]).any(is_in_row)
        })
    }

    fn cell_shapes(&self, plane: Plane, within: Rect) -> impl Iterator<Item = CellShape<'_>> {
        let cells = self.cells_in(Area::clipping(within));
        let chunks = self.chunks_in(cells);
        chunks.filter(move |(_, chunk)| chunk.summary & plane.present() != 0).flat_map(
            move |(at, chunk)| {
                let filled = move |cell: &Point| chunk.flags(*cell) & plane.present() != 0;
                cells_of(at).and(cells).points().filter(filled).map(move |cell| CellShape {
                    cell,
                    rect: self.base.grid.pixels(cell).rect(),
                    mask: chunk.part(plane, cell).map(|bitmap| bitmap.mask()),
                })
            },
        )
    }

    /// The cells that `area` touches, as far as they can hold anything.
    fn cells_in(&self, area: Area) -> Area {
        let area = area.and(self.extent);
        if area.is_empty() { Area::default() } else { self.base.grid.cells(area) }
    }

    /// The chunks that hold any of `cells`, in time that follows the smaller of the two counts.
    fn chunks_in(&self, cells: Area) -> impl Iterator<Item = (Point, &Chunk)> {
        let places = grid::chunks_of(cells);
        let is_vast = places.count() > self.base.chunks.len() as u64 + 16;
        let looked_up = if is_vast { Area::default() } else { places }.points();
        let listed = is_vast.then(|| {
            let edited = self.edits.iter().flat_map(|edits| edits.chunks.iter());
            let added = edited.filter(|(at, _)| self.base.chunks.get(*at).is_none());
            let all = self.base.chunks.iter().chain(added).map(|(at, _)| at);
            all.filter(move |&at| cells_of(at).overlaps(cells))
        });
        looked_up.chain(listed.into_iter().flatten()).filter_map(|at| Some((at, self.chunk(at)?)))
    }

    #[inline]
    fn chunk(&self, at: Point) -> Option<&Chunk> {
        let edited = self.edits.as_ref().and_then(|edits| edits.chunks.get(at));
        edited.or_else(|| self.base.chunks.get(at)).map(|chunk| &**chunk)
    }

    #[inline]
    fn chunk_with(&self, cell: Point) -> Option<&Chunk> {
        self.chunk(chunk_of(cell))
    }
}

/// No ground at all, with cells of 16 pixels.
impl Default for Terrain {
    fn default() -> Self {
        Base::new(Grid::new(Size::new(16, 16)), Directory::default(), None).into()
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Terrain {}

impl StableHash for Terrain {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_u64(self.digest);
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("cell_size", &self.cell_size())
            .field("bounds", &self.bounds())
            .field("hash", &format_args!("{:016x}", self.digest))
            .finish_non_exhaustive()
    }
}
