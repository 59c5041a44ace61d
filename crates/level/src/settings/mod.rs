//! `pixelpond.toml`: what a designer can say about a whole game without writing code.

mod actors;
mod assets;
mod field;
mod look;
mod read;
mod sprites;
mod syntax;
mod vars;

pub(crate) use actors::ACTOR_KEYS;
pub use actors::{ActorClass, HeroSettings};
pub(crate) use look::SHOWN;

use crate::baked::BakedSprite;
use crate::encoding::key_of;
use crate::encoding::{clean_text, same_name};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::font::FontFile;
use crate::guess::Guessing;
use crate::interface::Interface;
use crate::language::Language;
use crate::map::Label;
use crate::meaning::Meaning;
use crate::object::Object;
use crate::properties::Properties;
use crate::room::Room;
use crate::source::{Source, folders_up};
use crate::story::Script;
use crate::unit::Names;
use crate::var::Var;
use pixelpond_geom::Size;
use pixelpond_physics::Tuning;
use pixelpond_render::{Color, Font, SpriteSheet};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const FILE_NAME: &str = "pixelpond.toml";

/// A project's `pixelpond.toml`, with the sprites and sounds that it names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The file that they were read from.
    pub path: Option<PathBuf>,
    /// What the game's saves are kept under, in place of its title.
    pub id: Option<String>,
    /// The game's title.
    pub title: Option<String>,
    /// The text shown after the last level.
    pub ending: Option<String>,
    /// The levels, in the order in which they are played.
    pub levels: Vec<LevelEntry>,
    /// The size of the view in pixels.
    pub view: Option<Size>,
    /// Whether the hero has the cube from the start.
    pub cube: Option<bool>,
    /// Whether the hero can make squares from the start.
    pub squares: Option<bool>,
    /// Whether a level's left and right edges are walls.
    pub side_walls: Option<bool>,
    /// Whether falling out of a level's bottom kills.
    pub deadly_bottom: Option<bool>,
    /// The music of every level that has none of its own.
    pub music: Option<Audio>,
    /// `[sprites]`, by name, such as `hero` or `enemy`.
    pub sprites: Vec<(String, SpriteSheet)>,
    /// `[sounds]`, by the name of an event.
    pub sounds: Vec<(String, Audio)>,
    /// `[keys]`.
    pub keys: Vec<Binding>,
    /// `[game]`, which is free for your own rules.
    pub game: Properties,
    /// `[vars]`, each with the value that a new game begins with.
    pub vars: Vec<(String, Var)>,
    /// `[hero]`.
    pub hero: HeroSettings,
    /// `[actors]`.
    pub actors: Vec<ActorClass>,
    /// Their places, by their [folded](crate::encoding::key_of) names.
    actor_places: BTreeMap<String, usize>,
    /// `font`, with the built-in one behind it.
    pub font: Font,
    /// `[interface]`.
    pub interface: Interface,
    /// The default language, and then the others under `[text]`. Empty if the file names none.
    pub languages: Vec<Language>,
    #[doc(hidden)]
    pub font_files: Vec<FontFile>,
    /// What `darkness` leaves in a level that has none of its own.
    pub(crate) ambient: Option<Color>,
    pub(crate) light_bands: u8,
    /// All that a player may read, with its place.
    pub(crate) texts: Vec<(String, Error)>,
    /// 0 if none is given.
    format: u32,
    /// In format 2, one for each of `sprites`.
    baked: Vec<(String, BakedSprite)>,
    /// The line of each key under `[sprites]` and `[sounds]`, by its dotted place.
    lines: Vec<(String, usize)>,
    pub(crate) rules: Vec<Rule>,
    /// Field names, values as text, and lines.
    pub(crate) tuning: Vec<(&'static str, String, usize)>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
}

/// Where a level is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its file.
    pub path: PathBuf,
    /// Its name within an LDtk project or a Tiled world; none for the level that holds the start.
    pub level: Option<String>,
    /// What to show the player.
    pub title: Option<String>,
    /// Its own music.
    pub music: Option<Audio>,
}

impl LevelEntry {
    /// A file, and maybe a level in it.
    pub fn new(path: impl Into<PathBuf>, level: Option<String>) -> Self {
        Self { path: path.into(), level, title: None, music: None }
    }
}

