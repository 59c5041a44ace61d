//! Names, classes and properties, in the forms that Tiled's versions write them.

use crate::map::Label;
use crate::properties::{Properties, Value};
use crate::tree::{CONTENT, Element};

/// The label of a map, a layer or a tileset, whose `type` is not a class.
pub(super) fn read(element: Element) -> Label {
    let (name, class) = (element.string("name"), element.string("class"));
    Label { name, class, tags: Vec::new(), properties: properties(element) }
}

/// The label of an object or a tile. Only Tiled 1.9 wrote `class` here.
pub(super) fn read_typed(element: Element) -> Label {
    let class = element.text("class").or(element.text("type")).unwrap_or_default().to_owned();
    Label { class, ..read(element) }
}

fn properties(owner: Element) -> Properties {
    let named = |property: Element| (property.string("name"), value(property));
    match owner.child("properties") {
        Some(list) if owner.is_xml() => list.all("property", "").map(named).collect(),
        Some(table) => old_properties(table, owner.child("propertytypes")),
        None => owner.list("properties").map(named).collect(),
    }
}

/// Before Tiled 1.2, JSON kept properties in one object and their types in another.
pub(super) fn old_properties(table: Element, types: Option<Element>) -> Properties {
    let kind = |name| types.and_then(|types| types.text(name));
    table.fields().map(|(name, item)| (name, typed(table.value(item), kind(name)))).collect()
}

fn value(property: Element) -> Value {
    match property.text("type") {
        Some("class") if property.is_xml() => Value::Table(properties(property)),
        Some("list") => Value::List(property.all("item", "value").map(value).collect()),
        kind => {
            let item = property.get("value").or(property.get(CONTENT));
            typed(item.map_or_else(|| unset(kind), |item| property.value(item)), kind)
        }
    }
}

/// What the format gives a property that has no value.
fn unset(kind: Option<&str>) -> Value {
    match kind {
        Some("bool" | "int" | "float") => Value::Int(0),
        _ => Value::Text(String::new()),
    }
}

/// A value that does not fit its type is kept as it was written.
fn typed(value: Value, kind: Option<&str>) -> Value {
    let converted = match kind {
        Some("bool") => value.as_bool().map(Value::Bool),
        Some("int") => value.as_int().map(Value::Int),
        Some("float") => value.as_float().map(Value::Float),
        Some("object") => match value.as_int().and_then(|id| u32::try_from(id).ok()) {
            Some(0) | None => Some(Value::None),
            Some(id) => Some(Value::Object(id)),
        },
        _ => None,
    };
    converted.unwrap_or(value)
}
