//! Everything that decides how the hero feels, in one value.

mod fields;
mod value;

pub use fields::{TuningError, TuningField};
use pixelpond_geom::{Fixed, Size};
use pixelpond_mask::Mask;

fields::tuning! {
    /// How the hero moves, in a designer's units: pixels, pixels a second, and ticks of 1/60 s.
    ///
    /// The default suits 16-pixel tiles: the hero runs 7.5 tiles a second and jumps 3.5 tiles high.
    ///
    /// ```
    /// use pixelpond_physics::Tuning;
    ///
    /// let mut tuning = Tuning { air_jumps: 1, ..Tuning::for_tile(32) };
    /// tuning.set("run_speed", "300.5")?;
    /// assert_eq!(tuning.get("run_speed").as_deref(), Some("300.5"));
    ///
    /// tuning.jump_ticks = 0;
    /// assert_eq!(tuning.validate().unwrap_err().field(), "jump_ticks");
    /// # Ok::<(), pixelpond_physics::TuningError>(())
    /// ```
    pub struct Tuning {
        /// The width of the hero's box, in pixels.
        width_px: i32 = 10, 1..=MAX_PX;
        /// The height of the hero's box, in pixels.
        height_px: i32 = 14, 1..=MAX_PX;
        /// Top running speed, in pixels a second.
        run_speed: Fixed = 120.into(), 0..=MAX_SPEED;
        /// Ticks from rest to top speed.
        accelerate_ticks: i32 = 6, 1..=MAX_TICKS;
        /// Ticks from top speed to rest with no direction held.
        stop_ticks: i32 = 4, 1..=MAX_TICKS;
        /// Ticks from top speed to rest with the opposite direction held.
        turn_ticks: i32 = 3, 1..=MAX_TICKS;
        /// The share of speed lost each tick with no direction held; above 0 it replaces `stop_ticks`.
        damping: Fixed = Fixed::ZERO, 0..=1;
        /// The share of acceleration and braking that works in the air.
        air_control: Fixed = percent(65), 0..=1;
        /// Whether left and right together mean left, rather than neither.
        left_wins: bool = false, 0..=1;
        /// The tallest step that the hero walks up or down, in pixels; 1 allows slopes of 45°.
        step_height_px: i32 = 1, 0..=255;
        /// How high a held jump rises, in pixels.
        jump_height_px: Fixed = 56.into(), 0..=MAX_SPEED;
        /// Ticks from the ground to the top of a held jump. With the height, it sets gravity.
        jump_ticks: i32 = 24, 2..=600;
        /// About how high a tapped jump rises, as a share of a held one; 1 makes all jumps equal.
        tap_jump_share: Fixed = percent(30), 0..=1;
        /// How many of the last ticks of a held jump's rise have softer gravity.
        apex_ticks: i32 = 5, 0..=600;
        /// The share of gravity that works near the top of a held jump.
        apex_gravity: Fixed = Fixed::HALF, 0..=1;
        /// How many times stronger gravity is on the way down.
        fall_gravity: Fixed = Fixed::ratio(5, 4), 0..=16;
        /// Top falling speed, in pixels a second; 0 means no limit.
        max_fall_speed: Fixed = 330.into(), 0..=MAX_SPEED;
        /// For how many ticks after walking off a ledge a jump still works.
        coyote_ticks: i32 = 6, 0..=MAX_TICKS;
        /// Whether a hero who is in the air without having jumped may jump once, at any time.
        endless_coyote: bool = false, 0..=1;
        /// For how many ticks a jump pressed too early is remembered.
        jump_buffer_ticks: i32 = 6, 0..=MAX_TICKS;
        /// Whether a held jump button jumps again on landing.
        repeat_jump: bool = false, 0..=1;
        /// How far the hero is slid sideways to miss a corner overhead, in pixels.
        corner_nudge_px: i32 = 4, 0..=255;
        /// The share of a lift's speed that the hero keeps on leaving it.
        lift_momentum: Fixed = Fixed::ONE, 0..=4;
        /// Speed on a ladder, in pixels a second; 0 turns climbing off.
        climb_speed: Fixed = 75.into(), 0..=MAX_SPEED;
        /// Speed in water, in pixels a second; 0 turns swimming off.
        swim_speed: Fixed = 75.into(), 0..=MAX_SPEED;
        /// How fast an idle swimmer sinks, in pixels a second; a negative speed floats.
        sink_speed: Fixed = 24.into(), -MAX_SPEED..=MAX_SPEED;
        /// Ticks from rest to top speed in water.
        swim_accelerate_ticks: i32 = 10, 1..=MAX_TICKS;
        /// Top speed while pushing squares, in pixels a second; 0 turns pushing off.
        push_speed: Fixed = 60.into(), 0..=MAX_SPEED;
        /// Whether pressing against a wall slows a fall.
        wall_slide: bool = false, 0..=1;
        /// Top speed down a wall, in pixels a second.
        wall_slide_speed: Fixed = 60.into(), 0..=MAX_SPEED;
        /// Whether the hero can jump off walls.
        wall_jump: bool = false, 0..=1;
        /// Speed away from the wall after a wall jump, in pixels a second.
        wall_jump_speed: Fixed = 140.into(), 0..=MAX_SPEED;
        /// For how many ticks after a wall jump left and right are ignored.
        wall_jump_ticks: i32 = 9, 0..=MAX_TICKS;
        /// How many more jumps the hero has in the air.
        air_jumps: i32 = 0, 0..=255;
        /// Whether the hero can dash: once in the air, in any of eight directions.
        dash: bool = false, 0..=1;
        /// Speed of a dash, in pixels a second.
        dash_speed: Fixed = 330.into(), 0..=MAX_SPEED;
        /// How many ticks a dash lasts.
        dash_ticks: i32 = 9, 1..=MAX_TICKS;
        /// Ticks from the end of one dash until the next can start.
        dash_cooldown_ticks: i32 = 12, 0..=MAX_TICKS;
        /// The pixels that hazards hurt, standing at the bottom centre of the box; none means the box.
        hurt_mask: Option<Mask> = None, 0..=MAX_PX;
    }
}

