//! The ways from one level to another: exits, doors and the order of a project.

use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::resolve;
use crate::format::Format;
use crate::level::Level;
use crate::load::LoadOptions;
use crate::map::Which;
use crate::object::{Kind, Object};
use crate::settings::LevelEntry;
use crate::source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const EXTENSIONS: [&str; 7] = ["tmx", "tmj", "ldtk", "txt", "json", "png", "world"];

impl Level {
    /// Its place in the `levels` of its settings.
    pub fn index(&self) -> Option<usize> {
        self.settings().entry_of(self.path(), self.rooms())
    }

    /// Where the game goes when the hero leaves by `exit`; none at the end of the game.
    ///
    /// That is the level which the exit names: one in the same LDtk project, one of the settings'
    /// `levels`, or a file. Otherwise it is the next in a linear LDtk layout or in `levels`.
    ///
    /// # Errors
    /// If the exit names a level that does not exist.
    pub fn after(&self, source: &dyn Source, exit: Option<&Object>) -> Result<Option<LevelEntry>> {
        if let Some(name) = exit.and_then(Object::target_level) {
            return self.level_called(source, name).map(Some);
        }
        let (levels, index) = (&self.settings().levels, self.index());
        let is_listed_by_name = index.is_some_and(|index| levels[index].level.is_some());
        let in_file = self.next_level().filter(|_| !is_listed_by_name);
        let in_file = in_file.map(|name| LevelEntry::new(self.path(), Some(name.to_owned())));
        Ok(in_file.or_else(|| levels.get(index? + 1).cloned()))
    }

    /// The level that an exit means by `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn level_called(&self, source: &dyn Source, name: &str) -> Result<LevelEntry> {
        let mut own = self.level_names().iter().filter(|_| self.format().holds_several());
        if let Some(own) = own.find(|own| self.is_name_of(own, name)) {
            return Ok(LevelEntry::new(self.path(), Some(own.clone())));
        }
        let (written, inner) =
            name.rsplit_once('#').map_or((name, None), |(f, l)| (f, Some(l.to_owned())));
        let (levels, path) = (&self.settings().levels, resolve(self.path(), written));
        let stem = |entry: &LevelEntry| {
            entry.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let is_it = |entry: &&LevelEntry| {
            let names = [entry.level.clone(), entry.title.clone(), Some(stem(entry))];
            (entry.path == path && entry.level == inner)
                || names.iter().flatten().any(|own| same_name(own, name))
        };
        if let Some(entry) = levels.iter().find(is_it) {
            return Ok(entry.clone());
        }
        let own_extension = self.path().extension().and_then(|extension| extension.to_str());
        let extensions = own_extension.into_iter().chain(EXTENSIONS);
        let mut files = crate::files::Files::new(source, false);
        let blame = |cause| Error::new(self.path(), cause);
        for written in
            [written.to_owned()].into_iter().chain(extensions.map(|e| format!("{written}.{e}")))
        {
            if let Ok((path, _)) = files.find(self.path(), &written, "level", &blame) {
                return Ok(LevelEntry::new(path, inner));
            }
        }
        let known: BTreeSet<_> =
            self.level_names().iter().cloned().chain(levels.iter().map(stem)).collect();
        let known: Vec<_> = known.iter().map(String::as_str).collect();
        Err(blame(format!("an exit leads to {}, which is no level", quoted(name)))
            .with_fix(suggestion(name, &known)))
    }

    /// A map of a world may also be named by its file.
    fn is_name_of(&self, room: &str, name: &str) -> bool {
        let written = name.replace('\\', "/");
        let stem = Path::new(&written).file_stem().filter(|_| self.format() == Format::World);
        same_name(room, name) || stem.is_some_and(|stem| same_name(room, &stem.to_string_lossy()))
    }

    /// Whether `name` is one of its own [`rooms`](Self::rooms), so that a door there loads nothing.
    pub fn has_room(&self, name: &str) -> bool {
        self.rooms().iter().any(|room| self.is_name_of(&room.name, name))
    }

