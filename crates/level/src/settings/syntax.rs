//! Why `pixelpond.toml` is not TOML, which is often something that came along with pasted text.

use crate::encoding::line_at;
use crate::error::{Error, is_unseen};
use std::path::Path;
use toml_parser::lexer::TokenKind;

/// Puts the parser's `error` in words that say what to change.
pub(super) fn explain(path: &Path, text: &str, error: &toml::de::Error) -> Error {
    let number = line_at(text, error.span().map_or(0, |span| span.start));
    if let Some(pasted) = first_pasted(path, text).filter(|pasted| pasted.line() <= Some(number)) {
        return pasted;
    }
    let line = text.lines().nth(number - 1).unwrap_or_default().trim_start();
    let is_repeated = error.message().contains("duplicate key");
    let fix = match line {
        _ if is_repeated && line.starts_with('[') => {
            "the file has this table already, so move the lines below into that one"
        }
        _ if is_repeated => "it is set above already, so keep only one of the two lines",
        _ if line.contains('\\') => "use / in paths, or put the path in 'single quotes'",
        _ => "write key = value, with text in \"quotes\"",
    };
    let cause = format!("the TOML cannot be read: {}", error.message());
    Error::new(path, cause).at_line(number).with_fix(fix)
}

/// The first fence or look-alike that stands where TOML needs its own signs. Inside a string or a
/// comment, any of them is only text.
fn first_pasted(path: &Path, text: &str) -> Option<Error> {
    let (offset, (cause, fix)) = toml_parser::Source::new(text).lex().find_map(|token| {
        let start = token.span().start();
        let word = text.get(start..token.span().end())?;
        let (index, fault) = match token.kind() {
            TokenKind::Atom => fence(word).map(|fault| (0, fault)).or_else(|| look_alike_in(word)),
            TokenKind::BasicString | TokenKind::LiteralString => curly_end_of(word),
            _ => None,
        }?;
        Some((start + index, fault))
    })?;
    let column = text[..offset].chars().rev().take_while(|&c| c != '\n').count() + 1;
    let error = Error::new(path, cause).at_line(line_at(text, offset));
    Some(error.within(format!("column {column}")).with_fix(fix))
}

/// A cause and a fix.
type Fault = (String, String);

fn fence(word: &str) -> Option<Fault> {
    let fence = ["```", "~~~"].into_iter().find(|fence| word.starts_with(fence))?;
    let cause = format!("{fence} is a Markdown code fence, which is no part of the TOML");
    Some((cause, "delete the fence above the pasted lines, and the one below".to_owned()))
}

fn look_alike_in(word: &str) -> Option<(usize, Fault)> {
    word.char_indices().find_map(|(index, c)| Some((index, look_alike(c)?)))
}

/// The curly quote that was meant to close a string which is left open.
fn curly_end_of(string: &str) -> Option<(usize, Fault)> {
    let is_closed = string.get(1..)?.ends_with(string.get(..1)?);
    let (index, quote) = string.char_indices().rfind(|&(_, c)| !is_closed && is_curly(c))?;
    Some((index, look_alike(quote)?))
}

fn is_curly(c: char) -> bool {
    matches!(c, '‘'..='‟' | '«' | '»' | '′' | '″' | '´')
}

fn look_alike(c: char) -> Option<Fault> {
    let retype =
        |plain: &str| format!("replace it with {plain}, here and wherever else it came in");
    let (name, fix) = match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", retype("an ordinary space")),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("a line separator", retype("a line break")),
        _ if c.is_whitespace() => ("a special space", retype("an ordinary space")),
        '\u{200b}' => ("a zero-width space", "delete it, or type the line again".to_owned()),
        '\u{feff}' => ("a byte order mark", "delete it, or type the line again".to_owned()),
        _ if is_unseen(c) => ("an invisible character", "delete it, or type the line again".into()),
        _ if is_curly(c) => ("a curly quote", "use straight quotes, \" or '".to_owned()),
        '‐'..='―' | '−' => ("a typographic dash", retype("-")),
        '！'..='～' => {
            let plain = char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?;
            ("a full-width character", retype(&plain.to_string()))
        }
        _ => return None,
    };
    Some((format!("there is {name} (U+{:04X}), which TOML does not take here", u32::from(c)), fix))
}
