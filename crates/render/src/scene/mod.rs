//! Everything that there is to draw, in world coordinates.

mod order;
mod pass;
mod planes;
mod reflection;
mod scratch;
mod stages;

use pixelpond_geom::{Point, Rect};
use pixelpond_mask::Placed;

pub(crate) use self::pass::Pass;
pub use self::planes::{Plane, Planes};
pub(crate) use self::scratch::{Scratch, Spare};
use crate::canvas::{Blender, Canvas, GATHER_PIXELS};
use crate::image::checked_size;
use crate::sprite::SpriteList;
use crate::stencil::Stencil;
use crate::{
    Blend, Block, Color, Image, ImageError, Layer, Light, Lighting, Reflector, Sprite, Waves,
};

const MAX_REFLECTION_DEPTH: u8 = 3;
/// Views that start farther from the origin than this show only the background.
pub(crate) const REACH: i32 = 1 << 29;

pub(crate) fn in_reach(area: Rect) -> bool {
    area.x.unsigned_abs().max(area.y.unsigned_abs()) <= REACH as u32
}

/// How much of a scene to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// All of it.
    #[default]
    Everything,
    /// All but the parallax layers. Any view of this equals the same rectangle of a larger view.
    World,
}

/// Layers and reflectors, which last, and sprites, blocks, holes, lights and occluders, which are
/// given anew each frame. Clones share the layers' contents.
///
/// Things are drawn by rising `z`. At equal `z` the order is layers, sprites, blocks, reflectors,
/// each in the order added.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Behind everything. Clear at first.
    pub background: Color,
    /// The time that animations, ripples and waves show.
    pub tick: u64,
    /// The splashes on its water.
    pub waves: Waves,
    /// How many reflectors deep a reflector seen in another still reflects: 1 at first, at most 3.
    /// Deeper ones show only their own colour.
    pub reflection_depth: u8,
    /// How dark it is, and what casts shadows.
    pub lighting: Lighting,
    layers: Vec<Layer>,
    reflectors: Vec<Reflector>,
    sprites: SpriteList,
    blocks: Vec<Block>,
    holes: Stencil,
    lights: Vec<Light>,
    occluders: Stencil,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// A scene with nothing in it.
    pub fn new() -> Self {
        Self {
            background: Color::CLEAR,
            tick: 0,
            waves: Waves::default(),
            reflection_depth: 1,
            layers: Vec::new(),
            reflectors: Vec::new(),
            sprites: SpriteList::default(),
            blocks: Vec::new(),
            holes: Stencil::default(),
            lighting: Lighting::default(),
            lights: Vec::new(),
            occluders: Stencil::default(),
        }
    }

    fn depth(&self) -> usize {
        self.reflection_depth.min(MAX_REFLECTION_DEPTH).into()
    }

    /// Adds a layer, and returns its index in [`layers`](Self::layers).
    pub fn add_layer(&mut self, layer: Layer) -> usize {
        self.layers.push(layer);
        self.layers.len() - 1
    }

    /// Its layers, in the order added.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Its layers, to change or remove.
    pub fn layers_mut(&mut self) -> &mut Vec<Layer> {
        &mut self.layers
    }

    /// Adds a reflector, and returns its index in [`reflectors`](Self::reflectors).
    pub fn add_reflector(&mut self, reflector: Reflector) -> usize {
        self.reflectors.push(reflector);
        self.reflectors.len() - 1
    }

    /// Its reflectors, in the order added.
    pub fn reflectors(&self) -> &[Reflector] {
        &self.reflectors
    }

    /// Its reflectors, to move, change or remove.
    pub fn reflectors_mut(&mut self) -> &mut Vec<Reflector> {
        &mut self.reflectors
    }

    /// Removes the sprites, blocks, holes, lights and occluders, ready for the next frame's.
    pub fn clear_sprites(&mut self) {
        self.sprites.clear();
        self.blocks.clear();
        self.holes.clear();
        self.lights.clear();
        self.occluders.clear();
    }

    /// Adds `image` with its top left at `position`, and returns the sprite for you to adjust.
    #[inline]
    pub fn sprite(&mut self, image: &Image, position: impl Into<Point>) -> &mut Sprite {
        self.sprites.push_image(image, position.into())
    }

    /// Adds a sprite that you have made.
    #[inline]
    pub fn add_sprite(&mut self, sprite: Sprite) -> &mut Sprite {
        self.sprites.push(sprite)
    }

    /// The sprites added since they were last cleared.
    pub fn sprites_mut(&mut self) -> &mut [Sprite] {
        self.sprites.all_mut()
    }

    /// Adds a box of one colour, and returns it for you to adjust.
    pub fn block(&mut self, rect: Rect, color: Color) -> &mut Block {
        self.blocks.push_mut(Block { rect, color, z: 0, blend: Blend::Normal, reflects: true })
    }

    /// Cuts a mask from every [diggable](Layer::diggable) layer, until the sprites are cleared.
    pub fn hole(&mut self, hole: Placed<'_>) {
        self.holes.add(hole);
    }

    /// As [`hole`](Self::hole), for a whole rectangle.
    pub fn hole_rect(&mut self, rect: Rect) {
        self.holes.add_rect(rect);
    }

    /// Adds a light, until the sprites are cleared. It shows only where the
    /// [`lighting`](Self::lighting) is dark.
    #[inline]
    pub fn light(&mut self, light: Light) -> &mut Light {
        self.lights.push_mut(light)
    }

    /// Has a mask cast shadows, until the sprites are cleared: for what moves.
    pub fn occlude(&mut self, shape: Placed<'_>) {
        self.occluders.add(shape);
    }

    /// As [`occlude`](Self::occlude), for a whole rectangle.
    pub fn occlude_rect(&mut self, rect: Rect) {
        self.occluders.add_rect(rect);
    }

    /// The visible tile layers in `rect` as a level editor exports them: rows of straight RGBA on
    /// transparency, with no parallax and nothing else.
    ///
    /// This is slower than [`draw`](Self::draw), and keeps the colour of faint pixels, which a
    /// premultiplied frame rounds away.
    pub fn tiles_to_rgba(&self, rect: Rect) -> Result<Vec<u8>, ImageError> {
        let size = checked_size(rect.w.max(0) as u32, rect.h.max(0) as u32)?;
        let mut pixels = vec![[0; 4]; size.area() as usize];
        let mut gather = vec![[0; 4]; GATHER_PIXELS];
        let mut canvas = Canvas::new(&mut pixels, rect, Blender::Straight, &mut gather);
        let shown = |layer: &&Layer| layer.visible && layer.exported && in_reach(rect);
        let mut layers: Vec<_> = self.layers.iter().filter(shown).collect();
        layers.sort_by_key(|layer| layer.z);
        for layer in layers {
            layer.draw(&mut canvas, layer.shift(layer.parallax_origin), self.tick);
        }
        Ok(pixels.into_flattened())
    }
}
