//! The blends and the loop over a block, written once for every vector width.
//!
//! # Safety
//! The processor has `V`'s instructions, and the blocks fit their slices.

use pixelpond_lanes::Pixels;

use super::{Blocks, Op, Pixel};

/// Defines a path's blit. Blocks narrower than one vector go to `$narrower`.
macro_rules! path {
    ($name:ident, $vector:ty, $feature:literal, $narrower:path) => {
        #[target_feature(enable = $feature)]
        pub(super) unsafe fn $name(op: Op, blocks: &mut Blocks<'_>) {
            let is_narrow = blocks.width < lanes::<$vector>();
            // SAFETY: the caller's promises are passed on, and the feature implies the narrower one.
            unsafe { if is_narrow { $narrower(op, blocks) } else { blit::<$vector>(op, blocks) } }
        }
    };
}

#[cfg(target_arch = "x86_64")]
path!(sse2, std::arch::x86_64::__m128i, "sse2", super::plain::blit);
#[cfg(target_arch = "x86_64")]
path!(avx2, std::arch::x86_64::__m256i, "avx2", sse2);
#[cfg(target_arch = "x86_64")]
path!(avx512, std::arch::x86_64::__m512i, "avx512bw", avx2);
#[cfg(target_arch = "aarch64")]
path!(neon, std::arch::aarch64::uint64x2_t, "neon", super::plain::blit);
#[cfg(target_arch = "wasm32")]
path!(wasm, std::arch::wasm32::v128, "simd128", super::plain::blit);

/// How many pixels a vector holds.
pub(super) const fn lanes<V: Pixels>() -> usize {
    V::BYTES / size_of::<Pixel>()
}

#[inline(always)]
pub(super) unsafe fn splat<V: Pixels>(pixel: Pixel) -> V {
    // SAFETY: the caller vouches for `V`.
    unsafe { V::splat(u64::from(u32::from_le_bytes(pixel)) * 0x1_0000_0001) }
}

#[inline(always)]
pub(super) unsafe fn over<V: Pixels>(top: V, under: V) -> V {
    // SAFETY: the caller vouches for `V`.
    unsafe { top.plus_bytes(under.behind(top)) }
}

/// The blocks are at least one vector wide.
#[inline(always)]
unsafe fn blit<V: Pixels>(op: Op, blocks: &mut Blocks<'_>) {
    // SAFETY: the caller's promises are passed on.
    unsafe {
        match op {
            Op::Copy => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, _| top,
            ),
            Op::Key => each::<V>(
                blocks,
                lanes::<V>() == 16,
                #[inline(always)]
                |top, under| top.keyed_over(under),
            ),
            Op::Over => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, under| over(top, under),
            ),
            Op::Tinted(tint) => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, under| over(top.multiply(splat(tint)), under),
            ),
            Op::Add(tint) => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, under| top.multiply(splat(tint)).plus_bytes(under),
            ),
            Op::Multiply => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, under| top.multiply(under),
            ),
            Op::Reflect { tint, body } => each::<V>(
                blocks,
                false,
                #[inline(always)]
                |top, under| over(top.multiply(splat(tint)), over(splat(body), under)),
            ),
        }
    }
}

/// A row's last vector may overlap the one before it. It is blended before anything is stored, so the
/// shared pixels come out the same twice and no masked store is needed. With `twice` it blends them a
/// second time instead. That is harmless for a key, and lets AVX-512 store under a mask without reading
/// the target.
///
/// The blocks are at least one vector wide.
#[inline(always)]
pub(super) unsafe fn each<V: Pixels>(
    blocks: &mut Blocks<'_>,
    twice: bool,
    blend: impl Fn(V, V) -> V + Copy,
) {
    // SAFETY: the caller's promises are passed on.
    unsafe {
        // Tiles and sprites are a few vectors wide. With a constant count, no inner loop is left.
        match (blocks.width - lanes::<V>()).div_ceil(lanes::<V>()) {
            0 => each_row(blocks, 0, twice, blend),
            1 => each_row(blocks, 1, twice, blend),
            3 => each_row(blocks, 3, twice, blend),
            count => each_row(blocks, count, twice, blend),
        }
    }
}

#[inline(always)]
unsafe fn each_row<V: Pixels>(
    blocks: &mut Blocks<'_>,
    before_last: usize,
    twice: bool,
    blend: impl Fn(V, V) -> V,
) {
    let Blocks { target_stride, source_stride, width, height, .. } = *blocks;
    let (target, source, last) =
        (blocks.target.as_mut_ptr(), blocks.source.as_ptr(), width - lanes::<V>());
    for y in 0..height {
        // SAFETY: `y < height`, and each vector ends within the width, so each access is in its slice.
        unsafe {
            let (under, top) = (target.add(y * target_stride), source.add(y * source_stride));
            let end = blend(V::load(top.add(last)), V::load(under.add(last)));
            for x in (0..before_last).map(|index| index * lanes::<V>()) {
                blend(V::load(top.add(x)), V::load(under.add(x))).store(under.add(x));
            }
            let end =
                if twice { blend(V::load(top.add(last)), V::load(under.add(last))) } else { end };
            end.store(under.add(last));
        }
    }
}
