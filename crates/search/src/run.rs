//! A game in the middle of being tried, with the inputs that brought it there.

use pixelpond_geom::{Fixed, Point, StableHash};

use crate::atlas::Atlas;
use pixelpond_level::{Kind, Level};
use pixelpond_physics::Tuning;
use pixelpond_rules::{Button, Clues, Controls, Departure, Rules, Status, Support};

/// Controls, and for how many ticks they are held.
pub(crate) type Stretch = (Controls, u32);

/// What a change of buttons and a jump cost beyond their ticks, so that calm routes are preferred.
const CHANGE_COST: u32 = 1;
const JUMP_COST: u32 = 6;

#[derive(Clone)]
pub(crate) struct Run<R> {
    pub game: R,
    pub status: Status,
    /// The entry of the visited set's tree that `inputs` go on from.
    pub origin: u32,
    pub inputs: Vec<Stretch>,
    pub held: Controls,
    /// Ticks since the start, and a little for fuss.
    pub cost: u32,
    /// The hash of the game's progress at the last foothold.
    pub progress: u64,
    /// The key of the last place with footing.
    pub place: u64,
    /// How it was last noted; `None` in the air.
    pub stance: Option<Stance>,
    /// The feet when it last had footing.
    pub takeoff: Point,
    /// The key of the last thing that it has touched since it was noted.
    pub carried: Option<u64>,
    /// Whether it has done its task, and has only to land.
    pub has_done: bool,
}

/// What of a tuning decides which moves are tried.
#[derive(Clone, Copy)]
pub(crate) struct Knack {
    pub jump_ticks: i32,
    pub accelerate_ticks: i32,
    pub coyote_ticks: i32,
    pub endless_coyote: bool,
    pub air_jumps: i32,
    pub wall_jump: bool,
    pub dash: bool,
}

/// Where the feet are, in half tiles, and how the character is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stance {
    pub at: Point,
    /// 0 at rest, -1 or 1 at full speed, and `None` in between.
    pub gait: Option<i32>,
}

impl<R: Rules> Run<R> {
    pub fn new(game: R) -> Self {
        let (status, held) = (game.status(), Controls::NONE);
        Self {
            game,
            status,
            origin: 0,
            inputs: Vec::new(),
            held,
            cost: 0,
            progress: 0,
            place: 0,
            stance: None,
            takeoff: status.body.bottom_center(),
            carried: None,
            has_done: false,
        }
    }

    pub fn record(&mut self, controls: Controls) {
        match self.inputs.last_mut() {
            Some((last, ticks)) if *last == controls => *ticks += 1,
            _ => self.inputs.push((controls, 1)),
        }
        let jump = if controls.presses(Button::JUMP, self.held) { JUMP_COST } else { 0 };
        self.cost += 1 + jump + if controls == self.held { 0 } else { CHANGE_COST };
        self.held = controls;
    }

    /// Whether the character can stay where it is: on the ground, on a ladder or in water.
    #[inline]
    pub fn has_footing(&self) -> bool {
        has_footing(&self.status)
    }

    /// The middle of the body's lowest row of pixels.
    #[inline]
    pub fn sole(&self) -> Point {
        self.status.body.bottom_center() - Point::new(0, 1)
    }

    #[inline]
    pub fn stance_now(&self, atlas: &Atlas) -> Stance {
        let (half, sole, speed) = ((atlas.tile / 2).max(1), self.sole(), self.status.velocity.x);
        let is_slow = speed.abs() * 16 < atlas.run_speed;
        let is_fast = speed.abs() + atlas.run_speed * Fixed::ratio(1, 16) >= atlas.run_speed;
        Stance {
            at: Point::new(sole.x.div_euclid(half), sole.y.div_euclid(half)),
            gait: if is_slow { Some(0) } else { is_fast.then(|| speed.signum()) },
        }
    }

    #[inline]
    pub fn knack(&self, atlas: &Atlas) -> Knack {
        let &Tuning {
            jump_ticks,
            accelerate_ticks,
            coyote_ticks,
            endless_coyote,
            air_jumps,
            wall_jump,
            dash,
            ..
        } = self.game.tuning().unwrap_or(atlas.level.tuning());
        Knack {
            jump_ticks,
            accelerate_ticks,
            coyote_ticks,
            endless_coyote,
            air_jumps,
            wall_jump,
            dash,
        }
    }

    pub fn terrain_hash(&self) -> Option<u64> {
        self.game.terrain().map(StableHash::stable_hash)
    }
}

#[inline]
pub(crate) fn has_footing(status: &Status) -> bool {
    status.grounded || !matches!(status.support(), Support::Nothing | Support::Spawning)
}

pub(crate) fn clues_of(game: &impl Rules) -> Clues {
    let mut clues = Clues::default();
    game.clues(&mut clues);
    clues
}

pub(crate) fn with_if(controls: Controls, button: Button, is_held: bool) -> Controls {
    if is_held { controls | button } else { controls }
}

/// Whether a game that has been won has finished its level. A door is only a way to another room,
/// unless the level has no other way out.
pub(crate) fn has_finished(game: &impl Rules, level: &Level) -> bool {
    let has_exit = || level.objects_of(Kind::Exit).any(|exit| exit.door().is_none());
    !(level.settings().format() >= 2
        && matches!(game.departure(), Some(Departure::Door(..)))
        && has_exit())
}
