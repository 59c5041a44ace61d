//! A coarse chart of the level. It only decides what is tried first, never what is possible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pixelpond_geom::{Fixed, Point, Rect, Size, StableHash, TICKS_PER_SECOND};
use pixelpond_level::{Level, Object};
use pixelpond_physics::{Role, Terrain};

use crate::grid::Grid;
use pixelpond_rules::Clues;
use pixelpond_rules::{Button, Purpose, Rules};

/// A vast level gets cells larger than its tiles, to stay under this many.
const MOST_CELLS: u64 = 1 << 20;
/// The character is not followed farther than this many tiles out of the level.
const MARGIN_TILES: i32 = 12;
/// The distance across one open cell.
pub(crate) const STRIDE: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// All solid, and too hard to dig.
    pub is_rock: bool,
    is_soft: bool,
    is_deadly: bool,
    /// The character can stand, climb or swim here, with no help.
    pub is_footing: bool,
    /// Where its things begin in `Atlas::listed`, and how many there are.
    things: (u32, u32),
}

pub(crate) struct Atlas {
    pub level: Level,
    /// The unit of every length, in pixels.
    pub tile: i32,
    pub grid: Grid<Cell>,
    /// The level's objects that are worth reaching, by index.
    things: Vec<(usize, Purpose)>,
    listed: Vec<u32>,
    /// For each thing, whether rock cuts it off from the start and from every door.
    pub is_walled_in: Vec<bool>,
    /// Top speed, in pixels a tick.
    pub run_speed: Fixed,
    /// Whether waiting can make a difference, as far as the level shows.
    pub has_moving_things: bool,
    /// Those that the game reads.
    pub buttons: Vec<Button>,
}

impl Atlas {
    pub fn new<R: Rules>(level: &Level, body: Rect) -> Self {
        let tile = level.tile_size().h.clamp(1, pixelpond_physics::MAX_SIDE);
        let (margin, bounds) = (MARGIN_TILES * tile, level.world_bounds());
        let whole = |length: i32| (length.max(0) + tile - 1) / tile * tile;
        // Whole tiles are added, so that the cells stay in line with the level's.
        let around = bounds.union(body);
        let (left, top) =
            (bounds.x - whole(bounds.x - around.x), bounds.y - whole(bounds.y - around.y));
        let area =
            Rect::from_edges(left, top, around.right(), around.bottom()).grown(margin, margin);
        let mut side = tile;
        while Size::new(area.w / side + 1, area.h / side + 1).area() > MOST_CELLS {
            side *= 2;
        }
        let mut grid = Grid::new(area, side, Cell::default());
        for index in 0..grid.cells.len() {
            grid.cells[index] = survey(level.terrain(), grid.rect(index), body.size());
        }
        let purposes = level.objects().iter().map(R::purpose_of).enumerate();
        let (timed, things): (Vec<_>, _) = purposes
            .filter_map(|(index, purpose)| Some((index, purpose?)))
            .partition(|&(_, purpose)| purpose == Purpose::Timing);
        let run_speed = (level.tuning().run_speed / TICKS_PER_SECOND).max(Fixed::ratio(1, 16));
        let mut atlas = Self {
            level: level.clone(),
            tile,
            grid,
            things,
            listed: Vec::new(),
            is_walled_in: Vec::new(),
            run_speed,
            has_moving_things: !timed.is_empty(),
            buttons: Button::distinct(&R::buttons()),
        };
        atlas.list_things(body.size());
        atlas.find_walled_in(body);
        atlas
    }

    /// Lists each thing in the cells that the centre of a body touching it can be in.
    fn list_things(&mut self, body: Size) {
        let reach = |thing| self.thing(thing).rect.grown(body.w + self.tile, body.h + self.tile);
        let cells = |thing: u32| self.grid.within(reach(thing)).map(move |cell| (cell, thing));
        let mut pairs: Vec<_> = self.things().flat_map(cells).collect();
        pairs.sort_unstable();
        for group in pairs.chunk_by(|a, b| a.0 == b.0) {
            self.grid.cells[group[0].0].things = (self.listed.len() as u32, group.len() as u32);
            self.listed.extend(group.iter().map(|&(_, thing)| thing));
        }
    }

    fn find_walled_in(&mut self, start: Rect) {
        let mut is_joined = self.grid.like(false);
        let doors = self.level.objects().iter().filter(|it| it.door().is_some()).map(|it| it.rect);
        let mut open: Vec<_> = doors.chain([start]).flat_map(|it| self.grid.within(it)).collect();
        while let Some(cell) = open.pop() {
            let near = self.grid.neighbours(cell).into_iter().flatten();
            let near = near.filter(|&near| !self.grid.cells[near].is_rock);
            open.extend(near.filter(|&near| !std::mem::replace(&mut is_joined.cells[near], true)));
        }
        let is_open = |thing| {
            self.grid.within(self.thing(thing).rect.grown(1, 1)).any(|cell| is_joined.cells[cell])
        };
        self.is_walled_in = self.things().map(|thing| !is_open(thing)).collect();
    }

