//! What every reader produces: layers, tiles and objects, with nothing yet said about their roles.

use crate::encoding::same_name;
use crate::format::Format;
use crate::guess::Guess;
use crate::properties::Properties;
use crate::room::Room;
use crate::shape::Shape;
use pixelpond_geom::{Flip, Point, Rect, Size};
use pixelpond_render::{Blend, Color, Image, Sprite};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Which level of an LDtk project or a Tiled world to load.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Which {
    /// The one that holds the start, or else the first.
    #[default]
    Start,
    /// The first. The spawn may be in a room that is joined to it.
    First,
    /// The one of this name. The spawn is in it.
    Named(String),
}

pub(crate) struct Map {
    pub format: Format,
    pub tile_size: Size,
    /// Never empty.
    pub rooms: Vec<Room>,
    /// The index of the room that was asked for.
    pub room: usize,
    pub level_names: Vec<String>,
    pub next_level: Option<String>,
    /// Only the tiles that are used.
    pub tiles: Vec<Tile>,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub background: Option<Color>,
    pub parallax_origin: Point,
    pub has_art: bool,
    /// What its reader has guessed.
    pub guesses: Vec<Guess>,
}

impl Map {
    /// A map of one room, with no layers yet.
    pub fn new(format: Format, tile_size: Size, room: Room) -> Self {
        Self {
            format,
            tile_size,
            level_names: vec![room.name.clone()],
            rooms: vec![room],
            room: 0,
            next_level: None,
            tiles: Vec::new(),
            layers: Vec::new(),
            background: None,
            parallax_origin: Point::ZERO,
            has_art: false,
            guesses: Vec::new(),
        }
    }

    /// The label of every layer, group, tile and object.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        let of_layers = self.layers.iter().flat_map(|layer| {
            let objects = layer.parts.iter().flat_map(|part| match &part.content {
                Content::Objects(objects) => &objects[..],
                _ => &[],
            });
            let groups = layer.groups.iter().map(|group| &**group);
            [&layer.label].into_iter().chain(groups).chain(objects.map(|object| &object.label))
        });
        of_layers.chain(self.tiles.iter().map(|tile| &tile.label))
    }

    pub fn world(&self) -> Rect {
        self.rooms.iter().fold(self.rooms[0].bounds, |world, room| world.union(room.bounds))
    }
}

/// All that a designer wrote on a layer, a tile or an object.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    pub properties: Properties,
    /// For a tile, the name of its tileset and its id there.
    pub tile: Option<(Arc<str>, u32)>,
}

impl Label {
    /// Its class, or else its name, if that is more than a number.
    pub fn sort(&self) -> Option<&str> {
        sort(&self.class, &self.name)
    }

    /// Whether its picture is only there to be seen in the editor.
    pub fn is_editor_icon(&self) -> Option<bool> {
        let is_tagged = self.tags.iter().any(|tag| same_name(tag, "editor_icon"));
        self.properties.bool("editor_icon").or(is_tagged.then_some(true))
    }

    pub fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.class].into_iter().chain(&self.tags).any(|own| same_name(own, name))
    }

    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

pub(crate) fn sort<'a>(class: &'a str, name: &'a str) -> Option<&'a str> {
    [class, name].into_iter().find(|it| it.contains(char::is_alphabetic))
}

/// A tile's index in [`Map::tiles`] and its flips, in the bits that Tiled uses for them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Cell(pub u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// The bits that are no flags. The fourth flag turns hexagonal tiles, and means nothing here.
    pub const NUMBER: u32 = 0x0fff_ffff;

    pub fn new(tile: usize, flip: Flip) -> Self {
        let Flip { horizontal, vertical, diagonal } = flip;
        let flags = u32::from(horizontal) << 2 | u32::from(vertical) << 1 | u32::from(diagonal);
        Self(flags << 29 | (tile as u32 + 1))
    }

    pub fn tile(self) -> Option<usize> {
        ((self.0 & Self::NUMBER) as usize).checked_sub(1)
    }

    pub fn flip(self) -> Flip {
        let bit = |index: u32| self.0 >> index & 1 != 0;
        Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) }
    }
}

