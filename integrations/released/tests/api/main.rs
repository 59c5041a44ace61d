//! The public API of the release, which must still compile.

#[allow(unused, irrefutable_let_patterns, clippy::all, reason = "generated, and never run")]
#[rustfmt::skip]
mod pins;
