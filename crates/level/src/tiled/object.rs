//! Objects, their shapes, and the templates that fill in what they leave out.

use super::Reader;
use super::label::{Labels, Usage};
use super::text::Text;
use super::tiles::{Entry, Purpose, TileId};
use crate::error::{Result, quoted};
use crate::files::{Files, resolve};
use crate::limits;
use crate::map::{Cell, Label, Object, ObjectPicture, Tile};
use crate::properties::Properties;
use crate::shape::{Outline, Shape};
use crate::tree::{Document, Element};
use pixelpond_geom::Flip;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Default)]
pub(super) struct Templates {
    read: BTreeMap<PathBuf, Draft>,
    /// The ones being read, to catch a cycle.
    open: Vec<PathBuf>,
}

/// An object before its defaults are filled in.
#[derive(Clone, Default)]
struct Draft {
    label: Label,
    shape: Shape,
    tile: Option<(TileId, Flip)>,
    text: Option<Text>,
    is_hidden: bool,
    opacity: Option<f64>,
}

impl Reader<'_, '_> {
    pub(super) fn objects(&mut self, layer: Element) -> Result<Vec<Object>> {
        let tilesets = self.tilesets.clone();
        let mut objects = Vec::new();
        for element in layer.all("object", "objects") {
            let id = element.whole("id")?.unwrap_or(0);
            let object =
                self.draft(element, &tilesets).and_then(|draft| self.finish(element, id, draft));
            objects.push(object.map_err(|error| {
                let is_here = error.file() == element.path();
                if is_here { error.within(format!("object {id}")) } else { error }
            })?);
        }
        if layer.text("draworder") != Some("index") {
            objects.sort_by(|a, b| a.shape.origin[1].total_cmp(&b.shape.origin[1]));
        }
        Ok(objects)
    }

    fn draft(&mut self, element: Element, tilesets: &[Entry]) -> Result<Draft> {
        let mut draft = match element.text("template") {
            Some(written) => self.template(element, written)?,
            None => Draft::default(),
        };
        draft.label = label_over(self.labels.own(element), draft.label);
        draft.shape = shape(element, draft.shape)?;
        draft.is_hidden = element.flag("visible").map_or(draft.is_hidden, |visible| !visible);
        draft.opacity = element.number("opacity")?.or(draft.opacity);
        if let Some(text) = element.child("text") {
            draft.text = Some(Text::read(text)?);
        }
        if let Some(gid) = element.whole("gid")?.map(Cell).filter(|gid| gid.tile().is_some()) {
            draft.tile =
                Some((TileId::find(gid, tilesets, &|cause| element.error(cause))?, gid.flip()));
        }
        Ok(draft)
    }

    fn template(&mut self, user: Element, written: &str) -> Result<Draft> {
        let key = resolve(user.path(), written);
        if let Some(draft) = self.templates.read.get(&key) {
            return Ok(draft.clone());
        }
        let blame = |cause| user.error(cause);
        if self.templates.open.contains(&key) {
            let cause = format!("template {} is part of a cycle: it uses itself", quoted(written));
            return Err(blame(cause).with_fix("detach one of the templates from the other"));
        } else if self.templates.open.len() >= limits::NESTING {
            return Err(blame(limits::TOO_DEEP.to_owned()).within("templates"));
        }
        let (path, text) = self.files.find_text(user.path(), written, "template", &blame)?;
        let document = Document::parse(&path, &text)?;
        let root = document.root();
        let object = template_object(root)?;
        let tilesets = self.tiles.add_all(root, self.files)?;
        self.templates.open.push(key.clone());
        let draft = self.draft(object, &tilesets)?;
        self.templates.open.pop();
        self.templates.read.insert(key, draft.clone());
        Ok(draft)
    }

    fn finish(&mut self, element: Element, id: u32, draft: Draft) -> Result<Object> {
        let Draft { mut label, mut shape, text, .. } = draft;
        let opacity =
            if draft.is_hidden { 0.0 } else { draft.opacity.unwrap_or(1.0).clamp(0.0, 1.0) };
        let (mut picture, mut of_tile) = (None, Properties::default());
        if let Some((tile, flip)) = draft.tile {
            let purpose =
                if label.class.is_empty() { Purpose::Object } else { Purpose::ObjectOfOwnClass };
            let used =
                self.tiles.resolve(tile, purpose, self.files, &|cause| element.error(cause))?;
            let tile = self.tiles.get(used);
            let size = [tile.size.w, tile.size.h].map(f64::from);
            // Old maps give a tile object no size.
            shape.size = [0, 1].map(|i| if shape.size[i] == 0.0 { size[i] } else { shape.size[i] });
            shape.corner = [0, 1].map(|i| -used.alignment[i] * shape.size[i]);
            shape.outline = Outline::Rectangle;
            let frame = frame(&shape, tile, used.keeps_aspect);
            picture = Some(ObjectPicture { cell: Cell::new(used.index, flip), frame, opacity });
            of_tile = tile.label.properties.clone();
        }
        if let Some(defaults) = self.labels.defaults(&label.class, Usage::Object) {
            // A tile's properties come between the object's and its class's.
            let unset = defaults.iter().filter(|(name, _)| of_tile.get(name).is_none());
            label.properties =
                label.properties.over(&unset.map(|(name, value)| (name, value.clone())).collect());
        }
        let lettering = text
            .as_ref()
            .filter(|_| opacity > 0.0)
            .map(|text| text.draw(&shape, opacity, self.files));
        let lettering = lettering.transpose().map_err(|cause| element.error(cause))?.flatten();
        let uid = if id == 0 { String::new() } else { format!("id {id}") };
        let text = text.map(|text| text.words);
        Ok(Object { id, uid, label, shape, picture, text, lettering, ..Object::default() })
    }
}

