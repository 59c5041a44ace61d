//! Making masks, and changing them.

use pixelpond_geom::StableHash;
use pixelpond_mask::*;

use crate::reference::*;

#[test]
fn every_pixel_format_stride_threshold_and_key_is_read_right() {
    check(200, |rng| {
        let (width, height) = (side(rng, 200), side(rng, 9));
        let formats = [PixelFormat::Rgba, PixelFormat::Bgra, PixelFormat::Rgb, PixelFormat::Alpha];
        let (format, size) =
            formats.into_iter().zip([4, 4, 3, 1]).nth(rng.range(0..4) as usize).unwrap();
        let row = width as usize * size;
        let stride = rng.chance(1, 2).then(|| row + rng.range(0..9) as usize);
        let threshold = [0, 20, 127, 128, 254, 255][rng.range(0..6) as usize];
        let values = [0, threshold, u8::wrapping_add(threshold, 1), 255];
        let length =
            (height as usize * stride.unwrap_or(row)).saturating_sub(stride.unwrap_or(row) - row);
        let bytes: Vec<u8> = (0..length).map(|_| values[rng.range(0..4) as usize]).collect();
        let color_key = rng.chance(1, 3).then_some([255, 0, threshold]);
        let options = PixelOptions { format, stride, threshold, color_key };
        assert_pixels(&Mask::from_pixels(width, height, &bytes, options).unwrap(), |x, y| {
            let p = &bytes[y as usize * stride.unwrap_or(row) + x as usize * size..];
            match format {
                PixelFormat::Rgba => p[3] > threshold && color_key != Some([p[0], p[1], p[2]]),
                PixelFormat::Bgra => p[3] > threshold && color_key != Some([p[2], p[1], p[0]]),
                PixelFormat::Rgb => threshold < 255 && color_key != Some([p[0], p[1], p[2]]),
                _ => p[0] > threshold,
            }
        });
    });
}

#[test]
fn the_default_threshold_is_twenty() {
    assert_eq!(Mask::from_rgba(2, 1, &[9, 9, 9, 20, 0, 0, 0, 21]).unwrap().to_string(), ".#\n");
    assert_eq!(Mask::from_alpha(2, 1, &[21, 20]).unwrap().to_string(), "#.\n");
}

#[test]
fn wrong_lengths_and_absurd_sizes_are_errors() {
    let error = Mask::from_rgba(3, 2, &[0; 18]).unwrap_err().to_string();
    assert!(error.contains("3x2 pixels takes 24 bytes") && error.contains("has 18"), "{error}");
    assert!(Mask::from_rgba(3, 2, &[0; 25]).is_err());
    assert!(Mask::from_bits(9, 2, &[0; 3]).is_err());
    for stride in [0, 11, 13, usize::MAX] {
        let options = PixelOptions { stride: Some(stride), ..PixelOptions::default() };
        assert!(Mask::from_pixels(3, 2, &[0; 24], options).is_err());
    }
    let too_large = |made: Result<Mask, MaskError>| matches!(made, Err(MaskError::TooLarge { .. }));
    for (w, h) in [(u32::MAX, u32::MAX), (0, u32::MAX), (1 << 16, 1 << 16), (16_385, 16_384)] {
        assert!(too_large(Mask::from_rgba(w, h, &[])) && too_large(Mask::from_bits(w, h, &[])));
        assert!(too_large(Mask::try_empty(w, h)) && too_large(Mask::try_filled(w, h)));
        assert!(too_large(Mask::try_from_fn(w, h, |_, _| true)));
        assert!(
            too_large(Mask::from_polygon(w, h, &[(0, 0)])) && too_large(Mask::from_ellipse(w, h))
        );
    }
    let huge = Transform { scale: Vector::from((60_000, 60_000)), ..Transform::IDENTITY };
    assert!(too_large(Mask::filled(4, 4).transformed(&huge).map(|turned| turned.mask)));
}

#[test]
fn raw_bits_have_a_fixed_format_and_come_back_the_same() {
    assert_eq!(Mask::from_fn(10, 2, |x, y| x == 9 * y).to_bits(), [1, 0, 0, 2]);
    assert_eq!(Mask::from_bits(3, 1, &[0xff]).unwrap(), Mask::filled(3, 1));
    check(40, |rng| {
        let mask = shape(rng, 200);
        let copy = Mask::from_bits(mask.width(), mask.height(), &mask.to_bits()).unwrap();
        assert_eq!((&copy, copy.stable_hash()), (&mask, mask.stable_hash()));
    });
    assert_ne!(Mask::filled(2, 2).stable_hash(), Mask::empty(2, 2).stable_hash());
}

#[test]
fn a_sheet_is_cut_around_its_margin_and_spacing() {
    let mask = Mask::from_fn(143, 11, |x, y| (x * 7 + y * 3) % 5 < 2);
    let frames = mask.frames(Sheet { margin: 1, spacing: 1, ..Sheet::new(70, 4) }).unwrap();
    assert_eq!(frames.len(), 4);
    for (frame, (left, top)) in frames.iter().zip([(1, 1), (72, 1), (1, 6), (72, 6)]) {
        assert_eq!(frame.size(), Size::new(70, 4));
        assert_pixels(frame, |x, y| mask.get(left + x, top + y));
    }
    for (width, height) in [(0, 11), (144, 11), (70, 11), (u32::MAX, u32::MAX)] {
        assert!(matches!(mask.frames(Sheet::new(width, height)), Err(MaskError::BadSheet { .. })));
    }
    let specks = Mask::empty(1000, 1000).frames(Sheet::new(1, 1));
    assert!(matches!(specks, Err(MaskError::TooManyFrames { .. })));
}

