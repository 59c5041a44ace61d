//! Changing a mask in place, and cutting pieces out of it.

use pixelpond_geom::{Point, Rect};

use crate::mask::bit_range;
use crate::{Anchored, Mask, Placed};

impl Mask {
    /// Makes solid every pixel that `brush` covers. Its position is in this mask's coordinates, and
    /// what lies outside is cut off. The cost follows the size of the brush.
    ///
    /// ```
    /// use pixelpond_mask::Mask;
    ///
    /// let mut ground = Mask::empty(6, 2);
    /// ground.draw(Mask::filled(9, 9).at(1, 0));
    /// ground.erase(Mask::filled(2, 1).at(2, 0));
    /// assert_eq!(ground.to_string(), ".#..##\n.#####\n");
    /// ```
    pub fn draw(&mut self, brush: Placed<'_>) {
        self.stamp(brush, true);
    }

    /// Clears every pixel that `brush` covers, as [`Mask::draw`] would make it solid.
    pub fn erase(&mut self, brush: Placed<'_>) {
        self.stamp(brush, false);
    }

    /// Makes one pixel solid or clear. Outside the mask it does nothing.
    pub fn set(&mut self, x: i32, y: i32, solid: bool) {
        if self.get(x, y) != solid {
            self.fill_rect(Rect::new(x, y, 1, 1), solid);
        }
    }

    /// Makes the pixels of a rectangle solid or clear.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, solid: bool) {
        let Some(area) = rect.into().intersection(self.frame()) else { return };
        self.paint(area, solid, |x| {
            std::iter::repeat(bit_range((area.x - x).into(), (area.right() - x).into()))
        });
    }

    /// Swaps solid and clear.
    pub fn invert(&mut self) {
        *self = Self::from_words(self.width, self.height, |x, y| !self.row_bits(x, y));
    }

    /// The part of this mask that lies in `rect`.
    pub fn cropped(&self, rect: impl Into<Rect>) -> Self {
        let area = rect.into().intersection(self.frame()).unwrap_or_default();
        Self::from_words(area.w as u32, area.h as u32, |x, y| self.row_bits(area.x + x, area.y + y))
    }

    /// This mask without its clear margins.
    pub fn trimmed(&self) -> Anchored {
        Anchored { mask: self.cropped(self.bounds), offset: self.bounds.position() }
    }

    fn stamp(&mut self, brush: Placed<'_>, solid: bool) {
        let Some(area) = brush.bounds().and_then(|rect| rect.intersection(self.frame())) else {
            return;
        };
        let Point { x: left, y: top } = brush.position();
        self.paint(area, solid, |x| brush.mask().column(x - left, area.y - top, area.h));
    }

    /// Sets or clears pixels within `area`. `column(x)` gives the 64 from `x` for each of its rows.
    fn paint<I: Iterator<Item = u64>>(
        &mut self,
        area: Rect,
        solid: bool,
        column: impl Fn(i32) -> I,
    ) {
        for strip in area.x / 64..(area.right() + 63) / 64 {
            let inside = bit_range(0, (area.right() - 64 * strip).into());
            let rows = &mut self.strip_mut(strip as usize)[area.y as usize..][..area.h as usize];
            for (row, bits) in rows.iter_mut().zip(column(64 * strip)) {
                *row = if solid { *row | bits & inside } else { *row & !bits };
            }
        }
        self.refresh(area);
        if solid {
            let drawn = self.solid_bounds(area);
            self.bounds = if self.is_empty() { drawn } else { self.bounds.union(drawn) };
        } else if area.overlaps(self.bounds) && !self.bounds.grown(-1, -1).contains_rect(area) {
            self.bounds = self.solid_bounds(self.bounds);
        }
        self.corner_cuts = self.measure_corner_cuts();
    }
}
