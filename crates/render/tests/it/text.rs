use std::sync::Arc;

use pixelpond_geom::{Rect, Rng};
use pixelpond_render::*;

use crate::random::{RED, pick, points};

/// Has `A`, `V` and all of Japanese, as blocks.
struct Blocks;

impl Face for Blocks {
    fn glyph(&self, character: char) -> Option<Glyph> {
        matches!(character, 'A' | 'V' | '\u{3000}'..)
            .then(|| Glyph::from_fn(Rect::new(0, -9, 9, 9), 10, |_, _| Color::WHITE))
    }

    fn kerning(&self, left: char, _: char) -> i32 {
        if left == 'A' { -2 } else { 0 }
    }
}

fn wrapped(font: &Font, text: &str, widest: i32) -> String {
    let mut lines = String::new();
    font.wrap(text, widest, &mut lines);
    lines
}

#[test]
fn faces_fall_back_in_order_and_kern_only_their_own() {
    let font = Font::new([Arc::new(Blocks) as _]);
    assert_eq!(["VA", "AV", "Ax"].map(|text| font.size(text).w), [19, 17, 10 + text_size("x").w]);
    assert_eq!((font.ascent(), font.line_height()), (9, 13));
    assert_eq!(String::from_iter(font.missing("Aé語\u{200b}א\n")), "א");
}

#[test]
fn a_letter_and_its_accent_draw_alike_however_they_were_typed() {
    let [whole, apart, bare] = ["été й", "e\u{301}te\u{301} и\u{306}", "ete и"].map(|text| {
        let mut frame = Frame::new(40, 16);
        frame.text(text, (0, 4), RED);
        frame
    });
    assert!(whole == apart && whole != bare);
}

#[test]
fn lines_break_where_unicode_allows() {
    let font = Font::new([Arc::new(Blocks) as _]);
    assert_eq!(wrapped(&font, "あいう。「えお」", 39), "あいう。\n「えお」");
    assert_eq!(wrapped(&font, "あいう。えっと", 29), "あい\nう。\nえっと");
    assert_eq!(wrapped(&font, "oui non !", text_size("oui non").w), "oui\nnon !");
    assert_eq!(wrapped(&font, "x 10\u{a0}km", text_size("10 km").w), "x\n10\u{a0}km");
    assert_eq!(wrapped(&font, "sea-green\r\n\r\nb", 26), "sea-\ngreen\n\nb");
}

#[test]
fn wrapping_keeps_every_letter_within_the_width() {
    let (font, rng) = (Font::new([Arc::new(Blocks) as _]), &mut Rng::new(1));
    for _ in 0..300 {
        let text = String::from_iter(
            (0..rng.range(0..60))
                .map(|_| pick(rng, &['a', 'W', 'é', 'A', ' ', ' ', '-', '語', '。', '\n'])),
        );
        let widest = rng.range(0..90);
        let lines = wrapped(&font, &text, widest);
        assert!(
            lines.lines().all(|line| font.size(line).w <= widest || line.chars().count() == 1),
            "{lines:?}"
        );
        assert_eq!(lines.replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
    }
}

#[test]
fn a_panel_keeps_its_corners_and_repeats_the_rest() {
    let image = Image::from_fn(6, 6, |x, y| Color::rgb(x as u8, y as u8, 0)).unwrap();
    let mut frame = Frame::new(9, 7);
    frame.panel(&image, Rect::new(0, 0, 9, 7), 2);
    let (columns, rows) = ([0, 1, 2, 3, 2, 3, 2, 4, 5], [0, 1, 2, 3, 2, 4, 5]);
    assert!(
        points(frame.size())
            .all(|(x, y)| frame.get(x, y) == image.get(columns[x as usize], rows[y as usize]))
    );
}
