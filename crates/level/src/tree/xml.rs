//! XML into the tree.

use super::{CONTENT, Item, Node, SAVE_AGAIN};
use crate::encoding::line_at;
use crate::error::{Error, Result, quoted};
use crate::limits;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::borrow::Cow;
use std::path::Path;

type Fault = Box<dyn std::error::Error>;

/// The name of the root element, and the element.
pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<(String, Node<'a>)> {
    let mut parser = Parser { text, reader: Reader::from_str(text), open: Vec::new(), offset: 0 };
    parser.root().map_err(|fault| {
        let error = Error::new(path, format!("the XML cannot be read: {fault}"));
        error.at_line(line_at(text, parser.offset)).with_fix(SAVE_AGAIN)
    })
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    open: Vec<(Cow<'a, str>, Node<'a>)>,
    /// Where the event that is being handled starts.
    offset: usize,
}

impl<'a> Parser<'a> {
    fn root(&mut self) -> std::result::Result<(String, Node<'a>), Fault> {
        loop {
            self.offset = self.reader.buffer_position() as usize;
            let closed = match self.reader.read_event()? {
                Event::Start(_) if self.open.len() >= limits::NESTING => Err(limits::TOO_DEEP)?,
                Event::Start(start) => {
                    let element = self.element(&start)?;
                    self.open.push(element);
                    continue;
                }
                Event::Empty(start) => self.element(&start)?,
                Event::End(_) => self.open.pop().ok_or("an element is closed twice")?,
                Event::Eof => Err(match self.open.last() {
                    Some((tag, _)) => format!("the file is cut off inside <{tag}>"),
                    None => "it holds no element".to_owned(),
                })?,
                other => {
                    self.add_text(other)?;
                    continue;
                }
            };
            match self.open.last_mut() {
                Some((tag, parent))
                    if closed.0 == "tile" && (*tag == "data" || *tag == "chunk") =>
                {
                    add_cell(parent, &closed.1)?;
                }
                Some((_, parent)) => parent.fields.push((closed.0, Item::Node(closed.1))),
                None => return Ok((closed.0.into_owned(), closed.1)),
            }
        }
    }

    /// `part` with the lifetime of the whole text, which the reader's types do not keep.
    fn borrowed(&self, part: &str) -> Cow<'a, str> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let same = self.text.get(start..start.wrapping_add(part.len()));
        same.map_or_else(|| part.to_owned().into(), Cow::Borrowed)
    }

    fn element(&self, start: &BytesStart) -> std::result::Result<(Cow<'a, str>, Node<'a>), Fault> {
        let mut node = Node { offset: self.offset, fields: Vec::new() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = self.borrowed(&unescape(&attribute.value)?);
            node.fields.push((self.borrowed(attribute.key.0), Item::Text(value)));
        }
        Ok((self.borrowed(start.name().0), node))
    }

    fn add_text(&mut self, event: Event<'a>) -> std::result::Result<(), Fault> {
        let (text, is_literal) = match event {
            Event::Text(text) => (text.into_inner(), true),
            Event::CData(text) => (text.into_inner(), false),
            Event::GeneralRef(name) => {
                (unescape(&format!("&{};", name.into_inner()))?.into_owned().into(), false)
            }
            _ => return Ok(()),
        };
        let Some((_, node)) = self.open.last_mut() else { return Ok(()) };
        match node.fields.last_mut() {
            Some((name, Item::Text(earlier))) if name == CONTENT => {
                earlier.to_mut().push_str(&text)
            }
            _ if is_literal && text.trim_start().is_empty() => {}
            _ => node.fields.push((CONTENT.into(), Item::Text(text))),
        }
        Ok(())
    }
}

/// Packs a `<tile gid="7"/>` of layer data, of which there is one for every cell.
fn add_cell(data: &mut Node, tile: &Node) -> std::result::Result<(), Fault> {
    let gid = match tile.fields.iter().find(|(name, _)| name == "gid") {
        Some((_, Item::Text(gid))) => {
            gid.trim().parse().map_err(|_| format!("{} is not a tile number", quoted(gid)))?
        }
        _ => 0,
    };
    match data.fields.last_mut() {
        Some((_, Item::Cells(cells))) => cells.push(gid),
        _ => data.fields.push((CONTENT.into(), Item::Cells(vec![gid]))),
    }
    Ok(())
}
