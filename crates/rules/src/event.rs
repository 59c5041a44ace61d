//! What a step tells the world outside the simulation.

use pixelpond_geom::{Point, Vector};
use pixelpond_physics::{self as physics, Hero, Step};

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
    /// The hero or an actor spawns its attack.
    ATTACK = "attack",
    /// An actor is hurt.
    HIT = "hit",
    /// An actor is beaten.
    DEFEAT = "defeat",
    /// The hero is hurt, and lives.
    HURT = "hurt",
    /// A shot ends at a wall.
    IMPACT = "impact",
    /// The hero's last life is lost.
    GAME_OVER = "game_over",
    /// The hero goes through a door.
    DOOR = "door",
    /// A page of dialogue opens.
    TALK = "talk",
    /// The cursor moves to another choice.
    SELECT = "select",
}

impl Event {
    /// Asks for the [`Game`](crate::Game) to be saved. It has no sound.
    pub const SAVE: &str = "save";
    /// Shakes the view, by as many pixels as its `velocity.x`. It has no sound.
    pub const SHAKE: &str = "shake";

    /// The sounds of the menus, which are no events: a row is moved to, chosen or left, and the
    /// game is finished.
    pub const MENU_SOUNDS: [&str; 4] = ["menu_move", "menu_choose", "menu_back", "ending"];

    /// The event `name`, at a place.
    pub const fn new(name: &'static str, at: Point) -> Self {
        Self { name, at, velocity: Vector::ZERO }
    }

    /// The same event, caused by something going at `velocity`.
    pub const fn moving(self, velocity: Vector) -> Self {
        Self { velocity, ..self }
    }

    /// The jumps, landings, bumps, dashes and splashes of a step that `hero` has just taken.
    /// What a hazard or a crush means is left to the rules.
    ///
    /// ```
    /// use pixelpond_rules::Event;
    /// use pixelpond_physics::{Hero, Input, Terrain, Tuning};
    ///
    /// let (terrain, mut events) = (Terrain::from_text(".\n.\n#")?, Vec::new());
    /// let mut hero = Hero::new((8, 16), Tuning::default())?;
    /// for _ in 0..30 {
    ///     let step = hero.step(&terrain, Input::default());
    ///     events.extend(Event::of_step(&step, &hero));
    /// }
    /// assert_eq!(events[0].name, Event::LAND);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_step<'a>(step: &'a Step, hero: &Hero) -> impl Iterator<Item = Self> + use<'a> {
        let (velocity, down) = (hero.velocity(), |speed| Vector::from((0, speed)));
        step.events().iter().filter_map(move |event| {
            let (name, at, velocity) = match *event {
                physics::Event::Splashed { at, speed, .. } => (Self::SPLASH, at, down(speed)),
                physics::Event::Jumped { at, .. } => (Self::JUMP, at, velocity),
                physics::Event::Landed { at, speed, .. } => (Self::LAND, at, down(speed)),
                physics::Event::HitHead { at, .. } => (Self::BUMP, at, Vector::ZERO),
                physics::Event::Dashed { at, .. } => (Self::DASH, at, velocity),
                _ => return None,
            };
            Some(Self { name, at, velocity })
        })
    }
}
