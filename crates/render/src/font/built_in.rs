//! The built-in face: a small proportional bitmap font, whose accented letters are put together.

use pixelpond_geom::{Point, Rect, Size};
use unicode_normalization::char::decompose_canonical;

use super::alphabets::{ABOVE, BELOW, LETTERS, TWINS};
use super::glyphs::{FALLBACK, GLYPHS};
use super::{Face, Glyph};
use crate::Color;

const ASCENT: i32 = 7;
const HORN: char = '\u{31b}';

pub(super) struct BuiltIn;

fn shape(character: char) -> Option<&'static str> {
    let twin = TWINS[0].chars().zip(TWINS[1].chars()).find(|&(own, _)| own == character);
    let character = twin.map_or(character, |(_, twin)| twin);
    find(GLYPHS, character).or_else(|| find(LETTERS, character))
}

fn find(table: &[(char, &'static str)], character: char) -> Option<&'static str> {
    table.iter().find(|(own, _)| *own == character).map(|(_, shape)| *shape)
}

fn size(shape: &str) -> Size {
    Size::new(shape.find(' ').unwrap_or(shape.len()) as i32, shape.split(' ').count() as i32)
}

fn dots(shape: &str, corner: Point) -> impl Iterator<Item = Point> {
    (corner.y..).zip(shape.split(' ')).flat_map(move |(y, row)| {
        (corner.x..)
            .zip(row.bytes())
            .filter(|(_, it)| *it == b'#')
            .map(move |(x, _)| Point::new(x, y))
    })
}

fn bounds(ink: &[Point]) -> Rect {
    ink.iter().map(|&dot| Rect::at(dot, Size::new(1, 1))).reduce(Rect::union).unwrap_or_default()
}

/// It is moved to the right if a mark is wider than its letter.
fn glyph(ink: &[Point], width: i32) -> Glyph {
    let area = bounds(ink);
    let shift = (-area.x).max(0);
    Glyph::from_fn(area.moved((shift, 0)), width.max(area.right()) + shift + 1, |x, y| {
        if ink.contains(&Point::new(x - shift, y)) { Color::WHITE } else { Color::CLEAR }
    })
}

/// Drawn for a character that no face has.
pub(super) fn tofu() -> Glyph {
    glyph(&Vec::from_iter(dots(FALLBACK, Point::new(0, -ASCENT))), size(FALLBACK).w)
}

impl Face for BuiltIn {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let (&base, marks) = parts.split_first()?;
        let is_dotless = marks.iter().any(|&mark| find(ABOVE, mark).is_some());
        let letter = shape(match base {
            'i' | 'і' if is_dotless => 'ı',
            'j' if is_dotless => 'ȷ',
            _ => base,
        })?;
        let (mut ink, width) =
            (Vec::from_iter(dots(letter, Point::new(0, -ASCENT))), size(letter).w);
        for &mark in marks {
            let area = bounds(&ink);
            let centered = |shape| (width - size(shape).w + 1).div_euclid(2);
            let (shape, corner) = match (find(ABOVE, mark), find(BELOW, mark)) {
                (Some(shape), _) => {
                    (shape, Point::new(centered(shape), area.y - 1 - size(shape).h))
                }
                (_, Some(shape)) => (shape, Point::new(centered(shape), area.bottom())),
                _ if mark == HORN => ("# #", Point::new(width, area.y - 1)),
                _ => return None,
            };
            ink.extend(dots(shape, corner));
        }
        Some(glyph(&ink, width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_of_an_alphabet_has_a_shape_of_its_own() {
        let latin = (' '..='~')
            .chain('À'..='ÿ')
            .chain("←↑→↓ĄąĆćČčĎďĘęĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšȘșȚțŮůŰűŹźŻżŽžạếơữ€«»¿¡".chars());
        let greek = ('Α'..='Ρ').chain('Σ'..='ώ').chain("ΆΈΉΊΌΎΏ".chars());
        for alphabet in
            [latin.collect::<Vec<_>>(), greek.collect(), ('Ѐ'..='џ').chain("Ґґ".chars()).collect()]
        {
            let mut seen = vec![tofu()];
            for character in alphabet {
                let glyph = BuiltIn.glyph(character).unwrap_or_else(tofu);
                assert!(!seen.contains(&glyph), "{character}");
                seen.push(glyph);
            }
        }
        assert_eq!([BuiltIn.glyph('語'), BuiltIn.glyph('\u{1b}')], [None, None]);
    }

    #[test]
    fn the_tables_are_regular() {
        for (character, shape) in [GLYPHS, LETTERS, ABOVE, BELOW].concat() {
            let Size { w, h } = size(shape);
            assert!(h <= 9 && shape.split(' ').all(|row| row.len() as i32 == w), "{character}");
        }
        assert_eq!(TWINS[0].chars().count(), TWINS[1].chars().count());
    }

    #[test]
    fn digits_share_a_width_so_that_timers_stand_still() {
        assert!(('0'..='9').all(|digit| BuiltIn.glyph(digit).unwrap().advance() == 6));
    }
}
