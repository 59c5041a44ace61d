//! Sets of slots as bits, which are always in order and cost the same to join and to leave.

use pixelpond_level::Kind;

/// One of the pool's sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Set(usize);

const COUNT: usize = 4 + Kind::ALL.len();
const _: () = assert!(COUNT <= u64::BITS as usize);

impl Set {
    pub const ALL: Self = Self(0);
    /// Those that act by their stats.
    pub const WITH_STATS: Self = Self(1);
    /// Of those, the ones that never sleep.
    pub const SLEEPLESS: Self = Self(2);
    /// The sleepless ones, and all others that may be near enough to the hero to be awake.
    pub const NEAR: Self = Self(3);

    pub const fn of(kind: Kind) -> Self {
        Self(4 + kind as usize)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sets {
    /// For each 64 slots, a word of each set.
    words: Vec<[u64; COUNT]>,
    /// A bit for each set that has ever had a member.
    used: u64,
}

impl Sets {
    #[inline]
    pub fn was_ever_used(&self, set: Set) -> bool {
        self.used >> set.0 & 1 != 0
    }

    pub fn insert(&mut self, set: Set, slot: usize) {
        if self.words.len() <= slot / 64 {
            self.words.resize(slot / 64 + 1, [0; COUNT]);
        }
        self.words[slot / 64][set.0] |= 1 << (slot % 64);
        self.used |= 1 << set.0;
    }

    pub fn remove(&mut self, set: Set, slot: usize) {
        self.words[slot / 64][set.0] &= !(1 << (slot % 64));
    }

    pub fn remove_from_all(&mut self, slot: usize) {
        self.words[slot / 64].iter_mut().for_each(|word| *word &= !(1 << (slot % 64)));
    }

    pub fn copy(&mut self, from: Set, to: Set) {
        self.words.iter_mut().for_each(|words| words[to.0] = words[from.0]);
    }

    /// The first member that is `from` or later.
    #[inline]
    pub fn next(&self, set: Set, from: usize) -> Option<usize> {
        self.first_bit(from, |words| words[set.0])
    }

    /// The first slot that is `from` or later and holds no actor.
    pub fn next_free(&self, from: usize) -> usize {
        self.first_bit(from, |words| !words[Set::ALL.0]).unwrap_or(64 * self.words.len())
    }

    #[inline]
    fn first_bit(&self, from: usize, word_of: impl Fn(&[u64; COUNT]) -> u64) -> Option<usize> {
        let mut index = from / 64;
        let mut word = word_of(self.words.get(index)?) & u64::MAX << (from % 64);
        while word == 0 {
            index += 1;
            word = word_of(self.words.get(index)?);
        }
        Some(64 * index + word.trailing_zeros() as usize)
    }
}
