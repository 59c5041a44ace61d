//! Colours as people write them, with straight alpha.

use pixelpond_geom::Fixed;

use crate::kernel::{Pixel, plain};

/// An sRGB colour. The alpha is straight: it is not multiplied into the other channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// 0 is clear and 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Draws nothing.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white. As a tint it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Each channel times that of `tint`, alpha included.
    pub fn tinted(self, tint: Self) -> Self {
        plain::multiply(self.into(), tint.into()).into()
    }

    /// The colour that is `t` of the way to `other`, for `t` from 0 to 1.
    pub fn lerp(self, other: Self, t: Fixed) -> Self {
        let t = t.clamp(Fixed::ZERO, Fixed::ONE).to_bits();
        let mix =
            |a: u8, b: u8| ((i64::from(a) * (65536 - t) + i64::from(b) * t + 32768) >> 16) as u8;
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    pub(crate) fn faded(self, alpha: u8) -> Self {
        self.with_alpha(plain::scale(self.a, alpha))
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> Pixel {
        plain::multiply([self.r, self.g, self.b, 255], [self.a; 4])
    }

    #[inline]
    pub(crate) fn from_premultiplied(pixel: Pixel) -> Self {
        // Added light can outshine its alpha. Straight colour can show that only as more alpha.
        let alpha = pixel.into_iter().fold(0, u8::max);
        if alpha == 0 || alpha == 255 {
            return Self::from(pixel).with_alpha(alpha);
        }
        let whole = u32::from(alpha);
        let [r, g, b, _] =
            pixel.map(|channel| ((u32::from(channel) * 255 + whole / 2) / whole) as u8);
        Self::rgba(r, g, b, alpha)
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<[u8; 3]> for Color {
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self::rgb(r, g, b)
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}
