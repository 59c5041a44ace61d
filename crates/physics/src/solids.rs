//! All the moving solids of a game, with their broad phase.

use std::sync::Arc;

use pixelpond_geom::{Hasher, Point, Rect, StableHash};

use crate::area::{Area, X, Y};
use crate::obstacle::Obstacle;
use crate::spatial_hash::{Layers, SpatialHash};
use crate::{Groups, Solid, SolidId, Trail};

/// A change to one solid of a clone copies this many.
const CHUNK: usize = 8;
/// Up to so many chunks, looking at all is quicker than the broad phase.
const FEW_CHUNKS: usize = 2;
/// The broad phase's smallest cells are four times this wide.
const GRAIN: i32 = 16;

type Chunk = [Option<(SolidId, Solid)>; CHUNK];

/// All the moving solids of a game.
///
/// In each tick, call [`step`](Self::step) once, then [`Body::ride`](crate::Body::ride) once for
/// each body. Since all solids move together, the order in which they were added changes nothing.
///
/// ```
/// use pixelpond_physics::{Body, Solid, Solids, Terrain};
///
/// let (terrain, mut solids) = (Terrain::default(), Solids::new());
/// let lift = solids.add(Solid::new((0, 64, 32, 8)));
/// let mut rider = Body::new((10, 14), (11, 50));
///
/// solids[lift].set_velocity((2, -1));
/// solids.step();
/// assert!(!rider.ride((&terrain, &solids)).crushed);
/// assert_eq!(rider.position(), (13, 49).into());
/// ```
#[derive(Clone, Default)]
pub struct Solids {
    /// Clones share all that neither has changed.
    store: Option<Arc<Store>>,
    count: u32,
    next_serial: u32,
    /// The slot of the last one that was handed out, which may since have left its cell.
    lent: Option<u32>,
    /// The farthest that any solid went along an axis in the last step.
    longest_move: i32,
}

#[derive(Clone)]
struct Store {
    chunks: Vec<Arc<Chunk>>,
    /// The chunks in which a step may change anything, and for each chunk whether it is among them.
    restless: Vec<u32>,
    is_restless: Vec<bool>,
    roster: Arc<Roster>,
    grid: Arc<SpatialHash>,
}

#[derive(Clone, Default)]
struct Roster {
    /// Oldest first.
    ids: Vec<SolidId>,
    free_slots: Vec<u32>,
}

impl Store {
    fn new() -> Self {
        let (chunks, restless, is_restless, roster) = Default::default();
        Self { chunks, restless, is_restless, roster, grid: Arc::new(SpatialHash::new(GRAIN)) }
    }

    #[inline]
    fn at(&self, slot: usize) -> Option<&(SolidId, Solid)> {
        self.chunks.get(slot / CHUNK)?[slot % CHUNK].as_ref()
    }

    #[inline]
    fn change(&mut self, slot: usize) -> &mut Option<(SolidId, Solid)> {
        if !std::mem::replace(&mut self.is_restless[slot / CHUNK], true) {
            self.restless.push((slot / CHUNK) as u32);
        }
        &mut Arc::make_mut(&mut self.chunks[slot / CHUNK])[slot % CHUNK]
    }
}

#[inline]
fn refile(grid: &mut Arc<SpatialHash>, slot: usize, rect: Rect) {
    let cell = grid.cell_of(0, rect);
    if !grid.is_filed_under(slot, cell) {
        Arc::make_mut(grid).file(slot, cell);
    }
}

impl Solids {
    /// No solids. This allocates nothing, and neither do its clones.
    pub const fn new() -> Self {
        Self { store: None, count: 0, next_serial: 0, lent: None, longest_move: 0 }
    }

    /// The store for changing, with every solid in its right cell.
    #[inline]
    fn store_mut(&mut self) -> &mut Store {
        let store = Arc::make_mut(self.store.get_or_insert_with(|| Arc::new(Store::new())));
        if let Some((id, solid)) = self.lent.take().and_then(|slot| store.at(slot as usize)) {
            let (slot, rect) = (id.slot as usize, solid.rect());
            refile(&mut store.grid, slot, rect);
        }
        store
    }

