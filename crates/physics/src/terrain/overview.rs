//! A fast path for boxes among whole tiles: all the cells that a move can meet, as bits of a word.
//!
//! Windows of 8×8 cells start at every fourth column and row, so any 5×5 cells lie within one.

use pixelpond_geom::{Point, Size};

use super::chunk::{CHUNK_SIDE, Chunk, Plane};
use super::grid::{Directory, Grid, cells_of};
use crate::area::{Area, WORLD_LIMIT, X, Y};
use crate::bitmap::span_bits;
use crate::mover::Stride;
use crate::{Contact, Contacts};

/// Empty cells around the terrain, for bodies that are just outside it.
const MARGIN: i32 = 8;

/// Offsets below 2²⁴ are divided exactly by a 40-bit reciprocal.
const WIDEST: i32 = 1 << 24;

const EACH_ROW: u64 = 0x0101_0101_0101_0101;

/// One bit for each cell, a row to a byte.
#[derive(Clone, Copy, Default)]
struct Window {
    solid: u64,
    /// Cells that are solid or have a ledge along their whole top.
    floor: u64,
    /// Cells that need a closer look: hazards, and any other shape.
    rough: u64,
}

#[derive(Default)]
pub(super) struct Overview {
    cell: Size,
    reciprocals: [u64; 2],
    first_cell: Point,
    origin: Point,
    /// Moves that leave these pixels take the general way.
    covered: Area,
    columns: usize,
    windows: Vec<Window>,
}

impl Overview {
    /// Covers nothing if the terrain is so sparse that windows would cost more than its chunks.
    pub fn new(grid: Grid, chunks: &Directory, extent: Area, walls: Option<(i32, i32)>) -> Self {
        if extent.is_empty() {
            return Self::default();
        }
        let cells = grid.cells(extent).grown(MARGIN, MARGIN);
        let budget = (4 * chunks.len() as u64 + 16) * (CHUNK_SIDE * CHUNK_SIDE) as u64;
        let mut covered = extent.grown(MARGIN * grid.cell.w, MARGIN * grid.cell.h);
        let is_central =
            covered.min.iter().chain(&covered.max).all(|edge| edge.abs() < WORLD_LIMIT);
        if cells.count() > budget
            || covered.length(X).max(covered.length(Y)) >= WIDEST
            || !is_central
        {
            return Self::default();
        }
        let origin = covered.min.into();
        if let Some((left, right)) = walls {
            (covered.min[X], covered.max[X]) =
                (covered.min[X].max(left), covered.max[X].min(right));
        }
        let [columns, rows] = [X, Y].map(|axis| cells.length(axis) as usize / 4 + 1);
        let mut windows = vec![Window::default(); columns * rows];
        for (at, chunk) in chunks.iter() {
            for cell in cells_of(at).points().filter(|&cell| chunk.flags(cell) != 0) {
                let (x, y) = ((cell.x - cells.min[X]) as usize, (cell.y - cells.min[Y]) as usize);
                windows[y / 4 * columns + x / 4]
                    .add(classify(chunk, cell, grid.cell), y % 4 * 8 + x % 4);
            }
        }
        // So far each holds its own quarter. The margin is empty, so the ends of rows do no harm.
        for (step, shift) in [(1, 4), (columns, 32)] {
            for index in step..windows.len() {
                let next = windows[index];
                windows[index - step].add(next, shift);
            }
        }
        let reciprocals = [grid.cell.w, grid.cell.h].map(|side| (1 << 40) / side as u64 + 1);
        Self {
            cell: grid.cell,
            reciprocals,
            first_cell: cells.min.into(),
            origin,
            covered,
            columns,
            windows,
        }
    }

