//! Lets a job that loads many levels parse the file that holds them once.

use crate::memo::Memo;
use crate::source::Source;
use std::io;
use std::path::{Path, PathBuf};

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

impl std::fmt::Debug for Steady<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Steady")
    }
}
