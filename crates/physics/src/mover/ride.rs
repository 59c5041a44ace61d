//! Being carried, pushed and crushed.
//!
//! Every obstacle that moved sets a limit on how far a body may, or must, go along each axis.
//! Limits are combined by `min` and `max` alone, so the order of the obstacles cannot matter.

use pixelpond_geom::{Fixed, Point, Vector};

use super::{Probe, Stops, Walker};
use crate::area::{X, Y, along, oriented};
use crate::obstacle::{Obstacle, Phase};
use crate::{Contact, Ride};

/// The displacements along an axis that leave a body clear of all that moved.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// From solids, which crush a body that cannot comply.
    hard: [i32; 2],
    /// From one-ways and squares, which pass through it instead.
    soft: [i32; 2],
}

impl Limits {
    /// The allowed displacement nearest to `wanted`.
    pub fn nearest(self, wanted: i32) -> i32 {
        let within = |value: i32, [low, high]: [i32; 2]| match low <= high {
            true => value.clamp(low, high),
            false => 0.clamp(high, low),
        };
        within(within(wanted, self.soft), self.hard)
    }

    pub fn crushes(self, moved: i32) -> bool {
        !(self.hard[0]..=self.hard[1]).contains(&moved)
    }

    /// The least that a solid makes the body move.
    fn forced(self) -> i32 {
        Self { soft: [i32::MIN, i32::MAX], ..self }.nearest(0)
    }
}

/// The motion of what a body stands on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carry {
    pub moved: Point,
    pub velocity: Vector,
}

impl Carry {
    /// The support that ends higher carries the body. Between level ones, the slower does.
    fn or(self, other: Self) -> Self {
        fn slower<T: Ord + Default + Copy>(a: T, b: T) -> T {
            T::default().clamp(a.min(b), a.max(b))
        }
        if self.moved.y != other.moved.y {
            return if self.moved.y < other.moved.y { self } else { other };
        }
        let rising: Fixed = self.velocity.y.min(other.velocity.y);
        Self {
            moved: Point::new(slower(self.moved.x, other.moved.x), self.moved.y),
            velocity: Vector::new(slower(self.velocity.x, other.velocity.x), rising),
        }
    }
}

