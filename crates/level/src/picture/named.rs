//! The pictures that a level's files name or hold, each decoded once and as Tiled shows it.

use super::Pixels;
use crate::error::Result;
use crate::files::{Blame, Files, Found, resolve};
use pixelpond_render::Image;
use std::path::Path;

impl Files<'_> {
    /// A picture. None if it is missing and may be.
    pub fn image(&mut self, from: &Path, written: &str, blame: Blame) -> Result<Option<Image>> {
        let found = self.search_image(from, written, None, blame)?;
        self.needed(found)
    }

    /// A picture that may turn out not to be needed, with the colour `clear` made transparent.
    pub fn search_image(
        &mut self,
        from: &Path,
        written: &str,
        clear: Option<[u8; 3]>,
        blame: Blame,
    ) -> Result<Found<Image>> {
        let key = (resolve(from, written), clear);
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let image = match self.search_asset(from, written, "image", blame)? {
            Ok((path, bytes)) => Ok(decode_image(&path, &bytes, clear)?),
            Err(missing) => Err(missing),
        };
        self.images.insert(key, image.clone());
        Ok(image)
    }
}

pub(crate) fn decode_image(path: &Path, bytes: &[u8], clear: Option<[u8; 3]>) -> Result<Image> {
    let mut pixels = Pixels::decode(path, bytes)?;
    if let Some(clear) = clear {
        let colors = pixels.rgba.as_chunks_mut::<4>().0.iter_mut();
        colors.filter(|color| color[..3] == clear).for_each(|color| *color = [0; 4]);
    }
    pixels.rgba.as_chunks_mut().0.iter_mut().for_each(round_as_tiled);
    Ok(pixels.to_image())
}

/// Tiled's toolkit multiplies by alpha a little low, which shows where the product is just over a
/// half. Taking one from such a channel makes our exact rounding give the same byte.
fn round_as_tiled([channels @ .., alpha]: &mut [u8; 4]) {
    for channel in channels.iter_mut().filter(|_| !matches!(alpha, 0 | 255)) {
        let product = u32::from(*channel) * u32::from(*alpha);
        *channel -= u8::from((product + (product >> 8) + 128) >> 8 < (product + 127) / 255);
    }
}
