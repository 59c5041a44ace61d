//! A sparse, unbounded grid of tiles.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Flip, Point, Rect, Size};

use super::{Cell, Tile, TileSet};
use crate::bits::{bit_range, bits_where};
use crate::canvas::{Canvas, Paint, Stamp};
use crate::kernel::Op;

/// Cells along the side of a chunk.
pub(super) const SIDE: i32 = 16;
/// How many looked-up tiles are remembered while a layer is drawn.
const STAMPS: usize = 32;
type Chunk = [[Cell; SIDE as usize]; SIDE as usize];
/// The chunks of one row, sorted by column.
type ChunkRow = Vec<(i32, Box<Chunk>)>;

/// The order in which cells are drawn, row by row. It shows where tiles are larger than cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// A grid of [`Cell`]s with no edges: columns and rows may be negative. It takes four bytes a cell,
/// in blocks of 16 by 16, and nothing for a block that is empty.
///
/// ```
/// use pixelpond_geom::{Flip, Rect, Size};
/// use pixelpond_render::{Cell, Color, Image, Layer, Scene, Tile, TileLayer, TileSet};
///
/// let mut set = TileSet::new();
/// let rock = set.push(Tile::new(Image::from_fn(16, 16, |_, _| Color::hex(0x445566))?));
/// let mut ground = TileLayer::new(set, Size::new(16, 16));
/// ground.set_cells(Rect::new(-2, 10, 4, 1), &[Cell::new(rock, Flip::NONE); 4]);
/// Scene::new().add_layer(Layer::tiles(ground));
/// # Ok::<(), pixelpond_render::ImageError>(())
/// ```
#[derive(Clone)]
pub struct TileLayer {
    set: Arc<TileSet>,
    cell: Size,
    rows: BTreeMap<i32, ChunkRow>,
    /// What the tiles in use can cover, from a cell's bottom left. Found at the first draw.
    reach: OnceLock<Rect>,
    /// The order in which cells are drawn.
    pub order: RenderOrder,
}

impl TileLayer {
    /// An empty grid whose cells are `cell` pixels in size, and at least 1.
    pub fn new(set: impl Into<Arc<TileSet>>, cell: Size) -> Self {
        let cell = Size::new(cell.w.max(1), cell.h.max(1));
        let (rows, reach) = (BTreeMap::new(), OnceLock::new());
        Self { set: set.into(), cell, rows, reach, order: RenderOrder::default() }
    }

    /// The tiles that its cells name.
    pub fn tile_set(&self) -> &Arc<TileSet> {
        &self.set
    }

    /// The size of a cell, in pixels.
    pub fn cell_size(&self) -> Size {
        self.cell
    }

    /// The cell at `column`, `row`.
    pub fn get(&self, column: i32, row: i32) -> Cell {
        let chunk = self
            .rows
            .get(&row.div_euclid(SIDE))
            .and_then(|chunks| Some(&chunks[find(chunks, column.div_euclid(SIDE)).ok()?].1));
        chunk.map_or(Cell::EMPTY, |chunk| chunk[in_chunk(row)][in_chunk(column)])
    }

    /// Sets the cell at `column`, `row`.
    pub fn set(&mut self, column: i32, row: i32, cell: Cell) {
        self.set_cells(Rect::new(column, row, 1, 1), &[cell]);
    }

    /// Sets a rectangle of columns and rows from `cells`, row by row, until either runs out.
    pub fn set_cells(&mut self, area: Rect, cells: &[Cell]) {
        if area.is_empty() {
            return;
        }
        for (row, line) in (area.y..area.bottom()).zip(cells.chunks(area.w as usize)) {
            self.set_line(area.x, row, &line[..line.len().min((area.right() - area.x) as usize)]);
        }
        if let Some(reach) = self.reach.take() {
            self.reach = reach.union(self.reach_of(cells.iter().copied())).into();
        }
    }

    fn set_line(&mut self, mut column: i32, row: i32, mut line: &[Cell]) {
        let chunks = self.rows.entry(row.div_euclid(SIDE)).or_default();
        while !line.is_empty() {
            let (part, rest) = line.split_at(line.len().min(SIDE as usize - in_chunk(column)));
            let place = match find(chunks, column.div_euclid(SIDE)) {
                Err(place) if part.iter().any(|&cell| cell != Cell::EMPTY) => {
                    chunks.insert(place, (column.div_euclid(SIDE), Box::default()));
                    Ok(place)
                }
                found => found,
            };
            if let Ok(place) = place {
                chunks[place].1[in_chunk(row)][in_chunk(column)..][..part.len()]
                    .copy_from_slice(part);
            }
            (column, line) = (column + part.len() as i32, rest);
        }
    }

