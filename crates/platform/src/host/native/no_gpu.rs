//! Stands in for the GPU in a build without it.

use std::sync::Arc;

use winit::window::Window;

use crate::Plane;
use crate::plane::Layout;

pub(super) enum Gpu {}

impl Gpu {
    pub fn new(_: &Arc<Window>, _is_forced: bool) -> Result<Self, String> {
        Err("this program was built without it".to_owned())
    }

    pub fn show(&mut self, _: Layout, _: &[Plane<'_>]) -> Result<bool, String> {
        match *self {}
    }
}
