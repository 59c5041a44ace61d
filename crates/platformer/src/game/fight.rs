//! Finds who hits whom, by the pixels that are shown and along the whole way that both have moved.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_physics as physics;
use pixelpond_rules::Event;

use super::hurtbox::Swept;
use super::shots::STOPPED;
use super::upkeep::is_awake;
use super::{Cause, Harm, Harms, Turn};
use crate::pool::{ActorId, ActorState, Layer, Layers, Set, Target};
use crate::stats::{Move, Team};

/// A touch hurts one actor at most this often.
const TOUCH_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// How much of the way had been gone.
    when: u64,
    target: Target,
    at: Point,
}

impl Turn<'_> {
    pub(super) fn fight(&mut self) {
        if self.game.actors.may_have(Set::WITH_STATS) {
            let spare = std::mem::take(&mut self.game.caches.struck);
            let mut earlier = std::mem::replace(&mut self.game.struck, spare);
            self.strike_with_all(&earlier);
            earlier.clear();
            self.game.caches.struck = earlier;
        }
    }

    fn strike_with_all(&mut self, mut earlier: &[(ActorId, Target)]) {
        let (area, mut from) = (self.game.waking_area(), 0);
        let body = self.game.hero.rect();
        let hero =
            self.hurtbox_bounds().union(body).union(body.moved(-self.hero_moved)).grown(2, 2);
        while let Some(slot) = self.game.actors.next(Set::NEAR, from) {
            from = slot + 1;
            let actor = &self.game.actors[slot];
            let strikes = actor.stats.damage > 0 || actor.stats.movement.is_attack();
            if !(strikes || actor.stats.is_stompable) || !actor.is_here() || !is_awake(actor, area)
            {
                continue;
            }
            // What those that are gone had hit is dropped here.
            let first_struck = self.game.struck.len();
            while let Some((entry, rest)) =
                earlier.split_first().filter(|(it, _)| it.0.slot() <= slot)
            {
                self.game.struck.extend((entry.0 == actor.id).then_some(entry));
                earlier = rest;
            }
            if self.is_far_from_all(actor, hero) {
                continue;
            } else if self.is_stomped(actor) {
                self.stomp(slot);
            } else if strikes {
                self.strike(slot, first_struck);
            }
        }
    }

    /// Most enemies have only the hero to touch, and are nowhere near it.
    #[inline]
    fn is_far_from_all(&self, actor: &ActorState, hero: Rect) -> bool {
        let (actors, stats) = (&self.game.actors, &actor.stats);
        stats.team == Team::Enemy
            && !stats.movement.is_attack()
            && !actors.may_have_layer(Layer::Friend)
            && actor.kind == Kind::Actor
            && {
                let moved = actors.moved(actor);
                let far = |moved: i32| actor.overhang.saturating_add(moved.saturating_abs());
                !actor.rect().grown(far(moved.x), far(moved.y)).overlaps(hero)
            }
    }

    #[inline]
    fn is_stomped(&self, actor: &ActorState) -> bool {
        let (class, contacts) = (self.layout.class(actor), self.hero_step().contacts());
        if !actor.stats.is_stompable
            || actor.stats.team != Team::Enemy
            || !self.game.is_alive()
            || class.has_own_contact()
        {
            return false;
        }
        if let Some(solid) = actor.solid {
            let has_landed = self
                .hero_step()
                .events()
                .iter()
                .any(|it| matches!(it, physics::Event::Landed { .. }));
            return has_landed && contacts.floor == Some(physics::Contact::Solid(solid));
        }
        let shape = Swept { shape: class.hurtbox(actor), moved: self.game.actors.moved(actor) };
        shape.shape.bounds().is_some_and(|drawn| self.comes_down_on(drawn))
            && self.meets_hero_box(shape).is_some()
    }

    /// `struck` holds what this one has hit before, from `first_struck` on.
    fn strike(&mut self, slot: usize, first_struck: usize) {
        let mut contacts = std::mem::take(&mut self.game.caches.contacts);
        self.find_contacts(&self.game.actors[slot], &mut contacts);
        contacts.sort_unstable_by_key(|contact| (contact.when, contact.target));
        let ActorState { id, stats, mode, .. } = self.game.actors[slot];
        let (is_shot, is_attack) = (stats.movement.is_shot(), stats.movement.is_attack());
        let cause = match stats.movement {
            Move::Held => Cause::Swing,
            _ if is_shot => Cause::Shot,
            _ => Cause::Touch,
        };
        let mut end = (is_shot && mode == STOPPED).then(|| self.game.actors[slot].rect().center());
        for Contact { target, at, .. } in contacts.drain(..) {
            let other =
                if let Target::Actor(other) = target { self.game.actors.get(other) } else { None };
            let is_obstacle = other.is_some_and(|other| other.solid.is_some());
            let is_open = match other {
                Some(other) if other.stats.team == stats.team => false,
                _ if is_attack => !self.game.struck[first_struck..].contains(&(id, target)),
                Some(other) => {
                    other.hit.is_none_or(|hit| self.game.tick.wrapping_sub(hit.tick) >= TOUCH_TICKS)
                }
                None => true,
            };
            let lands = is_open
                && self.harm(Harm { target, source: Some(id), cause, amount: stats.damage, at });
            if lands && is_attack {
                self.game.struck.push((id, target));
            }
            if is_shot && (is_obstacle || lands && !stats.pierces) {
                end = Some(at);
                break;
            }
        }
        self.game.caches.contacts = contacts;
        if let Some(at) = end {
            self.events.push(Event::new(Event::IMPACT, at).moving(self.game.actors[slot].velocity));
            self.game.discard(slot);
        }
    }

    #[inline]
    fn find_contacts(&self, actor: &ActorState, contacts: &mut Vec<Contact>) {
        let (class, actors, stats) = (self.layout.class(actor), &self.game.actors, &actor.stats);
        if class.spec.harms == Harms::WhenItSays {
            return;
        }
        let hitbox = Swept { shape: class.hitbox(actor), moved: actors.moved(actor) };
        if stats.team == Team::Enemy && !class.has_own_contact() && !self.game.is_dazed(actor) {
            let met = match actor.solid {
                // Nothing gets inside a solid, so it hurts what leans on it.
                Some(solid) => (self.game.world.is_active(solid) && self.leans_on(actor))
                    .then(|| (0, self.game.hero.center())),
                None => self.meets_hurtbox(hitbox),
            };
            contacts.extend(met.map(|(when, at)| Contact { when, target: Target::Hero, at }));
        }
        let foes = Layers::of(if stats.team == Team::Enemy { Layer::Friend } else { Layer::Enemy });
        let layers = if stats.movement.is_attack() { foes.and(Layer::Obstacle) } else { foes };
        let area = hitbox.bounds().grown(actors.longest_move(), actors.longest_move());
        actors.each_near(layers, area, |other| {
            let target = Target::Actor(other.id);
            let is_there = other.solid.is_none_or(|solid| self.game.world.is_active(solid));
            if is_there && other.id != actor.id && actor.spawner != Some(target) {
                let hurtbox = Swept {
                    shape: self.layout.class(other).hurtbox(other),
                    moved: actors.moved(other),
                };
                contacts.extend(hitbox.meets(hurtbox).map(|(when, at)| Contact {
                    when,
                    target,
                    at,
                }));
            }
        });
    }

    pub(super) fn leans_on(&self, actor: &ActorState) -> bool {
        let hero = self.game.hero.rect();
        [hero.grown(1, 0), hero.grown(0, 1)].iter().any(|reach| reach.overlaps(actor.rect()))
    }
}
