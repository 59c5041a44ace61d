//! One-bit shapes kept both by rows and by columns, so that a sweep in any direction tests a
//! whole edge with one word.

use std::sync::OnceLock;

use pixelpond_geom::{Hasher, Point, Size, StableHash};
use pixelpond_mask::Mask;

use crate::area::{Area, X, Y};

#[derive(Debug)]
pub(crate) struct Bitmap {
    size: Size,
    /// For each axis, the lines that a scan along it meets: columns for x and rows for y. They are
    /// cut into bands of 64 pixels, and a band's lines lie side by side.
    lines: [Box<[u64]>; 2],
    digest: u64,
    mask: OnceLock<Mask>,
}

impl Bitmap {
    /// Builds it from `row_bits(x, y)`: 64 pixels from x, lowest bit first.
    pub fn from_rows(size: Size, mut row_bits: impl FnMut(i32, i32) -> u64) -> Self {
        let mut rows = Vec::with_capacity(bands(size.w) * size.h as usize);
        for x in (0..size.w).step_by(64) {
            let inside = span_bits(0, size.w - x);
            rows.extend((0..size.h).map(|y| row_bits(x, y) & inside));
        }
        let mut hasher = Hasher::new();
        hasher.write(&size);
        hasher.write(&rows);
        let lines = [columns_of(&rows, size), rows.into()];
        Self { size, lines, digest: hasher.finish(), mask: OnceLock::new() }
    }

    pub fn from_mask(mask: &Mask) -> Self {
        let bitmap = Self::from_rows(mask.size(), |x, y| mask.row_bits(x, y));
        Self { mask: OnceLock::from(mask.clone()), ..bitmap }
    }

    pub fn mask(&self) -> &Mask {
        let Size { w, h } = self.size;
        let solid = |x, y| self.row_bits(x, y) & 1 != 0;
        self.mask.get_or_init(|| Mask::from_fn(w as u32, h as u32, solid))
    }

    pub fn count(&self) -> u64 {
        self.lines[Y].iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// 64 pixels of row `y` from `x`, lowest bit first, and zero outside.
    #[inline]
    pub fn row_bits(&self, x: i32, y: i32) -> u64 {
        if !(0..self.size.h).contains(&y) {
            return 0;
        }
        let word = |band: i32| {
            let index = usize::try_from(band).ok()? * self.size.h as usize + y as usize;
            self.lines[Y].get(index).copied()
        };
        let [low, high] = [x >> 6, (x >> 6) + 1].map(|band| word(band).unwrap_or(0));
        ((u128::from(high) << 64 | u128::from(low)) >> (x & 63)) as u64
    }

    /// How many lines of `area` a scan along axis `A` crosses before the first with a set pixel.
    #[inline]
    pub fn scan<const A: usize>(&self, area: Area, sign: i32) -> Option<i32> {
        let part = area.and(Area::at(Point::ZERO, self.size));
        if part.is_empty() {
            return None;
        }
        let band_length = [self.size.w, self.size.h][A] as usize;
        let (low, high) = (part.min[1 - A], part.max[1 - A]);
        let mut nearest = None;
        for band in low >> 6..(high + 63) >> 6 {
            let wanted = span_bits(low - band * 64, high - band * 64);
            let start = band as usize * band_length;
            let lines = &self.lines[A][start + part.min[A] as usize..start + part.max[A] as usize];
            let is_set = |line: &u64| line & wanted != 0;
            let found = match sign > 0 {
                true => lines.iter().position(is_set),
                false => lines.iter().rev().position(is_set),
            };
            if found.is_some_and(|found| nearest.is_none_or(|nearest| found < nearest)) {
                nearest = found;
            }
        }
        Some(area.gap_to::<A>(part, sign) + nearest? as i32)
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.lines[Y] == other.lines[Y]
    }
}

impl Eq for Bitmap {}

impl std::hash::Hash for Bitmap {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

impl StableHash for Bitmap {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_u64(self.digest);
    }
}

/// The bits from `low` up to `high`, as far as they are in a word.
#[inline]
pub(crate) fn span_bits(low: i32, high: i32) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(low) & !from(high)
}

/// The pixels of `area` in row `y`, 64 from `x`.
pub(crate) fn area_bits(area: Area, x: i32, y: i32) -> u64 {
    let in_rows = (area.min[Y]..area.max[Y]).contains(&y);
    if in_rows { span_bits(area.min[X] - x, area.max[X] - x) } else { 0 }
}

fn bands(length: i32) -> usize {
    (length as usize).div_ceil(64)
}

fn columns_of(rows: &[u64], size: Size) -> Box<[u64]> {
    let (w, h) = (size.w as usize, size.h as usize);
    let mut columns = vec![0; bands(size.h) * w];
    for (row_band, band) in rows.chunks(h.max(1)).enumerate() {
        for (column_band, words) in band.chunks(64).enumerate() {
            let mut block = [0; 64];
            block[..words.len()].copy_from_slice(words);
            transpose(&mut block);
            let count = (w - row_band * 64).min(64);
            columns[column_band * w + row_band * 64..][..count].copy_from_slice(&block[..count]);
        }
    }
    columns.into()
}

/// Transposes a square of bits by swapping its off-diagonal quarters, at each size in turn.
pub(crate) fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
