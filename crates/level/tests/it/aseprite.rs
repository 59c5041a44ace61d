//! Aseprite's frames, tags, layers and slices, in its own files and in its JSON sheets.

use crate::support::{assert_refused, assert_says, files, load, load_leniently};
use pixelpond_geom::{Point, Size};
use pixelpond_level::{Memory, SpriteArt, decode_sprite_sheet};
use pixelpond_mask::Mask;
use pixelpond_render::{Animation, Color};
use std::time::Duration;

/// Where the header keeps the colour depth, the flags and the time of old files.
const DEPTH: usize = 12;
const FLAGS: usize = 14;
const SPEED: usize = 18;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn layer(flags: u16, kind: u16, depth: u16, mode: u16) -> Vec<u8> {
    named_layer("", flags, kind, depth, mode)
}

fn named_layer(name: &str, flags: u16, kind: u16, depth: u16, mode: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, depth, 0, 0, mode, 255, 0]), &string(name), &[0; 4]])
}

fn colors(layer: u16, pixels: [[u8; 4]; 2]) -> Vec<u8> {
    cel(layer, 0, &[&words(&[2, 1]), pixels.as_flattened()])
}

fn cel(layer: u16, kind: u16, rest: &[&[u8]]) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &words(&[kind]), &[0; 7], &rest.concat()])
}

/// A sprite of two pixels.
fn aseprite(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as u16, 2, 1, 32, 1]);
    file.resize(128, 0);
    for (milliseconds, chunks) in frames {
        file.extend(sized(&[
            &words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0, 0, 0]),
            &chunks.concat(),
        ]));
    }
    file
}

#[test]
fn hidden_groups_blend_modes_tilemaps_tags_and_times() {
    let raw = |layer, color: [u8; 4]| colors(layer, [color; 2]);
    let tiles = crate::tiled::zlib(&[[0; 8], [9, 9, 9, 255, 7, 7, 7, 255]].concat());
    let tileset =
        words(&[0x2023, 0, 0, 2, 0, 2, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0]);
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes);
    let flipped = crate::tiled::zlib(&(1_u32 | 1 << 31).to_le_bytes());
    let tilemap = cel(4, 3, &[&words(&[1, 1, 32]), masks.as_flattened(), &[0; 10], &flipped]);
    let tag =
        sized(&[&words(&[0x2018, 1, 0, 0, 0, 0, 0, 1]), &[1], &[0; 12], &words(&[4]), b"back"]);
    let layers = [
        layer(1, 0, 0, 0),
        layer(1, 0, 0, 1),
        layer(0, 1, 0, 0),
        layer(1, 0, 1, 0),
        layer(1, 2, 0, 0),
    ];
    let cels = [raw(0, [200, 100, 50, 255]), raw(1, [255, 0, 51, 255]), raw(3, [255; 4])];
    let first = [&layers[..], &cels, &[sized(&[&tileset, &tiles]), tag]].concat();
    let file = aseprite(&[(40, first), (250, vec![tilemap])]);

    let sheet = decode_sprite_sheet("a.ase", &file).unwrap();
    let [(multiplied, short), (mapped, long)] = sheet.frames() else { panic!("two frames") };
    assert_eq!(multiplied.get(0, 0), Color::rgb(200, 0, 10));
    assert_eq!([mapped.get(0, 0), mapped.get(1, 0)], [Color::rgb(7, 7, 7), Color::rgb(9, 9, 9)]);
    assert_eq!([*short, *long], [40, 250].map(Duration::from_millis));
    assert_eq!(sheet.tag("back").unwrap().image_at(0).get(0, 0), Color::rgb(7, 7, 7));
    for end in 0..file.len() {
        assert!(decode_sprite_sheet("a.ase", &file[..end]).is_err(), "cut at {end}");
    }
}

/// The frames that show in the first nine tenths of a second, and after an hour.
fn played(animation: &Animation) -> String {
    let ticks = (0..9).map(|tenth| tenth * 6).chain([216_000]);
    ticks.map(|tick| animation.frame_at(tick).to_string()).collect()
}

#[test]
fn a_tag_plays_as_often_as_it_says_and_each_way_of_a_ping_pong_is_once() {
    for (direction, repeats, expected) in [
        (0, 0, "0120120120"),
        (0, 1, "0122222222"),
        (0, 2, "0120122222"),
        (1, 2, "2102100000"),
        (2, 0, "0121012100"),
        (2, 1, "0122222222"),
        (2, 2, "0121000000"),
        (2, 3, "0121012222"),
        (3, 1, "2100000000"),
        (3, 2, "2101222222"),
    ] {
        let head = words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]);
        let tag = sized(&[&head, &[direction], &words(&[repeats]), &[0; 10], &string("a")]);
        let file = aseprite(&[(100, vec![tag]), (100, vec![]), (100, vec![])]);
        let sheet = decode_sprite_sheet("a.ase", &file).unwrap();
        assert_eq!(played(sheet.tag("a").unwrap()), expected, "{direction}, {repeats} times");
    }
}

