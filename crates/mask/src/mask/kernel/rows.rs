//! Kernels that compare rows of pixels directly.
//!
//! For small masks a wrongly predicted branch costs more than looking at every row, so these have
//! no early exit. With `COUNT` they give the number of shared pixels, and without it a number that is
//! zero only if there are none.
//!
//! # Safety
//! Every kernel needs the processor to have `V`'s instructions, the masks' frames to meet, and
//! both masks to be of at most the kernel's class.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use pixelpond_lanes::Lanes;

use crate::Mask;
use crate::mask::PADDING;
use crate::mask::summary::{ROWS_16, ROWS_32};

#[inline(always)]
pub(super) fn any(answer: u32) -> bool {
    answer != 0
}

/// `any(hit) || marks == 0`, as one comparison. Written plainly it compiles to two branches, and
/// the one on `hit` alone is a coin toss.
#[inline(always)]
pub(super) fn settled(hit: u32, marks: u32) -> bool {
    u64::from(marks) <= u64::from(hit) << 32
}

/// Tells the compiler to lay the calling branch out of the way.
#[cold]
#[inline(always)]
fn cold_path() {}

/// Shared pixels so far: their count in each lane, or else their bits.
#[derive(Clone, Copy)]
pub(super) struct Tally<V, const COUNT: bool>(V);

impl<V: Lanes, const COUNT: bool> Tally<V, COUNT> {
    #[inline(always)]
    pub(super) unsafe fn new() -> Self {
        // SAFETY: the caller vouches for `V`.
        Self(unsafe { V::splat(0) })
    }

    #[inline(always)]
    unsafe fn take(&mut self, shared: V) {
        // SAFETY: the caller vouches for `V`.
        self.0 = unsafe { if COUNT { self.0.add(shared.count_ones()) } else { self.0.or(shared) } };
    }

    /// Takes what 32 rows from `b` share with 32 from `a`, which lies `shift` further left.
    #[inline(always)]
    unsafe fn take_block(&mut self, a: *const u64, b: *const u64, shift: u32) {
        for vector in 0..32 / V::WORDS {
            let at = vector * V::WORDS;
            // SAFETY: the caller vouches for `V`, and for the rows.
            unsafe { self.take(V::load(a.add(at)).shr(shift).and(V::load(b.add(at)))) }
        }
    }

    #[inline(always)]
    pub(super) unsafe fn total(self) -> u32 {
        // SAFETY: the caller vouches for `V`.
        unsafe { if COUNT { self.0.sum() } else { self.0.any() } }
    }
}

/// One strip of `b`, and the one or two strips of `a` that lie under it, from the first row that
/// the frames share.
#[derive(Clone, Copy)]
pub(super) struct Column {
    own: *const u64,
    left: *const u64,
    right: *const u64,
    /// Each is 64, which leaves nothing, where `a` has no such strip.
    left_shift: u32,
    right_shift: u32,
}

impl Column {
    /// `b` must have `strip`, and the strip must meet `a`'s frame or end within 64 pixels of it.
    #[inline(always)]
    pub(super) fn new(a: &Mask, b: &Mask, dx: i32, dy: i32, strip: i32) -> Self {
        let (under, shift) = (strip + (dx >> 6), dx as u32 & 63);
        let has_left = (64 * under as u32 as u64) < a.width.into();
        let has_right = (64 * (under + 1) as u32 as u64) < a.width.into();
        let start = |mask: &Mask, strip: i32, row: i32| {
            debug_assert!((strip as usize) < mask.strip_count() && row as u32 <= mask.height);
            mask.words.as_ptr().wrapping_add(strip as usize * mask.stride() + row as usize)
        };
        Self {
            own: start(b, strip, (-dy).max(0)),
            left: start(a, select(has_left, under, 0), dy.max(0)),
            right: start(a, select(has_right, under + 1, 0), dy.max(0)),
            left_shift: select(has_left, shift, 64),
            right_shift: select(has_right, 64 - shift, 64),
        }
    }

