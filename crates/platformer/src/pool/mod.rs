//! All the actors of a game, in one copy-on-write pool with one broad phase.

mod actor;
mod layer;
mod sets;

use std::sync::Arc;

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;

pub(crate) use actor::{Act, ActorState, Hit, Presence};
pub use actor::{ActorId, Target};
pub(crate) use layer::Layer;
pub(crate) use pixelpond_physics::spatial_hash::Layers;
use pixelpond_physics::spatial_hash::SpatialHash;
pub(crate) use sets::Set;
use sets::Sets;

use crate::stats::Team;

/// A change to one actor of a copy copies this many.
const CHUNK: usize = 8;

type Chunk = [Option<ActorState>; CHUNK];

/// A clone costs three counts, and then each part is copied when it is first changed.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    chunks: Arc<Vec<Arc<Chunk>>>,
    roster: Arc<Roster>,
    broad_phase: Arc<SpatialHash>,
    /// A bit for each kind that acts when the hero touches it.
    sensors: u64,
    /// Counts the times that hits have been worked out. A move belongs to the next of those.
    sweep: u32,
    /// The farthest, along an axis, that anything which can be hit has moved in this sweep.
    longest_move: i32,
}

/// What changes only when an actor comes or goes.
#[derive(Clone, Debug, Default)]
struct Roster {
    sets: Sets,
    next_serial: u32,
    /// No slot before this one is free.
    first_free: usize,
    /// How many there are of each class that can be spawned.
    counts: Vec<u32>,
    shelved_foes: u32,
}

impl Pool {
    /// The first `spawnable` classes are counted.
    pub fn new(tile: i32, spawnable: usize, sensors: impl Iterator<Item = Kind>) -> Self {
        Self {
            chunks: Arc::default(),
            roster: Arc::new(Roster { counts: vec![0; spawnable], ..Roster::default() }),
            broad_phase: Arc::new(SpatialHash::new(tile)),
            sensors: sensors.fold(0, |bits, kind| bits | 1 << kind as u32),
            sweep: 1,
            longest_move: 0,
        }
    }

    /// Returns its slot, which is the first that is free.
    pub fn insert(&mut self, mut actor: ActorState) -> usize {
        let roster = Arc::make_mut(&mut self.roster);
        let slot = roster.sets.next_free(roster.first_free);
        actor.id = ActorId { slot: slot as u32, serial: roster.next_serial };
        (roster.first_free, roster.next_serial) = (slot + 1, roster.next_serial.wrapping_add(1));
        roster.counts.get_mut(actor.class as usize).into_iter().for_each(|count| *count += 1);
        roster.sets.insert(Set::ALL, slot);
        roster.sets.insert(Set::of(actor.kind), slot);

        let cell = self.broad_phase.cell_of(layer(&actor, self.sensors).into(), reach(&actor));
        Arc::make_mut(&mut self.broad_phase).file(slot, cell);
        if self.chunks.len() <= slot / CHUNK {
            Arc::make_mut(&mut self.chunks).push(Arc::default());
        }
        let has_stats = actor.has_stats;
        *place(&mut self.chunks, slot) = Some(actor);
        if has_stats {
            self.enlist(slot);
        }
        slot
    }

    /// Has an actor act by its stats from now on, and be looked at in the next tick.
    pub fn enlist(&mut self, slot: usize) {
        let actor = place(&mut self.chunks, slot).as_mut().expect(EMPTY);
        actor.has_stats = true;
        let sleepless = (!actor.can_sleep()).then_some(Set::SLEEPLESS);
        let sets = &mut Arc::make_mut(&mut self.roster).sets;
        [Set::WITH_STATS, Set::NEAR]
            .into_iter()
            .chain(sleepless)
            .for_each(|set| sets.insert(set, slot));
    }

    pub fn remove(&mut self, slot: usize) -> ActorState {
        let actor = place(&mut self.chunks, slot).take().expect(EMPTY);
        let roster = Arc::make_mut(&mut self.roster);
        roster.sets.remove_from_all(slot);
        roster.first_free = roster.first_free.min(slot);
        roster.counts.get_mut(actor.class as usize).into_iter().for_each(|count| *count -= 1);
        Arc::make_mut(&mut self.broad_phase).remove(slot);
        actor
    }

    /// Takes an actor that has stats out of the broad phase and those sets, so that nothing steps or
    /// meets it.
    pub fn shelve(&mut self, slot: usize) {
        let (is_foe, roster) = (self[slot].can_be_hurt(), Arc::make_mut(&mut self.roster));
        [Set::WITH_STATS, Set::NEAR].into_iter().for_each(|set| roster.sets.remove(set, slot));
        roster.shelved_foes += u32::from(is_foe);
        Arc::make_mut(&mut self.broad_phase).remove(slot);
    }

    /// Brings one back, as it is now.
    pub fn unshelve(&mut self, actor: ActorState) {
        let (slot, swept_from) = (actor.id.slot(), (self.sweep, actor.body.position()));
        Arc::make_mut(&mut self.roster).shelved_foes -= u32::from(actor.can_be_hurt());
        self.edit(slot, |old| *old = ActorState { swept_from, ..actor });
        self.enlist(slot);
    }

    /// How many of those that are shelved can be hurt.
    pub fn shelved_foes(&self) -> u32 {
        self.roster.shelved_foes
    }