    /// Whether `button` is worth trying in a state that gave `clues`.
    pub fn offers(&self, clues: &Clues, button: Button) -> bool {
        clues.allows(button) && self.buttons.contains(&button)
    }

    /// The buttons worth trying that are none of the four directions, and not jump.
    pub fn extras<'a>(&'a self, clues: &'a Clues) -> impl Iterator<Item = Button> + 'a {
        let basic = Button::LEFT | Button::RIGHT | Button::UP | Button::DOWN | Button::JUMP;
        self.buttons
            .iter()
            .copied()
            .filter(move |&button| !basic.holds(button) && clues.allows(button))
    }

    pub fn things(&self) -> std::ops::Range<u32> {
        0..self.things.len() as u32
    }

    pub fn thing(&self, thing: u32) -> &Object {
        &self.level.objects()[self.things[thing as usize].0]
    }

    /// Stands for a thing among the places, and stays the same through an edit elsewhere.
    pub fn key(&self, thing: u32) -> u64 {
        self.thing(thing).rect.stable_hash()
    }

    pub fn is(&self, thing: u32, purpose: Purpose) -> bool {
        self.things[thing as usize].1 == purpose
    }

    /// Whether it is an exit, and no teleport within the level.
    pub fn leads_out(&self, thing: u32) -> bool {
        let object = self.thing(thing);
        let stays = object.door().is_some()
            && object.target_level().is_none_or(|it| self.level.has_room(it));
        self.is(thing, Purpose::Exit) && !stays
    }

    #[inline]
    pub fn things_near(&self, cell: usize) -> &[u32] {
        let (first, count) = self.grid.cells[cell].things;
        &self.listed[first as usize..][..count as usize]
    }

    /// How far each cell is from the nearest of `goals`, or zero everywhere if there are none.
    /// Rock is only very long to cross, so every cell has a distance.
    pub fn distances(&self, goals: impl Iterator<Item = Rect>) -> Grid<u32> {
        let goals = goals.flat_map(|rect| self.grid.within(rect));
        let mut open: BinaryHeap<_> = goals.map(|cell| Reverse((0, cell))).collect();
        let mut field = self.grid.like(if open.is_empty() { 0 } else { u32::MAX });
        open.iter().for_each(|&Reverse((_, cell))| field.cells[cell] = 0);
        while let Some(Reverse((distance, cell))) = open.pop() {
            if distance > field.cells[cell] {
                continue;
            }
            // The search travels toward the goal, so coming from below is a climb.
            for (from, climb) in self.grid.neighbours(cell).into_iter().zip([0, 0, 0, 1]) {
                let Some(from) = from else { continue };
                let through = distance + self.grid.cells[from].toll() + climb;
                if through < field.cells[from] {
                    field.cells[from] = through;
                    open.push(Reverse((through, from)));
                }
            }
        }
        field
    }

    /// About how many ticks of running a distance is.
    pub fn ticks(&self, distance: u32) -> u64 {
        let across_cell = (Fixed::from(self.grid.side()) / self.run_speed).round().max(1);
        u64::from(distance) * across_cell as u64 / u64::from(STRIDE)
    }
}

impl Cell {
    fn toll(self) -> u32 {
        match self {
            Self { is_rock: true, .. } => 60 * STRIDE,
            Self { is_soft: true, .. } | Self { is_deadly: true, .. } => 2 * STRIDE,
            _ => STRIDE,
        }
    }
}

fn survey(terrain: &Terrain, rect: Rect, body: Size) -> Cell {
    let has = |role, point| terrain.touches(role, Rect::at(point, Size::new(1, 1)));
    let inner = rect.grown(-rect.w / 4, -rect.h / 4);
    let corners = [inner.x, inner.right() - 1]
        .map(|x| [inner.y, inner.bottom() - 1].map(|y| Point::new(x, y)));
    let is_walled =
        terrain.side_walls().is_some_and(|(left, right)| rect.right() <= left || rect.x >= right);
    let is_full = corners.as_flattened().iter().all(|&corner| has(Role::Solid, corner));
    let is_soft = terrain.touches(Role::Diggable, inner);
    let is_deadly = terrain.touches(Role::Hazard, rect);
    let holds = || has(Role::Ladder, rect.center()) || has(Role::Water, rect.center());
    Cell {
        is_rock: is_walled || is_full && !is_soft,
        is_soft,
        is_deadly,
        is_footing: !is_walled
            && !is_full
            && !is_deadly
            && (holds() || has_floor(terrain, rect, body)),
        things: (0, 0),
    }
}

/// Whether a body has room to stand with its lowest pixels in `rect`.
fn has_floor(terrain: &Terrain, rect: Rect, body: Size) -> bool {
    let x = rect.center().x;
    let is_ground = |y, h| {
        [Role::Solid, Role::OneWay].iter().any(|&role| terrain.touches(role, Rect::new(x, y, 1, h)))
    };
    let has_room = |y| !terrain.touches(Role::Solid, Rect::new(x, y - body.h, 1, body.h));
    is_ground(rect.y + 1, rect.h)
        && (rect.y + 1..=rect.bottom())
            .any(|y| is_ground(y, 1) && !is_ground(y - 1, 1) && has_room(y))
}
