//! Random shapes, and the plain loops that the fast code is compared with.

use pixelpond_geom::Rng;
use pixelpond_mask::{Mask, Placed, Point, Rect, VectorPath};

/// Runs `case` with `count` seeds on every vector path, and names the one that fails.
/// `PIXELPOND_CASES_PERCENT` scales the count: down under valgrind, up for a long search.
pub fn check(count: u64, case: impl Fn(&mut Rng)) {
    struct Blame(u64, VectorPath);
    impl Drop for Blame {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {} on the {} path", self.0, self.1);
            }
        }
    }
    let percent =
        std::env::var("PIXELPOND_CASES_PERCENT").map_or(100, |text| text.parse().unwrap());
    VectorPath::on_each(|path| {
        for seed in 0..(count * percent).div_ceil(100) {
            let _blame = Blame(seed, path);
            case(&mut Rng::new(seed));
        }
    });
}

/// A length up to `limit`, often right beside the edge of a size class or a strip.
pub fn side(rng: &mut Rng, limit: i32) -> u32 {
    let edge = [0, 1, 8, 16, 32, 64, 128, 192, 256][rng.range(0..9) as usize] + rng.range(-1..2);
    let near_edge = rng.chance(1, 2) && (0..=limit).contains(&edge);
    (if near_edge { edge } else { rng.range(1..limit + 1) }) as u32
}

/// A mask of up to `limit` pixels a side: noise, specks, a ring, blocks, a line, or all or nothing.
pub fn shape(rng: &mut Rng, limit: i32) -> Mask {
    let limit = limit.min([16, 32, 64, 128, limit, limit][rng.range(0..6) as usize]);
    let (width, height) = (side(rng, limit), side(rng, limit));
    let (w, h) = (width as i32, height as i32);
    let (kind, thickness, slope) = (rng.range(0..12), rng.range(1..60), rng.range(-3..4));
    let blocks: [Rect; 3] = std::array::from_fn(|_| rect(rng, Rect::new(0, 0, w, h)));
    Mask::from_fn(width, height, |x, y| match kind {
        0 => thickness > 15,
        1 => rng.chance(thickness, 70),
        2..=4 => rng.chance(thickness / 4 + 1, w * h),
        5..=7 => {
            let (x, y) = ((2 * x + 1 - w) * 100 / w, (2 * y + 1 - h) * 100 / h);
            ((100 - 2 * thickness).max(0).pow(2)..10_000).contains(&(x * x + y * y))
        }
        8 | 9 => blocks.iter().any(|block| block.contains(Point::new(x, y))),
        _ => (x + slope * y).rem_euclid(w) == thickness % w,
    })
}

/// A point in or just around `area`.
pub fn point(rng: &mut Rng, area: Rect) -> Point {
    Point::new(rng.range(area.x - 2..area.right() + 2), rng.range(area.y - 2..area.bottom() + 2))
}

/// A rectangle, possibly empty, that starts in or just around `area`.
pub fn rect(rng: &mut Rng, area: Rect) -> Rect {
    let at = point(rng, area);
    Rect::new(at.x, at.y, rng.range(-1..area.w / 2 + 4), rng.range(-1..area.h / 2 + 4))
}

/// `mask` somewhere that its rectangle meets or nearly meets `other`'s.
pub fn near<'a>(rng: &mut Rng, mask: &'a Mask, other: Placed<'_>) -> Placed<'a> {
    let (size, Rect { x, y, w, h }) = (mask.size(), other.rect());
    mask.at_point(point(rng, Rect::new(x - size.w, y - size.h, w + size.w, h + size.h)))
}

/// `mask` somewhere around the origin.
pub fn anywhere<'a>(rng: &mut Rng, mask: &'a Mask) -> Placed<'a> {
    mask.at(rng.range(-300..300), rng.range(-300..300))
}

/// The pixels of a rectangle, in reading order.
pub fn pixels(area: Rect) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| Point::new(x, y)))
}

pub fn is_solid(placed: Placed<'_>, pixel: Point) -> bool {
    let local = pixel - placed.position();
    placed.mask().get(local.x, local.y)
}

/// The solid pixels, in reading order.
pub fn solid(placed: Placed<'_>) -> impl Iterator<Item = Point> {
    pixels(placed.rect()).filter(move |&pixel| is_solid(placed, pixel))
}

/// The pixels that both have, in reading order.
pub fn shared<'a>(a: Placed<'a>, b: Placed<'a>) -> impl Iterator<Item = Point> {
    let area = a.rect().intersection(b.rect()).unwrap_or_default();
    pixels(area).filter(move |&pixel| is_solid(a, pixel) && is_solid(b, pixel))
}

/// Checks a mask's pixels, and that all it derives from them is up to date.
pub fn assert_pixels(mask: &Mask, expected: impl Fn(i32, i32) -> bool) {
    let placed = mask.at(0, 0);
    for Point { x, y } in pixels(placed.rect()) {
        assert_eq!(mask.get(x, y), expected(x, y), "pixel {x}, {y} of {mask:#?}");
    }
    let dots = solid(placed).map(|pixel| Rect::new(pixel.x, pixel.y, 1, 1));
    assert_eq!(mask.bounds(), dots.reduce(Rect::union));
    assert_eq!(mask.count() as usize, solid(placed).count());
    assert_eq!(*mask, Mask::from_fn(mask.width(), mask.height(), &expected));
    // A probe of each size class reads another part of the summary.
    let mut rng = Rng::new(mask.count().into());
    for size in [1, 17, 65, 129] {
        let mut probe = Mask::empty(size, size);
        probe.set(0, 0, true);
        for _ in 0..16 {
            let at = point(&mut rng, placed.rect());
            assert_eq!(placed.overlaps(probe.at_point(at)), mask.get(at.x, at.y));
        }
    }
}
