//! A clear sheet over the game, and the few shapes that menus and tools are made of.

use crate::geom::{Point, Rect, Size};
use crate::platform::Plane;
use crate::render::{Color, Frame, LINE_HEIGHT, TextStyle, text_size};

pub const INK: Color = Color::hex(0x0e0f22);
pub const NIGHT: Color = Color::hex(0x191b36);
pub const SLATE: Color = Color::hex(0x343a66);
pub const DUSK: Color = Color::hex(0x4a4e84);
pub const LILAC: Color = Color::hex(0x9086bb);
pub const MIST: Color = Color::hex(0xc2b4d8);
pub const PEACH: Color = Color::hex(0xf7a98c);
pub const CREAM: Color = Color::hex(0xfff6e0);
pub const MINT: Color = Color::hex(0xa6eba4);
pub const SKY: Color = Color::hex(0x54a5d6);
pub const ICE: Color = Color::hex(0xaaebf2);
pub const GOLD: Color = Color::hex(0xffcb47);
pub const RED: Color = Color::hex(0xff3358);

/// The height of a [keycap](Sheet::keycap).
pub const KEY_HEIGHT: i32 = 13;

/// A picture with a resolution of its own, which costs nothing in a frame that leaves it blank.
pub struct Sheet {
    frame: Frame,
    /// Window pixels per pixel of the sheet, or `None` for the game's own scale.
    zoom: Option<i32>,
    drawn_on: bool,
}

impl Sheet {
    pub fn new() -> Self {
        Self { frame: Frame::new(0, 0), zoom: None, drawn_on: false }
    }

    /// Wipes it for a new frame.
    pub fn begin(&mut self, size: Size, zoom: Option<i32>) {
        if self.frame.size() != size {
            self.frame = Frame::new(size.w, size.h);
        } else if self.drawn_on {
            self.frame.clear(Color::CLEAR);
        }
        (self.zoom, self.drawn_on) = (zoom, false);
    }

    /// Wipes it, to cover a `picture` of window pixels with no fewer than `least` of its own.
    pub fn begin_covering(&mut self, picture: Size, least: Size) {
        let zoom = (picture.w / least.w).min(picture.h / least.h).max(1);
        let [w, h] = [picture.w, picture.h].map(|side| (side + zoom - 1) / zoom);
        self.begin(Size::new(w, h), Some(zoom));
    }

    pub fn size(&self) -> Size {
        self.frame.size()
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.drawn_on = true;
        &mut self.frame
    }

    /// What to show, unless it is blank.
    pub fn plane(&self) -> Option<Plane<'_>> {
        let plane = Plane::new(self.frame.pixels(), self.size());
        self.drawn_on.then(|| self.zoom.map_or(plane, |zoom| plane.zoomed(zoom)))
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.frame().fill(rect, color);
    }

    /// A box without its corner pixels.
    pub fn pill(&mut self, rect: Rect, color: Color) {
        self.fill(rect.grown(0, -1), color);
        for y in [rect.y, rect.bottom() - 1] {
            self.fill(Rect::new(rect.x + 1, y, rect.w - 2, 1), color);
        }
    }

    /// A dark box with a rim.
    pub fn panel(&mut self, rect: Rect, rim: Color) {
        self.pill(rect.moved((0, 2)), INK.with_alpha(110));
        self.pill(rect, rim);
        self.fill(rect.grown(-1, -1), NIGHT);
    }

    pub fn text(&mut self, text: &str, at: impl Into<Point>, style: impl Into<TextStyle>) {
        self.frame().text(text, at, style);
    }

    /// Writes `text` so that it ends at `right`.
    pub fn text_ending_at(&mut self, text: &str, right: i32, y: i32, style: impl Into<TextStyle>) {
        self.text(text, (right - width(text), y), style);
    }

    /// Draws a key with `label` on it, and gives the x where the next thing can go.
    pub fn keycap(&mut self, label: &str, at: Point) -> i32 {
        let key = Rect::new(at.x, at.y, keycap_width(label) - 2, KEY_HEIGHT);
        self.pill(key, LILAC);
        self.pill(Rect { h: KEY_HEIGHT - 2, ..key }, CREAM);
        self.text(label, (key.x + (key.w - width(label)) / 2, key.y + 2), NIGHT);
        key.right() + 2
    }

    /// Lays `lines` in a panel whose top centre is `top`, and gives the y below it.
    pub fn message(&mut self, lines: &[String], top: Point, rim: Color) -> i32 {
        let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
        let height = lines.len() as i32 * LINE_HEIGHT + 7;
        let panel = Rect::new(top.x - widest / 2 - 7, top.y, widest + 14, height);
        self.panel(panel, rim);
        for (row, line) in (0..).zip(lines) {
            self.text(line, (panel.x + 7, panel.y + 5 + row * LINE_HEIGHT), CREAM);
        }
        panel.bottom() + 4
    }
}

pub fn width(text: &str) -> i32 {
    text_size(text).w
}

/// With the gap after it.
pub fn keycap_width(label: &str) -> i32 {
    (width(label) + 6).max(11) + 2
}

pub fn centered(color: Color) -> TextStyle {
    TextStyle { centered: true, ..color.into() }
}

/// Text that can be read on any picture.
pub fn rimmed(color: Color) -> TextStyle {
    TextStyle { outline: INK, ..color.into() }
}

/// Breaks `text` into lines no wider than `most`, between words where it can.
pub fn wrap(text: &str, most: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for character in paragraph.chars() {
            line.push(character);
            if character != ' ' && width(&line) > most && line.len() > character.len_utf8() {
                let word = line.rfind(' ').map(|space| space + 1);
                let rest = line.split_off(word.unwrap_or(line.len() - character.len_utf8()));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
    }
    lines
}

/// `text` on one line, cut short with an ellipsis if it is wider than `most`.
pub fn fitted(text: &str, most: i32) -> String {
    let mut line: String =
        text.chars().take(200).map(|c| if c == '\n' { ' ' } else { c }).collect();
    if width(&line) > most {
        while width(&line) + 6 > most && line.pop().is_some() {}
        line.push('…');
    }
    line
}

/// A number of ticks, which prints as minutes, seconds and hundredths.
pub struct Time(pub u64);

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let seconds = self.0 / 60;
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, self.0 % 60 * 100 / 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_within_the_width() {
        let text =
            "levels/a_very_long_name_with_no_space_in_it.tmx:41: tile 212 is gone.\n\nFix: é語";
        for most in [1, 40, 90, 400] {
            let lines = wrap(text, most);
            assert!(lines.iter().all(|line| width(line) <= most || line.chars().count() == 1));
            assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
        assert_eq!(wrap("one two three", width("one two")), ["one two", "three"]);
    }

    #[test]
    fn time_is_in_minutes_seconds_and_hundredths() {
        assert_eq!(Time(61 * 60 + 30).to_string(), "1:01.50");
    }
}
