//! Sixteen pixels at a time, with AVX-512.

use std::arch::x86_64::*;

type Lanes = __m512i;

x86_blit! {
    "avx512bw", super::avx2::blit,
    _mm512_set1_epi32, _mm512_set1_epi16, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
    _mm512_slli_epi16, _mm512_srli_epi16, _mm512_add_epi16, _mm512_adds_epu8,
    _mm512_mullo_epi16, _mm512_mulhi_epu16
}

/// Each pixel's alpha, in both of its 16-bit halves.
#[target_feature(enable = "avx512bw")]
#[inline]
fn alpha_words(pixels: Lanes) -> Lanes {
    let picks = _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    _mm512_shuffle_epi8(pixels, _mm512_broadcast_i32x4(picks))
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn key(top: Lanes, under: Lanes) -> Lanes {
    // This compiles to a masked store, which is fast at this width and never reads the target.
    _mm512_mask_blend_epi32(_mm512_test_epi32_mask(top, top), under, top)
}
