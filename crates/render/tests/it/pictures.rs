//! Small scenes that must equal their stored pictures. After a change that is meant, run the tests
//! with `UPDATE_PICTURES=1`, and look at the new files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use pixelpond_geom::{Angle, Fixed, Flip, Rect, Size, Transform};
use pixelpond_mask::Mask;
use pixelpond_render::*;

use crate::random::drawn;

const INK: Color = Color::hex(0x1d1b33);

fn assert_pinned(name: &str, frame: &Frame) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    let Size { w, h } = frame.size();
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        let mut encoder = png::Encoder::new(File::create(&path).unwrap(), w as u32, h as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&frame.to_rgba()).unwrap();
    }
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
    let mut stored = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut stored).unwrap();
    assert!(stored == frame.to_rgba(), "{} differs", path.display());
}

/// It looks different under every flip.
fn flag() -> Image {
    let pixel = |x, y| match (x, y) {
        (0..2, _) => Color::hex(0xfff4e0),
        (_, 0..9) if x < 14 - y => Color::hex(0xff6f6f),
        _ => Color::CLEAR,
    };
    Image::from_fn(14, 20, pixel).unwrap()
}

fn stage() -> Scene {
    let mut scene = Scene::new();
    let sky = |_, y| Color::hex(0x3f7fd0).lerp(Color::hex(0xbfe6f4), Fixed::ratio(y, 48));
    scene.add_layer(Layer::image(&Image::from_fn(1, 80, sky).unwrap(), Repeat::X));
    scene.block(Rect::new(0, 40, 128, 40), INK);
    scene.sprite(&flag(), (30, 20));
    scene
}

#[test]
fn water() {
    let mut scene = stage();
    scene.clear_sprites();
    scene.block(Rect::new(0, 36, 44, 44), INK);
    scene.block(Rect::new(60, 26, 24, 6), INK);
    scene.sprite(&flag(), (66, 6));
    scene.add_reflector(Reflector::water(Rect::new(44, 40, 84, 40)));
    scene.waves.splash((102, 40), 5, 0);
    scene.tick = 16;
    assert_pinned("water", &drawn(&scene, Rect::new(0, 0, 128, 80)));
}

#[test]
fn mirror_over_a_polished_floor() {
    let mut scene = stage();
    let oval = Mask::from_ellipse(34, 32).unwrap();
    scene.add_reflector(Reflector::mirror(Rect::default(), Side::Left).shaped(oval.at(48, 7)));
    scene.add_reflector(Reflector::floor(Rect::new(0, 40, 128, 40)));
    assert_pinned("mirror", &drawn(&scene, Rect::new(0, 0, 128, 80)));
}

#[test]
fn sprites() {
    let (mut scene, flag) = (Scene::new(), flag());
    scene.background = INK;
    for (index, x) in (0..5).map(|index| (index, 4 + 25 * index)) {
        scene
            .sprite(&flag, (x, 4))
            .flip(Flip { horizontal: index == 4, ..Flip::quarter_turns(index) });
        scene.sprite(&flag, (x, 30)).transform =
            Transform::rotation(Angle::turns(index, 11), flag.size());
        let glow = scene.sprite(&flag, (30 + 5 * index, 56));
        (glow.blend, glow.tint) = (Blend::Add, Color::hex(0x40a0ff).with_alpha(150));
        scene.sprite(&flag, (80 + 5 * index, 56)).tint = Color::WHITE.with_alpha(100);
    }
    assert_pinned("sprites", &drawn(&scene, Rect::new(0, 0, 128, 80)));
}

#[test]
fn font() {
    let mut frame = Frame::new(216, 112);
    frame.clear(INK);
    let text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz 0123456789\n\
        !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n← ↑ → ↓ ◀ ▶ ★ ♥ ✓ × ° · • … 語\n\
        A quick brown fox jumps over the lazy dog.\nWait: 1 wrong move, and it's \"Game over\"!";
    frame.text(text, (4, 4), Color::hex(0xfff4e0));
    let (outline, shadow) = (Color::hex(0x553c6e), Color::hex(0xa8608a));
    frame.text(
        "Press Space",
        (108, 74),
        TextStyle { scale: 2, centered: true, outline, ..Color::WHITE.into() },
    );
    frame.text(
        "Best time 01:23.45",
        (108, 98),
        TextStyle { centered: true, shadow, ..Color::WHITE.into() },
    );
    assert_pinned("font", &frame);
}
