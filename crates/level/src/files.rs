//! Reads the files of one load, and remembers which they were and what was odd about them.

use crate::art;
use crate::encoding::clean_text;
use crate::error::{Error, Result, nearest, quoted};
use crate::limits;
use crate::nearby;
use crate::source::{Source, folder_of, tidy};
use crate::story::Script;
use pixelpond_geom::Size;
use pixelpond_render::Image;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The rest are counted, not listed.
const MOST_WARNINGS: usize = 200;

/// Makes an error at the place that names a file.
pub(crate) type Blame<'a> = &'a dyn Fn(String) -> Error;

/// A file, or why it was not found.
pub(crate) type Found<T> = std::result::Result<T, Error>;

pub(crate) struct Files<'a> {
    pub source: &'a dyn Source,
    /// Whether a missing picture or sound is a warning rather than an error.
    pub allows_missing: bool,
    pub paths: BTreeSet<PathBuf>,
    warnings: Vec<String>,
    unlisted_warnings: usize,
    /// The group that is being read; and by group and fix, the first warning and how many there are.
    group: Option<String>,
    grouped: BTreeMap<(String, Option<String>), (Error, usize)>,
    derived_bits: u64,
    placeholders: BTreeMap<(i32, i32), Image>,
    pub images: BTreeMap<(PathBuf, Option<[u8; 3]>), Found<Image>>,
}

impl<'a> Files<'a> {
    pub fn new(source: &'a dyn Source, allows_missing: bool) -> Self {
        let (paths, warnings, images, placeholders) = Default::default();
        Self {
            source,
            allows_missing,
            paths,
            warnings,
            unlisted_warnings: 0,
            group: None,
            grouped: BTreeMap::new(),
            derived_bits: 0,
            placeholders,
            images,
        }
    }

    pub fn warn(&mut self, warning: Error) {
        if let Some(group) = self.group.clone() {
            let sort = (group, warning.fix().map(str::to_owned));
            self.grouped.entry(sort).or_insert((warning, 0)).1 += 1;
            return;
        }
        let warning = warning.to_warning();
        if self.warnings.len() >= MOST_WARNINGS {
            self.unlisted_warnings += 1;
        } else if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Counts a shape or a picture that is worked out, where a few bytes can ask for a huge one.
    pub fn spend(&mut self, bits: u64) -> std::result::Result<(), &'static str> {
        self.derived_bits = self.derived_bits.saturating_add(bits);
        if self.derived_bits > limits::DERIVED_BITS {
            Err(limits::TOO_MUCH_DERIVED)
        } else {
            Ok(())
        }
    }

