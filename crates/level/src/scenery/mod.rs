//! The level's art as scenes. They are made when first asked for, so a run with no screen is spared.

pub(crate) mod pools;
pub(crate) mod tile_sprite;

use crate::art;
use crate::infer::LayerPlan;
use crate::map::{self, Content, Grid, LayerKind, Map, Part, Style};
use crate::meaning::Meaning;
use crate::shape::pixel;
use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};
use pixelpond_physics::{Role, Terrain};
use pixelpond_render::{
    Cell, Color, Layer, RenderOrder, Repeat, Scene, Sprite, Tile, TileLayer, TileSet,
};
use pools::Surfaces;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

pub(crate) const HERO_Z: i32 = 0;
/// The gap in `z` on each side of the hero.
const CLEARANCE: i32 = 100;

/// What a game draws for itself, by layer.
#[derive(Default)]
pub(crate) struct LeftOut {
    pub objects: BTreeSet<(usize, usize)>,
    /// The boxes of the things that were made from tiles, but whose kind was then dropped.
    pub kept_tiles: BTreeMap<usize, Vec<Rect>>,
}

pub(crate) struct Art {
    pub map: Map,
    pub plans: Vec<LayerPlan>,
    left_out: LeftOut,
    terrain: Terrain,
    surfaces: Surfaces,
    scene: OnceLock<Scene>,
    editor_scene: OnceLock<Scene>,
}

impl Art {
    pub fn new(
        map: Map,
        plans: Vec<LayerPlan>,
        left_out: LeftOut,
        terrain: Terrain,
        surfaces: Surfaces,
    ) -> Self {
        Self {
            map,
            plans,
            left_out,
            terrain,
            surfaces,
            scene: OnceLock::new(),
            editor_scene: OnceLock::new(),
        }
    }

    pub fn scene(&self) -> &Scene {
        self.scene.get_or_init(|| self.compose(true))
    }

    pub fn editor_scene(&self) -> &Scene {
        self.editor_scene.get_or_init(|| self.compose(false))
    }

    pub fn export_bounds(&self, bounds: Rect) -> Rect {
        let layers = self.map.layers.iter().filter(|layer| layer.kind == LayerKind::Tiles);
        let offsets = layers.flat_map(|layer| &layer.parts).map(|part| part.style.exact_offset);
        let whole = offsets.flat_map(|offset| {
            [f64::floor, f64::ceil].map(|round| offset.map(|n| round(n) as i32))
        });
        whole.fold(bounds, |all, offset| all.union(bounds.moved(offset)))
    }

    fn compose(&self, is_for_game: bool) -> Scene {
        let mut scene = Scene::new();
        scene.background = self.map.background.unwrap_or(Color::CLEAR);
        for reflector in self.surfaces.reflectors(&self.terrain) {
            scene.add_reflector(reflector);
        }
        // A game draws a level that has no art for itself, all but the words and objects' pictures.
        let is_bare = is_for_game && !self.map.has_art;
        let is_drawn = |part: &&Part| {
            !is_bare || any_object(part, |it| it.lettering.is_some() || it.picture.is_some())
        };
        let front = self.first_in_front();
        let tiles = Arc::new(self.tile_set());
        for (index, (source, plan)) in self.map.layers.iter().zip(&self.plans).enumerate() {
            let has_words =
                source.parts.iter().any(|part| any_object(part, |it| it.lettering.is_some()));
            let mut maker =
                Maker { art: self, tiles: &tiles, index, plan, is_for_game, objects: 0 };
            let parts =
                source.parts.iter().filter(is_drawn).filter(|_| !(is_for_game && plan.is_guide));
            for mut layer in parts.flat_map(|Part { style, content }| maker.layers(content, style))
            {
                let step = index as i32 - front as i32;
                layer.z = match step {
                    // Over the scenery that the game makes up; and words over its water too.
                    _ if is_bare && has_words => HERO_Z + CLEARANCE,
                    _ if is_bare => HERO_Z - 1,
                    ..0 => HERO_Z + step + 1 - CLEARANCE,
                    _ => HERO_Z + step + CLEARANCE,
                };
                layer.reflects = plan.info.properties.bool("reflects").unwrap_or(true);
                let is_ground = plan.info.roles.iter().any(|role| role.is_solid());
                let may_show_ground =
                    !plan.is_scenery && !source.has_parallax() && source.kind != LayerKind::Image;
                layer.diggable = is_ground || may_show_ground;
                scene.add_layer(layer);
            }
        }
        scene
    }

