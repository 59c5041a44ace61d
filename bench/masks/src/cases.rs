//! The cases. Each checks that both sides give the same answers, and then times them.

use std::fmt::Debug;
use std::hint::black_box;

use bench_harness::{Bench, Side};
use pixelpond_mask::Point;

use crate::pygame::Pygame;
use crate::shapes::{self, NAMES};
use crate::{moving, textbook};

const SIZES: [u32; 6] = [16, 32, 64, 128, 256, 1024];
const OVERLAP_TARGETS: [f64; 6] = [4.0, 3.0, 2.5, 2.5, 2.5, 5.0];
const TEXTBOOK_TARGETS: [f64; 6] = [40.0, 40.0, 80.0, 80.0, 80.0, 80.0];

pub fn run_all(bench: &Bench, pygame: &Pygame) {
    let each_shape = |kind: &str, sizes: &[u32], run: &dyn Fn(&str, &str, u32)| {
        for (&side, shape) in sizes.iter().flat_map(|side| NAMES.map(|shape| (side, shape))) {
            let case = format!("{kind}/{shape}/{side}");
            if bench.wants(&case) {
                run(&case, shape, side);
            }
        }
    };
    each_shape("overlap", &SIZES, &|case, shape, side| overlap(bench, pygame, case, shape, side));
    each_shape("batch", &SIZES, &|case, shape, side| batch(bench, pygame, case, shape, side));
    each_shape("limit", &SIZES, &|case, shape, side| limit(bench, case, shape, side));
    each_shape("overlap-no-copies", &SIZES, &|case, shape, side| {
        no_copies(bench, case, shape, side)
    });
    each_shape("area", &SIZES, &|case, shape, side| area(bench, pygame, case, shape, side));
    each_shape("build", &[128, 256], &|case, shape, side| build(bench, pygame, case, shape, side));
    each_shape("ground", &[32], &|case, shape, side| ground(bench, pygame, case, shape, side));
    each_shape("sweep", &[32, 64], &|case, shape, side| {
        moving::sweep(bench, pygame, case, shape, side)
    });
    each_shape("rotated", &[64], &|case, shape, side| moving::rotated(bench, case, shape, side));
    if bench.wants("pairs/10000") {
        moving::pairs(bench, "pairs/10000");
    }
}

/// A side that answers `query` for each input.
pub fn each<'a, I: Copy, T>(inputs: &'a [I], query: impl Fn(I) -> T + 'a) -> Side<'a> {
    Side::new(inputs.len(), move || {
        for &input in inputs {
            black_box(query(input));
        }
    })
}

pub fn assert_same<I: Copy + Debug, T: PartialEq + Debug>(
    case: &str,
    inputs: &[I],
    ours: impl Fn(I) -> T,
    theirs: impl Fn(I) -> T,
) {
    for &input in inputs {
        assert_eq!(ours(input), theirs(input), "{case}: the answers differ for {input:?}");
    }
}

/// Two copies of a shape meet at this many offsets: fewer for large ones, to keep samples short.
fn offsets(side: u32) -> Vec<Point> {
    shapes::offsets(side, side, (1 << 21) / side.max(128) as usize)
}

/// The first few of the same offsets, for loops that visit every pixel.
fn few(offsets: &[Point], side: u32) -> &[Point] {
    &offsets[..((1 << 22) / (side * side) as usize).clamp(64, offsets.len())]
}

fn float(offset: Point) -> [f32; 2] {
    [offset.x as f32, offset.y as f32]
}

fn overlap(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let (picture, offsets) = (shapes::named(shape, side), offsets(side));
    let (a, b) = (picture.mask(), picture.mask());
    let (peer_a, peer_b) = (pygame.mask(&picture), pygame.mask(&picture));
    let ours = |at: Point| a.at(0, 0).overlaps(b.at_point(at));
    let theirs = |at| pygame.overlaps(peer_a, peer_b, at);
    let other = shapes::named(shape, side);
    let pasted = |at| textbook::overlaps_with_copies(&picture, [0.0; 2], &other, float(at));
    let (few, size) = (few(&offsets, side), SIZES.binary_search(&side).expect("a listed size"));
    assert_same(case, &offsets, ours, theirs);
    assert_same(case, few, ours, pasted);
    let theirs = each(&offsets, theirs).peer("pygame-ce").target(OVERLAP_TARGETS[size]);
    bench.compare(case, each(&offsets, ours), [theirs]);
    // Apart, since the copies empty the caches.
    let pasted = each(few, pasted).peer("textbook").target(TEXTBOOK_TARGETS[size]);
    bench.compare(case, each(&offsets, ours), [pasted]);
}

