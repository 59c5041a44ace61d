//! An outline font as a BMFont of just some characters, which draws them to the same pixels.

use super::FontFile;
use pixelpond_geom::{Point, Rect};
use pixelpond_render::Font;
use std::collections::BTreeSet;
use std::fmt::Write;

const PAGE_WIDTH: i32 = 2048;
/// Below this lie the alphabets, in which any two letters may come to meet.
const END_OF_ALPHABETS: char = '\u{530}';

impl FontFile {
    /// The text of a BMFont that has all that `texts` need, and its one page, to be called
    /// `page_name`, as a PNG. `None` for a font that is a BMFont already.
    pub fn reduced_to(&self, texts: &[String], page_name: &str) -> Option<(String, Vec<u8>)> {
        let size = self.outline_size?.round();
        let (mut characters, mut pairs) =
            (BTreeSet::from_iter((' '..='~').chain(Font::MEASURED.chars())), BTreeSet::new());
        // A script may change the case.
        for text in
            texts.iter().flat_map(|text| [text.clone(), text.to_uppercase(), text.to_lowercase()])
        {
            let drawn: Vec<_> = Font::characters(&text).collect();
            pairs.extend(drawn.windows(2).map(|pair| (pair[0], pair[1])));
            characters.extend(drawn);
        }
        let letters = || characters.range(..END_OF_ALPHABETS).copied();
        pairs.extend(letters().flat_map(|left| letters().map(move |right| (left, right))));

        let mut text = format!(
            "info size={size}\ncommon lineHeight=0 base=0 pages=1\npage id=0 file=\"{page_name}\"\n"
        );
        let (mut page, mut place, mut bottom) = (vec![0; PAGE_WIDTH as usize], Point::ZERO, 1);
        for (id, glyph) in
            characters.iter().filter_map(|&it| Some((u32::from(it), self.face.glyph(it)?)))
        {
            let Rect { x, y, w, h } = glyph.bounds();
            if place.x + w > PAGE_WIDTH {
                place = Point::new(0, bottom);
            }
            bottom = bottom.max(place.y + h);
            page.resize((bottom * PAGE_WIDTH) as usize, 0);
            for (run, color) in glyph.runs() {
                let start = (place.y + run.y - y) * PAGE_WIDTH + place.x + run.x - x;
                page[start as usize..][..run.w as usize].fill(color.a);
            }
            let (left, top, advance) = (place.x, place.y, glyph.advance());
            let _ = writeln!(
                text,
                "char id={id} x={left} y={top} width={w} height={h} xoffset={x} yoffset={y} xadvance={advance}"
            );
            place.x += w;
        }
        for (left, right, amount) in
            pairs.into_iter().map(|(left, right)| (left, right, self.face.kerning(left, right)))
        {
            if amount != 0 {
                let _ = writeln!(
                    text,
                    "kerning first={} second={} amount={amount}",
                    u32::from(left),
                    u32::from(right)
                );
            }
        }
        // A BMFont must have a character, though this font may have none that the game uses.
        text += "char id=-1 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=0\n";
        let mut png = Vec::new();
        png::Encoder::new(&mut png, PAGE_WIDTH as u32, bottom as u32)
            .write_header()
            .ok()?
            .write_image_data(&page)
            .ok()?;
        Some((text, png))
    }
}
