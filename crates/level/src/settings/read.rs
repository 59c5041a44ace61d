//! The keys of `pixelpond.toml`.

use super::field::Field;
use super::{Binding, LevelEntry, Rule, Settings, actors, assets, look, sprites, syntax, vars};
use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::Files;
use crate::meaning::Meaning;
use crate::properties::Value;
use crate::story::Scope;
use crate::unit::light;
use crate::unit::{Names, Unit};
use pixelpond_physics::Tuning;
use std::ops::RangeInclusive;
use std::path::Path;
use toml::de::{DeTable, DeValue};

/// The newest `format` that this release reads.
const FORMAT: u32 = 2;
const KEYS: [&str; 26] = [
    "format",
    "id",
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
    "vars",
    "hero",
    "actors",
    "font",
    "interface",
    "language",
    "text",
    "darkness",
    "light_bands",
];

pub(super) fn settings(path: &Path, text: &str, files: &mut Files) -> Result<Settings> {
    let table = DeTable::parse(text).map_err(|error| syntax::explain(path, text, &error))?;
    let value = DeValue::Table(table.into_inner());
    let root = Field { path, text, place: String::new(), key: "", offset: 0, value: &value };
    let mut entries = root.entries()?;
    // A newer format explains the unknown keys that come with it, and actors name the variables.
    entries.sort_by_key(|entry| ["format", "vars"].map(|first| !same_name(entry.key, first)));
    let mut settings = Settings { path: Some(path.to_owned()), ..Settings::default() };
    let names = names(&entries);
    for entry in &entries {
        set(&mut settings, entry, &names, files)?;
    }
    settings.texts = look::shown_texts(&root, &entries);
    let [tables, default] =
        ["text", "language"].map(|key| entries.iter().find(|it| same_name(it.key, key)));
    if let Some(field) = tables.or(default) {
        settings.languages = look::languages(tables, default)?;
        let names = settings.languages.iter().filter(|_| settings.languages.len() > 1);
        settings.texts.extend(names.map(|it| (it.name().to_owned(), field.error(""))));
    }
    settings.tuned(Tuning::default())?;
    Ok(settings)
}

/// Tables name each other's entries, in any order.
fn names<'a>(tables: &[Field<'a>]) -> Names<'a> {
    let keys = |name: &str| {
        let table = tables.iter().find(|table| same_name(table.key, name));
        let entries = table.and_then(|table| table.entries().ok()).unwrap_or_default();
        entries.into_iter().map(|entry| entry.key)
    };
    let kinds = actors::spawnable_kinds().map(|kind| -> &'a str { kind });
    Names { classes: keys("actors").chain(kinds).collect(), sprites: keys("sprites").collect() }
}

