//! Masks from Bevy's images and atlases.

use std::fmt;

use bevy::prelude::*;
use pixelpond::Mask;
use pixelpond::mask::MaskError;
use wgpu_types::TextureFormat;

/// Why an image gave no mask.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ImageMaskError {
    /// Its pixels are only on the GPU, or are compressed.
    Unreadable,
    /// This part of it was asked for, and is not wholly inside.
    Outside(URect),
    /// It is too large.
    Mask(MaskError),
}

impl fmt::Display for ImageMaskError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => f.write_str(
                "the image's pixels cannot be read. Load it uncompressed, with \
                 RenderAssetUsages::MAIN_WORLD",
            ),
            Self::Outside(URect { min, max }) => {
                write!(f, "the part from {min} to {max} is not inside the image. Check the layout")
            }
            Self::Mask(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ImageMaskError {}

/// The pixels of an image whose alpha is above 20 out of 255.
///
/// # Errors
/// If the image is compressed, too large, or no longer in the main world.
pub fn mask_from_image(image: &Image) -> Result<Mask, ImageMaskError> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};

    let (width, height) = (image.width(), image.height());
    let bytes = image.data.as_deref().ok_or(ImageMaskError::Unreadable)?;
    let mask = match image.texture_descriptor.format {
        Rgba8Unorm | Rgba8UnormSrgb | Bgra8Unorm | Bgra8UnormSrgb => {
            // Smaller copies and further layers follow the first picture.
            let first = bytes.get(..4 * width as usize * height as usize);
            Mask::from_rgba(width, height, first.unwrap_or(bytes))
        }
        _ => {
            image.get_color_at(0, 0).map_err(|_| ImageMaskError::Unreadable)?;
            let threshold = f32::from(Mask::DEFAULT_THRESHOLD) / 255.0;
            Mask::try_from_fn(width, height, |x, y| {
                image.get_color_at(x as u32, y as u32).is_ok_and(|color| color.alpha() > threshold)
            })
        }
    };
    mask.map_err(ImageMaskError::Mask)
}

/// One mask for each of an atlas's frames, in its order.
///
/// # Errors
/// As [`mask_from_image`], and if a frame is not inside the image.
pub fn masks_from_atlas(
    image: &Image,
    layout: &TextureAtlasLayout,
) -> Result<Vec<Mask>, ImageMaskError> {
    let whole = mask_from_image(image)?;
    layout.textures.iter().map(|&frame| part(&whole, frame)).collect()
}

pub(crate) fn part(whole: &Mask, rect: URect) -> Result<Mask, ImageMaskError> {
    if rect.min.cmpgt(rect.max).any() || rect.max.x > whole.width() || rect.max.y > whole.height() {
        return Err(ImageMaskError::Outside(rect));
    }
    let IRect { min, max } = rect.as_irect();
    Ok(whole.cropped(pixelpond::Rect::from_edges(min.x, min.y, max.x, max.y)))
}
