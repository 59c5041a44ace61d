//! BMFont: glyphs that are cut from pictures.

use super::descriptor::Record;
use super::{Style, unreadable};
use crate::error::Result;
use crate::files::Files;
use crate::picture::Pixels;
use pixelpond_geom::{Point, Rect};
use pixelpond_render::{Color, Face, Glyph};
use std::collections::BTreeMap;
use std::path::Path;

/// Of a glyph, and of any distance between two.
const LARGEST: i32 = 1024;
const MOST_SCALE: f32 = 8.0;

pub(super) struct Bitmaps {
    /// Each with whether it has no transparency, and so is white on black.
    pages: BTreeMap<i32, (Pixels, bool)>,
    cuts: BTreeMap<char, Cut>,
    kernings: BTreeMap<(i32, i32), i32>,
    line_height: i32,
    scale: i32,
}

struct Cut {
    page: i32,
    rect: Rect,
    /// From the pen on the baseline.
    offset: Point,
    advance: i32,
    /// A bit each for blue, green, red and alpha.
    channels: i32,
}

impl Bitmaps {
    pub fn new(path: &Path, records: &[Record], style: Style, files: &mut Files) -> Result<Self> {
        let all = |tag: &'static str| records.iter().filter(move |record| record.tag == tag);
        let common = all("common").next().filter(|_| all("char").next().is_some());
        let common = common
            .ok_or_else(|| unreadable(path, "it lists no characters, so it may be cut short"))?;
        for (list, tag) in [("chars", "char"), ("kernings", "kerning")] {
            // Some exporters miscount by one.
            if let Some(list) = all(list).next()
                && list.number(path, "count", Some(0), i32::MAX)? > all(tag).count() as i32 + 1
            {
                return Err(list.error(path, "it is cut short".into()));
            }
        }
        let own_size =
            all("info").next().map_or(Ok(0), |it| it.number(path, "size", Some(0), LARGEST))?.abs();
        let scale = style.size.filter(|_| own_size > 0).map_or(1.0, |size| size / own_size as f32);
        let (line_height, base) = (
            common.number(path, "lineHeight", None, LARGEST)?,
            common.number(path, "base", None, LARGEST)?,
        );
        let (pages, cuts, kernings) = Default::default();
        let mut font = Self {
            pages,
            cuts,
            kernings,
            line_height,
            scale: scale.round().clamp(1.0, MOST_SCALE) as i32,
        };
        for page in all("page") {
            let blame = |cause| page.error(path, cause);
            let written = page.text("file").ok_or_else(|| blame("a `page` needs `file`".into()))?;
            let (file, bytes) = files.find(path, written, "page", &blame)?;
            let pixels = Pixels::decode(file, &bytes)?;
            files.spend(pixels.rgba.len() as u64 * 8).map_err(|limit| blame(limit.into()))?;
            let is_opaque = pixels.rgba.iter().skip(3).step_by(4).all(|&alpha| alpha == 255);
            font.pages.insert(page.number(path, "id", Some(0), LARGEST)?, (pixels, is_opaque));
        }
        all("char").try_for_each(|record| font.add(path, record, base))?;
        for record in all("kerning") {
            let number = |key, most| record.number(path, key, None, most);
            font.kernings.insert(
                (number("first", i32::MAX)?, number("second", i32::MAX)?),
                number("amount", LARGEST)?,
            );
        }
        Ok(font)
    }

    fn add(&mut self, path: &Path, record: &Record, base: i32) -> Result<()> {
        let [id, x, y] = ["id", "x", "y"].map(|key| record.number(path, key, None, 1 << 24));
        let [w, h, left, top, advance] = ["width", "height", "xoffset", "yoffset", "xadvance"]
            .map(|key| record.number(path, key, None, LARGEST));
        let [page, channels] =
            ["page", "chnl"].map(|key| record.number(path, key, Some(0), LARGEST));
        let (id, rect, offset) = (id?, Rect::new(x?, y?, w?, h?), Point::new(left?, top? - base));
        let cut = Cut { page: page?, rect, offset, advance: advance?, channels: channels? };
        let holds = |(page, _): &(Pixels, _)| {
            Rect::new(0, 0, page.width as i32, page.height as i32).contains_rect(rect)
        };
        if !rect.is_empty() && !self.pages.get(&cut.page).is_some_and(holds) {
            return Err(record.error(path, format!("character {id} lies outside its page")));
        }
        // An id of -1 is the exporter's own box.
        self.cuts.extend(char::from_u32(id.cast_unsigned()).map(|character| (character, cut)));
        Ok(())
    }
}

impl Face for Bitmaps {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let (cut, scale) = (self.cuts.get(&character)?, self.scale);
        let corner = cut.offset * scale;
        let area = Rect::new(corner.x, corner.y, cut.rect.w * scale, cut.rect.h * scale);
        Some(Glyph::from_fn(area, cut.advance * scale, |x, y| {
            let (page, is_opaque) = &self.pages[&cut.page];
            let (x, y) = (cut.rect.x + (x - corner.x) / scale, cut.rect.y + (y - corner.y) / scale);
            let [r, g, b, a] =
                page.rgba.as_chunks().0[y as usize * page.width as usize + x as usize];
            match cut.channels {
                1 | 2 | 4 | 8 => {
                    Color::WHITE.with_alpha([b, g, r, a][cut.channels.ilog2() as usize])
                }
                _ if *is_opaque => Color::WHITE.with_alpha(r.max(g).max(b)),
                _ => Color::rgba(r, g, b, a),
            }
        }))
    }

    fn kerning(&self, left: char, right: char) -> i32 {
        self.kernings.get(&(left as i32, right as i32)).map_or(0, |amount| amount * self.scale)
    }

    fn line_height(&self) -> i32 {
        self.line_height * self.scale
    }
}
