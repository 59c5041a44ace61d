use pixelpond_geom::{Angle, Fixed, Point, Rect, Rng, StableHash, Vector};

fn any_fixed(rng: &mut Rng) -> Fixed {
    Fixed::from_bits((rng.next_u64() as i64 >> rng.range(0..63)).max(-i64::MAX))
}

#[test]
fn products_and_quotients_round_toward_zero_and_saturate() {
    let mut rng = Rng::new(1);
    let limited = |bits: i128| bits.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64;
    for _ in 0..20_000 {
        let (a, b) = (any_fixed(&mut rng), any_fixed(&mut rng));
        let (wide_a, wide_b) = (i128::from(a.to_bits()), i128::from(b.to_bits()));
        assert_eq!((a * b).to_bits(), limited(wide_a * wide_b / 65536));
        if wide_b != 0 {
            assert_eq!((a / b).to_bits(), limited(wide_a * 65536 / wide_b));
        }
        assert_eq!(-a * b, -(a * b));
    }
    assert_eq!(Fixed::ONE / Fixed::ZERO, Fixed::MAX);
    assert_eq!(Fixed::ratio(-1, 0), Fixed::MIN);
}

#[test]
fn printed_numbers_read_back() {
    let mut rng = Rng::new(2);
    for _ in 0..5_000 {
        let value = Fixed::from_bits(rng.range(i32::MIN..i32::MAX).into());
        assert_eq!(Fixed::from_f64(value.to_string().parse().unwrap()), Ok(value));
    }
    assert_eq!(Fixed::from_f64(0.1).unwrap().to_string(), "0.1");
}

#[test]
fn trigonometry_agrees_with_floats_and_mirrors() {
    let mut rng = Rng::new(3);
    for _ in 0..5_000 {
        let angle = rng.angle();
        assert!((angle.sin().to_f64() - angle.to_radians().sin()).abs() < 1.0 / 65536.0);
        assert!((angle.cos().to_f64() - angle.to_radians().cos()).abs() < 1.0 / 65536.0);
        assert_eq!((-angle).sin(), -angle.sin());
        let vector = Vector::from((rng.range(-999..999), rng.range(1..999)));
        let expected = vector.y.to_f64().atan2(vector.x.to_f64());
        assert!((Angle::of(vector).to_radians() - expected).abs() < 1e-6);
        assert_eq!(Angle::of(Vector::new(vector.x, -vector.y)), -Angle::of(vector));
    }
    assert_eq!(Angle::from_degrees(-90), -Angle::QUARTER);
    assert_eq!(Angle::from_degrees(37).to_degrees(), Fixed::from(37));
}

#[test]
fn rectangles_are_exact_at_the_ends_of_i32() {
    let far = Rect::new(i32::MAX, i32::MAX, 10, 10);
    assert!(far.contains(Point::new(i32::MAX, i32::MAX)));
    assert!(!far.overlaps(Rect::new(i32::MIN, i32::MIN, 10, 10)));
    assert_eq!(far.intersection(far), Some(far));
    assert!(!Rect::new(0, 0, 9, 9).overlaps(Rect::new(4, 4, 0, 0)));
}

#[test]
fn random_numbers_and_hashes_never_change() {
    // The first output of SplitMix64 for seed 0.
    assert_eq!(Rng::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
    let value = (Rect::new(-1, 2, 3, 4), "pond", vec![Some(Fixed::HALF), None]);
    assert_eq!(value.stable_hash(), 7_080_460_627_436_782_577);
    assert_ne!((vec![1], vec![2, 3]).stable_hash(), (vec![1, 2], vec![3]).stable_hash());
}
