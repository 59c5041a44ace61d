//! What a script reads and writes on `this`, `hero`, any other actor, and `vars`.

use std::sync::Arc;

use pixelpond_geom::{Fixed, Point, Rect, TICKS_PER_SECOND, Vector};
use pixelpond_level::{Var, quoted};
use rhai::{Dynamic, Engine};

use super::host::{self, Host};
use super::values::{self, Outcome, Someone, Vars, flag, int, number, unknown, whole};
use crate::game::{Platformer, shots};
use crate::pool::{ActorId, ActorState, Target};
use crate::stats::{Move, Stats, Team};
use crate::units::{DIRECTIONS, PROPERTY_LIMIT};

const MOST_FIELDS: usize = 256;
const MOST_HEALTH: i32 = 1_000_000;
/// In pixels a tick.
const FASTEST: i32 = 4096;
/// Those of an actor that only the game sets.
const FIXED: [&str; 12] = [
    "class", "name", "id", "w", "h", "grounded", "exists", "age", "role", "sprite", "spawner", "on",
];

pub(super) fn register(engine: &mut Engine) {
    // Rhai asks the indexer for a property that has no getter of its own.
    engine
        .register_type_with_name::<Someone>("actor")
        .register_indexer_get(|it: &mut Someone, key: &str| host::with(|host| get(host, it, key)))
        .register_indexer_set(|it: &mut Someone, key: &str, value: Dynamic| {
            host::with(|host| set(host, it, key, &value.flatten()))
        })
        .register_fn("==", |a: Someone, b: Someone| a.who == b.who)
        .register_fn("!=", |a: Someone, b: Someone| a.who != b.who)
        .register_fn("to_string", |it: &mut Someone| {
            host::with(|host| get(host, it, "class").to_string())
        })
        .register_type_with_name::<Vars>("vars")
        .register_indexer_get(|_: &mut Vars, name: &str| {
            host::with(|host| var(&host.game, name).map(values::of_var))
        })
        .register_indexer_set(|_: &mut Vars, name: &str, value: Dynamic| {
            host::with(|host| {
                let sort = var(&host.game, name)?.sort();
                if host.game.set_var(name, values::to_var(&value)?) {
                    Ok(())
                } else {
                    values::wrong(&value, sort)
                }
            })
        });
}

fn var<'a>(game: &'a Platformer, name: &str) -> Outcome<&'a Var> {
    let names = game.layout.level.settings().vars.iter().map(|(name, _)| name.as_str());
    game.var(name).map_or_else(|| unknown(name, "under [vars]", names), Ok)
}

/// The box of one who is there, or was when the script met it.
pub(super) fn body(game: &Platformer, it: &Someone) -> Outcome<Rect> {
    match it.who.actor() {
        Some(id) => game
            .actors
            .get(id)
            .or(it.last.as_deref())
            .map(ActorState::rect)
            .ok_or("that actor is gone".into()),
        None => Ok(game.hero.rect()),
    }
}

fn get(host: &Host, it: &Someone, key: &str) -> Dynamic {
    let game = &host.game;
    let made_up = || game.story().minds.get(&it.who)?.fields.get(key).map(values::of_field);
    let placed = body(game, it).ok().and_then(|rect| match key {
        "x" => Some(rect.bottom_center().x),
        "y" => Some(rect.bottom()),
        "w" => Some(rect.w),
        "h" => Some(rect.h),
        _ => None,
    });
    let found = placed.map(int).or_else(|| match it.who.actor() {
        None => of_hero(game, key).or_else(made_up),
        Some(id) if key == "exists" => {
            Some((game.actor(id).is_some() && !host.removed.contains(&id)).into())
        }
        Some(id) => {
            let actor = game.actors.get(id).or(it.last.as_deref())?;
            let property = || {
                Some(values::of_property(game.layout.class(actor).properties.get(key)?, &|id| {
                    placed_as(game, id)
                }))
            };
            of_actor(game, actor, key).or_else(made_up).or_else(property)
        }
    });
    found.unwrap_or(Dynamic::UNIT)
}

/// The actor that an object of the level began as; for one that is no actor, its place.
pub(super) fn placed_as(game: &Platformer, object: u32) -> Dynamic {
    let (level, mut placed) = (&game.layout.level, game.layout.placed());
    match placed
        .find(|(_, class, _)| class.object.is_some_and(|index| level.objects()[index].id == object))
    {
        Some((.., id)) => Someone::or_nothing(game.actor(id).map(|_| Target::Actor(id))),
        None => level
            .object(object)
            .map_or(Dynamic::UNIT, |it| values::of_point(it.rect.bottom_center()).into()),
    }
}

fn of_hero(game: &Platformer, key: &str) -> Option<Dynamic> {
    Some(match key {
        "class" | "name" | "team" => "hero".into(),
        "exists" => game.is_alive().into(),
        "vx" => game.hero.velocity().x.to_f64().into(),
        "vy" => game.hero.velocity().y.to_f64().into(),
        "facing" => int(game.hero.facing()),
        "grounded" => game.hero.is_grounded().into(),
        "health" => int(game.health()),
        "max_health" => int(game.max_health()),
        "lives" => game.lives().map_or(Dynamic::UNIT, int),
        _ => return None,
    })
}

