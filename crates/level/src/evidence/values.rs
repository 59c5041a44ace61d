//! Reads the values of an IntGrid that have no telling name, by the shapes that they are painted in.

use super::Review;
use super::lexicon;
use super::parts::{Id, ONE_WAY, SOLID};
use super::sketch::Plane;
use crate::infer::{self, Hint};
use crate::meaning::Meaning;
use pixelpond_geom::Rect;
use pixelpond_physics::Role;

impl Review<'_> {
    pub(super) fn values_under_marked_tiles(&self) -> Vec<Id> {
        let is_value = |id: &Id| self.member(*id).value.is_some();
        let unmarked: Vec<_> =
            self.parts().filter(is_value).filter(|&id| self.mark(id).is_none()).collect();
        if unmarked.is_empty() {
            return unmarked;
        }
        let is_marked = |&id: &Id| {
            let meaning = self.hint(id).and_then(Hint::meaning);
            !is_value(&id)
                && self.member(id).mark.is_some()
                && matches!(meaning, Some(Meaning::Terrain(_)))
        };
        let marked = self.sketch.plane(self.parts().filter(is_marked));
        let is_under = |&id: &Id| {
            self.sketch.cells(id).iter().all(|&cell| self.sketch.has(&marked, cell, 0, 0))
        };
        unmarked.into_iter().filter(is_under).collect()
    }

    pub(super) fn read_grid_values(&mut self) {
        let anchors: Vec<_> = self.anchors().all().collect();
        for layer in self.layers() {
            let values: Vec<_> =
                self.parts_of(layer).filter(|&id| self.member(id).value.is_some()).collect();
            let solids = values.iter().copied().filter(|&id| self.is_solid(id));
            let Some(main) = solids.max_by_key(|&id| self.member(id).area) else { continue };
            for id in values.into_iter().filter(|&id| id != main) {
                let is_loose =
                    self.is_in_doubt(id) || self.mark(id).is_some_and(|it| it.is_guessed);
                if is_loose && (self.is_solid(id) || self.mark(id).is_none()) {
                    self.read_value(id, &anchors);
                }
            }
        }
    }

    fn read_value(&mut self, id: Id, anchors: &[Rect]) {
        let (sketch, cells) = (&self.sketch, self.sketch.cells(id));
        let (own, solid): (Plane, _) = (sketch.plane([id]), self.solid_plane());
        let mostly = |fits: &dyn Fn(u32) -> bool| {
            cells.iter().filter(|&&cell| fits(cell)).count() * 5 >= cells.len() * 4
        };
        let has = |plane, cell, x, y| sketch.has(plane, cell, x, y);
        let is_upright = |cell| {
            let is_long = [[-1, 1], [1, 2], [-1, -2]]
                .iter()
                .any(|ys| ys.iter().all(|&y| has(&own, cell, 0, y)));
            let (is_wide, is_in_wall) = (
                [-1, 1].iter().any(|&x| has(&own, cell, x, 0)),
                [-1, 1].iter().all(|&x| has(&solid, cell, x, 0)),
            );
            is_long && !is_wide && !is_in_wall
        };
        let is_shelf = |cell| {
            let is_free = |y| {
                sketch.beside(cell, 0, y).is_some()
                    && !has(&own, cell, 0, y)
                    && !has(&solid, cell, 0, y)
            };
            is_free(-1) && is_free(1)
        };
        let is_unnamed = self.own_name(id).is_none();
        let words = lexicon::words(self.own_name(id).unwrap_or_default());
        let named = words
            .iter()
            .filter_map(|it| infer::read_name(it))
            .find(|it| matches!(it, Hint::Is(Meaning::Terrain(_))));
        let (hint, evidence) = if cells.is_empty() {
            return;
        } else if let Some(hint) = named {
            (hint, "its name has a word for that")
        } else if is_unnamed && mostly(&is_upright) {
            (Hint::Is(Meaning::Terrain(Role::Ladder)), "it is painted in upright lines")
        } else if is_unnamed && mostly(&is_shelf) {
            (ONE_WAY, "it is painted in thin shelves")
        } else if !self.is_solid(id) && !anchors.iter().any(|&rect| sketch.buries(&own, rect)) {
            (SOLID, "it is painted in the ground's grid, and no thing is in it")
        } else {
            return;
        };
        self.decide(&[id], self.subject(id), Some(hint), evidence);
    }
}
