//! Writes a first `pixelpond.toml` for a level that has none, with every guess spelled out.

mod roles;
mod sprites;
mod text;

use crate::error::{Error, Result};
use crate::guess::Guessing;
use crate::level::Level;
use crate::load::LoadOptions;
use crate::map::Which;
use crate::settings::FILE_NAME;
use crate::source::{Source, folder_of};
use pixelpond_geom::StableHash;
use pixelpond_physics::Tuning;
use roles::Line;
use std::io;
use std::path::{Path, PathBuf};
use text::{comment, key, string};

/// Of a file's other levels, only so many are held to play as they did.
const MOST_LEVELS: usize = 24;

/// Changes to the tuning that a search has found, and why.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    /// Fields and their values.
    pub changes: &'a [(&'static str, String)],
    /// A sentence.
    pub why: &'a str,
}

/// The text for `level`, which was loaded with [`Guessing::Everywhere`] and no settings. `name` is
/// the level that was asked for in its file. The moves aside, it plays the same with this text.
///
/// # Errors
/// If the level cannot be loaded as part of a project.
pub fn first_settings(
    source: &dyn Source,
    level: &Level,
    name: Option<&str>,
    moves: Option<Moves>,
) -> Result<String> {
    let (found, head) = (sprites::find(source, level), head(level, name));
    let whole = |lines: &[&Line], moves| {
        [
            head.clone(),
            tuning(level, moves),
            found.table(),
            roles::tables(lines),
            ignored(level, &found),
        ]
        .concat()
    };
    let originals = originals(source, level, name);
    let plays_alike = |lines: &[&Line]| -> Result<bool> {
        let project = WithSettings {
            source,
            path: folder_of(level.path()).join(FILE_NAME),
            text: whole(lines, None),
        };
        for (index, (which, original)) in originals.iter().enumerate() {
            let options = LoadOptions { level: which.clone(), allow_missing: true, settings: None };
            let stated = Level::load_from(&project, level.path(), &options)?;
            // One hero goes through all the levels of a game, so only this one keeps its own.
            if essence(&stated, index == 0) != essence(original, index == 0) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    if !plays_alike(&[])? {
        return Err(Error::new(level.path(), "it would not play the same in a project"));
    }
    // A line that says more than the guess did, as for a whole layer, is left as a comment.
    let (mut lines, mut kept) = (roles::lines(level), Vec::new());
    let mut open = Vec::from_iter(Some(0..lines.len()));
    while let Some(range) = open.pop().filter(|range| !range.is_empty()) {
        let tried: Vec<_> =
            kept.iter().copied().chain(range.clone()).map(|it| &lines[it]).collect();
        if plays_alike(&tried).unwrap_or(false) {
            kept.extend(range);
        } else if range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            open.extend([middle..range.end, range.start..middle]);
        }
    }
    for (index, line) in lines.iter_mut().enumerate() {
        line.is_comment = !kept.contains(&index);
    }
    Ok(whole(&Vec::from_iter(&lines), moves))
}

/// The level, and others of its file, as they play with no settings.
fn originals(source: &dyn Source, level: &Level, name: Option<&str>) -> Vec<(Which, Level)> {
    let mut all =
        vec![(name.map_or(Which::Start, |it| Which::Named(it.to_owned())), level.clone())];
    for name in level.level_names() {
        if all.len() < MOST_LEVELS && !all.iter().any(|(_, known)| known.has_room(name)) {
            let options = LoadOptions {
                level: Which::Named(name.clone()),
                allow_missing: true,
                settings: None,
            };
            let other = Level::load_guessing(source, level.path(), &options, Guessing::Everywhere);
            all.extend(other.ok().map(|other| (options.level, other)));
        }
    }
    all
}

/// A hash of how a level plays.
fn essence(level: &Level, with_hero: bool) -> u64 {
    let objects = level.objects().iter().filter(|it| it.kind.is_some());
    let things: Vec<_> = objects.map(|it| (it.kind, it.rect, it.actor_class.is_some())).collect();
    let tuning =
        Tuning::fields().filter_map(|field| level.tuning().get(field.name)).collect::<Vec<_>>();
    let whole = with_hero.then(|| (level.hash(), tuning, level.view_size()));
    (level.terrain(), things, whole).stable_hash()
}

fn head(level: &Level, name: Option<&str>) -> String {
    let file = level.path().file_name().unwrap_or_default().to_string_lossy();
    let stem = level.path().file_stem().unwrap_or_default().to_string_lossy();
    let entry = name
        .filter(|_| level.format().holds_several())
        .map_or(file.to_string(), |name| format!("{file}#{name}"));
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = format!(
        "{}-{:04x}",
        words.take(4).collect::<Vec<_>>().join("-").to_lowercase(),
        level.hash() as u16
    );
    let mut text = format!(
        "format = 2\nid = {}  # saves are kept under this\ntitle = {}\nlevels = [{}]\n",
        string(id.trim_start_matches('-')),
        string(&stem.replace('_', " ")),
        string(&entry)
    );
    if level.properties().get("view").is_none() {
        text += &format!("view = [{}, {}]\n", level.view_size().w, level.view_size().h);
    }
    if !level.guesses().is_empty() {
        text += "\n# What the evidence in the level decided:\n";
        text.extend(level.guesses().iter().map(|guess| comment(&format!("  {guess}"))));
    }
    text
}

fn tuning(level: &Level, moves: Option<Moves>) -> String {
    let is_sized = level.guesses().iter().any(|guess| guess.subject == crate::guess::HERO);
    let (usual, changes) =
        (Tuning::for_tile(level.tile_size().h), moves.as_ref().map_or(&[][..], |it| it.changes));
    let mut text = String::new();
    for name in Tuning::fields().map(|field| field.name).filter(|_| is_sized) {
        let is_told =
            level.properties().get(name).is_some() || changes.iter().any(|it| it.0 == name);
        let differs = |own: &String| {
            name.ends_with("th_px") || name == "height_px" || Some(own) != usual.get(name).as_ref()
        };
        text.extend(
            level
                .tuning()
                .get(name)
                .filter(|own| !is_told && differs(own))
                .map(|own| format!("{name} = {own}\n")),
        );
    }
    text.extend(moves.map(|it| comment(it.why)));
    text.extend(changes.iter().map(|(name, value)| format!("{name} = {value}\n")));
    if text.is_empty() { text } else { format!("\n[tuning]\n{text}") }
}

fn ignored(level: &Level, sprites: &sprites::Found) -> String {
    let acts = |class: &str| {
        level.objects().iter().any(|it| it.kind.is_some() && it.sort() == Some(class))
    };
    let mut text = String::new();
    for class in level.ignored().iter().filter(|it| it.sort == "class" && !acts(&it.name)) {
        text += &format!(
            "\n# [actors.{}]  # {} in the level, ignored\n",
            key(&class.name),
            class.count
        );
        text.extend(sprites.has(&class.name).then(|| comment("# For its art, see [sprites].")));
        text += "# move = \"patrol\"\n# health = 1\n# damage = 1\n# stompable = true\n";
    }
    text
}

/// Files, with a `pixelpond.toml` among them that is yet to be written.
struct WithSettings<'a> {
    source: &'a dyn Source,
    path: PathBuf,
    text: String,
}

impl Source for WithSettings<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path { Ok(self.text.clone().into_bytes()) } else { self.source.read(path) }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.source.list(folder)
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        self.source.parent(folder)
    }
}
