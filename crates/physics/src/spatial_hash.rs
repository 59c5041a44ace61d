//! Finds the things near a rectangle: a hashed grid, with a level for each size of thing. Moving solids,
//! actors and the level's pools share it.
//!
//! A thing is filed under the cell that holds its top left corner, on the first level whose cells
//! are as large as it is. So it has one entry, which changes only when it comes to another cell, and
//! a copy of the game shares the whole grid until then.

use std::ops::Range;

use pixelpond_geom::Rect;

const NONE: u32 = u32::MAX;
/// The cells of each level are four times as wide as those of the one before.
const LEVELS: u32 = 12;

/// A set of up to five layers, as a bit for each of their levels.
#[derive(Clone, Copy, Debug)]
pub struct Layers(u64);

impl Layers {
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn of(layer: impl Into<u32>) -> Self {
        Self(((1 << LEVELS) - 1) << (layer.into() * LEVELS))
    }

    #[inline]
    pub fn and(self, layer: impl Into<u32>) -> Self {
        Self(self.0 | Self::of(layer).0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The layer times `LEVELS`, plus the level.
    grid: u32,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: Cell,
    /// Its neighbours in its bucket's list.
    previous: u32,
    next: u32,
}

const UNFILED: Entry = Entry { cell: Cell { grid: NONE, x: 0, y: 0 }, previous: NONE, next: NONE };

#[derive(Clone, Debug)]
pub struct SpatialHash {
    /// The cells of the first level are two to this power wide.
    shift: u32,
    /// By slot.
    entries: Vec<Entry>,
    /// The first slot of each list. Their number is a power of two.
    buckets: Vec<u32>,
    /// A bit for each grid that has ever had an entry.
    used: u64,
}

impl SpatialHash {
    pub fn new(tile: i32) -> Self {
        let shift = (4 * tile.clamp(4, 1 << 14) as u32).next_power_of_two().ilog2();
        Self { shift, entries: Vec::new(), buckets: vec![NONE; 16], used: 0 }
    }

    #[inline]
    fn shift_of(&self, level: u32) -> u32 {
        if level == LEVELS - 1 { 31 } else { (self.shift + 2 * level).min(31) }
    }

    #[inline]
    pub fn cell_of(&self, layer: u32, rect: Rect) -> Cell {
        let cells = (rect.w.max(rect.h).max(1) - 1) as u32 >> self.shift;
        let level = (u32::BITS - cells.leading_zeros()).div_ceil(2).min(LEVELS - 1);
        let shift = self.shift_of(level);
        Cell { grid: layer * LEVELS + level, x: rect.x >> shift, y: rect.y >> shift }
    }

    #[inline]
    pub fn was_ever_used(&self, layers: Layers) -> bool {
        self.used & layers.0 != 0
    }

    #[inline]
    pub fn is_filed_under(&self, slot: usize, cell: Cell) -> bool {
        self.entries[slot].cell == cell
    }

    /// Cells side by side have buckets side by side, which keeps a pass along a level in the cache.
    #[inline]
    fn bucket(&self, Cell { grid, x, y }: Cell) -> usize {
        let row = (y as u32).wrapping_add(grid << 20).wrapping_mul(0x9e37_79b1);
        (row ^ row >> 15).wrapping_add(x as u32) as usize & (self.buckets.len() - 1)
    }

    /// Files a slot under `cell`, and under no other.
    pub fn file(&mut self, slot: usize, cell: Cell) {
        if self.entries.len() <= slot {
            self.grow(slot + 1);
        }
        self.remove(slot);
        self.link(slot, cell);
    }

    pub fn remove(&mut self, slot: usize) {
        let Entry { cell, previous, next } = std::mem::replace(&mut self.entries[slot], UNFILED);
        if cell.grid == NONE {
            return;
        }
        let bucket = self.bucket(cell);
        match self.entries.get_mut(previous as usize) {
            Some(entry) => entry.next = next,
            None => self.buckets[bucket] = next,
        }
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = previous;
        }
    }

    fn link(&mut self, slot: usize, cell: Cell) {
        let bucket = self.bucket(cell);
        let next = std::mem::replace(&mut self.buckets[bucket], slot as u32);
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = slot as u32;
        }
        self.entries[slot] = Entry { cell, previous: NONE, next };
        self.used |= 1 << cell.grid;
    }

