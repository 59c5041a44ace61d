//! The buttons, and what they mean on one tick.

use pixelpond_geom::stable_hash;

use super::Hero;

/// The buttons that are held on one tick. The hero finds presses by comparing ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// Run left.
    pub left: bool,
    /// Run right.
    pub right: bool,
    /// Climb or swim up.
    pub up: bool,
    /// Climb or swim down. With `jump`, drop through a one-way.
    pub down: bool,
    /// Jump; hold it to jump higher.
    pub jump: bool,
    /// Dash, if the tuning allows it.
    pub dash: bool,
}

stable_hash!(Input { left, right, up, down, jump, dash });

/// What the player wants on this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    /// -1, 0 or 1 along each axis.
    pub x: i32,
    pub y: i32,
    pub holds_jump: bool,
    pub pressed_jump: bool,
    /// A press that is fresh or still remembered, or a held button that repeats.
    pub wants_jump: bool,
    pub pressed_dash: bool,
    /// The hero flies on as thrown, without braking in the air.
    pub is_coasting: bool,
}

impl Hero {
    /// Reads the buttons, and counts down the timers that decide what they mean.
    pub(super) fn read(&mut self, input: Input) -> Intent {
        let (tuning, status) = (&self.feel.tuning, &mut self.status);
        let was_jump_held = std::mem::replace(&mut status.holds_jump, input.jump);
        let was_dash_held = std::mem::replace(&mut status.holds_dash, input.dash && tuning.dash);
        let is_buffered = count_down(&mut status.jump_buffer_ticks);
        let is_kicking_off = count_down(&mut status.wall_jump_ticks);
        if count_down(&mut status.locked_ticks) {
            return Intent { is_coasting: true, ..Intent::default() };
        }
        let pressed_jump = input.jump && !was_jump_held;
        if pressed_jump {
            status.jump_buffer_ticks = tuning.jump_buffer_ticks as u16;
        }
        let right = input.right && !(input.left && tuning.left_wins);
        Intent {
            x: if is_kicking_off { 0 } else { i32::from(right) - i32::from(input.left) },
            y: i32::from(input.down) - i32::from(input.up),
            holds_jump: input.jump,
            pressed_jump,
            wants_jump: pressed_jump || is_buffered || input.jump && tuning.repeat_jump,
            pressed_dash: status.holds_dash && !was_dash_held,
            is_coasting: is_kicking_off,
        }
    }
}

/// Takes a tick off a timer, and returns whether it was running.
pub(super) fn count_down(timer: &mut u16) -> bool {
    std::mem::replace(timer, timer.saturating_sub(1)) > 0
}
