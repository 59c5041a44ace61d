//! The vector kernels, and the choice among them at run time.
//!
//! Each kernel is written once, over the [`Lanes`](pixelpond_lanes::Lanes) trait. `kernels!` compiles them
//! all for one family of instructions into a table of functions, and a query is one indirect call
//! through the table in use. This folder has all of the crate's `unsafe` code.

#![allow(unsafe_code)]

mod aligned;
mod any;
mod cells;
mod pack;
mod rows;
mod runs;

#[cfg(target_arch = "x86_64")]
mod x86;

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

pub(crate) use aligned::AlignedWords;

use crate::mask::summary::Class;
use crate::{Mask, Placed, VectorPath};

#[cfg(target_endian = "big")]
compile_error!("pixelpond-mask supports little-endian processors only");

/// The widest vector that needs no check at run time.
#[cfg(target_arch = "x86_64")]
type Baseline = std::arch::x86_64::__m128i;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
type Baseline = std::arch::aarch64::uint64x2_t;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
type Baseline = std::arch::wasm32::v128;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
type Baseline = u64;

/// A query about `a`, and `b` at `dx`, `dy` from it. The frames must meet: see [`meeting`].
type Query<T> = unsafe fn(a: &Mask, b: &Mask, dx: i32, dy: i32) -> T;

/// Every kernel, compiled for one path.
struct Kernels {
    /// `None` until a path has been chosen.
    path: Option<VectorPath>,
    /// For the smallest class a call would cost more than the test. So on vector paths this is 1,
    /// and that test is done in the caller, with the [`Baseline`] vectors.
    first_called_class: usize,
    overlaps: [Query<bool>; Class::COUNT],
    overlaps_many: unsafe fn(Placed<'_>, &[Placed<'_>]) -> u64,
    small_on_large: Query<bool>,
    area: [Query<u32>; Class::COUNT],
    pack_rgba: unsafe fn(&mut Mask, &[u8], usize, u8),
    pack_alpha: unsafe fn(&mut Mask, &[u8], usize, u8),
}

/// Compiles the kernels for a path. `$wide` is its widest vector, and `$short` its widest of at
/// most 32 bytes.
macro_rules! kernels {
    ($path:ident, $wide:ty, $short:ty $(, $features:literal)?) => {{
        use $crate::Mask;
        use $crate::mask::kernel::{Kernels, any, pack, rows};

        macro_rules! query {
            ($answer:ty, $kernel:expr, $finish:expr) => {{
                $(#[target_feature(enable = $features)])?
                unsafe fn entry(a: &Mask, b: &Mask, dx: i32, dy: i32) -> $answer {
                    // SAFETY: the table's caller upholds what every kernel needs.
                    $finish(unsafe { $kernel(a, b, dx, dy) })
                }
                entry as $crate::mask::kernel::Query<$answer>
            }};
        }
        $(#[target_feature(enable = $features)])?
        unsafe fn pack<const SIZE: usize>(mask: &mut Mask, bytes: &[u8], stride: usize, alpha: u8) {
            // SAFETY: the table is used only where the processor has this path.
            unsafe { pack::picture::<$wide, SIZE>(mask, bytes, stride, alpha) }
        }
        $(#[target_feature(enable = $features)])?
        unsafe fn overlaps_many(own: $crate::Placed<'_>, others: &[$crate::Placed<'_>]) -> u64 {
            // SAFETY: the table is used only where the processor has this path.
            unsafe { any::of_many::<$wide, $short>(own, others) }
        }
        Kernels {
            overlaps_many,
            path: Some($crate::VectorPath::$path),
            first_called_class: (size_of::<$wide>() > size_of::<u64>()) as usize,
            overlaps: $crate::mask::summary::Class::table([
                query!(bool, any::of_class::<$wide, $short, { any::UP_TO_16 }>, bool::from),
                query!(bool, any::of_class::<$wide, $short, { any::UP_TO_32 }>, bool::from),
                query!(bool, any::of_class::<$wide, $short, { any::UP_TO_64 }>, bool::from),
                query!(bool, any::of_class::<$wide, $short, { any::UP_TO_128 }>, bool::from),
                query!(bool, any::of_class::<$wide, $short, { any::LARGER }>, bool::from),
            ]),
            small_on_large: query!(bool, rows::small_on_large::<$wide>, bool::from),
            area: $crate::mask::summary::Class::table([
                query!(u32, rows::narrow::<$short, true, 16>, u32::from),
                query!(u32, rows::narrow::<$wide, true, 32>, u32::from),
                query!(u32, rows::up_to_64::<$wide, true>, u32::from),
                query!(u32, rows::area::<$wide>, u32::from),
                query!(u32, rows::area::<$wide>, u32::from),
            ]),
            pack_rgba: pack::<4>,
            pack_alpha: pack::<1>,
        }
    }};
}
#[cfg(target_arch = "x86_64")]
use kernels;

static PLAIN: Kernels = kernels!(Plain, u64, u64);
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
static NEON: Kernels = kernels!(Neon, Baseline, Baseline);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
static WASM_SIMD: Kernels = kernels!(WasmSimd, Baseline, Baseline);

/// The table at the start. Its entries choose a path and ask again, so later calls check nothing.
static UNCHOSEN: Kernels = Kernels {
    path: None,
    first_called_class: 0,
    overlaps: [|a, b, dx, dy| choose_then(|| overlaps(a.at(0, 0), b.at(dx, dy))); Class::COUNT],
    overlaps_many: |own, others| choose_then(|| overlaps_many(own, others)),
    small_on_large: |a, b, dx, dy| choose_then(|| overlaps(a.at(0, 0), b.at(dx, dy))),
    area: [|a, b, dx, dy| choose_then(|| area(a.at(0, 0), b.at(dx, dy))); Class::COUNT],
    pack_rgba: |mask, bytes, stride, alpha| choose_then(|| pack_rgba(mask, bytes, stride, alpha)),
    pack_alpha: |mask, bytes, stride, alpha| choose_then(|| pack_alpha(mask, bytes, stride, alpha)),
};

/// Points at `UNCHOSEN`, or at a table from [`table_of`].
static IN_USE: AtomicPtr<Kernels> = AtomicPtr::new(ptr::from_ref(&UNCHOSEN).cast_mut());

#[inline]
fn in_use() -> &'static Kernels {
    // SAFETY: only addresses of immutable statics are ever stored.
    unsafe { &*IN_USE.load(Relaxed) }
}

/// A path's table, if this processor can run it.
fn table_of(path: VectorPath) -> Option<&'static Kernels> {
    match path {
        VectorPath::Plain => Some(&PLAIN),
        #[cfg(target_arch = "x86_64")]
        VectorPath::Sse2 | VectorPath::Avx2 | VectorPath::Avx512 => x86::table_of(path),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        VectorPath::Neon => Some(&NEON),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        VectorPath::WasmSimd => Some(&WASM_SIMD),
        _ => None,
    }
}

