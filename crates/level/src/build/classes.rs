//! Gives objects the keys of their class under `[actors]`.

use super::Job;
use super::kinds::describe;
use super::misfits::Checker;
use super::objects::Thing;
use crate::encoding::same_name;
use crate::files::Files;
use crate::properties::Properties;

/// An object's own property beats its class's, unless it is empty or cannot be read.
pub(super) fn apply(things: &mut [Thing], checker: &Checker, files: &mut Files) {
    for Thing { object, mark, .. } in things {
        let (Some(mark), Some(kind)) = (mark, object.kind) else { continue };
        let Some(class) = &mark.actor_class else {
            if mark.is_guessed {
                object.properties = object.properties.over(&mark.properties);
            }
            continue;
        };
        let useless =
            checker.check(&object.properties, checker.keys(kind), || describe(object), files);
        let is_useful = |(name, _): &(&str, _)| !useless.iter().any(|key| same_name(key, name));
        let own = object.properties.iter().filter(is_useful);
        let own: Properties = own.map(|(name, value)| (name, value.clone())).collect();
        let inherited = mark.properties.iter().filter(|(name, _)| own.get(name).is_none());
        object.properties =
            inherited.chain(own.iter()).map(|(name, it)| (name, it.clone())).collect();
        object.actor_class = Some(class.clone());
    }
}

/// Warns of an actor that is to follow a path, and has none.
pub(super) fn check_paths(job: Job, things: &[Thing], files: &mut Files) {
    for Thing { object, .. } in things.iter().filter(|it| it.object.actor_class.is_some()) {
        let follows = object.properties.text("move").is_some_and(|it| same_name(it, "path"));
        if follows && object.path.is_empty() {
            let warning = job.error("its move is \"path\" and it has none, so it stays put");
            let fix = "refer it to a polyline, or give it move_x or move_y";
            files.warn(warning.within(describe(object)).with_fix(fix));
        }
    }
}
