//! Works out what every layer, tile and object of a map is, from the marks that people already use.

mod census;
mod hint;
mod rules;
mod stages;
mod vocabulary;
mod words;

pub(crate) use census::{Census, Member, Who};
pub(crate) use hint::{Evidence, Hint, Mark};
pub(crate) use stages::Marks;
pub(crate) use words::{is_filler, read_name, split_name};

use crate::error::quoted;
use crate::map::{Label, LayerKind, Map};
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::properties::Properties;
use crate::settings::Settings;
use rules::Context;
use std::collections::{BTreeMap, BTreeSet};

/// How one layer was understood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// As the designer wrote it.
    pub name: String,
    /// Tiled's class; often empty.
    pub class: String,
    /// What it holds.
    pub kind: LayerKind,
    /// What it mainly is.
    pub role: Meaning,
    /// All that its tiles and objects are, the main role first. Empty for decoration.
    pub roles: Vec<Meaning>,
    /// The reason, such as `its name`.
    pub why: String,
    /// Whether it is drawn. A hidden layer keeps its role.
    pub visible: bool,
    /// Its own, over those of its groups.
    pub properties: Properties,
}

/// What was decided for one layer.
pub(crate) struct LayerPlan {
    /// Before kinds are settled, and with the reason why it would be decoration.
    pub info: LayerInfo,
    reasons: Vec<(Meaning, Option<String>)>,
    /// By index into the map's tiles. What is not here is decoration.
    pub tiles: BTreeMap<usize, Mark>,
    /// By the object's place in the layer, counted over all its parts.
    pub objects: BTreeMap<usize, Mark>,
    pub is_foreground: bool,
    pub is_scenery: bool,
    /// Only the editor shows it.
    pub is_guide: bool,
}

/// The marks as the first pass leaves them, for the second to change.
pub(crate) struct Draft {
    pub censuses: Vec<Census>,
    /// For each member of each layer.
    pub marks: Vec<Vec<Option<Mark>>>,
    /// For each layer, why the second pass took meanings from it.
    pub why_none: Vec<Option<String>>,
    /// The layers that only the editor shows.
    pub guides: BTreeSet<usize>,
    context: Context,
    /// The pixels that marks make solid, if no layer is marked so.
    loose_area: Option<u64>,
}

pub(crate) struct Plan {
    pub layers: Vec<LayerPlan>,
    /// Guesses that the designer should know of: each a cause and a fix.
    pub warnings: Vec<(String, &'static str)>,
}

pub(crate) fn draft(map: &Map, settings: &Settings) -> Draft {
    let censuses = census::take(map, settings);
    let mut context = Context::default();
    let mut loose_area = None;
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
    let all = solid(&context, &|_, _| true);
    let is_loose_object = |index: usize| {
        let census = &censuses[index];
        census.kind == LayerKind::Objects
            && !census.mark.as_ref().is_some_and(|mark| mark.hint.is_solid())
    };
    if solid(&context, &|index, _| !is_loose_object(index)) == 0 && !map.format.has_legend() {
        // A few crates among the objects are not what the level stands on.
        let is_ground = |&index: &usize| {
            let census = &censuses[index];
            all == 0 || (!census.is_filled && census.area(|_| true) / 4 > all)
        };
        context.main_layer = rules::main_layer(&censuses).filter(is_ground);
        loose_area = Some(all);
    }
    let platforms = solid(&context, &|_, mark| mark.hint == Hint::Platform);
    let others = solid(&context, &|_, mark| mark.hint != Hint::Platform);
    // A few crates do not turn the platforms that a whole level is made of into ledges.
    context.platforms_are_one_way = others > 0 && others.saturating_mul(4) >= platforms;
    let marks = censuses.iter().enumerate().map(|(index, it)| rules::decide(index, it, &context));
    let (marks, why_none) = (marks.collect(), vec![None; censuses.len()]);
    Draft { censuses, marks, why_none, guides: BTreeSet::new(), context, loose_area }
}

impl Draft {
    /// The layer that is taken for the ground because none is marked so, while it gives any.
    pub fn main_layer(&self) -> Option<usize> {
        let is_taken = |mark: &Mark| mark.hint.is_solid() && mark.evidence == Evidence::Inherited;
        self.context.main_layer.filter(|&it| self.marks[it].iter().flatten().any(is_taken))
    }

    pub fn finish(self, map: &Map) -> Plan {
        let warnings = self.warning(map).into_iter().collect();
        let layers = (0..self.marks.len()).map(|index| layer_plan(map, index, &self));
        Plan { layers: layers.collect(), warnings }
    }

