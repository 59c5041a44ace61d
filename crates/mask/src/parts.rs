//! A shape's centroid and its connected parts.

use pixelpond_geom::{Fixed, Point, Rect, Vector};

use crate::mask::bit_range;
use crate::{Anchored, Mask};

/// Which solid pixels count as joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Connectivity {
    /// Those that share a side: four neighbours.
    Sides,
    /// Those that share a side or a corner: eight neighbours.
    #[default]
    SidesAndCorners,
}

impl Mask {
    /// The mean of the solid pixels' centres, or `None` if there are none. For a filled mask it is
    /// half the size.
    pub fn centroid(&self) -> Option<Vector> {
        let (mut count, mut twice_x, mut twice_y) = (0, 0, 0);
        for run in self.runs() {
            count += i128::from(run.w);
            twice_x += i128::from(run.w) * i128::from(2 * run.x + run.w);
            twice_y += i128::from(run.w) * i128::from(2 * run.y + 1);
        }
        let mean =
            |twice: i128| Fixed::from_bits((twice * Fixed::HALF.to_bits() as i128 / count) as i64);
        (count > 0).then(|| Vector::new(mean(twice_x), mean(twice_y)))
    }

    /// The connected parts, each cut to its bounds, in the order of their topmost, then leftmost,
    /// pixels. After an explosion, these are the pieces that can fall.
    ///
    /// ```
    /// use pixelpond_mask::{Connectivity, Mask, Point};
    ///
    /// let mut bridge = Mask::filled(30, 4);
    /// bridge.fill_rect((10, 0, 5, 4), false);
    /// let parts = bridge.parts(Connectivity::Sides);
    /// assert_eq!(parts.len(), 2);
    /// assert_eq!((parts[1].offset, parts[1].mask.width()), (Point::new(15, 0), 15));
    /// ```
    pub fn parts(&self, connectivity: Connectivity) -> Vec<Anchored> {
        self.map_parts(connectivity, |part| part)
    }

    /// Makes one part's mask at a time, and keeps only what `convert` makes of it.
    pub(crate) fn map_parts<T>(
        &self,
        connectivity: Connectivity,
        convert: impl Fn(Anchored) -> T,
    ) -> Vec<T> {
        let runs: Vec<Rect> = self.runs().collect();
        let mut labelled: Vec<_> =
            first_runs_of_parts(&runs, connectivity).into_iter().zip(runs).collect();
        labelled.sort_by_key(|&(part, _)| part);
        let parts = labelled.chunk_by(|a, b| a.0 == b.0);
        parts.map(|part| convert(mask_of(part.iter().map(|&(_, run)| run)))).collect()
    }

    /// Each row's unbroken stretches of solid pixels, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Rect> {
        (self.bounds.y..self.bounds.bottom()).flat_map(move |y| {
            let mut x = self.bounds.x;
            std::iter::from_fn(move || {
                while x < self.bounds.right() {
                    let gap = self.row_bits(x, y).trailing_zeros() as i32;
                    x += gap;
                    if gap < 64 {
                        let run = Rect::new(x, y, self.run(Point::new(x, y), 1), 1);
                        x = run.right();
                        return Some(run);
                    }
                }
                None
            })
        })
    }
}

/// For each run, the index of the first run of its part.
fn first_runs_of_parts(runs: &[Rect], connectivity: Connectivity) -> Vec<usize> {
    let reach = i32::from(connectivity == Connectivity::SidesAndCorners);
    let mut leaders: Vec<usize> = (0..runs.len()).collect();
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        let (left, right) = (run.x - reach, run.right() + reach);
        while (runs[above].y, runs[above].right()) <= (run.y - 1, left) {
            above += 1;
        }
        for other in (above..).take_while(|&i| (runs[i].y, runs[i].x) < (run.y - 1, right)) {
            let (a, b) = (leader(&mut leaders, index), leader(&mut leaders, other));
            leaders[a.max(b)] = a.min(b);
        }
    }
    (0..runs.len()).map(|index| leader(&mut leaders, index)).collect()
}

/// Follows the links to their end, and halves the way for next time.
fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

fn mask_of(runs: impl Iterator<Item = Rect> + Clone) -> Anchored {
    let bounds = runs.clone().fold(Rect::default(), Rect::union);
    let mut mask = Mask::blank(bounds.w as u32, bounds.h as u32);
    for run in runs.map(|run| run.moved(-bounds.position())) {
        for strip in run.x / 64..(run.right() + 63) / 64 {
            let left = i64::from(run.x - 64 * strip);
            mask.strip_mut(strip as usize)[run.y as usize] |= bit_range(left, left + run.w as i64);
        }
    }
    Anchored { mask: mask.finish(), offset: bounds.position() }
}
