//! What is refused, in which words, and what is put right.

use crate::support::*;
use crate::tiled::{base64_layer, zlib};
use pixelpond_geom::Rng;
use pixelpond_level::{Level, LoadOptions, Memory};

const FLOOR: &str = "0,0,0,0,1,1,1,1";

fn using_image(path: &str) -> Vec<u8> {
    tmx("", &layer("Ground", "", FLOOR)).replace("sheet.png", path).into_bytes()
}

#[test]
fn a_wrong_tile_is_placed_by_line_layer_and_cell() {
    let error = open("a.tmx", tmx("", &layer("ground", "", "0,0,0,0,0,0,212,0"))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a.tmx:3: layer \"ground\", column 2, row 1: tile 212 is not in tileset \"sheet\" (tiles 1 to 16).\n  \
         Fix: repaint it, or add the tileset that holds tile 212 to the map."
    );
    assert_refused(
        open("a.tmj", POND_TMJ.replace("2147483650", "99")),
        &["a.tmj:14", "column 3, row 2"],
    );
}

#[test]
fn damaged_data_is_refused() {
    for (csv, cause) in [
        ("1,2,3", "3 cells"),
        ("1,x,3", "\"x\""),
        ("1,,3", "cell 2"),
        ("99999999999", "not a tile number"),
    ] {
        assert_refused(open("a.tmx", tmx("", &layer("g", "", csv))), &["layer \"g\"", cause]);
    }
    assert_refused(open("a.tmx", tmx("", &base64_layer("zlib", &zlib(&[0; 28])))), &["cut off"]);
    assert_refused(
        open("a.tmx", tmx("", "<objectgroup><object x='NaN'/></objectgroup>")),
        &["not a number"],
    );
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for (name, text) in [("a.tmx", POND_TMX), ("a.tmj", POND_TMJ), ("a.ldtk", ROOMS_LDTK)] {
        for end in (0..text.trim_end().len()).step_by(13) {
            assert_refused(open(name, &text[..end]), &[name]);
        }
    }
}

