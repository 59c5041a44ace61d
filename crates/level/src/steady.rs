//! Lets a job that loads many levels parse the file that holds them once.

use crate::error::Result;
use crate::source::Source;
use crate::tree::Document;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

self_cell::self_cell! {
    pub(crate) struct Parsed {
        owner: (PathBuf, String),
        #[covariant]
        dependent: Document,
    }
}

impl Parsed {
    pub(crate) fn of(path: &Path, text: String) -> Result<Self> {
        Self::try_new((path.to_owned(), text), |(path, text)| Document::parse(path, text))
    }
}

/// The last file of several levels that was parsed.
#[derive(Default)]
pub struct Memo(Mutex<Option<Arc<Parsed>>>);

impl Memo {
    pub(crate) fn get(&self, path: &Path) -> Option<Arc<Parsed>> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
            .filter(|it| it.borrow_owner().0 == path)
    }

    pub(crate) fn keep(&self, parsed: Arc<Parsed>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(parsed);
    }
}

/// A source whose files are taken not to change while this lives.
pub struct Steady<'a>(&'a dyn Source, Memo);

impl<'a> Steady<'a> {
    /// With nothing parsed yet.
    pub fn new(source: &'a dyn Source) -> Self {
        Self(source, Memo::default())
    }
}

impl Source for Steady<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.0.list(folder)
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        self.0.parent(folder)
    }

    fn memo(&self) -> Option<&Memo> {
        Some(&self.1)
    }
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memo")
    }
}

impl std::fmt::Debug for Steady<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Steady")
    }
}
