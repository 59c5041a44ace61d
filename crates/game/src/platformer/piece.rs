//! A level's object as the rules see it, and the designer's properties in the simulation's units.

use pixelpond_geom::{Fixed, Point, Rect, Size, TICKS_PER_SECOND};
use pixelpond_level::{Kind, Object};
use pixelpond_mask::Mask;
use pixelpond_physics::{Solid, Trail};

/// No property makes anything go farther or faster than this many tiles, or last more seconds.
const PROPERTY_LIMIT: i32 = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Its place in the level's objects.
    pub object: usize,
    pub kind: Kind,
    /// Never empty.
    pub rect: Rect,
    /// Which pixels of `rect` count, if not all.
    pub mask: Option<Mask>,
    /// The switches that work it.
    pub switches: Vec<usize>,
    /// An exit that is entered by pressing up.
    pub waits_for_up: bool,
}

impl Piece {
    pub fn new(index: usize, object: &Object, kind: Kind) -> Self {
        Self {
            object: index,
            kind,
            rect: Rect { w: object.rect.w.max(1), h: object.rect.h.max(1), ..object.rect },
            mask: object.mask().cloned(),
            switches: Vec::new(),
            waits_for_up: kind == Kind::Exit && object.properties.bool("press_up") == Some(true),
        }
    }

    pub fn is_touched_by(&self, trail: &Trail) -> bool {
        match &self.mask {
            Some(mask) => trail.touches_mask(mask.at_point(self.rect.position())),
            None => trail.touches_rect(self.rect),
        }
    }

    pub fn solid(&self) -> Solid {
        match &self.mask {
            Some(mask) => Solid::from_shape(mask, self.rect.position()),
            None => Solid::new(self.rect),
        }
    }
}

/// Reads properties that are given in tiles and seconds.
#[derive(Clone, Copy)]
pub(super) struct Dials<'a> {
    pub object: &'a Object,
    pub tile: i32,
}

impl Dials<'_> {
    fn number(self, name: &str) -> Option<Fixed> {
        let number = Fixed::from_f64(self.object.properties.float(name)?).ok()?;
        Some(number.abs().min(PROPERTY_LIMIT.into()))
    }

    /// In pixels.
    pub fn length(self, name: &str) -> Option<i32> {
        self.number(name).map(|tiles| (tiles * self.tile).round())
    }

    pub fn ticks(self, name: &str) -> Option<i32> {
        self.number(name).map(|seconds| (seconds * TICKS_PER_SECOND).round())
    }

    /// In pixels a tick. Zero counts as not given, since editors fill new fields with it.
    pub fn speed(self, name: &str, default_tiles: i32) -> Fixed {
        let tiles = self.number(name).filter(|&tiles| tiles > Fixed::ZERO);
        tiles.unwrap_or(default_tiles.into()) * self.tile / TICKS_PER_SECOND
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.object.properties.bool(name)
    }

    pub fn direction(self) -> Option<Point> {
        let name = self.object.properties.text("direction")?;
        let names = [("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1))];
        names.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, to)| (*to).into())
    }
}

/// A round shape that fills `size`, so that a hazard's corners are safe. `None` if it is vast.
pub(super) fn round(size: Size) -> Option<Mask> {
    Mask::from_ellipse(size.w as u32, size.h as u32).ok()
}
