//! The common picture formats, each through its own crate and each checked for size first.

use super::{Fault, Pixels};
use crate::limits::check_sides;
use std::io::Cursor;
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;

pub(super) fn png(bytes: &[u8]) -> Result<Pixels, Fault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    check_sides(width.into(), height.into())?;
    let mut reader = decoder.read_info()?;
    // Deflate packs at most 1032 to 1, so this is known before any memory is taken.
    if reader.info().raw_bytes() / 1032 > bytes.len() {
        return Err(format!("it is cut off: too short for {width}x{height} pixels").into());
    }
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut samples)?;
    samples.truncate(frame.buffer_size());
    widen(frame.width as usize, frame.height as usize, samples)
}

/// Lets the size through to our own check, whose message names the limit.
fn any_size() -> DecoderOptions {
    DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX)
}

pub(super) fn jpeg(bytes: &[u8]) -> Result<Pixels, Fault> {
    // The decoder would fill the missing part with grey.
    if !bytes.windows(2).rev().any(|marker| marker == [0xff, 0xd9]) {
        return Err("it is cut off".into());
    }
    let options = any_size().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().ok_or("it has no size")?;
    check_sides(width as u64, height as u64)?;
    // Each block of 64 pixels takes at least a bit.
    if width * height / 512 > bytes.len() {
        return Err(format!("it is cut off: too short for {width}x{height} pixels").into());
    }
    widen(width, height, decoder.decode()?)
}

pub(super) fn gif(bytes: &[u8]) -> Result<Pixels, Fault> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    let mut decoder = options.read_info(bytes)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    check_sides(width as u64, height as u64)?;
    let frame = decoder.read_next_frame()?.ok_or("it has no frame")?;
    let mut rgba = vec![0; width * height * 4];
    for (y, row) in frame.buffer.chunks_exact(usize::from(frame.width).max(1) * 4).enumerate() {
        let start = ((usize::from(frame.top) + y) * width + usize::from(frame.left)) * 4;
        let target = rgba.get_mut(start..start + row.len()).ok_or("a frame is outside it")?;
        target.copy_from_slice(row);
    }
    widen(width, height, rgba)
}

/// Turns one to four samples a pixel into RGBA.
fn widen(width: usize, height: usize, samples: Vec<u8>) -> Result<Pixels, Fault> {
    check_sides(width as u64, height as u64)?;
    let rgba = match samples.len() / (width * height) {
        1 => samples.iter().flat_map(|&v| [v, v, v, 255]).collect(),
        2 => samples.as_chunks().0.iter().flat_map(|&[v, a]| [v, v, v, a]).collect(),
        3 => samples.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => samples,
    };
    if rgba.len() != width * height * 4 {
        return Err("its pixels do not fit its size".into());
    }
    Ok(Pixels { width: width as u32, height: height as u32, rgba })
}
