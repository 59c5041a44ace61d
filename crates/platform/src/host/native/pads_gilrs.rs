//! Gamepads on Windows and macOS, through gilrs.

use gilrs::{Axis, Button, GamepadId, Gilrs};

use crate::input::{Devices, PadState};
use crate::{MAX_PADS, PadButton};

/// In the order of [`PadButton::ALL`].
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    Button::South, Button::East, Button::West, Button::North,
    Button::LeftTrigger, Button::RightTrigger, Button::LeftTrigger2, Button::RightTrigger2,
    Button::Select, Button::Start, Button::LeftThumb, Button::RightThumb,
    Button::DPadUp, Button::DPadDown, Button::DPadLeft, Button::DPadRight,
];

pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    slots: [Option<GamepadId>; MAX_PADS],
}

impl Pads {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), slots: [None; MAX_PADS] }
    }

    pub fn poll(&mut self, devices: &mut Devices) {
        let Some(gilrs) = &mut self.gilrs else { return };
        // Reporting after each event keeps a tap that is shorter than a frame.
        loop {
            report(gilrs, &mut self.slots, devices);
            if gilrs.next_event().is_none() {
                break;
            }
        }
    }
}

fn report(gilrs: &Gilrs, slots: &mut [Option<GamepadId>], devices: &mut Devices) {
    for (id, _) in gilrs.gamepads() {
        if !slots.contains(&Some(id))
            && let Some(free) = slots.iter_mut().find(|slot| slot.is_none())
        {
            *free = Some(id);
        }
    }
    for (slot, id) in slots.iter_mut().enumerate() {
        let pad = id.and_then(|id| gilrs.connected_gamepad(id));
        *id = pad.map(|pad| pad.id());
        devices.set_pad(slot, pad.map(state_of));
    }
}

fn state_of(pad: gilrs::Gamepad<'_>) -> PadState {
    let axes = [
        pad.value(Axis::LeftStickX),
        -pad.value(Axis::LeftStickY),
        pad.value(Axis::RightStickX),
        -pad.value(Axis::RightStickY),
    ];
    let mut state = PadState { buttons: 0, axes };
    for (&ours, theirs) in PadButton::ALL.iter().zip(BUTTONS) {
        state.set(ours, pad.is_pressed(theirs));
    }
    state
}
