//! States waiting their turn, the most promising first.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// Lower is sooner: first by the progress made, then by the cost so far and the distance left.
pub(crate) type Rank = (Reverse<u32>, u64);

struct Waiting<T> {
    /// The serial number settles ties, so the order is the same on every run.
    order: Reverse<(Rank, u64)>,
    item: T,
}

pub(crate) struct Queue<T> {
    heap: BinaryHeap<Waiting<T>>,
    serial: u64,
    version: u32,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { heap: BinaryHeap::new(), serial: 0, version: 0 }
    }
}

impl<T> Queue<T> {
    pub fn push(&mut self, rank: Rank, item: T) {
        self.serial += 1;
        self.heap.push(Waiting { order: Reverse((rank, self.serial)), item });
    }

    pub fn take(&mut self, most: usize) -> Vec<T> {
        (0..most).map_while(|_| self.heap.pop()).map(|waiting| waiting.item).collect()
    }

    /// Ranks everything again, if `version` of the distances is not the one that ranked it.
    pub fn follow(&mut self, version: u32, rank: impl Fn(&T) -> Rank) {
        if std::mem::replace(&mut self.version, version) != version {
            let mut all = std::mem::take(&mut self.heap).into_vec();
            all.iter_mut().for_each(|waiting| waiting.order.0.0 = rank(&waiting.item));
            self.heap = all.into();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Waiting<T>>()
    }
}

impl<T> Ord for Waiting<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order.cmp(&other.order)
    }
}

impl<T> PartialOrd for Waiting<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Waiting<T> {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl<T> Eq for Waiting<T> {}
