//! Tiled's features, one at a time.

use crate::support::*;
use base64::Engine;
use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Level, Value};
use pixelpond_mask::Mask;
use pixelpond_physics::Role;
use pixelpond_render::Color;
use proptest::prelude::*;
use std::io::Write;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn base64_layer(compression: &str, bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = format!("<data encoding='base64' compression='{compression}'>\n  {text}\n </data>");
    format!("<layer name='Ground' width='4' height='2'>{data}</layer>")
}

pub fn picture(level: &Level) -> Vec<u8> {
    drawn(level.editor_scene(), level.world_bounds()).to_rgba()
}

#[test]
fn xml_and_json_give_the_same_level() {
    let (xml, json) = (open("a.tmx", POND_TMX).unwrap(), open("a.json", POND_TMJ).unwrap());
    assert_eq!(
        (xml.hash(), xml.layers(), xml.properties()),
        (json.hash(), json.layers(), json.properties())
    );
    assert_eq!(picture(&xml), picture(&json));
    assert_eq!(sketch(&xml), "......^./......../..##..../####~~##");
    assert_eq!(xml.properties().text("story"), Some("Fish & frogs\nlive here"));
    assert_eq!((xml.spawn(), xml.tuning().air_jumps), (Point::new(8, 48), 1));
    assert_eq!(rects(&xml, Kind::Exit), [[112, 16, 16, 32]]);
    assert_eq!((xml.warnings(), xml.scene().reflectors().len()), (&[][..], 1));
}

#[test]
fn what_the_game_draws_is_left_out_of_its_scene_only() {
    let level = open("a.tmx", POND_TMX).unwrap();
    let coin = level.objects_of(Kind::Pickup).next().unwrap();
    assert_eq!(level.scene().tiles_to_rgba(Rect::new(50, 20, 1, 1)).unwrap()[3], 0);
    assert_ne!(tile_pixel(&level, 50, 20)[3], 0);
    let frame_at = |tick| coin.picture().unwrap().image_at(tick).get(0, 0).r;
    assert_eq!((coin.rect, frame_at(0), frame_at(7)), (Rect::new(48, 16, 16, 16), 32, 48));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_encoding_gives_the_same_cells(cells in prop::array::uniform8((0..=16_u32, 0..16_u32))) {
        let gids = cells.map(|(tile, flags)| tile | flags << 28);
        let bytes = gids.map(u32::to_le_bytes).concat();
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&bytes).unwrap();
        let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
        let elements = gids.map(|gid| format!("<tile gid='{gid}'/>")).concat();
        let csv = map("", &layer("Ground", "", &gids.map(|gid| gid.to_string()).join(" ,\n")));
        let letters = cells.map(|(tile, _)| if tile == 0 { "." } else { "#" });
        prop_assert_eq!(sketch(&csv), letters[..4].concat() + "/" + &letters[4..].concat());
        for other in [
            base64_layer("", &bytes),
            base64_layer("zlib", &zlib(&bytes)),
            base64_layer("gzip", &gzip.finish().unwrap()),
            base64_layer("zstd", &zstd),
            format!("<layer name='Ground' width='4' height='2'><data>{elements}</data></layer>"),
        ] {
            prop_assert_eq!(picture(&map("", &other)), picture(&csv));
        }
    }

    #[test]
    fn a_polygon_covers_the_pixels_whose_centres_it_holds(
        corners in prop::collection::vec((0..64_i32, 0..32_i32), 3..8),
    ) {
        let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
        let object = format!("<object type='solid' x='0' y='0'><polygon points='{}'/></object>", points.join(" "));
        let level = map("", &objects(&object));
        for (x, y) in (0..32).flat_map(|y| (0..64).map(move |x| (x, y))) {
            // Twice the coordinates, so that a centre is whole. `None` is a centre on an edge.
            let (px, py) = (2 * x + 1, 2 * y + 1);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossings = edges.filter(|(a, b)| (2 * a.1 < py) != (2 * b.1 < py)).map(|(a, b)| {
                let side = (b.0 - a.0) * (py - 2 * a.1) - (b.1 - a.1) * (px - 2 * a.0);
                (side != 0).then_some(u32::from((side > 0) == (b.1 > a.1)))
            });
            if let Some(count) = crossings.sum::<Option<u32>>() {
                prop_assert_eq!(role_at(&level, x, y) == "solid", count % 2 == 1, "at {},{}", x, y);
            }
        }
    }
}

