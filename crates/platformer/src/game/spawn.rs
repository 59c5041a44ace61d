//! Bringing actors into the game, and taking them out.

use pixelpond_geom::{Point, Rect};
use pixelpond_physics::Solid;

use super::class::first_act;
use super::story::{Call, Handler};
use super::{Arrival, Class, Layout, Platformer, Trouble, Turn, shots};
use crate::pool::{ActorState, Target};
use crate::stats::{Move, Team};
use crate::world::FIGHTERS;

/// The limit for a class that may spawn in its turn, since those multiply in one heap.
const BREEDER_LIMIT: u32 = 256;

/// Where a new actor is put.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Feet(Point),
    Center(Point),
}

/// The one who spawns an attack or leaves a drop.
#[derive(Clone, Copy)]
pub(super) struct Spawner {
    pub who: Target,
    pub team: Team,
    pub body: Rect,
    pub facing: i32,
}

impl Spawner {
    pub fn of(actor: &ActorState) -> Self {
        Self {
            who: Target::Actor(actor.id),
            team: actor.stats.team,
            body: actor.rect(),
            facing: actor.facing,
        }
    }
}

impl Platformer {
    /// The most actors of one class that can have been spawned and still be in the game. Past it,
    /// nothing more is spawned, and a warning names the class.
    pub const SPAWN_LIMIT: u32 = 4096;

    /// `None` for one that is dead or gone.
    pub(super) fn as_spawner(&self, who: Target) -> Option<Spawner> {
        let (body, facing) = (self.hero.rect(), self.hero.facing());
        match who {
            Target::Hero => {
                self.is_alive().then_some(Spawner { who, team: Team::Hero, body, facing })
            }
            Target::Actor(id) => {
                self.actors.get(id).filter(|actor| actor.is_here()).map(Spawner::of)
            }
        }
    }

    /// Takes an actor out.
    pub(crate) fn discard(&mut self, slot: usize) {
        self.disembody(slot);
        let id = self.actors.remove(slot).id;
        self.forget(Target::Actor(id));
    }

    /// Takes away an actor's solid or square, and the player's hold on it.
    pub(super) fn disembody(&mut self, slot: usize) {
        let (id, solid, square) =
            self.actors.edit(slot, |it| (it.id, it.solid.take(), it.square.take()));
        solid.map(|solid| self.world.solids.remove(solid));
        square.map(|square| self.world.squares.remove(square));
        self.steered = self.steered.filter(|&steered| steered != id);
    }

    /// Gives an actor a solid of its own shape. `style` may make it one-way, say.
    pub(crate) fn add_solid(&mut self, slot: usize, style: impl FnOnce(Solid) -> Solid) {
        let actor = &self.actors[slot];
        let solid = match &self.layout.class(actor).mask {
            Some(mask) => Solid::from_shape(mask, actor.body.position()),
            None => Solid::new(actor.rect()),
        };
        let solid = if actor.is_fighter() { solid.in_groups(FIGHTERS) } else { solid };
        let solid = self.world.solids.add(style(solid));
        self.actors.edit(slot, |actor| actor.solid = Some(solid));
    }
}

impl Class {
    fn actor(&self, index: u32, body: Rect, facing: i32) -> ActorState {
        let mut actor = ActorState::new(index, self.spec.kind, body, self.stats);
        (actor.has_stats, actor.overhang, actor.facing) = (self.has_stats, self.overhang(), facing);
        actor.act = first_act(self.stats.movement);
        actor
    }

    /// The way that a new actor looks, if the hero is `toward` that side of it. A block, and a
    /// picture that only stands where the designer put it, stay as they are drawn.
    fn first_facing(&self, toward: i32) -> i32 {
        let is_scenery = self.stats.movement == Move::Still
            && !self.spec.moves_itself
            && (self.stats.is_solid || self.sprite.is_none() && self.stats.attack.is_none());
        let as_drawn = self.figure.as_ref().map_or(1, |figure| figure.sprite.facing());
        let way = self.direction.map_or(if is_scenery { as_drawn } else { toward }, |way| way.x);
        if way < 0 { -1 } else { 1 }
    }
}

