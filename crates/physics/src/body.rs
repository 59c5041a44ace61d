//! A box or mask that is moved through its surroundings.

use pixelpond_geom::{Point, Rect, Size, Vector, stable_hash};

use crate::area::{Area, in_world};
use crate::mover::{Probe, Stops, Walker};
use crate::stride::{Gait, Stride};
use crate::subpixel::Subpixel;
use crate::terrain::Plane;
use crate::{Contact, Contacts, Groups, Ride, Shape, Surroundings, Trail};

/// The farthest that [`Body::escape`] looks, in pixels.
const ESCAPE_LIMIT: i32 = 256;

/// A box or mask that stops at solids, at any speed. It has no velocity and no gravity of its own.
///
/// A move goes along x and then along y. A grounded body walks up slopes of up to 45°, and unless
/// it is moving up it stays on them going down.
///
/// ```
/// use pixelpond_physics::{Body, Terrain};
///
/// let terrain = Terrain::from_text("....#\n#####")?;
/// let mut barrel = Body::new((10, 14), (0, 2));
/// let contacts = barrel.move_by(&terrain, (100_000, 1));
/// assert_eq!(barrel.position(), (54, 2).into());
/// assert!(contacts.wall.is_some() && contacts.floor.is_some());
/// # Ok::<(), pixelpond_physics::TerrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    shape: Shape,
    pub(crate) position: Point,
    pub(crate) subpixel: Subpixel,
    pub(crate) gait: Gait,
    collides_with: Groups,
}

stable_hash!(Body { shape, position, subpixel, gait, collides_with });

impl Body {
    /// A body with its top left corner at `position`. The shape is a size or a mask.
    pub fn new(shape: impl Into<Shape>, position: impl Into<Point>) -> Self {
        Self {
            shape: shape.into(),
            position: in_world(position.into()),
            subpixel: Subpixel::default(),
            gait: Gait::default(),
            collides_with: Groups::ALL,
        }
    }

    /// Its top left corner.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// The fraction of a pixel that it has been asked to move and has not moved yet.
    #[inline]
    pub fn remainder(&self) -> Vector {
        self.subpixel.vector()
    }

    /// The size of its box or mask.
    #[inline]
    pub fn size(&self) -> Size {
        self.shape.size()
    }

