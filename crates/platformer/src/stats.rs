//! The keys of an actor's class that decide how it moves and fights.

use pixelpond_geom::{Fixed, TICKS_PER_SECOND, stable_hash};

use crate::units::Units;

const TILES_A_SECOND: i32 = 2;
const SHOT_TILES_A_SECOND: i32 = 10;
const SIGHT_TILES: i32 = 8;
const JUMP_TILES: i32 = 2;
const ATTACK_TICKS: u32 = 2 * TICKS_PER_SECOND as u32;

/// Whose side an actor is on. It hurts only the other one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Team {
    /// Against the hero.
    #[default]
    Enemy,
    /// With the hero.
    Hero,
}

stable_hash!(enum Team);

impl Team {
    pub(crate) const NAMES: [(&str, Self); 2] = [("enemy", Self::Enemy), ("hero", Self::Hero)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Move {
    /// Or moved by its kind.
    #[default]
    Still,
    Fall,
    Patrol,
    Chase,
    Hop,
    Fly,
    Path,
    Straight,
    Homing,
    Thrown,
    Held,
}

stable_hash!(enum Move);

impl Move {
    pub const NAMES: [(&str, Self); 11] = [
        ("still", Self::Still),
        ("fall", Self::Fall),
        ("patrol", Self::Patrol),
        ("chase", Self::Chase),
        ("hop", Self::Hop),
        ("fly", Self::Fly),
        ("path", Self::Path),
        ("straight", Self::Straight),
        ("homing", Self::Homing),
        ("thrown", Self::Thrown),
        ("held", Self::Held),
    ];

    pub fn is_shot(self) -> bool {
        matches!(self, Self::Straight | Self::Homing | Self::Thrown)
    }

    /// A shot or a swing, which never sleeps and hits each target once.
    pub fn is_attack(self) -> bool {
        self.is_shot() || self == Self::Held
    }

    /// Whether it walks or flies, and so must begin in the open.
    pub fn meets_ground(self) -> bool {
        matches!(self, Self::Fall | Self::Patrol | Self::Chase | Self::Hop | Self::Fly)
    }

    pub fn seeks_foe(self) -> bool {
        matches!(self, Self::Chase | Self::Hop | Self::Fly | Self::Homing)
    }
}

/// In pixels and ticks. Each actor has a copy, so that it can be changed for one alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stats {
    pub movement: Move,
    pub speed: Fixed,
    pub sight: i32,
    pub jump: i32,
    /// What is left. 0 cannot be hurt.
    pub health: u32,
    pub damage: u32,
    pub team: Team,
    pub is_stompable: bool,
    pub is_solid: bool,
    /// Whether a shot goes on after a hit.
    pub pierces: bool,
    /// A place among the layout's classes, as `drops` is.
    pub attack: Option<u32>,
    pub attack_every: u32,
    pub lasts: Option<u32>,
    pub drops: Option<u32>,
}

stable_hash!(Stats {
    movement,
    speed,
    sight,
    jump,
    health,
    damage,
    team,
    is_stompable,
    is_solid,
    pierces,
    attack,
    attack_every,
    lasts,
    drops
});

impl Stats {
    /// It stays put, and neither hurts nor can be hurt.
    pub const HARMLESS: Self = Self {
        movement: Move::Still,
        speed: Fixed::ZERO,
        sight: 0,
        jump: 0,
        health: 0,
        damage: 0,
        team: Team::Enemy,
        is_stompable: false,
        is_solid: false,
        pierces: true,
        attack: None,
        attack_every: ATTACK_TICKS,
        lasts: None,
        drops: None,
    };

    /// In format 2, one of these on a ready-made thing makes it fight as an actor of a class does.
    pub const KEYS: [&str; 9] =
        ["sprite", "move", "health", "damage", "team", "solid", "attack", "lasts", "drops"];

    /// These, with what `units` says on top. `class` finds a class by its name.
    pub fn with(self, units: Units, may_move: bool, class: impl Fn(&str) -> Option<u32>) -> Self {
        let movement = units.choice("move", &Move::NAMES).filter(|_| may_move).unwrap_or_default();
        let ticks = |name| units.ticks(name).map(|ticks| ticks as u32);
        let class = |name| class(units.properties.text(name)?);
        Self {
            movement,
            speed: units.speed(if movement.is_shot() {
                SHOT_TILES_A_SECOND
            } else {
                TILES_A_SECOND
            }),
            sight: units.length("sight").unwrap_or(SIGHT_TILES * units.tile),
            jump: units.length("jump").unwrap_or(JUMP_TILES * units.tile),
            health: units.count("health").unwrap_or(self.health),
            damage: units.count("damage").unwrap_or(self.damage),
            team: units.choice("team", &Team::NAMES).unwrap_or(self.team),
            is_stompable: units.flag("stompable").unwrap_or(self.is_stompable),
            is_solid: units.flag("solid").unwrap_or(self.is_solid),
            pierces: units.flag("pierces").unwrap_or(self.pierces),
            attack: class("attack"),
            attack_every: ticks("attack_every").unwrap_or(ATTACK_TICKS).max(1),
            // Editors fill a new field with zero.
            lasts: ticks("lasts").filter(|&ticks| ticks > 0),
            drops: class("drops"),
        }
    }
}