    fn tile_set(&self) -> TileSet {
        let mut set = TileSet::new();
        let unseen = art::plain(Size::new(1, 1), Color::CLEAR);
        for source in &self.map.tiles {
            let mut tile = Tile::animated(
                tile_sprite::animation(source).unwrap_or_else(|| unseen.clone().into()),
            );
            tile.offset = source.offset;
            set.push(tile);
        }
        set
    }

    /// The first layer that covers the hero: a foreground that comes after all ground that is seen.
    fn first_in_front(&self) -> usize {
        let is_seen_ground = |plan: &LayerPlan| {
            plan.info.visible
                && plan.info.role.is_solid()
                && (!plan.tiles.is_empty() || plan.info.kind == LayerKind::Image)
        };
        let after_ground = self.plans.iter().rposition(is_seen_ground).map_or(0, |last| last + 1);
        let is_front = |&index: &usize| {
            let is_near =
                self.map.layers[index].parts.iter().any(|part| part.style.parallax[0] > 1.0);
            self.plans[index].is_foreground || is_near
        };
        (after_ground..self.plans.len()).find(is_front).unwrap_or(self.plans.len())
    }
}

fn any_object(part: &Part, fits: impl Fn(&map::Object) -> bool) -> bool {
    matches!(&part.content, Content::Objects(objects) if objects.iter().any(fits))
}

/// An upright sprite that is `offset` from the origin, enlarged about it. Its edges are rounded
/// rather than its size, so that no gap opens between tiles.
fn scaled(mut sprite: Sprite, offset: Point, scale: f64) -> Sprite {
    let Rect { x, y, w, h } = sprite.bounds().moved(offset);
    let edge = |at: i32| pixel(f64::from(at) * scale);
    let size = sprite.image_at(0).size();
    sprite.position = Point::new(edge(x), edge(y));
    sprite.transform.scale = Vector::new(
        Fixed::ratio(edge(x + w) - edge(x), size.w),
        Fixed::ratio(edge(y + h) - edge(y), size.h),
    );
    sprite
}

/// Makes the scene's layers for one of the map's.
struct Maker<'a> {
    art: &'a Art,
    tiles: &'a Arc<TileSet>,
    index: usize,
    plan: &'a LayerPlan,
    is_for_game: bool,
    /// How many of its objects have been passed.
    objects: usize,
}

