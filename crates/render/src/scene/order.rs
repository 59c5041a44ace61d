//! The list of what a view may show, back to front.

use pixelpond_geom::{Rect, Vector};

use super::{Content, REACH, Scene, reflection};
use crate::Blend;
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

/// Where a thing stands to the light, which must not fall on a reflection a second time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// Behind every reflector.
    Behind,
    /// There too, but it adds light of its own.
    Shining,
    InFront,
}

impl Entry {
    #[inline]
    pub(super) fn blend(&self, scene: &Scene) -> Blend {
        match self.item {
            Item::Layer(index) => scene.layers[index as usize].blend,
            Item::Sprite(index) => scene.sprites.all()[index as usize].blend,
            Item::Block(index) => scene.blocks[index as usize].blend,
            Item::Reflector(_) => Blend::Normal,
        }
    }

    #[inline]
    fn tier(&self, scene: &Scene, first_reflector: i32) -> Tier {
        match self.item {
            _ if self.z > first_reflector => Tier::InFront,
            Item::Reflector(_) => Tier::InFront,
            Item::Sprite(_) | Item::Block(_) if self.blend(scene) == Blend::Add => Tier::Shining,
            _ => Tier::Behind,
        }
    }
}

#[derive(Default)]
pub(super) struct Order {
    pub entries: Vec<Entry>,
    /// Where the reflectors are among the entries.
    pub reflectors: Vec<usize>,
    /// All of the world that may show.
    pub seen: Rect,
    /// In the dark, how many of the first entries are lit together. Each of the others is lit as it
    /// is drawn.
    pub lit_together: usize,
}

impl Order {
    /// Lists what may show in `view`, directly or through reflectors.
    pub fn update(&mut self, scene: &Scene, content: Content, view: Rect) {
        self.seen = seen_from(scene, view);
        let (wanted, entries) =
            (Edges::of(self.seen.grown(reflection::FOAM_MARGIN, 0)), &mut self.entries);
        let (sprites, Scene { layers, blocks, reflectors, .. }) = (scene.sprites.all(), scene);
        // Room for everything, so that nothing allocates by coming into view.
        entries.clear();
        entries.reserve(layers.len() + sprites.len() + blocks.len() + reflectors.len());
        self.reflectors.clear();
        self.reflectors.reserve(reflectors.len());

        // What a window can slide is kept wherever it is.
        let mut add = |item, z, bounds, reflects, slides: bool| {
            let edges = Edges::of(bounds);
            if slides || edges.overlaps(wanted) {
                entries.push(Entry { z, item, edges, reflects });
            }
        };
        for (index, it) in (0..).zip(layers) {
            let slides = it.parallax != Vector::ONE;
            if it.visible && !it.only_exported && (content == Content::Everything || !slides) {
                add(Item::Layer(index), it.z, it.clip.unwrap_or(EVERYWHERE), it.reflects, slides);
            }
        }
        for (index, it) in (0..).zip(sprites) {
            add(Item::Sprite(index), it.z, it.bounds(), it.reflects, it.subpixel != Vector::ZERO);
        }
        for (index, it) in (0..).zip(blocks) {
            add(Item::Block(index), it.z, it.rect, it.reflects, false);
        }
        for (index, it) in (0..).zip(reflectors) {
            add(Item::Reflector(index), it.z, it.reach(), it.reflects, false);
        }
        // The keys are unique, and the stable sort would allocate.
        if scene.lighting.is_on() {
            let first_reflector = reflectors.iter().map(|it| it.z).min().unwrap_or(i32::MAX);
            let tier = |entry: &Entry| entry.tier(scene, first_reflector);
            entries.sort_unstable_by_key(|entry| (tier(entry), entry.z, entry.item));
            self.lit_together = entries.partition_point(|entry| tier(entry) == Tier::Behind);
        } else {
            entries.sort_unstable_by_key(|entry| (entry.z, entry.item));
        }
        let is_reflector = |place: &usize| matches!(entries[*place].item, Item::Reflector(_));
        self.reflectors.extend((0..entries.len()).filter(is_reflector));
    }
}

/// A rectangle around the view, a window's extra pixel, and all that reflectors bring into them.
fn seen_from(scene: &Scene, view: Rect) -> Rect {
    let mut seen = view.grown(1, 1);
    for _ in 0..=scene.depth() {
        let (area, edges) = (seen, Edges::of(seen));
        let near = scene.reflectors.iter().filter(|it| Edges::of(it.reach()).overlaps(edges));
        let shown = near.filter_map(|it| reflection::shown_in(it, area)?.intersection(EVERYWHERE));
        seen = shown.fold(area, Rect::union);
        if seen == area {
            break;
        }
    }
    seen
}
