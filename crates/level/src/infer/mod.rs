//! Works out what every layer, tile and object of a map is, from the marks that people already use.

mod census;
mod hint;
mod rules;
mod vocabulary;
mod words;

pub(crate) use hint::{Evidence, Hint, Mark};

use crate::error::quoted;
use crate::level::{Format, LayerInfo};
use crate::map::{Label, LayerKind, Map};
use crate::meaning::Meaning;
use crate::settings::Settings;
use census::{Census, Who};
use rules::Context;
use std::collections::BTreeMap;

/// What was decided for one layer.
pub(crate) struct LayerPlan {
    pub info: LayerInfo,
    /// By index into the map's tiles. What is not here is decoration.
    pub tiles: BTreeMap<usize, Mark>,
    /// By the object's place in the layer, counted over all its parts.
    pub objects: BTreeMap<usize, Mark>,
    pub is_foreground: bool,
    pub is_scenery: bool,
}

pub(crate) struct Plan {
    pub layers: Vec<LayerPlan>,
    /// Guesses that the designer should know of: each a cause and a fix.
    pub warnings: Vec<(String, &'static str)>,
}

pub(crate) fn plan(map: &Map, settings: &Settings) -> Plan {
    let censuses = census::take(map, settings);
    let mut context = Context::default();
    let mut warnings = Vec::new();
    let solid = |context: &Context, wanted: &dyn Fn(usize, &Mark) -> bool| -> u64 {
        let layers = censuses.iter().enumerate();
        let areas = layers.flat_map(|(index, census)| {
            let marks = rules::decide(index, census, context).into_iter().zip(&census.members);
            let solids = marks.filter(move |(mark, _)| {
                mark.as_ref().is_some_and(|mark| mark.hint.is_solid() && wanted(index, mark))
            });
            solids.map(|(_, member)| member.area)
        });
        areas.fold(0, u64::saturating_add)
    };
    let is_collision_data = |index: usize, _: &Mark| censuses[index].is_collision_data();
    context.collision_area = solid(&context, &is_collision_data);
    context.has_solid_property = censuses.iter().any(Census::has_solid_property);
    if solid(&context, &|_, _| true) == 0 {
        context.scenery_may_block = true;
    }
    if solid(&context, &|_, _| true) == 0 && !matches!(map.format, Format::Text | Format::Png) {
        context.main_layer = rules::main_layer(&censuses);
        let fix = "name a layer \"Ground\", or give a layer or its tiles the property solid = true";
        let cause = match context.main_layer.map(|index| quoted(&map.layers[index].label.name)) {
            Some(name) => format!("nothing is marked as solid, so layer {name} is taken to be"),
            None => "nothing in the level is solid".to_owned(),
        };
        warnings.push((cause, fix));
    }
    let platforms = solid(&context, &|_, mark| mark.hint == Hint::Platform);
    let others = solid(&context, &|_, mark| mark.hint != Hint::Platform);
    // A few crates do not turn the platforms that a whole level is made of into ledges.
    context.platforms_are_one_way = others > 0 && others.saturating_mul(4) >= platforms;
    let layers =
        censuses.iter().enumerate().map(|(index, census)| layer_plan(map, index, census, &context));
    Plan { layers: layers.collect(), warnings }
}

fn layer_plan(map: &Map, index: usize, census: &Census, context: &Context) -> LayerPlan {
    let layer = &map.layers[index];
    let (mut tiles, mut objects) = (BTreeMap::new(), BTreeMap::new());
    let mut found: Vec<(Meaning, u64, Mark)> = Vec::new();
    for (mark, member) in rules::decide(index, census, context).into_iter().zip(&census.members) {
        let Some((meaning, mark)) = mark.and_then(|m| Some((m.hint.meaning()?, m))) else {
            continue;
        };
        match found.iter_mut().find(|(known, ..)| *known == meaning) {
            Some((_, area, _)) => *area = area.saturating_add(member.area),
            None => found.push((meaning, member.area, mark.clone())),
        }
        match member.who {
            Who::Tile(tile) => tiles.insert(tile, mark),
            Who::Object(object) => objects.insert(object, mark),
        };
    }
    let own = census.mark.as_ref().and_then(|mark| mark.hint.meaning());
    found.sort_by_key(|&(meaning, area, _)| {
        let is_terrain = matches!(meaning, Meaning::Terrain(_));
        std::cmp::Reverse((Some(meaning) == own, meaning.is_solid(), is_terrain, area))
    });
    let why = match &found[..] {
        _ if layer.kind == LayerKind::Grid && map.format != Format::Ldtk => "the legend".to_owned(),
        [] => rules::why_decoration(census, context),
        [(_, _, mark), rest @ ..] => {
            rest.iter().fold(mark.source.clone(), |why, (meaning, _, mark)| {
                format!("{why}; {meaning} by {}", mark.source)
            })
        }
    };
    let info = LayerInfo {
        name: layer.label.name.clone(),
        class: layer.label.class.clone(),
        kind: layer.kind,
        role: found.first().map_or(Meaning::Decoration, |&(meaning, ..)| meaning),
        roles: found.iter().map(|&(meaning, ..)| meaning).collect(),
        why,
        visible: layer.parts.iter().any(|part| part.style.is_visible),
        properties: census.properties.clone(),
    };
    let is_scenery = census.mark.as_ref().is_some_and(|mark| mark.hint.is_scenery());
    LayerPlan { info, tiles, objects, is_scenery, is_foreground: census.is(Hint::Front) }
}

/// What a label says by itself.
pub(crate) fn mark(label: &Label, settings: &Settings) -> Option<Mark> {
    hint::read(label, settings)
}

pub(crate) fn names_solid(name: &str) -> bool {
    words::read_name(name).is_some_and(Hint::is_solid)
}

pub(crate) fn is_slope(label: &Label) -> bool {
    let named = |name: &String| name.to_lowercase().contains("slope");
    let ticked = label.properties.get("slope").is_some_and(|value| value.as_bool() != Some(false));
    ticked || named(&label.class) || named(&label.name) || label.tags.iter().any(named)
}
