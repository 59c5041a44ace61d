//! The pixels of a `pygame.Surface`, in place.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::arguments::{Any, Pair};
use crate::buffer::Grid;
use crate::pygame;

#[derive(Clone, Copy)]
pub struct Surface<'a, 'py>(pub &'a Any<'py>);

impl<'a, 'py> Surface<'a, 'py> {
    pub fn of(object: &'a Any<'py>, name: &str) -> PyResult<Self> {
        match object.is_instance(pygame::surface(object.py())?)? {
            true => Ok(Self(object)),
            false => Err(PyTypeError::new_err(format!(
                "{name} must be a pygame.Surface, not {}",
                object.get_type().name()?
            ))),
        }
    }

    pub fn size(self) -> PyResult<Pair> {
        self.0.call_method0(intern!(self.0.py(), "get_size"))?.extract()
    }

    /// The bits of red, green, blue and alpha in a pixel. All are 0 with a palette.
    pub fn channels(self) -> PyResult<[u32; 4]> {
        let masks: (i64, i64, i64, i64) =
            self.0.call_method0(intern!(self.0.py(), "get_masks"))?.extract()?;
        Ok(<[i64; 4]>::from(masks).map(|it| it as u32))
    }

    /// Its rows. It stays locked for as long as they are held.
    pub fn pixels(self) -> PyResult<Grid<'py>> {
        let py = self.0.py();
        let grid =
            Grid::of(&self.0.call_method1(intern!(py, "get_view"), (intern!(py, "2"),))?, 1)?;
        match grid.item_bytes {
            1..=4 if grid.lines.max(grid.line_items) <= i32::MAX as usize => Ok(grid),
            _ => Err(PyTypeError::new_err("a pixel must have 1 to 4 bytes")),
        }
    }

    /// The pixel for any of pygame's ways to write a colour.
    pub fn mapped(self, color: &Any<'py>) -> PyResult<u32> {
        let py = color.py();
        let map = |color: &Any<'py>| self.0.call_method1(intern!(py, "map_rgb"), (color,));
        let pixel = match color {
            _ if color.is_exact_instance_of::<PyTuple>() => map(color)?,
            _ if color.is_instance_of::<PyInt>() => color.clone(),
            _ if color.is_instance_of::<PyString>() => map(&pygame::color(py)?.call1((color,))?)?,
            _ if color.hasattr(intern!(py, "__getitem__"))? => map(color)?,
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "{} is no colour",
                    color.get_type().name()?
                )));
            }
        };
        Ok(pixel.extract::<i64>()? as u32)
    }
}

/// Calls `$work` with `$bytes`, from 1 to 4, as a constant, so that its loops are made for that size.
macro_rules! by_pixel_size {
    ($bytes:expr, $work:ident($($argument:expr),*)) => {
        match $bytes {
            1 => $work::<1>($($argument),*),
            2 => $work::<2>($($argument),*),
            3 => $work::<3>($($argument),*),
            _ => $work::<4>($($argument),*),
        }
    };
}
pub(crate) use by_pixel_size;

#[inline]
pub fn pixel_from<const N: usize>(bytes: &[u8; N]) -> u32 {
    let mut all = [0; 4];
    all[..N].copy_from_slice(bytes);
    u32::from_le_bytes(all)
}

/// One row, whatever the size of its pixels.
pub fn read_row(grid: &Grid<'_>, y: usize, row: &mut Vec<u32>) {
    fn read<const N: usize>(line: &[u8], row: &mut Vec<u32>) {
        row.extend(line.as_chunks::<N>().0.iter().map(pixel_from));
    }
    row.clear();
    by_pixel_size!(grid.item_bytes, read(grid.line(y), row));
}
