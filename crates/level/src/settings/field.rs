//! A value of a TOML file that knows its key and its line, and so can word an error.

use crate::encoding::{line_at, same_name};
use crate::error::{Error, Result, quoted, suggestion};
use crate::properties::Value;
use crate::unit::{Key, Names};
use pixelpond_geom::Size;
use std::path::Path;
use toml::de::{DeTable, DeValue};

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    /// Such as `sprites.hero`.
    pub place: String,
    pub key: &'a str,
    pub offset: usize,
    pub value: &'a DeValue<'a>,
}

impl<'a> Field<'a> {
    pub fn line(&self) -> usize {
        line_at(self.text, self.offset)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(self.path, cause).at_line(self.line()).within(&self.place)
    }

    pub fn expected(&self, what: &str) -> Error {
        self.error(format!("this must be {what}, not {}", quoted(&self.to_value().to_string())))
    }

    /// Its key as it is spelled among `known`.
    pub fn key_among(&self, known: &[&'static str]) -> Result<&'static str> {
        known.iter().copied().find(|name| same_name(name, self.key)).ok_or_else(|| {
            self.error(format!("unknown key {}", quoted(self.key)))
                .with_fix(suggestion(self.key, known))
        })
    }

    /// Its key as it is spelled among `keys`, and its value if that fits the key.
    pub fn checked(&self, keys: &[Key], names: &Names) -> Result<(&'static str, Value)> {
        let known: Vec<_> = keys.iter().map(|(name, _)| *name).collect();
        let (key, value) = (self.key_among(&known)?, self.to_value());
        let mut units = keys.iter().filter(|(name, _)| *name == key);
        units
            .try_for_each(|(_, unit)| unit.check(&value, names))
            .map_err(|misfit| self.error(misfit.cause).with_fix(misfit.fix))?;
        Ok((key, value))
    }

    pub fn needs_format_2(&self, format: u32) -> Result<()> {
        let error = || {
            self.error("this needs format 2").with_fix("write format = 2 at the top of the file")
        };
        if format < 2 { Err(error()) } else { Ok(()) }
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(&self) -> Result<Vec<Self>> {
        let table: &DeTable = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        let entry = |(key, value): (&'a toml::Spanned<_>, &'a toml::Spanned<_>)| {
            let name: &'a str = std::borrow::Cow::as_ref(key.get_ref());
            let place = if self.place.is_empty() {
                name.to_owned()
            } else {
                format!("{}.{name}", self.place)
            };
            Self { place, key: name, offset: key.span().start, value: value.get_ref(), ..*self }
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.offset);
        Ok(entries)
    }

    /// The items of an array, or this value alone.
    pub fn items(&self) -> Vec<Self> {
        let Some(array) = self.value.as_array() else { return vec![self.clone()] };
        array
            .iter()
            .map(|item| Self { offset: item.span().start, value: item.get_ref(), ..self.clone() })
            .collect()
    }

    /// For a value that is either a table of `known` keys, or just the value of the first of them.
    pub fn spelled_out<const N: usize>(
        &self,
        known: [&'static str; N],
    ) -> Result<[Option<Self>; N]> {
        let mut found = [const { None }; N];
        if !self.value.is_table() {
            found[0] = Some(self.clone());
            return Ok(found);
        }
        for entry in self.entries()? {
            let key = entry.key_among(&known)?;
            found[known.iter().position(|name| *name == key).unwrap_or(0)] = Some(entry);
        }
        Ok(found)
    }

    pub fn string(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn bool(&self) -> Result<bool> {
        self.to_value().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(&self, low: f64, high: f64) -> Result<f64> {
        let number = self.to_value().as_float().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| self.expected(&format!("a number from {low} to {high}")))
    }

    pub fn size(&self) -> Result<Size> {
        let size = crate::notation::parse_size(&self.to_value().to_string());
        size.ok_or_else(|| {
            self.expected("a size such as [320, 180], within the limit of 16,384 a side")
        })
    }

    pub fn to_value(&self) -> Value {
        Value::from_toml(self.value)
    }
}