    /// Counts a picture that is worked out.
    pub fn spend_image(&mut self, size: Size) -> std::result::Result<(), &'static str> {
        self.spend(size.area().saturating_mul(32))
    }

    /// The stand-in for a missing picture, which all of its size share.
    pub fn placeholder(&mut self, size: Size) -> Image {
        const MOST_SIZES: usize = 256;
        let size = if self.placeholders.len() < MOST_SIZES { size } else { Size::new(16, 16) };
        self.placeholders.entry((size.w, size.h)).or_insert_with(|| art::placeholder(size)).clone()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        for (first, count) in std::mem::take(&mut self.grouped).into_values() {
            let cause = format!("{}; the same goes for {} more", first.cause(), count - 1);
            self.warn(if count == 1 { first } else { first.narrowed(None, cause) });
        }
        let rest = std::mem::take(&mut self.unlisted_warnings);
        self.warnings.extend((rest > 0).then(|| format!("There are {rest} more warnings.")));
        std::mem::take(&mut self.warnings)
    }

    /// The file at exactly `path`, or none if it does not exist.
    pub fn read(&mut self, path: &Path) -> Result<Option<Vec<u8>>> {
        let too_large = || Error::new(path, limits::FILE_TOO_LARGE).with_fix("split it up");
        match self.source.read(path) {
            Ok(bytes) if bytes.len() > limits::FILE_BYTES => Err(too_large()),
            Ok(bytes) => {
                self.paths.insert(path.to_owned());
                Ok(Some(bytes))
            }
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => {
                    Ok(None)
                }
                ErrorKind::FileTooLarge => Err(too_large()),
                _ => Err(Error::new(path, format!("the file cannot be read: {error}"))),
            },
        }
    }

    /// The file that `from` calls `written`, which is a `what`, such as a tileset.
    pub fn find(
        &mut self,
        from: &Path,
        written: &str,
        what: &str,
        blame: Blame,
    ) -> Result<(PathBuf, Vec<u8>)> {
        self.search(from, written, what, blame)?
    }

    /// The same for a picture or a sound, which the game can do without.
    pub fn find_asset(
        &mut self,
        from: &Path,
        written: &str,
        what: &str,
        blame: Blame,
    ) -> Result<Option<(PathBuf, Vec<u8>)>> {
        let found = self.search_asset(from, written, what, blame)?;
        self.needed(found)
    }

    /// The same for a file that may turn out not to be [needed](Self::needed).
    pub fn search_asset(
        &mut self,
        from: &Path,
        written: &str,
        what: &str,
        blame: Blame,
    ) -> Result<Found<(PathBuf, Vec<u8>)>> {
        let found = self.search(from, written, what, blame)?;
        if let Err(missing) = &found {
            self.warn(missing.clone());
            // Watched all the same, so that the level reloads when the file turns up.
            self.paths.extend(self.allows_missing.then(|| resolve(from, written)));
        }
        Ok(found)
    }

    /// Runs `read` for one of the many files of `group`, such as the pictures of one tileset. Of all
    /// that is odd about those in the same way, only the first is told, with a count of the rest.
    pub fn in_group<T>(&mut self, group: String, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.group.replace(group);
        let result = read(self);
        self.group = outer;
        result
    }

    /// Refuses an asset that is missing, unless it may be.
    pub fn needed<T>(&self, found: Found<T>) -> Result<Option<T>> {
        if self.allows_missing { Ok(found.ok()) } else { found.map(Some) }
    }

    /// The inner error says that the file is missing; the outer, that it cannot be read.
    fn search(
        &mut self,
        from: &Path,
        written: &str,
        what: &str,
        blame: Blame,
    ) -> Result<Found<(PathBuf, Vec<u8>)>> {
        let (path, named) = (resolve(from, written), format!("{what} {}", quoted(written)));
        let show = |path: &PathBuf| quoted(&path.to_string_lossy());
        if let Some(bytes) = self.read(&path)? {
            if written.contains('\\') {
                let cause = format!("{named} has backslashes, and was read as {}", show(&path));
                self.warn(blame(cause).with_fix("use / in paths"));
            }
            return Ok(Ok((path, bytes)));
        }
        // Where `D:/art` is no root, as in a browser, a game packed on Windows holds it by that name.
        let as_written = resolve(Path::new(""), written);
        if has_drive(written)
            && let Some(bytes) = self.read(&as_written)?
        {
            return Ok(Ok((as_written, bytes)));
        }
        let fits = nearby::candidates(self.source, folder_of(from), &written.replace('\\', "/"));
        if let [only] = &fits[..]
            && let Some(bytes) = self.read(only)?
        {
            let cause = format!("{named} is not there, so {} is used", show(only));
            self.warn(blame(cause).with_fix("correct the path"));
            return Ok(Ok((only.clone(), bytes)));
        }
        let cause = match &fits[..] {
            [a, b, ..] => format!("{named} is missing, and both {} and {} fit", show(a), show(b)),
            _ => format!("{named} is missing: there is no file {}", show(&path)),
        };
        Ok(Err(blame(cause).with_fix("put the file there, or correct the path")))
    }

    /// Where a file is, without keeping it. One that is missing is left for its reader to report.
    pub fn locate(&mut self, from: &Path, written: &str, what: &str, blame: Blame) -> PathBuf {
        let path = resolve(from, written);
        let name = path.file_name().and_then(|name| name.to_str());
        if self.source.list(folder_of(&path)).iter().any(|entry| Some(&**entry) == name) {
            return path;
        }
        self.find(from, written, what, blame).map_or(path, |(found, _)| found)
    }

    pub fn find_script(&mut self, from: &Path, written: &str, blame: Blame) -> Result<Arc<Script>> {
        let (path, text) = self.find_text(from, written, "script", blame)?;
        Ok(Arc::new(Script { text, origin: Error::new(path, "") }))
    }

    pub fn find_text(
        &mut self,
        from: &Path,
        written: &str,
        what: &str,
        blame: Blame,
    ) -> Result<(PathBuf, String)> {
        self.find(from, written, what, blame).map(|(path, bytes)| (path, clean_text(bytes)))
    }
}

/// Where `written` points when the file `from` names it.
pub(crate) fn resolve(from: &Path, written: &str) -> PathBuf {
    tidy(&folder_of(from).join(written.replace('\\', "/")))
}

pub(crate) fn no_such_file(source: &dyn Source, path: &Path) -> Error {
    let (names, name) = (source.list(folder_of(path)), path.file_name().unwrap_or_default());
    let near = nearest(&name.to_string_lossy(), names.iter().map(String::as_str));
    let fix =
        near.map_or("check the path".to_owned(), |name| format!("did you mean {}?", quoted(name)));
    Error::new(path, "there is no such file").with_fix(fix)
}

fn has_drive(written: &str) -> bool {
    matches!(written.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}
