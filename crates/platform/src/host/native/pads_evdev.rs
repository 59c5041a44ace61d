//! Gamepads on Linux, read straight from `/dev/input`.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

use crate::input::{Devices, PadState};
use crate::{MAX_PADS, PadButton};

const SCAN_INTERVAL: Duration = Duration::from_millis(500);
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub(super) struct Pads {
    found: Receiver<Gamepad>,
    slots: [Option<Gamepad>; MAX_PADS],
    /// Dropping it ends the thread that looks for pads.
    _alive: Sender<()>,
}

impl Pads {
    pub fn open() -> Self {
        let (sender, found) = mpsc::channel();
        let (alive, ended) = mpsc::channel();
        // Opening and closing an input device can take longer than a frame. If the thread cannot
        // start, the game runs with no pads.
        let _ = std::thread::Builder::new().name("gamepads".into()).spawn(move || {
            let mut seen = HashSet::new();
            loop {
                seen = scan(&seen, &sender);
                if ended.recv_timeout(SCAN_INTERVAL) != Err(mpsc::RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        Self { found, slots: Default::default(), _alive: alive }
    }

    pub fn poll(&mut self, devices: &mut Devices) {
        for (slot, place) in self.slots.iter_mut().enumerate() {
            if place.is_none() {
                *place = self.found.try_recv().ok();
            }
            let Some(pad) = place else { continue };
            if pad.read(|state| devices.set_pad(slot, Some(state))).is_err() {
                *place = None;
                devices.set_pad(slot, None);
            }
        }
    }
}

/// A device file. Its inode tells a pad that was plugged in again from the one before.
type Node = (PathBuf, u64);

/// Sends the pads that are not in `seen`, and returns the files that need no second look.
fn scan(seen: &HashSet<Node>, found: &Sender<Gamepad>) -> HashSet<Node> {
    let entries = std::fs::read_dir("/dev/input").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.ino())))
        .filter(|node| {
            // A file that will not open is tried again: udev grants access a moment after it appears.
            let offer = |device| Gamepad::new(device).map(|pad| found.send(pad).is_ok());
            seen.contains(node) || Device::open(&node.0).map(offer).is_ok()
        })
        .collect()
}

struct Gamepad {
    device: Device,
    mapping: Mapping,
    state: PadState,
}

impl Gamepad {
    fn new(device: Device) -> Option<Self> {
        let keys = device.supported_keys()?;
        let standard = keys.contains(KeyCode::BTN_SOUTH);
        if !standard && !keys.contains(KeyCode::BTN_TRIGGER) {
            return None;
        }
        device.set_nonblocking(true).ok()?;
        let axes: Vec<_> = device.get_absinfo().into_iter().flatten().collect();
        let mapping = Mapping {
            xbox_faces: ![SONY, NINTENDO].contains(&device.input_id().vendor()),
            z_is_trigger: standard && axes.iter().any(|(axis, _)| *axis == Axis::ABS_RX),
            ranges: axes.iter().map(|(axis, at)| (*axis, at.minimum(), at.maximum())).collect(),
        };
        Some(Self { device, mapping, state: PadState::default() })
    }

    /// Reports each state that the pad has been in, and the present one. Fails once unplugged.
    fn read(&mut self, mut report: impl FnMut(PadState)) -> std::io::Result<()> {
        match self.device.fetch_events() {
            Ok(events) => events.for_each(|event| match event.destructure() {
                EventSummary::Key(_, key, value) => self.mapping.key(key, value, &mut self.state),
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    self.mapping.axis(axis, value, &mut self.state);
                }
                EventSummary::Synchronization(..) => report(self.state),
                _ => {}
            }),
            Err(error)
                if [ErrorKind::WouldBlock, ErrorKind::Interrupted].contains(&error.kind()) => {}
            Err(error) => return Err(error),
        }
        report(self.state);
        Ok(())
    }
}

/// How one model's codes become our buttons and sticks.
struct Mapping {
    /// Xbox-style pads send X and Y by label, and those codes mean north and west by place.
    xbox_faces: bool,
    /// A pad with no RX axis has its right stick on Z and RZ, where others have their triggers.
    z_is_trigger: bool,
    ranges: Vec<(Axis, i32, i32)>,
}

