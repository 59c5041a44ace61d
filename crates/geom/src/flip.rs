//! The eight ways to lay a picture on the pixel grid.

use crate::{Point, Size};

/// Mirrors and quarter turns of a picture within its own rectangle.
///
/// The diagonal flip comes first, then the other two, as in Tiled.
///
/// ```
/// use pixelpond_geom::{Flip, Point, Size};
///
/// let (turn, size) = (Flip::quarter_turns(1), Size::new(3, 2));
/// assert_eq!(turn.size(size), Size::new(2, 3));
/// assert_eq!(turn.apply(Point::new(0, 0), size), Point::new(1, 0)); // top left to top right
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
    /// Swaps x and y, and so the width and the height.
    pub diagonal: bool,
}

impl Flip {
    /// The picture as it is.
    pub const NONE: Self = Self { horizontal: false, vertical: false, diagonal: false };
    /// Left and right swapped.
    pub const HORIZONTAL: Self = Self { horizontal: true, ..Self::NONE };
    /// Top and bottom swapped.
    pub const VERTICAL: Self = Self { vertical: true, ..Self::NONE };

    /// That many quarter turns clockwise.
    pub const fn quarter_turns(turns: i32) -> Self {
        let turns = turns.rem_euclid(4);
        Self { horizontal: matches!(turns, 1 | 2), vertical: turns >= 2, diagonal: turns % 2 == 1 }
    }

    /// The size of a picture of `size` once flipped.
    #[inline]
    pub const fn size(self, size: Size) -> Size {
        if self.diagonal { Size::new(size.h, size.w) } else { size }
    }

    /// Where `pixel`, of a picture of `size`, goes.
    #[inline]
    pub const fn apply(self, pixel: Point, size: Size) -> Point {
        self.mirror(self.swap(pixel), self.size(size))
    }

    /// Which pixel of a picture of `size` goes to `pixel`: the inverse of [`apply`](Self::apply).
    #[inline]
    pub const fn source(self, pixel: Point, size: Size) -> Point {
        self.swap(self.mirror(pixel, self.size(size)))
    }

    const fn swap(self, pixel: Point) -> Point {
        if self.diagonal { Point::new(pixel.y, pixel.x) } else { pixel }
    }

    const fn mirror(self, Point { x, y }: Point, size: Size) -> Point {
        Point::new(
            if self.horizontal { size.w.wrapping_sub(1).wrapping_sub(x) } else { x },
            if self.vertical { size.h.wrapping_sub(1).wrapping_sub(y) } else { y },
        )
    }
}
