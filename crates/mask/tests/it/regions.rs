//! Growing, shrinking, centroids, parts and outlines.

use pixelpond_mask::{Connectivity, Mask, Point, Rect, Vector};

use crate::reference::*;

const BOTH: [Connectivity; 2] = [Connectivity::Sides, Connectivity::SidesAndCorners];

#[test]
fn growing_and_shrinking_use_a_round_brush() {
    check(40, |rng| {
        let (mask, radius) = (shape(rng, 80), rng.range(0..9));
        let square = pixels(Rect::new(0, 0, 1, 1).grown(radius, radius));
        let brush: Vec<Point> =
            square.filter(|at| at.x * at.x + at.y * at.y <= radius * radius).collect();
        let grown = mask.grown(radius as u32).unwrap();
        assert_eq!(grown.at(0, 0).rect(), Rect::from(mask.size()).grown(radius, radius));
        assert_pixels(&grown.mask, |x, y| {
            brush.iter().any(|at| mask.get(x + at.x - radius, y + at.y - radius))
        });
        let shrunk = mask.shrunk(radius as u32);
        assert_eq!(shrunk.size(), mask.size());
        assert_pixels(&shrunk, |x, y| brush.iter().all(|at| mask.get(x + at.x, y + at.y)));
    });
    assert!(Mask::filled(9, 9).grown(u32::MAX).is_err());
    assert!(Mask::filled(9, 9).shrunk(u32::MAX).is_empty());
}

#[test]
fn the_centroid_is_the_mean_of_the_centres() {
    assert_eq!(Mask::filled(200, 6).centroid(), Some(Vector::from((100, 3))));
    check(40, |rng| {
        let mask = shape(rng, 200);
        let Some(found) = mask.centroid() else { return assert_eq!(mask.count(), 0) };
        let sum = solid(mask.at(0, 0)).fold(Point::ZERO, |sum, pixel| sum + pixel);
        for (found, sum) in [(found.x, sum.x), (found.y, sum.y)] {
            assert!((found.to_f64() - 0.5 - f64::from(sum) / f64::from(mask.count())).abs() < 1e-4);
        }
    });
}

/// The pixels of each part, by flood fill.
fn flooded_parts(mask: &Mask, connectivity: Connectivity) -> Vec<Vec<Point>> {
    let mut left: std::collections::BTreeSet<_> =
        solid(mask.at(0, 0)).map(|at| (at.y, at.x)).collect();
    let next_part = || {
        let (mut part, mut done) = (vec![left.pop_first()?], 0);
        while let Some(&(y, x)) = part.get(done) {
            for by in pixels(Rect::new(-1, -1, 3, 3)) {
                if connectivity == Connectivity::SidesAndCorners || by.x * by.y == 0 {
                    part.extend(left.take(&(y + by.y, x + by.x)));
                }
            }
            done += 1;
        }
        part.sort();
        Some(part.into_iter().map(|(y, x)| Point::new(x, y)).collect())
    };
    std::iter::from_fn(next_part).collect()
}

#[test]
fn parts_are_those_of_a_flood_fill() {
    check(60, |rng| {
        let mask = shape(rng, 140);
        for connectivity in BOTH {
            let parts = mask.parts(connectivity);
            assert!(parts.iter().all(|part| part.mask.bounds() == Some(part.mask.size().into())));
            let found: Vec<Vec<Point>> =
                parts.iter().map(|part| solid(part.at(0, 0)).collect()).collect();
            assert_eq!(found, flooded_parts(&mask, connectivity));
        }
    });
}

/// Positive for a clockwise loop. It also checks that every corner is a right angle.
fn signed_area(corners: &[Point]) -> i32 {
    let at = |index: usize| corners[index % corners.len()];
    let terms = (0..corners.len()).map(|i| {
        let (a, b) = (at(i + 1) - at(i), at(i + 2) - at(i + 1));
        assert!(a != Point::ZERO && a.x * a.y == 0 && a.x * b.x + a.y * b.y == 0);
        at(i).x * a.y
    });
    terms.sum()
}

#[test]
fn outlines_and_their_holes_give_the_parts_back() {
    check(60, |rng| {
        let mask = shape(rng, 80);
        let filled =
            |corners: &[Point]| Mask::from_polygon(mask.width(), mask.height(), corners).unwrap();
        for connectivity in BOTH {
            let (outlines, parts) = (mask.outlines(connectivity), mask.parts(connectivity));
            assert_eq!(outlines.len(), parts.len());
            for (outline, part) in outlines.iter().zip(parts) {
                let (mut again, mut area) =
                    (filled(&outline.corners), signed_area(&outline.corners));
                for hole in &outline.holes {
                    assert!(signed_area(hole) < 0);
                    area += signed_area(hole);
                    again.erase(filled(hole).at(0, 0));
                }
                assert_eq!((area as u32, again.trimmed()), (part.mask.count(), part));
            }
        }
    });
}
