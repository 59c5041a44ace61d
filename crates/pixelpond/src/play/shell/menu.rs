//! A list to choose from, with the keyboard, a pad or the mouse.

use std::time::Duration;

use crate::geom::{Point, Rect};
use crate::level::{Colors, Interface, Language};
use crate::platform::{Control, Input, Key, MouseButton, PadButton};
use crate::play::bindings::{Device, label};
use crate::play::ui::{self, INK, Sheet};
use crate::render::TextStyle;

const FIRST_REPEAT: Duration = Duration::from_millis(380);
const NEXT_REPEAT: Duration = Duration::from_millis(90);
/// Text too long for the screen moves up by a line this often.
const SCROLL_MILLIS: u128 = 1600;

fn any_of(keys: &[Key], pad: &[PadButton], test: impl Fn(Control) -> bool) -> bool {
    keys.iter().any(|&key| test(key.into())) || pad.iter().any(|&button| test(button.into()))
}

pub struct Row<A> {
    pub label: String,
    /// Written at the right.
    pub detail: String,
    /// `None` for a row that cannot be chosen yet.
    pub action: Option<A>,
}

impl<A> Row<A> {
    pub fn new(label: impl Into<String>, action: A) -> Self {
        Self { label: label.into(), detail: String::new(), action: Some(action) }
    }

    pub fn with_detail(self, detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..self }
    }
}

/// What a menu shows. It is made anew each frame, so it is never out of date.
pub struct Contents<A> {
    pub heading: String,
    pub text: String,
    /// Names and values, such as a time.
    pub facts: Vec<(String, String)>,
    pub rows: Vec<Row<A>>,
}

impl<A> Contents<A> {
    pub fn new(heading: impl Into<String>, rows: Vec<Row<A>>) -> Self {
        Self { heading: heading.into(), text: String::new(), facts: Vec::new(), rows }
    }
}

/// What the player did in a menu.
pub enum Choice<A> {
    Moved,
    Chose(A),
    Back,
}

/// Where the player is in a menu.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    first_shown: usize,
    /// Where each row in view was last drawn.
    places: Vec<(usize, Rect)>,
    mouse: Option<Point>,
    /// Zero unless a direction is held that was pressed in this menu.
    until_repeat: Duration,
    age: Duration,
    /// Whether it was last drawn from left to right.
    is_strip: bool,
}

impl Menu {
    pub fn age(&self) -> Duration {
        self.age
    }

    /// Reads a frame of input. `mouse` is in the pixels of the sheet that the menu is drawn on.
    pub fn update<A: Clone>(
        &mut self,
        rows: &[Row<A>],
        input: &Input,
        mouse: Option<Point>,
        elapsed: Duration,
    ) -> Option<Choice<A>> {
        self.age += elapsed;
        self.selected = self.selected.min(rows.len().checked_sub(1)?);
        let before = self.selected;
        let step = self.step(input, elapsed) - input.wheel().signum();
        let ahead = |by: i32| (before as i32 + step * by).rem_euclid(rows.len() as i32) as usize;
        let next = (1..=rows.len() as i32).map(ahead).find(|&row| rows[row].action.is_some());
        self.selected = next.unwrap_or(before);

        let is_open = |row: usize| rows.get(row).is_some_and(|row| row.action.is_some());
        let under =
            |at: Point| self.places.iter().find(|(row, place)| place.contains(at) && is_open(*row));
        let pointed = mouse.and_then(under).map(|(row, _)| *row);
        let clicked = pointed.is_some() && input.pressed(MouseButton::Left);
        // A mouse that only lies there must not hold the selection.
        let moved = std::mem::replace(&mut self.mouse, mouse).is_some_and(|was| Some(was) != mouse);
        self.selected = pointed.filter(|_| moved || clicked).unwrap_or(self.selected);

        let pressed =
            |keys: &[Key], pad: &[PadButton]| any_of(keys, pad, |control| input.pressed(control));
        let choosing = [Key::Enter, Key::NumpadEnter, Key::Space, Key::Z];
        if clicked || pressed(&choosing, &[PadButton::South, PadButton::Start]) {
            rows[self.selected].action.clone().map(Choice::Chose)
        } else if pressed(&[Key::Escape], &[PadButton::East]) {
            Some(Choice::Back)
        } else {
            (self.selected != before).then_some(Choice::Moved)
        }
    }

