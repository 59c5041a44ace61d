//! Seeing, spawning and changing actors from a [`Mechanic`](crate::Mechanic).

use pixelpond_geom::{Fixed, Point, Rect, Vector};
use pixelpond_level::{BakedSprite, Kind, Object, Properties, same_name};
use pixelpond_mask::Placed;
use pixelpond_physics::Contacts;

use super::{Cause, Class, Harm, Place, Platformer};
use crate::pool::{ActorId, ActorState, Layers, Set, Target};
use crate::stats::Team;

/// One actor of a game, to look at.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    state: &'a ActorState,
    class: &'a Class,
    objects: &'a [Object],
}

/// One actor of a game, to change. A ready-made kind that moves by the clock, such as a moving
/// platform, goes back to its track.
#[derive(Debug)]
pub struct ActorMut<'a> {
    game: &'a mut Platformer,
    slot: usize,
}

impl Platformer {
    /// Every actor that is in play: not a pickup that has been taken, nor an enemy that is beaten.
    ///
    /// ```
    /// use pixelpond_level::Level;
    /// use pixelpond_platformer::Platformer;
    /// use pixelpond_rules::Rules;
    ///
    /// let mut game = Platformer::start(&Level::from_text("P..N\n####")?);
    /// let coin = game.spawn("pickup", (24, 16)).unwrap();
    /// assert!(game.actors().map(|actor| actor.class()).eq(["enemy", "pickup"]));
    /// game.remove(coin);
    /// assert!(game.actor(coin).is_none());
    /// # Ok::<(), pixelpond_level::Error>(())
    /// ```
    pub fn actors(&self) -> impl Iterator<Item = Actor<'_>> {
        self.actors.iter(Set::ALL).filter_map(|state| self.view(state))
    }

    /// Those whose boxes overlap `area`, found by the broad phase.
    pub fn actors_in(&self, area: Rect) -> impl Iterator<Item = Actor<'_>> {
        let mut slots = Vec::new();
        self.actors.each_near(Layers::ALL, area, |actor| {
            slots.extend(actor.rect().overlaps(area).then(|| actor.id.slot()));
        });
        slots.sort_unstable();
        slots.into_iter().filter_map(|slot| self.view(&self.actors[slot]))
    }

    /// The actor, while it is in play.
    pub fn actor(&self, id: ActorId) -> Option<Actor<'_>> {
        self.view(self.actors.get(id)?)
    }

    /// The actor for changing, while it is in play.
    pub fn actor_mut(&mut self, id: ActorId) -> Option<ActorMut<'_>> {
        self.actor(id)?;
        self.actors.enlist(id.slot());
        Some(ActorMut { game: self, slot: id.slot() })
    }

    /// Adds an actor that stands on `feet`: of a class under `[actors]`, or of a ready-made kind
    /// such as `"spring"`. `None` if there is no such class, or it is at the
    /// [`SPAWN_LIMIT`](Self::SPAWN_LIMIT).
    pub fn spawn(&mut self, class: &str, feet: impl Into<Point>) -> Option<ActorId> {
        let (class, place) = (self.layout.class_named(class)?, Place::Feet(feet.into()));
        let slot = self.with_turn(&mut Vec::new(), &mut (), |turn| turn.spawn(class, place))?;
        self.actors.enlist(slot);
        Some(self.actors[slot].id)
    }

    /// Takes an actor out at once, with no effect and no drop. Returns whether it was there.
    pub fn remove(&mut self, id: ActorId) -> bool {
        let is_there = self.actors.get(id).is_some();
        if is_there {
            self.discard(id.slot());
        }
        is_there
    }

    /// Takes `amount` from the health of the hero or an actor, with a flash, a sound, and knockback
    /// away from the point `from`. It is dealt later in the same tick, so that every mechanic can
    /// [change it](crate::Mechanic::harm); if no tick is under way, in the next one.
    pub fn hurt(&mut self, target: Target, amount: u32, from: impl Into<Point>) {
        self.pending.push(Harm {
            target,
            source: None,
            cause: Cause::Mechanic,
            amount,
            at: from.into(),
        });
    }

    /// The frames and masks of an entry under `[sprites]`. Keep it, as in format 1 they are worked
    /// out in this call.
    pub fn sprite(&self, name: &str) -> Option<BakedSprite> {
        self.layout.level.settings().baked_sprite(name)
    }

    fn view<'a>(&'a self, state: &'a ActorState) -> Option<Actor<'a>> {
        let (class, objects) = (self.layout.class(state), self.layout.level.objects());
        state.is_here().then_some(Actor { state, class, objects })
    }
}

impl<'a> Actor<'a> {
    /// Its id, to keep from tick to tick.
    pub fn id(self) -> ActorId {
        self.state.id
    }

