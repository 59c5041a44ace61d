//! A Tiled or LDtk level.

use std::path::PathBuf;
use std::sync::Mutex;

use pixelpond_level::{Disk, Guessing, Kind, LoadOptions, Properties, Value, Which};
use pixelpond_physics::Role;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyFileNotFoundError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::picture::{Painter, Props};
use crate::arguments::{Any, Pair, Quad, as_pair, as_quad, point, rect};

pyo3::create_exception!(
    pixelpond,
    LevelError,
    PyValueError,
    "A level cannot be read. The message names the file, the place and the cause."
);

/// A level's ground, objects, art, water and lights.
#[pyclass(frozen, module = "pixelpond")]
pub struct Level {
    pub level: pixelpond_level::Level,
    painter: Mutex<Painter>,
}

/// An object of a Tiled map, or an entity of an LDtk level.
#[pyclass(frozen, get_all, module = "pixelpond")]
pub struct LevelObject {
    /// The number by which other objects' properties name it.
    id: u32,
    /// Its name in the editor.
    name: String,
    /// Its class in Tiled, or its identifier in LDtk.
    class_name: String,
    /// What it was taken for, such as "exit" or "pickup", or None.
    kind: Option<&'static str>,
    /// Its x, y, width and height.
    rect: Quad,
    /// The points of its path, if it has one.
    path: Vec<Pair>,
    /// Its custom properties or fields.
    properties: Py<PyDict>,
}

#[pymethods]
impl LevelObject {
    fn __repr__(&self) -> String {
        format!("<LevelObject {} {:?} at {:?}>", self.class_name, self.name, self.rect)
    }
}

fn dict_of<'py>(py: Python<'py>, properties: &Properties) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    properties.iter().try_for_each(|(name, value)| dict.set_item(name, value_of(py, value)?))?;
    Ok(dict)
}

fn value_of<'py>(py: Python<'py>, value: &Value) -> PyResult<Any<'py>> {
    match value {
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Int(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Point(point) => as_pair(*point).into_bound_py_any(py),
        Value::Object(id) => id.into_bound_py_any(py),
        Value::List(items) => items
            .iter()
            .map(|it| value_of(py, it))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        Value::Table(table) => dict_of(py, table).map(Bound::into_any),
        _ => Ok(py.None().into_bound(py)),
    }
}

impl Level {
    fn of(loaded: Result<pixelpond_level::Level, pixelpond_level::Error>) -> PyResult<Self> {
        let level = loaded.map_err(|error| LevelError::new_err(error.to_string()))?;
        Ok(Self { painter: Mutex::new(Painter::new(&level)), level })
    }
}

#[pymethods]
impl Level {
    /// Loads a `.tmx`, `.tmj` or `.ldtk` file. `name` picks one level of an LDtk project.
    ///
    /// What is solid, water and so on is read as the `pixelpond` program reads it.
    #[staticmethod]
    #[pyo3(signature = (path, name = None))]
    fn load(path: PathBuf, name: Option<String>) -> PyResult<Self> {
        let options = LoadOptions {
            level: name.map_or(Which::Start, Which::Named),
            ..LoadOptions::default()
        };
        match pixelpond_level::Level::load_guessing(&Disk, &path, &options, Guessing::Everywhere) {
            Err(error) if !path.exists() => Err(PyFileNotFoundError::new_err(error.to_string())),
            loaded => Self::of(loaded),
        }
    }

    /// Reads a level with one character for each 16-pixel tile: `#` is solid, `~` water, `P` the start.
    #[staticmethod]
    fn from_text(text: &str) -> PyResult<Self> {
        Self::of(pixelpond_level::Level::from_text(text))
    }

    /// Its name in the editor, or that of its file.
    #[getter]
    fn name(&self) -> &str {
        self.level.name()
    }

    /// Its x, y, width and height, in pixels.
    #[getter]
    fn rect(&self) -> Quad {
        as_quad(self.level.bounds())
    }

    /// The width and height of a tile.
    #[getter]
    fn tile_size(&self) -> Pair {
        (self.level.tile_size().w, self.level.tile_size().h)
    }

    /// Where the hero's feet start.
    #[getter]
    fn start(&self) -> Pair {
        as_pair(self.level.spawn())
    }

    /// A new list of its objects.
    #[getter]
    fn objects(&self, py: Python<'_>) -> PyResult<Vec<LevelObject>> {
        let object = |it: &pixelpond_level::Object| {
            Ok(LevelObject {
                id: it.id,
                name: it.name.clone(),
                class_name: it.class.clone(),
                kind: it.kind().map(Kind::name),
                rect: as_quad(it.rect),
                path: it.path.iter().copied().map(as_pair).collect(),
                properties: dict_of(py, &it.properties)?.unbind(),
            })
        };
        self.level.objects().iter().map(object).collect()
    }

    /// A new dict of its own custom properties.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict_of(py, self.level.properties())
    }

    /// What its designer should know, such as a picture that was looked for elsewhere.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.level.warnings().to_vec()
    }

    /// Whether any pixel in `rect` is "solid", "one_way", "hazard", "ladder", "water" or "diggable".
    fn touches(&self, role: &str, rect: &Any<'_>) -> PyResult<bool> {
        let names = || Vec::from_iter(Role::ALL.iter().map(|it| it.name())).join(", ");
        let found = Role::ALL.iter().find(|it| it.name() == role);
        let role = found
            .ok_or_else(|| PyValueError::new_err(format!("{role:?} is not one of {}", names())))?;
        Ok(self.level.terrain().touches(*role, self::rect(rect, "rect")?))
    }

    /// Draws the part of the level whose top left is `position` over all of a 32-bit `surface`.
    ///
    /// `tick` counts sixtieths of a second, for water and animated tiles. Each of `sprites` is a Surface
    /// and its top left in the level, and shows in water. Each of `lights` is a centre, a radius and a
    /// colour, and shows where the level is dark. `ambient` is a colour that makes it so.
    #[pyo3(
        signature = (surface, position, tick = 0, sprites = None, lights = None, ambient = None),
        text_signature = "($self, surface, position, tick=0, sprites=(), lights=(), ambient=None)"
    )]
    fn draw(
        &self,
        surface: &Any<'_>,
        position: &Any<'_>,
        tick: u32,
        sprites: Option<&Any<'_>>,
        lights: Option<&Any<'_>>,
        ambient: Option<&Any<'_>>,
    ) -> PyResult<()> {
        let (position, props) =
            (point(position, "position")?, Props::read(&self.level, sprites, lights, ambient)?);
        let mut painter = self
            .painter
            .try_lock()
            .map_err(|_| PyRuntimeError::new_err("the level is being drawn"))?;
        painter.draw(surface, position, tick, props)
    }

    fn __repr__(&self) -> String {
        format!("<Level {:?} {:?}>", self.name(), self.rect())
    }
}
