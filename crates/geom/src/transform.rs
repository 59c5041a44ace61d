//! The one transform that masks and drawing share, so that what is seen is what collides.

use std::ops::Range;

use crate::{Angle, Fixed, Flip, Point, Rect, Size, Vector};

/// No sampled pixel lies farther than this from the picture's own top left.
const REACH: i128 = 1 << 29;
/// Scales under 1/4096 show nothing, which keeps the steps through the source small.
const SMALLEST_SCALE: Fixed = Fixed::from_bits(16);
const LARGEST_SCALE: Fixed = Fixed::from_int(1 << 16);
/// One pixel, with the 32 fraction bits of source coordinates.
const PIXEL: i128 = 1 << 32;

/// Flips a picture in place, then scales and turns it about a pivot that stays where it is.
///
/// Each destination pixel takes the source pixel under its centre.
///
/// ```
/// use pixelpond_geom::{Angle, Point, Rect, Size, Transform};
///
/// let size = Size::new(4, 2);
/// let turned = Transform::rotation(Angle::QUARTER, size).sampler(size);
/// assert_eq!(turned.bounds(), Rect::new(1, -1, 2, 4));
/// assert_eq!(turned.source(Point::new(2, -1)), Some(Point::new(0, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Applied first, within the picture's rectangle.
    pub flip: Flip,
    /// Per axis, up to 65,536. Negative mirrors about the pivot; under 1/4096 shows nothing.
    pub scale: Vector,
    /// Clockwise.
    pub angle: Angle,
    /// In pixels from the top left of the flipped picture.
    pub pivot: Vector,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Flip> for Transform {
    fn from(flip: Flip) -> Self {
        Self { flip, ..Self::IDENTITY }
    }
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self =
        Self { flip: Flip::NONE, scale: Vector::ONE, angle: Angle::ZERO, pivot: Vector::ZERO };

    /// A turn about the centre of a picture of `size`.
    pub fn rotation(angle: Angle, size: Size) -> Self {
        Self { angle, pivot: Vector::from((size.w, size.h)) / 2, ..Self::IDENTITY }
    }

    /// Whether it does no more than its [`flip`](Self::flip).
    #[inline]
    pub fn is_only_flip(&self) -> bool {
        self.scale == Vector::ONE && self.angle == Angle::ZERO
    }

    /// Where a place in the flipped picture goes: a muzzle on a turning ship, say.
    pub fn apply(&self, place: Vector) -> Vector {
        let arm = place - self.pivot;
        self.pivot + self.angle.rotate(Vector::new(arm.x * self.scale.x, arm.y * self.scale.y))
    }

    /// Prepares to read a picture of `size` through this transform.
    pub fn sampler(&self, size: Size) -> Sampler {
        if size.is_empty() || self.scale.x.abs().min(self.scale.y.abs()) < SMALLEST_SCALE {
            return Sampler::default();
        }
        let frame = Frame::new(self);
        let flipped = self.flip.size(size);
        let mut u = frame.axis(frame.cos, frame.sin, 0);
        let mut v = frame.axis(-frame.sin, frame.cos, 1);
        if self.flip.horizontal {
            u = u.mirrored(flipped.w);
        }
        if self.flip.vertical {
            v = v.mirrored(flipped.h);
        }
        let axes = if self.flip.diagonal { [v, u] } else { [u, v] };
        Sampler { size, bounds: frame.bounds(flipped), axes }
    }
}

/// A transform's numbers, widened and limited so that nothing overflows.
struct Frame {
    /// 30 fraction bits.
    sin: i128,
    cos: i128,
    /// 16 fraction bits.
    scale: [i128; 2],
    pivot: [i128; 2],
}

impl Frame {
    fn new(transform: &Transform) -> Self {
        let limited = |vector: Vector, limit: Fixed| {
            [vector.x, vector.y].map(|value| value.clamp(-limit, limit).to_bits().into())
        };
        Self {
            sin: transform.angle.precise_sin().into(),
            cos: (transform.angle + Angle::QUARTER).precise_sin().into(),
            scale: limited(transform.scale, LARGEST_SCALE),
            pivot: limited(transform.pivot, Fixed::from(i32::MAX)),
        }
    }

    /// Source axis number `index`, given its row of the inverse rotation.
    fn axis(&self, along_x: i128, along_y: i128, index: usize) -> Axis {
        let [per_x, per_y] = [along_x, along_y].map(|along| (along << 18) / self.scale[index]);
        let [x, y] = self.pivot.map(|pivot| (1 << 15) - pivot);
        // Steps such as 1/3 are inexact. The nudge, far below what a scale can express, makes a
        // centre that falls exactly between two source pixels take the same one every time.
        let nudge = 1 << 12;
        let origin = (self.pivot[index] << 16) + ((per_x * x + per_y * y) >> 16) + nudge;
        Axis { origin, per_x: per_x as i64, per_y: per_y as i64 }
    }

