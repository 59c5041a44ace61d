//! What the workspace's tests share: outside files, a display, a browser, and a count of allocations.

mod allocator;
mod chromium;
mod firefox;
#[cfg(feature = "x11")]
mod x11;
mod xvfb;

use std::path::{Path, PathBuf};

pub use allocator::{CountingAllocator, allocations, live_bytes};
pub use chromium::{Chromium, Tab, serve, serve_with, wasm_cargo};
pub use firefox::Firefox;
#[cfg(feature = "x11")]
pub use x11::{Screenshot, X11Window};
pub use xvfb::Xvfb;

/// Says why a test cannot run here, and gives `None`. Under `CI` it fails the test instead.
pub fn skip<T>(reason: &str) -> Option<T> {
    let in_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
    assert!(!in_ci, "CI is set, so this test must run, but {reason}");
    // Straight to the stream, since the test runner hides what passing tests print.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let line = format!("skipped {test}: {reason}\n");
    let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    None
}

/// The folder of third-party levels and mask cases beside the checkout, or a [`skip`].
pub fn shared_dir() -> Option<PathBuf> {
    let beside_checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let shared = beside_checkout.map(|folder| folder.join("shared"));
    shared.filter(|folder| folder.join("corpus").is_dir()).or_else(|| skip("../shared is missing"))
}

/// The bytes of a font that a Debian package installs under `/usr/share/fonts`, or a [`skip`].
pub fn packaged_font(package: &str, path: &str) -> Option<Vec<u8>> {
    let bytes = std::fs::read(Path::new("/usr/share/fonts").join(path));
    bytes.ok().or_else(|| skip(&format!("the package {package} is not installed")))
}
