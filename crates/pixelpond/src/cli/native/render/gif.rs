//! Writes a GIF that stores only what changes, and that lasts as long as the ticks it shows.

use std::io::{self, Write};
use std::ops::Range;

use ::gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::{Palette, UNCHANGED};
use crate::cli::native::output::enlarge;
use crate::geom::Size;

/// Browsers show a frame with a shorter delay for a tenth of a second.
const SHORTEST_DELAY: u64 = 2;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    palette: Palette,
    width: usize,
    scale: u16,
    /// What a viewer shows once it has had `waiting`.
    shown: Vec<u8>,
    /// The last frame, whose delay is known only when another differs from it.
    waiting: Option<Frame<'static>>,
    /// The hundredths of a second that the frames before it last.
    written_time: u64,
}

/// GIFs count hundredths of a second. Rounding the total, not each delay, keeps the time exact.
fn hundredths(ticks: u64) -> u64 {
    (ticks * 100 + 30) / 60
}

impl<W: Write> Gif<W> {
    /// `size` times `scale` must be within the limit on pictures.
    pub fn new(file: W, size: Size, scale: u16, palette: Palette) -> io::Result<Self> {
        let (width, height) = (size.w as u16 * scale, size.h as u16 * scale);
        let encoder = Encoder::new(file, width, height, &palette.to_bytes());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let (width, shown) = (size.w as usize, vec![UNCHANGED; size.area() as usize]);
        Ok(Self { encoder, palette, width, scale, shown, waiting: None, written_time: 0 })
    }

    /// Shows `pixels` from `ticks` after the start.
    pub fn add(&mut self, ticks: u64, pixels: &[[u8; 4]]) -> io::Result<()> {
        let next: Vec<u8> = pixels.iter().map(|&pixel| self.palette.index_of(pixel)).collect();
        let Some((columns, rows)) = self.changed(&next) else { return Ok(()) };
        self.write_waiting(ticks)?;
        let crop = |indexes: &[u8]| -> Vec<u8> {
            let lines = indexes.chunks(self.width).skip(rows.start).take(rows.len());
            lines.flat_map(|line| &line[columns.clone()]).copied().collect()
        };
        let whole = crop(&next);
        let changes = changes(&crop(&self.shown), &whole);
        // Leaving pixels out pays while the camera rests, and breaks up patterns while it moves.
        let (changes, whole) =
            (self.frame(&changes, &columns, &rows)?, self.frame(&whole, &columns, &rows)?);
        self.waiting =
            Some(if changes.buffer.len() < whole.buffer.len() { changes } else { whole });
        self.shown = next;
        Ok(())
    }

    /// Ends the last frame, `ticks` after the start.
    pub fn finish(mut self, ticks: u64) -> io::Result<()> {
        self.write_waiting(ticks)?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }

    /// The columns and the rows in which `next` differs from what is shown.
    fn changed(&self, next: &[u8]) -> Option<(Range<usize>, Range<usize>)> {
        let lines = self.shown.chunks(self.width).zip(next.chunks(self.width));
        let spans = lines.enumerate().filter_map(|(row, (old, new))| {
            let differs = |&column: &usize| old[column] != new[column];
            let (first, last) = ((0..self.width).find(differs)?, (0..self.width).rfind(differs)?);
            Some((first..last + 1, row..row + 1))
        });
        spans.reduce(|(columns, rows), (more, row)| {
            (columns.start.min(more.start)..columns.end.max(more.end), rows.start..row.end)
        })
    }

    fn frame(
        &self,
        indexes: &[u8],
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) -> io::Result<Frame<'static>> {
        let mut enlarged = Vec::new();
        enlarge(indexes.chunks(columns.len()), self.scale, |row| enlarged.write_all(row))?;
        let [left, top, width, height] =
            [columns.start, rows.start, columns.len(), rows.len()].map(|n| n as u16 * self.scale);
        let mut frame = Frame {
            left,
            top,
            width,
            height,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: enlarged.into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        Ok(frame)
    }

    fn write_waiting(&mut self, until_ticks: u64) -> io::Result<()> {
        let Some(mut frame) = self.waiting.take() else { return Ok(()) };
        let mut left =
            hundredths(until_ticks).saturating_sub(self.written_time).max(SHORTEST_DELAY);
        self.written_time += left;
        // A delay holds only eleven minutes, so a longer stillness takes the frame again.
        while left > 0 {
            frame.delay = u16::try_from(left).unwrap_or(u16::MAX / 2);
            left -= u64::from(frame.delay);
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        }
        Ok(())
    }
}

/// `new`, less the pixels that `old` already has, except where they carry on a run of one colour.
fn changes(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut last = UNCHANGED;
    let choose = |(&old, &new): (&u8, &u8)| {
        last = if old == new && new != last { UNCHANGED } else { new };
        last
    };
    old.iter().zip(new).map(choose).collect()
}
