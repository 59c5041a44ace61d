//! Where files come from: a disk, memory, or anything else that can give bytes for a path.

use crate::limits;
use crate::memo::Memo;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Gives the bytes of a level and of the files that it names. Implement it for an archive or an
/// engine's asset store; only [`read`](Self::read) is needed.
pub trait Source: Send + Sync {
    /// The whole file. `path` has no `.` in it, and `..` only at its start.
    ///
    /// # Errors
    /// [`io::ErrorKind::NotFound`] if there is no such file, so that others can be tried.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files and folders in `folder`. They are used to find a file whose path was
    /// saved with the wrong letter case or on another computer.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// The folder above `folder`, where the search for `pixelpond.toml` goes next.
    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        folder.parent().map(Path::to_owned)
    }

    /// What earlier loads have made of its files, if those never change.
    #[doc(hidden)]
    fn memo(&self) -> Option<&Memo> {
        None
    }
}

/// The file system, with relative paths starting at the current folder.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Asked before opening, because opening a named pipe would wait for ever.
        let metadata = std::fs::metadata(path)?;
        if metadata.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
        } else if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        } else if metadata.len() > limits::FILE_BYTES as u64 {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, limits::FILE_TOO_LARGE));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        std::fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        let absolute = std::path::absolute(Path::new(".").join(folder)).ok()?;
        tidy(&absolute).parent().map(|_| tidy(&folder.join("..")))
    }
}

/// Files held in memory, such as those of `include_bytes!`.
///
/// ```
/// use pixelpond_level::{Level, LoadOptions, Memory};
///
/// let files = Memory::new().with("levels/one.txt", b"P..E\n####");
/// let level = Level::load_from(&files, "levels/one.txt", &LoadOptions::default())?;
/// assert_eq!(level.bounds().w, 64);
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
}

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.files.insert(tidy(path.as_ref()), bytes.into());
    }

    /// The same files and one more.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.insert(path, bytes);
        self
    }
}

impl<P: AsRef<Path>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        files.into_iter().fold(Self::new(), |memory, (path, bytes)| memory.with(path, bytes))
    }
}

impl Source for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.files.get(&tidy(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes.to_vec())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let inside = self.files.keys().filter_map(|path| path.strip_prefix(folder).ok());
        let mut names: Vec<String> =
            inside.filter_map(|rest| Some(rest.iter().next()?.to_str()?.to_owned())).collect();
        names.dedup();
        names
    }
}

/// Resolves `.` and `..` by the text alone, as the editors do.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match (part, tidied.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The folder that holds `file`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// `folder`, and then each one above it.
pub(crate) fn folders_up(source: &dyn Source, folder: &Path) -> impl Iterator<Item = PathBuf> {
    // A source of somebody's own may never run out of parents.
    std::iter::successors(Some(tidy(folder)), |folder| source.parent(folder)).take(256)
}
