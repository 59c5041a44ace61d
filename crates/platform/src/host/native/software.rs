//! Shows planes with the CPU, through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::Plane;
use crate::plane::{Layout, Placed};

pub(super) struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// Two rows of a plane, stretched to window pixels.
    rows: [Vec<u32>; 2],
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        Ok(Self { surface, rows: Default::default() })
    }

    pub fn show(&mut self, layout: Layout, planes: &[Plane<'_>]) -> Result<(), SoftBufferError> {
        let side = |side: i32| NonZeroU32::new(side as u32).unwrap_or(NonZeroU32::MIN);
        self.surface.resize(side(layout.window.w), side(layout.window.h))?;
        let mut buffer = self.surface.buffer_mut()?;
        buffer.fill(0);
        for plane in layout.place(planes) {
            draw(plane, &mut buffer, layout.window.w as usize, &mut self.rows);
        }
        buffer.present()
    }
}

/// Lays a plane over a window of `0x00RRGGBB` pixels.
fn draw(plane: Placed<'_>, window: &mut [u32], width: usize, [row, next]: &mut [Vec<u32>; 2]) {
    let Placed { whole, visible, size, .. } = plane;
    let source = |y: usize| &plane.pixels.as_chunks().0[y * size.w as usize..][..size.w as usize];
    let mut stretched = None;
    let (mut opaque, mut clear) = (false, false);
    for (y, (source_y, share)) in
        (visible.y..visible.bottom()).zip(samples(visible.y - whole.y, size.h, whole.h))
    {
        if stretched.replace((source_y, share)) != Some((source_y, share)) {
            let mut pixels =
                [source(source_y), source(source_y + usize::from(share > 0))].into_iter().flatten();
            opaque = pixels.clone().all(|pixel| pixel[3] == 255);
            clear = pixels.all(|pixel| *pixel == [0; 4]);
            if !clear {
                stretch(source(source_y), plane, row);
            }
            if !clear && share > 0 {
                stretch(source(source_y + 1), plane, next);
                row.iter_mut()
                    .zip(&*next)
                    .for_each(|(pixel, &below)| *pixel = mix(*pixel, below, share));
            }
            if opaque {
                row.iter_mut().for_each(|pixel| *pixel &= 0xff_ffff);
            }
        }
        let target = &mut window[y as usize * width + visible.x as usize..][..visible.w as usize];
        if opaque {
            target.copy_from_slice(row);
        } else if !clear {
            let covered = target.iter_mut().zip(&*row).filter(|&(_, &over)| over != 0);
            covered.for_each(|(under, &over)| *under = blend(over, *under));
        }
    }
}

/// For each window pixel from `first` on, where `to` of them show `from` of the plane's: the one that
/// it shows, and the share of the next in 256ths.
fn samples(first: i32, from: i32, to: i32) -> impl Iterator<Item = (usize, u32)> {
    let (from, to) = (from as u64, to as u64);
    let (mut index, mut rest) = ((first as u64 * from / to) as usize, first as u64 * from % to);
    std::iter::repeat_with(move || {
        rest += from;
        let sample =
            (index, if from < to && rest > to { ((rest - to) * 256 / from) as u32 } else { 0 });
        while rest >= to {
            rest -= to;
            index += 1;
        }
        sample
    })
}

/// Fills `row` with the visible window pixels of one row of the plane, as `0xAARRGGBB`.
fn stretch(source: &[[u8; 4]], plane: Placed<'_>, row: &mut Vec<u32>) {
    let packed = |column: usize| u32::from_be_bytes(source[column]).rotate_right(8);
    row.resize(plane.visible.w as usize, 0);
    let columns = samples(plane.visible.x - plane.whole.x, plane.size.w, plane.whole.w);
    for (pixel, (column, share)) in row.iter_mut().zip(columns) {
        *pixel = if share == 0 {
            packed(column)
        } else {
            mix(packed(column), packed(column + 1), share)
        };
    }
}

