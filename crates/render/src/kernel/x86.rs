//! The lane operations that SSE2, AVX2 and AVX-512 share but for their names.

macro_rules! x86_blit {
    (
        $feature:literal, $narrower:path,
        $set32:ident, $set16:ident, $and:ident, $or:ident, $xor:ident, $left:ident, $right:ident,
        $add16:ident, $add8:ident, $low:ident, $high:ident
    ) => {
        vector_blit!($feature, $narrower);

        #[target_feature(enable = $feature)]
        #[inline]
        fn splat(pixel: Pixel) -> Lanes {
            $set32(i32::from_le_bytes(pixel))
        }

        /// Scales the even and the odd bytes by factors held in 16-bit lanes.
        #[target_feature(enable = $feature)]
        #[inline]
        fn scale(bytes: Lanes, even_by: Lanes, odd_by: Lanes) -> Lanes {
            let scaled = |words, by| $high($add16($low(words, by), $set16(128)), $set16(257));
            let even = scaled($and(bytes, $set16(255)), even_by);
            $or(even, $left::<8>(scaled($right::<8>(bytes), odd_by)))
        }

        #[target_feature(enable = $feature)]
        #[inline]
        fn multiply(a: Lanes, b: Lanes) -> Lanes {
            scale(a, $and(b, $set16(255)), $right::<8>(b))
        }

        #[target_feature(enable = $feature)]
        #[inline]
        fn behind(top: Lanes, under: Lanes) -> Lanes {
            let rest = $xor(alpha_words(top), $set16(255));
            scale(under, rest, rest)
        }

        #[target_feature(enable = $feature)]
        #[inline]
        fn add(a: Lanes, b: Lanes) -> Lanes {
            $add8(a, b)
        }
    };
}
