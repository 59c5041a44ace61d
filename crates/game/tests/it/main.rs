//! The ready-made rules and recordings, through the public API.

mod actors;
mod built_in;
mod cube;
mod cuboc;
mod hero;
mod pieces;
mod recordings;
mod run;
mod search;
mod soak;
mod stage;
mod story;