/// A WAV or Ogg file that has not been decoded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audio {
    /// Where it was read from.
    pub path: PathBuf,
    /// The whole file.
    pub bytes: Arc<[u8]>,
    /// From 0 to 4; 1 is as it was recorded.
    pub volume: f32,
}

/// One line of `[keys]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The game's name for a button, such as `jump`.
    pub button: String,
    /// The names of the keys that press it, not yet checked.
    pub keys: Vec<String>,
    /// Its line in the file, for an error.
    pub line: usize,
}

/// One line of `[roles]`.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// The tileset and the ids that a name such as `cave#4-7` stands for.
    pub tiles: Option<(String, RangeInclusive<u32>)>,
    pub meaning: Option<Meaning>,
    pub properties: Properties,
    pub from_pixels: bool,
    pub line: usize,
}

impl Rule {
    /// Whether it names the tile that has this label by its id.
    pub fn has_tile(&self, label: &Label) -> bool {
        let both = self.tiles.as_ref().zip(label.tile.as_ref());
        both.is_some_and(|((tileset, ids), (own, id))| ids.contains(id) && same_name(tileset, own))
    }
}

impl Settings {
    /// Those of a level that has no file of them, and is read as format 2 is.
    pub(crate) fn of_bare_level() -> Self {
        Self { format: 2, ..Self::default() }
    }

    /// Whether a level gets the second pass under these.
    pub(crate) fn weigh_evidence(&self, guessing: Guessing) -> bool {
        guessing != Guessing::Off && self.format() >= 2
    }

    /// The nearest `pixelpond.toml` in `folder` or above it, or the defaults if there is none.
    ///
    /// # Errors
    /// If it has an unknown key or a wrong value, or names a file that cannot be read. With
    /// `allow_missing`, a missing sprite or sound is only a warning.
    pub(crate) fn find(
        source: &dyn Source,
        folder: impl AsRef<Path>,
        allow_missing: bool,
    ) -> Result<Self> {
        for folder in folders_up(source, folder.as_ref()) {
            if let Some(settings) = Self::read(source, &folder.join(FILE_NAME), allow_missing)? {
                return Ok(settings);
            }
        }
        Ok(Self::default())
    }

    pub(crate) fn read(
        source: &dyn Source,
        path: &Path,
        allow_missing: bool,
    ) -> Result<Option<Self>> {
        let mut files = Files::new(source, allow_missing);
        let Some(bytes) = files.read(path)? else { return Ok(None) };
        let mut settings = read::settings(path, &clean_text(bytes), &mut files)?;
        settings.warnings = files.take_warnings();
        settings.files = files.paths.into_iter().collect();
        Ok(Some(settings))
    }

    /// The sheet called `name`, in any letter case and with any punctuation.
    pub fn sprite(&self, name: &str) -> Option<&SpriteSheet> {
        self.sprites.iter().find(|(own, _)| same_name(own, name)).map(|(_, sheet)| sheet)
    }

    /// The same sprite with its hit masks. In format 1 this works them out, so keep the result.
    pub fn baked_sprite(&self, name: &str) -> Option<BakedSprite> {
        let baked = self.baked.iter().find(|(own, _)| same_name(own, name));
        baked.map(|(_, baked)| baked.clone()).or_else(|| self.sprite(name).map(BakedSprite::from))
    }

    /// The class under `[actors]` called `name`, in any letter case and with any punctuation.
    pub fn actor(&self, name: &str) -> Option<&ActorClass> {
        self.actor_place(name).map(|place| &self.actors[place])
    }

    /// Where that class is in [`actors`](Self::actors).
    #[doc(hidden)]
    pub fn actor_place(&self, name: &str) -> Option<usize> {
        let is_it = |class: &ActorClass| !name.is_empty() && same_name(&class.name, name);
        match self.actors.len() {
            0 => None,
            count if count == self.actor_places.len() => {
                self.actor_places.get(&key_of(name)).copied().filter(|&it| is_it(&self.actors[it]))
            }
            // A program has changed the list.
            _ => self.actors.iter().position(is_it),
        }
    }

    /// The language with this code, or else the default one.
    pub fn language(&self, code: &str) -> Language {
        let own = self.languages.iter().find(|it| same_name(it.code(), code));
        own.or(self.languages.first()).cloned().unwrap_or_default()
    }

    /// The version of the file's format: 1 if it gives none, or if there is no file.
    pub fn format(&self) -> u32 {
        self.format.max(1)
    }