#[test]
fn a_tiles_shape_follows_its_picture_through_every_flip() {
    let slope = "<tile id='15'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup></tile>";
    for flags in 0..8_u32 {
        let level =
            map(slope, &layer("Ground", "", &format!("{},0,0,0,0,0,0,0", 16 | flags << 29)));
        let drawn = level.editor_scene().tiles_to_rgba(Rect::new(0, 0, 16, 16)).unwrap();
        let solid = Mask::from_fn(16, 16, |x, y| role_at(&level, x, y) == "solid");
        assert_eq!(solid, Mask::from_rgba(16, 16, &drawn).unwrap(), "flags {flags}");
    }
}

#[test]
fn a_slope_with_no_shape_takes_the_line_of_its_art() {
    let level = map("<tile id='15' type='slope'/>", &layer("Ground", "", "16,0,0,0,1,1,1,1"));
    assert_eq!([role_at(&level, 2, 2), role_at(&level, 13, 13)], ["empty", "solid"]);
}

#[test]
fn tile_objects_are_aligned_stretched_and_turned() {
    let level = map(
        "",
        &objects(
            "<object id='1' gid='1' x='16' y='0' width='32' height='8' rotation='90' type='solid'/>",
        ),
    );
    assert_eq!(level.objects()[0].rect, Rect::new(16, 0, 8, 32));
    assert_eq!(level.objects()[0].picture().unwrap().bounds(), Rect::new(16, 0, 8, 32));
    assert_eq!(
        [15, 16, 23, 24].map(|x| role_at(&level, x, 31)),
        ["empty", "solid", "solid", "empty"]
    );

    let centred = tmx("", &objects("<object gid='1' x='16' y='16'/>"))
        .replace("name=\"sheet\"", "objectalignment='center'");
    assert_eq!(open("a.tmx", centred).unwrap().objects()[0].rect, Rect::new(8, 8, 16, 16));
}

#[test]
fn ellipses_and_lines_become_masks() {
    let level = map(
        "",
        &objects(
            "<object type='solid' x='0' y='0' width='32' height='16'><ellipse/></object>
         <object type='solid' x='40' y='0'><polyline points='0,0 7,31'/></object>",
        ),
    );
    assert_eq!(
        [(1, 1), (16, 0), (0, 8), (31, 15)].map(|(x, y)| role_at(&level, x, y)),
        ["empty", "solid", "solid", "empty"]
    );
    assert!(
        (0..32).all(|y| level.terrain().touches(Role::Solid, Rect::new(40, y, 8, 1))),
        "the line has a gap"
    );
}

