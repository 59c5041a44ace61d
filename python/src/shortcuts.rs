//! Two calls that are quicker through the C API, and that pygame makes that way too.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Any, Quad};
use crate::mask::Mask;
use crate::pygame;

type NewRect = unsafe extern "C" fn(c_int, c_int, c_int, c_int) -> *mut ffi::PyObject;

/// The table that pygame offers to extensions begins with the type `Rect`, and has `pgRect_New4` third.
fn find_new_rect(py: Python<'_>) -> Option<NewRect> {
    let rect = pygame::rect(py).ok()?;
    // SAFETY: the name is a C string, and the thread is attached.
    let table = unsafe { ffi::PyCapsule_Import(c"pygame.rect._PYGAME_C_API".as_ptr(), 0) }
        .cast::<*mut c_void>();
    // SAFETY: a table that is there has been that long, and in that order, since pygame 1.
    (PyErr::take(py).is_none() && !table.is_null()).then(|| unsafe {
        (*table == rect.as_ptr().cast())
            .then(|| std::mem::transmute::<*mut c_void, NewRect>(*table.add(2)))
    })?
}

#[inline]
pub fn new_rect(py: Python<'_>, (x, y, w, h): Quad) -> PyResult<Any<'_>> {
    static FOUND: PyOnceLock<Option<NewRect>> = PyOnceLock::new();
    match FOUND.get_or_init(py, || find_new_rect(py)) {
        // SAFETY: it gives a new reference, or null with an error set.
        Some(new) => unsafe { Bound::from_owned_ptr_or_err(py, new(x, y, w, h)) },
        None => pygame::rect(py)?.call1((x, y, w, h)),
    }
}

/// Has `Mask(...)` skip `__new__` and `__init__`. A subclass does not inherit this.
pub fn construct_masks_directly(py: Python<'_>) {
    // SAFETY: the type is alive, and the thread is attached.
    unsafe { (*py.get_type::<Mask>().as_type_ptr()).tp_vectorcall = Some(construct) };
}

unsafe extern "C" fn construct(
    class: *mut ffi::PyObject,
    all: *const *mut ffi::PyObject,
    count: usize,
    names: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    Python::attach(|py| {
        // SAFETY: by the vectorcall protocol, `all` has `count` live objects, and then one for each name.
        let (class, names, count) = unsafe {
            (
                Borrowed::from_ptr(py, class),
                Borrowed::from_ptr_or_opt(py, names),
                ffi::PyVectorcall_NARGS(count) as usize,
            )
        };
        // SAFETY: as above, for the indices that are used below.
        let given = |index: usize| unsafe { Borrowed::from_ptr(py, *all.add(index)) };
        let made = || match (count, names) {
            (1 | 2, None) => Ok(Bound::new(
                py,
                Mask::from(Mask::blank(&given(0), (count == 2).then(|| given(1)).as_deref())?),
            )?
            .into_any()),
            _ => {
                let keywords = PyDict::new(py);
                for (index, name) in
                    names.map(|it| it.try_iter()).transpose()?.into_iter().flatten().enumerate()
                {
                    keywords.set_item(name?, given(count + index))?;
                }
                let mask = class.call_method1("__new__", (class,))?;
                mask.call_method(
                    "__init__",
                    PyTuple::new(py, (0..count).map(given))?,
                    Some(&keywords),
                )
                .map(|_| mask.clone())
            }
        };
        made().map_or_else(
            |error: PyErr| {
                error.restore(py);
                null_mut()
            },
            Bound::into_ptr,
        )
    })
}
