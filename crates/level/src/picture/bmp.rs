//! BMP files: every depth, palettes, colour masks and run-length encoding.
//!
//! `zune-bmp` misreads a picture of one bit a pixel, and `image` is too heavy for the web build.

use super::{Fault, Pixels};
use crate::limits::check_sides;

const CUT_OFF: &str = "it is cut off";
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKS: u32 = 3;
const MASKS_WITH_ALPHA: u32 = 6;

struct Header {
    width: usize,
    height: usize,
    is_top_down: bool,
    bits: usize,
    compression: u32,
    /// Red, green, blue and alpha, for depths with no palette.
    masks: [u32; 4],
    palette: Vec<[u8; 4]>,
}

pub(super) fn decode(file: &[u8]) -> Result<Pixels, Fault> {
    let header = Header::read(file)?;
    let data = file.get(number(file, 10, 4)? as usize..).ok_or(CUT_OFF)?;
    let mut colors = match header.compression {
        0 | MASKS | MASKS_WITH_ALPHA => header.plain_rows(data)?,
        RUNS_OF_8 | RUNS_OF_4 if header.bits == 8 / header.compression as usize => {
            header.runs(data)?
        }
        other => return Err(format!("it has the unknown compression {other}").into()),
    };
    if !header.is_top_down {
        colors.reverse();
        colors.chunks_mut(header.width).for_each(<[_]>::reverse);
    }
    // Many programs write 32 bits a pixel and leave the fourth byte at zero.
    if header.bits == 32 && colors.iter().all(|color| color[3] == 0) {
        colors.iter_mut().for_each(|color| color[3] = 255);
    }
    Ok(Pixels {
        width: header.width as u32,
        height: header.height as u32,
        rgba: colors.into_flattened(),
    })
}

/// The little-endian number of `length` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, length: usize) -> Result<u32, Fault> {
    let digits = bytes.get(offset..offset + length).ok_or(CUT_OFF)?;
    Ok(digits.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, Fault> {
        let length = number(file, 14, 4)?.min(256) as usize;
        // The oldest header has short sides, no compression and three bytes for a colour.
        let (side, entry) = if length == 12 { (2, 3) } else { (4, 4) };
        let (width, height) = (number(file, 18, side)?, number(file, 18 + side, side)? as i32);
        check_sides(width.into(), height.unsigned_abs().into())?;
        let bits = number(file, 20 + 2 * side, 2)? as usize;
        let compression = if length < 20 { 0 } else { number(file, 30, 4)? };
        let mask = |index: usize| number(file, 54 + 4 * index, 4);
        let masks = match (bits, compression) {
            (16 | 32, MASKS) if length < 56 => [mask(0)?, mask(1)?, mask(2)?, 0],
            (16 | 32, MASKS | MASKS_WITH_ALPHA) => [mask(0)?, mask(1)?, mask(2)?, mask(3)?],
            (16, _) => [0x7c00, 0x03e0, 0x001f, 0],
            (32, _) if length >= 56 => [0xff_0000, 0xff00, 0xff, mask(3)? & 0xff00_0000],
            // The fourth byte is spare unless the header calls it alpha, and Tiled ignores it too.
            (1 | 2 | 4 | 8 | 24 | 32, _) => [0xff_0000, 0xff00, 0xff, 0],
            _ => return Err(format!("it has {bits} bits a pixel").into()),
        };
        let entries = file.get(14 + length..).ok_or(CUT_OFF)?.chunks_exact(entry).take(256);
        let palette = entries.map(|color| [color[2], color[1], color[0], 255]).collect();
        let (width, is_top_down, height) =
            (width as usize, height < 0, height.unsigned_abs() as usize);
        Ok(Self { width, height, is_top_down, bits, compression, masks, palette })
    }

    /// The colour of the pixel at `index` in packed `bytes`.
    fn color(&self, bytes: &[u8], index: usize) -> Result<[u8; 4], Fault> {
        let value = number(bytes, index * self.bits / 8, self.bits.div_ceil(8))?;
        if self.bits <= 8 {
            let entry =
                value as usize >> (8 - self.bits - index * self.bits % 8) & ((1 << self.bits) - 1);
            return Ok(*self.palette.get(entry).ok_or(CUT_OFF)?);
        }
        Ok(self.masks.map(|mask| match u64::from(mask) {
            0 => 255,
            full => ((u64::from(value & mask) * 255 + full / 2) / full) as u8,
        }))
    }

    fn plain_rows(&self, data: &[u8]) -> Result<Vec<[u8; 4]>, Fault> {
        let stride = (self.width * self.bits).div_ceil(32) * 4;
        if data.len() <= stride * (self.height - 1) {
            return Err(CUT_OFF.into());
        }
        let rows = data.chunks(stride).take(self.height);
        rows.flat_map(|row| (0..self.width).map(move |x| self.color(row, x))).collect()
    }

    /// Pixels that the runs skip are clear.
    fn runs(&self, mut data: &[u8]) -> Result<Vec<[u8; 4]>, Fault> {
        let mut colors = vec![[0; 4]; self.width * self.height];
        let mut take = |count: usize| data.split_off(..count).ok_or(CUT_OFF);
        let (mut x, mut y) = (0, 0);
        while y < self.height {
            let pair = take(2)?;
            let (count, bytes) = match [pair[0], pair[1]].map(usize::from) {
                [0, 0] => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                [0, 1] => break,
                [0, 2] => {
                    (x, y) = (x + usize::from(take(1)?[0]), y + usize::from(take(1)?[0]));
                    continue;
                }
                [0, count] => (count, take((count * self.bits).div_ceil(16) * 2)?),
                [count, _] => (count, &pair[1..]),
            };
            for index in 0..count.min(self.width.saturating_sub(x)) {
                colors[y * self.width + x + index] =
                    self.color(bytes, index % (bytes.len() * 8 / self.bits))?;
            }
            x = (x + count).min(self.width);
        }
        Ok(colors)
    }
}
