//! What a script can do to the game.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use pixelpond_geom::{Fixed, Point, Rect, Size, TICKS_PER_SECOND, Vector};
use pixelpond_level::story::Page;
use pixelpond_level::{Kind, nearest, same_name};
use pixelpond_physics::Role;
use pixelpond_rules::Event;
use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::host::{self, Host};
use super::properties::{body, class_called, placed_as};
use super::values::{self, Outcome, Someone, number, point, unknown, whole};
use crate::game::story::Timer;
use crate::game::{Place, disc};
use crate::pool::Target;
use crate::units::PROPERTY_LIMIT;

const MOST_TIMERS: usize = 64;
const MOST_PAGES: usize = 256;
/// In pixels: of a ray, of one move, and of the radius that is dug.
const LONGEST: i32 = 4096;
const WIDEST_HOLE: i32 = 256;

/// How each is called.
const USAGE: [&str; 36] = [
    "create(class, x, y)",
    "find(name)",
    "find_all(name)",
    "remove(actor)",
    "move_by(actor, dx, dy)",
    "hurt(actor, damage)",
    "open(gate)",
    "shut(gate)",
    "distance(a, b)",
    "sees(a, b)",
    "is_solid(x, y)",
    "terrain(x, y)",
    "ray(x1, y1, x2, y2)",
    "dig(x, y, radius)",
    "after(seconds, name)",
    "cancel(name)",
    "time()",
    "say(text)",
    "ask(text, choices)",
    "sound(name)",
    "music(name)",
    "shake(pixels)",
    "travel(level, door)",
    "teleport(door)",
    "win()",
    "save()",
    "tune(field, value)",
    "pickups_left()",
    "random(low, high)",
    "chance(odds)",
    "sin(degrees)",
    "cos(degrees)",
    "angle(x, y)",
    "sqrt(x)",
    "round(x)",
    "floor(x)",
];

