//! Sprite sheets: an Aseprite file with its tags and times, or a picture cut into equal frames.

use super::{Fault, Pixels, aseprite, unreadable};
use crate::error::Error;
use pixelpond_geom::Size;
use pixelpond_render::{Direction, SpriteSheet};
use std::path::Path;
use std::time::Duration;

/// How a plain picture is cut up.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    /// None for one frame that is the whole picture.
    pub frame: Option<Size>,
    pub each: Duration,
}

impl Default for Strip {
    fn default() -> Self {
        Self { frame: None, each: Duration::from_millis(100) }
    }
}

/// Decodes an Aseprite file into its frames, with their times and tags. Any other picture becomes
/// one frame. `path` only names the file in an error.
///
/// # Errors
/// As [`Pixels::decode`], and if the frames together are over 512 MiB.
pub fn decode_sprite_sheet(path: impl AsRef<Path>, bytes: &[u8]) -> Result<SpriteSheet, Error> {
    sprite_sheet(path.as_ref(), bytes, Strip::default())
}

pub(crate) fn sprite_sheet(path: &Path, bytes: &[u8], strip: Strip) -> Result<SpriteSheet, Error> {
    if aseprite::is_aseprite(bytes) {
        return animated(bytes).map_err(|fault| unreadable(path, &fault));
    }
    let image = Pixels::decode(path, bytes)?.to_image();
    let (size, frame) = (image.size(), strip.frame.unwrap_or(image.size()));
    if size.w % frame.w != 0 || size.h % frame.h != 0 || size.area() / frame.area() > 1 << 16 {
        let (whole, part) = (format!("{}x{}", size.w, size.h), format!("{}x{}", frame.w, frame.h));
        let cause =
            format!("its {whole} pixels do not divide into at most 65,536 frames of {part}");
        return Err(Error::new(path, cause).with_fix("correct `frame` in pixelpond.toml"));
    }
    Ok(SpriteSheet::from_grid(&image, frame, strip.each))
}

fn animated(bytes: &[u8]) -> Result<SpriteSheet, Fault> {
    let sprite = aseprite::read(bytes)?;
    let frame_bits = u64::from(sprite.width * sprite.height) * 32;
    if frame_bits * sprite.frames.len() as u64 > crate::limits::DERIVED_BITS {
        return Err("its frames come to more than the limit of 512 MiB".into());
    }
    sprite.check_work(0..sprite.frames.len())?;
    if sprite.tags.len().saturating_mul(sprite.frames.len()) > 1 << 22 {
        return Err("its tags times its frames are past the limit of 4 million".into());
    }
    let frames = sprite.frames.iter().enumerate().map(|(index, frame)| {
        Ok((sprite.draw(index)?.to_image(), Duration::from_millis(frame.milliseconds.into())))
    });
    let mut sheet = SpriteSheet::new(frames.collect::<Result<Vec<_>, Fault>>()?);
    for tag in &sprite.tags {
        let direction = match tag.direction {
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            3 => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        let frames = tag.first..=tag.last.min(sprite.frames.len() - 1);
        if let Some(animation) =
            sheet.add_tag(&tag.name, frames, direction).filter(|_| tag.repeats == 1)
        {
            *animation = animation.clone().once();
        }
    }
    Ok(sheet)
}
