//! The follow camera.

use pixelpond_geom::{Size, Vector};
use pixelpond_render::{CameraSettings, MAX_SIDE, Target};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Hero;
use crate::arguments::{Any, Pair, Quad, as_pair, as_quad, pair, rect, vector};

/// Follows a target smoothly, with no jitter, and stays inside its bounds.
#[pyclass(module = "pixelpond")]
pub struct Camera(pixelpond_render::Camera);

fn target_of(target: &Any<'_>) -> PyResult<Target> {
    let Ok(hero) = target.cast::<Hero>() else {
        let exact = vector(target, "target")?;
        return Ok(Target {
            position: exact.floor(),
            subpixel: exact - Vector::from(exact.floor()),
            grounded: true,
        });
    };
    let hero = &hero.try_borrow()?.hero;
    let is_held =
        matches!(hero.motion(), pixelpond_physics::Motion::Climb | pixelpond_physics::Motion::Swim);
    Ok(Target {
        position: hero.center(),
        subpixel: hero.body().remainder(),
        grounded: hero.is_grounded() || is_held,
    })
}

#[pymethods]
impl Camera {
    /// `size` is that of the picture, and `bounds` a rectangle, such as a level's `rect`. Its dead zone and
    /// its look ahead suit tiles of `tile_size` pixels.
    #[new]
    #[pyo3(signature = (size, bounds = None, tile_size = 16))]
    fn new(size: &Any<'_>, bounds: Option<&Any<'_>>, tile_size: u16) -> PyResult<Self> {
        let (width @ 1..=MAX_SIDE, height @ 1..=MAX_SIDE) = pair(size, "size")? else {
            return Err(PyValueError::new_err(format!(
                "a camera's width and height must be from 1 to {MAX_SIDE}"
            )));
        };
        let mut camera = pixelpond_render::Camera::new(
            Size::new(width, height),
            bounds.map(|it| rect(it, "bounds")).transpose()?,
        );
        camera.settings = CameraSettings::platformer(tile_size.into());
        Ok(Self(camera))
    }

    /// Follows a Hero or a point for a sixtieth of a second. The first call starts on it.
    fn follow(&mut self, target: &Any<'_>) -> PyResult<()> {
        target_of(target).map(|target| self.0.follow(target))
    }

    /// Goes to a Hero or a point at once.
    fn snap(&mut self, target: &Any<'_>) -> PyResult<()> {
        target_of(target).map(|target| self.0.snap(target))
    }

    /// Shakes by up to `pixels`, dying away over `ticks` calls of `follow`.
    #[pyo3(signature = (pixels, ticks = 14))]
    fn shake(&mut self, pixels: u16, ticks: u16) {
        self.0.shake(pixels.into(), ticks.into());
    }

    /// The top left of what it shows, for `Level.draw`.
    #[getter]
    fn position(&self) -> Pair {
        as_pair(self.0.view().position)
    }

    /// The x, y, width and height of what it shows.
    #[getter]
    fn rect(&self) -> Quad {
        as_quad(self.0.view().rect())
    }
}
