//! Solids that carry, push and crush.

use pixelpond_geom::{Fixed, Point, Vector};
use pixelpond_physics::{Body, Role, Solid, SolidId, Solids, Terrain};

use crate::support::*;

fn moving(rect: (i32, i32, i32, i32), velocity: impl Into<Vector>) -> (Solids, SolidId) {
    let mut solids = Solids::new();
    let id = solids.add(Solid::new(rect));
    solids[id].set_velocity(velocity);
    (solids, id)
}

/// Steps the solids, and returns whether they crushed the body.
fn step(terrain: &Terrain, solids: &mut Solids, body: &mut Body) -> bool {
    solids.step();
    let crushed = body.ride((terrain, &*solids)).crushed;
    assert!(crushed || !body.overlaps((terrain, &*solids)));
    crushed
}

#[test]
fn ride_without_jitter() {
    let empty = Terrain::default();
    let ((mut solids, lift), mut body) = (moving((0, 64, 32, 8), (0, 0)), box_at(11, 50));
    for (x, y) in [(0, 20), (0, -20), (1, 0), (-1, 0), (7, -3)] {
        let start = solids[lift].position();
        solids[lift].set_velocity((Fixed::ratio(x, 4), Fixed::ratio(y, 4)));
        for _ in 0..120 {
            assert!(!step(&empty, &mut solids, &mut body));
            assert!(go(&mut body, (&empty, &solids), (0, 1)).floor.is_some());
            assert_eq!(body.position() - solids[lift].position(), Point::new(11, -14));
        }
        assert_eq!(solids[lift].position() - start, Point::new(30 * x, 30 * y));
    }
    solids[lift].set_velocity((0, -5));
    for tick in 1..=10 {
        step(&empty, &mut solids, &mut body);
        go(&mut body, (&empty, &solids), (1, 1));
        assert_eq!(body.position() - solids[lift].position(), Point::new(11 + tick, -14));
    }

    let wall = tiles(Role::Solid, [(3, 3)]);
    let ((mut solids, _), mut body) = (moving((0, 64, 32, 8), (1, 0)), box_at(11, 50));
    for tick in 1..=48 {
        assert!(!step(&wall, &mut solids, &mut body));
        assert_eq!(xy(&body), ((11 + tick).min(38), 50));
        assert_eq!(body.floor((&wall, &solids)).is_some(), tick < 48);
    }
}

#[test]
fn push_then_crush() {
    let room = grid("....# ....# #####");
    let ((mut solids, pusher), mut body) = (moving((8, 18, 32, 14), (4, 0)), box_at(40, 18));
    for x in [44, 48, 52] {
        assert!(!step(&room, &mut solids, &mut body));
        assert_eq!(xy(&body), (x, 18));
    }
    let (mut spared_solids, mut spared) = (solids.clone(), body.clone());
    assert!(step(&room, &mut solids, &mut body));
    for _ in 0..20 {
        assert_eq!(xy(&body), (54, 18));
        solids.step();
        body.ride((&room, &solids));
    }
    for speed in [2, 0, -4, -4] {
        spared_solids[pusher].set_velocity((speed, 0));
        assert!(!step(&room, &mut spared_solids, &mut spared));
        assert_eq!(xy(&spared), (54, 18));
    }

    let empty = Terrain::default();
    let ((mut solids, _), mut body) = (moving((8, 0, 32, 200), (4, 0)), box_at(40, 18));
    for tick in 1..=20 {
        assert!(!step(&empty, &mut solids, &mut body));
        go(&mut body, (&empty, &solids), (0, 3));
        assert_eq!(xy(&body), (40 + 4 * tick, 18 + 3 * tick));
    }
}

#[test]
fn two_platforms() {
    let empty = Terrain::default();
    let cases =
        [((2, 0), (2, 0), (47, 50)), ((0, 1), (0, 0), (27, 50)), ((0, -1), (0, 0), (27, 40))];
    for (a, b, end) in cases {
        for (order, is_one_way) in
            [([0, 1], false), ([1, 0], false), ([0, 1], true), ([1, 0], true)]
        {
            let (mut solids, mut body) = (Solids::new(), box_at(27, 50));
            for index in order {
                let solid = Solid::new(([0, 32][index], 64, 32, 8));
                let id = solids.add(if is_one_way { solid.one_way() } else { solid });
                solids[id].set_velocity([a, b][index]);
            }
            for _ in 0..10 {
                assert!(!step(&empty, &mut solids, &mut body));
            }
            assert_eq!(xy(&body), end);
        }
    }
}
