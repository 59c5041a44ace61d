//! A move along x and then y, with slopes, one-way drops and corner nudges.

use pixelpond_geom::Point;

use super::{Probe, Stops};
use crate::area::{Area, MAX_COORDINATE, X, Y, along, oriented};
use crate::stride::{Gait, Stride};
use crate::{Contact, Contacts};

/// A shape on its way. `visit` hears of the end of each straight leg.
pub(crate) struct Walker<'a, V> {
    pub probe: Probe<'a>,
    pub at: Point,
    pub gait: Gait,
    /// Whether it climbs steps even with no ground under it, as when a lift holds it.
    pub is_held: bool,
    visit: V,
}

impl<'a, V: FnMut(Point)> Walker<'a, V> {
    #[inline]
    pub fn new(probe: Probe<'a>, gait: Gait, visit: V) -> Self {
        Self { at: probe.start, probe, gait, is_held: false, visit }
    }

    /// Makes a whole move.
    pub fn travel(&mut self, &Stride { delta, heading, .. }: &Stride) -> Contacts {
        let start = self.at;
        let mut contacts = Contacts::default();
        self.gait.dropping &= heading.y >= 0;
        contacts.wall = self.walk(delta.x, heading.y >= 0 && !self.gait.dropping);
        if delta.y < 0 {
            contacts.ceiling = self.rise(-delta.y, heading.x);
        }
        (contacts.floor, contacts.hit_floor) = self.fall(delta.y.max(0));
        contacts.moved = self.at - start;
        contacts
    }

    /// Moves along x, up steps, and if `clings` also down them. Returns what stopped it.
    pub fn walk(&mut self, dx: i32, clings: bool) -> Option<Contact> {
        let (sign, mut left) = (dx.signum(), self.within_world::<X>(dx.signum(), dx.abs()));
        let clings = clings && self.gait.step_height > 0;
        let mut footing = if clings && left > 0 { self.footing(sign) } else { None };
        while left > 0 {
            let reach = footing.map_or(left, |sure_steps| left.min(sure_steps + 1));
            let wall = self.probe.scan::<X>(self.at, sign, reach, Stops::SOLID);
            let room = wall.map_or(reach, |hit| hit.gap);
            let ledge = footing.and_then(|_| self.ledge_ahead(sign, room));
            left -= self.go::<X>(sign * ledge.unwrap_or(room)).abs();
            if ledge.is_some() {
                if !self.climb(sign, 1) {
                    self.go::<X>(sign);
                }
                left -= 1;
            } else if let Some(wall) = wall {
                let can_climb = footing.is_some() || self.is_held || self.is_grounded();
                if !(can_climb && self.climb(sign, self.gait.step_height.into())) {
                    return Some(self.culprit(wall.contact, sign));
                }
                left -= 1;
            } else if footing.is_none() {
                break;
            }
            footing = if clings { self.settle(sign) } else { None };
        }
        None
    }

    /// Moves up, around corners that are near enough. Returns what stopped it.
    pub fn rise(&mut self, distance: i32, lean: i32) -> Option<Contact> {
        let mut left = self.within_world::<Y>(-1, distance);
        loop {
            let ceiling = self.probe.scan::<Y>(self.at, -1, left, Stops::SOLID);
            left += self.go::<Y>(-ceiling.map_or(left, |hit| hit.gap));
            let ceiling = ceiling?;
            if !self.sidestep(-1, self.gait.corner_nudge.into(), lean) {
                return Some(ceiling.contact);
            }
        }
    }

    /// Moves down. Returns the floor where it ends, and whether that stopped it.
    pub fn fall(&mut self, distance: i32) -> (Option<Contact>, bool) {
        let mut left = self.within_world::<Y>(1, distance);
        while self.gait.dropping {
            let is_over = |stops| self.probe.below(self.at, stops).is_some();
            self.gait.dropping = is_over(Stops::LEDGE) && !is_over(Stops::SOLID);
            if self.gait.dropping {
                if left == 0 {
                    return (None, false);
                }
                left -= self.go::<Y>(1);
            }
        }
        let floor = self.probe.scan::<Y>(self.at, 1, left + 1, Stops::FLOOR);
        let fallen = self.go::<Y>(floor.map_or(left, |hit| hit.gap));
        (floor.map(|hit| hit.contact), fallen < left)
    }