const MAX_PX: i32 = crate::MAX_SIDE;
const MAX_SPEED: i32 = 1_000_000;
const MAX_TICKS: i32 = 3600;

/// Rounded to the nearest, as text is read, so that it prints as it was written.
const fn percent(share: i64) -> Fixed {
    Fixed::from_bits((share * Fixed::ONE.to_bits() + 50) / 100)
}

/// Checks that a setting is within its range.
pub(crate) fn check_field<T: value::Value>(
    name: &str,
    value: &T,
    range: std::ops::RangeInclusive<i32>,
) -> Result<(), TuningError> {
    value::check(value, range).map_err(|problem| TuningError::new(name, problem))
}

impl Tuning {
    /// The default feel, with every length and speed scaled to tiles of `tile_px` pixels.
    pub fn for_tile(tile_px: i32) -> Self {
        let tile_px = tile_px.clamp(1, MAX_PX);
        let speed = |at_16: Fixed| at_16 * tile_px / 16;
        let length = |at_16: i32| speed(at_16.into()).round();
        let base = Self::default();
        Self {
            width_px: length(base.width_px).max(1),
            height_px: length(base.height_px).max(1),
            run_speed: speed(base.run_speed),
            jump_height_px: speed(base.jump_height_px),
            max_fall_speed: speed(base.max_fall_speed),
            corner_nudge_px: length(base.corner_nudge_px).min(255),
            climb_speed: speed(base.climb_speed),
            swim_speed: speed(base.swim_speed),
            sink_speed: speed(base.sink_speed),
            push_speed: speed(base.push_speed),
            wall_slide_speed: speed(base.wall_slide_speed),
            wall_jump_speed: speed(base.wall_jump_speed),
            dash_speed: speed(base.dash_speed),
            ..base
        }
    }

    /// The movement of Bob in libGDX's demo game Cuboc, for tiles of `tile_px` pixels: 6 tiles a
    /// second, a fixed jump of 2.42 tiles that lasts 59 ticks, and one late jump off any ledge.
    pub fn cuboc(tile_px: i32) -> Self {
        let tile = Fixed::from_int(tile_px.clamp(1, MAX_PX));
        Self {
            width_px: (tile * 3 / 5).round().max(1),
            height_px: (tile * 4 / 5).round().max(1),
            run_speed: tile * 6,
            accelerate_ticks: 18,
            stop_ticks: 18,
            turn_ticks: 18,
            damping: Fixed::ratio(1, 10),
            air_control: Fixed::ONE,
            left_wins: true,
            // A start of 10 tiles a second, less a third of a tile a second on each tick.
            jump_height_px: tile * 29 / 12,
            jump_ticks: 30,
            tap_jump_share: Fixed::ONE,
            apex_ticks: 0,
            fall_gravity: Fixed::ONE,
            max_fall_speed: Fixed::ZERO,
            coyote_ticks: 0,
            endless_coyote: true,
            jump_buffer_ticks: 0,
            repeat_jump: true,
            corner_nudge_px: 0,
            ..Self::for_tile(tile_px)
        }
    }

    /// The size of the hero's box.
    pub fn size(&self) -> Size {
        Size::new(self.width_px, self.height_px)
    }

    /// Checks that a hero can move by these values.
    ///
    /// # Errors
    /// Names the first field that is out of its range or at odds with another.
    pub fn validate(&self) -> Result<(), TuningError> {
        self.check_ranges()?;
        if self.apex_ticks >= self.jump_ticks {
            let problem = format!(
                "{} is not less than jump_ticks, which is {}; lower it, or raise jump_ticks",
                self.apex_ticks, self.jump_ticks
            );
            return Err(TuningError::new("apex_ticks", problem));
        }
        let divisors = [
            ("jump_height_px", self.jump_height_px),
            ("tap_jump_share", self.tap_jump_share),
            ("apex_gravity", self.apex_gravity),
            ("fall_gravity", self.fall_gravity),
        ];
        match divisors.iter().find(|(_, value)| *value == Fixed::ZERO) {
            Some((field, _)) => Err(TuningError::new(field, "0 is impossible; give more than 0")),
            None => Ok(()),
        }
    }
}
