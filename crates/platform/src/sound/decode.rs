//! Reads WAV and Ogg Vorbis files, and writes WAV.

use std::fmt::Display;
use std::io::{Cursor, Read};

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use lewton::inside_ogg::OggStreamReader;

use super::{MAX_SAMPLES, Sound, SoundError, check_format, to_sample};

fn unusable(cause: impl Display) -> SoundError {
    SoundError(format!("{cause}. Fix: save it again as a 16-bit WAV or as Ogg Vorbis."))
}

pub(super) fn decode(file: &[u8]) -> Result<Sound, SoundError> {
    match file {
        [] => Err(unusable("the file is empty")),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => wav(chunks),
        [b'O', b'g', b'g', b'S', ..] => vorbis(file),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Err(unusable("this is an MP3 file")),
        [b'f', b'L', b'a', b'C', ..] => Err(unusable("this is a FLAC file")),
        _ => Err(unusable("this is not a WAV or Ogg file")),
    }
}

/// The bodies of the `fmt ` and `data` chunks.
///
/// hound trips over two things that editors write: the padding after a tag of odd length, and
/// the unknown length of a file that was written to a pipe. So it is shown only these two.
fn wav_chunks(mut rest: &[u8]) -> Result<(&[u8], &[u8]), SoundError> {
    let (mut format, mut data) = (None, None);
    while let [a, b, c, d, l0, l1, l2, l3, body @ ..] = rest {
        let length = u32::from_le_bytes([*l0, *l1, *l2, *l3]) as usize;
        match &[*a, *b, *c, *d] {
            b"fmt " => format = body.get(..length),
            b"data" if length >= 0x7fff_0000 => data = Some(body),
            b"data" => data = body.get(..length),
            _ => {}
        }
        if let Some(both) = format.zip(data) {
            return Ok(both);
        }
        rest = body.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Err(unusable("the WAV file is cut off before the end of its samples"))
}

fn is_32_bit_float(format: &[u8]) -> bool {
    format.starts_with(&[3, 0]) && format.get(14..16) == Some(&[32, 0])
}

fn wav(chunks: &[u8]) -> Result<Sound, SoundError> {
    let (format, data) = wav_chunks(chunks)?;
    if let [c0, c1, r0, r1, r2, r3, ..] = *format.get(2..).unwrap_or_default() {
        check_format(u32::from_le_bytes([r0, r1, r2, r3]), u16::from_le_bytes([c0, c1]))?;
    }
    // Plain integers, 32-bit floats, and the extensible header that wraps either.
    if !matches!(format, [1, 0, ..] | [0xfe, 0xff, ..]) && !is_32_bit_float(format) {
        return Err(unusable("the WAV file's samples are compressed or 64-bit"));
    }
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    let header: [&[u8]; 5] =
        [b"RIFF\0\0\0\0WAVEfmt ", &length(format), format, b"data", &length(data)];
    let failed = |error| unusable(format!("the WAV file cannot be read ({error})"));
    let reader = WavReader::new(Cursor::new(header.concat()).chain(data)).map_err(failed)?;
    let spec = reader.spec();
    if reader.len() as usize > MAX_SAMPLES {
        return Err(SoundError::too_long());
    }
    let to_16_bits =
        |sample: i32| ((i64::from(sample) << 16) >> spec.bits_per_sample.min(32)) as i16;
    let samples: Result<_, _> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().map(|read| read.map(to_sample)).collect(),
        SampleFormat::Int => reader.into_samples().map(|read| read.map(to_16_bits)).collect(),
    };
    Sound::from_samples(spec.sample_rate, spec.channels, samples.map_err(failed)?)
}

/// An Ogg file without any tag that follows its pages, and the frames that the last one declares.
///
/// It is `None` unless that page is whole and ends a stream.
fn ogg_pages(file: &[u8]) -> Option<(&[u8], u64)> {
    const ENDS_STREAM: u8 = 4;
    let (mut rest, mut frames) = (file, None);
    while rest.starts_with(b"OggS") {
        let (header, body) = rest.split_at_checked(27)?;
        let (segments, body) = body.split_at_checked(header[26].into())?;
        rest = body.get(segments.iter().map(|&length| usize::from(length)).sum()..)?;
        let position = u64::from_le_bytes(header[6..14].try_into().ok()?);
        frames = (header[5] & ENDS_STREAM != 0).then_some(position);
    }
    Some((&file[..file.len() - rest.len()], frames?))
}

fn vorbis(file: &[u8]) -> Result<Sound, SoundError> {
    if file.get(28..36) == Some(b"OpusHead") {
        return Err(unusable("this Ogg file holds Opus, not Vorbis"));
    }
    let (file, frames) = ogg_pages(file).ok_or_else(|| unusable("the Ogg file is cut off"))?;
    let failed = |error| unusable(format!("the Ogg file is damaged or is not Vorbis ({error})"));
    let mut reader = OggStreamReader::new(Cursor::new(file)).map_err(failed)?;
    let format_of = |reader: &OggStreamReader<_>| {
        (reader.ident_hdr.audio_sample_rate, u16::from(reader.ident_hdr.audio_channels))
    };
    let (rate, channels) = format_of(&reader);
    check_format(rate, channels)?;
    let declared = frames.saturating_mul(channels.into());
    if declared > MAX_SAMPLES as u64 {
        return Err(SoundError::too_long());
    }
    let (mut samples, mut stream, mut chained) = (Vec::new(), reader.stream_serial(), false);
    while let Some(packet) = reader.read_dec_packet_itl().map_err(failed)? {
        if format_of(&reader) != (rate, channels) {
            return Err(unusable("the Ogg file changes its rate or channels partway"));
        }
        if samples.len() + packet.len() > MAX_SAMPLES {
            return Err(SoundError::too_long());
        }
        chained |= std::mem::replace(&mut stream, reader.stream_serial()) != stream;
        samples.extend(packet);
    }
    // lewton leaves the encoder's padding on a sound that fits in one page, and a loop would click.
    if !chained {
        samples.truncate(declared as usize);
    }
    Sound::from_samples(rate, channels, samples)
}

pub(super) fn encode_wav(sound: &Sound) -> Vec<u8> {
    let spec = WavSpec {
        channels: sound.channels(),
        sample_rate: sound.rate(),
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = WavWriter::new(&mut file, spec).and_then(|mut writer| {
        sound.samples().iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("a sound's format is valid, and writing to memory cannot fail");
    file.into_inner()
}
