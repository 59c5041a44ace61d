use pixelpond_geom::{Fixed, Point, Rect, Rng, Size};
use pixelpond_render::*;

use crate::random::{self, BLUE, RED, WORLD, drawn, points, raw, solid};

#[test]
fn a_sprite_covers_exactly_its_transformed_mask_in_the_right_colours() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let (image, position) = (random::image_with(rng, 90, &[0, 255]), random::point(rng));
        let transform = match seed % 2 {
            0 => random::flip(rng).into(),
            _ => random::transform(rng, image.size()),
        };
        let mut scene = Scene::new();
        scene.sprite(&image, position).transform = transform;
        let (frame, sampler) = (drawn(&scene, WORLD), transform.sampler(image.size()));
        let mask = image.to_mask().transformed(&transform).unwrap();
        for (x, y) in points(WORLD) {
            let (pixel, at) = (frame.get(x - WORLD.x, y - WORLD.y), Point::new(x, y));
            assert_eq!(pixel.a != 0, mask.at(position.x, position.y).contains(at), "seed {seed}");
            if pixel.a != 0 {
                let source = sampler.source(at - position).unwrap();
                assert_eq!(pixel, image.get(source.x, source.y), "seed {seed}");
            }
        }
    }
}

#[test]
fn blends_match_their_formulas() {
    let rng = &mut Rng::new(5);
    for case in 0..2000 {
        let (under, top) = (random::color(rng).with_alpha(255), random::color(rng));
        let (tint, adds) =
            (if case % 3 == 0 { Color::WHITE } else { random::color(rng) }, case % 2 == 0);
        let mut scene = Scene::new();
        scene.background = under;
        let sprite = scene.sprite(&solid(1, 1, top), (0, 0));
        (sprite.tint, sprite.blend) = (tint, if adds { Blend::Add } else { Blend::Normal });
        let got = raw(&drawn(&scene, Rect::new(0, 0, 1, 1)), 0, 0);
        let [under, top, tint] =
            [under, top, tint].map(|it| <[u8; 4]>::from(it).map(|c| f64::from(c) / 255.0));
        let alpha = top[3] * tint[3];
        for i in 0..3 {
            let expected =
                top[i] * tint[i] * alpha + under[i] * if adds { 1.0 } else { 1.0 - alpha };
            assert!((expected.min(1.0) * 255.0 - f64::from(got[i])).abs() < 2.0, "case {case}");
        }
        assert_eq!(got[3], 255);
    }
}

#[test]
fn higher_z_is_in_front_and_ties_go_to_the_later() {
    let (mut scene, view) = (Scene::new(), Rect::new(0, 0, 1, 1));
    scene.sprite(&solid(1, 1, RED), (0, 0));
    scene.add_layer(Layer::fill(Color::BLACK));
    assert_eq!(drawn(&scene, view).get(0, 0), RED);
    scene.sprite(&solid(1, 1, BLUE), (0, 0));
    scene.block(view, Color::WHITE).z = -1;
    assert_eq!(drawn(&scene, view).get(0, 0), BLUE);
    scene.layers_mut()[0].z = 1;
    assert_eq!(drawn(&scene, view).get(0, 0), Color::BLACK);
}

#[test]
fn zoom_repeats_each_world_pixel() {
    let scene = random::scene(&mut Rng::new(4));
    for zoom in [2, 3, 7, 64] {
        let mut view = View::from(Rect::new(-9, 4, 50, 37));
        view.zoom = zoom;
        let (large, small) = (drawn(&scene, view), drawn(&scene, view.rect()));
        assert_eq!(large.size(), Size::new(50, 37));
        assert!(
            points(large.size()).all(|(x, y)| raw(&large, x, y) == raw(&small, x / zoom, y / zoom))
        );
    }
}

