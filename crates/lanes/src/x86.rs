//! SSE2, AVX2 and AVX-512.
//!
//! A shift by a count too large for the lane gives zero here. A negative count is such a count, so
//! a shift by a signed count is two shifts, of which at most one leaves anything.

use std::arch::x86_64::*;

use crate::{Lanes, Pixels};

impl Lanes for __m128i {
    const BYTES: usize = 16;

    intrinsics! {
        fn load<T>(from: *const T) -> Self { _mm_loadu_si128(from.cast()) }
        fn splat(word: u64) -> Self { _mm_set1_epi64x(word as i64) }
        fn and(self, other: Self) -> Self { _mm_and_si128(self, other) }
        fn or(self, other: Self) -> Self { _mm_or_si128(self, other) }
        fn add(self, other: Self) -> Self { _mm_add_epi64(self, other) }
        fn shr(self, count: u32) -> Self { _mm_srl_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn shl(self, count: u32) -> Self { _mm_sll_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn slide_16(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm_sll_epi16(self, up).or(_mm_srl_epi16(self, down))
        }
        fn slide_32(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm_sll_epi32(self, up).or(_mm_srl_epi32(self, down))
        }
        fn count_ones(self) -> Self {
            let pairs = _mm_sub_epi64(self, _mm_srli_epi64::<1>(self).and(_mm_set1_epi8(0x55)));
            let low = _mm_set1_epi8(0x33);
            let nibbles = pairs.and(low).add(_mm_srli_epi64::<2>(pairs).and(low));
            let bytes = nibbles.add(_mm_srli_epi64::<4>(nibbles)).and(_mm_set1_epi8(0x0f));
            _mm_sad_epu8(bytes, _mm_setzero_si128())
        }
        fn sum(self) -> u32 { _mm_cvtsi128_si32(self.add(_mm_unpackhi_epi64(self, self))) as u32 }
        fn any(self) -> u32 { self.nonzero_bytes() as u32 }
        fn nonzero_bytes(self) -> u64 {
            _mm_movemask_epi8(_mm_cmpeq_epi8(self, _mm_setzero_si128())) as u64 ^ 0xffff
        }
        fn less_bytes(self, other: Self) -> Self { _mm_subs_epu8(self, other) }
        fn plus_bytes(self, other: Self) -> Self { _mm_adds_epu8(self, other) }
        fn least_bytes(self, other: Self) -> Self { _mm_min_epu8(self, other) }
        fn most_bytes(self, other: Self) -> Self { _mm_max_epu8(self, other) }
        fn load_alphas(from: *const u8) -> Self {
            let a = _mm_srli_epi32::<24>(Self::load(from));
            let b = _mm_srli_epi32::<24>(Self::load(from.add(16)));
            let c = _mm_srli_epi32::<24>(Self::load(from.add(32)));
            let d = _mm_srli_epi32::<24>(Self::load(from.add(48)));
            _mm_packus_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))
        }
    }
}

impl Lanes for __m256i {
    const BYTES: usize = 32;

