//! Text levels: one character for each 16-pixel tile, and `name: value` lines for settings.

use crate::error::{Error, Result, is_unseen, quoted};
use crate::format::Format;
use crate::legend::{self, Form};
use crate::limits;
use crate::map::{Cell, Content, Grid, Label, Map, Part, Style, Tile};
use crate::meaning::Meaning::{self, Decoration, Mirror, Object, Polished, Terrain};
use crate::object::Kind;
use crate::properties::{Properties, Value};
use crate::room::Room;
use pixelpond_geom::{Flip, Rect, Size};
use pixelpond_physics::Role;
use std::borrow::Cow;
use std::path::Path;

const TILE: i32 = 16;
/// The name of the tiles that mark where a platform or an enemy goes.
pub(crate) const TRACK: &str = "track";

const LEGEND: &[(u8, &str, Meaning, Form, Flip)] = &[
    (b'#', "solid", Terrain(Role::Solid), Form::Full, Flip::NONE),
    (b'/', "slope", Terrain(Role::Solid), Form::Slope, Flip::NONE),
    (b'\\', "slope", Terrain(Role::Solid), Form::Slope, Flip::HORIZONTAL),
    (b'-', "one-way", Terrain(Role::OneWay), Form::Full, Flip::NONE),
    (b'^', "spikes", Terrain(Role::Hazard), Form::Spikes, Flip::NONE),
    (b'V', "spikes", Terrain(Role::Hazard), Form::Spikes, Flip::VERTICAL),
    (b'>', "spikes", Terrain(Role::Hazard), Form::Spikes, Flip::quarter_turns(1)),
    (b'<', "spikes", Terrain(Role::Hazard), Form::Spikes, Flip::quarter_turns(3)),
    (b'H', "ladder", Terrain(Role::Ladder), Form::Full, Flip::NONE),
    (b'~', "water", Terrain(Role::Water), Form::Full, Flip::NONE),
    (b'&', "diggable", Terrain(Role::Diggable), Form::Full, Flip::NONE),
    (b'|', "mirror", Mirror, Form::Full, Flip::NONE),
    (b'_', "polished", Polished, Form::Full, Flip::NONE),
    (b'P', "start", Object(Kind::Start), Form::Full, Flip::NONE),
    (b'E', "exit", Object(Kind::Exit), Form::Full, Flip::NONE),
    (b'C', "checkpoint", Object(Kind::Checkpoint), Form::Full, Flip::NONE),
    (b'O', "pickup", Object(Kind::Pickup), Form::Full, Flip::NONE),
    (b'U', "cube", Object(Kind::Cube), Form::Full, Flip::NONE),
    (b'S', "squares", Object(Kind::Squares), Form::Full, Flip::NONE),
    (b'B', "square", Object(Kind::Square), Form::Full, Flip::NONE),
    (b'R', "rocket pad", Object(Kind::RocketPad), Form::Full, Flip::NONE),
    (b'L', "laser", Object(Kind::Laser), Form::Full, Flip::NONE),
    (b'M', "moving spikes", Object(Kind::MovingSpikes), Form::Full, Flip::NONE),
    (b'N', "enemy", Object(Kind::Enemy), Form::Full, Flip::NONE),
    (b'=', "moving platform", Object(Kind::MovingPlatform), Form::Slab, Flip::NONE),
    (b'+', TRACK, Decoration, Form::Full, Flip::NONE),
    (b'K', "key", Object(Kind::Key), Form::Full, Flip::NONE),
    (b'G', "gate", Object(Kind::Gate), Form::Full, Flip::NONE),
    (b'T', "switch", Object(Kind::Switch), Form::Full, Flip::NONE),
    (b'W', "plate", Object(Kind::Switch), Form::Full, Flip::NONE),
    (b'D', "door", Object(Kind::Gate), Form::Full, Flip::NONE),
    (b'J', "spring", Object(Kind::Spring), Form::Full, Flip::NONE),
    (b'%', "crumble", Object(Kind::Crumble), Form::Full, Flip::NONE),
];

/// A line's number, counted from 1, and its text.
type Line<'a> = (usize, &'a str);

