//! The class `Mask`: pygame's methods, and then those that it lacks.

mod bits;
mod contact;
mod measure;
mod paint;
mod read;
mod state;

use std::ffi::c_int;
use std::rc::Rc;

use pixelpond_geom::Point;
use pixelpond_mask::{Anchored, Connectivity};
use pyo3::exceptions::{PyBufferError, PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{ffi, intern};

use self::bits::Bits;
pub use self::contact::Hit;
use self::paint::Source;
pub use self::read::{from_surface, from_threshold, of_surface};
pub use self::state::State;
use self::state::{Guarded, Settled};
use crate::arguments::{Any, Omissible, Pair, as_floats, as_pair, as_quad, pair, point};
use crate::buffer;
use crate::shortcuts::new_rect;

/// A picture with one bit for each pixel, which is set where the picture is solid.
///
/// It takes the place of `pygame.mask.Mask`. An `offset` is that of the other mask's top left corner
/// from this one's. Fractions of a pixel are dropped.
#[pyclass(frozen, subclass, module = "pixelpond.mask")]
pub struct Mask(pub Guarded);

impl<T: Into<State>> From<T> for Mask {
    fn from(state: T) -> Self {
        Self(Guarded::new(state.into()))
    }
}

/// One of ours, or a copy of one of pygame's.
#[inline]
pub fn mask_from<'py>(object: &Any<'py>, name: &str) -> PyResult<Bound<'py, Mask>> {
    if let Ok(mask) = object.cast::<Mask>() {
        return Ok(mask.clone());
    }
    match read::of_pygame_mask(object)? {
        Some(bits) => Bound::new(object.py(), Mask::from(bits)),
        None => Err(PyTypeError::new_err(format!(
            "{name} must be a Mask, not {}",
            object.get_type().name()?
        ))),
    }
}

fn inside(bits: &Bits, (x, y): Pair) -> PyResult<Pair> {
    if bits.has((x, y)) {
        Ok((x, y))
    } else {
        Err(PyIndexError::new_err(format!("{x}, {y} is out of bounds")))
    }
}

impl Mask {
    /// What the constructor's arguments ask for.
    pub fn blank(size: &Any<'_>, fill: Option<&Any<'_>>) -> PyResult<State> {
        let mut bits = Bits::new(pair(size, "size")?)?;
        if fill.map_or(Ok(false), PyAnyMethods::is_truthy)? {
            bits.change_all(|_| u64::MAX);
        }
        Ok(bits.into())
    }

    pub fn settled(&self, py: Python<'_>) -> PyResult<Rc<Settled>> {
        self.0.read(py)?.settle()
    }

    fn size(&self, py: Python<'_>) -> PyResult<Pair> {
        Ok(self.0.read(py)?.bits().size())
    }

    fn parts(&self, py: Python<'_>) -> PyResult<Vec<Anchored>> {
        Ok(self.settled(py)?.mask.parts(Connectivity::SidesAndCorners))
    }

    #[inline]
    fn ask<T>(
        &self,
        other: &Any<'_>,
        offset: &Any<'_>,
        ask: impl FnOnce(&State, &State, Pair) -> T,
    ) -> PyResult<T> {
        let (py, other, offset) = (other.py(), mask_from(other, "other")?, pair(offset, "offset")?);
        Ok(ask(&*self.0.read(py)?, &*other.get().0.read(py)?, offset))
    }

    #[inline]
    fn stamp(
        &self,
        other: &Any<'_>,
        offset: &Any<'_>,
        mix: impl Fn(u64, u64) -> u64,
    ) -> PyResult<()> {
        let (py, other, offset) = (other.py(), mask_from(other, "other")?, pair(offset, "offset")?);
        let mut state = self.0.write(py)?;
        if std::ptr::eq(self, other.get()) {
            let copy = state.bits().clone();
            state.edit().stamp(&copy, offset, mix);
        } else {
            state.edit().stamp(other.get().0.read(py)?.bits(), offset, mix);
        }
        Ok(())
    }

    /// The engine's masks of both, and the offset.
    fn beside(
        &self,
        other: &Any<'_>,
        offset: &Any<'_>,
    ) -> PyResult<(Rc<Settled>, Rc<Settled>, Point)> {
        let (py, other, offset) =
            (other.py(), mask_from(other, "other")?, point(offset, "offset")?);
        Ok((self.settled(py)?, other.get().settled(py)?, offset))
    }
}