fn set(settings: &mut Settings, field: &Field, names: &Names, files: &mut Files) -> Result<()> {
    match field.key_among(&KEYS).map_err(|error| misplaced(field, error))? {
        "format" => settings.format = format(field)?,
        "id" | "vars" | "hero" | "actors" | "font" | "interface" | "language" | "text"
        | "darkness" | "light_bands"
            if settings.format < 2 =>
        {
            field.needs_format_2(settings.format)?
        }
        "id" => settings.id = Some(field.string()?.trim().to_owned()).filter(|id| !id.is_empty()),
        "vars" => settings.vars = vars::vars(field)?,
        "hero" => settings.hero = actors::hero(field, names, files)?,
        "actors" => {
            (settings.actors, settings.actor_places) =
                actors::classes(field, Scope { vars: &settings.vars, names }, files)?
        }
        "font" => look::fonts(field, settings, files)?,
        "interface" => settings.interface = look::interface(field, &settings.vars, names, files)?,
        "darkness" => {
            let ambient = light::ambient(&field.to_value());
            settings.ambient =
                Some(ambient.map_err(|misfit| field.error(misfit.cause).with_fix(misfit.fix))?);
        }
        "light_bands" => {
            let (_, bands) = field.checked(&[("light_bands", light::BANDS)], names)?;
            settings.light_bands = bands.as_int().unwrap_or(0) as u8;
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
        "roles" => settings.rules = each(field.entries()?, |entry| rule(entry, settings.format))?,
        "tuning" => settings.tuning = each(field.entries()?, tuning)?,
        "sprites" => {
            for entry in field.entries()? {
                let (sheet, baked) = sprites::sprite(&entry, settings.format, files)?;
                settings.sprites.push((entry.key.to_owned(), sheet));
                settings.baked.extend(baked.map(|baked| (entry.key.to_owned(), baked)));
            }
            note_lines(field, &mut settings.lines);
        }
        "sounds" => {
            settings.sounds = named(field, |entry| assets::audio(entry, files))?;
            note_lines(field, &mut settings.lines);
        }
        "keys" => settings.keys = each(field.entries()?, binding)?,
        "game" => {
            let entries = field.entries()?;
            settings.game = entries.iter().map(|entry| (entry.key, entry.to_value())).collect();
        }
        _ => {}
    }
    Ok(())
}

fn format(field: &Field) -> Result<u32> {
    let keys = [("format", Unit::Count(1, u32::MAX.into()))];
    match field.checked(&keys, &Names::default())?.1.as_int().unwrap_or(1) as u32 {
        format @ ..=FORMAT => Ok(format),
        _ => {
            let error = field.error("the file is for a newer release of pixelpond");
            Err(error.with_fix("update pixelpond"))
        }
    }
}

/// Keeps the line of all that is in a table, for warnings that only the rules can give.
fn note_lines(table: &Field, lines: &mut Vec<(String, usize)>) {
    for entry in table.entries().unwrap_or_default() {
        lines.push((entry.place.clone(), entry.line()));
        note_lines(&entry, lines);
    }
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
    let inner = written.rsplit_once('#').filter(|(file, _)| {
        [".ldtk", ".world"].iter().any(|end| file.to_lowercase().ends_with(end))
    });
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

fn rule(entry: &Field, format: u32) -> Result<Rule> {
    let [role, shape, more @ ..] =
        entry.spelled_out(["role", "shape", "speed", "direction", "deadly"])?;
    let meaning = |role: Field| -> Result<Meaning> {
        let names: Vec<_> = Meaning::all().map(Meaning::name).collect();
        let name = role.string().map_err(|error| misplaced(entry, error))?;
        let unknown = || {
            role.error(format!("{} is no role", quoted(name))).with_fix(suggestion(name, &names))
        };
        let meaning = Meaning::from_name(name).ok_or_else(|| misplaced(entry, unknown()))?;
        if meaning.since_format() > 1 {
            role.needs_format_2(format)?;
        }
        Ok(meaning)
    };
    let from_pixels = |shape: Field| match shape.string()?.to_lowercase().as_str() {
        "pixels" => Ok(true),
        "tiles" => Ok(false),
        _ => Err(shape.expected("\"pixels\" or \"tiles\"")),
    };
    let meaning = role.map(meaning).transpose()?;
    let property = |field: &Field| {
        field.needs_format_2(format)?;
        let keys = meaning.map_or(&[][..], Meaning::ground_keys);
        if !keys.iter().any(|(key, _)| same_name(key, field.key)) {
            let fix = "a \"conveyor\" takes speed and direction, and \"water\" takes deadly";
            return Err(field.error("this key does not go with this role").with_fix(fix));
        }
        field.checked(keys, &Names::default())
    };
    Ok(Rule {
        name: entry.key.to_owned(),
        tiles: tile_ids(entry.key).filter(|_| format >= 2),
        meaning,
        properties: more.iter().flatten().map(property).collect::<Result<_>>()?,
        from_pixels: shape.map(from_pixels).transpose()?.unwrap_or(false),
        line: entry.line(),
    })
}

/// Reads `cave#4` or `cave#4-7`.
fn tile_ids(name: &str) -> Option<(String, RangeInclusive<u32>)> {
    let (tileset, ids) = name.rsplit_once('#')?;
    let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
    let (first, last): (u32, u32) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    Some((tileset.to_owned(), first.min(last)..=first.max(last)))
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
