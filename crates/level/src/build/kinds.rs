//! Settles the kinds that depend on the rest of the level: which start, which exits, which gates.
//!
//! A loose name must not become a wall or end the level, so a guess that nothing bears out is
//! dropped.

use super::Job;
use super::objects::Thing;
use super::paths::find;
use crate::encoding::same_name;
use crate::error::quoted;
use crate::files::Files;
use crate::infer::{Evidence, Hint};
use crate::object::{Kind, Object};
use crate::properties::Value;
use crate::room::Room;
use crate::settings::ActorClass;
use pixelpond_geom::{Point, Rect, Size};
use std::collections::BTreeSet;

impl Thing {
    pub(super) fn is(&self, kind: Kind) -> bool {
        self.object.kind == Some(kind)
    }

    fn is_hinted(&self, hint: Hint) -> bool {
        self.mark.as_ref().is_some_and(|mark| mark.hint == hint)
    }

    fn has_needs(&self) -> bool {
        self.object.interaction.as_ref().is_some_and(|it| it.needs.is_some())
    }

    /// Whether a `role` or the settings say what it is.
    fn is_stated(&self) -> bool {
        self.mark.as_ref().is_some_and(|mark| mark.evidence >= Evidence::Role)
    }
}

pub(super) fn settle(job: Job, things: &mut [Thing], starts_in_room: bool, files: &mut Files) {
    choose_start(job, things, starts_in_room, files);
    settle_doors(job, things, files);
    things.iter_mut().filter(|thing| thing.is(Kind::Switch)).for_each(hold_if_plate);
    let is_sure =
        |t: &Thing| t.is(Kind::Exit) && !t.is_hinted(Hint::Door) && !t.is_hinted(Hint::Finish);
    // A door ends no level, so it is no rival to what does.
    let endings = || things.iter().filter(|t| t.object.door.is_none() || job.settings.format() < 2);
    let has_sure_exit = endings().any(is_sure);
    let has_door_exit = endings().any(|t| t.is(Kind::Exit) && t.is_hinted(Hint::Door));
    for thing in things.iter_mut().filter(|thing| !thing.is_stated()) {
        let (object, is_door) = (&thing.object, thing.is_hinted(Hint::Door));
        let is_unfounded = match object.kind {
            Some(Kind::Exit) if object.leads_on() || is_sure(thing) => false,
            // A portal that points at another object is a teleporter.
            Some(Kind::Exit) if has_sure_exit || !object.targets.is_empty() => true,
            Some(Kind::Exit) if is_door => job.map.rooms.len() > 1,
            Some(Kind::Exit) => has_door_exit && object.picture.is_some(),
            Some(Kind::Sign) => object.text().is_none(),
            _ => false,
        };
        if is_unfounded {
            thing.object.kind = (is_door && thing.has_needs()).then_some(Kind::Gate);
        }
    }
    make_side_doors_wait(job, things);
}

/// A door to another level is walked past where the way also leads elsewhere, so it waits for up.
fn make_side_doors_wait(job: Job, things: &mut [Thing]) {
    let exits = things.iter().filter(|thing| thing.is(Kind::Exit));
    let ways: BTreeSet<_> = exits.map(|exit| exit.object.target_level()).collect();
    if ways.len() < 2 && job.map.rooms.len() < 2 {
        return;
    }
    let is_door = |t: &&mut Thing| t.is(Kind::Exit) && t.is_hinted(Hint::Door);
    for Thing { object, .. } in things.iter_mut().filter(is_door) {
        // One in the level's edge cannot be walked past.
        let is_inside = |room: &Room| room.bounds.contains_rect(object.rect.grown(1, 1));
        if object.target_level().is_some()
            && (object.door.is_none() || job.settings.format() < 2)
            && object.properties.bool("press_up").is_none()
            && job.map.rooms.iter().any(is_inside)
        {
            object.properties = object.properties.with("press_up", Value::Bool(true));
        }
    }
}

/// A switch that is called a plate acts only while it is pressed, unless it says otherwise.
fn hold_if_plate(Thing { object, .. }: &mut Thing) {
    let is_plate = [&object.name, &object.class].iter().any(|n| n.to_lowercase().contains("plate"));
    if is_plate && object.properties.bool("hold").is_none() {
        object.properties = object.properties.with("hold", Value::Bool(true));
    }
}

