//! The JSON that Aseprite exports beside a packed picture, as a hash or as an array.

use super::Pixels;
use super::hit_shapes::{Slice, SliceKey};
use super::tag::Tag;
use crate::art;
use crate::error::{Result, quoted};
use crate::files::Files;
use crate::limits;
use crate::tree::Element;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::{Color, Direction, Image};
use std::time::Duration;

const EXPORT_AGAIN: &str = "in Aseprite, use File > Export Sprite Sheet with JSON Data ticked";

/// Where one frame lies in the packed picture.
struct Packed<'a> {
    element: Element<'a>,
    /// Its pixels in the picture.
    source: Rect,
    /// Packers other than Aseprite's turn a frame clockwise to save room.
    is_turned: bool,
    /// Where those pixels lay before the frame was trimmed.
    corner: Point,
    size: Size,
}

/// Each frame at its untrimmed size, with its time. `each` is for frames that have none.
pub(super) fn frames(
    root: Element,
    each: Duration,
    files: &mut Files,
) -> Result<Vec<(Image, Duration)>> {
    let named = named_frames(root);
    if named.is_empty() {
        return Err(root
            .error("it is JSON, but no sprite sheet: it lists no frames")
            .with_fix(EXPORT_AGAIN));
    }
    refuse_split_layers(&named)?;
    let packed = named.iter().map(|&(_, frame)| Packed::read(frame)).collect::<Result<Vec<_>>>()?;
    if packed.iter().map(|frame| frame.size.area() * 32).sum::<u64>() > limits::DERIVED_BITS {
        return Err(root.error(limits::TOO_MANY_FRAMES));
    }
    let picture = picture(root, files)?;
    let frame = |frame: &Packed| {
        let image = match &picture {
            Some(picture) => frame.unpack(picture)?,
            None => files.placeholder(frame.size),
        };
        let milliseconds = frame.element.whole("duration")?;
        Ok((image, milliseconds.map_or(each, |time| Duration::from_millis(time.into()))))
    };
    packed.iter().map(frame).collect()
}

fn named_frames(root: Element<'_>) -> Vec<(&str, Element<'_>)> {
    let hash = root.child("frames").into_iter().flat_map(Element::fields);
    let array =
        root.list("frames").map(|frame| (frame.text("filename").unwrap_or_default(), frame));
    hash.filter_map(|(name, item)| Some((name, root.enter(item)?))).chain(array).collect()
}

/// "Split Layers" lists every frame once for each layer, as `hero (Arm) 0.aseprite`. Taken as they
/// come, those would play one layer after another.
fn refuse_split_layers(frames: &[(&str, Element)]) -> Result<()> {
    fn layer(name: &str) -> Option<&str> {
        let (layer, _) = name.rsplit_once(" (")?.1.split_once(')')?;
        // Windows numbers files in the same way.
        layer.parse::<u32>().is_err().then_some(layer)
    }
    let first = layer(frames[0].0);
    match frames.iter().find(|(name, _)| first.is_some() && layer(name) != first) {
        Some((name, frame)) => {
            let cause = format!("frame {} is of another layer than the first", quoted(name));
            Err(frame.error(cause).with_fix("export the sheet again without Split Layers"))
        }
        None => Ok(()),
    }
}

/// None if it is missing and may be.
fn picture(root: Element, files: &mut Files) -> Result<Option<Pixels>> {
    let meta = root.child("meta").unwrap_or(root);
    let namesake = root.path().with_extension("png");
    let namesake = namesake.file_name().unwrap_or_default().to_string_lossy();
    let written = meta.text("image").unwrap_or(&namesake);
    let found = files.find_asset(root.path(), written, "image", &|cause| meta.error(cause))?;
    found.map(|(path, bytes)| Pixels::decode(path, &bytes)).transpose()
}

