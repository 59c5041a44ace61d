//! Masks from the bytes of a picture, from a sheet of frames, and from and to raw bits.

use pixelpond_geom::Rect;

use crate::mask::kernel;
use crate::{Mask, MaskError};

/// The bytes of one pixel, in memory order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Red, green, blue, alpha.
    #[default]
    Rgba,
    /// Blue, green, red, alpha.
    Bgra,
    /// Red, green, blue. Every pixel is opaque, so this wants a colour key.
    Rgb,
    /// Alpha alone. It has no colour, so a colour key matches nothing.
    Alpha,
}

impl PixelFormat {
    fn bytes(self) -> usize {
        match self {
            Self::Rgba | Self::Bgra => 4,
            Self::Rgb => 3,
            Self::Alpha => 1,
        }
    }
}

/// How [`Mask::from_pixels`] reads a picture.
///
/// ```
/// use pixelpond_mask::{Mask, PixelFormat, PixelOptions};
///
/// let magenta = Some([255, 0, 255]);
/// let options = PixelOptions { format: PixelFormat::Rgb, color_key: magenta, ..Default::default() };
/// let mask = Mask::from_pixels(2, 1, &[255, 0, 255, 40, 90, 30], options)?;
/// assert_eq!(mask.to_string(), ".#\n");
/// # Ok::<(), pixelpond_mask::MaskError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelOptions {
    /// The bytes of one pixel. RGBA by default.
    pub format: PixelFormat,
    /// Bytes from the start of one row to the start of the next. With `None`, rows touch and the
    /// buffer must be exactly as long as the picture. With a stride it may be longer, so a slice
    /// that starts inside an atlas gives the mask of one sprite.
    pub stride: Option<usize>,
    /// A pixel is solid where its alpha is above this. [`Mask::DEFAULT_THRESHOLD`] by default.
    pub threshold: u8,
    /// Pixels of this red, green and blue are clear, whatever their alpha.
    pub color_key: Option<[u8; 3]>,
}

impl Default for PixelOptions {
    fn default() -> Self {
        let threshold = Mask::DEFAULT_THRESHOLD;
        Self { format: PixelFormat::Rgba, stride: None, threshold, color_key: None }
    }
}

impl PixelOptions {
    fn is_solid(&self, pixel: &[u8]) -> bool {
        let (color, alpha) = match (self.format, pixel) {
            (PixelFormat::Bgra, &[b, g, r, a]) | (_, &[r, g, b, a]) => ([r, g, b], a),
            (_, &[r, g, b]) => ([r, g, b], u8::MAX),
            _ => return pixel[0] > self.threshold,
        };
        alpha > self.threshold && self.color_key != Some(color)
    }
}

/// How [`Mask::frames`] cuts a sheet of animation frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The width of one frame, in pixels.
    pub frame_width: u32,
    /// The height of one frame, in pixels.
    pub frame_height: u32,
    /// Pixels above and left of the first frame.
    pub margin: u32,
    /// Pixels between frames.
    pub spacing: u32,
}

impl Sheet {
    const MAX_FRAMES: u32 = 1 << 16;

    /// Frames of this size that touch each other and the edges.
    pub fn new(frame_width: u32, frame_height: u32) -> Self {
        Self { frame_width, frame_height, ..Self::default() }
    }

    /// How many frames lie along a side, if they leave no more over than a margin or a spacing.
    fn count(&self, side: u32, frame: u32) -> Option<u64> {
        let step = u64::from(frame) + u64::from(self.spacing);
        let after_first = u64::from(side.checked_sub(self.margin)?.checked_sub(frame)?);
        let spare = u64::from(self.margin) + u64::from(self.spacing);
        (frame > 0 && after_first % step <= spare).then(|| after_first / step + 1)
    }
}

impl Mask {
    /// By default a pixel is solid where its alpha is above this.
    pub const DEFAULT_THRESHOLD: u8 = 20;

