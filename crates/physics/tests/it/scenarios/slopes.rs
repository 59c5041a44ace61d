//! Slopes of 45°.

use pixelpond_physics::Terrain;

use crate::support::*;

fn hill() -> Terrain {
    grid(r".......... .../##\... ../####\.. ##########")
}

fn on_hill(x: i32) -> i32 {
    34 - (x - 22).clamp(0, 32) + (x - 96).clamp(0, 32)
}

#[test]
fn slope_standing_still() {
    let hill = hill();
    for x in [38, 112] {
        let mut hero = hero_at(x, -30);
        assert!(path(&mut hero, &hill, "none", 60).iter().all(|at| at.x == x));
        assert!(path(&mut hero, &hill, "none", 600).iter().all(|&at| at == (x, 18).into()));
    }
    let mut hero = hero_at(0, 34);
    hold(&mut hero, &hill, "right", 20);
    let rest = path(&mut hero, &hill, "none", 600);
    assert!((23..54).contains(&rest[599].x));
    assert!(rest.windows(2).all(|pair| pair[1].x >= pair[0].x && pair[1].y <= pair[0].y));
}

#[test]
fn slope_descent_stays_grounded() {
    let hill = hill();
    for (start, sign) in [(0, 1), (150, -1)] {
        for speed in [1, 2, 3, 7, 16, 50] {
            let mut body = box_at(start, 34);
            for tick in 1..=150 / speed {
                let x = start + sign * speed * tick;
                assert!(go(&mut body, &hill, (sign * speed, 0)).floor.is_some());
                assert_eq!(xy(&body), (x, on_hill(x)));
            }
        }
    }
    assert_eq!((after(box_at(100, 3), &hill, (4, 1)), on_hill(104)), ((104, 4), 10));
}

#[test]
fn slope_crests_and_joins() {
    let (terrain, mut body) = (grid(r"...... ./\/\. ######"), box_at(0, 18));
    let corners: [(i32, i32); 9] =
        [(0, 18), (6, 18), (22, 2), (32, 2), (43, 13), (54, 2), (64, 2), (80, 18), (86, 18)];
    for pair in corners.windows(2) {
        let ((from_x, from_y), (to_x, to_y)) = (pair[0], pair[1]);
        for x in from_x + 1..=to_x {
            assert!(go(&mut body, &terrain, (1, 0)).floor.is_some());
            assert_eq!(xy(&body), (x, from_y + (x - from_x) * (to_y - from_y).signum()));
        }
    }
}

#[test]
fn slope_meets_wall() {
    let (terrain, mut body) = (grid("...# ../# ####"), box_at(0, 18));
    for tick in 1..=120 {
        assert!(go(&mut body, &terrain, (2, 1)).floor.is_some());
        assert_eq!(xy(&body) == (38, 2), tick >= 19);
    }
    let mut body = box_at(38, 2);
    assert!(go(&mut body, &grid(".... #/## ####"), (-100, 0)).floor.is_some());
    assert_eq!(xy(&body), (16, 8));
}

#[test]
fn slope_under_low_ceiling() {
    let (terrain, mut body) = (grid("##### .../# ../## #####"), box_at(0, 34));
    for tick in 1..=120 {
        assert!(!body.ride(&terrain).crushed);
        assert!(go(&mut body, &terrain, (2, 1)).floor.is_some());
        assert_eq!(xy(&body) == (40, 16), tick >= 20);
    }
    assert_eq!(after(body, &terrain, (-2, 1)), (38, 18));
}
