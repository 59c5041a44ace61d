//! Pictures to draw: immutable, shared, and surveyed once for the cheapest way to blit them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_mask::Mask;

use crate::Color;
use crate::kernel::{Op, Pixel};

/// The longest side of an image or a frame, in pixels.
pub const MAX_SIDE: i32 = 16_384;

/// Why an image could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is longer than [`MAX_SIDE`].
    #[error("a picture of {width}x{height} pixels is past the limit of {MAX_SIDE} pixels a side")]
    TooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The bytes are not four to a pixel.
    #[error("the picture needs {expected} bytes, four for each pixel, but {found} were given")]
    WrongLength {
        /// Width times height times four.
        expected: usize,
        /// The length given.
        found: usize,
    },
}

pub(crate) fn checked_size(width: u32, height: u32) -> Result<Size, ImageError> {
    if width.max(height) > MAX_SIDE as u32 {
        return Err(ImageError::TooLarge { width, height });
    }
    Ok(Size::new(width as i32, height as i32))
}

/// A picture. Clones and [sub-images](Self::sub_image) share its pixels.
///
/// ```
/// use pixelpond_geom::Rect;
/// use pixelpond_render::{Color, Image};
///
/// let sheet = Image::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 0, 0])?;
/// let left = sheet.sub_image(Rect::new(0, 0, 1, 1)).unwrap();
/// assert_eq!(left.get(0, 0), Color::hex(0xff0000));
/// assert_eq!(sheet.to_mask().count(), 1);
/// # Ok::<(), pixelpond_render::ImageError>(())
/// ```
#[derive(Clone)]
pub struct Image(Arc<Region>);

struct Region {
    pixels: Arc<Vec<Pixel>>,
    start: usize,
    stride: usize,
    size: Size,
    /// Found on first use, so that tiles which are never seen cost nothing.
    survey: OnceLock<Survey>,
}

/// The part of an image that is not clear, and the cheapest blend that lays it over exactly.
#[derive(Clone, Copy)]
pub(crate) struct Survey {
    pub bounds: Rect,
    pub op: Op,
}

impl Image {
    /// From rows of red, green, blue and straight alpha, top row first.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, ImageError> {
        let size = checked_size(width, height)?;
        let expected = size.area() as usize * 4;
        if bytes.len() != expected {
            return Err(ImageError::WrongLength { expected, found: bytes.len() });
        }
        let straight = bytes.as_chunks::<4>().0.iter();
        Ok(Self::filled_by(size, |pixels| {
            pixels.extend(straight.map(|&rgba| Color::from(rgba).premultiplied()))
        }))
    }

    /// From the colour at each x and y.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(i32, i32) -> Color,
    ) -> Result<Self, ImageError> {
        Ok(Self::generated(checked_size(width, height)?, |x, y| color(x, y).premultiplied()))
    }

    /// A mask's pixels in one colour.
    pub fn from_mask(mask: &Mask, color: Color) -> Result<Self, ImageError> {
        let Size { w, h } = mask.size();
        Self::from_fn(w as u32, h as u32, |x, y| if mask.get(x, y) { color } else { Color::CLEAR })
    }

    pub(crate) fn generated(size: Size, mut pixel: impl FnMut(i32, i32) -> Pixel) -> Self {
        Self::filled_by(size, |pixels| {
            (0..size.h).for_each(|y| pixels.extend((0..size.w).map(|x| pixel(x, y))));
        })
    }

    /// The pixels start on a cache line, which spares most vector loads a second one.
    fn filled_by(size: Size, append_rows: impl FnOnce(&mut Vec<Pixel>)) -> Self {
        let mut pixels: Vec<Pixel> = Vec::with_capacity(size.area() as usize + 15);
        let start = pixels.as_ptr().addr().wrapping_neg() % 64 / size_of::<Pixel>();
        pixels.resize(start, [0; 4]);
        append_rows(&mut pixels);
        let (pixels, stride) = (Arc::new(pixels), size.w as usize);
        Self(Arc::new(Region { pixels, start, stride, size, survey: OnceLock::new() }))
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// A part of it, or `None` if `rect` is empty or not wholly inside.
    pub fn sub_image(&self, rect: Rect) -> Option<Self> {
        let Region { pixels, start, stride, size, .. } = &*self.0;
        (!rect.is_empty() && Rect::from(*size).contains_rect(rect)).then(|| {
            Self(Arc::new(Region {
                pixels: pixels.clone(),
                start: start + rect.y as usize * stride + rect.x as usize,
                stride: *stride,
                size: rect.size(),
                survey: OnceLock::new(),
            }))
        })
    }

    /// A copy stretched to another size, each pixel taken from the nearest.
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, ImageError> {
        let (from, to) = (self.size(), checked_size(width, height)?);
        let nearest = |at: i32, from: i32, to: i32| (2 * at + 1) * from / (2 * to);
        Ok(Self::generated(to, |x, y| {
            self.pixel(nearest(x, from.w, to.w), nearest(y, from.h, to.h))
        }))
    }

    /// The colour at `x`, `y`; clear outside. Translucent colours come back rounded, because
    /// they are stored multiplied by their alpha.
    pub fn get(&self, x: i32, y: i32) -> Color {
        Color::from_premultiplied(self.pixel(x, y))
    }

    /// Its rows as red, green, blue and straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        let pixels = (0..self.size().h).flat_map(|y| self.row(y));
        pixels.flat_map(|&pixel| <[u8; 4]>::from(Color::from_premultiplied(pixel))).collect()
    }

    /// The pixels whose alpha is above 20, as `Mask::from_rgba` would pick them.
    pub fn to_mask(&self) -> Mask {
        let Size { w, h } = self.size();
        Mask::from_fn(w as _, h as _, |x, y| self.pixel(x, y)[3] > 20)
    }

    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn pixel(&self, x: i32, y: i32) -> Pixel {
        let inside = Rect::from(self.size()).contains(Point::new(x, y));
        if inside { self.row(y)[x as usize] } else { [0; 4] }
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.0.stride
    }

    /// The stored pixels from `corner` on, in rows of [`stride`](Self::stride).
    #[inline]
    pub(crate) fn pixels_from(&self, corner: Point) -> &[Pixel] {
        &self.0.pixels[self.0.start + corner.y as usize * self.0.stride + corner.x as usize..]
    }

    #[inline]
    pub(crate) fn row(&self, y: i32) -> &[Pixel] {
        &self.pixels_from(Point::new(0, y))[..self.size().w as usize]
    }

    #[inline]
    pub(crate) fn survey(&self) -> &Survey {
        self.0.survey.get_or_init(|| self.take_survey())
    }

    fn take_survey(&self) -> Survey {
        let (mut bounds, mut opaque, mut seen) = (Rect::default(), 0, 0);
        for y in 0..self.size().h {
            let row = self.row(y);
            let shows = |pixel: &Pixel| pixel[3] != 0;
            if let (Some(first), Some(last)) =
                (row.iter().position(shows), row.iter().rposition(shows))
            {
                bounds = bounds.union(Rect::from_edges(first as i32, y, last as i32 + 1, y + 1));
                seen += row.iter().filter(|pixel| shows(pixel)).count() as u64;
                opaque += row.iter().filter(|pixel| pixel[3] == 255).count() as u64;
            }
        }
        let op = match opaque {
            _ if opaque == bounds.size().area() => Op::Copy,
            _ if opaque == seen => Op::Key,
            _ => Op::Over,
        };
        Survey { bounds, op }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && (0..self.size().h).all(|y| self.row(y) == other.row(y))
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size().w, self.size().h)
    }
}
