//! What the rules work out from a level once, and every copy of the game then shares.

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Format, Kind, Level, Object};
use pixelpond_mask::Mask;
use pixelpond_physics::{Role, SquareId};

use super::World;
use super::dig::Bites;
use super::enemy::Post;
use super::hazards::{Laser, Saw};
use super::machines::{Crumble, Gate, Lift, Switch};
use super::piece::{Dials, Piece, round};
use super::rocket::Pad;

#[derive(Debug)]
pub(super) struct Layout {
    pub level: Level,
    /// The unit of every length and speed, in pixels.
    pub tile: i32,
    pub pieces: Vec<Piece>,
    /// What the hero sets off by touching.
    pub sensors: Strip,
    /// What stops the cube and rockets, and nothing else.
    pub barriers: Strip,
    pub lifts: Vec<Lift>,
    pub gates: Vec<Gate>,
    pub switches: Vec<Switch>,
    pub crumbles: Vec<Crumble>,
    pub saws: Vec<Saw>,
    pub lasers: Vec<Laser>,
    pub rocket_pads: Vec<Pad>,
    pub enemies: Vec<Post>,
    pub has_cube: bool,
    pub has_squares: bool,
    /// The squares that the level begins with, which never vanish.
    pub squares: Vec<SquareId>,
    /// `None` if the level has no soft ground.
    pub bites: Option<Bites>,
    pub first_facing: i32,
    pub rocket_shape: Mask,
    pub crater: Mask,
    /// Above this line nothing has fallen out of any room.
    highest_bottom: i32,
}

impl Layout {
    /// Also puts the level's solids and squares into `world`.
    pub fn new(level: &Level, world: &mut World) -> Self {
        let tile = level.tile_size().h.clamp(1, pixelpond_physics::MAX_SIDE);
        let pieces = pieces(level);
        let disc = |side: i32| round(Size::new(side, side)).unwrap_or_else(|| Mask::filled(1, 1));
        let sensed = [Kind::Exit, Kind::Checkpoint, Kind::Pickup, Kind::Key, Kind::Spring];
        let is_soft = level.terrain().touches(Role::Diggable, level.terrain().bounds());
        let mut layout = Self {
            level: level.clone(),
            tile,
            sensors: Strip::new(&pieces, &sensed),
            barriers: Strip::new(&pieces, &[Kind::Barrier]),
            pieces,
            lifts: Vec::new(),
            gates: Vec::new(),
            switches: Vec::new(),
            crumbles: Vec::new(),
            saws: Vec::new(),
            lasers: Vec::new(),
            rocket_pads: Vec::new(),
            enemies: Vec::new(),
            has_cube: level.has_cube(),
            has_squares: level.has_squares(),
            squares: Vec::new(),
            bites: is_soft.then(|| Bites::new(level.tuning().size(), tile)).flatten(),
            first_facing: if level.format() == Format::Png { -1 } else { 1 },
            rocket_shape: disc((tile * 3 / 5).max(1)),
            crater: disc(tile * 2),
            highest_bottom: level
                .rooms()
                .iter()
                .map(|room| room.bounds.bottom())
                .min()
                .unwrap_or(i32::MIN),
        };
        (0..layout.pieces.len()).for_each(|piece| layout.install(piece, world));
        let places = layout.of_kind(Kind::Square).map(|piece| layout.pieces[piece].rect.center());
        let spawn = |place| world.squares.spawn(&world.terrain, &world.solids, place);
        layout.squares = places.filter_map(spawn).collect();
        layout
    }

    fn install(&mut self, piece: usize, world: &mut World) {
        match self.pieces[piece].kind {
            Kind::MovingPlatform => self.lifts.push(Lift::new(self, piece, world)),
            Kind::Gate => self.gates.push(Gate::new(self, piece, world)),
            Kind::Switch => self.switches.push(Switch::new(self, piece)),
            Kind::Crumble => self.crumbles.push(Crumble::new(self, piece, world)),
            Kind::MovingSpikes => self.saws.push(Saw::new(self, piece)),
            Kind::Laser => self.lasers.push(Laser::new(self, piece)),
            Kind::RocketPad => self.rocket_pads.push(Pad::new(self, piece)),
            Kind::Enemy => self.enemies.push(Post::new(self, piece)),
            _ => {}
        }
    }

    pub fn object(&self, piece: usize) -> &Object {
        &self.level.objects()[self.pieces[piece].object]
    }

    pub fn dials(&self, piece: usize) -> Dials<'_> {
        Dials { object: self.object(piece), tile: self.tile }
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> + Clone {
        (0..self.pieces.len()).filter(move |&piece| self.pieces[piece].kind == kind)
    }

    /// Whether the level's ground lies against that side of `rect`.
    pub fn has_wall(&self, rect: Rect, side: Point) -> bool {
        let middle = rect.grown(-(rect.w / 4) * side.y.abs(), -(rect.h / 4) * side.x.abs());
        self.level.terrain().touches(Role::Solid, middle.moved(side))
    }

    /// Whether something has fallen out of the level.
    pub fn is_lost(&self, rect: Rect) -> bool {
        rect.y >= self.highest_bottom && self.level.has_fallen_out(rect)
    }

    /// Whether the cube or a rocket cannot be in `rect`.
    pub fn stops_flight(&self, world: &World, rect: Rect) -> bool {
        world.is_solid(rect) || world.has_spikes(rect) || self.barriers.near(rect).next().is_some()
    }
}

fn pieces(level: &Level) -> Vec<Piece> {
    let objects = level.objects();
    let piece = |(index, object): (usize, &Object)| Some(Piece::new(index, object, object.kind()?));
    let mut pieces: Vec<_> = objects.iter().enumerate().filter_map(piece).collect();
    for switch in 0..pieces.len() {
        if pieces[switch].kind != Kind::Switch {
            continue;
        }
        for target in &objects[pieces[switch].object].targets {
            if let Ok(target) =
                pieces.binary_search_by_key(target, |piece| objects[piece.object].id)
            {
                pieces[target].switches.push(switch);
            }
        }
    }
    pieces
}

/// Pieces that stay put, sorted from left to right so that a tick looks only at the near ones.
#[derive(Debug)]
pub(super) struct Strip {
    entries: Vec<(Rect, usize)>,
    widest: i32,
}

impl Strip {
    fn new(pieces: &[Piece], kinds: &[Kind]) -> Self {
        let chosen = pieces.iter().enumerate().filter(|(_, piece)| kinds.contains(&piece.kind));
        let mut entries: Vec<_> = chosen.map(|(index, piece)| (piece.rect, index)).collect();
        entries.sort_by_key(|(rect, _)| rect.x);
        Self { widest: entries.iter().map(|(rect, _)| rect.w).max().unwrap_or(0), entries }
    }

    /// The pieces whose rectangles overlap `area`.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let first =
            self.entries.partition_point(|(rect, _)| rect.x.saturating_add(self.widest) <= area.x);
        let columns =
            self.entries[first..].iter().take_while(move |(rect, _)| rect.x < area.right());
        columns.filter(move |(rect, _)| rect.overlaps(area)).map(|&(_, piece)| piece)
    }
}