fn choose_start(job: Job, things: &mut [Thing], starts_in_room: bool, files: &mut Files) {
    let room = job.map.rooms[job.map.room].bounds;
    let rank = |thing: &Thing| {
        let is_here = room.contains(thing.object.rect.center());
        let may_be =
            thing.is(Kind::Start) && (is_here || !starts_in_room || job.map.rooms.len() == 1);
        thing.mark.as_ref().filter(|_| may_be).map(|mark| (mark.start_rank(), is_here))
    };
    let best = things.iter().filter_map(rank).max();
    let equals: Vec<_> =
        things.iter().filter(|t| best.is_some() && rank(t) == best).map(|t| t.object.id).collect();
    for thing in things.iter_mut().filter(|thing| thing.is(Kind::Start)) {
        if equals.first() != Some(&thing.object.id) {
            thing.object.kind = None;
        } else if equals.len() > 1 {
            let cause = format!(
                "{} starts are marked, so {} is used",
                equals.len(),
                describe(&thing.object)
            );
            files.warn(job.error(cause).with_fix("keep one, or give it the property role = start"));
        }
    }
}

fn settle_doors(job: Job, things: &mut [Thing], files: &mut Files) {
    pair_keys(things);
    let of_kind =
        |kind| things.iter().filter(move |thing| thing.is(kind)).map(|thing| &thing.object);
    let switched: BTreeSet<u32> =
        of_kind(Kind::Switch).flat_map(|s| s.targets.iter().copied()).collect();
    // A key may also be dropped.
    let key_classes = job.settings.actors.iter().filter(|class| class.role == Kind::Key);
    let objects =
        things.iter().map(|it| &it.object.properties).filter(|_| job.settings.format() >= 2);
    let mut carriers = job.settings.actors.iter().map(|class| &class.properties).chain(objects);
    let has_plain_key =
        carriers.any(|it| it.text("drops").is_some_and(|name| same_name(name, "key")));
    let channels: BTreeSet<String> = of_kind(Kind::Key)
        .map(Object::channel)
        .chain(key_classes.map(ActorClass::channel))
        .chain(has_plain_key.then(String::new))
        .collect();
    let has_scripted_gates = job
        .settings
        .scripts(things.iter().map(|it| &it.object))
        .any(|script| script.calls("open").chain(script.calls("shut")).next().is_some());
    for thing in things
        .iter_mut()
        .filter(|t| t.is(Kind::Gate) || (t.is(Kind::Exit) && t.is_hinted(Hint::Door)))
    {
        let object = &thing.object;
        let (is_switched, locked) =
            (switched.contains(&object.id), object.properties.bool("locked"));
        let wants_key = object
            .properties
            .get("key")
            .is_some_and(|key| key.as_bool() != Some(false) && !key.to_string().is_empty());
        let is_gate = thing.is(Kind::Gate) || is_switched || wants_key || locked == Some(true);
        let opens = is_switched
            || has_scripted_gates
            || thing.has_needs()
            || channels.contains(&object.channel());
        thing.object.kind = match object.kind {
            Some(Kind::Exit) if object.leads_on() => continue,
            Some(Kind::Exit) if !is_gate && locked.is_none() => continue,
            _ if is_gate && (opens || thing.is_stated()) => Some(Kind::Gate),
            _ if is_gate => {
                let cause =
                    format!("no key or switch opens {}, so it is left open", describe(object));
                files.warn(
                    job.error(cause).with_fix("add one, or give it the property role = gate"),
                );
                None
            }
            _ => None,
        };
    }
}

/// A key and a door that are linked by a reference get a channel of their own.
fn pair_keys(things: &mut [Thing]) {
    for index in 0..things.len() {
        for id in things[index].object.targets.clone() {
            let Some(other) = find(things, id) else { continue };
            let (key, door) =
                if things[index].is(Kind::Key) { (index, other) } else { (other, index) };
            if !things[key].is(Kind::Key)
                || !(things[door].is(Kind::Gate) || things[door].is_hinted(Hint::Door))
            {
                continue;
            }
            let own = Some(things[key].object.channel()).filter(|channel| !channel.is_empty());
            let channel =
                Value::Text(own.unwrap_or_else(|| format!("key {}", things[key].object.id)));
            for object in [key, door] {
                let properties = &mut things[object].object.properties;
                *properties = properties.with("key", channel.clone());
            }
        }
    }
}

/// The door that the hero comes in by is no exit, and must not end the level on its first tick.
pub(super) fn clear_the_start(
    job: Job,
    things: &mut [Thing],
    spawn: Point,
    hero: Size,
    files: &mut Files,
) {
    let hero = Rect::standing_on(spawn, hero);
    for thing in things.iter_mut().filter(|thing| thing.is(Kind::Exit) && !thing.is_stated()) {
        let is_door = thing.object.door.is_some() && job.settings.format() >= 2;
        if thing.object.rect.overlaps(hero) && !is_door {
            thing.object.kind = None;
            let cause =
                format!("{} is where the hero starts, so it is no exit", describe(&thing.object));
            files.warn(job.error(cause).with_fix("move it, or give it the property role = none"));
        }
    }
}

pub(crate) fn describe(object: &Object) -> String {
    let name = if object.name.is_empty() { &object.class } else { &object.name };
    let name = if name.is_empty() { "the object".to_owned() } else { quoted(name) };
    format!("{name} at {},{}", object.rect.x, object.rect.y)
}