impl Turn<'_> {
    /// Puts the level's actors into a new game.
    pub(super) fn populate(&mut self) {
        let layout = self.layout;
        let mut by_slot: Vec<_> = layout.placed().collect();
        by_slot.sort_by_key(|&(.., id)| id);
        for (index, class, _) in by_slot {
            let feet = class.rect.bottom_center();
            let facing =
                class.first_facing(layout.level.spawn().x - class.body_on(feet, 1).center().x);
            self.game.actors.insert(class.actor(index, class.body_on(feet, facing), facing));
        }
        for is_late in [false, true] {
            for (_, class, id) in layout.placed() {
                if matches!(class.spec.arrival, Arrival::AfterSolids) == is_late {
                    self.arrive(id.slot(), None);
                }
            }
        }
        for spec in layout.specs {
            if matches!(spec.arrival, Arrival::WithHero(is_given) if is_given(&layout.level)) {
                self.spawn(Layout::plain_class(spec.kind), Place::Feet(self.game.hero.feet()));
            }
        }
    }

    /// Adds an actor of one of the layout's spawnable classes, and returns its slot.
    pub fn spawn(&mut self, class: u32, place: Place) -> Option<usize> {
        let (Place::Feet(at) | Place::Center(at)) = place;
        let facing =
            self.layout.classes[class as usize].first_facing(self.game.hero.center().x - at.x);
        let actor = self.make(class, place, facing, Platformer::SPAWN_LIMIT)?;
        let slot = self.game.actors.insert(actor);
        self.arrive(slot, None)
    }

    /// Spawns an attack or a drop. A shot is aimed at `aim`, or else the way that its spawner faces.
    pub(super) fn spawn_from(
        &mut self,
        spawner: Spawner,
        class: u32,
        aim: Option<Point>,
    ) -> Option<usize> {
        self.spawn_by(spawner, class, Place::Center(spawner.body.center()), aim)
    }

    /// Spawns for a script. An enemy's shot is aimed at the hero.
    #[cfg(feature = "scripts")]
    pub(super) fn spawn_for(&mut self, who: Target, class: u32, place: Place) -> Option<usize> {
        let actor = who.actor().and_then(|id| self.game.actors.get(id));
        let spawner = actor.map(Spawner::of).or_else(|| self.game.as_spawner(who));
        let (Some(spawner), Place::Feet(at) | Place::Center(at)) = (spawner, place) else {
            return self.spawn(class, place);
        };
        let (hero, is_enemy) = (self.game.hero.center(), spawner.team == Team::Enemy);
        let own = &self.layout.classes[class as usize];
        let turns = is_enemy && own.stats.movement != Move::Held;
        let facing = if turns { own.first_facing(hero.x - at.x) } else { spawner.facing };
        self.spawn_by(Spawner { facing, ..spawner }, class, place, is_enemy.then_some(hero))
    }

    fn spawn_by(
        &mut self,
        spawner: Spawner,
        class: u32,
        place: Place,
        aim: Option<Point>,
    ) -> Option<usize> {
        let own = &self.layout.classes[class as usize];
        let breeds = own.stats.attack.is_some() || own.handlers.has(Handler::Spawn);
        let limit = if breeds { BREEDER_LIMIT } else { Platformer::SPAWN_LIMIT };
        let mut actor = self.make(class, place, spawner.facing, limit)?;
        (actor.has_stats, actor.spawner) = (true, Some(spawner.who));
        if own.properties.get("team").is_none() {
            actor.stats.team = spawner.team;
        }
        let movement = actor.stats.movement;
        match movement {
            Move::Held if self.game.as_spawner(spawner.who).is_some() => {
                actor.body.teleport(shots::held_at(own, spawner));
            }
            Move::Held => shots::let_go(&mut actor, own, spawner),
            _ if movement.is_shot() => {}
            _ => {
                actor.body.escape(&self.game.world.terrain, actor.size.w.max(actor.size.h));
                actor.home = actor.body.position();
            }
        }
        let slot = self.game.actors.insert(actor);
        let slot = self.arrive(slot, aim)?;
        if movement.is_shot() {
            let Platformer { actors, world, .. } = &mut *self.game;
            actors.teleport(slot, shots::muzzle(&actors[slot], spawner.body, world));
        }
        Some(slot)
    }

    fn make(&mut self, index: u32, place: Place, facing: i32, limit: u32) -> Option<ActorState> {
        if self.game.actors.count_of_class(index) >= limit {
            self.game.note(Trouble::Overflow(index, limit));
            return None;
        }
        let class = &self.layout.classes[index as usize];
        let body = match place {
            Place::Feet(feet) => class.body_on(feet, facing),
            Place::Center(center) => Rect::around(center, class.body_on(center, facing).size()),
        };
        Some(class.actor(index, body, facing))
    }

    /// Returns the slot unless its kind found no room for it.
    fn arrive(&mut self, slot: usize, aim: Option<Point>) -> Option<usize> {
        let class = self.layout.class(&self.game.actors[slot]);
        class.behaviour.arrive(slot, self);
        let actor = self.game.actors.at(slot)?;
        let (stats, is_loose) = (actor.stats, actor.solid.is_none() && actor.square.is_none());
        self.game.call(Target::Actor(actor.id), Call::Spawn);
        if stats.movement.meets_ground() && is_loose {
            self.unearth(slot);
        }
        if stats.is_solid && is_loose {
            self.game.add_solid(slot, |solid| solid);
        }
        if stats.movement.is_shot() {
            let tile = self.layout.tile;
            self.game.actors.edit(slot, |shot| shots::launch(shot, class, aim, tile));
        }
        Some(slot)
    }

    /// Designers often sink a thing a little into the floor.
    fn unearth(&mut self, slot: usize) {
        let Platformer { actors, world, .. } = &mut *self.game;
        let ActorState { mut body, size, class, home, .. } = actors[slot].clone();
        body.escape(&world.terrain, size.w.max(size.h));
        actors.teleport(slot, body.position());
        if body.overlaps(&world.terrain) && self.layout.classes[class as usize].object.is_some() {
            self.game.note(Trouble::Buried(class, home));
        }
    }
}
