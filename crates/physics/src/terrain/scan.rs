//! The one query under every move: the first line of an area that holds a pixel of a plane.

use pixelpond_geom::Point;

use super::Terrain;
use super::chunk::{Chunk, Plane, chunk_of};
use super::grid::cells_of;
use crate::area::{Area, Y, along, oriented};

/// What a scan met: the lines crossed before it, and the cell.
type Found = (i32, Point);

impl Terrain {
    #[inline]
    pub(crate) fn has(&self, plane: Plane, area: Area) -> bool {
        self.scan::<Y>(plane, area, 1).is_some()
    }

    /// Scans `area` along axis `A`, forward if `sign` is positive. Of cells that are equally near,
    /// it names the topmost or leftmost.
    #[inline]
    pub(crate) fn scan<const A: usize>(
        &self,
        plane: Plane,
        area: Area,
        sign: i32,
    ) -> Option<Found> {
        if self.planes & plane.present() == 0 {
            return None;
        }
        self.scan_cells::<A>(plane, area, sign)
    }

    fn scan_cells<const A: usize>(&self, plane: Plane, area: Area, sign: i32) -> Option<Found> {
        let part = area.and(self.extent);
        if part.is_empty() {
            return None;
        }
        let cells = self.base.grid.cells(part);
        let (first, last) = (cells.min.into(), cells.max.map(|cell| cell - 1).into());
        if chunk_of(first) == chunk_of(last) {
            self.scan_chunk::<A>(self.chunk_with(first)?, plane, cells, area, sign)
        } else {
            self.scan_chunks::<A>(plane, cells, area, sign)
        }
    }

    /// Takes ever longer stretches, so that the time follows the distance to what is found.
    #[inline(never)]
    fn scan_chunks<const A: usize>(
        &self,
        plane: Plane,
        mut cells: Area,
        area: Area,
        sign: i32,
    ) -> Option<Found> {
        let mut stride = 64;
        while !cells.is_empty() {
            let mut stretch = cells;
            let length = stride.min(cells.length(A));
            if sign > 0 {
                cells.min[A] += length;
                stretch.max[A] = cells.min[A];
            } else {
                cells.max[A] -= length;
                stretch.min[A] = cells.max[A];
            }
            let found = self.chunks_in(stretch).filter_map(|(at, chunk)| {
                self.scan_chunk::<A>(chunk, plane, cells_of(at).and(stretch), area, sign)
            });
            let across = |cell: Point| cell.x + cell.y - along::<A>(cell);
            if let Some(found) = found.min_by_key(|&(gap, cell)| (gap, across(cell))) {
                return Some(found);
            }
            stride = stride.saturating_mul(2);
        }
        None
    }

    #[inline]
    fn scan_chunk<const A: usize>(
        &self,
        chunk: &Chunk,
        plane: Plane,
        cells: Area,
        area: Area,
        sign: i32,
    ) -> Option<Found> {
        if chunk.summary & plane.present() == 0 {
            return None;
        }
        let mut line = if sign > 0 { cells.min[A] } else { cells.max[A] - 1 };
        for _ in 0..cells.length(A) {
            let mut nearest: Option<Found> = None;
            for across in cells.min[1 - A]..cells.max[1 - A] {
                let cell = oriented::<A>(line, across);
                if chunk.flags(cell) & plane.present() == 0 {
                    continue;
                }
                let pixels = self.base.grid.pixels(cell);
                let gap = match chunk.part(plane, cell) {
                    Some(bitmap) => bitmap.scan::<A>(area.seen_from(pixels.min.into()), sign),
                    None => Some(area.gap_to::<A>(pixels, sign).max(0)),
                };
                if let Some(gap) = gap.filter(|&gap| nearest.is_none_or(|(best, _)| gap < best)) {
                    nearest = Some((gap, cell));
                }
            }
            if nearest.is_some() {
                return nearest;
            }
            line += sign;
        }
        None
    }
}