#[test]
fn a_template_fills_in_what_an_object_leaves_out() {
    let template = format!(
        "<template><tileset firstgid='50' source='../sheet.tsj'/>
         <object name='gem' type='coin' gid='51' width='8' height='8'>{}</object></template>",
        properties("worth=1 glow=true")
    );
    let object = format!(
        "<object id='7' template='parts/gem.tx' x='8' y='24' width='12'>{}</object>",
        properties("worth=5")
    );
    let source = files("a.tmx", tmx("", &objects(&object)))
        .with("parts/gem.tx", template.into_bytes())
        .with("sheet.tsj", br#"{"tilewidth": 16, "tileheight": 16, "image": "sheet.png"}"#);
    let level = load(&source, "a.tmx").unwrap();
    let gem = level.object(7).unwrap();
    assert_eq!(
        (&*gem.name, gem.kind(), gem.rect),
        ("gem", Some(Kind::Pickup), Rect::new(8, 16, 12, 8))
    );
    assert_eq!((gem.properties.int("worth"), gem.properties.bool("Glow")), (Some(5), Some(true)));
    assert_eq!(gem.picture().unwrap().image_at(0).get(0, 0).r, 16);
    assert_eq!(level.files().len(), 4);
}

#[test]
fn typed_and_class_properties_stay_readable() {
    let level = map("", &objects(
        "<object id='1' type='chest'><properties>
          <property name='weight' type='float' value='1.5'/><property name='none' type='object' value='0'/>
          <property name='loot' type='class'><properties><property name='gold' type='int' value='3'/></properties></property>
          <property name='all' type='list'><item type='bool' value='true'/><item value='x'/></property>
         </properties></object>",
    ));
    let found: Vec<_> =
        level.objects()[0].properties.iter().map(|(_, value)| value.clone()).collect();
    let loot = Value::Table([("gold", Value::Int(3))].into_iter().collect());
    let all = Value::List(vec![Value::Bool(true), Value::Text("x".into())]);
    assert_eq!(found, [all, loot, Value::None, Value::Float(1.5)]);
}

#[test]
fn tiles_can_be_part_of_an_image_or_scaled_to_the_grid() {
    let text = |attributes: &str| {
        let tile =
            "<tile id='3' x='8' y='4' width='32' height='32'><image source='sheet.png'/></tile>";
        let ground = layer("Ground", "", "0,0,0,0,4,0,0,0");
        format!(
            "<map width='4' height='2' tilewidth='16' tileheight='16'><tileset firstgid='1' {attributes}>{tile}</tileset>{ground}</map>"
        )
    };
    let (large, fitted) =
        (open("a.tmx", text("")).unwrap(), open("a.tmx", text("tilerendersize='grid'")).unwrap());
    assert_eq!(
        (tile_pixel(&large, 0, 0), sketch(&large)),
        (vec![8, 4, 200, 255], "##../##..".to_owned())
    );
    assert_eq!(
        (tile_pixel(&fitted, 15, 31), sketch(&fitted)),
        (vec![39, 35, 200, 255], "..../#...".to_owned())
    );
}

#[test]
fn the_hero_is_drawn_between_the_ground_and_the_foreground() {
    let layers = ["Background", "Ground", "Props", "Foreground"]
        .map(|name| layer(name, "", "0,0,0,0,1,1,1,1"));
    let level = map("", &layers.concat());
    let in_front: Vec<_> =
        level.scene().layers().iter().map(|layer| layer.z > Level::HERO_Z).collect();
    assert_eq!(in_front, [false, false, false, true]);
}

#[test]
fn art_is_not_in_the_hash_and_ground_is() {
    let hash =
        |ground, sky| map("", &(layer("Sky", "", sky) + &layer("Ground", "", ground))).hash();
    let plain = hash("0,0,0,0,1,1,1,1", "0,0,0,0,0,0,0,0");
    assert_eq!(plain, hash("0,0,0,0,2,3,4,5", "6,0,0,0,0,0,0,0"));
    assert_ne!(plain, hash("0,0,0,1,1,1,1,1", "0,0,0,0,0,0,0,0"));
}

#[test]
fn the_tileset_inside_tiled_needs_no_file() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let tileset = format!("<tileset firstgid='17' source='{source}'/>");
        let level = map("", &(tileset + &layer("Ground", "", "0,0,0,0,1,1,1,1")));
        assert_eq!(sketch(&level), "..../####");
        assert!(level.warnings().iter().all(|warning| !warning.contains("automap")));
    }
}

#[test]
fn a_path_from_an_engines_own_root_is_looked_for_nearby() {
    for root in ["res://", ":resources:"] {
        let text = tmx("", &layer("Ground", "", "0,0,0,0,1,1,1,1"))
            .replace("sheet.png", &format!("{root}art/sheet.png"));
        let files = pixelpond_level::Memory::new()
            .with("game/art/sheet.png", sheet())
            .with("game/maps/a.tmx", text.into_bytes());
        assert_says(
            &load(&files, "game/maps/a.tmx").unwrap().warnings()[0],
            &["game/art/sheet.png"],
        );
    }
}

#[test]
fn a_collision_shape_is_filled_in_from_its_template() {
    let tile =
        "<tile id='0'><objectgroup><object template='low.tx' x='0' y='8'/></objectgroup></tile>";
    let text = tmx(tile, &layer("Ground", "", "0,0,0,0,1,1,1,1"));
    let template = "<template><object width='16' height='8'/></template>";
    let level =
        load(&files("a.tmx", text.clone()).with("low.tx", template.as_bytes().to_vec()), "a.tmx")
            .unwrap();
    assert_eq!([23, 24, 31].map(|y| role_at(&level, 8, y)), ["empty", "solid", "solid"]);
    assert_refused(open("a.tmx", text), &["template", "low.tx"]);
}

#[test]
fn a_property_with_no_value_has_the_default_of_its_type() {
    let kinds = ["bool", "int", "float", "string"];
    let list = kinds.map(|kind| format!("<property name='{kind}' type='{kind}'/>")).concat();
    let ground = layer("Ground", "", "0,0,0,0,1,1,1,1");
    let level = map("", &format!("<properties>{list}</properties>{ground}"));
    assert_eq!(
        kinds.map(|kind| level.properties().get(kind).unwrap().clone()),
        [Value::Bool(false), Value::Int(0), Value::Float(0.0), Value::Text(String::new())]
    );
}

