//! A level that is ready to play and to draw.

use crate::format::Format;
use crate::guess::{Guess, Guessing};
use crate::infer::LayerInfo;
use crate::object::{Kind, Object};
use crate::properties::Properties;
use crate::room::Room;
use crate::scenery::{self, Art};
use crate::settings::{Audio, Settings};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_physics::{Floor, Hero, Role, Terrain, Tuning};
use pixelpond_render::{Color, Scene, SpriteSheet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What happens at the level's edges. The top is always open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edges {
    /// The left and right edges are walls. The terrain holds them already.
    pub side_walls: bool,
    /// Falling out of the bottom kills.
    pub deadly_bottom: bool,
}

/// Terrain, objects and art, from any format. Clones are cheap.
///
/// ```
/// use pixelpond_level::{Kind, Level};
/// use pixelpond_physics::Role;
///
/// let level = Level::from_text("P.o.E\n##~##")?;
/// assert_eq!(level.spawn(), (8, 16).into());
/// assert!(level.terrain().roles_at((40, 24)).contains(Role::Water));
/// assert_eq!(level.objects_of(Kind::Pickup).count(), 1);
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
#[derive(Clone)]
pub struct Level {
    pub(crate) about: Arc<About>,
    pub(crate) world: Arc<World>,
    pub(crate) art: Arc<Art>,
    pub(crate) tuning: Arc<Tuning>,
}

/// All that decides the game, but for the tuning.
#[derive(Clone)]
pub(crate) struct World {
    pub terrain: Terrain,
    pub floors: Vec<(Floor, Terrain)>,
    pub start_facing: i32,
    /// In the order of their ids.
    pub objects: Vec<Object>,
    pub rooms: Vec<Room>,
    pub room: usize,
    pub spawn: Point,
    pub tile_size: Size,
    pub edges: Edges,
    pub has_cube: bool,
    pub has_squares: bool,
    pub hash: u64,
}

pub(crate) struct About {
    pub path: PathBuf,
    pub title: String,
    pub view_size: Size,
    pub has_free_camera: bool,
    pub music: Option<Audio>,
    /// For each room, the light that its `darkness` leaves.
    pub ambients: Vec<Color>,
    pub light_bands: u8,
    pub layers: Vec<LayerInfo>,
    pub settings: Arc<Settings>,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
    pub allows_missing: bool,
    pub guessing: Guessing,
    pub weighs_evidence: bool,
    pub guesses: Vec<Guess>,
}

impl Level {
    /// The `z` at which to draw the hero: 0. Layers are at -100 or less and at 100 or more, and
    /// reflectors at 50.
    pub const HERO_Z: i32 = scenery::HERO_Z;

    /// What is solid, one-way, deadly, a ladder, water or diggable.
    pub fn terrain(&self) -> &Terrain {
        &self.world.terrain
    }

    /// Ice and each speed of conveyor, with the pixels that are of it as solid ones.
    pub fn floors(&self) -> impl Iterator<Item = (Floor, &Terrain)> {
        self.world.floors.iter().map(|(floor, shape)| (*floor, shape))
    }

    /// What a box that is on the ground stands on. Between two special floors, the one under its
    /// middle counts.
    #[inline]
    pub fn floor_under(&self, body: Rect) -> Floor {
        let sole = Rect { y: body.bottom(), h: 1, ..body };
        let under = |part| self.floors().find(|(_, shape)| shape.touches(Role::Solid, part));
        let Some((any, _)) = under(sole) else { return Floor::PLAIN };
        let middle = Rect::around(sole.center(), Size::new(2 - body.w % 2, 1));
        under(Rect { y: sole.y, ..middle }).map_or(any, |(floor, _)| floor)
    }

    /// The layers and reflectors for a game to draw its own sprites into. Objects that have a
    /// [`Kind`] are left out, and so is all but objects unless the level [has art](Self::has_art).
    pub fn scene(&self) -> &Scene {
        self.art.scene()
    }

    /// The level as its editor shows it, with every object's picture. A level that has no art is
    /// drawn in flat colours.
    pub fn editor_scene(&self) -> &Scene {
        self.art.editor_scene()
    }

    /// Whether it has tiles or pictures of its own.
    pub fn has_art(&self) -> bool {
        self.art.map.has_art
    }

    /// The rectangle of the chosen room.
    pub fn bounds(&self) -> Rect {
        self.room().bounds
    }

    /// The rectangle that Tiled exports as a picture: the bounds, grown by tile layers' offsets.
    pub fn export_bounds(&self) -> Rect {
        self.art.export_bounds(self.bounds())
    }

    /// The rectangle around all rooms.
    pub fn world_bounds(&self) -> Rect {
        self.rooms().iter().fold(self.bounds(), |world, room| world.union(room.bounds))
    }

    /// The chosen room and all that are joined to it.
    pub fn rooms(&self) -> &[Room] {
        &self.world.rooms
    }

    /// The room that holds `point`.
    pub fn room_at(&self, point: Point) -> Option<&Room> {
        self.rooms().iter().find(|room| room.bounds.contains(point))
    }

    fn room(&self) -> &Room {
        &self.world.rooms[self.world.room]
    }

    /// What happens at the edges.
    pub fn edges(&self) -> Edges {
        self.world.edges
    }

