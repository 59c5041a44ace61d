//! The few of pygame's own types that results are made of. It is imported only when one is needed.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::Any;

macro_rules! imported {
    ($($function:ident = $module:literal $name:literal;)*) => {$(
        pub fn $function(py: Python<'_>) -> PyResult<&Any<'_>> {
            static KEPT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
            KEPT.import(py, $module, $name)
        }
    )*};
}

imported! {
    rect = "pygame" "Rect";
    color = "pygame" "Color";
    surface = "pygame" "Surface";
    sprite = "pygame.sprite" "Sprite";
    group = "pygame.sprite" "AbstractGroup";
}

/// Straight RGBA, clear where the surface has its colour key.
pub fn rgba_of<'py>(surface: &Any<'py>) -> PyResult<Bound<'py, pyo3::types::PyBytes>> {
    static KEPT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(KEPT
        .import(surface.py(), "pygame.image", "tobytes")?
        .call1((surface, "RGBA"))?
        .cast_into()?)
}

/// Whether it is the class or the function `name` of one of pygame's modules. That holds for the
/// original even after `patch_pygame` has put ours in its place.
pub fn is_original(object: &Any<'_>, module: &str, name: &str) -> bool {
    let has = |attribute: &str, value: &str| {
        object.getattr(attribute).is_ok_and(|it| it.eq(value).unwrap_or(false))
    };
    has("__name__", name) && has("__module__", module)
}
