//! Decompression that never goes past the size that a file declares.

use std::io::Read;

/// Unpacks exactly `size` bytes, handing them to `take` in pieces whose lengths are multiples of
/// four, but for the last. Memory follows what the data really holds, not what it claims.
pub(crate) fn exactly(
    mut packed: impl Read,
    size: usize,
    mut take: impl FnMut(&[u8]),
) -> Result<(), String> {
    const PIECE: usize = 64 << 10;
    let mut buffer = vec![0; size.clamp(1, PIECE)];
    let broken = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::UnexpectedEof => {
            format!("the data is cut off: it holds less than its declared size of {size} bytes")
        }
        _ => format!("the compressed data is damaged ({error})"),
    };
    for start in (0..size).step_by(PIECE) {
        let piece = &mut buffer[..PIECE.min(size - start)];
        packed.read_exact(piece).map_err(broken)?;
        take(piece);
    }
    match packed.read(&mut [0]).map_err(broken)? {
        0 => Ok(()),
        _ => Err(format!("the data inflates past the limit of its declared size, {size} bytes")),
    }
}

/// Unpacks zlib data that holds exactly `size` bytes.
pub(crate) fn zlib(packed: &[u8], size: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    exactly(flate2::bufread::ZlibDecoder::new(packed), size, |piece| bytes.extend(piece))?;
    Ok(bytes)
}
