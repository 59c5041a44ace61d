use pixelpond_geom::{Fixed, Point, Rect, Rng, Vector};
use pixelpond_render::*;

use crate::random::{self, BLUE, RED, drawn, points, raw, solid};

fn planes_of(scene: &Scene, view: View) -> Planes {
    let mut planes = Planes::new();
    scene.draw_planes(view, &mut planes);
    planes
}

#[test]
fn at_rest_one_plane_equals_the_frame() {
    for seed in 0..30 {
        let rng = &mut Rng::new(seed);
        let (scene, view) = (random::scene(rng), random::rect(rng, 130).into());
        let planes = planes_of(&scene, view);
        let [plane] = planes.iter().collect::<Vec<_>>()[..] else {
            panic!("seed {seed}: {planes:?}")
        };
        assert_eq!((plane.offset(), plane.size()), (Vector::ZERO, view.size));
        assert!(plane.pixels() == drawn(&scene, view).pixels(), "seed {seed}");
    }
}

#[test]
fn planes_that_have_barely_moved_stack_up_to_the_frame() {
    let hair = Fixed::from_bits(1);
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let mut scene = random::scene(rng);
        scene.background.a = 255;
        scene.layers_mut().retain(|layer| layer.tile_layer().is_some());
        for (index, sprite) in (0..).zip(scene.sprites_mut()) {
            // A frame clips added light after each sprite, and a stack only after each plane.
            (sprite.blend, sprite.subpixel) =
                (Blend::Normal, Vector::new(hair * (index % 3), hair));
        }
        let mut view = View::from(random::rect(rng, 200));
        (view.subpixel, view.zoom) = (Vector::new(hair, hair * 2), rng.range(1..3));
        let (planes, frame) = (planes_of(&scene, view), drawn(&scene, view));
        for (x, y) in points(view.size) {
            let (stacked, expected) = (stacked(&planes, Point::new(x, y)), raw(&frame, x, y));
            let near = |index: usize| (stacked[index] - f64::from(expected[index])).abs() <= 4.0;
            assert!((0..4).all(near), "seed {seed} at {x},{y}: {stacked:?}, {expected:?}");
        }
    }
}

fn stacked(planes: &Planes, at: Point) -> [f64; 4] {
    planes.iter().fold([0.0; 4], |below, plane| {
        let within = at - plane.offset().round();
        if !Rect::from(plane.size()).contains(within) {
            return below;
        }
        let pixel =
            plane.pixels().as_chunks::<4>().0[(within.y * plane.size().w + within.x) as usize];
        let through = 1.0 - f64::from(pixel[3]) / 255.0;
        [0, 1, 2, 3].map(|index| (f64::from(pixel[index]) + below[index] * through).min(255.0))
    })
}

/// Where the one pixel of `color` lands on the screen.
fn screen_x(planes: &Planes, color: Color) -> Fixed {
    let found = planes.iter().find_map(|plane| {
        let index =
            plane.pixels().as_chunks::<4>().0.iter().position(|&pixel| color == pixel.into())?;
        Some(plane.offset().x + Fixed::from(index as i32 % plane.size().w))
    });
    found.unwrap()
}

#[test]
fn the_world_glides_while_the_hero_and_the_sky_stand_still() {
    let mut scene = Scene::new();
    let mut star = Layer::image(&solid(1, 1, BLUE), Repeat::NONE);
    (star.parallax, star.offset) = (Vector::ZERO, Point::new(0, -9));
    scene.add_layer(star);
    let (mut camera, speed) = (Camera::new((200, 60), None), Fixed::ratio(5, 4));
    let mut seen = Vec::new();
    for tick in 0..200 {
        let target = Target::from(Vector::new(speed * tick, Fixed::ZERO));
        camera.follow(target);
        for between in [Fixed::ratio(1, 2), Fixed::ONE].into_iter().filter(|_| tick > 170) {
            scene.clear_sprites();
            scene.block(Rect::new(230, 9, 1, 1), Color::WHITE);
            scene.sprite(&solid(1, 1, RED), target.position).subpixel =
                camera.target_subpixel(between);
            let planes = planes_of(&scene, camera.view_between(between));
            seen.push([BLUE, RED, Color::WHITE].map(|color| screen_x(&planes, color)));
        }
    }
    for pair in seen.windows(2) {
        let [sky, hero, world] = [0, 1, 2].map(|index| pair[1][index] - pair[0][index]);
        assert!(
            [sky, hero, world + speed / 2].iter().all(|error| error.abs() < Fixed::ratio(1, 500)),
            "{pair:?}"
        );
    }
}
