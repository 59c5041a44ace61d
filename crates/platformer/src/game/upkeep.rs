//! The tick of an actor that acts by its stats: waking, moving, attacking, animating and ageing.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_rules::Event;

use super::moves::{Fate, Mover};
use super::painter::PRIZE_TICKS;
use super::shots::LET_GO;
use super::spawn::Spawner;
use super::{Class, Phase, Platformer, Turn};
use crate::pool::{Act, ActorState, Layer, Layers, Presence, Set, Target};
use crate::stats::{Move, Team};

/// Actors sleep when they are more than this many views from the hero.
const WAKING_VIEWS: i32 = 2;
/// Those that may wake are gathered this many tiles early, and again when the hero has gone as far.
const GATHERING_TILES: i32 = 8;

impl Platformer {
    #[inline]
    pub(super) fn waking_area(&self) -> Rect {
        let view = self.layout.level.view_size();
        Rect::at(self.hero.center(), (0, 0).into())
            .grown(WAKING_VIEWS * view.w, WAKING_VIEWS * view.h)
    }

    /// Keeps [`Set::NEAR`] up to date, so that far actors cost nothing.
    pub(super) fn wake(&mut self) {
        let (hero, margin) = (self.hero.center(), GATHERING_TILES * self.layout.tile);
        let is_near = |at: Point| at.x.abs_diff(hero.x).max(at.y.abs_diff(hero.y)) <= margin as u32;
        if !self.caches.gathered_at.is_some_and(is_near) {
            self.caches.gathered_at = Some(hero);
            self.actors.gather(self.waking_area().grown(margin, margin));
        }
    }

    /// The middle of the nearest one of the other team that it can see. A mere block comes last.
    fn foe_of(&self, actor: &ActorState) -> Option<Point> {
        let (eye, sight) = (actor.rect().center(), i64::from(actor.stats.sight));
        let apart = |at: Point| i64::from(at.x - eye.x).pow(2) + i64::from(at.y - eye.y).pow(2);
        let is_seen =
            |&at: &Point| apart(at) <= sight * sight && self.world.has_line_of_sight(eye, at);
        if actor.stats.team == Team::Enemy {
            return Some(self.hero.center()).filter(|at| self.is_alive() && is_seen(at));
        }
        let mut nearest = None;
        let around = Rect::at(eye, (1, 1).into()).grown(actor.stats.sight, actor.stats.sight);
        self.actors.each_near(Layers::of(Layer::Enemy).and(Layer::Obstacle), around, |other| {
            let (at, stats) = (other.rect().center(), &other.stats);
            let is_block = stats.is_solid && stats.damage == 0 && stats.attack.is_none();
            let rank = (is_block, apart(at), other.id);
            let is_foe = stats.team == Team::Enemy && other.can_be_hurt();
            if is_foe && nearest.is_none_or(|(best, _)| rank < best) && is_seen(&at) {
                nearest = Some((rank, at));
            }
        });
        nearest.map(|(_, at)| at)
    }
}

#[inline]
pub(super) fn is_awake(actor: &ActorState, waking_area: Rect) -> bool {
    actor.rect().overlaps(waking_area) || !actor.can_sleep()
}

