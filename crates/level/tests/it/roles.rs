//! Which marks make what, and which must make nothing.

use crate::support::*;
use pixelpond_geom::Point;

const TOP: &str = "1,1,0,0,0,0,0,0";
const FLOOR: &str = "0,0,0,0,1,1,1,1";

fn with_floor(name: &str, pairs: &str) -> String {
    sketch(&map("", &(layer("Terrain", "", FLOOR) + &layer(name, &properties(pairs), TOP))))
}

fn ticked(id: u32, pairs: &str) -> String {
    format!("<tile id='{id}'>{}</tile>", properties(pairs))
}

#[test]
fn a_layers_name_gives_its_role() {
    for (name, top) in [
        ("WALLS", "##"),
        ("Platforms", "--"),
        ("one way", "--"),
        ("Don't Touch", "^^"),
        ("ladders", "HH"),
        ("deepWater", "~~"),
        ("Background", ".."),
        ("Wall_shadows", ".."),
        ("Tile Layer 2", ".."),
    ] {
        assert_eq!(with_floor(name, ""), format!("{top}../####"), "{name}");
    }
}

#[test]
fn explicit_marks_beat_names() {
    assert_eq!(with_floor("Background", "solid=true"), "##../####");
    assert_eq!(with_floor("Walls", "Collides=false"), "..../####");
    assert_eq!(with_floor("Walls", "nocollide=true"), "..../####");
    assert_eq!(with_floor("Water", "solid=true"), "##../####");
    assert_eq!(with_floor("Spikes", "role=ladder"), "HH../####");
    assert_eq!(with_floor("Spikes", "role=none"), "..../####");
}

#[test]
fn a_slip_in_a_role_is_pointed_out() {
    let level = map("", &layer("Ground", &properties("role=hazzard"), FLOOR));
    assert_says(&level.warnings()[0], &["\"hazzard\", which is no role", "\"hazard\""]);
}

#[test]
fn tiles_say_for_themselves_but_not_on_scenery() {
    let tiles = ticked(0, "collides=true")
        + &ticked(1, "collides=false")
        + &ticked(2, "collides=true isSpike=true");
    let level =
        map(&tiles, &(layer("Background", "", TOP) + &layer("Ground", "", "0,0,0,0,1,2,3,4")));
    assert_eq!(sketch(&level), "..../#.^.");
    assert_says(&level.layers()[1].why, &["collides", "hazard by", "isSpike"]);
}

#[test]
fn named_ground_gives_way_to_collision_data_which_may_be_hidden() {
    let hidden = layer("Collisions", "", FLOOR).replace("<layer", "<layer visible='0'");
    let level = map("", &(layer("Ground", "", "1,1,0,0,1,1,1,1") + &hidden));
    assert_eq!(sketch(&level), "..../####");
    assert_eq!(level.layers()[0].why, "another layer holds the collision data");
}

#[test]
fn platforms_are_the_ground_when_nothing_else_is() {
    assert_eq!(
        sketch(&map("", &(layer("Sky", "", TOP) + &layer("Platforms", "", FLOOR)))),
        "..../####"
    );
}

#[test]
fn a_sole_layer_is_solid_with_a_warning() {
    let level = map("", &layer("background", "", FLOOR));
    assert_eq!(sketch(&level), "..../####");
    assert_says(&level.warnings()[0], &["a.tmx", "nothing is marked as solid", "\"background\""]);
    assert_eq!(
        sketch(&map("", &(layer("Background", "", FLOOR) + &layer("Decor", "", TOP)))),
        "..../...."
    );
    assert_eq!(sketch(&map("", &layer("Tiles", &properties("solid=false"), FLOOR))), "..../....");
}

#[test]
fn one_solid_object_does_not_take_the_ground_away() {
    let block =
        "<objectgroup><object type='block' x='0' y='0' width='12' height='12'/></objectgroup>";
    assert_eq!(sketch(&map("", &(layer("Tile Layer 1", "", FLOOR) + block))), "#.../####");
}

#[test]
fn groups_and_parallax_make_scenery() {
    let walls = layer("Walls", "", TOP);
    for scenery in [
        format!("<group name='Background'>{walls}</group>"),
        format!("<group parallaxx='0.5'>{walls}</group>"),
    ] {
        assert_eq!(sketch(&map("", &(scenery + &layer("Ground", "", FLOOR)))), "..../####");
    }
}

#[test]
fn a_hazard_is_its_opaque_pixels() {
    let level = map("", &(layer("Ground", "", FLOOR) + &layer("Spikes", "", "0,0,0,16,0,0,0,0")));
    assert_eq!([role_at(&level, 49, 1), role_at(&level, 62, 14)], ["empty", "hazard"]);
}

#[test]
fn with_no_start_the_hero_stands_somewhere_safe() {
    let level = pixelpond_level::Level::from_text("^^.~~......\n###########").unwrap();
    assert_eq!(level.spawn(), Point::new(88, 16));
    assert_says(&level.warnings()[0], &["no start is marked", "88,16"]);
}

#[test]
fn a_start_in_the_ground_is_lifted_out_and_a_player_beats_a_spawn() {
    let starts = "<objectgroup><object name='spawn' x='8' y='16'/><object name='player' x='40' y='20'/></objectgroup>";
    assert_eq!(map("", &(layer("Ground", "", FLOOR) + starts)).spawn(), Point::new(40, 16));
}

#[test]
fn plain_shapes_named_as_masonry_are_solid() {
    let with = |name: &str, gid: &str| {
        let object = format!("<object {gid} x='0' y='4' width='16' height='12'/>");
        let objects = format!("<objectgroup name='{name}'>{object}</objectgroup>");
        role_at(
            &map("", &(layer("Ground", "", FLOOR) + &objects)),
            8,
            if gid.is_empty() { 8 } else { 0 },
        )
    };
    assert_eq!([with("pipes", ""), with("Bricks 2", "")], ["solid"; 2]);
    assert_eq!([with("pipes", "gid='1'"), with("bagpipes", "")], ["empty"; 2]);
    assert_eq!(with_floor("Bricks", ""), "..../####");
}

#[test]
fn a_sole_layer_that_paints_its_sky_leaves_room_to_play() {
    let level = |tile_of_row: [u32; 8]| {
        let cells: Vec<_> = (0..64).map(|cell| tile_of_row[cell / 8].to_string()).collect();
        let text = tmx("", &layer("Tile Layer 1", "", &cells.join(",")));
        open("a.tmx", text.replace(r#"width="4" height="2""#, "width='8' height='8'")).unwrap()
    };
    let painted = level([1, 1, 1, 1, 1, 1, 2, 3]);
    assert_eq!([role_at(&painted, 8, 88), role_at(&painted, 8, 104)], ["empty", "solid"]);
    assert_eq!(painted.spawn().y, 96);
    for rock in [[2, 1, 1, 1, 1, 1, 1, 1], [0, 1, 1, 1, 1, 1, 2, 3]] {
        assert_eq!(role_at(&level(rock), 8, 88), "solid");
    }
}
