//! The levels of what is being played, by names that hold wherever its folder is moved.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use crate::game::{Levels, Recording};
use crate::level::{
    Error, Guessing, Level, LevelEntry, LoadOptions, Project, ProjectOptions, Source, Which,
    nearest,
};

/// A level of a project, or a level file alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// From the project's folder.
    pub file: PathBuf,
    /// Within an LDtk file or a Tiled world.
    pub name: Option<String>,
}

/// A whole project, or nothing for a single level.
#[derive(Clone)]
pub struct Catalog {
    project: Option<Project>,
    allow_missing: bool,
    guessing: Guessing,
}

impl Catalog {
    pub fn open(source: &dyn Source, path: &Path, allow_missing: bool) -> Result<Self, Error> {
        let is_project = Self::is_project_at(source, path);
        let options = ProjectOptions { allow_missing };
        let project = is_project.then(|| Project::load_from(source, path, &options)).transpose()?;
        Ok(Self { project, allow_missing, guessing: Guessing::default() })
    }

    /// The same, with another choice of when levels get the second pass.
    pub fn guessing(self, guessing: Guessing) -> Self {
        Self { guessing, ..self }
    }

    fn is_project_at(source: &dyn Source, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "toml")
            || !source.list(path).is_empty()
            || source.read(&path.join("pixelpond.toml")).is_ok()
    }

    /// The driver for `inputs` that begin in `level`, which was opened at `path`. Only a whole project
    /// of format 2, and a recording of a whole game, go on past an exit.
    pub fn driver<'a>(
        source: &'a dyn Source,
        path: &Path,
        level: &Level,
        inputs: &Recording,
    ) -> Levels<'a> {
        let is_whole = level.settings().format() >= 2 && Self::is_project_at(source, path);
        if is_whole || inputs.follows_exits() {
            Levels::new(source)
        } else {
            Levels::doors_only(source)
        }
    }

    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    pub fn is_project(&self) -> bool {
        self.project.is_some()
    }

    pub fn folder(&self) -> &Path {
        self.project().map_or(Path::new(""), Project::folder)
    }

    fn listed(&self) -> &[LevelEntry] {
        self.project().map_or(&[], Project::levels)
    }

    /// The project's levels in order, each with a title that needs no loading.
    pub fn levels(&self) -> impl Iterator<Item = (Entry, String)> {
        let title = |listed: &LevelEntry| {
            listed.title.clone().unwrap_or_else(|| readable(&name_of(listed)))
        };
        self.listed().iter().map(move |listed| (self.entry(listed), title(listed)))
    }

    pub fn entry(&self, listed: &LevelEntry) -> Entry {
        let (path, folder) = (&listed.path, self.folder());
        let shared = path.iter().zip(folder).take_while(|(a, b)| a == b).count();
        let up = folder.iter().skip(shared).map(|_| "..".as_ref());
        Entry { file: up.chain(path.iter().skip(shared)).collect(), name: listed.level.clone() }
    }

    /// Where a game that was opened at `path` begins, or its level called `name`.
    pub fn start(
        &self,
        source: &dyn Source,
        path: &Path,
        name: Option<&str>,
    ) -> Result<Entry, Error> {
        let (Some(first), Some(name)) = (self.listed().first(), name) else {
            let alone = || Entry { file: path.to_owned(), name: name.map(str::to_owned) };
            return Ok(self.listed().first().map_or_else(alone, |first| self.entry(first)));
        };
        let is_it = |listed: &&LevelEntry| {
            let names = [Some(name_of(listed)), listed.title.clone()];
            listed.path.ends_with(name)
                || names.iter().flatten().any(|own| own.eq_ignore_ascii_case(name))
        };
        if let Some(listed) = self.listed().iter().find(is_it) {
            return Ok(self.entry(listed));
        }
        let is_a =
            |end: &str| first.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
        if is_a("ldtk") || is_a("world") {
            return Ok(Entry { name: Some(name.to_owned()), ..self.entry(first) });
        }
        // A room that only doors lead to need not be listed.
        let opening =
            self.load(source, &self.entry(first)).ok().filter(|it| it.settings().format() >= 2);
        if let Some(unlisted) = opening.and_then(|level| level.level_called(source, name).ok()) {
            return Ok(self.entry(&unlisted));
        }
        let names: Vec<_> = self.listed().iter().map(name_of).collect();
        let error = Error::new(Path::new(".").join(path), format!("it has no level \"{name}\""));
        Err(error.with_fix(choices(name, &names.iter().map(String::as_str).collect::<Vec<_>>())))
    }

    /// The listed levels, and then all that those lead to, each once and with what loading it gave.
    /// They are loaded one at a time.
    pub fn walk(&self, source: &dyn Source) -> impl Iterator<Item = (Entry, Result<Level, Error>)> {
        let mut open: VecDeque<_> = self.levels().map(|(entry, _)| entry).collect();
        let (mut met, mut loaded) = (BTreeSet::from_iter(open.clone()), BTreeSet::new());
        std::iter::from_fn(move || {
            loop {
                let entry = open.pop_front()?;
                let level = self.load(source, &entry).and_then(|level| {
                    let onward = level.onward(source)?.into_iter().map(|it| self.entry(&it));
                    open.extend(onward.filter(|it| met.insert(it.clone())));
                    Ok(level)
                });
                // An LDtk level may be listed by its file alone, and be led back to by its name.
                let is_new = |level: &Level| {
                    loaded.insert((level.path().to_owned(), level.name().to_owned()))
                };
                if level.as_ref().ok().is_none_or(is_new) {
                    return Some((entry, level));
                }
            }
        })
    }

    pub fn load(&self, source: &dyn Source, entry: &Entry) -> Result<Level, Error> {
        let (path, name) = (self.folder().join(&entry.file), entry.name.clone());
        self.load_at(source, &path, name.map_or(Which::Start, Which::Named))
    }

    pub fn load_at(&self, source: &dyn Source, path: &Path, level: Which) -> Result<Level, Error> {
        let settings = self.project().map(Project::shared_settings);
        let options = LoadOptions { level, allow_missing: self.allow_missing, settings };
        Level::load_guessing(source, path, &options, self.guessing)
    }
}

/// The fix for a `word` that is none of `names`.
pub fn choices(word: &str, names: &[&str]) -> String {
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("use one of: {}", names.join(", ")),
    }
}

fn name_of(listed: &LevelEntry) -> String {
    let stem = || listed.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    listed.level.clone().unwrap_or_else(stem)
}

/// `old_mill` as `Old mill`.
pub fn readable(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let first = letters.next();
    first.into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
