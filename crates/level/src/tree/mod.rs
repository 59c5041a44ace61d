//! One tree for XML and JSON, so that a format which comes in both is read by one piece of code.

mod json;
mod xml;

use crate::encoding::line_at;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::properties::Value;
use std::borrow::Cow;
use std::path::Path;

/// The field that holds an XML element's text, or the cells of its `<tile>` children.
pub(crate) const CONTENT: &str = "#content";

pub(crate) enum Item<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// A list of whole numbers, packed because a layer has millions.
    Cells(Vec<u32>),
    List(Vec<Item<'a>>),
    Node(Node<'a>),
}

/// A JSON object, or an XML element with its attributes and children as fields.
#[derive(Default)]
pub(crate) struct Node<'a> {
    /// Where it starts in the text, in bytes.
    offset: usize,
    fields: Vec<(Cow<'a, str>, Item<'a>)>,
}

pub(crate) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    /// The name of the root element; none for JSON.
    pub root_tag: Option<String>,
    root: Node<'a>,
}

impl<'a> Document<'a> {
    /// Reads XML or JSON, whichever the text is.
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        let (root_tag, root) = match text.trim_start().bytes().next() {
            Some(b'<') => xml::parse(path, text).map(|(tag, root)| (Some(tag), root))?,
            Some(b'{' | b'[') => (None, json::parse(path, text)?),
            found => {
                let cause = found.map_or("the file is empty", |_| "it is neither XML nor JSON");
                return Err(Error::new(path, cause).at_line(1).with_fix(SAVE_AGAIN));
            }
        };
        Ok(Self { path, text, root_tag, root })
    }

    pub fn root(&self) -> Element<'_> {
        Element { document: self, node: &self.root }
    }
}

pub(crate) const SAVE_AGAIN: &str = "save it again from its editor, or restore an earlier copy";

/// A node that knows its file, and so can word an error.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    document: &'a Document<'a>,
    node: &'a Node<'a>,
}

impl<'a> Element<'a> {
    pub fn path(self) -> &'a Path {
        self.document.path
    }

    pub fn is_xml(self) -> bool {
        self.document.root_tag.is_some()
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::new(self.path(), cause).at_line(line_at(self.document.text, self.node.offset))
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, &'a Item<'a>)> {
        self.node.fields.iter().map(|(name, item)| (name.as_ref(), item))
    }

    /// The field called `name`, unless it is null.
    pub fn get(self, name: &str) -> Option<&'a Item<'a>> {
        let found = self.fields().find(|(key, _)| *key == name);
        found.map(|(_, item)| item).filter(|item| !matches!(item, Item::Null))
    }

    pub fn has(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The item as an element of this document, if it is a node.
    pub fn enter(self, item: &'a Item<'a>) -> Option<Self> {
        match item {
            Item::Node(node) => Some(Self { node, ..self }),
            _ => None,
        }
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.enter(self.get(name)?)
    }

    /// The nodes in the JSON list called `name`.
    pub fn list(self, name: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let items = match self.get(name) {
            Some(Item::List(items)) => &items[..],
            _ => &[],
        };
        items.iter().filter_map(move |item| self.enter(item))
    }

    /// The XML children called `tag`, or the nodes in the JSON list called `list`.
    pub fn all(self, tag: &'static str, list: &'static str) -> impl Iterator<Item = Self> {
        let children = self.fields().filter(move |(name, _)| *name == tag && self.is_xml());
        children.filter_map(move |(_, item)| self.enter(item)).chain(self.list(list))
    }

    /// The text called `name`, unless it is empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        match self.get(name)? {
            Item::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn string(self, name: &str) -> String {
        self.text(name).unwrap_or_default().to_owned()
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.value(self.get(name)?).as_bool()
    }

    pub fn number(self, name: &str) -> Result<Option<f64>> {
        let number = match self.get(name) {
            None => return Ok(None),
            Some(Item::Number(number)) => Some(*number),
            Some(Item::Text(text)) => text.trim().parse().ok(),
            Some(_) => None,
        };
        let wrong = || {
            let found = self.text(name).map_or(String::new(), |text| format!(" {},", quoted(text)));
            self.error(format!("{} is{found} not a number", quoted(name))).with_fix(SAVE_AGAIN)
        };
        number.filter(|number| number.is_finite()).map(Some).ok_or_else(wrong)
    }

    /// A position or a length in pixels, inside the limit of coordinates.
    pub fn pixels(self, name: &str) -> Result<Option<f64>> {
        self.number(name)?.map(|number| self.in_reach(name, number)).transpose()
    }

    pub fn in_reach(self, name: &str, number: f64) -> Result<f64> {
        if number.abs() <= f64::from(limits::COORDINATE) {
            Ok(number)
        } else {
            Err(self.error(format!("{} is {number}: {}", quoted(name), limits::TOO_FAR)))
        }
    }

    /// A count or an id.
    pub fn whole(self, name: &str) -> Result<Option<u32>> {
        match self.number(name)? {
            Some(number) if f64::from(number as u32) != number => {
                let range = "a whole number from 0 to 4294967295";
                Err(self.error(format!("{} is {number}, not {range}", quoted(name))))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    pub fn required(self, name: &str) -> Result<u32> {
        self.whole(name)?.ok_or_else(|| self.missing(name))
    }

    pub fn missing(self, name: &str) -> Error {
        self.error(format!("{} is missing", quoted(name))).with_fix(SAVE_AGAIN)
    }

    /// A JSON list of `N` numbers, each inside the limit of coordinates.
    pub fn numbers<const N: usize>(self, name: &str) -> Result<Option<[f64; N]>> {
        let mut numbers = [0.0; N];
        let Some(item) = self.get(name) else { return Ok(None) };
        for (index, slot) in numbers.iter_mut().enumerate() {
            let number = match item {
                Item::Cells(cells) => cells.get(index).copied().map(f64::from),
                Item::List(items) => items.get(index).and_then(|item| self.value(item).as_float()),
                _ => None,
            };
            let wrong = || self.error(format!("{} is not a list of {N} numbers", quoted(name)));
            *slot = self.in_reach(name, number.ok_or_else(wrong)?)?;
        }
        Ok(Some(numbers))
    }

    /// A JSON list of whole numbers; empty if it is missing.
    pub fn cells(self, name: &str) -> Result<&'a [u32]> {
        match self.get(name) {
            Some(Item::Cells(cells)) => Ok(cells),
            None => Ok(&[]),
            Some(_) => {
                let cause = format!("{} holds something other than whole numbers", quoted(name));
                Err(self.error(cause).with_fix(SAVE_AGAIN))
            }
        }
    }

    /// The item as a user's value.
    pub fn value(self, item: &'a Item<'a>) -> Value {
        match item {
            Item::Null => Value::None,
            Item::Bool(value) => Value::Bool(*value),
            Item::Number(number) if (*number as i64) as f64 == *number => {
                Value::Int(*number as i64)
            }
            Item::Number(number) => Value::Float(*number),
            Item::Text(text) => Value::Text(text.to_string()),
            Item::Cells(cells) => {
                Value::List(cells.iter().map(|&n| Value::Int(n.into())).collect())
            }
            Item::List(items) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            Item::Node(node) => {
                let fields = Self { node, ..self }.fields();
                Value::Table(fields.map(|(name, item)| (name, self.value(item))).collect())
            }
        }
    }
}