    fn grow(&mut self, slots: usize) {
        self.entries.resize(slots, UNFILED);
        if self.buckets.len() < 2 * slots {
            self.buckets = vec![NONE; (4 * slots).next_power_of_two()];
            for slot in 0..slots {
                let cell = self.entries[slot].cell;
                if cell.grid != NONE {
                    self.link(slot, cell);
                }
            }
        }
    }

    /// Visits, once each and in no order, every slot of `layers` that was filed with a rectangle
    /// which overlaps `area`, and some that are near.
    #[inline]
    pub fn each_near(&self, layers: Layers, area: Rect, mut visit: impl FnMut(usize)) {
        let mut grids = self.used & layers.0;
        while grids != 0 {
            let grid = grids.trailing_zeros();
            grids &= grids - 1;
            let shift = self.shift_of(grid % LEVELS);
            let span =
                |from: i32, to: i32| (from >> shift) - 1..(to.saturating_sub(1) >> shift) + 1;
            let (columns, rows) = (span(area.x, area.right()), span(area.y, area.bottom()));
            if columns.len() as u64 * rows.len() as u64 > 16 + self.entries.len() as u64 {
                self.each_by_slot(grid, columns, rows, &mut visit);
                continue;
            }
            for y in rows {
                columns.clone().for_each(|x| self.each_in(Cell { grid, x, y }, &mut visit));
            }
        }
    }

    #[inline]
    fn each_in(&self, cell: Cell, visit: &mut impl FnMut(usize)) {
        let mut slot = self.buckets[self.bucket(cell)] as usize;
        while let Some(entry) = self.entries.get(slot) {
            if entry.cell == cell {
                visit(slot);
            }
            slot = entry.next as usize;
        }
    }

    /// For an area of more cells than there are things.
    fn each_by_slot(
        &self,
        grid: u32,
        columns: Range<i32>,
        rows: Range<i32>,
        visit: &mut dyn FnMut(usize),
    ) {
        for (slot, Entry { cell, .. }) in self.entries.iter().enumerate() {
            if cell.grid == grid && columns.contains(&cell.x) && rows.contains(&cell.y) {
                visit(slot);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use pixelpond_geom::Rng;

    use super::*;

    fn any_rect(rng: &mut Rng) -> Rect {
        let mut limit = |limits: [i32; 3]| limits[rng.range(0..11) as usize / 5];
        let (far, large) = (limit([200, 5000, 1 << 28]), limit([40, 700, 1 << 28]));
        Rect::new(
            rng.range(-far..far),
            rng.range(-far..far),
            rng.range(1..large),
            rng.range(1..large),
        )
    }

    #[test]
    fn it_finds_all_that_a_look_at_every_rectangle_does() {
        let layers = [0, 2, 4];
        let (mut rng, mut grid, mut filed, mut hits) =
            (Rng::new(1), SpatialHash::new(16), vec![None; 300], 0);
        for _ in 0..4000 {
            let slot = rng.range(0..300) as usize;
            if filed[slot].is_some() && rng.chance(1, 4) {
                grid.remove(slot);
                filed[slot] = None;
            } else {
                let (layer, rect) = (layers[rng.range(0..3) as usize], any_rect(&mut rng));
                grid.file(slot, grid.cell_of(layer, rect));
                filed[slot] = Some((layer, rect));
            }
            let (area, mut found) = (any_rect(&mut rng), Vec::new());
            grid.each_near(Layers::of(2_u32).and(4_u32), area, |slot| found.push(slot));
            found.retain(|&slot| filed[slot].expect("only filed slots are found").1.overlaps(area));
            found.sort_unstable();
            let is_wanted = |(layer, rect): (u32, Rect)| layer != 0 && rect.overlaps(area);
            assert_eq!(
                found,
                Vec::from_iter((0..300).filter(|&slot| filed[slot].is_some_and(is_wanted)))
            );
            hits += found.len();
        }
        assert!(hits > 10_000);
    }
}
