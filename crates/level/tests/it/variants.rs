//! The ordinary ways in which a text file is saved all give the same level.

use crate::settings::game;
use crate::support::*;
use crate::tiled::picture;

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |unit: fn(u16) -> [u8; 2], bom: &str| {
        (bom.to_owned() + text).encode_utf16().flat_map(unit).collect()
    };
    vec![
        ("BOM", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("BOM and CRLF", format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes, "\u{feff}")),
        ("UTF-16 BE", utf16(u16::to_be_bytes, "\u{feff}")),
        ("UTF-16 with no BOM", utf16(u16::to_le_bytes, "")),
        ("blank lines around", format!("\n \n{text}\n\n  \n").into()),
        ("blank lines between", text.replace('\n', "\n\n").into()),
        ("blanks at line ends", text.replace('\n', " \t\n").into()),
        ("no last line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\x1a").into()),
    ]
}

#[test]
fn of_a_level() {
    for (name, text) in [
        ("a.tmx", POND_TMX),
        ("a.tmj", POND_TMJ),
        ("a.ldtk", ROOMS_LDTK),
        ("a.txt", EVERYTHING_TXT),
    ] {
        let clean = open(name, text).unwrap();
        for (how, bytes) in variants(text) {
            let level = open(name, bytes).unwrap_or_else(|error| panic!("{how}: {error}"));
            assert_eq!(
                (level.hash(), level.tuning(), level.layers()),
                (clean.hash(), clean.tuning(), clean.layers()),
                "{name}, {how}"
            );
            assert!(
                picture(&level) == picture(&clean) && level.warnings() == clean.warnings(),
                "{name}, {how}"
            );
        }
        assert_eq!(open(&name.to_uppercase(), text).unwrap().hash(), clean.hash());
    }
}

#[test]
fn of_the_settings() {
    let clean = load(&game(PROJECT_TOML), "game/one.txt").unwrap();
    for (how, bytes) in variants(PROJECT_TOML) {
        let level =
            load(&game(bytes), "game/one.txt").unwrap_or_else(|error| panic!("{how}: {error}"));
        assert_eq!(
            (level.hash(), level.tuning(), &level.settings().levels),
            (clean.hash(), clean.tuning(), &clean.settings().levels),
            "{how}"
        );
    }
}

#[test]
fn windows_1252_text_keeps_its_letters() {
    let level = open("a.txt", b"title: Caf\xe9 \x96 \x80\nP\n#".to_vec()).unwrap();
    assert_eq!(level.title(), "Café – €");
}
