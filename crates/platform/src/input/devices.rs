//! Gathers a host's events, and deals them out to frames and to ticks.

use std::time::Duration;

use pixelpond_geom::{Fixed, Point, Vector};

use super::snapshot::Controls;
use super::{Control, Input, MAX_PADS, PadButton};

/// A stick nearer to its centre than this is at rest.
const DEAD_ZONE: f32 = 0.15;
/// A stick presses a direction past the first value, and lets go below the second, so that it
/// does not chatter in between.
const STICK_PRESS: f32 = 0.5;
const STICK_RELEASE: f32 = 0.4;
/// Systems report the focus a moment before the click that gave it.
const WAKING: Duration = Duration::from_millis(150);

/// A gamepad as its driver reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PadState {
    /// A bit for each [`PadButton`].
    pub buttons: u32,
    /// Left x and y, then right x and y, from -1 to 1 with y down.
    pub axes: [f32; 4],
}

impl PadState {
    pub fn set(&mut self, button: PadButton, down: bool) {
        self.buttons = self.buttons & !(1 << button as u32) | u32::from(down) << button as u32;
    }

    /// The buttons with the left stick's directions added, given those held before.
    fn with_directions(mut self, before: u32) -> u32 {
        let [x, y, ..] = self.axes;
        for (button, push) in [
            (PadButton::StickLeft, -x),
            (PadButton::StickRight, x),
            (PadButton::StickUp, -y),
            (PadButton::StickDown, y),
        ] {
            let was_held = before >> button as u32 & 1 == 1;
            self.set(button, push > if was_held { STICK_RELEASE } else { STICK_PRESS });
        }
        self.buttons
    }

    fn sticks(&self) -> [Vector; 2] {
        let fixed = |axis: f32| Fixed::from_bits((axis.clamp(-1.0, 1.0) * 65536.0) as i64);
        [0, 2].map(|first| match (self.axes[first], self.axes[first + 1]) {
            (x, y) if x.hypot(y) > DEAD_ZONE => Vector { x: fixed(x), y: fixed(y) },
            _ => Vector::default(),
        })
    }
}

/// What has happened since one reader last looked.
#[derive(Default)]
struct Unread {
    last: Input,
    presses: Controls,
    wheel: f32,
}

impl Unread {
    fn take(&mut self, now: &Input) -> Input {
        // A control that was let go and pressed again must be seen up once, or a game that
        // looks only at what is held would miss the second press.
        let postponed = self.presses & self.last.held;
        let held = (now.held | self.presses) & !postponed;
        let wheel = self.wheel.trunc();
        self.last = Input {
            sticks: now.sticks,
            mouse: now.mouse,
            wheel: wheel as i32,
            ..self.last.followed_by(held)
        };
        self.presses = postponed;
        self.wheel -= wheel;
        self.last
    }
}

/// The live state of every input device.
#[derive(Default)]
pub(crate) struct Devices {
    now: Input,
    frame: Unread,
    tick: Unread,
    unfocused: bool,
    /// Some systems report a new window as unfocused first, which is no loss of focus.
    had_focus: bool,
    lost_focus: bool,
    /// For how much longer a click only gives the focus back.
    waking: Duration,
    /// Whether the last click or touch did only that.
    is_click_spent: bool,
    pub tap: Option<Point>,
    pub swipe: [f32; 2],
}

impl Devices {
    fn replace(&mut self, which: Controls, held: Controls) {
        let presses = held & !self.now.held;
        self.now.held = self.now.held & !which | held;
        for reader in [&mut self.frame, &mut self.tick] {
            reader.presses = reader.presses | presses;
        }
    }

    pub fn set(&mut self, control: Control, down: bool) {
        if down && matches!(control, Control::Mouse(_)) {
            self.is_click_spent =
                !std::mem::take(&mut self.waking).is_zero() || self.had_focus && self.unfocused;
            if self.is_click_spent {
                return;
            }
        }
        let which = Controls::only(control);
        self.replace(which, if down { which } else { Controls::default() });
    }

    /// Takes a pad's whole state, or `None` when it is unplugged.
    pub fn set_pad(&mut self, slot: usize, state: Option<PadState>) {
        if slot >= MAX_PADS {
            return;
        }
        // Pads report to every program, but are meant for the one in front.
        let state = state.map(|state| if self.unfocused { PadState::default() } else { state });
        let buttons = state.map_or(0, |state| state.with_directions(self.now.held.pad(slot)));
        self.now.sticks[slot] = state.map(|state| state.sticks());
        self.replace(Controls::of_pad(slot, u32::MAX), Controls::of_pad(slot, buttons));
    }

    pub fn set_mouse(&mut self, game_pixel: Option<Point>) {
        self.now.mouse = game_pixel;
    }

    pub fn turn_wheel(&mut self, notches: f32) {
        self.frame.wheel += notches;
        self.tick.wheel += notches;
    }