impl Probe<'_> {
    /// The same shape at `start`, with everything that moves as it was in `phase`.
    pub fn during(self, phase: Phase, start: Point) -> Self {
        Self { solid_phase: phase, square_phase: phase, start, skip_heading: Point::ZERO, ..self }
    }

    /// The farthest that any obstacle has moved along an axis.
    pub fn longest_move(&self) -> i32 {
        let of_solids = self.around.solids.map_or(0, |solids| solids.longest_move());
        of_solids.max(self.around.squares.map_or(0, |squares| squares.longest_move()))
    }

    /// How the things under the shape have moved.
    pub fn carry(&self) -> Carry {
        let mut carry: Option<Carry> = None;
        self.each_obstacle(self.form.bounds().moved(self.start).grown(0, 1), |obstacle| {
            if self.gap_to::<Y>(&obstacle, 1, 1).is_some() {
                let this = Carry { moved: obstacle.moved, velocity: obstacle.velocity };
                carry = Some(carry.map_or(this, |carry| carry.or(this)));
            }
        });
        let is_on_terrain = |sole: &crate::area::Area| {
            let under = sole.moved(self.start).ahead::<Y>(1, 1);
            self.scan_terrain::<Y>(under, 1, Stops::FLOOR).is_some()
        };
        match carry {
            Some(carry) if self.form.edges::<Y>(1).iter().any(is_on_terrain) => {
                carry.or(Carry::default())
            }
            carry => carry.unwrap_or_default(),
        }
    }

    /// The limits that obstacles set by moving along axis `A` from where the probe sees them.
    pub fn limits<const A: usize>(&self, rests_on_one_ways: bool) -> Limits {
        let mut limits = Limits { hard: [i32::MIN, i32::MAX], soft: [i32::MIN, i32::MAX] };
        // The body goes no farther than the fastest obstacle, which may come the other way.
        let reach = 2 * self.longest_move();
        let widening = oriented::<A>(reach, 0);
        let near = self.form.bounds().moved(self.start).grown(widening.x, widening.y);
        self.each_obstacle(near, |obstacle| {
            let moved = along::<A>(obstacle.moved);
            if moved == 0 || obstacle.one_way && (A == X || !rests_on_one_ways) {
                return;
            }
            let is_soft = obstacle.one_way || matches!(obstacle.contact, Contact::Square(_));
            let [low, high] = if is_soft { &mut limits.soft } else { &mut limits.hard };
            if let Some(gap) = self.gap_to::<A>(&obstacle, 1, reach) {
                *high = (*high).min(moved + gap);
            }
            if let Some(gap) = self.gap_to::<A>(&obstacle, -1, reach).filter(|_| !obstacle.one_way)
            {
                *low = (*low).max(moved - gap);
            }
        });
        if A == Y {
            // What holds the body up wins over a square that falls on it.
            limits.soft[0] = limits.soft[0].min(limits.soft[1]);
        }
        limits
    }

    /// Whether the shape at `at` is in a solid that it was clear of at `start` before they moved.
    pub fn is_newly_engulfed(&self, at: Point) -> bool {
        let mut engulfed = false;
        self.during(Phase::Now, at).each_obstacle(self.form.bounds().moved(at), |now| {
            let before = Obstacle { area: now.area.seen_from(now.moved), ..now };
            engulfed |= matches!(now.contact, Contact::Solid(_))
                && now.engulfs(&self.form, at)
                && !before.engulfs(&self.form, self.start);
        });
        engulfed
    }

    fn gap_to<const A: usize>(
        &self,
        obstacle: &Obstacle<'_>,
        sign: i32,
        reach: i32,
    ) -> Option<i32> {
        let ahead = self.form.edges::<A>(sign).iter().map(|edge| edge.moved(self.start));
        let gaps = ahead.filter_map(|edge| obstacle.scan::<A>(edge.ahead::<A>(sign, reach), sign));
        gaps.min().filter(|_| !self.passes_through(obstacle))
    }
}

impl<V: FnMut(Point)> Walker<'_, V> {
    /// Follows the last step of the obstacles. A body that is not `standing` is only pushed.
    pub fn ride(&mut self, standing: bool) -> Ride {
        let (start, before) = (self.at, self.probe.during(Phase::Before, self.at));
        let carry = if standing && !self.gait.dropping { before.carry() } else { Carry::default() };
        let mut ride = Ride { lift_velocity: carry.velocity, ..Ride::default() };
        if before.longest_move() == 0 {
            return ride;
        }

        let sideways = before.limits::<X>(false);
        let dx = sideways.nearest(carry.moved.x);
        self.probe = before.during(Phase::Between, start);
        (self.probe.skip_heading.x, self.is_held) = (dx.signum(), true);
        // Nothing is crushed against a square, which is loose.
        self.probe.around.squares = before.around.squares.filter(|_| sideways.forced() == 0);
        self.walk(dx, false);

        let turn = self.at;
        let upright = before.during(Phase::Between, turn).limits::<Y>(!self.gait.dropping);
        let dy = upright.nearest(carry.moved.y);
        self.probe = before.during(Phase::Now, turn);
        (self.probe.skip_heading.y, self.is_held) = (dy.signum(), false);
        // A body that is pressed onto a one-way goes through it.
        let forced = if dy > 0 { upright.forced().clamp(0, dy) } else { -dy };
        self.probe.around.squares = before.around.squares.filter(|_| forced == 0);
        let reach = self.within_world::<Y>(dy.signum(), forced);
        self.go::<Y>(dy.signum() * self.probe.room::<Y>(turn, dy.signum(), reach));
        if dy > forced {
            self.fall(dy - forced);
        }

        ride.moved = self.at - start;
        ride.crushed = sideways.crushes(ride.moved.x)
            || upright.crushes(self.at.y - turn.y)
            || before.is_newly_engulfed(self.at);
        self.probe = before.during(Phase::Now, self.at);
        ride
    }
}
