//! Lets the route search pay only for the actors that are near the hero.
//!
//! An enemy that nothing meets does the same in every copy of the game. So its way is played once, as
//! a rail that the copies share, and a copy only counts how far along it the enemy is. It is put back
//! in play, exactly as it would have been, before anything can come near it.

use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Fixed, Point, Rect, StableHash};
use pixelpond_level::Kind;

use super::moves::{Fate, Mover, gravity, jump_speed};
use super::upkeep::pass_tick;
use super::{Layout, Platformer, REACH_TILES, Turn};
use crate::pool::{ActorState, Pool, Set};
use crate::stats::{Move, Stats, Team};
use crate::world::World;

/// A rail has up to so many stretches, each of so many ticks.
const STRETCHES: usize = 512;
const TICKS: usize = 16;
/// There is a roll call at least this often, and whenever something has gone this far.
const CALL_TICKS: u32 = 16;
const CALL_TILES: i32 = 3;

const EVERYWHERE: Rect = Rect::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30);

/// An actor may meet these, and a rail knows nothing of them.
const FIXTURES: [Kind; 5] = [Kind::Gate, Kind::Crumble, Kind::Switch, Kind::Spring, Kind::Barrier];
const MOVERS: [Kind; 4] = [Kind::MovingPlatform, Kind::Square, Kind::Cube, Kind::FallingRock];

#[derive(Debug)]
struct Stretch {
    /// Where it is before each tick.
    positions: [Point; TICKS],
    /// Around all that it covers, and all that it may see or touch.
    covers: Rect,
    reach: Rect,
    /// The actor before the first tick, and after the last.
    ends: [ActorState; 2],
}

#[derive(Debug)]
struct Rail {
    first: ActorState,
    /// Each is made when a copy first comes to it. `None` is where the rail ends.
    stretches: Box<[OnceLock<Option<Box<Stretch>>>]>,
}

#[derive(Debug)]
struct Rails {
    /// The ground alone.
    world: World,
    fixtures: Vec<Rect>,
    /// The greatest [`feel`] of any rider.
    feel: i32,
    rails: Vec<Rail>,
}

#[derive(Clone, Copy, Debug)]
enum Rider {
    /// It is out of the pool's sight, this many ticks along.
    Dozing(u32),
    /// The same as of the last roll call, and it is sure to have been awake in each tick since.
    Coasting(u32),
    /// The same, but asleep all that while, with its reach.
    Asleep(u32, Rect),
    /// It is stepped as usual, and may still be on its rail.
    Playing,
    Derailed,
}

#[derive(Clone, Debug)]
pub(crate) struct Dozers {
    shared: Arc<Rails>,
    /// One for each rail.
    riders: Vec<Rider>,
    /// Only these are looked at in each tick. All others are at a roll call.
    watched: Vec<u32>,
    /// The ticks since that, and the areas in which things may stir without calling for the next.
    since: u32,
    stirs: Arc<[Rect]>,
}

/// From how far a solid can change what an actor does. A hopper looks at where it would land.
fn feel(actor: &ActorState, tile: i32) -> i32 {
    let Stats { movement, speed, jump, .. } = actor.stats;
    let ticks =
        if movement == Move::Hop { jump_speed(jump, tile) * 2 / gravity(tile) } else { Fixed::ONE };
    (speed * ticks).ceil().saturating_add(2 * tile + actor.size.w)
}

impl Rails {
    /// One tick with nobody in sight. `None` if it would leave the game.
    fn step(&self, layout: &Layout, actor: &mut ActorState) -> Option<()> {
        let class = layout.class(actor);
        let mover = Mover { layout, world: &self.world, class, tick: 0, foe: None, holder: None };
        let (fate, act) = mover.go(actor);
        pass_tick(actor, class, act);
        matches!(fate, Fate::Lives).then_some(())
    }

    /// Those before `index` are asked for first, so this goes no deeper than one.
    fn stretch(&self, layout: &Layout, rail: usize, index: usize) -> Option<&Stretch> {
        let make = || {
            let first = match index.checked_sub(1) {
                Some(before) => &self.stretch(layout, rail, before)?.ends[1],
                None => &self.rails[rail].first,
            };
            let (mut actor, mut positions, mut covers) =
                (first.clone(), [Point::ZERO; TICKS], first.rect());
            for position in &mut positions {
                *position = actor.body.position();
                self.step(layout, &mut actor)?;
                covers = covers.union(actor.rect());
            }
            let feel = feel(&actor, layout.tile);
            let looks = actor.stats.movement.seeks_foe() || actor.stats.attack.is_some();
            let far = actor
                .overhang
                .max(if looks { actor.stats.sight } else { 0 })
                .saturating_add(layout.tile / 4);
            let is_clear = !self.fixtures.iter().any(|it| it.overlaps(covers.grown(feel, feel)));
            is_clear.then(|| {
                Box::new(Stretch {
                    ends: [first.clone(), actor],
                    positions,
                    covers,
                    reach: covers.grown(far, far),
                })
            })
        };
        self.rails[rail].stretches.get(index)?.get_or_init(make).as_deref()
    }