pub(crate) fn read(path: &Path, text: &str) -> Result<Map> {
    if text.contains('\0') {
        return Err(Error::new(path, "it is not a level: it holds binary data, not text"));
    }
    let text = &as_seen(text);
    let (mut settings, mut rows) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, l)| !l.trim_start().starts_with(';'))
    {
        match setting(line) {
            Some(setting) => settings.push((number, setting)),
            None => rows.push((number, line)),
        }
        if rows.len() > (limits::COORDINATE / TILE) as usize {
            return Err(Error::new(path, format!("the last row is too low: {}", limits::TOO_FAR)));
        }
    }
    let rows = without_blank_lines(rows);
    let size = size(path, &rows)?;
    let lines = settings.iter().map(|&(line, (name, _))| (name.to_owned(), line)).collect();
    let properties: Properties = settings.into_iter().map(|(_, setting)| setting).collect();
    let bounds = Rect::new(0, 0, size.w * TILE, size.h * TILE);
    let mut map =
        Map::new(Format::Text, Size::new(TILE, TILE), Room::of_file(path, bounds, properties));
    (map.background, map.rooms[0].lines) = (Some(legend::SKY), lines);

    let mut known = [None; 128];
    (known[usize::from(b'.')], known[usize::from(b' ')]) = (Some(Cell::EMPTY), Some(Cell::EMPTY));
    let mut cells = vec![Cell::EMPTY; size.area() as usize];
    for (&(number, row), cells) in rows.iter().zip(cells.chunks_mut(size.w as usize)) {
        for (column, (typed, cell)) in row.chars().zip(cells).enumerate() {
            let letter = typed.to_ascii_uppercase();
            *cell = match known.get(letter as usize) {
                Some(&Some(cell)) => cell,
                _ => {
                    let new = add_tile(&mut map, typed, row).map_err(|(cause, fix)| {
                        let error = Error::new(path, cause).at_line(number).with_fix(fix);
                        error.within(format!("column {}", column + 1))
                    })?;
                    *known[letter as usize].insert(new)
                }
            };
        }
    }
    let flooded = flooded(&map, size, &cells, known[usize::from(b'~')]);
    legend::add_cells(&mut map, size, cells);
    if let Some(grid) = flooded {
        map.layers[0]
            .parts
            .insert(0, Part { style: Style::default(), content: Content::Grid(grid) });
    }
    Ok(map)
}

/// The text as it looks. Word processors, chat programs and web pages put in other kinds of space
/// and line break, and characters that have no width.
fn as_seen(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut seen = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if c.is_ascii() => seen.push(c),
            '\u{85}' | '\u{2028}' | '\u{2029}' => seen.push('\n'),
            // The blank Braille pattern and the Hangul fillers are typed where spaces get trimmed.
            '\u{2800}' | '\u{3164}' | '\u{ffa0}' => seen.push(' '),
            _ if c.is_whitespace() => seen.push(' '),
            // After an emoji or a letter of another script, it may shape a title or a sign.
            _ if is_unseen(c) && !c.is_control() && !seen.ends_with(|c: char| !c.is_ascii()) => {}
            _ => seen.push(c),
        }
    }
    seen.into()
}

/// The water behind whatever stands in a pool: each cell that is not empty or a full block, and has
/// water above it or on both sides.
fn flooded(map: &Map, size: Size, cells: &[Cell], water: Option<Cell>) -> Option<Grid> {
    let (water, width) = (water?, size.w as usize);
    let lets_in = |tile: &Tile| {
        let meaning = tile.label.properties.text("role").and_then(Meaning::from_name);
        !tile.shapes.is_empty() || !meaning.is_some_and(Meaning::is_solid)
    };
    let lets_in: Vec<bool> = map.tiles.iter().map(lets_in).collect();
    let mut behind = vec![Cell::EMPTY; cells.len()];
    for (index, &cell) in cells.iter().enumerate() {
        if cell != water && cell.tile().is_some_and(|tile| lets_in[tile]) {
            let is_wet = |other: usize| cells[other] == water || behind[other] == water;
            let is_between =
                (1..width - 1).contains(&(index % width)) && is_wet(index - 1) && is_wet(index + 1);
            if is_between || index.checked_sub(width).is_some_and(is_wet) {
                behind[index] = water;
            }
        }
    }
    behind.contains(&water).then(|| Grid::single(map.tile_size, size.into(), behind))
}

/// A line such as `air_jumps: 1`. No tile is a colon, so no row can be taken for one.
fn setting(line: &str) -> Option<(&str, Value)> {
    let (name, value) = line.split_once(':').map(|(name, value)| (name.trim(), value.trim()))?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || " _-".contains(c));
    is_name.then(|| (name, Value::Text(value.to_owned())))
}

