//! A small proportional bitmap font: printable ASCII, arrows and a few signs.

mod glyphs;

use pixelpond_geom::{Rect, Size};

use self::glyphs::{FALLBACK, GLYPHS};
use crate::bits::{bits_where, runs};

/// From the top of one line of text to the top of the next, in pixels. Capitals are 7 high.
pub const LINE_HEIGHT: i32 = 11;
const GLYPH_HEIGHT: i32 = 9;

fn glyph(character: char) -> &'static str {
    let character = match character {
        '\t' | '\u{a0}' => ' ',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        other => other,
    };
    GLYPHS
        .binary_search_by_key(&character, |glyph| glyph.0)
        .map_or(FALLBACK, |index| GLYPHS[index].1)
}

fn advance(glyph: &str) -> i32 {
    glyph.find(' ').unwrap_or(glyph.len()) as i32 + 1
}

pub(crate) fn line_width(line: &str) -> i32 {
    (line.chars().map(glyph).map(advance).fold(0, i32::saturating_add) - 1).max(0)
}

/// The pixels that [`Frame::text`](crate::Frame::text) covers at a scale of 1, with no outline.
pub fn text_size(text: &str) -> Size {
    let each = |size: Size, line| {
        Size::new(size.w.max(line_width(line)), size.h.saturating_add(LINE_HEIGHT))
    };
    let Size { w, h } = text.lines().fold(Size::new(0, 0), each);
    Size::new(w, (h - (LINE_HEIGHT - GLYPH_HEIGHT)).max(0))
}

/// Visits every horizontal run of ink in one line of text whose top left is at the origin.
pub(crate) fn ink(line: &str, mut visit: impl FnMut(Rect)) {
    let mut x = 0i32;
    for glyph in line.chars().map(glyph) {
        for (y, row) in (0..).zip(glyph.split(' ')) {
            let bits = bits_where(row.as_bytes(), |&cell| cell == b'#');
            runs(bits).for_each(|run| {
                visit(Rect::new(x.saturating_add(run.start), y, run.len() as i32, 1))
            });
        }
        x = x.saturating_add(advance(glyph));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_shape_of_its_own() {
        let mut shapes = vec![FALLBACK];
        for character in (' '..='~').chain("←↑→↓".chars()) {
            let shape = glyph(character);
            assert!(!shapes.contains(&shape), "{character}");
            assert!(
                shape.split(' ').all(|row| row.len() as i32 == advance(shape) - 1),
                "{character}"
            );
            assert!(shape.split(' ').count() as i32 <= GLYPH_HEIGHT, "{character}");
            shapes.push(shape);
        }
        assert_eq!([glyph('語'), glyph('\u{1b}')], [FALLBACK; 2]);
    }

    #[test]
    fn digits_share_a_width_so_that_timers_stand_still() {
        assert!(('0'..='9').all(|digit| advance(glyph(digit)) == 6));
    }
}
