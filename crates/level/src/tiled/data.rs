//! The cells of a tile layer, in each of Tiled's encodings.

use crate::error::{Result, quoted};
use crate::inflate;
use crate::map::{Cell, Chunk};
use crate::tree::{CONTENT, Element, Item, SAVE_AGAIN};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use pixelpond_geom::{Rect, Size};

type Decoded = std::result::Result<Vec<Cell>, String>;

/// The cells that a map, a layer or a chunk covers.
pub(super) fn area(element: Element, tile: Size) -> Result<Rect> {
    let edges = |start: &str, length: &str, unit: i32| -> Result<(i32, i32)> {
        let first = element.pixels(start)?.unwrap_or(0.0).trunc();
        let count = f64::from(element.whole(length)?.unwrap_or(0));
        element.in_reach(&format!("{start}, in pixels,"), first * f64::from(unit))?;
        element.in_reach(&format!("{length}, in pixels,"), (first + count) * f64::from(unit))?;
        Ok((first as i32, count as i32))
    };
    let ((x, w), (y, h)) = (edges("x", "width", tile.w)?, edges("y", "height", tile.h)?);
    Ok(Rect::new(x, y, w, h))
}

/// For each block of cells, the element that gives its area and the one that holds its data.
fn blocks(layer: Element) -> Vec<(Element, Element)> {
    let data = layer.child("data").unwrap_or(layer);
    let chunks: Vec<_> = data.all("chunk", "chunks").map(|chunk| (chunk, chunk)).collect();
    if chunks.is_empty() && content(data).is_some() { vec![(layer, data)] } else { chunks }
}

fn content<'a>(holder: Element<'a>) -> Option<&'a Item<'a>> {
    holder.get(if holder.is_xml() { CONTENT } else { "data" })
}

pub(super) fn declared_cells(layer: Element) -> Result<u64> {
    blocks(layer).into_iter().try_fold(0_u64, |sum, (block, _)| {
        let cells = u64::from(block.required("width")?) * u64::from(block.required("height")?);
        Ok(sum.saturating_add(cells))
    })
}

/// The layer's chunks, whose cells still hold Tiled's global tile ids.
pub(super) fn chunks(layer: Element, tile: Size) -> Result<Vec<(Element, Chunk)>> {
    let format = layer.child("data").unwrap_or(layer);
    let (encoding, compression) = (format.text("encoding"), format.text("compression"));
    let read = |(block, holder)| {
        let area = area(block, tile)?;
        let count = area.size().area() as usize;
        let cells = match (content(holder), encoding) {
            (Some(Item::Cells(gids)), _) => Ok(gids.iter().copied().map(Cell).collect()),
            (Some(Item::Text(text)), Some("base64")) => binary(text, compression, count),
            (Some(Item::Text(text)), Some("csv") | None) => csv(text, count),
            (Some(Item::Text(_)), Some(other)) => Err(format!("{} is no encoding", quoted(other))),
            (Some(_), _) => Err("its data holds something other than tile numbers".to_owned()),
            (None, _) => Ok(Vec::new()),
        };
        let cells = cells.and_then(|cells| match cells.len() {
            found if found == count => Ok(cells),
            found => Err(format!("it has {found} cells, but {}x{} needs {count}", area.w, area.h)),
        });
        let cells = cells.map_err(|cause| holder.error(cause).with_fix(SAVE_AGAIN))?;
        Ok((holder, Chunk { area, cells }))
    };
    blocks(layer).into_iter().map(read).collect()
}

fn csv(text: &str, count: usize) -> Decoded {
    let bytes = text.as_bytes();
    let mut cells = Vec::with_capacity(count.min(bytes.len() / 2 + 1));
    let (mut at, mut after_comma) = (0, true);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        if byte.is_ascii_digit() {
            let mut gid = u64::from(byte - b'0');
            while let Some(digit @ b'0'..=b'9') = bytes.get(at).filter(|_| gid >> 32 == 0) {
                (gid, at) = (gid * 10 + u64::from(digit - b'0'), at + 1);
            }
            if let Ok(gid) = u32::try_from(gid) {
                cells.push(Cell(gid));
                after_comma = bytes.get(at) == Some(&b',');
                at += usize::from(after_comma);
                continue;
            }
        } else if byte.is_ascii_whitespace() || (byte == b',' && !after_comma) {
            after_comma |= byte == b',';
            continue;
        }
        let word = text[start..].split([',', '\n']).next().unwrap_or_default();
        return Err(format!("cell {} is {}, not a tile number", cells.len() + 1, quoted(word)));
    }
    Ok(cells)
}

pub(super) fn base64(text: &str) -> std::result::Result<Vec<u8>, String> {
    let unwrapped = |_| BASE64.decode(text.split_ascii_whitespace().collect::<String>());
    let bytes = BASE64.decode(text.trim()).or_else(unwrapped);
    bytes.map_err(|error| format!("its base64 data is damaged ({error})"))
}

fn binary(text: &str, compression: Option<&str>, count: usize) -> Decoded {
    /// The most that any zstd level asks for without being told to.
    const LARGEST_WINDOW: u64 = 128 << 20;
    let bytes = base64(text)?;
    let (packed, size) = (&bytes[..], count * 4);
    let mut cells = Vec::with_capacity(count.min(bytes.len().saturating_mul(256)));
    let take = |piece: &[u8]| {
        cells.extend(piece.as_chunks().0.iter().map(|&gid| Cell(u32::from_le_bytes(gid))));
    };
    match compression {
        None if bytes.len() > size => Err(format!("it has more than its {count} cells")),
        None => inflate::exactly(packed, size, take),
        Some("zlib") => inflate::exactly(ZlibDecoder::new(packed), size, take),
        Some("gzip") => inflate::exactly(GzDecoder::new(packed), size, take),
        Some("zstd") => {
            ruzstd::decoding::StreamingDecoder::new_with_max_window_size(packed, LARGEST_WINDOW)
                .map_err(|error| format!("the compressed data is damaged ({error})"))
                .and_then(|decoder| inflate::exactly(decoder, size, take))
        }
        Some(other) => Err(format!("compression {} is not zlib, gzip or zstd", quoted(other))),
    }?;
    Ok(cells)
}
