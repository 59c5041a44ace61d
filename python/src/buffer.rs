//! Both sides of the buffer protocol, for grids of two dimensions.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use pyo3::exceptions::{PyBufferError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;

use crate::arguments::Any;

/// Another object's memory: lines of items that lie side by side, with a fixed step between lines.
pub struct Grid<'py> {
    /// Boxed, since an exporter may point into it.
    view: Box<ffi::Py_buffer>,
    _attached: Python<'py>,
    pub item_bytes: usize,
    pub line_items: usize,
    pub lines: usize,
    pub step: usize,
}

impl<'py> Grid<'py> {
    /// `line_axis` is the dimension that counts the lines.
    pub fn of(object: &Any<'py>, line_axis: usize) -> PyResult<Self> {
        let mut view = Box::new(ffi::Py_buffer::new());
        // SAFETY: the object is alive, and `view` is ours to fill.
        if unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), &mut *view, ffi::PyBUF_RECORDS) } != 0
        {
            return Err(PyErr::fetch(object.py()));
        }
        let mut grid =
            Self { view, _attached: object.py(), item_bytes: 0, line_items: 0, lines: 0, step: 0 };
        let ffi::Py_buffer { ndim, shape, strides, itemsize, .. } = *grid.view;
        let unfit = || PyValueError::new_err("its pixels do not lie in rows");
        if ndim != 2 || shape.is_null() || strides.is_null() {
            return Err(unfit());
        }
        // SAFETY: each has as many numbers as there are dimensions.
        let (shape, strides) =
            unsafe { (*shape.cast::<[isize; 2]>(), *strides.cast::<[isize; 2]>()) };
        let (items, lines, step) = (shape[1 - line_axis], shape[line_axis], strides[line_axis]);
        if strides[1 - line_axis] != itemsize || items < 0 || lines < 0 || step < items * itemsize {
            return Err(unfit());
        }
        [grid.item_bytes, grid.line_items, grid.lines, grid.step] =
            [itemsize, items, lines, step].map(|it| it as usize);
        Ok(grid)
    }

    fn length(&self) -> usize {
        if self.lines == 0 || self.line_items == 0 {
            0
        } else {
            (self.lines - 1) * self.step + self.line_items * self.item_bytes
        }
    }

    /// From the first item to the last. Run no Python code while this is in use.
    pub fn bytes(&self) -> &[u8] {
        match self.length() {
            0 => &[],
            // SAFETY: the exporter keeps all of its items, and so what lies between them, until release.
            length => unsafe { std::slice::from_raw_parts(self.view.buf.cast(), length) },
        }
    }

    /// As [`bytes`](Self::bytes). Use no other grid meanwhile, since it may be of the same memory.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match self.length() {
            0 => &mut [],
            // SAFETY: as in `bytes`, and a writable buffer was asked for.
            length => unsafe { std::slice::from_raw_parts_mut(self.view.buf.cast(), length) },
        }
    }

    pub fn line(&self, index: usize) -> &[u8] {
        &self.bytes()[index * self.step..][..self.line_items * self.item_bytes]
    }
}

impl Drop for Grid<'_> {
    fn drop(&mut self) {
        // SAFETY: it was filled by `PyObject_GetBuffer`, and the thread is attached.
        unsafe { ffi::PyBuffer_Release(&mut *self.view) };
    }
}

/// Lends `words`, which are `lines` lines of `length`.
///
/// # Safety
/// `view` is what `__getbuffer__` was given, and `owner` must keep `words` in place until [`take_back`].
pub unsafe fn lend(
    owner: Any<'_>,
    view: *mut ffi::Py_buffer,
    flags: c_int,
    words: &mut [u64],
    [lines, length]: [usize; 2],
) -> PyResult<()> {
    let wants = |flag: c_int| flags & flag == flag;
    // SAFETY: the caller's promise.
    let view =
        unsafe { view.as_mut() }.ok_or_else(|| PyBufferError::new_err("there is no view"))?;
    let numbers = Box::into_raw(Box::new([lines, length, 8 * length, 8].map(|it| it as isize)))
        .cast::<isize>();
    let given = |flag, pointer| if wants(flag) { pointer } else { std::ptr::null_mut() };
    *view = ffi::Py_buffer::new();
    (view.buf, view.len, view.itemsize) =
        (words.as_mut_ptr().cast::<c_void>(), size_of_val(words) as isize, 8);
    view.ndim = if wants(ffi::PyBUF_ND) { 2 } else { 1 };
    (view.shape, view.strides) =
        (given(ffi::PyBUF_ND, numbers), given(ffi::PyBUF_STRIDES, numbers.wrapping_add(2)));
    if wants(ffi::PyBUF_FORMAT) {
        view.format =
            if size_of::<std::ffi::c_ulong>() == 8 { c"L" } else { c"Q" }.as_ptr().cast_mut();
    }
    (view.internal, view.obj) = (numbers.cast(), owner.into_ptr());
    Ok(())
}

/// # Safety
/// `view` was filled by [`lend`].
pub unsafe fn take_back(view: *mut ffi::Py_buffer) {
    // SAFETY: `lend` left its box there.
    drop(unsafe { Box::from_raw((*view).internal.cast::<[isize; 4]>()) });
}
