//! Finds the start and the exit, where no mark gives one or several marks vie.

use super::Review;
use super::lexicon::{self, Notion};
use super::parts::{Id, thing};
use crate::error::quoted;
use crate::infer::{Evidence, Hint};
use crate::map::{Label, LayerKind};
use crate::object::Kind;

/// A door with this many open tiles on each side stands in a passage.
const PASSAGE_TILES: i32 = 3;

impl Review<'_> {
    /// Whether it is a tile layer called `Spawns` or the like, on which each tile stands for a thing.
    pub(super) fn is_marker_layer(&self, layer: usize) -> bool {
        let census = self.census(layer);
        census.kind == LayerKind::Tiles && census.is(Hint::Spawn) && census.members.len() > 1
    }

    pub(super) fn find_start(&mut self) {
        let starts = self.of_kind(Kind::Start);
        let rank = |id: &Id| self.mark(*id).map_or(0, |mark| mark.start_rank());
        let best = starts.iter().map(rank).max().unwrap_or(0);
        let is_hero = |id: &Id| self.names(*id).into_iter().any(lexicon::is_hero);
        let rivals: Vec<_> = starts.iter().copied().filter(|id| rank(id) == best).collect();
        let heroes: Vec<_> = rivals.iter().copied().filter(is_hero).collect();
        let markers: Vec<_> = starts
            .iter()
            .copied()
            .filter(|&id| self.is_marker_layer(id.layer) && self.is_in_doubt(id))
            .collect();
        self.put(&markers, None);
        let (start, evidence) = match (&rivals[..], &heroes[..]) {
            ([_, _, ..], &[hero]) => (hero, "it alone of the starts names the player".to_owned()),
            _ if starts.len() > markers.len() => return,
            _ => match self.named_start().or_else(|| self.lone_marker(&markers)) {
                Some(found) => found,
                None => return,
            },
        };
        self.decide(&[start], self.subject(start), Some(thing(Kind::Start)), &evidence);
    }

    fn named_start(&self) -> Option<(Id, String)> {
        let is_single = |&id: &Id| {
            self.is_in_doubt(id) && !self.is_marker_layer(id.layer) && self.rects(id).len() == 1
        };
        let candidates = self.grouped(self.parts().filter(is_single)).into_values();
        let ranked =
            candidates.filter(|parts| parts.len() <= self.map.rooms.len()).filter_map(|parts| {
                self.names(parts[0]).into_iter().find_map(|name| {
                    let is_place = lexicon::read(name).is_none_or(|it| it == Notion::Hero);
                    let rank = match lexicon::read(name) {
                        _ if lexicon::is_hero(name)
                            && is_place
                            && lexicon::words(name).len() <= 2 =>
                        {
                            0
                        }
                        Some(Notion::Start) => 1,
                        Some(Notion::Spawner) => 2,
                        _ => return None,
                    };
                    Some((rank, parts[0], name))
                })
            });
        let (_, id, name) = ranked.min()?;
        Some((id, format!("no start is marked, and {} may name one", quoted(name))))
    }

    fn lone_marker(&self, markers: &[Id]) -> Option<(Id, String)> {
        let lone = markers.iter().filter_map(|&id| match self.rects(id)[..] {
            [only] => Some((only.x, id)),
            _ => None,
        });
        Some((lone.min()?.1, "it is the leftmost marker that is placed only once".to_owned()))
    }

    pub(super) fn find_exit(&mut self) {
        self.drop_passage_doors();
        if !self.of_kind(Kind::Exit).is_empty() {
            return;
        }
        let is_end = |hint: Hint| hint.kind() == Some(Kind::Exit) && hint != Hint::Door;
        let is_loose = |id: &Id| {
            !self.is_stated(*id) && self.labels(*id).all(|it| it.properties.get("needs").is_none())
        };
        let only =
            |kind| Some(self.of_kind(kind)).filter(|all| all.len() == 1 && is_loose(&all[0]));
        let has = |kinds: [Kind; 2]| kinds.iter().any(|&kind| !self.of_kind(kind).is_empty());
        let has_script = |label: &Label| {
            ["script", "on_touch", "on_use"].iter().any(|it| label.properties.text(it).is_some())
        };
        let is_scripted = self.settings.hero.script.is_some()
            || !self.settings.actors.is_empty()
            || self.map.labels().any(has_script);

        let is_marked =
            |id: &Id| self.member(*id).mark.as_ref().is_some_and(|mark| is_end(mark.hint));
        let on_scenery: Vec<_> = (self.parts().filter(is_marked).filter(is_loose))
            .filter(|id| !self.census(id.layer).has_parallax && self.own_name(*id).is_some())
            .collect();
        let ends_level = |id: &Id| {
            is_loose(id) && self.names(*id).into_iter().any(|name| lexicon::has_word(name, is_end))
        };
        let buttons: Vec<_> = self.of_kind(Kind::Switch).into_iter().filter(ends_level).collect();
        let (parts, evidence) = if !on_scenery.is_empty() {
            (on_scenery, "its tile is marked so, and the level has no other exit")
        } else if !buttons.is_empty() && !has([Kind::Gate, Kind::MovingPlatform]) {
            (buttons, "its name says that it ends the level, and it has nothing to switch")
        } else if let Some(gate) =
            only(Kind::Gate).filter(|_| !has([Kind::Key, Kind::Switch]) && !is_scripted)
        {
            (gate, "nothing opens it, and the level has no other exit")
        } else {
            return;
        };
        for (subject, parts) in self.grouped(parts.into_iter()) {
            self.decide(&parts, subject, Some(thing(Kind::Exit)), evidence);
        }
    }

    /// A door that fills a passage is gone through, and ends nothing.
    fn drop_passage_doors(&mut self) {
        let (solid, sketch) = (self.solid_plane(), &self.sketch);
        let is_door = |id: &Id| {
            self.mark(*id)
                .is_some_and(|mark| mark.hint == Hint::Door && mark.evidence < Evidence::Property)
                && self.labels(*id).all(|label| label.properties.is_empty())
        };
        let doors: Vec<_> = self.parts().filter(is_door).collect();
        let shut = sketch.plane(doors.iter().copied());
        let is_in_passage = |cell: u32| {
            let is_closed = |y| sketch.has(&solid, cell, 0, y) || sketch.has(&shut, cell, 0, y);
            let is_open = |x| sketch.beside(cell, x, 0).is_some_and(|it| !solid[it as usize]);
            is_closed(-1) && is_closed(1) && (-PASSAGE_TILES..=PASSAGE_TILES).all(is_open)
        };
        let has_keys = !self.of_kind(Kind::Key).is_empty();
        let mut groups = self.grouped(doors.into_iter().filter(|_| !has_keys));
        groups.retain(|_, parts| {
            sketch.all_cells(parts).next().is_some() && sketch.all_cells(parts).all(is_in_passage)
        });
        for (subject, parts) in groups {
            self.decide(&parts, subject, None, "it is a door in a passage that goes on behind it");
        }
    }
}
