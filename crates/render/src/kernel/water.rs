//! A quicker way to lay a reflection with AVX2.

use std::arch::x86_64::*;

use pixelpond_lanes::Pixels;

use super::vector::{self, each, over, splat};
use super::{Blocks, Op};

/// For each byte `c`, the factor with which one rounding multiply gives exactly `x * c / 255`.
static FACTORS: [i16; 256] = {
    let (mut table, mut c) = ([0; 256], 0);
    while c < 256 {
        let (mut factor, mut x) = ((c * 32768 / 255 - 1) * (c > 0) as i32, 0);
        while x < 256 {
            let is_exact = (x * factor + 0x4000) >> 15 == (x * c + 127) / 255;
            (factor, x) = if is_exact { (factor, x + 1) } else { (factor + 1, 0) };
        }
        table[c as usize] = factor as i16;
        c += 1;
    }
    table
};

/// As the usual blit, but water that mirrors opaque pixels takes half the work, as all its factors are known.
///
/// # Safety
/// The processor has AVX2, and the blocks fit their slices.
#[target_feature(enable = "avx2")]
pub(super) unsafe fn blit(op: Op, blocks: &mut Blocks<'_>) {
    let (Op::Reflect { tint, body }, 8..) = (op, blocks.width) else {
        // SAFETY: the caller's promises are passed on.
        return unsafe { vector::avx2(op, blocks) };
    };
    let words = |low: i32, high: i32| _mm256_set1_epi32(low | high << 16);
    let factors = |low: u8, high: u8| {
        words(FACTORS[usize::from(low)].into(), FACTORS[usize::from(high)].into())
    };
    let (through_body, through_top) = (factors(!body[3], !body[3]), factors(!tint[3], !tint[3]));
    let tints = [factors(tint[0], tint[2]), factors(tint[1], tint[3])];
    let bodies = [words(body[0].into(), body[2].into()), words(body[1].into(), body[3].into())];
    let (low_bytes, alphas) = (_mm256_set1_epi16(255), _mm256_set1_epi32(0xff << 24));
    let halves = |pixels| [_mm256_and_si256(pixels, low_bytes), _mm256_srli_epi16::<8>(pixels)];
    let blend = |top, under| {
        if _mm256_testc_si256(top, alphas) == 0 {
            // SAFETY: the processor has AVX2.
            return unsafe { over(Pixels::multiply(top, splat(tint)), over(splat(body), under)) };
        }
        let (top, under) = (halves(top), halves(under));
        let half = |it: usize| {
            let water = _mm256_adds_epu8(bodies[it], _mm256_mulhrs_epi16(under[it], through_body));
            _mm256_adds_epu8(
                _mm256_mulhrs_epi16(top[it], tints[it]),
                _mm256_mulhrs_epi16(water, through_top),
            )
        };
        _mm256_or_si256(half(0), _mm256_slli_epi16::<8>(half(1)))
    };
    // SAFETY: the caller's promises are passed on, and the block is at least one vector wide.
    unsafe { each(blocks, false, blend) }
}