    /// A cheaper [`Column::new`] for a `dx` that is not negative, from `row` of the shared rows.
    /// `strip` must start on one of `a`'s strips. It serves for one block only.
    #[inline(always)]
    pub(super) fn rightward(
        a: &Mask,
        b: &Mask,
        dx: i32,
        dy: i32,
        strip: usize,
        row: usize,
    ) -> Self {
        let (under, shift) = (strip + dx as u32 as usize / 64, dx as u32 % 64);
        debug_assert!(
            under < a.strip_count() && strip < b.strip_count() && row <= shared_rows(a, b, dy)
        );
        let (a_skips, b_skips) = (dy.max(0) as usize + row, (-dy).max(0) as usize + row);
        let left = a.words.as_ptr().wrapping_add(under * a.stride() + a_skips);
        let padding = a.words.as_ptr().wrapping_add(a.height as usize);
        Self {
            own: b.words.as_ptr().wrapping_add(strip * b.stride() + b_skips),
            left,
            right: select(
                64 * (under + 1) < a.width as usize,
                left.wrapping_add(a.stride()),
                padding,
            ),
            left_shift: shift,
            right_shift: 64 - shift,
        }
    }

    /// Not zero if the first 32 rows share a pixel.
    #[inline(always)]
    pub(super) unsafe fn any_in_block<V: Lanes>(self) -> u32 {
        // SAFETY: the caller vouches for `V`, and row 0 is at most the number of shared rows.
        unsafe {
            let mut tally = Tally::<V, false>::new();
            self.compare(0, &mut tally);
            tally.total()
        }
    }

    /// Compares 32 rows from `row`, which must be at most [`shared_rows`]. Past that, one of
    /// the masks is in its padding, so nothing more is found.
    #[inline(always)]
    pub(super) unsafe fn compare<V: Lanes, const COUNT: bool>(
        self,
        row: usize,
        tally: &mut Tally<V, COUNT>,
    ) {
        for vector in 0..PADDING / V::WORDS {
            let at = row + vector * V::WORDS;
            // SAFETY: `row` is at most each strip's height, and `PADDING` rows follow that.
            unsafe {
                let left = V::load(self.left.add(at)).shr(self.left_shift);
                let right = V::load(self.right.add(at)).shl(self.right_shift);
                tally.take(left.or(right).and(V::load(self.own.add(at))));
            }
        }
    }
}

/// The number of rows that two frames which meet have in common.
#[inline(always)]
pub(super) fn shared_rows(a: &Mask, b: &Mask, dy: i32) -> usize {
    (a.height as i32 - dy.max(0)).min(b.height as i32 - (-dy).max(0)) as usize
}

/// The same pair, the other way round if `swap`.
#[inline(always)]
pub(super) fn ordered<'a>(
    swap: bool,
    a: &'a Mask,
    b: &'a Mask,
    dx: i32,
    dy: i32,
) -> (&'a Mask, &'a Mask, i32, i32) {
    (select(swap, b, a), select(swap, a, b), select(swap, -dx, dx), select(swap, -dy, dy))
}

/// For masks of at most `SIDE` pixels, 16 or 32, whose summaries have rows of that many bits.
#[inline(always)]
pub(super) unsafe fn narrow<V: Lanes, const COUNT: bool, const SIDE: usize>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> u32 {
    let (start, row_bytes) = (if SIDE == 16 { ROWS_16 } else { ROWS_32 }, SIDE / 8);
    // SAFETY: both summaries have `SIDE` rows at `start` and as many on each side, and |dy| is at
    // most that.
    unsafe {
        let a = a.summary.as_ptr().add(start).byte_offset(dy as isize * row_bytes as isize);
        let b = b.summary.as_ptr().add(start);
        let mut tally = Tally::<V, COUNT>::new();
        for vector in 0..SIDE * row_bytes / V::BYTES {
            let rows = V::load(b.byte_add(vector * V::BYTES));
            let moved = if SIDE == 16 { rows.slide_16(dx) } else { rows.slide_32(dx) };
            tally.take(moved.and(V::load(a.byte_add(vector * V::BYTES))));
        }
        tally.total()
    }
}