    /// For a level whose ground is not marked.
    fn warning(&self, map: &Map) -> Option<(String, &'static str)> {
        let fix = "name the layer \"Collision\", or give it or its tiles the property solid = true";
        let has_ground = self.marks.iter().flatten().flatten().any(|mark| mark.hint.is_solid());
        let what = if self.loose_area? == 0 { "nothing" } else { "no layer" };
        let cause = match self.main_layer().map(|index| quoted(&map.layers[index].label.name)) {
            Some(name) => format!("{what} is marked as solid, so layer {name} is taken to be"),
            None if has_ground => return None,
            None => "nothing in the level is solid".to_owned(),
        };
        Some((cause, fix))
    }
}

fn layer_plan(map: &Map, index: usize, draft: &Draft) -> LayerPlan {
    let (census, is_guide) = (&draft.censuses[index], draft.guides.contains(&index));
    let layer = &map.layers[index];
    let (mut tiles, mut objects) = (BTreeMap::new(), BTreeMap::new());
    let mut found: Vec<Found> = Vec::new();
    for (mark, member) in draft.marks[index].iter().cloned().zip(&census.members) {
        let Some((meaning, mark)) = mark.and_then(|m| Some((m.hint.meaning()?, m))) else {
            continue;
        };
        let why = || {
            if mark.is_guessed {
                format!("evidence that {}", mark.source)
            } else {
                mark.source.clone()
            }
        };
        let own = Found {
            meaning,
            area: member.area,
            best: (mark.evidence, member.area),
            why: String::new(),
        };
        match found.iter_mut().find(|known| known.meaning == meaning) {
            Some(known) => {
                known.area = known.area.saturating_add(own.area);
                if own.best > known.best {
                    (known.best, known.why) = (own.best, why());
                }
            }
            None => found.push(Found { why: why(), ..own }),
        }
        match member.who {
            Who::Tile(tile) => tiles.insert(tile, mark),
            Who::Object(object) => objects.insert(object, mark),
        };
    }
    let own = census.mark.as_ref().and_then(|mark| mark.hint.meaning());
    found.sort_by_key(|&Found { meaning, area, .. }| {
        let is_terrain = matches!(meaning, Meaning::Terrain(_));
        std::cmp::Reverse((Some(meaning) == own, meaning.is_solid(), is_terrain, area))
    });
    let is_legend = map.format.has_legend();
    let info = LayerInfo {
        name: layer.label.name.clone(),
        class: layer.label.class.clone(),
        kind: layer.kind,
        role: Meaning::Decoration,
        roles: Vec::new(),
        why: if is_legend {
            "the legend".to_owned()
        } else {
            let why = draft.why_none[index].clone();
            why.unwrap_or_else(|| rules::why_decoration(census, &draft.context))
        },
        visible: layer.is_visible() && !is_guide,
        properties: census.properties.clone(),
    };
    let is_scenery = census.mark.as_ref().is_some_and(|mark| mark.hint.is_scenery());
    let reasons =
        found.into_iter().map(|found| (found.meaning, (!is_legend).then_some(found.why))).collect();
    let mut plan = LayerPlan {
        info,
        reasons,
        tiles,
        objects,
        is_scenery,
        is_guide,
        is_foreground: census.is(Hint::Front),
    };
    plan.info.roles = plan.reasons.iter().map(|&(meaning, _)| meaning).collect();
    plan.info.role = plan.info.roles.first().copied().unwrap_or(Meaning::Decoration);
    plan
}

/// One of the meanings in a layer.
struct Found {
    meaning: Meaning,
    area: u64,
    /// How firm and how large the member is that gives the reason.
    best: (Evidence, u64),
    why: String,
}

impl LayerPlan {
    /// What to tell the designer, once it is settled which kinds the layer's objects have.
    pub fn report(&self, kinds: &BTreeSet<Kind>) -> LayerInfo {
        let settled = |(meaning, why): &'_ (Meaning, Option<String>)| match *meaning {
            Meaning::Object(Kind::Exit)
                if !kinds.contains(&Kind::Exit) && kinds.contains(&Kind::Gate) =>
            {
                Some((Meaning::Object(Kind::Gate), why.clone()))
            }
            Meaning::Object(kind) if !kinds.contains(&kind) => None,
            _ => Some((*meaning, why.clone())),
        };
        let mut info = LayerInfo { roles: Vec::new(), ..self.info.clone() };
        // Each reason once, with the roles that it gives.
        let mut reasons: Vec<(String, Vec<&str>)> = Vec::new();
        for (meaning, why) in self.reasons.iter().filter_map(settled) {
            if info.roles.contains(&meaning) {
                continue;
            }
            info.roles.push(meaning);
            match reasons.iter_mut().find(|(known, _)| Some(known) == why.as_ref()) {
                Some((_, names)) => names.push(meaning.name()),
                None => reasons.extend(why.map(|why| (why, vec![meaning.name()]))),
            }
        }
        info.role = info.roles.first().copied().unwrap_or(Meaning::Decoration);
        if let Some(((first, names), rest)) = reasons.split_first() {
            let also = if names.len() > 1 {
                format!(", which also gives {}", names[1..].join(", "))
            } else {
                String::new()
            };
            let rest = rest.iter().map(|(why, names)| format!("; {} by {why}", names.join(", ")));
            info.why = format!("{first}{also}{}", rest.collect::<String>());
        }
        info
    }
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
