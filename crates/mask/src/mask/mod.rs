//! The mask itself: how its pixels are stored and read.
//!
//! Pixels lie in *strips*, 64 pixels wide, one `u64` a row, top to bottom. Moving a mask sideways
//! shifts every row of a strip by the same count, so one vector shift moves many rows at once.
//! Each strip ends in [`PADDING`] clear rows, which lets a kernel read whole blocks with no tail
//! loop. The bits right of the mask's edge are always clear.

pub(crate) mod kernel;
mod placed;
mod spans;
mod summary;
mod vector_path;

use std::fmt;
use std::hash::{Hash, Hasher as StdHasher};

use pixelpond_geom::{Hasher, Rect, Size, StableHash};

use self::kernel::AlignedWords;
pub(crate) use self::placed::Pair;
pub use self::placed::Placed;
pub(crate) use self::spans::Spans;
pub(crate) use self::summary::Class;
pub use self::vector_path::{NoSuchPath, VectorPath};
use crate::{MaskError, limits};

/// Clear rows after each strip.
pub(crate) const PADDING: usize = 32;

/// A one-bit picture: each pixel is solid or clear.
///
/// A mask has no position. [`Mask::at`] gives it one, and the queries are on the result.
///
/// ```
/// use pixelpond_mask::Mask;
///
/// let ring = Mask::from_fn(3, 3, |x, y| (x, y) != (1, 1));
/// let dot = Mask::filled(1, 1);
/// assert!(!ring.at(10, 10).overlaps(dot.at(11, 11))); // in the hole
/// assert!(ring.at(10, 10).overlaps(dot.at(12, 11))); // on the rim
/// ```
#[derive(Clone)]
pub struct Mask {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) class: Class,
    pub(crate) bounds: Rect,
    /// See [`Mask::measure_corner_cuts`].
    pub(crate) corner_cuts: [u8; 4],
    /// `strip_count()` strips of `stride()` rows.
    pub(crate) words: AlignedWords,
    /// What [`summary`] derives from `words` for this class.
    pub(crate) summary: Box<[u16]>,
    pub(crate) spans: Spans,
}

impl Mask {
    /// The longest side that a mask can have: 1,048,576 pixels.
    pub const MAX_SIDE: u32 = limits::MAX_SIDE;

    /// The most pixels that a mask can have: those of a picture 16,384 pixels a side.
    pub const MAX_PIXELS: u32 = limits::MAX_PIXELS;

    /// A mask with no solid pixel.
    ///
    /// # Panics
    /// If the size is past the limits. Use [`Mask::try_empty`] for a size from outside.
    #[track_caller]
    pub fn empty(width: u32, height: u32) -> Self {
        expect_size(Self::try_empty(width, height))
    }

    /// A mask whose pixels are all solid.
    ///
    /// # Panics
    /// If the size is past the limits. Use [`Mask::try_filled`] for a size from outside.
    #[track_caller]
    pub fn filled(width: u32, height: u32) -> Self {
        expect_size(Self::try_filled(width, height))
    }

