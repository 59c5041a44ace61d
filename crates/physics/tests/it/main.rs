//! Tests of the public API.

mod determinism;
mod extremes;
mod hero;
mod properties;
mod reference;
mod scenarios;
mod squares;
mod support;
mod terrain;
mod tuning;
