//! Loose squares: what they are and where they are. `square_motion` moves them.

mod broad;
mod settings;

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector, stable_hash};

use broad::Broad;
pub use settings::SquareSettings;

use crate::area::Area;
use crate::obstacle::Obstacle;
use crate::subpixel::{Subpixel, limit_velocity};
use crate::{Contact, SquareId, TuningError};

/// Something that happened to a square, for sounds and particles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum SquareEvent {
    /// It came down on something, `at` the middle of its underside, at `speed` pixels a tick.
    #[non_exhaustive]
    Landed { square: SquareId, at: Point, speed: Fixed },
    /// It entered water, `at` the surface, going down at `speed` pixels a tick.
    #[non_exhaustive]
    Splashed { square: SquareId, at: Point, speed: Fixed },
    /// A solid left it no room, and it has been removed. Its centre was `at`.
    #[non_exhaustive]
    Crushed { square: SquareId, at: Point },
}

/// One loose square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub(crate) id: SquareId,
    pub(crate) size: i32,
    pub(crate) position: Point,
    /// Where it was before the last step.
    pub(crate) previous: Point,
    pub(crate) subpixel: Subpixel,
    pub(crate) velocity: Vector,
    pub(crate) sleep: Sleep,
    pub(crate) is_grounded: bool,
    pub(crate) is_wet: bool,
    /// Marks that last for one step.
    pub(crate) is_listed: bool,
    pub(crate) is_doomed: bool,
}

stable_hash!(Square { id, position, previous, subpixel, velocity, sleep, is_grounded }
    skip { size, is_wet, is_listed, is_doomed });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sleep {
    Awake,
    /// On a solid, which may vanish without moving, so each step looks whether it is still there.
    Light,
    Deep,
}

stable_hash!(enum Sleep);

impl Square {
    /// Its id.
    pub fn id(&self) -> SquareId {
        self.id
    }

    /// Its box.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.area().rect()
    }

    /// In pixels a tick, apart from any lift that it rides.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// Whether it has come to rest. It then costs next to nothing until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.sleep != Sleep::Awake
    }

    #[inline]
    pub(crate) fn area(&self) -> Area {
        Area::at(self.position, Size::new(self.size, self.size))
    }
}

/// All the loose squares of a game. They never overlap, so a stack stands perfectly still.
///
/// ```
/// use pixelpond_physics::{Solids, Squares, Terrain};
///
/// let (terrain, solids) = (Terrain::from_text("..\n..\n##")?, Solids::new());
/// let mut squares = Squares::default();
/// squares.spawn(&terrain, &solids, (8, 10));
/// let top = squares.spawn(&terrain, &solids, (10, 0)).unwrap();
/// for _ in 0..60 {
///     squares.step(&terrain, &solids, &[]);
/// }
/// assert_eq!(squares.get(top).unwrap().rect(), (6, 16, 8, 8).into());
/// assert!(squares.iter().all(|square| square.is_asleep()));
/// # Ok::<(), pixelpond_physics::TerrainError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Squares {
    pub(crate) settings: SquareSettings,
    /// Sorted by id.
    pub(crate) squares: Vec<Square>,
    next_serial: u32,
    /// The terrain's edits as the sleepers know them.
    pub(crate) seen_edits: u64,
    /// No square is farther than this from its previous position, along either axis.
    pub(crate) longest_move: i32,
    /// Whether any square may be asleep.
    pub(crate) has_sleepers: bool,
    broad: Broad,
    pub(crate) scratch: Scratch,
}

stable_hash!(Squares { settings, squares, next_serial, seen_edits }
    skip { longest_move, has_sleepers, broad, scratch });

/// Buffers that keep their room from step to step, and that a clone starts without.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) events: Vec<SquareEvent>,
    /// Squares that moving solids may disturb, each with its y as their vertical moves begin.
    pub(crate) riders: Vec<(usize, i32)>,
    found: Vec<usize>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Squares {
    fn eq(&self, other: &Self) -> bool {
        (self.settings, &self.squares, self.next_serial, self.seen_edits)
            == (other.settings, &other.squares, other.next_serial, other.seen_edits)
    }
}

impl Eq for Squares {}

impl Squares {
    /// No squares yet. This allocates nothing, and neither do its clones.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn new(settings: SquareSettings) -> Result<Self, TuningError> {
        settings.validate()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// How they behave.
    pub fn settings(&self) -> &SquareSettings {
        &self.settings
    }