impl Maker<'_> {
    fn layers(&mut self, content: &Content, style: &Style) -> Vec<Layer> {
        let is_exported = match content {
            Content::Grid(_) => self.plan.info.kind == LayerKind::Tiles || !self.art.map.has_art,
            other => matches!(other, Content::Placed(_)),
        };
        let plain = match content {
            Content::Grid(grid) => Layer::tiles(self.grid(grid, style)),
            Content::Placed(_) | Content::Objects(_) => {
                Layer::sprites(self.sprites(content, style))
            }
            Content::Image { image, repeat: [x, y] } => {
                Layer::image(image, Repeat { x: *x, y: *y })
            }
            Content::Fill(color) => Layer::fill(*color),
        };
        let mut layers = vec![self.styled(plain, style)];
        // LDtk shows a parallax layer scaled, but exports it as it was painted.
        (layers[0].exported, layers[0].only_exported) = (is_exported, style.scale != 1.0);
        if style.scale != 1.0 {
            let origin = layers[0].parallax_origin;
            let sprites = self.sprites(content, style).into_iter();
            let layer = Layer::sprites(
                sprites.map(|sprite| scaled(sprite, style.offset - origin, style.scale)),
            );
            layers.push(self.styled(layer, &Style { offset: origin, ..*style }));
        }
        if let Content::Objects(objects) = content {
            self.objects += objects.len();
            // Objects are tinted one by one, because text is not.
            layers.iter_mut().for_each(|layer| layer.tint = Color::WHITE);
        }
        layers
    }

    fn styled(&self, mut layer: Layer, style: &Style) -> Layer {
        layer.offset = style.offset;
        layer.visible = style.is_visible;
        layer.opacity = Fixed::from_f64(style.opacity).unwrap_or(Fixed::ONE);
        layer.tint = style.tint_color();
        layer.parallax =
            Vector::from_f64(style.parallax[0], style.parallax[1]).unwrap_or(Vector::ONE);
        layer.parallax_origin = style.parallax_origin.unwrap_or(self.art.map.parallax_origin);
        (layer.clip, layer.blend) = (style.clip, style.blend);
        layer
    }

    fn sprites(&self, content: &Content, style: &Style) -> Vec<Sprite> {
        let tile = |cell: map::Cell, top_left: Point, alpha: f32| {
            let tile = cell.tile().filter(|_| self.shows(cell, style.offset + top_left))?;
            tile_sprite::sprite(&self.art.map.tiles[tile], cell, top_left, alpha.into())
        };
        let mut sprites = Vec::new();
        match content {
            Content::Grid(grid) => {
                grid.each(|at, cell| sprites.extend(tile(cell, grid.cell_rect(at).position(), 1.0)))
            }
            Content::Placed(placed) => {
                sprites.extend(placed.iter().filter_map(|t| tile(t.cell, t.top_left, t.alpha)))
            }
            Content::Objects(objects) => {
                let (tint, numbered) = (style.tint_color(), objects.iter().zip(self.objects..));
                sprites.extend(
                    numbered.filter_map(|(object, index)| self.object(object, index, tint)),
                );
            }
            Content::Image { .. } | Content::Fill(_) => {}
        }
        sprites
    }

    fn object(&self, object: &map::Object, index: usize, tint: Color) -> Option<Sprite> {
        let tiles = &self.art.map.tiles;
        if self.is_for_game && self.art.left_out.objects.contains(&(self.index, index)) {
            return None;
        }
        if let Some(lettering) = &object.lettering {
            let is_note = self.is_for_game && object.label.is_editor_icon() == Some(true);
            return tile_sprite::text_sprite(lettering).filter(|_| !is_note);
        }
        let picture = match self.is_for_game {
            true => object.game_picture(tiles),
            false => object.picture.as_ref().filter(|picture| picture.opacity > 0.0),
        }?;
        let mut sprite =
            tile_sprite::object_sprite(&tiles[picture.cell.tile()?], picture, Point::ZERO)?;
        sprite.tint = sprite.tint.tinted(tint);
        Some(sprite)
    }

    /// Whether the tile at this place is drawn: not if a game or a reflector draws it instead.
    fn shows(&self, cell: map::Cell, at: Point) -> bool {
        let Some(tile) = cell.tile().filter(|_| self.is_for_game) else { return true };
        let kept =
            || self.art.left_out.kept_tiles.get(&self.index).into_iter().flatten().take(1024);
        match self.plan.tiles.get(&tile).and_then(|mark| mark.hint.meaning()) {
            Some(Meaning::Object(_)) => kept().any(|rect| rect.grown(1, 1).contains(at)),
            Some(Meaning::Terrain(Role::Water) | Meaning::Mirror) => {
                !self.art.map.tiles[tile].is_plain
            }
            _ => true,
        }
    }

    fn grid(&self, grid: &Grid, style: &Style) -> TileLayer {
        let mut layer = TileLayer::new(self.tiles.clone(), grid.cell_size);
        layer.order = match grid.backwards {
            [false, false] => RenderOrder::RightDown,
            [false, true] => RenderOrder::RightUp,
            [true, false] => RenderOrder::LeftDown,
            [true, true] => RenderOrder::LeftUp,
        };
        let hides_some = self.plan.info.roles.iter().any(|role| !role.is_solid());
        let mut line = Vec::new();
        for chunk in grid.chunks.iter().filter(|chunk| !chunk.area.is_empty()) {
            for (y, row) in (chunk.area.y..).zip(chunk.cells.chunks(chunk.area.w as usize)) {
                line.clear();
                // With no branch, as whether a cell is empty cannot be predicted.
                line.extend(row.iter().map(|cell| {
                    Cell::new((cell.0 & map::Cell::NUMBER).wrapping_sub(1), cell.flip())
                }));
                for ((x, &cell), own) in
                    (chunk.area.x..).zip(row).zip(&mut line).take_while(|_| hides_some)
                {
                    let at = || grid.cell_rect(Point::new(x, y)).bottom_center() + style.offset;
                    if cell.tile().is_some() && !self.shows(cell, at()) {
                        *own = Cell::EMPTY;
                    }
                }
                layer.set_cells(Rect::new(chunk.area.x, y, chunk.area.w, 1), &line);
            }
        }
        layer
    }
}
