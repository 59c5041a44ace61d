//! Rays through the surroundings, and the search of a rectangle that they are made of.

use pixelpond_geom::{Point, Rect, Size};

use crate::area::{Area, Y, in_world};
use crate::mover::{Probe, Stops};
use crate::shape::Form;
use crate::{Contact, Surroundings};

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The first solid pixel on the ray.
    pub point: Point,
    /// The side that the ray came in by, as a step from `point` back to the last free pixel.
    /// It is zero for a ray that starts on a solid pixel.
    pub face: Point,
    /// What the pixel belongs to.
    pub contact: Contact,
}

impl Surroundings<'_> {
    /// Something solid that shares a pixel with `rect`. One-ways and side walls do not count.
    pub fn solid_in(&self, rect: impl Into<Rect>) -> Option<Contact> {
        let area = Area::clipping(rect.into());
        let probe = Probe::new(*self, Form::of_box(Size::new(0, 0)), Point::ZERO);
        probe.scan_area::<Y>(area, 1, Stops::SOLID).map(|hit| hit.contact)
    }

    /// The first solid pixel on the line from one pixel to another, both included.
    ///
    /// The line moves one pixel along x or y at a time, so it cannot slip through a diagonal wall.
    /// It passes through one-ways.
    ///
    /// ```
    /// use pixelpond_physics::{Surroundings, Terrain};
    ///
    /// let terrain = Terrain::from_text("...#")?;
    /// let hit = Surroundings::new(&terrain).cast_ray((0, 8), (500, 8)).unwrap();
    /// assert_eq!((hit.point, hit.face), ((48, 8).into(), (-1, 0).into()));
    /// # Ok::<(), pixelpond_physics::TerrainError>(())
    /// ```
    #[doc(alias = "raycast")]
    pub fn cast_ray(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<RayHit> {
        let line = Line::new(from.into(), to.into());
        let (step, contact) = self.first_hit(&line, 0, line.steps)?;
        let point = line.pixel(step);
        Some(RayHit { point, face: line.pixel(step.max(1) - 1) - point, contact })
    }

    /// Whether nothing solid lies between two pixels. The answer is the same from either end.
    pub fn line_of_sight(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        let (a, b) = (a.into(), b.into());
        // From the upper end, which a mirrored level keeps too.
        let (from, to) = if a.y <= b.y { (a, b) } else { (b, a) };
        self.cast_ray(from, to).is_none()
    }

    /// Halves the line wherever its bounding box holds something, so empty space costs little.
    fn first_hit(&self, line: &Line, first: u64, last: u64) -> Option<(u64, Contact)> {
        let [a, b] = [first, last].map(|step| Area::at(line.pixel(step), Size::new(1, 1)));
        let contact = self.solid_in(a.or(b).rect())?;
        if first == last {
            return Some((first, contact));
        }
        let middle = first.midpoint(last);
        self.first_hit(line, first, middle).or_else(|| self.first_hit(line, middle + 1, last))
    }
}

struct Line {
    from: Point,
    delta: [i64; 2],
    steps: u64,
}

impl Line {
    fn new(from: Point, to: Point) -> Self {
        let from = in_world(from);
        let delta = [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)];
        Self { from, delta, steps: delta[0].unsigned_abs() + delta[1].unsigned_abs() }
    }

    /// Stops just outside the world, where nothing is.
    fn pixel(&self, step: u64) -> Point {
        let across = (step * self.delta[0].unsigned_abs() + self.steps / 2) / self.steps.max(1);
        let edge = i64::from(crate::MAX_COORDINATE) * 3 / 2;
        let place = |from: i32, count: u64, delta: i64| {
            (i64::from(from) + count as i64 * delta.signum()).clamp(-edge, edge) as i32
        };
        let x = place(self.from.x, across, self.delta[0]);
        Point::new(x, place(self.from.y, step - across, self.delta[1]))
    }
}
