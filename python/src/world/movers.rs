//! Boxes, masks and a character that move over a level's ground.

use pixelpond_geom::Size;
use pixelpond_physics::{Event, Input, Shape};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Level;
use crate::arguments::{Any, Pair, Quad, as_floats, as_pair, as_quad, point, try_pair, vector};
use crate::mask::mask_from;

/// A box or a mask that moves through a level, never into its ground. It walks up and down slopes.
#[pyclass(module = "pixelpond")]
pub struct Body {
    level: Py<Level>,
    body: pixelpond_physics::Body,
}

/// What a body met in one move.
#[pyclass(frozen, get_all, module = "pixelpond")]
pub struct Contacts {
    /// How far it went, in whole pixels.
    moved: Pair,
    /// Whether it now stands on something.
    floor: bool,
    /// Whether it was stopped sideways.
    wall: bool,
    /// Whether it was stopped on its way up.
    ceiling: bool,
    /// Whether it touched spikes or the like on the way.
    hazard: bool,
}

#[pymethods]
impl Body {
    /// `shape` is a width and height, or a Mask. `position` is its top left.
    #[new]
    fn new(level: Py<Level>, shape: &Any<'_>, position: &Any<'_>) -> PyResult<Self> {
        let shape = match try_pair(shape) {
            Some((width @ 1.., height @ 1..)) => Shape::from(Size::new(width, height)),
            Some(_) => {
                return Err(PyValueError::new_err("a body's width and height must be at least 1"));
            }
            None => Shape::from(
                &mask_from(shape, "a shape that is no size")?.get().settled(shape.py())?.mask,
            ),
        };
        Ok(Self { level, body: pixelpond_physics::Body::new(shape, point(position, "position")?) })
    }

    /// Moves along x and then along y, as far as it can. No speed skips anything, and fractions add up.
    #[pyo3(name = "move")]
    fn move_by(&mut self, motion: &Any<'_>) -> PyResult<Contacts> {
        let met = self.body.move_by(self.level.get().level.terrain(), vector(motion, "motion")?);
        let [floor, wall, ceiling] = [met.floor, met.wall, met.ceiling].map(|it| it.is_some());
        Ok(Contacts { moved: as_pair(met.moved), floor, wall, ceiling, hazard: met.hazard })
    }

    /// Lets its next move fall through the one-way platform that it stands on.
    fn drop_through(&mut self) {
        self.body.drop_through();
    }

    /// Its top left. Setting it is a teleport.
    #[getter]
    fn position(&self) -> Pair {
        as_pair(self.body.position())
    }

    #[setter]
    fn set_position(&mut self, position: &Any<'_>) -> PyResult<()> {
        point(position, "position").map(|position| self.body.teleport(position))
    }

    /// Its x, y, width and height.
    #[getter]
    fn rect(&self) -> Quad {
        as_quad(self.body.rect())
    }
}

/// A character that runs, jumps, climbs and swims, with coyote time and a jump buffer.
#[pyclass(module = "pixelpond")]
pub struct Hero {
    level: Py<Level>,
    pub hero: pixelpond_physics::Hero,
}

#[pymethods]
impl Hero {
    /// It starts at the level's start. Each keyword is a field of its tuning, such as `air_jumps=1`.
    #[new]
    #[pyo3(signature = (level, **tuning))]
    fn new(level: Py<Level>, tuning: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut tuned = level.get().level.tuning().clone();
        for (name, value) in tuning.into_iter().flatten() {
            let name = name.to_string();
            tuned.set(&name, &value.str()?.to_string().to_lowercase()).map_err(
                |error| match tuned.get(&name) {
                    Some(_) => PyValueError::new_err(error.to_string()),
                    None => PyTypeError::new_err(error.to_string()),
                },
            )?;
        }
        let hero = pixelpond_physics::Hero::new(level.get().level.spawn(), tuned);
        Ok(Self { hero: hero.map_err(|error| PyValueError::new_err(error.to_string()))?, level })
    }

    /// Plays a sixtieth of a second with these buttons held, and gives what happened: any of "jumped",
    /// "landed", "hit_head", "splashed", "dashed", "touched_hazard", "crushed" and "fell_out".
    #[pyo3(
        signature = (*, left = None, right = None, up = None, down = None, jump = None, dash = None),
        text_signature = "($self, *, left=False, right=False, up=False, down=False, jump=False, dash=False)"
    )]
    fn step<'py>(
        &mut self,
        left: Option<&Any<'py>>,
        right: Option<&Any<'py>>,
        up: Option<&Any<'py>>,
        down: Option<&Any<'py>>,
        jump: Option<&Any<'py>>,
        dash: Option<&Any<'py>>,
    ) -> PyResult<Vec<&'static str>> {
        let held = |button: Option<&Any<'py>>| button.map_or(Ok(false), PyAnyMethods::is_truthy);
        let input = Input {
            left: held(left)?,
            right: held(right)?,
            up: held(up)?,
            down: held(down)?,
            jump: held(jump)?,
            dash: held(dash)?,
        };
        let level = &self.level.get().level;
        self.hero.set_floor(level.floor_under(self.hero.rect()));
        let step = self.hero.step(level.terrain(), input);
        let names = step.events().iter().filter_map(|event| match event {
            Event::Jumped { .. } => Some("jumped"),
            Event::Landed { .. } => Some("landed"),
            Event::HitHead { .. } => Some("hit_head"),
            Event::Splashed { .. } => Some("splashed"),
            Event::Dashed { .. } => Some("dashed"),
            Event::TouchedHazard { .. } => Some("touched_hazard"),
            Event::Crushed { .. } => Some("crushed"),
            _ => None,
        });
        Ok(names.chain(level.has_fallen_out(self.hero.rect()).then_some("fell_out")).collect())
    }

    /// Puts it at rest with its feet at `feet`, or else at the level's start.
    #[pyo3(signature = (feet = None))]
    fn respawn(&mut self, feet: Option<&Any<'_>>) -> PyResult<()> {
        let feet = feet.map_or(Ok(self.level.get().level.spawn()), |it| point(it, "feet"))?;
        self.hero.respawn(feet);
        Ok(())
    }

    /// Throws it up by `height` pixels, as a spring or a stomp does.
    fn launch(&mut self, height: i32) {
        self.hero.launch(height);
    }

    /// Its x, y, width and height.
    #[getter]
    fn rect(&self) -> Quad {
        as_quad(self.hero.rect())
    }

    /// In pixels a step. Set it for knockback.
    #[getter]
    fn velocity(&self) -> (f64, f64) {
        as_floats(self.hero.velocity())
    }

    #[setter]
    fn set_velocity(&mut self, velocity: &Any<'_>) -> PyResult<()> {
        vector(velocity, "velocity").map(|velocity| self.hero.set_velocity(velocity))
    }

    /// -1 for left and 1 for right.
    #[getter]
    fn facing(&self) -> i32 {
        self.hero.facing()
    }

    /// Whether it stands on something.
    #[getter]
    fn grounded(&self) -> bool {
        self.hero.is_grounded()
    }

    /// What to animate: "idle", "run", "jump", "fall", "climb", "swim", "slide" or "dash".
    #[getter]
    fn state(&self) -> &'static str {
        self.hero.motion().name()
    }
}
