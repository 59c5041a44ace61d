//! What one tick of the hero brought.

use std::borrow::Cow;

use pixelpond_geom::{Fixed, Point};

use crate::{Contacts, Shape, Trail};

/// Each kind of event happens at most once in a tick.
const CAPACITY: usize = 7;

/// Something that happened to the hero. Speeds are in pixels a tick, and positive downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// A jump began, with the feet `at`.
    #[non_exhaustive]
    Jumped { at: Point, from: Takeoff },
    /// The hero came down on something, with the feet `at`, at `speed`.
    #[non_exhaustive]
    Landed { at: Point, speed: Fixed },
    /// A ceiling stopped a rise, `at` the top of the head.
    #[non_exhaustive]
    HitHead { at: Point },
    /// The hero entered or left water, `at` its surface, at `speed`.
    #[non_exhaustive]
    Splashed { at: Point, speed: Fixed, entering: bool },
    /// A dash began, with the centre `at`, in a `direction` whose parts are -1, 0 or 1.
    #[non_exhaustive]
    Dashed { at: Point, direction: Point },
    /// The hero was on a hazard of the terrain somewhere along the way, and ended centred `at`.
    #[non_exhaustive]
    TouchedHazard { at: Point },
    /// A solid left the hero no room, or there is no way out of the terrain. The centre is `at`.
    #[non_exhaustive]
    Crushed { at: Point },
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Takeoff {
    /// The ground, or a ledge just left.
    Ground,
    /// A wall.
    Wall,
    /// Nothing: an air jump.
    Air,
    /// A ladder.
    Ladder,
    /// The surface of water.
    Water,
}

/// The outcome of [`Hero::step`](super::Hero::step). Iterate over it for the events.
#[derive(Clone, Debug)]
pub struct Step {
    events: [Event; CAPACITY],
    count: usize,
    pub(super) contacts: Contacts,
    pub(super) trail: Trail,
    /// The hurt mask and its offset from the box.
    pub(super) hurt: Option<(Shape, Point)>,
}

impl Step {
    #[inline]
    pub(super) fn new(trail: Trail) -> Self {
        let events = [Event::Crushed { at: Point::ZERO }; CAPACITY];
        Self { events, count: 0, contacts: Contacts::default(), trail, hurt: None }
    }

    pub(super) fn report(&mut self, event: Event) {
        self.events[self.count] = event;
        self.count += 1;
    }

    /// What happened, in order.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events[..self.count]
    }

    /// What the hero's own move met, such as the block that a head hit or the floor underfoot.
    #[inline]
    pub fn contacts(&self) -> &Contacts {
        &self.contacts
    }

    /// Everywhere the hero's box was during the tick, lifts included. Test pickups against this.
    #[inline]
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The same for the tuning's hurt mask, if it has one. Test enemies and beams against this.
    #[inline]
    pub fn hurt_trail(&self) -> Cow<'_, Trail> {
        match &self.hurt {
            Some((shape, offset)) => Cow::Owned(self.trail.with_shape(shape.clone(), *offset)),
            None => Cow::Borrowed(&self.trail),
        }
    }
}

impl IntoIterator for Step {
    type Item = Event;
    type IntoIter = std::iter::Take<std::array::IntoIter<Event, CAPACITY>>;

    fn into_iter(self) -> Self::IntoIter {
        self.events.into_iter().take(self.count)
    }
}

impl<'a> IntoIterator for &'a Step {
    type Item = Event;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Event>>;

    fn into_iter(self) -> Self::IntoIter {
        self.events().iter().copied()
    }
}
