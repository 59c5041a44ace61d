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
                    Op::Copy => each(blocks, |top, _| top),
                    Op::Key => each(blocks, |top, under| key(top, under)),
                    Op::Over => each(blocks, over),
                    Op::Tinted(tint) => {
                        let tint = splat(tint);
                        each(blocks, |top, under| over(multiply(top, tint), under));
                    }
                    Op::Add(tint) => {
                        let tint = splat(tint);
                        each(blocks, |top, under| add(multiply(top, tint), under));
                    }
                    Op::Reflect { tint, body } => {
                        let (tint, body) = (splat(tint), splat(body));
                        each(blocks, |top, under| over(multiply(top, tint), over(body, under)));
                    }
                }
            }
        }

        /// A row's last vector may overlap the one before it. It is blended before anything is
        /// stored, so the shared pixels come out the same twice and no masked store is needed.
        ///
        /// # Safety
        /// The blocks fit their slices and are at least `LANES` wide.
        #[target_feature(enable = $feature)]
        #[inline]
        unsafe fn each(blocks: &mut Blocks<'_>, blend: impl Fn(Lanes, Lanes) -> Lanes) {
            let (target, source) = (blocks.target.as_mut_ptr(), blocks.source.as_ptr());
            let (target_stride, source_stride) = (blocks.target_stride, blocks.source_stride);
            let (last, rows) = (blocks.width - LANES, 0..blocks.height);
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
            // Tiles and sprites are mostly one or two vectors wide, and need no inner loop.
            if last == 0 {
                for y in rows {
                    store(0, y, blended(0, y));
                }
            } else if last <= LANES {
                for y in rows {
                    let end = blended(last, y);
                    store(0, y, blended(0, y));
                    store(last, y, end);
                }
            } else {
                for y in rows {
                    let end = blended(last, y);
                    let mut x = 0;
                    while x < last {
                        store(x, y, blended(x, y));
                        x += LANES;
                    }
                    store(last, y, end);
                }
            }
        }
    };
}