#[pymethods]
impl Mask {
    /// It takes any arguments, so that a subclass can have its own.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(size, fill=False)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self(Guarded::default())
    }

    #[pyo3(signature = (size, fill = None))]
    fn __init__(&self, size: &Any<'_>, fill: Option<&Any<'_>>) -> PyResult<()> {
        let blank = Self::blank(size, fill)?;
        let mut state = self.0.write(size.py())?;
        if state.is_lent() {
            return Err(PyBufferError::new_err(
                "a mask cannot be made anew while a view of it exists",
            ));
        }
        *state = blank;
        Ok(())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.size(py).map(|(width, height)| format!("<Mask({width}x{height})>"))
    }

    #[allow(unsafe_code)]
    unsafe fn __getbuffer__(
        slf: Bound<'_, Self>,
        view: *mut ffi::Py_buffer,
        flags: c_int,
    ) -> PyResult<()> {
        let mut state = slf.get().0.write(slf.py())?;
        let bits = state.lend();
        let shape = [(bits.width as usize).div_ceil(64), bits.height as usize];
        // SAFETY: only `__init__` moves the words, and it refuses while they are lent.
        unsafe { buffer::lend(slf.clone().into_any(), view, flags, &mut bits.words, shape) }
    }

    #[allow(unsafe_code)]
    unsafe fn __releasebuffer__(&self, py: Python<'_>, view: *mut ffi::Py_buffer) -> PyResult<()> {
        // SAFETY: Python gives back the view that `__getbuffer__` filled.
        unsafe { buffer::take_back(view) };
        self.0.write(py).map(|mut state| state.take_back())
    }

    /// A mask of the same class with the same pixels. A subclass copies its own attributes here.
    fn __copy__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let (py, state) = (slf.py(), slf.get().0.read(slf.py())?.copy());
        if slf.is_exact_instance_of::<Self>() {
            return Bound::new(py, Self::from(state));
        }
        let copy = py
            .get_type::<Self>()
            .call_method1(intern!(py, "__new__"), (slf.get_type(),))?
            .cast_into::<Self>()?;
        *copy.get().0.write(py)? = state;
        Ok(copy)
    }

    /// The same as `copy.copy(mask)`.
    fn copy<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        match slf.is_exact_instance_of::<Self>() {
            true => Self::__copy__(slf).map(Bound::into_any),
            false => slf.call_method0(intern!(slf.py(), "__copy__")),
        }
    }

    /// Its width and height.
    fn get_size<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.0.read(py)?.size_tuple(py)
    }

    /// A `pygame.Rect` of its size, with each keyword set on it, as in `get_rect(center=(9, 9))`.
    #[pyo3(signature = (**kwargs))]
    fn get_rect<'py>(
        &self,
        py: Python<'py>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let (width, height) = self.size(py)?;
        let rect = new_rect(py, (0, 0, width, height))?;
        for (name, value) in kwargs.into_iter().flatten() {
            rect.setattr(name.cast::<pyo3::types::PyString>()?, value)?;
        }
        Ok(rect)
    }

    /// 1 if the pixel is set, and else 0. Outside the mask it raises IndexError.
    fn get_at(&self, pos: &Any<'_>) -> PyResult<u8> {
        let (at, state) = (pair(pos, "pos")?, self.0.read(pos.py())?);
        Ok(state.bits().get(inside(state.bits(), at)?).into())
    }

    /// Sets a pixel, or with a `value` of 0 clears it. Outside the mask it raises IndexError.
    #[pyo3(signature = (pos, value = 1))]
    fn set_at(&self, pos: &Any<'_>, value: i32) -> PyResult<()> {
        let (at, mut state) = (pair(pos, "pos")?, self.0.write(pos.py())?);
        inside(state.bits(), at).map(|at| state.edit().set(at, value != 0))
    }

    /// A pixel that both masks have set, the same one that pygame gives, or None.
    fn overlap(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<Option<Pair>> {
        self.ask(other, offset, State::overlap)
    }

    /// How many pixels both masks have set.
    fn overlap_area(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<u64> {
        self.ask(other, offset, State::overlap_area)
    }

    /// A mask of this size, with the pixels that both have set.
    fn overlap_mask(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<Self> {
        self.ask(other, offset, |ours, theirs, offset| {
            let mut shared = Bits::new(ours.bits().size())?;
            shared.draw(theirs.bits(), offset);
            shared.words.iter_mut().zip(&ours.bits().words).for_each(|(word, ours)| *word &= ours);
            Ok(shared.into())
        })?
    }

    /// Sets every pixel.
    fn fill(&self, py: Python<'_>) -> PyResult<()> {
        self.0.write(py).map(|mut state| state.edit().change_all(|_| u64::MAX))
    }

    /// Clears every pixel.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.0.write(py).map(|mut state| state.edit().words.fill(0))
    }

    /// Sets the clear pixels, and clears the set ones.
    fn invert(&self, py: Python<'_>) -> PyResult<()> {
        self.0.write(py).map(|mut state| state.edit().change_all(|word| !word))
    }

    /// A copy that is stretched to the size `scale`.
    fn scale(&self, scale: &Any<'_>) -> PyResult<Self> {
        match pair(scale, "scale")? {
            size @ (0.., 0..) => {
                measure::scaled(self.0.read(scale.py())?.bits(), size).map(Self::from)
            }
            _ => Err(PyValueError::new_err("cannot scale mask to negative size")),
        }
    }

    /// Sets the pixels that `other` has set.
    fn draw(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<()> {
        self.stamp(other, offset, |ours, theirs| ours | theirs)
    }

    /// Clears the pixels that `other` has set.
    fn erase(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<()> {
        self.stamp(other, offset, |ours, theirs| ours & !theirs)
    }

    /// How many pixels are set.
    fn count(&self, py: Python<'_>) -> PyResult<u64> {
        Ok(self.0.read(py)?.count())
    }

    /// The mean of the set pixels, rounded down, or (0, 0) if there are none.
    fn centroid(&self, py: Python<'_>) -> PyResult<Pair> {
        Ok(measure::centroid(self.0.read(py)?.bits()))
    }

    /// The direction in which the set pixels are spread most, from -90 to 90 degrees.
    fn angle(&self, py: Python<'_>) -> PyResult<f64> {
        Ok(measure::angle(self.0.read(py)?.bits()))
    }

    /// The pixels around the edge of the topmost part, clockwise: one in `every` of them.
    #[pyo3(signature = (every = 1))]
    fn outline(&self, py: Python<'_>, every: i32) -> PyResult<Vec<Pair>> {
        Ok(measure::outline(self.0.read(py)?.bits(), every))
    }

    /// The places of `other`'s bottom right corner at which it overlaps this mask. They are drawn at
    /// `offset` on `output`, or on a new mask, and that is returned.
    #[pyo3(signature = (other, output = None, offset = Omissible(None)), text_signature = "($self, other, output=None, offset=(0, 0))")]
    fn convolve<'py>(
        &self,
        other: &Any<'py>,
        output: Option<Bound<'py, Self>>,
        offset: Omissible<'py>,
    ) -> PyResult<Bound<'py, Self>> {
        let (py, other) = (other.py(), mask_from(other, "other")?);
        let offset = offset.0.map_or(Ok((0, 0)), |it| pair(&it, "offset"))?;
        // Copies, since the output may be either of them.
        let (bits, brush) =
            (self.0.read(py)?.bits().clone(), other.get().0.read(py)?.bits().clone());
        let side = |a: i32, b: i32| a.saturating_add(b - 1).max(0);
        let new = || {
            Bound::new(
                py,
                Self::from(Bits::new((
                    side(bits.width, brush.width),
                    side(bits.height, brush.height),
                ))?),
            )
        };
        let output = output.map_or_else(new, Ok)?;
        measure::convolve(&bits, &brush, output.get().0.write(py)?.edit(), offset);
        Ok(output)
    }

    /// A mask of this size with only the part that holds `pos`, or else with only the largest part.
    /// Pixels that touch at a corner are of one part.
    #[pyo3(signature = (pos = Omissible(None)))]
    fn connected_component(&self, py: Python<'_>, pos: Omissible<'_>) -> PyResult<Self> {
        let at = pos.0.map(|it| pair(&it, "pos")).transpose()?;
        let at = at.map(|at| inside(self.0.read(py)?.bits(), at)).transpose()?;
        let (parts, size) = (self.parts(py)?, self.size(py)?);
        let part = at.map_or_else(
            || measure::largest(&parts),
            |at| parts.iter().find(|part| part.at(0, 0).contains(at)),
        );
        part.map_or_else(|| Bits::new(size), |part| measure::placed(part, size)).map(Self::from)
    }

    /// A mask of this size for each part of at least `minimum` pixels, the topmost first.
    #[pyo3(signature = (minimum = 0))]
    fn connected_components(&self, py: Python<'_>, minimum: i32) -> PyResult<Vec<Self>> {
        let (parts, size) = (self.parts(py)?, self.size(py)?);
        let large = parts.iter().filter(|part| i64::from(part.mask.count()) >= minimum.into());
        large.map(|part| measure::placed(part, size).map(Self::from)).collect()
    }

    /// A `pygame.Rect` around each part, the topmost first.
    fn get_bounding_rects<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let around = |part: &Anchored| new_rect(py, as_quad(part.at(0, 0).rect()));
        self.parts(py)?.iter().map(around).collect()
    }

    /// Draws the `area` of the mask at `dest` on `surface`, or on a new one, and returns that.
    ///
    /// A set pixel is taken from `setsurface` if that reaches there, and else is `setcolor`; with None for
    /// both it is left as it is. The same goes for clear pixels and the two `unset` arguments.
    #[pyo3(
        signature = (surface = None, setsurface = None, unsetsurface = None, setcolor = Omissible(None), unsetcolor = Omissible(None), dest = Omissible(None), area = None),
        text_signature = "($self, surface=None, setsurface=None, unsetsurface=None, setcolor=(255, 255, 255, 255), unsetcolor=(0, 0, 0, 255), dest=(0, 0), area=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are pygame's")]
    fn to_surface<'py>(
        &self,
        py: Python<'py>,
        surface: Option<&Any<'py>>,
        setsurface: Option<&Any<'py>>,
        unsetsurface: Option<&Any<'py>>,
        setcolor: Omissible<'py>,
        unsetcolor: Omissible<'py>,
        dest: Omissible<'py>,
        area: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let state = self.0.read(py)?;
        let sources = [
            Source { surface: setsurface, color: setcolor },
            Source { surface: unsetsurface, color: unsetcolor },
        ];
        paint::paint(
            py,
            state.bits(),
            paint::placing(state.bits().size(), dest, area)?,
            surface,
            sources,
        )
    }

    /// Moves this mask by `motion`, a pixel at a time, and tells where `other` stops it, or gives None.
    /// No speed skips a thin wall.
    fn sweep(&self, other: &Any<'_>, offset: &Any<'_>, motion: &Any<'_>) -> PyResult<Option<Hit>> {
        let (motion, (ours, theirs, offset)) =
            (point(motion, "motion")?, self.beside(other, offset)?);
        Ok(contact::sweep(&ours.mask, &theirs.mask, offset, motion))
    }

    /// The first set pixel on the way from `start` to `end`, or None. Both may be outside the mask.
    fn raycast(&self, start: &Any<'_>, end: &Any<'_>) -> PyResult<Option<Hit>> {
        let (py, start, end) = (start.py(), point(start, "start")?, point(end, "end")?);
        Ok(contact::raycast(&self.settled(py)?.mask, start, end))
    }

    /// The direction out of the shape at `pos`, of length 1, or None away from its edge.
    fn normal_at(&self, pos: &Any<'_>) -> PyResult<Option<(f64, f64)>> {
        let at = point(pos, "pos")?;
        Ok(self.settled(pos.py())?.mask.at(0, 0).normal_at(at).map(as_floats))
    }

    /// The direction in which `other` pushes this mask where they touch, or None if they do not.
    fn normal(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<Option<(f64, f64)>> {
        let (ours, theirs, offset) = self.beside(other, offset)?;
        Ok(ours.mask.at(0, 0).normal_against(theirs.mask.at_point(offset)).map(as_floats))
    }

    /// The shortest move of this mask that ends its overlap with `other`: (0, 0) if there is none.
    fn penetration(&self, other: &Any<'_>, offset: &Any<'_>) -> PyResult<Pair> {
        let (ours, theirs, offset) = self.beside(other, offset)?;
        Ok(as_pair(ours.mask.at(0, 0).way_out(theirs.mask.at_point(offset))))
    }

    /// A copy that is turned anticlockwise by `angle` degrees, of the size that `pygame.transform.rotate`
    /// gives its picture. Each whole degree is worked out once, and kept until the mask is changed.
    fn rotated(&self, py: Python<'_>, angle: f64) -> PyResult<Self> {
        contact::rotated(&*self.settled(py)?, angle).map(Self::from)
    }

    /// A mask of what is not zero in an array that is indexed `[x, y]`, as those of `pygame.surfarray` are.
    #[staticmethod]
    fn from_array(array: &Any<'_>) -> PyResult<Self> {
        read::of_array(array).map(Self::from)
    }

    /// A new NumPy array of bools, indexed `[x, y]`.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        read::to_array(py, self.0.read(py)?.bits())
    }
}
