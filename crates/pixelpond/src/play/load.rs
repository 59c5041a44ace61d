//! Reads all that one level needs: its project, the level, its keys and its sounds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::ON_DESKTOP;
use super::bindings::Bindings;
use super::catalog::{Catalog, Entry, readable};
use super::sound::Soundtrack;
use super::watch::{self, Attempt, Watcher};
use crate::game::{Button, Rules};
use crate::level::{Disk, Error, Guessing, Level, Source, printable};

/// Where the files come from.
pub enum Files {
    Fixed(Arc<dyn Source>),
    /// The disk, with hot reload.
    Watched(Watcher),
}

impl Files {
    pub fn on_disk(is_watched: bool) -> Self {
        match ON_DESKTOP && is_watched {
            true => Self::Watched(Watcher::default()),
            false => Self::Fixed(Arc::new(Disk)),
        }
    }

    /// The same files, for another game.
    pub fn afresh(&self) -> Self {
        match self {
            Self::Fixed(source) => Self::Fixed(source.clone()),
            Self::Watched(_) => Self::on_disk(true),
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
            Self::Watched(watcher) if ON_DESKTOP => watcher.take(watch::attempt(request)),
            _ => request.load(self.source()),
        }
    }

    /// Begins a load on another thread, where there are threads.
    pub fn send_for(&self, request: Request) -> Option<Errand> {
        let fixed = if let Self::Fixed(source) = self { Some(source.clone()) } else { None };
        let load = move || {
            let attempt = match fixed {
                Some(source) => (request.load(&*source), Default::default()),
                None => watch::attempt(&request),
            };
            // Its picture is put together when it is first asked for.
            attempt.0.iter().for_each(|loaded| _ = loaded.level.scene());
            attempt
        };
        ON_DESKTOP.then(|| thread::Builder::new().spawn(load).ok().map(Errand))?
    }

    /// Waits for the end of that load. `None` if its thread has failed.
    pub fn receive(&mut self, errand: Errand) -> Option<Result<Loaded, Error>> {
        let attempt = errand.0.join().ok()?;
        Some(if let Self::Watched(watcher) = self { watcher.take(attempt) } else { attempt.0 })
    }
}

pub struct Errand(JoinHandle<Attempt>);

/// A load that is yet to be done, maybe on another thread.
#[derive(Clone)]
pub struct Request {
    /// The level file or the project that was opened.
    path: PathBuf,
    /// `None` for the first level, or the one called `name`.
    entry: Option<Entry>,
    name: Option<String>,
    guessing: Guessing,
    buttons: Vec<Button>,
    /// Sounds that need not be decoded again.
    earlier: Soundtrack,
    /// The project, if it cannot have changed since it was read.
    catalog: Option<Catalog>,
    /// What the rules refuse in a level, such as a script that does not compile.
    vet: fn(&Level) -> Result<(), Error>,
}

/// The first of what the rules refuse in `level`. Format 1 has no scripts.
pub fn vet<R: Rules>(level: &Level) -> Result<(), Error> {
    let errors = (level.settings().format() >= 2).then(|| R::start(level).rule_errors());
    errors.into_iter().flatten().next().map_or(Ok(()), Err)
}

impl Request {
    pub fn first<R: Rules>(path: &Path, name: Option<String>, guessing: Guessing) -> Self {
        let (path, earlier) = (path.to_owned(), Soundtrack::default());
        Self {
            path,
            entry: None,
            name,
            guessing,
            buttons: R::buttons(),
            earlier,
            catalog: None,
            vet: vet::<R>,
        }
    }

    pub fn load(&self, source: &dyn Source) -> Result<Loaded, Error> {
        let open = || Ok(Catalog::open(source, &self.path, true)?.guessing(self.guessing));
        let catalog = self.catalog.clone().map_or_else(open, Ok::<_, Error>)?;
        let start = || catalog.start(source, &self.path, self.name.as_deref());
        let entry = self.entry.clone().map_or_else(start, Ok)?;
        let level = catalog.load(source, &entry)?;
        (self.vet)(&level)?;
        let bindings = Bindings::new(&self.buttons, level.settings())?;
        let soundtrack = Soundtrack::new(&level, &self.earlier)?;
        Ok(Loaded {
            path: self.path.clone(),
            guessing: self.guessing,
            catalog,
            entry,
            level,
            bindings,
            soundtrack,
        })
    }
}

pub struct Loaded {
    path: PathBuf,
    guessing: Guessing,
    pub catalog: Catalog,
    pub entry: Entry,
    pub level: Level,
    /// Without the player's own choices.
    pub bindings: Bindings,
    pub soundtrack: Soundtrack,
}

impl Loaded {
    /// For a level of the same game; its first for `None`.
    pub fn request<R: Rules>(&self, entry: Option<Entry>, may_have_changed: bool) -> Request {
        let catalog = (!may_have_changed).then(|| self.catalog.clone());
        Request {
            entry,
            earlier: self.soundtrack.clone(),
            catalog,
            ..Request::first::<R>(&self.path, None, self.guessing)
        }
    }

    pub fn is_first(&self) -> bool {
        self.catalog.levels().next().is_some_and(|(first, _)| first == self.entry)
    }

    /// The game's title, which names its saves unless it has an id. Loose levels share theirs.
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
