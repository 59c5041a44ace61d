//! The colour of each pixel of a cell, from the shapes in and around it.
//!
//! Patterns are laid out on a cell of 16 by 16 dots, and stretched to the real cell. The outline
//! is never stretched: it is the terrain's own.

use std::cell::OnceCell;

use pixelpond_geom::{Fixed, Point, Rect, Size};
use pixelpond_mask::Mask;
use pixelpond_render::{Color, Image};

use crate::palette::*;

pub const DOTS: i32 = 16;
/// The dots from one arrow of a belt to the next.
pub const BELT_PERIOD: i32 = 8;

/// Two ways to lay stones in a cell: x, y, width and height.
#[rustfmt::skip]
const STONES: [[[i32; 4]; 8]; 2] = [
    [[0, 0, 6, 4], [7, 0, 8, 5], [0, 5, 4, 5], [5, 6, 7, 5],
     [13, 6, 3, 4], [1, 11, 4, 4], [6, 12, 4, 3], [11, 11, 5, 4]],
    [[0, 0, 9, 5], [10, 0, 5, 4], [0, 6, 7, 5], [8, 6, 3, 3],
     [12, 5, 4, 5], [0, 12, 5, 3], [7, 10, 6, 5], [14, 12, 2, 2]],
];

/// How far the moss hangs in each column.
const MOSS: [[i32; DOTS as usize]; 2] = [
    [4, 4, 5, 5, 4, 3, 3, 4, 5, 6, 6, 5, 4, 3, 3, 4],
    [4, 3, 3, 4, 6, 7, 6, 4, 3, 3, 4, 5, 5, 4, 4, 4],
];

const GRIT: [(i32, i32); 7] = [(3, 6), (4, 6), (11, 4), (9, 12), (10, 12), (1, 13), (14, 9)];

/// One role's pixels in one cell.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Empty,
    Full,
    Part(&'a Mask),
}

impl Shape<'_> {
    fn has(self, x: i32, y: i32) -> bool {
        match self {
            Self::Empty => false,
            Self::Full => true,
            Self::Part(mask) => mask.get(x, y),
        }
    }
}

