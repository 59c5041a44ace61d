//! Warns of properties that the engine reads, and whose values it cannot.

use super::Job;
use super::kinds::describe;
use super::objects::Thing;
use crate::error::quoted;
use crate::files::Files;
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::properties::{Properties, Value};
use crate::scenery::pools;
use crate::settings::ACTOR_KEYS;
use crate::unit::{FLAG, Key, Misfit, Names, Unit};

pub(super) struct Checker<'a> {
    job: Job<'a>,
    names: Names<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self { job, names: job.settings.names() }
    }

    /// Checks all but the objects of a class under `[actors]`, which have had their turn.
    pub fn check_level(&self, things: &[Thing], files: &mut Files) {
        for plan in self.job.plans {
            let place = || format!("layer {}", quoted(&plan.info.name));
            let keys = plan.info.roles.iter().flat_map(|&meaning| self.ground_keys(meaning));
            self.check(&plan.info.properties, keys.chain(&[("reflects", FLAG)]), place, files);
            for (&tile, mark) in &plan.tiles {
                let keys = mark.hint.meaning().filter(|_| self.is_format_2());
                let keys = keys.into_iter().flat_map(Meaning::ground_keys);
                let place = || format!("a tile on {}", place());
                self.check(&self.job.map.tiles[tile].label.properties, keys, place, files);
            }
        }
        for Thing { object, mark, .. } in things.iter().filter(|it| it.object.actor_class.is_none())
        {
            let (properties, place) = (&object.properties, || describe(object));
            if object.kind.is_none() && self.is_format_2() {
                self.check(properties, [("light", Unit::Light)].iter(), place, files);
            }
            match (object.kind, mark.as_ref().and_then(|mark| mark.hint.meaning())) {
                (Some(kind), _) => self.check(properties, self.keys(kind), place, files),
                (None, Some(ground)) => {
                    self.check(properties, self.ground_keys(ground), place, files)
                }
                (None, None) => continue,
            };
        }
    }

    /// Warns of an actor's key on a ready-made thing that has no use for it.
    pub fn check_roles(&self, things: &[Thing], files: &mut Files) {
        for Thing { object, .. } in things.iter().filter(|_| self.is_format_2()) {
            for (key, _) in ACTOR_KEYS {
                let value = object.properties.get(key).filter(|it| !it.to_string().is_empty());
                if let Some(cause) =
                    object.kind.zip(value).and_then(|(kind, it)| kind.objection_to(key, it))
                {
                    let warning = self.job.error(cause).within(format!("property {}", quoted(key)));
                    let fix =
                        "remove it, or give the object a class under [actors] that has no role";
                    files.warn(warning.within(describe(object)).with_fix(fix));
                }
            }
        }
    }

    pub fn keys(&self, kind: Kind) -> impl Iterator<Item = &'static Key> + use<> {
        kind.keys().iter().chain(if self.is_format_2() { ACTOR_KEYS } else { &[] })
    }

    fn ground_keys(&self, meaning: Meaning) -> impl Iterator<Item = &'static Key> + use<> {
        let look = if pools::reflects(meaning) { pools::KEYS } else { &[] };
        look.iter().chain(if self.is_format_2() { meaning.ground_keys() } else { &[] })
    }

    fn is_format_2(&self) -> bool {
        self.job.settings.format() >= 2
    }

    /// Returns the keys that `properties` has and that cannot be used.
    pub fn check<'k>(
        &self,
        properties: &Properties,
        keys: impl Iterator<Item = &'k Key>,
        place: impl Fn() -> String,
        files: &mut Files,
    ) -> Vec<&'static str> {
        let mut useless = Vec::new();
        for &(name, unit) in keys.filter(|_| !properties.is_empty()) {
            let Some(value) = properties.get(name) else { continue };
            // Editors leave a field that is not filled in like this.
            if *value == Value::None || value.as_text() == Some("") {
                useless.push(name);
            } else if let Err(Misfit { cause, fix }) = unit.check(value, &self.names) {
                let warning = self.job.error(cause).within(format!("property {}", quoted(name)));
                files.warn(warning.within(place()).with_fix(fix));
                useless.push(name);
            }
        }
        useless
    }
}
