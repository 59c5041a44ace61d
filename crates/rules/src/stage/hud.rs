//! Text and pictures over the finished scene, noted while the rules draw and painted afterwards.

use std::fmt::{Display, Write};
use std::ops::Range;

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Interface, Language, Level};
use pixelpond_render::{Color, Font, Frame, Sprite, TextStyle, View};

use crate::Button;
use crate::palette::{CREAM, INK};

/// The height of a view in which one pixel of the HUD is one pixel of the screen.
const PLAIN_HEIGHT: i32 = 216;
/// Between a bubble's edge and its text, and between the bubble and the edge of the screen.
const PADDING: i32 = 5;
const WIDEST_BUBBLE: i32 = 190;

#[derive(Clone, Debug)]
enum Mark {
    Text(Range<usize>, Point, TextStyle),
    Fill(Rect, Color),
    Panel(Rect),
    Sprite(Sprite),
}

/// Text that is fixed to a place in the world.
#[derive(Clone, Debug)]
struct Label {
    text: Range<usize>,
    at: Point,
    bubble: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Hud {
    marks: Vec<Mark>,
    labels: Vec<Label>,
    /// All the texts of this frame, end to end.
    words: String,
    /// A text as it was given, and then with its keys named.
    written: String,
    draft: String,
    pub font: Font,
    pub language: Language,
    /// With its panel at the HUD's scale.
    interface: Interface,
    /// Each button's name, and what the player presses for it.
    pub key_names: Vec<(String, String)>,
    /// Screen pixels to one of the HUD's.
    pub scale: i32,
}

impl Hud {
    pub fn new(level: &Level) -> Self {
        let (settings, scale) =
            (level.settings(), ((level.view_size().h + PLAIN_HEIGHT / 3) / PLAIN_HEIGHT).max(1));
        let mut interface = settings.interface.clone();
        interface.panel = interface.panel.and_then(|(image, border)| {
            let Size { w, h } = image.size();
            Some((image.resized((w * scale) as u32, (h * scale) as u32).ok()?, border * scale))
        });
        Self {
            font: settings.font.clone(),
            language: settings.language(""),
            interface,
            written: String::with_capacity(1024),
            marks: Vec::with_capacity(32),
            labels: Vec::with_capacity(8),
            words: String::with_capacity(1024),
            draft: String::with_capacity(1024),
            key_names: Vec::new(),
            scale,
        }
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        self.labels.clear();
        self.words.clear();
    }

    /// Drafts `text` in the player's language.
    fn translate(&mut self, text: impl Display) {
        let (mut written, language) = (std::mem::take(&mut self.written), self.language.clone());
        written.clear();
        // Only a broken `Display` can fail, and what it wrote so far is all there is to show.
        let _ = write!(written, "{text}");
        self.name_keys(language.translate(&written));
        self.written = written;
    }

    fn keep(&mut self, text: impl Display) -> Range<usize> {
        let start = self.words.len();
        self.translate(text);
        self.words.push_str(&self.draft);
        start..self.words.len()
    }

    pub fn text(&mut self, text: impl Display, at: Point, style: TextStyle) {
        let text = self.keep(text);
        self.kept_text(text, at, style);
    }

    pub fn kept_text(&mut self, text: Range<usize>, at: Point, style: TextStyle) {
        let style = TextStyle { scale: style.scale.saturating_mul(self.scale), ..style };
        self.marks.push(Mark::Text(text, at * self.scale, style));
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.marks.push(Mark::Fill(self.on_screen(rect), color));
    }

    pub fn panel(&mut self, rect: Rect) {
        self.marks.push(Mark::Panel(self.on_screen(rect)));
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        let size = Point::new(rect.w, rect.h) * self.scale;
        Rect::at(rect.position() * self.scale, Size::new(size.x, size.y))
    }

    pub fn sprite(&mut self, sprite: Sprite) {
        self.marks.push(Mark::Sprite(sprite));
    }

    pub fn label(&mut self, text: impl Display, at: Point) {
        let text = self.keep(text);
        self.labels.push(Label { text, at, bubble: false });
    }

    pub fn bubble(&mut self, text: &str, at: Point, view: Size) {
        let widest = WIDEST_BUBBLE.min(view.w / self.scale - 4 * PADDING);
        let text = self.keep_translated(text, widest);
        if !text.is_empty() {
            self.labels.push(Label { text, at, bubble: true });
        }
    }