    /// A mask that is solid where `solid(x, y)` says so. Pixels are asked for in no stated order.
    ///
    /// # Panics
    /// If the size is past the limits. Use [`Mask::try_from_fn`] for a size from outside.
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, solid: impl FnMut(i32, i32) -> bool) -> Self {
        expect_size(Self::try_from_fn(width, height, solid))
    }

    /// [`Mask::empty`], with an error for a size past the limits.
    pub fn try_empty(width: u32, height: u32) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::blank(width, height))
    }

    /// [`Mask::filled`], with an error for a size past the limits.
    pub fn try_filled(width: u32, height: u32) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::from_words(width, height, |_, _| u64::MAX))
    }

    /// [`Mask::from_fn`], with an error for a size past the limits.
    pub fn try_from_fn(
        width: u32,
        height: u32,
        mut solid: impl FnMut(i32, i32) -> bool,
    ) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::from_words(width, height, |x, y| {
            let pixels = (width as i32 - x).min(64);
            (0..pixels).fold(0, |word, i| word | u64::from(solid(x + i, y)) << i)
        }))
    }

    /// `word(x, y)` gives the 64 pixels from there on, as [`row_bits`](Self::row_bits) does.
    #[doc(hidden)]
    pub fn try_from_words(
        width: u32,
        height: u32,
        word: impl FnMut(i32, i32) -> u64,
    ) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::from_words(width, height, word))
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Size {
        Size { w: self.width as i32, h: self.height as i32 }
    }

    /// The smallest rectangle that holds every solid pixel, or `None` if there is none.
    /// It is stored, so asking is free.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        (!self.is_empty()).then_some(self.bounds)
    }

    /// Whether no pixel is solid.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bounds.w == 0
    }

    /// The number of solid pixels.
    pub fn count(&self) -> u32 {
        self.at(0, 0).overlap_area(self.at(0, 0))
    }

    /// Whether a pixel is solid. Everything outside the mask is clear.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width
            && (y as u32) < self.height
            && self.words[(x as usize / 64) * self.stride() + y as usize] >> (x % 64) & 1 != 0
    }

    /// The 64 pixels of row `y` that start at `x`: bit `i` is pixel `x + i`, and clear outside.
    #[inline]
    pub fn row_bits(&self, x: i32, y: i32) -> u64 {
        if y as u32 >= self.height {
            return 0;
        }
        let word = |strip: i32| {
            let index = u64::from(strip as u32) * self.stride() as u64 + y as u64;
            usize::try_from(index).ok().and_then(|i| self.words.get(i)).copied().unwrap_or(0)
        };
        funnel(word(x >> 6), word((x >> 6) + 1), x as u32 & 63)
    }

    /// [`Mask::row_bits`] for `rows` rows from `y`, all of which must be within the mask's height.
    #[inline(always)]
    pub(crate) fn column(&self, x: i32, y: i32, rows: i32) -> impl Iterator<Item = u64> {
        let side = |strip: i32| {
            let exists = (strip as usize) < self.strip_count();
            let words = self.strip(if exists { strip as usize } else { 0 });
            (&words[y as usize..][..rows as usize], if exists { u64::MAX } else { 0 })
        };
        let ((left, keep_left), (right, keep_right)) = (side(x >> 6), side((x >> 6) + 1));
        let pairs = left.iter().zip(right);
        pairs.map(move |(left, right)| funnel(left & keep_left, right & keep_right, x as u32))
    }

    pub(crate) fn check_size(width: u64, height: u64) -> Result<(), MaskError> {
        let fits =
            width.max(height) <= Self::MAX_SIDE.into() && width * height <= Self::MAX_PIXELS.into();
        if fits { Ok(()) } else { Err(MaskError::TooLarge { width, height }) }
    }

    /// An empty mask of a size that is known to be within the limits.
    pub(crate) fn blank(width: u32, height: u32) -> Self {
        let class = Class::of(width, height);
        let mut mask = Self {
            width,
            height,
            class,
            bounds: Rect::default(),
            corner_cuts: [0; 4],
            words: AlignedWords::default(),
            summary: Box::default(),
            spans: Spans::default(),
        };
        mask.words = AlignedWords::zeroed(mask.strip_count() * mask.stride());
        mask.summary = vec![0; mask.summary_len()].into();
        mask
    }

    /// A mask made strip by strip from the left: `word(x, y)` gives the 64 pixels from `x`.
    pub(crate) fn from_words(
        width: u32,
        height: u32,
        mut word: impl FnMut(i32, i32) -> u64,
    ) -> Self {
        let mut mask = Self::blank(width, height);
        for strip in 0..width.div_ceil(64) as usize {
            let inside = low_bits(width as i64 - 64 * strip as i64);
            for (y, row) in mask.strip_mut(strip).iter_mut().enumerate() {
                *row = word(64 * strip as i32, y as i32) & inside;
            }
        }
        mask.finish()
    }

    /// The mask's whole rectangle, in its own coordinates.
    #[inline]
    pub(crate) fn frame(&self) -> Rect {
        Rect { x: 0, y: 0, w: self.width as i32, h: self.height as i32 }
    }

    /// Never zero, so that kernels need no case for a mask with no width.
    #[inline]
    pub(crate) fn strip_count(&self) -> usize {
        self.width.div_ceil(64).max(1) as usize
    }

    /// Words from the start of one strip to the start of the next.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.height as usize + PADDING
    }

    /// The rows of a strip, without its padding.
    #[inline]
    pub(crate) fn strip(&self, strip: usize) -> &[u64] {
        &self.words[strip * self.stride()..][..self.height as usize]
    }

    /// After writing, call `finish` or `refresh`.
    #[inline]
    pub(crate) fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        let start = strip * self.stride();
        &mut self.words[start..][..self.height as usize]
    }
}

/// 64 bits from bit `shift` (0 to 63) of `high` and `low` side by side.
#[inline]
pub(crate) fn funnel(low: u64, high: u64, shift: u32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) >> (shift & 63)) as u64
}

/// A word with its lowest `count` bits set; `count` may lie outside 0 to 64.
#[inline]
pub(crate) fn low_bits(count: i64) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count.max(0)) - 1 }
}

/// A word with the bits `from..to` set, cut to those that exist.
#[inline]
pub(crate) fn bit_range(from: i64, to: i64) -> u64 {
    low_bits(to) & !low_bits(from)
}

#[track_caller]
fn expect_size(mask: Result<Mask, MaskError>) -> Mask {
    match mask {
        Ok(mask) => mask,
        Err(error) => panic!("{error}"),
    }
}

impl Default for Mask {
    /// A mask with no pixels at all.
    fn default() -> Self {
        Self::blank(0, 0)
    }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height) && self.words == other.words
    }
}

impl Eq for Mask {}

impl Hash for Mask {
    fn hash<H: StdHasher>(&self, state: &mut H) {
        (self.width, self.height).hash(state);
        (0..self.strip_count()).for_each(|strip| self.strip(strip).hash(state));
    }
}

impl StableHash for Mask {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.width.hash_into(hasher);
        self.height.hash_into(hasher);
        for row in (0..self.strip_count()).flat_map(|strip| self.strip(strip)) {
            row.hash_into(hasher);
        }
    }
}

/// Draws the mask as text, `#` for solid and `.` for clear, one line a row.
impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height as i32 {
            for x in 0..self.width as i32 {
                f.write_str(if self.get(x, y) { "#" } else { "." })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{}, {} solid)", self.width, self.height, self.count())?;
        if f.alternate() { write!(f, "\n{self}") } else { Ok(()) }
    }
}
