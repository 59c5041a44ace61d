use pixelpond_geom::{Fixed, Point, Rect, Rng, Vector};
use pixelpond_mask::{Mask, VectorPath};
use pixelpond_render::*;

use crate::random::{self, BLUE, RED, WORLD, drawn, points, raw, solid};

fn assert_views_agree(scene: &Scene, world: Rect, views: impl Iterator<Item = Rect>, case: u64) {
    let (mut whole, mut part) = (Frame::new(0, 0), Frame::new(0, 0));
    scene.draw_only(Content::World, world, &mut whole);
    for view in views {
        scene.draw_only(Content::World, view, &mut part);
        for (x, y) in points(view.intersection(world).unwrap()) {
            let expected = raw(&whole, x - world.x, y - world.y);
            assert_eq!(
                raw(&part, x - view.x, y - view.y),
                expected,
                "case {case}, {view:?}, at {x},{y}"
            );
        }
    }
}

#[test]
fn any_view_equals_the_same_rectangle_of_the_whole_picture() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let scene = random::scene(rng);
        assert_views_agree(&scene, WORLD, (0..8).map(|_| random::rect(rng, 130)), seed);
    }
}

#[test]
fn so_it_does_in_the_dark_where_lights_shine_in_from_outside() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let scene = random::lit_scene(rng);
        assert_views_agree(&scene, WORLD, (0..8).map(|_| random::rect(rng, 130)), seed);
    }
}

#[test]
fn a_reflector_larger_than_a_block_has_no_seams() {
    let rng = &mut Rng::new(1);
    let mut scene = Scene::new();
    scene.add_layer(Layer::image(&random::image(rng, 90), Repeat::BOTH));
    scene.waves.splash((1020, 0), 8, 0);
    scene.tick = 20;
    let mut sea = Reflector::water(Rect::new(0, 0, 1300, 300));
    (sea.fade, sea.ripple) = (0, Fixed::from(16));
    scene.add_reflector(sea);
    let seams = [Rect::new(990, -20, 70, 60), Rect::new(990, 100, 70, 200)];
    assert_views_agree(&scene, Rect::new(0, -20, 1300, 320), seams.into_iter(), 0);
}

#[test]
fn every_vector_path_gives_the_same_bytes() {
    for seed in 0..25 {
        let scene = [random::scene, random::lit_scene][seed as usize % 2](&mut Rng::new(seed));
        let mut first = None;
        VectorPath::on_each(|path| {
            let frame = drawn(&scene, WORLD);
            assert_eq!(
                first.get_or_insert_with(|| frame.clone()),
                &frame,
                "seed {seed} on {path:?}"
            );
        });
    }
}

/// An opaque scene in which near pixels differ.
fn patterned() -> Scene {
    let mut scene = Scene::new();
    let pattern = Image::from_fn(251, 241, |x, y| Color::rgb(x as u8, y as u8, 9)).unwrap();
    scene.add_layer(Layer::image(&pattern, Repeat::BOTH));
    scene
}

#[test]
fn each_side_mirrors_about_its_own_edge_within_its_mask() {
    let shape = Mask::from_fn(100, 80, |x, y| x >= 5 && y >= 3 && (x + 2 * y) % 7 != 0);
    let plain = drawn(&patterned(), WORLD);
    let at = |frame: &Frame, (x, y): (i32, i32)| frame.get(x - WORLD.x, y - WORLD.y);
    for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
        let mut scene = patterned();
        scene.add_reflector(Reflector::perfect(Rect::default(), side).shaped(shape.at(-5, -3)));
        let frame = drawn(&scene, WORLD);
        for (x, y) in points(WORLD) {
            let source = match side {
                _ if !shape.get(x + 5, y + 3) => (x, y),
                Side::Top => (x, -1 - y),
                Side::Bottom => (x, 2 * 77 - 1 - y),
                Side::Left => (-1 - x, y),
                Side::Right => (2 * 95 - 1 - x, y),
            };
            let expected =
                Color::rgb(source.0.rem_euclid(251) as u8, source.1.rem_euclid(241) as u8, 9);
            assert_eq!(at(&frame, (x, y)), expected, "{side:?} at {x},{y}");
        }
        assert_ne!(frame, plain);
    }
}

#[test]
fn a_sprite_wholly_off_screen_shows_in_water_in_the_same_tick() {
    let mut scene = Scene::new();
    scene.background = Color::BLACK;
    scene.add_reflector(Reflector::water(Rect::new(-500, 100, 1000, 100)));
    let view = Rect::new(0, 110, 64, 40);
    for x in [10, 40] {
        scene.clear_sprites();
        let empty = drawn(&scene, view);
        scene.sprite(&solid(12, 12, RED), (x, 66));
        let frame = drawn(&scene, view);
        let changed: Vec<_> =
            points(view.size()).filter(|&(x, y)| frame.get(x, y) != empty.get(x, y)).collect();
        assert!(changed.len() >= 12 * 10);
        assert!(changed.iter().all(|&at| Rect::new(x, 12, 12, 12).grown(3, 1).contains(at.into())));
        assert!(frame.get(x + 6, 18).r > empty.get(x + 6, 18).r + 80);
    }
}

