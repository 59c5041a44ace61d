//! A hash that is the same on every machine and in every release.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::{Angle, Fixed, Flip, Point, Rect, Size, Transform, Vector};

/// A value with a hash that does not depend on the machine, unlike `std::hash::Hash`.
///
/// Implement it for a struct with [`stable_hash!`](crate::stable_hash). It is left out for `usize`
/// and floats on purpose: they do not belong in a deterministic state.
pub trait StableHash {
    /// Gives `hasher` everything that tells this value from another.
    fn hash_into(&self, hasher: &mut Hasher);

    /// The hash of this value alone.
    fn stable_hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        self.hash_into(&mut hasher);
        hasher.finish()
    }
}

/// Implements [`StableHash`] for a struct from its fields, or for an enum that has no fields.
///
/// Every field must be named, so a new one cannot be forgotten. List those that do not decide the
/// game, such as a shared level, after `skip`.
///
/// ```
/// use pixelpond_geom::{Point, StableHash, stable_hash};
///
/// #[derive(Clone, Copy)]
/// enum Mood { Calm, Angry }
/// struct Slime { at: Point, mood: Mood, name: &'static str }
/// stable_hash!(enum Mood);
/// stable_hash!(Slime { at, mood } skip { name });
///
/// let slime = |mood| Slime { at: Point::ZERO, mood, name: "Gus" };
/// assert_ne!(slime(Mood::Calm).stable_hash(), slime(Mood::Angry).stable_hash());
/// ```
#[macro_export]
macro_rules! stable_hash {
    (enum $name:ty) => {
        impl $crate::StableHash for $name {
            #[inline]
            fn hash_into(&self, hasher: &mut $crate::Hasher) {
                hasher.write_u64(*self as u64);
            }
        }
    };
    ($name:ty { $($field:ident),* $(,)? } $(skip { $($skipped:ident),* $(,)? })?) => {
        impl $crate::StableHash for $name {
            #[inline]
            fn hash_into(&self, hasher: &mut $crate::Hasher) {
                let Self { $($field,)* $($($skipped: _,)*)? } = self;
                $($crate::StableHash::hash_into($field, hasher);)*
            }
        }
    };
}

/// Folds 64-bit words into a hash. It finds accidents; it does not resist an attacker.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hasher(u64);

impl Hasher {
    /// A hasher that has seen nothing.
    #[inline]
    pub const fn new() -> Self {
        Self(0)
    }

    /// Adds a value.
    #[inline]
    pub fn write(&mut self, value: &(impl StableHash + ?Sized)) {
        value.hash_into(self);
    }

    /// Adds one word.
    #[inline]
    pub fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(GOLDEN).wrapping_mul(0xd6e8_feb8_6659_fd93);
        self.0 = mixed ^ (mixed >> 32);
    }

    /// Adds the length of `bytes`, then the bytes as little-endian words.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.write_u64(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    /// The hash of all that was added.
    #[inline]
    pub const fn finish(&self) -> u64 {
        scramble(self.0)
    }
}

/// 2⁶⁴ over the golden ratio.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: every bit of `word` affects every bit of the result.
#[inline]
pub(crate) const fn scramble(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

macro_rules! hash_as_word {
    ($($name:ty),* => |$value:ident| $word:expr) => {$(
        impl StableHash for $name {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                let $value = *self;
                hasher.write_u64($word as u64);
            }
        }
    )*};
}

hash_as_word!(bool, char, u8, u16, u32, u64, i8, i16, i32, i64 => |value| value);
hash_as_word!(Fixed, Angle => |value| value.to_bits());
stable_hash!(Point { x, y });
stable_hash!(Vector { x, y });
stable_hash!(Size { w, h });
stable_hash!(Rect { x, y, w, h });
stable_hash!(Flip { horizontal, vertical, diagonal });
stable_hash!(Transform { flip, scale, angle, pivot });

macro_rules! hash_as_sequence {
    ($([$($generics:tt)*] $name:ty),*) => {$(
        impl<$($generics)*> StableHash for $name {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                hasher.write_u64(self.iter().len() as u64);
                self.iter().for_each(|item| hasher.write(&item));
            }
        }
    )*};
}

hash_as_sequence!(
    [T: StableHash] [T],
    [T: StableHash, const N: usize] [T; N],
    [T: StableHash] Vec<T>,
    [T: StableHash] VecDeque<T>,
    [T: StableHash] BTreeSet<T>,
    [T: StableHash] Option<T>,
    [K: StableHash, V: StableHash] BTreeMap<K, V>
);

macro_rules! hash_as_target {
    ($($pointer:ty),*) => {$(
        impl<T: StableHash + ?Sized> StableHash for $pointer {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                (**self).hash_into(hasher);
            }
        }
    )*};
}

hash_as_target!(&T, Box<T>, Arc<T>);

macro_rules! hash_tuple {
    ($($item:ident $index:tt),*) => {
        impl<$($item: StableHash),*> StableHash for ($($item,)*) {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                $(hasher.write(&self.$index);)*
            }
        }
    };
}

hash_tuple!(A 0, B 1);
hash_tuple!(A 0, B 1, C 2);
hash_tuple!(A 0, B 1, C 2, D 3);

impl StableHash for () {
    fn hash_into(&self, _: &mut Hasher) {}
}

impl StableHash for str {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_bytes(self.as_bytes());
    }
}

impl StableHash for String {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(self.as_str());
    }
}