#[test]
fn a_tile_is_scaled_to_the_grid_in_tile_layers_but_not_as_an_object() {
    let with = |attributes: &str| {
        let tile = "<tile id='0' width='32' height='16'><image source='sheet.png'/></tile>";
        let ground = layer("Ground", "", "0,0,0,0,1,0,0,0");
        let wall = objects("<object type='Wall' gid='1' x='32' y='16' width='32' height='16'/>");
        let text = format!(
            "<map width='4' height='2' tilewidth='16' tileheight='16'><tileset {attributes}>{tile}</tileset>{ground}{wall}</map>"
        );
        let level = open("a.tmx", text).unwrap();
        (drawn(level.editor_scene(), Rect::new(32, 0, 32, 16)).to_rgba(), sketch(&level))
    };
    let (plain, ground) = with("");
    assert_eq!(ground, "..##/##..");
    for fill in ["stretch", "preserve-aspect-fit"] {
        assert_eq!(
            with(&format!("tilerendersize='grid' fillmode='{fill}'")),
            (plain.clone(), "..##/#...".to_owned())
        );
    }
}

#[test]
fn a_tile_that_its_tileset_has_lost_is_a_placeholder() {
    let collection = "<tileset firstgid='30' name='props'><tile id='0'><image source='sheet.png'/></tile></tileset>";
    let layers = layer("Ground", "", "0,0,0,0,1,1,20,31") + &objects("<object gid='32' y='16'/>");
    let shrunk = tmx("", &(collection.to_owned() + &layers))
        .replace("name=\"sheet\"", "name='sheet' tilecount='20'");
    let level = open("a.tmx", shrunk).unwrap();
    assert_eq!(
        (sketch(&level), tile_pixel(&level, 48, 16)),
        ("..../####".to_owned(), vec![0xe0, 0x40, 0xe0, 255])
    );
    let [sheet, cell, object, _no_start] = level.warnings() else {
        panic!("{:?}", level.warnings())
    };
    assert_says(sheet, &["a.tmx:3", "column 2, row 1", "tile 20 is not in tileset \"sheet\""]);
    assert_says(cell, &["tile 31 is not in tileset \"props\""]);
    assert_says(object, &["tile 32"]);
}

#[test]
fn a_missing_tileset_matters_only_if_it_is_used() {
    for tileset in [
        "<tileset firstgid='17' source='gone.tsx'/>",
        "<tileset firstgid='17' tilewidth='16' tileheight='16'><image source='gone.png'/></tileset>",
    ] {
        let with = |csv| files("a.tmx", tmx("", &(tileset.to_owned() + &layer("Ground", "", csv))));
        let unused = load(&with("0,0,0,0,1,1,1,1"), "a.tmx").unwrap();
        assert_says(&unused.warnings().concat(), &["a.tmx:3", "gone."]);
        assert_eq!(unused.files().len(), 2);

        let used = with("0,0,0,0,1,1,1,18");
        assert_refused(load(&used, "a.tmx"), &["a.tmx:3", "gone.", "is missing"]);
        let level = load_leniently(&used, "a.tmx");
        assert_eq!((&*sketch(&level), level.warnings()), ("..../####", unused.warnings()));
    }
}

#[test]
fn a_layer_has_its_blend_mode() {
    let with = |mode: &str| {
        let top =
            layer("Shade", "", "2,0,0,0,0,0,0,0").replace("name=", &format!("mode='{mode}' name="));
        map("", &(layer("Ground", "", "1,0,0,0,1,1,1,1") + &top))
    };
    for (mode, color) in
        [("multiply", [0, 0, 157]), ("difference", [16, 0, 0]), ("add", [16, 0, 255])]
    {
        let level = with(mode);
        assert_eq!(drawn(level.scene(), level.bounds()).get(0, 0), color.into(), "{mode}");
        assert_eq!(tile_pixel(&level, 0, 0)[..3], color, "{mode}");
    }
    assert_says(&with("plaid").warnings()[0], &["layer \"Shade\"", "\"plaid\" is unknown"]);
}

#[test]
fn a_thing_keeps_the_tint_and_opacity_of_its_layer() {
    let coins = layer("Coins", "", "1,0,0,0,0,0,0,0") + &objects("<object type='coin' gid='1'/>");
    let level = map("", &format!("<group tintcolor='#80ff8000' opacity='0.5'>{coins}</group>"));
    let tints: Vec<_> = level.objects().iter().map(|coin| coin.picture().unwrap().tint).collect();
    assert_eq!(tints, [Color::rgba(255, 128, 0, 64); 2]);
}
