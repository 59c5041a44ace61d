//! From a path to a level: finds the settings, tells the format by the content, and reads it.

use crate::encoding::clean_text;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::{Files, no_such_file};
use crate::guess::Guessing;
use crate::infer::Marks;
use crate::level::Level;
use crate::map::{Map, Which};
use crate::memo::Parsed;
use crate::settings::Settings;
use crate::source::{Disk, Memory, Source, folder_of, tidy};
use crate::tree::Element;
use crate::{build, cuboc, ldtk, picture, text, tiled};
use std::path::Path;
use std::sync::Arc;

/// How to load a level.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Which level of the file.
    pub level: Which,
    /// Makes a missing picture or sound a warning, with a placeholder, instead of an error.
    pub allow_missing: bool,
    /// Used instead of looking for a `pixelpond.toml`.
    pub settings: Option<Arc<Settings>>,
}

impl Level {
    /// Loads a Tiled, LDtk, PNG or text level from disk.
    ///
    /// # Errors
    /// If it or a file that it names is missing, damaged or past a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Disk, path, &LoadOptions::default())
    }

    /// Reads a text level, with no settings but its own.
    ///
    /// # Errors
    /// If it is empty, or has a character that is no tile.
    pub fn from_text(text: &str) -> Result<Self> {
        let source = Memory::new().with("level.txt", text.as_bytes().to_vec());
        Self::load_from(&source, "level.txt", &LoadOptions::default())
    }

    /// Loads a level from any source of bytes.
    ///
    /// # Errors
    /// If it or a file that it names is missing, damaged or past a limit.
    pub fn load_from(
        source: &dyn Source,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self> {
        Self::load_guessing(source, path, options, Guessing::default())
    }

    /// As [`load_from`](Self::load_from), with a choice of when the second pass is on.
    ///
    /// ```
    /// use pixelpond_level::{Guessing, Kind, Level, LoadOptions, Memory};
    ///
    /// let map = br#"<map width="4" height="2" tilewidth="16" tileheight="16"><objectgroup>
    ///     <object type="Snake" x="32" width="16" height="16"/></objectgroup></map>"#;
    /// let (files, options) = (Memory::new().with("a.tmx", map), LoadOptions::default());
    /// let level = Level::load_guessing(&files, "a.tmx", &options, Guessing::Everywhere)?;
    /// assert_eq!(level.objects_of(Kind::Enemy).count(), 1);
    /// println!("{}", level.guesses()[0]);
    /// # Ok::<(), pixelpond_level::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load_guessing(
        source: &dyn Source,
        path: impl AsRef<Path>,
        options: &LoadOptions,
        guessing: Guessing,
    ) -> Result<Self> {
        let (path, mut files) = (tidy(path.as_ref()), Files::new(source, options.allow_missing));
        let content = Content::of(&path, &mut files)?;
        let told = match &options.settings {
            Some(settings) => settings.clone(),
            None => Arc::new(Settings::find(source, folder_of(&path), options.allow_missing)?),
        };
        let is_bare =
            guessing == Guessing::Everywhere && options.settings.is_none() && told.path.is_none();
        let settings = if is_bare { Arc::new(Settings::of_bare_level()) } else { told.clone() };
        let marks =
            Marks { settings: &settings, weighs_evidence: settings.weigh_evidence(guessing) };
        let map = read(&path, content, &options.level, marks, &mut files)?;
        let settings = if map.format.has_legend() { told } else { settings };
        let starts_in_room = matches!(options.level, Which::Named(_));
        build::level(path, map, settings, guessing, starts_in_room, files)
    }
}

/// Reads a level's files and builds nothing, to time the parsers beside other crates' parsers.
#[doc(hidden)]
pub fn parse_only(source: &dyn Source, path: &Path) -> Result<usize> {
    let mut files = Files::new(source, false);
    let content = Content::of(path, &mut files)?;
    let marks = Marks { settings: &Settings::default(), weighs_evidence: false };
    Ok(read(path, content, &Which::First, marks, &mut files)?.layers.len())
}

