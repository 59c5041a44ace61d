//! A designer's properties, which are in tiles and seconds, in the simulation's pixels and ticks.

use pixelpond_geom::{Fixed, Point, TICKS_PER_SECOND};
use pixelpond_level::Properties;

/// No property makes anything go farther or faster than this many tiles, or last more seconds.
pub(crate) const PROPERTY_LIMIT: i32 = 10_000;
pub(crate) const DIRECTIONS: [(&str, Point); 4] = [
    ("left", Point::new(-1, 0)),
    ("right", Point::new(1, 0)),
    ("up", Point::new(0, -1)),
    ("down", Point::new(0, 1)),
];

/// The level has warned of any value that cannot be read, so here that counts as not given.
#[derive(Clone, Copy)]
pub(crate) struct Units<'a> {
    pub properties: &'a Properties,
    pub tile: i32,
    /// That of `pixelpond.toml`.
    pub format: u32,
}

impl Units<'_> {
    fn number(self, name: &str) -> Option<Fixed> {
        let number = Fixed::from_f64(self.properties.float(name)?).ok()?;
        Some(number.abs().min(PROPERTY_LIMIT.into()))
    }

    pub fn count(self, name: &str) -> Option<u32> {
        self.properties.int(name)?.try_into().ok()
    }

    /// In pixels.
    pub fn length(self, name: &str) -> Option<i32> {
        self.number(name).map(|tiles| (tiles * self.tile).round())
    }

    pub fn ticks(self, name: &str) -> Option<i32> {
        self.number(name).map(|seconds| (seconds * TICKS_PER_SECOND).round())
    }

    /// In pixels a tick. In format 1 zero counts as not given, since editors fill new fields with it.
    pub fn speed(self, default_tiles: i32) -> Fixed {
        let tiles = self.number("speed").filter(|&tiles| tiles > Fixed::ZERO || self.format >= 2);
        tiles.unwrap_or(default_tiles.into()) * self.tile / TICKS_PER_SECOND
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.properties.bool(name)
    }

    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.properties.text(name)?;
        choices.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|&(_, it)| it)
    }

    pub fn direction(self) -> Option<Point> {
        self.choice("direction", &DIRECTIONS)
    }
}
