//! Tiled's text objects, in the built-in font.

use crate::support::*;
use pixelpond_geom::Rect;
use pixelpond_level::Level;
use pixelpond_render::{Color, Frame, TextStyle};

const VIEW: Rect = Rect::new(0, 0, 100, 60);

fn written(object: &str, attributes: &str, words: &str) -> Level {
    map("", &objects(&format!("<object {object}><text {attributes}>{words}</text></object>")))
}

/// The box around the black ink of a text in a box of 60 by 40 at 10,10.
fn ink(attributes: &str, words: &str) -> [i32; 4] {
    let level = written("x='10' y='10' width='60' height='40'", attributes, words);
    bounds_of(&drawn(level.scene(), VIEW), Color::BLACK).into()
}

#[test]
fn text_is_drawn_in_its_colour_at_the_nearest_size_that_fits() {
    let level = written("x='10' y='10' width='60' height='40'", "color='#ff8000'", "Hi &amp;\nho");
    let mut expected = Frame::new(VIEW.w, VIEW.h);
    expected.text("Hi &\nho", (10, 10), TextStyle { scale: 2, ..Color::hex(0xff8000).into() });
    for scene in [level.scene(), level.editor_scene()] {
        assert!(drawn(scene, VIEW).pixels() == expected.pixels());
    }
    assert!(level.scene().layers()[0].z > Level::HERO_Z, "nothing made up may cover it");
    assert_eq!(ink("pixelsize='30'", "HH"), [10, 10, 33, 21]);
    assert_eq!(ink("pixelsize='30'", "HHHHH"), [10, 10, 58, 14]);
}

#[test]
fn text_is_aligned_wrapped_and_clipped() {
    let small = |attributes, words| ink(&format!("pixelsize='10' {attributes}"), words);
    assert_eq!(small("halign='right' valign='bottom'", "HH"), [59, 41, 11, 7]);
    assert_eq!(small("halign='center' valign='center'", "HH"), [34, 25, 11, 7]);
    let long = "HHHH HHHH HHHH";
    assert_eq!(small("wrap='1'", long), [10, 10, 50, 18]);
    assert_eq!(small("wrap='1' halign='justify'", long), [10, 10, 60, 18]);
    assert_eq!(small("", long), [10, 10, 59, 7]);
    assert_eq!(ink("pixelsize='6'", long), [10, 10, 77, 7]);
    assert_eq!(
        [small("bold='1'", "HH"), small("italic='1'", "HH"), small("underline='1'", "HH")],
        [[10, 10, 13, 7], [10, 10, 12, 7], [10, 10, 11, 9]]
    );
}

#[test]
fn text_turns_with_its_object() {
    let level =
        written("x='30' y='10' width='60' height='20' rotation='90'", "pixelsize='10'", "HH");
    assert_eq!(bounds_of(&drawn(level.scene(), VIEW), Color::BLACK), Rect::new(23, 10, 7, 11));
}

#[test]
fn hidden_text_and_a_sign_are_not_in_the_game() {
    for (object, is_in_editor) in [("visible='0'", false), ("type='sign'", true)] {
        let level = written(&format!("{object} width='60' height='20'"), "", "HH");
        let shows = |scene| !bounds_of(&drawn(scene, VIEW), Color::BLACK).is_empty();
        assert_eq!([level.scene(), level.editor_scene()].map(shows), [false, is_in_editor]);
    }
}

#[test]
fn a_huge_box_or_size_costs_only_what_its_words_do() {
    let level = written("width='200000000' height='200000000'", "pixelsize='1e300' wrap='1'", "H");
    assert_eq!(drawn(level.scene(), VIEW).get(0, 0), Color::BLACK);
}
