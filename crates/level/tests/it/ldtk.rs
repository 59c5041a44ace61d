//! LDtk's layouts, links and fields.

use crate::support::*;
use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Error, Kind, Level, LevelEntry, LoadOptions, Which};
use pixelpond_render::Color;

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

const GREEN: Color = Color::rgb(0, 255, 0);

/// A level of 192 by 96 at 320,160, with one layer whose tiles are green.
fn with_layer(definition: &str, level: &str, layer: &str) -> Level {
    let text = format!(
        r#"{{"worldLayout": "Free", "defs": {{"layers": [{{"uid": 1 {definition}}}],
"tilesets": [{{"uid": 2, "identifier": "T", "relPath": "green.png", "tileGridSize": 16}}]}},
"levels": [{{"identifier": "A", "worldX": 320, "worldY": 160, "pxWid": 192, "pxHei": 96 {level},
"layerInstances": [{{"__identifier": "Hills", "layerDefUid": 1, "__gridSize": 16, {layer}}}]}}]}}"#
    );
    let source = files("a.ldtk", text).with("green.png", png(16, 16, |_, _| GREEN.into()));
    load(&source, "a.ldtk").unwrap()
}

fn tiles_at(xs: impl IntoIterator<Item = i32>) -> String {
    let tiles: Vec<_> = xs
        .into_iter()
        .map(|x| format!(r#"{{"px": [{x}, 16], "src": [0, 0], "f": {}}}"#, x / 16 % 4))
        .collect();
    format!(r#""__type": "Tiles", "__tilesetDefUid": 2, "gridTiles": [{}]"#, tiles.join(","))
}

#[test]
fn a_parallax_layer_is_scaled_unless_that_is_turned_off() {
    let half = r#", "parallaxFactorX": 0.5, "parallaxFactorY": 0.5"#;
    for (scaling, expected) in [
        ("", Rect::new(128, 32, 8, 8)),
        (r#", "parallaxScaling": true"#, Rect::new(128, 32, 8, 8)),
        (r#", "parallaxScaling": false"#, Rect::new(160, 16, 16, 16)),
    ] {
        let level = with_layer(&format!("{half}{scaling}"), "", &tiles_at([160]));
        assert_eq!(bounds_of(&drawn(level.scene(), level.bounds()), GREEN), expected, "{scaling}");
        let exported = [160, 80].map(|x| tile_pixel(&level, 320 + x, 160 + x / 10)[3]);
        assert_eq!(exported, [255, 0]);
    }
}

#[test]
fn scaled_tiles_leave_no_gaps() {
    for factor in [0.1_f64, 0.33, 0.77, -0.3] {
        let definition = format!(r#", "parallaxFactorX": {factor}"#);
        let level = with_layer(&definition, "", &tiles_at((0..12).map(|column| column * 16)));
        let frame = drawn(level.scene(), level.bounds());
        let row = bounds_of(&frame, GREEN);
        assert_eq!(row.w, (192.0 * (1.0 - factor)).round().min(192.0) as i32, "{factor}");
        let is_filled = |y| (row.x..row.right()).all(|x| frame.get(x, y) == GREEN);
        assert!((row.y..row.bottom()).all(is_filled), "{factor}");
    }
}

#[test]
fn a_background_is_cropped_and_then_repeated() {
    let background = r#", "bgRelPath": "sheet.png", "bgPos": "Repeat",
        "__bgPos": {"topLeftPx": [4, 0], "scale": [1, 1], "cropRect": [16, 8, 32, 32]}"#;
    let level = with_layer("", background, &tiles_at([]));
    let frame = drawn(level.scene(), level.bounds());
    assert_eq!([3, 4, 36].map(|x| frame.get(x, 32)), [47, 16, 16].map(|x| Color::rgb(x, 8, 200)));
}

#[test]
fn a_grid_with_rules_never_shows_its_colours() {
    let values = r##", "intGridValues": [{"value": 1, "identifier": "wall", "color": "#00FF00"}]"##;
    let grid = r#""__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [1]"#;
    for (tileset, shown) in [("", GREEN), (r#", "tilesetDefUid": 2"#, Color::CLEAR)] {
        let level = with_layer(&format!("{values}{tileset}"), "", grid);
        assert_eq!(drawn(level.editor_scene(), level.bounds()).get(0, 0), shown);
        assert_eq!(role_at(&level, 320, 160), "solid");
    }
}

#[test]
fn a_tile_outside_its_tileset_is_a_placeholder() {
    let level = with_layer("", "", &tiles_at([0]).replace("[0, 0]", "[32, 0]"));
    assert_says(&level.warnings()[0], &["a.ldtk:4", "32,0 is outside tileset \"T\""]);
    assert_eq!(tile_pixel(&level, 320, 176), [0xe0, 0x40, 0xe0, 255]);
}
