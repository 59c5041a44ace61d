//! Gives objects what they need, give and say, and finds where the doors lead.

use super::Job;
use super::kinds::describe;
use super::objects::{Thing, default_rect};
use super::paths::find;
use crate::encoding::same_name;
use crate::error::{Error, Result, quoted};
use crate::files::Files;
use crate::format::Format;
use crate::map::Link;
use crate::object::{Kind, Object, target_level};
use crate::properties::Value;
use crate::story::{self, Interaction, Scope};
use std::sync::Arc;

/// An object's own property beats its class's. Call it before the two are merged.
pub(super) fn read_interactions(job: Job, things: &mut [Thing], files: &mut Files) -> Result<()> {
    let scope = Scope { vars: &job.settings.vars, names: &job.settings.names() };
    for Thing { object, mark, .. } in things.iter_mut().filter(|_| job.settings.format() >= 2) {
        let class = mark.as_ref().and_then(|mark| job.settings.actor(mark.actor_class.as_ref()?));
        let mut interaction = class.map(|class| class.interaction.clone());
        for (key, _) in story::KEYS {
            let guessed =
                mark.as_ref().filter(|it| it.is_guessed).and_then(|it| it.properties.get(key));
            let Some(value) = object.properties.get(key).filter(|it| !it.is_blank()).or(guessed)
            else {
                continue;
            };
            let file = &job.map.rooms[object.room].file;
            let blame = |cause| {
                Error::new(file, cause)
                    .within(format!("property {}", quoted(key)))
                    .within(describe(object))
            };
            let own: &mut Interaction = Arc::make_mut(interaction.get_or_insert_default());
            match own.set((key, value), scope, &blame, |it| files.find_script(file, it, &blame)) {
                // With no project, the same names may well be meant for another engine.
                Err(error) if job.settings.path.is_none() => files.warn(error),
                result => result?,
            }
        }
        object.interaction = interaction;
        warn_of_slips(job, object, files);
    }
    Ok(())
}

/// Any property is the designer's own, unless it was very likely meant for the engine.
fn warn_of_slips(job: Job, object: &Object, files: &mut Files) {
    const ONLY_IN_FILES: [&str; 6] =
        ["on_spawn", "on_tick", "on_hit", "on_timer", "on_choice", "on_death"];
    let keys = || story::KEYS.iter().map(|(key, _)| *key);
    for (name, _) in
        object.properties.iter().filter(|(name, _)| !keys().any(|key| same_name(key, name)))
    {
        let is_near =
            |key: &&str| name.len() > 3 && strsim::osa_distance(key, &name.to_lowercase()) == 1;
        let fix = match keys().find(is_near) {
            _ if ONLY_IN_FILES.iter().any(|it| same_name(it, name)) => {
                "write this handler in a file, and name that in `script`".to_owned()
            }
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => continue,
        };
        let warning = job.error(format!("the property {} does nothing", quoted(name)));
        files.warn(warning.within(describe(object)).with_fix(fix));
    }
}

/// What has no kind, and yet gives, says or runs a script, is an actor.
pub(super) fn enlist_triggers(job: Job, things: &mut [Thing]) {
    for Thing { object, .. } in things {
        if object.kind.is_none() && object.interaction.as_ref().is_some_and(|it| it.acts()) {
            give_kind(job, object, Kind::Actor);
        }
    }
}

fn give_kind(job: Job, object: &mut Object, kind: Kind) {
    (object.kind, object.path, object.path_loops) = (Some(kind), Vec::new(), false);
    if object.rect.w == 0 && object.rect.h == 0 {
        object.rect = default_rect(kind, object.rect.position(), job.map.tile_size);
        object.is_point = true;
    }
}

pub(super) fn link_doors(job: Job, things: &mut [Thing]) {
    for index in 0..things.len() {
        let (object, is_plain) = (&things[index].object, things[index].mark.is_none());
        let named =
            object.properties.get("door").filter(|it| !it.is_blank() && it.as_bool().is_none());
        let is_exit = object.kind == Some(Kind::Exit);
        let door = match job.settings.format() {
            // Only a reference that already led to that level, so that stored runs hold.
            1 => object.door.clone().filter(|door| {
                is_exit && door.level.as_deref() == target_level(&object.properties, true)
            }),
            _ if is_exit || is_plain && named.is_some() => other_end(job, object, named, things),
            _ => None,
        };
        let object = &mut things[index].object;
        if door.is_some() && !is_exit {
            give_kind(job, object, Kind::Exit);
        }
        object.door = door;
    }
}

fn other_end(job: Job, exit: &Object, named: Option<&Value>, things: &[Thing]) -> Option<Link> {
    let referred = |id: &u32| {
        let other = &things[find(things, *id)?].object;
        let is_opener = matches!(other.kind, Some(Kind::Key | Kind::Switch));
        // Two maps of a Tiled world may each have an object of this id.
        let level = Some(job.map.rooms[other.room].name.clone())
            .filter(|_| job.map.format == Format::World);
        (!is_opener).then(|| Link { level, object: other.uid.clone() })
    };
    match named {
        _ if exit.door.is_some() => exit.door.clone(),
        Some(Value::Object(id)) => referred(id),
        Some(name) => Some(Link { level: None, object: name.to_string().trim().to_owned() }),
        None => exit.targets.iter().find_map(referred),
    }
}