    pub(crate) fn add(&mut self, position: Point, is_wet: bool) -> SquareId {
        let size = self.settings.size_px;
        let id = SquareId { serial: self.next_serial };
        self.next_serial += 1;
        self.squares.push(Square {
            id,
            size,
            position,
            previous: position,
            subpixel: Subpixel::default(),
            velocity: Vector::ZERO,
            sleep: Sleep::Awake,
            is_grounded: false,
            is_wet,
            is_listed: false,
            is_doomed: false,
        });
        self.broad.add(&self.squares, size);
        id
    }

    /// Removes a square, and returns whether it was there.
    pub fn remove(&mut self, id: SquareId) -> bool {
        let before = self.len();
        self.retain(|square| square.id != id);
        self.len() < before
    }

    /// Removes the squares that `keep` turns down, such as those that fell out of the level.
    pub fn retain(&mut self, mut keep: impl FnMut(&Square) -> bool) {
        let mut is_any_removed = false;
        for index in 0..self.len() {
            if !keep(&self.squares[index]) {
                (self.squares[index].is_doomed, is_any_removed) = (true, true);
                self.wake_neighbours(self.squares[index].area());
            }
        }
        if is_any_removed {
            self.squares.retain(|square| !square.is_doomed);
            self.broad.rebuild(&self.squares, self.settings.size_px);
        }
    }

    /// The square, unless it has been removed.
    pub fn get(&self, id: SquareId) -> Option<&Square> {
        self.index_of(id).map(|index| &self.squares[index])
    }

    /// Throws a square, in pixels a tick. Does nothing if it has been removed.
    pub fn set_velocity(&mut self, id: SquareId, velocity: impl Into<Vector>) {
        if let Some(index) = self.index_of(id) {
            let square = &mut self.squares[index];
            (square.velocity, square.sleep) = (limit_velocity(velocity.into()), Sleep::Awake);
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.squares.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Every square, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Square> {
        self.squares.iter()
    }

    /// Wakes them all. Digging does so by itself; call this after changing to another terrain.
    pub fn wake_all(&mut self) {
        self.squares.iter_mut().for_each(|square| square.sleep = Sleep::Awake);
    }

    #[inline]
    pub(crate) fn longest_move(&self) -> i32 {
        self.longest_move
    }

    #[inline]
    pub(crate) fn each_obstacle(&self, area: Area, mut visit: impl FnMut(Obstacle<'static>)) {
        self.each_in(area, |index| {
            let square = &self.squares[index];
            let moved = square.position - square.previous;
            visit(Obstacle {
                area: square.area(),
                moved,
                velocity: moved.into(),
                outline: None,
                one_way: false,
                contact: Contact::Square(square.id),
            });
        });
    }

    #[inline]
    fn each_in(&self, area: Area, visit: impl FnMut(usize)) {
        let min = area.min.map(|edge| edge - (self.settings.size_px - 1));
        self.broad.each(&self.squares, Area { min, ..area }, visit);
    }

    /// Changes each square in `area`.
    pub(crate) fn change_each(&mut self, area: Area, mut change: impl FnMut(usize, &mut Square)) {
        let mut found = std::mem::take(&mut self.scratch.found);
        self.each_in(area, |index| found.push(index));
        found.drain(..).for_each(|index| change(index, &mut self.squares[index]));
        self.scratch.found = found;
    }

    /// Wakes those that a square at `area` holds up or down.
    #[inline]
    fn wake_neighbours(&mut self, area: Area) {
        if self.has_sleepers {
            self.change_each(area.grown(0, 1), |_, square| square.sleep = Sleep::Awake);
        }
    }

    #[inline]
    pub(crate) fn place(&mut self, index: usize, to: Point) {
        let square = self.squares[index];
        if to != square.position {
            self.wake_neighbours(square.area());
            self.broad.relocate(index, square.position, to);
            self.squares[index].position = to;
            let moved = to - square.previous;
            self.longest_move = self.longest_move.max(moved.x.abs()).max(moved.y.abs());
        }
    }

    #[inline]
    pub(crate) fn index_of(&self, id: SquareId) -> Option<usize> {
        // Until one is removed, the serial is the index.
        let guess = id.serial as usize;
        if self.squares.get(guess).is_some_and(|square| square.id == id) {
            return Some(guess);
        }
        self.squares.binary_search_by_key(&id, |square| square.id).ok()
    }
}
