//! Warns of properties that the engine reads, and whose values it cannot.

use super::Job;
use super::kinds::describe;
use super::objects::Thing;
use super::pools;
use crate::error::quoted;
use crate::files::Files;
use crate::properties::{Properties, Value};
use crate::unit::{FLAG, Key, Misfit};

pub(super) fn check(job: Job, things: &[Thing], files: &mut Files) {
    for plan in job.plans {
        let place = || format!("layer {}", quoted(&plan.info.name));
        check_each(job, &plan.info.properties, &[("reflects", FLAG)], &place, files);
        if plan.info.roles.iter().copied().any(pools::reflects) {
            check_each(job, &plan.info.properties, pools::KEYS, &place, files);
        }
    }
    for Thing { object, mark, .. } in things {
        let meaning = mark.as_ref().and_then(|mark| mark.hint.meaning());
        let keys = match object.kind {
            Some(kind) => kind.keys(),
            None if meaning.is_some_and(pools::reflects) => pools::KEYS,
            None => continue,
        };
        check_each(job, &object.properties, keys, &|| describe(object), files);
    }
}

fn check_each(
    job: Job,
    properties: &Properties,
    keys: &[Key],
    place: &dyn Fn() -> String,
    files: &mut Files,
) {
    // Editors leave a field that is not filled in like this.
    let is_given = |value: &&Value| **value != Value::None && value.as_text() != Some("");
    for (name, unit) in keys {
        let checked = properties.get(name).filter(is_given).map(|value| unit.check(value));
        if let Some(Err(Misfit { cause, fix })) = checked {
            let warning = job.error(cause).within(format!("property {}", quoted(name)));
            files.warn(warning.within(place()).with_fix(fix));
        }
    }
}