#[test]
fn a_palette_holds_from_its_frame_on() {
    let new = |color: [u8; 4]| sized(&[&words(&[0x2019, 2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]), &color]);
    let old = |color: [u8; 4]| sized(&[&words(&[0x0004, 1]), &[1, 1], &color[..3]]);
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    for [first, second] in [[red, green].map(new), [red, green].map(old)] {
        let linked = || cel(0, 1, &[&words(&[0])]);
        let mut file = aseprite(&[
            (100, vec![first, layer(1, 0, 0, 0), cel(0, 0, &[&words(&[2, 1]), &[1, 1]])]),
            (100, vec![second, linked()]),
            (100, vec![linked()]),
        ]);
        file[DEPTH] = 8;
        let sheet = decode_sprite_sheet("a.ase", &file).unwrap();
        let shown: Vec<_> = sheet.frames().iter().map(|(image, _)| image.get(0, 0)).collect();
        assert_eq!(shown, [red, green, green].map(Color::from));
    }
}

#[test]
fn an_old_file_has_one_time_for_all_frames() {
    let mut file = aseprite(&[(0, vec![])]);
    file[SPEED] = 70;
    assert_eq!(decode_sprite_sheet("a.ase", &file).unwrap().frames()[0].1.as_millis(), 70);
}

#[test]
fn a_group_has_a_blend_mode_if_the_header_says_so() {
    let layers = [layer(1, 0, 0, 0), layer(1, 1, 0, 1), layer(1, 0, 1, 0), layer(1, 0, 1, 0)];
    let cels = [
        colors(0, [[200, 100, 50, 255]; 2]),
        colors(2, [[0, 255, 0, 255]; 2]),
        colors(3, [[255, 0, 51, 255], [0; 4]]),
    ];
    let mut file = aseprite(&[(100, [&layers[..], &cels].concat())]);
    let drawn = |file: &[u8]| decode_sprite_sheet("a.ase", file).unwrap().frames()[0].0.to_rgba();
    assert_eq!(drawn(&file), [255, 0, 51, 255, 0, 255, 0, 255]);
    file[FLAGS] |= 2;
    assert_eq!(drawn(&file), [200, 0, 10, 255, 0, 100, 0, 255]);
}

/// The top row of each mask.
fn rows(masks: &Option<Vec<Mask>>) -> Vec<String> {
    let row =
        |mask: &Mask| (0..mask.size().w).map(|x| if mask.get(x, 0) { '#' } else { '.' }).collect();
    masks.iter().flatten().map(row).collect()
}

#[test]
fn hit_layers_are_shapes_and_not_drawn() {
    let layers = [
        named_layer("Body", 1, 0, 0, 0),
        named_layer("HitBox", 1, 0, 0, 0),
        named_layer("hurtbox", 0, 1, 0, 0),
        named_layer("head", 1, 0, 1, 0),
    ];
    let (blue, red) = ([0, 0, 255, 255], [255, 0, 0, 255]);
    let cels =
        [colors(0, [blue; 2]), colors(1, [[0; 4], red]), colors(3, [[9, 9, 9, 21], [9, 9, 9, 20]])];
    let file = aseprite(&[(100, [&layers[..], &cels].concat()), (100, vec![])]);
    let art = SpriteArt::decode("a.ase", &file).unwrap();
    assert_eq!([rows(&art.hitboxes), rows(&art.hurtboxes)], [[".#", ".."], ["#.", ".."]]);
    assert_eq!(art.sheet.frames()[0].0.get(1, 0), blue.into());
    assert_eq!(art.pivots, [None; 2]);

    assert_eq!(decode_sprite_sheet("a.ase", &file).unwrap().frames()[0].0.get(1, 0), red.into());
    let project = files("a.txt", "P\n#")
        .with("a.ase", file)
        .with("pixelpond.toml", b"sprites.hero = 'a.ase'");
    let level = load(&project, "a.txt").unwrap();
    assert_eq!(level.sprites().next().unwrap().1.frames()[0].0.get(1, 0), red.into());
}

#[test]
fn slices_give_shapes_and_pivots_from_their_frames_on() {
    let slice = |name, flags: i32, keys: &[&[i32]]| {
        let numbers = |all: &[i32]| all.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
        let head = numbers(&[keys.len() as i32, flags, 0]);
        sized(&[&words(&[0x2022]), &head, &string(name), &numbers(&keys.concat())])
    };
    let slices = vec![
        slice("HITBOX", 0, &[&[1, 1, 0, 9, 9], &[3, 0, 0, 0, 0]]),
        slice("feet", 3, &[&[2, 1, -1, 1, 1, 0, 0, 1, 1, 2, 3]]),
    ];
    let file = aseprite(&[(100, slices), (100, vec![]), (100, vec![]), (100, vec![])]);
    let art = SpriteArt::decode("a.ase", &file).unwrap();
    assert_eq!(rows(&art.hitboxes), ["..", ".#", ".#", ".."]);
    assert!(art.hurtboxes.is_none());
    assert_eq!(art.pivots, [None, None, Some(Point::new(3, 2)), Some(Point::new(3, 2))]);

    let far = aseprite(&[(100, vec![slice("hitbox", 0, &[&[0, i32::MAX, 0, 9, 9]])])]);
    assert_refused(SpriteArt::decode("a.ase", &far), &["a.ase", "slice", "2^28"]);
}

