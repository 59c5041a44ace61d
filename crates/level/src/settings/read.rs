//! The keys of `pixelpond.toml`.

use super::field::Field;
use super::{Binding, LevelEntry, Rule, Settings, assets, syntax};
use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::Files;
use crate::meaning::Meaning;
use crate::properties::Value;
use pixelpond_physics::Tuning;
use std::path::Path;
use toml::de::{DeTable, DeValue};

/// The newest `format` that this release reads.
const FORMAT: f64 = 1.0;
const KEYS: [&str; 16] = [
    "format",
    "title",
    "ending",
    "levels",
    "view",
    "cube",
    "squares",
    "side_walls",
    "deadly_bottom",
    "music",
    "roles",
    "tuning",
    "sprites",
    "sounds",
    "keys",
    "game",
];

pub(super) fn settings(path: &Path, text: &str, files: &mut Files) -> Result<Settings> {
    let table = DeTable::parse(text).map_err(|error| syntax::explain(path, text, &error))?;
    let value = DeValue::Table(table.into_inner());
    let root = Field { path, text, place: String::new(), key: "", offset: 0, value: &value };
    let mut entries = root.entries()?;
    // A newer format explains the unknown keys that come with it.
    entries.sort_by_key(|entry| entry.key != "format");
    let mut settings = Settings { path: Some(path.to_owned()), ..Settings::default() };
    for entry in entries {
        set(&mut settings, &entry, files)?;
    }
    settings.tuned(Tuning::default())?;
    Ok(settings)
}

fn set(settings: &mut Settings, field: &Field, files: &mut Files) -> Result<()> {
    match field.key_among(&KEYS).map_err(|error| misplaced(field, error))? {
        "format" if field.number(1.0, f64::from(u32::MAX))? > FORMAT => {
            let error = field.error("the file is for a newer release of pixelpond");
            return Err(error.with_fix("update pixelpond"));
        }
        "title" => settings.title = Some(field.string()?.to_owned()),
        "ending" => settings.ending = Some(field.string()?.to_owned()),
        "levels" => settings.levels = each(field.items(), |item| level(item, files))?,
        "view" => settings.view = Some(field.size()?),
        "cube" => settings.cube = Some(field.bool()?),
        "squares" => settings.squares = Some(field.bool()?),
        "side_walls" => settings.side_walls = Some(field.bool()?),
        "deadly_bottom" => settings.deadly_bottom = Some(field.bool()?),
        "music" => settings.music = assets::audio(field, files)?,
        "roles" => settings.rules = each(field.entries()?, rule)?,
        "tuning" => settings.tuning = each(field.entries()?, tuning)?,
        "sprites" => settings.sprites = named(field, |entry| assets::sprite(entry, files))?,
        "sounds" => settings.sounds = named(field, |entry| assets::audio(entry, files))?,
        "keys" => settings.keys = each(field.entries()?, binding)?,
        "game" => {
            let entries = field.entries()?;
            settings.game = entries.iter().map(|entry| (entry.key, entry.to_value())).collect();
        }
        _ => {}
    }
    Ok(())
}

/// Improves the fix for a known key that stands in the wrong table.
fn misplaced(field: &Field, error: Error) -> Error {
    let is_top_level = field.key == field.place;
    if is_top_level && Tuning::fields().any(|known| same_name(known.name, field.key)) {
        error.with_fix("move it under [tuning]")
    } else if !is_top_level && KEYS.iter().any(|key| same_name(key, field.key)) {
        error.with_fix("move it to the top of the file, above the first [table]")
    } else {
        error
    }
}

fn each<T>(fields: Vec<Field>, read: impl FnMut(&Field) -> Result<T>) -> Result<Vec<T>> {
    fields.iter().map(read).collect()
}

/// The entries of a table of assets, without those that are missing and may be.
fn named<T>(
    table: &Field,
    mut read: impl FnMut(&Field) -> Result<Option<T>>,
) -> Result<Vec<(String, T)>> {
    let read = |entry: &Field| Ok(read(entry)?.map(|asset| (entry.key.to_owned(), asset)));
    Ok(each(table.entries()?, read)?.into_iter().flatten().collect())
}

fn level(item: &Field, files: &mut Files) -> Result<LevelEntry> {
    let [file, level, title, music] = item.spelled_out(["file", "level", "title", "music"])?;
    let written = file.ok_or_else(|| item.error("`file` is missing"))?.string()?;
    let inner = written.rsplit_once('#').filter(|(file, _)| file.to_lowercase().ends_with(".ldtk"));
    let (written, inner) = inner.map_or((written, None), |(file, level)| (file, Some(level)));
    let text =
        |field: Option<Field>| field.map(|field| field.string().map(str::to_owned)).transpose();
    Ok(LevelEntry {
        path: files.locate(item.path, written, "level", &|cause| item.error(cause)),
        level: text(level)?.or(inner.map(str::to_owned)),
        title: text(title)?,
        music: music.map(|music| assets::audio(&music, files)).transpose()?.flatten(),
    })
}

fn rule(entry: &Field) -> Result<Rule> {
    let [role, shape] = entry.spelled_out(["role", "shape"])?;
    let meaning = |role: Field| {
        let names: Vec<_> = Meaning::all().map(Meaning::name).collect();
        let name = role.string().map_err(|error| misplaced(entry, error))?;
        let unknown = || {
            role.error(format!("{} is no role", quoted(name))).with_fix(suggestion(name, &names))
        };
        Meaning::from_name(name).ok_or_else(|| misplaced(entry, unknown()))
    };
    let from_pixels = |shape: Field| match shape.string()?.to_lowercase().as_str() {
        "pixels" => Ok(true),
        "tiles" => Ok(false),
        _ => Err(shape.expected("\"pixels\" or \"tiles\"")),
    };
    Ok(Rule {
        name: entry.key.to_owned(),
        meaning: role.map(meaning).transpose()?,
        from_pixels: shape.map(from_pixels).transpose()?.unwrap_or(false),
        line: entry.line(),
    })
}

fn tuning(entry: &Field) -> Result<(&'static str, String, usize)> {
    let names: Vec<_> = Tuning::fields().map(|field| field.name).collect();
    let name = entry.key_among(&names).map_err(|error| misplaced(entry, error))?;
    let text = match entry.to_value() {
        // The rows of a mask.
        Value::List(rows) => rows.iter().map(Value::to_string).collect::<Vec<_>>().join("/"),
        value => value.to_string(),
    };
    Ok((name, text, entry.line()))
}

fn binding(entry: &Field) -> Result<Binding> {
    let keys = each(entry.items(), |key| key.string().map(str::to_owned))?;
    Ok(Binding { button: entry.key.to_owned(), keys, line: entry.line() })
}
