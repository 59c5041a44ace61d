//! One role's cells as a grid of small numbers, so that cells which look alike share a tile.

use std::collections::HashMap;

use pixelpond_geom::{Flip, Point, Rect};
use pixelpond_mask::Mask;
use pixelpond_physics::{Role, Terrain};
use pixelpond_render::{Cell, TileLayer, TileSet};

use super::paint::Shape;

pub const EMPTY: u32 = 0;
pub const FULL: u32 = 1;

pub struct Shapes<'a> {
    /// A tile layer is the sparse grid that is at hand. It is never drawn.
    numbers: TileLayer,
    shapes: Vec<Shape<'a>>,
    /// The level, in cells.
    extent: Rect,
}

impl<'a> Shapes<'a> {
    pub fn new(terrain: &'a Terrain, role: Role, extent: Rect) -> Self {
        let mut numbers = TileLayer::new(TileSet::new(), terrain.cell_size());
        let mut shapes = vec![Shape::Empty, Shape::Full];
        // The terrain stores equal masks once, so an address names a shape.
        let mut known = HashMap::<*const Mask, u32>::new();
        for found in terrain.shapes(role, terrain.bounds()) {
            let number = found.mask.map_or(FULL, |mask| {
                *known.entry(mask).or_insert_with(|| {
                    shapes.push(Shape::Part(mask));
                    shapes.len() as u32 - 1
                })
            });
            numbers.set(found.cell.x, found.cell.y, Cell::new(number, Flip::NONE));
        }
        Self { numbers, shapes, extent }
    }

    /// Past its sides and bottom, a level is taken to go on as it ends.
    pub fn number(&self, cell: Point) -> u32 {
        let at = |x, y| self.numbers.get(x, y).number();
        let (last_x, last_y) = (self.extent.right() - 1, self.extent.bottom() - 1);
        let nearest = || at(cell.x.min(last_x).max(self.extent.x), cell.y.min(last_y));
        at(cell.x, cell.y).or_else(nearest).unwrap_or(EMPTY)
    }

    /// The numbers of a cell and its neighbours, row by row. Those at its corners count only as
    /// full or empty, so that fewer cells differ.
    pub fn around(&self, cell: Point) -> [u32; 9] {
        std::array::from_fn(|index| {
            let step = Point::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
            let number = self.number(cell + step);
            if step.x * step.y == 0 { number } else { number.min(FULL) }
        })
    }

    pub fn shape(&self, number: u32) -> Shape<'a> {
        self.shapes[number as usize]
    }
}
