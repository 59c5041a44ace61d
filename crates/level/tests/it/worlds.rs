//! Tiled worlds.

use pixelpond_geom::Rect;
use pixelpond_level::{Format, Kind, Level, LoadOptions, Memory, Which};
use pixelpond_physics::Role;

use crate::support::{load, sheet};

/// 64 by 32, with a floor of this tile.
fn map(tile: u32, objects: &str) -> Vec<u8> {
    format!(
        r#"<map width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="s" tilewidth="16" tileheight="16" tilecount="16" columns="4">
        <image source="../sheet.png" width="64" height="64"/></tileset>
        <layer name="Ground" width="4" height="2"><data encoding="csv">0,0,0,0,{tile},{tile},{tile},{tile}</data></layer>
        <objectgroup name="Things">{objects}</objectgroup></map>"#
    )
    .into_bytes()
}

fn files(world: &str) -> Memory {
    let switch = r#"<object id="1" type="gate" x="16" width="16" height="16"/><object id="2" type="switch" width="16" height="16">
        <properties><property name="opens" type="object" value="1"/></properties></object>"#;
    let start = r#"<object id="3" type="start" x="32" width="16" height="16"/>"#;
    Memory::new()
        .with("sheet.png", sheet())
        .with("maps/m-0-0.tmx", map(1, switch))
        .with("maps/m-1-0.tmx", map(2, &format!("{switch}{start}")))
        .with("maps/m-5-0.tmx", map(3, ""))
        .with("maps/all.world", world.as_bytes().to_vec())
}

const LISTED: &str = r#"{"type": "world", "maps": [{"fileName": "m-0-0.tmx", "x": -64, "y": 8},
    {"fileName": "./m-1-0.tmx", "x": 0, "y": 8}, {"fileName": "m-5-0.tmx", "x": 256, "y": 8}]}"#;
const MATCHED: &str = r#"{"type": "world", "patterns": [{"regexp": "m-(\\d+)-(\\d+)\\.tmx",
    "multiplierX": 64, "multiplierY": 32, "offsetX": -64, "offsetY": 8}]}"#;

#[test]
fn maps_that_touch_are_one_level_that_starts_at_the_start() {
    let [listed, matched] =
        [LISTED, MATCHED].map(|world| load(&files(world), "maps/all.world").unwrap());
    assert_eq!(listed.hash(), matched.hash());
    assert_eq!(
        (listed.format(), listed.name(), listed.spawn()),
        (Format::World, "m-1-0", (40, 24).into())
    );
    assert_eq!(
        (listed.world_bounds(), listed.level_names().len()),
        (Rect::new(-64, 8, 128, 32), 3)
    );
    assert_eq!((listed.layers().len(), listed.warnings()), (2, &[][..]));
    assert!([-60, 60].iter().all(|&x| listed.terrain().roles_at((x, 30)).contains(Role::Solid)));

    let rgba = listed.editor_scene().tiles_to_rgba(Rect::new(-16, 24, 32, 1)).unwrap();
    assert_eq!((rgba[0], rgba[16 * 4]), (0, 16), "each map keeps its own tiles");
    for switch in listed.objects_of(Kind::Switch) {
        assert_eq!(listed.object(switch.targets[0]).unwrap().rect.x, switch.rect.x + 16);
    }
}

#[test]
fn a_map_that_is_apart_is_a_level_of_its_own() {
    let files = files(LISTED);
    let first = load(&files, "maps/all.world").unwrap();
    let far = first.load_other(&files, &first.level_called(&files, "m-5-0.tmx").unwrap()).unwrap();
    assert_eq!((far.world_bounds(), far.name()), (Rect::new(256, 8, 64, 32), "m-5-0"));
    assert!(first.has_room("m-0-0.tmx") && !first.has_room("m-5-0"));
    let options = LoadOptions { level: Which::Named("m-5-1".into()), ..LoadOptions::default() };
    assert!(
        Level::load_from(&files, "maps/all.world", &options)
            .unwrap_err()
            .fix()
            .unwrap()
            .contains("m-5-0")
    );
}

#[test]
fn a_broken_world_is_named() {
    for (world, said) in [
        (r#"{"type": "world"}"#, "has no map"),
        (r#"{"maps": [{"x": 0}]}"#, "fileName"),
        (r#"{"maps": [{"fileName": "lost.tmx"}]}"#, "lost.tmx"),
        (r#"{"maps": [{"fileName": "all.world"}]}"#, "tilewidth"),
        (r#"{"maps": [{"fileName": "m-0-0.tmx", "x": 268435450}]}"#, "edge"),
        (r#"{"patterns": [{"regexp": "m-("}]}"#, "two groups"),
    ] {
        let error = load(&files(world), "maps/all.world").unwrap_err().to_string();
        assert!(error.starts_with("maps/all.world") && error.contains(said), "{error}");
    }
}
