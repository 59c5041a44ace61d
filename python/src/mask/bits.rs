//! A mask's pixels as pygame lays them out, which Python can write to at any time through a
//! `memoryview`: strips 64 pixels wide, one word a row. Nothing is derived from them, so an edit costs
//! only its own words.

use std::ops::Range;

use pixelpond_geom::Rect;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::Pair;

/// A gibibyte.
const MOST_WORDS: usize = 1 << 27;
/// pygame looks for the first shared pixel in columns as wide as C's `unsigned long`.
const COLUMN: i64 = std::ffi::c_ulong::BITS as i64;

#[derive(Clone, Default)]
pub struct Bits {
    pub width: i32,
    pub height: i32,
    pub words: Vec<u64>,
}

/// A band of columns that lies within one strip of each of two masks, and the rows that they share.
struct Band {
    corner: Pair,
    ours: Range<usize>,
    theirs: Range<usize>,
    their_shift: u32,
    columns: u64,
}

impl Band {
    /// Moves a word of the other mask over ours.
    #[inline]
    fn aligned(&self, word: u64) -> u64 {
        (word >> self.their_shift & self.columns) << (self.corner.0 & 63)
    }
}

pub fn low_bits(count: i64) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count.max(0)) - 1 }
}

impl Bits {
    pub fn new((width, height): Pair) -> PyResult<Self> {
        if width < 0 || height < 0 {
            return Err(PyValueError::new_err("cannot create mask with negative size"));
        }
        let (count, mut words) =
            ((width as usize).div_ceil(64).saturating_mul(height as usize), Vec::new());
        if count > MOST_WORDS || words.try_reserve_exact(count).is_err() {
            return Err(PyMemoryError::new_err(format!(
                "cannot allocate a mask of {width}x{height}"
            )));
        }
        words.resize(count, 0);
        Ok(Self { width, height, words })
    }

    /// `word(x, y)` gives the 64 pixels from there on.
    pub fn from_words(size: Pair, mut word: impl FnMut(i32, i32) -> u64) -> PyResult<Self> {
        let mut bits = Self::new(size)?;
        for (strip, rows) in bits.words.chunks_mut(size.1.max(1) as usize).enumerate() {
            (0..).zip(rows).for_each(|(y, row)| *row = word(64 * strip as i32, y));
        }
        bits.trim();
        Ok(bits)
    }

    /// `solid(y, row)` sets `row` to a 0 or a 1 for each pixel.
    pub fn from_rows(size: Pair, mut solid: impl FnMut(usize, &mut [u8])) -> PyResult<Self> {
        let mut bits = Self::new(size)?;
        if bits.words.is_empty() {
            return Ok(bits);
        }
        let mut row = vec![0; (size.0 as usize).next_multiple_of(8)];
        for y in 0..size.1 as usize {
            solid(y, &mut row[..size.0 as usize]);
            for (index, eight) in row.as_chunks().0.iter().enumerate() {
                // The product gathers the lowest bit of each byte in the top one.
                let byte = u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                bits.words[index / 8 * size.1 as usize + y] |= byte << (index % 8 * 8);
            }
        }
        Ok(bits)
    }

    pub fn size(&self) -> Pair {
        (self.width, self.height)
    }

