//! The plain version, on one `u64`.

use crate::Lanes;

impl Lanes for u64 {
    const BYTES: usize = 8;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        // SAFETY: the caller gives eight readable bytes.
        unsafe { from.cast::<u64>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    unsafe fn shr(self, count: u32) -> Self {
        self.unbounded_shr(count)
    }

    #[inline(always)]
    unsafe fn shl(self, count: u32) -> Self {
        self.unbounded_shl(count)
    }

    #[inline(always)]
    unsafe fn slide_16(self, count: i32) -> Self {
        slide(self, count, 16, 0x0001_0001_0001_0001)
    }

    #[inline(always)]
    unsafe fn slide_32(self, count: i32) -> Self {
        slide(self, count, 32, 0x0000_0001_0000_0001)
    }

    #[inline(always)]
    unsafe fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }

    #[inline(always)]
    unsafe fn sum(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    unsafe fn any(self) -> u32 {
        (self | self >> 32) as u32
    }

    #[inline(always)]
    unsafe fn nonzero_bytes(self) -> u64 {
        nonzero_bytes(self).into()
    }

    #[inline(always)]
    unsafe fn less_bytes(self, other: Self) -> Self {
        by_byte(self, other, u8::saturating_sub)
    }

    #[inline(always)]
    unsafe fn plus_bytes(self, other: Self) -> Self {
        by_byte(self, other, u8::saturating_add)
    }

    #[inline(always)]
    unsafe fn least_bytes(self, other: Self) -> Self {
        by_byte(self, other, u8::min)
    }

    #[inline(always)]
    unsafe fn most_bytes(self, other: Self) -> Self {
        by_byte(self, other, u8::max)
    }

    #[inline(always)]
    unsafe fn load_alphas(from: *const u8) -> Self {
        // SAFETY: the caller gives eight readable pixels.
        let pixels = unsafe { from.cast::<[[u8; 4]; 8]>().read() };
        u64::from_le_bytes(pixels.map(|pixel| pixel[3]))
    }
}

/// Shifts each field of `bits` bits, whose lowest bits are `ones`, dropping what leaves it.
#[inline(always)]
fn slide(word: u64, count: i32, bits: u32, ones: u64) -> u64 {
    let field = (1u64 << bits) - 1;
    let kept = (field << count.max(0) >> (-count).max(0)) & field;
    word.rotate_left(count as u32) & (kept * ones)
}

#[inline(always)]
fn by_byte(a: u64, b: u64, combine: impl Fn(u8, u8) -> u8) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|it| combine(a.to_le_bytes()[it], b.to_le_bytes()[it])))
}

/// Bit `i` says whether byte `i` of `word` is not zero.
#[inline]
pub fn nonzero_bytes(word: u64) -> u8 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let top_bits = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
    // The product gathers the eight top bits in its highest byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}
