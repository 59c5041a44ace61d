//! The one function that all harm goes through, and what a hit does besides taking health.

use std::sync::Arc;

use pixelpond_geom::{Fixed, Point, Vector, stable_hash};
use pixelpond_rules::Event;

use super::spawn::Spawner;
use super::story::Call;
use super::{Platformer, Turn};
use crate::pool::{Act, ActorId, ActorState, Hit, Presence, Target};
use crate::stats::Team;

/// For how many steps the game holds still when the hero lands a hit, and takes one.
const HIT_FREEZE: u32 = 3;
const HURT_FREEZE: u32 = 6;
/// For how long a hurt hero cannot steer.
const KNOCKBACK_TICKS: u16 = 12;
/// For this long after a stomp, an actor's touch is harmless, so that the hero can bounce clear.
const DAZED_TICKS: u32 = 15;

/// Damage that is about to be done. A [`Mechanic`](crate::Mechanic::harm) can change or veto it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Harm {
    /// Who takes it.
    pub target: Target,
    /// The actor that does it. The target is knocked away from this.
    pub source: Option<ActorId>,
    /// How it is done.
    pub cause: Cause,
    /// The health that it takes.
    #[doc(alias = "damage")]
    pub amount: u32,
    /// Where it lands.
    pub at: Point,
}

stable_hash!(Harm { target, source, cause, amount, at });

impl Harm {
    /// The amount that kills even a hero who was just hit, and an actor that has no health.
    pub const LETHAL: u32 = u32::MAX;
}

/// How harm is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// By an actor's body.
    Touch,
    /// By a shot or a rocket.
    Shot,
    /// By something held, such as a sword.
    Swing,
    /// By the hero's feet.
    Stomp,
    /// By a laser.
    Beam,
    /// By spikes or other deadly terrain.
    Hazard,
    /// By a solid that left no room.
    Crush,
    /// By falling out of the level.
    Fall,
    /// By [`Platformer::hurt`].
    Mechanic,
}

stable_hash!(enum Cause);

impl Platformer {
    #[inline]
    pub(super) fn is_dazed(&self, actor: &ActorState) -> bool {
        actor.hit.is_some_and(|hit| hit.push == 0 && self.tick.wrapping_sub(hit.tick) < DAZED_TICKS)
    }

    fn health_of(&self, who: Target) -> u32 {
        who.actor().map_or(self.health(), |id| self.actors.get(id).map_or(0, |it| it.stats.health))
    }

    /// Has it beaten whatever its health, by way of every mechanic's `harm`.
    #[cfg(feature = "scripts")]
    pub(super) fn destroy_later(&mut self, who: Target) {
        let at = self.as_spawner(who).map_or(self.hero.center(), |it| it.body.center());
        self.hurt(who, Harm::LETHAL, at);
    }

    fn can_land(&self, harm: &Harm) -> bool {
        let is_lethal = harm.amount == Harm::LETHAL;
        let is_open = |actor: &ActorState| actor.can_be_hurt() || is_lethal && actor.is_here();
        let is_held_back =
            |id| self.actors.get(id).is_some_and(|it| !self.allows(self.layout.class(it)));
        harm.amount > 0
            && !(harm.cause == Cause::Touch && harm.source.is_some_and(is_held_back))
            && match harm.target {
                Target::Hero => self.is_alive() && (is_lethal || !self.is_invulnerable()),
                Target::Actor(id) => self.actors.get(id).is_some_and(is_open),
            }
    }

    /// The way that the target is knocked: along a shot or a swing, and else away from the source.
    fn push_of(&self, harm: &Harm) -> i32 {
        let Some(Spawner { body, facing, .. }) = self.as_spawner(harm.target) else { return 0 };
        let away = match harm.source.and_then(|id| self.actors.get(id)) {
            _ if harm.cause == Cause::Stomp => return 0,
            Some(source) if source.stats.movement.is_attack() => source.facing,
            Some(source) if harm.cause == Cause::Touch => {
                body.center().x - source.rect().center().x
            }
            _ => body.center().x - harm.at.x,
        };
        if away == 0 { -facing } else { away.signum() }
    }
}

