//! What the second pass over a level has guessed, and what no pass could use.

use crate::error::quoted;
use std::fmt;

/// The subject of the guess that sizes the hero.
pub(crate) const HERO: &str = "the hero";

/// When a level's marks are weighed against the evidence of the whole level. Under a
/// `pixelpond.toml` of format 1 they never are, and nor in a text or PNG level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guessing {
    /// Only under a `pixelpond.toml` of format 2.
    #[default]
    InProjects,
    /// Also with no `pixelpond.toml`. Such a level is then read as format 2 is.
    Everywhere,
    /// Not at all, as a recording of format 1 needs.
    Off,
}

/// One thing that the evidence decided. It prints as a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// Such as `layer "Tiles"`.
    pub subject: String,
    /// Such as `solid`.
    pub reading: String,
    /// Such as `7 of 9 things rest on it`.
    pub evidence: String,
}

impl Guess {
    pub(crate) fn new(
        subject: impl Into<String>,
        reading: impl Into<String>,
        evidence: impl Into<String>,
    ) -> Self {
        Self { subject: subject.into(), reading: reading.into(), evidence: evidence.into() }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, as {}", self.subject, self.reading, self.evidence)
    }
}

/// Something in a level that does nothing in the ready-made rules, though it may be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// What `[roles]` would call it.
    pub name: String,
    /// `class`, `layer` or `value`.
    pub sort: &'static str,
    /// How many objects or cells.
    pub count: u64,
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})", self.sort, quoted(&self.name), self.count)
    }
}