    /// Whether `body` has dropped wholly out of a room's deadly bottom, with no room to catch it.
    pub fn has_fallen_out(&self, body: Rect) -> bool {
        let rooms = self.rooms().iter().map(|room| room.bounds);
        let column = rooms.filter(|room| room.x < body.right() && body.x < room.right());
        let nearest =
            column.min_by_key(|room| (room.y - body.bottom()).max(body.y - room.bottom()));
        let bottom = nearest.map_or_else(|| self.world_bounds().bottom(), Rect::bottom);
        self.world.edges.deadly_bottom && body.y >= bottom
    }

    /// The file that it was loaded from.
    pub fn path(&self) -> &Path {
        &self.about.path
    }

    /// The kind of that file.
    pub fn format(&self) -> Format {
        self.art.map.format
    }

    /// The chosen room's name.
    pub fn name(&self) -> &str {
        &self.room().name
    }

    /// What to show the player: the property `title`, the title in `pixelpond.toml`, or the name.
    pub fn title(&self) -> &str {
        &self.about.title
    }

    /// The names of all levels in the file, joined or not.
    pub fn level_names(&self) -> &[String] {
        &self.art.map.level_names
    }

    /// The level that follows in a linear LDtk layout, or among separate stages. [`after`](Self::after) also weighs exits
    /// and `pixelpond.toml`.
    pub fn next_level(&self) -> Option<&str> {
        self.art.map.next_level.as_deref()
    }

    /// The size of a cell of its main grid.
    pub fn tile_size(&self) -> Size {
        self.world.tile_size
    }

    /// The bottom centre of the hero's box as it spawns.
    pub fn spawn(&self) -> Point {
        self.world.spawn
    }

    /// The way that the hero looks on spawning: -1 for left, 1 for right.
    pub fn start_facing(&self) -> i32 {
        self.world.start_facing
    }

    /// The defaults for its tile size, changed by `pixelpond.toml` and then by its properties.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// A new hero at the [`spawn`](Self::spawn), with the level's [`tuning`](Self::tuning).
    ///
    /// # Panics
    /// If [`with_tuning`](Self::with_tuning) was given a tuning that [`Tuning::validate`] refuses.
    pub fn hero(&self) -> Hero {
        let hero = Hero::new(self.spawn(), self.tuning().clone());
        hero.expect("a level's tuning is checked when it is loaded")
    }

    /// The same level with another tuning. The spawn and the [`hash`](Self::hash) stay.
    #[must_use]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuning: Arc::new(tuning), ..self.clone() }
    }

    /// Whether the hero has the cube from the start, by a setting or by a [`Kind::Cube`] object.
    pub fn has_cube(&self) -> bool {
        self.world.has_cube || self.objects_of(Kind::Cube).next().is_some()
    }

    /// Whether the hero can make squares from the start, by a setting or by a [`Kind::Squares`]
    /// object.
    pub fn has_squares(&self) -> bool {
        self.world.has_squares || self.objects_of(Kind::Squares).next().is_some()
    }

    /// How much of it the camera shows, in pixels.
    pub fn view_size(&self) -> Size {
        self.about.view_size
    }

    /// Whether the camera trails the hero past the level's edges, instead of keeping to its rooms.
    pub fn has_free_camera(&self) -> bool {
        self.about.has_free_camera
    }

    /// Its layers from back to front, each with its role and the reason.
    pub fn layers(&self) -> &[LayerInfo] {
        &self.about.layers
    }

    /// All objects of all rooms, in the order of their ids.
    pub fn objects(&self) -> &[Object] {
        &self.world.objects
    }

    /// The objects of one kind.
    pub fn objects_of(&self, kind: Kind) -> impl Iterator<Item = &Object> {
        self.objects().iter().filter(move |object| object.kind == Some(kind))
    }

    /// The object with this id.
    pub fn object(&self, id: u32) -> Option<&Object> {
        let objects = self.objects();
        objects.binary_search_by_key(&id, |object| object.id).ok().map(|index| &objects[index])
    }

    /// The chosen room's properties.
    pub fn properties(&self) -> &Properties {
        &self.room().properties
    }

    /// The `pixelpond.toml` beside it or above it; the defaults if there is none.
    pub fn settings(&self) -> &Settings {
        &self.about.settings
    }

    /// The sprite sheets that `pixelpond.toml` gives, each with its name.
    pub fn sprites(&self) -> impl Iterator<Item = (&str, &SpriteSheet)> {
        self.settings().sprites.iter().map(|(name, sheet)| (name.as_str(), sheet))
    }

    /// Its own music, or else the project's.
    pub fn music(&self) -> Option<&Audio> {
        self.about.music.as_ref()
    }

    /// What was guessed or put right while loading, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    /// Whether its marks were weighed against the evidence of the whole level; see [`Guessing`].
    pub fn weighs_evidence(&self) -> bool {
        self.about.weighs_evidence
    }

    /// What that evidence decided.
    pub fn guesses(&self) -> &[Guess] {
        &self.about.guesses
    }

    /// Every file that was read, and every missing one that was let pass.
    pub fn files(&self) -> &[PathBuf] {
        &self.about.files
    }

    /// A hash of what decides the game, the same on every machine. Art and tuning are not in it.
    pub fn hash(&self) -> u64 {
        self.world.hash
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut level = f.debug_struct("Level");
        level.field("path", &self.path()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
