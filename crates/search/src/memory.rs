//! What one search hands to the next after an edit, so that only the ground near that is searched again.
//!
//! Far from the edit, a node is not given every plain move, but only those that led somewhere new
//! last time. They are really played, so all that is found is true of the edited level.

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
    pub places: Places,
    pub visits: Places,
    /// The places that had a node left unexplored.
    pub unexplored: KeySet,
    pub reached: Grid<bool>,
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
    /// Where the edit may have changed what a move does.
    pub zones: Vec<Rect>,
    /// The places that are known and far from all that.
    pub settled: KeySet,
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
        let is_far = |cell| !zones.iter().any(|zone| zone.overlaps(atlas.grid.rect(cell)));
        let settled = learnt
            .places
            .all()
            .filter(|&(key, cell)| !learnt.unexplored.contains(&key) && is_far(cell));
        let settled = settled.map(|(key, _)| key).collect();
        Some(Self { learnt: learnt.clone(), zones, settled, is_spent: false })
    }

    pub fn covers(&self, place: u64) -> bool {
        self.settled.contains(&place)
    }

    pub fn retrace<R: Rules>(&self, expander: &mut Expander<R>, node: &Node<R>) {
        for inputs in self.learnt.moves.get(&node.key).into_iter().flatten() {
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
