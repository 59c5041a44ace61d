//! The three x86-64 paths: SSE2, AVX2 and AVX-512.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use super::{Kernels, kernels};
use crate::VectorPath;

static SSE2: Kernels = kernels!(Sse2, __m128i, __m128i);
static AVX2: Kernels = kernels!(Avx2, __m256i, __m256i, "avx2,bmi1,bmi2,lzcnt,popcnt");
static AVX512: Kernels = kernels!(
    Avx512,
    __m512i,
    __m256i,
    "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512vpopcntdq"
);

pub(super) fn table_of(path: VectorPath) -> Option<&'static Kernels> {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    let avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq");
    match path {
        VectorPath::Sse2 => Some(&SSE2),
        VectorPath::Avx2 if avx2 => Some(&AVX2),
        VectorPath::Avx512 if avx2 && avx512 => Some(&AVX512),
        _ => None,
    }
}
