//! The one error type: a file, a place in it, a cause and a fix.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be used. Printing it never sends a control character to the terminal.
///
/// ```
/// use pixelpond_level::Error;
///
/// let error = Error::new("run.txt", "\"jmup\" is not a button").at_line(3).with_fix("write \"jump\"");
/// assert_eq!(error.to_string(), "run.txt:3: \"jmup\" is not a button.\n  Fix: write \"jump\".");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq, Default)]
struct Details {
    file: PathBuf,
    line: Option<usize>,
    place: Option<String>,
    cause: String,
    fix: Option<String>,
}

impl Error {
    /// An error in `file`. The cause is a clause with no full stop.
    pub fn new(file: impl AsRef<Path>, cause: impl Into<String>) -> Self {
        let (file, cause) = (file.as_ref().to_owned(), cause.into());
        Self(Box::new(Details { file, cause, ..Details::default() }))
    }

    /// Adds the line, counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Adds a place such as `layer "ground"`, in front of any place that it already has.
    #[must_use]
    pub fn within(mut self, place: impl Into<String>) -> Self {
        self.0.place = Some(match self.0.place.take() {
            Some(inner) => format!("{}, {inner}", place.into()),
            None => place.into(),
        });
        self
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// The same file and place, with another cause and a finer place, such as `column 4`.
    #[doc(hidden)]
    #[must_use]
    pub fn narrowed(mut self, place: Option<String>, cause: String) -> Self {
        let places: Vec<_> = self.0.place.take().into_iter().chain(place).collect();
        (self.0.place, self.0.cause) = ((!places.is_empty()).then(|| places.join(", ")), cause);
        self
    }

    /// The file at fault.
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// The line in that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The layer, cell, object or key at fault.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }

    /// The same message on one line, for a list of warnings.
    pub fn to_warning(&self) -> String {
        self.to_string().replace("\n  Fix:", " Fix:")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.0.file.to_string_lossy()))?;
        if let Some(line) = self.line() {
            write!(f, ":{line}")?;
        }
        if let Some(place) = self.place() {
            write!(f, ": {}", printable(place))?;
        }
        write!(f, ": {}", sentence(self.cause()))?;
        match self.fix() {
            Some(fix) => write!(f, "\n  Fix: {}", sentence(fix)),
            None => Ok(()),
        }
    }
}

/// The message itself, so that `main` returning this error reads well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

fn sentence(clause: &str) -> String {
    printable(clause) + if clause.ends_with(['.', '?']) { "" } else { "." }
}

/// Spells out the control characters in text from a user's file, so that it is safe to print.
///
/// ```
/// assert_eq!(pixelpond_level::printable("red\x1b[31m"), "red\\u{1b}[31m");
/// ```
pub fn printable(text: &str) -> String {
    spelled_out(text, steers_terminal)
}

/// Whether `c` is a control character, or changes the order in which text is shown.
fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` shows as nothing, or passes for an ordinary space.
pub(crate) fn is_unseen(c: char) -> bool {
    let has_no_width = matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}'
    );
    has_no_width || steers_terminal(c) || (c.is_whitespace() && c != ' ')
}

fn spelled_out(text: &str, needs_it: fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if needs_it(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A name from a file in quotes, cut short if it would swamp the message. What cannot be seen in it
/// is spelled out, since that is often why it is not the name that it looks like.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(160) {
        Some((end, _)) => format!("\"{}…\"", spelled_out(&name[..end], is_unseen)),
        None => format!("\"{}\"", spelled_out(name, is_unseen)),
    }
}

/// The choice that `word` is most likely a slip for, if any is near.
///
/// ```
/// assert_eq!(pixelpond_level::nearest("jmup", ["left", "jump"]), Some("jump"));
/// assert_eq!(pixelpond_level::nearest("banana", ["left", "jump"]), None);
/// ```
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distances = choices.into_iter().filter(|choice| choice.len() <= 256).map(|choice| {
        let lower = choice.to_lowercase();
        let edits = strsim::osa_distance(&word, &lower);
        let is_part =
            word.len().min(lower.len()) >= 4 && (lower.contains(&word) || word.contains(&lower));
        (edits, is_part, choice)
    });
    distances
        .filter(|&(edits, is_part, _)| is_part || edits <= word.len().div_ceil(3))
        .min_by_key(|&(edits, ..)| edits)
        .map(|(.., choice)| choice)
}

/// The fix for a word that is none of `choices`.
pub(crate) fn suggestion(word: &str, choices: &[&str]) -> String {
    match nearest(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean {}?", quoted(choice)),
        None => format!("use one of: {}", choices[..choices.len().min(60)].join(", ")),
    }
}
