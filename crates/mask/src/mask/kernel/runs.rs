//! The overlap test for two masks that both have [spans](crate::mask::spans). No branch in it depends
//! on where they are.
//!
//! # Safety
//! As for [`super::rows`].

use pixelpond_lanes::Lanes;

use super::rows::ordered;
use crate::Mask;

/// The answer, unless one has no spans of this side, or `V` is too narrow to gain by them.
#[inline(always)]
pub(super) unsafe fn overlaps<V: Lanes, const SIDE: usize>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> Option<bool> {
    if V::BYTES < 16 || usize::from(a.spans.side & b.spans.side) != SIDE {
        return None;
    }
    // SAFETY: the caller's promises are passed on, and both have such spans.
    Some(unsafe {
        if a.spans.runs | b.spans.runs == 1 {
            compare::<V, SIDE, 1>(a, b, dx, dy)
        } else {
            compare::<V, SIDE, 2>(a, b, dx, dy)
        }
    })
}

#[inline(always)]
unsafe fn compare<V: Lanes, const SIDE: usize, const RUNS: usize>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> bool {
    let (a, b, dx, dy) = ordered(dx < 0, a, b, dx, dy);
    // One with fewer runs has its last again.
    let columns = |mask: &Mask, row: i32| -> [[*const u8; 2]; RUNS] {
        let first =
            mask.spans.bytes.as_ptr().cast::<u8>().wrapping_add(SIDE).wrapping_offset(row as isize);
        let run =
            |run: usize| first.wrapping_add(run * 6 * SIDE * (usize::from(mask.spans.runs) - 1));
        std::array::from_fn(|it| [run(it), run(it).wrapping_add(3 * SIDE)])
    };
    let (left, right) = (columns(a, dy), columns(b, 0));
    // SAFETY: each column has a block before it and after it, and |dy| is less than one.
    unsafe {
        let bytes = |byte: i32| V::splat(u64::from(byte as u8) * 0x0101_0101_0101_0101);
        let (shift, room, mut least_gap) = (bytes(dx), bytes(255 - dx), V::splat(u64::MAX));
        for vector in 0..SIDE / V::BYTES {
            let at = vector * V::BYTES;
            for [first, last] in right {
                let (first, last) = (V::load(first.add(at)), V::load(last.add(at)));
                let mut gap = V::splat(u64::MAX);
                for [own_first, own_last] in left {
                    let start = V::load(own_first.add(at)).most_bytes(first.plus_bytes(shift));
                    let end = V::load(own_last.add(at)).least_bytes(last.plus_bytes(shift));
                    gap = gap.least_bytes(start.less_bytes(end));
                }
                // A run that is moved past the last byte meets nothing.
                least_gap = least_gap.least_bytes(if SIDE == 256 {
                    gap.or(first.less_bytes(room))
                } else {
                    gap
                });
            }
        }
        least_gap.nonzero_bytes() != u64::MAX >> (64 - V::BYTES)
    }
}
