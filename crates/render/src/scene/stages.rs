//! Draws a whole picture in stages, each of which threads can share by rows.
//!
//! First comes all that is behind the reflectors. The rows above those then stay as they are while the
//! others are finished, so water mirrors them where they lie, on any thread.

use std::ops::Range;

use pixelpond_geom::Rect;

use super::pass::{Pass, Picture};
use super::scratch::Desk;
use crate::Color;
use crate::kernel::Pixel;

/// Fewer pixels than this are not worth waking another thread for.
#[cfg(feature = "threads")]
const FEWEST_SHARED: usize = 64 * 1024;

impl Pass<'_> {
    /// `pixels` are the rows of `area`.
    pub fn draw_whole(
        &self,
        entries: Range<usize>,
        under: Color,
        (pixels, area): (&mut [Pixel], Rect),
        desks: &mut [Desk],
    ) {
        let stage = |pass: &Pass<'_>,
                     part: Range<usize>,
                     under,
                     rows: (&mut [Pixel], Rect),
                     desks: &mut [Desk]| {
            share(rows, desks, &|(pixels, area), desk| {
                let (mut spare, gather) = desk.lay_out();
                pass.draw_over(
                    entries.start == 0,
                    part.clone(),
                    under,
                    &mut pass.canvas(pixels, area, gather),
                    &mut spare,
                );
            });
        };
        let places =
            self.reflectors.iter().copied().filter(|&it| entries.start == 0 && it < entries.end);
        let top = places
            .clone()
            .filter_map(|it| self.entries[it].edges.within(area))
            .map(|it| it.y)
            .min();
        let Some((first, top)) = places.min().zip(top) else {
            return stage(self, entries.clone(), Some(under), (pixels, area), desks);
        };
        stage(self, 0..first, Some(under), (pixels, area), desks);
        let ((upper, above), lower) = split((pixels, area), top - area.y);
        let pass = self.under(Picture { pixels: upper, area: above }, first);
        stage(&pass, first..entries.end, None, lower, desks);
        if self.entries[first..entries.end].iter().any(|it| it.edges.within(above).is_some()) {
            stage(self, first..entries.end, None, (upper, above), desks);
        }
    }
}

type Rows<'a> = (&'a mut [Pixel], Rect);

fn split((pixels, area): Rows<'_>, rows: i32) -> (Rows<'_>, Rows<'_>) {
    let (upper, lower) = pixels.split_at_mut(rows as usize * area.w as usize);
    (
        (upper, Rect { h: rows, ..area }),
        (lower, Rect { y: area.y + rows, h: area.h - rows, ..area }),
    )
}

/// Gives each desk its share of the rows.
fn share(rows: Rows<'_>, desks: &mut [Desk], draw: &(dyn Fn(Rows<'_>, &mut Desk) + Sync)) {
    #[cfg(feature = "threads")]
    if desks.len() > 1 && rows.1.size().area() >= 2 * FEWEST_SHARED as u64 {
        let (count, height) = (desks.len(), rows.1.h as usize);
        let ((own, others), (upper, lower)) =
            (desks.split_at_mut(count / 2), split(rows, (height * (count / 2) / count) as i32));
        return rayon_core::in_place_scope(|scope| {
            scope.spawn(|_| share(lower, others, draw));
            share(upper, own, draw);
        });
    }
    draw(rows, &mut desks[0]);
}
