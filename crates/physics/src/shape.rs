//! The shape of a body or a solid. A mask is broken into straight edges, so that the routine that
//! sweeps a box sweeps it too.

use std::sync::Arc;

use pixelpond_geom::{Hasher, Point, Rect, Size, StableHash};
use pixelpond_mask::Mask;

use crate::area::{Area, MAX_SIDE, X, Y, usable_size};
use crate::bitmap::Bitmap;

/// A box or a mask. Clones share the mask, so make one shape for many bodies.
///
/// A box's sides are brought into the range from 1 to [`MAX_SIDE`], and a mask is cut off there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    size: Size,
    outline: Option<Arc<Outline>>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    pub pixels: Bitmap,
    /// The pixels with nothing above them, which hold bodies if the shape is a one-way.
    pub tops: Bitmap,
    /// For each axis, backward then forward, the runs of pixels with nothing ahead of them.
    edges: [[Vec<Area>; 2]; 2],
    /// Every pixel, in horizontal runs.
    runs: Vec<Area>,
}

impl Shape {
    /// The size of the box, or of the whole mask.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mask, unless the shape is a plain box.
    #[inline]
    pub fn mask(&self) -> Option<&Mask> {
        self.outline.as_ref().map(|outline| outline.pixels.mask())
    }

    /// A box of any size, as a solid may be longer than a body.
    pub(crate) fn unlimited(size: Size) -> Self {
        Self { size, outline: None }
    }

    #[inline]
    pub(crate) fn form(&self) -> Form<'_> {
        Form { whole: [Area::at(Point::ZERO, self.size)], outline: self.outline.as_deref() }
    }
}

/// A borrowed shape, measured from its top left corner.
#[derive(Clone, Copy)]
pub(crate) struct Form<'a> {
    whole: [Area; 1],
    pub outline: Option<&'a Outline>,
}

impl Form<'_> {
    #[inline]
    pub fn of_box(size: Size) -> Self {
        Self { whole: [Area::at(Point::ZERO, size)], outline: None }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        self.whole[0]
    }

    /// Areas whose leading sides are all that can meet something in a move along axis `A`.
    #[inline]
    pub fn edges<const A: usize>(&self, sign: i32) -> &[Area] {
        self.outline.map_or(&self.whole, |outline| &outline.edges[A][usize::from(sign > 0)])
    }

    /// Areas that make up the shape.
    #[inline]
    pub fn parts(&self) -> &[Area] {
        self.outline.map_or(&self.whole, |outline| &outline.runs)
    }
}

impl From<Size> for Shape {
    #[inline]
    fn from(size: Size) -> Self {
        Self { size: usable_size(size), outline: None }
    }
}

impl From<(i32, i32)> for Shape {
    #[inline]
    fn from(size: (i32, i32)) -> Self {
        Size::from(size).into()
    }
}

impl From<Mask> for Shape {
    fn from(mask: Mask) -> Self {
        Self::from(&mask)
    }
}

impl From<&Mask> for Shape {
    fn from(mask: &Mask) -> Self {
        let size = usable_size(mask.size());
        if mask.size().w.max(mask.size().h) > MAX_SIDE {
            return mask.cropped(Rect::from(size)).into();
        }
        if u64::from(mask.count()) == size.area() {
            return size.into();
        }
        let exposed = |dx: i32, dy: i32| {
            move |x: i32, y: i32| mask.row_bits(x, y) & !mask.row_bits(x + dx, y + dy)
        };
        let outline = Outline {
            pixels: Bitmap::from_mask(mask),
            tops: Bitmap::from_rows(size, exposed(0, -1)),
            edges: [
                [-1, 1].map(|dx| stacked(runs(size, exposed(dx, 0)))),
                [-1, 1].map(|dy| runs(size, exposed(0, dy))),
            ],
            runs: stacked(runs(size, |x, y| mask.row_bits(x, y))),
        };
        Self { size, outline: Some(Arc::new(outline)) }
    }
}

impl StableHash for Shape {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&self.size);
        hasher.write(&self.outline.as_ref().map(|outline| &outline.pixels));
    }
}

/// The horizontal runs of set pixels, row by row.
fn runs(size: Size, row_bits: impl Fn(i32, i32) -> u64) -> Vec<Area> {
    let mut runs = Vec::new();
    for y in 0..size.h {
        let mut x = 0;
        while x < size.w {
            let bits = row_bits(x, y);
            let length = bits.trailing_ones() as i32;
            match runs.last_mut() {
                _ if length == 0 => x += bits.trailing_zeros() as i32,
                Some(Area { max, .. }) if *max == [x, y + 1] => max[X] += length,
                _ => runs.push(Area::at(Point::new(x, y), Size::new(length, 1))),
            }
            x += length;
        }
    }
    runs
}

/// Joins equal runs of neighbouring rows.
fn stacked(mut runs: Vec<Area>) -> Vec<Area> {
    runs.sort_unstable_by_key(|run| (run.min[X], run.max[X], run.min[Y]));
    runs.dedup_by(|lower, upper| {
        let joins = [upper.min[X], upper.max[Y]] == lower.min && upper.max[X] == lower.max[X];
        upper.max[Y] += i32::from(joins);
        joins
    });
    runs
}