    /// A message about a key such as `sprites.hero`. It has a line if the file has that key under
    /// `[sprites]` or `[sounds]`.
    pub fn error_at(&self, place: &str, cause: impl Into<String>) -> Error {
        let error = Error::new(self.path.as_deref().unwrap_or(Path::new(FILE_NAME)), cause);
        let line = self.lines.iter().find(|(own, _)| own == place);
        line.into_iter().fold(error.within(place), |error, &(_, line)| error.at_line(line))
    }

    /// Its own scripts, and those of `objects`.
    pub(crate) fn scripts<'a>(
        &'a self,
        objects: impl Iterator<Item = &'a Object>,
    ) -> impl Iterator<Item = &'a Arc<Script>> {
        let classes = self.actors.iter().map(|class| &class.interaction);
        classes
            .chain(objects.filter_map(Object::interaction))
            .flat_map(|it| it.scripts())
            .chain(&self.hero.script)
    }

    pub(crate) fn names(&self) -> Names<'_> {
        let classes = self.actors.iter().map(|class| class.name.as_str());
        Names {
            classes: classes
                .chain(actors::spawnable_kinds().map(|kind| -> &str { kind }))
                .collect(),
            sprites: self.sprites.iter().map(|(name, _)| name.as_str()).collect(),
        }
    }

    /// The sound of the event called `name`, in any letter case and with any punctuation.
    pub fn sound(&self, name: &str) -> Option<&Audio> {
        self.sounds.iter().find(|(own, _)| same_name(own, name)).map(|(_, audio)| audio)
    }

    /// The keys of `[sounds]`, with those whose files are missing.
    #[doc(hidden)]
    pub fn sound_names(&self) -> impl Iterator<Item = &str> + Clone {
        let places = self.lines.iter().filter_map(|(place, _)| place.split_once('.'));
        places
            .filter(|(table, name)| same_name(table, "sounds") && !name.contains('.'))
            .map(|(_, name)| name)
    }

    pub(crate) fn rule(&self, name: &str) -> Option<&Rule> {
        let exact = self.rules.iter().find(|rule| rule.name == name && !name.is_empty());
        exact.or_else(|| {
            let mut named = self.rules.iter().filter(|rule| rule.tiles.is_none());
            named.find(|rule| !name.is_empty() && same_name(&rule.name, name))
        })
    }

    pub(crate) fn rule_for_tile(&self, label: &Label) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.has_tile(label))
    }

    /// The rules that name what has this label, from the most exact.
    pub(crate) fn rules_for<'a>(&'a self, label: &'a Label) -> impl Iterator<Item = &'a Rule> {
        let names = [&label.name, &label.class].into_iter().chain(&label.tags);
        self.rule_for_tile(label).into_iter().chain(names.filter_map(|name| self.rule(name)))
    }

    pub(crate) fn error(&self, line: usize, cause: String) -> Error {
        Error::new(self.path.as_deref().unwrap_or(Path::new(FILE_NAME)), cause).at_line(line)
    }

    /// `tuning` with `[tuning]` applied.
    pub(crate) fn tuned(&self, mut tuning: Tuning) -> Result<Tuning> {
        for (field, text, line) in &self.tuning {
            tuning.set(field, text).map_err(|error| self.error(*line, error.to_string()))?;
        }
        tuning.validate().map_err(|error| {
            let set = self.tuning.iter().find(|(field, ..)| *field == error.field());
            let line = set.or(self.tuning.first()).map_or(1, |&(.., line)| line);
            self.error(line, error.to_string())
        })?;
        Ok(tuning)
    }

    /// The index in `levels` of the level that has these rooms.
    pub(crate) fn entry_of(&self, path: &Path, rooms: &[Room]) -> Option<usize> {
        let is_room = |name: &String| rooms.iter().any(|room| same_name(&room.name, name));
        let find = |fits: &dyn Fn(&Option<String>) -> bool| {
            self.levels
                .iter()
                .position(|entry| is_same_file(&entry.path, path) && fits(&entry.level))
        };
        find(&|level| level.as_ref().is_some_and(is_room)).or_else(|| find(&Option::is_none))
    }
}

/// Settings that were found above the current folder name its files by way of `..`.
fn is_same_file(listed: &Path, path: &Path) -> bool {
    listed == path || (listed.starts_with("..") && listed.ends_with(path))
}