impl<'a> Packed<'a> {
    fn read(element: Element<'a>) -> Result<Self> {
        let packed = rect(element.child("frame").ok_or_else(|| element.missing("frame"))?)?;
        let kept = element.child("spriteSourceSize").map_or(Ok(packed.size().into()), rect)?;
        let size = element.child("sourceSize").map_or(Ok(kept), rect)?.size();
        limits::check_sides(size.w.max(0) as u64, size.h.max(0) as u64)
            .map_err(|cause| element.error(cause))?;
        let is_turned = element.flag("rotated") == Some(true);
        let source = if is_turned { Rect { w: packed.h, h: packed.w, ..packed } } else { packed };
        // "Inner Padding" is a clear border that counts as part of the packed frame.
        let padding = Point::new((packed.w - kept.w) / 2, (packed.h - kept.h) / 2);
        Ok(Self { element, source, is_turned, corner: kept.position() - padding, size })
    }

    fn unpack(&self, picture: &Pixels) -> Result<Image> {
        let (&Self { source, corner, .. }, &Pixels { width, height, .. }) = (self, picture);
        if !source.is_empty() && !Rect::new(0, 0, width as i32, height as i32).contains_rect(source)
        {
            let Rect { x, y, w, h } = source;
            let cause = format!(
                "a frame of {w}x{h} at {x},{y} lies outside the picture, which is {width}x{height}"
            );
            return Err(self
                .element
                .error(cause)
                .with_fix("export the picture and the JSON together"));
        }
        let colors = picture.rgba.as_chunks::<4>().0;
        Ok(art::paint(self.size, |x, y| {
            let (u, v) = (x - corner.x, y - corner.y);
            let inside =
                if self.is_turned { Point::new(source.w - 1 - v, u) } else { Point::new(u, v) };
            match source.position() + inside {
                at if source.contains(at) => colors[(at.y * width as i32 + at.x) as usize].into(),
                _ => Color::CLEAR,
            }
        }))
    }
}

fn rect(element: Element) -> Result<Rect> {
    let number = |name| Ok(element.pixels(name)?.unwrap_or(0.0) as i32);
    Ok(Rect::new(number("x")?, number("y")?, number("w")?, number("h")?))
}

/// The tags of a sheet that has `frames` frames.
pub(super) fn tags(root: Element, frames: usize) -> Result<Vec<Tag>> {
    let read = |tag: Element| {
        let name = tag.string("name");
        let wrong = |cause: String| tag.error(cause).within(format!("tag {}", quoted(&name)));
        let (first, last) = (tag.required("from")? as usize, tag.required("to")? as usize);
        if first > last || last >= frames {
            let cause = format!(
                "it runs from frame {first} to {last}, but the sheet has frames 0 to {}",
                frames - 1
            );
            return Err(wrong(cause).with_fix("export all frames, without Ignore Empty"));
        }
        let direction = match tag.text("direction") {
            None | Some("forward") => Direction::Forward,
            Some("reverse") => Direction::Reverse,
            Some("pingpong") => Direction::PingPong,
            Some("pingpong_reverse") => Direction::PingPongReverse,
            Some(other) => {
                let fix = "use forward, reverse, pingpong or pingpong_reverse";
                return Err(wrong(format!("{} is no direction", quoted(other))).with_fix(fix));
            }
        };
        let repeats = tag.whole("repeat")?.unwrap_or(0).try_into().unwrap_or(u16::MAX);
        Ok(Tag { name, first, last, direction, repeats })
    };
    listed(root, "frameTags").map(read).collect()
}

pub(super) fn slices(root: Element) -> Result<Vec<Slice>> {
    let key = |key: Element| {
        Ok(SliceKey {
            frame: key.whole("frame")?.unwrap_or(0) as usize,
            bounds: rect(key.child("bounds").ok_or_else(|| key.missing("bounds"))?)?,
            pivot: key.child("pivot").map(rect).transpose()?.map(Rect::position),
        })
    };
    let slice = |slice: Element| {
        Ok(Slice::new(&slice.string("name"), slice.list("keys").map(key).collect::<Result<_>>()?))
    };
    listed(root, "slices").map(slice).collect()
}

fn listed<'a>(root: Element<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    root.child("meta").into_iter().flat_map(move |meta| meta.list(name))
}
