//! The character controller: its state, and the ways in which a game can take over.

mod climb;
mod dash;
mod event;
mod feel;
mod input;
mod jump;
mod push;
mod run;
mod swim;
mod tick;

use std::sync::Arc;

use pixelpond_geom::{Fixed, Hasher, Point, Rect, Size, StableHash, Vector, stable_hash};

pub use event::{Event, Step, Takeoff};
use feel::Feel;
pub use input::Input;

use crate::subpixel::limit_velocity;
use crate::{
    Body, Floor, Groups, Shape, Solids, Squares, Surroundings, Terrain, Tuning, TuningError,
};

/// What the hero is seen to be doing, for choosing an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// On the ground, with no direction held.
    Idle,
    /// On the ground, with a direction held.
    Run,
    /// In the air, going up.
    Jump,
    /// In the air, going down.
    Fall,
    /// On a ladder.
    Climb,
    /// In water.
    Swim,
    /// Sliding down a wall.
    WallSlide,
    /// Dashing.
    Dash,
}

stable_hash!(enum Motion);

impl Motion {
    /// Its name in lower case, such as `"wall_slide"`, to look an animation up by.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Swim => "swim",
            Self::WallSlide => "wall_slide",
            Self::Dash => "dash",
        }
    }
}

/// The hero's timers and charges. With the position and the velocity, they decide what comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HeroStatus {
    /// For how many more ticks in the air a jump works as if from the ground.
    pub coyote_ticks: u16,
    /// For how many more ticks a press of jump is remembered.
    pub jump_buffer_ticks: u16,
    /// For how many more ticks a wall jump overrides left and right.
    pub wall_jump_ticks: u16,
    /// For how many more ticks the dash goes on.
    pub dash_ticks: u16,
    /// Ticks until the next dash can start.
    pub dash_cooldown_ticks: u16,
    /// For how many more ticks all buttons are ignored.
    pub locked_ticks: u16,
    /// Air jumps left.
    pub air_jumps: u8,
    /// Whether a dash is left.
    pub has_dash: bool,
    /// Whether the hero is in a jump whose height the button still decides.
    pub is_jumping: bool,
    /// Whether jump was held on the last tick.
    pub holds_jump: bool,
    /// Whether dash was held on the last tick, if the tuning has a dash.
    pub holds_dash: bool,
    /// Whether the hero is on a ladder.
    pub is_climbing: bool,
    /// Whether the hero stands on something.
    pub is_grounded: bool,
}

/// Packed into two words, since a route search hashes it millions of times.
impl StableHash for HeroStatus {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
            coyote_ticks,
            jump_buffer_ticks,
            wall_jump_ticks,
            dash_ticks,
            dash_cooldown_ticks,
            locked_ticks,
            air_jumps,
            has_dash,
            is_jumping,
            holds_jump,
            holds_dash,
            is_climbing,
            is_grounded,
        } = *self;
        let flags = [has_dash, is_jumping, holds_jump, holds_dash, is_climbing, is_grounded];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u16::from(flag));
        for parts in [
            [coyote_ticks, jump_buffer_ticks, wall_jump_ticks, dash_ticks],
            [dash_cooldown_ticks, locked_ticks, air_jumps.into(), flags],
        ] {
            hasher.write_u64(parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part)));
        }
    }
}

/// A character who runs, jumps, climbs and swims as a [`Tuning`] says.
///
/// The hero does not die: hazards and crushing are [`Event`]s, and the game decides what follows.
/// Clones share the tuning, and allocate nothing.
///
/// ```
/// use pixelpond_physics::{Event, Hero, Input, Terrain, Tuning};
///
/// let terrain = Terrain::from_text("....\n####")?;
/// let mut hero = Hero::new((8, 16), Tuning::default())?;
/// let mut highest = 0;
/// for _ in 0..60 {
///     for event in hero.step(&terrain, Input { jump: true, ..Input::default() }) {
///         if let Event::Landed { at, .. } = event {
///             assert_eq!(at, (8, 16).into());
///         }
///     }
///     highest = highest.max(16 - hero.feet().y);
/// }
/// assert_eq!(highest, 56);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hero {
    body: Body,
    feel: Arc<Feel>,
    velocity: Vector,
    /// The part of `velocity.x` that a lift gave. It lasts until the hero lands or steers against it.
    drift: Fixed,
    status: HeroStatus,
    facing: i8,
    /// Put here from outside, so what is underfoot is not known yet.
    is_new_here: bool,
    /// The hash of the terrain that the hero is known not to be buried in.
    clear_of: Option<u64>,
    is_wet: bool,
    motion: Motion,
    floor: Floor,
    /// The fraction of a pixel that a conveyor is yet to carry the hero.
    conveyed: Fixed,
}

