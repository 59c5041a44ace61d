//! The real program: its commands with no display, and its window.
#![cfg(feature = "player")]

mod program;
#[cfg(target_os = "linux")]
mod window;
