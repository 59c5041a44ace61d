//! The sprites and sounds that `pixelpond.toml` names.

use super::Audio;
use super::field::Field;

use crate::error::Result;
use crate::files::Files;
use crate::picture::{HitLayers, SpriteArt, Strip};
use pixelpond_geom::Size;
use pixelpond_render::{Direction, SpriteSheet};
use std::path::PathBuf;
use std::time::Duration;

fn find(
    entry: &Field,
    file: Option<Field>,
    what: &str,
    files: &mut Files,
) -> Result<Option<(PathBuf, Vec<u8>)>> {
    let file = file.ok_or_else(|| entry.error("`file` is missing"))?;
    files.find_asset(entry.path, file.string()?, what, &|cause| file.error(cause))
}

pub(super) fn audio(entry: &Field, files: &mut Files) -> Result<Option<Audio>> {
    let [file, volume] = entry.spelled_out(["file", "volume"])?;
    let volume = volume.map_or(Ok(1.0), |volume| volume.number(0.0, 4.0))? as f32;
    Ok(find(entry, file, "sound", files)?.map(|(path, bytes)| Audio {
        path,
        bytes: bytes.into(),
        volume,
    }))
}

pub(super) fn sprite(entry: &Field, files: &mut Files) -> Result<Option<SpriteSheet>> {
    sprite_art(entry, HitLayers::Drawn, files).map(|art| Some(art.sheet))
}

pub(super) fn sprite_art(
    entry: &Field,
    hit_layers: HitLayers,
    files: &mut Files,
) -> Result<SpriteArt> {
    let [file, frame, milliseconds, tags] =
        entry.spelled_out(["file", "frame", "frame_ms", "tags"])?;
    let mut strip =
        Strip { frame: frame.map(|frame| frame.size()).transpose()?, ..Strip::default() };
    if let Some(milliseconds) = milliseconds {
        strip.each = Duration::from_secs_f64(milliseconds.number(1.0, 60_000.0)? / 1000.0);
    }
    let Some((path, bytes)) = find(entry, file, "sprite", files)? else {
        let placeholder = files.placeholder(strip.frame.unwrap_or(Size::new(16, 16)));
        return Ok(SpriteArt::unmarked(SpriteSheet::new([(placeholder, strip.each)])));
    };
    let mut art = SpriteArt::read(&path, &bytes, strip, hit_layers, files)?;
    let last_frame = art.sheet.frames().len() as f64;
    for tag in tags.map(|tags| tags.entries()).transpose()?.unwrap_or_default() {
        // Counted from 1, as Aseprite shows them.
        let index = |end: &Field| Ok(end.number(1.0, last_frame)? as usize - 1);
        let (first, last) = match tag.items().iter().map(index).collect::<Result<Vec<_>>>()?[..] {
            [only] => (only, only),
            [first, last] => (first, last),
            _ => return Err(tag.expected("a frame, or the first and last such as [1, 4]")),
        };
        let direction = if first <= last { Direction::Forward } else { Direction::Reverse };
        art.sheet.add_tag(tag.key, first.min(last)..=first.max(last), direction);
    }
    Ok(art)
}