/// The templates of a tileset's collision shapes, by their paths as written.
#[derive(Default)]
pub(super) struct ShapeTemplates(BTreeMap<String, (Label, Shape)>);

impl ShapeTemplates {
    /// One collision shape of a tile, filled in from its template if it has one.
    pub fn shape(
        &mut self,
        element: Element,
        labels: &Labels,
        files: &mut Files,
    ) -> Result<(Label, Shape)> {
        let (label, base) = match element.text("template") {
            Some(written) => self.template(element, written, labels, files)?,
            None => Default::default(),
        };
        Ok((
            labels.with_defaults(label_over(labels.own(element), label), Usage::Object),
            shape(element, base)?,
        ))
    }

    fn template(
        &mut self,
        user: Element,
        written: &str,
        labels: &Labels,
        files: &mut Files,
    ) -> Result<(Label, Shape)> {
        if let Some(known) = self.0.get(written) {
            return Ok(known.clone());
        }
        let blame = |cause| user.error(cause);
        let (path, text) = files.find_text(user.path(), written, "template", &blame)?;
        let document = Document::parse(&path, &text)?;
        let object = template_object(document.root())?;
        let read = (labels.own(object), shape(object, Shape::default())?);
        self.0.insert(written.to_owned(), read.clone());
        Ok(read)
    }
}

fn template_object(root: Element) -> Result<Element> {
    root.child("object").ok_or_else(|| root.error("it is no Tiled template"))
}

/// `own`, with `base` for whatever it does not give.
fn label_over(own: Label, base: Label) -> Label {
    let either = |own: String, base| if own.is_empty() { base } else { own };
    Label {
        name: either(own.name, base.name),
        class: either(own.class, base.class),
        properties: own.properties.over(&base.properties),
        ..base
    }
}

/// Where the tile is drawn in an object's box.
fn frame(shape: &Shape, tile: &Tile, keeps_aspect: bool) -> Shape {
    let size = [tile.size.w, tile.size.h].map(f64::from);
    let offset = [tile.offset.x, tile.offset.y].map(f64::from);
    let stretch = [0, 1].map(|i| shape.size[i] / size[i]);
    let scale = if keeps_aspect { [stretch[0].min(stretch[1]); 2] } else { stretch };
    let size = [0, 1].map(|i| size[i] * scale[i]);
    let corner =
        [0, 1].map(|i| shape.corner[i] + (shape.size[i] - size[i]) / 2.0 + offset[i] * scale[i]);
    Shape { corner, size, ..shape.clone() }
}

/// The shape that `element` gives, with `base` for whatever it does not.
fn shape(element: Element, base: Shape) -> Result<Shape> {
    let is = |name| element.child(name).is_some() || element.flag(name) == Some(true);
    let outline = if element.has("polygon") {
        Outline::Polygon(points(element, "polygon")?)
    } else if element.has("polyline") {
        Outline::Polyline(points(element, "polyline")?)
    } else if is("ellipse") {
        Outline::Ellipse
    } else if is("capsule") {
        Outline::Capsule
    } else if is("point") {
        Outline::Point
    } else {
        base.outline
    };
    let mut shape = Shape { outline, origin: super::pair(element, "x", "y")?, ..base };
    shape.degrees = element.number("rotation")?.map_or(base.degrees, |degrees| degrees % 360.0);
    for (axis, name) in ["width", "height"].into_iter().enumerate() {
        if let Some(length) = element.pixels(name)? {
            // Old versions let a box be dragged inside out.
            (shape.corner[axis], shape.size[axis]) = (length.min(0.0), length.abs());
        }
    }
    Ok(shape)
}

fn points(owner: Element, name: &str) -> Result<Vec<[f64; 2]>> {
    let Some(element) = owner.child(name) else {
        return owner.list(name).map(|point| super::pair(point, "x", "y")).collect();
    };
    let point = |pair: &str| {
        let numbers = pair.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        let (x, y) =
            numbers.ok_or_else(|| element.error(format!("{} is no point", quoted(pair))))?;
        Ok([element.in_reach("x", x)?, element.in_reach("y", y)?])
    };
    element.text("points").unwrap_or_default().split_whitespace().map(point).collect()
}
