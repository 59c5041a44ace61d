//! NEON, for 64-bit Arm. Its shifts take a signed count, and give zero past the lane.

use std::arch::aarch64::*;

use crate::{Lanes, Pixels};

impl Lanes for uint64x2_t {
    const BYTES: usize = 16;

    intrinsics! {
        fn load<T>(from: *const T) -> Self { vreinterpretq_u64_u8(vld1q_u8(from.cast())) }
        fn splat(word: u64) -> Self { vdupq_n_u64(word) }
        fn and(self, other: Self) -> Self { vandq_u64(self, other) }
        fn or(self, other: Self) -> Self { vorrq_u64(self, other) }
        fn add(self, other: Self) -> Self { vaddq_u64(self, other) }
        fn shr(self, count: u32) -> Self { vshlq_u64(self, vdupq_n_s64(-i64::from(count))) }
        fn shl(self, count: u32) -> Self { vshlq_u64(self, vdupq_n_s64(count.into())) }
        fn slide_16(self, count: i32) -> Self {
            vreinterpretq_u64_u16(vshlq_u16(vreinterpretq_u16_u64(self), vdupq_n_s16(count as i16)))
        }
        fn slide_32(self, count: i32) -> Self {
            vreinterpretq_u64_u32(vshlq_u32(vreinterpretq_u32_u64(self), vdupq_n_s32(count)))
        }
        fn count_ones(self) -> Self {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self)))))
        }
        fn sum(self) -> u32 { vaddvq_u64(self) as u32 }
        fn any(self) -> u32 { vmaxvq_u32(vreinterpretq_u32_u64(self)) }
        fn nonzero_bytes(self) -> u64 {
            let bytes = vreinterpretq_u8_u64(self);
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let bits = vandq_u8(vtstq_u8(bytes, bytes), weights);
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
        fn less_bytes(self, other: Self) -> Self {
            vreinterpretq_u64_u8(vqsubq_u8(vreinterpretq_u8_u64(self), vreinterpretq_u8_u64(other)))
        }
        fn plus_bytes(self, other: Self) -> Self {
            vreinterpretq_u64_u8(vqaddq_u8(vreinterpretq_u8_u64(self), vreinterpretq_u8_u64(other)))
        }
        fn least_bytes(self, other: Self) -> Self {
            vreinterpretq_u64_u8(vminq_u8(vreinterpretq_u8_u64(self), vreinterpretq_u8_u64(other)))
        }
        fn most_bytes(self, other: Self) -> Self {
            vreinterpretq_u64_u8(vmaxq_u8(vreinterpretq_u8_u64(self), vreinterpretq_u8_u64(other)))
        }
        fn load_alphas(from: *const u8) -> Self { vreinterpretq_u64_u8(vld4q_u8(from).3) }
    }
}

impl Pixels for uint64x2_t {
    intrinsics! {
        fn store<T>(self, to: *mut T) -> () { vst1q_u8(to.cast(), vreinterpretq_u8_u64(self)) }
        fn multiply(self, other: Self) -> Self {
            let (a, b) = (vreinterpretq_u8_u64(self), vreinterpretq_u8_u64(other));
            let (low, high) = (vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
            let low = vraddhn_u16(low, vrshrq_n_u16::<8>(low));
            vreinterpretq_u64_u8(vcombine_u8(low, vraddhn_u16(high, vrshrq_n_u16::<8>(high))))
        }
        fn behind(self, top: Self) -> Self {
            let alpha = vmulq_n_u32(vshrq_n_u32::<24>(vreinterpretq_u32_u64(top)), 0x0101_0101);
            self.multiply(vreinterpretq_u64_u32(vmvnq_u32(alpha)))
        }
        fn keyed_over(self, under: Self) -> Self {
            let opaque = vreinterpretq_u64_s32(vshrq_n_s32::<31>(vreinterpretq_s32_u64(self)));
            vbslq_u64(opaque, self, under)
        }
    }
}
