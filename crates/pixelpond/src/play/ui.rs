//! A clear sheet over the game, and the few shapes that menus and tools are made of.

use crate::geom::{Fixed, Point, Rect, Size};
use crate::level::{Colors, Interface, Settings};
use crate::platform::{Device, Plane};
use crate::render::{Color, Font, Frame, TextStyle};

pub const INK: Color = Color::hex(0x0e0f22);
pub const NIGHT: Color = Color::hex(0x191b36);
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

/// In CSS pixels: the least height of what a finger has to hit.
const FINGER: i32 = 44;
const SMALLEST_TOUCHED: Size = Size::new(220, 200);

/// A picture with a resolution of its own, which costs nothing in a frame that leaves it blank.
pub struct Sheet {
    frame: Frame,
    /// Window pixels per pixel of the sheet, or `None` for the game's own scale.
    zoom: Option<i32>,
    /// The window pixel of its top left, if it covers all that the touch controls leave free.
    corner: Option<Point>,
    /// How many of its pixels a finger needs, or 0 if none will be put on it.
    pub finger: i32,
    drawn_on: bool,
    pub font: Font,
    pub colors: Colors,
}

impl Sheet {
    pub fn new() -> Self {
        Self {
            frame: Frame::new(0, 0),
            zoom: None,
            corner: None,
            finger: 0,
            drawn_on: false,
            font: Font::default(),
            colors: Interface::default().colors,
        }
    }

    /// Takes a game's font and colours.
    pub fn style(&mut self, settings: &Settings) {
        (self.font, self.colors) = (settings.font.clone(), settings.interface.colors);
    }

    /// Wipes it for a new frame.
    pub fn begin(&mut self, size: Size, zoom: Option<i32>) {
        if self.frame.size() != size {
            self.frame = Frame::new(size.w, size.h);
        } else if self.drawn_on {
            self.frame.clear(Color::CLEAR);
        }
        (self.zoom, self.drawn_on, self.corner, self.finger) = (zoom, false, None, 0);
    }

    /// Wipes it, to cover a `picture` of window pixels with no fewer than `least` of its own.
    pub fn begin_covering(&mut self, picture: Size, least: Size) {
        let zoom = (picture.w / least.w).min(picture.h / least.h).max(1);
        let [w, h] = [picture.w, picture.h].map(|side| (side + zoom - 1) / zoom);
        self.begin(Size::new(w, h), Some(zoom));
    }

    /// Wipes it, to cover the free area of a touch screen with text that can be read at arm's length.
    pub fn begin_for_fingers(&mut self, screen: &Device) {
        let free = screen.free_area;
        let zoom = (free.w / SMALLEST_TOUCHED.w).min(free.h / SMALLEST_TOUCHED.h).max(1);
        self.begin(Size::new(free.w / zoom, free.h / zoom), Some(zoom));
        (self.corner, self.finger) =
            (Some(free.position()), (screen.density * FINGER / zoom).ceil());
    }

    /// Where it lies in the window and its zoom, if it is for fingers.
    pub fn place(&self) -> Option<(Point, i32)> {
        self.corner.zip(self.zoom)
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
        let plane = self.corner.map_or(plane, |corner| plane.in_window(corner));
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
        self.drawn_on = true;
        self.frame.text_in(&self.font, text, at, style);
    }

    /// Writes `text` so that it ends at `right`.
    pub fn text_ending_at(&mut self, text: &str, right: i32, y: i32, style: impl Into<TextStyle>) {
        self.text(text, (right - self.width(text), y), style);
    }

    /// Draws a key with `label` on it, and gives the x where the next thing can go.
    pub fn keycap(&mut self, label: &str, at: Point) -> i32 {
        let key = Rect::new(at.x, at.y, self.keycap_width(label) - 2, self.key_height());
        let Colors { text, panel, .. } = self.colors;
        self.pill(key, self.faint());
        self.pill(Rect { h: key.h - 2, ..key }, text);
        self.text(
            label,
            (key.x + (key.w - self.width(label)) / 2, key.y + 2),
            panel.with_alpha(255),
        );
        key.right() + 2
    }

    /// Lays `lines` in a panel whose top centre is `top`, and gives the y below it.
    pub fn message(&mut self, lines: &[String], top: Point, rim: Color) -> i32 {
        let widest = lines.iter().map(|line| self.width(line)).max().unwrap_or(0);
        let height = lines.len() as i32 * self.font.line_height() + 7;
        let panel = Rect::new(top.x - widest / 2 - 7, top.y, widest + 14, height);
        self.panel(panel, rim);
        for (row, line) in (0..).zip(lines) {
            self.text(line, (panel.x + 7, panel.y + 5 + row * self.font.line_height()), CREAM);
        }
        panel.bottom() + 4
    }

    /// Between the colour of a row that can be chosen, and of one that cannot.
    pub fn faint(&self) -> Color {
        self.colors.dim.lerp(self.colors.border, Fixed::ratio(2, 5))
    }

    /// What sets a row off from the panel.
    pub fn raised(&self) -> Color {
        self.colors.panel.lerp(self.colors.border, Fixed::ratio(5, 9))
    }

    pub fn width(&self, text: &str) -> i32 {
        self.font.size(text).w
    }

    pub fn key_height(&self) -> i32 {
        self.font.ascent() + 6
    }

    /// With the gap after it.
    pub fn keycap_width(&self, label: &str) -> i32 {
        (self.width(label) + 6).max(11) + 2
    }

    /// Breaks `text` into lines no wider than `most`.
    pub fn wrap(&self, text: &str, most: i32) -> Vec<String> {
        let mut lines = String::new();
        self.font.wrap(text, most, &mut lines);
        lines.lines().map(str::to_owned).collect()
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `most`.
    pub fn fitted(&self, text: &str, most: i32) -> String {
        let mut line: String =
            text.chars().take(200).map(|c| if c == '\n' { ' ' } else { c }).collect();
        if self.width(&line) > most {
            while self.width(&line) + self.width("…") >= most && line.pop().is_some() {}
            line.push('…');
        }
        line
    }
}

pub fn centered(color: Color) -> TextStyle {
    TextStyle { centered: true, ..color.into() }
}

/// Text that can be read on any picture.
pub fn rimmed(color: Color) -> TextStyle {
    TextStyle { outline: INK, ..color.into() }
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
    fn time_is_in_minutes_seconds_and_hundredths() {
        assert_eq!(Time(61 * 60 + 30).to_string(), "1:01.50");
    }
}