    /// Makes a move that meets only whole tiles and flat ledges.
    #[inline(always)]
    pub fn travel(&self, stride: &Stride, visit: &mut impl FnMut(Point)) -> Option<Contacts> {
        let (reach, Size { w, h }, delta) = (stride.reach(), stride.size, stride.delta);
        // With steps as tall as a cell, whole tiles would be stairs.
        if !self.covered.contains(reach) | (i32::from(stride.gait.step_height) >= self.cell.h) {
            return None;
        }
        let reach = reach.seen_from(self.origin);
        let [left, top] = [X, Y].map(|axis| self.divide(axis, reach.min[axis]));
        let [right, bottom] = [X, Y].map(|axis| self.divide(axis, reach.max[axis] - 1));
        let corner = Point::new(left & !3, top & !3);
        if (right - corner.x) | (bottom - corner.y) > 7 {
            return None;
        }
        let window = self.windows.get(top as usize / 4 * self.columns + left as usize / 4)?;
        let column = |x: i32| self.divide(X, x) - corner.x;
        let row = |y: i32| self.divide(Y, y) - corner.y;
        let contact = |bit: u32| {
            let cell = Point::new((bit & 7) as i32 + corner.x, (bit >> 3) as i32 + corner.y);
            Contact::Cell(Point::new(cell.x + self.first_cell.x, cell.y + self.first_cell.y))
        };
        let (all_columns, all_rows) =
            (columns(left & 3, right - corner.x), rows(top & 3, bottom - corner.y));
        if window.rough & all_columns & all_rows != 0 {
            return None;
        }

        let start = Point::new(stride.start.x - self.origin.x, stride.start.y - self.origin.y);
        let mut contacts = Contacts::default();
        let (mut x, mut y) = (start.x + delta.x, start.y);
        let mut own_rows = rows(row(y), row(y + h - 1));
        let walls = window.solid & all_columns & own_rows;
        if walls != 0 {
            if walls & columns(column(start.x), column(start.x + w - 1)) != 0 {
                return None;
            }
            let folded = [32, 16, 8].iter().fold(walls, |bits, shift| bits | bits >> shift) as u8;
            let wall = if delta.x > 0 { folded.trailing_zeros() } else { folded.ilog2() };
            x = (corner.x + wall as i32) * self.cell.w + if delta.x > 0 { -w } else { self.cell.w };
            contacts.wall = Some(contact((walls & EACH_ROW << wall).trailing_zeros()));
        }

        let own_columns = columns(column(x), column(x + w - 1));
        let mut below = all_rows;
        if delta.y < 0 {
            y += delta.y;
            let ceilings = window.solid & own_columns & all_rows & up_to(own_rows);
            if ceilings != 0 {
                if stride.gait.corner_nudge > 0 {
                    return None;
                }
                let ceiling = ceilings.ilog2() as i32 >> 3;
                y = (corner.y + ceiling + 1) * self.cell.h;
                contacts.ceiling =
                    Some(contact((ceilings & rows(ceiling, ceiling)).trailing_zeros()));
            }
            (own_rows, below) = (rows(row(y), row(y + h - 1)), rows(0, row(y + h)));
        }
        let floors = window.floor & own_columns & below & !up_to(own_rows);
        let (floor, fall) = (floors.trailing_zeros(), delta.y.max(0));
        let gap = (corner.y + (floor >> 3) as i32) * self.cell.h - (y + h);
        y += gap.min(fall);
        (contacts.floor, contacts.hit_floor) =
            ((floors != 0).then_some(contact(floor)), gap < fall);

        contacts.moved = Point::new(x - start.x, y - start.y);
        visit(Point::new(x + self.origin.x, stride.start.y));
        visit(Point::new(x + self.origin.x, y + self.origin.y));
        Some(contacts)
    }

    #[inline(always)]
    fn divide(&self, axis: usize, offset: i32) -> i32 {
        ((u64::from(offset as u32) * self.reciprocals[axis]) >> 40) as i32
    }
}

impl Window {
    fn add(&mut self, other: Self, shift: usize) {
        self.solid |= other.solid << shift;
        self.floor |= other.floor << shift;
        self.rough |= other.rough << shift;
    }
}

/// A window with only this cell in it.
fn classify(chunk: &Chunk, cell: Point, size: Size) -> Window {
    let has = |flag: u16| chunk.flags(cell) & flag != 0;
    let is_flat = chunk.part(Plane::LEDGE, cell).is_some_and(|ledge| {
        let is_whole = |x| ledge.row_bits(x, 0) == span_bits(0, size.w - x);
        (0..size.w).step_by(64).all(is_whole) && ledge.count() == size.w as u64
    });
    let is_odd_ledge = has(Plane::LEDGE.present()) && !is_flat;
    Window {
        solid: has(Plane::SOLID.present()).into(),
        floor: has(Plane::SOLID.present() | Plane::LEDGE.present()).into(),
        rough: (has(Plane::SOLID.partial() | Plane::HAZARD.present()) || is_odd_ledge).into(),
    }
}

/// The cells of these columns, both included.
#[inline(always)]
fn columns(first: i32, last: i32) -> u64 {
    ((2 << (last & 7)) - (1 << (first & 7))) * EACH_ROW
}

/// The cells of these rows, both included.
#[inline(always)]
fn rows(first: i32, last: i32) -> u64 {
    (0x100_u64 << ((last & 7) * 8)).wrapping_sub(1 << ((first & 7) * 8))
}

/// These rows and all above them.
#[inline(always)]
fn up_to(rows: u64) -> u64 {
    rows | (rows - 1)
}
