//! A square of cells with all their planes: the unit of storage, and of copying on an edit.

use std::sync::Arc;

use pixelpond_geom::{Hasher, Point, Size};

use crate::Role;
use crate::bitmap::Bitmap;

/// A chunk is 2⁵ cells a side.
pub(super) const CHUNK_SHIFT: i32 = 5;
pub(super) const CHUNK_SIDE: i32 = 1 << CHUNK_SHIFT;
const CELLS: usize = 1 << (2 * CHUNK_SHIFT);

/// One layer of pixels: a role, or something derived from the roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plane(u8);

impl Plane {
    pub const SOLID: Self = Self::of(Role::Solid);
    pub const HAZARD: Self = Self::of(Role::Hazard);
    pub const LADDER: Self = Self::of(Role::Ladder);
    pub const WATER: Self = Self::of(Role::Water);
    pub const DIGGABLE: Self = Self::of(Role::Diggable);
    /// The top edges of one-way platforms and of ladders. They are found before shapes are merged,
    /// so that each of several stacked platforms keeps its own.
    pub const LEDGE: Self = Self(6);
    /// Solid pixels that have been dug away.
    pub const DUG: Self = Self(7);

    pub const fn of(role: Role) -> Self {
        Self(role as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The flag of a cell that has any pixel in this plane.
    #[inline]
    pub const fn present(self) -> u16 {
        1 << self.0
    }

    /// The flag of a cell that has some pixels in this plane, but not all.
    #[inline]
    pub const fn partial(self) -> u16 {
        0x100 << self.0
    }
}

/// What one cell holds in one plane.
#[derive(Clone, Debug)]
pub(super) enum Fill {
    Empty,
    Full,
    Part(Arc<Bitmap>),
}

impl Fill {
    /// The fill with the pixels that `row_bits(x, y)` gives, 64 at a time.
    pub fn from_rows(cell: Size, mut row_bits: impl FnMut(i32, i32) -> u64) -> Self {
        // Most cells of a large shape are empty or full, and need no bitmap.
        let (mut any, mut all) = (false, true);
        for x in (0..cell.w).step_by(64) {
            let inside = crate::bitmap::span_bits(0, cell.w - x);
            for y in 0..cell.h {
                let bits = row_bits(x, y) & inside;
                (any, all) = (any || bits != 0, all && bits == inside);
                if any && !all {
                    return Self::Part(Arc::new(Bitmap::from_rows(cell, row_bits)));
                }
            }
        }
        if any { Self::Full } else { Self::Empty }
    }

    /// 64 pixels of a row inside the cell. Bits past the cell's right side mean nothing.
    pub fn row_bits(&self, x: i32, y: i32) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Full => u64::MAX,
            Self::Part(bitmap) => bitmap.row_bits(x, y),
        }
    }

    pub fn count(&self, cell: Size) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Full => cell.area(),
            Self::Part(bitmap) => bitmap.count(),
        }
    }

    /// This cell's share of the terrain's hash. Shares are summed, so an edit can swap one.
    pub fn share(&self, plane: Plane, cell: Point) -> u64 {
        let mut hasher = Hasher::new();
        hasher.write(&(plane.0, cell));
        match self {
            Self::Empty => return 0,
            Self::Full => {}
            Self::Part(bitmap) => hasher.write(bitmap),
        }
        hasher.finish()
    }
}

/// The partly filled cells of one plane of a chunk.
#[derive(Clone, Debug)]
struct Parts {
    slots: [u16; CELLS],
    /// Each shape, and how many cells use it.
    shapes: Vec<(Arc<Bitmap>, u16)>,
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    flags: [u16; CELLS],
    /// Every flag that any of its cells has ever had.
    pub summary: u16,
    /// For each row, a bit for each cell that has been changed since the terrain was built.
    edited: [u32; CHUNK_SIDE as usize],
    parts: [Option<Box<Parts>>; 8],
}

impl Default for Chunk {
    fn default() -> Self {
        Self { flags: [0; CELLS], summary: 0, edited: [0; _], parts: Default::default() }
    }
}

/// The chunk that holds `cell`.
#[inline]
pub(super) fn chunk_of(cell: Point) -> Point {
    Point::new(cell.x >> CHUNK_SHIFT, cell.y >> CHUNK_SHIFT)
}

#[inline]
fn index(cell: Point) -> usize {
    let inside = |value: i32| (value & (CHUNK_SIDE - 1)) as usize;
    inside(cell.y) << CHUNK_SHIFT | inside(cell.x)
}

impl Chunk {
    #[inline]
    pub fn flags(&self, cell: Point) -> u16 {
        self.flags[index(cell)]
    }

    /// The shape of a cell that is partly filled.
    #[inline]
    pub fn part(&self, plane: Plane, cell: Point) -> Option<&Arc<Bitmap>> {
        if self.flags(cell) & plane.partial() == 0 {
            return None;
        }
        let parts = self.parts[usize::from(plane.0 & 7)].as_ref()?;
        Some(&parts.shapes[usize::from(parts.slots[index(cell)])].0)
    }

    pub fn is_edited(&self, cell: Point) -> bool {
        self.edited[index(cell) >> CHUNK_SHIFT] >> (cell.x & (CHUNK_SIDE - 1)) & 1 != 0
    }

    pub fn edit(&mut self, plane: Plane, cell: Point, fill: &Fill) {
        self.edited[index(cell) >> CHUNK_SHIFT] |= 1 << (cell.x & (CHUNK_SIDE - 1));
        self.set(plane, cell, fill);
    }

    pub fn get(&self, plane: Plane, cell: Point) -> Fill {
        match self.part(plane, cell) {
            Some(bitmap) => Fill::Part(bitmap.clone()),
            None if self.flags(cell) & plane.present() != 0 => Fill::Full,
            None => Fill::Empty,
        }
    }

    #[inline]
    pub fn set(&mut self, plane: Plane, cell: Point, fill: &Fill) {
        let (index, parts) = (index(cell), &mut self.parts[usize::from(plane.0)]);
        if let Some(parts) = parts.as_mut().filter(|_| self.flags[index] & plane.partial() != 0) {
            parts.shapes[usize::from(parts.slots[index])].1 -= 1;
        }
        let flags = match fill {
            Fill::Empty => 0,
            Fill::Full => plane.present(),
            Fill::Part(bitmap) => {
                let empty = || Box::new(Parts { slots: [0; CELLS], shapes: Vec::new() });
                parts.get_or_insert_with(empty).assign(index, bitmap);
                plane.present() | plane.partial()
            }
        };
        self.flags[index] = self.flags[index] & !(plane.present() | plane.partial()) | flags;
        self.summary |= flags;
    }
}

impl Parts {
    fn assign(&mut self, index: usize, bitmap: &Arc<Bitmap>) {
        let known = self.shapes.iter().position(|(shape, _)| Arc::ptr_eq(shape, bitmap));
        let slot = known.unwrap_or_else(|| match self.shapes.iter().position(|slot| slot.1 == 0) {
            Some(unused) => {
                self.shapes[unused].0 = bitmap.clone();
                unused
            }
            None => {
                self.shapes.push((bitmap.clone(), 0));
                self.shapes.len() - 1
            }
        });
        self.shapes[slot].1 += 1;
        self.slots[index] = slot as u16;
    }
}
