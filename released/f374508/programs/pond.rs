//! Draws a pond at dusk into `pond.png`, or into the file named, at a tick of your choice:
//! `cargo run -p pixelpond-render --example pond -- pond.png 30`

use std::error::Error;
use std::fs::File;

use pixelpond_geom::{Angle, Fixed, Point, Rect, Vector};
use pixelpond_render::{
    Burst, Camera, Color, Frame, Image, Layer, Particles, Reflector, Repeat, Scene, TextStyle,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SURFACE: i32 = 118;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or("pond.png".into());
    let ticks = arguments.next().map_or(Ok(18), |text| text.parse())?;

    let mut scene = backdrop()?;
    scene.add_reflector(Reflector::water(Rect::new(64, SURFACE, 226, 62)));
    scene.waves.splash((232, SURFACE), 5, 0);
    let mut particles = Particles::default();
    particles.burst((232, SURFACE), &Burst::splash(Color::hex(0xe4faff)));
    for _ in 0..ticks {
        scene.tick += 1;
        particles.step();
    }

    for (x, y, w, h) in [(0, 96, 64, 84), (104, 98, 56, 8), (290, 72, 30, 108)] {
        scene.block(Rect::new(x, y, w, h), Color::hex(0x1d1b33));
        scene.block(Rect::new(x, y, w, 2), Color::hex(0x6fd0a0));
    }
    scene.block(Rect::new(226, 124, 12, 12), Color::hex(0xff6f6f));
    let eyes = |x, y| matches!((x, y), (5 | 8, 3..=5));
    let hero =
        Image::from_fn(10, 14, |x, y| Color::hex(if eyes(x, y) { 0x1d1b33 } else { 0xfff4e0 }))?;
    scene.sprite(&hero, (138, 84));
    particles.add_to(&mut scene);

    let mut camera = Camera::new((320, 180), Rect::new(0, 0, 640, 180));
    camera.follow((143, 81));
    let mut frame = Frame::new(320, 180);
    scene.draw(camera.view(), &mut frame);
    let style = TextStyle { shadow: Color::hex(0x1d1b33), ..TextStyle::default() };
    frame.text("← → to run, Space to jump", (6, 6), style);

    let mut encoder = png::Encoder::new(File::create(path)?, 320, 180);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&frame.to_rgba())?)
}

/// A sky, a sun and two ridges, each scrolling at its own speed.
fn backdrop() -> Result<Scene> {
    let mut scene = Scene::new();
    let mut add = |image: Image, repeat, offset, speed| {
        let mut layer = Layer::image(&image, repeat);
        (layer.z, layer.offset) = (-1, offset);
        layer.parallax = Vector::new(speed, Fixed::ONE);
        layer.parallax_origin = Point::new(160, 90);
        scene.add_layer(layer);
    };
    let sky = |_, y| Color::hex(0x34306a).lerp(Color::hex(0xff9e7a), Fixed::ratio(y, 104));
    add(Image::from_fn(1, 180, sky)?, Repeat::X, Point::ZERO, Fixed::ZERO);
    let disc = |x: i32, y: i32| (2 * x - 35).pow(2) + (2 * y - 35).pow(2) < 36 * 36;
    let sun = |x, y| if disc(x, y) { Color::hex(0xffe08a) } else { Color::CLEAR };
    add(Image::from_fn(36, 36, sun)?, Repeat::NONE, Point::new(176, 62), Fixed::ZERO);
    for (top, peaks, color, speed) in [(92, 3, 0xa8608a, 4), (106, 2, 0x553c6e, 2)] {
        let wave = |x: i32, count: i32| Angle::turns(x * count, 320).sin();
        let ridge = |x, y| match y > top + (wave(x, peaks) * 7 + wave(x + 40, 7) * 2).round() {
            true => Color::hex(color),
            false => Color::CLEAR,
        };
        add(Image::from_fn(320, 180, ridge)?, Repeat::X, Point::ZERO, Fixed::ratio(1, speed));
    }
    Ok(scene)
}
