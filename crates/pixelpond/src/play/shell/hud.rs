//! What a project shows during a level: its name, the timer, the deaths and hints at the keys.

use std::fmt::Write;

use crate::game::{Button, Controls, Rules};
use crate::geom::{Point, Rect};
use crate::level::Language;
use crate::platform::{Key, PadButton};
use crate::play::bindings::{Bindings, Device};
use crate::play::run::Moment;
use crate::play::ui::{self, CREAM, INK, MIST, Sheet, Time};
use crate::render::{Color, TextStyle};

const NAME_TICKS: i32 = 170;
const HINT_TICKS: i32 = 12 * 60;
/// How long something takes to slide on or off the screen.
const SLIDE_TICKS: i32 = 24;
const BANNER_TOP: i32 = 26;
const SKULL: [&str; 7] =
    [".#####.", "#######", "#..#..#", "#..#..#", "###.###", ".#####.", ".#.#.#."];

/// Some keys' labels, and what they do.
pub type Hint = (Vec<String>, String);

#[derive(Default)]
pub struct Hud {
    name: String,
    /// Ticks since the level began.
    age: i32,
    /// The buttons that the player has shown that they know, as bits.
    known: u32,
    known_at_start: u32,
    hinted: u32,
    hints: Vec<Hint>,
    hints_from: i32,
    hints_until: i32,
    pub is_record: bool,
    /// Kept, so that a frame allocates nothing.
    text: String,
}

pub fn pause_key(bindings: &Bindings, device: Device) -> String {
    bindings.name_of(if device == Device::Pad {
        PadButton::Start.into()
    } else {
        Key::Escape.into()
    })
}

/// All the keys of one button on a device.
pub fn hint_for(button: Button, bindings: &Bindings, device: Device) -> Hint {
    (
        bindings.keys(button, device).map(|key| bindings.name_of(key)).collect(),
        button.name().replace('_', " "),
    )
}

impl Hud {
    pub fn begin(&mut self, name: String) {
        (self.name, self.age, self.hints_from, self.hints_until) =
            (name, 0, SLIDE_TICKS, HINT_TICKS);
        (self.known_at_start, self.is_record) = (self.known, false);
    }

    /// For a move that has been gained in the middle of a level.
    pub fn hint_again(&mut self) {
        if self.age >= self.hints_until {
            (self.hints_from, self.known_at_start) = (self.age, self.known);
        }
        self.hints_until = self.age.saturating_add(HINT_TICKS);
    }

    /// Chooses the hints: one for each `usable` button that was not known at the level's start, but
    /// for up and down. Touch buttons say what they do themselves.
    pub fn set_hints(
        &mut self,
        usable: Controls,
        bindings: &Bindings,
        device: Device,
        language: &Language,
    ) {
        (self.hinted, self.hints) = (0, Vec::new());
        if device == Device::Touch {
            return;
        }
        let known = Controls::from_bits(self.known_at_start) | Button::UP | Button::DOWN;
        for button in bindings.buttons().filter(|&it| usable.holds(it) && !known.holds(it)) {
            let Some(key) = bindings.label(button, device) else { continue };
            self.hinted |= Controls::from(button).to_bits();
            let runs = matches!(button, Button::LEFT | Button::RIGHT);
            let meaning = if runs { "move".to_owned() } else { button.name().replace('_', " ") };
            let [key, meaning] = [key, meaning].map(|it| language.translate(&it).to_owned());
            match self.hints.last_mut() {
                Some((keys, last)) if *last == meaning => keys.push(key),
                _ => self.hints.push((vec![key], meaning)),
            }
        }
        if self.known_at_start == 0 {
            let [key, meaning] =
                [&pause_key(bindings, device), "pause"].map(|it| language.translate(it).to_owned());
            self.hints.push((vec![key], meaning));
        }
    }

    pub fn tick(&mut self, controls: Controls) {
        let both_ways = Button::LEFT | Button::RIGHT;
        self.age = self.age.saturating_add(1);
        self.known |=
            controls.to_bits() | if controls.direction().x != 0 { both_ways.to_bits() } else { 0 };
        if self.hinted & !self.known == 0 {
            self.hints_until = self.hints_until.min(self.age.saturating_add(60));
        }
    }

