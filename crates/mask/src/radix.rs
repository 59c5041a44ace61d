//! Sorting by an integer key in linear time.

/// A counting sort's table for this many bits stays in the first-level cache.
const WIDEST_DIGIT: u32 = 11;
/// Below this, clearing the table costs more than comparing.
const FEWEST_ITEMS: usize = 64;

/// The buffers of a radix sort.
#[derive(Clone, Debug, Default)]
pub(crate) struct RadixSort<T> {
    spare: Vec<T>,
    starts: Vec<usize>,
}

impl<T: Copy + Default> RadixSort<T> {
    /// Sorts by `key`. Items with equal keys end in no stated order.
    pub(crate) fn sort(&mut self, items: &mut Vec<T>, key: impl Fn(T) -> u64) {
        if items.len() < FEWEST_ITEMS {
            return items.sort_unstable_by_key(|&item| key(item));
        }
        let bits = items.iter().fold(1, |all, &item| all | key(item)).ilog2() + 1;
        let digit_bits = bits.div_ceil(bits.div_ceil(WIDEST_DIGIT));
        // The two trade places, so neither may be the smaller.
        self.spare.reserve_exact(items.capacity().saturating_sub(self.spare.len()));
        self.spare.resize(items.len(), T::default());
        for shift in (0..bits).step_by(digit_bits as usize) {
            let digit = |item| (key(item) >> shift) as usize & ((1 << digit_bits) - 1);
            self.starts.clear();
            self.starts.resize(1 << digit_bits, 0);
            items.iter().for_each(|&item| self.starts[digit(item)] += 1);
            self.starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for &item in items.iter() {
                let start = &mut self.starts[digit(item)];
                self.spare[*start] = item;
                *start += 1;
            }
            std::mem::swap(items, &mut self.spare);
        }
    }
}
