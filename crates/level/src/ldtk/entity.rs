//! Entities, their fields and their pictures.

use super::world::Site;
use super::{Reader, definitions};
use crate::art::{self, Fit};
use crate::error::{Result, quoted};
use crate::limits;
use crate::map::{Cell, Label, Link, Object, ObjectPicture, Tile};
use crate::properties::{Properties, Value};
use crate::shape::{Outline, Shape, pixel};
use crate::tree::Element;
use pixelpond_geom::{Flip, Point, Rect, Size};
use std::collections::BTreeMap;

/// A level's entities, in the order in which they are given their ids.
pub(super) fn all<'a>(body: Element<'a>) -> impl Iterator<Item = Element<'a>> {
    let layers = body.list("layerInstances").rev();
    let layers = layers.filter(|layer| layer.text("__type") == Some("Entities"));
    layers.flat_map(|layer| layer.list("entityInstances"))
}

/// An entity's identifier and tags, without its fields.
pub(super) fn bare_label(entity: Element) -> Label {
    let mut tags = Vec::new();
    if let Some(list) = entity.get("__tags") {
        entity.value(list).each_leaf(&mut |tag| tags.push(tag.to_string()));
    }
    Label { class: entity.string("__identifier"), tags, ..Label::default() }
}

/// What the ids in reference fields stand for.
pub(super) struct Links<'a> {
    entities: BTreeMap<&'a str, u32>,
    levels: BTreeMap<&'a str, &'a str>,
}

