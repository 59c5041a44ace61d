//! The overlap test for masks of more than 64 pixels, which reads their cells before their rows.
//!
//! One vector compares 128 rows of a strip at the grain of 8x8 cells, and marks the bands where
//! the shapes come near each other. Only there are pixels compared, 32 rows at a time.
//!
//! # Safety
//! As for [`super::rows`]. `S` is a vector of at most 32 bytes.

use std::hint::select_unpredictable as select;

use super::lanes::Lanes;
use super::rows::{self, Column, Tally};
use crate::Mask;
use crate::summary::{BAND_PADDING, Class};

/// A set of 16 bands is a `u32` with two bits for each, the lower of which marks it. So the index
/// of a mark, times this, is its band's first row.
const ROWS_PER_BIT: i32 = 4;
/// The marks of the 32 rows that one block compares.
const BLOCK: u32 = 0xff;

/// Marks those of 16 bands of `b`'s strip, from `band`, that have a cell near one of `a`'s.
///
/// The top left of that first band must be less than 64 pixels left of `a`'s frame, less than 8
/// above it, and not past its last strip or row. The band must start at most at `b`'s height.
#[inline(always)]
unsafe fn near_bands<S: Lanes>(a: &Mask, b: &Mask, dx: i32, dy: i32, strip: i32, band: i32) -> u32 {
    let (under, own) =
        (a.cell_index(strip + (dx >> 6), band + (dy >> 3)), b.cell_index(strip, band));
    debug_assert!(under + BAND_PADDING < a.summary.len() && own + BAND_PADDING <= b.summary.len());
    let shift = (dx as u32 >> 3) & 7;
    let mut marks = 0;
    for vector in 0..32 / S::BYTES {
        let at = vector * S::BYTES;
        // SAFETY: each first band is in its column, and `BAND_PADDING` more follow the column.
        unsafe {
            let under = a.summary.as_ptr().add(under).byte_add(at);
            let own = S::load(b.summary.as_ptr().add(own).byte_add(at));
            // A cell of `b` can lie on two columns and two bands of `a`'s cells.
            let below = S::load(under).or(S::load(under.add(1))).shr(shift);
            marks |= (below.or(below.shr(1)).and(own).nonzero_bytes() as u32) << at;
        }
    }
    marks & 0x5555_5555
}

/// Compares the 32 rows from the first of `marks`, and takes their marks away. Bit 0 of `marks`
/// stands for `origin`, counted from the first of `shared` rows.
#[inline(always)]
unsafe fn compare_first<V: Lanes>(
    column: Column,
    marks: &mut u32,
    origin: i32,
    shared: usize,
    tally: &mut Tally<V, false>,
) {
    let first = marks.trailing_zeros();
    *marks &= !BLOCK.wrapping_shl(first);
    let row = ((origin + ROWS_PER_BIT * first as i32).max(0) as usize).min(shared);
    // SAFETY: `row` is at most the number of shared rows.
    unsafe { column.compare::<V, false, 32>(row, tally) }
}

/// Each strip's marks fit one word here, and the first block nearly always settles the answer. It
/// is compared even when nothing is marked, which leaves only a branch that is easy to predict.
#[inline(always)]
pub(super) unsafe fn overlaps_up_to_128<V: Lanes, S: Lanes>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> bool {
    if a.class != b.class {
        // SAFETY: the caller's promises hold for the general kernel too.
        return unsafe { overlaps::<V, S>(a, b, dx, dy) };
    }
    let (a, b, dx, dy) = rows::ordered(dx < 0, a, b, dx, dy);
    let first_row = (-dy).max(0);
    let (band, origin, shared) = (first_row >> 3, -(first_row & 7), rows::shared_rows(a, b, dy));
    let second = i32::from((dx < 64) & (b.width > 64));
    // SAFETY: both summaries have columns for two strips, and `second` is 1 only if `b` has that
    // strip and it lies on one of them. `band` holds the first shared row.
    unsafe {
        let mut left = near_bands::<S>(a, b, dx, dy, 0, band);
        let mut right = near_bands::<S>(a, b, dx, dy, second, band) * second as u32;
        loop {
            let use_right = left == 0;
            let column = Column::new(a, b, dx, dy, second & i32::from(use_right));
            let mut marks = select(use_right, right, left);
            let mut tally = Tally::<V, false>::new();
            compare_first(column, &mut marks, origin, shared, &mut tally);
            (left, right) = (select(use_right, 0, marks), select(use_right, marks, right));
            let hit = tally.total();
            if (left | right) & hit.wrapping_sub(1) == 0 {
                return rows::any(hit);
            }
        }
    }
}

#[inline(always)]
pub(super) unsafe fn overlaps<V: Lanes, S: Lanes>(a: &Mask, b: &Mask, dx: i32, dy: i32) -> bool {
    let swap = select(a.class == b.class, dx < 0, a.class < b.class);
    let (a, b, dx, dy) = rows::ordered(swap, a, b, dx, dy);
    if b.class <= Class::UpTo64 {
        // SAFETY: the frames meet, and `b` is small.
        return unsafe { rows::small_on_large::<V>(a, b, dx, dy) };
    }
    let Some([first_strip, end_strip, top, bottom]) = rows::common_bounds(a, b, dx, dy) else {
        return false;
    };
    let (first_row, shared) = ((-dy).max(0), rows::shared_rows(a, b, dy));
    let mut band = (top + first_row) >> 3;
    while 8 * band < bottom + first_row {
        for strip in first_strip..end_strip {
            // SAFETY: both masks have cells, and this strip and band meet both masks' bounds.
            unsafe {
                let mut marks = near_bands::<S>(a, b, dx, dy, strip, band);
                while marks != 0 {
                    let column = Column::new(a, b, dx, dy, strip);
                    let mut tally = Tally::<V, false>::new();
                    compare_first(column, &mut marks, 8 * band - first_row, shared, &mut tally);
                    if rows::any(tally.total()) {
                        return true;
                    }
                }
            }
        }
        band += 16;
    }
    false
}