impl Turn<'_> {
    /// Solid actors move with the machines, so that they carry the hero, and the rest after the
    /// hero. What is spawned meanwhile waits for the next tick.
    pub(super) fn step_by_stats(&mut self, phase: Phase) {
        let has_none_due = phase == Phase::Machines && self.game.world.solids.is_empty();
        if has_none_due || !self.game.actors.may_have(Set::WITH_STATS) {
            return;
        }
        self.game.wake();
        let (area, first_new) = (self.game.waking_area(), self.game.actors.next_serial());
        if phase == Phase::AfterHero {
            self.tend_dozers(area);
        }
        let (mut from, mut held) = (0, std::mem::take(&mut self.game.caches.slots));
        while let Some(slot) = self.game.actors.next(Set::NEAR, from) {
            from = slot + 1;
            let actor = &self.game.actors[slot];
            let is_due = actor.solid.is_some() == (phase == Phase::Machines);
            if is_due && actor.id.number() < first_new && is_awake(actor, area) {
                match actor.stats.movement {
                    Move::Held => held.push(slot),
                    _ => self.step_actor(slot),
                }
            }
        }
        // These follow their spawners, so they go last.
        for slot in held.drain(..) {
            if self.game.actors.at(slot).is_some_and(|actor| actor.id.number() < first_new) {
                self.step_actor(slot);
            }
        }
        self.game.caches.slots = held;
    }

    fn step_actor(&mut self, slot: usize) {
        let (actor, tick) = (&self.game.actors[slot], self.game.tick);
        let (id, class) = (actor.id, self.layout.class(actor));
        let is_held = actor.stats.movement == Move::Held;
        let holder = actor.spawner.filter(|_| is_held && actor.mode != LET_GO);
        let holder = holder.map(|who| self.game.as_spawner(who));
        let span = actor.stats.lasts.or_else(|| is_held.then(|| class.swing_ticks()));
        let is_over = match actor.presence {
            Presence::Here => {
                span.is_some_and(|span| actor.age + 1 >= span) || matches!(holder, Some(None))
            }
            // What was placed is remembered by its actor, and a key or a pickup is counted by it.
            Presence::Taken if class.object.is_some() || actor.kind != Kind::Actor => return,
            Presence::Taken => actor.mark.age(tick) >= PRIZE_TICKS,
            Presence::Beaten => actor.mark.age(tick) >= class.dying_ticks(),
        };
        // One that is out of play waits, unseen, for the timers that its last handler has set.
        if is_over && (actor.is_here() || !self.game.has_timers(Target::Actor(id))) {
            self.game.discard(slot);
        } else if !actor.is_here() {
            self.game
                .actors
                .edit(slot, |actor| actor.act_age += u32::from(actor.act == Act::Dying));
        } else {
            let go = |turn: &mut Self| {
                let is_moved = turn.hooks.move_actor(turn.game, id) || class.spec.moves_itself;
                if turn.game.actors.get(id).is_some() {
                    turn.act(slot, class, is_moved, holder.flatten());
                }
            };
            if class.spec.moves_itself { go(self) } else { self.with_solid(slot, go) }
        }
    }

    /// Lets an actor `go` with its own solid out of its way, and then sends that after it.
    #[inline]
    pub fn with_solid<R>(&mut self, slot: usize, go: impl FnOnce(&mut Self) -> R) -> R {
        let ActorState { id, solid, .. } = self.game.actors[slot];
        let solid = solid.filter(|&solid| self.game.world.is_active(solid));
        solid.into_iter().for_each(|solid| self.game.world.set_active(solid, false));
        let result = go(self);
        if let Some(solid) = solid.and_then(|solid| self.game.world.solids.get_mut(solid))
            && let Some(actor) = self.game.actors.get(id)
        {
            solid.set_active(true);
            solid.move_to(actor.body.position());
        }
        result
    }

    /// `is_moved` says that its kind or a mechanic has moved it already.
    #[inline]
    fn act(&mut self, slot: usize, class: &Class, is_moved: bool, holder: Option<Spawner>) {
        let actor = &self.game.actors[slot];
        let is_loaded = actor.stats.attack.is_some() && actor.reload <= 1;
        let seeks = is_loaded || actor.stats.movement.seeks_foe() && !is_moved;
        let foe = seeks.then(|| self.game.foe_of(actor)).flatten();
        let has_come = self.game.actors.moved(actor) != Point::ZERO;
        let mover = Mover {
            layout: self.layout,
            world: &self.game.world,
            class,
            tick: self.game.tick,
            foe,
            holder,
        };
        let fate = self.game.actors.edit(slot, |actor| {
            let (fate, act) = match is_moved {
                // A slow one moves a whole pixel only now and then.
                true if has_come || actor.body.remainder().x != 0.into() => {
                    (mover.judge(actor), Act::Run)
                }
                true => (
                    mover.judge(actor),
                    if class.spec.moves_itself && actor.act == Act::Run {
                        Act::Run
                    } else {
                        Act::Idle
                    },
                ),
                false => mover.go(actor),
            };
            pass_tick(actor, class, act);
            fate
        });
        match (fate, foe) {
            (Fate::Lives, Some(foe)) if is_loaded => self.attack(slot, class, foe),
            (Fate::Lives, _) => {}
            (Fate::Leaves, _) => self.game.discard(slot),
            (Fate::Dies(cause), _) => self.destroy(slot, cause),
        }
    }

    fn attack(&mut self, slot: usize, class: &Class, foe: Point) {
        let (spawner, attack) = self.game.actors.edit(slot, |actor| {
            actor.reload = actor.stats.attack_every;
            if class.direction.is_none() || actor.stats.movement != Move::Still {
                actor.face(foe.x - actor.rect().center().x);
            }
            if class.ticks_of(Act::Attack).is_some() {
                actor.perform(Act::Attack);
            }
            (Spawner::of(actor), actor.stats.attack)
        });
        self.report(Event::ATTACK, spawner.body);
        attack.and_then(|attack| self.spawn_from(spawner, attack, Some(foe)));
    }
}

#[inline]
pub(super) fn pass_tick(actor: &mut ActorState, class: &Class, doing: Act) {
    animate(actor, class, doing);
    (actor.age, actor.reload) = (actor.age.saturating_add(1), actor.reload.saturating_sub(1));
}

/// An attack or a flinch plays to its end, and then the actor shows what it is doing.
#[inline]
fn animate(actor: &mut ActorState, class: &Class, doing: Act) {
    actor.act_age = actor.act_age.saturating_add(1);
    if actor.act == doing {
        return;
    }
    match (class.ticks_of(actor.act), class.ticks_of(doing)) {
        (Some(ticks), _)
            if matches!(actor.act, Act::Attack | Act::Hurt) && actor.act_age < ticks => {}
        // Two acts that fall back on one animation must not restart it.
        (None, None) => actor.act = doing,
        (Some(_), None) if actor.act == Act::Idle => actor.act = doing,
        (None, Some(_)) if doing == Act::Idle => actor.act = doing,
        _ => actor.perform(doing),
    }
}
