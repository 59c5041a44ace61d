//! The runs of solid pixels in each row, as bytes, for a mask of a boss's size and a simple outline.
//!
//! Two such masks overlap if two of their runs do, and one vector compares those of 32 rows.

use super::Mask;
use super::kernel::AlignedWords;

/// With more runs in a row, its pixels are quicker to compare.
const MOST_RUNS: usize = 2;
/// The first and last pixel of no run.
const NO_RUN: [u8; 2] = [255, 0];

/// Empty if the mask has too many runs, is of another size, or has been edited.
#[derive(Clone, Default)]
pub(crate) struct Spans {
    /// Blocks of `side` rows. For each run there are six: its first pixels between two blocks of
    /// [`NO_RUN`], and its last pixels likewise.
    pub bytes: AlignedWords,
    pub runs: u8,
    /// The side of a square that holds the mask, 128 or 256; or else 0.
    pub side: u16,
}

impl Spans {
    pub fn of(mask: &Mask) -> Self {
        let side = mask.width.max(mask.height).next_power_of_two() as usize;
        matches!(side, 128 | 256).then(|| Self::find(mask, side)).flatten().unwrap_or_default()
    }

    fn find(mask: &Mask, side: usize) -> Option<Self> {
        let mut columns = [NO_RUN.map(|it| [it; 256]); MOST_RUNS];
        let (columns, strips, mut runs) = (columns.as_flattened_mut(), mask.strip_count(), 1);
        for y in 0..mask.height as usize {
            // Each change between clear and solid is the next column's.
            let (mut count, mut carry) = (0, 0);
            for strip in 0..strips {
                let word = mask.words[strip * mask.stride() + y];
                let mut changes = word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63));
                while changes != 0 {
                    columns.get_mut(count)?[y] =
                        (64 * strip + changes.trailing_zeros() as usize - count % 2) as u8;
                    (count, changes) = (count + 1, changes & (changes - 1));
                }
            }
            if carry != 0 {
                columns[count][y] = (64 * strips - 1) as u8;
            }
            runs = runs.max(count.div_ceil(2));
        }
        let mut bytes = AlignedWords::zeroed(6 * runs * side / 8);
        for (index, blocks) in bytes.chunks_mut(3 * side / 8).enumerate() {
            blocks.fill(u64::from_le_bytes([NO_RUN[index % 2]; 8]));
            let rows = blocks[side / 8..].iter_mut().zip(columns[index][..side].as_chunks().0);
            rows.for_each(|(word, eight)| *word = u64::from_le_bytes(*eight));
        }
        Some(Self { bytes, runs: runs as u8, side: side as u16 })
    }
}
