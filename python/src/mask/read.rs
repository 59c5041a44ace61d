//! Masks from surfaces, arrays and pygame's own masks.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use super::Mask;
use super::bits::Bits;
use super::state::State;
use crate::arguments::{Any, Omissible};
use crate::buffer::Grid;
use crate::pygame;
use crate::surface::{Surface, pixel_from, read_row};

/// Makes a mask of the pixels that differ from the surface's colour key, or if it has none, of those
/// whose alpha is above `threshold`.
#[pyfunction]
#[pyo3(signature = (surface, threshold = 127))]
pub fn from_surface(surface: &Any<'_>, threshold: i32) -> PyResult<Mask> {
    of_surface(Surface::of(surface, "surface")?, threshold).map(Mask::from)
}

pub fn of_surface(surface: Surface<'_, '_>, threshold: i32) -> PyResult<State> {
    let key = surface.0.call_method0(intern!(surface.0.py(), "get_colorkey"))?;
    if !key.is_none() {
        return of_keyed(surface, &key).map(State::from);
    }
    let alpha = surface.channels()?[3];
    let (1.., Ok(threshold @ ..=254)) = (alpha, u8::try_from(threshold)) else {
        let mut bits = Bits::new(surface.size()?)?;
        bits.change_all(|_| if threshold < 255 { u64::MAX } else { 0 });
        return Ok(bits.into());
    };
    let grid = surface.pixels()?;
    // The least value of the channel that is above the threshold once it is spread over 0 to 255.
    let (shift, most) = (alpha.trailing_zeros(), u64::from(alpha >> alpha.trailing_zeros()));
    let least = ((u64::from(threshold) + 1) * most).div_ceil(255) as u32;
    match alpha {
        0xff00_0000 => where_pixel(&grid, |pixel| (pixel >> 24) as u8 > threshold),
        _ => where_pixel(&grid, |pixel| (pixel & alpha) >> shift >= least),
    }
    .map(State::from)
}

fn of_keyed<'py>(surface: Surface<'_, 'py>, key: &Any<'py>) -> PyResult<Bits> {
    let (key, grid) = (surface.mapped(key)?, surface.pixels()?);
    // pygame gives the key as a colour. That may be in a palette twice, or be in pixels that differ in an
    // unused byte, and then only pygame knows which is the key.
    let is_alike = |pixel: &[u8; 4]| (pixel_from(pixel) ^ key).rotate_left(8).wrapping_sub(1) < 255;
    let is_unclear = match grid.item_bytes {
        1 => !grid.bytes().is_empty(),
        4 => {
            grid.bytes().as_chunks().0.iter().fold(false, |any, it| any | is_alike(it))
                && surface.channels()?[3] == 0
        }
        _ => false,
    };
    if !is_unclear {
        return where_pixel(&grid, |pixel| pixel != key);
    }
    let rgba = pygame::rgba_of(surface.0)?;
    let mut pixels = rgba.as_bytes().as_chunks::<4>().0.iter();
    Bits::from_rows((grid.line_items as i32, grid.lines as i32), |_, row| {
        row.iter_mut().zip(&mut pixels).for_each(|(solid, pixel)| *solid = u8::from(pixel[3] != 0));
    })
}

fn where_pixel(grid: &Grid<'_>, test: impl Fn(u32) -> bool) -> PyResult<Bits> {
    fn mark<const N: usize>(line: &[u8], row: &mut [u8], test: &impl Fn(u32) -> bool) {
        row.iter_mut()
            .zip(line.as_chunks::<N>().0)
            .for_each(|(solid, bytes)| *solid = test(pixel_from(bytes)).into());
    }
    Bits::from_rows((grid.line_items as i32, grid.lines as i32), |y, row| match grid.item_bytes {
        1 => mark::<1>(grid.line(y), row, &test),
        2 => mark::<2>(grid.line(y), row, &test),
        3 => mark::<3>(grid.line(y), row, &test),
        _ => mark::<4>(grid.line(y), row, &test),
    })
}

