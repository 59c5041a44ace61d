//! A parsed file that outlasts one load.

use crate::error::Result;
use crate::tree::Document;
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

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memo")
    }
}
