//! Tells the collision data from the art that repeats it, and hides what is only for the editor.

use super::Review;
use super::lexicon::{self, Notion};
use super::parts::{Id, SOLID};
use super::sketch::{count, share};
use crate::infer::{Evidence, Hint};
use crate::map::LayerKind;
use std::collections::BTreeSet;

/// A layer with more sorts of tile than this is no set of markers.
const MOST_MARKERS: usize = 12;

impl Review<'_> {
    pub(super) fn drop_art_over_collision(&mut self) {
        self.find_collision_shapes();
        let is_data = |id: &Id| self.is_solid(*id) && self.census(id.layer).is_collision_data();
        let data = self.sketch.plane(self.parts().filter(is_data));
        for layer in self.layers() {
            let is_named = |id: &Id| {
                self.mark(*id)
                    .is_some_and(|it| it.hint.blocks() && it.evidence == Evidence::Inherited)
                    && !self.member(*id).has_shapes
            };
            let census = self.census(layer);
            let is_loose = census.kind == LayerKind::Tiles
                && census
                    .mark
                    .as_ref()
                    .is_some_and(|it| !it.is_explicit() && it.hint == Hint::Platform);
            let parts: Vec<_> =
                self.parts_of(layer).filter(is_named).filter(|_| is_loose).collect();
            let (repeated, all) = share(self.sketch.all_cells(&parts), &data);
            if repeated > 0 && repeated * 2 >= all {
                let evidence =
                    format!("{repeated} of its {all} tiles only repeat the collision data");
                self.decide(&parts, self.layer_subject(layer), None, &evidence);
            }
        }
    }

    /// Where no ground is marked, plain shapes that trace a tile layer are its collision data.
    fn find_collision_shapes(&mut self) {
        let Some(main) = self.draft.main_layer() else { return };
        let is_art = |layer: &usize| {
            self.census(*layer).kind == LayerKind::Tiles && !self.census(*layer).is_filled
        };
        let art = self.sketch.plane(self.layers().filter(is_art).flat_map(|it| self.parts_of(it)));
        let guessed: Vec<_> =
            self.parts_of(main).filter(|&id| self.is_solid(id) && self.is_in_doubt(id)).collect();
        for layer in self.layers() {
            let shapes: Vec<_> = self
                .parts_of(layer)
                .filter(|&id| self.is_unknown(id) && self.is_plain_shape(id))
                .collect();
            let (on_art, all) = share(self.sketch.all_cells(&shapes), &art);
            if shapes.len() > 1 && on_art * 4 >= all * 3 && on_art * 6 >= count(&art).max(1) {
                let evidence = "its plain shapes trace the tiles, and nothing else is marked solid";
                self.decide(&shapes, self.layer_subject(layer), Some(SOLID), evidence);
                self.decide(
                    &guessed,
                    self.layer_subject(main),
                    None,
                    "it is the art over those shapes",
                );
                return;
            }
        }
    }

    pub(super) fn hide_guides(&mut self) {
        self.hide_collision_tiles();
        let is_marker = |&id: &Id| {
            let is_meant = |name: &str| lexicon::read(name) == Some(Notion::Marker);
            self.object(id).is_some_and(|it| it.picture.is_some())
                && !self.is_scenery(id.layer)
                && self.labels(id).all(|label| label.is_editor_icon().is_none())
                && self
                    .mark(id)
                    .is_none_or(|mark| mark.hint.kind().is_some() && mark.actor_class.is_none())
                && (self.own_name(id).is_some_and(is_meant)
                    || self.mark(id).is_none() && is_meant(self.layer_name(id.layer)))
        };
        for (subject, parts) in self.grouped(self.parts().filter(is_marker)) {
            for id in parts {
                self.object_mut(id)
                    .into_iter()
                    .for_each(|it| it.label.tags.push("editor_icon".to_owned()));
            }
            self.note(subject, "not drawn", "it is named as a marker for the editor");
        }
    }

    /// A collision layer that is painted over the art, with a few tiles of its own, was left visible
    /// only for the designer.
    fn hide_collision_tiles(&mut self) {
        let is_seen = |layer: &usize| {
            self.census(*layer).kind == LayerKind::Tiles && self.map.layers[*layer].is_visible()
        };
        let seen: Vec<_> = self.layers().filter(is_seen).collect();
        for &layer in &seen {
            let is_named =
                lexicon::has_word(self.layer_name(layer), |hint| hint == Hint::Collision);
            let solids: Vec<_> = self.parts_of(layer).filter(|&id| self.is_solid(id)).collect();
            if !is_named || self.census(layer).members.len() > MOST_MARKERS {
                continue;
            }
            let others = seen.iter().filter(|&&it| it != layer && !self.census(it).is_filled);
            let others: Vec<_> = others.flat_map(|&it| self.parts_of(it)).collect();
            let tilesets = |parts: &[Id]| -> BTreeSet<_> {
                parts
                    .iter()
                    .filter_map(|&id| Some(self.tile(id)?.label.tile.as_ref()?.0.clone()))
                    .collect()
            };
            let (covered, all) =
                share(self.sketch.all_cells(&solids), &self.sketch.plane(others.iter().copied()));
            let has_own_tiles = tilesets(&solids).is_disjoint(&tilesets(&others));
            if covered > 0 && (covered == all || has_own_tiles && covered * 2 >= all) {
                self.draft.guides.insert(layer);
                self.note(
                    self.layer_subject(layer),
                    "not drawn",
                    "other layers hold the art for its ground",
                );
            }
        }
    }
}
