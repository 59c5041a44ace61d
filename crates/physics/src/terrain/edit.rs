//! Digging and filling while the game runs. An edit copies only the chunks that it touches.

use std::sync::Arc;

use pixelpond_geom::Point;
use pixelpond_mask::Placed;

use super::builder::within_limit;
use super::chunk::{Fill, Plane, chunk_of};
use super::{Terrain, TerrainError};
use crate::area::Area;

impl Terrain {
    /// Removes every solid pixel under a mask, and returns how many there were.
    pub fn dig(&mut self, shape: Placed<'_>) -> u64 {
        self.dig_where(shape, Plane::SOLID)
    }

    /// Like [`dig`](Self::dig), but spares all that is not [`Role::Diggable`](crate::Role).
    pub fn dig_diggable(&mut self, shape: Placed<'_>) -> u64 {
        self.dig_where(shape, Plane::DIGGABLE)
    }

    /// Makes every pixel under a mask solid, and returns how many were not before. Those pixels
    /// are diggable.
    ///
    /// # Errors
    /// If the mask lies past [`MAX_COORDINATE`](crate::MAX_COORDINATE). Nothing is changed then.
    pub fn fill(&mut self, shape: Placed<'_>) -> Result<u64, TerrainError> {
        if shape.rect().is_empty() {
            return Ok(0);
        }
        let grid = self.base.grid;
        let mut count = 0;
        for cell in grid.cells(within_limit(shape.rect())?).points() {
            let (brush, solid) = (self.brush(shape, cell), self.get(Plane::SOLID, cell));
            let added = Fill::from_rows(grid.cell, |x, y| brush(x, y) & !solid.row_bits(x, y));
            if !matches!(added, Fill::Empty) {
                count += added.count(grid.cell);
                let pixels = grid.pixels(cell);
                self.extent = if self.extent.is_empty() { pixels } else { self.extent.or(pixels) };
                self.change(cell, &added, [Plane::SOLID, Plane::DIGGABLE], [Plane::DUG]);
            }
        }
        Ok(count)
    }

    fn dig_where(&mut self, shape: Placed<'_>, allowed: Plane) -> u64 {
        let size = self.cell_size();
        let mut count = 0;
        for cell in self.cells_in(Area::clipping(shape.rect())).points() {
            let (solid, allowed) = (self.get(Plane::SOLID, cell), self.get(allowed, cell));
            if matches!(solid, Fill::Empty) || matches!(allowed, Fill::Empty) {
                continue;
            }
            let brush = self.brush(shape, cell);
            let row = |x, y| brush(x, y) & solid.row_bits(x, y) & allowed.row_bits(x, y);
            let removed = Fill::from_rows(size, row);
            if !matches!(removed, Fill::Empty) {
                count += removed.count(size);
                self.change(cell, &removed, [Plane::DUG], [Plane::SOLID, Plane::DIGGABLE]);
            }
        }
        count
    }

    /// The rows of `shape` as `cell` sees them.
    fn brush<'a>(&self, shape: Placed<'a>, cell: Point) -> impl Fn(i32, i32) -> u64 + use<'a> {
        let corner = self.base.grid.origin(cell) - shape.position();
        move |x, y| shape.mask().row_bits(corner.x + x, corner.y + y)
    }

    /// Adds `pixels` to some planes of a cell and takes them from others.
    fn change<const ADD: usize, const REMOVE: usize>(
        &mut self,
        cell: Point,
        pixels: &Fill,
        add_to: [Plane; ADD],
        remove_from: [Plane; REMOVE],
    ) {
        for plane in add_to {
            self.rewrite(plane, cell, |old, x, y| old | pixels.row_bits(x, y));
        }
        for plane in remove_from {
            if !matches!(self.get(plane, cell), Fill::Empty) {
                self.rewrite(plane, cell, |old, x, y| old & !pixels.row_bits(x, y));
            }
        }
    }

    fn rewrite(&mut self, plane: Plane, cell: Point, row: impl Fn(u64, i32, i32) -> u64) {
        let old = self.get(plane, cell);
        let new = Fill::from_rows(self.cell_size(), |x, y| row(old.row_bits(x, y), x, y));
        let shares = new.share(plane, cell).wrapping_sub(old.share(plane, cell));
        self.digest = self.digest.wrapping_add(shares);
        self.planes |= plane.present();
        let original = || self.base.chunks.get(chunk_of(cell)).cloned().unwrap_or_default();
        let edits = Arc::make_mut(self.edits.get_or_insert_default());
        if plane == Plane::SOLID {
            self.base.patches.outdate(self.base.grid.pixels(cell), &mut edits.patches);
        }
        edits.chunks.get_mut(chunk_of(cell), original).edit(plane, cell, &new);
    }

    fn get(&self, plane: Plane, cell: Point) -> Fill {
        self.chunk_with(cell).map_or(Fill::Empty, |chunk| chunk.get(plane, cell))
    }
}
