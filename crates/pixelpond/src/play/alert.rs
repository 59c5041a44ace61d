//! A window that only says why the game cannot start, for a player who has no terminal.

use std::time::Duration;

use super::ui::{self, CREAM, INK, LILAC, RED, Sheet};
use crate::geom::{Point, Rect, Size};
use crate::platform::{self, WindowError, WindowSettings};
use crate::render::{LINE_HEIGHT, TextStyle};

const SIZE: Size = Size::new(384, 216);
const HEADING: &str = "The game cannot start";
/// A script that nobody watches must still get its exit status.
const LONGEST: Duration = Duration::from_secs(20);
/// The key that started the program must not close it.
const SHORTEST: Duration = Duration::from_millis(400);

/// Shows `message` until a key is pressed.
pub fn show_alert(message: &str) -> Result<(), WindowError> {
    let (sheet, mut age) = (draw(message), Duration::ZERO);
    let settings =
        WindowSettings { title: HEADING.to_owned(), size: SIZE, ..WindowSettings::default() };
    platform::run(settings, move |window| {
        window.show(SIZE, sheet.plane().as_slice());
        age += window.elapsed();
        if age > LONGEST || (age > SHORTEST && window.input().presses().next().is_some()) {
            window.close();
        }
    })
}

fn draw(message: &str) -> Sheet {
    let (mut sheet, middle) = (Sheet::new(), SIZE.w / 2);
    sheet.begin(SIZE, None);
    sheet.fill(Rect::from(SIZE), INK);
    let lines = sheet.wrap(&message.replace("\n  ", "\n\n"), SIZE.w - 60);
    let top = ((SIZE.h - lines.len() as i32 * LINE_HEIGHT) / 2).max(34);
    sheet.text(HEADING, (middle, top - 28), TextStyle { scale: 2, ..ui::centered(CREAM) });
    let below = sheet.message(&lines, Point::new(middle, top), RED);
    sheet.text("Press any key to close", (middle, below + 6), ui::centered(LILAC));
    sheet
}
