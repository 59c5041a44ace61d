//! Four pixels at a time, on every x86-64 processor.

use std::arch::x86_64::*;

type Lanes = __m128i;

x86_blit! {
    "sse2", super::plain::blit,
    _mm_set1_epi32, _mm_set1_epi16, _mm_and_si128, _mm_or_si128, _mm_xor_si128,
    _mm_slli_epi16, _mm_srli_epi16, _mm_add_epi16, _mm_adds_epu8,
    _mm_mullo_epi16, _mm_mulhi_epu16
}

/// Each pixel's alpha, in both of its 16-bit halves.
#[target_feature(enable = "sse2")]
#[inline]
fn alpha_words(pixels: Lanes) -> Lanes {
    let alpha = _mm_srli_epi32::<24>(pixels);
    _mm_or_si128(alpha, _mm_slli_epi32::<16>(alpha))
}

#[target_feature(enable = "sse2")]
#[inline]
fn key(top: Lanes, under: Lanes) -> Lanes {
    _mm_or_si128(top, _mm_andnot_si128(_mm_srai_epi32::<31>(top), under))
}
