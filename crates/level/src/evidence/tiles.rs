//! Tells ledges and scenery from ground by their art, in a layer that holds them all.

use super::Review;
use super::parts::{Id, ONE_WAY, thing};
use super::sketch::SIDES;
use super::things::{MANY, REACH_TILES};
use crate::infer::Hint;
use crate::map::LayerKind;
use crate::object::Kind;
use pixelpond_geom::{Rect, Size};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Thin, and along the top of its cell.
    Ledge,
    /// Too little to stand on: a flower, a sign, a rope.
    Wisp,
    Block,
}

impl Review<'_> {
    fn look(&self, id: Id) -> Look {
        let Some(art) = self.tile(id).and_then(|tile| tile.art()) else { return Look::Block };
        let mask = art.to_mask();
        let (size, bounds) = (art.size(), mask.bounds().unwrap_or(Rect::new(0, 0, 0, 0)));
        let is_wide = bounds.w * 4 >= size.w * 3;
        if is_wide && bounds.y * 4 <= size.h && bounds.bottom() * 8 <= size.h * 5 {
            Look::Ledge
        } else if u64::from(mask.count()) * 3 < size.area() {
            Look::Wisp
        } else {
            Look::Block
        }
    }

    pub(super) fn is_wisp(&self, id: Id) -> bool {
        self.look(id) == Look::Wisp
    }

    pub(super) fn read_tile_art(&mut self) {
        let anchors = self.anchors();
        for layer in
            self.layers().filter(|&it| self.census(it).kind == LayerKind::Tiles).collect::<Vec<_>>()
        {
            self.free_lone_markers(layer);
            let is_loose = |id: &Id| {
                let member = self.member(*id);
                self.is_solid(*id)
                    && member.mark.is_none()
                    && !member.has_shapes
                    && !self.is_stated(*id)
            };
            let mut looks: Vec<_> =
                self.parts_of(layer).filter(is_loose).map(|id| (id, self.look(id))).collect();
            // Art that is all lines, or a layer of markers, shows nothing by being thin.
            let area = |look| {
                looks.iter().filter(|it| it.1 == look).map(|it| self.member(it.0).area).sum::<u64>()
            };
            if area(Look::Block) <= area(Look::Wisp) {
                continue;
            }
            let is_named =
                self.census(layer).mark.as_ref().is_some_and(|mark| mark.hint.is_solid());
            if !is_named {
                let blocks = looks.iter().filter(|it| it.1 != Look::Ledge).map(|it| it.0);
                let prizes = self.floating_tiles(blocks);
                looks.retain(|(id, _)| !prizes.contains(id));
                for id in prizes {
                    let evidence = "many small copies of it hang in the air";
                    self.decide(&[id], self.subject(id), Some(thing(Kind::Pickup)), evidence);
                }
            }
            let sorts = [
                (Look::Ledge, "the thin tiles", Some(ONE_WAY), "they are drawn as ledges"),
                (Look::Wisp, "the sparse tiles", None::<Hint>, "they are mostly clear"),
            ];
            for (look, which, hint, why) in sorts {
                let mut parts: Vec<_> =
                    looks.iter().filter(|it| it.1 == look).map(|it| it.0).collect();
                if parts.is_empty() {
                    continue;
                }
                let solid = self.solid_plane();
                // The grass along a floor's edge is part of the floor's picture, not a ledge in the air.
                parts.retain(|&id| {
                    look == Look::Wisp
                        || self
                            .sketch
                            .cells(id)
                            .iter()
                            .any(|&it| !self.sketch.has(&solid, it, 0, -1))
                });
                let mut evidence = why.to_owned();
                if is_named {
                    let others =
                        self.parts().filter(|id| self.is_solid(*id) && !parts.contains(id));
                    if self.cut_off(&anchors, &self.sketch.plane(others))
                        >= self.cut_off(&anchors, &solid)
                    {
                        continue;
                    }
                    evidence += ", and would wall in an exit or a pickup";
                }
                if !parts.is_empty() {
                    self.decide(
                        &parts,
                        format!("{which} of {}", self.layer_subject(layer)),
                        hint,
                        &evidence,
                    );
                }
            }
        }
    }

    /// The tiles that are round or narrow, and hang by themselves above a floor, as coins do.
    fn floating_tiles(&self, parts: impl Iterator<Item = Id>) -> Vec<Id> {
        let (solid, sketch) = (self.solid_plane(), &self.sketch);
        let floats = |&id: &Id| {
            let Some(art) = self.tile(id).and_then(|tile| tile.art()) else { return false };
            let (mask, Size { w, h }) = (art.to_mask(), art.size());
            let has_corner = [0, w - 1].iter().any(|&x| mask.get(x, 0) || mask.get(x, h - 1));
            let is_round = !has_corner
                && u64::from(mask.count()) * 8 <= art.size().area() * 7
                && mask.bounds().is_some_and(|it| it.h * 3 >= it.w * 2);
            let cells = sketch.cells(id);
            let own: BTreeSet<_> = cells.iter().copied().filter(|_| is_round).collect();
            let hangs = |&&cell: &&u32| {
                let is_open = |&(x, y)| {
                    !sketch.has(&solid, cell, x, y)
                        || y == 0 && sketch.beside(cell, x, y).is_some_and(|it| own.contains(&it))
                };
                SIDES.iter().all(is_open)
                    && sketch.drop(&solid, sketch.rect(cell), REACH_TILES).is_some()
            };
            is_round && cells.iter().filter(hangs).count() * 3 > cells.len()
        };
        let prizes: Vec<_> = parts.filter(floats).collect();
        if sketch.all_cells(&prizes).count() < MANY { Vec::new() } else { prizes }
    }

    /// Where the tiles of a collision layer say that they collide, one that says something else and
    /// touches no ground stands for a thing.
    fn free_lone_markers(&mut self, layer: usize) {
        let says_solid =
            |id: &Id| self.member(*id).mark.as_ref().is_some_and(|it| it.hint.is_solid());
        if !self.parts_of(layer).any(|id| says_solid(&id)) {
            return;
        }
        let solid = self.solid_plane();
        let is_marker = |&id: &Id| {
            let is_lone =
                |&cell: &u32| SIDES.iter().all(|&(x, y)| !self.sketch.has(&solid, cell, x, y));
            self.is_solid(id)
                && self.is_in_doubt(id)
                && self.names(id) != [self.layer_name(layer)]
                && self.sketch.cells(id).iter().all(is_lone)
        };
        for (subject, parts) in self.grouped(self.parts_of(layer).filter(is_marker)) {
            self.decide(&parts, subject, None, "it has a type of its own, and touches no ground");
        }
    }
}
