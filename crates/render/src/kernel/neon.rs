//! Four pixels at a time, with NEON.

use std::arch::aarch64::*;

type Lanes = uint8x16_t;

vector_blit!("neon", super::plain::blit);

#[target_feature(enable = "neon")]
#[inline]
fn splat(pixel: Pixel) -> Lanes {
    vreinterpretq_u8_u32(vdupq_n_u32(u32::from_le_bytes(pixel)))
}

#[target_feature(enable = "neon")]
#[inline]
fn multiply(a: Lanes, b: Lanes) -> Lanes {
    let divided = |product| vraddhn_u16(product, vrshrq_n_u16::<8>(product));
    vcombine_u8(divided(vmull_u8(vget_low_u8(a), vget_low_u8(b))), divided(vmull_high_u8(a, b)))
}

/// Each pixel's alpha, in all four of its bytes.
#[target_feature(enable = "neon")]
#[inline]
fn alpha(pixels: Lanes) -> Lanes {
    let alpha = vshrq_n_u32::<24>(vreinterpretq_u32_u8(pixels));
    vreinterpretq_u8_u32(vmulq_n_u32(alpha, 0x0101_0101))
}

#[target_feature(enable = "neon")]
#[inline]
fn behind(top: Lanes, under: Lanes) -> Lanes {
    multiply(under, vmvnq_u8(alpha(top)))
}

#[target_feature(enable = "neon")]
#[inline]
fn add(a: Lanes, b: Lanes) -> Lanes {
    vqaddq_u8(a, b)
}

#[target_feature(enable = "neon")]
#[inline]
fn key(top: Lanes, under: Lanes) -> Lanes {
    let opaque = vreinterpretq_u8_s32(vshrq_n_s32::<31>(vreinterpretq_s32_u8(top)));
    vbslq_u8(opaque, top, under)
}
