//! The second pass, on maps that are drawn in letters.

use crate::support::{png, properties, rects, role_at, sketch};
use pixelpond_geom::Size;
use pixelpond_level::{Guessing, Kind, Level, LoadOptions, Memory};

/// `#` and `m` are blocks, `-` is a plank, `*` is a flower, and `/` is a slope.
fn layer(name: &str, rows: &str) -> String {
    let cells =
        rows.split('|').flat_map(str::chars).map(|it| " #-*/m".find(it).unwrap_or(0).to_string());
    let (w, h) = (rows.split('|').next().unwrap().len(), rows.split('|').count());
    let cells = cells.collect::<Vec<_>>().join(",");
    format!(
        r#"<layer name="{name}" width="{w}" height="{h}"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn object(class: &str, [x, y, w, h]: [i32; 4], pairs: &str) -> String {
    format!(
        r#"<object type="{class}" x="{x}" y="{y}" width="{w}" height="{h}">{}</object>"#,
        properties(pairs)
    )
}

fn on_tile(class: &str, x: i32, y: i32) -> String {
    object(class, [16 * x, 16 * y, 16, 16], "")
}

fn files(layers: &[String], objects: &[String]) -> Memory {
    let is_drawn = |x: u32, y: u32| {
        [true, y < 5, x % 16 / 4 == 2 && y > 7, x % 16 + y >= 15, true][x as usize / 16]
    };
    let sheet = png(80, 16, |x, y| [9, 9, 9, 255 * u8::from(is_drawn(x, y))]);
    let size = layers[0].split_once("\" ").unwrap().1.split_once('>').unwrap().0;
    let map = format!(
        r#"<map {size} tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
<image source="t.png"/></tileset>{}<objectgroup name="o">{}</objectgroup></map>"#,
        layers.concat(),
        objects.concat()
    );
    Memory::new().with("t.png", sheet).with("a.tmx", map.into_bytes())
}

fn guess(files: &Memory) -> Level {
    Level::load_guessing(files, "a.tmx", &LoadOptions::default(), Guessing::Everywhere).unwrap()
}

fn read(layers: &[String], objects: &[String]) -> Level {
    guess(&files(layers, objects))
}

#[test]
fn the_ground_is_the_layer_that_things_rest_on() {
    let layers = [
        layer("Layer 1", "......|.####.|######|######"),
        layer("Layer 2", "......|......|......|######"),
    ];
    let files =
        files(&layers, &[on_tile("player", 1, 2), on_tile("enemy", 3, 2), on_tile("exit", 5, 2)]);
    let level = guess(&files);
    assert_eq!(sketch(&level), "....../....../....../######");
    assert!(level.warnings().is_empty(), "{:?}", level.warnings());
    assert!(
        level.guesses()[0]
            .to_string()
            .starts_with(r#"layer "Layer 2": solid, as the start stands on it"#)
    );

    // Only when it is asked for, and never against the project.
    let by_marks = "....../.####./######/######";
    assert_eq!(
        sketch(&Level::load_from(&files, "a.tmx", &LoadOptions::default()).unwrap()),
        by_marks
    );
    for settings in ["", "format = 2\nroles.'Layer 1' = 'solid'"] {
        assert_eq!(
            sketch(&guess(&files.clone().with("pixelpond.toml", settings.as_bytes()))),
            by_marks
        );
    }
}

#[test]
fn it_adds_nothing_where_the_marks_are_firm() {
    let layers = [
        layer("Ground", "......|..--..|*.....|######"),
        layer("Props", "......|.#....|.#..#.|......"),
    ];
    let things = [
        on_tile("player", 0, 2),
        on_tile("coin", 1, 0),
        object("Snake", [32, 32, 16, 16], "role=none"),
    ];
    assert_eq!(read(&layers, &things).guesses(), []);
}

#[test]
fn one_layer_for_everything_is_sorted_by_its_art() {
    let level = read(&[layer("Tiles", "......|.--...|*..*/#|######")], &[on_tile("player", 0, 2)]);
    assert_eq!(sketch(&level), "....../.--.../....##/######");
    assert_eq!([role_at(&level, 65, 33), role_at(&level, 78, 46)], ["empty", "solid"]);
}

#[test]
fn ledges_in_named_ground_give_way_only_if_they_wall_in_the_exit() {
    let things = [on_tile("player", 0, 2), on_tile("exit", 0, 0)];
    assert_eq!(
        sketch(&read(&[layer("Ground", "....|#--#|....|####")], &things)),
        "..../#--#/..../####"
    );
    assert_eq!(
        sketch(&read(&[layer("Ground", "....|#--.|....|####")], &things)),
        "..../###./..../####"
    );
}

#[test]
fn plain_shapes_that_trace_the_tiles_are_the_ground() {
    let shapes = [object("", [0, 48, 96, 16], ""), object("", [16, 16, 32, 16], "")];
    let level = read(&[layer("Tiles", "......|.##..#|.....#|######")], &shapes);
    assert_eq!(sketch(&level), "....../.##.../....../######");
}

#[test]
fn a_thing_is_told_by_what_it_has() {
    let ground = [layer("Ground", "........|........|........|........|########")];
    let mut things: Vec<_> = [0, 2, 4, 6].map(|x| on_tile("Zork", x, 1)).into();
    things.extend([0, 2, 4, 6].map(|x| on_tile("Torch", x, 0)));
    things.extend([
        object("Grue", [32, 48, 16, 16], "max_hp=3"),
        object("Raft", [64, 32, 48, 8], "route=@99"),
        r#"<object id="99" x="0" y="0"><polyline points="0,0 32,0"/></object>"#.to_owned(),
        on_tile("Bat", 7, 0),
        on_tile("player", 0, 3),
    ]);
    let level = read(&ground, &things);
    let kinds = [Kind::Pickup, Kind::Enemy, Kind::MovingPlatform, Kind::Actor];
    assert_eq!(kinds.map(|kind| rects(&level, kind).len()), [4, 1, 1, 1]);
    assert_eq!(
        level.ignored().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [r#"class "Torch" (4)"#]
    );
}

#[test]
fn the_hero_is_as_large_as_its_start_and_the_corridors_allow() {
    let size = |rows| {
        let things = [object("player", [0, 16, 20, 64], ""), on_tile("exit", 7, 4)];
        read(&[layer("Ground", rows)], &things).tuning().size()
    };
    assert_eq!(size("........|........|........|........|........|########"), Size::new(20, 64));
    assert_eq!(size("....#...|....#...|....#...|........|........|########"), Size::new(9, 30));
    assert_eq!(size("....#...|....#...|....#...|....#...|........|########"), Size::new(10, 14));
}

#[test]
fn with_no_start_the_hero_is_put_among_the_things() {
    let rows = ".....#......|.....#......|.....#......|############";
    let level = read(&[layer("Ground", rows)], &[on_tile("coin", 10, 1), on_tile("coin", 11, 1)]);
    assert!(level.spawn().x > 96, "{:?}", level.spawn());
}

#[test]
fn keys_and_doors_pair_by_a_word_and_a_foreign_property_only_warns() {
    let things = [
        on_tile("key_red", 0, 0),
        on_tile("door_red", 2, 0),
        object("exit", [48, 0, 16, 16], "script=end.lua"),
    ];
    let level = read(&[layer("Ground", "....|####")], &things);
    assert_eq!(level.objects_of(Kind::Gate).next().unwrap().channel(), "red");
    assert!(level.warnings().iter().any(|it| it.contains("end.lua")));
}

#[test]
fn collision_tiles_over_the_art_are_not_drawn() {
    let level = read(&[layer("Art", "....|####"), layer("Collision", "....|mmmm")], &[]);
    assert_eq!(
        level.layers().iter().map(|it| it.visible).take(2).collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!(level.scene().layers().len() + 1, level.editor_scene().layers().len());
}
