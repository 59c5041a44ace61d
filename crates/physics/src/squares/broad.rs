//! The broad phase: a spatial hash of the squares' top left corners, kept up to date as they move.

use pixelpond_geom::Point;

use super::Square;
use crate::area::{Area, X, Y};

const NONE: u32 = u32::MAX;

/// With fewer squares than this, looking at all is quicker, and there is nothing to clone.
const WORTHWHILE: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Broad {
    /// A cell is 2 to this power pixels a side.
    shift: u32,
    /// The first square of each bucket. The length is a power of two.
    heads: Vec<u32>,
    /// For each square, the next in its bucket.
    next: Vec<u32>,
}

impl Broad {
    pub fn rebuild(&mut self, squares: &[Square], size: i32) {
        self.heads.clear();
        self.next.clear();
        if squares.len() >= WORTHWHILE {
            self.shift = (2 * size as u32).next_power_of_two().ilog2();
            self.heads.resize((4 * squares.len()).next_power_of_two(), NONE);
            self.next.resize(squares.len(), NONE);
            (0..).zip(squares).for_each(|(index, square)| self.link(index, square.position));
        }
    }

    /// Takes in the last of `squares`.
    pub fn add(&mut self, squares: &[Square], size: i32) {
        match squares.last() {
            Some(square) if 2 * squares.len() <= self.heads.len() => {
                self.next.push(NONE);
                self.link(squares.len() as u32 - 1, square.position);
            }
            _ => self.rebuild(squares, size),
        }
    }

    #[inline]
    pub fn relocate(&mut self, index: usize, from: Point, to: Point) {
        if self.heads.is_empty() || self.cell(from) == self.cell(to) {
            return;
        }
        let (bucket, after) = (self.bucket(self.cell(from)), self.next[index]);
        let mut link = &mut self.heads[bucket];
        while *link as usize != index {
            let next = *link as usize;
            link = &mut self.next[next];
        }
        *link = after;
        self.link(index as u32, to);
    }

    /// Visits each square whose top left corner is in `corners`, once, in no particular order.
    #[inline]
    pub fn each(&self, squares: &[Square], corners: Area, mut visit: impl FnMut(usize)) {
        let is_inside = |Point { x, y }: Point| {
            (x >= corners.min[X])
                & (x < corners.max[X])
                & (y >= corners.min[Y])
                & (y < corners.max[Y])
        };
        let cells = Area {
            min: corners.min.map(|edge| edge >> self.shift),
            max: corners.max.map(|edge| ((edge - 1) >> self.shift) + 1),
        };
        if self.heads.is_empty() || cells.count() > squares.len() as u64 {
            return (0..squares.len())
                .filter(|&index| is_inside(squares[index].position))
                .for_each(visit);
        }
        for y in cells.min[Y]..cells.max[Y] {
            for x in cells.min[X]..cells.max[X] {
                let mut index = self.heads[self.bucket(Point::new(x, y))];
                while let Some(square) = squares.get(index as usize) {
                    // Another of these cells may share the bucket.
                    if is_inside(square.position) && self.cell(square.position) == Point::new(x, y)
                    {
                        visit(index as usize);
                    }
                    index = self.next[index as usize];
                }
            }
        }
    }

    fn link(&mut self, index: u32, position: Point) {
        let bucket = self.bucket(self.cell(position));
        self.next[index as usize] = std::mem::replace(&mut self.heads[bucket], index);
    }

    #[inline]
    fn cell(&self, position: Point) -> Point {
        Point::new(position.x >> self.shift, position.y >> self.shift)
    }

    /// Neighbours in a row share a cache line; rows are spread by the golden ratio.
    #[inline]
    fn bucket(&self, cell: Point) -> usize {
        let row = u64::from((cell.y as u32).wrapping_mul(0x9e37_79b9)) * self.heads.len() as u64;
        ((row >> 32) as u32).wrapping_add(cell.x as u32) as usize & (self.heads.len() - 1)
    }
}
