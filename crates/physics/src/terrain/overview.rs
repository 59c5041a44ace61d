//! A fast path for boxes among whole tiles: all the cells that a move can meet, as bits of a word.
//!
//! Windows of 8×8 cells start at every fourth column and row, so any 5×5 cells lie within one.

use pixelpond_geom::{Point, Size};

use super::chunk::{CHUNK_SIDE, Chunk, Plane};
use super::grid::{Directory, Grid, cells_of};
use crate::area::{Area, MAX_COORDINATE, X, Y};
use crate::bitmap::span_bits;
use crate::stride::Stride;
use crate::{Contact, Contacts};

/// Empty cells around the terrain, for bodies that are just outside it.
const MARGIN: i32 = 8;

/// Offsets below 2²⁴ are divided exactly by a 40-bit reciprocal.
const WIDEST: i32 = 1 << 24;

const EACH_ROW: u64 = 0x0101_0101_0101_0101;

/// The cells of a window from each column on, and from each row on.
const COLUMNS_FROM: [u64; 9] = from_each(0xff, 1, EACH_ROW);
const ROWS_FROM: [u64; 9] = from_each(u64::MAX, 8, 1);

const fn from_each(all: u64, step: u32, copies: u64) -> [u64; 9] {
    let (mut table, mut index) = ([0; 9], 0);
    while index < 8 {
        table[index] = (all << (index as u32 * step) & all) * copies;
        index += 1;
    }
    table
}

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
    /// Every other pixel here is counted from this one.
    origin: [i32; 2],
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
            covered.min.iter().chain(&covered.max).all(|edge| edge.abs() < MAX_COORDINATE);
        if cells.count() > budget
            || covered.length(X).max(covered.length(Y)) >= WIDEST
            || !is_central
        {
            return Self::default();
        }
        let origin = covered.min;
        if let Some((left, right)) = walls {
            (covered.min[X], covered.max[X]) =
                (covered.min[X].max(left), covered.max[X].min(right));
        }
        let covered = covered.seen_from(origin.into());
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
        let (Size { w, h }, delta, [origin_x, origin_y]) = (stride.size, stride.delta, self.origin);
        let start = Point::new(stride.start.x - origin_x, stride.start.y - origin_y);
        // With steps as tall as a cell, whole tiles would be stairs.
        if i32::from(stride.gait.step_height) >= self.cell.h {
            return None;
        }
        let view = self.view(Stride { start, ..*stride }.reach())?;
        let mut contacts = Contacts::default();
        let (mut x, mut y) = (start.x + delta.x, start.y);

        let below = view.rows_below(y + h - 1);
        let walls = view.solid & view.rows_from(y) & !below;
        if walls != 0 {
            if walls & view.columns(start.x, w) != 0 {
                return None;
            }
            let folded = [32, 16, 8].iter().fold(walls, |bits, shift| bits | bits >> shift) as u8;
            let wall = if delta.x > 0 { folded.trailing_zeros() } else { folded.ilog2() };
            x = view.edge(X, wall) + if delta.x > 0 { -w } else { self.cell.w };
            contacts.wall = Some(view.contact((walls & EACH_ROW << wall).trailing_zeros()));
        }

        let own_columns = view.columns(x, w);
        // The view has no rows above the box unless it rises, so no branch has to ask if it does.
        let ceilings = view.solid & own_columns & !below;
        y += delta.y.min(0);
        if ceilings != 0 {
            if stride.gait.corner_nudge > 0 {
                return None;
            }
            let row = ceilings.ilog2() >> 3;
            y = view.edge(Y, row) + self.cell.h;
            contacts.ceiling = Some(view.contact((ceilings & 0xff << (row * 8)).trailing_zeros()));
        }
        // With no floor this is the row past the window, which is out of reach.
        let floor = (view.floor & own_columns & view.rows_below(y + h - 1)).trailing_zeros();
        let (gap, fall) = (view.edge(Y, floor >> 3) - (y + h), delta.y.max(0));
        y += gap.min(fall);
        contacts.floor = (gap <= fall).then_some(view.contact(floor));
        contacts.hit_floor = gap < fall;

        contacts.moved = Point::new(x - start.x, y - start.y);
        visit(Point::new(x + origin_x, stride.start.y));
        visit(Point::new(x + origin_x, y + origin_y));
        Some(contacts)
    }

    /// The cells of `area`, if they are in one window and none is rough.
    #[inline(always)]
    fn view(&self, area: Area) -> Option<View<'_>> {
        if !self.covered.contains(area) {
            return None;
        }
        let [left, top] = [X, Y].map(|axis| self.divide(axis, area.min[axis]));
        let window = self.windows.get(top as usize / 4 * self.columns + left as usize / 4)?;
        let first = [left & !3, top & !3];
        let [right, bottom] =
            [X, Y].map(|axis| self.divide(axis, area.max[axis] - 1) - first[axis]);
        if (right | bottom) as u32 > 7 {
            return None;
        }
        let cells = COLUMNS_FROM[left as usize & 3]
            & !COLUMNS_FROM[right as usize + 1]
            & ROWS_FROM[top as usize & 3]
            & !ROWS_FROM[bottom as usize + 1];
        let (solid, floor) = (window.solid & cells, window.floor & cells);
        (window.rough & cells == 0).then_some(View { overview: self, first, solid, floor })
    }

    #[inline(always)]
    fn divide(&self, axis: usize, offset: i32) -> i32 {
        (u64::from(offset as u32).wrapping_mul(self.reciprocals[axis]) >> 40) as i32
    }
}

/// The part of a window that one move can meet.
struct View<'a> {
    overview: &'a Overview,
    /// The window's first cell within the overview.
    first: [i32; 2],
    solid: u64,
    floor: u64,
}

impl View<'_> {
    /// The column or row of the window that holds a pixel.
    #[inline(always)]
    fn index(&self, axis: usize, pixel: i32) -> usize {
        (self.overview.divide(axis, pixel) - self.first[axis]) as usize & 7
    }

    /// The first pixel of a column or row of the window.
    #[inline(always)]
    fn edge(&self, axis: usize, index: u32) -> i32 {
        (self.first[axis] + index as i32) * [self.overview.cell.w, self.overview.cell.h][axis]
    }

    #[inline(always)]
    fn columns(&self, x: i32, width: i32) -> u64 {
        COLUMNS_FROM[self.index(X, x)] & !COLUMNS_FROM[self.index(X, x + width - 1) + 1]
    }

    #[inline(always)]
    fn rows_from(&self, y: i32) -> u64 {
        ROWS_FROM[self.index(Y, y)]
    }

    #[inline(always)]
    fn rows_below(&self, y: i32) -> u64 {
        ROWS_FROM[self.index(Y, y) + 1]
    }

    #[inline(always)]
    fn contact(&self, bit: u32) -> Contact {
        let Point { x, y } = self.overview.first_cell;
        Contact::Cell(Point::new(
            x + self.first[X] + (bit & 7) as i32,
            y + self.first[Y] + (bit >> 3) as i32,
        ))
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