#[test]
fn parallax_layers_mirror_as_they_are_placed() {
    let mut scene = patterned();
    scene.layers_mut()[0].parallax = Vector::new(Fixed::ratio(1, 3), Fixed::HALF);
    scene.add_reflector(Reflector::perfect(Rect::new(-999, 50, 9999, 40), Side::Top));
    for corner in [Point::new(0, 0), Point::new(77, 9), Point::new(-130, -5)] {
        let frame = drawn(&scene, Rect::new(corner.x, corner.y, 60, 100));
        let surface = 50 - corner.y;
        for (x, depth) in points(Rect::new(0, 0, 60, 40)) {
            assert_eq!(frame.get(x, surface + depth), frame.get(x, surface - 1 - depth));
        }
    }
}

#[test]
fn pools_at_different_heights_each_mirror_about_their_own_surface() {
    let mut scene = patterned();
    scene.add_reflector(Reflector::perfect(Rect::new(0, 50, 10, 20), Side::Top));
    scene.add_reflector(Reflector::perfect(Rect::new(10, 60, 10, 10), Side::Top));
    let frame = drawn(&scene, Rect::new(0, 0, 20, 70));
    assert_eq!([frame.get(5, 65).g, frame.get(15, 65).g], [34, 54]);
}

#[test]
fn squash_strength_fade_and_tint_do_what_they_say() {
    let shown = |change: fn(&mut Reflector), depth: i32| {
        let (mut scene, mut floor) =
            (patterned(), Reflector::perfect(Rect::new(0, 200, 9, 99), Side::Top));
        floor.shallow = Color::BLACK;
        floor.deep = Color::BLACK;
        change(&mut floor);
        scene.add_reflector(floor);
        drawn(&scene, Rect::new(0, 200 + depth, 1, 1)).get(0, 0).g
    };
    assert_eq!(shown(|_| {}, 19), 180);
    assert_eq!(shown(|floor| floor.squash = Fixed::HALF, 19), 161);
    assert_eq!(shown(|floor| floor.strength = Fixed::ratio(1, 3), 19), 60);
    assert_eq!(shown(|floor| floor.tint = Color::rgb(0, 51, 0), 19), 36);
    assert_eq!([19, 38].map(|depth| shown(|floor| floor.fade = 38, depth)), [90, 0]);
}

#[test]
fn layers_and_sprites_can_opt_out() {
    let mut scene = Scene::new();
    scene.add_reflector(Reflector::perfect(Rect::new(0, 1, 3, 1), Side::Top));
    let mut layer = Layer::image(&solid(1, 1, BLUE), Repeat::NONE);
    layer.reflects = false;
    scene.add_layer(layer);
    scene.sprite(&solid(1, 1, RED), (1, 0)).reflects = false;
    scene.sprite(&solid(1, 1, RED), (2, 0));
    let frame = drawn(&scene, Rect::new(0, 0, 3, 2));
    assert_eq!([0, 1, 2].map(|x| frame.get(x, 0)), [BLUE, RED, RED]);
    assert_eq!([0, 1, 2].map(|x| frame.get(x, 1)), [Color::CLEAR, Color::CLEAR, RED]);
}

#[test]
fn a_reflector_seen_in_another_reflects_to_the_stated_depth() {
    let mut scene = Scene::new();
    scene.sprite(&solid(1, 1, RED), (7, 7));
    scene.add_reflector(Reflector::perfect(Rect::new(10, 0, 10, 10), Side::Left));
    scene.add_reflector(Reflector::perfect(Rect::new(0, 10, 20, 10), Side::Top));
    let twice_mirrored = |scene: &Scene| drawn(scene, Rect::new(12, 12, 1, 1)).get(0, 0);
    assert_eq!(twice_mirrored(&scene), RED);
    scene.reflection_depth = 0;
    assert_eq!(twice_mirrored(&scene), Color::CLEAR);
}

#[test]
fn water_shows_what_is_under_it() {
    let mut scene = Scene::new();
    scene.background = Color::BLACK;
    scene.add_reflector(Reflector::water(Rect::new(0, 0, 40, 60)));
    scene.sprite(&solid(10, 10, RED), (0, 10));
    let frame = drawn(&scene, Rect::new(0, 0, 40, 60));
    assert!(frame.get(5, 15).r > frame.get(25, 15).r + 40);
}

