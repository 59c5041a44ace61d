//! The list of all that a scene may draw, back to front.

use pixelpond_geom::{Rect, Vector};

use super::{Content, REACH, Scene};
use crate::area::Edges;

const EVERYWHERE: Rect = Rect::new(-2 * REACH, -2 * REACH, i32::MAX, i32::MAX);

/// A thing in a scene, by its index. The variants are in drawing order.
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
    pub(super) edges: Edges,
    pub(super) reflects: bool,
}

#[derive(Default)]
pub(super) struct Order {
    pub entries: Vec<Entry>,
    /// Where the reflectors are among the entries.
    pub reflectors: Vec<usize>,
}

impl Order {
    pub fn update(&mut self, scene: &Scene, content: Content) {
        let entry =
            |item, z, bounds, reflects| Entry { z, item, edges: Edges::of(bounds), reflects };
        let Scene { layers, sprites, blocks, reflectors, .. } = scene;
        let entries = &mut self.entries;
        entries.clear();
        for (index, layer) in (0..).zip(layers) {
            if layer.visible && (content == Content::Everything || layer.parallax == Vector::ONE) {
                let bounds = layer.clip.unwrap_or(EVERYWHERE);
                entries.push(entry(Item::Layer(index), layer.z, bounds, layer.reflects));
            }
        }
        for (index, it) in (0..).zip(sprites.all()) {
            entries.push(entry(Item::Sprite(index), it.z, it.bounds(), it.reflects));
        }
        for (index, it) in (0..).zip(blocks) {
            entries.push(entry(Item::Block(index), it.z, it.rect, it.reflects));
        }
        for (index, it) in (0..).zip(reflectors) {
            entries.push(entry(Item::Reflector(index), it.z, it.reach(), it.reflects));
        }
        // The keys are unique, and the stable sort would allocate.
        entries.sort_unstable_by_key(|entry| (entry.z, entry.item));
        let is_reflector = |place: &usize| matches!(entries[*place].item, Item::Reflector(_));
        self.reflectors.clear();
        self.reflectors
            .extend((0..entries.len()).rev().filter(is_reflector).take(reflectors.len()));
        self.reflectors.reverse();
    }
}
