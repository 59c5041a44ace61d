//! Which picture a sprite shows, and how it sits in its box.

/// How a picture sits in the box that it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// At its own size, on the middle of the box's bottom edge.
    #[default]
    Standing,
    /// At its own size, around the box's centre.
    Centered,
    /// Stretched over the box.
    Stretched,
    /// Repeated over the box.
    Repeated,
    /// Over the box, with its outer thirds kept at the edges and its middle third repeated.
    Sliced,
}

/// What [`Stage::sprite`](super::Stage::sprite) draws. A name alone converts into one.
///
/// ```
/// use pixelpond_rules::{Fit, Look};
///
/// let beetle = Look::new("enemy").tag("run").mirrored(true);
/// let lift = Look::new("platform").fit(Fit::Sliced);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look<'a> {
    pub(super) name: &'a str,
    pub(super) tag: &'a str,
    pub(super) age: Option<u64>,
    pub(super) mirrored: bool,
    pub(super) fit: Fit,
    pub(super) object: Option<usize>,
}

impl<'a> Look<'a> {
    /// The sprite of this name, in any ASCII letter case.
    pub const fn new(name: &'a str) -> Self {
        Self { name, tag: "", age: None, mirrored: false, fit: Fit::Standing, object: None }
    }

    /// Plays the frames with this tag. A sprite that lacks it plays the nearest that it has:
    /// `fall` gives way to `jump`, for one, and most tags to `idle`.
    #[must_use]
    pub const fn tag(self, tag: &'a str) -> Self {
        Self { tag, ..self }
    }

    /// Shows the frame `ticks` after its animation began, instead of playing by the stage's clock.
    #[must_use]
    pub const fn age(self, ticks: u64) -> Self {
        Self { age: Some(ticks), ..self }
    }

    /// Whether it faces left. Sprites are drawn facing right.
    #[must_use]
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// How it sits in its box.
    #[must_use]
    pub const fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// Says that it stands for the level's object with this index, whose own picture comes before
    /// the engine's.
    #[must_use]
    pub const fn object(self, index: usize) -> Self {
        Self { object: Some(index), ..self }
    }
}

impl<'a> From<&'a str> for Look<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}