    #[inline]
    fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.set.get(cell.number()?)
    }

    fn reach_of(&self, cells: impl Iterator<Item = Cell>) -> Rect {
        // Levels repeat few tiles many times, so those seen lately are skipped.
        let mut seen = [Cell::EMPTY; 256];
        let mut reach = Rect::default();
        for cell in cells {
            let Some(number) = cell.number() else { continue };
            if std::mem::replace(&mut seen[number as usize % 256], cell) != cell
                && let Some(tile) = self.tile(cell)
            {
                let rects = tile.animation().images().map(|image| tile.rect(image, cell.flip()));
                reach = rects.fold(reach, Rect::union);
            }
        }
        reach
    }

    fn reach(&self) -> Rect {
        *self.reach.get_or_init(|| {
            // As a rule no tile of the set sticks out, and then no cell need be read.
            let own = Rect::new(0, -self.cell.h, self.cell.w, self.cell.h);
            let turns = [Flip::NONE, Flip { diagonal: true, ..Flip::NONE }];
            let mut all = (0..self.set.len() as u32)
                .flat_map(|number| turns.map(|flip| Cell::new(number, flip)));
            if self.set.len() <= self.rows.len() * 1024
                && all.all(|cell| {
                    self.tile(cell).is_none_or(|tile| {
                        tile.animation()
                            .images()
                            .all(|it| own.contains_rect(tile.rect(it, cell.flip())))
                    })
                })
            {
                return own;
            }
            let chunks = self.rows.values().flatten();
            self.reach_of(chunks.flat_map(|(_, chunk)| chunk.as_flattened()).copied())
        })
    }

    /// Whether no tile sticks out of its cell.
    pub(super) fn keeps_to_cells(&self) -> bool {
        Rect::new(0, -self.cell.h, self.cell.w, self.cell.h).contains_rect(self.reach())
    }

    /// The lines of 16 cells in `row`, each with its first column, from that which holds `column`.
    pub(super) fn lines(
        &self,
        row: i32,
        column: i32,
    ) -> impl Iterator<Item = (i32, &[Cell; SIDE as usize])> {
        let chunks = self.rows.get(&row.div_euclid(SIDE)).map_or(&[][..], |it| it);
        let from = chunks.partition_point(|chunk| chunk.0 < column.div_euclid(SIDE));
        chunks[from..].iter().map(move |(first, chunk)| (first * SIDE, &chunk[in_chunk(row)]))
    }

    /// The cells whose tiles may show in `clip`.
    fn cells_reaching(&self, clip: Rect) -> Rect {
        let reach = self.reach();
        let cell = |pixel: i32, less: i32, side: i32| {
            (i64::from(pixel) - i64::from(less)).div_euclid(side.into()).clamp(-1 << 30, 1 << 30)
                as i32
        };
        let Size { w, h } = self.cell;
        let (left, right) =
            (cell(clip.x, reach.right(), w) + 1, cell(clip.right() - 1, reach.x, w) + 1);
        // Tiles hang from the bottom of their cell, which is the top of the next row.
        let (top, bottom) = (cell(clip.y, reach.bottom(), h), cell(clip.bottom() - 1, reach.y, h));
        Rect::from_edges(left, top, right, bottom)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, tick: u64, paint: Paint) {
        let area = self.cells_reaching(canvas.clip);
        if area.is_empty() {
            return;
        }
        let leftward = matches!(self.order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let upward = matches!(self.order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let chunk_rows = area.y.div_euclid(SIDE)..=(area.bottom() - 1).div_euclid(SIDE);
        let mut painter = Painter::new(self, tick, paint);
        in_turn(self.rows.range(chunk_rows), upward, |(&chunk_row, chunks)| {
            let last = (area.right() - 1).div_euclid(SIDE);
            let from = chunks.partition_point(|chunk| chunk.0 < area.x.div_euclid(SIDE));
            let chunks = &chunks[from..chunks.partition_point(|chunk| chunk.0 <= last)];
            in_turn(part_of_chunk(chunk_row, area.y, area.bottom()), upward, |row| {
                in_turn(chunks.iter(), leftward, |(chunk_column, chunk)| {
                    let (line, first) = (&chunk[in_chunk(row)], chunk_column * SIDE);
                    let filled = bits_where(line, |&cell| cell != Cell::EMPTY);
                    let mut bits = filled & bit_range(area.x - first..area.right() - first);
                    while bits != 0 {
                        let bit = if leftward { bits.ilog2() } else { bits.trailing_zeros() };
                        bits ^= 1 << bit;
                        painter.draw(canvas, line[bit as usize], first + bit as i32, row);
                    }
                });
            });
        });
    }
}

/// Draws cells, and remembers the tiles that it has looked up.
pub(super) struct Painter<'a> {
    layer: &'a TileLayer,
    tick: u64,
    paint: Paint,
    /// A cell in each slot, whether its tile is opaque all over, and its stamp if it is not flipped.
    cells: [Cell; STAMPS],
    opaque: u32,
    stamps: [Option<Stamp<'a>>; STAMPS],
}

impl<'a> Painter<'a> {
    #[inline]
    pub fn new(layer: &'a TileLayer, tick: u64, paint: Paint) -> Self {
        Self { layer, tick, paint, cells: [Cell::EMPTY; STAMPS], opaque: 0, stamps: [None; STAMPS] }
    }

    /// The slot in which a cell that is not empty is now.
    #[inline]
    fn recall(&mut self, cell: Cell) -> usize {
        if self.cells[slot(cell)] != cell {
            self.look_up(cell);
        }
        slot(cell)
    }

    fn look_up(&mut self, cell: Cell) {
        let (slot, size) = (slot(cell), self.layer.cell);
        let found = self.layer.tile(cell).map(|tile| (tile, tile.animation().image_at(self.tick)));
        let is_opaque = found.is_some_and(|(_, image)| {
            matches!(image.survey().op, Op::Copy)
                && cell.flip().size(image.survey().bounds.size()) == size
        });
        let unflipped = found.filter(|_| cell.flip() == Flip::NONE);
        self.stamps[slot] = unflipped
            .map(|(tile, image)| Stamp::of(image, tile.rect(image, Flip::NONE).position()));
        (self.cells[slot], self.opaque) =
            (cell, self.opaque & !(1 << slot) | u32::from(is_opaque) << slot);
    }

    /// In a layer that keeps to its cells, whether this one hides all that is behind it.
    #[inline]
    pub fn hides(&mut self, cell: Cell) -> bool {
        let slot = self.recall(cell);
        self.opaque >> slot & 1 != 0
    }

    #[inline]
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, cell: Cell, column: i32, row: i32) {
        let (Size { w, h }, slot) = (self.layer.cell, self.recall(cell));
        let (x, y) = (i64::from(column) * i64::from(w), i64::from(row + 1) * i64::from(h));
        match &self.stamps[slot] {
            Some(stamp) => canvas.stamp(stamp, x, y, self.paint),
            None => self.draw_flipped(canvas, cell, x, y),
        }
    }

    fn draw_flipped(&self, canvas: &mut Canvas<'_>, cell: Cell, x: i64, y: i64) {
        if let (Some(tile), Ok(x), Ok(y)) =
            (self.layer.tile(cell), i32::try_from(x), i32::try_from(y))
        {
            let (image, flip) = (tile.animation().image_at(self.tick), cell.flip());
            canvas.image(
                image,
                Point::new(x, y) + tile.rect(image, flip).position(),
                flip,
                self.paint,
            );
        }
    }
}

#[inline]
fn slot(cell: Cell) -> usize {
    cell.number().unwrap_or(0) as usize % STAMPS
}

fn find(chunks: &ChunkRow, column: i32) -> Result<usize, usize> {
    chunks.binary_search_by_key(&column, |chunk| chunk.0)
}

#[inline]
fn in_chunk(cell: i32) -> usize {
    cell.rem_euclid(SIDE) as usize
}

#[inline]
fn part_of_chunk(chunk: i32, from: i32, to: i32) -> std::ops::Range<i32> {
    from.max(chunk * SIDE)..to.min((chunk + 1) * SIDE)
}

#[inline]
fn in_turn<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
    backward: bool,
    mut visit: impl FnMut(T),
) {
    while let Some(item) = if backward { items.next_back() } else { items.next() } {
        visit(item);
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chunks: usize = self.rows.values().map(Vec::len).sum();
        write!(f, "TileLayer({chunks} chunks of {}x{}-pixel cells)", self.cell.w, self.cell.h)
    }
}
