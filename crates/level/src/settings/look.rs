//! `font`, `[interface]` and `[text]`: how a game looks and speaks.

use super::Settings;
use super::assets::find;
use super::field::Field;
use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::Files;
use crate::font::{FontFile, Style};
use crate::interface::{Gauge, Interface, Subject};
use crate::language::Language;
use crate::notation::parse_color;
use crate::picture::Pixels;
use crate::unit::{Names, Unit};
use crate::var::{self, Var};
use pixelpond_render::{Color, Font, Image};

/// The keys and properties whose text is shown, and with it all text inside them.
pub(crate) const SHOWN: [&str; 9] =
    ["title", "ending", "text", "message", "says", "speaker", "label", "vars", "gives"];
const SWITCHES: [&str; 6] = ["timer", "deaths", "hints", "banners", "title", "levels"];

pub(super) fn fonts(field: &Field, settings: &mut Settings, files: &mut Files) -> Result<()> {
    for item in field.items() {
        let [file, size, smooth] = item.spelled_out(["file", "size", "smooth"])?;
        let size = size.map(|size| size.number(4.0, 128.0)).transpose()?.map(|size| size as f32);
        let style = Style { size, is_smooth: smooth.map(|it| it.bool()).transpose()? };
        if let Some((path, bytes)) = find(&item, file, "font", files)? {
            settings.font_files.push(FontFile::read(path, bytes, style, files)?);
        }
    }
    settings.font = Font::new(settings.font_files.iter().map(|file| file.face.clone()));
    Ok(())
}

/// The default comes first.
pub(super) fn languages(tables: Option<&Field>, default: Option<&Field>) -> Result<Vec<Language>> {
    let mut languages = Vec::<Language>::new();
    for table in tables.map(Field::entries).transpose()?.unwrap_or_default() {
        let entries = table
            .entries()
            .map_err(|error| error.with_fix("put it under a language, as in [text.fr]"))?;
        let words = entries.iter().map(|entry| {
            Ok((
                entry.key,
                entry
                    .string()
                    .map_err(|error| error.with_fix("put the words on the left in quotes too"))?,
            ))
        });
        if languages.iter().any(|it| same_name(it.code(), table.key)) {
            return Err(table.error("this language has a table already").with_fix("join the two"));
        }
        languages.push(Language::new(table.key, &words.collect::<Result<Vec<_>>>()?));
    }
    let code = default.map_or(Ok("en"), Field::string)?;
    let own = languages.iter().position(|it| same_name(it.code(), code));
    let first = own.map_or_else(|| Language::new(code, &[]), |index| languages.remove(index));
    languages.insert(0, first);
    Ok(languages)
}

/// The text in the file that a player sees, with its place.
pub(super) fn shown_texts(root: &Field, tables: &[Field]) -> Vec<(String, Error)> {
    let mut texts = Vec::new();
    tables.iter().for_each(|table| find_texts(table, false, &mut texts));
    // Counting from the top for each of a translation's lines would grow with their square.
    let line_ends: Vec<_> = root.text.match_indices('\n').map(|(offset, _)| offset).collect();
    let placed = |(text, item): (&str, Field)| {
        let line = 1 + line_ends.partition_point(|&end| end < item.offset);
        (text.to_owned(), Error::new(root.path, "").at_line(line).within(item.place))
    };
    texts.into_iter().map(placed).collect()
}

fn find_texts<'a>(field: &Field<'a>, is_shown: bool, texts: &mut Vec<(&'a str, Field<'a>)>) {
    if ["game", "sprites", "sounds", "roles"].iter().any(|table| same_name(table, &field.place)) {
        return;
    }
    let is_shown = is_shown || SHOWN.iter().any(|key| same_name(key, field.key));
    for item in field.items() {
        texts.extend(item.value.as_str().filter(|_| is_shown).map(|text| (text, item.clone())));
        if item.value.is_table() {
            item.entries().iter().flatten().for_each(|entry| find_texts(entry, is_shown, texts));
        }
    }
}

pub(super) fn interface(
    table: &Field,
    vars: &[(String, Var)],
    names: &Names,
    files: &mut Files,
) -> Result<Interface> {
    let mut interface = Interface::default();
    for field in table.entries()? {
        let Interface { timer, deaths, hints, banners, title, levels, colors, panel, show } =
            &mut interface;
        match field.key_among(&[&SWITCHES[..], &["show", "colors", "panel"]].concat())? {
            "show" => {
                *show = field
                    .items()
                    .iter()
                    .map(|item| gauge(item, vars, names))
                    .collect::<Result<_>>()?
            }
            "panel" => *panel = nine_slice(&field, files)?,
            "colors" => {
                field.entries()?;
                let given = field.spelled_out(["text", "dim", "accent", "panel", "border"])?;
                let all = [
                    &mut colors.text,
                    &mut colors.dim,
                    &mut colors.accent,
                    &mut colors.panel,
                    &mut colors.border,
                ];
                for (color, field) in
                    all.into_iter().zip(given).filter_map(|(color, field)| Some((color, field?)))
                {
                    *color = parse_color(field.string()?)
                        .map(Color::from)
                        .ok_or_else(|| field.expected("a colour such as \"#4080ff\""))?;
                }
            }
            key => {
                let mut switches =
                    SWITCHES.into_iter().zip([timer, deaths, hints, banners, title, levels]);
                let is_on = field.bool()?;
                switches
                    .find(|(own, _)| *own == key)
                    .into_iter()
                    .for_each(|(_, switch)| *switch = is_on);
            }
        }
    }
    Ok(interface)
}

fn gauge(item: &Field, vars: &[(String, Var)], names: &Names) -> Result<Gauge> {
    let [name, icon, label] = item.spelled_out(["name", "icon", "label"])?;
    let name = name.ok_or_else(|| item.error("`name` is missing"))?.string()?;
    let built_in =
        || Subject::BUILT_IN.into_iter().find(|(own, _)| same_name(own, name)).map(|it| it.1);
    let class = || {
        names
            .classes
            .iter()
            .find(|class| same_name(class, name))
            .map(|class| Subject::Class((*class).to_owned()))
    };
    let subject = var::index_of(vars, name)
        .map(Subject::Var)
        .or_else(built_in)
        .or_else(class)
        .ok_or_else(|| {
            let known =
                Subject::BUILT_IN.map(|it| it.0).into_iter().chain(vars.iter().map(|it| &*it.0));
            let error =
                item.error(format!("{} is no variable and no class of actor", quoted(name)));
            error.with_fix(suggestion(
                name,
                &Vec::from_iter(known.chain(names.classes.iter().copied())),
            ))
        })?;
    let icon = icon.map(|icon| icon.checked(&[("icon", Unit::Sprite)], names)).transpose()?;
    let icon = icon
        .and_then(|(_, icon)| names.sprites.iter().find(|own| same_name(own, &icon.to_string())));
    let label = label.map(|label| label.string().map(str::to_owned)).transpose()?;
    Ok(Gauge { subject, icon: icon.map(|icon| (*icon).to_owned()), label })
}

fn nine_slice(field: &Field, files: &mut Files) -> Result<Option<(Image, i32)>> {
    let [file, border] = field.spelled_out(["file", "border"])?;
    let Some((path, bytes)) = find(field, file, "panel", files)? else { return Ok(None) };
    let image = Pixels::decode(path, &bytes)?.to_image();
    let side = image.size().w.min(image.size().h);
    let border = border.map(|border| border.number(0.0, ((side - 1) / 2).into())).transpose()?;
    Ok(Some((image, border.map_or(side / 3, |border| border as i32))))
}