    /// Changes an actor. Any move that it makes is swept when hits are next worked out.
    #[inline]
    pub fn edit<R>(&mut self, slot: usize, change: impl FnOnce(&mut ActorState) -> R) -> R {
        let actor = place(&mut self.chunks, slot).as_mut().expect(EMPTY);
        if actor.swept_from.0 != self.sweep {
            actor.swept_from = (self.sweep, actor.body.position());
        }
        let result = change(actor);
        let layer = layer(actor, self.sensors);
        if !matches!(layer, Layer::Other | Layer::Sensor) {
            let moved = actor.body.position() - actor.swept_from.1;
            self.longest_move = self.longest_move.max(moved.x.abs()).max(moved.y.abs());
        }
        let cell = self.broad_phase.cell_of(layer.into(), reach(actor));
        if !self.broad_phase.is_filed_under(slot, cell) {
            Arc::make_mut(&mut self.broad_phase).file(slot, cell);
        }
        result
    }

    /// Puts an actor's top left corner somewhere, so that it hits nothing on the way.
    pub fn teleport(&mut self, slot: usize, position: Point) {
        self.edit(slot, |actor| {
            actor.body.teleport(position);
            actor.swept_from.1 = actor.body.position();
        });
    }

    /// How far it has gone since hits were last worked out.
    #[inline]
    pub fn moved(&self, actor: &ActorState) -> Point {
        let (sweep, from) = actor.swept_from;
        if sweep == self.sweep { actor.body.position() - from } else { Point::ZERO }
    }

    pub fn longest_move(&self) -> i32 {
        self.longest_move
    }

    pub fn end_sweep(&mut self) {
        (self.sweep, self.longest_move) = (self.sweep.wrapping_add(1), 0);
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<&ActorState> {
        self.chunks.get(slot / CHUNK)?[slot % CHUNK].as_ref()
    }

    /// The actor, unless it has been removed.
    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&ActorState> {
        self.at(id.slot()).filter(|actor| actor.id == id)
    }

    /// The first slot of `set` that is `from` or later. A loop over this may change the pool.
    #[inline]
    pub fn next(&self, set: Set, from: usize) -> Option<usize> {
        self.may_have(set).then(|| self.roster.sets.next(set, from))?
    }

    /// False if `set` has never had a member.
    #[inline]
    pub fn may_have(&self, set: Set) -> bool {
        self.roster.sets.was_ever_used(set)
    }

    /// False if `layer` has never had a member.
    #[inline]
    pub fn may_have_layer(&self, layer: Layer) -> bool {
        self.broad_phase.was_ever_used(Layers::of(layer))
    }

    /// In the order of their slots, which for those of a level is by kind and then by id.
    #[inline]
    pub fn iter(&self, set: Set) -> impl Iterator<Item = &ActorState> + Clone {
        let mut from = 0;
        std::iter::from_fn(move || {
            let slot = self.next(set, from)?;
            from = slot + 1;
            Some(&self[slot])
        })
    }

    #[inline]
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &ActorState> + Clone {
        self.iter(Set::of(kind))
    }

    pub fn count_of_class(&self, class: u32) -> u32 {
        self.roster.counts[class as usize]
    }

    pub fn next_serial(&self) -> u32 {
        self.roster.next_serial
    }

    /// Visits, in no order, each actor of `layers` whose box or pictures may overlap `area`.
    #[inline]
    pub fn each_near(&self, layers: Layers, area: Rect, mut visit: impl FnMut(&ActorState)) {
        self.broad_phase.each_near(layers, area, |slot| {
            let actor = &self[slot];
            if reach(actor).overlaps(area) {
                visit(actor);
            }
        });
    }

    /// Makes [`Set::NEAR`] the sleepless actors and those in `area`.
    pub fn gather(&mut self, area: Rect) {
        let sets = &mut Arc::make_mut(&mut self.roster).sets;
        sets.copy(Set::SLEEPLESS, Set::NEAR);
        self.broad_phase.each_near(Layers::ALL, area, |slot| {
            if self.chunks[slot / CHUNK][slot % CHUNK].as_ref().is_some_and(|actor| actor.has_stats)
            {
                sets.insert(Set::NEAR, slot);
            }
        });
    }
}

const EMPTY: &str = "a slot is used only while its actor is known to be there";

impl std::ops::Index<usize> for Pool {
    type Output = ActorState;

    #[inline]
    fn index(&self, slot: usize) -> &ActorState {
        self.at(slot).expect(EMPTY)
    }
}

#[inline]
fn place(chunks: &mut Arc<Vec<Arc<Chunk>>>, slot: usize) -> &mut Option<ActorState> {
    &mut Arc::make_mut(&mut Arc::make_mut(chunks)[slot / CHUNK])[slot % CHUNK]
}

#[inline]
fn reach(actor: &ActorState) -> Rect {
    actor.rect().grown(actor.overhang, actor.overhang)
}

#[inline]
fn layer(actor: &ActorState, sensors: u64) -> Layer {
    match actor.stats.team {
        _ if actor.solid.is_some() && actor.is_fighter() => Layer::Obstacle,
        Team::Enemy if actor.can_be_hurt() => Layer::Enemy,
        Team::Hero if actor.can_be_hurt() => Layer::Friend,
        _ if sensors >> actor.kind as u32 & 1 != 0 => Layer::Sensor,
        _ => Layer::Other,
    }
}
