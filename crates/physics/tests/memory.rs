//! What allocates, and how much.

use std::hint::black_box;

use pixelpond_geom::{Rect, StableHash};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Body, Hero, Input, Role, Solid, Solids, Squares, Terrain, TerrainBuilder, Tuning,
};
use pixelpond_testkit::{CountingAllocator, allocations, live_bytes};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn a_warm_tick_allocates_nothing() {
    let terrain = Terrain::from_text("#......H...#\n#./\\.^.H#~~#\n############").unwrap();
    let (mut solids, mut squares) = (Solids::new(), Squares::default());
    let lift = solids.add(Solid::new((16, -60, 100, 8)));
    let ids: Vec<_> = (0..40)
        .filter_map(|index| {
            squares.spawn(&terrain, &solids, (24 + index % 16 * 9, -70 - index / 16 * 9))
        })
        .collect();
    let tuning = Tuning { hurt_mask: Mask::from_ellipse(8, 12).ok(), ..Tuning::default() };
    let mut hero = Hero::new((24, 32), tuning).unwrap();
    let mut ball = Body::new(Mask::from_ellipse(9, 9).unwrap(), (60, -20));
    let mut play = || {
        for tick in 0..600 {
            let sign = tick / 60 % 2 * 2 - 1;
            solids[lift].set_velocity((0, sign));
            solids.step();
            squares.set_velocity(ids[tick as usize % ids.len()], (0, -2));
            squares.step(&terrain, &solids, &[hero.rect()]);
            let input =
                Input { left: sign < 0, right: sign > 0, jump: tick % 50 < 9, ..Input::default() };
            black_box(hero.step_among(&terrain, &solids, &mut squares, input));
            ball.ride((&terrain, &solids, &squares));
            black_box(ball.move_by((&terrain, &solids, &squares), (sign, 2)));
        }
    };
    play();
    assert_eq!(allocations(play), 0);
}

#[test]
fn a_clone_and_a_hash_allocate_nothing_even_after_digging() {
    let mut terrain = Terrain::from_text(&"########\n".repeat(8)).unwrap();
    terrain.dig(Mask::filled(9, 9).at(30, 30));
    let state =
        (terrain, Hero::new((0, 0), Tuning::default()).unwrap(), Solids::new(), Squares::default());
    assert_eq!(allocations(|| _ = black_box(state.clone().stable_hash())), 0);
}

/// The bytes that `make`'s result keeps.
fn weigh<T>(make: impl FnOnce() -> T) -> (T, i64) {
    let before = live_bytes();
    (make(), live_bytes() - before)
}

#[test]
fn memory_follows_cells_and_edits_rather_than_pixels() {
    let level = |cell: i32| {
        let mut builder = TerrainBuilder::new((cell, cell));
        let slope = builder.add_shape(&Mask::from_fn(cell as u32, cell as u32, |x, y| y >= x));
        for index in 0..1_000_000 {
            builder.place(Role::Solid, slope, (index % 1000 * cell, index / 1000 * cell));
        }
        builder.build().unwrap()
    };
    for cell in [8, 256] {
        let (terrain, bytes) = weigh(|| level(cell));
        assert!(bytes < 8_000_000, "{bytes} bytes for a million cells of {cell} pixels");
        let (_, bytes) = weigh(|| {
            let mut copy = terrain.clone();
            assert!(copy.dig(Mask::filled(6, 6).at(cell * 500, cell * 500)) > 0);
            copy
        });
        assert!(bytes < 64_000, "{bytes} bytes for one crater");
    }
    let (_, bytes) = weigh(|| {
        let mut builder = TerrainBuilder::new((16, 16));
        for corner in [-1 << 28, 1 << 28] {
            builder.fill_rect(Role::Solid, Rect::new(corner, corner, 9, 9));
        }
        builder.build().unwrap()
    });
    assert!(bytes < 32_000, "{bytes} bytes for two far tiles");
}