#[derive(Default)]
pub(crate) struct Tile {
    pub label: Label,
    pub size: Size,
    /// Pictures with their milliseconds: one for a still tile, none for an unseen one.
    pub frames: Vec<(Image, u32)>,
    /// The picture only stands in for art that is missing, so it says nothing of the shape.
    pub is_plain: bool,
    pub offset: Point,
    /// Collision shapes, from the tile's top left.
    pub shapes: Vec<(Label, Shape)>,
    /// For an IntGrid value, its number as the editor shows it.
    pub value: Option<u32>,
    /// In a collection of images, the name of its file without the extension.
    pub file_name: Option<String>,
}

impl Tile {
    /// What `[roles]` calls it, such as `cave#12`.
    pub fn address(&self) -> Option<String> {
        self.label.tile.as_ref().map(|(tileset, id)| format!("{tileset}#{id}"))
    }

    pub fn pictured(image: Image) -> Self {
        Self { size: image.size(), frames: vec![(image, 0)], ..Self::default() }
    }

    /// The picture, if it is the designer's own.
    pub fn art(&self) -> Option<&Image> {
        self.frames.first().filter(|_| !self.is_plain).map(|(image, _)| image)
    }
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles, placed by the designer or by an editor's rules.
    Tiles,
    /// LDtk's numbered cells, or the cells of a text or PNG level.
    Grid,
    /// Objects or entities.
    Objects,
    /// One picture.
    Image,
}

pub(crate) struct Layer {
    pub label: Label,
    pub kind: LayerKind,
    /// The groups around it, innermost first.
    pub groups: Vec<Arc<Label>>,
    /// An LDtk layer has parts in each room.
    pub parts: Vec<Part>,
}

impl Layer {
    pub fn new(label: Label, kind: LayerKind, parts: Vec<Part>) -> Self {
        Self { label, kind, groups: Vec::new(), parts }
    }

    pub fn is_visible(&self) -> bool {
        self.parts.iter().any(|part| part.style.is_visible)
    }

    /// How often it uses each tile, by its index in the map. What rules paint over a grid is left out.
    pub fn tile_uses(&self) -> BTreeMap<usize, u64> {
        let mut uses = BTreeMap::new();
        let mut add =
            |cell: Cell| cell.tile().into_iter().for_each(|it| *uses.entry(it).or_default() += 1);
        for part in &self.parts {
            match &part.content {
                Content::Grid(grid) => grid.each(|_, cell| add(cell)),
                Content::Placed(tiles) if self.kind == LayerKind::Tiles => {
                    tiles.iter().for_each(|it| add(it.cell))
                }
                _ => {}
            }
        }
        uses
    }

    /// A layer that slides against the world cannot be stood on.
    pub fn has_parallax(&self) -> bool {
        self.parts.iter().any(|part| part.style.parallax != [1.0; 2])
    }
}

pub(crate) struct Part {
    pub style: Style,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub offset: Point,
    /// The offset of a Tiled layer before it was rounded.
    pub exact_offset: [f64; 2],
    pub is_visible: bool,
    pub blend: Blend,
    pub opacity: f64,
    /// Red, green, blue and alpha, each from 0 to 1.
    pub tint: [f64; 4],
    pub parallax: [f64; 2],
    /// Where the centre of the view is when parallax moves it by nothing; none for the map's.
    pub parallax_origin: Option<Point>,
    /// How much a parallax layer is enlarged, about its parallax origin.
    pub scale: f64,
    pub clip: Option<Rect>,
}

impl Default for Style {
    fn default() -> Self {
        let (offset, tint, parallax) = (Point::ZERO, [1.0; 4], [1.0; 2]);
        Self {
            offset,
            exact_offset: [0.0; 2],
            is_visible: true,
            blend: Blend::Normal,
            opacity: 1.0,
            tint,
            parallax,
            parallax_origin: None,
            scale: 1.0,
            clip: None,
        }
    }
}

impl Style {
    pub fn tint_color(&self) -> Color {
        self.tint.map(|channel| (channel * 255.0).round() as u8).into()
    }

