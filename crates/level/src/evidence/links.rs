//! Links switches to what they work by a shared id, and keys to doors by a shared word.

use super::lexicon;
use super::parts::{Id, thing};
use super::{Review, guessed};
use crate::error::quoted;
use crate::infer::{self, Hint, Mark};
use crate::map::Content;
use crate::object::Kind;
use crate::properties::{Properties, Value};
use std::collections::BTreeMap;

/// One id links no more things than this.
const MOST_TARGETS: usize = 256;

impl Review<'_> {
    /// The values of its properties that are called `id`, `door_id`, `channel` or the like.
    fn ids(&self, id: Id) -> Vec<(usize, String)> {
        let Some(object) = self.object(id) else { return Vec::new() };
        let is_id = |(key, value): &(&str, &Value)| {
            let is_named = |last: String| ["id", "channel", "link", "group"].contains(&&*last);
            matches!(value, Value::Int(_) | Value::Text(_))
                && !value.is_blank()
                && lexicon::words(key).pop().is_some_and(is_named)
        };
        let ids = object.label.properties.iter().filter(is_id);
        ids.map(|(_, value)| (object.room, value.to_string())).collect()
    }

    pub(super) fn link_by_ids(&mut self) {
        let is_unlinked = |id: &Id| {
            let mut properties = self.labels(*id).flat_map(|label| label.properties.iter());
            !properties.any(|(key, value)| {
                matches!(value, Value::Object(_) | Value::List(_)) || key == "opens"
            })
        };
        let switches: Vec<_> = self.of_kind(Kind::Switch).into_iter().filter(is_unlinked).collect();
        let mut bearers = BTreeMap::<_, Vec<_>>::new();
        for id in self.parts().filter(|&id| !switches.is_empty() && self.can_be_worked(id)) {
            self.ids(id).into_iter().for_each(|key| bearers.entry(key).or_default().push(id));
        }
        let mut last_number = self.last_object_id();
        for switch in switches {
            let targets = self.ids(switch).into_iter().filter_map(|key| bearers.get(&key));
            let targets: Vec<_> = targets.flatten().copied().take(MOST_TARGETS).collect();
            let mut numbers = Vec::new();
            for target in targets {
                let evidence = "they have the same id";
                let reading = format!("works {}", self.subject(target));
                self.note(self.subject(switch), &reading, evidence);
                if self.kind(target).is_none() {
                    self.decide(
                        &[target],
                        self.subject(target),
                        Some(thing(Kind::Gate)),
                        "a switch has its id",
                    );
                }
                let Some(object) = self.object_mut(target) else { continue };
                if object.id == 0 {
                    last_number = last_number.saturating_add(1);
                    object.id = last_number;
                }
                numbers.push(Value::Object(object.id));
            }
            if let Some(object) = self.object_mut(switch).filter(|_| !numbers.is_empty()) {
                object.label.properties =
                    object.label.properties.with("opens", Value::List(numbers));
            }
        }
    }

    fn can_be_worked(&self, id: Id) -> bool {
        match self.hint(id) {
            Some(Hint::Door) => true,
            Some(hint) if hint.blocks() => !self.is_stated(id),
            Some(hint) => matches!(
                hint.kind(),
                Some(Kind::Gate | Kind::MovingPlatform | Kind::Laser | Kind::RocketPad)
            ),
            None => false,
        }
    }

    fn last_object_id(&self) -> u32 {
        let parts = self.map.layers.iter().flat_map(|layer| &layer.parts);
        let ids = parts.filter_map(|part| match &part.content {
            Content::Objects(objects) => objects.iter().map(|object| object.id).max(),
            _ => None,
        });
        ids.max().unwrap_or(0)
    }

    /// The one word of its name that is not for what it is, as `red` in `keys_red`.
    fn epithet(&self, id: Id) -> Option<String> {
        let has_own =
            self.labels(id).any(|label| !crate::object::channel(&label.properties).is_empty());
        let mut words = lexicon::words(self.own_name(id).unwrap_or(self.layer_name(id.layer)));
        words.retain(|word| infer::read_name(word).is_none());
        words.pop().filter(|_| words.is_empty() && !has_own && !self.is_stated(id))
    }

    pub(super) fn pair_by_names(&mut self) {
        let by_epithet = |parts: Vec<Id>| {
            let mut sorted = BTreeMap::<_, Vec<_>>::new();
            for (id, word) in parts.into_iter().filter_map(|id| Some((id, self.epithet(id)?))) {
                sorted.entry(word).or_default().push(id);
            }
            sorted
        };
        let is_door =
            |id: &Id| self.hint(*id) == Some(Hint::Door) || self.kind(*id) == Some(Kind::Gate);
        let (keys, doors) = (
            by_epithet(self.of_kind(Kind::Key)),
            by_epithet(self.parts().filter(is_door).collect()),
        );
        for (word, keys) in keys {
            let Some(doors) = doors.get(&word) else { continue };
            let evidence = format!("a key and a door share the word {}", quoted(&word));
            let properties = Properties::from_iter([("color", Value::Text(word))]);
            for (parts, kind) in [(&keys, Kind::Key), (doors, Kind::Gate)] {
                self.put(
                    parts,
                    Some(Mark {
                        properties: properties.clone(),
                        ..guessed(thing(kind), &evidence)
                    }),
                );
            }
            let subject = self
                .own_name(doors[0])
                .map_or(self.layer_subject(doors[0].layer), |_| self.subject(doors[0]));
            self.note(subject, Kind::Gate.name(), &evidence);
        }
    }
}
