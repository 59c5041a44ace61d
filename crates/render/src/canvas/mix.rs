//! The blend modes that mix a colour with the one behind it, one pixel at a time.

use crate::kernel::{Blocks, Pixel, plain};
use crate::{Blend, Color};

/// Multiplies the source by `tint`, and mixes it into the target.
pub(super) fn blit(blend: Blend, tint: Pixel, blocks: &mut Blocks<'_>) {
    plain::each(blocks, |top, under| pixel(blend, plain::multiply(top, tint), under));
}

/// The mixed colour shows where both are opaque, and each one's own where the other is clear.
pub(super) fn pixel(blend: Blend, top: Pixel, under: Pixel) -> Pixel {
    if top[3] == 0 {
        return under;
    }
    let [front, back] =
        [top, under].map(|pixel| <[u8; 4]>::from(Color::from_premultiplied(pixel)).map(i32::from));
    let (front_alpha, back_alpha) = (i32::from(top[3]), i32::from(under[3]));
    let shown = |i: usize| {
        let apart =
            i32::from(top[i]) * (255 - back_alpha) + i32::from(under[i]) * (255 - front_alpha);
        let mixed = channel(blend, back[i], front[i]).clamp(0, 255);
        divided(apart * 255 + mixed * front_alpha * back_alpha, 255 * 255).min(255) as u8
    };
    [shown(0), shown(1), shown(2), plain::over(top, under)[3]]
}

/// Of straight channels, from 0 to 255.
fn channel(blend: Blend, back: i32, front: i32) -> i32 {
    let multiply = |a: i32, b: i32| divided(a * b, 255);
    let screen = |a: i32, b: i32| a + b - multiply(a, b);
    let hard_light = |a, b: i32| if b < 128 { multiply(a, 2 * b) } else { screen(a, 2 * b - 255) };
    let dodge = |a: i32, b: i32| match (a, b) {
        (0, _) => 0,
        (_, 255) => 255,
        _ => divided(a * 255, 255 - b),
    };
    match blend {
        Blend::Normal => front,
        Blend::Add => back + front,
        Blend::Multiply => multiply(back, front),
        Blend::Screen => screen(back, front),
        Blend::Overlay => hard_light(front, back),
        Blend::Darken => back.min(front),
        Blend::Lighten => back.max(front),
        Blend::ColorDodge => dodge(back, front),
        Blend::ColorBurn => 255 - dodge(255 - back, 255 - front),
        Blend::HardLight => hard_light(back, front),
        Blend::SoftLight => soft_light(back, front),
        Blend::Difference => (back - front).abs(),
        Blend::Exclusion => back + front - multiply(2 * back, front),
    }
}

fn soft_light(back: i32, front: i32) -> i32 {
    if front < 128 {
        return back - divided((255 - 2 * front) * back * (255 - back), 255 * 255);
    }
    let lightest = match back {
        ..64 => divided(((16 * back - 12 * 255) * back + 4 * 255 * 255) * back, 255 * 255),
        _ => divided((4 * back * 255).isqrt(), 2),
    };
    back + divided((2 * front - 255) * (lightest - back), 255)
}

/// To the nearest whole number. Neither is negative.
fn divided(a: i32, b: i32) -> i32 {
    (a + b / 2) / b
}
