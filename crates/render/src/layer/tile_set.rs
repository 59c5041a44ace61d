//! Tiles, and the cells that name them.

use pixelpond_geom::{Flip, Point, Rect};

use crate::{Animation, Image};

/// A picture for the cells of a grid. Its bottom left sits on the bottom left of its cell, so it
/// may be any size.
#[derive(Clone, Debug)]
pub struct Tile {
    animation: Animation,
    /// Moves it from there, in pixels.
    pub offset: Point,
}

impl Tile {
    /// A tile that does not change.
    pub fn new(image: Image) -> Self {
        Self::animated(image.into())
    }

    /// A tile that plays `animation` by the scene's tick.
    pub fn animated(animation: Animation) -> Self {
        Self { animation, offset: Point::ZERO }
    }

    /// Its pictures; just one unless it is animated.
    #[inline]
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// Where `image` goes, from the bottom left corner of the cell.
    #[inline]
    pub(super) fn rect(&self, image: &Image, flip: Flip) -> Rect {
        let size = flip.size(image.size());
        Rect::at(self.offset - Point::new(0, size.h), size)
    }
}

/// Tiles, numbered from 0. One set can serve many layers, and hold tiles of many pictures.
#[derive(Clone, Debug, Default)]
pub struct TileSet {
    tiles: Vec<Tile>,
}

impl TileSet {
    /// A set with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tile and returns its number.
    pub fn push(&mut self, tile: Tile) -> u32 {
        self.tiles.push(tile);
        self.tiles.len() as u32 - 1
    }

    /// The tile of this number.
    #[inline]
    pub fn get(&self, number: u32) -> Option<&Tile> {
        self.tiles.get(number as usize)
    }

    /// How many tiles it has.
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<T: IntoIterator<Item = Tile>>(tiles: T) -> Self {
        Self { tiles: tiles.into_iter().collect() }
    }
}

/// One place in a grid, in four bytes: nothing, or a tile's number and its flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    const NUMBER_BITS: u32 = (1 << 29) - 1;

    /// The tile of this number. A number that the set lacks draws nothing.
    #[inline]
    pub const fn new(number: u32, flip: Flip) -> Self {
        if number >= Self::NUMBER_BITS {
            return Self::EMPTY;
        }
        let flips =
            (flip.horizontal as u32) << 2 | (flip.vertical as u32) << 1 | flip.diagonal as u32;
        Self(flips << 29 | (number + 1))
    }

    /// Its tile's number, unless it is empty.
    #[inline]
    pub const fn number(self) -> Option<u32> {
        (self.0 & Self::NUMBER_BITS).checked_sub(1)
    }

    /// Its flips.
    #[inline]
    pub const fn flip(self) -> Flip {
        let flips = self.0 >> 29;
        Flip { horizontal: flips & 4 != 0, vertical: flips & 2 != 0, diagonal: flips & 1 != 0 }
    }
}