fn batch(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let (picture, offsets) = (shapes::named(shape, side), offsets(side));
    let (a, b) = (picture.mask(), picture.mask());
    let (peer_a, peer_b) = (pygame.mask(&picture), pygame.mask(&picture));
    let placed: Vec<_> = offsets.iter().map(|&at| b.at_point(at)).collect();
    let theirs = |at| pygame.overlaps(peer_a, peer_b, at);
    assert!(
        a.at(0, 0).overlapping(&placed).eq((0..offsets.len()).filter(|&it| theirs(offsets[it])))
    );
    let ours = Side::new(placed.len(), || a.at(0, 0).overlapping(&placed).sum::<usize>());
    bench.compare(case, ours, [each(&offsets, theirs).peer("pygame-ce").target(4.0)]);
}

/// No test can cost less than that of the two boxes.
fn limit(bench: &Bench, case: &str, shape: &str, side: u32) {
    let (mask, offsets) = (shapes::named(shape, side).mask(), offsets(side));
    let boxes =
        each(&offsets, |at| black_box(&mask).at(0, 0).rect().overlaps(mask.at_point(at).rect()));
    bench.compare(
        case,
        each(&offsets, |at| mask.at(0, 0).overlaps(mask.at_point(at))),
        [boxes.peer("boxes")],
    );
}

fn no_copies(bench: &Bench, case: &str, shape: &str, side: u32) {
    let (picture, offsets) = (shapes::named(shape, side), offsets(side));
    let (a, b, few) = (picture.mask(), picture.mask(), few(&offsets, side));
    let ours = |at: Point| a.at(0, 0).overlaps(b.at_point(at));
    let other = shapes::named(shape, side);
    let theirs = |at| textbook::overlaps(&picture, [0.0; 2], &other, float(at));
    assert_same(case, few, ours, theirs);
    bench.compare(case, each(&offsets, ours), [each(few, theirs).peer("textbook")]);
}

fn area(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let (picture, mut offsets) = (shapes::named(shape, side), offsets(side));
    offsets.truncate((1 << 28) / (side * side) as usize);
    let (a, b) = (picture.mask(), picture.mask());
    let (peer_a, peer_b) = (pygame.mask(&picture), pygame.mask(&picture));
    let ours = |at: Point| a.at(0, 0).overlap_area(b.at_point(at));
    let theirs = |at| pygame.area(peer_a, peer_b, at);
    assert_same(case, &offsets, ours, theirs);
    bench.compare(
        case,
        each(&offsets, ours),
        [each(&offsets, theirs).peer("pygame-ce").target(1.5)],
    );
}

fn build(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let picture = shapes::named(shape, side);
    let (mask, peer) = (picture.mask(), pygame.mask(&picture));
    let ours = |at: Point| mask.at(0, 0).overlap_area(mask.at_point(at));
    assert_same(case, &offsets(side), ours, |at| pygame.area(peer, peer, at));
    let theirs = Side::self_timed(1, |calls| pygame.time_build(&picture, calls));
    bench.compare(case, Side::new(1, || picture.mask()), [theirs.peer("pygame-ce").target(3.0)]);
}

fn ground(bench: &Bench, pygame: &Pygame, case: &str, shape: &str, side: u32) {
    let (hills, sprite) = (shapes::ground(1024), shapes::named(shape, side));
    let offsets = shapes::offsets(1024, side, 1 << 14);
    let (a, b) = (hills.mask(), sprite.mask());
    let (peer_a, peer_b) = (pygame.mask(&hills), pygame.mask(&sprite));
    let ours = |at: Point| a.at(0, 0).overlaps(b.at_point(at));
    let theirs = |at| pygame.overlaps(peer_a, peer_b, at);
    assert_same(case, &offsets, ours, theirs);
    bench.compare(
        case,
        each(&offsets, ours),
        [each(&offsets, theirs).peer("pygame-ce").target(1.25)],
    );
}
