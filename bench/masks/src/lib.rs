//! Per-pixel collision beside pygame-ce and the textbook loop. `host.py` loads this library.

mod cases;
mod moving;
mod pygame;
mod shapes;
mod textbook;

use std::ffi::{CStr, c_char, c_int};

use bench_harness::Bench;
use pixelpond_mask::VectorPath;

use pygame::{NewMask, Pygame, Query, TimeBuild};

/// Runs the benchmarks, and gives the exit status.
///
/// # Safety
/// `arguments` is a C string with one argument a line. The rest is as `host.py` passes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn run_mask_benchmarks(
    arguments: *const c_char,
    overlap: Query,
    area: Query,
    new_mask: NewMask,
    time_build: TimeBuild,
) -> c_int {
    if let Err(error) = VectorPath::from_environment() {
        eprintln!("{error}");
        return 2;
    }
    // SAFETY: the caller gives a C string.
    let arguments = unsafe { CStr::from_ptr(arguments) }.to_string_lossy();
    let run = || {
        let bench = Bench::new(arguments.lines().map(String::from));
        bench.note(&format!("vector path: {}", VectorPath::current()));
        cases::run_all(&bench, &Pygame { overlap, area, new_mask, time_build });
    };
    std::panic::catch_unwind(run).is_err().into()
}
