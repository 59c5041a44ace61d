//! The sizes past which input is refused, and the words that name each limit.

/// Bytes in one file.
pub(crate) const FILE_BYTES: usize = 256 << 20;
/// Cells over all layers of a level.
pub(crate) const CELLS: u64 = 128_000_000;
/// Pixels along one side of a picture or of one shape.
pub(crate) const SIDE: u32 = 16_384;
/// Depth of groups, templates, XML and JSON.
pub(crate) const NESTING: usize = 64;
/// Distance of any coordinate from zero, in pixels.
pub(crate) const COORDINATE: i32 = 1 << 28;
/// Objects in one level, those made from tiles included.
pub(crate) const OBJECTS: usize = 1_000_000;
/// Different tiles that one level uses.
pub(crate) const TILES: usize = 250_000;
/// A sprite's frames times its tags, or times its slices.
pub(crate) const FRAME_MARKS: usize = 1 << 22;
/// Bits over all the shapes and pictures that are worked out from a level rather than read.
pub(crate) const DERIVED_BITS: u64 = 1 << 32;

pub(crate) const FILE_TOO_LARGE: &str = "the file is larger than the limit of 256 MiB";
pub(crate) const TOO_MANY_CELLS: &str =
    "the layers hold more than the limit of 128 million cells in all";
pub(crate) const TOO_DEEP: &str = "things are nested deeper than the limit of 64";
pub(crate) const TOO_FAR: &str = "it lies past the limit of ±2^28 (268,435,456) pixels";
pub(crate) const TOO_MANY_OBJECTS: &str = "it has more than the limit of 1 million objects";
pub(crate) const TOO_MANY_TILES: &str = "it uses more than the limit of 250,000 different tiles";
pub(crate) const TOO_MANY_FRAMES: &str = "its frames come to more than the limit of 512 MiB";
pub(crate) const TOO_MUCH_DERIVED: &str =
    "its shapes and stretched pictures come to more than the limit of 512 MiB";

/// Refuses a picture with no pixels or too long a side.
pub(crate) fn check_sides(width: u64, height: u64) -> Result<(), String> {
    if width.max(height) > u64::from(SIDE) {
        Err(format!("{width}x{height} pixels is past the limit of 16,384 a side"))
    } else if width.min(height) == 0 {
        Err(format!("a size of {width}x{height} holds no pixels"))
    } else {
        Ok(())
    }
}
