//! One actor's state. What never changes is in its class.

use pixelpond_geom::{Hasher, Point, Rect, Size, StableHash, Vector, stable_hash};
use pixelpond_level::Kind;
use pixelpond_physics::{Body, SolidId, SquareId};

use crate::mark::Mark;
use crate::stats::Stats;

/// Names an actor in its game. The id of a removed actor is never given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(super) slot: u32,
    pub(super) serial: u32,
}

stable_hash!(ActorId { slot, serial });

impl ActorId {
    /// The id that the nth actor of a new pool gets.
    pub(crate) const fn nth(slot: u32) -> Self {
        Self { slot, serial: slot }
    }

    pub(crate) const fn slot(self) -> usize {
        self.slot as usize
    }

    /// A number for it that no other actor of its game has, as `replay --actors` prints it.
    pub const fn number(self) -> u32 {
        self.serial
    }
}

/// The hero, or an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The hero.
    Hero,
    /// The actor with this id.
    Actor(ActorId),
}

impl Target {
    pub(crate) fn actor(self) -> Option<ActorId> {
        if let Self::Actor(id) = self { Some(id) } else { None }
    }
}

impl StableHash for Target {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&match self {
            Self::Hero => None,
            Self::Actor(id) => Some(id),
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Here,
    /// Picked up.
    Taken,
    /// It does nothing more, and is seen only as it goes.
    Beaten,
}

stable_hash!(enum Presence);

/// What it is seen to be doing, which chooses its animation and so its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    Idle,
    Run,
    Jump,
    Fall,
    Fly,
    Attack,
    Hurt,
    Dying,
}

stable_hash!(enum Act);

impl Act {
    /// The tag of each, in their order.
    pub const TAGS: [&str; 8] = ["idle", "run", "jump", "fall", "fly", "attack", "hurt", "dying"];
}

/// The last harm that an actor took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub tick: u32,
    /// The way that it is knocked back: -1, 1, or 0 for a stomp.
    pub push: i32,
}

stable_hash!(Hit { tick, push });

#[derive(Clone, Debug)]
pub(crate) struct ActorState {
    pub id: ActorId,
    /// Its place among the layout's classes.
    pub class: u32,
    pub kind: Kind,
    /// Whether it moves, fights and ages by its `stats`. One that does not is just its ready-made kind.
    pub has_stats: bool,
    pub presence: Presence,
    /// Its top left corner, and its way through the ground.
    pub body: Body,
    /// A body is at most 16,384 pixels a side, and a thing that only waits to be touched is not.
    pub size: Size,
    /// How far its pictures can reach past its box.
    pub overhang: i32,
    /// Where its top left corner began.
    pub home: Point,
    pub velocity: Vector,
    /// -1 or 1.
    pub facing: i32,
    pub is_grounded: bool,
    pub mark: Mark,
    pub solid: Option<SolidId>,
    pub square: Option<SquareId>,
    /// These three mean what its kind, or else its move, says.
    pub point: Vector,
    pub timer: u32,
    pub mode: u8,
    pub stats: Stats,
    /// Ticks that it has been awake.
    pub age: u32,
    /// Ticks until it can attack.
    pub reload: u32,
    pub act: Act,
    pub act_age: u32,
    pub hit: Option<Hit>,
    pub spawner: Option<Target>,
    /// The pool's sweep in which it last moved, and where it was before that.
    pub(super) swept_from: (u32, Point),
}

stable_hash!(ActorState {
    id, class, presence, body, size, home, velocity, facing, is_grounded, mark, solid, square, point,
    timer, mode, stats, age, reload, act, act_age, hit, spawner
} skip { kind, has_stats, overhang, swept_from });

impl ActorState {
    /// At rest and facing right. The pool gives it its id.
    pub fn new(class: u32, kind: Kind, rect: Rect, stats: Stats) -> Self {
        Self {
            id: ActorId::nth(0),
            class,
            kind,
            has_stats: false,
            presence: Presence::Here,
            body: Body::new(rect.size(), rect.position()),
            size: rect.size(),
            overhang: 0,
            home: rect.position(),
            velocity: Vector::ZERO,
            facing: 1,
            is_grounded: false,
            mark: Mark::default(),
            solid: None,
            square: None,
            point: Vector::ZERO,
            timer: 0,
            mode: 0,
            stats,
            age: 0,
            reload: stats.attack_every,
            act: Act::Idle,
            act_age: 0,
            hit: None,
            spawner: None,
            swept_from: (0, rect.position()),
        }
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::at(self.body.position(), self.size)
    }

    #[inline]
    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    #[inline]
    pub fn can_be_hurt(&self) -> bool {
        self.is_here() && self.stats.health > 0
    }

    /// Shots, swings and the ready-made kinds never do.
    #[inline]
    pub fn can_sleep(&self) -> bool {
        self.kind == Kind::Actor && !self.stats.movement.is_attack()
    }

    /// Whether its solid, if it has one, is among those that shots meet by their pixels.
    pub fn is_fighter(&self) -> bool {
        self.has_stats && (self.stats.health > 0 || self.stats.attack.is_some())
    }

    /// Turns it by the sign of `x`; zero leaves it as it is.
    pub fn face(&mut self, x: i32) {
        if x != 0 {
            self.facing = x.signum();
        }
    }

    /// Leaves this much of its move in this tick out of the sweep.
    pub fn skip(&mut self, jump: Point) {
        self.swept_from.1 += jump;
    }

    /// Starts an animation from its first frame.
    pub fn perform(&mut self, act: Act) {
        (self.act, self.act_age) = (act, 0);
    }
}
