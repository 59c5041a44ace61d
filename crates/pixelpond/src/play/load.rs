//! Reads all that one level needs: its project, the level, its keys and its sounds.

use std::path::{Path, PathBuf};

use super::ON_DESKTOP;
use super::bindings::Bindings;
use super::catalog::{Catalog, Entry, readable};
use super::sound::Soundtrack;
use super::watch::Watcher;
use crate::game::Button;
use crate::level::{Disk, Error, Level, Source, printable};

/// Where the files come from.
pub enum Files {
    Fixed(Box<dyn Source>),
    /// The disk, with hot reload.
    Watched(Watcher),
}

impl Files {
    pub fn on_disk(is_watched: bool) -> Self {
        match ON_DESKTOP && is_watched {
            true => Self::Watched(Watcher::default()),
            false => Self::Fixed(Box::new(Disk)),
        }
    }

    pub fn source(&self) -> &dyn Source {
        match self {
            Self::Fixed(source) => source.as_ref(),
            Self::Watched(_) => &Disk,
        }
    }

    pub fn load(&mut self, request: &Request) -> Result<Loaded, Error> {
        match self {
            Self::Watched(watcher) if ON_DESKTOP => watcher.load(request),
            _ => request.load(self.source()),
        }
    }
}

/// A load that is yet to be done, maybe on another thread.
#[derive(Clone)]
pub struct Request {
    /// The level file or the project that was opened.
    path: PathBuf,
    /// `None` for the first level, or the one called `name`.
    entry: Option<Entry>,
    name: Option<String>,
    buttons: Vec<Button>,
    /// Sounds that need not be decoded again.
    earlier: Soundtrack,
}

impl Request {
    pub fn first(path: &Path, name: Option<String>, buttons: Vec<Button>) -> Self {
        Self { path: path.to_owned(), entry: None, name, buttons, earlier: Soundtrack::default() }
    }

    pub fn load(&self, source: &dyn Source) -> Result<Loaded, Error> {
        let catalog = Catalog::open(source, &self.path, true)?;
        let start = || catalog.start(&self.path, self.name.as_deref());
        let entry = self.entry.clone().map_or_else(start, Ok)?;
        let level = catalog.load(source, &entry)?;
        let bindings = Bindings::new(&self.buttons, level.settings())?;
        let soundtrack = Soundtrack::new(&level, &self.earlier)?;
        Ok(Loaded { path: self.path.clone(), catalog, entry, level, bindings, soundtrack })
    }
}

pub struct Loaded {
    path: PathBuf,
    pub catalog: Catalog,
    pub entry: Entry,
    pub level: Level,
    /// Without the player's own choices.
    pub bindings: Bindings,
    pub soundtrack: Soundtrack,
}

impl Loaded {
    /// For a level of the same game; its first for `None`.
    pub fn request(&self, entry: Option<Entry>) -> Request {
        let first = Request::first(&self.path, None, self.bindings.buttons().collect());
        Request { entry, earlier: self.soundtrack.clone(), ..first }
    }

    pub fn is_first(&self) -> bool {
        self.catalog.levels().next().is_some_and(|(first, _)| first == self.entry)
    }

    /// The level called `target`, or else the one that follows; `None` after the last.
    pub fn next(&self, source: &dyn Source, target: Option<&str>) -> Result<Option<Entry>, Error> {
        let next = match target {
            Some(name) => Some(self.level.level_called(source, name)?),
            None => self.level.after(source, None)?,
        };
        Ok(next.map(|next| self.catalog.entry(&next)))
    }

    /// The game's title, which also names its saves. Loose levels share theirs.
    pub fn game_title(&self) -> &str {
        let of_level = self.level.settings().title.as_deref().unwrap_or("pixelpond levels");
        self.catalog.project().map_or(of_level, |project| project.title())
    }

    pub fn level_title(&self) -> String {
        readable(self.level.title())
    }

    pub fn file_name(&self) -> String {
        printable(&self.level.path().file_name().unwrap_or_default().to_string_lossy())
    }

    pub fn window_title(&self) -> String {
        match self.catalog.is_project() {
            true => printable(self.game_title()),
            false => format!("{} - pixelpond", self.file_name()),
        }
    }
}
