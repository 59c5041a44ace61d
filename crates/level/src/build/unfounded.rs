//! The second pass's last word, on things whose kinds and links are settled.

use super::Job;
use super::kinds::describe;
use super::objects::{Origin, Thing};
use crate::error::quoted;
use crate::files::Files;
use crate::guess::Guess;
use crate::infer::Evidence;
use crate::object::Kind;
use crate::properties::Value;
use std::collections::BTreeSet;

/// No enemy or lift goes this many tiles a second, so such a number is in pixels.
const FASTEST_TILES: f64 = 20.0;

pub(super) fn review(job: Job, things: &mut [Thing], files: &mut Files) -> Vec<Guess> {
    let has_gate = things.iter().any(|thing| thing.is(Kind::Gate));
    let has_scripts = job.settings.scripts(things.iter().map(|it| &it.object)).next().is_some();
    let mut guesses = BTreeSet::new();
    for Thing { object, mark, origin } in things {
        if mark.as_ref().is_none_or(|mark| mark.evidence >= Evidence::Role)
            || object.interaction.is_some()
        {
            continue;
        }
        let subject = match object.sort() {
            Some(name) => format!("class {}", quoted(name)),
            None => format!("layer {}", quoted(&job.plans[object.layer].info.name)),
        };
        let speed = object.properties.float("speed").filter(|&speed| speed >= FASTEST_TILES);
        match (object.kind, speed) {
            (Some(Kind::Key), _) if !has_gate => {
                object.kind = (*origin != Origin::Tiles).then_some(Kind::Pickup);
                let reading = object.kind.map_or("none", Kind::name);
                guesses.insert((subject, reading, "the level has no gate for a key"));
            }
            (Some(Kind::Enemy | Kind::MovingPlatform), Some(pixels)) => {
                let tiles = Value::Float(pixels / f64::from(job.map.tile_size.h));
                object.properties = object.properties.with("speed", tiles);
                guesses.insert((
                    subject,
                    "its speed is in pixels",
                    "it would be too fast in tiles",
                ));
            }
            (Some(Kind::Switch), _) if object.targets.is_empty() && !has_scripts => {
                let warning = job.error(format!("the switch {} works nothing", describe(object)));
                files.warn(
                    warning.with_fix("refer it to a gate or a platform, or give both the same id"),
                );
            }
            _ => {}
        }
    }
    guesses
        .into_iter()
        .map(|(subject, reading, evidence)| Guess::new(subject, reading, evidence))
        .collect()
}
