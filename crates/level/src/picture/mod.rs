//! Pictures from bytes: PNG, JPEG, GIF, BMP and Aseprite, told apart by their content.

mod aseprite;
mod blend;
mod bmp;
mod cels;
mod frames;
mod hit_shapes;
mod json_sheet;
mod named;
mod raster;
mod sheet;
mod tag;

pub(crate) use frames::frame_size;
pub(crate) use hit_shapes::HitLayers;
pub(crate) use named::decode_image;
pub(crate) use sheet::Strip;
pub use sheet::{SpriteArt, decode_sprite_sheet};

use crate::error::Error;
use pixelpond_render::Image;
use std::path::Path;

/// A decoded picture as its file holds it, before the renderer multiplies alpha in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pixels {
    /// The width, from 1 to 16,384.
    pub width: u32,
    /// The height, from 1 to 16,384.
    pub height: u32,
    /// Four bytes a pixel, row by row: red, green, blue and straight alpha.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// Decodes a PNG, JPEG, GIF, BMP or Aseprite file; of an animation, the first frame.
    /// `path` only names the file in an error.
    ///
    /// # Errors
    /// If the bytes are no such picture, are damaged, or a side is over 16,384 pixels.
    pub fn decode(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let decoded = match bytes {
            _ if is_png(bytes) => raster::png(bytes),
            [0xff, 0xd8, ..] => raster::jpeg(bytes),
            [b'G', b'I', b'F', b'8', ..] => raster::gif(bytes),
            [b'B', b'M', ..] => bmp::decode(bytes),
            _ if aseprite::is_aseprite(bytes) => aseprite::read(bytes).and_then(|sprite| {
                sprite.check_work(0..1)?;
                sprite.draw(0, HitLayers::Drawn)
            }),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                let error = Error::new(path, "this is a Git LFS pointer, not the picture itself");
                return Err(error.with_fix("run `git lfs pull`"));
            }
            [] => Err("the file is empty".into()),
            _ => Err("it is not a PNG, JPEG, GIF, BMP or Aseprite file".into()),
        };
        decoded.map_err(|fault| unreadable(path.as_ref(), &fault))
    }

    /// The picture as the renderer draws it.
    ///
    /// # Panics
    /// If the fields were changed so that they no longer agree.
    pub fn to_image(&self) -> Image {
        Image::from_rgba(self.width, self.height, &self.rgba).expect("sizes were checked")
    }
}

type Fault = Box<dyn std::error::Error>;

fn unreadable(path: &Path, fault: &Fault) -> Error {
    Error::new(path, format!("the picture cannot be read: {}", fault.to_string().trim()))
        .with_fix("export it again as a PNG of at most 16,384 pixels a side")
}

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}
