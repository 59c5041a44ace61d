//! The stored cases, whose answers are pygame-ce's.

use pixelpond_mask::{Mask, Point, VectorPath};
use serde_json::Value;

/// `[width, height, rows]`, each row a hex number whose bit x is pixel x.
fn mask(value: &Value) -> Mask {
    let side = |index: usize| value[index].as_u64().unwrap() as u32;
    Mask::from_fn(side(0), side(1), |x, y| {
        let digits = value[2][y as usize].as_str().unwrap().as_bytes();
        let digit = digits.iter().nth_back(x as usize / 4).map_or('0', |&digit| digit.into());
        digit.to_digit(16).unwrap() >> (x % 4) & 1 == 1
    })
}

fn point(value: &Value) -> Option<Point> {
    Some(Point::new(value[0].as_i64()? as i32, value[1].as_i64()? as i32))
}

#[test]
fn all_stored_cases_pass_on_every_path() {
    let Some(shared) = pixelpond_testkit::shared_dir() else { return };
    let text = std::fs::read_to_string(shared.join("masks/overlap-cases.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 1500);
    for (line, case) in text.lines().enumerate() {
        let case: Value = serde_json::from_str(case).unwrap();
        let (a, b) = (mask(&case["a"]), mask(&case["b"]));
        let (a, b) = (a.at(0, 0), b.at_point(point(&case["offset"]).unwrap()));
        let expected = (case["overlap"] == true, case["area"].as_u64(), point(&case["point"]));
        VectorPath::on_each(|path| {
            for (a, b) in [(a, b), (b, a)] {
                let found = (a.overlaps(b), Some(a.overlap_area(b).into()), a.first_point(b));
                assert_eq!(found, expected, "line {} on {path}", line + 1);
            }
        });
    }
}