    /// Keeps `text` with its buttons named and its lines broken, and says where in the words it is.
    pub fn keep_wrapped(&mut self, text: &str, widest: i32) -> Range<usize> {
        self.name_keys(text);
        self.wrap_draft(widest)
    }

    /// The same, in the player's language.
    pub fn keep_translated(&mut self, text: impl Display, widest: i32) -> Range<usize> {
        self.translate(text);
        self.wrap_draft(widest)
    }

    fn wrap_draft(&mut self, widest: i32) -> Range<usize> {
        let start = self.words.len();
        self.font.wrap(self.draft.trim(), widest, &mut self.words);
        start..self.words.len()
    }

    pub fn kept(&self, text: Range<usize>) -> &str {
        &self.words[text]
    }

    /// Copies `text` to the draft, with a key in place of each button's name in braces.
    fn name_keys(&mut self, mut text: &str) {
        self.draft.clear();
        while let Some((before, rest)) = text.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            let given = self.key_names.iter().map(|(button, key)| (button.as_str(), key.as_str()));
            let plain = Button::STANDARD.iter().map(|button| (button.name(), button.name()));
            match given.chain(plain).find(|(button, _)| button.eq_ignore_ascii_case(name)) {
                Some((_, key)) => self.draft.extend([before, self.language.translate(key)]),
                None => self.draft.extend([before, "{", name, "}"]),
            }
            text = after;
        }
        self.draft.push_str(text);
    }

    pub fn paint_labels(&self, view: View, frame: &mut Frame) {
        for label in &self.labels {
            let (text, at) = (&self.words[label.text.clone()], view.world_to_screen(label.at));
            let size = self.font.size(text);
            let size =
                Size::new(size.w.saturating_mul(self.scale), size.h.saturating_mul(self.scale));
            let style = TextStyle { scale: self.scale, centered: true, ..plain_style() };
            if !label.bubble {
                frame.text_in(&self.font, text, at - Point::new(0, size.h), style);
            } else if view.rect().contains(label.at) {
                let corner = self.paint_bubble(size, at, frame);
                frame.text_in(
                    &self.font,
                    text,
                    corner,
                    TextStyle { color: self.interface.colors.text, outline: Color::CLEAR, ..style },
                );
            }
        }
    }

    /// Paints a bubble for text of `size`, and returns the middle of the text's top edge.
    fn paint_bubble(&self, size: Size, tip: Point, frame: &mut Frame) -> Point {
        let (dot, padding, color) = (
            self.scale,
            PADDING * self.scale,
            self.interface.colors.panel.tinted(Color::WHITE.with_alpha(235)),
        );
        let wanted =
            Rect::standing_on(tip - Point::new(0, 7 * dot), size).grown(padding, padding - dot);
        let x = wanted.x.min(frame.size().w - padding - wanted.w).max(padding);
        let bubble = Rect { x, y: wanted.y.max(padding), ..wanted };
        frame.fill(bubble.grown(0, -dot), color);
        for y in [bubble.y, bubble.bottom() - dot] {
            frame.fill(Rect { y, h: dot, ..bubble.grown(-dot, 0) }, color);
        }
        for (row, half) in (0..).zip([3, 2, 1]) {
            frame.fill(
                Rect::new(tip.x - half * dot, bubble.bottom() + row * dot, 2 * half * dot, dot),
                color,
            );
        }
        Point::new(bubble.center().x, bubble.y + padding)
    }

    pub fn paint_marks(&self, tick: u64, frame: &mut Frame) {
        for mark in &self.marks {
            match mark {
                Mark::Text(text, at, style) => {
                    frame.text_in(&self.font, &self.words[text.clone()], *at, *style)
                }
                Mark::Fill(rect, color) => frame.fill(*rect, *color),
                Mark::Panel(rect) => self.interface.paint_panel(*rect, self.scale, frame),
                Mark::Sprite(sprite) => frame.sprite(sprite, tick),
            }
        }
    }
}

/// Pale with a dark rim, which can be read over any level.
pub(super) fn plain_style() -> TextStyle {
    TextStyle { outline: INK, ..CREAM.into() }
}
