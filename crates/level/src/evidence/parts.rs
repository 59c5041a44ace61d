//! A level's parts, each an object or all uses of one tile in a layer, and what is known of them.

use super::Review;
use crate::error::quoted;
use crate::infer::{Census, Evidence, Hint, Mark, Member, Who};
use crate::map::{Content, Label, LayerKind, Map, Object, Style, Tile};
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::story;
use pixelpond_geom::Rect;
use pixelpond_physics::Role;
use std::collections::BTreeMap;

pub(super) const SOLID: Hint = Hint::Collision;
pub(super) const ONE_WAY: Hint = Hint::Is(Meaning::Terrain(Role::OneWay));

pub(super) const fn thing(kind: Kind) -> Hint {
    Hint::Is(Meaning::Object(kind))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id {
    pub layer: usize,
    pub member: usize,
}

/// For each layer and member that is an object: its part of the layer, and its place in that.
pub(super) struct Places(Vec<Vec<(usize, usize)>>);

impl Places {
    pub fn new(map: &Map) -> Self {
        let of_layer = |layer: &crate::map::Layer| {
            let parts = layer.parts.iter().enumerate();
            let places = parts.flat_map(|(index, part)| match &part.content {
                Content::Objects(objects) => (0..objects.len()).map(|it| (index, it)).collect(),
                _ => Vec::new(),
            });
            places.collect()
        };
        Self(map.layers.iter().map(of_layer).collect())
    }
}

impl Review<'_> {
    pub(super) fn layers(&self) -> std::ops::Range<usize> {
        0..self.map.layers.len()
    }

    pub(super) fn parts_of(&self, layer: usize) -> impl Iterator<Item = Id> + use<> {
        (0..self.draft.marks[layer].len()).map(move |member| Id { layer, member })
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Id> {
        self.layers().flat_map(|layer| self.parts_of(layer))
    }

    pub(super) fn census(&self, layer: usize) -> &Census {
        &self.draft.censuses[layer]
    }

    pub(super) fn member(&self, id: Id) -> &Member {
        &self.census(id.layer).members[id.member]
    }

    pub(super) fn mark(&self, id: Id) -> Option<&Mark> {
        self.draft.marks[id.layer][id.member].as_ref()
    }

    pub(super) fn hint(&self, id: Id) -> Option<Hint> {
        self.mark(id).map(|mark| mark.hint)
    }

    pub(super) fn kind(&self, id: Id) -> Option<Kind> {
        self.hint(id)?.kind()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> Vec<Id> {
        self.parts().filter(|&id| self.kind(id) == Some(kind)).collect()
    }

    pub(super) fn is_solid(&self, id: Id) -> bool {
        self.hint(id).is_some_and(Hint::is_solid)
    }

    pub(super) fn placed(&self, id: Id) -> Option<(&Object, &Style)> {
        let &(part, index) = self.places.0[id.layer].get(id.member)?;
        let part = &self.map.layers[id.layer].parts[part];
        match &part.content {
            Content::Objects(objects) => Some((&objects[index], &part.style)),
            _ => None,
        }
    }

    pub(super) fn object(&self, id: Id) -> Option<&Object> {
        self.placed(id).map(|(object, _)| object)
    }

    pub(super) fn object_mut(&mut self, id: Id) -> Option<&mut Object> {
        let &(part, index) = self.places.0[id.layer].get(id.member)?;
        match &mut self.map.layers[id.layer].parts[part].content {
            Content::Objects(objects) => objects.get_mut(index),
            _ => None,
        }
    }

    /// The tile that it is, or that an object shows.
    pub(super) fn tile_index(&self, id: Id) -> Option<usize> {
        match self.member(id).who {
            Who::Tile(tile) => Some(tile),
            Who::Object(_) => self.object(id)?.picture.as_ref()?.cell.tile(),
        }
    }

    pub(super) fn tile(&self, id: Id) -> Option<&Tile> {
        self.tile_index(id).map(|tile| &self.map.tiles[tile])
    }

    /// An object's box. A point has the size of a tile, and stands on its place.
    pub(super) fn rect(&self, id: Id) -> Option<Rect> {
        let (object, style) = self.placed(id)?;
        let rect = object.shape.figure().moved(style.offset).bounds();
        let standing = || Rect::standing_on(rect.position(), self.map.tile_size);
        Some(if object.shape.is_point() { standing() } else { rect })
    }

    /// An object's box, or that of each use of a tile.
    pub(super) fn rects(&self, id: Id) -> Vec<Rect> {
        let cells = || self.sketch.cells(id).iter().map(|&cell| self.sketch.rect(cell)).collect();
        self.rect(id).map_or_else(cells, |rect| vec![rect])
    }

    /// An object's own, and then its tile's.
    pub(super) fn labels(&self, id: Id) -> impl Iterator<Item = &Label> {
        let own = self.object(id).map(|object| &object.label);
        own.into_iter().chain(self.tile(id).map(|tile| &tile.label))
    }

    /// Its class or its name.
    pub(super) fn own_name(&self, id: Id) -> Option<&str> {
        self.labels(id).find_map(Label::sort)
    }

    pub(super) fn layer_name(&self, layer: usize) -> &str {
        &self.map.layers[layer].label.name
    }

    pub(super) fn layer_subject(&self, layer: usize) -> String {
        format!("layer {}", quoted(self.layer_name(layer)))
    }

    /// What to call it, and all that are like it.
    pub(super) fn subject(&self, id: Id) -> String {
        let (layer, address) =
            (self.layer_subject(id.layer), self.tile(id).and_then(Tile::address));
        match (self.member(id).value, self.own_name(id), address) {
            (Some((value, _)), ..) => format!("value {value} of {layer}"),
            (_, Some(name), _) => format!("class {}", quoted(name)),
            (_, _, Some(address)) => format!("tile {}", quoted(&address)),
            _ => layer,
        }
    }

    /// `parts`, with those of one subject together.
    pub(super) fn grouped(&self, parts: impl Iterator<Item = Id>) -> BTreeMap<String, Vec<Id>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        parts.for_each(|id| groups.entry(self.subject(id)).or_default().push(id));
        groups
    }

    /// Whether a `role` or the settings say what it or its layer is.
    pub(super) fn is_stated(&self, id: Id) -> bool {
        let marks = [&self.member(id).mark, &self.census(id.layer).mark];
        marks.into_iter().flatten().any(|mark| mark.evidence >= Evidence::Role)
    }

    pub(super) fn is_scenery(&self, layer: usize) -> bool {
        let census = self.census(layer);
        census.has_parallax
            || census.kind == LayerKind::Image
            || census.mark.as_ref().is_some_and(|mark| mark.hint.meaning().is_none())
    }

    /// Whether it says nothing of itself, so that it has at most its layer's meaning.
    pub(super) fn is_in_doubt(&self, id: Id) -> bool {
        let is_used = |label: &Label| {
            let keys = story::KEYS.iter().map(|(key, _)| *key).chain(["light", "door"]);
            keys.filter_map(|key| label.properties.get(key)).any(|value| !value.is_blank())
        };
        self.member(id).mark.is_none()
            && !self.is_stated(id)
            && !self.explained.contains(&id)
            && !self.is_scenery(id.layer)
            && self.mark(id).is_none_or(|mark| mark.evidence == Evidence::Inherited)
            && self.object(id).is_none_or(|object| object.text.is_none())
            && !self.labels(id).any(is_used)
    }

    /// Whether it has no meaning, and nothing says that it should have none.
    pub(super) fn is_unknown(&self, id: Id) -> bool {
        self.mark(id).is_none() && self.is_in_doubt(id)
    }
}
