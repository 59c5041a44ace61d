//! One drawing of a scene: its things in order, painted onto any rectangle of the world.
//!
//! Each pixel depends only on its place in the world, never on the rectangle being painted. That
//! is what lets a reflector paint the scene again, and what makes every view agree with every other.

use pixelpond_geom::{Point, Rect, Vector};

use super::{Content, REACH, Scene, in_reach};
use crate::canvas::{Blender, Canvas, GATHER_PIXELS, Paint};
use crate::kernel::{Kernel, Pixel};
use crate::reflect;

const MAX_REFLECTION_DEPTH: u8 = 3;
const EVERYWHERE: Rect = Rect::new(-2 * REACH, -2 * REACH, i32::MAX, i32::MAX);

/// Variants are in drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Layer(u32),
    Sprite(u32),
    Block(u32),
    Reflector(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    z: i32,
    pub(super) item: Item,
    pub(super) bounds: Rect,
    reflects: bool,
}

/// Working memory that is kept between frames.
pub(crate) struct Scratch {
    pub gather: Vec<Pixel>,
    entries: Vec<Entry>,
    behind_holes: Vec<Pixel>,
    blocks: Vec<Vec<Pixel>>,
}

impl Default for Scratch {
    fn default() -> Self {
        let gather = vec![[0; 4]; GATHER_PIXELS];
        Self { gather, entries: Vec::new(), behind_holes: Vec::new(), blocks: Vec::new() }
    }
}

/// The working memory that is still free at some depth of reflection.
pub(crate) struct Spare<'a> {
    pub behind_holes: &'a mut Vec<Pixel>,
    /// Buffers of `reflect::BLOCK_PIXELS`: one for each depth still to come, and two to turn in.
    pub blocks: &'a mut [Vec<Pixel>],
}

#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub scene: &'a Scene,
    pub entries: &'a [Entry],
    pub kernel: Kernel,
    /// The centre of the real view, which places the parallax layers in reflections too.
    pub center: Point,
    /// The reflector for which this pass draws.
    seen_in: Option<u32>,
}

impl<'a> Pass<'a> {
    pub fn begin(
        scene: &'a Scene,
        content: Content,
        view: Rect,
        scratch: &'a mut Scratch,
    ) -> (Self, Spare<'a>, &'a mut [Pixel]) {
        let Scratch { gather, entries, behind_holes, blocks } = scratch;
        list(scene, content, entries);
        // Made now, not when water or a hole first scrolls into view, so later frames never allocate.
        behind_holes.clear();
        behind_holes.reserve(scene.holes.most_saved());
        let depth = usize::from(scene.reflection_depth.min(MAX_REFLECTION_DEPTH));
        let count =
            if scene.reflectors.is_empty() { 0 } else { depth + 1 + reflect::TURNING_BLOCKS };
        blocks.resize_with(count.max(blocks.len()), || vec![[0; 4]; reflect::BLOCK_PIXELS]);
        let pass = Self {
            scene,
            entries,
            kernel: Kernel::current(),
            center: view.center(),
            seen_in: None,
        };
        (pass, Spare { behind_holes, blocks: &mut blocks[..count] }, gather)
    }

    pub fn canvas<'b>(
        &self,
        pixels: &'b mut [Pixel],
        area: Rect,
        gather: &'b mut [Pixel],
    ) -> Canvas<'b> {
        Canvas::new(pixels, area, Blender::Premultiplied(self.kernel), gather)
    }

    pub fn draw(&self, entries: &[Entry], canvas: &mut Canvas<'_>, spare: &mut Spare<'_>) {
        let (scene, clip) = (self.scene, canvas.clip);
        if !in_reach(clip) {
            return;
        }
        for entry in entries {
            if !entry.bounds.overlaps(clip) || (self.seen_in.is_some() && !entry.reflects) {
                continue;
            }
            match entry.item {
                Item::Layer(index) => {
                    let layer = &scene.layers[index as usize];
                    let draw = |canvas: &mut Canvas<'_>| {
                        layer.draw(canvas, layer.shift(self.center), scene.tick)
                    };
                    match layer.diggable {
                        true => scene.holes.spare(canvas, spare.behind_holes, draw),
                        false => draw(canvas),
                    }
                }
                Item::Sprite(index) => {
                    scene.sprites[index as usize].draw(canvas, scene.tick, Paint::PLAIN)
                }
                Item::Block(index) => {
                    let block = &scene.blocks[index as usize];
                    canvas.fill(block.rect, Paint::PLAIN.with(block.color, block.blend));
                }
                Item::Reflector(index) if self.seen_in == Some(index) => {}
                Item::Reflector(index) => {
                    let inner = Self { seen_in: Some(index), ..*self };
                    reflect::draw(&scene.reflectors[index as usize], &inner, canvas, spare);
                }
            }
        }
    }
}

/// Fills `entries` with all that may be drawn, back to front.
fn list(scene: &Scene, content: Content, entries: &mut Vec<Entry>) {
    entries.clear();
    let entry = |item, z, bounds, reflects| Entry { z, item, bounds, reflects };
    for (index, layer) in (0..).zip(&scene.layers) {
        if layer.visible && (content == Content::Everything || layer.parallax == Vector::ONE) {
            entries.push(entry(
                Item::Layer(index),
                layer.z,
                layer.clip.unwrap_or(EVERYWHERE),
                layer.reflects,
            ));
        }
    }
    let sprites = scene.sprites.iter().zip(0..);
    entries.extend(
        sprites.map(|(it, index)| entry(Item::Sprite(index), it.z, it.bounds(), it.reflects)),
    );
    let blocks = scene.blocks.iter().zip(0..);
    entries.extend(blocks.map(|(it, index)| entry(Item::Block(index), it.z, it.rect, it.reflects)));
    let reflectors = scene.reflectors.iter().zip(0..);
    entries.extend(
        reflectors.map(|(it, index)| entry(Item::Reflector(index), it.z, it.reach(), it.reflects)),
    );
    // The keys are unique, and the stable sort would allocate.
    entries.sort_unstable_by_key(|entry| (entry.z, entry.item));
}