    /// -1 for the row before and 1 for the next, again and again while it is held.
    fn step(&mut self, input: &Input, elapsed: Duration) -> i32 {
        let is_strip = self.is_strip;
        let direction = |test: &dyn Fn(Control) -> bool| {
            let up = any_of(&[Key::Up, Key::W], &[PadButton::Up, PadButton::StickUp], test);
            let down = any_of(&[Key::Down, Key::S], &[PadButton::Down, PadButton::StickDown], test);
            let left = any_of(&[Key::Left, Key::A], &[PadButton::Left, PadButton::StickLeft], test);
            let right =
                any_of(&[Key::Right, Key::D], &[PadButton::Right, PadButton::StickRight], test);
            i32::from(down || is_strip && right) - i32::from(up || is_strip && left)
        };
        let (pressed, held) = (direction(&|c| input.pressed(c)), direction(&|c| input.held(c)));
        let (step, wait) = match (pressed, held) {
            (-1 | 1, _) => (pressed, FIRST_REPEAT),
            _ if held == 0 || self.until_repeat.is_zero() => (0, Duration::ZERO),
            _ if self.until_repeat <= elapsed => (held, NEXT_REPEAT),
            _ => (0, self.until_repeat - elapsed),
        };
        self.until_repeat = wait;
        step
    }

    /// Draws the contents in a panel in the middle of a dimmed screen.
    pub fn draw_panel<A>(
        &mut self,
        contents: &Contents<A>,
        interface: &Interface,
        sheet: &mut Sheet,
    ) {
        let (screen, colors) = (Rect::from(sheet.size()), sheet.colors);
        sheet.fill(screen, INK.with_alpha(self.age.as_millis().clamp(40, 120) as u8));
        let Contents { heading, text, facts, rows } = contents;
        let (line, row_height, ascent) =
            (sheet.font.line_height(), row_height(sheet), sheet.font.ascent());
        let padding = (interface.border_width() + 5).max(10);
        let large = if ascent < 10 { 2 } else { 1 };
        let widest = |pairs: &mut dyn Iterator<Item = (&String, &String)>| {
            pairs.map(|(a, b)| sheet.width(a) + sheet.width(b)).max().unwrap_or(0)
        };
        let rows_width =
            (widest(&mut rows.iter().map(|row| (&row.label, &row.detail))) + 36).max(124);
        let facts_width =
            (widest(&mut facts.iter().map(|(name, value)| (name, value))) + 12).max(112);
        let wanted =
            [rows_width, facts_width, sheet.width(heading) * large, sheet.width(text).min(220)];
        let inner = wanted.into_iter().fold(0, i32::max).min(screen.w - 20 - 2 * padding);

        let facts_height = facts.len() as i32 * line + if facts.is_empty() { 0 } else { 7 };
        let (heading_height, below) = (ascent * large + 10, sheet.key_height() + 3);
        let fixed = 2 * padding - 4 + heading_height + facts_height;
        let room = screen.h - below - 8 - fixed;
        let shown = (rows.len() as i32).min(room / row_height).max(1);
        let lines = sheet.wrap(text, inner);
        let lines = self.scrolled(&lines, (room - shown * row_height - 5) / line);
        let text_height = lines.len() as i32 * line + if lines.is_empty() { 0 } else { 5 };
        let height = fixed + text_height + shown * row_height;
        let panel = Rect::new(
            (screen.w - inner) / 2 - padding,
            (screen.h - below - height) / 2,
            inner + 2 * padding,
            height,
        );
        interface.paint_panel(panel, 1, sheet.frame());

        let (middle, mut y) = (screen.w / 2, panel.y + padding - 1);
        let scale = if sheet.width(heading) * large <= inner { large } else { 1 };
        let style = TextStyle { scale, ..ui::centered(colors.text) };
        sheet.text(
            &sheet.fitted(heading, inner),
            (middle, y + (large - scale) * ascent / 2),
            style,
        );
        y += heading_height;
        for (row, text) in (0..).zip(lines) {
            sheet.text(text, (middle, y + row * line), ui::centered(colors.dim));
        }
        y += text_height;
        for (row, (name, value)) in (0..).zip(facts) {
            let (y, half) = (y + row * line, facts_width.min(inner) / 2);
            sheet.text(name, (middle - half, y), sheet.faint());
            sheet.text_ending_at(value, middle + half, y, colors.accent);
        }
        y += facts_height;
        if !facts.is_empty() {
            sheet.fill(Rect::new(panel.x + padding, y - 5, inner, 1), sheet.raised());
        }
        let width = rows_width.min(inner) + 6;
        self.draw_rows(rows, Rect::new(middle - width / 2, y, width, shown * row_height), sheet);
    }

