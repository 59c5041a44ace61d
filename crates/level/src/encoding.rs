//! Text as people really save it, turned into plain UTF-8 with `\n` line ends.

/// Decodes a text file: drops a byte order mark, reads UTF-16 and Windows-1252 as well as UTF-8,
/// and turns CRLF and CR into LF.
///
/// ```
/// assert_eq!(pixelpond_level::clean_text(b"\xef\xbb\xbfa\r\nb".to_vec()), "a\nb");
/// assert_eq!(pixelpond_level::clean_text(b"\xff\xfea\0b\0".to_vec()), "ab");
/// ```
pub fn clean_text(bytes: Vec<u8>) -> String {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).iter().map(windows_1252).collect()
        }),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.contains('\r') {
        // A CRLF file that went through a text-mode copy has two CRs.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn windows_1252(&byte: &u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// A name with only its letters and digits, in lower case: `Next_Level` and `nextLevel` are one.
pub(crate) fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || (folded(a).eq(folded(b)) && folded(a).next().is_some())
}

/// What names share if and only if they are the [same](same_name).
pub(crate) fn key_of(name: &str) -> String {
    Some(folded(name).collect::<String>())
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| name.to_owned())
}
