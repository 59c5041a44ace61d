//! Lighting a canvas: all at once, or each thing as it is laid over what is lit already.

use pixelpond_geom::Rect;

use super::{Blender, Canvas, Paint, Surface};
use crate::area::pieces;
use crate::kernel::{Blocks, Kernel, Op, Pixel};

const PIECE_PIXELS: i32 = 256;

/// The light on each pixel of a rectangle. Every alpha is 255.
#[derive(Clone, Copy)]
pub(crate) struct Illumination<'a> {
    pub pixels: &'a [Pixel],
    pub area: Rect,
}

impl<'a> Illumination<'a> {
    /// The pixels from a place in its area onward.
    #[inline]
    pub fn from(&self, x: i32, y: i32) -> &'a [Pixel] {
        &self.pixels
            [(y - self.area.y) as usize * self.area.w as usize + (x - self.area.x) as usize..]
    }

    /// Multiplies the pixels of `rect`, which start `target` and lie in rows of `target_stride`.
    pub fn shade(&self, rect: Rect, target: &mut [Pixel], target_stride: usize, kernel: Kernel) {
        let (source, source_stride) = (self.from(rect.x, rect.y), self.area.w as usize);
        let (width, height) = (rect.w as usize, rect.h as usize);
        kernel.blit(
            Op::Multiply,
            Blocks { target, target_stride, source, source_stride, width, height },
        );
    }
}

impl Canvas<'_> {
    /// Multiplies what is in the clip.
    pub fn shade(&mut self, light: Illumination<'_>) {
        if let Blender::Premultiplied(kernel) = self.surface.blender {
            let start = self.surface.index(self.clip.x, self.clip.y);
            light.shade(
                self.clip,
                &mut self.surface.pixels[start..],
                self.surface.area.w as usize,
                kernel,
            );
        }
    }

    /// The same pixels, with `light` on all that is drawn.
    pub fn lit_by<'b>(&'b mut self, light: Illumination<'b>) -> Canvas<'b> {
        let surface = Surface { light: Some(light), ..self.surface.borrowed() };
        Canvas { surface, clip: self.clip, gather: self.gather }
    }
}

impl Surface<'_> {
    #[cold]
    pub(super) fn put_lit(
        &mut self,
        rect: Rect,
        (source, stride): (&[Pixel], usize),
        paint: Paint,
        untinted: Op,
    ) {
        let (Blender::Premultiplied(kernel), Some(light)) = (self.blender, self.light) else {
            return;
        };
        let (mut shaded, width) = ([[0; 4]; PIECE_PIXELS as usize], rect.w.min(PIECE_PIXELS));
        for piece in pieces(rect, width, PIECE_PIXELS / width) {
            let (corner, width) = (piece.position() - rect.position(), piece.w as usize);
            for (y, row) in (corner.y..corner.y + piece.h).zip(shaded.chunks_exact_mut(width)) {
                row.copy_from_slice(&source[y as usize * stride + corner.x as usize..][..width]);
            }
            light.shade(piece, &mut shaded, width, kernel);
            self.put_as_is(piece, (&shaded, width), paint, untinted);
        }
    }
}
