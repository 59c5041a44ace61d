//! Shows planes with the CPU, through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::Plane;
use crate::plane::{Layout, Placed};

pub(super) struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// One row of a plane, stretched to window pixels.
    row: Vec<u32>,
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        Ok(Self { surface, row: Vec::new() })
    }

    pub fn show(&mut self, layout: Layout, planes: &[Plane<'_>]) -> Result<(), SoftBufferError> {
        let side = |side: i32| NonZeroU32::new(side as u32).unwrap_or(NonZeroU32::MIN);
        self.surface.resize(side(layout.window.w), side(layout.window.h))?;
        let mut buffer = self.surface.buffer_mut()?;
        buffer.fill(0);
        for plane in layout.place(planes) {
            draw(plane, &mut buffer, layout.window.w as usize, &mut self.row);
        }
        buffer.present()
    }
}

/// Lays a plane over a window of `0x00RRGGBB` pixels.
fn draw(plane: Placed<'_>, window: &mut [u32], width: usize, row: &mut Vec<u32>) {
    let Placed { whole, visible, size, .. } = plane;
    let mut stretched = None;
    let (mut opaque, mut clear) = (false, false);
    for y in visible.y..visible.y + visible.h {
        let source_y = (i64::from(y - whole.y) * i64::from(size.h) / i64::from(whole.h)) as usize;
        if stretched.replace(source_y) != Some(source_y) {
            let source = &plane.pixels.as_chunks().0[source_y * size.w as usize..];
            let source = &source[..size.w as usize];
            opaque = source.iter().all(|pixel| pixel[3] == 255);
            clear = source.iter().all(|pixel| *pixel == [0; 4]);
            if !clear {
                stretch(source, plane, row);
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

/// Fills `row` with the visible window pixels of one row of the plane, as `0xAARRGGBB`.
fn stretch(source: &[[u8; 4]], plane: Placed<'_>, row: &mut Vec<u32>) {
    let (from, to) = (source.len() as u64, plane.whole.w as u64);
    let skipped = (plane.visible.x - plane.whole.x) as u64 * from;
    let (mut column, mut rest) = ((skipped / to) as usize, skipped % to);
    row.resize(plane.visible.w as usize, 0);
    for pixel in row {
        let [r, g, b, a] = source[column];
        *pixel = u32::from_be_bytes([a, r, g, b]);
        rest += from;
        while rest >= to {
            rest -= to;
            column += 1;
        }
    }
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

    /// What the shader does, a pixel at a time.
    fn reference(layout: Layout, planes: &[Plane<'_>], x: i32, y: i32) -> u32 {
        let mut color = [0_u8; 4];
        for Placed { pixels, size, whole, visible } in layout.place(planes) {
            if visible.contains((x, y).into()) {
                let at =
                    (y - whole.y) * size.h / whole.h * size.w + (x - whole.x) * size.w / whole.w;
                let over = &pixels[4 * at as usize..];
                for c in 0..3 {
                    let under = f64::from(color[c + 1]) * f64::from(255 - over[3]) / 255.0;
                    color[c + 1] = (f64::from(over[c]) + under).round() as u8;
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
            let layout = Layout::new(view, window);
            let mut drawn = vec![0; (window.w * window.h) as usize];
            for plane in layout.place(&planes) {
                draw(plane, &mut drawn, window.w as usize, &mut Vec::new());
            }
            for (at, &pixel) in (0..).zip(&drawn) {
                assert_eq!(pixel, reference(layout, &planes, at % window.w, at / window.w));
            }
        }
    }
}
