//! Shapes that are given anew each frame: holes in diggable layers, and what casts a shadow.

use pixelpond_geom::Rect;
use pixelpond_mask::Placed;

use crate::area::pieces;
use crate::bits::{bit_range, runs};
use crate::canvas::Canvas;
use crate::kernel::Pixel;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stencil {
    /// Each shape, with where its rows start in `bits`; `None` for a whole rectangle.
    shapes: Vec<(Rect, Option<usize>)>,
    /// Copies of the masks, 64 pixels to a word, so that adding a shape allocates nothing once warm.
    bits: Vec<u64>,
}

impl Stencil {
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.bits.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.most_saved() == 0
    }

    pub fn add_rect(&mut self, rect: Rect) {
        self.shapes.push((rect, None));
    }

    pub fn add(&mut self, shape: Placed<'_>) {
        let rect = shape.rect();
        self.shapes.push((rect, Some(self.bits.len())));
        for y in 0..rect.h {
            self.bits.extend((0..rect.w).step_by(64).map(|x| shape.mask().row_bits(x, y)));
        }
    }

    /// The most pixels that `spare` can need to save, up to a bound past which it may allocate.
    pub fn most_saved(&self) -> usize {
        self.shapes
            .iter()
            .map(|(rect, _)| rect.size().area().min(1 << 22))
            .sum::<u64>()
            .min(1 << 22) as usize
    }

    /// Runs `draw`, and undoes what it drew in the shapes. What lies behind them is saved and put
    /// back, so that `draw` keeps its fast path.
    pub fn spare(
        &self,
        canvas: &mut Canvas<'_>,
        saved: &mut Vec<Pixel>,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) {
        saved.clear();
        self.each_run(canvas.clip, |run| saved.extend_from_slice(canvas.surface.row(run.y, run)));
        draw(canvas);
        let mut rest = &saved[..];
        self.each_run(canvas.clip, |run| {
            let (pixels, after) = rest.split_at(run.w as usize);
            canvas.surface.row(run.y, run).copy_from_slice(pixels);
            rest = after;
        });
    }

    /// Visits every horizontal run of their pixels within `clip`.
    pub fn each_run(&self, clip: Rect, mut visit: impl FnMut(Rect)) {
        for &(rect, start) in &self.shapes {
            let Some(seen) = rect.intersection(clip) else { continue };
            let Some(start) = start else {
                pieces(seen, seen.w, 1).for_each(&mut visit);
                continue;
            };
            let words = (rect.w as usize).div_ceil(64);
            for y in seen.y..seen.bottom() {
                let row = &self.bits[start + (y - rect.y) as usize * words..];
                for word in (seen.x - rect.x) / 64..=(seen.right() - 1 - rect.x) / 64 {
                    let x = rect.x + word * 64;
                    let bits = row[word as usize] & bit_range(seen.x - x..seen.right() - x);
                    runs(bits)
                        .for_each(|run| visit(Rect::new(x + run.start, y, run.len() as i32, 1)));
                }
            }
        }
    }
}
