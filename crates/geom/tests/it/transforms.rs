use pixelpond_geom::{Angle, Fixed, Flip, Point, Rect, Rng, Size, Transform, Vector};

fn any_flip(rng: &mut Rng) -> Flip {
    Flip { horizontal: rng.chance(1, 2), vertical: rng.chance(1, 2), diagonal: rng.chance(1, 2) }
}

fn pixels(rect: Rect) -> impl Iterator<Item = Point> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| Point::new(x, y)))
}

#[test]
fn a_flip_alone_moves_pixels_as_flip_says() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let (flip, size) = (any_flip(&mut rng), Size::new(rng.range(1..9), rng.range(1..9)));
        let sampler = Transform::from(flip).sampler(size);
        assert_eq!(sampler.bounds(), flip.size(size).into());
        for pixel in pixels(size.into()) {
            assert_eq!(sampler.source(flip.apply(pixel, size)), Some(pixel));
            assert_eq!(flip.source(flip.apply(pixel, size), size), pixel);
        }
    }
}

#[test]
fn quarter_turns_and_whole_scales_keep_every_pixel() {
    for (turns, scale, size) in [(1, 1, (5, 2)), (2, 3, (4, 7)), (3, 2, (3, 3)), (0, 6, (9, 1))] {
        let size = Size::from(size);
        let turn = Transform::rotation(Angle::QUARTER * turns, size);
        let sampler = Transform { scale: Vector::ONE * scale, ..turn }.sampler(size);
        let sources: Vec<_> = pixels(sampler.bounds()).filter_map(|p| sampler.source(p)).collect();
        for pixel in pixels(size.into()) {
            assert_eq!(sources.iter().filter(|&&p| p == pixel).count() as i32, scale * scale);
        }
    }
}

#[test]
fn rows_and_single_pixels_agree_with_floats() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        let size = Size::new(rng.range(1..20), rng.range(1..20));
        let mut scale = || Fixed::ratio(rng.range(4..40) * (rng.range(0..2) * 2 - 1), 16);
        let scale = Vector::new(scale(), scale());
        let pivot = Vector::from((rng.range(-20..60), rng.range(-20..60))) / 4;
        let transform = Transform { flip: any_flip(&mut rng), scale, angle: rng.angle(), pivot };
        let sampler = transform.sampler(size);
        let area = sampler.bounds().grown(2, 2);
        for y in area.y..area.bottom() {
            let row = sampler.row(y, area.x..area.right());
            let single = |x| Some((x, sampler.source(Point::new(x, y))?));
            assert!(row.columns().zip(row).eq((area.x..area.right()).filter_map(single)));
        }
        for pixel in pixels(area) {
            if let Some(expected) = float_source(&transform, size, pixel) {
                assert_eq!(sampler.source(pixel), expected, "{transform:?} {pixel:?}");
            }
        }
    }
}

/// The source pixel by floats, or `None` where the centre is too near an edge to call.
fn float_source(transform: &Transform, size: Size, pixel: Point) -> Option<Option<Point>> {
    let (sin, cos) = transform.angle.to_radians().sin_cos();
    let (pivot_x, pivot_y) = (transform.pivot.x.to_f64(), transform.pivot.y.to_f64());
    let (x, y) = (f64::from(pixel.x) + 0.5 - pivot_x, f64::from(pixel.y) + 0.5 - pivot_y);
    let u = pivot_x + (x * cos + y * sin) / transform.scale.x.to_f64();
    let v = pivot_y + (y * cos - x * sin) / transform.scale.y.to_f64();
    let flipped = Point::new(u.floor() as i32, v.floor() as i32);
    let inside = Rect::from(transform.flip.size(size)).contains(flipped);
    let clear = [u, v].iter().all(|value| (value - value.round()).abs() > 1e-4);
    clear.then(|| inside.then(|| transform.flip.source(flipped, size)))
}

#[test]
fn extreme_transforms_stay_inside_the_source() {
    let values = [Fixed::MIN, Fixed::from_bits(-16), Fixed::ZERO, Fixed::ONE, Fixed::MAX];
    for size in [Size::new(7, 5), Size::new(i32::MAX, i32::MAX)] {
        for (scale, pivot) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
            let (scale, pivot) = (Vector::new(scale, scale), Vector::new(pivot, -pivot));
            let angle = Angle::from_degrees(33);
            let sampler = Transform { scale, pivot, angle, ..Transform::IDENTITY }.sampler(size);
            let mut row = sampler.row(sampler.bounds().center().y, i32::MIN..i32::MAX).take(99);
            assert!(row.all(|pixel| Rect::from(size).contains(pixel)));
        }
    }
}
