//! What the keys of a level are like, worked out once for all its keys and gates.

use std::collections::BTreeMap;

use pixelpond_level::{Kind, Level, Properties, Value, same_name};

/// Each colour that has art, and then other names that it stands for.
const COLORS: [&[&str]; 4] = [
    &["gold", "yellow", "orange"],
    &["blue", "cyan", "silver"],
    &["green", "lime"],
    &["pink", "red", "purple", "magenta"],
];

fn is_named(color: &Value, names: &[&str]) -> bool {
    color
        .as_text()
        .is_some_and(|color| names.iter().any(|it| it.eq_ignore_ascii_case(color.trim())))
}

pub(crate) struct KeyRing<'a> {
    /// The first key of all, and of each channel. That of a plain key is empty.
    first: Option<&'a Properties>,
    by_channel: BTreeMap<String, &'a Properties>,
    /// The place of each colour that has no art, in the order of the keys.
    strange: BTreeMap<String, usize>,
    /// The colours with art that no key asks for.
    free: Vec<&'static str>,
}

impl<'a> KeyRing<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (mut by_channel, mut strange) = (BTreeMap::new(), BTreeMap::new());
        all(level)
            .for_each(|(properties, channel)| _ = by_channel.entry(channel).or_insert(properties));
        let used = || level.objects_of(Kind::Key).filter_map(|key| color(&key.properties));
        for color in used().filter(|it| with_art(it).is_none()) {
            let count = strange.len();
            strange.entry(spelling(color)).or_insert(count);
        }
        let free = COLORS
            .iter()
            .filter(|names| !used().any(|it| is_named(it, names)))
            .map(|names| names[0])
            .collect();
        Self { first: all(level).next().map(|it| it.0), by_channel, strange, free }
    }

    /// The key that a gate of this channel would rather have, if any fits it.
    pub fn best_for(&self, gate: Option<&str>) -> Option<&'a Properties> {
        let of = |channel: &str| self.by_channel.get(channel).copied();
        gate.map_or_else(|| of("").or(self.first), |gate| of(gate).or_else(|| of("")))
    }

    /// What a key or a gate calls its colour, and one that has art. Names with none share out the
    /// colours that are free.
    pub fn tags(&self, properties: &Properties) -> (Option<String>, &'static str) {
        let Some(color) = color(properties) else { return (None, COLORS[0][0]) };
        let shared_out = || {
            let place = self.strange.get(&spelling(color)).copied().unwrap_or(0);
            self.free.get(place).copied().unwrap_or(COLORS[place % COLORS.len()][0])
        };
        (color.as_text().map(str::to_owned), with_art(color).unwrap_or_else(shared_out))
    }
}

fn with_art(color: &Value) -> Option<&'static str> {
    COLORS.iter().find(|names| is_named(color, names)).map(|names| names[0])
}

fn spelling(color: &Value) -> String {
    color.to_string().trim().to_ascii_lowercase()
}

/// The properties and the channel of each key that the level has, or that something may drop.
fn all(level: &Level) -> impl Iterator<Item = (&Properties, String)> {
    let classes = level.settings().actors.iter();
    let placed = level.objects_of(Kind::Key).map(|key| (&key.properties, key.channel()));
    let declared =
        classes.clone().filter(|it| it.role == Kind::Key).map(|it| (&it.properties, it.channel()));
    let drops_plain_key =
        |it: &&Properties| it.text("drops").is_some_and(|name| same_name(name, "key"));
    let objects = level.objects().iter().filter(|_| level.settings().format() >= 2);
    let carriers = classes.map(|it| &it.properties).chain(objects.map(|it| &it.properties));
    let carriers = carriers.filter(drops_plain_key).map(|it| (it, String::new()));
    placed.chain(declared).chain(carriers)
}

/// The value behind `Object::channel`.
fn color(properties: &Properties) -> Option<&Value> {
    let values = ["key", "color", "colour"].into_iter().filter_map(|name| properties.get(name));
    let mut named =
        values.filter(|it| !matches!(it, Value::None | Value::Bool(_) | Value::Object(_)));
    named.find(|value| !is_named(value, &[""]))
}