/// A whole frame, a trimmed one, a turned one and a padded one, named out of alphabetical order.
const FRAMES: [(&str, &str); 4] = [
    ("h 9", r#""frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 100"#),
    (
        "h 10",
        r#""frame": {"x": 20, "y": 30, "w": 2, "h": 1}, "duration": 200,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 4}"#,
    ),
    ("h 11", r#""frame": {"x": 40, "y": 10, "w": 4, "h": 2}, "rotated": true"#),
    (
        "h 12",
        r#""frame": {"x": 0, "y": 20, "w": 6, "h": 6},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 4, "h": 4}"#,
    ),
];
const META: &str = r#""meta": {"image": "../sheet.png",
    "frameTags": [{"name": "run", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}],
    "slices": [{"name": "Hurtbox", "keys": [
        {"frame": 1, "bounds": {"x": 1, "y": 0, "w": 2, "h": 4}, "pivot": {"x": 1, "y": 4}}]}]}"#;

fn json_sheets() -> [String; 2] {
    let hash = FRAMES.map(|(name, rest)| format!(r#""{name}": {{{rest}}}"#)).join(",");
    let array = FRAMES.map(|(name, rest)| format!(r#"{{"filename": "{name}", {rest}}}"#)).join(",");
    [format!(r#"{{"frames": {{{hash}}}, {META}}}"#), format!(r#"{{"frames": [{array}], {META}}}"#)]
}

#[test]
fn a_json_sheet_gives_untrimmed_frames_times_tags_and_slices() {
    for json in json_sheets() {
        let art = SpriteArt::load_from(&files("art/h.json", json), "art/h.json").unwrap();
        let [whole, trimmed, turned, padded] = art.sheet.frames() else { panic!("four frames") };
        let place = |x, y| Color::rgb(x, y, 200);
        assert_eq!((whole.0.get(1, 2), trimmed.0.size()), (place(9, 2), Size::new(4, 4)));
        assert_eq!(
            [0, 1, 2, 3].map(|x| trimmed.0.get(x, 2)),
            [Color::CLEAR, place(20, 30), place(21, 30), Color::CLEAR]
        );
        assert_eq!([turned.0.get(0, 0), turned.0.get(3, 1)], [place(41, 10), place(40, 13)]);
        assert_eq!(padded.0.get(0, 0), place(1, 21));
        assert_eq!(played(art.sheet.tag("run").unwrap()), "0112110000");
        assert_eq!(rows(&art.hurtboxes), ["....", ".##.", ".##.", ".##."]);
        assert_eq!(art.pivots[..2], [None, Some(Point::new(2, 4))]);
    }
}

#[test]
fn a_project_names_a_json_sheet_and_uses_its_picture() {
    let [json, _] = json_sheets();
    let project = |files: Memory| {
        files.with("a.txt", b"P\n#").with("pixelpond.toml", b"sprites.hero = 'art/h.json'")
    };
    let level = load(&project(files("art/h.json", json.clone())), "a.txt").unwrap();
    assert_eq!(level.sprites().next().unwrap().1.frames().len(), 4);
    assert!(level.files().iter().any(|file| file.ends_with("sheet.png")));

    let bare = project(Memory::new().with("art/h.json", json.into_bytes()));
    assert_refused(load(&bare, "a.txt"), &["h.json", "sheet.png", "missing"]);
    assert_says(&load_leniently(&bare, "a.txt").warnings().concat(), &["sheet.png"]);
}

#[test]
fn a_json_sheet_that_would_be_misread_is_refused() {
    let [json, _] = json_sheets();
    assert_refused(SpriteArt::decode("h.json", json.as_bytes()), &["load_from"]);
    for (from, to, parts) in [
        (r#""x": 8"#, r#""x": 62"#, &["h.json:1", "outside the picture", "64x64"][..]),
        (r#""to": 2"#, r#""to": 4"#, &["tag \"run\"", "0 to 3"]),
        ("pingpong", "sideways", &["\"sideways\" is no direction"]),
        (r#"{"w": 4"#, r#"{"w": 20000"#, &["16,384"]),
        (r#"{"w": 4, "h": 4"#, r#"{"w": 16000, "h": 16000"#, &["512 MiB"]),
        ("{\"frames", "```{\"frames", &["h.json:1", "neither XML nor JSON"]),
        ("h 9", "h (Arm) 0", &["Split Layers"]),
        ("\"frames\"", "\"layers\"", &["no sprite sheet"]),
    ] {
        assert_refused(
            SpriteArt::load_from(&files("art/h.json", json.replace(from, to)), "art/h.json"),
            parts,
        );
    }
}