    /// Loads another level of the same game, with the same settings.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load_other(&self, source: &dyn Source, entry: &LevelEntry) -> Result<Self> {
        let options = LoadOptions {
            level: entry.level.clone().map_or(Which::Start, Which::Named),
            allow_missing: self.about.allows_missing,
            settings: Some(self.about.settings.clone()),
        };
        Self::load_guessing(source, &entry.path, &options, self.about.guessing)
    }

    /// The object that a [door](Object::door) comes out at: by the editor's id, else by its name,
    /// else by its class. One in the room called `room` comes first, and else one in the chosen room.
    ///
    /// # Errors
    /// If there is none.
    pub fn arrival(&self, room: Option<&str>, door: &str) -> Result<&Object> {
        let room =
            self.rooms().iter().find(|it| self.is_name_of(&it.name, room.unwrap_or(self.name())));
        let rank = |object: &Object| {
            let fits =
                [object.uid == door, same_name(&object.name, door), same_name(&object.class, door)];
            let is_elsewhere = !room.is_some_and(|room| room.bounds.contains(object.rect.center()));
            Some((fits.iter().position(|fits| *fits)?, is_elsewhere))
        };
        let found = self
            .objects()
            .iter()
            .filter_map(|it| Some((rank(it)?, it)))
            .min_by_key(|(rank, _)| *rank);
        found.map(|(_, object)| object).ok_or_else(|| {
            let mut names: Vec<_> = self
                .objects()
                .iter()
                .map(|it| it.name.as_str())
                .filter(|it| !it.is_empty())
                .collect();
            names.sort_unstable();
            names.dedup();
            let cause =
                format!("a door leads to {}, and nothing here is called that", quoted(door));
            let fix = if names.is_empty() {
                "give an object that name".to_owned()
            } else {
                suggestion(door, &names)
            };
            Error::new(self.path(), cause).with_fix(fix)
        })
    }

    /// The levels that its exits lead to, and those that its scripts name in a call of `travel`.
    ///
    /// # Errors
    /// If an exit names a level that does not exist.
    pub fn onward(&self, source: &dyn Source) -> Result<Vec<LevelEntry>> {
        let exits = self
            .objects_of(Kind::Exit)
            .filter_map(|exit| self.after(source, Some(exit)).transpose());
        let calls =
            self.settings().scripts(self.objects().iter()).flat_map(|it| it.calls("travel"));
        let classes = self.settings().actors.iter().filter_map(|class| class.properties.text("to"));
        let named: BTreeSet<_> =
            calls.filter_map(|call| call.first().copied()).chain(classes).collect();
        exits
            .chain(
                named.into_iter().map(|name| self.level_called(source, name)).filter(Result::is_ok),
            )
            .collect()
    }

    /// Loads the levels that its doors lead to, and looks for the other end of each. Calls of `travel`
    /// and `teleport` in its objects' scripts count, if they spell out the names.
    ///
    /// # Errors
    /// At the first door that leads nowhere. In format 1 that is no error, as it leads to the start,
    /// and nor is it in a level that has no project.
    pub fn check_doors<'a>(&'a self, source: &dyn Source) -> Result<()> {
        if self.settings().format() < 2 || self.settings().path.is_none() {
            return Ok(());
        }
        let mut others = BTreeMap::new();
        let mut check = |name: Option<&'a str>, door: Option<&str>| {
            let level = match name.filter(|name| !self.has_room(name)) {
                Some(name) if others.contains_key(name) => &others[name],
                Some(name) => others
                    .entry(name)
                    .or_insert(self.load_other(source, &self.level_called(source, name)?)?),
                None => self,
            };
            door.map_or(Ok(()), |door| level.arrival(name, door).map(drop))
        };
        for object in self.objects() {
            object.door().map_or(Ok(()), |door| check(object.target_level(), Some(door)))?;
            for script in object.interaction().iter().flat_map(|it| it.scripts()) {
                script
                    .calls("travel")
                    .try_for_each(|call| check(call.first().copied(), call.get(1).copied()))?;
                // A script in a file may serve other levels too.
                let teleports = script
                    .calls("teleport")
                    .filter(|_| script.origin.file() == self.rooms()[object.room].file);
                teleports.into_iter().try_for_each(|call| check(None, call.first().copied()))?;
            }
        }
        Ok(())
    }
}
