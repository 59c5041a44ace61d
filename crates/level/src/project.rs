//! A whole game: a folder with its `pixelpond.toml`, and its levels.

use crate::error::{Error, Result};
use crate::inputs::is_inputs;
use crate::level::Level;
use crate::load::LoadOptions;
use crate::map::Which;
use crate::settings::{FILE_NAME, LevelEntry, Settings};
use crate::source::{Disk, Source, folder_of, tidy};
use crate::steady::Steady;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How to load a project.
#[derive(Clone, Debug, Default)]
pub struct ProjectOptions {
    /// Makes a missing picture or sound a warning instead of an error, here and in every level.
    pub allow_missing: bool,
}

/// A folder with a `pixelpond.toml`. Clones are cheap.
///
/// ```
/// use pixelpond_level::{Memory, Project, ProjectOptions};
///
/// let files = Memory::new()
///     .with("pixelpond.toml", b"title = 'Pond'\nlevels = ['one.txt', 'two.txt']")
///     .with("one.txt", b"P.E\n###")
///     .with("two.txt", b"P..E\n####");
/// let project = Project::load_from(&files, "", &ProjectOptions::default())?;
/// let first = project.load_level(&files, &project.levels()[0])?;
/// assert_eq!(first.after(&files, None)?.as_ref(), project.levels().get(1));
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    folder: PathBuf,
    settings: Arc<Settings>,
    allow_missing: bool,
}

impl Project {
    /// Opens a folder on disk, or its `pixelpond.toml`.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Disk, path, &ProjectOptions::default())
    }

    /// Opens a folder of any source, or its `pixelpond.toml`. With no list of levels, they are the
    /// Tiled and LDtk files in the folder and in `levels/`, in the order of their names; or, if
    /// there are none, the text files that are not recordings or typed inputs. In format 2, Tiled
    /// worlds come before all of those.
    ///
    /// # Errors
    /// If the settings are wrong or there is no level.
    pub fn load_from(
        source: &dyn Source,
        path: impl AsRef<Path>,
        options: &ProjectOptions,
    ) -> Result<Self> {
        let allow_missing = options.allow_missing;
        let path = tidy(path.as_ref());
        let is_file = path.extension().is_some_and(|extension| extension == "toml");
        let file = if is_file { path.clone() } else { path.join(FILE_NAME) };
        let folder = folder_of(&file).to_owned();
        let mut settings = match Settings::read(source, &file, allow_missing)? {
            None if is_file => return Err(crate::files::no_such_file(source, &file)),
            found => found.unwrap_or_default(),
        };
        if settings.levels.is_empty() {
            settings.levels = unlisted_levels(source, &folder, settings.format());
        }
        if settings.levels.is_empty() {
            let fix = "list them in pixelpond.toml, as levels = [\"one.tmx\"]";
            return Err(
                Error::new(Path::new(".").join(path), "no levels were found there").with_fix(fix)
            );
        }
        Ok(Self { folder, settings: Arc::new(settings), allow_missing })
    }

    /// The folder that holds it.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its `pixelpond.toml`.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The same, for [`LoadOptions::settings`].
    #[doc(hidden)]
    pub fn shared_settings(&self) -> Arc<Settings> {
        self.settings.clone()
    }

    /// Its title, or else the name of its folder.
    pub fn title(&self) -> &str {
        let folder = self.folder.file_name().and_then(|name| name.to_str());
        self.settings.title.as_deref().or(folder).unwrap_or("pixelpond")
    }

    /// The text shown after the last level.
    pub fn ending(&self) -> Option<&str> {
        self.settings.ending.as_deref()
    }

    /// Its levels in order; at least one.
    pub fn levels(&self) -> &[LevelEntry] {
        &self.settings.levels
    }

    /// Loads one of [`levels`](Self::levels), or one that [`Level::after`] gave.
    ///
    /// # Errors
    /// As [`Level::load_from`].
    pub fn load_level(&self, source: &dyn Source, entry: &LevelEntry) -> Result<Level> {
        let options = LoadOptions {
            level: entry.level.clone().map_or(Which::Start, Which::Named),
            allow_missing: self.allow_missing,
            settings: Some(self.settings.clone()),
        };
        Level::load_from(source, &entry.path, &options)
    }

    /// Every file that the game can come to use, found by loading each level that is listed or
    /// that an exit or a script leads to.
    ///
    /// # Errors
    /// If one of those levels cannot be loaded.
    pub fn files(&self, source: &dyn Source) -> Result<Vec<PathBuf>> {
        let (mut files, mut seen, source) =
            (BTreeSet::new(), BTreeSet::new(), &Steady::new(source));
        let mut open = self.levels().to_vec();
        while let Some(entry) = open.pop() {
            if seen.insert((entry.path.clone(), entry.level.clone())) {
                let level = self.load_level(source, &entry)?;
                files.extend(level.files().iter().cloned());
                open.extend(level.onward(source)?);
            }
        }
        Ok(files.into_iter().collect())
    }
}

fn unlisted_levels(source: &dyn Source, folder: &Path, format: u32) -> Vec<LevelEntry> {
    let folders = [folder.to_owned(), folder.join("levels")];
    let mut paths: Vec<_> =
        folders.iter().flat_map(|f| source.list(f).into_iter().map(|name| f.join(name))).collect();
    // macOS leaves a `._one.tmx` beside `one.tmx` in archives and on foreign disks.
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    // `level2` comes before `level10`.
    paths.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let words = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let leading: String = stem.chars().take_while(char::is_ascii_digit).collect();
        (leading.len(), words.to_owned(), stem.len(), path.clone())
    });
    let with = |extensions: &[&str]| -> Vec<_> {
        let fits = |path: &&PathBuf| {
            extensions
                .iter()
                .any(|e| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(e)))
        };
        paths.iter().filter(fits).map(|path| LevelEntry::new(path, None)).collect()
    };
    let mut levels = if format >= 2 { with(&["world"]) } else { Vec::new() };
    if levels.is_empty() {
        levels = with(&["tmx", "tmj", "ldtk"]);
    }
    if levels.is_empty() {
        levels = with(&["txt"]);
        levels.retain(|entry| !source.read(&entry.path).is_ok_and(|bytes| is_inputs(&bytes)));
    }
    levels
}
