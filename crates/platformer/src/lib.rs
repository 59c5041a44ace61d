//! A whole platformer that needs only a level, in which everything that acts is an actor and hits
//! by its pixels.
//!
//! [`Platformer`] is the game. `[actors]` in `pixelpond.toml` adds enemies, shots and swings with no
//! code, and a [`Mechanic`] adds anything else.

// `pool` holds the actors, `game` is what all of them share, and `kinds` has a file for each sort.
mod explore;
mod game;
mod hash;
mod kinds;
mod mark;
mod mechanic;
mod names;
mod pool;
mod rules;
mod stats;
mod track;
mod units;
mod world;

pub use game::{Actor, ActorMut, Cause, Harm, Platformer};
pub use mechanic::{Mechanic, With};
pub use pool::{ActorId, Target};
pub use stats::Team;