    /// Its box, or the rectangle of its mask.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::at(self.position, self.size())
    }

    /// Its box or mask.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Gives it another shape at the same top left corner, whether or not there is room.
    pub fn set_shape(&mut self, shape: impl Into<Shape>) {
        self.shape = shape.into();
    }

    /// Puts it somewhere at once, whether or not there is room.
    #[inline]
    pub fn teleport(&mut self, position: impl Into<Point>) {
        self.position = in_world(position.into());
        (self.subpixel, self.gait.dropping) = (Subpixel::default(), false);
    }

    /// Sets the tallest step that it walks up or down. The default of 1 allows slopes of 45°;
    /// 0 suits bullets, which stop at any slope.
    pub fn set_step_height(&mut self, pixels: u8) {
        self.gait.step_height = pixels;
    }

    /// Sets how far it is slid sideways to miss a corner while rising. The default is 0.
    pub fn set_corner_nudge(&mut self, pixels: u8) {
        self.gait.corner_nudge = pixels;
    }

    /// Sets the groups that stop it. The default is all.
    pub fn set_collides_with(&mut self, groups: Groups) {
        self.collides_with = groups;
    }

    /// Lets its next move down pass through the one-way that it stands on, and no other.
    /// This has no effect if any of it stands on something solid.
    pub fn drop_through(&mut self) {
        self.gait.dropping = true;
    }

    /// Tells what [`move_by`](Self::move_by) would do, without moving.
    #[inline]
    pub fn sweep<'a>(
        &self,
        around: impl Into<Surroundings<'a>>,
        delta: impl Into<Vector>,
    ) -> Contacts {
        self.clone().move_by(around, delta)
    }

    /// Moves it by `delta` pixels, or until it is stopped. Fractions add up over several moves.
    ///
    /// No move covers a solid pixel that the body was not on before. So a body that starts inside
    /// the terrain can move out but not farther in; [`escape`](Self::escape) frees it.
    #[inline]
    pub fn move_by<'a>(
        &mut self,
        around: impl Into<Surroundings<'a>>,
        delta: impl Into<Vector>,
    ) -> Contacts {
        let (around, delta) = (around.into(), delta.into());
        match self.move_among_tiles(around, delta) {
            Some(contacts) => contacts,
            None => self.move_watching_hazards(around, delta, |_| {}),
        }
    }

    /// Like [`move_by`](Self::move_by), and also returns the way that it took.
    pub fn move_traced<'a>(
        &mut self,
        around: impl Into<Surroundings<'a>>,
        delta: impl Into<Vector>,
    ) -> (Contacts, Trail) {
        let mut trail = Trail::new(self.shape.clone(), self.position);
        (self.move_watching_hazards(around.into(), delta.into(), |to| trail.extend(to)), trail)
    }

    /// Lets the solids and squares that have just stepped carry, push and crush it. Call this once
    /// after each step of theirs, before the body's own move.
    pub fn ride<'a>(&mut self, around: impl Into<Surroundings<'a>>) -> Ride {
        self.drive(around.into(), |_| {}, |walker| walker.ride(true))
    }

    /// What blocks a step down, if it is grounded.
    pub fn floor<'a>(&self, around: impl Into<Surroundings<'a>>) -> Option<Contact> {
        let stops = if self.gait.dropping { Stops::SOLID } else { Stops::FLOOR };
        self.probe(around.into()).below(self.position, stops)
    }

    /// Whether it shares a pixel with anything solid.
    pub fn overlaps<'a>(&self, around: impl Into<Surroundings<'a>>) -> bool {
        self.probe(around.into()).overlaps(self.position)
    }

    /// Puts it in the nearest place where it overlaps nothing, and returns how far that was.
    /// Returns `None`, and stays, if there is none within `reach` pixels (256 at most).
    ///
    /// Distance is counted along x plus along y. Of equally near places it takes the highest, and
    /// then the left one.
    pub fn escape<'a>(&mut self, around: impl Into<Surroundings<'a>>, reach: i32) -> Option<Point> {
        self.escape_toward(around.into(), reach, -1)
    }

    pub(crate) fn escape_toward(
        &mut self,
        around: Surroundings<'_>,
        reach: i32,
        side: i32,
    ) -> Option<Point> {
        let (probe, start) = (self.probe(around), self.position);
        let (left, right) = around.terrain.side_walls().unwrap_or((i32::MIN, i32::MAX));
        // The way out is never through a side wall.
        let columns = left.min(start.x)..=right.saturating_sub(self.size().w).max(start.x);
        let ring = |distance: i32| {
            let level = move |dy: i32| [side, -side].map(|sign| (sign * (distance - dy.abs()), dy));
            (-distance..=distance).flat_map(level).map(|offset| in_world(start + offset.into()))
        };
        let mut places = (0..=reach.clamp(0, ESCAPE_LIMIT)).flat_map(ring);
        self.position = places.find(|&at| columns.contains(&at.x) && !probe.overlaps(at))?;
        Some(self.position - start)
    }

    #[inline]
    pub(crate) fn probe<'a>(&'a self, around: Surroundings<'a>) -> Probe<'a> {
        Probe::new(around.only(self.collides_with), self.shape.form(), self.position)
    }

    /// Lets `moves` steer a walker from where the body is, and leaves the body where it ends.
    #[inline]
    pub(crate) fn drive<V: FnMut(Point), R>(
        &mut self,
        around: Surroundings<'_>,
        visit: V,
        moves: impl FnOnce(&mut Walker<'_, V>) -> R,
    ) -> R {
        let mut walker = Walker::new(self.probe(around), self.gait, visit);
        let result = moves(&mut walker);
        (self.position, self.gait) = (walker.at, walker.gait);
        result
    }

    /// A move that leaves hazards to the caller.
    #[inline]
    pub(crate) fn travel(
        &mut self,
        around: Surroundings<'_>,
        delta: Vector,
        visit: impl FnMut(Point),
    ) -> Contacts {
        self.stride(around, delta, visit, |body, stride, visit| {
            body.drive(around, visit, |walker| walker.travel(stride))
        })
    }

    /// The commonest move, and all that callers inline. It changes nothing unless it succeeds, so
    /// that nothing of it has to be kept for the other ways.
    #[inline(always)]
    fn move_among_tiles(&mut self, around: Surroundings<'_>, delta: Vector) -> Option<Contacts> {
        let is_plain = self.shape.form().outline.is_none() && !self.gait.dropping;
        if !(is_plain
            && around.is_bare()
            && around.only(self.collides_with).groups.meets(Groups::TERRAIN))
        {
            return None;
        }
        let (start, size, gait, mut subpixel) =
            (self.position, self.size(), self.gait, self.subpixel);
        // Among whole tiles there is no slope for the heading to matter on.
        let stride = Stride {
            start,
            size,
            delta: subpixel.advance_briefly(delta)?,
            heading: Point::ZERO,
            gait,
        };
        let contacts = around.terrain.shortcut_on_tiles(&stride, &mut |_| {})?;
        subpixel.stop_at(&contacts);
        self.position = Point::new(start.x + contacts.moved.x, start.y + contacts.moved.y);
        self.subpixel = subpixel;
        Some(contacts)
    }

    #[inline(never)]
    fn move_watching_hazards(
        &mut self,
        around: Surroundings<'_>,
        delta: Vector,
        visit: impl FnMut(Point),
    ) -> Contacts {
        self.stride(around, delta, visit, |body, stride, visit| {
            body.walk_watching_hazards(around, *stride, visit)
        })
    }

    /// Moves by a fast path if there is one, and by `walk` if not.
    #[inline(always)]
    fn stride<V: FnMut(Point)>(
        &mut self,
        around: Surroundings<'_>,
        delta: Vector,
        mut visit: V,
        walk: impl FnOnce(&mut Self, &Stride, V) -> Contacts,
    ) -> Contacts {
        let (start, size) = (self.position, self.size());
        let stride = Stride::new(start, size, self.gait, &mut self.subpixel, delta);
        let shortcut = match self.shape.form().outline {
            None => stride.shortcut(&around.only(self.collides_with), &mut visit),
            Some(_) => None,
        };
        let contacts = match shortcut {
            Some(contacts) => contacts,
            None => walk(self, &stride, visit),
        };
        self.position = Point::new(start.x + contacts.moved.x, start.y + contacts.moved.y);
        self.subpixel.stop_at(&contacts);
        contacts
    }

    #[inline(never)]
    fn walk_watching_hazards(
        &mut self,
        around: Surroundings<'_>,
        stride: Stride,
        mut visit: impl FnMut(Point),
    ) -> Contacts {
        let (shape, mut from) = (self.shape.clone(), self.position);
        let crosses_hazard = |from: Point, to: Point| {
            let has_hazard = |part: &Area| {
                around.terrain.has(Plane::HAZARD, part.moved(from).or(part.moved(to)))
            };
            has_hazard(&shape.form().bounds()) && shape.form().parts().iter().any(has_hazard)
        };
        let (mut hazard, mut has_moved) = (false, false);
        let watch = |to| {
            hazard = hazard || crosses_hazard(from, to);
            (from, has_moved) = (to, true);
            visit(to);
        };
        let contacts = self.drive(around, watch, |walker| walker.travel(&stride));
        Contacts { hazard: hazard || !has_moved && crosses_hazard(from, from), ..contacts }
    }
}
