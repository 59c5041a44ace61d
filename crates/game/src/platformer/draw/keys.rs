//! Gives keys and gates, whatever the level calls their colours, one of the four that have art.

use pixelpond_level::Kind;

use super::Painter;
use crate::Look;

/// Each colour that has art, and then other names that it stands for.
const COLORS: [&[&str]; 4] = [
    &["gold", "yellow", "orange"],
    &["blue", "cyan", "silver"],
    &["green", "lime"],
    &["pink", "red", "purple", "magenta"],
];

impl<'a> Painter<'a> {
    /// The look of `piece`, tagged with the colour of `colored`.
    pub(super) fn key_look(&self, name: &'static str, piece: usize, colored: usize) -> Look<'a> {
        let look = self.look(name, piece);
        match self.color(colored) {
            None => look.tag(COLORS[0][0]),
            Some(color) if self.stage.is_default(look) => look.tag(self.nearest(color)),
            Some(color) => look.tag(color),
        }
    }

    /// What `Object::channel` gives, without making a string.
    pub(super) fn color(&self, piece: usize) -> Option<&'a str> {
        let properties = &self.layout.object(piece).properties;
        let color = ["key", "color", "colour"].into_iter().find_map(|name| properties.text(name));
        color.map(str::trim).filter(|color| !color.is_empty())
    }

    fn nearest(&self, color: &str) -> &'static str {
        let is_in =
            |names: &[&str], color: &str| names.iter().any(|it| it.eq_ignore_ascii_case(color));
        if let Some(names) = COLORS.iter().find(|names| is_in(names, color)) {
            return names[0];
        }
        // Other names share out the colours that no key of the level asks for.
        let used = || self.layout.of_kind(Kind::Key).filter_map(|key| self.color(key));
        let first_use = |color: &str| used().position(|it| it.eq_ignore_ascii_case(color));
        let earlier = used().take(first_use(color).unwrap_or(0)).enumerate();
        let is_other = |it: &str| !COLORS.iter().any(|names| is_in(names, it));
        let rank =
            earlier.filter(|&(index, it)| is_other(it) && first_use(it) == Some(index)).count();
        let mut free = COLORS.iter().filter(|names| !used().any(|it| is_in(names, it)));
        free.nth(rank).unwrap_or(&COLORS[rank % COLORS.len()])[0]
    }
}
