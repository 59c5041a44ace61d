//! Gives keys and gates, whatever the level calls their colours, one of the four that have art.

use pixelpond_level::{Kind, Value};

use super::Painter;
use crate::Look;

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

fn is_same(a: &Value, b: &Value) -> bool {
    a == b || b.as_text().is_some_and(|b| is_named(a, &[b.trim()]))
}

impl<'a> Painter<'a> {
    /// The look of `piece`, tagged with the colour of `colored`.
    pub(super) fn key_look(&self, name: &'static str, piece: usize, colored: usize) -> Look<'a> {
        let (look, color) = (self.look(name, piece), self.color(colored));
        match color.and_then(Value::as_text) {
            Some(own) if !self.stage.is_default(look) => look.tag(own),
            _ => look.tag(color.map_or(COLORS[0][0], |color| self.nearest(color))),
        }
    }

    /// The value behind `Object::channel`, which would allocate.
    pub(super) fn color(&self, piece: usize) -> Option<&'a Value> {
        let properties = &self.layout.object(piece).properties;
        let values = ["key", "color", "colour"].into_iter().filter_map(|name| properties.get(name));
        let mut named =
            values.filter(|it| !matches!(it, Value::None | Value::Bool(_) | Value::Object(_)));
        named.find(|value| !is_named(value, &[""]))
    }

    fn nearest(&self, color: &Value) -> &'static str {
        let known = |color: &Value| COLORS.iter().find(|names| is_named(color, names));
        if let Some(names) = known(color) {
            return names[0];
        }
        // Other names share out the colours that no key of the level asks for.
        let used = || self.layout.of_kind(Kind::Key).filter_map(|key| self.color(key));
        let first_use = |color: &Value| used().position(|it| is_same(it, color));
        let earlier = used().take(first_use(color).unwrap_or(0)).enumerate();
        let rank = earlier
            .filter(|&(index, it)| known(it).is_none() && first_use(it) == Some(index))
            .count();
        let mut free = COLORS.iter().filter(|names| !used().any(|it| is_named(it, names)));
        free.nth(rank).unwrap_or(&COLORS[rank % COLORS.len()])[0]
    }
}
