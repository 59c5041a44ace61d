//! `overlap`.

use serde_json::json;

use super::{Desk, pixel};

/// `ring.png` is 3x3 with a clear middle, and `bar.png` is 2x1 with a faint right pixel.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write_png(
        "ring.png",
        (3, 3),
        [255, 255, 255, 255, 20, 255, 255, 255, 255].map(|a| [9, 9, 9, a]).as_flattened(),
    );
    desk.write_png("bar.png", (2, 1), &[9, 9, 9, 255, 9, 9, 9, 21]);
    desk
}

#[test]
fn it_counts_shared_pixels_and_finds_the_first() {
    let desk = desk();
    for (flags, area, point) in [
        ("--at 0,0", 2, json!([0, 0])),
        ("--at -1,2", 1, json!([0, 2])),
        ("--at=-1,2 --alpha 21", 0, json!(null)),
        ("--at 1,1", 1, json!([2, 1])),
        ("--at 1,1 --alpha 19", 2, json!([1, 1])),
        ("--at 2147483647,-2147483648", 0, json!(null)),
    ] {
        let found = desk.json(&format!("overlap ring.png bar.png {flags}"));
        assert_eq!(found, json!({"overlap": area > 0, "area": area, "point": point}), "{flags}");
    }
    assert_eq!(
        desk.ok("overlap ring.png bar.png --at 1,1"),
        "overlap: 1 pixel, the first at 2,1\n"
    );
    assert_eq!(desk.ok("overlap ring.png bar.png --at 3,0"), "no overlap\n");
}

#[test]
fn its_picture_tells_both_shapes_from_what_they_share() {
    let desk = desk();
    let picture = desk.picture("overlap ring.png bar.png --at -1,0");
    assert_eq!((picture.width, picture.height), (4, 3));
    let [only_b, shared, only_a, neither] =
        [(0, 0), (1, 0), (2, 0), (2, 1)].map(|(x, y)| pixel(&picture, x, y));
    assert_eq!(std::collections::BTreeSet::from([only_b, shared, only_a, neither]).len(), 4);
    assert_eq!([pixel(&picture, 3, 2), pixel(&picture, 0, 1)], [only_a, neither]);

    desk.run("overlap ring.png bar.png --at -2147483648,0 -o far.png")
        .refused(&["far.png", "16,384"]);
    desk.run("overlap ring.png bar.png --at 0,0 -o ring.png").refused(&["will not write over"]);
    desk.run("overlap ring.png pond.txt --at 0,0").refused(&["pond.txt", "not a PNG"]);
}
