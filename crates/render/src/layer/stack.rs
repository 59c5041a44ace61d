//! Tile layers that lie on one grid, drawn together, so that nothing is drawn under an opaque tile.

use pixelpond_geom::{Fixed, Point, Rect, Size};

use super::tiles::{Painter, SIDE};
use super::{Cell, Layer, TileLayer};
use crate::bits::{bit_range, bits_where, runs, set_bits};
use crate::canvas::{Canvas, Paint};
use crate::{Blend, Color};

const MOST_LAYERS: usize = 4;

/// Back to front.
pub(crate) struct Stack<'a> {
    layers: [&'a TileLayer; MOST_LAYERS],
    count: usize,
    shift: Point,
}

impl<'a> Stack<'a> {
    /// As many of the first `layers` as can be drawn together, for a view with this `center`.
    pub fn of(layers: impl Iterator<Item = &'a Layer>, center: Point) -> Option<Self> {
        let plain = |layer: &'a Layer| {
            let is_plain = layer.opacity >= Fixed::ONE
                && layer.tint == Color::WHITE
                && layer.blend == Blend::Normal;
            let tiles = layer
                .tile_layer()
                .filter(|it| is_plain && layer.clip.is_none() && it.keeps_to_cells())?;
            Some((tiles, layer.shift(center)))
        };
        let mut layers = layers.map_while(plain).take(MOST_LAYERS);
        let (first, shift) = layers.next()?;
        let mut stack = Self { layers: [first; MOST_LAYERS], count: 1, shift };
        for (tiles, _) in
            layers.take_while(|it| (it.0.cell_size(), it.1) == (first.cell_size(), shift))
        {
            stack.layers[stack.count] = tiles;
            stack.count += 1;
        }
        Some(stack)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// With a colour `under` them, it first clears to that all that they leave open.
    pub fn draw(&self, canvas: &mut Canvas<'_>, under: Option<Color>, tick: u64) {
        let Some(canvas) = &mut canvas.within(canvas.clip, self.shift) else { return };
        let (Size { w, h }, clip) = (self.layers[0].cell_size(), canvas.clip);
        let (left, right) = (clip.x.div_euclid(w), (clip.right() - 1).div_euclid(w) + 1);
        let mut painters = self.layers.map(|layer| Painter::new(layer, tick, Paint::PLAIN));
        for row in clip.y.div_euclid(h)..=(clip.bottom() - 1).div_euclid(h) {
            let mut lines = self.layers.map(|layer| layer.lines(row, left).peekable());
            for first in (left - left.rem_euclid(SIDE)..right).step_by(SIDE as usize) {
                let mut open = bit_range(left - first..(right - first).min(SIDE));
                let mut shown = [(0, &[Cell::EMPTY; SIDE as usize]); MOST_LAYERS];
                for index in (0..self.count).rev() {
                    let Some((_, line)) = lines[index].next_if(|it| it.0 == first) else {
                        continue;
                    };
                    shown[index] = (open & bits_where(line, |&cell| cell != Cell::EMPTY), line);
                    for bit in set_bits(shown[index].0) {
                        open ^= u64::from(painters[index].hides(line[bit])) << bit;
                    }
                }
                for (color, run) in
                    under.into_iter().flat_map(|color| runs(open).map(move |run| (color, run)))
                {
                    let edge = |cell: i32, side: i32| cell.saturating_mul(side);
                    let rect = Rect::from_edges(
                        edge(first + run.start, w).max(clip.x),
                        edge(row, h).max(clip.y),
                        edge(first + run.end, w).min(clip.right()),
                        edge(row + 1, h).min(clip.bottom()),
                    );
                    canvas.clear_part(rect, color);
                }
                for (painter, (bits, line)) in painters.iter_mut().zip(shown) {
                    set_bits(bits)
                        .for_each(|bit| painter.draw(canvas, line[bit], first + bit as i32, row));
                }
            }
        }
    }
}
