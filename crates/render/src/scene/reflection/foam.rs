//! Where bodies cut the surface of water.

use pixelpond_geom::Rect;

use super::BLOCK_LENGTH;
use crate::bits::bits_where;
use crate::canvas::GATHER_PIXELS;
use crate::kernel::Pixel;
use crate::scene::Pass;

/// How far foam reaches to each side of a body.
pub(in crate::scene) const FOAM_MARGIN: i32 = 3;
const LENGTH: usize = (BLOCK_LENGTH + 2 * FOAM_MARGIN) as usize;

/// The sprites on one line of a block.
pub(super) struct Bodies {
    pixels: [Pixel; LENGTH],
    area: Rect,
}

impl Bodies {
    pub fn on_line(pass: &Pass<'_>, block: Rect, y: i32) -> Self {
        let (mut pixels, area) =
            ([[0; 4]; LENGTH], Rect { y, h: 1, ..block }.grown(FOAM_MARGIN, 0));
        pass.draw_bodies(&mut pass.canvas(&mut pixels, area, &mut [[0; 4]; GATHER_PIXELS]));
        Self { pixels, area }
    }

    /// Which of the 64 pixels from `x` are at a body or beside one.
    pub fn foam(&self, x: i32) -> u64 {
        let bits = |x: i32| {
            let (start, end) = (
                x.clamp(self.area.x, self.area.right()),
                (x + 64).clamp(self.area.x, self.area.right()),
            );
            let pixels = &self.pixels[(start - self.area.x) as usize..(end - self.area.x) as usize];
            u128::from(bits_where(pixels, |it| it[3] >= 128).unbounded_shl((start - x) as u32))
        };
        let near = bits(x - FOAM_MARGIN) | bits(x - FOAM_MARGIN + 64) << 64;
        (0..=2 * FOAM_MARGIN).fold(0, |foam, by| foam | (near >> by) as u64)
    }
}
