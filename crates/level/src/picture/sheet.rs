//! Sprite sheets: an Aseprite file, its JSON sheet, or a picture cut into equal frames.

use super::hit_shapes::{self, HitLayers, HitShape, Slice};
use super::tag::Tag;
use super::{Fault, Pixels, aseprite, json_sheet, unreadable};
use crate::encoding::clean_text;
use crate::error::Error;
use crate::files::{Files, no_such_file};
use crate::limits;
use crate::source::{Memory, Source, tidy};
use crate::tree::Document;
use pixelpond_geom::{Point, Size};
use pixelpond_mask::Mask;
use pixelpond_render::{Image, SpriteSheet};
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
    SpriteArt::from_bytes(path.as_ref(), bytes, HitLayers::Drawn).map(|art| art.sheet)
}

/// A sprite's frames, with the hit shapes and pivots that its artist marked in Aseprite.
///
/// A layer, a group or a slice named `hitbox` or `hurtbox`, in any letter case, gives those masks.
/// Such a layer is never drawn, and counts even if it is hidden; its pixels whose alpha is above 20
/// are the shape. Each list has an entry for each of the sheet's frames, and
/// [`Animation::frame_at`](pixelpond_render::Animation::frame_at) tells which one shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpriteArt {
    /// The frames, times and tags.
    pub sheet: SpriteSheet,
    /// Where each frame hurts, as a mask of the frame's size that may be empty. `None` if nothing
    /// is named `hitbox`.
    pub hitboxes: Option<Vec<Mask>>,
    /// Where each frame can be hurt, in the same way.
    pub hurtboxes: Option<Vec<Mask>>,
    /// For each frame, the pivot of the first slice that has one, from the frame's top left.
    pub pivots: Vec<Option<Point>>,
}

impl SpriteArt {
    /// Decodes an Aseprite file. Any other picture becomes one frame with no marks. `path` only
    /// names the file in an error.
    ///
    /// # Errors
    /// As [`decode_sprite_sheet`]. A JSON sheet needs [`load_from`](Self::load_from).
    pub fn decode(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(path.as_ref(), bytes, HitLayers::Shapes)
    }

    /// Loads what [`decode`](Self::decode) takes, or Aseprite's JSON sheet with the picture that
    /// it names.
    ///
    /// # Errors
    /// If a file is missing, damaged or past a limit.
    pub fn load_from(source: &dyn Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, mut files) = (tidy(path.as_ref()), Files::new(source, false));
        let bytes = files.read(&path)?.ok_or_else(|| no_such_file(source, &path))?;
        Self::read(&path, &bytes, Strip::default(), HitLayers::Shapes, &mut files)
    }

    fn from_bytes(path: &Path, bytes: &[u8], hit_layers: HitLayers) -> Result<Self, Error> {
        if json_text(path, bytes).is_some() {
            let error = Error::new(path, "a JSON sheet does not hold its own picture");
            return Err(error.with_fix("load it with `SpriteArt::load_from`"));
        }
        Self::read(
            path,
            bytes,
            Strip::default(),
            hit_layers,
            &mut Files::new(&Memory::new(), false),
        )
    }

    /// Any kind of sprite. `files` finds the picture of a JSON sheet.
    pub(crate) fn read(
        path: &Path,
        bytes: &[u8],
        strip: Strip,
        hit_layers: HitLayers,
        files: &mut Files,
    ) -> Result<Self, Error> {
        if aseprite::is_aseprite(bytes) {
            return Self::of_aseprite(bytes, hit_layers).map_err(|fault| unreadable(path, &fault));
        }
        let Some(text) = json_text(path, bytes) else {
            return cut(path, bytes, strip).map(Self::unmarked);
        };
        let document = Document::parse(path, &text)?;
        let root = document.root();
        let frames = json_sheet::frames(root, strip.each, files)?;
        let tags = json_sheet::tags(root, frames.len())?;
        let slices =
            if hit_layers == HitLayers::Shapes { json_sheet::slices(root)? } else { Vec::new() };
        let art =
            tagged(frames, &tags).and_then(|sheet| Self::unmarked(sheet).with_slices(&slices));
        art.map_err(|cause| root.error(cause))
    }

    pub(crate) fn unmarked(sheet: SpriteSheet) -> Self {
        Self { pivots: vec![None; sheet.frames().len()], sheet, hitboxes: None, hurtboxes: None }
    }

    fn of_aseprite(bytes: &[u8], hit_layers: HitLayers) -> Result<Self, Fault> {
        let sprite = aseprite::read(bytes)?;
        let indices = 0..sprite.frames.len();
        if u64::from(sprite.width * sprite.height) * 32 * indices.len() as u64
            > limits::DERIVED_BITS
        {
            return Err(limits::TOO_MANY_FRAMES.into());
        }
        sprite.check_work(indices.clone())?;
        let frames = sprite.frames.iter().enumerate().map(|(index, frame)| {
            let image = sprite.draw(index, hit_layers)?.to_image();
            Ok((image, Duration::from_millis(frame.milliseconds.into())))
        });
        let mut art = Self::unmarked(tagged(frames.collect::<Result<_, Fault>>()?, &sprite.tags)?);
        if hit_layers == HitLayers::Drawn {
            return Ok(art);
        }
        let masks = |shape| {
            let has_layer = sprite.layers.iter().any(|layer| layer.hit_shape == Some(shape));
            let masks = indices.clone().map(|frame| sprite.hit_mask(frame, shape));
            has_layer.then(|| masks.collect::<Result<Vec<_>, _>>()).transpose()
        };
        (art.hitboxes, art.hurtboxes) = (masks(HitShape::Hitbox)?, masks(HitShape::Hurtbox)?);
        Ok(art.with_slices(&sprite.slices()?)?)
    }

    fn with_slices(mut self, slices: &[Slice]) -> Result<Self, &'static str> {
        let sizes = || self.sheet.frames().iter().map(|(image, _)| image.size());
        hit_shapes::check_work(slices, sizes().len(), sizes().map(Size::area).sum())?;
        let empty = || sizes().map(|size| Mask::empty(size.w as u32, size.h as u32)).collect();
        for (shape, masks) in
            [(HitShape::Hitbox, &mut self.hitboxes), (HitShape::Hurtbox, &mut self.hurtboxes)]
        {
            if hit_shapes::has_shape(slices, shape) {
                for (frame, mask) in masks.get_or_insert_with(empty).iter_mut().enumerate() {
                    hit_shapes::fill(mask, slices, shape, frame);
                }
            }
        }
        self.pivots = (0..sizes().len()).map(|frame| hit_shapes::pivot(slices, frame)).collect();
        Ok(self)
    }
}

/// The text of a file that starts as JSON does, or is named so.
fn json_text(path: &Path, bytes: &[u8]) -> Option<String> {
    let start = clean_text(bytes[..bytes.len().min(64)].to_vec());
    let is_named = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("json"));
    (is_named || start.trim_start().starts_with('{')).then(|| clean_text(bytes.to_vec()))
}

fn tagged(frames: Vec<(Image, Duration)>, tags: &[Tag]) -> Result<SpriteSheet, &'static str> {
    if tags.len().saturating_mul(frames.len()) > limits::FRAME_MARKS {
        return Err("its tags times its frames are past the limit of 4 million");
    }
    let mut sheet = SpriteSheet::new(frames);
    tags.iter().for_each(|tag| tag.add_to(&mut sheet));
    Ok(sheet)
}

fn cut(path: &Path, bytes: &[u8], strip: Strip) -> Result<SpriteSheet, Error> {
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