    /// The mask of a picture with four bytes a pixel, solid where alpha is above 20.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, MaskError> {
        Self::from_pixels(width, height, bytes, PixelOptions::default())
    }

    /// The mask of a picture with one byte a pixel, solid where that is above 20.
    pub fn from_alpha(width: u32, height: u32, bytes: &[u8]) -> Result<Self, MaskError> {
        let options = PixelOptions { format: PixelFormat::Alpha, ..PixelOptions::default() };
        Self::from_pixels(width, height, bytes, options)
    }

    /// The mask of a picture with any pixel format, stride, threshold or colour key.
    pub fn from_pixels(
        width: u32,
        height: u32,
        bytes: &[u8],
        options: PixelOptions,
    ) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        let size = options.format.bytes();
        let row = width as usize * size;
        let stride = checked_stride(width, height, row, options.stride, bytes)?;
        let pack = match (options.format, options.color_key) {
            (PixelFormat::Alpha, _) => kernel::pack_alpha,
            (PixelFormat::Rgba | PixelFormat::Bgra, None) => kernel::pack_rgba,
            _ => {
                return Self::try_from_fn(width, height, |x, y| {
                    options.is_solid(&bytes[y as usize * stride + x as usize * size..][..size])
                });
            }
        };
        let mut mask = Self::blank(width, height);
        pack(&mut mask, bytes, stride, options.threshold);
        Ok(mask.finish())
    }

    /// A mask from raw bits, as [`Mask::to_bits`] writes them. Bits past a row's end are ignored.
    pub fn from_bits(width: u32, height: u32, bits: &[u8]) -> Result<Self, MaskError> {
        Self::check_size(width.into(), height.into())?;
        let row = width.div_ceil(8) as usize;
        checked_stride(width, height, row, None, bits)?;
        Ok(Self::from_words(width, height, |x, y| {
            let rest = &bits[y as usize * row..][x as usize / 8..row];
            rest.iter().take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
        }))
    }

    /// The raw bits, top row first. Each row starts on a new byte, and pixel `x` is bit `x % 8` of
    /// its byte `x / 8`. This format never changes.
    pub fn to_bits(&self) -> Vec<u8> {
        let row = self.width.div_ceil(8) as usize;
        let mut bits = Vec::with_capacity(row * self.height as usize);
        for y in 0..self.height as usize {
            let words = (0..self.strip_count()).map(|strip| self.strip(strip)[y]);
            bits.extend(words.flat_map(u64::to_le_bytes).take(row));
        }
        bits
    }

    /// Cuts a sheet into its frames, row by row. The frames must fill the sheet: a partial frame is
    /// an error, since it means that the stated size is wrong.
    ///
    /// ```
    /// use pixelpond_mask::{Mask, Sheet};
    ///
    /// let frames = Mask::from_fn(64, 16, |x, _| x < 20).frames(Sheet::new(16, 16))?;
    /// assert_eq!(frames.iter().map(Mask::count).collect::<Vec<_>>(), [256, 64, 0, 0]);
    /// # Ok::<(), pixelpond_mask::MaskError>(())
    /// ```
    pub fn frames(&self, sheet: Sheet) -> Result<Vec<Self>, MaskError> {
        let (Sheet { frame_width, frame_height, .. }, Self { width, height, .. }) = (sheet, self);
        let (Some(columns), Some(rows)) =
            (sheet.count(*width, frame_width), sheet.count(*height, frame_height))
        else {
            let (width, height) = (*width, *height);
            return Err(MaskError::BadSheet { width, height, frame_width, frame_height });
        };
        let (count, limit) = (columns * rows, Sheet::MAX_FRAMES);
        if count > limit.into() {
            return Err(MaskError::TooManyFrames { count, limit });
        }
        let start = |index: u64, frame: u32| {
            (u64::from(sheet.margin) + index * (u64::from(frame) + u64::from(sheet.spacing))) as i32
        };
        let frame = |index: u64| {
            let (x, y) =
                (start(index % columns, frame_width), start(index / columns, frame_height));
            self.cropped(Rect::new(x, y, frame_width as i32, frame_height as i32))
        };
        Ok((0..count).map(frame).collect())
    }
}

/// The stride to read `bytes` with, once they are known to hold `height` rows of `row` bytes.
fn checked_stride(
    width: u32,
    height: u32,
    row: usize,
    stated: Option<usize>,
    bytes: &[u8],
) -> Result<usize, MaskError> {
    let stride = stated.unwrap_or(row);
    if stride < row {
        return Err(MaskError::StrideTooShort { stride, row });
    }
    let expected = match u64::from(height).checked_sub(1) {
        Some(above_last) if row > 0 => {
            above_last.saturating_mul(stride as u64).saturating_add(row as u64)
        }
        _ => 0,
    };
    let actual = bytes.len();
    if actual as u64 == expected || (stated.is_some() && actual as u64 > expected) {
        Ok(stride)
    } else {
        Err(MaskError::WrongLength { width, height, expected, actual })
    }
}
