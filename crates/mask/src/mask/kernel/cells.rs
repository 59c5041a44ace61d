//! The overlap test for masks of more than 64 pixels, which reads their cells before their rows.
//!
//! One vector compares 128 rows at the grain of 8x8 cells, and marks the bands where the shapes come
//! near each other. Only there are pixels compared, 32 rows of one strip at a time.
//!
//! *Marks* are a `u32` with two bits for each of 16 bands: the lower for a strip, and the higher for
//! the strip right of it.
//!
//! # Safety
//! As for [`super::rows`]. `S` is a vector of at most 32 bytes.

use pixelpond_lanes::Lanes;

use super::rows::{self, Column};
use crate::Mask;
use crate::mask::summary::{BAND_PADDING, Class};

/// The marks of the left one of the two strips.
const LEFT_STRIP: u32 = 0x5555_5555;
/// The marks of the 32 rows that one block compares, from a first one at bit 0.
const BLOCK: u32 = 0x55;

/// Marks those of 16 bands of `b`, from the index `own`, that have a cell near one of `a`'s. The
/// first of those cells starts `shift` (0 to 15) cells right of the entry at `under`.
///
/// Each index must lie in a column of its summary, before the padding.
#[inline(always)]
unsafe fn near_bands<S: Lanes>(a: &Mask, under: usize, b: &Mask, own: usize, shift: u32) -> u32 {
    debug_assert!(under + BAND_PADDING < a.summary.len() && own + BAND_PADDING < b.summary.len());
    let mut marks = 0;
    for vector in 0..32 / S::BYTES {
        let at = vector * S::BYTES;
        // SAFETY: `BAND_PADDING` entries follow each column.
        unsafe {
            let under = a.summary.as_ptr().add(under).byte_add(at);
            let own = S::load(b.summary.as_ptr().add(own).byte_add(at));
            // A cell of `b` can lie on two columns and two bands of `a`'s cells.
            let below = S::load(under).or(S::load(under.add(1))).shr_16(shift);
            marks |= (below.or(below.shr_16(1)).and(own).nonzero_bytes() as u32) << at;
        }
    }
    marks
}

/// Takes the first block's marks away, and gives its strip (0 or 1) and row. The first band starts
/// at row `origin`, which may be above row 0. With no marks, it gives the very first block.
#[inline(always)]
fn take_block(marks: &mut u32, origin: i32) -> (usize, usize) {
    let first = marks.trailing_zeros() % 32;
    *marks &= !(BLOCK << first);
    (first as usize % 2, (origin + 8 * (first / 2) as i32).max(0) as usize)
}

/// Hands over a pair of which one has no cells.
#[inline(always)]
unsafe fn small_on_large(a: &Mask, b: &Mask, dx: i32, dy: i32) -> bool {
    // SAFETY: the caller's promises hold for that kernel too.
    unsafe { (super::in_use().small_on_large)(a, b, dx, dy) }
}

/// Here one vector of cells covers the whole mask, and the first block nearly always settles the
/// answer. It is compared even when nothing is marked, which leaves only a branch that is easy to
/// predict.
#[inline(always)]
pub(super) unsafe fn overlaps_up_to_128<V: Lanes, S: Lanes>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> bool {
    if a.class != b.class {
        // SAFETY: the other mask is of a smaller class.
        return unsafe { small_on_large(a, b, dx, dy) };
    }
    let (a, b, dx, dy) = rows::ordered(dx < 0, a, b, dx, dy);
    let (first_row, shared) = ((-dy).max(0), rows::shared_rows(a, b, dy));
    let band = first_row >> 3;
    let (under, own) = (a.cell_index(0, band + (dy >> 3)), b.cell_index(0, band));
    // SAFETY: `band` holds the first shared row, and 0 <= dx < `a.width`. A mark on the right strip
    // needs a cell of `b` there and one of `a` past its first strip, so both have that strip.
    unsafe {
        let mut marks = near_bands::<S>(a, under, b, own, dx as u32 >> 3);
        loop {
            let (strip, row) = take_block(&mut marks, -(first_row & 7));
            let hit = Column::rightward(a, b, dx, dy, strip, row.min(shared)).any_in_block::<V>();
            if rows::settled(hit, marks) {
                return rows::any(hit);
            }
        }
    }
}

#[inline(always)]
pub(super) unsafe fn overlaps<V: Lanes, S: Lanes>(a: &Mask, b: &Mask, dx: i32, dy: i32) -> bool {
    if a.class.min(b.class) <= Class::UpTo64 {
        // SAFETY: one mask is small.
        return unsafe { small_on_large(a, b, dx, dy) };
    }
    let (a, b, dx, dy) = rows::ordered(dx < 0, a, b, dx, dy);
    let (first_row, shared) = ((-dy).max(0), rows::shared_rows(a, b, dy));
    let Some((strips, rows)) = rows::common_bounds(a, b, dx, dy) else { return false };
    let mut band = rows.start >> 3;
    while 8 * band < rows.end {
        for strip in strips.clone() {
            let (under, own) =
                (a.cell_index(strip + (dx >> 6), band + (dy >> 3)), b.cell_index(strip, band));
            // SAFETY: both masks have cells, this strip and band meet the bounds of both, `dx` is
            // not negative, and no block starts after the shared rows.
            unsafe {
                let mut marks =
                    near_bands::<S>(a, under, b, own, (dx as u32 >> 3) % 8) & LEFT_STRIP;
                while marks != 0 {
                    let row = take_block(&mut marks, 8 * band - first_row).1.min(shared);
                    if rows::any(
                        Column::rightward(a, b, dx, dy, strip as usize, row).any_in_block::<V>(),
                    ) {
                        return true;
                    }
                }
            }
        }
        band += 16;
    }
    false
}