impl Mapping {
    fn key(&self, key: KeyCode, value: i32, state: &mut PadState) {
        let button = match key {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            KeyCode::BTN_NORTH if self.xbox_faces => PadButton::West,
            KeyCode::BTN_WEST if self.xbox_faces => PadButton::North,
            KeyCode::BTN_NORTH => PadButton::North,
            KeyCode::BTN_WEST => PadButton::West,
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            KeyCode::BTN_TL2 => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 => PadButton::RightTrigger,
            KeyCode::BTN_SELECT => PadButton::Select,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_THUMBL => PadButton::LeftThumb,
            KeyCode::BTN_THUMBR => PadButton::RightThumb,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            // A plain joystick only numbers its buttons.
            _ => match key.code().checked_sub(KeyCode::BTN_TRIGGER.code()) {
                Some(number @ 0..12) => PadButton::ALL[usize::from(number)],
                _ => return,
            },
        };
        state.set(button, value != 0);
    }

    fn axis(&self, axis: Axis, value: i32, state: &mut PadState) {
        let range = self.ranges.iter().find(|range| range.0 == axis && range.1 < range.2);
        let Some(&(_, least, most)) = range else { return };
        let at = (value as f32 - least as f32) / (most as f32 - least as f32) * 2.0 - 1.0;
        match axis {
            Axis::ABS_X => state.axes[0] = at,
            Axis::ABS_Y => state.axes[1] = at,
            Axis::ABS_Z if self.z_is_trigger => state.set(PadButton::LeftTrigger, at > 0.0),
            Axis::ABS_RZ if self.z_is_trigger => state.set(PadButton::RightTrigger, at > 0.0),
            Axis::ABS_BRAKE => state.set(PadButton::LeftTrigger, at > 0.0),
            Axis::ABS_GAS => state.set(PadButton::RightTrigger, at > 0.0),
            Axis::ABS_RX | Axis::ABS_Z => state.axes[2] = at,
            Axis::ABS_RY | Axis::ABS_RZ => state.axes[3] = at,
            Axis::ABS_HAT0X => {
                state.set(PadButton::Left, at < -0.5);
                state.set(PadButton::Right, at > 0.5);
            }
            Axis::ABS_HAT0Y => {
                state.set(PadButton::Up, at < -0.5);
                state.set(PadButton::Down, at > 0.5);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held(state: PadState) -> Vec<PadButton> {
        PadButton::ALL.iter().copied().filter(|&b| state.buttons >> b as u32 & 1 == 1).collect()
    }

    #[test]
    fn an_xbox_pad_maps_by_place() {
        let ranges =
            vec![(Axis::ABS_Y, -32768, 32767), (Axis::ABS_RZ, 0, 1023), (Axis::ABS_HAT0X, -1, 1)];
        let mapping = Mapping { xbox_faces: true, z_is_trigger: true, ranges };
        let mut state = PadState::default();
        mapping.key(KeyCode::BTN_NORTH, 1, &mut state);
        mapping.axis(Axis::ABS_Y, -32768, &mut state);
        mapping.axis(Axis::ABS_RZ, 900, &mut state);
        mapping.axis(Axis::ABS_HAT0X, -1, &mut state);
        assert_eq!(held(state), [PadButton::West, PadButton::RightTrigger, PadButton::Left]);
        assert_eq!(state.axes, [0.0, -1.0, 0.0, 0.0]);
        mapping.axis(Axis::ABS_HAT0X, 0, &mut state);
        mapping.axis(Axis::ABS_RZ, 0, &mut state);
        assert_eq!(held(state), [PadButton::West]);
    }

    #[test]
    fn a_plain_joystick_maps_by_number() {
        let ranges = vec![(Axis::ABS_Z, 0, 255), (Axis::ABS_X, 0, 0)];
        let mapping = Mapping { xbox_faces: true, z_is_trigger: false, ranges };
        let mut state = PadState::default();
        mapping.key(KeyCode::BTN_TRIGGER, 1, &mut state);
        mapping.key(KeyCode::BTN_BASE4, 1, &mut state);
        mapping.key(KeyCode::KEY_A, 1, &mut state);
        mapping.axis(Axis::ABS_Z, 255, &mut state);
        mapping.axis(Axis::ABS_X, 0, &mut state);
        assert_eq!(held(state), [PadButton::South, PadButton::Start]);
        assert_eq!(state.axes, [0.0, 0.0, 1.0, 0.0]);
    }
}
