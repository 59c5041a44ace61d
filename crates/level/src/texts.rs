//! All that a level may write on the screen, and which of it no font can.

use crate::error::{Error, is_unseen, quoted};
use crate::level::Level;
use crate::properties::Value;
use crate::settings::SHOWN;
use crate::story::Script;
use std::collections::BTreeSet;

const MOST_NAMED: usize = 6;

impl Level {
    /// Each with an error that has its place and no cause.
    fn shown_texts(&self) -> Vec<(String, Error)> {
        let (settings, mut texts) = (self.settings(), self.settings().texts.clone());
        let here = Error::new(self.path(), "");
        texts.extend(
            settings.path.as_ref().map(|_| (self.title().to_owned(), here.within("its title"))),
        );
        for object in self.objects().iter().filter(|object| object.kind.is_some()) {
            for (key, value) in
                SHOWN.iter().filter_map(|key| Some((key, object.properties.get(key)?)))
            {
                let place = Error::new(&self.rooms()[object.room].file, "")
                    .within(format!("property {}", quoted(key)));
                let place = place.within(crate::build::describe(object));
                value.each_leaf(&mut |leaf| texts.push((leaf.to_string(), place.clone())));
            }
        }
        let mut seen = Vec::<&Script>::new();
        for script in settings.scripts(self.objects().iter()) {
            if !seen.contains(&&**script) {
                seen.push(script);
                texts.extend(script.quotations());
            }
        }
        texts
    }

    /// Warnings for the characters of its text and its project's that no font has. Each is named
    /// at the first place that has it, unless it is among those `told` already.
    #[doc(hidden)]
    pub fn missing_glyphs(&self, told: &mut BTreeSet<char>) -> Vec<Error> {
        let fix = match self.settings().format() {
            1 => "write format = 2 in pixelpond.toml, and name a `font` that has it",
            _ => "add a font that has it to `font` in pixelpond.toml",
        };
        let warning = |(text, place): (String, Error)| {
            let missing: Vec<_> =
                self.settings().font.missing(&text).filter(|it| told.insert(*it)).collect();
            let name = |&it: &char| {
                format!(
                    "{}U+{:04X}",
                    if is_unseen(it) { String::new() } else { format!("{it} ") },
                    u32::from(it)
                )
            };
            let mut names: Vec<_> = missing.iter().take(MOST_NAMED).map(name).collect();
            names.extend(
                (missing.len() > MOST_NAMED)
                    .then(|| format!("or {} more", missing.len() - MOST_NAMED)),
            );
            let cause = format!("no font has {}, so a box is drawn", names.join(", "));
            (!missing.is_empty()).then(|| place.narrowed(None, cause).with_fix(fix))
        };
        self.shown_texts().into_iter().filter_map(warning).collect()
    }

    /// That text, and all else that a script could put on the screen.
    #[doc(hidden)]
    pub fn all_texts(&self) -> Vec<String> {
        let mut texts: Vec<_> = self.shown_texts().into_iter().map(|(text, _)| text).collect();
        let (settings, objects) = (self.settings(), self.objects().iter());
        let tables = objects
            .clone()
            .map(|it| &it.properties)
            .chain(settings.actors.iter().map(|it| &it.properties));
        texts.extend(tables.map(|table| Value::Table(table.clone()).to_string()));
        texts.extend(objects.flat_map(|it| [it.name.clone(), it.class.clone()]));
        texts.extend(
            settings
                .actors
                .iter()
                .map(|it| it.name.clone())
                .chain(self.level_names().iter().cloned()),
        );
        texts
    }
}
