//! Breaking text into lines, where Unicode's rules allow.

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::Font;

/// Not a no-break space, which holds its neighbours together.
fn is_gap(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{202f}')
}

impl Font {
    /// Adds `text` to `lines`, with line feeds where it would pass `widest` pixels. It breaks after
    /// spaces and hyphens and between ideographs, never before closing punctuation, and within a
    /// word only if that is wider than a line.
    pub fn wrap(&self, text: &str, widest: i32, lines: &mut String) {
        let fits = |part: &str| self.width(part.trim_end_matches(is_gap)) <= widest;
        let mut is_first = true;
        let mut add = |line: &str| {
            lines.extend((!std::mem::take(&mut is_first)).then_some('\n'));
            lines.push_str(line.trim_end_matches(is_gap));
        };
        let (mut start, mut last_break) = (0, 0);
        for (end, opportunity) in linebreaks(text) {
            if !fits(&text[start..end]) {
                if last_break > start {
                    add(&text[start..last_break]);
                    start = last_break;
                }
                let word = start;
                for (at, letter) in text[word..end].char_indices() {
                    if word + at > start
                        && !fits(&text[start..word + at + letter.len_utf8()])
                        && !is_gap(letter)
                    {
                        add(&text[start..word + at]);
                        start = word + at;
                    }
                }
            }
            last_break = end;
            if opportunity == BreakOpportunity::Mandatory {
                add(&text[start..end]);
                start = end;
            }
        }
    }
}
