//! The inner loops: one block of pixels blended onto another, on each vector path.
//!
//! `plain` defines the bytes, and `vector` gives the same ones many at a time.
#![allow(unsafe_code)]

pub(crate) mod plain;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod vector;
#[cfg(target_arch = "x86_64")]
mod water;

use pixelpond_mask::VectorPath;

/// Red, green, blue and alpha, with the colour already multiplied by the alpha.
pub(crate) type Pixel = [u8; 4];

/// How a source pixel changes the pixel under it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Copy,
    /// `Over`, for a source whose every alpha is 0 or 255.
    Key,
    Over,
    /// The source is multiplied by this, then laid over.
    Tinted(Pixel),
    /// The source is multiplied by this, then added.
    Add(Pixel),
    /// The target is multiplied by the source.
    Multiply,
    /// `body` is laid over the target, then the source multiplied by `tint`.
    Reflect {
        tint: Pixel,
        body: Pixel,
    },
}

/// Two blocks of the same size, each starting at the start of its slice.
pub(crate) struct Blocks<'a> {
    pub target: &'a mut [Pixel],
    pub target_stride: usize,
    pub source: &'a [Pixel],
    pub source_stride: usize,
    pub width: usize,
    pub height: usize,
}

impl Blocks<'_> {
    fn fit_their_slices(&self) -> bool {
        let fits = |len: usize, stride: usize| {
            let last_row = (self.height - 1).saturating_mul(stride);
            last_row.saturating_add(self.width) <= len
        };
        fits(self.target.len(), self.target_stride) && fits(self.source.len(), self.source_stride)
    }
}

/// The blit of one vector path, which this processor is known to have.
#[derive(Clone, Copy)]
pub(crate) struct Kernel(unsafe fn(Op, &mut Blocks<'_>));

impl Kernel {
    pub fn current() -> Self {
        Self::of(VectorPath::current())
    }

    fn of(path: VectorPath) -> Self {
        Self(match path {
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx512 if is_x86_feature_detected!("avx512bw") => vector::avx512,
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx512 | VectorPath::Avx2 if is_x86_feature_detected!("avx2") => {
                water::blit
            }
            #[cfg(target_arch = "x86_64")]
            VectorPath::Sse2 => vector::sse2,
            #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
            VectorPath::Neon => vector::neon,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            VectorPath::WasmSimd => vector::wasm,
            _ => plain::blit,
        })
    }

    #[inline]
    pub fn blit(self, op: Op, mut blocks: Blocks<'_>) {
        if blocks.width == 0 || blocks.height == 0 {
            return;
        }
        assert!(blocks.fit_their_slices());
        // SAFETY: `of` chose a function that this processor can run, and the blocks fit.
        unsafe { (self.0)(op, &mut blocks) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(kernel: Kernel, op: Op, source: &[Pixel], under: &[Pixel], width: usize) -> Vec<Pixel> {
        let mut result = under.to_vec();
        let (target, height) = (&mut result[..], under.len() / 256);
        kernel.blit(
            op,
            Blocks { target, target_stride: 256, source, source_stride: 256, width, height },
        );
        result
    }

    #[test]
    fn water_over_opaque_pixels_gives_the_plain_bytes_for_every_tint() {
        let ramp: Vec<Pixel> = (0..=255).map(|c| [c, !c, c / 2, 255]).collect();
        for c in 0..=255 {
            let op = Op::Reflect { tint: [c, c / 2, c / 3, c], body: [c / 2, !c, 0, !c] };
            let expected = run(Kernel(plain::blit), op, &ramp, &ramp, 256);
            VectorPath::available().for_each(|path| {
                assert!(run(Kernel::of(path), op, &ramp, &ramp, 256) == expected, "{c} on {path:?}")
            });
        }
    }

    #[test]
    fn every_path_gives_the_plain_bytes_for_every_pair_of_values_and_every_width() {
        let soft: Vec<Pixel> =
            (0..=u16::MAX).map(u16::to_le_bytes).map(|[c, a]| [c.min(a), a / 2, a, a]).collect();
        let hard: Vec<Pixel> = soft
            .iter()
            .map(|p| if p[0] % 3 == 0 { [0; 4] } else { [p[0], 7, p[2], 255] })
            .collect();
        let under: Vec<Pixel> =
            (0..=u16::MAX).map(u16::to_le_bytes).map(|[c, a]| [c, !c, a, c ^ a]).collect();
        let (tint, body) = ([200, 3, 90, 201], [10, 40, 77, 130]);
        let ops =
            [Op::Over, Op::Tinted(tint), Op::Add(tint), Op::Multiply, Op::Reflect { tint, body }];
        let opaque: Vec<Pixel> = soft.iter().map(|p| [p[0], p[3], !p[3], 255]).collect();
        let others = [(Op::Copy, &soft), (Op::Key, &hard), (Op::Reflect { tint, body }, &opaque)];
        let cases = ops.map(|op| (op, &soft)).into_iter().chain(others);
        for (op, source) in cases {
            for width in (0..70).chain([255, 256]) {
                let expected = run(Kernel(plain::blit), op, source, &under, width);
                for path in VectorPath::available() {
                    let got = run(Kernel::of(path), op, source, &under, width);
                    assert!(got == expected, "{op:?}, width {width}, on {path:?}");
                }
            }
        }
    }
}
