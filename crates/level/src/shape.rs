//! The editors' outlines, and the pixels that they cover.
//!
//! A pixel is inside when its centre is. Only exactly rounded float operations and the integer sine
//! are used, so every machine gets the same pixels.

use pixelpond_geom::{Angle, Fixed, Point, Rect};
use pixelpond_mask::Mask;

pub(crate) type Corner = [f64; 2];

/// The pixel at which the editors draw something placed at `value`: halves go up.
pub(crate) fn pixel(value: f64) -> i32 {
    (value + 0.5).floor() as i32
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Corner>),
    Polyline(Vec<Corner>),
}

#[derive(Clone, Default)]
pub(crate) struct Shape {
    pub outline: Outline,
    /// The position in the file, which the shape turns around.
    pub origin: Corner,
    /// The top left of its box, from the origin and before it turns.
    pub corner: Corner,
    pub size: [f64; 2],
    /// Clockwise.
    pub degrees: f64,
}

impl Shape {
    pub fn rectangle(rect: Rect) -> Self {
        let (origin, size) = ([rect.x, rect.y].map(f64::from), [rect.w, rect.h].map(f64::from));
        Self { origin, size, ..Self::default() }
    }

    pub fn polygon(corners: impl Into<Vec<Corner>>) -> Self {
        Self { outline: Outline::Polygon(corners.into()), ..Self::default() }
    }

    pub fn angle(&self) -> Angle {
        Angle::from_degrees(Fixed::from_f64(self.degrees).unwrap_or_default())
    }

    /// Where a place that is given from the origin ends up.
    pub fn place(&self, [x, y]: Corner) -> Corner {
        if self.degrees == 0.0 {
            return [self.origin[0] + x, self.origin[1] + y];
        }
        let (sin, cos) = (self.angle().sin().to_f64(), self.angle().cos().to_f64());
        [self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos]
    }

    /// Whether it marks a place and covers nothing.
    pub fn is_point(&self) -> bool {
        match &self.outline {
            Outline::Point => true,
            Outline::Polygon(corners) | Outline::Polyline(corners) => corners.len() < 2,
            _ => self.size == [0.0; 2],
        }
    }

    pub fn figure(&self) -> Figure {
        let ([left, top], [w, h]) = (self.corner, self.size);
        let (corners, is_line) = match &self.outline {
            _ if self.is_point() => (vec![[0.0; 2]], false),
            Outline::Polygon(corners) => (corners.clone(), corners.len() == 2),
            Outline::Polyline(corners) => {
                // Old maps close a polyline to draw a solid outline.
                (corners.clone(), corners.len() < 4 || corners.first() != corners.last())
            }
            _ if w == 0.0 || h == 0.0 => (vec![[left, top], [left + w, top + h]], true),
            Outline::Ellipse => (self.rounded([w / 2.0, h / 2.0]), false),
            Outline::Capsule => (self.rounded([w.min(h) / 2.0; 2]), false),
            _ => (vec![[left, top], [left + w, top], [left + w, top + h], [left, top + h]], false),
        };
        Figure { corners: corners.into_iter().map(|corner| self.place(corner)).collect(), is_line }
    }

    /// The box with each corner cut to a quarter of an ellipse.
    fn rounded(&self, radii: [f64; 2]) -> Vec<Corner> {
        let steps = (radii[0].max(radii[1]).sqrt() * 4.0).clamp(8.0, 256.0) as i32;
        let quarters = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().zip(0..);
        let arcs = quarters.flat_map(|(side, quarter): (Corner, i32)| {
            (0..=steps).map(move |step| {
                let angle = Angle::turns(quarter * steps + step, 4 * steps);
                let unit = [angle.cos().to_f64(), angle.sin().to_f64()];
                [0, 1].map(|i| {
                    let half = self.size[i] / 2.0;
                    self.corner[i] + half + side[i] * (half - radii[i]) + unit[i] * radii[i]
                })
            })
        });
        arcs.collect()
    }
}

/// A shape as corners in the level: a filled polygon, or a line of one pixel.
#[derive(Clone)]
pub(crate) struct Figure {
    pub corners: Vec<Corner>,
    pub is_line: bool,
}

