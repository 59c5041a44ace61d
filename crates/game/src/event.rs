//! What a step tells the world outside the simulation.

use pixelpond_geom::{Point, Vector};

/// Something that happened in a tick. Its name chooses the sound and the effect that go with it.
///
/// The constants are the names that the ready-made rules use, and that have a sound and an effect
/// by default. Any other name can be given a sound in `pixelpond.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub name: &'static str,
    /// Where, in the level's pixels.
    pub at: Point,
    /// How fast the thing that caused it was going, in pixels a tick; zero if that means nothing.
    pub velocity: Vector,
}

macro_rules! names {
    ($($(#[$doc:meta])* $constant:ident = $name:literal,)*) => {
        impl Event {
            $($(#[$doc])* pub const $constant: &str = $name;)*

            /// All the names above.
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

names! {
    /// The hero appears.
    SPAWN = "spawn",
    /// The hero jumps: from the ground, a wall or the air.
    JUMP = "jump",
    /// The hero lands.
    LAND = "land",
    /// The hero's head meets a ceiling.
    BUMP = "bump",
    /// The hero dashes.
    DASH = "dash",
    /// Something enters or leaves water.
    SPLASH = "splash",
    /// The hero dies. The play loop counts these.
    DIE = "die",
    /// The hero reaches an exit.
    WIN = "win",
    /// Another checkpoint becomes the active one.
    CHECKPOINT = "checkpoint",
    /// A pickup is taken.
    PICKUP = "pickup",
    /// A key is taken.
    KEY = "key",
    /// A gate opens or shuts.
    GATE = "gate",
    /// A switch turns on or off.
    SWITCH = "switch",
    /// A spring throws the hero.
    SPRING = "spring",
    /// A block crumbles away.
    CRUMBLE = "crumble",
    /// An enemy is stomped.
    STOMP = "stomp",
    /// A rocket, or the cube, blows up.
    EXPLODE = "explode",
    /// The cube is flown or fixed.
    CUBE = "cube",
    /// The cube goes back to following.
    RECALL = "recall",
    /// A square is put down.
    SQUARE = "square",
    /// Ground is dug.
    DIG = "dig",
}

impl Event {
    /// The event `name`, at a place.
    pub const fn new(name: &'static str, at: Point) -> Self {
        Self { name, at, velocity: Vector::ZERO }
    }

    /// The same event, caused by something going at `velocity`.
    pub const fn moving(self, velocity: Vector) -> Self {
        Self { velocity, ..self }
    }
}
