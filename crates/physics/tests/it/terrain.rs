//! Building, hashing and querying terrain, and groups and sensors.

use pixelpond_geom::{Point, Rect, Size, StableHash};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Body, Contact, Groups, Role, Solid, Solids, Surroundings, Terrain, TerrainBuilder, TerrainError,
};

use crate::support::*;

#[test]
fn a_pixel_can_have_several_roles() {
    let mut builder = TerrainBuilder::new((16, 16));
    builder.fill_rect(Role::Water, (0, 0, 48, 32)).fill_rect(Role::Ladder, (20, -8, 8, 40));
    builder.fill_cell(Role::OneWay, (-1, -1));
    let terrain = builder.build().unwrap();
    let roles = |x, y| terrain.roles_at((x, y)).iter().collect::<Vec<_>>();
    assert_eq!(roles(20, 0), [Role::Ladder, Role::Water]);
    assert_eq!(
        [roles(19, 0), roles(27, -8), roles(-1, -1)],
        [[Role::Water], [Role::Ladder], [Role::OneWay]]
    );
    assert_eq!((roles(28, -8), terrain.bounds()), (vec![], Rect::new(-16, -16, 64, 48)));
}

#[test]
fn the_hash_follows_the_pixels_and_not_their_history() {
    let mut halves = TerrainBuilder::new((16, 16));
    halves.fill_rect(Role::Solid, (5, 0, 27, 16)).stamp(Role::Solid, Mask::filled(9, 16).at(0, 0));
    let level = halves.build().unwrap();
    assert_eq!((level.stable_hash(), level.edits_hash()), (grid("##").stable_hash(), 0));
    assert_ne!(level, grid(".##"));

    let dug = |mut terrain: Terrain, places: [i32; 2]| {
        assert_eq!(
            places.map(|x| terrain.dig(Mask::filled(6, 6).at(x, 0))).iter().sum::<u64>(),
            54
        );
        terrain
    };
    assert_eq!(dug(level.clone(), [10, 13]), dug(level.clone(), [13, 10]));
    assert_ne!(dug(level.clone(), [10, 13]), dug(level.clone(), [11, 14]));
    assert_eq!(dug(level, [10, 13]).edits_hash(), dug(grid("##.#"), [10, 13]).edits_hash());
}

#[test]
fn bodies_meet_what_was_dug_and_filled() {
    let mut terrain = grid("... ###");
    terrain.dig(Mask::filled(12, 5).at(10, 16));
    terrain.fill(Mask::filled(4, 1).at(-5000, 70)).unwrap();
    assert_eq!([11, 30, -5000].map(|x| after(box_at(x, -20), &terrain, (0, 100)).1), [7, 2, 56]);
}

#[test]
fn one_way_slopes_are_walked_up_and_dropped_through() {
    let mut builder = TerrainBuilder::new((16, 16));
    builder.fill_rect(Role::Solid, (0, 32, 96, 16));
    builder.stamp(Role::OneWay, Mask::from_fn(32, 32, |x, y| x + y >= 31).at(32, 0));
    let (terrain, mut body) = (builder.build().unwrap(), box_at(0, 18));
    assert!(go(&mut body, &terrain, (45, 1)).floor.is_some());
    assert_eq!((xy(&body), after(body.clone(), &terrain, (-45, 0))), ((45, -5), (0, 18)));
    body.drop_through();
    assert_eq!(after(body, &terrain, (0, 100)), (45, 18));
}

#[test]
fn a_round_body_sinks_into_a_gap_that_its_box_would_bridge() {
    let (pit, ball) = (grid("#.#"), Mask::from_ellipse(20, 20).unwrap());
    assert_eq!(after(Body::new((20, 20), (14, -40)), &pit, (0, 100)), (14, -20));
    assert_eq!(after(Body::new(ball, (14, -40)), &pit, (0, 100)), (14, -15));
}

#[test]
fn side_walls_stop_bodies_at_any_height() {
    let mut builder = TerrainBuilder::new((16, 16));
    builder.side_walls(0, 64).fill_rect(Role::Solid, (0, 0, 64, 16));
    let terrain = builder.build().unwrap();
    for y in [-14, -100_000] {
        assert_eq!([-99, 99].map(|dx| after(box_at(20, y), &terrain, (dx, 0)).0), [0, 54]);
        assert_eq!(box_at(1, y).move_by(&terrain, (-2, 0)).wall, Some(Contact::Edge));
    }
}

#[test]
fn groups_choose_what_stops_a_body_or_a_ray_and_sensors_stop_nothing() {
    const FENCES: Groups = Groups::custom(3);
    let (terrain, mut solids) = (grid("......#"), Solids::new());
    let sensor = solids.add(Solid::new((20, 0, 1, 16)).sensor());
    let fence = solids.add(Solid::new((48, 0, 2, 16)).in_groups(FENCES));
    for (groups, x) in [(Groups::ALL, 38), (Groups::ALL.without(FENCES), 86), (Groups::SOLIDS, 200)]
    {
        let mut body = box_at(0, 0);
        body.set_collides_with(groups);
        let (_, trail) = body.move_traced((&terrain, &solids), (200, 0));
        assert_eq!((xy(&body).0, solids.crossed(&trail).next()), (x, Some(sensor)));
    }
    let around = Surroundings::new((&terrain, &solids));
    let hit = |around: Surroundings<'_>| around.cast_ray((0, 8), (999, 8)).unwrap().contact;
    assert_eq!(
        [hit(around), hit(around.only(Groups::TERRAIN))],
        [Contact::Solid(fence), Contact::Cell(Point::new(6, 0))]
    );
    assert_eq!(solids.touching(Rect::new(0, 0, 21, 1)).collect::<Vec<_>>(), [sensor]);
    assert!(solids.remove(sensor).is_some() && solids.get(sensor).is_none());
}

#[test]
fn impossible_terrain_is_an_error() {
    let error = |cell: (i32, i32), rect: Rect| {
        let mut builder = TerrainBuilder::new(cell);
        builder.fill_rect(Role::Solid, rect);
        builder.build().unwrap_err()
    };
    let (far, vast) = (Rect::new(i32::MAX - 3, 0, 16, 16), Rect::new(0, 0, 1 << 28, 1 << 28));
    assert_eq!(error((0, 16), vast), TerrainError::CellSize(Size::new(0, 16)));
    assert_eq!(
        [error((16, 16), far), error((16, 16), vast)],
        [TerrainError::TooFar(far), TerrainError::TooLarge]
    );
    assert!(Terrain::default().fill(Mask::filled(4, 4).at(i32::MIN, 0)).is_err());
    let message = Terrain::from_text("\u{feff}..\r\n#?").unwrap_err().to_string();
    assert!(message.starts_with("row 1, column 1: '?' is no tile"), "{message}");
}