    /// The pixels whose centres can lie in the transformed picture.
    fn bounds(&self, flipped: Size) -> Rect {
        let corners = [(0, 0), (flipped.w, 0), (0, flipped.h), (flipped.w, flipped.h)].map(|at| {
            let x = (((i128::from(at.0) << 16) - self.pivot[0]) * self.scale[0]) >> 16;
            let y = (((i128::from(at.1) << 16) - self.pivot[1]) * self.scale[1]) >> 16;
            [x * self.cos - y * self.sin, x * self.sin + y * self.cos].map(|value| value >> 30)
        });
        let edges = |index: usize| {
            let along = corners.map(|corner| corner[index] + self.pivot[index]);
            let (low, high) = (along.into_iter().min(), along.into_iter().max());
            let whole = |value: i128| (value >> 16).clamp(-REACH, REACH) as i32;
            (whole(low.unwrap_or(0)), whole(high.unwrap_or(0) + 0xffff))
        };
        let ((left, right), (top, bottom)) = (edges(0), edges(1));
        Rect::from_edges(left, top, right, bottom)
    }
}

/// One source coordinate as a linear function of the destination pixel, with 32 fraction bits.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    origin: i128,
    per_x: i64,
    per_y: i64,
}

impl Axis {
    fn mirrored(self, length: i32) -> Self {
        let origin = i128::from(length) * PIXEL - 1 - self.origin;
        Self { origin, per_x: -self.per_x, per_y: -self.per_y }
    }

    fn at(self, x: i32, y: i32) -> i128 {
        self.origin
            + i128::from(self.per_x) * i128::from(x)
            + i128::from(self.per_y) * i128::from(y)
    }

    /// The part of `columns` in row `y` where this coordinate is from 0 up to `length`.
    fn inside(self, y: i32, columns: Range<i32>, length: i32) -> Range<i32> {
        let axis = if self.per_x < 0 { self.mirrored(length) } else { self };
        let (first, last) = (axis.at(columns.start, y), axis.at(columns.end - 1, y));
        // The first column at which the rising coordinate has reached `value`.
        let reaches = |value: i128| match (first >= value, last >= value) {
            (true, _) => columns.start,
            (false, false) => columns.end,
            (false, true) => {
                columns.start + ((value - first) as u128).div_ceil(axis.per_x as u128) as i32
            }
        };
        reaches(0)..reaches(i128::from(length) * PIXEL)
    }
}

/// A [`Transform`] prepared for one picture size: which source pixel each destination pixel shows.
///
/// Destination pixels count from the top left of the untransformed picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    size: Size,
    bounds: Rect,
    axes: [Axis; 2],
}

impl Sampler {
    /// A rectangle that holds every destination pixel with a source.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The source pixel that `pixel` shows, if any.
    pub fn source(&self, pixel: Point) -> Option<Point> {
        let [x, y] = self.axes.map(|axis| axis.at(pixel.x, pixel.y) >> 32);
        let inside = (0..self.size.w.into()).contains(&x) && (0..self.size.h.into()).contains(&y);
        (inside && self.bounds.contains(pixel)).then(|| Point::new(x as i32, y as i32))
    }

    /// The pixels of destination row `y`, within `columns`, that have a source.
    pub fn row(&self, y: i32, columns: Range<i32>) -> SampledRow {
        let mut columns = columns.start.max(self.bounds.x)..columns.end.min(self.bounds.right());
        if !(self.bounds.y..self.bounds.bottom()).contains(&y) {
            return SampledRow::default();
        }
        for (axis, length) in self.axes.into_iter().zip([self.size.w, self.size.h]) {
            if !columns.is_empty() {
                columns = axis.inside(y, columns, length);
            }
        }
        if columns.is_empty() {
            return SampledRow::default();
        }
        SampledRow {
            at: self.axes.map(|axis| axis.at(columns.start, y) as i64),
            step: self.axes.map(|axis| axis.per_x),
            columns,
        }
    }
}

/// An unbroken run of destination pixels. It yields the source pixel of each, left to right.
#[derive(Clone, Debug, Default)]
pub struct SampledRow {
    columns: Range<i32>,
    at: [i64; 2],
    step: [i64; 2],
}

impl SampledRow {
    /// The destination columns still to come.
    #[inline]
    pub fn columns(&self) -> Range<i32> {
        self.columns.clone()
    }
}

impl Iterator for SampledRow {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.columns.next()?;
        let [x, y] = self.at;
        self.at = [x.wrapping_add(self.step[0]), y.wrapping_add(self.step[1])];
        Some(Point::new((x >> 32) as i32, (y >> 32) as i32))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.columns.size_hint()
    }
}

impl ExactSizeIterator for SampledRow {}
