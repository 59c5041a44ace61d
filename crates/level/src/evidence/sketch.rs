//! The level as a grid of its tiles, on which a reading can be tried in a moment.

use super::Review;
use super::parts::Id;
use crate::infer::{Draft, Hint, Who};
use crate::map::{Cell, Content, Layer, Map};
use crate::shape::Figure;
use pixelpond_geom::{Point, Rect, Size};

/// Of a larger world, only the first rooms are sketched.
const MOST_CELLS: u64 = 1 << 18;
/// Shapes past this many cells in all are left out.
const MOST_COVERED: usize = 1 << 22;

pub(super) struct Sketch {
    /// In pixels.
    area: Rect,
    cell: Size,
    columns: i32,
    rows: i32,
    /// Whether each cell is in a room.
    inside: Vec<bool>,
    /// The cells of each member of each layer.
    covered: Vec<Vec<Vec<u32>>>,
}

/// Some of the sketch's cells.
pub(super) type Plane = Vec<bool>;

impl Sketch {
    pub fn new(map: &Map, draft: &Draft) -> Self {
        let cell = map.tile_size;
        let count = |area: Rect| Size::new((area.w - 1) / cell.w + 1, (area.h - 1) / cell.h + 1);
        let rooms = map.rooms.iter().map(|room| room.bounds);
        let mut area = rooms.clone().fold(map.rooms[0].bounds, |area, room| {
            Some(area.union(room)).filter(|&both| count(both).area() <= MOST_CELLS).unwrap_or(area)
        });
        while count(area).area() > MOST_CELLS {
            area = match count(area) {
                Size { w, h } if w > h => Rect { w: area.w / 2, ..area },
                _ => Rect::from_edges(area.x, area.center().y, area.right(), area.bottom()),
            };
        }
        let Size { w: columns, h: rows } = count(area);
        let inside = vec![false; (columns.max(0) * rows.max(0)) as usize];
        let mut sketch = Self { area, cell, columns, rows, inside, covered: Vec::new() };
        for room in rooms {
            sketch.within(room).for_each(|cell| sketch.inside[cell as usize] = true);
        }
        let (mut left, mut member_of) = (MOST_COVERED, vec![0; map.tiles.len()]);
        for (layer, census) in map.layers.iter().zip(&draft.censuses) {
            for (index, member) in census.members.iter().enumerate() {
                if let Who::Tile(tile) = member.who {
                    member_of[tile] = index;
                }
            }
            let mut covered = vec![Vec::new(); census.members.len()];
            if !census.has_parallax {
                sketch.cover(map, layer, &member_of, &mut covered, &mut left);
            }
            sketch.covered.push(covered);
        }
        sketch
    }

    fn cover(
        &self,
        map: &Map,
        layer: &Layer,
        member_of: &[usize],
        covered: &mut [Vec<u32>],
        left: &mut usize,
    ) {
        let mut objects_before = 0;
        for part in &layer.parts {
            let offset = part.style.offset;
            let mut add = |cell: Cell, rect: Rect| {
                if let Some(cells) = cell.tile().map(|it| &mut covered[member_of[it]]) {
                    let before = cells.len();
                    cells.extend(self.within(rect.moved(offset)).take(*left));
                    *left -= cells.len() - before;
                }
            };
            match &part.content {
                Content::Grid(grid) => grid.each(|at, cell| add(cell, grid.cell_rect(at))),
                Content::Placed(tiles) => tiles.iter().for_each(|tile| {
                    let size = tile.cell.tile().map(|it| map.tiles[it].size).unwrap_or_default();
                    add(tile.cell, Rect::at(tile.top_left, size));
                }),
                Content::Objects(objects) => {
                    for (object, cells) in objects.iter().zip(&mut covered[objects_before..]) {
                        if *left > 0 {
                            *cells = self.under(object.shape.figure().moved(offset));
                            *left = left.saturating_sub(cells.len());
                        }
                    }
                    objects_before += objects.len();
                }
                Content::Image { .. } | Content::Fill(_) => {}
            }
        }
    }

    fn under(&self, figure: Figure) -> Vec<u32> {
        if figure.is_box() {
            return self.within(figure.bounds()).collect();
        }
        let (mut cells, centre) = (Vec::new(), self.index(figure.bounds().center()));
        let ([w, h], shift) =
            ([self.cell.w, self.cell.h].map(f64::from), f64::from(figure.is_line) / 2.0);
        let figure = figure.moved(-self.area.position()).map(|[x, y]| [x / w - shift, y / h]);
        figure.runs(Rect::new(0, 0, self.columns, self.rows), |y, start, end| {
            cells.extend((start..end).map(|x| (y * self.columns + x) as u32));
        });
        if cells.is_empty() { Vec::from_iter(centre) } else { cells }
    }

