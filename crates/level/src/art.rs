//! Pictures that are made rather than read: placeholders, flat colours and fitted tiles.

use crate::limits;
use crate::map::Tile;
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::shape::{Shape, pixel};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_mask::Mask;
use pixelpond_physics::Role;
use pixelpond_render::{Color, Image};

/// A size that a file only claims gets no picture larger than this a side.
const LARGEST_STAND_IN: i32 = 512;

pub(crate) fn paint(size: Size, color: impl FnMut(i32, i32) -> Color) -> Image {
    let [w, h] = [size.w, size.h].map(|side| side.clamp(1, limits::SIDE as i32) as u32);
    Image::from_fn(w, h, color).expect("the sides are within the limit")
}

fn capped(size: Size) -> Size {
    Size::new(size.w.min(LARGEST_STAND_IN), size.h.min(LARGEST_STAND_IN))
}

/// A magenta chequer, for a tile whose image is missing.
pub(crate) fn placeholder(size: Size) -> Image {
    let size = capped(size);
    paint(size, |x, y| match (2 * x < size.w) == (2 * y < size.h) {
        true => Color::hex(0xe040e0),
        false => Color::hex(0x402040),
    })
}

pub(crate) fn plain(size: Size, color: Color) -> Image {
    paint(capped(size), |_, _| color)
}

/// `shape` in the flat colour of its meaning; none for what is not seen.
pub(crate) fn stand_in(meaning: Meaning, shape: &Mask) -> Option<Image> {
    let color = match meaning {
        Meaning::Decoration | Meaning::Object(Kind::Barrier) => return None,
        Meaning::Terrain(Role::OneWay) => Color::hex(0xc9a26b),
        Meaning::Terrain(Role::Hazard) => Color::hex(0xef5d60),
        Meaning::Terrain(Role::Ladder) => Color::hex(0xe8c547).with_alpha(160),
        Meaning::Terrain(Role::Water) => Color::hex(0x41a6f6).with_alpha(110),
        Meaning::Terrain(Role::Diggable) => Color::hex(0x8a6a4f),
        Meaning::Terrain(_) | Meaning::Polished => Color::hex(0x94a3b8),
        Meaning::Ice => Color::hex(0xaaebf2),
        Meaning::Conveyor => Color::hex(0x5b6478),
        Meaning::Mirror => Color::hex(0xcdeeff).with_alpha(90),
        Meaning::Object(Kind::Start) => Color::WHITE,
        Meaning::Object(Kind::Exit) => Color::hex(0x5fd38d),
        Meaning::Object(_) => Color::hex(0xc78bf2),
    };
    Image::from_mask(shape, color).ok()
}

/// `rect` of an image, clear where it hangs over the edge; none if it lies wholly outside.
pub(crate) fn cut(image: &Image, rect: Rect) -> Option<Image> {
    let padded = || paint(rect.size(), |x, y| image.get(rect.x + x, rect.y + y));
    let is_partly_inside = rect.overlaps(image.size().into()) && capped(rect.size()) == rect.size();
    image.sub_image(rect).or_else(|| is_partly_inside.then(padded))
}

/// The part of an image at `[x, y, width, height]`, stretched to `size`.
pub(crate) fn stretch(image: &Image, [left, top, w, h]: [f64; 4], size: Size) -> Image {
    let source = |at: i32, length: f64, out_of: i32| {
        (f64::from(at) + 0.5) * length / f64::from(out_of.max(1))
    };
    paint(size, |x, y| {
        let (u, v) = (left + source(x, w, size.w), top + source(y, h, size.h));
        image.get(u.floor() as i32, v.floor() as i32)
    })
}

/// How LDtk fills an entity with its tile.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Stretch,
    Inside,
    Cover,
    Repeat,
    Crop,
    /// The borders that keep their size: top, right, bottom and left.
    NineSlice([i32; 4]),
}

/// `pivot` places what is left over, from 0 to 1 on each axis.
pub(crate) fn fit(image: &Image, size: Size, fit: Fit, pivot: [f64; 2]) -> Image {
    if image.size() == size {
        return image.clone();
    }
    let (from, to) = (<[i32; 2]>::from(image.size()), <[i32; 2]>::from(size));
    let ratios = [0, 1].map(|axis| f64::from(to[axis]) / f64::from(from[axis]));
    let source = |axis: usize, at: i32| {
        let scale = match fit {
            Fit::Repeat => return at % from[axis],
            Fit::NineSlice([top, right, bottom, left]) => {
                let (before, after) = [(left, right), (top, bottom)][axis];
                return match at {
                    _ if at < before => at,
                    _ if at >= to[axis] - after => at - to[axis] + from[axis],
                    _ => before + (at - before) % (from[axis] - before - after).max(1),
                };
            }
            Fit::Stretch => ratios[axis],
            Fit::Inside => ratios[0].min(ratios[1]),
            Fit::Cover => ratios[0].max(ratios[1]),
            Fit::Crop => 1.0,
        };
        let start = pivot[axis] * (f64::from(to[axis]) - f64::from(from[axis]) * scale);
        ((f64::from(at) + 0.5 - start) / scale).floor() as i32
    };
    paint(size, |x, y| image.get(source(0, x), source(1, y)))
}

/// Scales a tile to the map's grid, as Tiled's "Tile Render Size" asks.
pub(crate) fn fit_tile(tile: &mut Tile, grid: Size, keeps_aspect: bool) {
    let (from, to) = ([tile.size.w, tile.size.h].map(f64::from), [grid.w, grid.h].map(f64::from));
    let mut scale = [to[0] / from[0], to[1] / from[1]];
    if keeps_aspect {
        scale = [scale[0].min(scale[1]); 2];
    }
    let mode = if keeps_aspect { Fit::Inside } else { Fit::Stretch };
    tile.frames.iter_mut().for_each(|(image, _)| *image = fit(image, grid, mode, [0.5; 2]));
    for (_, shape) in tile.shapes.iter_mut().filter(|(_, shape)| !shape.is_point()) {
        let moved =
            |at: [f64; 2]| [0, 1].map(|i| at[i] * scale[i] + (to[i] - from[i] * scale[i]) / 2.0);
        *shape = Shape::from(shape.figure().map(moved));
    }
    let scaled =
        |offset: i32, axis: usize| pixel((f64::from(offset) * scale[axis]).clamp(-1e8, 1e8));
    tile.offset = Point::new(scaled(tile.offset.x, 0), scaled(tile.offset.y, 1));
    tile.size = grid;
}
