//! Conversions from and to the `image` crate's pictures, behind the `image` feature.

use image::{DynamicImage, GenericImageView, GrayImage, Luma, RgbaImage};

use crate::{Mask, MaskError, PixelOptions};

/// Solid where alpha is above 20.
impl TryFrom<&RgbaImage> for Mask {
    type Error = MaskError;

    fn try_from(image: &RgbaImage) -> Result<Self, MaskError> {
        // With a stride, since an image may sit in a buffer that is longer than it needs.
        let stride = Some((image.width() as usize).saturating_mul(4));
        let options = PixelOptions { stride, ..PixelOptions::default() };
        Self::from_pixels(image.width(), image.height(), image.as_raw(), options)
    }
}

/// Solid where alpha, as 8 bits, is above 20. A picture with no alpha is solid all over.
impl TryFrom<&DynamicImage> for Mask {
    type Error = MaskError;

    fn try_from(image: &DynamicImage) -> Result<Self, MaskError> {
        let solid = |x, y| image.get_pixel(x as u32, y as u32)[3] > Self::DEFAULT_THRESHOLD;
        match image.as_rgba8() {
            Some(rgba) => rgba.try_into(),
            None => Self::try_from_fn(image.width(), image.height(), solid),
        }
    }
}

/// White where solid, and black where clear.
impl From<&Mask> for GrayImage {
    fn from(mask: &Mask) -> Self {
        let shade = |x, y| Luma([u8::MAX * u8::from(mask.get(x as i32, y as i32))]);
        Self::from_fn(mask.width(), mask.height(), shade)
    }
}
