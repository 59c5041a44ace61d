//! Draws a whole picture in stages, each of which threads can share by rows.
//!
//! First comes all that is behind the reflectors. The rows above those then stay as they are while the
//! others are finished, so water mirrors them where they lie, on any thread.

use std::ops::Range;

use pixelpond_geom::Rect;

use super::in_reach;
use super::pass::{Pass, Picture};
use super::scratch::Desk;
use crate::Color;
use crate::kernel::Pixel;

/// Fewer pixels than this are not worth waking another thread for, and each takes about so many at a time.
#[cfg(feature = "threads")]
const FEWEST_SHARED: usize = 256 * 1024;
#[cfg(feature = "threads")]
const SHARE: usize = 120 * 1024;

impl Pass<'_> {
    /// `pixels` are the rows of `area`.
    pub fn draw_whole(
        &self,
        entries: Range<usize>,
        under: Color,
        (pixels, area): (&mut [Pixel], Rect),
        desks: &mut [Desk],
    ) {
        if !in_reach(area) {
            let (mut spare, gather) = desks[0].lay_out();
            return self.draw(
                entries,
                Some(under),
                &mut self.canvas(pixels, area, gather),
                &mut spare,
            );
        }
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

/// Has a thread at each desk take bands of rows until none is left.
fn share(rows: Rows<'_>, desks: &mut [Desk], draw: &(dyn Fn(Rows<'_>, &mut Desk) + Sync)) {
    #[cfg(feature = "threads")]
    if let [own, others @ ..] = desks
        && !others.is_empty()
        && rows.0.len() >= FEWEST_SHARED
    {
        let (height, left) =
            (SHARE.div_ceil(rows.1.w as usize) as i32, std::sync::Mutex::new(Some(rows)));
        let take = || {
            let mut left = left.lock().ok()?;
            let rows = left.take().filter(|it| it.1.h > 0)?;
            let count = height.min(rows.1.h);
            let (band, rest) = split(rows, count);
            *left = Some(rest);
            Some(band)
        };
        let work = |desk: &mut Desk| std::iter::from_fn(take).for_each(|band| draw(band, desk));
        return rayon_core::in_place_scope(|scope| {
            others.iter_mut().for_each(|desk| scope.spawn(|_| work(desk)));
            work(own);
        });
    }
    draw(rows, &mut desks[0]);
}