enum Content {
    Bytes(Vec<u8>),
    /// An LDtk project, from an earlier load.
    Project(Arc<Parsed>),
}

impl Content {
    fn of(path: &Path, files: &mut Files) -> Result<Self> {
        match files.source.memo().and_then(|memo| memo.get(path)) {
            Some(parsed) => {
                files.paths.insert(path.to_owned());
                Ok(Self::Project(parsed))
            }
            None => {
                files.read(path)?.map(Self::Bytes).ok_or_else(|| no_such_file(files.source, path))
            }
        }
    }
}

fn read(
    path: &Path,
    content: Content,
    which: &Which,
    marks: Marks,
    files: &mut Files,
) -> Result<Map> {
    let bytes = match content {
        Content::Bytes(bytes) => bytes,
        Content::Project(parsed) => {
            return ldtk::read(parsed.borrow_dependent().root(), which, marks, files);
        }
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let map = if picture::is_png(&bytes) || extension == "png" {
        cuboc::read(path, &bytes)?
    } else {
        let text = clean_text(bytes);
        let is_tree = ["tmx", "tmj", "json", "ldtk", "world", "xml"].contains(&&*extension)
            || ["<?xml", "<map", "{"].iter().any(|start| text.trim_start().starts_with(start));
        if is_tree {
            let parsed = Arc::new(Parsed::of(path, text)?);
            let document = parsed.borrow_dependent();
            let root = document.root();
            if ldtk::is_project(root) {
                files.source.memo().into_iter().for_each(|memo| memo.keep(parsed.clone()));
                return ldtk::read(root, which, marks, files);
            } else if tiled::world::is_world(root) && !root.has("layers") {
                return tiled::world::read(root, which, marks, files);
            }
            check_is_map(root, document.root_tag.as_deref())?;
            tiled::read(root, files)?
        } else if ["txt", "text", "map", "level", ""].contains(&&*extension) {
            text::read(path, &text).map_err(|error| match crate::is_inputs(text.as_bytes()) {
                true => Error::new(path, "it is not a level: it is inputs").with_fix(INPUTS),
                false => error,
            })?
        } else {
            return Err(Error::new(path, "it is not a level").with_fix(FORMATS));
        }
    };
    match which {
        Which::Named(name) if !crate::encoding::same_name(name, &map.level_names[0]) => {
            let cause = format!(
                "it has no level {}: only LDtk projects and Tiled worlds hold several",
                quoted(name)
            );
            Err(Error::new(path, cause).with_fix(suggestion(name, &[&map.level_names[0]])))
        }
        _ => Ok(map),
    }
}

const INPUTS: &str = "name the level first, as in: replay LEVEL INPUTS";
const FORMATS: &str = "open a Tiled map (.tmx, .tmj, .json) or world (.world), an LDtk project (.ldtk), or a .png or .txt level";

fn check_is_map(root: Element, tag: Option<&str>) -> Result<()> {
    let is_map = root.has("layers") && (root.has("tilewidth") || root.has("tilesets"));
    let (what, fix) = match tag.or(root.text("type")) {
        Some("map") if tag.is_some() || root.has("layers") => return Ok(()),
        _ if tag.is_none() && is_map => return Ok(()),
        Some("tileset") => ("a Tiled tileset", "open a map that uses it"),
        Some("template") => ("a Tiled template", "open a map that uses it"),
        _ if root.has("layerInstances") => ("one part of an LDtk project", "open the .ldtk file"),
        _ if root.has("uniqueIdentifer") => ("LDtk's simplified export", "open the .ldtk file"),
        Some(_) if tag.is_some() => ("XML, but no Tiled map", FORMATS),
        _ => ("JSON, but no Tiled map or LDtk project", FORMATS),
    };
    Err(Error::new(root.path(), format!("it is not a level: it is {what}")).with_fix(fix))
}