    /// Adds a solid.
    pub fn add(&mut self, solid: Solid) -> SolidId {
        let (serial, count) = (self.next_serial, self.count);
        (self.next_serial, self.count) = (serial + 1, count + 1);
        let store = self.store_mut();
        let roster = Arc::make_mut(&mut store.roster);
        let id = SolidId { serial, slot: roster.free_slots.pop().unwrap_or(count) };
        roster.ids.push(id);
        let (slot, grid) = (id.slot as usize, Arc::make_mut(&mut store.grid));
        grid.file(slot, grid.cell_of(0, solid.rect()));
        if slot == store.chunks.len() * CHUNK {
            store.chunks.push(Arc::default());
            store.is_restless.push(false);
        }
        *store.change(slot) = Some((id, solid.unmoved()));
        id
    }

    /// Removes a solid, if it is still there.
    pub fn remove(&mut self, id: SolidId) -> Option<Solid> {
        let index = self.store.as_ref()?.roster.ids.binary_search(&id).ok()?;
        self.count -= 1;
        let store = self.store_mut();
        let roster = Arc::make_mut(&mut store.roster);
        roster.ids.remove(index);
        roster.free_slots.push(id.slot);
        Arc::make_mut(&mut store.grid).remove(id.slot as usize);
        store.change(id.slot as usize).take().map(|(_, solid)| solid)
    }

    /// The solid, unless it has been removed.
    #[inline]
    pub fn get(&self, id: SolidId) -> Option<&Solid> {
        let (own, solid) = self.store.as_ref()?.at(id.slot as usize)?;
        (*own == id).then_some(solid)
    }

    /// The solid for changing, unless it has been removed.
    #[inline]
    pub fn get_mut(&mut self, id: SolidId) -> Option<&mut Solid> {
        self.get(id)?;
        self.store_mut();
        self.lent = Some(id.slot);
        let store = Arc::make_mut(self.store.as_mut()?);
        store.change(id.slot as usize).as_mut().map(|(_, solid)| solid)
    }

    /// How many there are, active or not.
    pub fn len(&self) -> usize {
        self.count as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Every solid, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (SolidId, &Solid)> {
        self.store.iter().flat_map(|store| &store.roster.ids).map(|&id| (id, &self[id]))
    }

    /// Moves every solid by its velocity, or to its goal. Those at rest cost nothing.
    pub fn step(&mut self) {
        self.longest_move = 0;
        if self.store.as_ref().is_none_or(|store| store.restless.is_empty()) {
            return;
        }
        let (Store { chunks, restless, is_restless, grid, .. }, mut longest) =
            (self.store_mut(), 0);
        restless.retain(|&index| {
            let mut is_at_rest = true;
            for (id, solid) in Arc::make_mut(&mut chunks[index as usize])
                .iter_mut()
                .flatten()
                .filter(|it| !it.1.is_at_rest())
            {
                solid.step();
                longest = longest.max(solid.moved().x.abs()).max(solid.moved().y.abs());
                refile(grid, id.slot as usize, solid.rect());
                is_at_rest &= solid.is_at_rest();
            }
            is_restless[index as usize] = !is_at_rest;
            !is_at_rest
        });
        self.longest_move = longest;
    }

    /// The active solids and sensors that share a pixel with `rect`, oldest first.
    pub fn touching(&self, rect: Rect) -> impl Iterator<Item = SolidId> {
        self.active_in(rect, move |solid| solid.overlaps(rect))
    }

    /// The active solids and sensors that a body was on anywhere along its trail, oldest first.
    pub fn crossed(&self, trail: &Trail) -> impl Iterator<Item = SolidId> {
        self.active_in(trail.bounds(), |solid| {
            trail.any(solid.rect(), |swept| solid.overlaps(swept))
        })
    }

    /// A few are put in order with no allocation. For more, it goes through them all.
    fn active_in(
        &self,
        area: Rect,
        fits: impl Fn(&Solid) -> bool,
    ) -> impl Iterator<Item = SolidId> {
        let is_wanted = move |solid: &Solid| solid.is_active() && fits(solid);
        let (mut few, mut count) = ([None; 16], 0);
        self.each_near(area, |id, solid| {
            if is_wanted(solid) {
                few.get_mut(count).into_iter().for_each(|it| *it = Some(id));
                count += 1;
            }
        });
        few.sort_unstable();
        let are_many = count > few.len();
        let many =
            self.iter().take_while(move |_| are_many).filter(move |(_, solid)| is_wanted(solid));
        few.into_iter().flatten().filter(move |_| !are_many).chain(many.map(|(id, _)| id))
    }

    #[inline]
    pub(crate) fn longest_move(&self) -> i32 {
        self.longest_move
    }

    /// Visits, in no order, those that can stop a body of `groups` and that are in `area` now.
    #[inline]
    pub(crate) fn each_obstacle<'a>(
        &'a self,
        area: Area,
        groups: Groups,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        let rect = Rect::from_edges(area.min[X], area.min[Y], area.max[X], area.max[Y]);
        self.each_near(rect, |id, solid| {
            solid.as_obstacle(id, area, groups).into_iter().for_each(&mut visit)
        });
    }