/// What to write in place of a call that fits no function, such as `creat (string)`.
pub(super) fn advice(call: &str) -> Option<String> {
    let name_of = |call: &'_ str| call.split([' ', '(']).next().unwrap_or_default().to_owned();
    let names = USAGE.map(name_of);
    let name = name_of(call);
    let near = names
        .iter()
        .find(|it| **it == name)
        .map(String::as_str)
        .or(nearest(&name, names.iter().map(String::as_str)))?;
    names.iter().position(|it| it == near).map(|index| format!("write {}", USAGE[index]))
}

/// Registers methods of the host under their own names.
macro_rules! register {
    ($engine:ident: $($name:ident($($argument:ident: $kind:ty),*)),* $(,)?) => {
        $($engine.register_fn(stringify!($name), |$($argument: $kind),*| host::with(|host| host.$name($(&$argument),*)));)*
    };
}

pub(super) fn register(engine: &mut Engine) {
    type Text = ImmutableString;
    register!(engine:
        create(class: Text, x: Dynamic, y: Dynamic),
        find(name: Text),
        find_all(name: Text),
        remove(actor: Someone),
        move_by(actor: Someone, dx: Dynamic, dy: Dynamic),
        hurt(actor: Someone, damage: Dynamic),
        open(gate: Someone),
        shut(gate: Someone),
        distance(a: Someone, b: Someone),
        sees(a: Someone, b: Someone),
        is_solid(x: Dynamic, y: Dynamic),
        terrain(x: Dynamic, y: Dynamic),
        ray(x1: Dynamic, y1: Dynamic, x2: Dynamic, y2: Dynamic),
        dig(x: Dynamic, y: Dynamic, radius: Dynamic),
        after(seconds: Dynamic, name: Text),
        cancel(name: Text),
        ask(text: Dynamic, choices: Array),
        sound(name: Text),
        music(name: Text),
        shake(pixels: Dynamic),
        tune(field: Text, value: Dynamic),
    );
    let travel = |level: Option<&str>, door: Option<&str>| {
        host::with(|host| host.game.travel(level, door, &mut host.events))
    };
    engine
        .register_fn("say", |text: Dynamic| host::with(|host| host.ask(&text, &[])))
        .register_fn("music", || host::with(|host| host.game.set_music(None)))
        .register_fn("travel", move |level: &str| travel(Some(level), None))
        .register_fn("travel", move |level: &str, door: &str| travel(Some(level), Some(door)))
        .register_fn("teleport", move |door: &str| travel(None, Some(door)))
        .register_fn("win", || host::with(|host| host.game.win(&mut host.events)))
        .register_fn("save", || {
            host::with(|host| host.events.push(Event::new(Event::SAVE, host.here())))
        })
        .register_fn("time", || {
            host::with(|host| f64::from(host.game.tick) / f64::from(TICKS_PER_SECOND))
        })
        .register_fn("pickups_left", || host::with(|host| i64::from(host.game.pickups_left())));
}

impl Host {
    fn create(&mut self, class: &str, x: &Dynamic, y: &Dynamic) -> Outcome<Dynamic> {
        let (class, feet, this) = (class_called(&self.game, class)?, point(x, y)?, self.this);
        let slot = self.game.with_turn(&mut self.events, &mut (), |turn| {
            turn.spawn_for(this, class, Place::Feet(feet))
        });
        Ok(Someone::or_nothing(slot.map(|slot| Target::Actor(self.game.actors[slot].id))))
    }

    /// Those in this one's own room come first, since joined levels may use the same names.
    fn called(&self, name: &str) -> Vec<Dynamic> {
        let actors = self.game.actors().filter(|it| !self.removed.contains(&it.id()));
        let mut actors: Vec<_> = actors
            .filter(|it| it.is(name) || it.object().is_some_and(|it| same_name(&it.name, name)))
            .collect();
        actors.sort_by_key(|it| self.is_in_another_room(it.rect()));
        actors.iter().map(|actor| Someone::or_nothing(Some(Target::Actor(actor.id())))).collect()
    }

    fn is_in_another_room(&self, rect: Rect) -> bool {
        let level = &self.game.layout.level;
        level.rooms().len() > 1
            && level.room_at(self.here()).is_some_and(|room| !room.bounds.contains(rect.center()))
    }

    fn find(&self, name: &str) -> Dynamic {
        let objects = self.game.layout.level.objects().iter();
        let markers = objects.filter(|it| it.kind().is_none() && same_name(&it.name, name));
        let marker = || {
            Some(placed_as(
                &self.game,
                markers.min_by_key(|it| self.is_in_another_room(it.rect))?.id,
            ))
        };
        self.called(name).into_iter().next().or_else(marker).unwrap_or(Dynamic::UNIT)
    }

    fn find_all(&self, name: &str) -> Array {
        self.called(name)
    }

    fn remove(&mut self, actor: &Someone) -> Outcome<()> {
        self.removed.push(actor.who.actor().ok_or("the hero cannot be removed")?);
        Ok(())
    }

    /// Returns whether it went the whole way.
    fn move_by(&mut self, actor: &Someone, dx: &Dynamic, dy: &Dynamic) -> Outcome<bool> {
        let [dx, dy] =
            [number(dx)?, number(dy)?].map(|it| it.clamp((-LONGEST).into(), LONGEST.into()));
        let (game, way) = (&mut self.game, Vector::new(dx, dy));
        let contacts = match actor.who.actor() {
            Some(id) if game.actor(id).is_none() => return Ok(false),
            Some(id) => game.with_turn(&mut self.events, &mut (), |turn| {
                turn.with_solid(id.slot(), |turn| {
                    turn.game.actor_mut(id).map(|mut it| it.move_by(way))
                })
            }),
            None => {
                let mut body = game.hero.body().clone();
                let contacts = body.move_by(game.world.all(), way);
                game.hero.teleport(body.rect().bottom_center());
                Some(contacts)
            }
        };
        Ok(contacts.is_some_and(|it| it.wall.or(it.ceiling).is_none() && !it.hit_floor))
    }

    fn hurt(&mut self, actor: &Someone, damage: &Dynamic) -> Outcome<()> {
        self.game.hurt(actor.who, whole(damage, 1_000_000)?.max(0) as u32, self.here());
        Ok(())
    }

    fn open(&mut self, gate: &Someone) -> Outcome<()> {
        self.set_gate(gate, true)
    }

    fn shut(&mut self, gate: &Someone) -> Outcome<()> {
        self.set_gate(gate, false)
    }

    fn set_gate(&mut self, gate: &Someone, is_open: bool) -> Outcome<()> {
        let actor = gate
            .who
            .actor()
            .and_then(|id| self.game.actor(id))
            .filter(|it| it.kind() == Kind::Gate);
        let id = actor.ok_or("only a gate can be opened or shut")?.id();
        let class = self.game.layout.class(&self.game.actors[id.slot()]);
        let has_needs = class.interaction.as_ref().is_some_and(|it| it.needs.is_some());
        if !is_open && has_needs && class.channel.is_none() && self.game.allows(class) {
            return Err("this gate's `needs` hold, so it would open again at once".into());
        }
        self.game.with_turn(&mut self.events, &mut (), |turn| turn.set_gate(id.slot(), is_open));
        Ok(())
    }

    fn distance(&self, a: &Someone, b: &Someone) -> Outcome<f64> {
        Ok(Vector::from(body(&self.game, a)?.center() - body(&self.game, b)?.center())
            .length()
            .to_f64())
    }

    fn sees(&self, a: &Someone, b: &Someone) -> Outcome<bool> {
        let (from, to) = (body(&self.game, a)?.center(), body(&self.game, b)?.center());
        Ok(within_reach(from, to) == to && self.game.world.has_line_of_sight(from, to))
    }

    fn is_solid(&self, x: &Dynamic, y: &Dynamic) -> Outcome<bool> {
        Ok(self.game.world.is_solid(Rect::at(point(x, y)?, Size::new(1, 1))))
    }

    fn terrain(&self, x: &Dynamic, y: &Dynamic) -> Outcome<String> {
        let roles = self.game.world.terrain.roles_at(point(x, y)?);
        Ok(Role::ALL
            .iter()
            .find(|role| roles.contains(**role))
            .map_or("empty", |role| role.name())
            .to_owned())
    }

    fn ray(&self, x1: &Dynamic, y1: &Dynamic, x2: &Dynamic, y2: &Dynamic) -> Outcome<Dynamic> {
        let from = point(x1, y1)?;
        let hit = self.game.world.cast_ray(from, within_reach(from, point(x2, y2)?));
        Ok(hit.map_or(Dynamic::UNIT, |at| {
            let mut found = values::of_point(at);
            found.insert("distance".into(), Vector::from(at - from).length().to_f64().into());
            found.into()
        }))
    }

    /// Returns how many pixels have gone.
    fn dig(&mut self, x: &Dynamic, y: &Dynamic, radius: &Dynamic) -> Outcome<i64> {
        let (at, radius) = (point(x, y)?, whole(radius, WIDEST_HOLE)?.max(1));
        let hole = disc(Size::new(2 * radius, 2 * radius));
        let dug = hole
            .map_or(0, |hole| self.game.world.terrain.dig(hole.at(at.x - radius, at.y - radius)));
        self.events.extend((dug > 0).then(|| Event::new(Event::DIG, at)));
        Ok(dug.cast_signed())
    }

    fn after(&mut self, seconds: &Dynamic, name: &str) -> Outcome<()> {
        let ticks =
            (number(seconds)?.clamp(Fixed::ZERO, PROPERTY_LIMIT.into()) * TICKS_PER_SECOND).round();
        let timer = Timer {
            owner: self.this,
            due: self.game.tick.saturating_add(ticks.max(1) as u32),
            name: name.into(),
        };
        if self.game.story().timers.iter().filter(|it| it.owner == self.this).count() >= MOST_TIMERS
        {
            return Err(format!("one actor is past the limit of {MOST_TIMERS} timers").into());
        }
        self.game.story_mut().timers.push(timer);
        Ok(())
    }

    fn cancel(&mut self, name: &str) {
        self.game
            .story_mut()
            .timers
            .retain(|timer| timer.owner != self.this || *timer.name != *name);
    }

    fn ask(&mut self, text: &Dynamic, choices: &[Dynamic]) -> Outcome<()> {
        if self.game.pages_left() >= MOST_PAGES || choices.len() > Page::MOST_CHOICES {
            return Err(format!(
                "a talk is past the limit of {MOST_PAGES} pages, or {} choices on one",
                Page::MOST_CHOICES
            )
            .into());
        }
        let choices: Vec<_> = choices.iter().map(Dynamic::to_string).collect();
        self.game.add_page(
            Some(self.this),
            &text.to_string(),
            &Vec::from_iter(choices.iter().map(String::as_str)),
        );
        Ok(())
    }

    fn own_sounds(&self) -> impl Iterator<Item = &str> + Clone {
        self.game.layout.level.settings().sound_names()
    }

    fn sound(&mut self, name: &str) -> Outcome<()> {
        // The play loop would count a death.
        let ready_made = Event::NAMES.iter().copied().filter(|&it| it != Event::DIE);
        let known = self.own_sounds().chain(ready_made.map(|it| -> &str { it }));
        let name = known
            .clone()
            .find(|it| same_name(it, name))
            .map_or_else(|| unknown(name, "under [sounds]", known), Ok)?;
        let event = Event::new(for_good(name), self.here());
        self.events.extend((!self.events.contains(&event)).then_some(event));
        Ok(())
    }

    fn music(&mut self, name: &str) -> Outcome<()> {
        if !name.is_empty() && !self.own_sounds().any(|it| same_name(it, name)) {
            return unknown(name, "under [sounds]", self.own_sounds());
        }
        self.game.set_music(Some(name));
        Ok(())
    }

    fn shake(&mut self, pixels: &Dynamic) -> Outcome<()> {
        let strength = Point::new(whole(pixels, 64)?.abs(), 0);
        self.events.push(Event::new(Event::SHAKE, self.here()).moving(strength.into()));
        Ok(())
    }

    fn tune(&mut self, field: &str, value: &Dynamic) -> Outcome<()> {
        self.game.gain_tuning(field, &value.to_string()).map_err(|error| error.to_string().into())
    }
}

/// `to`, or the point on the way there that is as far as a ray goes.
fn within_reach(from: Point, to: Point) -> Point {
    let way = Vector::from(to - from);
    if way.length() > LONGEST.into() { from + way.with_length(LONGEST.into()).round() } else { to }
}

/// An event's name lives as long as the program. There are only as many as `[sounds]` has keys.
fn for_good(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name).copied().unwrap_or_else(|| Box::leak(name.into()));
    names.insert(kept);
    kept
}
