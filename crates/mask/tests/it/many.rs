//! The broad phase, and the cache of rotations.

use pixelpond_mask::{Angle, BroadPhase, Mask, MaskError, Point, Rect, Rotations, Transform};

use crate::reference::*;

#[test]
fn the_broad_phase_finds_the_pairs_that_testing_all_of_them_finds() {
    check(30, |rng| {
        let shapes: Vec<Mask> = (0..8).map(|i| shape(rng, if i == 0 { 400 } else { 40 })).collect();
        let mut broad_phase = BroadPhase::new();
        for count in [rng.range(0..150), rng.range(0..4)] {
            let (spread, far) = (rng.range(1..500), rng.chance(1, 2));
            let mut place = |index: i32| {
                let corner = [0, i32::MIN, i32::MAX][if far { index as usize % 3 } else { 0 }];
                let at =
                    point(rng, Rect::default().grown(spread, spread)) + Point::new(corner, corner);
                shapes[rng.range(0..8) as usize].at_point(at)
            };
            let placed: Vec<_> = (0..count).map(&mut place).collect();
            let all = (0..placed.len()).flat_map(|a| (a + 1..placed.len()).map(move |b| (a, b)));
            let mut expected: Vec<_> =
                all.filter(|&(a, b)| placed[a].overlaps(placed[b])).collect();
            assert_eq!(broad_phase.pairs(&placed), expected);
            expected.retain(|&(a, b)| a < 20 && b >= 20);
            assert_eq!(broad_phase.pairs_where(&placed, |a, b| a < 20 && b >= 20), expected);
        }
    });
}

#[test]
fn a_cached_rotation_is_the_mask_at_the_nearest_step() {
    check(40, |rng| {
        let (mask, steps) = (shape(rng, 50), rng.range(1..100));
        let rotations = Rotations::new(mask.clone(), steps as u32).unwrap();
        for angle in [rng.angle(), Angle::ZERO, Angle::from_bits(u32::MAX)] {
            let transform = rotations.transform(angle);
            let error = ((transform.angle - angle).to_bits() as i32).unsigned_abs();
            assert!(error <= (1 << 31) / steps as u32 + 1);
            let expected = mask.transformed(&transform).unwrap();
            assert!(solid(rotations.get(angle).at(5, 7)).eq(solid(expected.at(5, 7))));
        }
    });
}

#[test]
fn an_absurd_cache_is_an_error() {
    for steps in [0, u32::MAX] {
        assert_eq!(
            Rotations::new(Mask::filled(2, 2), steps).err(),
            Some(MaskError::BadSteps { steps })
        );
    }
    // It fits when level, but not at 45 degrees.
    let long = Transform { scale: (50_000, 1).into(), ..Transform::IDENTITY };
    assert!(Rotations::with_transform(Mask::filled(2, 2), 4, long).is_ok());
    assert!(Rotations::with_transform(Mask::filled(2, 2), 8, long).is_err());
}

#[test]
fn boxes_of_two_lists_meet_where_testing_all_of_them_says() {
    check(60, |rng| {
        let (spread, longest) = (rng.range(1..300), rng.range(1..90));
        let [first, second] = [(); 2].map(|()| {
            let corner = [0, 0, -(1 << 30), 1 << 30][rng.range(0..4) as usize];
            Vec::from_iter((0..rng.range(0..120)).map(|index| {
                let at = point(rng, Rect::default().grown(spread, spread))
                    + Point::new(corner, corner) * (index % 2);
                Rect::new(at.x, at.y, rng.range(0..longest), rng.range(0..longest))
            }))
        });
        let all = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| (a, b)));
        let expected: Vec<_> = all.filter(|&(a, b)| first[a].overlaps(second[b])).collect();
        assert_eq!(BroadPhase::new().boxes_between(&first, &second), expected);
    });
}
