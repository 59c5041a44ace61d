//! Systems for which there is no gamepad driver.

pub(super) struct Pads;

impl Pads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, _devices: &mut crate::input::Devices) {}
}
