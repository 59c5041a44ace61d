//! The parts of a scene that last: tiles, backdrops and placed sprites.

mod backdrop;
mod placed;
mod stack;
mod tile_set;
mod tiles;

use std::sync::Arc;

use pixelpond_geom::{Fixed, Point, Rect, Vector};

use self::backdrop::Backdrop;
pub use self::backdrop::Repeat;
use self::placed::PlacedSprites;
pub(crate) use self::stack::Stack;
pub use self::tile_set::{Cell, Tile, TileSet};
pub use self::tiles::{RenderOrder, TileLayer};
use crate::canvas::{Canvas, Paint};
use crate::{Blend, Color, Image, Sprite};

/// No layer is moved farther than this, which keeps moved coordinates inside `i32`.
const FARTHEST_SHIFT: i32 = 1 << 30;

#[derive(Clone, Debug)]
enum Contents {
    Tiles(Arc<TileLayer>),
    Backdrop(Backdrop),
    Sprites(Arc<PlacedSprites>),
    Fill(Color),
}

/// Something large that is drawn as one, and how. Clones share the contents.
///
/// ```
/// use pixelpond_geom::{Fixed, Vector};
/// use pixelpond_render::{Color, Image, Layer, Repeat, Scene};
///
/// let ridge = Image::from_fn(64, 32, |x, y| Color::BLACK.with_alpha(if y > x % 16 { 90 } else { 0 }))?;
/// let mut hills = Layer::image(&ridge, Repeat::X);
/// hills.z = -10;
/// hills.parallax = Vector::new(Fixed::HALF, Fixed::ONE);
/// Scene::new().add_layer(hills);
/// # Ok::<(), pixelpond_render::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    contents: Contents,
    /// Higher is in front. At equal `z`, later layers cover earlier ones.
    pub z: i32,
    /// Moves the contents, in pixels.
    pub offset: Point,
    /// From 0 to 1.
    pub opacity: Fixed,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// How fast it scrolls: 1 is fixed to the world, 0 is fixed to the screen.
    pub parallax: Vector,
    /// With the centre of the view here, parallax moves the layer by nothing, as in Tiled.
    pub parallax_origin: Point,
    /// Whether it is drawn at all.
    pub visible: bool,
    /// Whether reflectors show it.
    pub reflects: bool,
    /// Whether the scene's [holes](crate::Scene::hole) are cut from it.
    pub diggable: bool,
    /// If set, it shows only in this rectangle of the world.
    pub clip: Option<Rect>,
    /// Whether [`Scene::tiles_to_rgba`](crate::Scene::tiles_to_rgba) draws it. It starts true only
    /// for [`Layer::tiles`]; set it on a layer of sprites that are an editor's stacked tiles.
    pub exported: bool,
    /// Whether nothing else draws it: for the plain copy of a layer that is shown scaled.
    pub only_exported: bool,
}

impl Layer {
    /// A grid of tiles.
    pub fn tiles(tiles: impl Into<Arc<TileLayer>>) -> Self {
        Self { exported: true, ..Self::of(Contents::Tiles(tiles.into())) }
    }

    /// One picture with its top left at the offset, repeated without end if you wish.
    pub fn image(image: &Image, repeat: Repeat) -> Self {
        Self::of(Contents::Backdrop(Backdrop::new(image, repeat)))
    }

    /// Sprites that never move, drawn in the order given. Only those in view cost time. Their own
    /// `z`, `reflects` and `subpixel` are not used.
    pub fn sprites(sprites: impl IntoIterator<Item = Sprite>) -> Self {
        Self::of(Contents::Sprites(Arc::new(PlacedSprites::new(sprites.into_iter().collect()))))
    }

    /// One colour everywhere, or everywhere in its `clip`.
    pub fn fill(color: Color) -> Self {
        Self::of(Contents::Fill(color))
    }

    fn of(contents: Contents) -> Self {
        Self {
            contents,
            z: 0,
            offset: Point::ZERO,
            opacity: Fixed::ONE,
            tint: Color::WHITE,
            blend: Blend::Normal,
            parallax: Vector::ONE,
            parallax_origin: Point::ZERO,
            visible: true,
            reflects: true,
            diggable: false,
            clip: None,
            exported: false,
            only_exported: false,
        }
    }

    /// Its tiles, if it is a grid of them.
    pub fn tile_layer(&self) -> Option<&TileLayer> {
        match &self.contents {
            Contents::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// Its tiles, to change. They are copied first if a clone shares them.
    pub fn tile_layer_mut(&mut self) -> Option<&mut TileLayer> {
        match &mut self.contents {
            Contents::Tiles(tiles) => Some(Arc::make_mut(tiles)),
            _ => None,
        }
    }

    /// How far the contents are moved when the view's centre is at `center`.
    pub(crate) fn shift(&self, center: Point) -> Point {
        let away = center - self.parallax_origin;
        let lag = |away: i32, speed: Fixed| ((Fixed::ONE - speed) * away).floor();
        let shift =
            self.offset + Point::new(lag(away.x, self.parallax.x), lag(away.y, self.parallax.y));
        let [x, y] = [shift.x, shift.y].map(|at| at.clamp(-FARTHEST_SHIFT, FARTHEST_SHIFT));
        Point::new(x, y)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, shift: Point, tick: u64) {
        // Truncated in two steps, as Qt does for Tiled.
        let in_256ths = self.opacity.clamp(Fixed::ZERO, Fixed::ONE).to_bits() >> 8;
        let opacity = ((in_256ths * 255) >> 8) as u8;
        let paint = Paint { tint: self.tint, opacity, blend: self.blend };
        let Some(canvas) = &mut canvas.within(self.clip.unwrap_or(canvas.clip), shift) else {
            return;
        };
        match &self.contents {
            _ if opacity == 0 => {}
            Contents::Tiles(tiles) => tiles.draw(canvas, tick, paint),
            Contents::Backdrop(backdrop) => backdrop.draw(canvas, paint),
            Contents::Sprites(sprites) => sprites.draw(canvas, tick, paint),
            Contents::Fill(color) => canvas.fill(canvas.clip, paint.with(*color, Blend::Normal)),
        }
    }
}
