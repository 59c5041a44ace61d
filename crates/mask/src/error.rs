//! Why a mask could not be made.

use crate::limits::{MAX_PIXELS, MAX_SIDE, MAX_STEPS};

/// Why a mask could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaskError {
    /// The size is past [`Mask::MAX_SIDE`](crate::Mask::MAX_SIDE) or
    /// [`Mask::MAX_PIXELS`](crate::Mask::MAX_PIXELS).
    #[error(
        "a mask of {width}x{height} pixels is past the limit of {} pixels a side and {} in all. \
         Split the shape into smaller masks",
        MAX_SIDE,
        MAX_PIXELS
    )]
    TooLarge {
        /// The width that was asked for.
        width: u64,
        /// The height that was asked for.
        height: u64,
    },
    /// The buffer does not hold a picture of the stated size.
    #[error(
        "a picture of {width}x{height} pixels takes {expected} bytes in this format, but the \
         buffer has {actual}. Check the size, the pixel format and the stride"
    )]
    WrongLength {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// The bytes that such a picture takes.
        expected: u64,
        /// The bytes that were given.
        actual: usize,
    },
    /// Rows would start before the previous row ends.
    #[error(
        "the stride is {stride} bytes, but one row takes {row} bytes. \
         Give the stride in bytes, not pixels"
    )]
    StrideTooShort {
        /// The stated distance between rows, in bytes.
        stride: usize,
        /// The bytes of one row.
        row: usize,
    },
    /// A sheet cannot be cut into frames of the stated size.
    #[error(
        "frames of {frame_width}x{frame_height} pixels do not tile a sheet of {width}x{height} \
         pixels. Check the frame size, the margin and the spacing"
    )]
    BadSheet {
        /// The sheet's width.
        width: u32,
        /// The sheet's height.
        height: u32,
        /// The stated width of a frame.
        frame_width: u32,
        /// The stated height of a frame.
        frame_height: u32,
    },
    /// A cache of rotations was asked for no angles, or for too many.
    #[error("a turn cannot be cut into {steps} steps. Use 1 to {}", MAX_STEPS)]
    BadSteps {
        /// The number asked for.
        steps: u32,
    },
    /// More masks were asked for at once than any sprite needs.
    #[error("{count} frames are past the limit of {limit}. Use fewer or larger frames")]
    TooManyFrames {
        /// The number asked for.
        count: u64,
        /// The most that are allowed.
        limit: u32,
    },
}
