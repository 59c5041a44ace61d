//! JSON into the tree.

use super::{Item, Node, SAVE_AGAIN};
use crate::error::Error;
use crate::limits;
use serde_core::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::fmt;
use std::path::Path;

/// The top object; an empty one if the top is something else.
pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<Node<'a>, Error> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let top = Seed { text, depth: 0 }.deserialize(&mut parser);
    match top.and_then(|top| parser.end().map(|()| top)) {
        Ok(Item::Node(node)) => Ok(node),
        Ok(_) => Ok(Node::default()),
        Err(error) => {
            let message = error.to_string();
            let cause = match message.rsplit_once(" at line ") {
                _ if error.is_eof() => "the file is cut off",
                Some((cause, _)) => cause,
                None => &message,
            };
            Err(Error::new(path, format!("the JSON cannot be read: {cause}"))
                .at_line(error.line())
                .within(format!("column {}", error.column()))
                .with_fix(SAVE_AGAIN))
        }
    }
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    text: &'a str,
    depth: usize,
}

impl Seed<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth >= limits::NESTING {
            return Err(E::custom(limits::TOO_DEEP));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'a> DeserializeSeed<'a> for Seed<'a> {
    type Value = Item<'a>;

    fn deserialize<D: de::Deserializer<'a>>(self, parser: D) -> Result<Item<'a>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Seed<'a> {
    type Value = Item<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Item<'a>, E> {
        Ok(Item::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Item<'a>, E> {
        Ok(Item::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Item<'a>, E> {
        Ok(Item::Number(value as f64))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Item<'a>, E> {
        Ok(Item::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Item<'a>, E> {
        Ok(Item::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Item<'a>, E> {
        Ok(Item::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Item<'a>, E> {
        Ok(Item::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Item<'a>, A::Error> {
        let inner = self.deeper()?;
        let mut cells = Vec::new();
        let other = loop {
            match list.next_element_seed(inner)? {
                Some(Item::Number(n)) if f64::from(n as u32) == n => cells.push(n as u32),
                Some(other) => break other,
                None => return Ok(Item::Cells(cells)),
            }
        };
        let mut items: Vec<_> = cells.into_iter().map(|n| Item::Number(n.into())).collect();
        items.push(other);
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Item::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Item<'a>, A::Error> {
        let inner = self.deeper()?;
        let mut node = Node::default();
        while let Some(Item::Text(key)) = object.next_key_seed(inner)? {
            // The parser tells no positions, but a key that is borrowed from the text has one.
            if let (Cow::Borrowed(key), 0) = (&key, node.offset) {
                node.offset = key.as_ptr().addr() - self.text.as_ptr().addr();
            }
            node.fields.push((key, object.next_value_seed(inner)?));
        }
        Ok(Item::Node(node))
    }
}