impl StableHash for Hero {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
            body,
            feel,
            velocity,
            drift,
            status,
            facing,
            is_new_here,
            is_wet,
            floor,
            conveyed,
            clear_of: _,
            motion: _,
        } = self;
        hasher.write(&((body, feel, velocity, drift), (status, facing, is_new_here, is_wet)));
        // Stored hashes are of heroes on plain ground.
        if *floor != Floor::PLAIN {
            hasher.write(&(floor, conveyed));
        }
    }
}

impl Hero {
    /// A hero at rest and facing right, with the bottom centre of the box at `feet`.
    ///
    /// # Errors
    /// If the tuning is impossible. The error names the field.
    pub fn new(feet: impl Into<Point>, tuning: Tuning) -> Result<Self, TuningError> {
        let mut hero = Self {
            body: Body::new(tuning.size(), Point::ZERO),
            feel: Arc::new(Feel::new(tuning)?),
            velocity: Vector::ZERO,
            drift: Fixed::ZERO,
            status: HeroStatus::default(),
            facing: 1,
            is_new_here: true,
            clear_of: None,
            is_wet: false,
            motion: Motion::Idle,
            floor: Floor::PLAIN,
            conveyed: Fixed::ZERO,
        };
        hero.adopt_gait();
        hero.respawn(feet);
        Ok(hero)
    }

    /// Advances the hero by one tick, with only the terrain around.
    pub fn step(&mut self, terrain: &Terrain, input: Input) -> Step {
        self.tick(terrain, &Solids::new(), None, input)
    }

    /// Advances the hero by one tick among moving solids and squares, which ride, push and are
    /// pushed. Call [`Solids::step`] and then [`Squares::step`] first.
    pub fn step_among(
        &mut self,
        terrain: &Terrain,
        solids: &Solids,
        squares: &mut Squares,
        input: Input,
    ) -> Step {
        self.tick(terrain, solids, (!squares.is_empty()).then_some(squares), input)
    }

