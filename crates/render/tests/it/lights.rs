use std::collections::BTreeSet;
use std::sync::Arc;

use pixelpond_geom::{Fixed, Point, Rect, Rng, Vector};
use pixelpond_mask::{Mask, VectorPath};
use pixelpond_render::*;

use crate::random::{RED, drawn, pick, points, solid};

/// White, in the pitch dark.
fn night(ground: &Mask) -> Scene {
    let mut scene = Scene::new();
    (scene.background, scene.lighting.ambient) = (Color::WHITE, Color::BLACK);
    scene.lighting.ground = Some(Arc::new(ground.clone()));
    scene
}

/// Whether the line between two pixels' centres meets no solid pixel's square, edges included.
fn ray_is_clear(ground: &Mask, from: Point, to: Point) -> bool {
    let way = to - from;
    let around = Rect::from_edges(
        from.x.min(to.x),
        from.y.min(to.y),
        from.x.max(to.x) + 1,
        from.y.max(to.y) + 1,
    );
    let is_crossed = |x: i32, y: i32| {
        2 * ((x - from.x) * way.y - (y - from.y) * way.x).abs() <= way.x.abs() + way.y.abs()
    };
    !points(around).any(|(x, y)| is_crossed(x, y) && ground.get(x, y))
}

#[test]
fn shadows_equal_a_plain_ray_for_each_pixel_on_every_vector_path() {
    for seed in 0..120 {
        let rng = &mut Rng::new(seed);
        let (radius, depth) = (pick(rng, &[3, 20, 31, 32, 40, 70]), rng.range(0..7));
        let (light, specks) =
            (Point::new(rng.range(0..100), rng.range(0..100)), pick(rng, &[0, 3, 20, 200]));
        let boxes: Vec<_> = (0..rng.range(0..9))
            .map(|_| {
                Rect::new(rng.range(0..100), rng.range(0..100), rng.range(1..40), rng.range(1..12))
            })
            .collect();
        let (tilt, foot) = (rng.range(-5..6), rng.range(0..400));
        let ground = Mask::from_fn(100, 100, |x, y| {
            let is_solid = rng.chance(specks, 1000)
                || boxes.iter().any(|it| it.contains(Point::new(x, y)))
                || (3 * y + tilt * x - foot) / 3 == 0;
            is_solid && Point::new(x, y) != light
        });
        let area = Rect::new(light.x, light.y, 1, 1).grown(radius, radius);
        let mut lit: BTreeSet<_> =
            points(area).filter(|&at| ray_is_clear(&ground, light, at.into())).collect();
        let mut outer = lit.clone();
        for step in 0..depth {
            let is_next = |&(x, y): &(i32, i32)| {
                ground.get(x, y)
                    && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                        .iter()
                        .any(|at| lit.contains(at))
            };
            lit.extend(Vec::from_iter(points(area).filter(is_next)));
            if 2 * step < depth {
                outer = lit.clone();
            }
        }

        let [mut scene, mut open] = [&ground, &Mask::empty(1, 1)].map(night);
        scene.lighting.face_depth = depth as u8;
        if seed % 2 == 0 {
            scene.lighting.ground = None;
            scene.occlude(ground.at(0, 0));
        }
        for scene in [&mut scene, &mut open] {
            scene.light(Light::new(light, radius, Color::WHITE));
        }
        let unshaded = drawn(&open, area);
        assert_eq!(unshaded.get(radius, radius), Color::WHITE);
        VectorPath::on_each(|path| {
            let frame = drawn(&scene, area);
            for at @ (x, y) in points(area) {
                let share = if outer.contains(&at) {
                    255
                } else if lit.contains(&at) {
                    128
                } else {
                    0
                };
                let [got, full] =
                    [&frame, &unshaded].map(|it| u32::from(it.get(x - area.x, y - area.y).r));
                assert_eq!(got, (full * share + 127) / 255, "seed {seed} at {x},{y} on {path:?}");
            }
        });
    }
}