impl Figure {
    pub fn map(mut self, mut change: impl FnMut(Corner) -> Corner) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = change(*corner));
        self
    }

    pub fn moved(self, by: Point) -> Self {
        self.map(|[x, y]| [x + f64::from(by.x), y + f64::from(by.y)])
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.corners.iter().map(|&[x, y]| Point::new(whole(x), whole(y)))
    }

    pub fn bounds(&self) -> Rect {
        let first = self.points().next().unwrap_or_default();
        let (low, high) = self.points().fold((first, first), |(low, high), Point { x, y }| {
            (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)))
        });
        let thickness = i32::from(self.is_line);
        Rect::from_edges(low.x, low.y, high.x + thickness, high.y + thickness)
    }

    /// Whether it covers all of its bounds.
    pub fn is_box(&self) -> bool {
        let is_straight = |(a, b): (Corner, Corner)| a[0] == b[0] || a[1] == b[1];
        let is_open = |a: usize| !is_straight((self.corners[a], self.corners[a + 2]));
        match self.corners.len() {
            4 => !self.is_line && self.edges().all(is_straight) && is_open(0) && is_open(1),
            count => count < 3 && self.edges().all(is_straight),
        }
    }

    /// The bits that drawing it in `window` takes: one a pixel, and a record for each time that an
    /// edge crosses a row.
    pub fn cost(&self, window: Rect) -> u64 {
        let rows = self.edges().map(|(a, b)| ((a[1] - b[1]).abs() as u64).min(window.h as u64) + 1);
        window.size().area().saturating_add(rows.sum::<u64>() * 128)
    }

    fn edges(&self) -> impl Iterator<Item = (Corner, Corner)> {
        let following = self.corners.iter().cycle().skip(1).copied();
        let count = self.corners.len() - usize::from(self.is_line);
        self.corners.iter().copied().zip(following).take(count)
    }

    /// Calls `visit` with the row, the first column and the end of each run of pixels in `window`.
    pub fn runs(&self, window: Rect, mut visit: impl FnMut(i32, i32, i32)) {
        let mut clipped = |y, start: i32, end: i32| {
            let (start, end) = (start.max(window.x), end.min(window.right()));
            if start < end {
                visit(y, start, end);
            }
        };
        let mut crossings = Vec::new();
        for (a, b) in self.edges() {
            let (top, bottom) = if a[1] <= b[1] { (a, b) } else { (b, a) };
            let x_at = |y: f64| top[0] + (bottom[0] - top[0]) * (y - top[1]) / (bottom[1] - top[1]);
            let (first, last) = (whole(top[1]), whole(bottom[1]));
            for y in first.max(window.y)..(last + i32::from(self.is_line)).min(window.bottom()) {
                if !self.is_line {
                    crossings.push((y, x_at(f64::from(y) + 0.5)));
                    continue;
                }
                // Each row reaches to where the next begins, so that nothing slips through.
                let enters = if y == first { top[0] } else { x_at(f64::from(y) - 0.5) };
                let leaves = if y == last { bottom[0] } else { x_at(f64::from(y) + 0.5) };
                clipped(y, whole(enters.min(leaves)), whole(enters.max(leaves)) + 1);
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for [(y, start), (_, end)] in crossings.as_chunks().0 {
            // A centre right on an edge is inside on both sides, so a left slope mirrors a right.
            clipped(*y, -whole(-start), whole(*end));
        }
    }
}

/// Keeps every later sum of coordinates far from overflow.
fn whole(value: f64) -> i32 {
    pixel(value).clamp(-(1 << 29), 1 << 29)
}

/// The pixels of `window` that any of `figures` covers. `window` is within the size of a mask.
pub(crate) fn rasterize(figures: &[Figure], window: Rect) -> Mask {
    let words = (window.w as usize).div_ceil(64);
    let mut bits = vec![0_u64; words * window.h as usize];
    for figure in figures {
        figure.runs(window, |y, start, end| {
            let row = &mut bits[(y - window.y) as usize * words..][..words];
            let (start, end) = ((start - window.x) as usize, (end - window.x) as usize);
            for (word, index) in row[start / 64..end.div_ceil(64)].iter_mut().zip(start / 64..) {
                let (low, high) = (start.saturating_sub(index * 64), (end - index * 64).min(64));
                *word |= u64::MAX >> (64 - (high - low)) << low;
            }
        });
    }
    Mask::from_fn(window.w as u32, window.h as u32, |x, y| {
        bits[y as usize * words + x as usize / 64] >> (x % 64) & 1 != 0
    })
}

impl From<Figure> for Shape {
    fn from(Figure { corners, is_line }: Figure) -> Self {
        let outline = if is_line { Outline::Polyline(corners) } else { Outline::Polygon(corners) };
        Self { outline, ..Self::default() }
    }
}
