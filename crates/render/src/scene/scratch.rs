//! The working memory of drawing, which is kept between frames.

use super::order::Order;
use super::{Scene, reflection};
use crate::canvas::GATHER_PIXELS;
use crate::kernel::Pixel;
use crate::light::{Lamps, LightMap};

pub(crate) struct Scratch {
    pub(super) order: Order,
    pub(super) lamps: Lamps,
    pub(super) light: LightMap,
    /// One for each thread, and at least one.
    pub desks: Vec<Desk>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (order, lamps, light) = Default::default();
        Self { order, lamps, light, desks: vec![Desk::default()] }
    }
}

/// What one thread draws with.
pub(crate) struct Desk {
    pub gather: Vec<Pixel>,
    behind_holes: Vec<Pixel>,
    blocks: Vec<Vec<Pixel>>,
    /// How many of those the scene needs.
    blocks_used: usize,
    light_maps: Vec<LightMap>,
}

impl Default for Desk {
    fn default() -> Self {
        let (behind_holes, blocks, light_maps) = Default::default();
        Self {
            gather: vec![[0; 4]; GATHER_PIXELS],
            behind_holes,
            blocks,
            blocks_used: 0,
            light_maps,
        }
    }
}

impl Desk {
    /// All is made now, not when water or a hole first scrolls into view, so later frames never allocate.
    pub(super) fn prepare(&mut self, scene: &Scene) {
        self.behind_holes.clear();
        self.behind_holes.reserve(scene.holes.most_saved());
        self.blocks_used = if scene.reflectors.is_empty() {
            0
        } else {
            scene.depth() + 1 + reflection::TURNING_BLOCKS
        };
        self.blocks.resize_with(self.blocks_used.max(self.blocks.len()), || {
            vec![[0; 4]; reflection::BLOCK_PIXELS]
        });
        self.light_maps.resize_with(
            if scene.lighting.is_on() { scene.depth() + 1 } else { 0 },
            LightMap::default,
        );
        self.light_maps.iter_mut().for_each(|map| map.reserve(reflection::BLOCK_PIXELS));
    }

    pub(super) fn lay_out(&mut self) -> (Spare<'_>, &mut [Pixel]) {
        let Self { gather, behind_holes, blocks, blocks_used, light_maps } = self;
        (Spare { behind_holes, blocks: &mut blocks[..*blocks_used], light_maps }, gather)
    }
}

/// The working memory that is still free at some depth of reflection.
pub(crate) struct Spare<'a> {
    pub behind_holes: &'a mut Vec<Pixel>,
    /// Buffers of `reflection::BLOCK_PIXELS`: one for each depth still to come, and two to turn in.
    pub blocks: &'a mut [Vec<Pixel>],
    /// For what lies outside the view: one for this depth, and one for each still to come.
    pub light_maps: &'a mut [LightMap],
}
