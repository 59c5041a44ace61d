//! What a Python mask holds: its bits, and the engine's mask of them for as long as they stay the same.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use pixelpond_mask::{Mask, Rotations};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::bits::Bits;
use crate::arguments::Pair;

/// Making the engine's mask costs about as much as this many tests between plain bits. One that is
/// edited between tests, as ground that is dug, is never made.
const TESTS_TO_SETTLE: u8 = 16;

pub struct Settled {
    pub mask: Mask,
    pub rotations: OnceCell<Rotations>,
}

#[derive(Default)]
pub struct State {
    bits: Bits,
    settled: OnceCell<Rc<Settled>>,
    tests: Cell<u8>,
    size: OnceCell<Py<PyTuple>>,
    /// How many buffers are out, through which the bits can change unseen.
    loans: usize,
}

impl From<Bits> for State {
    fn from(bits: Bits) -> Self {
        Self { bits, ..Self::default() }
    }
}

impl State {
    pub fn size_tuple<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(size) = self.size.get() {
            return Ok(size.bind(py).clone());
        }
        self.bits.size().into_pyobject(py).inspect(|size| _ = self.size.set(size.clone().unbind()))
    }

    pub fn copy(&self) -> Self {
        Self { settled: self.settled.clone(), ..self.bits.clone().into() }
    }

    #[inline]
    pub fn bits(&self) -> &Bits {
        &self.bits
    }

    /// The words must stay where they are.
    #[inline]
    pub fn edit(&mut self) -> &mut Bits {
        self.settled.take();
        self.tests.set(0);
        &mut self.bits
    }

    pub fn is_lent(&self) -> bool {
        self.loans > 0
    }

    pub fn lend(&mut self) -> &mut Bits {
        self.loans += 1;
        self.edit()
    }

    pub fn take_back(&mut self) {
        self.loans -= 1;
        self.edit().trim();
    }

    /// The engine's mask, made now if need be.
    pub fn settle(&self) -> PyResult<Rc<Settled>> {
        if let Some(settled) = self.settled.get() {
            return Ok(settled.clone());
        }
        let mask = Mask::try_from_words(self.bits.width as u32, self.bits.height as u32, |x, y| {
            self.bits.word(x, y)
        });
        let mask = mask.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let settled = Rc::new(Settled { mask, rotations: OnceCell::new() });
        Ok(if self.is_lent() { settled } else { self.settled.get_or_init(|| settled).clone() })
    }

    /// The engine's mask, once it has come to be worth making.
    #[inline]
    fn tested(&self) -> Option<&Mask> {
        if self.settled.get().is_none() && !self.is_lent() {
            self.tests.set(self.tests.get().saturating_add(1));
            if self.tests.get() == TESTS_TO_SETTLE {
                let _ = self.settle();
            }
        }
        self.settled.get().map(|settled| &settled.mask)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self, (x, y): Pair) -> bool {
        match (self.tested(), other.tested()) {
            (Some(ours), Some(theirs)) => ours.at(0, 0).overlaps(theirs.at(x, y)),
            _ => self.bits.first_shared(&other.bits, (x, y)).is_some(),
        }
    }

    #[inline]
    pub fn overlap(&self, other: &Self, (x, y): Pair) -> Option<Pair> {
        match (self.tested(), other.tested()) {
            (Some(ours), Some(theirs)) if !ours.at(0, 0).overlaps(theirs.at(x, y)) => None,
            _ => self.bits.first_shared(&other.bits, (x, y)),
        }
    }

    #[inline]
    pub fn overlap_area(&self, other: &Self, (x, y): Pair) -> u64 {
        match (self.tested(), other.tested()) {
            (Some(ours), Some(theirs)) => ours.at(0, 0).overlap_area(theirs.at(x, y)).into(),
            _ => self.bits.count_shared(&other.bits, (x, y)),
        }
    }

    #[inline]
    pub fn count(&self) -> u64 {
        self.tested().map_or_else(|| self.bits.count(), |mask| mask.count().into())
    }
}

/// A state that any thread may use while it holds the GIL, with no atomic operation.
#[derive(Default)]
pub struct Guarded(RefCell<State>);

// SAFETY: the module asks for the GIL, never releases it, and every way in takes a `Python` token.
// So do the drops, which are all that can touch a shared `Rc` from another thread.
unsafe impl Sync for Guarded {}
// SAFETY: as above.
unsafe impl Send for Guarded {}

/// Only a finaliser that runs in the middle of a method can cause this.
fn in_use<E>(_: E) -> PyErr {
    PyRuntimeError::new_err("the mask is in use")
}

impl Guarded {
    pub fn new(state: State) -> Self {
        Self(RefCell::new(state))
    }

    #[inline]
    pub fn read(&self, _: Python<'_>) -> PyResult<Ref<'_, State>> {
        self.0.try_borrow().map_err(in_use)
    }

    #[inline]
    pub fn write(&self, _: Python<'_>) -> PyResult<RefMut<'_, State>> {
        self.0.try_borrow_mut().map_err(in_use)
    }
}
