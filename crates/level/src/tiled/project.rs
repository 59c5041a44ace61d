//! The `.tiled-project` around a map, which alone holds the members of its custom classes.

use super::label::{Class, Labels, Member, Usage};
use crate::encoding::clean_text;
use crate::error::{Error, Result, quoted};
use crate::files::Files;
use crate::limits;
use crate::properties::{Properties, Value};
use crate::source::{Source, folder_of, folders_up};
use crate::tree::{Document, Element};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Classes nest, so a few lines could ask for more values than memory holds.
const MOST_VALUES: usize = 1000;
const TOO_MANY_VALUES: &str = "it holds more than the limit of 1,000 values";

/// The reader of a map's labels. Tiled opens a map without its project, so a broken one only warns.
pub(super) fn labels(map: &Path, files: &mut Files) -> Labels {
    let found = nearest(files.source, folder_of(map));
    let mut labels = Labels::new(map);
    let Some(path) = found.first() else { return labels };
    if let Err(error) = read(path, &mut labels, files) {
        files.warn(error.with_fix("repair it; until then, classes have no defaults"));
        labels = Labels::new(map);
    }
    if labels.classes.is_empty() {
        // The map does not depend on it, so an export need not pack it.
        files.paths.remove(path);
    }
    if let Some(other) = found.get(1) {
        let cause = format!("{} lies beside it, and is not read", quoted(&other.to_string_lossy()));
        files.warn(Error::new(path, cause).with_fix("keep one project in a folder"));
    }
    labels
}

/// The projects of the nearest folder that has any, at `folder` or above it.
fn nearest(source: &dyn Source, folder: &Path) -> Vec<PathBuf> {
    let projects = |folder: PathBuf| {
        let mut names = source.list(&folder);
        names.retain(|name| name.ends_with(".tiled-project") && !name.starts_with("._"));
        names.sort();
        names.into_iter().map(|name| folder.join(name)).collect::<Vec<_>>()
    };
    folders_up(source, folder).map(projects).find(|found| !found.is_empty()).unwrap_or_default()
}

fn read(path: &Path, labels: &mut Labels, files: &mut Files) -> Result<()> {
    let Some(bytes) = files.read(path)? else { return Ok(()) };
    let text = clean_text(bytes);
    let document = Document::parse(path, &text)?;
    let root = document.root();
    let classes = root.list("propertyTypes").filter(|own| own.text("type") == Some("class"));
    let classes: BTreeMap<_, _> =
        classes.filter_map(|own| Some((own.text("name")?, own))).collect();
    for name in classes.keys() {
        define(name, &classes, 0, labels)?;
    }
    match root.text("objectTypesFile") {
        Some(written) => read_object_types(root, written, labels, files),
        None => Ok(()),
    }
}

/// Adds a class that has members, after the classes of those members.
fn define(
    name: &str,
    all: &BTreeMap<&str, Element>,
    depth: usize,
    labels: &mut Labels,
) -> Result<()> {
    let Some(&element) = all.get(name).filter(|_| !labels.classes.contains_key(name)) else {
        return Ok(());
    };
    let error = |cause: &str| element.error(cause).within(format!("class {}", quoted(name)));
    if depth >= limits::NESTING {
        return Err(error(limits::TOO_DEEP));
    }
    let (mut members, mut defaults, mut count) = (BTreeMap::new(), Vec::new(), 0);
    for member in element.list("members") {
        let (kind, class) = (member.string("type"), member.string("propertyType"));
        define(&class, all, depth + 1, labels)?;
        let value = labels.value(member, member.get("value"), &kind, &class);
        count += size(&value);
        if count > MOST_VALUES {
            return Err(error(TOO_MANY_VALUES));
        }
        defaults.push((member.string("name"), value));
        members.insert(member.string("name"), Member { kind, class });
    }
    if !members.is_empty() {
        let mut usages = Vec::new();
        if let Some(list) = element.get("useAs") {
            element
                .value(list)
                .each_leaf(&mut |name| usages.extend(Usage::named(&name.to_string())));
        }
        labels
            .classes
            .insert(name.to_owned(), Class { usages, members, defaults: that_are_set(defaults) });
    }
    Ok(())
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::List(values) => values.iter().map(size).sum(),
        Value::Table(table) => table.iter().map(|(_, value)| size(value)).sum(),
        _ => 0,
    }
}

/// A blank default says nothing, whereas a blank property is how an old map ticks a box.
fn that_are_set(defaults: Vec<(String, Value)>) -> Properties {
    let is_set = |value: &Value| *value != Value::None && value.as_text() != Some("");
    defaults.into_iter().filter(|(_, value)| is_set(value)).collect()
}

/// Before Tiled 1.9, the types of objects and tiles were in an XML or JSON file of their own.
fn read_object_types(
    project: Element,
    written: &str,
    labels: &mut Labels,
    files: &mut Files,
) -> Result<()> {
    let blame = |cause| project.error(cause);
    let found = files.search_asset(project.path(), written, "object types file", &blame)?;
    let Ok((path, bytes)) = found else { return Ok(()) };
    let mut text = clean_text(bytes);
    if text.trim_start().starts_with('[') {
        // The tree needs an object at its top.
        text = format!("{{\"types\": {text}}}");
    }
    let document = Document::parse(&path, &text)?;
    for element in document.root().all("objecttype", "types") {
        let default = |property: Element| {
            let item = property.get("default").or(property.get("value"));
            let (kind, class) = (property.string("type"), property.string("propertytype"));
            (property.string("name"), labels.value(property, item, &kind, &class))
        };
        let defaults = that_are_set(element.all("property", "properties").map(default).collect());
        if defaults.iter().map(|(_, value)| size(value)).sum::<usize>() > MOST_VALUES {
            return Err(element.error(TOO_MANY_VALUES));
        }
        let class =
            Class { usages: vec![Usage::Object, Usage::Tile], members: BTreeMap::new(), defaults };
        labels.classes.entry(element.string("name")).or_insert(class);
    }
    Ok(())
}