#[test]
fn a_splash_raises_waves_on_its_own_pool_that_die_away() {
    let mut calm = Scene::new();
    calm.add_reflector(Reflector::water(Rect::new(0, 20, 100, 20)));
    calm.add_reflector(Reflector::water(Rect::new(0, 80, 100, 20)));
    let mut splashed = calm.clone();
    splashed.waves.splash((50, 20), 6, 100);
    let mut differs = |tick, view| {
        (calm.tick, splashed.tick) = (tick, tick);
        drawn(&calm, view) != drawn(&splashed, view)
    };
    let above = Rect::new(0, 0, 100, 20);
    assert_eq!([99, 115, 210].map(|tick| differs(tick, above)), [false, true, false]);
    assert!(!differs(115, Rect::new(0, 60, 100, 40)));
}

#[test]
fn a_reflector_of_no_size_or_out_of_view_draws_nothing() {
    let mut scene = patterned();
    let before = drawn(&scene, WORLD);
    let far = [(5000, 0, 99, 99), (0, i32::MIN, 99, 99), (i32::MAX, i32::MAX, i32::MAX, i32::MAX)];
    for rect in [(0, 0, 0, 9), (0, 0, 9, 0), (9, 9, -5, -5)].into_iter().chain(far) {
        scene.add_reflector(Reflector::water(rect.into()));
    }
    scene.add_reflector(Reflector::water(WORLD).shaped(Mask::empty(9, 9).at(0, 0)));
    assert_eq!(drawn(&scene, WORLD), before);
}

#[test]
fn extreme_numbers_draw_without_panic_and_the_same_twice() {
    let edges =
        [i32::MIN, -1 << 30, -1 << 29, -1 << 28, -9, 0, 1, 30, 1 << 29, i32::MAX - 9, i32::MAX];
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let mut scene = random::scene(rng);
        let mut wild = |own: i32| if rng.chance(1, 3) { random::pick(rng, &edges) } else { own };
        for it in scene.reflectors_mut() {
            it.rect = <[i32; 4]>::from(it.rect).map(&mut wild).into();
            [it.squash, it.ripple, it.strength] = [1, 2, 1].map(|own| wild(own).into());
            (it.fade, it.depth) = (wild(0), wild(9));
        }
        for it in scene.layers_mut() {
            (it.offset, it.parallax) = ((wild(0), wild(0)).into(), (wild(1), wild(1)).into());
        }
        for it in scene.sprites_mut() {
            (it.position, it.subpixel) = ((wild(0), wild(0)).into(), (wild(0), wild(0)).into());
            it.transform.scale = (wild(1), wild(1)).into();
        }
        scene.hole(Mask::filled(70, 3).at(wild(0), wild(0)));
        scene.tick = if seed % 2 == 0 { u64::MAX } else { 0 };
        let mut view = View::from(Rect::new(wild(0), wild(0), 40, 30));
        (view.zoom, view.subpixel) = (wild(1), (wild(0), Fixed::HALF).into());
        assert_eq!(drawn(&scene, view), drawn(&scene, view));
        scene.draw_planes(view, &mut Planes::new());
        assert_eq!(
            scene.tiles_to_rgba(view.rect()).unwrap().len() as u64,
            view.rect().size().area() * 4
        );
    }
}

#[test]
fn copying_from_the_frame_gives_the_bytes_that_drawing_again_gives() {
    let view = Rect::new(-200, -150, 500, 400);
    for seed in 0..40 {
        let mut scene = random::scene(&mut Rng::new(seed));
        scene.reflectors_mut().truncate(1);
        scene.layers_mut().iter_mut().for_each(|layer| layer.reflects = true);
        scene.sprites_mut().iter_mut().for_each(|sprite| sprite.reflects = true);
        let copied = drawn(&scene, view);
        // Something that opts out makes the frame differ from the reflection, as far as is known.
        let unseen = scene.block(view, Color::CLEAR);
        (unseen.z, unseen.reflects) = (-9, false);
        assert_eq!(copied, drawn(&scene, view), "seed {seed}");
        assert_views_agree(&scene, view, [Rect::new(-30, 20, 90, 70)].into_iter(), seed);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let scene =
            if seed % 2 == 0 { random::scene(&mut rng) } else { random::lit_scene(&mut rng) };
        // So wide that each thread's bands are a few rows of the scene.
        let (view, mut alone) = (WORLD.grown(2500, 0), Frame::new(0, 0));
        scene.draw(view, &mut alone);
        for threads in [2, 5] {
            let mut shared = Frame::new(0, 0);
            shared.set_threads(threads);
            scene.draw(view, &mut shared);
            assert!(shared == alone, "seed {seed}, {threads} threads");
        }
    }
}

#[test]
fn threads_agree_at_the_edge_of_the_world() {
    let mut scene = Scene::new();
    scene.add_layer(Layer::fill(random::RED));
    for y in [(1 << 29) - 10, -(1 << 29) - 10, i32::MAX - 100] {
        let (view, mut shared) = (Rect::new(0, y, 2000, 200), Frame::new(0, 0));
        shared.set_threads(2);
        scene.draw(view, &mut shared);
        assert!(shared == random::drawn(&scene, view), "at {y}");
    }
}
