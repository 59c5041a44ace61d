//! The picture of one character.

use pixelpond_geom::Rect;

use crate::Color;

/// The picture of one character, placed from a pen on the baseline: what stands on that has a
/// negative y. Its colours are multiplied by the text's, so most are white.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    runs: Vec<(Rect, Color)>,
    advance: i32,
}

impl Glyph {
    /// One that has the colours of `pixel` within `area`, and moves the pen on by `advance`.
    pub fn from_fn(area: Rect, advance: i32, mut pixel: impl FnMut(i32, i32) -> Color) -> Self {
        let mut runs: Vec<(Rect, Color)> = Vec::new();
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                match (pixel(x, y), runs.last_mut()) {
                    (Color { a: 0, .. }, _) => {}
                    (color, Some((run, last))) if (run.right(), run.y, *last) == (x, y, color) => {
                        run.w += 1
                    }
                    (color, _) => runs.push((Rect::new(x, y, 1, 1), color)),
                }
            }
        }
        Self { runs, advance }
    }

    /// How far it moves the pen.
    pub fn advance(&self) -> i32 {
        self.advance
    }

    /// The box around its ink.
    pub fn bounds(&self) -> Rect {
        self.runs().map(|(run, _)| run).reduce(Rect::union).unwrap_or_default()
    }

    /// Its ink, as runs of one colour along a row.
    pub fn runs(&self) -> impl Iterator<Item = (Rect, Color)> {
        self.runs.iter().copied()
    }
}
