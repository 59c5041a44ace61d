//! What format 2 lets ground do besides blocking: be slippery, carry, or kill.

use crate::infer::Mark;
use crate::meaning::Meaning;
use crate::properties::Properties;
use pixelpond_geom::{Fixed, Size, TICKS_PER_SECOND};
use pixelpond_physics::{Floor, Role, Terrain, TerrainBuilder};

const CONVEYOR_TILES_A_SECOND: f64 = 3.0;
/// Each is looked at in every tick.
const MOST_FLOORS: usize = 64;
const TOO_MANY_FLOORS: &str = "its conveyors are past the limit of 64 different speeds";

/// The builder that holds the terrain itself.
pub(super) const TERRAIN: usize = 0;
/// The one that holds reflectors' shapes: mirrors as water, and polished floors as solid.
const SHINE: usize = 1;
/// After those there is one for each special floor.
const FIRST_FLOOR: usize = 2;

/// The builders that a level's ground is painted into.
pub(super) struct Builders {
    pub all: Vec<TerrainBuilder>,
    floors: Vec<Floor>,
    cell: Size,
    tile: i32,
    is_format_2: bool,
}

/// What one tile or object is, and what is said of it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub meaning: Meaning,
    /// From the firmest: its own, its tile's, those of `[roles]`, and its layer's.
    properties: [Option<&'a Properties>; 4],
    /// A conveyor's tile that is flipped runs the other way.
    pub is_flipped: bool,
}

impl<'a> Ground<'a> {
    /// `None` for what is not painted at all.
    pub fn new(
        mark: Option<&'a Mark>,
        [own, tile]: [Option<&'a Properties>; 2],
        layer: &'a Properties,
    ) -> Option<Self> {
        let meaning = mark?.hint.meaning().filter(|&meaning| is_ground(meaning))?;
        Some(Self {
            meaning,
            properties: [own, tile, Some(&mark?.properties), Some(layer)],
            is_flipped: false,
        })
    }

    /// For one of a tile's shapes, which may have a meaning of its own.
    pub fn taken_as(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    fn find<T>(self, read: impl Fn(&'a Properties) -> Option<T>) -> Option<T> {
        self.properties.into_iter().flatten().find_map(read)
    }

    fn conveyor(self, tile: i32) -> Floor {
        let tiles = self.find(|it| it.float("speed")).unwrap_or(CONVEYOR_TILES_A_SECOND);
        let tiles = Fixed::from_f64(tiles.abs().min(10_000.0)).unwrap_or_default();
        let says_left =
            self.find(|it| it.text("direction")).is_some_and(|it| it.eq_ignore_ascii_case("left"));
        let way = if says_left == self.is_flipped { 1 } else { -1 };
        Floor::conveyor(tiles * tile / TICKS_PER_SECOND * way)
    }
}

pub(super) fn is_ground(meaning: Meaning) -> bool {
    !matches!(meaning, Meaning::Decoration | Meaning::Object(_))
}

/// The terrain, the reflectors' shapes, and each special floor as solid pixels.
pub(super) type Built = (Terrain, Terrain, Vec<(Floor, Terrain)>);

impl Builders {
    pub fn new(cell: Size, tile: i32, is_format_2: bool) -> Self {
        let all = (0..FIRST_FLOOR).map(|_| TerrainBuilder::new(cell)).collect();
        Self { all, floors: Vec::new(), cell, tile, is_format_2 }
    }

    /// The builders and roles that `ground` is painted into. The error is the limit that was passed.
    pub fn planes(
        &mut self,
        ground: Ground,
    ) -> Result<impl Iterator<Item = (usize, Role)> + Clone + use<>, &'static str> {
        const SOLID: (usize, Role) = (TERRAIN, Role::Solid);
        let is_deadly = || self.is_format_2 && ground.find(|it| it.bool("deadly")) == Some(true);
        let both = match ground.meaning {
            Meaning::Terrain(Role::Diggable) => [Some(SOLID), Some((TERRAIN, Role::Diggable))],
            Meaning::Terrain(Role::Water) if is_deadly() => {
                [Some((TERRAIN, Role::Water)), Some((TERRAIN, Role::Hazard))]
            }
            Meaning::Terrain(role) => [Some((TERRAIN, role)), None],
            Meaning::Polished => [Some(SOLID), Some((SHINE, Role::Solid))],
            Meaning::Mirror => [Some((SHINE, Role::Water)), None],
            Meaning::Ice => [Some(SOLID), Some(self.plane_of(Floor::ICE)?)],
            Meaning::Conveyor => [Some(SOLID), Some(self.plane_of(ground.conveyor(self.tile))?)],
            Meaning::Decoration | Meaning::Object(_) => [None; 2],
        };
        Ok(both.into_iter().flatten())
    }

    fn plane_of(&mut self, floor: Floor) -> Result<(usize, Role), &'static str> {
        let index =
            self.floors.iter().position(|&known| known == floor).unwrap_or(self.floors.len());
        if index == MOST_FLOORS {
            return Err(TOO_MANY_FLOORS);
        } else if index == self.floors.len() {
            self.floors.push(floor);
            self.all.push(TerrainBuilder::new(self.cell));
        }
        Ok((FIRST_FLOOR + index, Role::Solid))
    }

    pub fn build(self) -> Result<Built, pixelpond_physics::TerrainError> {
        let mut all =
            self.all.into_iter().map(TerrainBuilder::build).collect::<Result<Vec<_>, _>>()?;
        let floors = self.floors.into_iter().zip(all.split_off(FIRST_FLOOR)).collect();
        Ok((all.swap_remove(TERRAIN), all.swap_remove(0), floors))
    }
}
