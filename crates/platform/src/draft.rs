//! Files and folders that appear whole or not at all, however many writers there are.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// The waits double from 1 ms, and come to about a second.
const MOST_WAITS: u32 = 10;

/// A file or a folder under a hidden name beside its own, which is removed unless it is finished.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    destination: PathBuf,
    is_finished: bool,
}

impl Draft {
    /// Starts a file for `destination`. Close the file before [`finish`](Self::finish).
    pub fn file(destination: &Path) -> io::Result<(Self, File)> {
        Self::claim(destination, |path| File::create_new(path))
    }

    /// Starts a folder for `destination`.
    pub fn folder(destination: &Path) -> io::Result<Self> {
        Self::claim(destination, |path| fs::create_dir(path)).map(|(draft, ())| draft)
    }

    /// A process id is not unique across containers or on a shared drive, so a name is ours only
    /// once `create` has made it.
    fn claim<T>(destination: &Path, create: fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let path = destination.with_file_name(draft_name(number));
            match create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
                Ok(made) => {
                    let destination = destination.to_owned();
                    return Ok((Self { path, destination, is_finished: false }, made));
                }
            }
        }
    }

    /// Where it is until it is finished.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts it in the place of its destination.
    pub fn finish(mut self) -> io::Result<()> {
        rename(&self.path, &self.destination)?;
        self.is_finished = true;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_finished {
            let _ = fs::remove_file(&self.path).or_else(|_| fs::remove_dir_all(&self.path));
        }
    }
}

/// Puts `bytes` in the place of `path`, once they are safely on the disk.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = {
        let (draft, mut file) = Draft::file(path)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        draft
    };
    draft.finish()
}

fn draft_name(number: u32) -> String {
    format!(".pixelpond-{}-{number}.part", std::process::id())
}

/// As [`fs::rename`], but it waits for a virus scanner, an indexer or another reader, any of which
/// makes Windows refuse for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // Access denied, a sharing violation and a lock violation.
    let is_busy = |e: &io::Error| cfg!(windows) && matches!(e.raw_os_error(), Some(5 | 32 | 33));
    retry_while(is_busy, || fs::rename(from, to))
}

/// Tries again for about a second, for as long as the error is one that may pass.
pub(crate) fn retry_while<E>(
    may_pass: impl Fn(&E) -> bool,
    mut attempt: impl FnMut() -> Result<(), E>,
) -> Result<(), E> {
    for wait in 0..MOST_WAITS {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(1 << wait)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_may_pass_is_tried_again_and_not_for_ever() {
        let outcome = |errors: &[&'static str]| {
            let mut left = errors.iter().copied();
            let outcome = retry_while(|&error| error == "busy", || left.next().map_or(Ok(()), Err));
            (outcome, left.len())
        };
        assert_eq!(outcome(&["busy"; 3]), (Ok(()), 0));
        assert_eq!(outcome(&["busy", "gone", "busy"]), (Err("gone"), 1));
        assert_eq!(outcome(&["busy"; 20]), (Err("busy"), 9));
    }

    #[test]
    fn a_name_that_another_writer_holds_is_left_alone() {
        let folder = Draft::folder(&std::env::temp_dir().join("unused")).unwrap();
        let theirs: Vec<_> = (0..50).map(|number| folder.path().join(draft_name(number))).collect();
        theirs.iter().for_each(|path| fs::write(path, "theirs").unwrap());
        let [first, second] = [(); 2].map(|()| Draft::file(&folder.path().join("a")).unwrap().0);
        assert_ne!(first.path(), second.path());
        first.finish().unwrap();
        drop(second);
        assert!(theirs.iter().all(|path| fs::read(path).unwrap() == b"theirs"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), theirs.len() + 1);
    }
}