/// With `share` 256ths of `b`.
fn mix(a: u32, b: u32, share: u32) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let pair = |shift: u32| {
        ((a >> shift & PAIR) * (256 - share) + (b >> shift & PAIR) * share + 0x0080_0080) >> 8
            & PAIR
    };
    pair(0) | pair(8) << 8
}

fn blend(over: u32, under: u32) -> u32 {
    let kept = 255 - (over >> 24);
    let channel = |shift: u32| {
        let product = (under >> shift & 255) * kept + 128;
        ((over >> shift & 255) + ((product + (product >> 8)) >> 8)).min(255) << shift
    };
    channel(16) | channel(8) | channel(0)
}

#[cfg(test)]
mod tests {
    use pixelpond_geom::{Fixed, Rng, Size, Vector};

    use super::*;
    use crate::Scaling;

    /// What the shader does, a pixel at a time.
    fn reference(layout: Layout, planes: &[Plane<'_>], x: i32, y: i32) -> u32 {
        let mut color = [0_u8; 4];
        for Placed { pixels, size, whole, visible } in layout.place(planes) {
            if visible.contains((x, y).into()) {
                // The pixel's edges, in the plane's pixels.
                let taps = |at: i32, from: i32, to: i32| {
                    let (first, end) = (at * from / to, f64::from((at + 1) * from) / f64::from(to));
                    let over = if from < to { (end - f64::from(first + 1)).max(0.0) } else { 0.0 };
                    let share = over * f64::from(to) / f64::from(from);
                    [(first, 1.0 - share), ((first + 1).min(from - 1), share)]
                };
                let over: [f64; 4] = std::array::from_fn(|c| {
                    let rows = taps(y - whole.y, size.h, whole.h).into_iter();
                    let each = rows.flat_map(|(row, down)| {
                        taps(x - whole.x, size.w, whole.w).map(|(column, across)| {
                            f64::from(pixels[4 * (row * size.w + column) as usize + c])
                                * across
                                * down
                        })
                    });
                    each.sum()
                });
                for c in 0..3 {
                    let under = f64::from(color[c + 1]) * (255.0 - over[3]) / 255.0;
                    color[c + 1] = (over[c] + under).round() as u8;
                }
            }
        }
        u32::from_be_bytes(color)
    }

    #[test]
    fn random_planes_equal_the_plain_reference() {
        let mut rng = Rng::new(7);
        let mut below = |limit: u64| (rng.next_u64() % limit) as i32;
        for _ in 0..500 {
            let [view, window, size] =
                [20, 60, 24].map(|most| Size::new(1 + below(most), 1 + below(most)));
            let alphas = [[255, 255], [0, 255], [0, 0], [90, 200]][below(4) as usize];
            let pixels: Vec<u8> = (0..size.w * size.h)
                .flat_map(|_| {
                    let alpha = alphas[below(2) as usize];
                    [below(alpha + 1), below(alpha + 1), below(alpha + 1), alpha as i32]
                        .map(|c| c as u8)
                })
                .collect();
            let [x, y] = [(); 2].map(|()| Fixed::from_bits(i64::from(below(1 << 20) - (1 << 19))));
            let plane = Plane::new(&pixels, size);
            let planes = [plane, plane.at(Vector { x, y }), plane.zoomed(1 + below(3))];
            let scaling = [Scaling::Whole, Scaling::Fit][below(2) as usize];
            let layout = Layout::new(view, window, scaling);
            let mut drawn = vec![0; (window.w * window.h) as usize];
            for plane in layout.place(&planes) {
                draw(plane, &mut drawn, window.w as usize, &mut Default::default());
            }
            for (at, &pixel) in (0..).zip(&drawn) {
                let wanted = reference(layout, &planes, at % window.w, at / window.w);
                let pairs = pixel.to_be_bytes().into_iter().zip(wanted.to_be_bytes());
                let furthest = pairs.map(|(a, b)| a.abs_diff(b)).max();
                assert!(
                    furthest <= Some(if scaling == Scaling::Fit { 5 } else { 0 }),
                    "{pixel:x}, not {wanted:x}"
                );
            }
        }
    }
}
