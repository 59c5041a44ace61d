//! Hands over to `host.py`, which loads pygame-ce and then runs this package's library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let name = format!("{DLL_PREFIX}bench_masks{DLL_SUFFIX}");
    let library = std::env::current_exe()?.with_file_name("deps").join(name);
    let status = bench_harness::python()
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/host.py"))
        .arg(library)
        // Otherwise the textbook loop's large copies would also pay for fresh pages each time.
        .envs(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"].map(|name| (name, "33554432")))
        .args(std::env::args_os().skip(1))
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
