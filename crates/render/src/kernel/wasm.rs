//! Four pixels at a time, with WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

type Lanes = v128;

vector_blit!("simd128", super::plain::blit);

#[inline]
fn splat(pixel: Pixel) -> Lanes {
    u32x4_splat(u32::from_le_bytes(pixel))
}

#[inline]
fn multiply(a: Lanes, b: Lanes) -> Lanes {
    let divided = |product| {
        let rounded = u16x8_add(product, u16x8_splat(128));
        u16x8_shr(u16x8_add(rounded, u16x8_shr(rounded, 8)), 8)
    };
    u8x16_narrow_i16x8(
        divided(u16x8_extmul_low_u8x16(a, b)),
        divided(u16x8_extmul_high_u8x16(a, b)),
    )
}

#[inline]
fn behind(top: Lanes, under: Lanes) -> Lanes {
    let alpha = u8x16_shuffle::<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(top, top);
    multiply(under, v128_not(alpha))
}

#[inline]
fn add(a: Lanes, b: Lanes) -> Lanes {
    u8x16_add_sat(a, b)
}

#[inline]
fn key(top: Lanes, under: Lanes) -> Lanes {
    v128_bitselect(top, under, i32x4_shr(top, 31))
}
