//! Points and rectangles, read as pygame reads them.

use pixelpond_geom::{Fixed, Point, Rect, Vector};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyTuple};

/// The engine's positions stop here, which leaves sums of them far from overflow.
pub const FAR: i32 = 1 << 29;

pub type Any<'py> = Bound<'py, PyAny>;
pub type Pair = (i32, i32);
pub type Quad = (i32, i32, i32, i32);

/// An argument that may be left out, where `None` means something else.
pub struct Omissible<'py>(pub Option<Any<'py>>);

impl<'py> FromPyObject<'_, 'py> for Omissible<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(object.to_owned())))
    }
}

/// A float loses its fraction.
#[inline]
fn whole(number: &Any<'_>) -> Option<i32> {
    match number.cast_exact::<PyFloat>() {
        Ok(float) => Some(float.value() as i32),
        Err(_) => match number.extract::<i64>() {
            Ok(whole) => Some(whole.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            Err(_) => Some(number.cast::<PyFloat>().ok()?.value() as i32),
        },
    }
}

fn items<T, const N: usize>(
    sequence: &Any<'_>,
    read: impl Fn(&Any<'_>) -> Option<T>,
) -> Option<[T; N]> {
    let mut sequence = sequence.clone();
    while let Some(only) = sequence.cast::<PyTuple>().ok().filter(|it| it.len() == 1) {
        sequence = only.get_item(0).ok()?;
    }
    if sequence.len().ok()? != N || sequence.is_instance_of::<pyo3::types::PyDict>() {
        return None;
    }
    let read: Option<Vec<T>> = (0..N).map(|index| read(&sequence.get_item(index).ok()?)).collect();
    read?.try_into().ok()
}

#[inline]
pub fn try_pair(object: &Any<'_>) -> Option<Pair> {
    match object.cast_exact::<PyTuple>().map(|tuple| tuple.as_slice()) {
        Ok([x, y]) => Some((whole(x)?, whole(y)?)),
        _ => items(object, whole).map(|[x, y]| (x, y)),
    }
}

#[inline]
pub fn pair(object: &Any<'_>, name: &str) -> PyResult<Pair> {
    try_pair(object).ok_or_else(|| PyTypeError::new_err(format!("{name} must be two numbers")))
}

fn near(number: i32) -> i32 {
    number.clamp(-FAR, FAR)
}

pub fn point(object: &Any<'_>, name: &str) -> PyResult<Point> {
    pair(object, name).map(|(x, y)| Point::new(near(x), near(y)))
}

/// With its fractions.
pub fn vector(object: &Any<'_>, name: &str) -> PyResult<Vector> {
    let numbers = items(object, |it| it.extract::<f64>().ok());
    let [x, y] =
        numbers.ok_or_else(|| PyTypeError::new_err(format!("{name} must be two numbers")))?;
    let fixed = |number: f64| {
        Fixed::from_f64(number.clamp((-FAR).into(), FAR.into()))
            .map_err(|_| PyValueError::new_err(format!("{name} is not a number")))
    };
    Ok(Vector::new(fixed(x)?, fixed(y)?))
}

pub fn rect(object: &Any<'_>, name: &str) -> PyResult<Rect> {
    let corner_and_size = || items(object, try_pair).map(|[(x, y), (w, h)]| [x, y, w, h]);
    let numbers = items(object, whole).or_else(corner_and_size).map(|it| it.map(near));
    let [x, y, w, h] =
        numbers.ok_or_else(|| PyTypeError::new_err(format!("{name} must be four numbers")))?;
    Ok(Rect::new(x + w.min(0), y + h.min(0), w.abs(), h.abs()))
}

pub fn as_pair(point: Point) -> Pair {
    (point.x, point.y)
}

pub fn as_floats(vector: Vector) -> (f64, f64) {
    (vector.x.to_f64(), vector.y.to_f64())
}

pub fn as_quad(rect: Rect) -> Quad {
    (rect.x, rect.y, rect.w, rect.h)
}
