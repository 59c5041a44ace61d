//! The scene that every side draws, and pixelpond's way of drawing it.

use pixelpond_geom::{Flip, Point, Rect, Rng, Size};
use pixelpond_render::{
    Cell, Color, Frame, Image, Layer, Reflector, Scene, Sprite, Tile, TileLayer, TileSet,
};

use crate::lights::Lights;

pub const SPRITE: i32 = 32;
const TILE: i32 = 16;
const KINDS: u32 = 8;

/// The art, the view and the sprites in it.
pub struct Stage {
    pub view: Rect,
    soft: bool,
    /// Straight RGBA.
    pub pictures: Vec<Vec<u8>>,
    /// Which picture, and where on the screen.
    pub sprites: Vec<(usize, Point)>,
}

/// A textured disc. A soft one fades over the outer half of its radius.
fn disc(side: i32, soft: bool, kind: u32) -> impl Fn(i32, i32) -> Color {
    move |x, y| {
        let from_centre = f64::from(2 * x + 1 - side).hypot(f64::from(2 * y + 1 - side));
        let inside = 1.0 - from_centre / f64::from(side);
        let alpha = if soft { inside * 510.0 } else { inside.signum() * 255.0 };
        texture(x, y, kind).with_alpha(alpha as u8)
    }
}

fn texture(x: i32, y: i32, kind: u32) -> Color {
    Color::rgb((x * 7) as u8, (y * 7) as u8, (20 + kind * 29) as u8)
}

impl Stage {
    pub fn new(size: Size, soft: bool) -> Self {
        let picture = |kind| {
            let color = disc(SPRITE, soft, kind);
            (0..SPRITE * SPRITE)
                .flat_map(|i| <[u8; 4]>::from(color(i % SPRITE, i / SPRITE)))
                .collect()
        };
        let mut rng = Rng::new(1);
        let sprite = |i| {
            let place = Point::new(rng.range(0..size.w - SPRITE), rng.range(0..size.h - SPRITE));
            (i % KINDS as usize, place)
        };
        Self {
            // Off the tile grid, as a scrolling view mostly is.
            view: Rect::at(Point::new(37, 21), size),
            soft,
            pictures: (0..KINDS).map(picture).collect(),
            sprites: (0..1000).map(sprite).collect(),
        }
    }

    /// The screen row at which the water starts.
    pub fn surface(&self) -> i32 {
        self.view.h * 2 / 3
    }

    /// The three tile layers as one opaque picture, which the peers get to keep.
    pub fn flattened_tiles(&self) -> Vec<u8> {
        let mut frame = Frame::new(0, 0);
        self.tile_scene(self.level(1)).draw(self.view, &mut frame);
        frame.into_rgba()
    }

    fn level(&self, times_each_way: i32) -> Size {
        Size::new(self.view.w * 2 * times_each_way, self.view.h * 2 * times_each_way)
    }

    /// One full, opaque layer; one half full of opaque and shaped tiles; one a fifth full of shaped.
    fn tile_scene(&self, level: Size) -> Scene {
        let side = TILE as u32;
        let opaque = (0..KINDS).map(|kind| Image::from_fn(side, side, |x, y| texture(y, x, kind)));
        let shaped = (0..KINDS).map(|kind| Image::from_fn(side, side, disc(TILE, self.soft, kind)));
        let set: TileSet = opaque.chain(shaped).map(|image| Tile::new(image.unwrap())).collect();
        let area = Rect::new(0, 0, level.w / TILE, level.h / TILE);
        let mut scene = Scene::new();
        for (percent, numbers) in [(100, 0..8), (50, 0..16), (20, 8..16)] {
            let cell = |i: i32| {
                let mut rng =
                    Rng::new(((i / area.w) << 16 | (i % area.w)) as u64 * 101 + percent as u64);
                let cell = Cell::new(rng.range(numbers.clone()) as u32, Flip::NONE);
                if rng.chance(percent, 100) { cell } else { Cell::EMPTY }
            };
            let mut tiles = TileLayer::new(set.clone(), Size::new(TILE, TILE));
            tiles.set_cells(area, &(0..area.w * area.h).map(cell).collect::<Vec<_>>());
            scene.add_layer(Layer::tiles(tiles));
        }
        scene
    }
}

pub struct Ours<'a> {
    stage: &'a Stage,
    scene: Scene,
    images: Vec<Image>,
    lights: Option<Lights>,
    pub frame: Frame,
}

impl<'a> Ours<'a> {
    /// Every other screen of the level has a pool and 1,000 placed sprites of its own.
    pub fn new(stage: &'a Stage, times_each_way: i32, water: bool) -> Self {
        let side = SPRITE as u32;
        let image = |bytes: &Vec<u8>| Image::from_rgba(side, side, bytes).unwrap();
        let images: Vec<_> = stage.pictures.iter().map(image).collect();
        let mut scene = stage.tile_scene(stage.level(times_each_way));
        let (across, Rect { w, h, .. }) = (2 * times_each_way, stage.view);
        let mut placed = Vec::new();
        for screen in 0..across * across {
            let corner =
                stage.view.position() + Point::new(screen % across * w, screen / across * h);
            if water {
                let pool = Rect::from_edges(0, stage.surface(), w, h);
                scene.add_reflector(Reflector::water(pool.moved(corner)));
            }
            if screen > 0 {
                placed.extend(
                    stage.sprites.iter().map(|&(kind, at)| Sprite::new(&images[kind], corner + at)),
                );
            }
        }
        scene.add_layer(Layer::sprites(placed));
        Self { stage, scene, images, lights: None, frame: Frame::new(w, h) }
    }

    pub fn lit(stage: &'a Stage, times_each_way: i32) -> Self {
        let mut ours = Self::new(stage, times_each_way, true);
        ours.lights = Some(Lights::new(&mut ours.scene, stage.view, stage.level(times_each_way)));
        ours
    }

    /// All that a game does each frame: gives the sprites anew, and draws.
    pub fn draw(&mut self) {
        self.scene.tick += 1;
        self.scene.clear_sprites();
        for &(kind, at) in &self.stage.sprites {
            self.scene.sprite(&self.images[kind], self.stage.view.position() + at);
        }
        self.lights.iter().for_each(|lights| lights.add_to(&mut self.scene));
        self.scene.draw(self.stage.view, &mut self.frame);
    }
}
