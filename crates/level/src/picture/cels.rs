//! Draws one frame of an Aseprite file from the cels of its visible layers.

use super::aseprite::{Cel, Content, Layer, Sprite};
use super::{Fault, Pixels, blend};
use crate::inflate;
use crate::limits::{FILE_BYTES, check_sides};
use std::borrow::Cow;

/// A cel's pixels in the file's own colour depth, and the width of a row.
type Samples<'a> = (Cow<'a, [u8]>, usize);

impl Sprite<'_> {
    /// Refuses `frames` if they would unpack too much: a linked cel takes a few bytes in the file,
    /// however large it is.
    pub fn check_work(&self, frames: std::ops::Range<usize>) -> Result<(), Fault> {
        const MOST_PIXELS: u64 = 1 << 30;
        let cels = self.frames[frames].iter().flat_map(|frame| &frame.cels);
        let pixels = cels.map(|(&layer, cel)| {
            let set = self.layers.get(layer).and_then(|layer| self.tilesets.get(&layer.tileset));
            let set = set.filter(|_| matches!(cel.content, Content::Tiles { .. }));
            let (tile, tiles) = set.map_or((1, 0), |set| (set.width * set.height, set.count));
            ((cel.width * cel.height) as u64 + tiles as u64) * tile as u64
        });
        if pixels.fold(0, u64::saturating_add) > MOST_PIXELS {
            return Err("its cels come to more than the limit of 2^30 pixels".into());
        }
        Ok(())
    }

    pub fn draw(&self, frame: usize) -> Result<Pixels, Fault> {
        self.check_work(frame..frame + 1)?;
        let (width, height) = (self.width, self.height);
        let mut canvas = Pixels { width, height, rgba: vec![0; (width * height * 4) as usize] };
        let mut cels: Vec<_> = self.frames[frame].cels.iter().collect();
        cels.sort_by_key(|&(&layer, cel)| (layer as i64 + i64::from(cel.z_index), cel.z_index));
        for (&index, cel) in cels {
            let layer = self.layers.get(index).ok_or("a cel is on no layer")?;
            if layer.is_shown && cel.width * cel.height > 0 {
                self.paint(&mut canvas, layer, cel, &self.samples(layer, cel)?);
            }
        }
        Ok(canvas)
    }

    fn samples<'a>(&self, layer: &Layer, cel: &Cel<'a>) -> Result<Samples<'a>, Fault> {
        let size = cel.width * cel.height * self.bytes_per_pixel;
        Ok(match cel.content {
            Content::Raw => (cel.data.get(..size).ok_or("a cel is cut off")?.into(), cel.width),
            Content::Compressed => (inflate::zlib(cel.data, size)?.into(), cel.width),
            Content::Tiles { masks } => self.tile_samples(layer, cel, masks)?,
        })
    }

    fn tile_samples<'a>(
        &self,
        layer: &Layer,
        cel: &Cel,
        [id, flip_x, flip_y, diagonal]: [u32; 4],
    ) -> Result<Samples<'a>, Fault> {
        let set = self.tilesets.get(&layer.tileset).ok_or("its tileset is in another file")?;
        let (width, height) = (cel.width * set.width, cel.height * set.height);
        check_sides(width as u64, height as u64)?;
        let depth = self.bytes_per_pixel;
        let size = set.count.checked_mul(set.width * set.height * depth);
        let size = size.filter(|&size| size <= FILE_BYTES);
        let tiles = inflate::zlib(set.data, size.ok_or("a tileset is past the limit of 256 MiB")?)?;
        let cells = inflate::zlib(cel.data, cel.width * cel.height * 4)?;
        let clear = [if depth == 1 { self.transparent_index } else { 0 }; 4];
        let mut samples = Vec::with_capacity(width * height * depth);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let cell = cells.as_chunks().0[y / set.height * cel.width + x / set.width];
            let cell = u32::from_le_bytes(cell);
            let (u, v) = (x % set.width, y % set.height);
            let u = if cell & flip_x != 0 { set.width - 1 - u } else { u };
            let v = if cell & flip_y != 0 { set.height - 1 - v } else { v };
            let (u, v) = if cell & diagonal != 0 { (v, u) } else { (u, v) };
            let tile = (cell & id) as usize;
            if tile < set.count && u < set.width && v < set.height {
                samples
                    .extend(&tiles[((tile * set.height + v) * set.width + u) * depth..][..depth]);
            } else {
                samples.extend(&clear[..depth]);
            }
        }
        Ok((samples.into(), width))
    }

    fn paint(&self, canvas: &mut Pixels, layer: &Layer, cel: &Cel, (samples, width): &Samples) {
        let opacity = blend::multiply(layer.opacity, cel.opacity);
        let targets = canvas.rgba.as_chunks_mut().0;
        let rows = (i32::from(cel.y)..).zip(samples.chunks_exact(width * self.bytes_per_pixel));
        for (y, row) in rows.filter(|&(y, _)| (0..self.height as i32).contains(&y)) {
            let pixels = (i32::from(cel.x)..).zip(row.chunks_exact(self.bytes_per_pixel));
            for (x, sample) in pixels.filter(|&(x, _)| (0..self.width as i32).contains(&x)) {
                let color = match *sample {
                    [index] if index == self.transparent_index && !layer.is_background => continue,
                    [index] => self.palette[usize::from(index)],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    [r, g, b, a] => [r, g, b, a],
                    _ => continue,
                };
                let target = &mut targets[(y * self.width as i32 + x) as usize];
                *target = blend::over(*target, color, opacity, layer.blend_mode);
            }
        }
    }
}
