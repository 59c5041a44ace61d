//! Weighs a thing's own mark against its layer's, and against the rest of the level.

use super::census::{Census, Member, Who};
use super::hint::{Evidence, Hint, Mark};
use crate::map::LayerKind;
use crate::meaning::Meaning;
use crate::object::Kind;
use pixelpond_physics::Role;

/// What the whole level has to say about each layer.
#[derive(Default)]
pub(super) struct Context {
    /// The pixels that layers of collision data make solid.
    pub collision_area: u64,
    /// Some layer has `solid = true`.
    pub has_solid_property: bool,
    /// Nothing else is solid, so solid tiles count on scenery layers too.
    pub scenery_may_block: bool,
    /// Nothing at all is solid, so this layer is.
    pub main_layer: Option<usize>,
    pub platforms_are_one_way: bool,
}

/// The final mark of each member of a layer.
pub(super) fn decide(index: usize, census: &Census, context: &Context) -> Vec<Option<Mark>> {
    let layer = Layer::new(census, context, context.main_layer == Some(index));
    let decide = |member| {
        let mut mark = layer.decide(member)?;
        let is_object = matches!(mark.hint.meaning()?, Meaning::Object(_));
        if mark.hint == Hint::Platform && context.platforms_are_one_way {
            mark.hint = Hint::Is(Meaning::Terrain(Role::OneWay));
            mark.source += ", as something else is solid";
        }
        (is_object || member.area > 0).then_some(mark)
    };
    census.members.iter().map(decide).collect()
}

struct Layer<'a> {
    census: &'a Census,
    context: &'a Context,
    is_main: bool,
    /// Tiles carry marks or shapes so widely that one with neither is meant to be passable.
    members_say_what_is_solid: bool,
    has_solid_member: bool,
    is_art_over_collision: bool,
}

impl<'a> Layer<'a> {
    fn new(census: &'a Census, context: &'a Context, is_main: bool) -> Self {
        let is_solid = |mark: &Mark| mark.hint.is_solid() && mark.hint != Hint::Platform;
        let is_ticked = |mark: &Mark| is_solid(mark) && mark.evidence == Evidence::Property;
        let has_tick = |member: &Member| member.mark.as_ref().is_some_and(is_ticked);
        let (all, ticked) = (census.area(|_| true), census.area(has_tick));
        // Often only the tiles at the ground's rim are ticked, but then there are many sorts.
        let sorts = census.members.iter().filter(|m| matches!(m.who, Who::Tile(_)) && has_tick(m));
        let is_widely_ticked = ticked >= (all / 4).max(1) || sorts.count() >= 5;
        let has_full_shapes = census.members.iter().any(|member| member.has_full_shape);
        let shaped = if has_full_shapes { census.area(|member| member.has_shapes) } else { 0 };
        Self {
            census,
            context,
            is_main,
            members_say_what_is_solid: !census.is_collision_data()
                && (is_widely_ticked || shaped > all / 4 * 3),
            has_solid_member: census.members.iter().any(|m| m.mark.as_ref().is_some_and(is_solid)),
            is_art_over_collision: is_art_over_collision(census, context),
        }
    }

    fn decide(&self, member: &Member) -> Option<Mark> {
        let (own, layer) = (member.mark.as_ref(), self.census.mark.as_ref());
        if self.is_painted(member) && own.is_some_and(|own| self.grid_has(own.hint)) {
            return None;
        }
        if let Some(forced) = layer.filter(|mark| mark.evidence == Evidence::Settings) {
            // Calling a layer solid does not bury the start that stands in it.
            let is_terrain = matches!(forced.hint, Hint::Is(Meaning::Terrain(_)));
            let stays = |own: &&Mark| {
                own.evidence == Evidence::Settings || (is_terrain && own.hint.kind().is_some())
            };
            return own.filter(stays).cloned().or_else(|| self.inherit(forced, member));
        }
        if let Some(own) = own.filter(|mark| mark.evidence >= Evidence::Role) {
            return Some(own.clone());
        }
        if self.census.has_parallax && !layer.is_some_and(Mark::is_explicit) {
            return None;
        }
        let mark = match (own, layer) {
            (_, Some(layer)) if layer.hint == Hint::Is(Meaning::Decoration) => None,
            (Some(own), Some(layer)) => self.weigh(own, layer, member),
            (Some(own), None) => Some(own.clone()),
            (None, _) => self.unmarked(member),
        };
        mark.filter(|mark| !(self.census.is(Hint::NotSolid) && mark.hint.blocks()))
    }

    /// Whether it is a tile that rules paint over a grid. Those reach past the grid's cells.
    fn is_painted(&self, member: &Member) -> bool {
        self.census.kind == LayerKind::Grid && member.value.is_none()
    }

    fn grid_has(&self, hint: Hint) -> bool {
        let values = self.census.members.iter().filter(|member| member.value.is_some());
        values.filter_map(|member| member.mark.as_ref()).any(|m| m.hint.meaning() == hint.meaning())
    }

