//! Drawing straight onto a frame, in screen pixels: text, lines, boxes and pictures.

use pixelpond_geom::{Flip, Point, Rect};

use crate::area::pieces;
use crate::canvas::Paint;
use crate::{Blend, Color, Font, Frame, Image, Sprite};

/// How [`Frame::text`] draws. A [`Color`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// The letters' colour.
    pub color: Color,
    /// Screen pixels per pixel of the font.
    pub scale: i32,
    /// A rim around the letters, which keeps them readable on any picture. Best when opaque.
    pub outline: Color,
    /// A copy one font pixel down and to the right.
    pub shadow: Color,
    /// Whether each line is centred on the position's x, instead of starting there.
    pub centered: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Color::WHITE.into()
    }
}

impl From<Color> for TextStyle {
    fn from(color: Color) -> Self {
        Self { color, scale: 1, outline: Color::CLEAR, shadow: Color::CLEAR, centered: false }
    }
}

fn solid(color: Color) -> Paint {
    Paint::PLAIN.with(color, Blend::Normal)
}

impl Frame {
    /// Lays a box of `color` over the frame.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.canvas().fill(rect, solid(color));
    }

    /// Draws the outermost pixels of `rect`, each once.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let inner = rect.grown(-1, -1);
        if inner.is_empty() {
            return self.fill(rect, color);
        }
        for y in [rect.y, inner.bottom()] {
            self.fill(Rect { y, h: 1, ..rect }, color);
        }
        for x in [rect.x, inner.right()] {
            self.fill(Rect { x, w: 1, ..inner }, color);
        }
    }

    /// Draws a line one pixel thick, with both its ends. Only the part on screen costs time.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: Color) {
        let (from, to, size) = (from.into(), to.into(), self.size());
        let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let turned = |point: Point| if steep { (point.y, point.x) } else { (point.x, point.y) };
        let (start, end) = (turned(from).min(turned(to)), turned(from).max(turned(to)));
        let span = |a: i32, b: i32| i128::from(b) - i128::from(a);
        let (run, rise) = (span(start.0, end.0).max(1), span(start.1, end.1));
        let mut canvas = self.canvas();
        for along in start.0.max(0)..=end.0.min(if steep { size.h } else { size.w }) {
            let across =
                i128::from(start.1) + (2 * rise * span(start.0, along) + run).div_euclid(2 * run);
            let (x, y) = turned(Point::new(along, across as i32));
            canvas.fill(Rect::new(x, y, 1, 1), solid(color));
        }
    }

    /// Draws `image` with its top left at `position`.
    pub fn image(&mut self, image: &Image, position: impl Into<Point>) {
        self.canvas().image(image, position.into(), Flip::NONE, Paint::PLAIN);
    }

    /// Draws a nine-slice panel over `rect`: the corners of `image`, `border` pixels each way, as
    /// they are, and its edges and middle repeated.
    pub fn panel(&mut self, image: &Image, rect: Rect, border: i32) {
        let (size, mut canvas) = (image.size(), self.canvas());
        let border = border.min((size.w.min(size.h) - 1) / 2).min(rect.w.min(rect.h) / 2).max(0);
        let slices = |area: Rect| {
            let cuts = |from: i32, to: i32| [from, from + border, to - border, to];
            let (xs, ys) = (cuts(area.x, area.right()), cuts(area.y, area.bottom()));
            (0..9)
                .map(move |i| Rect::from_edges(xs[i % 3], ys[i / 3], xs[i % 3 + 1], ys[i / 3 + 1]))
        };
        for (from, to) in slices(size.into()).zip(slices(rect)).filter(|(from, _)| !from.is_empty())
        {
            let Some((slice, mut part)) = image.sub_image(from).zip(canvas.within(to, Point::ZERO))
            else {
                continue;
            };
            for piece in pieces(to, from.w, from.h) {
                part.image(&slice, piece.position(), Flip::NONE, Paint::PLAIN);
            }
        }
    }

    /// Draws a sprite as it is at `tick`, with its transform, tint and blend.
    pub fn sprite(&mut self, sprite: &Sprite, tick: u64) {
        sprite.draw(&mut self.canvas(), tick, Paint::PLAIN);
    }

    /// Writes `text` in the built-in font, from its top left. A line feed starts a new line, and a
    /// character that the font lacks is drawn as a box.
    ///
    /// ```
    /// use pixelpond_render::{Color, Frame, TextStyle};
    ///
    /// let mut frame = Frame::new(320, 180);
    /// frame.text("← → to run", (4, 4), Color::WHITE);
    /// frame.text("Paused", (160, 80), TextStyle { scale: 2, centered: true, ..TextStyle::default() });
    /// ```
    pub fn text(&mut self, text: &str, position: impl Into<Point>, style: impl Into<TextStyle>) {
        self.text_in(&Font::default(), text, position, style);
    }

    /// As [`text`](Self::text), in any font.
    pub fn text_in(
        &mut self,
        font: &Font,
        text: &str,
        position: impl Into<Point>,
        style: impl Into<TextStyle>,
    ) {
        let (position, style, line_height) = (position.into(), style.into(), font.line_height());
        let (scale, mut canvas) = (style.scale.clamp(1, 1024), self.canvas());
        let coats = [(style.shadow, 1, 0), (style.outline, 0, 1), (style.color, 0, 0)];
        for (color, drop, rim) in coats.into_iter().filter(|coat| coat.0.a != 0) {
            for (row, line) in (0..i32::MAX / line_height).zip(text.lines()) {
                let left = if style.centered { -font.width(line) / 2 } else { 0 };
                font.lay_out(line, |pen, glyph| {
                    for (run, ink) in glyph.runs() {
                        let run = run
                            .grown(rim, rim)
                            .moved(pen + Point::new(left + drop, row * line_height + drop));
                        let corner = position + run.position() * scale;
                        let color =
                            if drop + rim == 0 { color.tinted(ink) } else { color.faded(ink.a) };
                        canvas.fill(
                            Rect::new(corner.x, corner.y, run.w * scale, run.h * scale),
                            solid(color),
                        );
                    }
                });
            }
        }
    }
}
