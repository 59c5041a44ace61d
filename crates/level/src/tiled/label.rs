//! Names, classes and properties, in the forms that Tiled's versions write them.

use crate::files::resolve;
use crate::map::Label;
use crate::properties::{Properties, Value};
use crate::source::folder_of;
use crate::tree::{CONTENT, Element, Item};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Reads the labels of one map, and of its tilesets and templates.
pub(super) struct Labels {
    map: PathBuf,
    /// The project's custom classes.
    pub classes: BTreeMap<String, Class>,
}

pub(super) struct Class {
    pub usages: Vec<Usage>,
    /// JSON maps write a member's value without its type.
    pub members: BTreeMap<String, Member>,
    pub defaults: Properties,
}

pub(super) struct Member {
    /// Such as `int`, `object` or `class`.
    pub kind: String,
    pub class: String,
}

/// What a class can be given to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Map,
    Layer,
    Object,
    Tile,
}

impl Usage {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "map" => Some(Self::Map),
            "layer" => Some(Self::Layer),
            "object" => Some(Self::Object),
            "tile" => Some(Self::Tile),
            _ => None,
        }
    }
}

impl Labels {
    pub fn new(map: &Path) -> Self {
        Self { map: map.to_owned(), classes: BTreeMap::new() }
    }

    /// The label of a map or a layer, whose `type` is not a class, with its class's defaults.
    pub fn read(&self, element: Element, usage: Usage) -> Label {
        let label = Label { class: element.string("class"), ..self.own(element) };
        self.with_defaults(label, usage)
    }

    /// What an object or a tile says itself. Only Tiled 1.9 wrote `class` here.
    pub fn own(&self, element: Element) -> Label {
        let class = element.text("class").or(element.text("type")).unwrap_or_default().to_owned();
        Label {
            name: element.string("name"),
            class,
            tags: Vec::new(),
            properties: self.properties(element),
            tile: None,
        }
    }

    pub fn defaults(&self, class: &str, usage: Usage) -> Option<&Properties> {
        let class = self.classes.get(class)?;
        class.usages.contains(&usage).then_some(&class.defaults)
    }

    pub fn with_defaults(&self, mut label: Label, usage: Usage) -> Label {
        if let Some(defaults) = self.defaults(&label.class, usage) {
            label.properties = label.properties.over(defaults);
        }
        label
    }

    fn properties(&self, owner: Element) -> Properties {
        let named = |property: Element| (property.string("name"), self.property(property));
        match owner.child("properties") {
            Some(list) if owner.is_xml() => list.all("property", "").map(named).collect(),
            Some(table) => self.old_properties(table, owner.child("propertytypes")),
            None => owner.list("properties").map(named).collect(),
        }
    }

    /// Before Tiled 1.2, JSON kept properties in one object and their types in another.
    pub fn old_properties(&self, table: Element, types: Option<Element>) -> Properties {
        let kind = |name| types.and_then(|types| types.text(name)).unwrap_or_default();
        table
            .fields()
            .map(|(name, item)| (name, self.value(table, Some(item), kind(name), "")))
            .collect()
    }

    /// The value of a property, or of an item in a list.
    fn property(&self, property: Element) -> Value {
        let [kind, class] =
            ["type", "propertytype"].map(|name| property.text(name).unwrap_or_default());
        self.value(property, property.get("value").or(property.get(CONTENT)), kind, class)
    }

    /// The value that `holder` gives as `item`, or in XML as its children. One that does not fit
    /// its type is kept as it was written.
    pub fn value<'a>(
        &self,
        holder: Element<'a>,
        item: Option<&'a Item<'a>>,
        kind: &str,
        class: &str,
    ) -> Value {
        let written = || match item {
            Some(item) => holder.value(item),
            None if matches!(kind, "bool" | "int" | "float") => Value::Int(0),
            None => Value::Text(String::new()),
        };
        let converted = match kind {
            "bool" => written().as_bool().map(Value::Bool),
            "int" => written().as_int().map(Value::Int),
            "float" => written().as_float().map(Value::Float),
            "object" => match written().as_int().and_then(|id| u32::try_from(id).ok()) {
                Some(0) | None => Some(Value::None),
                Some(id) => Some(Value::Object(id)),
            },
            "file" => written()
                .as_text()
                .and_then(|path| self.seen_from_map(holder.path(), path))
                .map(Value::Text),
            "class" => Some(Value::Table(self.members(holder, item, self.classes.get(class)))),
            "list" => {
                let in_json = match item {
                    Some(Item::List(items)) => &items[..],
                    _ => &[],
                };
                let items = holder
                    .all("item", "")
                    .chain(in_json.iter().filter_map(|item| holder.enter(item)));
                Some(Value::List(items.map(|item| self.property(item)).collect()))
            }
            _ => None,
        };
        converted.unwrap_or_else(written)
    }

    /// The members that a value of a class sets, over the defaults of the others.
    fn members<'a>(
        &self,
        holder: Element<'a>,
        item: Option<&'a Item<'a>>,
        class: Option<&Class>,
    ) -> Properties {
        let own = match item.and_then(|item| holder.enter(item)) {
            Some(table) => {
                let member = |(name, item)| match class.and_then(|class| class.members.get(name)) {
                    Some(Member { kind, class }) => {
                        (name, self.value(table, Some(item), kind, class))
                    }
                    None => (name, table.value(item)),
                };
                table.fields().map(member).collect()
            }
            None if holder.is_xml() => self.properties(holder),
            None => Properties::default(),
        };
        class.map_or_else(|| own.clone(), |class| own.over(&class.defaults))
    }

    /// A path that the file `holder` gives, as the map would write it; none if that is the same.
    fn seen_from_map(&self, holder: &Path, written: &str) -> Option<String> {
        let folder = folder_of(&self.map);
        let is_rooted = written.starts_with(['/', '\\']) || written.contains(':');
        if written.is_empty() || is_rooted || folder_of(holder) == folder {
            return None;
        }
        let target = resolve(holder, written);
        if target.has_root() != folder.has_root() {
            return Some(target.to_string_lossy().into_owned());
        }
        let shared = folder.iter().zip(&target).take_while(|(a, b)| a == b).count();
        let up = folder.iter().skip(shared).map(|_| "..".into());
        let down = target.iter().skip(shared).map(|part| part.to_string_lossy());
        Some(up.chain(down).collect::<Vec<_>>().join("/"))
    }
}
