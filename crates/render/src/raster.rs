//! The pixels of a frame or a plane.

use pixelpond_geom::Size;

use crate::MAX_SIDE;
use crate::kernel::Pixel;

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