    /// The lines in view of a text that has room for `most`.
    fn scrolled<'a>(&self, lines: &'a [String], most: i32) -> &'a [String] {
        let most = (most.max(1) as usize).min(lines.len());
        // It rests at each end for as long as the lines in view take to read.
        let beat = (self.age.as_millis() / SCROLL_MILLIS) as usize % (lines.len() + most).max(1);
        &lines[beat.saturating_sub(most).min(lines.len() - most)..][..most]
    }

    /// Draws the rows side by side along the bottom of the screen, where they hide the least.
    pub fn draw_strip<A>(&mut self, rows: &[Row<A>], sheet: &mut Sheet) {
        let (screen, colors, height) = (sheet.size(), sheet.colors, row_height(sheet) + 2);
        let widths: Vec<_> = rows.iter().map(|row| sheet.width(&row.label) + 16).collect();
        let total: i32 = widths.iter().sum();
        // One that is wider than the screen slides, to keep the selected row in sight.
        let before: i32 = widths.iter().take(self.selected).sum();
        let slid = (screen.w - widths.get(self.selected).unwrap_or(&0)) / 2 - before;
        let left = if total + 8 > screen.w {
            slid.clamp(screen.w - total - 4, 4)
        } else {
            (screen.w - total) / 2
        };
        let strip = Rect::new(left, screen.h - height - 9, total, height);
        sheet.pill(strip.grown(2, 2), colors.panel.with_alpha(215));
        self.is_strip = true;
        self.places.clear();
        for (index, (row, w)) in rows.iter().zip(widths).enumerate() {
            let x = self.places.last().map_or(strip.x, |(_, before)| before.right());
            let place = Rect { x, w, ..strip };
            self.places.push((index, place));
            if index == self.selected {
                sheet.pill(place, colors.accent);
            }
            let color =
                if index == self.selected { colors.panel.with_alpha(255) } else { colors.dim };
            sheet.text(&row.label, (x + 8, strip.y + 4), color);
        }
    }

    /// Draws as many rows as fit `area`, with the selected one among them.
    fn draw_rows<A>(&mut self, rows: &[Row<A>], area: Rect, sheet: &mut Sheet) {
        let (Colors { text, dim, accent, border, .. }, height) = (sheet.colors, row_height(sheet));
        let (faint, raised) = (sheet.faint(), sheet.raised());
        let shown = ((area.h / height).max(1) as usize).min(rows.len());
        let lowest = (self.selected + 1).saturating_sub(shown);
        self.first_shown = self.first_shown.max(lowest).min(self.selected).min(rows.len() - shown);
        self.places.clear();
        for (index, row) in rows.iter().enumerate().skip(self.first_shown).take(shown) {
            let y = area.y + self.places.len() as i32 * height;
            let place = Rect { y, h: height, ..area };
            self.places.push((index, place));
            let (color, detail_color) = match row.action {
                Some(_) if index == self.selected => (text, accent),
                Some(_) => (dim, faint),
                None => (border, border),
            };
            if index == self.selected {
                sheet.pill(place, raised);
                let nudge = (self.age.as_millis() / 400 % 2) as i32;
                sheet.text("▶", (place.x + 4 + nudge, y + 3), accent);
            }
            let detail = sheet.fitted(&row.detail, place.w * 2 / 3);
            let room = place.w - 22 - sheet.width(&detail);
            sheet.text(&sheet.fitted(&row.label, room), (place.x + 13, y + 3), color);
            sheet.text_ending_at(&detail, place.right() - 5, y + 3, detail_color);
        }
        if shown < rows.len() {
            let along = |row: usize| area.y + area.h * row as i32 / rows.len() as i32;
            let (top, bottom) = (along(self.first_shown), along(self.first_shown + shown));
            sheet.fill(Rect::new(area.right() + 2, area.y, 2, area.h), raised);
            sheet.fill(Rect::new(area.right() + 2, top, 2, (bottom - top).max(2)), faint);
        }
    }
}

fn row_height(sheet: &Sheet) -> i32 {
    sheet.font.line_height() + 2
}

/// The keys that work a menu, for the strip of hints under it.
pub fn hints(device: Device, can_go_back: bool, language: &Language) -> Vec<(Vec<String>, String)> {
    let [choose, back]: [Control; 2] = match device {
        Device::Keyboard => [Key::Enter.into(), Key::Escape.into()],
        Device::Pad => [PadButton::South.into(), PadButton::East.into()],
    };
    let hint = |key, meaning| {
        (vec![language.translate(&label(key)).to_owned()], language.translate(meaning).to_owned())
    };
    [hint(choose, "choose")].into_iter().chain(can_go_back.then(|| hint(back, "back"))).collect()
}
