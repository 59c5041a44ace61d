//! A value for each square cell of a part of the world.

use pixelpond_geom::{Point, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    origin: Point,
    /// A cell's side, in pixels.
    side: i32,
    columns: i32,
    rows: i32,
    pub cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(area: Rect, side: i32, value: T) -> Self {
        let count = |length: i32| (length.max(1) - 1) / side + 1;
        let (columns, rows) = (count(area.w), count(area.h));
        let cells = vec![value; columns as usize * rows as usize];
        Self { origin: area.position(), side, columns, rows, cells }
    }

    /// Another grid with the same cells.
    pub fn like<U: Clone>(&self, value: U) -> Grid<U> {
        Grid::new(self.area(), self.side, value)
    }

    pub fn side(&self) -> i32 {
        self.side
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.origin.x, self.origin.y, self.columns * self.side, self.rows * self.side)
    }

    #[inline]
    pub fn index(&self, point: Point) -> Option<usize> {
        let column = point.x.wrapping_sub(self.origin.x) as u32 / self.side as u32;
        let row = point.y.wrapping_sub(self.origin.y) as u32 / self.side as u32;
        let is_inside = column < self.columns as u32 && row < self.rows as u32;
        is_inside.then(|| (row * self.columns as u32 + column) as usize)
    }

    #[inline]
    pub fn at(&self, point: Point) -> Option<&T> {
        self.index(point).map(|index| &self.cells[index])
    }

    pub fn rect(&self, index: usize) -> Rect {
        let (column, row) = (index as i32 % self.columns, index as i32 / self.columns);
        let corner = self.origin + Point::new(column, row) * self.side;
        Rect::new(corner.x, corner.y, self.side, self.side)
    }

    /// The cells that `rect` touches, row by row.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = usize> + use<T> {
        let part = rect.intersection(self.area()).unwrap_or(Rect::at(self.origin, (0, 0).into()));
        let (part, side, columns) = (part.moved(-self.origin), self.side, self.columns);
        let span = move |from: i32, to: i32| from / side..(to + side - 1) / side;
        span(part.y, part.bottom()).flat_map(move |row| {
            span(part.x, part.right()).map(move |column| (row * columns + column) as usize)
        })
    }

    /// The cells to the left, to the right, above and below, in that order.
    #[inline]
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 4] {
        let columns = self.columns as usize;
        let column = index % columns;
        [
            (column > 0).then(|| index - 1),
            (column + 1 < columns).then(|| index + 1),
            index.checked_sub(columns),
            Some(index + columns).filter(|&below| below < self.cells.len()),
        ]
    }
}

impl Grid<bool> {
    /// The true cells, as one rectangle for each unbroken run in a row.
    pub fn runs(&self) -> Vec<Rect> {
        let mut runs: Vec<Rect> = Vec::new();
        for index in (0..self.cells.len()).filter(|&index| self.cells[index]) {
            let cell = self.rect(index);
            match runs.last_mut() {
                Some(run) if (run.y, run.right()) == (cell.y, cell.x) => run.w += cell.w,
                _ => runs.push(cell),
            }
        }
        runs
    }

    /// The box around each group of true cells that lie within two cells of one another.
    pub fn groups(mut self) -> Vec<Rect> {
        let mut groups = Vec::new();
        for first in 0..self.cells.len() {
            if !std::mem::take(&mut self.cells[first]) {
                continue;
            }
            let (mut group, mut open) = (self.rect(first), vec![first]);
            while let Some(index) = open.pop() {
                group = group.union(self.rect(index));
                let near = self.within(self.rect(index).grown(2 * self.side, 2 * self.side));
                open.extend(near.filter(|&other| std::mem::take(&mut self.cells[other])));
            }
            groups.push(group);
        }
        groups
    }
}
