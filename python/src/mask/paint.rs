//! A mask drawn on a surface.

use pixelpond_geom::{Point, Rect};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use super::bits::Bits;
use crate::arguments::{Any, FAR, Omissible, Quad, try_pair};
use crate::pygame;
use crate::surface::{Surface, by_pixel_size, read_row};

const SRCALPHA: u32 = 0x1_0000;

/// What `to_surface` was given for the solid pixels, or for the clear ones.
pub struct Source<'a, 'py> {
    pub surface: Option<&'a Any<'py>>,
    pub color: Omissible<'py>,
}

/// The pixels of a source's surface, where it has any, and else its colour.
struct Ink {
    rows: Vec<Vec<u32>>,
    color: Option<u32>,
}

impl Ink {
    /// The rows are copied, since they may be those of `target`.
    fn of<'py>(
        source: Source<'_, 'py>,
        target: Surface<'_, 'py>,
        usual: impl FnOnce() -> PyResult<u32>,
        name: &str,
    ) -> PyResult<Self> {
        let (py, mut rows) = (target.0.py(), Vec::new());
        if let Some(surface) = source.surface.map(|it| Surface::of(it, name)).transpose()? {
            let depth = |it: Surface<'_, '_>| {
                it.0.call_method0(intern!(py, "get_bitsize"))?.extract::<u8>()
            };
            if (depth(surface)?, surface.channels()?) != (depth(target)?, target.channels()?) {
                return Err(PyValueError::new_err(format!(
                    "{name} needs to have same bytesize/bitsize/alpha format as surface"
                )));
            }
            let grid = surface.pixels()?;
            rows.resize(if grid.bytes().is_empty() { 0 } else { grid.lines }, Vec::new());
            rows.iter_mut().enumerate().for_each(|(y, row)| read_row(&grid, y, row));
        }
        let color = match source.color.0 {
            Some(color) => (!color.is_none()).then(|| target.mapped(&color)).transpose()?,
            None => Some(usual()?),
        };
        Ok(Self { rows, color })
    }

    fn at(&self, x: i32, y: i32) -> Option<u32> {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().or(self.color)
    }
}

/// In any of pygame's ways to write one.
fn rect_of(object: &Any<'_>, name: &str) -> PyResult<Rect> {
    let rect = pygame::rect(object.py())?
        .call1((object,))
        .map_err(|_| PyTypeError::new_err(format!("invalid {name} argument")))?;
    let (x, y, w, h): Quad =
        object.py().get_type::<pyo3::types::PyTuple>().call1((rect,))?.extract()?;
    let [x, y, w, h] = [x, y, w, h].map(|it| it.clamp(-FAR, FAR));
    Ok(Rect::new(x, y, w, h))
}

/// What of a mask of `size` is drawn, and where its top left goes.
pub fn placing(
    (width, height): (i32, i32),
    dest: Omissible<'_>,
    area: Option<&Any<'_>>,
) -> PyResult<(Rect, Point)> {
    let dest = match dest.0 {
        Some(dest) => match try_pair(&dest) {
            Some((x, y)) => Point::new(x.clamp(-FAR, FAR), y.clamp(-FAR, FAR)),
            None => rect_of(&dest, "dest")?.position(),
        },
        None => Point::ZERO,
    };
    let Some(Rect { x, y, w, h }) = area.map(|it| rect_of(it, "rectstyle")).transpose()? else {
        return Ok((Rect::new(0, 0, width, height), dest));
    };
    let (left, top) = ((x + w.min(0)).max(0), (y + h.min(0)).max(0));
    let (right, bottom) = ((x + w.max(0)).min(width), (y + h.max(0)).min(height));
    Ok((Rect::new(left, top, (right - left).max(0), (bottom - top).max(0)), dest))
}

pub fn paint<'py>(
    py: Python<'py>,
    bits: &Bits,
    (area, dest): (Rect, Point),
    target: Option<&Any<'py>>,
    [solid, clear]: [Source<'_, 'py>; 2],
) -> PyResult<Any<'py>> {
    let new = || pygame::surface(py)?.call1(((area.w, area.h), SRCALPHA, 32));
    let surface = target.cloned().map_or_else(new, Ok)?;
    let target = Surface::of(&surface, "surface")?;
    let [red, green, blue, alpha] = target.channels()?;
    let usual = |grey: u8, pixel: u32| match red {
        0 => target.mapped((grey, grey, grey).into_pyobject(py)?.as_any()),
        _ => Ok(pixel),
    };
    let solid = Ink::of(solid, target, || usual(255, red | green | blue | alpha), "setsurface")?;
    let clear = Ink::of(clear, target, || usual(0, alpha), "unsetsurface")?;
    let mut grid = target.pixels()?;
    let (whole, step, size) =
        (Rect::new(0, 0, grid.line_items as i32, grid.lines as i32), grid.step, grid.item_bytes);
    let Some(drawn) = Rect::at(dest, area.size()).intersection(whole) else { return Ok(surface) };
    let (shift, bytes) = (area.position() - dest, grid.bytes_mut());
    for y in drawn.y..drawn.bottom() {
        let line =
            &mut bytes[y as usize * step + drawn.x as usize * size..][..drawn.w as usize * size];
        by_pixel_size!(
            size,
            paint_line(line, bits, Point::new(drawn.x, y) + shift, [&clear, &solid])
        );
    }
    Ok(surface)
}

fn paint_line<const N: usize>(line: &mut [u8], bits: &Bits, from: Point, inks: [&Ink; 2]) {
    let pixels = (from.x..).zip(line.as_chunks_mut::<N>().0);
    let is_solid = |x: i32| (bits.word(x, from.y) >> (x & 63) & 1) as usize;
    let put = |bytes: &mut [u8; N], pixel: u32| bytes.copy_from_slice(&pixel.to_le_bytes()[..N]);
    match inks.map(|ink| ink.color.filter(|_| ink.rows.is_empty())) {
        [Some(clear), Some(solid)] => {
            let mut word = bits.word(from.x, from.y) >> (from.x & 63);
            for (x, bytes) in pixels {
                if x & 63 == 0 {
                    word = bits.word(x, from.y);
                }
                put(bytes, clear ^ (clear ^ solid) & (word as u32 & 1).wrapping_neg());
                word >>= 1;
            }
        }
        _ => pixels.for_each(|(x, bytes)| {
            inks[is_solid(x)].at(x, from.y).into_iter().for_each(|pixel| put(bytes, pixel))
        }),
    }
}
