//! What one search hands to the next after an edit, so that only the ground near that is searched again.
//!
//! Far from the edit, a node is not given every plain move. It gets those that led towards the edit
//! last time, and the rest of what is known there is taken over. If the last route fails, or the edit
//! may have cut something off, it gets all those that led anywhere new.

use std::collections::BTreeSet;
use std::sync::Arc;

use pixelpond_geom::{Rect, StableHash};
use pixelpond_level::{Level, Object};
use pixelpond_physics::Role;
use pixelpond_rules::{Recording, Rules};

use crate::atlas::Atlas;
use crate::expander::Expander;
use crate::grid::Grid;
use crate::keys::{KeyMap, KeySet};
use crate::places::Places;
use crate::run::Stretch;
use crate::visited::Node;

/// How many tiles to the side and below an edit may change what a move does. From above, a fall can
/// come from any height.
pub(crate) const SIDE_TILES: i32 = 9;
pub(crate) const BELOW_TILES: i32 = 5;

/// What a [`Search`](crate::Search) has learnt of a level. Clones are cheap.
#[derive(Clone)]
pub struct Experience(pub(crate) Arc<Learnt>);

pub(crate) struct Learnt {
    pub level: Level,
    pub rules_hash: Option<u64>,
    pub route: Option<Recording>,
    /// By a node's key, the inputs that led from it to new nodes.
    pub moves: KeyMap<Vec<Vec<Stretch>>>,
    /// By a node's key, its place and its parent's key.
    pub lineage: KeyMap<(u64, Option<u64>)>,
    pub places: Places,
    pub visits: Places,
    /// The places that had a node left unexplored.
    pub unexplored: KeySet,
    pub reached: Grid<bool>,
    /// The keys of the exits that were gone through.
    pub exits: KeySet,
}

impl Experience {
    /// Whether it was gained in `level`, before or after any edits.
    pub fn is_of(&self, level: &Level) -> bool {
        (self.0.level.path(), self.0.level.name()) == (level.path(), level.name())
    }

    pub(crate) fn route(&self) -> Option<&Recording> {
        self.0.route.as_ref()
    }
}

impl std::fmt::Debug for Experience {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Experience").field("level", &self.0.level).finish_non_exhaustive()
    }
}

pub(crate) struct Memory {
    pub learnt: Arc<Learnt>,
    /// What was edited, and the footing on it.
    edits: Vec<Rect>,
    /// Where the edit may have changed what a move does.
    pub zones: Vec<Rect>,
    /// The places that are known and far from all that.
    pub settled: KeySet,
    /// The nodes on the way to all other places. Only these are retraced, unless this is `None`.
    pub approaches: Option<KeySet>,
    /// Whether all of it has been handed over.
    pub is_spent: bool,
}

impl Memory {
    /// `None` if the edit may have changed anything.
    pub fn new<R: Rules>(Experience(learnt): &Experience, atlas: &Atlas, game: &R) -> Option<Self> {
        let (old, new) = (&learnt.level, &atlas.level);
        let is_alike = old.tuning() == new.tuning()
            && learnt.reached.area() == atlas.grid.area()
            && (old.tile_size(), old.edges(), old.has_cube(), old.has_squares())
                == (new.tile_size(), new.edges(), new.has_cube(), new.has_squares())
            && old.floors().map(|it| it.stable_hash()).eq(new.floors().map(|it| it.stable_hash()))
            && learnt.rules_hash == game.rules_hash();
        let (before, after) = is_alike.then(|| (pieces(old), pieces(new)))?;
        let zone = |&(_, rect): &(u64, [i32; 4])| {
            let rect = Rect::from(rect).grown(SIDE_TILES * atlas.tile, 0);
            Rect::from_edges(
                rect.x,
                atlas.grid.area().y,
                rect.right(),
                rect.bottom() + BELOW_TILES * atlas.tile,
            )
        };
        let zones: Vec<_> = before.symmetric_difference(&after).map(zone).collect();
        let edits = before
            .symmetric_difference(&after)
            .map(|it| Rect::from(it.1).grown(atlas.tile, atlas.tile))
            .collect();
        let is_far = |cell| !zones.iter().any(|zone| zone.overlaps(atlas.grid.rect(cell)));
        let settled = learnt
            .places
            .all()
            .filter(|&(key, cell)| !learnt.unexplored.contains(&key) && is_far(cell));
        let settled: KeySet = settled.map(|(key, _)| key).collect();
        let mut approaches = KeySet::default();
        for (_, mut next) in
            learnt.lineage.values().copied().filter(|(place, _)| !settled.contains(place))
        {
            while let Some(key) = next.filter(|&it| approaches.insert(it)) {
                next = learnt.lineage.get(&key).and_then(|it| it.1);
            }
        }
        Some(Self {
            learnt: learnt.clone(),
            edits,
            zones,
            settled,
            approaches: Some(approaches),
            is_spent: false,
        })
    }

    pub fn covers(&self, place: u64) -> bool {
        self.settled.contains(&place)
    }

    /// The settled places that the `found` ones lead to, with their cells. `None` if those lead on to
    /// one near the edit that has not been found.
    pub fn far_places(&self, found: &Places) -> Option<Vec<(u64, usize)>> {
        let mut open: Vec<_> =
            found.all().map(|(place, _)| place).filter(|&it| self.covers(it)).collect();
        let (mut far, mut seen) = (Vec::new(), KeySet::default());
        while let Some(from) = open.pop() {
            for to in
                self.learnt.places.targets(from).filter(|&it| !found.has(it) && seen.insert(it))
            {
                let Some(cell) = self.learnt.places.cell(to) else { continue };
                let rect = self.learnt.reached.rect(cell);
                if self.covers(to) {
                    far.push((to, cell));
                    open.push(to);
                } else if !self.edits.iter().any(|edit| edit.overlaps(rect)) {
                    return None;
                }
            }
        }
        Some(far)
    }

    pub fn retrace<R: Rules>(&self, expander: &mut Expander<R>, node: &Node<R>) {
        let is_due = self.approaches.as_ref().is_none_or(|it| it.contains(&node.key));
        for inputs in self.learnt.moves.get(&node.key).filter(|_| is_due).into_iter().flatten() {
            let mut run = node.run.clone();
            inputs
                .iter()
                .try_for_each(|&(controls, ticks)| expander.hold(&mut run, controls, ticks as i32));
        }
    }
}

/// A hash and a box for each piece of ground and each object, to tell what an edit has touched.
fn pieces(level: &Level) -> BTreeSet<(u64, [i32; 4])> {
    let terrain = level.terrain();
    let ground = Role::ALL.iter().flat_map(|&role| {
        terrain
            .shapes(role, terrain.bounds())
            .map(move |it| ((role.name(), it.mask).stable_hash(), it.rect.into()))
    });
    let around = |object: &Object| {
        let worked = object.targets.iter().filter_map(|&id| level.object(id)).map(|it| it.rect);
        let stops = object.path.iter().map(|&at| Rect::around(at, object.rect.size()));
        worked.chain(stops).fold(object.rect, Rect::union)
    };
    let objects = level.objects().iter().map(|it| {
        let properties: Vec<_> =
            it.properties.iter().map(|(name, value)| (name, value.to_string())).collect();
        (((it.kind(), &it.class), it.rect, &it.path, properties).stable_hash(), around(it).into())
    });
    ground.chain(objects).collect()
}
