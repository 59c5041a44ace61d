//! The blends and the loop over a block, written once for every vector width.

/// Defines `blit` in a module that has the type `Lanes` and these operations on it:
///
/// - `splat`: one pixel in every place;
/// - `multiply`: `a * b / 255` for each byte;
/// - `behind`: each byte of `under` times `(255 - alpha of top) / 255`;
/// - `add`: the saturating sum of each byte;
/// - `key`: `top` where its alpha is 255, `under` where it is 0.
///
/// Blocks narrower than one vector go to `$narrower`.
#[allow(unused_macros)] // Some processors have only the plain path.
macro_rules! vector_blit {
    ($feature:literal, $narrower:path) => {
        use super::{Blocks, Op, Pixel};

        const LANES: usize = size_of::<Lanes>() / size_of::<Pixel>();

        /// # Safety
        /// The processor has the feature, and the blocks fit their slices.
        #[target_feature(enable = $feature)]
        pub(super) unsafe fn blit(op: Op, blocks: &mut Blocks<'_>) {
            let over = |top, under| add(top, behind(top, under));
            // SAFETY: the caller's promises are passed on; the feature implies the narrower one,
            // and `each` is reached only with a block at least one vector wide.
            unsafe {
                match op {
                    _ if blocks.width < LANES => $narrower(op, blocks),
                    Op::Copy => each::<false>(blocks, |top, _| top),
                    Op::Key => each::<{ LANES == 16 }>(blocks, |top, under| key(top, under)),
                    Op::Over => each::<false>(blocks, over),
                    Op::Tinted(tint) => {
                        let tint = splat(tint);
                        each::<false>(blocks, |top, under| over(multiply(top, tint), under));
                    }
                    Op::Add(tint) => {
                        let tint = splat(tint);
                        each::<false>(blocks, |top, under| add(multiply(top, tint), under));
                    }
                    Op::Multiply => each::<false>(blocks, |top, under| multiply(top, under)),
                    Op::Reflect { tint, body } => {
                        let (tint, body) = (splat(tint), splat(body));
                        each::<false>(blocks, |top, under| {
                            over(multiply(top, tint), over(body, under))
                        });
                    }
                }
            }
        }

        /// A row's last vector may overlap the one before it. It is blended before anything is
        /// stored, so the shared pixels come out the same twice and no masked store is needed.
        /// `TWICE` blends them a second time instead. That is harmless for a key, and lets AVX-512
        /// store under a mask without reading the target.
        ///
        /// # Safety
        /// The blocks fit their slices and are at least `LANES` wide.
        #[target_feature(enable = $feature)]
        #[inline]
        unsafe fn each<const TWICE: bool>(
            blocks: &mut Blocks<'_>,
            blend: impl Fn(Lanes, Lanes) -> Lanes,
        ) {
            let (target, source) = (blocks.target.as_mut_ptr(), blocks.source.as_ptr());
            let (target_stride, source_stride) = (blocks.target_stride, blocks.source_stride);
            let last = blocks.width - LANES;
            // SAFETY: below, `y < height` and `x + LANES <= width`, so each access is in its slice.
            let (blended, store) = unsafe {
                let under = move |x, y| target.add(y * target_stride + x).cast::<Lanes>();
                let top = move |x, y| source.add(y * source_stride + x).cast::<Lanes>();
                (
                    move |x: usize, y: usize| {
                        blend(top(x, y).read_unaligned(), under(x, y).read_unaligned())
                    },
                    move |x: usize, y: usize, lanes| under(x, y).write_unaligned(lanes),
                )
            };
            let each_row = |before_last: usize| {
                for y in 0..blocks.height {
                    let end = blended(last, y);
                    for x in (0..before_last).map(|index| index * LANES) {
                        store(x, y, blended(x, y));
                    }
                    store(last, y, if TWICE { blended(last, y) } else { end });
                }
            };
            // Tiles and sprites are a few vectors wide. With a constant count, no inner loop is left.
            match last.div_ceil(LANES) {
                0 => each_row(0),
                1 => each_row(1),
                3 => each_row(3),
                count => each_row(count),
            }
        }
    };
}
