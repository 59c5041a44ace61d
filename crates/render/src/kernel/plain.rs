//! The blends one pixel at a time. Every vector path must give these bytes.

use super::{Blocks, Op, Pixel};

/// `a * b / 255`, to the nearest whole number.
#[inline]
pub(crate) fn scale(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline]
pub(crate) fn multiply(a: Pixel, b: Pixel) -> Pixel {
    [scale(a[0], b[0]), scale(a[1], b[1]), scale(a[2], b[2]), scale(a[3], b[3])]
}

#[inline]
pub(crate) fn add(a: Pixel, b: Pixel) -> Pixel {
    let sum = |i: usize| a[i].saturating_add(b[i]);
    [sum(0), sum(1), sum(2), sum(3)]
}

#[inline]
pub(crate) fn over(top: Pixel, under: Pixel) -> Pixel {
    add(top, multiply(under, [255 - top[3]; 4]))
}

pub(super) fn blit(op: Op, blocks: &mut Blocks<'_>) {
    match op {
        Op::Copy => each(blocks, |top, _| top),
        Op::Key => each(blocks, |top, under| if top[3] == 0 { under } else { top }),
        Op::Over => each(blocks, over),
        Op::Tinted(tint) => each(blocks, |top, under| over(multiply(top, tint), under)),
        Op::Add(tint) => each(blocks, |top, under| add(multiply(top, tint), under)),
        Op::Multiply => each(blocks, multiply),
        Op::Reflect { tint, body } => {
            each(blocks, |top, under| over(multiply(top, tint), over(body, under)));
        }
    }
}

#[inline]
pub(crate) fn each(blocks: &mut Blocks<'_>, blend: impl Fn(Pixel, Pixel) -> Pixel) {
    for row in 0..blocks.height {
        let target = &mut blocks.target[row * blocks.target_stride..][..blocks.width];
        let source = &blocks.source[row * blocks.source_stride..][..blocks.width];
        for (under, top) in target.iter_mut().zip(source) {
            *under = blend(*top, *under);
        }
    }
}
