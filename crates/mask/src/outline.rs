//! The outlines of a shape, and of its holes.

use pixelpond_geom::Point;

use crate::{Anchored, Connectivity, Mask};

/// The edge of one connected part.
///
/// Its points are corners of the pixel grid, and only those where the edge turns: a single pixel
/// at 0, 0 has the corners 0, 0 to 1, 1. The last point joins the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// The outer edge, clockwise on the screen, from the top left of the part's first pixel.
    pub corners: Vec<Point>,
    /// The edge of each hole, anticlockwise. An island in a hole is an outline of its own.
    pub holes: Vec<Vec<Point>>,
}

const RIGHT: Point = Point::new(1, 0);

impl Mask {
    /// The outline of each connected part, in the order of [`Mask::parts`].
    ///
    /// They are exact: [`Mask::from_polygon`] of the outer edge, less that of each hole, is the part.
    ///
    /// ```
    /// use pixelpond_mask::{Connectivity, Mask, Point};
    ///
    /// let ring = Mask::from_fn(3, 3, |x, y| (x, y) != (1, 1));
    /// let outline = &ring.outlines(Connectivity::default())[0];
    /// assert_eq!(outline.corners, [(0, 0), (3, 0), (3, 3), (0, 3)].map(Point::from));
    /// assert_eq!(outline.holes, [[(1, 2), (2, 2), (2, 1), (1, 1)].map(Point::from)]);
    /// ```
    pub fn outlines(&self, connectivity: Connectivity) -> Vec<Outline> {
        self.map_parts(connectivity, |part| outline(&part, connectivity))
    }
}

/// Every loop passes along the top of some pixel, and the first top belongs to the outer one.
fn outline(part: &Anchored, connectivity: Connectivity) -> Outline {
    let mask = &part.mask;
    let mut tops = Mask::from_words(mask.width, mask.height, |x, y| {
        mask.row_bits(x, y) & !mask.row_bits(x, y - 1)
    });
    let starts: Vec<Point> = tops.runs().map(|run| run.position()).collect();
    let mut outline = Outline::default();
    for start in starts {
        if outline.corners.is_empty() {
            outline.corners = trace(part, start, connectivity, &mut tops);
        } else if tops.get(start.x, start.y) {
            outline.holes.push(trace(part, start, connectivity, &mut tops));
        }
    }
    outline
}

/// Walks once around with the solid pixels on its right, and clears the `tops` that it passes.
fn trace(part: &Anchored, start: Point, connectivity: Connectivity, tops: &mut Mask) -> Vec<Point> {
    let (mut at, mut heading) = (start, RIGHT);
    let mut corners = vec![start + part.offset];
    loop {
        if heading == RIGHT {
            tops.strip_mut(at.x as usize / 64)[at.y as usize] &= !(1 << (at.x % 64));
        }
        at += heading;
        let (left, right) = (Point::new(heading.y, -heading.x), Point::new(-heading.y, heading.x));
        let ahead = |side: Point| {
            part.mask.get(at.x + (heading.x + side.x).min(0), at.y + (heading.y + side.y).min(0))
        };
        let next = match (ahead(left), ahead(right), connectivity) {
            (true, true, _) | (true, false, Connectivity::SidesAndCorners) => left,
            (false, true, _) => heading,
            (_, false, _) => right,
        };
        if (at, next) == (start, RIGHT) {
            return corners;
        }
        if next != heading {
            corners.push(at + part.offset);
        }
        heading = next;
    }
}
