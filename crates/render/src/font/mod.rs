//! Fonts: faces in order of fallback, and how a line of their glyphs is laid out.

mod alphabets;
mod built_in;
mod glyph;
mod glyphs;
mod wrap;

use std::collections::HashMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use pixelpond_geom::{Point, Size};
use unicode_normalization::UnicodeNormalization;

use self::built_in::BuiltIn;
pub use self::glyph::Glyph;

/// From the top of one line in the built-in font to the top of the next, in pixels. Capitals are
/// 7 high.
pub const LINE_HEIGHT: i32 = 11;
const LINE_GAP: i32 = 2;

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::new([]));

/// A source of glyphs at one size, such as a font file. `pixelpond-level` reads those.
pub trait Face: Send + Sync + RefUnwindSafe {
    /// `None` if it lacks that character. It is asked once for each.
    fn glyph(&self, character: char) -> Option<Glyph>;

    /// The pixels to add between two of its characters.
    fn kerning(&self, _left: char, _right: char) -> i32 {
        0
    }

    /// The least distance between two baselines, if the size of its letters is not to decide that.
    fn line_height(&self) -> i32 {
        0
    }
}

/// [`Face`]s in order of fallback. The last is always the built-in one, which has Latin with its
/// accents, Greek and Cyrillic. Clones are cheap.
///
/// Text runs from left to right, one glyph to a composed character.
///
/// ```
/// use pixelpond_render::{Color, Font, Frame};
///
/// let (font, mut lines) = (Font::default(), String::new());
/// font.wrap("L'été de Grenouille", 50, &mut lines);
/// assert_eq!(lines, "L'été de\nGrenouille");
/// Frame::new(64, 32).text_in(&font, &lines, (4, 4), Color::WHITE);
/// assert_eq!(Vec::from_iter(font.missing("Ёж, λ, 蛙")), ['蛙']);
/// ```
#[derive(Clone)]
pub struct Font(Arc<Faces>);

struct Faces {
    faces: Vec<Arc<dyn Face>>,
    known: RwLock<HashMap<char, Arc<Found>>>,
    ascent: i32,
    descent: i32,
}

struct Found {
    glyph: Glyph,
    /// `None` for the box that stands for a missing character.
    face: Option<usize>,
}

impl Font {
    /// The characters whose glyphs decide the height of a line.
    #[doc(hidden)]
    pub const MEASURED: &str = "Hdlgpy語あ한";
    /// The signs in the engine's own menus and HUD.
    #[doc(hidden)]
    pub const SIGNS: &str = "←↑→↓▶★♥…·";

    /// `faces`, and then the built-in one.
    pub fn new(faces: impl IntoIterator<Item = Arc<dyn Face>>) -> Self {
        let faces = faces.into_iter().chain([Arc::new(BuiltIn) as _]).collect();
        let mut faces = Faces { faces, known: RwLock::default(), ascent: 0, descent: 0 };
        let measured =
            Self::MEASURED.chars().map(|it| faces.find(it)).filter(|it| it.face.is_some());
        let ink =
            measured.map(|it| it.glyph.bounds()).reduce(|a, b| a.union(b)).unwrap_or_default();
        (faces.ascent, faces.descent) = ((-ink.y).max(1), ink.bottom().max(0));
        // So that a timer allocates nothing when it first shows a digit.
        (' '..='~').chain(Self::SIGNS.chars()).for_each(|character| drop(faces.find(character)));
        Self(Arc::new(faces))
    }

    /// From the top of a line to its baseline. An accent on a capital may reach higher.
    pub fn ascent(&self) -> i32 {
        self.0.ascent
    }

    /// From the top of one line to the top of the next.
    pub fn line_height(&self) -> i32 {
        let own = self.0.faces.iter().map(|face| face.line_height());
        own.fold(self.0.ascent + self.0.descent.max(LINE_GAP) + LINE_GAP, i32::max)
    }

    /// The room that `text` takes at a scale of 1, with no outline.
    pub fn size(&self, text: &str) -> Size {
        let each = |size: Size, line| {
            Size::new(size.w.max(self.width(line)), size.h.saturating_add(self.line_height()))
        };
        let Size { w, h } = text.lines().fold(Size::new(0, 0), each);
        Size::new(w, (h - (self.line_height() - self.0.ascent - self.0.descent)).max(0))
    }

    /// The characters of `text` that no face has, and that are drawn as boxes.
    pub fn missing(&self, text: &str) -> impl Iterator<Item = char> {
        Self::characters(text).filter(|&character| self.0.find(character).face.is_none())
    }

    /// The characters that are looked up to draw `text`.
    #[doc(hidden)]
    pub fn characters(text: &str) -> impl Iterator<Item = char> {
        text.lines().flat_map(drawn)
    }

    pub(crate) fn width(&self, line: &str) -> i32 {
        // The last letter's gap to the next is no part of it.
        (self.lay_out(line, |_, _| {}) - 1).max(0)
    }

    /// Visits each glyph with its pen, in a line whose top left is at the origin. Gives the last x.
    pub(crate) fn lay_out(&self, line: &str, mut visit: impl FnMut(Point, &Glyph)) -> i32 {
        let (mut pen, mut before) = (Point::new(0, self.0.ascent), None);
        for character in drawn(line) {
            let found = self.0.find(character);
            if let Some((left, face)) = before.filter(|&(_, face)| Some(face) == found.face) {
                pen.x = pen.x.saturating_add(self.0.faces[face].kerning(left, character));
            }
            visit(pen, &found.glyph);
            pen.x = pen.x.saturating_add(found.glyph.advance());
            before = found.face.map(|face| (character, face));
        }
        pen.x
    }
}

impl Faces {
    fn find(&self, character: char) -> Arc<Found> {
        if let Some(found) =
            self.known.read().unwrap_or_else(PoisonError::into_inner).get(&character)
        {
            return found.clone();
        }
        let mut faces = self.faces.iter().enumerate();
        let found = faces.find_map(|(index, face)| {
            Some(Found { glyph: face.glyph(character)?, face: Some(index) })
        });
        let found =
            Arc::new(found.unwrap_or_else(|| Found { glyph: built_in::tofu(), face: None }));
        self.known.write().unwrap_or_else(PoisonError::into_inner).insert(character, found.clone());
        found
    }
}

/// Composed, so that a letter and its accent are one however they were typed, and without what only
/// steers the layout.
fn drawn(line: &str) -> impl Iterator<Item = char> {
    let is_unseen = |it: &char| matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    line.nfc()
        .filter(move |it| !is_unseen(it))
        .map(|it| if matches!(it, '\t' | '\u{a0}' | '\u{202f}') { ' ' } else { it })
}

impl Default for Font {
    /// The built-in font.
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} faces, lines of {})", self.0.faces.len(), self.line_height())
    }
}

/// The room that [`Frame::text`](crate::Frame::text) takes at a scale of 1, with no outline.
pub fn text_size(text: &str) -> Size {
    BUILT_IN.size(text)
}
