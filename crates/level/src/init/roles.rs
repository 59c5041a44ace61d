//! The lines under `[roles]` and `[actors]` that say what was guessed.

use super::text::{comment, key, string};
use crate::encoding::folded;
use crate::infer::{Evidence, Hint, LayerPlan, Mark};
use crate::level::Level;
use crate::map::{Layer, LayerKind, Tile};
use crate::meaning::Meaning;
use crate::object::Object;
use crate::properties::Value;
use std::collections::BTreeSet;

/// A layer with more tiles than this that differ from it is left to the guesses.
const MOST_TILES: usize = 48;

pub(super) struct Line {
    name: String,
    /// Under `[roles]`, the role. Otherwise the lines of a table under `[actors]`.
    value: String,
    is_actor: bool,
    why: String,
    pub is_comment: bool,
}

fn role(name: &str, meaning: Meaning, why: &str) -> Line {
    let (name, why) = (name.to_owned(), why.to_owned());
    Line { name, value: string(meaning.name()), is_actor: false, why, is_comment: false }
}

/// Tiles and classes come before the layers that they are exceptions to.
pub(super) fn lines(level: &Level) -> Vec<Line> {
    let (mut lines, mut of_layers) = (Vec::new(), Vec::new());
    for (index, (layer, plan)) in level.art.map.layers.iter().zip(&level.art.plans).enumerate() {
        let inherited = plan
            .tiles
            .values()
            .chain(plan.objects.values())
            .filter(|mark| speaks_for_layer(mark, layer, level));
        let own = inherited
            .filter_map(|it| Some((it.hint.meaning()?, &it.source)))
            .find(|(it, _)| level.layers()[index].roles.contains(it));
        of_layers.extend(own.map(|(meaning, why)| role(&layer.label.name, meaning, why)));
        let own = own.map(|(meaning, _)| meaning);
        lines.extend(of_tiles(level, layer, plan, own));
        let objects = level
            .objects()
            .iter()
            .filter(|it| it.layer == index && layer.kind == LayerKind::Objects);
        lines.extend(objects.filter_map(|object| of_object(level, object, own)));
    }
    let ignored = level.ignored().into_iter().filter(|it| it.sort != "class");
    let unused = ignored.map(|it| {
        let why = format!("this {} does nothing now, in {} places", it.sort, it.count);
        Line { value: String::new(), ..role(&it.name, Meaning::Decoration, &why) }
    });
    let mut seen = BTreeSet::new();
    let all = lines.into_iter().chain(of_layers).chain(unused);
    all.filter(|line| {
        !line.name.is_empty()
            && seen.insert((folded(&line.name).collect::<String>(), line.name.contains('#')))
    })
    .collect()
}

/// Whether a mark came from its layer, or from a guess about that.
fn speaks_for_layer(mark: &Mark, layer: &Layer, level: &Level) -> bool {
    let subject = format!("layer {}", crate::error::quoted(&layer.label.name));
    let is_of_layer =
        || level.guesses().iter().any(|it| it.subject == subject && it.evidence == mark.source);
    mark.evidence == Evidence::Inherited && mark.hint != Hint::Door
        || mark.is_guessed && is_of_layer()
}

fn of_tiles(level: &Level, layer: &Layer, plan: &LayerPlan, own: Option<Meaning>) -> Vec<Line> {
    let line = |index: usize| {
        let (tile, mark): (&Tile, _) = (&level.art.map.tiles[index], plan.tiles.get(&index));
        let meaning = mark.and_then(|it| it.hint.meaning());
        // A ticked property says it already, in the tileset.
        let is_told = mark.is_some_and(|it| it.evidence >= Evidence::Property) && own.is_none();
        let name = tile.label.sort().map(str::to_owned).or_else(|| tile.address())?;
        let why = mark.map_or("it is not like the rest of its layer", |it| &it.source);
        (meaning != own && !is_told)
            .then(|| role(&name, meaning.unwrap_or(Meaning::Decoration), why))
    };
    let lines: Vec<_> = layer.tile_uses().into_keys().filter_map(line).collect();
    if lines.len() > MOST_TILES { Vec::new() } else { lines }
}

fn of_object(level: &Level, object: &Object, own: Option<Meaning>) -> Option<Line> {
    let meaning = object
        .kind
        .map(Meaning::Object)
        .or_else(|| Meaning::from_name(object.ground?))
        .filter(|&it| Some(it) != own)?;
    let (name, subject) =
        (object.sort()?, format!("class {}", crate::error::quoted(object.sort()?)));
    let guess = level.guesses().iter().rfind(|guess| guess.subject == subject);
    let line = role(name, meaning, guess.map_or("its name or its properties", |it| &it.evidence));
    let Some(class) = object.actor_class() else { return Some(line) };
    let mut marks = level.art.plans[object.layer].objects.values();
    let keys = &marks.find(|mark| mark.actor_class.as_deref() == Some(class))?.properties;
    let value = keys.iter().map(|(name, value)| format!("{name} = {}\n", toml(value))).collect();
    Some(Line { name: class.to_owned(), value, is_actor: true, ..line })
}

fn toml(value: &Value) -> String {
    match value {
        Value::Text(text) => string(text),
        Value::Table(table) => {
            let entries: Vec<_> =
                table.iter().map(|(name, it)| format!("{name} = {}", toml(it))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        plain => plain.to_string(),
    }
}

pub(super) fn tables(lines: &[&Line]) -> String {
    let mut text = "\n[roles]\n".to_owned();
    for line in lines.iter().filter(|line| !line.is_actor) {
        let (name, why) = (key(&line.name), comment(&line.why));
        text += &match line.is_comment {
            _ if line.value.is_empty() => format!("# {name} = \"solid\"  {why}"),
            true => {
                format!("# {name} = {}  # guessed for only some of it; {}", line.value, &why[2..])
            }
            false => format!("{name} = {}  {why}", line.value),
        };
    }
    for line in lines.iter().filter(|line| line.is_actor) {
        let table = format!("[actors.{}]  {}{}", key(&line.name), comment(&line.why), line.value);
        text += "\n";
        text += &if line.is_comment {
            table.lines().map(|it| format!("# {it}\n")).collect()
        } else {
            table
        };
    }
    text
}
