//! WebAssembly. Its shifts wrap their count, so a shift by a whole lane needs a mask.

use std::arch::wasm32::*;

use crate::{Lanes, Pixels};

/// All ones if `keep`, and zero if not.
#[inline(always)]
fn only_if(keep: bool) -> v128 {
    i32x4_splat(-i32::from(keep))
}

impl Lanes for v128 {
    const BYTES: usize = 16;

    intrinsics! {
        fn load<T>(from: *const T) -> Self { v128_load(from.cast()) }
        fn splat(word: u64) -> Self { u64x2_splat(word) }
        fn and(self, other: Self) -> Self { v128_and(self, other) }
        fn or(self, other: Self) -> Self { v128_or(self, other) }
        fn add(self, other: Self) -> Self { u64x2_add(self, other) }
        fn shr(self, count: u32) -> Self { u64x2_shr(self, count).and(only_if(count < 64)) }
        fn shl(self, count: u32) -> Self { u64x2_shl(self, count).and(only_if(count < 64)) }
        fn slide_16(self, count: i32) -> Self {
            let moved = u16x8_shr(u16x8_shl(self, count.max(0) as u32), (-count).max(0) as u32);
            moved.and(only_if(count.abs() < 16))
        }
        fn slide_32(self, count: i32) -> Self {
            let moved = u32x4_shr(u32x4_shl(self, count.max(0) as u32), (-count).max(0) as u32);
            moved.and(only_if(count.abs() < 32))
        }
        fn count_ones(self) -> Self {
            let halves = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self)));
            halves.add(u64x2_shr(halves, 32)).and(u64x2_splat(0xffff_ffff))
        }
        fn sum(self) -> u32 { (u64x2_extract_lane::<0>(self) + u64x2_extract_lane::<1>(self)) as u32 }
        fn any(self) -> u32 { v128_any_true(self).into() }
        fn nonzero_bytes(self) -> u64 { u8x16_bitmask(u8x16_ne(self, u8x16_splat(0))).into() }
        fn less_bytes(self, other: Self) -> Self { u8x16_sub_sat(self, other) }
        fn plus_bytes(self, other: Self) -> Self { u8x16_add_sat(self, other) }
        fn least_bytes(self, other: Self) -> Self { u8x16_min(self, other) }
        fn most_bytes(self, other: Self) -> Self { u8x16_max(self, other) }
        fn load_alphas(from: *const u8) -> Self {
            let a = u32x4_shr(Self::load(from), 24);
            let b = u32x4_shr(Self::load(from.add(16)), 24);
            let c = u32x4_shr(Self::load(from.add(32)), 24);
            let d = u32x4_shr(Self::load(from.add(48)), 24);
            u8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d))
        }
    }
}

#[inline(always)]
fn over_255(product: v128) -> v128 {
    let rounded = u16x8_add(product, u16x8_splat(128));
    u16x8_shr(u16x8_add(rounded, u16x8_shr(rounded, 8)), 8)
}

impl Pixels for v128 {
    intrinsics! {
        fn store<T>(self, to: *mut T) -> () { v128_store(to.cast(), self) }
        fn multiply(self, other: Self) -> Self {
            let low = over_255(u16x8_extmul_low_u8x16(self, other));
            u8x16_narrow_i16x8(low, over_255(u16x8_extmul_high_u8x16(self, other)))
        }
        fn behind(self, top: Self) -> Self {
            self.multiply(v128_not(
                u8x16_shuffle::<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(top, top),
            ))
        }
        fn keyed_over(self, under: Self) -> Self { v128_bitselect(self, under, i32x4_shr(self, 31)) }
    }
}
