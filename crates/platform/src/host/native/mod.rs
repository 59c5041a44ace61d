//! The desktop host: Linux, Windows and macOS.

mod event_loop;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod screen;
mod software;
mod storage;

#[cfg_attr(target_os = "linux", path = "pads_evdev.rs")]
#[cfg_attr(any(target_os = "windows", target_os = "macos"), path = "pads_gilrs.rs")]
mod pads;

#[cfg_attr(target_os = "linux", path = "output_alsa.rs")]
#[cfg_attr(any(target_os = "windows", target_os = "macos"), path = "output_cpal.rs")]
mod output;
mod speaker;

use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(crate) use event_loop::run;
pub(crate) use screen::Screen;
pub(crate) use speaker::Speaker;
pub(crate) use storage::Storage;

pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub(crate) fn log(message: &str) {
    // A closed standard error must not end the game, as `eprintln!` would.
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub(crate) fn bundle() -> Option<Vec<u8>> {
    None
}

pub(crate) fn parameter(_name: &str) -> Option<String> {
    None
}

pub(crate) fn offer_file(_name: &str, _bytes: &[u8]) {}

pub(crate) fn ask_for_file() {}

pub(crate) fn chosen_file() -> Option<Vec<u8>> {
    None
}

pub(crate) fn fail(message: &str) {
    log(message);
}
