//! The cases with sweeps, turning sprites and crowds.

use std::cell::RefCell;

use bench_harness::{Bench, Side};
use pixelpond_geom::Rng;
use pixelpond_mask::{Angle, BroadPhase, Mask, Placed, Point, Rect, Rotations};

use crate::cases::{assert_same, each};
use crate::pygame::Pygame;
use crate::shapes::{self, NAMES};
use crate::textbook;

/// Moves of 64 pixels in any direction, which start free and are halfway where the boxes overlap.
pub fn sweep(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let (picture, mut rng) = (shapes::named(shape, side), Rng::new(1));
    let (a, b) = (picture.mask(), picture.mask());
    let (peer_a, peer_b) = (pygame.mask(&picture), pygame.mask(&picture));
    let moves: Vec<(Point, Point)> = (shapes::offsets(side, side, 1 << 12).into_iter())
        .map(|middle| (middle, (rng.angle().direction() * 64).round()))
        .map(|(middle, along)| (middle - Point::new(along.x / 2, along.y / 2), along))
        .filter(|&(start, _)| !a.at(0, 0).overlaps(b.at_point(start)))
        .collect();
    let ours = |(start, along): (Point, Point)| b.at_point(start).sweep(along, a.at(0, 0));
    let theirs = |(start, along)| last_free(start, along, |at| pygame.overlaps(peer_a, peer_b, at));
    assert_same(case, &moves, |input| ours(input).position, theirs);
    bench.compare(case, each(&moves, ours), [each(&moves, theirs).peer("pygame-ce").target(2.5)]);
}

/// Walks the same pixels as a sweep does, and tests each.
fn last_free(start: Point, along: Point, blocked: impl Fn(Point) -> bool) -> Point {
    let (across, length) = (along.x.abs(), along.x.abs() + along.y.abs());
    let (mut at, mut error) = (start, length / 2);
    for _ in 0..length {
        let sideways = i32::from(error + across >= length);
        error += across - sideways * length;
        let x = at.x + sideways * along.x.signum();
        let next = Point::new(x, at.y + (1 - sideways) * along.y.signum());
        if blocked(next) {
            break;
        }
        at = next;
    }
    at
}

/// A sprite at a random one of 256 angles, from a warm cache.
pub fn rotated(bench: &Bench, case: &str, shape: &str, side: u32) {
    const STEPS: i32 = 256;
    let (picture, mut rng) = (shapes::named(shape, side), Rng::new(2));
    let (a, turning) = (picture.mask(), Rotations::new(picture.mask(), STEPS as u32).unwrap());
    let inputs: Vec<(Point, Angle)> = (shapes::offsets(side, side, 1 << 14).into_iter())
        .map(|at| (at, Angle::turns(rng.range(0..STEPS), STEPS)))
        .collect();
    let ours = |(at, angle): (Point, Angle)| a.at(0, 0).overlaps(turning.get(angle).at(at.x, at.y));
    let theirs = |(at, angle): (Point, Angle)| {
        textbook::overlaps_turned(&picture, &picture, at, angle.to_radians() as f32)
    };
    // The loop's floats can round a centre on a pixel's edge the other way.
    let differing = inputs.iter().filter(|&&input| ours(input) != theirs(input)).count();
    assert!(differing * 1000 <= inputs.len(), "{case}: {differing} answers differ");
    let theirs = each(&inputs[..512], theirs).peer("textbook").target(5.0);
    bench.compare(case, each(&inputs, ours), [theirs]);
}

/// All pairs of 10,000 sprites, beside 1,000 at the same density. To take at most 12 times as long
/// is a speed-up of at least a twelfth.
pub fn pairs(bench: &Bench, case: &str) {
    let (shapes, mut rng) = (NAMES.map(|name| shapes::named(name, 32).mask()), Rng::new(3));
    // As many sprites on each side, so that neither has less for the processor to memorise.
    let large: Vec<_> = (0..2).map(|_| crowd(&shapes, 10_000, &mut rng)).collect();
    let small: Vec<_> = (0..20).map(|_| crowd(&shapes, 1000, &mut rng)).collect();
    let broad_phase = RefCell::new(BroadPhase::new());
    for scene in [&large[0], &small[0]] {
        assert_eq!(broad_phase.borrow_mut().pairs(scene), every_pair(scene), "{case}");
    }
    let count = |scenes: &[Vec<Placed<'_>>]| -> usize {
        scenes.iter().map(|scene| broad_phase.borrow_mut().pairs(scene).len()).sum()
    };
    let thousand = Side::new(small.len(), || count(&small)).peer("pixelpond").target(1.0 / 12.0);
    bench.compare(case, Side::new(large.len(), || count(&large)), [thousand]);
}

/// Sprites whose boxes cover a quarter of a square world.
fn crowd<'a>(shapes: &'a [Mask], count: usize, rng: &mut Rng) -> Vec<Placed<'a>> {
    let side = (count as i32 * 32 * 32 * 4).isqrt();
    let place = |i: usize| shapes[i % shapes.len()].at(rng.range(0..side), rng.range(0..side));
    (0..count).map(place).collect()
}

fn every_pair(scene: &[Placed<'_>]) -> Vec<(usize, usize)> {
    let rects: Vec<Rect> = scene.iter().map(|placed| placed.rect()).collect();
    let all = (0..scene.len()).flat_map(|a| (a + 1..scene.len()).map(move |b| (a, b)));
    all.filter(|&(a, b)| rects[a].overlaps(rects[b]) && scene[a].overlaps(scene[b])).collect()
}
