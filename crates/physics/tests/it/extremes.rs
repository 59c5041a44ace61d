//! Speeds, coordinates and settings at their limits. Tests run with overflow checks on.

use pixelpond_geom::{Fixed, Point, Rect, Rng, Vector};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Body, Hero, Input, MAX_COORDINATE, Role, Solid, Solids, SquareSettings, Squares, Surroundings,
    Terrain, Tuning,
};

use crate::properties::random_input;
use crate::support::*;

const FAR: i32 = 1 << 24;

/// Tiles at the origin and at the ends of the largest level.
fn scattered() -> Terrain {
    tiles(
        Role::Solid,
        [(0, 1), (FAR - 1, 0), (-FAR, 0), (0, FAR - 1), (0, -FAR), (FAR - 1, FAR - 1)],
    )
}

fn extreme(rng: &mut Rng) -> i32 {
    let values =
        [0, 1, 17, 1 << 14, 1 << 20, 1 << 28, MAX_COORDINATE - 3, MAX_COORDINATE, i32::MAX];
    values[rng.range(0..9) as usize] * if rng.chance(1, 2) { -1 } else { 1 } - rng.range(0..2)
}

fn extreme_point(rng: &mut Rng) -> Point {
    Point::new(extreme(rng), extreme(rng))
}

#[test]
fn the_fastest_move_finds_one_tile_across_the_largest_level() {
    let terrain = scattered();
    let end = |x, y, delta: Vector| {
        let mut body = box_at(x, y);
        body.move_by(&terrain, delta);
        xy(&body)
    };
    assert_eq!(end(0, 2, (Fixed::MAX, 0).into()), (FAR * 16 - 26, 2));
    assert_eq!(end(0, 2, (Fixed::MIN, 0).into()), (16 - FAR * 16, 2));
    assert_eq!(end(0, 40, (0, Fixed::MAX).into()), (0, FAR * 16 - 30));
    assert_eq!(end(0, 2, (0, Fixed::MIN).into()), (0, 16 - FAR * 16));
    assert_eq!(end(99, 99, (Fixed::MAX, Fixed::MIN).into()), (MAX_COORDINATE, -MAX_COORDINATE));
    let hit = Surroundings::new(&terrain).cast_ray((40, 40), (i32::MAX, i32::MAX)).unwrap();
    assert_eq!(hit.point, Point::new(FAR * 16 - 16, FAR * 16 - 16));
}

#[test]
fn nothing_overflows_or_hangs() {
    let (mut rng, ring) = (Rng::new(1), Mask::from_fn(9, 9, |x, y| x % 8 == 0 || y % 8 == 0));
    for round in 0..300 {
        let mut terrain = if round % 2 == 0 { scattered() } else { grid(r"~/\H^- ######") };
        let (mut solids, mut squares) = (Solids::new(), Squares::default());
        let solid = solids
            .add(Solid::new(Rect::at(extreme_point(&mut rng), (extreme(&mut rng), 9).into())));
        let masked = solids.add(Solid::from_shape(&ring, extreme_point(&mut rng)));
        let mut hero = Hero::new(extreme_point(&mut rng), Tuning::default()).unwrap();
        let mut bodies = [
            Body::new(&ring, extreme_point(&mut rng)),
            Body::new((extreme(&mut rng), 14), (0, -99)),
        ];
        for _ in 0..6 {
            let (a, b) = (extreme_point(&mut rng), extreme_point(&mut rng));
            solids[solid].set_velocity(a);
            solids[masked].move_to(b);
            solids.step();
            if let Some(square) = squares.spawn(&terrain, &solids, a) {
                squares.set_velocity(square, b);
            }
            squares.step(&terrain, &solids, &[Rect::at(a, (b.x, b.y).into())]);
            hero.add_impulse(b);
            hero.launch(a.y);
            hero.step_among(&terrain, &solids, &mut squares, Input::default());
            for body in &mut bodies {
                body.ride((&terrain, &solids, &squares));
                body.move_traced((&terrain, &solids, &squares), a).1.touches_mask(ring.at_point(b));
                assert!(body.position().x.abs().max(body.position().y.abs()) <= MAX_COORDINATE);
                assert!(
                    !body.overlaps(&terrain)
                        || body.escape(&terrain, 4).is_none_or(|_| !body.overlaps(&terrain))
                );
            }
            Surroundings::new((&terrain, &solids, &squares)).cast_ray(a, b);
            let filled = terrain.fill(ring.at_point(b)).is_ok();
            assert_eq!(terrain.touches_mask(Role::Solid, ring.at_point(b)), filled);
            assert_eq!(terrain.dig(ring.at_point(b)), if filled { 32 } else { 0 });
        }
    }
}

#[test]
fn any_valid_tuning_can_be_played() {
    let (mut rng, terrain) = (Rng::new(2), grid(r"#H...~~# #H-/\~~# ########"));
    let values = ["0", "1", "2", "0.00002", "0.5", "16", "255", "600", "3600", "1000000", "true"];
    let mut played = 0;
    for _ in 0..400 {
        let mut tuning = Tuning::default();
        for field in Tuning::fields() {
            let mut changed = tuning.clone();
            let is_set = changed.set(field.name, values[rng.range(0..11) as usize]).is_ok();
            if is_set && changed.validate().is_ok() && changed.width_px.max(changed.height_px) < 255
            {
                tuning = changed;
            }
        }
        let (mut hero, mut input) = (Hero::new((40, 16), tuning).unwrap(), Input::default());
        let tile = [1, 16, 16384][rng.range(0..3) as usize];
        let (solids, mut squares) =
            (Solids::new(), Squares::new(SquareSettings::for_tile(tile)).unwrap());
        squares.spawn(&terrain, &solids, (60, -tile));
        for _ in 0..100 {
            input = random_input(&mut rng, input);
            squares.step(&terrain, &solids, &[hero.rect()]);
            played += hero.step_among(&terrain, &solids, &mut squares, input).events().len();
            assert!(!hero.body().overlaps(&terrain));
        }
    }
    assert!(played > 400);
}