    /// Gives the layer's tint, opacity and blend to a picture that a game draws apart from it.
    pub fn applied_to(&self, mut sprite: Sprite) -> Sprite {
        let opacity = Color::WHITE.with_alpha((self.opacity * 255.0).round() as u8);
        (sprite.tint, sprite.blend) =
            (sprite.tint.tinted(self.tint_color()).tinted(opacity), self.blend);
        sprite
    }
}

pub(crate) enum Content {
    Grid(Grid),
    Placed(Vec<PlacedTile>),
    Objects(Vec<Object>),
    Image { image: Image, repeat: [bool; 2] },
    Fill(Color),
}

pub(crate) struct Grid {
    pub cell_size: Size,
    pub chunks: Vec<Chunk>,
    /// Whether rows are drawn from the right, and from the bottom.
    pub backwards: [bool; 2],
}

impl Grid {
    pub fn single(cell_size: Size, area: Rect, cells: Vec<Cell>) -> Self {
        Self { cell_size, chunks: vec![Chunk { area, cells }], backwards: [false; 2] }
    }

    /// Every cell that is not empty, with its column and row.
    pub fn each(&self, mut visit: impl FnMut(Point, Cell)) {
        for Chunk { area, cells } in &self.chunks {
            for (y, row) in (area.y..).zip(cells.chunks(area.w.max(1) as usize)) {
                for (x, &cell) in (area.x..).zip(row).filter(|(_, cell)| **cell != Cell::EMPTY) {
                    visit(Point::new(x, y), cell);
                }
            }
        }
    }

    /// The cell that holds a pixel.
    pub fn at(&self, pixel: Point) -> Option<Cell> {
        let at =
            Point::new(pixel.x.div_euclid(self.cell_size.w), pixel.y.div_euclid(self.cell_size.h));
        let Chunk { area, cells } = self.chunks.iter().find(|chunk| chunk.area.contains(at))?;
        cells.get((at.y - area.y) as usize * area.w as usize + (at.x - area.x) as usize).copied()
    }

    pub fn cell_rect(&self, at: Point) -> Rect {
        Rect::at(Point::new(at.x * self.cell_size.w, at.y * self.cell_size.h), self.cell_size)
    }
}

pub(crate) struct Chunk {
    /// In cells.
    pub area: Rect,
    pub cells: Vec<Cell>,
}

/// A tile at any pixel, as LDtk stacks them.
#[derive(Clone, Copy)]
pub(crate) struct PlacedTile {
    pub top_left: Point,
    pub cell: Cell,
    pub alpha: f32,
}

#[derive(Clone, Default)]
pub(crate) struct Object {
    /// 0 in a file from before objects had ids.
    pub id: u32,
    /// The editor's lasting id for it, if it has one, and its place among the rooms.
    pub uid: String,
    pub room: usize,
    /// The first entity that it refers to in a level that is not loaded.
    pub link: Option<Link>,
    pub label: Label,
    pub shape: Shape,
    pub picture: Option<ObjectPicture>,
    /// The words of a text object.
    pub text: Option<String>,
    /// Those words as they are drawn, unless they are hidden.
    pub lettering: Option<Lettering>,
}

impl Object {
    /// Its picture, unless that is hidden or only an icon for the editor.
    pub fn game_picture(&self, tiles: &[Tile]) -> Option<&ObjectPicture> {
        let picture = self.picture.as_ref().filter(|picture| picture.opacity > 0.0)?;
        let is_icon =
            self.label.is_editor_icon().or(tiles[picture.cell.tile()?].label.is_editor_icon());
        (is_icon != Some(true)).then_some(picture)
    }
}

/// Where a door leads.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub level: Option<String>,
    /// A name or a lasting id.
    pub object: String,
}

#[derive(Clone)]
pub(crate) struct Lettering {
    pub image: Image,
    /// The box that the image is stretched over, which turns with the object.
    pub frame: Shape,
    pub opacity: f64,
}

#[derive(Clone)]
pub(crate) struct ObjectPicture {
    pub cell: Cell,
    /// The box that the tile is stretched over, which turns with the object.
    pub frame: Shape,
    /// 0 for a hidden object.
    pub opacity: f64,
}
