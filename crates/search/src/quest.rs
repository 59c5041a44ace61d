//! What one survey is after, and what it must keep clear of.

use pixelpond_geom::{Point, Rect, StableHash};
use pixelpond_rules::{Controls, Deed, Event, Outcome, Rules, Status};

use crate::keys::KeySet;

#[derive(Clone, Default)]
pub(crate) struct Quest {
    pub ban: Ban,
    /// In a whole game, the hash of the ways that are open. A run that changes it ends there.
    pub ways: Option<u64>,
    /// With none it looks for an exit; or, given `ways`, it charts the room.
    pub task: Option<Task>,
    /// The cells in which a task may end; anywhere if there are none.
    pub home: Option<KeySet>,
}

impl Quest {
    pub fn is_chart(&self) -> bool {
        self.ways.is_some() && self.task.is_none()
    }

    pub fn counts_tallies(&self) -> bool {
        self.ways.is_none() || matches!(self.task, Some(Task { goal: Aim::Beat(_), .. }))
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Ban {
    /// What must not be touched or pressed.
    pub rects: Vec<Rect>,
    pub buttons: Controls,
    /// Jumps that must not be made: from the feet in one box to the feet in another.
    pub hops: Vec<[Rect; 2]>,
}

impl Ban {
    #[inline]
    pub fn is_touched(&self, body: Rect, events: &[Event]) -> bool {
        // A thing may be taken by its picture, which reaches outside its box.
        let names = [Event::SWITCH, Event::KEY, Event::PICKUP];
        let is_pressed =
            |rect: &Rect| events.iter().any(|it| names.contains(&it.name) && rect.contains(it.at));
        self.rects.iter().any(|rect| rect.overlaps(body) || is_pressed(rect))
    }

    pub fn is_pressed(&self, controls: Controls) -> bool {
        controls.to_bits() & self.buttons.to_bits() != 0
    }

    pub fn has_hop(&self, from: Point, to: Point) -> bool {
        self.hops.iter().any(|[start, end]| start.contains(from) && end.contains(to))
    }

    /// Forbids a jump, and those like it between the same two floors.
    pub fn add_hop(&mut self, from: Point, to: Point, tile: i32) {
        let middle = from.x.midpoint(to.x);
        let is_level = (from.y - to.y).abs() <= tile;
        let side = |at: Point| {
            let around = Rect::at(at, (1, 1).into()).grown(3 * tile, tile / 2);
            match at.x < middle {
                _ if !is_level => around,
                true => Rect::from_edges(
                    around.x,
                    around.y,
                    around.right().min(middle),
                    around.bottom(),
                ),
                false => Rect::from_edges(
                    around.x.max(middle),
                    around.y,
                    around.right(),
                    around.bottom(),
                ),
            }
        };
        self.hops.push([side(from), side(to)]);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub goal: Aim,
    pub rect: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Aim {
    Touch,
    /// To have footing there.
    Stand,
    Beat(u64),
    Leave,
    /// To open or shut ways, so that they have this hash.
    Change(u64),
    Die,
}

impl Task {
    /// The same for each run that does it.
    pub fn key(&self) -> u64 {
        match self.goal {
            Aim::Change(ways) => ways,
            Aim::Beat(id) => ("beat", id).stable_hash(),
            Aim::Die => "die".stable_hash(),
            goal => (goal == Aim::Leave, goal == Aim::Stand, self.rect).stable_hash(),
        }
    }

    /// Whether the last tick has done it. A [`Aim::Change`] is seen in the clues instead.
    #[inline]
    pub fn is_done(
        &self,
        game: &impl Rules,
        status: &Status,
        before: Rect,
        events: &[Event],
    ) -> bool {
        match self.goal {
            Aim::Touch => self.rect.overlaps(status.body) && status.outcome != Outcome::Dead,
            Aim::Stand => self.rect.overlaps(status.body) && crate::run::has_footing(status),
            Aim::Leave => {
                status.outcome == Outcome::Won && self.rect.overlaps(status.body.union(before))
            }
            Aim::Die => status.outcome == Outcome::Dead,
            Aim::Change(_) => false,
            Aim::Beat(id) => {
                let mut lives =
                    !events.iter().any(|it| it.name == Event::DEFEAT || it.name == Event::STOMP);
                if !lives {
                    game.errands(&mut |it| lives |= it.id == id && it.deed == Deed::Beat);
                }
                !lives
            }
        }
    }
}