    /// The name of its class: as under `[actors]`, else as in the editor, else that of its kind.
    pub fn class(self) -> &'a str {
        &self.class.name
    }

    /// Whether its class is called `name`, in any letter case.
    pub fn is(self, name: &str) -> bool {
        same_name(self.class(), name)
    }

    /// The ready-made kind that it is, or [`Kind::Actor`].
    pub fn kind(self) -> Kind {
        self.state.kind
    }

    /// The level's object that it began as, unless it was spawned.
    pub fn object(self) -> Option<&'a Object> {
        self.objects.get(self.class.object?)
    }

    /// Its object's properties, over its class's keys.
    pub fn properties(self) -> &'a Properties {
        &self.class.properties
    }

    /// The steady box that it walks with.
    pub fn rect(self) -> Rect {
        self.state.rect()
    }

    /// The pixels that it hurts with now.
    pub fn hitbox(self) -> Placed<'a> {
        self.class.hitbox(self.state)
    }

    /// The pixels that it can be hurt on now.
    pub fn hurtbox(self) -> Placed<'a> {
        self.class.hurtbox(self.state)
    }

    /// In pixels a tick.
    pub fn velocity(self) -> Vector {
        self.state.velocity
    }

    /// Its `speed`, in pixels a tick.
    pub fn speed(self) -> Fixed {
        self.state.stats.speed
    }

    /// -1 for left and 1 for right.
    pub fn facing(self) -> i32 {
        self.state.facing
    }

    /// Whether its last move ended on the ground.
    pub fn is_grounded(self) -> bool {
        self.state.is_grounded
    }

    /// What it has left. 0 cannot be hurt.
    pub fn health(self) -> u32 {
        self.state.stats.health
    }

    /// What its touch takes from the other team.
    pub fn damage(self) -> u32 {
        self.state.stats.damage
    }

    /// Whose side it is on.
    pub fn team(self) -> Team {
        self.state.stats.team
    }

    /// Who attacked with it or dropped it.
    pub fn spawner(self) -> Option<Target> {
        self.state.spawner
    }

    /// For how many ticks it has been awake, if it is of a class or has been changed.
    pub fn age(self) -> u32 {
        self.state.age
    }
}

impl ActorMut<'_> {
    /// The actor as it is now.
    pub fn get(&self) -> Actor<'_> {
        self.game.view(&self.game.actors[self.slot]).expect("nothing here takes it out of play")
    }

    /// Moves it until the ground or a solid stops it. It hits what is on the way.
    pub fn move_by(&mut self, delta: impl Into<Vector>) -> Contacts {
        let Platformer { actors, world, .. } = &mut *self.game;
        actors.edit(self.slot, |actor| {
            let contacts = actor.body.move_by(world.all(), delta);
            actor.is_grounded = contacts.floor.is_some();
            contacts
        })
    }

    /// Moves its top left corner to `position` through any wall. It hits what is on the way.
    pub fn glide_to(&mut self, position: impl Into<Point>) {
        self.edit(|actor| actor.body.teleport(position));
    }

    /// Puts its top left corner somewhere at once, so that it hits nothing on the way.
    pub fn teleport(&mut self, position: impl Into<Point>) {
        self.game.actors.teleport(self.slot, position.into());
        let actor = &self.game.actors[self.slot];
        if let Some(solid) = actor.solid.and_then(|solid| self.game.world.solids.get_mut(solid)) {
            solid.teleport(actor.body.position());
        }
    }

    /// Throws a walker or steers a shot, in pixels a tick.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) {
        self.edit(|actor| {
            actor.velocity = velocity.into();
            actor.is_grounded &= actor.velocity.y >= Fixed::ZERO;
        });
    }

    /// Sets the speed of its move, in pixels a tick.
    pub fn set_speed(&mut self, speed: Fixed) {
        self.edit(|actor| actor.stats.speed = speed.abs());
    }

    /// Turns it left if `direction` is negative, and right if it is positive.
    pub fn set_facing(&mut self, direction: i32) {
        self.edit(|actor| actor.face(direction));
    }

    /// Sets its health. With 0 it cannot be hurt; to beat it, use [`Platformer::hurt`].
    pub fn set_health(&mut self, health: u32) {
        self.edit(|actor| actor.stats.health = health);
    }

    /// Sets what its touch takes from the other team.
    pub fn set_damage(&mut self, damage: u32) {
        self.edit(|actor| actor.stats.damage = damage);
    }

    /// Has it change sides.
    pub fn set_team(&mut self, team: Team) {
        self.edit(|actor| actor.stats.team = team);
    }

    fn edit(&mut self, change: impl FnOnce(&mut ActorState)) {
        self.game.actors.edit(self.slot, change);
    }
}
