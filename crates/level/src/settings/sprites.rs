//! `[sprites]`: an Aseprite file, a sheet, or one strip for each animation.

use super::assets::find;
use super::field::Field;
use crate::baked::BakedSprite;
use crate::error::Result;
use crate::files::Files;
use crate::picture::{HitLayers, SpriteArt, Strip};
use crate::unit::{Names, SIDE};
use pixelpond_geom::Size;
use pixelpond_mask::Mask;
use pixelpond_render::{Direction, SpriteSheet};
use std::time::Duration;

/// The sheet, and in format 2 what the rules take from it.
pub(super) fn sprite(
    entry: &Field,
    format: u32,
    files: &mut Files,
) -> Result<(SpriteSheet, Option<BakedSprite>)> {
    let [file, frame, milliseconds, tags, animations, faces] =
        entry.spelled_out(["file", "frame", "frame_ms", "tags", "animations", "faces"])?;
    animations.iter().chain(&faces).try_for_each(|field| field.needs_format_2(format))?;
    let hit_layers = if format < 2 { HitLayers::Drawn } else { HitLayers::Shapes };
    let strip = strip(Strip::default(), frame, milliseconds)?;
    let (mut art, is_there) = match (file, &animations) {
        (Some(file), Some(_)) => {
            let error = file.error("a sprite has either one `file` or `animations`");
            return Err(error.with_fix("give each animation its own file, or use `tags`"));
        }
        (None, Some(animations)) => joined(animations, strip, files)?,
        (file, None) => read(entry, file, strip, hit_layers, files)?,
    };
    if let Some(tags) = tags.filter(|_| is_there) {
        add_tags(&tags, &mut art.sheet)?;
    }
    let faces =
        faces.map(|faces| faces.checked(&[("faces", SIDE)], &Names::default())).transpose()?;
    let looks_left = faces.is_some_and(|(_, side)| side.to_string().eq_ignore_ascii_case("left"));
    let baked = (format >= 2).then(|| BakedSprite::new(&art, if looks_left { -1 } else { 1 }));
    Ok((art.sheet, baked))
}

fn strip(usual: Strip, frame: Option<Field>, milliseconds: Option<Field>) -> Result<Strip> {
    let seconds = |field: Field| field.number(1.0, 60_000.0).map(|number| number / 1000.0);
    Ok(Strip {
        frame: frame.map(|frame| frame.size()).transpose()?.or(usual.frame),
        each: milliseconds.map(seconds).transpose()?.map_or(usual.each, Duration::from_secs_f64),
    })
}

/// Also says whether the file is there, or a placeholder stands in for it.
fn read(
    entry: &Field,
    file: Option<Field>,
    strip: Strip,
    hit_layers: HitLayers,
    files: &mut Files,
) -> Result<(SpriteArt, bool)> {
    let Some((path, bytes)) = find(entry, file, "sprite", files)? else {
        let placeholder = files.placeholder(strip.frame.unwrap_or(Size::new(16, 16)));
        return Ok((SpriteArt::unmarked(SpriteSheet::new([(placeholder, strip.each)])), false));
    };
    Ok((SpriteArt::read(&path, &bytes, strip, hit_layers, files)?, true))
}

/// The files of `animations` as one sheet, with a tag for each.
fn joined(animations: &Field, usual: Strip, files: &mut Files) -> Result<(SpriteArt, bool)> {
    let (entries, mut parts, mut is_whole) = (animations.entries()?, Vec::new(), true);
    if entries.is_empty() {
        return Err(animations.expected("a table such as { idle = \"idle.png\" }"));
    }
    for entry in &entries {
        let [file, frame, milliseconds] = entry.spelled_out(["file", "frame", "frame_ms"])?;
        let strip = strip(usual, frame, milliseconds)?;
        let (part, is_there) = read(entry, file, strip, HitLayers::Shapes, files)?;
        parts.push(part);
        is_whole &= is_there;
    }
    let frames = parts.iter().flat_map(|part| part.sheet.frames()).cloned();
    let mut art = SpriteArt::unmarked(SpriteSheet::new(frames));
    art.hitboxes = joined_masks(&parts, |part| part.hitboxes.as_ref());
    art.hurtboxes = joined_masks(&parts, |part| part.hurtboxes.as_ref());
    art.pivots = parts.iter().flat_map(|part| part.pivots.iter().copied()).collect();
    let mut first = 0;
    for (entry, part) in entries.iter().zip(&parts) {
        let next = first + part.sheet.frames().len();
        art.sheet.add_tag(entry.key, first..=next.saturating_sub(1), Direction::Forward);
        first = next;
    }
    Ok((art, is_whole))
}

/// A part with no marks of its own keeps its opaque pixels.
fn joined_masks(
    parts: &[SpriteArt],
    marked: fn(&SpriteArt) -> Option<&Vec<Mask>>,
) -> Option<Vec<Mask>> {
    let opaque = |part: &SpriteArt| part.sheet.frames().iter().map(|it| it.0.to_mask()).collect();
    let masks = |part| marked(part).cloned().unwrap_or_else(|| opaque(part));
    parts.iter().find_map(marked).map(|_| parts.iter().flat_map(masks).collect())
}

fn add_tags(tags: &Field, sheet: &mut SpriteSheet) -> Result<()> {
    let last_frame = sheet.frames().len() as f64;
    for tag in tags.entries()? {
        // Counted from 1, as Aseprite shows them.
        let index = |end: &Field| Ok(end.number(1.0, last_frame)? as usize - 1);
        let (first, last) = match tag.items().iter().map(index).collect::<Result<Vec<_>>>()?[..] {
            [only] => (only, only),
            [first, last] => (first, last),
            _ => return Err(tag.expected("a frame, or the first and last such as [1, 4]")),
        };
        let direction = if first <= last { Direction::Forward } else { Direction::Reverse };
        sheet.add_tag(tag.key, first.min(last)..=first.max(last), direction);
    }
    Ok(())
}
