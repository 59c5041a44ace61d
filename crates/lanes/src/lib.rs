//! The vector operations that masks and drawing share, so that each of their kernels is written once.
//!
//! It is only for the engine's own crates, and may change with any release.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "each trait says it for all its methods")]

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

#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
mod neon;
mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use plain::nonzero_bytes;

/// A vector of `u64` lanes.
///
/// # Safety
/// Every method needs the processor to have the type's instructions. Those that take a pointer
/// read [`Self::BYTES`] bytes from it, at any alignment, unless they say otherwise.
pub trait Lanes: Copy {
    /// Its size.
    const BYTES: usize;
    /// The number of `u64` lanes.
    const WORDS: usize = Self::BYTES / 8;

    /// The bytes at `from`.
    unsafe fn load<T>(from: *const T) -> Self;
    /// `word` in each lane.
    unsafe fn splat(word: u64) -> Self;
    /// The bits that both have.
    unsafe fn and(self, other: Self) -> Self;
    /// The bits that either has.
    unsafe fn or(self, other: Self) -> Self;
    /// The wrapping sum of each lane and the other's.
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

/// A vector of premultiplied RGBA pixels.
///
/// # Safety
/// As for [`Lanes`].
pub trait Pixels: Lanes {
    /// Writes its bytes to `to`, at any alignment.
    unsafe fn store<T>(self, to: *mut T);
    /// Each byte times the other's, over 255 and rounded.
    unsafe fn multiply(self, other: Self) -> Self;
    /// Each byte times what the alpha of `top` leaves of 255, likewise.
    unsafe fn behind(self, top: Self) -> Self;
    /// Its own pixels where their alpha is 255, and those of `under` where they are all zero.
    unsafe fn keyed_over(self, under: Self) -> Self;
}