    /// Slides up to `most` pixels along x, to the nearest place from which a step in the
    /// `vertical` direction is free. `lean` settles a tie; without one it stays.
    pub fn sidestep(&mut self, vertical: i32, most: i32, lean: i32) -> bool {
        let [left, right] = [-1, 1].map(|sign| {
            let room = self.probe.room::<X>(self.at, sign, self.within_world::<X>(sign, most));
            let shifted = |by: i32| self.at + Point::new(sign * by, 0);
            (1..=room).find(|&by| self.probe.room::<Y>(shifted(by), vertical, 1) == 1)
        });
        let shift = match (left, right) {
            (Some(left), Some(right)) if left == right => lean * left,
            (Some(left), right) if right.is_none_or(|right| left < right) => -left,
            (_, right) => right.unwrap_or(0),
        };
        self.go::<X>(shift) != 0
    }

    /// Moves in a straight line that is known to be free.
    #[inline]
    pub fn go<const A: usize>(&mut self, distance: i32) -> i32 {
        if distance != 0 {
            self.at += oriented::<A>(distance, 0);
            (self.visit)(self.at);
        }
        distance
    }

    #[inline]
    pub fn within_world<const A: usize>(&self, sign: i32, distance: i32) -> i32 {
        distance.min(MAX_COORDINATE - sign * along::<A>(self.at))
    }

    /// The thing to push: `wall`, or a square that is all that keeps the body from climbing it.
    fn culprit(&self, wall: Contact, sign: i32) -> Contact {
        let is_square = |contact: &Contact| matches!(contact, Contact::Square(_));
        if self.probe.around.squares.is_none()
            || is_square(&wall)
            || self.probe.room::<Y>(self.at, -1, 1) == 0
        {
            return wall;
        }
        let hit = self.probe.scan::<X>(self.at - Point::new(0, 1), sign, 1, Stops::SOLID);
        hit.map(|hit| hit.contact).filter(is_square).unwrap_or(wall)
    }

    fn is_grounded(&self) -> bool {
        let stops = if self.gait.dropping { Stops::SOLID } else { Stops::FLOOR };
        self.probe.below(self.at, stops).is_some()
    }

    /// If it is on the ground, for how many steps along x it surely stays there.
    fn footing(&self, sign: i32) -> Option<i32> {
        self.probe.form.edges::<Y>(1).iter().find_map(|sole| {
            let under = sole.moved(self.at).ahead::<Y>(1, 1);
            let foremost = self.probe.scan_area::<X>(under, -sign, Stops::FLOOR)?;
            Some(under.length(X) - 1 - foremost.gap)
        })
    }

    /// Steps down onto ground that is near enough, and returns the footing there.
    fn settle(&mut self, sign: i32) -> Option<i32> {
        self.footing(sign).or_else(|| {
            let reach = self.within_world::<Y>(1, self.gait.step_height.into()) + 1;
            let ground = self.probe.scan::<Y>(self.at, 1, reach, Stops::FLOOR)?;
            self.go::<Y>(ground.gap);
            self.footing(sign)
        })
    }

    /// The steps along x before a ledge comes level with the body's sole, as a one-way slope does.
    fn ledge_ahead(&self, sign: i32, reach: i32) -> Option<i32> {
        let gaps = self.probe.form.edges::<Y>(1).iter().filter_map(|edge| {
            let sole = Area { min: [edge.min[X], edge.max[Y] - 1], ..*edge };
            self.probe.scan_area::<X>(
                sole.moved(self.at).ahead::<X>(sign, reach),
                sign,
                Stops::LEDGE,
            )
        });
        gaps.map(|hit| hit.gap).min()
    }

    /// Rises as little as it must to take one step along x, and takes it.
    fn climb(&mut self, sign: i32, most: i32) -> bool {
        let headroom = self.probe.room::<Y>(self.at, -1, self.within_world::<Y>(-1, most));
        let is_free =
            |rise: &i32| self.probe.room::<X>(self.at - Point::new(0, *rise), sign, 1) == 1;
        let Some(rise) = (1..=headroom).find(is_free) else { return false };
        self.go::<Y>(-rise);
        self.go::<X>(sign);
        true
    }
}