#[inline(always)]
pub(super) unsafe fn up_to_64<V: Lanes, const COUNT: bool>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> u32 {
    let (a_skips, b_skips) = (dy.max(0), dy.max(0) - dy);
    // Negative if both masks have rows after the first block.
    let more = (a_skips + 32 - a.height as i32) & (b_skips + 32 - b.height as i32);
    // SAFETY: each block starts within both strips or at the end of one, and `PADDING` follows.
    unsafe {
        let a_rows = a.words.as_ptr().add(a_skips as u32 as usize);
        let b_rows = b.words.as_ptr().add(b_skips as u32 as usize);
        // Shifting the one on the left, one direction serves.
        let (left, right) = (select(dx < 0, b_rows, a_rows), select(dx < 0, a_rows, b_rows));
        let mut tally = Tally::<V, COUNT>::new();
        tally.take_block(left, right, dx.unsigned_abs());
        if !COUNT {
            // Shapes that overlap in more than 32 rows nearly always do so in the first 32 too, so
            // this is easy to predict. It is one comparison for the reason that `settled` gives.
            let hit = tally.total();
            if i64::from(more) & (i64::from(hit) - 1) >= 0 {
                return hit;
            }
            cold_path();
        }
        let second = shared_rows(a, b, dy).min(32);
        tally.take_block(left.add(second), right.add(second), dx.unsigned_abs());
        tally.total()
    }
}

/// Whether a mask of at most 64 pixels a side overlaps a larger one.
#[inline(always)]
pub(super) unsafe fn small_on_large<V: Lanes>(a: &Mask, b: &Mask, dx: i32, dy: i32) -> bool {
    let (a, b, dx, dy) = ordered(a.class < b.class, a, b, dx, dy);
    let column = Column::new(a, b, dx, dy, 0);
    // SAFETY: both blocks start at most at `shared_rows`.
    unsafe {
        let mut tally = Tally::<V, false>::new();
        column.compare(0, &mut tally);
        if b.height > 32 {
            column.compare(shared_rows(a, b, dy).min(32), &mut tally);
        }
        any(tally.total())
    }
}

/// The strips and the rows of `b` in which the masks' bounds meet.
#[inline(always)]
pub(super) fn common_bounds(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> Option<(Range<i32>, Range<i32>)> {
    let (a, b) = (a.bounds, b.bounds);
    let (left, right) = (b.x.max(a.x - dx), (b.x + b.w).min(a.x + a.w - dx));
    let (top, bottom) = (b.y.max(a.y - dy), (b.y + b.h).min(a.y + a.h - dy));
    (left < right && top < bottom).then_some((left >> 6..(right + 63) >> 6, top..bottom))
}

/// The number of pixels that two masks of any size share.
#[inline(always)]
pub(super) unsafe fn area<V: Lanes>(a: &Mask, b: &Mask, dx: i32, dy: i32) -> u32 {
    let (a, b, dx, dy) =
        ordered(select(a.width == b.width, dx < 0, a.width < b.width), a, b, dx, dy);
    let Some((strips, rows)) = common_bounds(a, b, dx, dy) else { return 0 };
    let (top, bottom) = (rows.start + dy.min(0), rows.end + dy.min(0));
    // SAFETY: the bounds lie within the frames, so each block starts before `shared_rows`.
    unsafe {
        let mut tally = Tally::<V, true>::new();
        for strip in strips {
            let column = Column::new(a, b, dx, dy, strip);
            let mut row = top as usize;
            while row < bottom as usize {
                column.compare(row, &mut tally);
                row += 32;
            }
        }
        tally.total()
    }
}