fn of_actor(game: &Platformer, actor: &ActorState, key: &str) -> Option<Dynamic> {
    let (layout, stats) = (&game.layout, &actor.stats);
    let class = layout.class(actor);
    let tiles = |pixels: f64| Dynamic::from(pixels / f64::from(layout.tile));
    let seconds = |ticks: u32| Dynamic::from(f64::from(ticks) / f64::from(TICKS_PER_SECOND));
    let class_name = |class: Option<u32>| {
        class.map_or(Dynamic::UNIT, |it| (&layout.classes[it as usize].name).into())
    };
    Some(match key {
        "class" => (&class.name).into(),
        "name" => class.object.map_or("", |index| &layout.level.objects()[index].name).into(),
        "id" => int(actor.id.number()),
        "role" => actor.kind.name().into(),
        "sprite" => class.sprite.as_ref().map_or(Dynamic::UNIT, |name| name.into()),
        "spawner" => Someone::or_nothing(actor.spawner),
        "on" => actor.mark.on.into(),
        "vx" => actor.velocity.x.to_f64().into(),
        "vy" => actor.velocity.y.to_f64().into(),
        "facing" => int(actor.facing),
        "direction" => DIRECTIONS.iter().find(|(_, way)| *way == heading(actor))?.0.into(),
        "grounded" => actor.is_grounded.into(),
        "age" => seconds(actor.age),
        "move" => Move::NAMES.iter().find(|(_, it)| *it == stats.movement)?.0.into(),
        // It has been cut to 65,536ths of a pixel a tick, and 2 should read as 2.
        "speed" => ((stats.speed.to_f64() * f64::from(TICKS_PER_SECOND * 100)
            / f64::from(layout.tile))
        .round()
            / 100.0)
            .into(),
        "sight" => tiles(stats.sight.into()),
        "jump" => tiles(stats.jump.into()),
        "health" => int(stats.health),
        "damage" => int(stats.damage),
        "team" => Team::NAMES.iter().find(|(_, it)| *it == stats.team)?.0.into(),
        "stompable" => stats.is_stompable.into(),
        "solid" => actor.solid.is_some_and(|solid| game.world.is_active(solid)).into(),
        "pierces" => stats.pierces.into(),
        "attack" => class_name(stats.attack),
        "attack_every" => seconds(stats.attack_every),
        "lasts" => stats.lasts.map_or(Dynamic::UNIT, seconds),
        "drops" => class_name(stats.drops),
        _ => return None,
    })
}

fn heading(actor: &ActorState) -> Point {
    let Vector { x, y } = actor.velocity;
    if actor.stats.movement.is_shot() && y.abs() > x.abs() {
        Point::new(0, y.signum())
    } else {
        Point::new(actor.facing, 0)
    }
}

/// What is written on an actor that has gone is dropped.
fn set(host: &mut Host, it: &Someone, key: &str, value: &Dynamic) -> Outcome<()> {
    let is_set = match it.who.actor() {
        // Rhai writes a value back after calling a method on it.
        _ if FIXED.contains(&key) && get(host, it, key).to_string() == value.to_string() => true,
        _ if FIXED.contains(&key) => return Err(format!("{} can only be read", quoted(key)).into()),
        None => set_on_hero(&mut host.game, key, value)?,
        Some(id) => {
            host.game.actors.get(id).is_none() || set_on_actor(&mut host.game, id, key, value)?
        }
    };
    if !is_set {
        let field = values::to_field(value, 0)?;
        let fields =
            &mut Arc::make_mut(host.game.story_mut().minds.entry(it.who).or_default()).fields;
        if fields.len() >= MOST_FIELDS && !fields.contains_key(key) {
            return Err(format!("one actor is past the limit of {MOST_FIELDS} fields").into());
        }
        fields.insert(key.to_owned(), field);
    }
    Ok(())
}

fn moved_to(feet: Point, key: &str, value: &Dynamic) -> Outcome<Point> {
    if key == "x" { values::point(value, &int(feet.y)) } else { values::point(&int(feet.x), value) }
}

fn sped_to(old: Vector, key: &str, value: &Dynamic) -> Outcome<Vector> {
    let speed = number(value)?.clamp((-FASTEST).into(), FASTEST.into());
    Ok(if key == "vx" { Vector::new(speed, old.y) } else { Vector::new(old.x, speed) })
}

fn count(value: &Dynamic) -> Outcome<u32> {
    Ok(whole(value, MOST_HEALTH)?.max(0) as u32)
}

