//! Platforms that hold only from above.

use pixelpond_physics::{Body, Solid, Solids, Terrain};

use crate::support::*;

#[test]
fn one_way_holds_only_from_above() {
    let terrain = grid("... ... .-. ... ###");
    let mut body = box_at(19, 50);
    for risen in 1..=31 {
        assert!(go(&mut body, &terrain, (0, -1)).floor.is_none());
        assert_eq!(xy(&body), (19, 50 - risen));
    }
    assert_eq!(after(box_at(19, 50), &terrain, (0, -31)), (19, 19));
    assert_eq!(after(body.clone(), &terrain, (0, 100)), (19, 50));
    go(&mut body, &terrain, (0, -1));
    assert_eq!(after(body, &terrain, (0, 100)), (19, 18));
    for (from, to) in [(18, 18), (19, 20), (30, 31)] {
        let mut body = box_at(0, from);
        let contacts = go(&mut body, &terrain, (20, 1));
        assert_eq!(
            (xy(&body), contacts.wall, contacts.floor.is_some()),
            ((20, to), None, to == 18)
        );
    }
}

#[test]
fn drop_through_exactly_one_row() {
    let terrain = grid("... --# --# --# ###");
    let drop = |body: &mut Body, terrain: &Terrain, solids: &Solids| {
        body.drop_through();
        go(body, (terrain, solids), (0, 100));
        xy(body).1
    };
    let (mut body, mut hero, mut solids) = (box_at(3, 2), hero_at(3, 2), Solids::new());
    for y in [18, 34, 50, 50] {
        assert_eq!(drop(&mut body, &terrain, &solids), y);
        hold(&mut hero, &terrain, "down+jump", 1);
        hold(&mut hero, &terrain, "none", 60);
        assert_eq!(hero.position().y, y);
    }
    assert_eq!([22, 23].map(|x| drop(&mut box_at(x, 2), &terrain, &solids)), [18, 2]);

    for top in [16, 20] {
        solids.add(Solid::new((0, top, 32, 4)).one_way());
    }
    assert_eq!(drop(&mut box_at(3, 2), &Terrain::default(), &solids), 6);
}

#[test]
fn moving_one_way() {
    let terrain = Terrain::default();
    let platform = |velocity: (i32, i32)| {
        let mut solids = Solids::new();
        let id = solids.add(Solid::new((0, 64, 32, 4)).one_way());
        solids[id].set_velocity(velocity);
        solids
    };
    let step = |solids: &mut Solids, body: &mut Body| {
        solids.step();
        assert!(!body.ride((&terrain, &*solids)).crushed);
    };

    let (mut solids, mut body) = (platform((0, -3)), box_at(11, 50));
    for tick in 1..=10 {
        step(&mut solids, &mut body);
        assert_eq!(xy(&body), (11, 50 - 3 * tick));
        assert!(body.floor((&terrain, &solids)).is_some());
    }
    for is_body_first in [false, true] {
        let (mut solids, mut body) = (platform((0, -5)), box_at(11, 48));
        go(&mut body, (&terrain, &solids), (0, if is_body_first { 5 } else { 0 }));
        step(&mut solids, &mut body);
        go(&mut body, (&terrain, &solids), (0, if is_body_first { 0 } else { 5 }));
        assert_eq!((xy(&body), body.floor((&terrain, &solids)).is_some()), ((11, 45), true));
    }
    for (velocity, start) in [((3, 0), (40, 60)), ((0, 3), (11, 70))] {
        let (mut solids, mut body) = (platform(velocity), box_at(start.0, start.1));
        for _ in 0..30 {
            step(&mut solids, &mut body);
            assert_eq!(xy(&body), start);
        }
    }
}
