//! The few operations that kernels need of a vector, and their plain version on one `u64`.

use crate::mask::summary::nonzero_bytes;

/// A vector of `u64` lanes.
///
/// # Safety
/// Every method needs the processor to have the type's instructions. Those that take a pointer
/// read [`Self::BYTES`] bytes from it, at any alignment, unless they say otherwise.
pub(super) trait Lanes: Copy {
    const BYTES: usize;
    /// The number of `u64` lanes.
    const WORDS: usize = Self::BYTES / 8;

    unsafe fn load<T>(from: *const T) -> Self;
    unsafe fn splat(word: u64) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    /// Shifts each lane toward bit 0, by 0 to 64.
    unsafe fn shr(self, count: u32) -> Self;
    /// Shifts each lane away from bit 0, by 0 to 64.
    unsafe fn shl(self, count: u32) -> Self;
    /// Shifts each `u16` toward bit 0, by 0 to 15.
    #[inline(always)]
    unsafe fn shr_16(self, count: u32) -> Self {
        // SAFETY: the caller vouches for the instructions.
        unsafe { self.slide_16(-(count as i32)) }
    }
    /// Shifts each `u16` away from bit 0, by -16 to 16.
    unsafe fn slide_16(self, count: i32) -> Self;
    /// Shifts each `u32` away from bit 0, by -32 to 32.
    unsafe fn slide_32(self, count: i32) -> Self;
    /// The number of set bits in each lane.
    unsafe fn count_ones(self) -> Self;
    /// The sum of the lanes, which must fit.
    unsafe fn sum(self) -> u32;
    /// Zero if, and only if, no bit is set.
    unsafe fn any(self) -> u32;
    /// Bit `i` says whether byte `i` is not zero.
    unsafe fn nonzero_bytes(self) -> u64;
    /// Each byte less the other's, and at least zero.
    unsafe fn less_bytes(self, other: Self) -> Self;
    /// The sum of each byte and the other's, and at most 255.
    unsafe fn plus_bytes(self, other: Self) -> Self;
    /// The lesser of each byte and the other's.
    unsafe fn least_bytes(self, other: Self) -> Self;
    /// The greater.
    unsafe fn most_bytes(self, other: Self) -> Self;
    /// Each byte less `amount`, and at least zero.
    #[inline(always)]
    unsafe fn reduce_bytes(self, amount: u8) -> Self {
        // SAFETY: the caller vouches for the instructions.
        unsafe { self.less_bytes(Self::splat(u64::from(amount) * 0x0101_0101_0101_0101)) }
    }
    /// The alphas of [`Self::BYTES`] RGBA pixels, so it reads four times as many bytes.
    unsafe fn load_alphas(from: *const u8) -> Self;
}

/// Implements [`Lanes`] methods whose bodies are only intrinsics.
#[allow(unused_macros, reason = "some targets have only the plain path")]
macro_rules! intrinsics {
    ($(fn $name:ident $(<$item:ident>)? ($($parameter:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some targets always have these instructions")]
        unsafe fn $name $(<$item>)? ($($parameter)*) -> $result {
            // SAFETY: the caller promises the instructions, and the bytes behind any pointer.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have only the plain path")]
pub(super) use intrinsics;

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