/// Returns whether the key is one of the game's.
fn set_on_hero(game: &mut Platformer, key: &str, value: &Dynamic) -> Outcome<bool> {
    match key {
        "x" | "y" => game.hero.teleport(moved_to(game.hero.feet(), key, value)?),
        "vx" | "vy" => game.hero.set_velocity(sped_to(game.hero.velocity(), key, value)?),
        "facing" => game.hero.set_facing(number(value)?.signum()),
        "health" if count(value)? == 0 => game.destroy_later(Target::Hero),
        "health" => game.set_health(count(value)?, game.max_health()),
        "max_health" => game.set_health(game.vitals.health, count(value)?),
        "lives" => game.set_lives(Some(count(value)?.max(1))),
        "attack" => {
            return Err(
                "the hero's attack is set under [hero]; `needs` on its class holds it back".into(),
            );
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn set_on_actor(game: &mut Platformer, id: ActorId, key: &str, value: &Dynamic) -> Outcome<bool> {
    let (slot, old) = (id.slot(), game.actors[id.slot()].clone());
    let Some(mut actor) = game.actor_mut(id) else {
        // One that is beaten or taken keeps only what its script makes up.
        return Ok(of_actor(game, &old, key).is_some() || ["x", "y"].contains(&key));
    };
    match key {
        "x" | "y" => {
            let feet = old.rect().bottom_center();
            actor.teleport(old.body.position() + (moved_to(feet, key, value)? - feet));
        }
        "vx" | "vy" => actor.set_velocity(sped_to(old.velocity, key, value)?),
        "facing" => actor.set_facing(number(value)?.signum()),
        "direction" => {
            let way = one_of(value, "a direction", &DIRECTIONS)?;
            actor.set_facing(way.x);
            if old.stats.movement.is_shot() {
                actor.set_velocity(Vector::from(way).with_length(old.stats.speed));
            }
        }
        "health" if count(value)? == 0 && old.can_be_hurt() => {
            game.destroy_later(Target::Actor(id));
        }
        "solid" if old.solid.is_none() && flag(value)? => {
            game.actors.edit(slot, |actor| actor.stats.is_solid = true);
            game.add_solid(slot, |solid| solid);
        }
        "solid" if old.stats.is_solid && !flag(value)? => {
            game.actors.edit(slot, |actor| actor.stats.is_solid = false);
            game.disembody(slot);
        }
        "solid" => game.set_solid(slot, flag(value)?),
        _ => {
            let Some(stats) = with_stat(game, &old, key, value)? else { return Ok(false) };
            restat(game, &old, stats);
        }
    }
    Ok(true)
}

fn restat(game: &mut Platformer, old: &ActorState, stats: Stats) {
    let (class, tile) = (game.layout.class(old), game.layout.tile);
    game.actors.edit(old.id.slot(), |actor| {
        (actor.stats, actor.reload) = (stats, actor.reload.min(stats.attack_every));
        if stats.movement != old.stats.movement {
            (actor.velocity, actor.mode, actor.timer) = (Vector::ZERO, 0, 0);
            if stats.movement.is_shot() {
                shots::launch(actor, class, None, tile);
            }
        } else if stats.movement.is_shot() && stats.speed != old.stats.speed {
            actor.velocity = actor.velocity.with_length(stats.speed);
        }
    });
    game.actors.enlist(old.id.slot());
}

fn with_stat(
    game: &Platformer,
    actor: &ActorState,
    key: &str,
    value: &Dynamic,
) -> Outcome<Option<Stats>> {
    let (mut stats, tile) = (actor.stats, game.layout.tile);
    let amount = || number(value).map(|it| it.clamp(Fixed::ZERO, PROPERTY_LIMIT.into()));
    let ticks = || amount().map(|seconds| (seconds * TICKS_PER_SECOND).round() as u32);
    let class = || (!value.is_unit()).then(|| class_called(game, &value.to_string())).transpose();
    match key {
        "move" if game.layout.class(actor).spec.moves_itself => {
            return Err(format!(
                "the role {} moves in a way of its own",
                quoted(actor.kind.name())
            )
            .into());
        }
        "move" => stats.movement = one_of(value, "a move", &Move::NAMES)?,
        "speed" => stats.speed = amount()? * tile / TICKS_PER_SECOND,
        "sight" => stats.sight = (amount()? * tile).round(),
        "jump" => stats.jump = (amount()? * tile).round(),
        "health" => stats.health = count(value)?,
        "damage" => stats.damage = count(value)?,
        "team" => stats.team = one_of(value, "a team", &Team::NAMES)?,
        "stompable" => stats.is_stompable = flag(value)?,
        "pierces" => stats.pierces = flag(value)?,
        "attack" => stats.attack = class()?,
        "attack_every" => stats.attack_every = ticks()?.max(1),
        "lasts" if value.is_unit() => stats.lasts = None,
        "lasts" => stats.lasts = Some(ticks()?).filter(|&ticks| ticks > 0),
        "drops" => stats.drops = class()?,
        _ => return Ok(None),
    }
    Ok(Some(stats))
}

fn one_of<T: Copy>(value: &Dynamic, what: &str, choices: &[(&'static str, T)]) -> Outcome<T> {
    let word = value.to_string();
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
    found.map_or_else(|| unknown(&word, what, choices.iter().map(|(name, _)| *name)), |it| Ok(it.1))
}

pub(super) fn class_called(game: &Platformer, name: &str) -> Outcome<u32> {
    let declared = game.layout.level.settings().actors.iter().map(|class| class.name.as_str());
    game.layout
        .class_named(name)
        .map_or_else(|| unknown(name, "a class under [actors]", declared), Ok)
}
