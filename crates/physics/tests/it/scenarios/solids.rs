//! Boxes against full tiles.

use pixelpond_geom::{Fixed, Point};
use pixelpond_physics::{Body, Contact, Event, Role, Solid, Solids, Terrain, TerrainBuilder};

use crate::support::*;

#[test]
fn fast_move_stops_at_thin_wall() {
    let wall = tiles(Role::Solid, [(10, 0)]);
    for distance in [150, 151, 1000, 100_000] {
        let mut body = box_at(0, 1);
        let contacts = go(&mut body, &wall, (distance, 0));
        assert_eq!(xy(&body), (150, 1));
        assert_eq!(contacts.wall, (distance > 150).then_some(Contact::Cell(Point::new(10, 0))));
    }
    for role in [Role::Solid, Role::OneWay] {
        let mut body = box_at(3, 0);
        let contacts = go(&mut body, &tiles(role, [(0, 10)]), (0, 1000));
        assert_eq!((xy(&body), contacts.floor.is_some(), contacts.hazard), ((3, 146), true, false));
    }
    for floor in ["#", "-"] {
        let mut body = box_at(3, 0);
        let contacts = go(&mut body, &grid(&format!(". . . . . ^ . . . . {floor}")), (0, 1000));
        assert_eq!((xy(&body), contacts.hazard), ((3, 146), true));
    }
}

#[test]
fn wide_box_meets_single_tile() {
    let tile = tiles(Role::Solid, [(2, 2)]);
    assert_eq!(after(Body::new((40, 14), (20, 0)), &tile, (0, 100)), (20, 18));
    for x in -20..60 {
        let is_grounded = go(&mut Body::new((40, 14), (x, 18)), &tile, (0, 0)).floor.is_some();
        assert_eq!(is_grounded, (-7..=47).contains(&x), "x = {x}");
    }
    assert_eq!(after(Body::new((10, 40), (0, 20)), &tile, (100, 0)), (22, 20));
}

#[test]
fn seams_do_not_catch() {
    let both_ways = |cells: Vec<(i32, i32)>| {
        let mut solids = Solids::new();
        for &(column, row) in &cells {
            solids.add(Solid::new((column * 16, row * 16, 16, 16)));
        }
        [(tiles(Role::Solid, cells), Solids::new()), (Terrain::default(), solids)]
    };
    for (terrain, solids) in both_ways((0..20).map(|column| (column, 2)).collect()) {
        let mut body = box_at(0, 18);
        for tick in 1..=100 {
            let contacts = go(&mut body, (&terrain, &solids), (2, 1));
            assert_eq!(xy(&body), (2 * tick, 18));
            assert!(contacts.floor.is_some() && contacts.wall.is_none());
        }
    }
    for (terrain, solids) in both_ways((0..20).map(|row| (2, row)).collect()) {
        let mut body = box_at(22, 0);
        for tick in 1..=100 {
            let contacts = go(&mut body, (&terrain, &solids), (1, 2));
            assert_eq!(xy(&body), (22, 2 * tick));
            assert!(contacts.floor.is_none() && !contacts.hit_floor);
        }
    }
}

#[test]
fn one_tile_gap() {
    let pit = grid("..... ##.## ##.## #####");
    let tile_sized = |x, y| Body::new((16, 16), (x, y));
    assert_eq!([31, 32, 33].map(|x| after(tile_sized(x, 0), &pit, (0, 100)).1), [0, 32, 0]);
    for x in 20..50 {
        assert_eq!(after(box_at(x, 0), &pit, (0, 100)).1 > 2, (32..=38).contains(&x), "x = {x}");
    }
    let diagonal = |mut body: Body, terrain: &Terrain, ticks| {
        for _ in 0..ticks {
            go(&mut body, terrain, (1, 1));
        }
        xy(&body)
    };
    assert_eq!(diagonal(tile_sized(0, 0), &pit, 32), (32, 1));
    assert_eq!(diagonal(tile_sized(0, 0), &pit, 100), (32, 32));
    assert_eq!(diagonal(tile_sized(16, 0), &grid("..# ..# ... ..# ..#"), 33), (17, 32));
}

#[test]
fn exact_corner() {
    let tile = tiles(Role::Solid, [(1, 1)]);
    assert!(!box_at(6, 2).overlaps(&tile) && box_at(6, 2).floor(&tile).is_none());
    let cases = [
        ((0, 5), (6, 7), false),
        ((-5, 5), (1, 7), false),
        ((5, 0), (11, 2), true),
        ((5, 5), (11, 2), true),
    ];
    for (delta, end, is_grounded) in cases {
        let mut body = box_at(6, 2);
        let contacts = go(&mut body, &tile, delta);
        assert_eq!((xy(&body), contacts.floor.is_some(), contacts.wall), (end, is_grounded, None));
        assert_eq!(contacts.hit_floor, delta == (5, 5));
    }
    assert_eq!(after(box_at(-30, 17), &tile, (100, 0)), (6, 17));
    assert_eq!(after(box_at(60, 17), &tile, (-100, 0)), (32, 17));
    assert_eq!(after(box_at(19, -30), &tile, (0, 100)), (19, 2));
    assert_eq!(after(box_at(19, 60), &tile, (0, -100)), (19, 32));
}