    /// The actor after `ticks`, which lie within a stretch or at its end.
    fn actor_after(&self, layout: &Layout, rail: usize, ticks: usize) -> ActorState {
        let stretch =
            |index| self.stretch(layout, rail, index).expect("it has ridden this stretch");
        match (ticks / TICKS, ticks % TICKS) {
            (0, 0) => self.rails[rail].first.clone(),
            (index, 0) => stretch(index - 1).ends[1].clone(),
            (index, rest) => {
                let mut actor = stretch(index).ends[0].clone();
                (0..rest).for_each(|_| _ = self.step(layout, &mut actor));
                actor
            }
        }
    }
}

impl Platformer {
    pub(crate) fn allow_dozing(&mut self) {
        let layout = &*self.layout;
        if self.caches.dozers.is_some()
            || layout.bites.is_some()
            || !layout.hero_handlers.is_empty()
        {
            return;
        }
        let is_loner = |actor: &&ActorState| {
            let class = layout.class(actor);
            let is_plain =
                class.object.is_some() && !self.is_worth_beating(actor) && !class.spec.moves_itself;
            let is_calm = actor.is_here() && actor.hit.is_none() && actor.stats.lasts.is_none();
            is_plain
                && is_calm
                && actor.can_sleep()
                && actor.solid.is_none()
                && actor.stats.team == Team::Enemy
        };
        let rail = |actor: &ActorState| Rail {
            first: actor.clone(),
            stretches: (0..STRETCHES).map(|_| OnceLock::new()).collect(),
        };
        let rails: Vec<_> = self.actors.iter(Set::WITH_STATS).filter(is_loner).map(rail).collect();
        if !rails.is_empty() {
            let fixtures = FIXTURES
                .iter()
                .flat_map(|&kind| self.actors.of_kind(kind))
                .map(ActorState::rect)
                .collect();
            let riders = vec![Rider::Playing; rails.len()];
            let feel = rails.iter().map(|it| feel(&it.first, layout.tile)).max().unwrap_or(0);
            let shared =
                Arc::new(Rails { world: World::new(&layout.level), fixtures, feel, rails });
            self.caches.dozers = Some(Dozers {
                shared,
                riders,
                watched: Vec::new(),
                since: 0,
                stirs: Arc::default(),
            });
        }
    }
}

impl Dozers {
    /// Finds out which riders need no look until the next call.
    fn call_roll(&mut self, layout: &Layout, stirs: &[Rect], waking_area: Rect) {
        let slack = CALL_TILES * layout.tile;
        self.stirs = stirs.iter().map(|it| it.grown(slack, slack)).collect();
        self.watched.clear();
        let (sure, possible) =
            (waking_area.grown(-2 * slack, -2 * slack), waking_area.grown(2 * slack, 2 * slack));
        for (index, rider) in self.riders.iter_mut().enumerate() {
            let ticks = match *rider {
                Rider::Asleep(_, reach)
                    if !reach.overlaps(possible)
                        && !self.stirs.iter().any(|it| it.overlaps(reach)) =>
                {
                    continue;
                }
                Rider::Dozing(ticks) | Rider::Asleep(ticks, _) => ticks,
                Rider::Coasting(ticks) => ticks + self.since,
                Rider::Playing => {
                    self.watched.push(index as u32);
                    continue;
                }
                Rider::Derailed => continue,
            };
            *rider = Rider::Dozing(ticks);
            let stretch = |ticks: u32| self.shared.stretch(layout, index, ticks as usize / TICKS);
            let is_calm = |it: &&Stretch| !self.stirs.iter().any(|stir| stir.overlaps(it.reach));
            let is_awake = |it: &Stretch| sure.contains_rect(it.covers);
            match stretch(ticks).filter(is_calm) {
                Some(now) if !now.covers.overlaps(possible) => {
                    *rider = Rider::Asleep(ticks, now.reach)
                }
                Some(now)
                    if is_awake(now)
                        && stretch(ticks + CALL_TICKS).filter(is_calm).is_some_and(is_awake) =>
                {
                    *rider = Rider::Coasting(ticks)
                }
                _ => self.watched.push(index as u32),
            }
        }
        self.since = 0;
    }