    /// The cells whose centres are in `rect`. What is thinner than a cell has that of its own centre.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = u32> + use<> {
        let rect = rect.moved(-self.area.position());
        let span = |from: i32, to: i32, side: i32, count: i32| {
            let nearest = |edge: i32| (edge + (side - 1) / 2).div_euclid(side);
            let middle = from.midpoint(to).div_euclid(side);
            let (first, end) = (nearest(from), nearest(to));
            let (first, end) = if first < end { (first, end) } else { (middle, middle + 1) };
            first.max(0)..end.min(count)
        };
        let (columns, across) =
            (self.columns, span(rect.x, rect.right(), self.cell.w, self.columns));
        span(rect.y, rect.bottom(), self.cell.h, self.rows)
            .flat_map(move |y| across.clone().map(move |x| (y * columns + x) as u32))
    }

    pub fn index(&self, point: Point) -> Option<u32> {
        let at = self.area.contains(point).then(|| point - self.area.position())?;
        let cell = (at.y / self.cell.h * self.columns + at.x / self.cell.w) as u32;
        self.inside[cell as usize].then_some(cell)
    }

    pub fn rect(&self, cell: u32) -> Rect {
        let (x, y) = (cell as i32 % self.columns, cell as i32 / self.columns);
        Rect::at(self.area.position() + Point::new(x * self.cell.w, y * self.cell.h), self.cell)
    }

    /// The cell that is `x` to the right and `y` down, if that is in a room.
    #[inline]
    pub fn beside(&self, cell: u32, x: i32, y: i32) -> Option<u32> {
        let (x, y) = (cell as i32 % self.columns + x, cell as i32 / self.columns + y);
        let is_there = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        is_there.then(|| (y * self.columns + x) as u32).filter(|&it| self.inside[it as usize])
    }

    /// Whether the cell that is `x` to the right and `y` down is in `plane`.
    #[inline]
    pub fn has(&self, plane: &Plane, cell: u32, x: i32, y: i32) -> bool {
        self.beside(cell, x, y).is_some_and(|it| plane[it as usize])
    }

    pub fn cells(&self, id: Id) -> &[u32] {
        &self.covered[id.layer][id.member]
    }

    pub fn all_cells<'a>(&'a self, parts: &'a [Id]) -> impl Iterator<Item = u32> + Clone + 'a {
        parts.iter().flat_map(|&id| self.cells(id)).copied()
    }

    pub fn plane(&self, parts: impl IntoIterator<Item = Id>) -> Plane {
        let mut plane = vec![false; self.inside.len()];
        let cells = parts.into_iter().flat_map(|id| self.cells(id));
        cells.for_each(|&cell| plane[cell as usize] = true);
        plane
    }

    /// How many cells the rooms have.
    pub fn size(&self) -> usize {
        count(&self.inside)
    }

    /// The open cells that are joined to `from`.
    pub fn open_space(&self, solid: &Plane, from: u32) -> Plane {
        let (mut space, mut open) = (vec![false; solid.len()], vec![from]);
        space[from as usize] = true;
        while let Some(cell) = open.pop() {
            for (x, y) in SIDES {
                let near = self.beside(cell, x, y).filter(|&it| !solid[it as usize]);
                open.extend(near.filter(|&it| !std::mem::replace(&mut space[it as usize], true)));
            }
        }
        space
    }

    /// How many cells a box would fall, up to `most`; none if it is farther, or out of the level.
    pub fn drop(&self, floor: &Plane, rect: Rect, most: i32) -> Option<i32> {
        let sole = Rect::new(rect.x, rect.bottom() + self.cell.h / 4, rect.w, 1);
        let falls = self.within(sole).take(8).filter_map(|cell| {
            let column = (0..=most).map_while(|down| self.beside(cell, 0, down));
            column.into_iter().position(|cell| floor[cell as usize])
        });
        falls.min().map(|cells| cells as i32)
    }

    /// Whether the top and the middle of a box are both in `solid`.
    pub fn buries(&self, solid: &Plane, rect: Rect) -> bool {
        let top = Point::new(rect.center().x, rect.y + rect.h / 4);
        [top, rect.center()].iter().all(|&at| self.index(at).is_some_and(|it| solid[it as usize]))
    }
}

pub(super) const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub(super) fn count(plane: &Plane) -> usize {
    plane.iter().filter(|is| **is).count()
}

/// How many of `cells` are in `plane`, and how many there are.
pub(super) fn share(cells: impl Iterator<Item = u32>, plane: &Plane) -> (usize, usize) {
    cells.fold((0, 0), |(some, all), cell| (some + usize::from(plane[cell as usize]), all + 1))
}

impl Review<'_> {
    pub(super) fn solid_plane(&self) -> Plane {
        self.sketch.plane(self.parts().filter(|&id| self.is_solid(id)))
    }

    /// All that can be stood on.
    pub(super) fn floor_plane(&self) -> Plane {
        self.sketch.plane(self.parts().filter(|&id| self.hint(id).is_some_and(Hint::blocks)))
    }
}