#[test]
fn files_that_are_no_levels_are_told_so() {
    for (name, bytes, what) in [
        ("package.json", br#"{"name": "x", "type": "module"}"#.to_vec(), "JSON"),
        ("list.json", b"[1, 2]".to_vec(), "JSON"),
        ("a.tsx", b"<?xml version='1.0'?><tileset/>".to_vec(), "tileset"),
        ("a.png", sheet(), "pure red"),
        ("a.docx", b"PK".to_vec(), ".tmx"),
    ] {
        assert_refused(open(name, bytes), &[name, "not a level", what]);
    }
    assert_refused(load(&files("pond.tmx", ""), "pnod.tmx"), &["no such file", "\"pond.tmx\""]);
    for orientation in ["isometric", "hexagonal", "staggered"] {
        assert_refused(open("a.tmx", POND_TMX.replace("orthogonal", orientation)), &[orientation]);
    }
}

#[test]
fn limits_are_named() {
    let sized = |side: &str| {
        POND_TMX.replace(r#"width="8" height="4""#, &format!("width='{side}' height='{side}'"))
    };
    assert_refused(open("a.tmx", sized("12000")), &["128 million"]);
    assert_refused(open("a.tmx", sized("20000000")), &["2^28"]);
    assert_refused(open("a.tmx", POND_TMX.replace(r#"x="112""#, "x='3e8'")), &["object 3", "2^28"]);
    assert_refused(open("a.tmx", tmx("", &"<group>".repeat(100_000))), &["limit of 64"]);
    assert_refused(open("a.json", "[".repeat(100_000)), &["limit of 64"]);
    assert_refused(open("a.txt", "#".repeat(20_000) + &"\n#".repeat(7_000)), &["128 million"]);
    assert_refused(
        open("a.ldtk", ROOMS_LDTK.replace("\"__cHei\": 3", "\"__cHei\": 99000000")),
        &["128 million"],
    );
    let zigzag =
        format!("<object type='solid'><polygon points='{}'/></object>", "0,0 9,4000 ".repeat(9000));
    assert_refused(
        open("a.tmx", tmx("", &format!("<objectgroup>{zigzag}</objectgroup>"))),
        &["512 MiB"],
    );
    let bomb = base64_layer("zlib", &zlib(&vec![0; 4 << 20]));
    assert_refused(open("a.tmx", tmx("", &bomb)), &["declared size, 32 bytes"]);
}

#[test]
fn too_large_a_file_is_refused_unread() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("huge.tmx");
    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    let result = Level::load(&path);
    std::fs::remove_file(path).unwrap();
    assert_refused(result, &["256 MiB"]);
}

#[test]
fn a_template_cycle_is_an_error() {
    let source = files("a.tmx", tmx("", "<objectgroup><object template='a.tx'/></objectgroup>"))
        .with("a.tx", b"<template><object template='./b.tx'/></template>")
        .with("b.tx", b"<template><object template='a.tx'/></template>");
    assert_refused(load(&source, "a.tmx"), &["b.tx:1", "cycle"]);
}

#[test]
fn a_missing_image_is_an_error_or_a_placeholder() {
    let source = files("a.tmx", using_image("gone.png"));
    assert_refused(
        load(&source, "a.tmx"),
        &["a.tmx:2", "tileset \"sheet\"", "\"gone.png\" is missing"],
    );
    let level = Level::load_from(
        &source,
        "a.tmx",
        &LoadOptions { allow_missing: true, ..LoadOptions::default() },
    )
    .unwrap();
    assert_eq!((sketch(&level), tile_pixel(&level, 0, 16)[3]), ("..../####".to_owned(), 255));
    assert_says(&level.warnings()[0], &["gone.png"]);
}

#[test]
fn a_broken_path_is_mended_when_one_file_fits() {
    let with = |written| {
        Memory::new()
            .with("game/art/cave.png", sheet())
            .with("game/maps/a.tmx", using_image(written))
    };
    for written in [
        "..\\art\\cave.png",
        "../Art/CAVE.png",
        "C:\\Users\\kim\\art\\cave.png",
        "/home/kim/cave.png",
        "../old/cave.png",
    ] {
        let level = load(&with(written), "game/maps/a.tmx").unwrap();
        assert_says(&level.warnings()[0], &["game/art/cave.png"]);
    }
    let twins = with("/home/kim/cave.png").with("game/old/cave.png", sheet());
    assert_refused(load(&twins, "game/maps/a.tmx"), &["both", "art/cave.png", "old/cave.png"]);
}

#[test]
fn names_from_files_stay_text() {
    let error =
        open("a.tmx", tmx("", &layer("\x1b[2J&#10;x", "", "99,0,0,0,0,0,0,0"))).unwrap_err();
    assert_says(&error.to_string(), &["\\u{1b}[2J\\nx"]);
}

#[test]
fn no_number_in_a_file_makes_it_panic() {
    let numbers = [
        "0",
        "-1",
        "1",
        "0.5",
        "3",
        "17",
        "4096",
        "16384",
        "268435455",
        "-268435456",
        "4294967295",
        "1e300",
    ];
    let mut rng = Rng::new(3);
    for (name, text) in [("a.tmx", POND_TMX), ("a.tmj", POND_TMJ), ("a.ldtk", ROOMS_LDTK)] {
        let pieces: Vec<_> =
            text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
        for _ in 0..150 {
            let mut changed = pieces.clone();
            for _ in 0..2 {
                let slot = rng.range(0..pieces.len() as i32 / 2) as usize * 2 + 1;
                changed[slot] = numbers[rng.range(0..numbers.len() as i32) as usize].as_bytes();
            }
            match open(name, changed.concat()) {
                Ok(level) => {
                    assert!(!level.bounds().is_empty() && level.scene().layers().len() < 9)
                }
                Err(error) => assert_eq!(error.file().to_str(), Some(name)),
            }
        }
    }
}