pub type Painter = fn(&Patch<'_>, Point) -> Color;

/// A cell and the eight around it.
pub struct Patch<'a> {
    /// Row by row, so that the cell itself is the fifth.
    shapes: [Shape<'a>; 9],
    cell: Size,
    /// Which of the two patterns it wears.
    pattern: usize,
    /// For each stone, how far from the air it lies: 0 to 2, or `None` for deep in the dark.
    depths: [OnceCell<Option<usize>>; 8],
}

impl<'a> Patch<'a> {
    pub fn new(shapes: [Shape<'a>; 9], cell: Size, pattern: usize) -> Self {
        Self { shapes, cell, pattern, depths: Default::default() }
    }

    /// The cell's picture, on the pixels that it shares with `outline`.
    pub fn image(
        &self,
        outline: Shape<'_>,
        painter: impl Fn(&Patch<'_>, Point) -> Color,
    ) -> Option<Image> {
        // A large cell takes one colour for each block of pixels, which is finer than its dots.
        let Size { w, h } = self.cell;
        let block = (w.min(h) / (4 * DOTS)).max(1);
        let across = w / block + 1;
        let mut colors = vec![None; (across * (h / block + 1)) as usize];
        let image = Image::from_fn(w as u32, h as u32, |x, y| {
            if !self.shapes[4].has(x, y) || !outline.has(x, y) {
                return Color::CLEAR;
            }
            let color = &mut colors[(y / block * across + x / block) as usize];
            *color.get_or_insert_with(|| painter(self, Point::new(x, y)))
        });
        image.ok()
    }

    /// Whether a pixel has the role. It is counted from the middle cell's corner.
    fn has(&self, at: Point) -> bool {
        let Size { w, h } = self.cell;
        let step = |at: i32, side: i32| i32::from(at >= side) - i32::from(at < 0);
        let (column, row) = (step(at.x, w), step(at.y, h));
        self.shapes[(row * 3 + column + 4) as usize].has(at.x - column * w, at.y - row * h)
    }

    fn dot_of(&self, at: Point) -> Point {
        Point::new(at.x * DOTS / self.cell.w, at.y * DOTS / self.cell.h)
    }

    /// A number of dots in pixels, rounded away from zero so that no edge is lost in a small cell.
    fn pixels(&self, x: i32, y: i32) -> Point {
        let scaled = |dots: i32, side: i32| dots.signum() * ((dots.abs() * side + DOTS - 1) / DOTS);
        Point::new(scaled(x, self.cell.w), scaled(y, self.cell.h))
    }

    fn is_open(&self, from: Point, x: i32, y: i32) -> bool {
        !self.has(from + self.pixels(x, y))
    }

    fn is_at_side(&self, at: Point) -> bool {
        self.is_open(at, -1, 0) || self.is_open(at, 1, 0)
    }

    /// Dots between a pixel and the air above it, up to `most`.
    fn depth(&self, at: Point, most: i32) -> i32 {
        (0..most).find(|depth| self.is_open(at, 0, -depth - 1)).unwrap_or(most)
    }

    pub fn ground(&self, at: Point) -> Color {
        let side = self.is_at_side(at);
        let moss = MOSS[self.pattern][self.dot_of(at).x as usize] + 2 * i32::from(side);
        match self.depth(at, moss + 1) {
            0 => MINT,
            depth if depth < (moss - 2).max(2) => JADE,
            depth if depth < moss => TEAL,
            depth if depth == moss => DEEP,
            _ if self.is_open(at, 0, 1) => NAVY,
            _ if side => SLATE,
            _ => self.stone(self.dot_of(at)),
        }
    }

    /// Stones catch the light near the air, and sink into the dark away from it.
    fn stone(&self, dot: Point) -> Color {
        let rounded =
            |stone: &Rect| stone.grown(-1, 0).contains(dot) || stone.grown(0, -1).contains(dot);
        let stones = STONES[self.pattern].map(Rect::from);
        let Some(index) = stones.iter().position(rounded) else { return NIGHT };
        let stone = stones[index];
        let center = self.pixels(stone.center().x, stone.center().y);
        let air_within = |dots: i32| {
            (0..9).any(|way| self.is_open(center, (way % 3 - 1) * dots, (way / 3 - 1) * dots))
        };
        match self.depths[index].get_or_init(|| [5, 9, 14].into_iter().position(air_within)) {
            Some(0) if dot.y == stone.y => DUSK,
            Some(0 | 1) => SLATE,
            Some(_) => NAVY,
            None => NIGHT,
        }
    }

    pub fn earth(&self, at: Point) -> Color {
        let Point { x, y } = self.dot_of(at);
        let crust = 2 + i32::from(matches!(x % 5, 1 | 2));
        let seam = y % 8 == [0, 7, 0, 1][(x + 2) as usize / 4 % 4] && x % 8 != 5;
        match self.depth(at, crust) {
            0 => PEACH,
            depth if depth < crust || GRIT.contains(&(x, y)) => TAN,
            _ if seam || self.is_at_side(at) || self.is_open(at, 0, 1) => UMBER,
            _ => CLAY,
        }
    }

    pub fn polished(&self, at: Point) -> Color {
        match self.depth(at, DOTS) {
            0 => MIST,
            _ if self.is_at_side(at) => DUSK,
            depth => SLATE.lerp(NIGHT, Fixed::ratio(depth / 2, DOTS / 2)),
        }
    }

    /// Pale, with glints that slant across it.
    pub fn ice(&self, at: Point) -> Color {
        let Point { x, y } = self.dot_of(at);
        match self.depth(at, DOTS) {
            0 => CREAM,
            1 | 2 => ICE,
            _ if self.is_open(at, 0, 1) || self.is_at_side(at) => DUSK,
            3..10 if matches!((x + y + 5 * self.pattern as i32) % DOTS, 0 | 1 | 4) => ICE,
            depth => SKY.lerp(SLATE, Fixed::ratio(depth / 3, 7)),
        }
    }

    /// Arrows that point along `way` and have run `shift` dots, over a row of rollers.
    pub fn belt(&self, at: Point, way: i32, shift: i32) -> Color {
        let Point { x, y } = self.dot_of(at);
        let along = if way < 0 { DOTS - 1 - x } else { x };
        match self.depth(at, DOTS) {
            0 => MIST,
            depth @ 1..=5 if (along - shift + (depth - 3).abs()).rem_euclid(BELT_PERIOD) < 2 => {
                GOLD
            }
            1..=5 => NAVY,
            6 => INK,
            _ if self.is_at_side(at) || self.is_open(at, 0, 1) => NAVY,
            7..DOTS if (2 * (x % 8) - 7).pow(2) + (2 * y - 21).pow(2) < 30 => LILAC,
            _ => SLATE,
        }
    }

    /// Darkens what lies behind water, so that the reflection is clear.
    pub fn pond_bed(&self, at: Point) -> Color {
        const ALPHAS: [u8; 7] = [60, 90, 120, 150, 180, 210, 235];
        NAVY.with_alpha(ALPHAS[self.depth(at, ALPHAS.len() as i32 - 1) as usize])
    }

    /// A plank along the top, which is the only part that is stood on.
    pub fn ledge(&self, at: Point) -> Color {
        match self.depth(at, 4) {
            0 => PEACH,
            1 | 2 if self.dot_of(at).x % 8 == 7 => CLAY,
            1 | 2 => TAN,
            3 => UMBER,
            _ => Color::CLEAR,
        }
    }

    pub fn ladder(&self, at: Point) -> Color {
        let Point { x, y } = self.dot_of(at);
        match (x, y % 4) {
            (2 | 12, _) => TAN,
            (3 | 13, _) => CLAY,
            (4..=11, 0) => PEACH,
            (4..=11, 1) => UMBER,
            _ => Color::CLEAR,
        }
    }

    /// A ledge that stands out over someone else's art.
    pub fn bar(&self, at: Point) -> Color {
        [CREAM, INK, INK, Color::CLEAR][self.depth(at, 3) as usize]
    }

    /// Stripes for a hazard of any shape that lies over someone else's art.
    pub fn warning(&self, at: Point) -> Color {
        let Point { x, y } = self.dot_of(at);
        if (x + y) % 4 < 2 { RED } else { INK }
    }

    /// Red, with pale points and a dark edge.
    pub fn hazard(&self, at: Point) -> Color {
        if let Shape::Full = self.shapes[4] {
            let Point { x, y } = self.dot_of(at);
            return match self.depth(at, 3) {
                0 => CREAM,
                3 if (x + y) % 8 < 4 => WINE,
                _ => RED,
            };
        }
        // What lies past the cell's edge holds the spikes, so their roots are not points.
        let inside = |x, y| Rect::from(self.cell).contains(at + self.pixels(x, y));
        let open = |x, y| inside(x, y) && self.is_open(at, x, y);
        let air = (0..25).filter(|i| open(i % 5 - 2, i / 5 - 2)).count();
        match air {
            12.. => CREAM,
            _ if open(1, 0) || open(0, 1) || !(inside(0, 1) && inside(1, 0)) => WINE,
            _ => RED,
        }
    }
}
