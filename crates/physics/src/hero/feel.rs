//! A tuning turned into pixels per tick.

use pixelpond_geom::{Fixed, Flip, Hasher, StableHash, TICKS_PER_SECOND};

use crate::{Shape, Tuning, TuningError};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Feel {
    pub tuning: Tuning,
    digest: u64,
    pub run: Fixed,
    pub ground: Grip,
    pub air: Grip,
    pub jump: Fixed,
    pub gravity: Fixed,
    /// Gravity while a held jump is no faster than `apex_speed`.
    pub apex_gravity: Fixed,
    pub apex_speed: Fixed,
    /// Gravity while a jump that has been let go still rises.
    pub tap_gravity: Fixed,
    pub fall_gravity: Fixed,
    pub max_fall: Fixed,
    pub climb: Fixed,
    pub swim: Fixed,
    pub sink: Fixed,
    pub swim_grip: Fixed,
    pub push: Fixed,
    pub wall_slide: Fixed,
    pub wall_jump: Fixed,
    pub dash: Fixed,
    /// Facing left, and facing right.
    pub hurt_shapes: Option<[Shape; 2]>,
}

/// Changes of horizontal speed in one tick.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Grip {
    pub accelerate: Fixed,
    pub stop: Fixed,
    pub turn: Fixed,
}

impl Feel {
    pub fn new(tuning: Tuning) -> Result<Self, TuningError> {
        tuning.validate()?;
        let per_tick = |speed: Fixed| speed / TICKS_PER_SECOND;
        let (run, swim) = (per_tick(tuning.run_speed), per_tick(tuning.swim_speed));
        let grip = |share: Fixed| Grip {
            accelerate: split(run, tuning.accelerate_ticks) * share,
            stop: split(run, tuning.stop_ticks) * share,
            turn: split(run, tuning.turn_ticks) * share,
        };
        let (gravity, apex_gravity) = solve_gravity(&tuning);
        let apex_speed = apex_gravity * tuning.apex_ticks;
        let has_fall_limit = tuning.max_fall_speed > Fixed::ZERO;
        let mirror = Flip { horizontal: true, ..Flip::default() };
        Ok(Self {
            digest: tuning.stable_hash(),
            run,
            ground: grip(Fixed::ONE),
            air: grip(tuning.air_control),
            jump: apex_speed + gravity * (tuning.jump_ticks - tuning.apex_ticks),
            gravity,
            apex_gravity,
            apex_speed,
            tap_gravity: gravity / tuning.tap_jump_share,
            fall_gravity: gravity * tuning.fall_gravity,
            max_fall: if has_fall_limit { per_tick(tuning.max_fall_speed) } else { Fixed::MAX },
            climb: per_tick(tuning.climb_speed),
            swim,
            sink: per_tick(tuning.sink_speed),
            swim_grip: split(swim, tuning.swim_accelerate_ticks),
            push: per_tick(tuning.push_speed),
            wall_slide: per_tick(tuning.wall_slide_speed),
            wall_jump: per_tick(tuning.wall_jump_speed),
            dash: per_tick(tuning.dash_speed),
            hurt_shapes: tuning
                .hurt_mask
                .as_ref()
                .map(|mask| [mask.flipped(mirror).into(), mask.into()]),
            tuning,
        })
    }
}

impl StableHash for Feel {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_u64(self.digest);
    }
}

/// The least step of which `count` make `whole`.
fn split(whole: Fixed, count: i32) -> Fixed {
    Fixed::from_bits((whole.to_bits() + i64::from(count) - 1) / i64::from(count))
}

/// The least gravity, and its softer form, with which the ticks of a held jump add up to its
/// height. The textbook `2h/t²` is for continuous time, and would fall short by half a tick.
fn solve_gravity(tuning: &Tuning) -> (Fixed, Fixed) {
    let (soft_ticks, hard_ticks) = (tuning.apex_ticks, tuning.jump_ticks - tuning.apex_ticks);
    // The rise slows to the apex speed in `hard_ticks`, and from there to zero in `soft_ticks`.
    let soft_steps = soft_ticks * (soft_ticks - 1) / 2 + soft_ticks * hard_ticks;
    let hard_steps = hard_ticks * (hard_ticks - 1) / 2;
    let height = |gravity: Fixed| gravity * tuning.apex_gravity * soft_steps + gravity * hard_steps;
    let (mut too_weak, mut enough) = (0, 1 << 56);
    while enough - too_weak > 1 {
        let middle = i64::midpoint(too_weak, enough);
        match height(Fixed::from_bits(middle)) >= tuning.jump_height_px {
            true => enough = middle,
            false => too_weak = middle,
        }
    }
    let gravity = Fixed::from_bits(enough);
    (gravity, (gravity * tuning.apex_gravity).max(Fixed::from_bits(1)))
}
