//! Lifts, gates, switches and crumbling blocks.

use pixelpond_geom::{Point, Rect, Vector};
use pixelpond_level::Kind;
use pixelpond_physics::SolidId;

use super::track::Track;
use super::{Layout, Platformer, World};
use crate::Event;

const LIFT_TILES_A_SECOND: i32 = 3;
const LIFT_WAIT_TICKS: i32 = 30;
const CRUMBLE_TICKS: i32 = 30;
const REGROW_TICKS: i32 = 150;

#[derive(Debug)]
pub(super) struct Lift {
    pub piece: usize,
    pub solid: SolidId,
    pub track: Track,
}

impl Lift {
    pub fn new(layout: &Layout, piece: usize, world: &mut World) -> Self {
        let (dials, solid) = (layout.dials(piece), layout.pieces[piece].solid());
        let solid = if dials.flag("one_way") == Some(true) { solid.one_way() } else { solid };
        let wait = dials.ticks("wait").unwrap_or(LIFT_WAIT_TICKS);
        let speed = dials.speed("speed", LIFT_TILES_A_SECOND);
        let track = Track::along(dials.object, speed, wait);
        Self { piece, solid: world.solids.add(solid), track }
    }
}

/// Its mark is on while it is open.
#[derive(Debug)]
pub(super) struct Gate {
    pub piece: usize,
    pub solid: SolidId,
    /// The keys that fit, the best first. None do if switches work it.
    pub keys: Vec<usize>,
}

impl Gate {
    pub fn new(layout: &Layout, piece: usize, world: &mut World) -> Self {
        let color =
            |piece: usize| Some(layout.object(piece).channel()).filter(|name| !name.is_empty());
        let (own, has_lock) = (color(piece), layout.pieces[piece].switches.is_empty());
        let fits = |key: &usize| {
            has_lock && (own.is_none() || color(*key).is_none_or(|key| own == Some(key)))
        };
        let mut keys: Vec<_> = layout.of_kind(Kind::Key).filter(fits).collect();
        keys.sort_by_key(|&key| color(key) != own);
        Self { piece, solid: world.solids.add(layout.pieces[piece].solid()), keys }
    }
}

/// Its mark is on while it is pressed.
#[derive(Debug)]
pub(super) struct Switch {
    pub piece: usize,
    /// A plate, which is on only while something is on it.
    pub is_plate: bool,
}

impl Switch {
    pub fn new(layout: &Layout, piece: usize) -> Self {
        Self { piece, is_plate: layout.dials(piece).flag("hold") == Some(true) }
    }
}

/// Its mark is on from the first step on it until it is whole again.
#[derive(Debug)]
pub(super) struct Crumble {
    pub piece: usize,
    pub solid: SolidId,
    /// From the first step until it falls, and until it is back.
    pub falls_after: u32,
    pub returns_after: u32,
}

impl Crumble {
    pub fn new(layout: &Layout, piece: usize, world: &mut World) -> Self {
        let ticks = |name, default| {
            layout.dials(piece).ticks(name).filter(|&ticks| ticks > 0).unwrap_or(default) as u32
        };
        let falls_after = ticks("delay", CRUMBLE_TICKS);
        let returns_after = falls_after + ticks("respawn", REGROW_TICKS);
        Self {
            piece,
            solid: world.solids.add(layout.pieces[piece].solid()),
            falls_after,
            returns_after,
        }
    }
}

impl Platformer {
    /// Whether a switch that works `piece` is on.
    pub(super) fn is_switched(&self, piece: usize) -> bool {
        self.layout.pieces[piece].switches.iter().any(|&switch| self.marks.is_on(switch))
    }

    /// For how long a lift has run: always, unless switches work it.
    pub(super) fn lift_time(&self, lift: &Lift) -> u32 {
        match self.layout.pieces[lift.piece].switches.is_empty() {
            true => self.tick,
            false => self.marks.get(lift.piece).time_on(self.tick),
        }
    }

    /// Whether the hero carries this key.
    pub(super) fn holds_key(&self, key: usize) -> bool {
        self.marks.is_on(key)
    }

    pub(super) fn run_machines(&mut self, events: &mut Vec<Event>) {
        (0..self.layout.switches.len()).for_each(|index| self.run_switch(index, events));
        (0..self.layout.gates.len()).for_each(|index| self.run_gate(index, events));
        (0..self.layout.crumbles.len()).for_each(|index| self.run_crumble(index, events));
        for lift in &self.layout.lifts {
            self.marks.set(lift.piece, self.is_switched(lift.piece), self.tick);
            let home = Vector::from(self.layout.pieces[lift.piece].rect.position());
            let goal = home + lift.track.offset(self.lift_time(lift));
            if let Some(solid) = self.world.solids.get_mut(lift.solid) {
                solid.move_to(goal);
            }
        }
        self.world.solids.step();
    }

    fn run_switch(&mut self, index: usize, events: &mut Vec<Event>) {
        let Switch { piece, is_plate } = self.layout.switches[index];
        // One pixel more, so that standing on a plate set into the floor counts.
        let rect = self.layout.pieces[piece].rect.grown(0, 1);
        let is_on = !is_plate && self.marks.is_on(piece) || self.is_weighed_down(rect);
        if self.marks.set(piece, is_on, self.tick) {
            events.push(Event::new(Event::SWITCH, rect.center()));
        }
    }

    fn is_weighed_down(&self, rect: Rect) -> bool {
        self.is_alive() && self.hero.rect().overlaps(rect)
            || self
                .cube
                .as_ref()
                .is_some_and(|cube| !cube.is_following() && cube.rect.overlaps(rect))
            || self.world.squares.iter().any(|square| square.rect().overlaps(rect))
    }

    fn run_gate(&mut self, index: usize, events: &mut Vec<Event>) {
        let gate = &self.layout.gates[index];
        let (piece, was_open) = (&self.layout.pieces[gate.piece], self.marks.is_on(gate.piece));
        let is_open = if !piece.switches.is_empty() {
            // It waits for the doorway to clear.
            self.is_switched(gate.piece) || was_open && self.hero.rect().overlaps(piece.rect)
        } else if !was_open
            && self.hero.rect().overlaps(piece.rect.grown(2, 2))
            && let Some(&key) = gate.keys.iter().find(|&&key| self.holds_key(key))
        {
            self.marks.set(key, false, self.tick);
            true
        } else {
            was_open
        };
        if self.marks.set(gate.piece, is_open, self.tick) {
            self.world.set_active(gate.solid, !is_open);
            events.push(Event::new(Event::GATE, piece.rect.center()));
        }
    }

    fn run_crumble(&mut self, index: usize, events: &mut Vec<Event>) {
        let Crumble { piece, solid, falls_after, returns_after } = self.layout.crumbles[index];
        let (rect, mark, hero) =
            (self.layout.pieces[piece].rect, self.marks.get(piece), self.hero.rect());
        if !mark.on {
            let is_trodden = self.hero.is_grounded() && hero.moved(Point::new(0, 1)).overlaps(rect);
            self.marks.set(piece, is_trodden, self.tick);
        } else if mark.age(self.tick) == falls_after {
            self.world.set_active(solid, false);
            events.push(Event::new(Event::CRUMBLE, rect.center()));
        } else if mark.age(self.tick) >= returns_after && !hero.overlaps(rect) {
            self.world.set_active(solid, true);
            self.marks.set(piece, false, self.tick);
        }
    }
}
