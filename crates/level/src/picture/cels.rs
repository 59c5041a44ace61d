//! Draws one frame of an Aseprite file from the cels of its layers.

use super::aseprite::{Cel, Content, Frame, Layer, Sprite};
use super::hit_shapes::{HitLayers, HitShape};
use super::{Fault, Pixels, blend};
use crate::inflate;
use crate::limits::{DERIVED_BITS, FILE_BYTES, check_sides};
use pixelpond_mask::Mask;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// A cel's pixels in the file's own colour depth, and the width of a row.
type Samples<'a> = (Cow<'a, [u8]>, usize);

/// Up to this, a pixel is no part of a shape, as in [`Mask::from_rgba`].
const FAINTEST_ALPHA: u8 = 20;

struct Stacked<'a> {
    /// Where it lies among its neighbours, for each group around it and then for itself: the index
    /// of the layer plus the cel's z-index, and that z-index to break a tie.
    order: Vec<(i64, i16)>,
    layer: &'a Layer,
    cel: &'a Cel<'a>,
}

impl Sprite<'_> {
    /// Refuses `frames` if they would unpack too much: a linked cel takes a few bytes in the file,
    /// however large it is.
    pub fn check_work(&self, frames: std::ops::Range<usize>) -> Result<(), Fault> {
        const MOST_PIXELS: u64 = 1 << 30;
        let groups = self.layers.iter().filter_map(|layer| layer.group);
        let groups = groups.filter(|_| self.draws_groups_apart).collect::<BTreeSet<_>>().len();
        let group_pixels = groups as u64 * u64::from(self.width * self.height);
        if group_pixels.saturating_mul(32) > DERIVED_BITS {
            return Err("its groups come to more than the limit of 512 MiB".into());
        }
        let group_pixels = group_pixels * frames.len() as u64;
        let cels = self.frames[frames].iter().flat_map(|frame| &frame.cels);
        let pixels = cels.map(|(&layer, cel)| {
            let set = self.layers.get(layer).and_then(|layer| self.tilesets.get(&layer.tileset));
            let set = set.filter(|_| matches!(cel.content, Content::Tiles { .. }));
            let (tile, tiles) = set.map_or((1, 0), |set| (set.width * set.height, set.count));
            ((cel.width * cel.height) as u64 + tiles as u64) * tile as u64
        });
        if pixels.fold(group_pixels, u64::saturating_add) > MOST_PIXELS {
            return Err("its cels come to more than the limit of 2^30 pixels".into());
        }
        Ok(())
    }

    /// One frame, whose work has been [checked](Self::check_work).
    pub fn draw(&self, frame: usize, hit_layers: HitLayers) -> Result<Pixels, Fault> {
        let (frame, mut cels) = (&self.frames[frame], Vec::new());
        for (&index, cel) in &frame.cels {
            let layer = self.layer(index)?;
            if layer.is_shown && (layer.hit_shape.is_none() || hit_layers == HitLayers::Drawn) {
                let mut order = self.groups_around(layer);
                order.push((index as i64 + i64::from(cel.z_index), cel.z_index));
                cels.push(Stacked { order, layer, cel });
            }
        }
        cels.sort_by(|a, b| a.order.cmp(&b.order));
        let colors = self.draw_group(frame, &cels, 0)?;
        Ok(Pixels { width: self.width, height: self.height, rgba: colors.into_flattened() })
    }

    /// The pixels of the layers that are named for `shape`, whatever their visibility and opacity.
    pub fn hit_mask(&self, frame: usize, shape: HitShape) -> Result<Mask, Fault> {
        let (frame, mut mask) = (&self.frames[frame], Mask::empty(self.width, self.height));
        for (&index, cel) in &frame.cels {
            let layer = self.layer(index)?;
            if layer.hit_shape == Some(shape) {
                self.each_pixel(frame, layer, cel, |x, y, [.., alpha]| {
                    if alpha > FAINTEST_ALPHA {
                        mask.set(x, y, true);
                    }
                })?;
            }
        }
        Ok(mask)
    }

    fn layer(&self, index: usize) -> Result<&Layer, Fault> {
        Ok(self.layers.get(index).ok_or("a cel is on no layer")?)
    }

    /// The start of a [`Stacked::order`]: the groups that are drawn apart, outermost first.
    fn groups_around(&self, layer: &Layer) -> Vec<(i64, i16)> {
        let innermost = layer.group.filter(|_| self.draws_groups_apart);
        let groups = std::iter::successors(innermost, |&group| self.layers[group].group);
        let mut groups: Vec<_> = groups.map(|group| (group as i64, 0)).collect();
        groups.reverse();
        groups
    }

    /// `cels` are in order, and all inside the same `depth` groups.
    fn draw_group(
        &self,
        frame: &Frame,
        cels: &[Stacked],
        depth: usize,
    ) -> Result<Vec<[u8; 4]>, Fault> {
        let mut canvas = vec![[0; 4]; (self.width * self.height) as usize];
        for run in cels.chunk_by(|a, b| a.order[depth] == b.order[depth]) {
            let Stacked { order, layer, cel } = &run[0];
            if order.len() > depth + 1 {
                let group = &self.layers[order[depth].0 as usize];
                for (target, color) in
                    canvas.iter_mut().zip(self.draw_group(frame, run, depth + 1)?)
                {
                    *target = blend::over(*target, color, group.opacity, group.blend_mode);
                }
            } else {
                let opacity = blend::multiply(layer.opacity, cel.opacity);
                self.each_pixel(frame, layer, cel, |x, y, color| {
                    let target = &mut canvas[(y * self.width as i32 + x) as usize];
                    *target = blend::over(*target, color, opacity, layer.blend_mode);
                })?;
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

    /// Visits the pixels of `cel` that lie on the canvas.
    fn each_pixel(
        &self,
        frame: &Frame,
        layer: &Layer,
        cel: &Cel,
        mut visit: impl FnMut(i32, i32, [u8; 4]),
    ) -> Result<(), Fault> {
        if cel.width * cel.height == 0 {
            return Ok(());
        }
        let (samples, width) = self.samples(layer, cel)?;
        let rows = (i32::from(cel.y)..).zip(samples.chunks_exact(width * self.bytes_per_pixel));
        for (y, row) in rows.filter(|&(y, _)| (0..self.height as i32).contains(&y)) {
            let pixels = (i32::from(cel.x)..).zip(row.chunks_exact(self.bytes_per_pixel));
            for (x, sample) in pixels.filter(|&(x, _)| (0..self.width as i32).contains(&x)) {
                let color = match *sample {
                    [index] if index == self.transparent_index && !layer.is_background => continue,
                    [index] => frame.palette[usize::from(index)],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    [r, g, b, a] => [r, g, b, a],
                    _ => continue,
                };
                visit(x, y, color);
            }
        }
        Ok(())
    }
}
