use pixelpond_geom::{Fixed, Rect, Size, Vector};
use pixelpond_render::*;

use crate::random::{drawn, points, raw, solid};

type Formula = fn(f64, f64) -> f64;

fn hard_light(back: f64, front: f64) -> f64 {
    if front <= 0.5 { 2.0 * back * front } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - front) }
}

fn soft_light(back: f64, front: f64) -> f64 {
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightest - back }
}

const FORMULAS: [(Blend, Formula); 12] = [
    (Blend::Add, |b, f| b + f),
    (Blend::Multiply, |b, f| b * f),
    (Blend::Screen, |b, f| b + f - b * f),
    (Blend::Overlay, |b, f| hard_light(f, b)),
    (Blend::Darken, f64::min),
    (Blend::Lighten, f64::max),
    (Blend::ColorDodge, |b, f| if b == 0.0 { 0.0 } else { b / (1.0 - f) }),
    (Blend::ColorBurn, |b, f| if b == 1.0 { 1.0 } else { 1.0 - (1.0 - b) / f }),
    (Blend::HardLight, hard_light),
    (Blend::SoftLight, soft_light),
    (Blend::Difference, |b, f| (b - f).abs()),
    (Blend::Exclusion, |b, f| b + f - 2.0 * b * f),
];

fn stacked(back: &Image, front: &Image, blend: Blend) -> Scene {
    let mut scene = Scene::new();
    for (image, blend) in [(back, Blend::Normal), (front, blend)] {
        let mut layer = Layer::image(image, Repeat::BOTH);
        (layer.blend, layer.exported) = (blend, true);
        scene.add_layer(layer);
    }
    scene
}

#[test]
fn every_mode_follows_its_formula_for_every_pair_of_values() {
    let back = Image::from_fn(256, 1, |x, _| Color::rgb(x as u8, 0, 0)).unwrap();
    let front = Image::from_fn(1, 256, |_, y| Color::rgb(y as u8, 0, 0)).unwrap();
    let view = Rect::new(0, 0, 256, 256);
    for (blend, formula) in FORMULAS {
        let scene = stacked(&back, &front, blend);
        let frame = drawn(&scene, view);
        for (x, y) in points(view) {
            let exact = formula(f64::from(x) / 255.0, f64::from(y) / 255.0).clamp(0.0, 1.0) * 255.0;
            assert!(
                (f64::from(frame.get(x, y).r) - exact).abs() <= 1.0,
                "{blend:?} of {x} and {y}"
            );
        }
        assert!(scene.tiles_to_rgba(view).unwrap() == frame.into_rgba(), "{blend:?}");
    }
}

#[test]
fn a_mode_fades_with_the_front_and_is_normal_over_nothing() {
    let (front, view) = (solid(1, 1, Color::rgba(255, 0, 0, 102)), Rect::new(0, 0, 1, 1));
    let over =
        |back| raw(&drawn(&stacked(&solid(1, 1, back), &front, Blend::Multiply), view), 0, 0);
    assert_eq!(over(Color::rgb(200, 100, 0)), [200, 60, 0, 255]);
    assert_eq!(over(Color::CLEAR), [102, 0, 0, 102]);
}

#[test]
fn a_mode_mixes_with_a_parallax_layer_while_the_view_glides() {
    let [back, front] = [200, 51].map(|red| solid(1, 1, Color::rgb(red, 0, 0)));
    let mut scene = stacked(&back, &front, Blend::Multiply);
    scene.layers_mut()[0].parallax = Vector::ZERO;
    let mut view = View::from(Rect::from(Size::new(4, 4)));
    view.subpixel.x = Fixed::HALF;
    let mut planes = Planes::new();
    scene.draw_planes(view, &mut planes);
    assert_eq!(planes.iter().last().unwrap().pixels()[..4], [40, 0, 0, 255]);
}
