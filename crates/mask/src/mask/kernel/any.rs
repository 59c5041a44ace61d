//! Whether masks overlap, by the best kernel for them: one pair, or one mask against many.
//!
//! # Safety
//! As for [`super::rows`]. `S` is a vector of at most 32 bytes.

use pixelpond_lanes::Lanes;

use super::{cells, meeting, rows, runs};
use crate::mask::Class;
use crate::{Mask, Placed};

/// For a pair whose larger mask is of the class with this number.
#[inline(always)]
pub(super) unsafe fn of_class<V: Lanes, S: Lanes, const CLASS: usize>(
    a: &Mask,
    b: &Mask,
    dx: i32,
    dy: i32,
) -> bool {
    // SAFETY: each kernel is for this class.
    unsafe {
        match CLASS {
            UP_TO_16 => rows::any(rows::narrow::<S, false, 16>(a, b, dx, dy)),
            UP_TO_32 => rows::any(rows::narrow::<V, false, 32>(a, b, dx, dy)),
            UP_TO_64 => rows::any(rows::up_to_64::<V, false>(a, b, dx, dy)),
            UP_TO_128 if let Some(answer) = runs::overlaps::<V, 128>(a, b, dx, dy) => answer,
            UP_TO_128 => cells::overlaps_up_to_128::<V, S>(a, b, dx, dy),
            _ if let Some(answer) = runs::overlaps::<V, 256>(a, b, dx, dy) => answer,
            _ => cells::overlaps::<V, S>(a, b, dx, dy),
        }
    }
}

pub(super) const UP_TO_16: usize = Class::UpTo16 as usize;
pub(super) const UP_TO_32: usize = Class::UpTo32 as usize;
pub(super) const UP_TO_64: usize = Class::UpTo64 as usize;
pub(super) const UP_TO_128: usize = Class::UpTo128 as usize;
pub(super) const LARGER: usize = Class::Larger as usize;

/// A bit for each of at most 64 `others`, which may be anywhere, and of any class.
#[inline(always)]
pub(super) unsafe fn of_many<V: Lanes, S: Lanes>(own: Placed<'_>, others: &[Placed<'_>]) -> u64 {
    // SAFETY: each loop is for the class of `own`.
    unsafe {
        match own.mask().class {
            Class::UpTo16 => of_many_in_class::<V, S, UP_TO_16>(own, others),
            Class::UpTo32 => of_many_in_class::<V, S, UP_TO_32>(own, others),
            Class::UpTo64 => of_many_in_class::<V, S, UP_TO_64>(own, others),
            Class::UpTo128 => of_many_in_class::<V, S, UP_TO_128>(own, others),
            Class::Larger => of_many_in_class::<V, S, LARGER>(own, others),
        }
    }
}

/// Each loop has one kernel, so that all it needs of `own` stays in registers.
#[inline(always)]
unsafe fn of_many_in_class<V: Lanes, S: Lanes, const CLASS: usize>(
    own: Placed<'_>,
    others: &[Placed<'_>],
) -> u64 {
    let (mut bits, mut larger) = (0, 0_u64);
    for (index, &other) in others.iter().enumerate().take(64) {
        let (dx, dy) = own.local(other.position());
        // The narrow kernels take any offset up to their side, which is quicker to test for.
        let side = if CLASS == UP_TO_16 { 16 } else { 32 };
        let offset = match CLASS {
            _ if other.mask().class as usize > CLASS => {
                larger |= 1 << index;
                None
            }
            UP_TO_16 | UP_TO_32 => ((((dx + side - 1) | (dy + side - 1)) as u64) < 2 * side as u64)
                .then_some((dx as i32, dy as i32)),
            _ => meeting(own, other),
        };
        if let Some((dx, dy)) = offset {
            // SAFETY: the offset is one that the kernel takes, and neither mask is of a larger class.
            bits |= u64::from(unsafe { of_class::<V, S, CLASS>(own.mask(), other.mask(), dx, dy) })
                << index;
        }
    }
    while larger != 0 {
        let index = larger.trailing_zeros();
        (bits, larger) = (
            bits | u64::from(super::overlaps(own, others[index as usize])) << index,
            larger & (larger - 1),
        );
    }
    bits
}
