//! A buffer of words that starts on a cache line.

use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
struct Line([u64; 8]);

/// Words from the start of a cache line, since a load that straddles two lines costs two loads.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct AlignedWords(Box<[Line]>);

impl AlignedWords {
    /// At least `count` zeros: the last line is filled up.
    pub(crate) fn zeroed(count: usize) -> Self {
        Self(vec![Line([0; 8]); count.div_ceil(8)].into())
    }
}

impl Deref for AlignedWords {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: a line is eight words and nothing else.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), 8 * self.0.len()) }
    }
}

impl DerefMut for AlignedWords {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: a line is eight words and nothing else.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), 8 * self.0.len()) }
    }
}
