//! Keeps named byte strings as files in one folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::draft::{rename, replace, retry_while};

/// It is never removed: a second file of this name would be a second lock.
const LOCK_FILE: &str = ".lock";

#[derive(Clone, Debug)]
pub(crate) struct Storage {
    /// `None` for a user who has no home.
    folder: Option<PathBuf>,
}

impl Storage {
    pub fn for_game(game: &str) -> Self {
        let chosen = std::env::var_os("PIXELPOND_DATA_DIR").filter(|path| !path.is_empty());
        let root = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("pixelpond")));
        Self { folder: root.map(|root| root.join(game)) }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    fn folder(&self) -> io::Result<&Path> {
        let homeless = || io::Error::other("there is no data folder; set PIXELPOND_DATA_DIR");
        self.folder.as_deref().ok_or_else(homeless)
    }

    pub fn is_lasting(&self) -> bool {
        self.folder.is_some()
    }

    /// Where `name` is kept, for a message.
    pub fn place(&self, name: &str) -> String {
        self.folder().unwrap_or(Path::new("")).join(name).display().to_string()
    }

    /// At most `limit` bytes, or `None` if there is no such file.
    pub fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let file = match File::open(self.folder()?.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let mut bytes = Vec::new();
        file.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Writes beside the file and then renames, so that a crash leaves the old one whole.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.folder()?;
        fs::create_dir_all(folder)?;
        replace(&folder.join(name), bytes)
    }

    /// Where there is no lock to be had, or a stopped process keeps it, saving without one is
    /// better than not saving.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let open = |folder: &Path| {
            fs::create_dir_all(folder)?;
            File::options().create(true).write(true).truncate(false).open(folder.join(LOCK_FILE))
        };
        let lock = self.folder().and_then(open);
        if let Ok(lock) = &lock {
            let _ =
                retry_while(|error| matches!(error, TryLockError::WouldBlock), || lock.try_lock());
        }
        work()
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        rename(&self.folder()?.join(from), &self.folder()?.join(to))
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.folder()?.join(name))
    }
}