    intrinsics! {
        fn load<T>(from: *const T) -> Self { _mm256_loadu_si256(from.cast()) }
        fn splat(word: u64) -> Self { _mm256_set1_epi64x(word as i64) }
        fn and(self, other: Self) -> Self { _mm256_and_si256(self, other) }
        fn or(self, other: Self) -> Self { _mm256_or_si256(self, other) }
        fn add(self, other: Self) -> Self { _mm256_add_epi64(self, other) }
        fn shr(self, count: u32) -> Self { _mm256_srl_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn shl(self, count: u32) -> Self { _mm256_sll_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn shr_16(self, count: u32) -> Self {
            _mm256_srl_epi16(self, _mm_cvtsi32_si128(count as i32))
        }
        fn slide_16(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm256_sll_epi16(self, up).or(_mm256_srl_epi16(self, down))
        }
        fn slide_32(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm256_sll_epi32(self, up).or(_mm256_srl_epi32(self, down))
        }
        fn count_ones(self) -> Self {
            let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (table, nibble) = (_mm256_broadcastsi128_si256(ones_in_nibble), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(table, self.and(nibble));
            let high = _mm256_shuffle_epi8(table, _mm256_srli_epi64::<4>(self).and(nibble));
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        }
        fn sum(self) -> u32 {
            _mm256_castsi256_si128(self).add(_mm256_extracti128_si256::<1>(self)).sum()
        }
        fn any(self) -> u32 { self.nonzero_bytes() as u32 }
        fn nonzero_bytes(self) -> u64 {
            (!_mm256_movemask_epi8(_mm256_cmpeq_epi8(self, _mm256_setzero_si256())) as u32).into()
        }
        fn less_bytes(self, other: Self) -> Self { _mm256_subs_epu8(self, other) }
        fn plus_bytes(self, other: Self) -> Self { _mm256_adds_epu8(self, other) }
        fn least_bytes(self, other: Self) -> Self { _mm256_min_epu8(self, other) }
        fn most_bytes(self, other: Self) -> Self { _mm256_max_epu8(self, other) }
        fn load_alphas(from: *const u8) -> Self {
            // Blending four shuffles, since the compiler makes scalar code of the packing way.
            let alphas = _mm256_set1_epi32(0x0f0b_0703);
            let a = _mm256_shuffle_epi8(Self::load(from), alphas);
            let b = _mm256_shuffle_epi8(Self::load(from.add(32)), alphas);
            let c = _mm256_shuffle_epi8(Self::load(from.add(64)), alphas);
            let d = _mm256_shuffle_epi8(Self::load(from.add(96)), alphas);
            let (low, high) = (_mm256_blend_epi32::<0xaa>(a, b), _mm256_blend_epi32::<0xaa>(c, d));
            let packed = _mm256_blend_epi32::<0xcc>(low, high);
            _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
        }
    }
}

impl Lanes for __m512i {
    const BYTES: usize = 64;

    intrinsics! {
        fn load<T>(from: *const T) -> Self { _mm512_loadu_si512(from.cast()) }
        fn splat(word: u64) -> Self { _mm512_set1_epi64(word as i64) }
        fn and(self, other: Self) -> Self { _mm512_and_si512(self, other) }
        fn or(self, other: Self) -> Self { _mm512_or_si512(self, other) }
        fn add(self, other: Self) -> Self { _mm512_add_epi64(self, other) }
        fn shr(self, count: u32) -> Self { _mm512_srl_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn shl(self, count: u32) -> Self { _mm512_sll_epi64(self, _mm_cvtsi32_si128(count as i32)) }
        fn slide_16(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm512_sll_epi16(self, up).or(_mm512_srl_epi16(self, down))
        }
        fn slide_32(self, count: i32) -> Self {
            let (up, down) = (_mm_cvtsi32_si128(count), _mm_cvtsi32_si128(-count));
            _mm512_sll_epi32(self, up).or(_mm512_srl_epi32(self, down))
        }
        fn count_ones(self) -> Self { _mm512_popcnt_epi64(self) }
        fn sum(self) -> u32 { _mm512_reduce_add_epi64(self) as u32 }
        fn any(self) -> u32 { _mm512_test_epi32_mask(self, self).into() }
        fn nonzero_bytes(self) -> u64 { _mm512_test_epi8_mask(self, self) }
        fn less_bytes(self, other: Self) -> Self { _mm512_subs_epu8(self, other) }
        fn plus_bytes(self, other: Self) -> Self { _mm512_adds_epu8(self, other) }
        fn least_bytes(self, other: Self) -> Self { _mm512_min_epu8(self, other) }
        fn most_bytes(self, other: Self) -> Self { _mm512_max_epu8(self, other) }
        fn load_alphas(from: *const u8) -> Self {
            let a = _mm512_srli_epi32::<24>(Self::load(from));
            let b = _mm512_srli_epi32::<24>(Self::load(from.add(64)));
            let c = _mm512_srli_epi32::<24>(Self::load(from.add(128)));
            let d = _mm512_srli_epi32::<24>(Self::load(from.add(192)));
            let packed = _mm512_packus_epi16(_mm512_packs_epi32(a, b), _mm512_packs_epi32(c, d));
            let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
            _mm512_permutexvar_epi32(order, packed)
        }
    }
}

/// The three differ in little but their names. `$alpha` puts a pixel's alpha in both of its halves.
macro_rules! pixels {
    (
        $vector:ty, $set16:ident, $xor:ident, $left:ident, $right:ident, $add16:ident, $low:ident, $high:ident,
        alpha: |$pixels:ident| $alpha:expr, key: |$top:ident, $under:ident| $key:expr
    ) => {
        const _: () = {
            /// Scales the even and the odd bytes by factors held in 16-bit lanes.
            #[inline(always)]
            unsafe fn scale(bytes: $vector, even_by: $vector, odd_by: $vector) -> $vector {
                // SAFETY: the caller promises the instructions.
                unsafe {
                    let even = $add16($low(bytes.and($set16(255)), even_by), $set16(128));
                    let odd = $add16($low($right::<8>(bytes), odd_by), $set16(128));
                    $high(even, $set16(257)).or($left::<8>($high(odd, $set16(257))))
                }
            }

            impl Pixels for $vector {
                intrinsics! {
                    fn store<T>(self, to: *mut T) -> () { to.cast::<Self>().write_unaligned(self) }
                    fn multiply(self, other: Self) -> Self {
                        scale(self, other.and($set16(255)), $right::<8>(other))
                    }
                    fn behind(self, $pixels: Self) -> Self {
                        let rest = $xor($alpha, $set16(255));
                        scale(self, rest, rest)
                    }
                    fn keyed_over(self, $under: Self) -> Self {
                        let $top = self;
                        $key
                    }
                }
            }
        };
    };
}

const ALPHAS: [i8; 16] = [3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1];

pixels! {
    __m128i, _mm_set1_epi16, _mm_xor_si128, _mm_slli_epi16, _mm_srli_epi16, _mm_add_epi16,
    _mm_mullo_epi16, _mm_mulhi_epu16,
    alpha: |top| _mm_srli_epi32::<24>(top).or(_mm_slli_epi32::<16>(_mm_srli_epi32::<24>(top))),
    key: |top, under| top.or(_mm_andnot_si128(_mm_srai_epi32::<31>(top), under))
}

pixels! {
    __m256i, _mm256_set1_epi16, _mm256_xor_si256, _mm256_slli_epi16, _mm256_srli_epi16,
    _mm256_add_epi16, _mm256_mullo_epi16, _mm256_mulhi_epu16,
    alpha: |top| _mm256_shuffle_epi8(top, _mm256_broadcastsi128_si256(__m128i::load(&ALPHAS))),
    // A select would be compiled to a masked store, which is slow on many processors.
    key: |top, under| top.or(under.less_bytes(_mm256_srai_epi32::<31>(top)))
}

pixels! {
    __m512i, _mm512_set1_epi16, _mm512_xor_si512, _mm512_slli_epi16, _mm512_srli_epi16,
    _mm512_add_epi16, _mm512_mullo_epi16, _mm512_mulhi_epu16,
    alpha: |top| _mm512_shuffle_epi8(top, _mm512_broadcast_i32x4(__m128i::load(&ALPHAS))),
    // This compiles to a masked store, which is fast at this width and never reads the target.
    key: |top, under| _mm512_mask_blend_epi32(_mm512_test_epi32_mask(top, top), under, top)
}
