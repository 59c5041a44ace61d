//! Masks against masks, points, rectangles and circles.

use pixelpond_mask::{Mask, Point, Rect, VectorPath};

use crate::reference::*;

#[test]
fn overlap_area_and_first_point_match_the_reference() {
    check(600, |rng| {
        let (a, b) = (shape(rng, 300), shape(rng, 300));
        for _ in 0..12 {
            let a = anywhere(rng, &a);
            let b = near(rng, &b, a);
            let area = shared(a, b).count() as u32;
            assert_eq!((a.overlaps(b), b.overlaps(a)), (area > 0, area > 0));
            assert_eq!((a.overlap_area(b), b.overlap_area(a)), (area, area));
            assert_eq!(a.first_point(b), shared(a, b).next());
        }
    });
}

/// The summaries must lose no pixel, wherever it lies in its cell, band, block or strip.
#[test]
fn a_single_shared_pixel_is_always_found() {
    check(3000, |rng| {
        let [(a, in_a), (b, in_b)] = [(); 2].map(|()| {
            let limit = [16, 32, 64, 128, 128, 400][rng.range(0..6) as usize];
            let mut mask = Mask::empty(side(rng, limit).max(1), side(rng, limit).max(1));
            let size = mask.size();
            let dots = [(); 5].map(|()| Point::new(rng.range(0..size.w), rng.range(0..size.h)));
            dots.iter().for_each(|dot| mask.set(dot.x, dot.y, true));
            (mask, dots)
        });
        for (from, to) in in_a.into_iter().zip(in_b) {
            assert!(a.at(0, 0).overlaps(b.at_point(from - to)));
            let beside = from - to + Point::new(rng.range(-1..2), rng.range(-1..2));
            let expected = in_b.iter().any(|&dot| in_a.contains(&(dot + beside)));
            assert_eq!(a.at(0, 0).overlaps(b.at_point(beside)), expected);
        }
    });
}

#[test]
fn the_overlap_mask_has_the_shared_pixels_and_no_margin() {
    check(300, |rng| {
        let (a, b) = (shape(rng, 200), shape(rng, 200));
        let a = anywhere(rng, &a);
        let b = near(rng, &b, a);
        let Some(found) = a.overlap_mask(b) else { return assert_eq!(shared(a, b).next(), None) };
        let found = found.at(a.position().x, a.position().y);
        assert!(solid(found).eq(shared(a, b)));
        assert_eq!(found.bounds(), Some(found.rect()));
    });
}

#[test]
fn points_rectangles_and_circles_match_the_reference() {
    check(300, |rng| {
        let mask = shape(rng, 200);
        let placed = anywhere(rng, &mask);
        let dots: Vec<Point> = solid(placed).collect();
        for _ in 0..10 {
            let (at, area) = (point(rng, placed.rect().grown(9, 9)), rect(rng, placed.rect()));
            assert_eq!(placed.contains(at), dots.contains(&at));
            assert_eq!(placed.overlaps_rect(area), dots.iter().any(|&dot| area.contains(dot)));
            let radius = rng.range(-2..40);
            let within =
                |dot: &Point| (dot.x - at.x).pow(2) + (dot.y - at.y).pow(2) <= radius * radius;
            assert_eq!(placed.overlaps_circle(at, radius), radius >= 0 && dots.iter().any(within));
            let Point { x, y } = point(rng, Rect::from(mask.size()).grown(70, 0));
            let bits = (0..64).fold(0, |bits, i| bits | u64::from(mask.get(x + i, y)) << i);
            assert_eq!(mask.row_bits(x, y), bits);
        }
    });
}

#[test]
fn queries_are_exact_at_the_ends_of_the_range() {
    VectorPath::on_each(|_| {
        for size in [4, 30, 60, 100, 200] {
            let block = Mask::filled(size, size);
            let (low, high) = (block.at(i32::MIN, i32::MIN), block.at(i32::MAX, i32::MAX));
            assert!(!low.overlaps(high) && !high.overlaps(low));
            assert_eq!(low.first_point(high), None);
            assert_eq!(high.overlap_area(high.moved((-1, -1))), (size - 1).pow(2));
            assert_eq!(low.first_point(low), Some(low.position()));
            assert!(!high.contains((i32::MIN, i32::MIN)) && high.contains(high.position()));
            assert!(high.overlaps_rect(Rect::new(1, 1, i32::MAX, i32::MAX)));
            assert!(!high.overlaps_rect(Rect::new(0, 0, i32::MAX, i32::MAX)));
            assert!(high.overlaps_circle((0, i32::MAX), i32::MAX));
            assert!(!high.overlaps_circle((-1, i32::MAX), i32::MAX));
            assert!(!low.overlaps_circle(high.position(), i32::MAX));
            assert_eq!([i32::MIN, i32::MAX].map(|x| block.row_bits(x, 0)), [0, 0]);
        }
    });
}

#[test]
fn float_positions_round_half_to_even() {
    let dot = Mask::filled(1, 1);
    assert_eq!(dot.at_float(0.5_f32, 1.5_f32).unwrap().position(), Point::new(0, 2));
    assert_eq!(dot.at_float(-2.5, 2.501).unwrap().position(), Point::new(-2, 3));
    assert!(dot.at_float(f32::NAN, 0.0).is_err());
}

/// One of these, with up to two runs in each row, is compared by those. Each has ends on the frame.
#[test]
fn large_masks_with_simple_rows_match_the_reference() {
    check(400, |rng| {
        let side = [128, 256][rng.range(0..2) as usize];
        let [a, b] = [(); 2].map(|()| {
            let [w, h] = [
                side - rng.range(0..2) * rng.range(0..side / 2),
                rng.range(1..side + 60).min(side),
            ];
            let (runs, share) = (rng.range(1..3), rng.range(1..40));
            let run = |rng: &mut pixelpond_geom::Rng| match rng.range(0..8) {
                0 => 0..w,
                1 => w - 1..w,
                2 => 0..1,
                _ => [rng.range(0..w)].map(|x| x..x + rng.range(1..9))[0].clone(),
            };
            let rows: Vec<Vec<_>> = (0..h)
                .map(|_| (0..runs * i32::from(rng.chance(1, share))).map(|_| run(rng)).collect())
                .collect();
            Mask::from_fn(w as u32, h as u32, |x, y| {
                rows[y as usize].iter().any(|run| run.contains(&x))
            })
        });
        for _ in 0..30 {
            let dx =
                [0, side - 1, 1 - side, rng.range(-side..side)][rng.range(0..8).min(3) as usize];
            let (a, b) = (a.at(0, 0), b.at(dx, rng.range(-side..side)));
            assert_eq!(a.overlaps(b), a.overlap_area(b) > 0);
        }
    });
}

#[test]
fn one_against_many_is_each_in_turn() {
    check(200, |rng| {
        let masks = [16, 16, 32, 64, 128, 300].map(|limit| shape(rng, limit));
        let own = &masks[rng.range(0..6) as usize];
        let own = anywhere(rng, own);
        let other = |_| {
            let mask = &masks[rng.range(0..6) as usize];
            if rng.chance(1, 9) { anywhere(rng, mask) } else { near(rng, mask, own) }
        };
        let others: Vec<_> = (0..150).map(other).collect();
        assert!(own.overlapping(&others).eq((0..150).filter(|&it| own.overlaps(others[it]))));
    });
}
