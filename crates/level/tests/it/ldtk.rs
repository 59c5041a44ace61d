//! LDtk's layouts, links and fields.

use crate::support::*;
use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Error, Kind, Level, LevelEntry, LoadOptions, Which};

fn pick(text: &str, level: Which) -> Result<Level, Error> {
    Level::load_from(
        &files("a.ldtk", text),
        "a.ldtk",
        &LoadOptions { level, ..LoadOptions::default() },
    )
}

#[test]
fn touching_levels_are_one_world() {
    let level = pick(ROOMS_LDTK, Which::Start).unwrap();
    assert_eq!((level.name(), level.rooms().len(), level.level_names().len()), ("East", 2, 3));
    assert_eq!(
        (level.bounds(), level.world_bounds()),
        (Rect::new(0, 16, 64, 32), Rect::new(-64, 0, 128, 48))
    );
    assert_eq!((level.spawn(), level.tuning().dash), (Point::new(8, 32), true));
    // West's side is open where East lies beyond it, and a wall above that.
    assert_eq!([role_at(&level, 0, 8), role_at(&level, 0, 24)], ["solid", "empty"]);
    assert_eq!([47, 48].map(|y| level.has_fallen_out(Rect::new(8, y, 10, 14))), [false, true]);
}

#[test]
fn the_first_or_a_named_level_can_be_chosen() {
    let first = pick(ROOMS_LDTK, Which::First).unwrap();
    assert_eq!((sketch(&first), first.spawn()), ("...^/..../##~#".to_owned(), Point::new(8, 32)));
    let island = pick(ROOMS_LDTK, Which::Named("island".into())).unwrap();
    assert!(island.bounds().contains(island.spawn()) && !island.has_art());
    assert!(
        island.scene().layers().is_empty() && tile_pixel(&island, 640, 16) == [128, 128, 128, 255]
    );
    assert_refused(
        pick(ROOMS_LDTK, Which::Named("Iland".into())),
        &["no level \"Iland\"", "\"Island\""],
    );
}

#[test]
fn entities_have_pivots_points_pictures_and_references() {
    let level = pick(ROOMS_LDTK, Which::Start).unwrap();
    let one = |kind| level.objects_of(kind).next().unwrap();
    assert_eq!(one(Kind::Switch).rect, Rect::new(-64, 16, 16, 16));
    assert_eq!(one(Kind::Switch).targets, [one(Kind::Gate).id]);
    assert_eq!(one(Kind::Enemy).path, [Point::new(-40, 20), Point::new(-8, 20)]);
    let picture = one(Kind::Enemy).picture().unwrap();
    assert_eq!(
        (picture.bounds(), picture.image_at(0).get(0, 23).g),
        (Rect::new(-48, 8, 16, 24), 31)
    );
    let next = level.after(&files("a.ldtk", ""), Some(one(Kind::Exit))).unwrap();
    assert_eq!(next, Some(LevelEntry::new("a.ldtk", Some("Island".into()))));
}

#[test]
fn tiles_are_flipped_and_translucent() {
    let pixel = tile_pixel(&pick(ROOMS_LDTK, Which::First).unwrap(), -64, 32);
    assert!(pixel[0].abs_diff(15) <= 1 && pixel[3].abs_diff(128) <= 1, "{pixel:?}");
}

#[test]
fn in_a_linear_layout_an_exit_leads_to_the_next_level() {
    let text = ROOMS_LDTK.replace("GridVania", "LinearHorizontal");
    let first = pick(&text, Which::First).unwrap();
    assert_eq!(
        (first.bounds(), first.rooms().len(), first.next_level()),
        (Rect::new(0, 0, 64, 48), 1, Some("East"))
    );
    assert_eq!(pick(&text, Which::Named("Island".into())).unwrap().next_level(), None);
}

#[test]
fn a_tile_larger_than_its_cell_sits_at_the_pivot_and_flips_about_the_cell() {
    let sheet_pixel = |list: &str, pivot: &str, flips: u8, [x, y]: [i32; 2]| {
        let text = format!(
            r#"{{"defs": {{"layers": [{{"uid": 1{pivot}}}],
"tilesets": [{{"uid": 2, "relPath": "sheet.png", "tileGridSize": 32}}]}},
"levels": [{{"identifier": "A", "pxWid": 96, "pxHei": 96, "layerInstances": [
{{"__identifier": "Ground", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 16,
"__tilesetDefUid": 2, "{list}": [{{"px": [32, 32], "src": [0, 0], "f": {flips}}}]}}]}}]}}"#
        );
        tile_pixel(&pick(&text, Which::First).unwrap(), x, y)
    };
    let standing = r#", "tilePivotX": 0.5, "tilePivotY": 1"#;
    assert_eq!(sheet_pixel("gridTiles", "", 0, [32, 32]), [0, 0, 200, 255]);
    assert_eq!(sheet_pixel("gridTiles", standing, 0, [24, 16]), [0, 0, 200, 255]);
    for list in ["gridTiles", "autoLayerTiles"] {
        assert_eq!(sheet_pixel(list, "", 1, [16, 32]), [31, 0, 200, 255]);
        assert_eq!(sheet_pixel(list, "", 2, [32, 16]), [0, 31, 200, 255]);
    }
}
