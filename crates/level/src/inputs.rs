//! Tells inputs files from text levels, since both may be called `.txt` and lie side by side.

use crate::encoding::clean_text;

/// Whether `bytes` have the header that `play --record` and `check --record` write, in any format.
pub fn is_recording(bytes: &[u8]) -> bool {
    start_of(bytes).lines().any(is_signature)
}

/// Whether `bytes` are a recording, or typed lines such as `12 right+jump`.
///
/// No level that loads is taken for one: a digit in a row needs a `sign 1:` line, which is neither
/// a comment nor a stretch of inputs.
pub fn is_inputs(bytes: &[u8]) -> bool {
    let are_stretches = |text: String| {
        let lines = text.lines().map(str::trim_start);
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
        lines.peek().is_some() && lines.all(is_stretch)
    };
    is_recording(bytes) || are_stretches(clean_text(bytes.to_vec()))
}

/// Enough for any header and the comments above it.
fn start_of(bytes: &[u8]) -> String {
    clean_text(bytes[..bytes.len().min(1 << 16)].to_vec())
}

fn is_signature(line: &str) -> bool {
    let first_word = line.trim_start().strip_prefix("#!").and_then(|r| r.split_whitespace().next());
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("pixelpond-recording"))
}

fn is_stretch(line: &str) -> bool {
    line.split_once(char::is_whitespace).is_some_and(|(ticks, buttons)| {
        ticks.bytes().all(|byte| byte.is_ascii_digit())
            && buttons.trim_start().starts_with(char::is_alphabetic)
    })
}