    pub fn draw<R: Rules>(&mut self, now: &Moment<R>, language: &Language, sheet: &mut Sheet) {
        let (interface, mut right) = (&now.game.level().settings().interface, sheet.size().w - 7);
        self.text.clear();
        if interface.timer {
            let _ = write!(self.text, "{}", Time(now.time()));
        }
        if now.is_won() {
            self.text.extend(
                ["  ★ ", language.translate("New best")]
                    .into_iter()
                    .filter(|_| self.is_record && interface.timer),
            );
            if interface.banners {
                let y = BANNER_TOP - off_screen(now.ticks_since_win.min(100) as i32, 90);
                banner(language.translate("Level complete"), &self.text, y, sheet);
            }
            return;
        }
        // Hundredths would only flicker.
        if self.text.pop().is_some() {
            sheet.text_ending_at(&self.text, right, 8, ui::rimmed(CREAM));
            right -= sheet.width(&self.text) + 9;
        }
        if interface.deaths {
            self.text.clear();
            let _ = write!(self.text, "{}", now.deaths);
            sheet.text_ending_at(&self.text, right, 8, ui::rimmed(MIST));
            draw_skull(
                Point::new(right - sheet.width(&self.text) - 11, sheet.font.ascent() + 1),
                sheet,
            );
        }

        if now.game.status().is_waiting {
            (self.age, self.hints_until) = (self.age.max(NAME_TICKS), 0);
        }
        if interface.banners && self.age < NAME_TICKS {
            banner(
                language.translate(&self.name),
                "",
                BANNER_TOP - off_screen(self.age.min(NAME_TICKS - self.age), 70),
                sheet,
            );
        }
        if interface.hints && self.age < self.hints_until && !self.hints.is_empty() {
            let shown = (self.age - self.hints_from).min(self.hints_until - self.age);
            draw_hints(&self.hints, off_screen(shown, sheet.key_height() + 11), sheet);
        }
    }
}

/// How many of `distance` pixels something still is from its place, `ticks` into its slide.
fn off_screen(ticks: i32, distance: i32) -> i32 {
    distance * (SLIDE_TICKS - ticks.clamp(0, SLIDE_TICKS)).pow(3) / SLIDE_TICKS.pow(3)
}

/// Large words on a band that fades at its ends, with `small` ones under them if there are any.
fn banner(words: &str, small: &str, y: i32, sheet: &mut Sheet) {
    let middle = sheet.size().w / 2;
    let scale = if sheet.width(words) < middle - 10 { 2 } else { 1 };
    let (colors, letters) = (sheet.colors, sheet.font.size("A").h * scale);
    let height = letters + 8 + if small.is_empty() { 0 } else { sheet.font.line_height() };
    let half = (sheet.width(words) * scale).max(sheet.width(small)) / 2 + 56;
    for x in -half..half {
        let strength = (half - x.abs()).min(48);
        sheet.fill(
            Rect::new(middle + x, y, 1, height),
            colors.panel.with_alpha((strength * 4) as u8),
        );
        for edge in [y - 1, y + height] {
            sheet.fill(
                Rect::new(middle + x, edge, 1, 1),
                colors.accent.with_alpha((strength * 4) as u8),
            );
        }
    }
    sheet.text(words, (middle, y + 5), TextStyle { scale, ..ui::centered(colors.text) });
    sheet.text(small, (middle, y + letters + 8), ui::centered(colors.accent));
}

fn draw_skull(corner: Point, sheet: &mut Sheet) {
    let coats: [(i32, Color); 2] = [(1, INK), (0, MIST)];
    for (rim, color) in coats {
        for (y, row) in (corner.y..).zip(SKULL) {
            for (x, _) in (corner.x..).zip(row.bytes()).filter(|(_, pixel)| *pixel == b'#') {
                sheet.fill(Rect::new(x, y, 1, 1).grown(rim, rim), color);
            }
        }
    }
}

/// As many hints as fit a strip at the bottom of the screen, `sunk` pixels below its place.
pub fn draw_hints(hints: &[Hint], sunk: i32, sheet: &mut Sheet) {
    let size = sheet.size();
    let width = |(keys, meaning): &Hint, sheet: &Sheet| {
        keys.iter().map(|key| sheet.keycap_width(key)).sum::<i32>() + sheet.width(meaning) + 11
    };
    let total = |count: usize| hints[..count].iter().map(|hint| width(hint, sheet)).sum::<i32>();
    let count = (0..=hints.len()).rev().find(|&count| total(count) <= size.w).unwrap_or(0);
    let strip = Rect::new(
        (size.w - total(count)) / 2,
        size.h - sheet.key_height() - 7 + sunk,
        total(count) - 1,
        sheet.key_height() + 4,
    );
    sheet.pill(strip, sheet.colors.panel.with_alpha(190));
    hints[..count].iter().fold(strip.x + 3, |x, hint @ (keys, meaning)| {
        let after = keys.iter().fold(x, |x, key| sheet.keycap(key, Point::new(x, strip.y + 2)));
        sheet.text(meaning, (after + 2, strip.y + 5), sheet.colors.text);
        x + width(hint, sheet)
    });
}
