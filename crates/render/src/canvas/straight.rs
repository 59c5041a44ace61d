//! Blending into straight alpha, for pictures that must match a level editor's export.
//!
//! Eight premultiplied bits cannot hold the colour of a faint pixel: at an alpha of 10, a channel
//! has 11 values left. Editors keep straight colour and round once per blend, so this does too.

use super::{Paint, mix};
use crate::kernel::{Blocks, Pixel, plain};
use crate::{Blend, Color};

pub(super) fn blit(paint: Paint, mut blocks: Blocks<'_>) {
    plain::each(&mut blocks, |top, under| match paint.blend {
        _ if top[3] == 0 => under,
        Blend::Normal => over(tinted(top, paint.tint), paint.opacity, under),
        blend => {
            let top = plain::multiply(tinted(top, paint.tint), [paint.opacity; 4]);
            let under = Color::from(under).premultiplied();
            let both =
                if blend.mixes() { mix::pixel(blend, top, under) } else { plain::add(top, under) };
            Color::from_premultiplied(both).into()
        }
    });
}

/// Tiled multiplies a tile as if it lay on white, and then gives it its alpha back.
#[inline]
fn tinted(pixel: Pixel, tint: Color) -> Pixel {
    if tint.with_alpha(255) == Color::WHITE {
        return plain::multiply(pixel, [tint.a; 4]);
    }
    let on_white = plain::over(pixel, [255; 4]);
    let multiplied = plain::multiply(on_white, tint.with_alpha(255).into());
    plain::multiply(plain::multiply(multiplied, [pixel[3]; 4]), [tint.a; 4])
}

/// A premultiplied pixel over a straight one.
#[inline]
fn over(top: Pixel, opacity: u8, under: Pixel) -> Pixel {
    if top[3] & opacity == 255 {
        return top;
    }
    let (top, opacity) = (top.map(u64::from), u64::from(opacity));
    // Weights are out of 255 cubed.
    let under_weight = u64::from(under[3]) * (255 * 255 - top[3] * opacity);
    let alpha = top[3] * opacity * 255 + under_weight;
    if alpha == 0 {
        return [0; 4];
    }
    let channel = |i: usize| {
        let sum = top[i] * opacity * 255 * 255 + u64::from(under[i]) * under_weight;
        ((sum + alpha / 2) / alpha) as u8
    };
    [channel(0), channel(1), channel(2), ((alpha + 255 * 255 / 2) / (255 * 255)) as u8]
}
