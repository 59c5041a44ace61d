//! Text objects, set in the built-in font as nearly as it allows.

use crate::art;
use crate::error::Result;
use crate::files::Files;
use crate::limits;
use crate::map::Lettering;
use crate::notation::parse_color;
use crate::shape::Shape;
use crate::tree::{CONTENT, Element};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::{Color, Frame, LINE_HEIGHT, text_size};

/// The pixel size of a usual font whose capitals are as high as the built-in one's.
const FONT_SIZE: f64 = 10.0;
const LARGEST_SCALE: f64 = 32.0;
/// Rows of the font, from the top of a capital.
const STRIKEOUT_ROW: i32 = 4;
const UNDERLINE_ROW: i32 = 8;

#[derive(Clone)]
pub(super) struct Text {
    pub words: String,
    color: Color,
    /// In pixels.
    size: f64,
    wraps: bool,
    /// Where the text lies in its box, from 0 to 1 on each axis.
    alignment: [f64; 2],
    is_justified: bool,
    is_bold: bool,
    is_italic: bool,
    /// The rows of its underline and strikeout.
    ruled_rows: Vec<i32>,
}

struct Line<'a> {
    words: &'a str,
    width: i32,
    is_wrapped: bool,
}

impl Text {
    pub fn read(element: Element) -> Result<Self> {
        let is = |name| element.flag(name) == Some(true);
        let along = |name| match element.text(name) {
            Some("center") => 0.5,
            Some("right" | "bottom") => 1.0,
            _ => 0.0,
        };
        let rules = [("underline", UNDERLINE_ROW), ("strikeout", STRIKEOUT_ROW)];
        Ok(Self {
            words: element.string(if element.is_xml() { CONTENT } else { "text" }),
            color: element.text("color").and_then(parse_color).map_or(Color::BLACK, Color::from),
            size: element.number("pixelsize")?.unwrap_or(16.0),
            wraps: is("wrap"),
            alignment: [along("halign"), along("valign")],
            is_justified: element.text("halign") == Some("justify"),
            is_bold: is("bold"),
            is_italic: is("italic"),
            ruled_rows: rules
                .into_iter()
                .filter(|&(name, _)| is(name))
                .map(|(_, row)| row)
                .collect(),
        })
    }

    /// The text in the box `shape`; none if nothing of it shows. The error is a limit.
    pub fn draw(
        &self,
        shape: &Shape,
        opacity: f64,
        files: &mut Files,
    ) -> std::result::Result<Option<Lettering>, &'static str> {
        // The font grows only by whole steps. It takes the nearest at which the text fits its box.
        let mut scale = (self.size / FONT_SIZE).round().clamp(1.0, LARGEST_SCALE);
        let (lines, room) = loop {
            // A template can ask for one long text a million times.
            files.spend(self.words.len() as u64 * 256)?;
            let room = Size::from(shape.size.map(|side| (side / scale) as i32));
            let lines = self.lines(room.w);
            let Size { w, h } = block_size(&lines);
            if scale == 1.0 || room.is_empty() || (w <= room.w && h <= room.h) {
                break (lines, room);
            }
            scale -= 1.0;
        };
        let block = block_size(&lines);
        let start =
            |axis: usize, spare: i32| (f64::from(spare) * self.alignment[axis]).floor() as i32;
        let width = if self.is_justified { block.w.max(room.w) } else { block.w };
        let whole = Rect::new(start(0, room.w - width), start(1, room.h - block.h), width, block.h);
        // Text that is smaller than the font can be would lose words that Tiled shows.
        let is_clipped = self.size >= FONT_SIZE && !room.is_empty();
        let Some(shown) = whole.intersection(if is_clipped { room.into() } else { whole }) else {
            return Ok(None);
        };
        let size = Size::new(shown.w.min(limits::SIDE as i32), shown.h.min(limits::SIDE as i32));
        files.spend_image(size)?;

        let mut ink = Frame::new(size.w, size.h);
        for (row, line) in (0..).zip(&lines) {
            let at = Point::new(start(0, room.w - line.width), whole.y + row * LINE_HEIGHT);
            let spare = if self.is_justified && line.is_wrapped { room.w - line.width } else { 0 };
            self.write(&mut ink, line, at - shown.position(), spare.max(0));
        }
        let image = art::paint(size, |x, y| {
            let leans = self.is_italic && (shown.y + y - whole.y) % LINE_HEIGHT < STRIKEOUT_ROW;
            if ink.get(x - i32::from(leans), y).a == 0 { Color::CLEAR } else { self.color }
        });
        let corner = [(0, shown.x), (1, shown.y)]
            .map(|(axis, at)| shape.corner[axis] + f64::from(at) * scale);
        let size = [size.w, size.h].map(|side| f64::from(side) * scale);
        Ok(Some(Lettering { image, frame: Shape { corner, size, ..shape.clone() }, opacity }))
    }

    /// Writes a line, sharing `spare` pixels out among its spaces.
    fn write(&self, ink: &mut Frame, line: &Line, start: Point, mut spare: i32) {
        for &row in &self.ruled_rows {
            ink.fill(Rect::new(start.x, start.y + row, line.width + spare, 1), Color::WHITE);
        }
        let (mut at, mut spaces) = (start, line.words.matches(' ').count() as i32);
        for letter in line.words.chars() {
            for stroke in 0..=i32::from(self.is_bold) {
                ink.text(letter.encode_utf8(&mut [0; 4]), at + Point::new(stroke, 0), Color::WHITE);
            }
            let share = if letter == ' ' { spare / spaces } else { 0 };
            (spare, spaces) = (spare - share, spaces - i32::from(letter == ' '));
            at.x += self.advance(letter) + share;
        }
    }

    /// From the start of a letter to the start of the next.
    fn advance(&self, letter: char) -> i32 {
        text_size(letter.encode_utf8(&mut [0; 4])).w + 1 + i32::from(self.is_bold)
    }

    /// The lines, broken at spaces to fit `room` pixels if it wraps. A longer word stays whole.
    fn lines(&self, room: i32) -> Vec<Line<'_>> {
        let advance = |words: &str| words.chars().map(|letter| self.advance(letter)).sum::<i32>();
        // The last letter needs no gap after it, unless it leans into that.
        let gap = i32::from(!self.is_italic);
        let line =
            |words, is_wrapped| Line { words, width: (advance(words) - gap).max(0), is_wrapped };
        let mut lines = Vec::new();
        for paragraph in self.words.lines() {
            let (mut start, mut end, mut width) = (0, 0, 0);
            for word in paragraph.split_inclusive(' ') {
                if self.wraps
                    && room > 0
                    && end > start
                    && width + advance(word.trim_end()) - gap > room
                {
                    lines.push(line(paragraph[start..end].trim_end(), true));
                    (start, width) = (end, 0);
                }
                (end, width) = (end + word.len(), width + advance(word));
            }
            lines.push(line(paragraph[start..].trim_end(), false));
        }
        lines
    }
}

fn block_size(lines: &[Line]) -> Size {
    let width = lines.iter().map(|line| line.width).max().unwrap_or(0);
    Size::new(width, (lines.len() as i32 - 1) * LINE_HEIGHT + UNDERLINE_ROW + 1)
}
