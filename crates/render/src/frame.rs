//! The pixel buffer that is drawn into.

use std::fmt;

use pixelpond_geom::{Point, Rect, Size};

use crate::canvas::{Blender, Canvas};
use crate::kernel::{Kernel, Pixel};
use crate::scene::Scratch;
use crate::{Color, Image, MAX_SIDE};

/// A picture being drawn, with the working memory that drawing needs. Keep it from one frame to
/// the next, and drawing allocates nothing.
pub struct Frame {
    pub(crate) raster: Raster,
    pub(crate) scratch: Scratch,
}

/// Premultiplied pixels, top row first.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Raster {
    pub pixels: Vec<Pixel>,
    pub size: Size,
}

pub(crate) fn limited(size: Size) -> Size {
    Size::new(size.w.clamp(0, MAX_SIDE), size.h.clamp(0, MAX_SIDE))
}

impl Raster {
    /// The pixels that stay are left in no useful order.
    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.pixels.resize(size.area() as usize, [0; 4]);
    }

    /// Spreads the tightly packed picture at the start of the buffer over the whole of it.
    pub fn magnify(&mut self, small_width: i32, zoom: i32) {
        if zoom == 1 {
            return;
        }
        let (width, zoom) = (self.size.w as usize, zoom as usize);
        // From the end, so that no pixel is overwritten before it is read.
        for y in (0..self.size.h as usize).rev() {
            let (from, to) = (y / zoom * small_width as usize, y * width);
            if (y + 1) % zoom != 0 && y + 1 < self.size.h as usize {
                self.pixels.copy_within(to + width..to + 2 * width, to);
                continue;
            }
            for x in (0..width.div_ceil(zoom)).rev() {
                let pixel = self.pixels[from + x];
                self.pixels[to + x * zoom..to + width.min((x + 1) * zoom)].fill(pixel);
            }
        }
    }
}

impl Frame {
    /// A clear frame. Each side is held to the range from 0 to [`MAX_SIDE`].
    pub fn new(width: i32, height: i32) -> Self {
        let size = limited(Size::new(width, height));
        let raster = Raster { pixels: vec![[0; 4]; size.area() as usize], size };
        Self { raster, scratch: Scratch::default() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.raster.size
    }

    /// Its rows as red, green, blue and alpha, with the colours multiplied by the alpha.
    pub fn pixels(&self) -> &[u8] {
        self.raster.pixels.as_flattened()
    }

    /// The colour at `x`, `y`; clear outside.
    pub fn get(&self, x: i32, y: i32) -> Color {
        if !Rect::from(self.size()).contains(Point::new(x, y)) {
            return Color::CLEAR;
        }
        Color::from_premultiplied(self.raster.pixels[(y * self.size().w + x) as usize])
    }

    /// Its rows with straight alpha, as picture files store them.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.clone().into_rgba()
    }

    /// As [`to_rgba`](Self::to_rgba), without the copy.
    pub fn into_rgba(self) -> Vec<u8> {
        let mut pixels = self.raster.pixels;
        for pixel in &mut pixels {
            *pixel = Color::from_premultiplied(*pixel).into();
        }
        pixels.into_flattened()
    }

    /// A copy that can be drawn as a sprite or a tile.
    pub fn to_image(&self) -> Image {
        Image::generated(self.size(), |x, y| self.get(x, y).premultiplied())
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        self.canvas().clear(color);
    }

    /// A canvas in screen coordinates.
    pub(crate) fn canvas(&mut self) -> Canvas<'_> {
        let (area, blender) = (self.size().into(), Blender::Premultiplied(Kernel::current()));
        Canvas::new(&mut self.raster.pixels, area, blender, &mut self.scratch.gather)
    }
}

impl Clone for Frame {
    fn clone(&self) -> Self {
        Self { raster: self.raster.clone(), scratch: Scratch::default() }
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.raster == other.raster
    }
}

impl Eq for Frame {}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}x{})", self.size().w, self.size().h)
    }
}
