//! Queries allocate nothing.

use std::hint::black_box;

use pixelpond_mask::{Angle, BroadPhase, Mask, Rotations, VectorPath};
use pixelpond_testkit::{CountingAllocator, allocations};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn queries_allocate_nothing() {
    let discs = [8, 30, 60, 100, 300].map(|side| Mask::from_ellipse(side, side).unwrap());
    let crowd: Vec<_> = (0..300).map(|i| discs[i as usize % 4].at(i * 17 % 500, i * 3)).collect();
    let turning = Rotations::new(discs[1].clone(), 16).unwrap();
    let mut broad_phase = BroadPhase::new();
    turning.prepare();
    broad_phase.pairs(&crowd);
    VectorPath::on_each(|_| {
        let count = allocations(|| {
            for (a, b) in
                discs.iter().flat_map(|a| discs.iter().map(move |b| (a.at(0, 0), b.at(2, 1))))
            {
                black_box((a.overlaps(b), a.overlap_area(b), a.first_point(b), a.way_out(b)));
                black_box((
                    a.overlaps_rect(b.rect()),
                    a.overlaps_circle((1, 1), 9),
                    a.contains((4, 4)),
                ));
                black_box((a.moved((-400, 0)).sweep((400, 0), b), b.ray((-9, -9), (99, 99))));
                black_box((a.normal_at((3, 3)), a.normal_against(b)));
                black_box(turning.get(Angle::QUARTER).at(0, 0).overlaps(a));
            }
            black_box(broad_phase.pairs(&crowd));
        });
        assert_eq!(count, 0);
    });
    assert!(allocations(|| drop(black_box(discs[0].clone()))) > 0);
}
