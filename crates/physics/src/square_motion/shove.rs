//! Squares that are moved by something else: a lift, a crusher, the hero, or a shoved neighbour.

use pixelpond_geom::Point;

use crate::area::{Area, X, Y, along, oriented};
use crate::mover::{Limits, Probe, Stops, Walker};
use crate::obstacle::Phase;
use crate::squares::{Sleep, SquareEvent, Squares};
use crate::stride::Gait;
use crate::{Contact, Solids, SquareId, Terrain};

/// The longest row or stack that a solid can shove. It bounds the recursion.
const SOLID_STRENGTH: u32 = 256;

/// One shove and all that follows from it.
struct Shove<'a> {
    terrain: &'a Terrain,
    solids: &'a Solids,
    /// Whether solids are in the middle of their step.
    follows_solids: bool,
    /// How many more squares may be tried, since a jammed heap has very many ways through it.
    budget: usize,
}

impl Squares {
    /// Shoves a square and up to `strength - 1` more behind it. Returns how far it went.
    pub(crate) fn push<const A: usize>(
        &mut self,
        (terrain, solids): (&Terrain, &Solids),
        id: SquareId,
        distance: i32,
        strength: u32,
    ) -> i32 {
        let mut shove = Shove { terrain, solids, follows_solids: false, budget: 64 };
        self.index_of(id).map_or(0, |index| self.shove::<A>(&mut shove, index, distance, strength))
    }

    /// Lets the solids that have just moved carry, push and crush squares.
    pub(super) fn follow_solids(&mut self, terrain: &Terrain, solids: &Solids) {
        let mut riders = std::mem::take(&mut self.scratch.riders);
        self.list_riders(solids, &mut riders);
        // From the bottom up, so that each square can follow the one that it stands on.
        riders.sort_unstable_by_key(|&(index, y)| (-y, index));
        for &(index, _) in &riders {
            self.follow::<X>(terrain, solids, index, self.squares[index].previous);
        }
        riders.iter_mut().for_each(|(index, y)| *y = self.squares[*index].position.y);
        for &(index, y) in &riders {
            self.follow::<Y>(terrain, solids, index, Point::new(self.squares[index].position.x, y));
        }
        let mut is_any_crushed = false;
        for (index, _) in riders.drain(..) {
            let square = self.squares[index];
            let probe = self.probe(terrain, solids, square.previous);
            let is_doomed = square.is_doomed || probe.is_newly_engulfed(square.position);
            (self.squares[index].is_doomed, self.squares[index].is_listed) = (is_doomed, false);
            if is_doomed {
                let at = square.rect().center();
                self.scratch.events.push(SquareEvent::Crushed { square: square.id, at });
                is_any_crushed = true;
            }
        }
        self.scratch.riders = riders;
        if is_any_crushed {
            self.retain(|square| !square.is_doomed);
        }
    }

    /// Lists and wakes the squares near a solid that moved, and all that are stacked on those.
    fn list_riders(&mut self, solids: &Solids, riders: &mut Vec<(usize, i32)>) {
        let list = |squares: &mut Self, area: Area, riders: &mut Vec<_>| {
            squares.change_each(area, |index, square| {
                if !std::mem::replace(&mut square.is_listed, true) {
                    square.sleep = Sleep::Awake;
                    riders.push((index, square.position.y));
                }
            });
        };
        let reach = solids.longest_move();
        for solid in solids.moved() {
            list(
                self,
                solid.area.or(solid.area.seen_from(solid.moved)).grown(reach, reach),
                riders,
            );
        }
        let mut next = 0;
        while let Some(&(index, _)) = riders.get(next) {
            list(self, self.squares[index].area().ahead::<Y>(-1, 1), riders);
            next += 1;
        }
    }

    /// Moves a square along `A` as its support and the solids around it demand, counting `from`.
    fn follow<const A: usize>(
        &mut self,
        terrain: &Terrain,
        solids: &Solids,
        index: usize,
        from: Point,
    ) {
        let previous = self.squares[index].previous;
        let carry = self.probe(terrain, solids, previous).during(Phase::Before, previous).carry();
        let limits = self.limits::<A>(terrain, solids, from);
        let gone = |squares: &Self| along::<A>(squares.squares[index].position - from);
        // A square that a neighbour has shoved already is not pulled back.
        let wanted = match (along::<A>(carry.moved), gone(self)) {
            (carried, shoved) if carried * shoved.signum() < shoved.abs() && shoved != 0 => shoved,
            (carried, _) => carried,
        };
        let mut shove =
            Shove { terrain, solids, follows_solids: true, budget: 4 * self.len() + 64 };
        self.shove::<A>(&mut shove, index, limits.nearest(wanted) - gone(self), SOLID_STRENGTH);
        let is_crushed = limits.crushes(gone(self));
        self.squares[index].is_doomed |= is_crushed;
    }

    fn limits<const A: usize>(&self, terrain: &Terrain, solids: &Solids, from: Point) -> Limits {
        let probe = Probe { around: (terrain, solids).into(), ..self.probe(terrain, solids, from) };
        probe.during(if A == X { Phase::Before } else { Phase::Between }, from).limits::<A>(true)
    }

    fn shove<const A: usize>(
        &mut self,
        shove: &mut Shove<'_>,
        index: usize,
        distance: i32,
        strength: u32,
    ) -> i32 {
        let mut left = distance;
        while left != 0 && strength > 0 && shove.budget > 0 {
            shove.budget -= 1;
            let from = self.squares[index].position;
            let (to, blocker) = self.slide::<A>(shove, from, left);
            self.place(index, to);
            left -= along::<A>(to - from);
            let Some(Contact::Square(id)) = blocker else { break };
            let next = self.index_of(id);
            if next.is_none_or(|next| self.shove::<A>(shove, next, left, strength - 1) == 0) {
                break;
            }
        }
        distance - left
    }

    /// Where a square at `from` ends if it alone moves, and what stops it.
    #[inline(never)]
    fn slide<const A: usize>(
        &self,
        shove: &Shove<'_>,
        from: Point,
        distance: i32,
    ) -> (Point, Option<Contact>) {
        let (mut probe, sign) = (self.probe(shove.terrain, shove.solids, from), distance.signum());
        if shove.follows_solids {
            probe.solid_phase = if A == X { Phase::Between } else { Phase::Now };
            (probe.skip_heading, probe.skips_squares) = (oriented::<A>(sign, 0), false);
        }
        let mut walker = Walker::new(probe, Gait::default(), |_| {});
        walker.is_held = true;
        let blocker = if A == X {
            walker.walk(distance, !shove.follows_solids)
        } else {
            let reach = walker.within_world::<Y>(sign, distance.abs());
            let hit = probe.scan::<Y>(
                from,
                sign,
                reach,
                if sign > 0 { Stops::FLOOR } else { Stops::SOLID },
            );
            walker.go::<Y>(sign * hit.map_or(reach, |hit| hit.gap));
            hit.map(|hit| hit.contact)
        };
        (walker.at, blocker)
    }
}
