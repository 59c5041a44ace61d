//! Things that move by their own rules and make bodies give way: lifts, gates, crushers, sensors.

use pixelpond_geom::{Point, Rect, Size, Vector, stable_hash};
use pixelpond_mask::Mask;

use crate::area::{Area, in_world};
use crate::obstacle::Obstacle;
use crate::subpixel::{Subpixel, limit_velocity};
use crate::{Contact, Groups, Shape, SolidId, Trail};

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

    /// Makes it stop nothing. [`Solids::touching`] and [`Solids::crossed`] still find it.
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

    /// How far it goes in each [`Solids::step`], in pixels.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// Sets how far it goes in each [`Solids::step`] from now on.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) {
        self.velocity = velocity.into();
    }

    /// Makes the next [`Solids::step`] take its top left corner to `goal`, carrying and pushing on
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

    fn step(&mut self) {
        let exact = Vector::from(self.position) + self.subpixel.vector();
        let step = self.goal.take().map_or(self.velocity, |goal| goal - exact);
        self.last_step = limit_velocity(step);
        let next = in_world(self.position + self.subpixel.advance(self.last_step));
        (self.moved, self.position) = (next - self.position, next);
    }

    fn overlaps(&self, rect: Rect) -> bool {
        let Point { x, y } = self.position;
        self.rect().overlaps(rect) && self.mask().is_none_or(|m| m.at(x, y).overlaps_rect(rect))
    }
}

/// All the moving solids of a game.
///
/// In each tick, call [`step`](Self::step) once, then [`Body::ride`](crate::Body::ride) once for
/// each body. Since all solids move together, the order in which they were added changes nothing.
///
/// ```
/// use pixelpond_physics::{Body, Solid, Solids, Terrain};
///
/// let (terrain, mut solids) = (Terrain::default(), Solids::new());
/// let lift = solids.add(Solid::new((0, 64, 32, 8)));
/// let mut rider = Body::new((10, 14), (11, 50));
///
/// solids[lift].set_velocity((2, -1));
/// solids.step();
/// assert!(!rider.ride((&terrain, &solids)).crushed);
/// assert_eq!(rider.position(), (13, 49).into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solids {
    /// Sorted by id.
    solids: Vec<(SolidId, Solid)>,
    next_serial: u32,
    /// The farthest that any solid went along an axis in the last step.
    longest_move: i32,
}

stable_hash!(Solids { solids, next_serial } skip { longest_move });

impl Solids {
    /// No solids. This allocates nothing, and neither do its clones.
    pub const fn new() -> Self {
        Self { solids: Vec::new(), next_serial: 0, longest_move: 0 }
    }

    /// Adds a solid.
    pub fn add(&mut self, solid: Solid) -> SolidId {
        let id = SolidId { serial: self.next_serial };
        self.next_serial += 1;
        self.solids.push((id, Solid { moved: Point::ZERO, ..solid }));
        id
    }

    /// Removes a solid, if it is still there.
    pub fn remove(&mut self, id: SolidId) -> Option<Solid> {
        self.index_of(id).map(|index| self.solids.remove(index).1)
    }

    /// The solid, unless it has been removed.
    pub fn get(&self, id: SolidId) -> Option<&Solid> {
        self.index_of(id).map(|index| &self.solids[index].1)
    }

    /// The solid for changing, unless it has been removed.
    pub fn get_mut(&mut self, id: SolidId) -> Option<&mut Solid> {
        self.index_of(id).map(|index| &mut self.solids[index].1)
    }

    /// How many there are, active or not.
    pub fn len(&self) -> usize {
        self.solids.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// Every solid, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (SolidId, &Solid)> {
        self.solids.iter().map(|(id, solid)| (*id, solid))
    }

    /// Moves every solid by its velocity, or to its goal.
    pub fn step(&mut self) {
        self.longest_move = 0;
        for (_, solid) in &mut self.solids {
            solid.step();
            self.longest_move = self.longest_move.max(solid.moved.x.abs()).max(solid.moved.y.abs());
        }
    }

    /// The active solids and sensors that share a pixel with `rect`.
    pub fn touching(&self, rect: Rect) -> impl Iterator<Item = SolidId> {
        self.iter().filter(move |(_, solid)| solid.active && solid.overlaps(rect)).map(|(id, _)| id)
    }

    /// The active solids and sensors that a body was on anywhere along its trail.
    pub fn crossed(&self, trail: &Trail) -> impl Iterator<Item = SolidId> {
        let is_crossed = |solid: &Solid| trail.any(solid.rect(), |swept| solid.overlaps(swept));
        self.iter().filter(move |(_, solid)| solid.active && is_crossed(solid)).map(|(id, _)| id)
    }

    #[inline]
    pub(crate) fn longest_move(&self) -> i32 {
        self.longest_move
    }

    /// Those that can stop a body of `groups`, and that are in `area` now.
    #[inline]
    pub(crate) fn obstacles(
        &self,
        area: Area,
        groups: Groups,
    ) -> impl Iterator<Item = Obstacle<'_>> {
        self.solids.iter().filter_map(move |(id, solid)| {
            let here = Area::at(solid.position, solid.shape.size());
            let blocks =
                || solid.active && solid.kind != Kind::Sensor && solid.groups.meets(groups);
            (here.overlaps(area) && blocks()).then(|| Obstacle {
                area: here,
                moved: solid.moved,
                velocity: solid.last_step,
                outline: solid.shape.form().outline,
                one_way: solid.kind == Kind::OneWay,
                contact: Contact::Solid(*id),
            })
        })
    }

    fn index_of(&self, id: SolidId) -> Option<usize> {
        self.solids.binary_search_by_key(&id, |(id, _)| *id).ok()
    }
}

const REMOVED: &str = "this solid has been removed; use Solids::get to find out first";

/// Panics if the solid has been removed.
impl std::ops::Index<SolidId> for Solids {
    type Output = Solid;

    fn index(&self, id: SolidId) -> &Solid {
        self.get(id).expect(REMOVED)
    }
}

impl std::ops::IndexMut<SolidId> for Solids {
    fn index_mut(&mut self, id: SolidId) -> &mut Solid {
        self.get_mut(id).expect(REMOVED)
    }
}