#[test]
fn map_edges_and_negative_coordinates() {
    let map = grid("#.# ###");
    for (x, y) in [(-10, 80), (48, 80), (-9, -14), (47, -14), (19, 2)] {
        assert_eq!(after(box_at(x, -20), &map, (0, 100)), (x, y));
    }
    assert_eq!(after(box_at(-40, 1), &map, (100, 0)), (-10, 1));
}

#[test]
fn left_is_as_fast_as_right() {
    let ground = flat_ground();
    for (start, sign) in [-30, 0, 30].into_iter().flat_map(|x| [(x, -1), (x, 1)]) {
        let mut body = box_at(start, -14);
        for _ in 0..240 {
            go(&mut body, &ground, (Fixed::ratio(sign, 4), 0));
        }
        assert_eq!(xy(&body), (start + 60 * sign, -14));
    }
    let [left, right] =
        ["left", "right"].map(|side| path(&mut hero_at(0, -14), &ground, side, 120));
    assert!(right[119].x > 200);
    assert!(left.iter().zip(&right).all(|(left, right)| left.x == -right.x));
}

#[test]
fn start_inside_a_solid() {
    let terrain = grid(".... .##. ####");
    let mut body = box_at(19, 18);
    assert!(body.overlaps(&terrain));
    for _ in 0..60 {
        go(&mut body, &terrain, (0, 1));
        assert_eq!(xy(&body), (19, 18));
    }
    assert!((19..=22).contains(&after(body.clone(), &terrain, (100, 0)).0));
    for delta in [(-100, 0), (0, -100), (3, 3), (-1, -1)] {
        assert_eq!(after(body.clone(), &terrain, delta), (19, 18));
    }
    assert_eq!(body.escape(&terrain, 12), None);
    assert_eq!(body.escape(&terrain, 16), Some(Point::new(-13, 0)));
    assert!(!body.overlaps(&terrain));
}

#[test]
fn grounded_does_not_flicker() {
    let (ground, mut body) = (flat_ground(), box_at(0, -14));
    for delta in [(0, Fixed::ZERO), (0, Fixed::ratio(1, 16)), (1, Fixed::ZERO)] {
        for _ in 0..600 {
            assert!(go(&mut body, &ground, delta).floor.is_some());
            assert_eq!(xy(&body).1, -14);
        }
    }
    let (mut hero, mut landings) = (hero_at(0, -114), 0);
    for _ in 0..600 {
        let events = hold(&mut hero, &ground, "none", 1);
        landings += events.iter().filter(|event| matches!(event, Event::Landed { .. })).count();
        assert_eq!(hero.is_grounded(), hero.position().y == -14);
    }
    assert_eq!(landings, 1);
}

#[test]
fn ceiling_bump_and_corner_nudge() {
    let tile = tiles(Role::Solid, [(1, 1)]);
    for x in 7..=31 {
        let mut body = box_at(x, 40);
        body.set_corner_nudge(4);
        let end = match x {
            ..=10 => (6, 20),
            28.. => (32, 20),
            _ => (x, 32),
        };
        assert_eq!(after(body, &tile, (0, -20)), end);
    }

    let room = |has_block: bool| {
        let mut builder = TerrainBuilder::new((16, 16));
        builder.fill_rect(Role::Solid, (-50, 54, 150, 16));
        builder.fill_rect(Role::Solid, (16, 16, 16 * i32::from(has_block), 16));
        builder.build().unwrap()
    };
    for later in ["jump", "none"] {
        let mut hero = hero_at(19, 40);
        hold(&mut hero, &room(true), "jump", 1);
        let is_bump = |event: &Event| matches!(event, Event::HitHead { .. });
        assert!((0..5).any(|_| hold(&mut hero, &room(true), later, 1).iter().any(is_bump)));
        assert_eq!((hero.position(), hero.velocity().y), (Point::new(19, 32), Fixed::ZERO));
    }
    let [open, nudged] =
        [false, true].map(|block| path(&mut hero_at(9, 40), &room(block), "jump", 60));
    assert_eq!(nudged[59].x, 6);
    assert!(open.iter().zip(&nudged).all(|(open, nudged)| open.y == nudged.y));
}
