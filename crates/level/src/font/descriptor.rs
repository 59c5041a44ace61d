//! A BMFont's `.fnt` file, in text, XML or binary, as one list of records.
//!
//! Each exporter adds keys of its own, which are passed over.

use super::unreadable;
use crate::encoding::clean_text;
use crate::error::{Error, Result};
use crate::tree::{Document, Element};
use std::path::Path;

const CHAR: [(&str, i8); 10] = [
    ("id", 4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", -2),
    ("yoffset", -2),
    ("xadvance", -2),
    ("page", 1),
    ("chnl", 1),
];
const KERNING: [(&str, i8); 3] = [("first", 4), ("second", 4), ("amount", -2)];

/// Such as `char id=65 x=0 …`.
pub(super) struct Record {
    pub tag: String,
    fields: Vec<(String, String)>,
    line: Option<usize>,
}

impl Record {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| &**value)
    }

    pub fn error(&self, path: &Path, cause: String) -> Error {
        self.line.into_iter().fold(unreadable(path, cause), Error::at_line)
    }

    /// A whole number that is at most `most` either way. `usual` stands in for one that is left out.
    pub fn number(&self, path: &Path, key: &str, usual: Option<i32>, most: i32) -> Result<i32> {
        let number = self.text(key).map_or(usual.map(f64::from), |text| text.parse().ok());
        let number = number.filter(|it| it.abs() <= most.into()).map(|it| it.round() as i32);
        number.ok_or_else(|| {
            self.error(
                path,
                format!("a `{}` needs `{key}`, as a number of at most {most}", self.tag),
            )
        })
    }
}

pub(super) fn read(path: &Path, bytes: Vec<u8>) -> Result<Vec<Record>> {
    if let Some(blocks) = bytes.strip_prefix(b"BMF\x03") {
        return binary(blocks).ok_or_else(|| unreadable(path, "it is cut short"));
    }
    let (text, mut records) = (clean_text(bytes), Vec::new());
    match text.trim_start() {
        start if start.starts_with('<') => xml(Document::parse(path, &text)?.root(), &mut records),
        start if start.starts_with("info") || start.starts_with("common") => {
            records.extend((1..).zip(text.lines()).map(line))
        }
        _ => {
            return Err(unreadable(path, "it is not a TTF, OTF or BMFont file")
                .with_fix("name a .ttf, .otf or .fnt file"));
        }
    }
    Ok(records)
}

fn line((number, line): (usize, &str)) -> Record {
    let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
    let fields = std::iter::from_fn(|| {
        let (key, after) = rest.split_once('=')?;
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        rest = after;
        Some((key.trim().to_owned(), value.to_owned()))
    });
    Record { tag: tag.to_owned(), fields: fields.collect(), line: Some(number) }
}

fn xml(root: Element, records: &mut Vec<Record>) {
    let mut add = |tag: &str, element: Element| {
        let fields = element
            .fields()
            .filter_map(|(key, _)| Some((key.to_owned(), element.text(key)?.to_owned())));
        records.push(Record { tag: tag.to_owned(), fields: fields.collect(), line: None });
    };
    for tag in ["info", "common"] {
        root.all(tag, tag).for_each(|element| add(tag, element));
    }
    for (list, tag) in [("pages", "page"), ("chars", "char"), ("kernings", "kerning")] {
        root.all(list, list)
            .flat_map(|list| list.all(tag, tag))
            .for_each(|element| add(tag, element));
    }
}

fn binary(mut bytes: &[u8]) -> Option<Vec<Record>> {
    let mut records = Vec::new();
    while let Some((&[kind, a, b, c, d], rest)) = bytes.split_first_chunk() {
        let (mut block, rest) = rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
        bytes = rest;
        match kind {
            1 => records.push(packed("info", &[("size", -2)], &mut block)?),
            2 => records.push(packed("common", &[("lineHeight", 2), ("base", 2)], &mut block)?),
            3 => records.extend(
                block.split(|&byte| byte == 0).filter(|name| !name.is_empty()).enumerate().map(
                    |(id, name)| {
                        let fields = vec![
                            ("id".into(), id.to_string()),
                            ("file".into(), clean_text(name.to_vec())),
                        ];
                        Record { tag: "page".into(), fields, line: None }
                    },
                ),
            ),
            4 | 5 => {
                while !block.is_empty() {
                    records.push(if kind == 4 {
                        packed("char", &CHAR, &mut block)?
                    } else {
                        packed("kerning", &KERNING, &mut block)?
                    });
                }
            }
            _ => {}
        }
    }
    bytes.is_empty().then_some(records)
}

/// `layout` gives each field's bytes, as a negative number if it is signed.
fn packed(tag: &str, layout: &[(&str, i8)], bytes: &mut &[u8]) -> Option<Record> {
    let field = |&(key, width): &(&str, i8)| {
        let number = bytes
            .split_off(..usize::from(width.unsigned_abs()))?
            .iter()
            .rev()
            .fold(0_u32, |all, &byte| all << 8 | u32::from(byte));
        Some((
            key.to_owned(),
            if width < 0 { (number as i16).into() } else { number.cast_signed() }.to_string(),
        ))
    };
    Some(Record {
        tag: tag.to_owned(),
        fields: layout.iter().map(field).collect::<Option<_>>()?,
        line: None,
    })
}
