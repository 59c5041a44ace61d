//! Seeded pictures and scenes that use every feature, and ways to compare frames.

use std::time::Duration;

use pixelpond_geom::{Angle, Fixed, Flip, Point, Rect, Rng, Size, Transform, Vector};
use pixelpond_mask::Mask;
use pixelpond_render::*;

/// Random scenes keep to this, more or less.
pub const WORLD: Rect = Rect::new(-90, -70, 260, 210);

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.range(0..choices.len() as i32) as usize]
}

pub fn color(rng: &mut Rng) -> Color {
    Color::from((rng.next_u64() as u32).to_le_bytes())
}

pub fn flip(rng: &mut Rng) -> Flip {
    Flip { horizontal: rng.chance(1, 2), vertical: rng.chance(1, 2), diagonal: rng.chance(1, 2) }
}

pub fn point(rng: &mut Rng) -> Point {
    Point::new(rng.range(WORLD.x..WORLD.right()), rng.range(WORLD.y..WORLD.bottom()))
}

pub fn rect(rng: &mut Rng, longest: i32) -> Rect {
    Rect::around(point(rng), Size::new(rng.range(1..longest), rng.range(1..longest)))
}

/// Opaque, one-bit or soft, and sometimes with a clear rim.
pub fn image(rng: &mut Rng, longest: i32) -> Image {
    let alphas = pick(rng, &[&[255][..], &[0, 255, 255], &[0, 30, 128, 240, 255]]);
    image_with(rng, longest, alphas)
}

pub fn image_with(rng: &mut Rng, longest: i32, alphas: &[u8]) -> Image {
    let (w, h, rim) = (rng.range(1..longest), rng.range(1..longest), rng.range(0..3));
    let pixel =
        |x, y| color(rng).with_alpha(if x < rim || y >= h - rim { 0 } else { pick(rng, alphas) });
    // Cut from a larger picture, so that its stride is not its width.
    let sheet = Image::from_fn(w as u32 + 3, h as u32, pixel).unwrap();
    sheet.sub_image(Rect::new(1, 0, w, h)).unwrap()
}

pub fn mask(rng: &mut Rng) -> Mask {
    let (w, h) = (rng.range(1..140), rng.range(1..90));
    Mask::from_fn(w as u32, h as u32, |x, y| x > 2 && y > 1 && (x / 9 + y / 5) % 4 != 0)
}

pub fn transform(rng: &mut Rng, size: Size) -> Transform {
    let scale = Vector::new(rng.fraction() * 5 - Fixed::from(2), rng.fraction() * 3);
    let angle = if rng.chance(1, 3) { Angle::ZERO } else { rng.angle() };
    Transform { flip: flip(rng), scale, ..Transform::rotation(angle, size) }
}

pub fn sprite(rng: &mut Rng) -> Sprite {
    let image = image(rng, 40);
    let mut sprite = Sprite::new(&image, point(rng));
    sprite.z = rng.range(-2..3);
    sprite.reflects = rng.chance(5, 6);
    match rng.range(0..6) {
        0 => sprite.transform = transform(rng, image.size()),
        1 => sprite.transform = flip(rng).into(),
        2 => sprite.tint = color(rng),
        3 => sprite.blend = Blend::Add,
        _ => {}
    }
    sprite
}

pub fn tiles(rng: &mut Rng) -> TileLayer {
    let tile = |_| {
        let frames: Vec<_> =
            (0..rng.range(1..3)).map(|_| (image(rng, 26), Duration::from_millis(50))).collect();
        let mut tile = Tile::animated(Animation::new(frames).unwrap());
        tile.offset = Point::new(rng.range(-9..9), rng.range(-9..9));
        tile
    };
    let set: TileSet = (0..5).map(tile).collect();
    let mut layer = TileLayer::new(set, Size::new(rng.range(7..20), rng.range(7..20)));
    let cells: Vec<_> =
        (0..30 * 30).map(|_| Cell::new(rng.range(0..12) as u32, flip(rng))).collect();
    layer.set_cells(Rect::new(-12, -11, 30, 30), &cells);
    use RenderOrder::*;
    layer.order = pick(rng, &[RightDown, RightUp, LeftDown, LeftUp]);
    layer
}

