//! What a mask derives from its pixels to answer sooner: its bounds, and a summary that suits its
//! size.
//!
//! - Up to 32 pixels, the summary is a copy of the rows in narrower words, so that the whole mask
//!   fits in a few vectors. Clear rows lie before and after, so any vertical offset is one load.
//! - Up to 64 pixels there is none: the single strip is small enough.
//! - Above that it has one bit for each *cell* of 8x8 pixels, set if any of them is solid. Each
//!   strip has a column of `u16`, one for each *band* of 8 rows: the low byte has the strip's own
//!   cells and the high byte those of the next strip. Each column has a clear band before it,
//!   and [`BAND_PADDING`] after it.

use pixelpond_geom::Rect;
use pixelpond_lanes::nonzero_bytes;

use super::Mask;

/// The size classes. Two masks meet in the kernel of the larger one's class. Each number has the
/// bits of all smaller ones, so that finding it is one `or`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    UpTo16 = 0,
    UpTo32 = 0b1,
    UpTo64 = 0b11,
    UpTo128 = 0b111,
    Larger = 0b1111,
}

impl Class {
    /// The length of a table with an entry at each class's number.
    pub(crate) const COUNT: usize = Self::Larger as usize + 1;

    /// Such a table, from its entries for the smallest class to the largest.
    pub(crate) const fn table<T: Copy>(entries: [T; 5]) -> [T; Self::COUNT] {
        let mut table = [entries[4]; Self::COUNT];
        table[Self::UpTo16 as usize] = entries[0];
        table[Self::UpTo32 as usize] = entries[1];
        table[Self::UpTo64 as usize] = entries[2];
        table[Self::UpTo128 as usize] = entries[3];
        table
    }

    pub(crate) fn of(width: u32, height: u32) -> Self {
        match width.max(height) {
            0..=16 => Self::UpTo16,
            17..=32 => Self::UpTo32,
            33..=64 => Self::UpTo64,
            65..=128 => Self::UpTo128,
            _ => Self::Larger,
        }
    }
}

/// Where the 32 `u32` rows start in the summary, in `u16`s. As many clear ones lie on each side.
pub(crate) const ROWS_32: usize = 64;
/// Where the 16 `u16` rows start. As many clear ones lie on each side.
pub(crate) const ROWS_16: usize = 192;
/// Clear bands after each column of cells.
pub(crate) const BAND_PADDING: usize = 16;

impl Mask {
    pub(crate) fn summary_len(&self) -> usize {
        match self.class {
            Class::UpTo16 => ROWS_16 + 32,
            Class::UpTo32 => ROWS_16,
            Class::UpTo64 => 0,
            Class::UpTo128 | Class::Larger => self.strip_count() * self.band_stride(),
        }
    }

    /// Entries from one column of cells to the next.
    #[inline]
    pub(crate) fn band_stride(&self) -> usize {
        // Band -1, then the bands up to the one that holds row `height`.
        2 + self.height as usize / 8 + BAND_PADDING
    }

    /// Where the cells of a strip and band are in the summary. Bands count from -1.
    #[inline]
    pub(crate) fn cell_index(&self, strip: i32, band: i32) -> usize {
        strip as u32 as usize * self.band_stride() + (band + 1) as usize
    }

    /// Derives everything, after the pixels were written.
    pub(crate) fn finish(mut self) -> Self {
        self.refresh(self.frame());
        self.bounds = self.solid_bounds(self.frame());
        self.corner_cuts = self.measure_corner_cuts();
        self.spans = super::Spans::of(&self);
        self
    }

    /// Brings the summary up to date after pixels changed in `area`, which lies inside the mask.
    pub(crate) fn refresh(&mut self, area: Rect) {
        self.spans = super::Spans::default();
        match self.class {
            Class::UpTo16 | Class::UpTo32 => self.copy_narrow_rows(area),
            Class::UpTo64 => {}
            Class::UpTo128 | Class::Larger => self.mark_cells(area),
        }
    }

    fn copy_narrow_rows(&mut self, area: Rect) {
        for y in area.y as usize..(area.y + area.h) as usize {
            let row = self.words[y];
            self.summary[ROWS_32 + 2 * y] = row as u16;
            self.summary[ROWS_32 + 2 * y + 1] = (row >> 16) as u16;
            if self.class == Class::UpTo16 {
                self.summary[ROWS_16 + y] = row as u16;
            }
        }
    }

    fn mark_cells(&mut self, area: Rect) {
        for strip in area.x / 64..(area.x + area.w + 63) / 64 {
            for band in area.y / 8..(area.y + area.h + 7) / 8 {
                let rows = &self.words[strip as usize * self.stride() + 8 * band as usize..][..8];
                let cells = nonzero_bytes(rows.iter().fold(0, |any, row| any | row));
                let own = self.cell_index(strip, band);
                self.summary[own] = self.summary[own] & 0xff00 | u16::from(cells);
                if let Some(left) = own.checked_sub(self.band_stride()) {
                    self.summary[left] = self.summary[left] & 0x00ff | u16::from(cells) << 8;
                }
            }
        }
    }

    /// The bounds of the solid pixels in the rows and strips of `area`, or the zero rectangle.
    pub(crate) fn solid_bounds(&self, area: Rect) -> Rect {
        let strips = area.x as usize / 64..((area.x + area.w) as usize).div_ceil(64);
        let rows = area.y as usize..(area.y + area.h) as usize;
        let columns = |strip: usize| {
            let any = self.strip(strip)[rows.clone()].iter().fold(0, |any, row| any | row);
            (any != 0).then_some((64 * strip as i32, any))
        };
        let solid = |&y: &usize| strips.clone().any(|s| self.words[s * self.stride() + y] != 0);
        let find = || {
            let (left, left_bits) = strips.clone().find_map(columns)?;
            let (right, right_bits) = strips.clone().rev().find_map(columns)?;
            let (top, bottom) = (rows.clone().find(solid)?, rows.clone().rfind(solid)?);
            let x = left + left_bits.trailing_zeros() as i32;
            let w = right + 64 - right_bits.leading_zeros() as i32 - x;
            Some(Rect { x, y: top as i32, w, h: (bottom + 1 - top) as i32 })
        };
        find().unwrap_or_default()
    }

    /// The bytes that this mask takes, itself and its heap together.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.words)
            + size_of_val(&*self.summary)
            + size_of_val(&*self.spans.bytes)
    }
}
