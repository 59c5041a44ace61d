//! A list to choose from, with the keyboard, a pad, the mouse or a finger.

mod draw;

use std::time::Duration;

use crate::geom::{Fixed, Point, Rect};
use crate::level::Language;
use crate::platform::{Control, Input, Key, PadButton};
use crate::play::bindings::{Bindings, Device};

const FIRST_REPEAT: Duration = Duration::from_millis(380);
const NEXT_REPEAT: Duration = Duration::from_millis(90);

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

/// What the mouse or a finger does in a frame, in the pixels of the sheet that the menu is on.
#[derive(Clone, Copy, Default)]
pub struct Pointing {
    pub at: Option<Point>,
    pub is_click: bool,
    /// How far down the rows have been dragged.
    pub drag: Fixed,
    pub wheel: i32,
}

/// Where the player is in a menu.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    /// How many pixels of the rows are above their area, and how many can be.
    scroll: Fixed,
    most_scroll: i32,
    /// Whether a finger has dragged the rows since the selection last moved.
    is_dragged: bool,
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

    pub fn overflows(&self) -> bool {
        self.most_scroll > 0
    }

    #[cfg(test)]
    pub fn places(&self) -> &[(usize, Rect)] {
        &self.places
    }

    /// Reads a frame of input.
    pub fn update<A: Clone>(
        &mut self,
        rows: &[Row<A>],
        input: &Input,
        pointing: Pointing,
        elapsed: Duration,
    ) -> Option<Choice<A>> {
        self.age += elapsed;
        self.selected = self.selected.min(rows.len().checked_sub(1)?);
        let before = self.selected;
        let step = self.step(input, elapsed) - pointing.wheel.signum();
        self.scroll -= pointing.drag;
        self.is_dragged = step == 0 && (self.is_dragged || pointing.drag != Fixed::ZERO);
        let ahead = |by: i32| (before as i32 + step * by).rem_euclid(rows.len() as i32) as usize;
        let next = (1..=rows.len() as i32).map(ahead).find(|&row| rows[row].action.is_some());
        self.selected = next.unwrap_or(before);

        let is_open = |row: usize| rows.get(row).is_some_and(|row| row.action.is_some());
        let under =
            |at: Point| self.places.iter().find(|(row, place)| place.contains(at) && is_open(*row));
        let mouse = pointing.at;
        let pointed = mouse.and_then(under).map(|(row, _)| *row);
        let clicked = pointed.is_some() && pointing.is_click;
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
}

/// The keys that work a menu, for the strip of hints under it.
pub fn hints(
    bindings: &Bindings,
    device: Device,
    can_go_back: bool,
    language: &Language,
) -> Vec<(Vec<String>, String)> {
    let [choose, back]: [Control; 2] = match device {
        Device::Keyboard => [Key::Enter.into(), Key::Escape.into()],
        Device::Pad | Device::Touch => [PadButton::South.into(), PadButton::East.into()],
    };
    let hint = |key, meaning| {
        (
            vec![language.translate(&bindings.name_of(key)).to_owned()],
            language.translate(meaning).to_owned(),
        )
    };
    [hint(choose, "choose")].into_iter().chain(can_go_back.then(|| hint(back, "back"))).collect()
}
