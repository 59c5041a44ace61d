//! The platform layer from outside: its pure parts, a real window, and a real browser.

#[cfg(target_os = "linux")]
mod browser;
mod clock;
mod controls;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod picture;
#[cfg(target_os = "linux")]
#[path = "probe/game.rs"]
mod probe;
mod saves;
mod sound;

use std::path::{Path, PathBuf};

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("platform").join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
