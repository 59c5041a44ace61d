//! Font files, told apart by their content.

mod bitmap;
mod descriptor;
#[cfg(feature = "fonts")]
mod outline;
mod reduce;

use crate::error::{Error, Result};
use crate::files::Files;
use pixelpond_render::Face;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One entry of `font`.
#[derive(Clone)]
pub struct FontFile {
    /// Where it was read from.
    pub path: PathBuf,
    pub(crate) face: Arc<dyn Face>,
    /// In pixels to the em, if its glyphs are drawn from outlines.
    outline_size: Option<f32>,
}

/// What a designer may say of a font.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub size: Option<f32>,
    #[cfg_attr(not(feature = "fonts"), expect(dead_code, reason = "only outlines can be smooth"))]
    pub is_smooth: Option<bool>,
}

impl FontFile {
    pub(crate) fn read(
        path: PathBuf,
        bytes: Vec<u8>,
        style: Style,
        files: &mut Files,
    ) -> Result<Self> {
        let refused = |cause, fix| Err(unreadable(&path, cause).with_fix(fix));
        match &bytes[..] {
            [0, 1, 0, 0, ..]
            | [b'O', b'T', b'T', b'O', ..]
            | [b't', b'r', b'u', b'e', ..]
            | [b't', b't', b'c', b'f', ..] => Self::of_outlines(path, bytes, style),
            [b'w', b'O', b'F', ..] => refused("it is a web font", "use its .ttf or .otf"),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                refused("it is a Git LFS pointer", "run `git lfs pull`")
            }
            _ => {
                let face =
                    bitmap::Bitmaps::new(&path, &descriptor::read(&path, bytes)?, style, files)?;
                Ok(Self { outline_size: None, face: Arc::new(face), path })
            }
        }
    }

    #[cfg(feature = "fonts")]
    fn of_outlines(path: PathBuf, bytes: Vec<u8>, style: Style) -> Result<Self> {
        let face =
            outline::Outlines::new(bytes, style).map_err(|cause| unreadable(&path, cause))?;
        Ok(Self { outline_size: Some(face.size()), face: Arc::new(face), path })
    }

    #[cfg(not(feature = "fonts"))]
    fn of_outlines(path: PathBuf, _: Vec<u8>, _: Style) -> Result<Self> {
        Err(unreadable(&path, "this program was built without TTF and OTF fonts")
            .with_fix("turn on pixelpond's feature `fonts`, or use a BMFont"))
    }
}

fn unreadable(path: &Path, cause: impl fmt::Display) -> Error {
    Error::new(path, format!("the font cannot be read: {cause}"))
        .with_fix("get or export the file again")
}

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FontFile").field(&self.path).finish()
    }
}
