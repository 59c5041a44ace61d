//! One bit for each pixel of the square around a light.

use std::ops::Range;

use pixelpond_geom::{Point, Rect};
use pixelpond_mask::Mask;

use crate::bits::{bit_range, runs};

/// Each row ends in a clear bit, and a clear row lies above and below, so that a neighbour of any
/// pixel can be read with no test. Places are from its top left.
#[derive(Default)]
pub(super) struct Bitmap {
    words: Vec<u64>,
    stride: usize,
    side: i32,
}

impl Bitmap {
    pub fn reset(&mut self, side: i32) {
        (self.side, self.stride) = (side, side as usize / 64 + 1);
        self.words.clear();
        self.words.resize(self.stride * (side as usize + 2), 0);
    }

    pub fn side(&self) -> i32 {
        self.side
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[(y + 1) as usize * self.stride..][..self.stride]
    }

    pub fn get(&self, Point { x, y }: Point) -> bool {
        self.row(y)[x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// Sets the pixels of `rect`, or those of a mask there.
    #[inline]
    pub fn draw(&mut self, rect: Rect, mask: Option<&Mask>) {
        let Some(part) = rect.intersection(Rect::new(0, 0, self.side, self.side)) else { return };
        for word in part.x / 64..=(part.right() - 1) / 64 {
            let x = word * 64;
            let bits = bit_range(part.x - x..part.right() - x);
            for y in part.y..part.bottom() {
                let own = mask.map_or(u64::MAX, |mask| mask.row_bits(x - rect.x, y - rect.y));
                self.words[(y + 1) as usize * self.stride + word as usize] |= bits & own;
            }
        }
    }

    /// Sets some pixels of one row, which must be within it.
    #[inline]
    pub fn set(&mut self, y: i32, columns: Range<i32>) {
        let row = &mut self.words[(y + 1) as usize * self.stride..][..self.stride];
        for word in columns.start / 64..=(columns.end - 1) / 64 {
            row[word as usize] |= bit_range(columns.start - word * 64..columns.end - word * 64);
        }
    }

    /// Becomes `from`, with those of its neighbours in `rows` that are set in `within`.
    pub fn spread(&mut self, from: &Self, within: &Self, rows: Range<i32>) {
        let stride = self.stride;
        let (start, count) = ((rows.start + 1) as usize * stride, rows.len() * stride);
        let [own, before, after, above, below] =
            [start, start - 1, start + 1, start - stride, start + stride]
                .map(|at| &from.words[at..][..count]);
        let (target, within) = (&mut self.words[start..][..count], &within.words[start..][..count]);
        for i in 0..count {
            let beside = own[i] << 1 | before[i] >> 63 | own[i] >> 1 | after[i] << 63;
            target[i] = own[i] | within[i] & (beside | above[i] | below[i]);
        }
    }
}

/// Visits the runs of set bits in a row, each in one piece.
#[inline]
pub(super) fn each_run(row: impl Iterator<Item = u64>, mut visit: impl FnMut(Range<i32>)) {
    let mut open = 0..0;
    for (x, word) in (0..).step_by(64).zip(row) {
        for run in runs(word) {
            if x + run.start != open.end {
                if !open.is_empty() {
                    visit(open.clone());
                }
                open.start = x + run.start;
            }
            open.end = x + run.end;
        }
    }
    if !open.is_empty() {
        visit(open);
    }
}
