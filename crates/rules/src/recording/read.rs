//! Reading inputs files, as people type them, and the header of a recording.

use std::path::Path;

use pixelpond_geom::Point;
use pixelpond_level::{Error, nearest, quoted};
use pixelpond_physics::Tuning;

use super::{FORMAT_VERSION, HEADER_MARK, Header, Recording, SIGNATURE};
use crate::{Button, Controls, SaveData};

/// What is wrong with a line, and what to do about it.
type Fault = (String, String);

const RECORD_AGAIN: &str = "restore the file, or record the run again";

pub(super) fn read(file: &Path, text: &str, buttons: &[Button]) -> Result<Recording, Error> {
    let mut recording = Recording::default();
    let mut header = None;
    for (index, line) in text.lines().enumerate() {
        let read = match line.trim().strip_prefix(HEADER_MARK) {
            Some(rest) => read_header_line(rest, &mut header),
            None => read_stretch(line, buttons, &mut recording),
        };
        read.map_err(|(cause, fix)| Error::new(file, cause).at_line(index + 1).with_fix(fix))?;
    }
    let incomplete = || Error::new(file, "its header lacks a hash").with_fix(RECORD_AGAIN);
    recording.header = header.map(|draft| draft.finish().ok_or_else(incomplete)).transpose()?;
    Ok(recording)
}

fn read_stretch(line: &str, buttons: &[Button], recording: &mut Recording) -> Result<(), Fault> {
    let line = line.split('#').next().unwrap_or_default().trim();
    if line.is_empty() {
        return Ok(());
    }
    let example = || "write the ticks and then the buttons, as in \"12 right+jump\"".to_owned();
    let (count, rest) = first_word(line);
    if !count.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err((format!("{} is not a whole number of ticks", quoted(count)), example()));
    }
    let fits = |ticks: &u64| *ticks <= Recording::MAX_TICKS - recording.ticks;
    let ticks = count.parse().ok().filter(fits).ok_or_else(|| {
        let limit = Recording::MAX_TICKS;
        (format!("the run passes the limit of {limit} ticks, 24 hours"), "shorten it".to_owned())
    })?;
    let (names, pointer) = rest.split_once('@').map_or((rest, None), |(a, b)| (a, Some(b)));
    if names.trim().is_empty() {
        let fix = format!("add the buttons held, or write \"{ticks} none\"");
        return Err(("the line names no buttons".to_owned(), fix));
    }
    let mut controls = read_buttons(names.trim(), buttons)?;
    if let Some(pointer) = pointer {
        controls = controls.pointing_at(read_pointer(pointer)?);
    }
    recording.hold(ticks, controls);
    Ok(())
}

fn read_buttons(names: &str, buttons: &[Button]) -> Result<Controls, Fault> {
    if names.eq_ignore_ascii_case("none") {
        return Ok(Controls::NONE);
    }
    names.split('+').map(str::trim).try_fold(Controls::NONE, |controls, name| {
        let known = buttons
            .iter()
            .chain(&[Button::CONTINUE])
            .find(|button| button.name().eq_ignore_ascii_case(name));
        known.map(|&button| controls | button).ok_or_else(|| unknown_button(name, buttons))
    })
}

fn unknown_button(name: &str, buttons: &[Button]) -> Fault {
    let names: Vec<_> = buttons.iter().map(|button| button.name()).collect();
    let fix = if name.contains([' ', '\t', ',']) {
        "join buttons with +, as in \"right+jump\"".to_owned()
    } else if let Some(near) = nearest(name, names.iter().copied()) {
        format!("did you mean \"{near}\"?")
    } else {
        format!("write none alone, or any of: {}", names.join(", "))
    };
    (format!("{} is not a button", quoted(name)), fix)
}

fn read_pointer(text: &str) -> Result<Point, Fault> {
    let point = |(x, y): (&str, &str)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(point).map(Point::from).ok_or_else(|| {
        (format!("{} is not a place", quoted(text)), "write the pointer as @120,48".to_owned())
    })
}

/// A header whose lines are still being read.
#[derive(Default)]
struct Draft {
    version: u32,
    level_name: Option<String>,
    level_hash: Option<u64>,
    classes_hash: Option<u64>,
    is_guessed: bool,
    follows_exits: bool,
    rules_hash: Option<u64>,
    last_hash: Option<u64>,
    tuning: Vec<(String, String)>,
    save: SaveData,
}

impl Draft {
    fn finish(self) -> Option<Header> {
        let Self {
            version,
            level_name,
            level_hash,
            classes_hash,
            is_guessed,
            follows_exits,
            rules_hash,
            last_hash,
            tuning,
            save,
        } = self;
        let (level_hash, last_hash) = (level_hash?, last_hash?);
        (classes_hash.is_some() || version == 1).then_some(Header {
            level_name,
            level_hash,
            classes_hash,
            is_guessed,
            follows_exits,
            rules_hash,
            last_hash,
            tuning,
            save,
        })
    }

    fn read(&mut self, key: &str, value: &str) -> Result<(), String> {
        let hash = || match u64::from_str_radix(value, 16) {
            Ok(hash) if value.len() == 16 => Ok(Some(hash)),
            _ => Err(format!("{} is not a hash of 16 hex digits", quoted(value))),
        };
        match key {
            "level" => self.level_name = Some(value.to_owned()),
            "level-hash" => self.level_hash = hash()?,
            "classes-hash" => self.classes_hash = hash()?,
            "guessing" if value == "everywhere" => self.is_guessed = true,
            "follows" if value == "exits" => self.follows_exits = true,
            "rules-hash" => self.rules_hash = hash()?,
            "last-hash" => self.last_hash = hash()?,
            "save" => {
                let read = self.save.read_line(&value.split_whitespace().collect::<Vec<_>>());
                read.ok_or_else(|| format!("{} is no part of a save", quoted(value)))?;
            }
            "tuning" => value.split_whitespace().try_for_each(|field| self.read_field(field))?,
            _ => return Err(format!("{} does not belong in the header here", quoted(key))),
        }
        Ok(())
    }

    fn read_field(&mut self, field: &str) -> Result<(), String> {
        let field = field.to_ascii_lowercase();
        let (name, value) = field.split_once('=').unwrap_or((&field, ""));
        Tuning::default().set(name, value).map_err(|error| error.to_string())?;
        self.tuning.push((name.to_owned(), value.to_owned()));
        Ok(())
    }
}

/// Until the signature has been seen, such a line is only a comment.
fn read_header_line(line: &str, header: &mut Option<Draft>) -> Result<(), Fault> {
    let (key, value) = first_word(line.split(" # ").next().unwrap_or_default().trim());
    let key = key.to_ascii_lowercase();
    match header {
        Some(draft) => draft.read(&key, value).map_err(|cause| (cause, RECORD_AGAIN.to_owned())),
        None if key == SIGNATURE => {
            read_version(value).map(|version| *header = Some(Draft { version, ..Draft::default() }))
        }
        None => Ok(()),
    }
}

fn read_version(text: &str) -> Result<u32, Fault> {
    match text.parse::<u32>() {
        Ok(version @ 1..=FORMAT_VERSION) => Ok(version),
        Ok(version @ 1..) => Err((
            format!("it is in format {version}, and this pixelpond reads up to {FORMAT_VERSION}"),
            "update pixelpond".to_owned(),
        )),
        _ => Err((format!("{} is not a format version", quoted(text)), RECORD_AGAIN.to_owned())),
    }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