    /// Those that can stop a body, and that the last step has moved.
    pub(crate) fn moved(&self) -> impl Iterator<Item = Obstacle<'_>> {
        let everywhere = Area { min: [i32::MIN; 2], max: [i32::MAX; 2] };
        let chunks = self
            .store
            .iter()
            .flat_map(|store| store.restless.iter().map(|&it| &store.chunks[it as usize]));
        let solids = chunks.flat_map(|chunk| chunk.iter().flatten());
        solids
            .filter_map(move |(id, solid)| solid.as_obstacle(*id, everywhere, Groups::ALL))
            .filter(|it| it.moved != Point::ZERO)
    }

    /// Visits each that is in `area` once, and perhaps others.
    #[inline]
    fn each_near<'a>(&'a self, area: Rect, mut visit: impl FnMut(SolidId, &'a Solid)) {
        let Some(store) = &self.store else { return };
        if store.chunks.len() <= FEW_CHUNKS {
            let slots = self.len() + store.roster.free_slots.len();
            return store
                .chunks
                .iter()
                .flat_map(|chunk| chunk.iter())
                .take(slots)
                .flatten()
                .for_each(|(id, solid)| visit(*id, solid));
        }
        self.each_filed(store, area, &mut visit);
    }

    fn each_filed<'a>(
        &self,
        store: &'a Store,
        area: Rect,
        visit: &mut dyn FnMut(SolidId, &'a Solid),
    ) {
        let mut visit_slot =
            |slot| store.at(slot).into_iter().for_each(|(id, solid)| visit(*id, solid));
        store.grid.each_near(Layers::ALL, area, |slot| {
            if self.lent != Some(slot as u32) {
                visit_slot(slot);
            }
        });
        self.lent.into_iter().for_each(|slot| visit_slot(slot as usize));
    }
}

impl StableHash for Solids {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&u64::from(self.count));
        self.iter().for_each(|it| hasher.write(&it));
        hasher.write(&self.next_serial);
    }
}

impl PartialEq for Solids {
    fn eq(&self, other: &Self) -> bool {
        (self.next_serial, self.longest_move) == (other.next_serial, other.longest_move)
            && self.iter().map(by_serial).eq(other.iter().map(by_serial))
    }
}

fn by_serial((id, solid): (SolidId, &Solid)) -> (u32, &Solid) {
    (id.serial, solid)
}

impl Eq for Solids {}

impl std::fmt::Debug for Solids {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

const REMOVED: &str = "this solid has been removed; use Solids::get to find out first";

/// Panics if the solid has been removed.
impl std::ops::Index<SolidId> for Solids {
    type Output = Solid;

    fn index(&self, id: SolidId) -> &Solid {
        self.get(id).expect(REMOVED)
    }
}

impl std::ops::IndexMut<SolidId> for Solids {
    fn index_mut(&mut self, id: SolidId) -> &mut Solid {
        self.get_mut(id).expect(REMOVED)
    }
}
