//! Which vector instructions the kernels use.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use super::kernel;

/// A family of vector instructions. Every path gives the same answers; only the speed differs.
///
/// The fastest path that the processor has is chosen at the first query. The environment variable
/// `PIXELPOND_VECTOR_PATH`, set to a path's [name](Self::name), chooses another.
///
/// ```
/// use pixelpond_mask::VectorPath;
///
/// assert!(VectorPath::current().is_available());
/// println!("running on {}", VectorPath::current());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorPath {
    /// 64-bit integers, on any processor.
    Plain,
    /// 128 bits, on any x86-64.
    Sse2,
    /// 256 bits, on x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// 512 bits, on x86-64 with all of those and AVX-512 F, BW, VL and VPOPCNTDQ.
    Avx512,
    /// 128 bits, on 64-bit Arm.
    Neon,
    /// 128 bits, on WebAssembly built with `-C target-feature=+simd128`.
    WasmSimd,
}

/// A name that is not that of a [`VectorPath`] which this processor has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this processor has no vector path {name:?}. Set {} to one of: {}",
    VectorPath::VARIABLE,
    VectorPath::available().map(VectorPath::name).collect::<Vec<_>>().join(", ")
)]
pub struct NoSuchPath {
    name: String,
}

impl VectorPath {
    const VARIABLE: &str = "PIXELPOND_VECTOR_PATH";
    const ALL: [Self; 6] =
        [Self::Plain, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::WasmSimd];

    /// The path in use. It is always one that the processor has.
    #[inline]
    pub fn current() -> Self {
        kernel::current_path()
    }

    /// The paths that this processor has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(|path| path.is_available())
    }

    /// Whether this processor has this path.
    pub fn is_available(self) -> bool {
        kernel::is_available(self)
    }

    /// `plain`, `sse2`, `avx2`, `avx512`, `neon` or `wasm-simd`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::WasmSimd => "wasm-simd",
        }
    }

    /// The path that `PIXELPOND_VECTOR_PATH` names, if it is set and not blank.
    ///
    /// A query cannot fail, so it passes over a bad name. A program calls this to report one.
    pub fn from_environment() -> Result<Option<Self>, NoSuchPath> {
        let name = std::env::var_os(Self::VARIABLE).unwrap_or_default();
        let name = name.to_string_lossy();
        if name.trim().is_empty() { Ok(None) } else { name.parse().map(Some) }
    }

    /// Makes the whole process use this path.
    pub fn select(self) -> Result<(), NoSuchPath> {
        if kernel::select(self) { Ok(()) } else { Err(NoSuchPath { name: self.name().into() }) }
    }

    /// Calls `test` once on each available path, and then goes back to the one in use.
    ///
    /// The path is one setting for the whole process, so calls from several threads take turns,
    /// and `test` must not call this again.
    pub fn on_each(mut test: impl FnMut(Self)) {
        static TURN: Mutex<()> = Mutex::new(());
        struct Restore(VectorPath);
        impl Drop for Restore {
            fn drop(&mut self) {
                kernel::select(self.0);
            }
        }
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let _restore = Restore(Self::current());
        for path in Self::available() {
            kernel::select(path);
            test(path);
        }
    }

    /// The path to start on.
    pub(crate) fn preferred() -> Self {
        let asked = Self::from_environment().ok().flatten();
        asked.or_else(|| Self::available().last()).unwrap_or(Self::Plain)
    }
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for VectorPath {
    type Err = NoSuchPath;

    /// Finds an available path by its name, in any letter case.
    fn from_str(name: &str) -> Result<Self, NoSuchPath> {
        Self::available()
            .find(|path| path.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| NoSuchPath { name: name.into() })
    }
}
