//! Faults that people have reported against other engines, each with the right outcome.

mod moving_solids;
mod one_ways;
mod slopes;
mod solids;
