//! All colliding pairs among many masks.
//!
//! The world is cut into horizontal bands, about twice as tall as the average mask. Each mask is
//! entered in every band that it touches, the entries are sorted by band and then by left edge, and
//! each is compared only with those that start before it ends. Nothing depends on the size of the
//! world, and no cell size has to be tuned.

use pixelpond_geom::{Point, Rect};

use crate::Placed;
use crate::radix::RadixSort;

/// Finds all colliding pairs among many placed masks, in time that follows their number.
///
/// It keeps only its buffers between calls, so once they have grown it allocates nothing.
///
/// ```
/// use pixelpond_mask::{BroadPhase, Mask};
///
/// let ball = Mask::from_ellipse(16, 16)?;
/// let balls = [ball.at(0, 0), ball.at(14, 14), ball.at(500, 0), ball.at(20, 20)];
/// let mut broad_phase = BroadPhase::new();
/// assert_eq!(broad_phase.pairs(&balls), [(1, 3)]); // 0 and 1 meet only by their boxes
/// # Ok::<(), pixelpond_mask::MaskError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    boxes: Vec<Bounds>,
    /// A place in the order of bands and left edges, and an index into `boxes`.
    entries: Vec<(u64, usize)>,
    other_entries: Vec<(u64, usize)>,
    entry_sort: RadixSort<(u64, usize)>,
    pairs: Vec<(usize, usize)>,
    pair_sort: RadixSort<(usize, usize)>,
}

/// The solid bounds of the mask at `index`, measured from the top left of all of them.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    left: u64,
    top: u64,
    width: u32,
    height: u32,
    index: usize,
}

/// How a band and a left edge make one number to sort by.
#[derive(Clone, Copy)]
struct Bands {
    height_bits: u32,
    width_bits: u32,
}

impl Bands {
    fn of(self, y: u64) -> u64 {
        y >> self.height_bits
    }

    /// The pairs that an entry makes with those that start no sooner, the lower index first.
    #[inline]
    fn met_by(
        self,
        boxes: &[Bounds],
        (place, index): (u64, usize),
        later: &[(u64, usize)],
    ) -> impl Iterator<Item = (usize, usize)> {
        let a = boxes[index];
        later.iter().take_while(move |entry| entry.0 < place + u64::from(a.width)).filter_map(
            move |&(_, other)| {
                let b = boxes[other];
                let top = a.top.max(b.top);
                let bottom = (a.top + u64::from(a.height)).min(b.top + u64::from(b.height));
                // Two boxes can share several bands. The one where they start to meet reports them.
                (top < bottom && self.of(top) == place >> self.width_bits)
                    .then(|| (a.index.min(b.index), a.index.max(b.index)))
            },
        )
    }
}

impl BroadPhase {
    /// One with no buffers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices of every two masks that share a pixel: each pair once, the lower index first, in
    /// ascending order.
    pub fn pairs(&mut self, masks: &[Placed<'_>]) -> &[(usize, usize)] {
        self.pairs_where(masks, |_, _| true)
    }

    /// [`BroadPhase::pairs`], for only the pairs that are `wanted`, such as a bullet and an enemy.
    /// That is asked, with the lower index first, before any pixels are compared.
    pub fn pairs_where(
        &mut self,
        masks: &[Placed<'_>],
        mut wanted: impl FnMut(usize, usize) -> bool,
    ) -> &[(usize, usize)] {
        let bands = self.measure(masks.iter().map(|it| (it.position(), it.mask().bounds())));
        self.enter(bands);
        self.entry_sort.sort(&mut self.entries, |(place, _)| place);
        self.find_meeting_boxes(bands);
        self.pairs.retain(|&(a, b)| wanted(a, b) && masks[a].overlaps(masks[b]));
        let count = masks.len() as u64;
        self.pair_sort.sort(&mut self.pairs, |(a, b)| a as u64 * count + b as u64);
        &self.pairs
    }

    /// An index into `first` and one into `second` for every two of their boxes that meet, in ascending
    /// order. Two of one list are never compared, however they crowd.
    ///
    /// ```
    /// use pixelpond_mask::{BroadPhase, Rect};
    ///
    /// let (shots, ships) = ([Rect::new(5, 5, 2, 2); 2], [Rect::new(50, 0, 9, 9), Rect::new(0, 0, 9, 9)]);
    /// assert_eq!(BroadPhase::new().boxes_between(&shots, &ships), [(0, 1), (1, 1)]);
    /// ```
    pub fn boxes_between(&mut self, first: &[Rect], second: &[Rect]) -> &[(usize, usize)] {
        let placed = |it: &Rect| (it.position(), (!it.is_empty()).then(|| it.size().into()));
        let bands = self.measure(first.iter().chain(second).map(placed));
        self.enter(bands);
        let ours =
            self.entries.partition_point(|&(_, entry)| self.boxes[entry].index < first.len());
        self.other_entries.clear();
        self.other_entries.extend(self.entries.drain(ours..));
        for entries in [&mut self.entries, &mut self.other_entries] {
            self.entry_sort.sort(entries, |(place, _)| place);
        }
        let (boxes, ours, theirs) = (&self.boxes, &self.entries[..], &self.other_entries[..]);
        self.pairs.clear();
        // Of two that start at one place, that of the first list counts as the earlier.
        for (earlier, mut later, tie) in [(ours, theirs, 0), (theirs, ours, 1)] {
            for &(place, index) in earlier {
                later = &later[later.iter().take_while(|entry| entry.0 < place + tie).count()..];
                let met = bands.met_by(boxes, (place, index), later);
                self.pairs.extend(met.map(|(a, b)| (a, b - first.len())));
            }
        }
        self.pair_sort.sort(&mut self.pairs, |(a, b)| a as u64 * second.len() as u64 + b as u64);
        &self.pairs
    }

    /// Each thing is a position, and its box from there unless it is empty.
    fn measure(&mut self, things: impl Iterator<Item = (Point, Option<Rect>)> + Clone) -> Bands {
        let left = things.clone().map(|(at, _)| at.x).min().unwrap_or(0);
        let top = things.clone().map(|(at, _)| at.y).min().unwrap_or(0);
        self.boxes.clear();
        self.boxes.extend(things.enumerate().filter_map(|(index, (at, bounds))| {
            let bounds = bounds?;
            Some(Bounds {
                left: u64::from(at.x.abs_diff(left)) + bounds.x as u64,
                top: u64::from(at.y.abs_diff(top)) + bounds.y as u64,
                width: bounds.w as u32,
                height: bounds.h as u32,
                index,
            })
        }));
        let right = self.boxes.iter().map(|it| it.left + u64::from(it.width)).max().unwrap_or(0);
        let heights: u64 = self.boxes.iter().map(|it| u64::from(it.height)).sum();
        let average = heights / self.boxes.len().max(1) as u64;
        // Bands of at least 8 pixels leave room in 64 bits for any band and any edge.
        Bands { height_bits: average.max(2).ilog2() + 2, width_bits: right.max(1).ilog2() + 1 }
    }

    fn enter(&mut self, bands: Bands) {
        self.entries.clear();
        for (index, it) in self.boxes.iter().enumerate() {
            for band in bands.of(it.top)..bands.of(it.top + u64::from(it.height) - 1) + 1 {
                self.entries.push((band << bands.width_bits | it.left, index));
            }
        }
    }

    fn find_meeting_boxes(&mut self, bands: Bands) {
        self.pairs.clear();
        for (position, &entry) in self.entries.iter().enumerate() {
            self.pairs.extend(bands.met_by(&self.boxes, entry, &self.entries[position + 1..]));
        }
    }
}
