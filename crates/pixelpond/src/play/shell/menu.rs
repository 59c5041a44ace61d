//! A list to choose from, with the keyboard, a pad or the mouse.

use std::time::Duration;

use crate::geom::{Point, Rect};
use crate::platform::{Control, Input, Key, MouseButton, PadButton};
use crate::play::bindings::{Device, label};
use crate::play::ui::{self, CREAM, DUSK, GOLD, INK, LILAC, MIST, SLATE, Sheet};
use crate::render::{LINE_HEIGHT, TextStyle};

const ROW_HEIGHT: i32 = 13;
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
    pub facts: Vec<(&'static str, String)>,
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
    pub fn draw_panel<A>(&mut self, contents: &Contents<A>, sheet: &mut Sheet) {
        let screen = Rect::from(sheet.size());
        sheet.fill(screen, INK.with_alpha(self.age.as_millis().clamp(40, 120) as u8));
        let Contents { heading, text, facts, rows } = contents;
        let row_width = |row: &Row<A>| ui::width(&row.label) + ui::width(&row.detail) + 36;
        let wanted =
            rows.iter().map(row_width).chain([ui::width(heading) * 2, ui::width(text).min(220)]);
        let inner = wanted.fold(124, i32::max).min(screen.w - 40);

        let facts_height = facts.len() as i32 * LINE_HEIGHT + if facts.is_empty() { 0 } else { 7 };
        let room = screen.h - 24 - 40 - facts_height;
        let shown = (rows.len() as i32).min(room / ROW_HEIGHT).max(1);
        let lines = ui::wrap(text, inner);
        let lines = self.scrolled(&lines, (room - shown * ROW_HEIGHT - 5) / LINE_HEIGHT);
        let text_height = lines.len() as i32 * LINE_HEIGHT + if lines.is_empty() { 0 } else { 5 };
        let height = 40 + text_height + facts_height + shown * ROW_HEIGHT;
        let panel = Rect::new(
            (screen.w - inner) / 2 - 10,
            (screen.h - 16 - height) / 2,
            inner + 20,
            height,
        );
        sheet.panel(panel, DUSK);

        let (left, middle, mut y) = (panel.x + 10, screen.w / 2, panel.y + 9);
        let scale = if ui::width(heading) * 2 <= inner { 2 } else { 1 };
        let style = TextStyle { scale, shadow: INK, ..ui::centered(CREAM) };
        sheet.text(&ui::fitted(heading, inner), (middle, y + 8 - 4 * scale), style);
        y += 24;
        for (row, line) in (0..).zip(lines) {
            sheet.text(line, (middle, y + row * LINE_HEIGHT), ui::centered(MIST));
        }
        y += text_height;
        for (row, (name, value)) in (0..).zip(facts) {
            let (y, half) = (y + row * LINE_HEIGHT, 56);
            sheet.text(name, (middle - half, y), LILAC);
            sheet.text_ending_at(value, middle + half, y, GOLD);
        }
        y += facts_height;
        if !facts.is_empty() {
            sheet.fill(Rect::new(left, y - 5, inner, 1), SLATE);
        }
        let width = rows.iter().map(row_width).fold(124, i32::max).min(inner) + 6;
        self.draw_rows(rows, Rect::new(middle - width / 2, y, width, shown * ROW_HEIGHT), sheet);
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
        let (screen, width) = (sheet.size(), |row: &Row<A>| ui::width(&row.label) + 16);
        let total: i32 = rows.iter().map(width).sum();
        let strip =
            Rect::new((screen.w - total) / 2, screen.h - ROW_HEIGHT - 11, total, ROW_HEIGHT + 2);
        sheet.pill(strip.grown(2, 2), INK.with_alpha(200));
        self.is_strip = true;
        self.places.clear();
        for (index, row) in rows.iter().enumerate() {
            let x = self.places.last().map_or(strip.x, |(_, before)| before.right());
            let place = Rect { x, w: width(row), ..strip };
            self.places.push((index, place));
            if index == self.selected {
                sheet.pill(place, GOLD);
            }
            sheet.text(
                &row.label,
                (x + 8, strip.y + 4),
                if index == self.selected { INK } else { MIST },
            );
        }
    }

    /// Draws as many rows as fit `area`, with the selected one among them.
    fn draw_rows<A>(&mut self, rows: &[Row<A>], area: Rect, sheet: &mut Sheet) {
        let shown = ((area.h / ROW_HEIGHT).max(1) as usize).min(rows.len());
        let lowest = (self.selected + 1).saturating_sub(shown);
        self.first_shown = self.first_shown.max(lowest).min(self.selected).min(rows.len() - shown);
        self.places.clear();
        for (index, row) in rows.iter().enumerate().skip(self.first_shown).take(shown) {
            let y = area.y + self.places.len() as i32 * ROW_HEIGHT;
            let place = Rect { y, h: ROW_HEIGHT, ..area };
            self.places.push((index, place));
            let (color, detail_color) = match row.action {
                Some(_) if index == self.selected => (CREAM, GOLD),
                Some(_) => (MIST, LILAC),
                None => (DUSK, DUSK),
            };
            if index == self.selected {
                sheet.pill(place, SLATE);
                let nudge = (self.age.as_millis() / 400 % 2) as i32;
                sheet.text("▶", (place.x + 4 + nudge, y + 3), GOLD);
            }
            let detail = ui::fitted(&row.detail, place.w * 2 / 3);
            let room = place.w - 22 - ui::width(&detail);
            sheet.text(&ui::fitted(&row.label, room), (place.x + 13, y + 3), color);
            sheet.text_ending_at(&detail, place.right() - 5, y + 3, detail_color);
        }
        if shown < rows.len() {
            let along = |row: usize| area.y + area.h * row as i32 / rows.len() as i32;
            let (top, bottom) = (along(self.first_shown), along(self.first_shown + shown));
            sheet.fill(Rect::new(area.right() + 2, area.y, 2, area.h), SLATE);
            sheet.fill(Rect::new(area.right() + 2, top, 2, (bottom - top).max(2)), LILAC);
        }
    }
}

/// The keys that work a menu, for the strip of hints under it.
pub fn hints(device: Device, can_go_back: bool) -> Vec<(Vec<String>, String)> {
    let [choose, back]: [Control; 2] = match device {
        Device::Keyboard => [Key::Enter.into(), Key::Escape.into()],
        Device::Pad => [PadButton::South.into(), PadButton::East.into()],
    };
    let mut hints = vec![(vec![label(choose)], "choose".to_owned())];
    hints.extend(can_go_back.then(|| (vec![label(back)], "back".to_owned())));
    hints
}