impl Turn<'_> {
    /// Returns whether it landed.
    pub fn harm(&mut self, harm: Harm) -> bool {
        let harm = Some(harm).filter(|harm| self.game.can_land(harm));
        let harm = harm.and_then(|harm| self.hooks.harm(self.game, harm));
        let Some(harm) = harm.filter(|harm| self.game.can_land(harm)) else { return false };
        let push = self.game.push_of(&harm);
        if self.layout.has_scripts {
            let state = harm.source.and_then(|id| self.game.actors.get(id)).cloned().map(Arc::new);
            let other = harm
                .source
                .map(Target::Actor)
                .or((harm.cause == Cause::Stomp).then_some(Target::Hero));
            let damage = if harm.amount == Harm::LETHAL {
                self.game.health_of(harm.target)
            } else {
                harm.amount
            };
            self.game.call(harm.target, Call::Hit(other, damage, state));
        }
        match harm.target {
            Target::Hero => self.harm_hero(harm, push),
            Target::Actor(id) => self.harm_actor(id.slot(), harm, push),
        }
        true
    }

    /// An actor hurts the hero from the point `at` by its `damage`, if it is against the hero.
    pub fn hurt_hero(&mut self, slot: usize, cause: Cause, at: Point) {
        let actor = &self.game.actors[slot];
        if actor.stats.team == Team::Enemy && !self.game.is_dazed(actor) {
            let (source, amount) = (Some(actor.id), actor.stats.damage);
            self.harm(Harm { target: Target::Hero, source, cause, amount, at });
        }
    }

    /// The hero has landed on an actor, and bounces off.
    pub fn stomp(&mut self, slot: usize) {
        let (actor, tick) = (&self.game.actors[slot], self.game.tick);
        let (target, at, has_stats) =
            (Target::Actor(actor.id), actor.rect().center(), actor.has_stats);
        self.events.push(Event::new(Event::STOMP, at).moving(self.game.hero.velocity()));
        self.game.hero.launch((self.game.hero.tuning().jump_height_px * 3 / 4).round());
        let lands = self.harm(Harm { target, source: None, cause: Cause::Stomp, amount: 1, at });
        if !lands && (has_stats || self.game.actors[slot].is_here()) {
            self.game.actors.enlist(slot);
            self.game.actors.edit(slot, |actor| actor.hit = Some(Hit { tick, push: 0 }));
        }
    }

    /// Beats an actor whatever its health, as a crush or a fall does.
    pub fn destroy(&mut self, slot: usize, cause: Cause) {
        let actor = &self.game.actors[slot];
        let (target, at) = (Target::Actor(actor.id), actor.rect().center());
        self.harm(Harm { target, source: None, cause, amount: Harm::LETHAL, at });
    }

    /// Deals what [`Platformer::hurt`] has asked for.
    #[inline]
    pub fn deal_pending(&mut self) {
        for index in 0..self.game.pending.len() {
            self.harm(self.game.pending[index]);
        }
        self.game.pending.clear();
    }

    fn harm_hero(&mut self, harm: Harm, push: i32) {
        let game = &mut *self.game;
        if harm.amount >= game.vitals.health {
            return game.kill(self.events);
        }
        (game.vitals.health, game.vitals.hurt_at) =
            (game.vitals.health - harm.amount, Some(game.tick));
        game.hero.launch(self.layout.tile * 3 / 4);
        let speed = Fixed::ratio(push * self.layout.tile, 9);
        game.hero.set_velocity(Vector::new(speed, game.hero.velocity().y));
        game.hero.lock_input(KNOCKBACK_TICKS);
        game.freeze.last_at_least(HURT_FREEZE);
        self.events.push(Event::new(Event::HURT, harm.at).moving(game.hero.velocity()));
    }

    fn harm_actor(&mut self, slot: usize, harm: Harm, push: i32) {
        let (actor, tick) = (&self.game.actors[slot], self.game.tick);
        let is_fatal = harm.amount >= actor.stats.health;
        let is_blow = !matches!(harm.cause, Cause::Stomp | Cause::Crush | Cause::Fall);
        // A stomp or a mishap that ends a ready-made enemy is all that format 1 knows.
        if is_fatal && !is_blow && !actor.has_stats {
            return self.defeat(slot);
        }
        let (class, victim, drops) =
            (self.layout.class(actor), Spawner::of(actor), actor.stats.drops);
        let end = if actor.solid.is_some() { Event::CRUMBLE } else { Event::DEFEAT };
        let source = harm.source.and_then(|id| self.game.actors.get(id));
        let attack = source.filter(|it| it.stats.movement.is_attack()).map(|it| it.id);
        if harm.cause == Cause::Stomp
            || source.is_some_and(|source| source.spawner == Some(Target::Hero))
        {
            self.game.freeze.last_at_least(HIT_FREEZE);
        }
        if !actor.has_stats {
            self.game.actors.enlist(slot);
        }
        self.game.actors.edit(slot, |actor| {
            actor.stats.health = actor.stats.health.saturating_sub(harm.amount);
            actor.hit = Some(Hit { tick, push });
            let act = if is_fatal { Act::Dying } else { Act::Hurt };
            if class.ticks_of(act).is_some() {
                actor.perform(act);
            }
        });
        self.events.extend(is_blow.then(|| Event::new(Event::HIT, harm.at)));
        if is_fatal {
            self.defeat(slot);
        }
        if is_fatal && harm.cause != Cause::Fall {
            self.report(end, victim.body);
            let dropped = drops.and_then(|class| self.spawn_from(victim, class, None));
            // The swing that freed it is still there.
            let spared = dropped.map(|slot| Target::Actor(self.game.actors[slot].id));
            self.game.struck.extend(attack.zip(spared));
        }
    }

    fn defeat(&mut self, slot: usize) {
        let (tick, who) = (self.game.tick, Target::Actor(self.game.actors[slot].id));
        self.game.stop_timers(who);
        self.game.call(who, Call::Death);
        self.game.disembody(slot);
        self.game.actors.edit(slot, |actor| {
            actor.presence = Presence::Beaten;
            actor.mark.set(true, tick);
        });
    }
}
