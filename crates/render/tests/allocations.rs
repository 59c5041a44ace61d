//! A warm frame allocates nothing, and a large map stays small.

use pixelpond_geom::{Fixed, Flip, Rect, Rng, Size, Vector};
use pixelpond_mask::Mask;
use pixelpond_render::*;
use pixelpond_testkit::{CountingAllocator, allocations, live_bytes};

#[allow(dead_code)]
#[path = "it/random.rs"]
mod random;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn a_warm_frame_allocates_nothing_wherever_the_camera_goes() {
    for seed in 0..10 {
        let rng = &mut Rng::new(seed);
        let (mut scene, crater) = (random::scene(rng), Mask::filled(20, 20));
        let sprites: Vec<_> = (0..30).map(|_| random::sprite(rng)).collect();
        let (mut frame, mut planes) = (Frame::new(120, 80), Planes::new());
        let (mut camera, mut particles) = (Camera::new(frame.size(), None), Particles::new(16));
        let mut play = |tick: i32| {
            camera.follow(Vector::new(
                Fixed::ratio(7 * tick, 2) - Fixed::from(400),
                Fixed::from(tick / 3),
            ));
            particles.burst((0, 0), &Burst::sparks(Color::WHITE));
            particles.step();
            scene.tick += 1;
            scene.waves.splash((tick, 0), 4, scene.tick);
            scene.clear_sprites();
            scene.hole(crater.at(0, 0));
            for sprite in &sprites {
                scene.add_sprite(sprite.clone());
            }
            particles.add_to(&mut scene);
            scene.draw(camera.view(), &mut frame);
            scene.draw_planes(camera.view_between(Fixed::HALF), &mut planes);
            frame.text("00:12", (2, 2), Color::WHITE);
        };
        // The first frame sees none of the scene.
        play(0);
        assert_eq!(allocations(|| (1..160).for_each(&mut play)), 0, "seed {seed}");
    }
}

#[test]
fn a_million_cells_take_little_more_than_four_bytes_each() {
    let cells = vec![Cell::new(0, Flip::NONE); 1_000_000];
    let before = live_bytes();
    let mut layer = TileLayer::new(TileSet::new(), Size::new(16, 16));
    layer.set_cells(Rect::new(-500, -500, 1000, 1000), &cells);
    assert!((4_000_000..4_400_000).contains(&(live_bytes() - before)));
}