#[cold]
fn choose_then<T>(retry: impl FnOnce() -> T) -> T {
    let table = table_of(VectorPath::preferred()).unwrap_or(&PLAIN);
    let (unchosen, table) = (ptr::from_ref(&UNCHOSEN).cast_mut(), ptr::from_ref(table).cast_mut());
    // If another thread has selected a path meanwhile, that one stands.
    let _ = IN_USE.compare_exchange(unchosen, table, Relaxed, Relaxed);
    retry()
}

pub(crate) fn is_available(path: VectorPath) -> bool {
    table_of(path).is_some()
}

/// Switches to `path`, unless the processor lacks it.
pub(crate) fn select(path: VectorPath) -> bool {
    table_of(path).map(|table| IN_USE.store(ptr::from_ref(table).cast_mut(), Relaxed)).is_some()
}

#[inline]
pub(crate) fn current_path() -> VectorPath {
    in_use().path.unwrap_or_else(|| choose_then(current_path))
}

/// The rectangle test: `b`'s offset from `a`, if `-b.width < dx < a.width` and likewise for `dy`.
#[inline(always)]
pub(crate) fn meeting(a: Placed<'_>, b: Placed<'_>) -> Option<(i32, i32)> {
    // One comparison for both sides of an axis: which side a far sprite is on cannot be predicted.
    let meet = |offset: i64, a: u32, b: u32| {
        ((offset + i64::from(b) - 1) as u64) < (a + b).saturating_sub(1).into()
    };
    let ((dx, dy), a, b) = (a.local(b.position()), a.mask(), b.mask());
    (meet(dx, a.width, b.width) && meet(dy, a.height, b.height)).then_some((dx as i32, dy as i32))
}

#[inline(always)]
fn ask<T: Default>(table: &[Query<T>; Class::COUNT], a: Placed<'_>, b: Placed<'_>) -> T {
    let Some((dx, dy)) = meeting(a, b) else { return T::default() };
    let (a, b) = (a.mask(), b.mask());
    // SAFETY: the table in use is one that the processor can run, the frames meet, and neither
    // mask is of a larger class than the kernel.
    unsafe { table[a.class as usize | b.class as usize](a, b, dx, dy) }
}

#[inline(always)]
pub(crate) fn overlaps(a: Placed<'_>, b: Placed<'_>) -> bool {
    let table = in_use();
    if a.mask().class as usize | b.mask().class as usize >= table.first_called_class {
        return ask(&table.overlaps, a, b);
    }
    let (dx, dy) = a.local(b.position());
    // SAFETY: every processor of the target has `Baseline`, both masks are of the smallest class,
    // and the rectangle test leaves only offsets from -15 to 16.
    ((dx + 15) | (dy + 15)) as u64 <= 31
        && rows::any(unsafe {
            rows::narrow::<Baseline, false, 16>(a.mask(), b.mask(), dx as i32, dy as i32)
        })
}

/// A bit for each of at most 64 `others`.
#[inline]
pub(crate) fn overlaps_many(own: Placed<'_>, others: &[Placed<'_>]) -> u64 {
    // SAFETY: the table in use is one that the processor can run.
    unsafe { (in_use().overlaps_many)(own, others) }
}

#[inline(always)]
pub(crate) fn area(a: Placed<'_>, b: Placed<'_>) -> u32 {
    ask(&in_use().area, a, b)
}

/// Writes the words of `mask` from RGBA rows that are `stride` bytes apart: solid where alpha is
/// above `alpha`.
pub(crate) fn pack_rgba(mask: &mut Mask, bytes: &[u8], stride: usize, alpha: u8) {
    // SAFETY: the table in use is one that the processor can run.
    unsafe { (in_use().pack_rgba)(mask, bytes, stride, alpha) }
}

/// [`pack_rgba`] for pixels that are one byte of alpha.
pub(crate) fn pack_alpha(mask: &mut Mask, bytes: &[u8], stride: usize, alpha: u8) {
    // SAFETY: the table in use is one that the processor can run.
    unsafe { (in_use().pack_alpha)(mask, bytes, stride, alpha) }
}
