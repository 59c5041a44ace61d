//! Routes for things that move by the clock alone, so that they need no state and never drift.

use pixelpond_geom::{Fixed, Point, Vector};
use pixelpond_level::Object;

/// No leg lasts longer than an hour, however slow.
const LONGEST_LEG: i32 = 60 * 60 * 60;

/// A closed route, as offsets from where a thing was placed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Track {
    legs: Vec<Leg>,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Point,
    to: Point,
    starts: u64,
    ticks: i32,
}

impl Track {
    /// Along the object's path and back, resting at both ends; round and round if it is a loop.
    /// `speed` is in pixels a tick.
    pub fn along(object: &Object, speed: Fixed, wait_ticks: i32) -> Self {
        let mut track = Self::default();
        let [first, rest @ ..] = &object.path[..] else { return track };
        if speed <= Fixed::ZERO || rest.iter().all(|point| point == first) {
            return track;
        }
        rest.iter().for_each(|&point| track.go(point - *first, speed));
        if !object.path_loops {
            track.wait(wait_ticks);
            rest.iter().rev().for_each(|&point| track.go(point - *first, speed));
        }
        track.go(Point::ZERO, speed);
        track.wait(wait_ticks);
        track
    }

    /// Straight to `far` at one speed and back at another, with no pause.
    pub fn out_and_back(far: Point, out_speed: Fixed, back_speed: Fixed) -> Self {
        let mut track = Self::default();
        track.go(far, out_speed);
        track.go(Point::ZERO, back_speed);
        track
    }

    /// Ticks for one round; zero for a thing that stays put.
    pub fn period(&self) -> u64 {
        self.legs.last().map_or(0, |leg| leg.starts + leg.ticks as u64)
    }

    /// The offset after `ticks` of running.
    pub fn offset(&self, ticks: u32) -> Vector {
        let Some(now) = u64::from(ticks).checked_rem(self.period()) else { return Vector::ZERO };
        let leg = self.legs[self.legs.partition_point(|leg| leg.starts <= now) - 1];
        let done = (now - leg.starts) as i32;
        Vector::from(leg.from) + Vector::from(leg.to - leg.from) * done / leg.ticks
    }

    fn end(&self) -> Point {
        self.legs.last().map_or(Point::ZERO, |leg| leg.to)
    }

    fn go(&mut self, to: Point, speed: Fixed) {
        if to != self.end() && speed > Fixed::ZERO {
            self.add(to, (Vector::from(to - self.end()).length() / speed).round().max(1));
        }
    }

    fn wait(&mut self, ticks: i32) {
        if ticks > 0 {
            self.add(self.end(), ticks);
        }
    }

    fn add(&mut self, to: Point, ticks: i32) {
        let (from, starts) = (self.end(), self.period());
        self.legs.push(Leg { from, to, starts, ticks: ticks.min(LONGEST_LEG) });
    }
}
