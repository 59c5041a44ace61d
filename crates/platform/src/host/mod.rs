//! The desktop or the browser, and the window that it lends to the game.

mod window;

// Both hosts offer the same items, and the rest of the crate is written once against them.
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod system;

pub(crate) use system::{
    Speaker, Storage, ask_for_file, bundle, chosen_file, fail, log, now, offer_file, parameter,
};
pub use window::{Backend, TouchButton, Window, WindowError, WindowSettings, run};