impl<'a> Links<'a> {
    pub fn new(bodies: &[Element<'a>], sites: &'a [Site<'a>]) -> Self {
        let entities = bodies.iter().copied().flat_map(all).zip(1..);
        let levels = sites.iter().filter_map(|site| Some((site.element.text("iid")?, &*site.name)));
        Self {
            entities: entities.filter_map(|(entity, id)| Some((entity.text("iid")?, id))).collect(),
            levels: levels.collect(),
        }
    }

    /// The fields of a level or an entity. Points count cells of `side` pixels from `origin`.
    pub fn fields(&self, owner: Element, origin: Point, side: i32) -> Properties {
        let field = |field: Element| {
            let value = field.get("__value").map_or(Value::None, |item| field.value(item));
            (field.string("__identifier"), self.resolve(value, origin, side))
        };
        owner.list("fieldInstances").map(field).collect()
    }

    /// The first reference of an entity's to one in a level that is not loaded.
    fn abroad(&self, entity: Element) -> Option<Link> {
        entity.list("fieldInstances").find_map(|field| {
            let reference = field.child("__value")?;
            let object =
                reference.text("entityIid").filter(|iid| !self.entities.contains_key(iid))?;
            let level = self.levels.get(reference.text("levelIid")?)?;
            Some(Link { level: Some((*level).to_owned()), object: object.to_owned() })
        })
    }

    fn resolve(&self, value: Value, origin: Point, side: i32) -> Value {
        let table = match value {
            Value::Table(table) => table,
            Value::List(all) => {
                return Value::List(
                    all.into_iter().map(|v| self.resolve(v, origin, side)).collect(),
                );
            }
            plain => return plain,
        };
        let middle = |name| {
            let pixels = (table.float(name)? + 0.5) * f64::from(side);
            (pixels.abs() <= f64::from(limits::COORDINATE)).then_some(pixels.floor() as i32)
        };
        if let Some(point) = middle("cx").zip(middle("cy")) {
            Value::Point(origin + Point::from(point))
        } else if let Some(&id) = table.text("entityIid").and_then(|iid| self.entities.get(iid)) {
            Value::Object(id)
        } else if let Some(level) = table.text("levelIid").and_then(|iid| self.levels.get(iid)) {
            // The entity is in a level that is not loaded, so that level's name stands for it.
            Value::Text((*level).to_owned())
        } else {
            Value::Table(table)
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn entities(&mut self, layer: Element, origin: Point) -> Result<Vec<Object>> {
        let side = super::layer::side(layer, "__gridSize")?;
        let read = |entity: Element| {
            let mut label = bare_label(entity);
            label.properties = self.links.fields(entity, origin, side);
            label.name = label.properties.text("name").unwrap_or_default().to_owned();
            let place = || format!("entity {}", quoted(&label.class));
            let definition =
                entity.whole("defUid")?.and_then(|uid| self.definitions.entities.get(&uid));
            let definition = definition.copied().unwrap_or(entity);
            let shape = shape(entity, definition, side).map_err(|error| error.within(place()))?;
            let picture = self.picture(entity, definition, &shape)?;
            self.next_id += 1;
            let (id, uid, link) =
                (self.next_id - 1, entity.string("iid"), self.links.abroad(entity));
            Ok(Object { id, uid, link, label, shape, picture, ..Object::default() })
        };
        layer.list("entityInstances").map(read).collect()
    }

    fn picture(
        &mut self,
        entity: Element,
        definition: Element,
        shape: &Shape,
    ) -> Result<Option<ObjectPicture>> {
        let Some(tile) = entity.child("__tile") else { return Ok(None) };
        let mut source = tile.numbers::<4>("srcRect")?.unwrap_or_default().map(pixel);
        for (slot, name) in source.iter_mut().zip(["x", "y", "w", "h"]) {
            *slot = tile.pixels(name)?.map_or(*slot, pixel);
        }
        let (uid, source_size) = (tile.required("tilesetUid")?, Rect::from(source).size());
        let mode = definition.text("tileRenderMode").unwrap_or("FitInside");
        let size =
            if mode == "FullSizeUncropped" { source_size } else { shape.size.map(pixel).into() };
        let pivot = [0, 1].map(|axis| -shape.corner[axis] / shape.size[axis].max(1.0));
        let key = (uid, source, definition.whole("uid")?.unwrap_or(0), size.into());
        if !self.definitions.entity_tiles.contains_key(&key) {
            let image = definitions::image(self.definitions.tileset(uid, tile)?, self.files)?;
            let fits = |size: Size| {
                limits::check_sides(size.w.max(0) as u64, size.h.max(0) as u64).is_ok()
            };
            let image = image.filter(|_| fits(size) && fits(source_size));
            let Some(image) = image.and_then(|image| art::cut(&image, source.into())) else {
                return Ok(None);
            };
            let fit = match mode {
                "Stretch" => Fit::Stretch,
                "Cover" => Fit::Cover,
                "Repeat" => Fit::Repeat,
                "FullSizeCropped" | "FullSizeUncropped" | "Crop" => Fit::Crop,
                "NineSlice" => {
                    let borders = definition.numbers("nineSliceBorders").ok().flatten();
                    Fit::NineSlice(borders.unwrap_or_default().map(pixel))
                }
                _ => Fit::Inside,
            };
            self.files.spend_image(size).map_err(|cause| entity.error(cause))?;
            let index = self.definitions.add(Tile::pictured(art::fit(&image, size, fit, pivot)));
            self.definitions.entity_tiles.insert(key, index);
        }
        let size = [size.w, size.h].map(f64::from);
        let corner = [0, 1].map(|axis| -pivot[axis] * size[axis]);
        Ok(Some(ObjectPicture {
            cell: Cell::new(self.definitions.entity_tiles[&key], Flip::NONE),
            frame: Shape { origin: shape.origin, corner, size, ..Shape::default() },
            opacity: definition.number("tileOpacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
        }))
    }
}

/// Old files leave the size and the pivot to the definition.
fn shape(entity: Element, definition: Element, side: i32) -> Result<Shape> {
    let origin = entity.numbers("px")?.ok_or_else(|| entity.missing("px"))?;
    let is_round = definition.text("renderMode") == Some("Ellipse");
    let outline = if is_round { Outline::Ellipse } else { Outline::Rectangle };
    let mut shape = Shape { outline, origin, ..Shape::default() };
    for (axis, (length, pivot)) in
        [("width", "pivotX"), ("height", "pivotY")].into_iter().enumerate()
    {
        let length = entity.pixels(length)?.or(definition.pixels(length)?).unwrap_or(side.into());
        let own = entity.numbers::<2>("__pivot")?.map(|pivot| pivot[axis]);
        let pivot = own.or(definition.pixels(pivot)?).unwrap_or(0.0).clamp(-8.0, 8.0);
        shape.size[axis] = length.max(1.0);
        shape.corner[axis] = -pivot * shape.size[axis];
    }
    Ok(shape)
}