    /// The hero's box.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.body.rect()
    }

    /// The top left corner of the box.
    #[inline]
    pub fn position(&self) -> Point {
        self.body.position()
    }

    /// The centre of the box.
    #[inline]
    pub fn center(&self) -> Point {
        self.rect().center()
    }

    /// The bottom centre of the box.
    #[inline]
    pub fn feet(&self) -> Point {
        self.rect().bottom_center()
    }

    /// The body that the hero moves, for its queries and its fraction of a pixel.
    #[inline]
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// In pixels a tick, apart from any lift underfoot.
    #[inline]
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// -1 for left and 1 for right.
    #[inline]
    pub fn facing(&self) -> i32 {
        self.facing.into()
    }

    /// Whether the hero stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.status.is_grounded
    }

    /// What the hero is seen to be doing.
    #[inline]
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The timers and charges.
    #[inline]
    pub fn status(&self) -> &HeroStatus {
        &self.status
    }

    /// The tuning in force.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.feel.tuning
    }

    /// Changes the tuning from the next tick on. If it gives another size, the box takes that at
    /// once, on the same feet, and is moved out of any terrain that it then overlaps.
    ///
    /// # Errors
    /// If the tuning is impossible. Nothing is changed then.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<(), TuningError> {
        let old = std::mem::replace(&mut self.feel, Arc::new(Feel::new(tuning)?));
        if old.tuning.size() != self.tuning().size() {
            (self.body, self.clear_of) = (self.resized(self.tuning().size()), None);
        }
        self.adopt_gait();
        self.status.air_jumps = self.status.air_jumps.min(self.tuning().air_jumps as u8);
        self.status.has_dash &= self.tuning().dash;
        Ok(())
    }

    /// Sets the velocity, in pixels a tick. This ends a jump, a dash or a climb, so the buttons
    /// cannot cut a spring's launch short.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) {
        (self.velocity, self.drift) = (limit_velocity(velocity.into()), Fixed::ZERO);
        let status = &mut self.status;
        (status.is_jumping, status.is_climbing, status.dash_ticks) = (false, false, 0);
        if self.velocity.y < Fixed::ZERO {
            (status.is_grounded, status.coyote_ticks, self.body.subpixel.y) = (false, 0, 0);
        }
    }

    /// Adds to the velocity, in pixels a tick, as [`set_velocity`](Self::set_velocity) sets it.
    pub fn add_impulse(&mut self, impulse: impl Into<Vector>) {
        self.set_velocity(self.velocity + impulse.into());
    }

    /// Throws the hero `height_px` pixels up, as a spring or a stomped enemy does, and gives back
    /// the air jumps and the dash.
    pub fn launch(&mut self, height_px: i32) {
        // Gravity acts before the first move, so a speed v rises v(v - g) / 2g.
        let gravity = self.feel.gravity;
        let speed = gravity / 2 + (gravity * gravity / 4 + gravity * height_px.max(0) * 2).sqrt();
        self.recharge();
        self.set_velocity((self.velocity.x, -speed - Fixed::ratio(1, 1024)));
    }

    /// Ignores the buttons for the next `ticks` ticks; 0 ends a lock. Meanwhile the hero does not
    /// brake in the air, so knockback carries.
    pub fn lock_input(&mut self, ticks: u16) {
        (self.status.locked_ticks, self.status.jump_buffer_ticks) = (ticks, 0);
    }

    /// Turns the hero left if `direction` is negative, and right if not.
    pub fn set_facing(&mut self, direction: i32) {
        self.facing = if direction < 0 { -1 } else { 1 };
    }

    /// Says what the ground underfoot is like, until the next call. It acts only while the hero is
    /// grounded, and a hero who leaves a conveyor keeps its speed as from a lift.
    pub fn set_floor(&mut self, floor: Floor) {
        if floor != self.floor {
            (self.floor, self.conveyed) = (floor, Fixed::ZERO);
        }
    }

    /// Sets the groups that stop the hero. The default is all.
    pub fn set_collides_with(&mut self, groups: Groups) {
        self.body.set_collides_with(groups);
        self.clear_of = None;
    }

    /// Gives the box another size on the same feet, to crouch or to stand up. Returns `false`, and
    /// changes nothing, if there is no room.
    pub fn resize<'a>(
        &mut self,
        around: impl Into<Surroundings<'a>>,
        size: impl Into<Size>,
    ) -> bool {
        let body = self.resized(size.into());
        let fits = self.rect().contains_rect(body.rect()) || !body.overlaps(around);
        if fits {
            (self.body, self.clear_of) = (body, None);
        }
        fits
    }

    /// Puts the feet somewhere at once, and keeps the velocity.
    pub fn teleport(&mut self, feet: impl Into<Point>) {
        self.body.teleport(Rect::standing_on(feet.into(), self.body.size()).position());
        (self.is_new_here, self.status.is_climbing) = (true, false);
    }

    /// Starts afresh at `feet`: at rest, at full size, and with every timer cleared.
    pub fn respawn(&mut self, feet: impl Into<Point>) {
        let HeroStatus { holds_jump, holds_dash, .. } = self.status;
        let coyote_ticks = self.tuning().endless_coyote.into();
        self.status = HeroStatus { holds_jump, holds_dash, coyote_ticks, ..HeroStatus::default() };
        (self.velocity, self.drift, self.motion) = (Vector::ZERO, Fixed::ZERO, Motion::Idle);
        self.body.set_shape(self.tuning().size());
        self.teleport(feet);
        self.recharge();
    }

    fn resized(&self, size: Size) -> Body {
        let (mut body, shape) = (self.body.clone(), Shape::from(size));
        let corner = Rect::standing_on(self.feet(), shape.size()).position();
        body.position = crate::area::in_world(corner);
        body.set_shape(shape);
        body
    }

    fn adopt_gait(&mut self) {
        self.body.set_step_height(self.tuning().step_height_px as u8);
        self.body.set_corner_nudge(self.tuning().corner_nudge_px as u8);
    }

    fn recharge(&mut self) {
        self.status.air_jumps = self.tuning().air_jumps as u8;
        self.status.has_dash = self.tuning().dash;
    }
}