#[test]
fn no_light_leaks_through_a_wall_of_one_pixel_or_its_corners() {
    let from_middle = |x: i32, y: i32| (x - 30).abs() + (y - 30).abs();
    let diamond = Mask::from_fn(61, 61, |x, y| from_middle(x, y) == 9);
    for at in points(Rect::new(20, 20, 21, 21)).filter(|&(x, y)| from_middle(x, y) < 9) {
        let mut scene = night(&diamond);
        scene.light(Light::new(at, 60, Color::WHITE));
        let frame = drawn(&scene, Rect::from(diamond.size()));
        assert!(
            points(diamond.size())
                .all(|(x, y)| from_middle(x, y) <= 9 || frame.get(x, y) == Color::BLACK),
            "{at:?}"
        );
    }
}

#[test]
fn a_light_just_inside_a_wall_shines_from_its_face() {
    let brightness = |x| {
        let mut scene = night(&Mask::filled(40, 80));
        scene.light(Light::new((x, 40), 40, Color::WHITE));
        drawn(&scene, Rect::new(45, 40, 1, 1)).get(0, 0).r
    };
    assert!(brightness(35) > 200 && brightness(20) == 0);
}

#[test]
fn a_mirror_in_the_dark_shows_what_is_lit_and_what_is_in_front_of_it_is_lit_once() {
    let mut scene = night(&Mask::empty(1, 1));
    scene.light(Light::new((20, -40), 30, Color::hex(0x80ff80)));
    scene.sprite(&solid(9, 9, RED), (10, -45)).z = 9;
    let above = drawn(&scene, Rect::new(0, -80, 40, 80));
    let index = scene.add_reflector(Reflector::perfect(Rect::new(0, 0, 40, 80), Side::Top));
    scene.reflectors_mut()[index].z = 0;
    let below = drawn(&scene, Rect::new(0, 0, 40, 80));
    assert!(
        above.get(18, 40).r > 100
            && points(below.size()).all(|(x, y)| below.get(x, y) == above.get(x, 79 - y))
    );
}

#[test]
fn each_plane_of_a_window_is_lit_and_a_glow_needs_no_light() {
    let mut scene = night(&Mask::empty(1, 1));
    scene.lighting.ambient = Color::hex(0x400000);
    scene.sprite(&solid(4, 4, Color::WHITE), (2, 2)).subpixel =
        Vector::new(Fixed::HALF, Fixed::ZERO);
    scene.block(Rect::new(9, 9, 1, 1), RED).z = -1;
    let mut planes = Planes::new();
    scene.draw_planes(Rect::new(0, 0, 10, 10), &mut planes);
    assert_eq!(Vec::from_iter(planes.iter().map(|it| &it.pixels()[..4])), [[0x40, 0, 0, 255]; 2]);
    scene.block(Rect::new(0, 0, 1, 1), Color::hex(0x00ff00)).blend = Blend::Add;
    assert_eq!(drawn(&scene, Rect::new(0, 0, 1, 1)).get(0, 0), Color::hex(0x40ff00));
}

#[test]
fn water_has_a_streak_under_a_light_and_foam_at_a_body() {
    let mut scene = night(&Mask::empty(1, 1));
    scene.background = Color::BLACK;
    let mut water = Reflector::perfect(Rect::new(0, 0, 200, 60), Side::Top);
    water.waves = true;
    scene.add_reflector(water);
    scene.light(Light::new((100, -20), 60, RED));
    let frame = drawn(&scene, Rect::new(0, 0, 200, 60));
    let red: Vec<_> = points(frame.size()).filter(|&(x, y)| frame.get(x, y).r > 0).collect();
    assert!(red.len() > 100 && red.iter().all(|(x, _)| (80..120).contains(x)));

    scene.lighting = Lighting::default();
    scene.reflectors_mut()[0].foam = Color::WHITE;
    scene.sprite(&solid(4, 9, RED), (62, -4));
    let frame = drawn(&scene, Rect::new(0, 0, 200, 1));
    assert_eq!(
        Vec::from_iter((0..200).filter(|&x| frame.get(x, 0) == Color::WHITE)),
        Vec::from_iter(59..69)
    );
}
