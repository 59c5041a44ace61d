//! Names from a user's files as pieces of TOML, in which they stay text.

use crate::error::{is_unseen, printable};

pub(super) fn string(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() || is_unseen(letter) => format!("\\U{:08X}", letter as u32),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

pub(super) fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { string(name) }
}

/// A whole line.
pub(super) fn comment(text: &str) -> String {
    format!("# {}\n", printable(text))
}