    fn tick(&mut self, layout: &Layout, actors: &mut Pool, stirs: &[Rect], waking_area: Rect) {
        let has_strayed = stirs.len() != self.stirs.len()
            || stirs.iter().zip(&*self.stirs).any(|(now, then)| !then.contains_rect(*now));
        if has_strayed || self.since == CALL_TICKS {
            self.call_roll(layout, stirs, waking_area);
        }
        self.since += 1;
        let is_stirred = |stretch: &Stretch| stirs.iter().any(|it| it.overlaps(stretch.reach));
        for &index in &self.watched {
            let (rail, rider) = (index as usize, &mut self.riders[index as usize]);
            let stretch = |ticks: u32| self.shared.stretch(layout, rail, ticks as usize / TICKS);
            if let Rider::Playing = rider {
                let first = &self.shared.rails[rail].first;
                let Some(actor) = actors.get(first.id).filter(|it| it.is_here()) else {
                    *rider = Rider::Derailed;
                    continue;
                };
                let ticks = actor.age.wrapping_sub(first.age);
                if !(ticks as usize).is_multiple_of(TICKS) {
                    continue;
                }
                *rider = match stretch(ticks) {
                    Some(stretch) if is_stirred(stretch) => continue,
                    Some(stretch) if stretch.ends[0].stable_hash() == actor.stable_hash() => {
                        actors.shelve(first.id.slot());
                        Rider::Dozing(ticks)
                    }
                    _ => Rider::Derailed,
                };
            }
            let Rider::Dozing(ticks) = *rider else { continue };
            *rider = match stretch(ticks) {
                Some(it) if !is_stirred(it) => {
                    let rect = Rect::at(it.positions[ticks as usize % TICKS], it.ends[0].size);
                    Rider::Dozing(ticks + u32::from(rect.overlaps(waking_area)))
                }
                stretch => {
                    actors.unshelve(self.shared.actor_after(layout, rail, ticks as usize));
                    stretch.map_or(Rider::Derailed, |_| Rider::Playing)
                }
            };
        }
    }
}

impl Turn<'_> {
    /// Just before the actors step: wakes those that something is near, and moves the others along.
    pub(super) fn tend_dozers(&mut self, waking_area: Rect) {
        let Some(mut dozers) = self.game.caches.dozers.take() else { return };
        let mut stirs = std::mem::take(&mut self.game.caches.stirs);
        self.find_stirs(dozers.shared.feel, &mut stirs);
        dozers.tick(self.layout, &mut self.game.actors, &stirs, waking_area);
        stirs.clear();
        (self.game.caches.dozers, self.game.caches.stirs) = (Some(dozers), stirs);
    }

    /// The areas in which an actor may be met in this tick.
    fn find_stirs(&self, feel: i32, stirs: &mut Vec<Rect>) {
        let (layout, actors) = (self.layout, &self.game.actors);
        // The search's own attacks look this far for a foe.
        let arm = layout
            .hero_attack
            .map_or(0, |it| REACH_TILES / 2 * layout.tile + layout.classes[it as usize].rect.w);
        stirs.push(self.hurtbox_bounds().union(self.hero_step().trail().bounds()).grown(arm, arm));
        let around = |actor: &ActorState, far: i32| {
            let far = far.saturating_add(
                actor.overhang
                    + (actor.velocity.x.abs() + actor.velocity.y.abs() + actor.stats.speed).ceil(),
            );
            actor.rect().grown(far, far)
        };
        // A script may have dug, and the rails lie on the ground as it was built.
        stirs.extend((self.game.world.terrain.edits_hash() != 0).then_some(EVERYWHERE));
        for kind in MOVERS {
            stirs.extend(actors.of_kind(kind).map(|it| around(it, feel)));
        }
        for actor in actors.iter(Set::NEAR) {
            if !layout.class(actor).handlers.is_empty() {
                stirs.push(EVERYWHERE);
            } else if actor.stats.team == Team::Hero || actor.solid.is_some() {
                let looks = actor.stats.movement.seeks_foe() || actor.stats.attack.is_some();
                stirs.push(around(actor, if looks { actor.stats.sight.max(feel) } else { feel }));
            }
        }
    }
}
