//! Compiles and runs the Rust samples of the README and `docs/`, as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
