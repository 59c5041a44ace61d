//! What each button is on a touch screen. No setting changes it, so nothing can break it.

use super::catalog::readable;
use crate::game::Button;
use crate::level::Language;
use crate::platform::{Control, Key, PadButton, TouchButton};

const DIRECTIONS: [(Button, PadButton, &str); 4] = [
    (Button::LEFT, PadButton::Left, "←"),
    (Button::RIGHT, PadButton::Right, "→"),
    (Button::UP, PadButton::Up, "↑"),
    (Button::DOWN, PadButton::Down, "↓"),
];

fn direction(button: Button) -> Option<(PadButton, &'static str)> {
    DIRECTIONS.iter().find(|it| it.0 == button).map(|it| (it.1, it.2))
}

/// What a finger holds for each of `buttons`. A keyboard or a pad puts the touch controls away, so
/// its own meaning for these is never at stake.
pub fn controls(buttons: impl Iterator<Item = Button>) -> impl Iterator<Item = (Button, Control)> {
    let pad =
        PadButton::ALL[..=PadButton::RightTrigger as usize].iter().map(|&it| Control::Pad(it));
    let mut free = pad.chain(Key::ALL[Key::Numpad0 as usize..].iter().map(|&it| Control::Key(it)));
    buttons.filter_map(move |button| {
        Some((button, direction(button).map(|(pad, _)| pad.into()).or_else(|| free.next())?))
    })
}

fn label(word: &str, language: &Language) -> String {
    readable(language.translate(&word.replace('_', " ")))
}

/// How a sign names the button.
pub fn name(button: Button, language: &Language) -> String {
    direction(button).map_or_else(
        || format!("[{}]", label(button.name(), language)),
        |(_, arrow)| arrow.to_owned(),
    )
}

/// Those of `all` that are `usable`, and pause.
pub fn buttons_for_play(
    all: impl Iterator<Item = Button>,
    usable: impl Fn(Button) -> bool,
    language: &Language,
) -> Vec<TouchButton> {
    let shown = controls(all).filter(|&(button, _)| direction(button).is_none() && usable(button));
    let shown =
        shown.map(|(button, control)| TouchButton::new(label(button.name(), language), control));
    shown.chain([TouchButton::new("II", PadButton::Start)]).collect()
}

pub fn buttons_for_menu(can_go_back: bool, language: &Language) -> Vec<TouchButton> {
    let back = can_go_back.then(|| TouchButton::new(label("back", language), PadButton::East));
    [TouchButton::new(label("choose", language), PadButton::South)]
        .into_iter()
        .chain(back)
        .collect()
}