fn layer(rng: &mut Rng) -> Layer {
    let mut layer = match rng.range(0..6) {
        0 => Layer::image(
            &image(rng, 90),
            pick(rng, &[Repeat::NONE, Repeat::X, Repeat::Y, Repeat::BOTH]),
        ),
        1 => Layer::sprites((0..20).map(|_| sprite(rng))),
        2 => Layer::fill(color(rng)),
        _ => Layer::tiles(tiles(rng)),
    };
    layer.z = rng.range(-2..3);
    layer.offset = Point::new(rng.range(-20..20), rng.range(-20..20));
    (layer.reflects, layer.diggable) = (rng.chance(5, 6), rng.chance(1, 2));
    match rng.range(0..6) {
        0 => layer.opacity = rng.fraction(),
        1 => layer.tint = color(rng),
        2 => layer.clip = Some(rect(rng, 200)),
        3 => layer.parallax = Vector::new(rng.fraction() * 2, rng.fraction()),
        _ => {}
    }
    layer
}

fn reflector(rng: &mut Rng) -> Reflector {
    let (rect, side) =
        (rect(rng, 220), pick(rng, &[Side::Top, Side::Bottom, Side::Left, Side::Right]));
    let mut reflector = match rng.range(0..4) {
        0 => Reflector::floor(rect),
        1 => Reflector::mirror(rect, side),
        _ => Reflector::water(rect),
    };
    if rng.chance(1, 3) {
        reflector = reflector.shaped(mask(rng).at(rect.x, rect.y));
    }
    if rng.chance(1, 2) {
        reflector.squash = rng.fraction() * rng.fraction() * 3;
        reflector.ripple = rng.fraction() * 20;
        reflector.fade = rng.range(-20..90);
        reflector.z = rng.range(-2..3);
    }
    reflector
}

pub fn scene(rng: &mut Rng) -> Scene {
    let mut scene = Scene::new();
    scene.background = color(rng).with_alpha(pick(rng, &[0, 255]));
    scene.tick = rng.range(100..1000) as u64;
    scene.reflection_depth = pick(rng, &[0, 1, 1, 2]);
    for _ in 0..3 {
        scene.add_layer(layer(rng));
        let reflector = reflector(rng);
        let at = reflector.rect.position() + Point::new(rng.range(0..60), 0);
        scene.waves.splash(at, rng.range(0..12), scene.tick - rng.range(0..60) as u64);
        scene.add_reflector(reflector);
        scene.hole(mask(rng).at_point(point(rng)));
        scene.block(rect(rng, 40), color(rng));
    }
    scene.hole_rect(rect(rng, 30));
    for _ in 0..15 {
        scene.add_sprite(sprite(rng));
    }
    scene
}

pub fn drawn(scene: &Scene, view: impl Into<View>) -> Frame {
    let mut frame = Frame::new(0, 0);
    scene.draw(view, &mut frame);
    frame
}

/// The stored bytes of a pixel, which `Frame::get` would round.
pub fn raw(frame: &Frame, x: i32, y: i32) -> [u8; 4] {
    frame.pixels().as_chunks().0[(y * frame.size().w + x) as usize]
}

pub fn points(rect: impl Into<Rect>) -> impl Iterator<Item = (i32, i32)> {
    let rect = rect.into();
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y)))
}

pub fn solid(width: u32, height: u32, color: Color) -> Image {
    Image::from_fn(width, height, |_, _| color).unwrap()
}

pub const RED: Color = Color::hex(0xff0000);
pub const BLUE: Color = Color::hex(0x0000ff);

/// The same, in the dark.
pub fn lit_scene(rng: &mut Rng) -> Scene {
    let mut scene = scene(rng);
    (scene.lighting.ambient, scene.lighting.bands) = (color(rng), pick(rng, &[0, 0, 3]));
    scene.lighting.ground = Some(std::sync::Arc::new(mask(rng)));
    scene.occlude(mask(rng).at_point(point(rng)));
    for index in 0..6 {
        scene.occlude_rect(rect(rng, 30));
        let over_water =
            scene.reflectors().get(index).map(|it| it.rect.position() + Point::new(9, -20));
        scene
            .light(Light::new(over_water.unwrap_or(point(rng)), rng.range(0..90), color(rng)))
            .flicker = rng.fraction();
    }
    scene
}
