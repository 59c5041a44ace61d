//! Words of 64 pixels, one bit each, as masks give them.

use std::ops::Range;

/// A word with the bits of `range` set. The range may reach past either end.
#[inline]
pub(crate) fn bit_range(range: Range<i32>) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(range.start) & !from(range.end)
}

/// The runs of set bits, lowest first.
#[inline]
pub(crate) fn runs(mut bits: u64) -> impl Iterator<Item = Range<i32>> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let start = bits.trailing_zeros();
            let end = start + (bits >> start).trailing_ones();
            bits &= u64::MAX.unbounded_shl(end);
            start as i32..end as i32
        })
    })
}

/// One bit for each of up to 64 items. Visiting set bits, rather than testing each item in a loop,
/// spares a branch that cannot be predicted.
#[inline]
pub(crate) fn bits_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    items.iter().rev().fold(0, |bits, item| bits << 1 | u64::from(test(item)))
}

/// The set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
