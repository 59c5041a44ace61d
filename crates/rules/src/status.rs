//! What the tools need to know of a game at one tick.

use pixelpond_geom::{Rect, Vector};
use pixelpond_physics::{Hero, Motion};

/// What the tools need to know of a game. Make one with [`Status::new`] or from a `&Hero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The character's box.
    pub body: Rect,
    /// The fraction of a pixel that it is past `body`, which keeps scrolling even.
    pub subpixel: Vector,
    /// In pixels a tick.
    pub velocity: Vector,
    /// Whether it stands on something.
    pub grounded: bool,
    /// A word for what it is doing, which `replay` prints: `idle`, `run`, `jump` and so on.
    pub state: &'static str,
    /// How the game stands.
    pub outcome: Outcome,
    /// What the camera follows instead of the character, such as the cube in flight.
    pub focus: Option<Rect>,
    /// What holds it up when it is not `grounded`. Rules that leave this out are judged by `state`.
    pub support: Option<Support>,
    /// How much damage it can still take, in rules that count that.
    pub health: Option<u32>,
    /// Whether all stands still until `jump` is pressed, as for a page of dialogue.
    pub is_waiting: bool,
}

impl Status {
    /// A character at rest in `body`, in a game that goes on.
    pub const fn new(body: Rect) -> Self {
        let (subpixel, velocity, outcome) = (Vector::ZERO, Vector::ZERO, Outcome::Playing);
        Self {
            body,
            subpixel,
            velocity,
            grounded: false,
            state: "idle",
            outcome,
            focus: None,
            support: None,
            health: None,
            is_waiting: false,
        }
    }

    /// The same status with another outcome.
    pub const fn with_outcome(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }

    /// The rules' word for what holds it up, or else what the usual states mean.
    pub fn support(&self) -> Support {
        self.support.unwrap_or(match self.state {
            "spawn" => Support::Spawning,
            "jump" | "fall" => Support::Nothing,
            "climb" | "swim" => Support::Hold,
            _ => Support::Flight,
        })
    }
}

/// A living character in a game that goes on.
impl From<&Hero> for Status {
    fn from(hero: &Hero) -> Self {
        let state = match hero.motion() {
            Motion::Idle => "idle",
            Motion::Run => "run",
            Motion::Climb => "climb",
            Motion::Swim => "swim",
            _ if hero.is_grounded() => "run",
            _ if hero.velocity().y.signum() < 0 => "jump",
            _ => "fall",
        };
        let (velocity, grounded) = (hero.velocity(), hero.is_grounded());
        Self {
            subpixel: hero.body().remainder(),
            velocity,
            grounded,
            state,
            ..Self::new(hero.rect())
        }
    }
}

/// What keeps a character from falling, besides the ground. The route search rests where there is
/// support, and the camera keeps level with a character who has a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Support {
    /// It is still appearing, and takes no buttons yet.
    Spawning,
    /// It will come down.
    Nothing,
    /// A ladder, a rope or water.
    Hold,
    /// It flies, and can stay where it is.
    Flight,
}

/// One thing that acts, as [`Rules::list_actors`](crate::Rules::list_actors) reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActorStatus<'a> {
    /// The same from tick to tick, and never another's.
    pub id: u64,
    /// The name of its class.
    pub class: &'a str,
    /// Its box.
    pub body: Rect,
    /// 0 if it cannot be hurt.
    pub health: u32,
}

impl<'a> ActorStatus<'a> {
    /// One with these fields.
    pub const fn new(id: u64, class: &'a str, body: Rect, health: u32) -> Self {
        Self { id, class, body, health }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The character is dead for now. The route search looks no further along such a run.
    Dead,
    /// The level is finished.
    Won,
}

pixelpond_geom::stable_hash!(enum Outcome);
