//! From pixels to cells, and from cells to the chunks that store them.

use std::collections::BTreeMap;
use std::sync::Arc;

use pixelpond_geom::{Point, Size};

use super::chunk::{CHUNK_SHIFT, CHUNK_SIDE, Chunk};
use crate::area::{Area, X, Y};

/// The cell size, with what is needed to divide by it in one multiplication.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub cell: Size,
    /// 2⁶³ over each side, rounded up.
    reciprocals: [u64; 2],
}

impl Grid {
    pub fn new(cell: Size) -> Self {
        Self { cell, reciprocals: [cell.w, cell.h].map(|side| (1 << 63) / side as u64 + 1) }
    }

    /// The column or row that holds `pixel`.
    #[inline]
    pub fn index(&self, axis: usize, pixel: i32) -> i32 {
        // For a negative n, floor(n / d) is !(!n / d).
        let negative = pixel >> 31;
        let doubled = u128::from((pixel ^ negative) as u32 * 2);
        ((doubled * u128::from(self.reciprocals[axis])) >> 64) as i32 ^ negative
    }

    /// The cells that a non-empty area touches.
    #[inline]
    pub fn cells(&self, area: Area) -> Area {
        Area {
            min: [self.index(X, area.min[X]), self.index(Y, area.min[Y])],
            max: [self.index(X, area.max[X] - 1) + 1, self.index(Y, area.max[Y] - 1) + 1],
        }
    }

    #[inline]
    pub fn origin(&self, cell: Point) -> Point {
        Point::new(cell.x * self.cell.w, cell.y * self.cell.h)
    }

    #[inline]
    pub fn pixels(&self, cell: Point) -> Area {
        Area::at(self.origin(cell), self.cell)
    }
}

/// The chunks that hold a non-empty area of cells.
#[inline]
pub(super) fn chunks_of(cells: Area) -> Area {
    Area {
        min: cells.min.map(|cell| cell >> CHUNK_SHIFT),
        max: cells.max.map(|cell| (cell + CHUNK_SIDE - 1) >> CHUNK_SHIFT),
    }
}

/// The cells of one chunk.
#[inline]
pub(super) fn cells_of(chunk: Point) -> Area {
    let first = Point::new(chunk.x << CHUNK_SHIFT, chunk.y << CHUNK_SHIFT);
    Area::at(first, Size::new(CHUNK_SIDE, CHUNK_SIDE))
}

/// Chunks by row and column.
pub(super) type ChunkMap<T> = BTreeMap<(i32, i32), T>;

/// A set of chunks that can be looked up quickly, however they are spread.
#[derive(Clone, Debug, Default)]
pub(super) struct Directory {
    /// Sorted by row, then column.
    chunks: Vec<(Point, Arc<Chunk>)>,
    /// Holds every chunk.
    extent: Area,
    /// An index into `chunks` for each place of `extent`. Empty where that would waste memory.
    table: Vec<u32>,
}

impl Directory {
    pub fn new(chunks: ChunkMap<Arc<Chunk>>) -> Self {
        let chunks = chunks.into_iter().map(|((y, x), chunk)| (Point::new(x, y), chunk)).collect();
        let mut directory = Self { chunks, ..Self::default() };
        directory.reindex();
        directory
    }

    #[inline]
    pub fn get(&self, at: Point) -> Option<&Arc<Chunk>> {
        let x = at.x.wrapping_sub(self.extent.min[X]) as u32;
        let y = at.y.wrapping_sub(self.extent.min[Y]) as u32;
        let (w, h) = (self.extent.length(X) as u32, self.extent.length(Y) as u32);
        if (x >= w) | (y >= h) {
            return None;
        }
        let index = match self.table.is_empty() {
            true => self.search(at).ok()?,
            false => self.table[(y * w + x) as usize] as usize,
        };
        Some(&self.chunks.get(index)?.1)
    }

    /// The chunk at `at` for editing, made by `first` if there is none yet.
    pub fn get_mut(&mut self, at: Point, first: impl FnOnce() -> Arc<Chunk>) -> &mut Chunk {
        let index = self.search(at).unwrap_or_else(|index| {
            self.chunks.insert(index, (at, first()));
            self.reindex();
            index
        });
        Arc::make_mut(&mut self.chunks[index].1)
    }

    pub fn len(&self) -> usize {
        self.chunks.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &Chunk)> {
        self.chunks.iter().map(|(at, chunk)| (*at, &**chunk))
    }

    fn search(&self, at: Point) -> Result<usize, usize> {
        self.chunks.binary_search_by_key(&(at.y, at.x), |(at, _)| (at.y, at.x))
    }

    fn reindex(&mut self) {
        let places = self.chunks.iter().map(|(at, _)| Area::at(*at, Size::new(1, 1)));
        self.extent = places.reduce(Area::or).unwrap_or_default();
        self.table.clear();
        if self.extent.count() <= 64 * self.chunks.len() as u64 {
            self.table.resize(self.extent.count() as usize, u32::MAX);
            for (index, (at, _)) in self.chunks.iter().enumerate() {
                let (x, y) = (at.x - self.extent.min[X], at.y - self.extent.min[Y]);
                self.table[(y * self.extent.length(X) + x) as usize] = index as u32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_divides_exactly() {
        for side in [1, 2, 3, 16, 35, 70, 16383, 16384] {
            let grid = Grid::new(Size::new(side, side));
            let far = (1 << 30) / side * side;
            for centre in [0, side, -side, far, -far, i32::MAX - 2, i32::MIN + 2] {
                for pixel in centre - 2..=centre + 2 {
                    assert_eq!(grid.index(X, pixel), pixel.div_euclid(side), "{pixel} / {side}");
                }
            }
        }
    }
}
