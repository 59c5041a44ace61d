//! Things that move by their own rules and make bodies give way: lifts, gates, crushers, sensors.

use pixelpond_geom::{Point, Rect, Size, Vector, stable_hash};
use pixelpond_mask::Mask;

use crate::area::{Area, in_world};
use crate::obstacle::Obstacle;
use crate::subpixel::{Subpixel, limit_velocity};
use crate::{Contact, Groups, Shape, SolidId};

/// The longest side of a solid.
const SOLID_LIMIT: i32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Block,
    OneWay,
    Sensor,
}

stable_hash!(enum Kind);

/// A box or mask that nothing stops. It carries what stands on it, and pushes what is in its way.
///
/// A body passes through a solid that it already overlaps until it is clear of it, so a gate that
/// closes or a block that appears never traps anyone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solid {
    shape: Shape,
    position: Point,
    subpixel: Subpixel,
    velocity: Vector,
    /// Set by `move_to`, and used instead of the velocity for one step.
    goal: Option<Vector>,
    /// The last step, exactly and in whole pixels.
    last_step: Vector,
    moved: Point,
    kind: Kind,
    groups: Groups,
    active: bool,
}

stable_hash!(Solid {
    shape,
    position,
    subpixel,
    velocity,
    goal,
    last_step,
    moved,
    kind,
    groups,
    active
});

impl Solid {
    /// A box, with sides brought into the range from 1 to 2²⁰ pixels.
    pub fn new(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        let size = Size::new(rect.w.clamp(1, SOLID_LIMIT), rect.h.clamp(1, SOLID_LIMIT));
        Self::from_shape(Shape::unlimited(size), rect.position())
    }

    /// A solid of any shape, such as a `&Mask`, with its top left corner at `position`.
    pub fn from_shape(shape: impl Into<Shape>, position: impl Into<Point>) -> Self {
        Self {
            shape: shape.into(),
            position: in_world(position.into()),
            subpixel: Subpixel::default(),
            velocity: Vector::ZERO,
            goal: None,
            last_step: Vector::ZERO,
            moved: Point::ZERO,
            kind: Kind::Block,
            groups: Groups::SOLIDS,
            active: true,
        }
    }

    /// Makes it hold bodies only from above. It never pushes sideways or down, and never crushes.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { kind: Kind::OneWay, ..self }
    }

    /// Makes it stop nothing. [`Solids::touching`](crate::Solids::touching) and [`Solids::crossed`](crate::Solids::crossed) still find it.
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { kind: Kind::Sensor, ..self }
    }

    /// Puts it in these groups instead of [`Groups::SOLIDS`].
    #[must_use]
    pub fn in_groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Its top left corner.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its box, or the rectangle of its mask.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::at(self.position, self.shape.size())
    }

    /// Which pixels of [`rect`](Self::rect) are solid.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its mask, unless it is a plain box.
    pub fn mask(&self) -> Option<&Mask> {
        self.shape.mask()
    }

    /// Whether it was made a [`sensor`](Self::sensor).
    pub fn is_sensor(&self) -> bool {
        self.kind == Kind::Sensor
    }

    /// Whether it takes part in collisions.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Makes it vanish or appear. It keeps moving while it is gone.
    pub fn set_active(&mut self, active: bool) {
        self.active = active;
    }

    /// How far it goes in each [`Solids::step`](crate::Solids::step), in pixels.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// Sets how far it goes in each [`Solids::step`](crate::Solids::step) from now on.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) {
        self.velocity = velocity.into();
    }

    /// Makes the next [`Solids::step`](crate::Solids::step) take its top left corner to `goal`, carrying and pushing on
    /// the way. Fractions of a pixel are kept, and give riders an even momentum.
    pub fn move_to(&mut self, goal: impl Into<Vector>) {
        self.goal = Some(goal.into());
    }

    /// Puts it somewhere at once, without carrying or pushing anything.
    pub fn teleport(&mut self, position: impl Into<Point>) {
        self.position = in_world(position.into());
        (self.subpixel, self.goal) = (Subpixel::default(), None);
        (self.last_step, self.moved) = (Vector::ZERO, Point::ZERO);
    }

    /// How far the last step took it, in whole pixels.
    pub fn moved(&self) -> Point {
        self.moved
    }

    /// As it is added to a game, in which it has not moved yet.
    pub(crate) fn unmoved(self) -> Self {
        Self { moved: Point::ZERO, ..self }
    }

    /// Whether a step would leave it just as it is.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.goal.is_none()
            && [self.velocity, self.last_step] == [Vector::ZERO; 2]
            && self.moved == Point::ZERO
    }

    /// What a body of `groups` sees of it, if it is in `area` and can stop that.
    #[inline]
    pub(crate) fn as_obstacle(
        &self,
        id: SolidId,
        area: Area,
        groups: Groups,
    ) -> Option<Obstacle<'_>> {
        let here = Area::at(self.position, self.shape.size());
        let blocks = || self.active && self.kind != Kind::Sensor && self.groups.meets(groups);
        (here.overlaps(area) && blocks()).then(|| Obstacle {
            area: here,
            moved: self.moved,
            velocity: self.last_step,
            outline: self.shape.form().outline,
            one_way: self.kind == Kind::OneWay,
            contact: Contact::Solid(id),
        })
    }

    #[inline]
    pub(crate) fn step(&mut self) {
        let exact = Vector::from(self.position) + self.subpixel.vector();
        let step = self.goal.take().map_or(self.velocity, |goal| goal - exact);
        self.last_step = limit_velocity(step);
        let next = in_world(self.position + self.subpixel.advance(self.last_step));
        (self.moved, self.position) = (next - self.position, next);
    }

    pub(crate) fn overlaps(&self, rect: Rect) -> bool {
        let Point { x, y } = self.position;
        self.rect().overlaps(rect) && self.mask().is_none_or(|m| m.at(x, y).overlaps_rect(rect))
    }
}