#[test]
fn edits_change_the_right_pixels_and_keep_queries_right() {
    check(80, |rng| {
        let mut mask = shape(rng, 200);
        for _ in 0..5 {
            let (before, brush, value) = (mask.clone(), shape(rng, 100), rng.chance(1, 2));
            let (brush, area) =
                (near(rng, &brush, before.at(0, 0)), rect(rng, before.size().into()));
            let kind = rng.range(0..7);
            match kind {
                0..=3 if value => mask.draw(brush),
                0..=3 => mask.erase(brush),
                4 => mask.fill_rect(area, value),
                5 => mask.set(area.x, area.y, value),
                _ => mask.invert(),
            }
            assert_pixels(&mask, |x, y| match kind {
                0..=3 if is_solid(brush, Point::new(x, y)) => value,
                4 if area.contains(Point::new(x, y)) => value,
                5 if (x, y) == (area.x, area.y) => value,
                6 => !before.get(x, y),
                _ => before.get(x, y),
            });
        }
    });
}

#[test]
fn a_brush_at_the_ends_of_the_range_changes_nothing() {
    let (mut mask, brush) = (Mask::empty(9, 9), Mask::filled(70, 70));
    for (x, y) in [(i32::MIN, 0), (0, i32::MIN), (i32::MAX, 0), (0, i32::MAX)] {
        mask.draw(brush.at(x, y));
        mask.set(x, y, true);
    }
    assert!(mask.is_empty());
}

#[test]
fn all_eight_flips_move_each_pixel_where_they_should() {
    check(30, |rng| {
        let mask = shape(rng, 150);
        for bits in 0..8 {
            let flip =
                Flip { horizontal: bits & 1 > 0, vertical: bits & 2 > 0, diagonal: bits > 3 };
            let flipped = mask.flipped(flip);
            assert_eq!(flipped.size(), flip.size(mask.size()));
            assert_pixels(&flipped, |x, y| {
                is_solid(mask.at(0, 0), flip.source(Point::new(x, y), mask.size()))
            });
        }
    });
}

#[test]
fn a_transformed_mask_has_the_pixels_that_the_sampler_shows() {
    check(60, |rng| {
        let mask = shape(rng, 70);
        let mut number = |range| Fixed::ratio(rng.range(range), 8);
        let mut transform = Transform {
            scale: Vector::new(number(-12..20), number(-12..20)),
            pivot: Vector::new(number(-99..400), number(-99..400)),
            angle: rng.angle(),
            flip: Flip::quarter_turns(rng.range(0..4)),
        };
        if rng.chance(1, 6) {
            (transform.scale, transform.angle) = (Vector::ONE, Angle::ZERO);
        }
        let (turned, sampler) =
            (mask.transformed(&transform).unwrap(), transform.sampler(mask.size()));
        let shown = |&pixel: &Point| sampler.source(pixel).is_some_and(|at| mask.get(at.x, at.y));
        assert!(solid(turned.at(0, 0)).eq(pixels(sampler.bounds().grown(2, 2)).filter(shown)));
    });
}

#[test]
fn a_polygon_holds_the_centres_inside_it_or_on_an_edge() {
    check(100, |rng| {
        let (width, height) = (side(rng, 150), side(rng, 30));
        // In half pixels, so that many centres fall on edges and corners.
        let area = Rect::new(0, 0, 2 * width as i32, 2 * height as i32).grown(9, 9);
        let halves: Vec<Point> = (0..rng.range(0..8)).map(|_| point(rng, area)).collect();
        let corners: Vec<Vector> = halves.iter().map(|&corner| Vector::from(corner) / 2).collect();
        assert_pixels(&Mask::from_polygon(width, height, &corners).unwrap(), |x, y| {
            let (x, y) = (2 * x + 1, 2 * y + 1);
            let edges = halves.iter().zip(halves.iter().cycle().skip(1));
            let sides = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(|(a, b)| {
                ((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) * (b.y - a.y).signum()
            });
            sides.clone().any(|side| side == 0) || sides.filter(|&side| side > 0).count() % 2 == 1
        });
    });
    let (low, high) = (Fixed::MIN, Fixed::MAX);
    let vast = Mask::from_polygon(70, 3, &[(low, low), (high, low), (high, high), (low, high)]);
    assert_eq!(vast.unwrap(), Mask::filled(70, 3));
}

#[test]
fn an_ellipse_holds_the_centres_inside_it() {
    check(40, |rng| {
        let (w, h) = (i64::from(side(rng, 150)), i64::from(side(rng, 150)));
        assert_pixels(&Mask::from_ellipse(w as u32, h as u32).unwrap(), |x, y| {
            let (x, y) = (2 * i64::from(x) + 1 - w, 2 * i64::from(y) + 1 - h);
            x * x * h * h + y * y * w * w <= w * w * h * h
        });
    });
}

#[test]
fn from_64_pixels_up_a_mask_takes_at_most_two_bits_a_pixel() {
    for side in [64, 128, 256, 1024] {
        assert!(Mask::filled(side, side).memory_bytes() * 8 <= 2 * (side * side) as usize);
    }
}