/// Makes a mask of the pixels whose red, green and blue each differ by less than `threshold`'s from
/// those of `color`, or of the same pixel of `othersurface`. With `palette_colors` 0, two surfaces that
/// have palettes are compared by their indices.
#[pyfunction]
#[pyo3(
    signature = (surface, color, threshold = Omissible(None), othersurface = None, palette_colors = 1),
    text_signature = "(surface, color, threshold=(0, 0, 0, 255), othersurface=None, palette_colors=1)"
)]
pub fn from_threshold<'py>(
    surface: &Any<'py>,
    color: &Any<'py>,
    threshold: Omissible<'py>,
    othersurface: Option<&Any<'py>>,
    palette_colors: i32,
) -> PyResult<Mask> {
    let (py, surface) = (surface.py(), Surface::of(surface, "surface")?);
    let other = othersurface.map(|it| Surface::of(it, "othersurface")).transpose()?;
    let as_shown = |color: &Any<'py>| -> PyResult<[u32; 3]> {
        let shown =
            surface.0.call_method1(intern!(py, "unmap_rgb"), (surface.mapped(color)? as i32,))?;
        Ok([
            shown.get_item(0)?.extract()?,
            shown.get_item(1)?.extract()?,
            shown.get_item(2)?.extract()?,
        ])
    };
    let color = as_shown(color)?;
    let limits = as_shown(
        &threshold.0.map_or_else(|| (0, 0, 0, 255).into_pyobject(py).map(Bound::into_any), Ok)?,
    )?;
    let (channels, grid) = (surface.channels()?, surface.pixels()?);
    // pygame scales both surfaces' channels by the depths of the first.
    let losses = channels.map(|mask| 8_u32.saturating_sub(mask.count_ones()));
    let splitter = |masks: [u32; 4]| {
        let shifts = masks.map(|mask| mask.trailing_zeros() & 31);
        move |pixel: u32| [0, 1, 2].map(|c| (pixel & masks[c]) >> shifts[c] << losses[c])
    };
    let is_near = |a: [u32; 3], b: [u32; 3]| {
        (0..3).fold(true, |all, c| all & (a[c].abs_diff(b[c]) < limits[c]))
    };
    let ours = splitter(channels);
    let Some(other) = other else {
        return where_pixel(&grid, |pixel| is_near(ours(pixel), color)).map(Mask::from);
    };
    let (theirs, other) = (splitter(other.channels()?), other.pixels()?);
    if other.line_items < grid.line_items || other.lines < grid.lines {
        return Err(PyValueError::new_err("othersurface is smaller than surface"));
    }
    let is_by_index = palette_colors == 0 && grid.item_bytes == 1 && other.item_bytes == 1;
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let bits = Bits::from_rows((grid.line_items as i32, grid.lines as i32), |y, row| {
        read_row(&grid, y, &mut first);
        read_row(&other, y, &mut second);
        for (solid, (&a, &b)) in row.iter_mut().zip(first.iter().zip(&second)) {
            *solid = u8::from(if is_by_index {
                a.abs_diff(b) < limits[0]
            } else {
                is_near(ours(a), theirs(b))
            });
        }
    });
    bits.map(Mask::from)
}

/// A copy of one of pygame's own masks, if it is one.
pub fn of_pygame_mask(object: &Any<'_>) -> PyResult<Option<Bits>> {
    if !object
        .get_type()
        .mro()
        .iter()
        .any(|class| pygame::is_original(&class, "pygame.mask", "Mask"))
    {
        return Ok(None);
    }
    let size = object.call_method0(intern!(object.py(), "get_size"))?.extract()?;
    if matches!(size, (0, _) | (_, 0)) {
        return Bits::new(size).map(Some);
    }
    // Its words have 32 bits on Windows.
    let grid = Grid::of(object, 0)?;
    let byte = |x: usize, y: usize| {
        let (strip, within) = (x / grid.item_bytes.max(1), x % grid.item_bytes.max(1));
        grid.bytes().get(strip * grid.step + y * grid.item_bytes + within).copied().unwrap_or(0)
    };
    Bits::from_words(size, |x, y| {
        u64::from_le_bytes(std::array::from_fn(|i| byte(x as usize / 8 + i, y as usize)))
    })
    .map(Some)
}

pub fn of_array(array: &Any<'_>) -> PyResult<Bits> {
    let flags = array.py().import("numpy")?.call_method1("asarray", (array, "bool"))?;
    let size = flags
        .getattr("shape")?
        .extract()
        .map_err(|_| PyValueError::new_err("the array must have two dimensions"))?;
    let rows = flags.call_method1("tobytes", ("F",))?.cast_into::<PyBytes>()?;
    let mut flags = rows.as_bytes().iter();
    Bits::from_rows(size, |_, row| {
        row.iter_mut().zip(&mut flags).for_each(|(solid, &flag)| *solid = u8::from(flag != 0))
    })
}

pub fn to_array<'py>(py: Python<'py>, bits: &Bits) -> PyResult<Any<'py>> {
    let flags = PyByteArray::new_with(py, bits.width as usize * bits.height as usize, |flags| {
        for run in bits.runs().filter(|run| run.x < bits.width) {
            flags[run.y as usize * bits.width as usize..]
                [run.x as usize..run.right().min(bits.width) as usize]
                .fill(1);
        }
        Ok(())
    })?;
    let flat = py.import("numpy")?.call_method1("frombuffer", (flags, "bool"))?;
    flat.call_method1("reshape", (bits.height, bits.width))?.getattr("T")
}