/// Drops the blank lines that are no rows, and the blanks at the end of each row.
fn without_blank_lines(mut rows: Vec<Line>) -> Vec<Line> {
    let width = rows.iter().map(|(_, row)| row.trim_end().len()).max().unwrap_or(0);
    // Spaces across the whole level are sky that was drawn on purpose.
    let is_row = |(_, row): &Line| !row.trim_end().is_empty() || row.len() >= width.max(1);
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    let is_double_spaced = rows.len() >= 5
        && rows.iter().enumerate().all(|(index, row)| is_row(row) == (index % 2 == 0));
    rows.retain(|row| !is_double_spaced || is_row(row));
    rows.into_iter().map(|(number, row)| (number, row.trim_end())).collect()
}

fn size(path: &Path, rows: &[Line]) -> Result<Size> {
    let width = rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0);
    if width == 0 {
        let error = Error::new(path, "the level is empty: it has no row of tiles");
        Err(error.with_fix("draw one with # for ground, P for the start and E for the exit"))
    } else if width as u64 * rows.len() as u64 > limits::CELLS {
        Err(Error::new(path, limits::TOO_MANY_CELLS))
    } else if width > (limits::COORDINATE / TILE) as usize {
        Err(Error::new(path, format!("a row is too long: {}", limits::TOO_FAR)))
    } else {
        Ok(Size::new(width as i32, rows.len() as i32))
    }
}

/// Adds the tile for a character of `row`. The error is a cause and a fix.
fn add_tile(map: &mut Map, typed: char, row: &str) -> std::result::Result<Cell, (String, String)> {
    let letter = typed.to_ascii_uppercase();
    let text = |text: &str| Value::Text(text.to_owned());
    // A lookup ignores punctuation, so only a letter can name a class.
    let class = map.rooms[0].properties.text(&format!("class{letter}"));
    if let Some(class) = class.filter(|_| letter.is_ascii_alphabetic() && !is_in_legend(letter)) {
        let mut tile = legend::tile(class, Object(Kind::Actor), Form::Full, TILE);
        tile.label = Label { class: class.to_owned(), ..Label::named(class) };
        map.tiles.push(tile);
        return Ok(Cell::new(map.tiles.len() - 1, Flip::NONE));
    }
    let sign = (b'1', "sign", Object(Kind::Sign), Form::Full, Flip::NONE);
    let found = LEGEND.iter().find(|entry| char::from(entry.0) == letter);
    let &(_, name, meaning, form, flip) = match found {
        Some(entry) => entry,
        None if letter.is_ascii_digit() => &sign,
        None => return Err(unknown(typed, row)),
    };
    let extra = match letter {
        'T' => vec![("opens", text("door"))],
        'W' => vec![("opens", text("door")), ("hold", Value::Bool(true))],
        '0'..='9' => {
            let words =
                map.rooms[0].properties.text(&format!("sign{letter}")).ok_or_else(|| {
                    (
                        format!("sign {letter} has no text"),
                        format!("add a line \"sign {letter}: Hello\""),
                    )
                })?;
            vec![("text", text(&words.replace("\\n", "\n")))]
        }
        _ => Vec::new(),
    };
    let mut tile = legend::tile(name, meaning, form, TILE);
    tile.label.properties = Properties::from_iter(extra).over(&tile.label.properties);
    map.tiles.push(tile);
    Ok(Cell::new(map.tiles.len() - 1, flip))
}

pub(crate) fn is_in_legend(letter: char) -> bool {
    LEGEND.iter().any(|entry| char::from(entry.0) == letter)
}

fn unknown(letter: char, row: &str) -> (String, String) {
    let letters: Vec<_> = LEGEND.iter().map(|entry| char::from(entry.0).to_string()).collect();
    let fix = match letter {
        '\t' => "use spaces or dots, because a tab has no fixed width".to_owned(),
        _ if is_unseen(letter) => "delete it, or type the line again".to_owned(),
        _ if row.contains([':', '：']) => {
            "if this line is a setting, write name: value, with only a to z, digits and _ in the name".to_owned()
        }
        _ => format!("use . or a space for nothing, or one of {}", letters.join(" ")),
    };
    let code = format!("U+{:04X}", u32::from(letter));
    let name = match letter {
        '\t' => format!("a tab ({code})"),
        _ if is_unseen(letter) => format!("the invisible character {code}"),
        _ if letter.is_ascii() => quoted(&letter.to_string()),
        // It may well look like a tile's letter.
        _ => format!("\"{letter}\" ({code})"),
    };
    (format!("{name} is not a tile"), fix)
}