#[test]
fn bad_pictures_are_errors_and_empty_ones_draw_nothing() {
    assert_eq!(
        Image::from_rgba(2, 2, &[0; 15]),
        Err(ImageError::WrongLength { expected: 16, found: 15 })
    );
    assert!(Image::from_rgba(u32::MAX, u32::MAX, &[]).unwrap_err().to_string().contains("16384"));
    assert_eq!(solid(4, 4, RED).sub_image(Rect::new(2, 2, 3, 1)), None);
    let mut scene = Scene::new();
    for empty in [solid(0, 5, RED), solid(5, 0, RED)] {
        scene.add_layer(Layer::image(&empty, Repeat::BOTH));
        scene.sprite(&empty, (0, 0)).transform.scale = (2, 2).into();
    }
    assert_eq!(drawn(&scene, Rect::new(-2, -2, 9, 9)), Frame::new(9, 9));
    let busy = random::scene(&mut Rng::new(0));
    assert_eq!(drawn(&busy, Rect::new(0, 0, -4, 9)).pixels(), []);
}

fn inked(frame: &Frame) -> Vec<(i32, i32)> {
    points(frame.size()).filter(|&(x, y)| frame.get(x, y).a != 0).collect()
}

#[test]
fn lines_have_both_ends_and_may_start_anywhere() {
    let line = |from: (i32, i32), to: (i32, i32)| {
        let mut frame = Frame::new(5, 5);
        frame.line(from, to, RED);
        inked(&frame)
    };
    assert_eq!(line((0, 0), (3, 1)), [(0, 0), (1, 0), (2, 1), (3, 1)]);
    assert_eq!(line((1, 3), (0, 0)), [(0, 0), (0, 1), (1, 2), (1, 3)]);
    assert_eq!(line((2, 2), (2, 2)), [(2, 2)]);
    assert_eq!(
        line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX)),
        [0, 1, 2, 3, 4].map(|at| (at, at))
    );
}

#[test]
fn a_translucent_outline_covers_each_pixel_once() {
    let mut frame = Frame::new(6, 6);
    frame.outline(Rect::new(1, 1, 4, 3), RED.with_alpha(100));
    assert_eq!(inked(&frame).len(), 10);
    assert!(inked(&frame).iter().all(|&(x, y)| frame.get(x, y).a == 100));
}

#[test]
fn text_fills_the_size_that_is_measured() {
    let (text, mut frame) = ("Hello, world\r\nHappy", Frame::new(99, 40));
    frame.text(text, (3, 2), RED);
    let bounds = inked(&frame)
        .iter()
        .map(|&(x, y)| Rect::new(x, y, 1, 1))
        .fold(Rect::default(), Rect::union);
    assert_eq!(bounds, Rect::at(Point::new(3, 2), text_size(text)));
    assert_eq!(text_size(""), Size::new(0, 0));
}

#[test]
fn particles_fly_as_told_then_die_and_never_outgrow_their_pool() {
    let mut particles = Particles::new(20);
    let burst = Burst { gravity: Fixed::ZERO, ..Burst::splash(RED) };
    particles.burst((0, 0), &burst);
    particles.burst((0, 0), &burst);
    assert_eq!(particles.len(), 20);
    (0..10).for_each(|_| particles.step());
    let mut scene = Scene::new();
    particles.add_to(&mut scene);
    assert!(inked(&drawn(&scene, Rect::new(-30, -40, 60, 32))).len() >= 20);
    assert_eq!(inked(&drawn(&scene, Rect::new(-30, -8, 60, 60))), []);
    (10..burst.life).for_each(|_| particles.step());
    assert!(particles.is_empty());
}

#[test]
fn cleared_sprites_leave_nothing_behind() {
    let images = [solid(3, 2, RED), solid(2, 3, BLUE)];
    let (mut used, mut fresh) = (Scene::new(), Scene::new());
    for _ in 0..3 {
        let sprite = used.sprite(&images[0], (5, 5));
        (sprite.z, sprite.tint, sprite.blend, sprite.reflects) = (4, BLUE, Blend::Add, false);
        (sprite.transform.scale, sprite.subpixel) = ((2, 2).into(), (1, 1).into());
    }
    used.clear_sprites();
    for scene in [&mut used, &mut fresh] {
        scene.sprite(&images[0], (0, 0));
        scene.sprite(&images[1], (1, 0));
    }
    assert_eq!(format!("{:?}", used.sprites_mut()), format!("{:?}", fresh.sprites_mut()));
    assert_eq!(drawn(&used, WORLD), drawn(&fresh, WORLD));
}
