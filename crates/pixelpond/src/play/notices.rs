//! Messages over the game. Warnings and problems are also written to standard error.

use std::time::Duration;

use super::ui::{DUSK, GOLD, RED, Sheet};
use crate::geom::Point;
use crate::platform::log;
use crate::render::Font;

const MOST_NOTICES: usize = 3;
const MOST_LINES: usize = 8;

struct Notice {
    text: String,
    is_warning: bool,
    left: Duration,
}

#[derive(Default)]
pub struct Notices {
    passing: Vec<Notice>,
    /// Why the files cannot be loaded. It stays until they can.
    problem: Option<String>,
    said_once: Vec<String>,
}

impl Notices {
    /// Shows a short message for a moment.
    pub fn say(&mut self, text: impl Into<String>) {
        self.passing.retain(|notice| notice.is_warning);
        self.add(text.into(), false, Duration::from_millis(1500));
    }

    /// Shows a message for long enough to read it twice.
    pub fn warn(&mut self, text: impl ToString) {
        let text = text.to_string();
        log(&text);
        self.show_warning(text);
    }

    pub fn warn_once(&mut self, text: String) {
        if !self.said_once.contains(&text) {
            self.warn(&text);
            self.said_once.push(text);
        }
    }

    /// As [`warn`](Self::warn), for something that is on standard error already.
    pub fn show_warning(&mut self, text: String) {
        let left = Duration::from_millis(3000 + 50 * text.len().min(200) as u64);
        self.add(text, true, left);
    }

    fn add(&mut self, text: String, is_warning: bool, left: Duration) {
        self.passing.retain(|notice| notice.text != text);
        if self.passing.len() == MOST_NOTICES {
            self.passing.remove(0);
        }
        self.passing.push(Notice { text, is_warning, left });
    }

    pub fn set_problem(&mut self, problem: Option<String>) {
        if problem != self.problem {
            problem.iter().for_each(|text| log(text));
            self.problem = problem;
        }
    }

    pub fn age(&mut self, elapsed: Duration) {
        // The frame after a long load must not use up a message that nobody has seen.
        let elapsed = elapsed.min(Duration::from_millis(250));
        self.passing
            .iter_mut()
            .for_each(|notice| notice.left = notice.left.saturating_sub(elapsed));
        self.passing.retain(|notice| !notice.left.is_zero());
    }

    /// The text of each, and whether it is a problem, a warning or neither, as a colour.
    pub fn iter(&self) -> impl Iterator<Item = (&str, crate::render::Color)> {
        let rim = |notice: &Notice| if notice.is_warning { GOLD } else { DUSK };
        let passing = self.passing.iter().map(move |notice| (notice.text.as_str(), rim(notice)));
        self.problem.iter().map(|text| (text.as_str(), RED)).chain(passing)
    }

    /// The game's `font` writes what the built-in one cannot.
    pub fn draw(&self, font: &Font, sheet: &mut Sheet) {
        let mut top = Point::new(sheet.size().w / 2, 6);
        for (text, rim) in self.iter() {
            if sheet.font.missing(text).next().is_some() {
                sheet.font = font.clone();
            }
            let mut lines = sheet.wrap(text, (sheet.size().w - 40).min(440));
            lines.truncate(MOST_LINES);
            top.y = sheet.message(&lines, top, rim);
            sheet.font = Font::default();
        }
    }
}
