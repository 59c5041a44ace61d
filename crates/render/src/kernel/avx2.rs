//! Eight pixels at a time, with AVX2.

use std::arch::x86_64::*;

type Lanes = __m256i;

x86_blit! {
    "avx2", super::sse2::blit,
    _mm256_set1_epi32, _mm256_set1_epi16, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
    _mm256_slli_epi16, _mm256_srli_epi16, _mm256_add_epi16, _mm256_adds_epu8,
    _mm256_mullo_epi16, _mm256_mulhi_epu16
}

/// Each pixel's alpha, in both of its 16-bit halves.
#[target_feature(enable = "avx2")]
#[inline]
fn alpha_words(pixels: Lanes) -> Lanes {
    let picks = _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(picks))
}

#[target_feature(enable = "avx2")]
#[inline]
fn key(top: Lanes, under: Lanes) -> Lanes {
    // A select would be compiled to a masked store, which is slow on many processors.
    _mm256_or_si256(top, _mm256_subs_epu8(under, _mm256_srai_epi32::<31>(top)))
}
