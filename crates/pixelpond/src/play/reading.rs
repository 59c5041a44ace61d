//! Tells a designer how the level was read: what was left out, and what an edit has flipped.

use std::collections::BTreeMap;

use crate::level::{Level, printable, quoted};

/// A message lists no more than this.
const MOST_ITEMS: usize = 6;

fn listed(items: Vec<String>) -> Option<String> {
    let more = items.len().checked_sub(MOST_ITEMS).filter(|&more| more > 0);
    let shown =
        items.into_iter().take(MOST_ITEMS).chain(more.map(|more| format!("and {more} more")));
    Some(printable(&shown.collect::<Vec<_>>().join("; "))).filter(|text| !text.is_empty())
}

pub fn left_out(level: &Level) -> Option<String> {
    let list = listed(level.ignored().iter().map(ToString::to_string).collect())?;
    Some(format!("These do nothing: {list}."))
}

/// What `new` is read as that `old` was not, and the other way round.
pub fn flips(old: &Level, new: &Level) -> Option<String> {
    let lacks = |level: &Level, guess: &crate::level::Guess| {
        !level
            .guesses()
            .iter()
            .any(|it| (&it.subject, &it.reading) == (&guess.subject, &guess.reading))
    };
    let made = new.guesses().iter().filter(|it| lacks(old, it));
    let mut items: BTreeMap<_, _> = made.map(|it| (it.subject.clone(), it.to_string())).collect();
    for guess in old.guesses().iter().filter(|it| lacks(new, it)) {
        let gone = || format!("{}: no longer {}", guess.subject, guess.reading);
        items.entry(guess.subject.clone()).or_insert_with(gone);
    }
    // The first pass weighs one layer against another too.
    for layer in new.layers().iter().filter(|_| new.weighs_evidence()) {
        let mut namesakes = old.layers().iter().filter(|it| it.name == layer.name);
        let is_ground =
            |it: &crate::level::LayerInfo| matches!(it.role, crate::level::Meaning::Terrain(_));
        let was_ground = namesakes.clone().any(is_ground);
        if namesakes.clone().next().is_some()
            && (was_ground || is_ground(layer))
            && namesakes.all(|it| it.role != layer.role)
        {
            let subject = format!("layer {}", quoted(&layer.name));
            items
                .entry(subject.clone())
                .or_insert_with(|| format!("{subject}: {} ({})", layer.role, layer.why));
        }
    }
    listed(items.into_values().collect()).map(|list| format!("Now read differently: {list}."))
}
