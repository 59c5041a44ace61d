//! Users' text, written so that a shell or a reader of JSON gets it back unchanged, and a terminal
//! only shows it.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::target::BUILT_IN;
use crate::level::printable;

/// Whether a terminal would act on `letter`.
fn steers_terminal(letter: char) -> bool {
    let mut buffer = [0; 4];
    let text = &*letter.encode_utf8(&mut buffer);
    printable(text) != text
}

/// `json` with an escape for each character that JSON allows raw and a terminal or a reader of lines
/// would act on. Those can stand only inside its strings.
pub fn safe_json(json: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| matches!(letter, ' '..='~');
    if json.chars().all(is_plain) {
        return json.into();
    }
    let mut safe = String::new();
    for letter in json.chars() {
        if steers_terminal(letter) || matches!(letter, '\u{2028}' | '\u{2029}') {
            let _ = write!(safe, "\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe.into()
}

/// `path` as one word of a command for this system's shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let looks_like_no_path = text.starts_with(['-', '+']) || text.starts_with(BUILT_IN);
    let path = if looks_like_no_path { Path::new(".").join(path) } else { PathBuf::from(path) };
    match cfg!(windows) {
        true => for_windows(&path.to_string_lossy()),
        false => for_posix(path.as_os_str().as_encoded_bytes()),
    }
}

fn is_bare(letter: char) -> bool {
    letter.is_alphanumeric() || "_-./:".contains(letter)
}

fn for_posix(bytes: &[u8]) -> String {
    if let Some(word) = str::from_utf8(bytes).ok().filter(|word| word.chars().all(is_bare)) {
        return word.to_owned();
    }
    // Not `$'…'`, which some `/bin/sh` lack.
    let by_printf = |bytes: &[u8]| {
        let octal: String = bytes.iter().map(|byte| format!("\\{byte:03o}")).collect();
        format!("'\"$(printf '{octal}')\"'")
    };
    let mut inside = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\'' => inside += r"'\''",
                // `$(…)` would drop a line break.
                _ if letter == '\n' || !steers_terminal(letter) => inside.push(letter),
                _ => inside += &by_printf(letter.to_string().as_bytes()),
            }
        }
        if !chunk.invalid().is_empty() {
            inside += &by_printf(chunk.invalid());
        }
    }
    format!("'{inside}'")
}

/// Double quotes suit both cmd and PowerShell, unless PowerShell would expand what is in them.
fn for_windows(path: &str) -> String {
    // A backslash before the closing quote would escape it.
    let path = printable(path.trim_end_matches('\\'));
    if path.chars().all(|letter| is_bare(letter) || letter == '\\') {
        path
    } else if path.contains(['$', '`', '“', '”', '„']) {
        let doubled = |path: String, quote| path.replace(quote, &format!("{quote}{quote}"));
        format!("'{}'", ['\'', '‘', '’'].into_iter().fold(path, doubled))
    } else {
        format!("\"{path}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_for_windows_is_quoted_only_as_it_needs() {
        assert_eq!(for_windows(r"C:\games\frog"), r"C:\games\frog");
        assert_eq!(for_windows(r"Tom's & Jo's\"), r#""Tom's & Jo's""#);
        assert_eq!(for_windows("Tom's $5"), "'Tom''s $5'");
    }
}