    #[inline]
    pub fn has(&self, (x, y): Pair) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (x as usize >> 6) * self.height as usize + y as usize
    }

    /// The word that holds a pixel of the mask.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        self.words[self.index(x, y)]
    }

    #[inline]
    pub fn get(&self, (x, y): Pair) -> bool {
        self.has((x, y)) && self.word(x, y) >> (x & 63) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, (x, y): Pair, solid: bool) {
        let index = self.index(x, y);
        self.words[index] = self.words[index] & !(1 << (x & 63)) | u64::from(solid) << (x & 63);
    }

    /// The words of all strips but the last, those of the last, and the bits of it that are in the mask.
    #[inline]
    fn split(&mut self) -> (&mut [u64], &mut [u64], u64) {
        let at = self.words.len().saturating_sub(self.height as usize);
        let (whole, last) = self.words.split_at_mut(at);
        (whole, last, u64::MAX >> (self.width.wrapping_neg() & 63))
    }

    /// Clears what lies right of the edge.
    pub fn trim(&mut self) {
        let (_, last, inside) = self.split();
        last.iter_mut().for_each(|word| *word &= inside);
    }

    #[inline]
    pub fn change_all(&mut self, change: impl Fn(u64) -> u64) {
        let (whole, last, inside) = self.split();
        whole.iter_mut().for_each(|word| *word = change(*word));
        last.iter_mut().for_each(|word| *word = change(*word) & inside);
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The runs of solid pixels, cut at the strips' edges, in no useful order.
    pub fn runs(&self) -> impl Iterator<Item = Rect> {
        let strips = self.words.chunks(self.height.max(1) as usize).enumerate();
        let words = strips.flat_map(|(strip, rows)| {
            (0..).zip(rows).map(move |(y, &word)| (64 * strip as i32, y, word))
        });
        words.flat_map(|(left, y, mut word)| {
            std::iter::from_fn(move || {
                let first = (word != 0).then(|| word.trailing_zeros())?;
                let length = (word >> first).trailing_ones();
                word &= !low_bits((first + length).into());
                Some(Rect::new(left + first as i32, y, length as i32, 1))
            })
        })
    }

    /// Where `other`, at `offset`, lies over a mask of `size`, from left to right.
    #[inline]
    fn bands((width, height): Pair, other: &Self, offset: Pair) -> impl Iterator<Item = Band> {
        let (dx, dy) = (i64::from(offset.0), i64::from(offset.1));
        let (top, bottom) = (dy.max(0), (dy + i64::from(other.height)).min(height.into()));
        let right = if top < bottom { (dx + i64::from(other.width)).min(width.into()) } else { 0 };
        let mut x = dx.max(0);
        std::iter::from_fn(move || {
            if x >= right {
                return None;
            }
            let length = (COLUMN - (x & (COLUMN - 1)).max((x - dx) & (COLUMN - 1))).min(right - x);
            let rows = |start: i64| start as usize..(start + bottom - top) as usize;
            let band = Band {
                corner: (x as i32, top as i32),
                ours: rows((x >> 6) * i64::from(height) + top),
                theirs: rows(((x - dx) >> 6) * i64::from(other.height) + top - dy),
                their_shift: (x - dx) as u32 & 63,
                columns: low_bits(length),
            };
            x += length;
            Some(band)
        })
    }

    #[inline]
    fn shared<'a>(&'a self, other: &'a Self, band: &'a Band) -> impl Iterator<Item = u64> {
        let rows = self.words[band.ours.clone()].iter().zip(&other.words[band.theirs.clone()]);
        rows.map(|(ours, &theirs)| ours & band.aligned(theirs))
    }

    /// The shared pixel that pygame finds first.
    #[inline]
    pub fn first_shared(&self, other: &Self, offset: Pair) -> Option<Pair> {
        Self::bands(self.size(), other, offset).find_map(|band| {
            let (row, word) = (0..).zip(self.shared(other, &band)).find(|&(_, word)| word != 0)?;
            Some(((band.corner.0 & !63) + word.trailing_zeros() as i32, band.corner.1 + row))
        })
    }

    pub fn count_shared(&self, other: &Self, offset: Pair) -> u64 {
        let count =
            |band| self.shared(other, &band).map(|word| u64::from(word.count_ones())).sum::<u64>();
        Self::bands(self.size(), other, offset).map(count).sum()
    }

    /// Sets each word under `other` to `mix` of itself and what lies over it.
    #[inline]
    pub fn stamp(&mut self, other: &Self, offset: Pair, mix: impl Fn(u64, u64) -> u64) {
        for band in Self::bands(self.size(), other, offset) {
            let rows =
                self.words[band.ours.clone()].iter_mut().zip(&other.words[band.theirs.clone()]);
            rows.for_each(|(ours, &theirs)| *ours = mix(*ours, band.aligned(theirs)));
        }
    }

    #[inline]
    pub fn draw(&mut self, other: &Self, offset: Pair) {
        self.stamp(other, offset, |ours, theirs| ours | theirs);
    }
}