    /// For a member and a layer that both have a mark.
    fn weigh(&self, own: &Mark, layer: &Mark, member: &Member) -> Option<Mark> {
        let is_tile = matches!(member.who, Who::Tile(_));
        let keeps_own = match own.hint {
            Hint::NotSolid => {
                return self.inherit(layer, member).filter(|mark| !mark.hint.blocks());
            }
            _ if own.hint.is_scenery() => {
                let insists = layer.is_explicit()
                    || (layer.hint == Hint::Collision && member.value.is_none());
                return self.inherit(layer, member).filter(|_| insists);
            }
            _ if layer.hint.is_scenery() => {
                // A tile's mark comes with its tileset, whatever layer it is painted on.
                let counts = match own.hint.kind() {
                    _ if own.hint.blocks() && is_tile => self.context.scenery_may_block,
                    _ if own.is_explicit() || layer.hint == Hint::Front => true,
                    Some(Kind::Start | Kind::Exit | Kind::Checkpoint | Kind::Pickup) => !is_tile,
                    _ => false,
                };
                return Some(own.clone()).filter(|_| counts);
            }
            // A layer of spikes or ledges says what its `collides` tiles collide as.
            Hint::Collision | Hint::Ground | Hint::Wall | Hint::Platform => {
                !matches!(layer.hint, Hint::Is(meaning) if meaning != Meaning::Terrain(Role::Solid))
                    || (own.is_explicit() && !is_tile && layer.hint.kind().is_none())
            }
            Hint::Spawn | Hint::Start => layer.hint.kind().is_none_or(|kind| kind == Kind::Start),
            _ => true,
        };
        if keeps_own { Some(own.clone()) } else { self.inherit(layer, member) }
    }

    fn unmarked(&self, member: &Member) -> Option<Mark> {
        let solid = |why: String| Some(Mark::new(Hint::Collision, Evidence::Inherited, why));
        let layer = self.census.mark.as_ref().filter(|mark| mark.hint != Hint::NotSolid);
        if self.is_painted(member) {
            return None;
        }
        match (layer, member.value) {
            (Some(layer), _) if !layer.hint.is_scenery() => {
                let is_loose = layer.hint.is_solid() && !layer.is_explicit();
                let is_overruled = self.is_art_over_collision || self.members_say_what_is_solid;
                match member.has_shapes {
                    false if is_loose && is_overruled => None,
                    true if is_loose && self.is_art_over_collision => {
                        solid("tile collision shapes".into())
                    }
                    _ => self.inherit(layer, member),
                }
            }
            (_, Some((value, is_material))) => {
                let is_ground = self.is_main || (layer.is_none() && self.has_solid_member);
                solid(format!("value {value} of the main grid"))
                    .filter(|_| is_ground && (value == 1 || is_material))
            }
            _ if self.is_main && self.census.sky.is_some() => {
                let is_sky = matches!(member.who, Who::Tile(tile) if Some(tile) == self.census.sky);
                solid("the main tile layer without its sky, as nothing is marked solid".into())
                    .filter(|_| !is_sky)
            }
            _ if self.is_main => solid("the main tile layer, as nothing is marked solid".into()),
            _ if member.has_shapes && (layer.is_none() || self.context.scenery_may_block) => {
                solid("tile collision shapes".into())
            }
            _ => None,
        }
    }

    fn inherit(&self, layer: &Mark, member: &Member) -> Option<Mark> {
        let is_route = member.is_path && layer.hint.kind().is_some();
        let evidence =
            if layer.evidence >= Evidence::Role { layer.evidence } else { Evidence::Inherited };
        Some(Mark { evidence, ..layer.clone() }).filter(|_| !self.is_painted(member) && !is_route)
    }
}

/// Whether a layer that is only named as ground gives way to collision data elsewhere.
fn is_art_over_collision(census: &Census, context: &Context) -> bool {
    let is_named = census.mark.as_ref().is_some_and(|mark| !mark.is_explicit());
    let (is_ground, is_wall) = (census.is(Hint::Ground), census.is(Hint::Wall));
    // A few boxes on a collision layer add to the ground; they do not replace it.
    let is_covered = context.collision_area > census.area(|_| true) / 8
        || (context.collision_area > 0 && census.is_filled);
    is_named
        && census.kind == LayerKind::Tiles
        && (((is_ground || is_wall) && is_covered) || (is_ground && context.has_solid_property))
}

/// The layer to make solid when nothing else is.
pub(super) fn main_layer(censuses: &[Census]) -> Option<usize> {
    let has_cells = |census: &Census| {
        matches!(census.kind, LayerKind::Tiles | LayerKind::Grid) && !census.members.is_empty()
    };
    let is_sole = censuses.iter().filter(|census| has_cells(census)).count() == 1;
    let may_be = |census: &Census| match &census.mark {
        _ if census.has_parallax => false,
        None => true,
        Some(mark) => mark.hint == Hint::Front || (mark.hint.is_scenery() && is_sole),
    };
    let candidates = censuses.iter().enumerate().filter(|(_, c)| has_cells(c) && may_be(c));
    let best = candidates.max_by_key(|(_, census)| {
        (
            census.kind == LayerKind::Grid,
            !census.is_filled,
            census.mark.is_none(),
            census.area(|_| true),
        )
    });
    best.map(|(index, _)| index)
}

pub(super) fn why_decoration(census: &Census, context: &Context) -> String {
    match &census.mark {
        Some(mark) if mark.hint.meaning().is_none() => mark.source.clone(),
        _ if census.kind == LayerKind::Image => "it is a picture".to_owned(),
        _ if census.members.is_empty() => "it is empty".to_owned(),
        _ if census.has_parallax => "it has parallax".to_owned(),
        _ if is_art_over_collision(census, context) => {
            "another layer holds the collision data".to_owned()
        }
        Some(_) => "nothing in it can take the layer's role".to_owned(),
        None => "nothing marks it".to_owned(),
    }
}
