//! The sum of all light, for each pixel of a rectangle.

use pixelpond_geom::Rect;

use super::Lamps;
use crate::Color;
use crate::canvas::Illumination;
use crate::kernel::{Blocks, Kernel, Op, Pixel};

/// How much of a light reaches the inner half of a wall's face, out of 255.
const DEEP: u8 = 128;

#[derive(Default)]
pub(crate) struct LightMap {
    pixels: Vec<Pixel>,
}

impl LightMap {
    pub fn reserve(&mut self, pixels: usize) {
        self.pixels.reserve(pixels.saturating_sub(self.pixels.len()));
    }

    pub fn fill(
        &mut self,
        area: Rect,
        ambient: Color,
        lamps: &Lamps,
        kernel: Kernel,
    ) -> Illumination<'_> {
        self.pixels.clear();
        self.pixels.resize(area.size().area() as usize, ambient.with_alpha(255).into());
        for lamp in lamps.lamps.iter().filter(|lamp| lamp.bounds.overlaps(area)) {
            let (falloff, corner) =
                (&lamps.falloffs[lamp.falloff], lamp.bounds.position() - area.position());
            let ops =
                [lamp.color, lamp.color.faded(DEEP)].map(|color| Op::Add(color.premultiplied()));
            for span in lamps.spans(lamp, area.y..area.bottom()) {
                let (start, y) = (i32::from(span.start).max(-corner.x), i32::from(span.y));
                let width = i32::from(span.end).min(area.w - corner.x) - start;
                if width > 0 {
                    let target = &mut self.pixels
                        [(corner.y + y) as usize * area.w as usize + (corner.x + start) as usize..];
                    let (source, width) = (falloff.from(start, y), width as usize);
                    let blocks = Blocks {
                        target,
                        target_stride: 0,
                        source,
                        source_stride: 0,
                        width,
                        height: 1,
                    };
                    kernel.blit(ops[usize::from(span.is_deep)], blocks);
                }
            }
        }
        Illumination { pixels: &self.pixels, area }
    }
}