    /// Losing focus lets go of everything, since the releases will go to another window.
    pub fn set_focus(&mut self, focused: bool) {
        self.lost_focus |= self.had_focus && !self.unfocused && !focused;
        if self.had_focus && self.unfocused && focused {
            self.waking = WAKING;
        }
        self.had_focus |= focused;
        self.unfocused = !focused;
        if !focused {
            self.now.held = Controls::default();
            self.now.sticks = self.now.sticks.map(|pad| pad.map(|_| Default::default()));
        }
    }

    /// A frame that follows a stall counts for little, since the click may come just after it.
    pub fn pass(&mut self, elapsed: Duration) {
        self.waking = self.waking.saturating_sub(elapsed.min(WAKING / 3));
    }

    /// The tap and the whole pixels of swiping since the last call.
    pub fn take_gestures(&mut self) -> (Option<Point>, Point) {
        let whole = self.swipe.map(f32::trunc);
        self.swipe = self.swipe.map(f32::fract);
        let tap = self.tap.take().filter(|_| !std::mem::take(&mut self.is_click_spent));
        (tap, Point::new(whole[0] as i32, whole[1] as i32))
    }

    pub fn focused(&self) -> bool {
        !self.unfocused
    }

    pub fn take_lost_focus(&mut self) -> bool {
        std::mem::take(&mut self.lost_focus)
    }

    pub fn take_frame(&mut self) -> Input {
        self.frame.take(&self.now)
    }

    pub fn take_tick(&mut self) -> Input {
        self.tick.take(&self.now)
    }

    pub fn forget_taps(&mut self) {
        self.tick = Unread { last: self.now, ..Unread::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, MouseButton};

    const SPACE: Control = Control::Key(Key::Space);

    fn held_over_ticks(devices: &mut Devices) -> [bool; 3] {
        [(); 3].map(|()| devices.take_tick().held(SPACE))
    }

    #[test]
    fn a_tap_waits_through_frames_that_have_no_tick() {
        let mut devices = Devices::default();
        devices.set(SPACE, true);
        devices.set(SPACE, false);
        assert!(devices.take_frame().pressed(SPACE));
        assert!(devices.take_frame().released(SPACE));
        assert_eq!(held_over_ticks(&mut devices), [true, false, false]);
    }

    #[test]
    fn a_quick_second_press_is_seen_as_one() {
        let mut devices = Devices::default();
        devices.set(SPACE, true);
        devices.take_tick();
        devices.set(SPACE, false);
        devices.set(SPACE, true);
        assert_eq!(held_over_ticks(&mut devices), [false, true, true]);
        devices.set(SPACE, true);
        assert_eq!(held_over_ticks(&mut devices), [true; 3], "auto-repeat is no press");
    }

    #[test]
    fn taps_can_be_forgotten() {
        let mut devices = Devices::default();
        devices.set(SPACE, true);
        devices.set(SPACE, false);
        devices.forget_taps();
        assert_eq!(held_over_ticks(&mut devices), [false; 3]);
    }

    #[test]
    fn losing_focus_lets_go_and_silences_pads() {
        let mut devices = Devices::default();
        devices.set_focus(false);
        assert!(!devices.take_lost_focus(), "it never had any");
        devices.set_focus(true);
        devices.set(SPACE, true);
        devices.take_frame();
        devices.set_focus(false);
        devices.set_pad(0, Some(PadState { buttons: 1, axes: [1.0; 4] }));
        let input = devices.take_frame();
        assert!(input.released(SPACE) && input.presses().next().is_none());
        assert_eq!([devices.take_lost_focus(), devices.take_lost_focus()], [true, false]);
    }

    #[test]
    fn the_click_that_gives_the_focus_back_does_nothing_else() {
        let mut devices = Devices::default();
        let click = |devices: &mut Devices| {
            [true, false].into_iter().for_each(|down| devices.set(MouseButton::Left.into(), down));
            devices.tap = Some(Point::new(1, 2));
            let seen = [
                devices.take_frame().pressed(MouseButton::Left),
                devices.take_gestures().0.is_some(),
            ];
            devices.take_frame();
            seen
        };
        devices.set_focus(true);
        assert_eq!(click(&mut devices), [true; 2]);
        for (frames, counts) in [(0, false), (1, false), (3, true)] {
            [false, true].into_iter().for_each(|focused| devices.set_focus(focused));
            (0..frames).for_each(|_| devices.pass(Duration::from_secs(9)));
            assert_eq!([click(&mut devices), click(&mut devices)], [[counts; 2], [true; 2]]);
        }
    }

    #[test]
    fn a_stick_does_not_chatter_and_unplugging_lets_go() {
        let mut devices = Devices::default();
        let held = [0.1, 0.45, 0.55, 0.45, 0.35, 1.0].map(|x| {
            devices.set_pad(2, Some(PadState { buttons: 0, axes: [x, 0.0, 0.1, 0.0] }));
            let input = devices.take_frame();
            assert_eq!(input.pad(2).unwrap().right_stick(), Vector::default());
            assert!(input.pad(0).is_none());
            input.held(PadButton::StickRight)
        });
        assert_eq!(held, [false, false, true, true, false, true]);
        devices.set_pad(2, None);
        let input = devices.take_frame();
        assert!(input.released(PadButton::StickRight) && input.pad(2).is_none());
    }
}
