//! Tiled maps, in XML and in JSON, from any version.

mod data;
mod label;
mod object;
mod project;
mod text;
mod tiles;
mod tileset;
pub(crate) mod world;

use crate::error::{Result, quoted};
use crate::files::Files;
use crate::format::Format;
use crate::limits;
use crate::map::{Content, Grid, Label, Layer, LayerKind, Map, Part, Style};
use crate::notation::parse_color;
use crate::room::Room;
use crate::shape::pixel;
use crate::tree::Element;
use label::{Labels, Usage};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::{Blend, Color};
use std::sync::Arc;

pub(crate) fn read(root: Element, files: &mut Files) -> Result<Map> {
    refuse_other_orientations(root)?;
    let (width, height) = (root.required("tilewidth")?, root.required("tileheight")?);
    limits::check_sides(width.into(), height.into()).map_err(|e| root.error(e).within("tiles"))?;
    let tile_size = Size::new(width as i32, height as i32);
    let declared = data::area(root, tile_size)?;
    if declared_cells(root)? > limits::CELLS {
        return Err(root.error(limits::TOO_MANY_CELLS).with_fix("split the map into levels"));
    }
    let order = root.text("renderorder").unwrap_or_default();
    let labels = &project::labels(root.path(), files);
    let mut reader = Reader {
        labels,
        tiles: tiles::Tiles::new(tile_size, labels),
        templates: object::Templates::default(),
        tilesets: Vec::new(),
        layers: Vec::new(),
        backwards: [order.starts_with("left"), order.ends_with("up")],
        files,
    };
    reader.tilesets = reader.tiles.add_all(root, reader.files)?;
    reader.group(root, &Group::default())?;

    let used =
        root.flag("infinite").filter(|&is| is).and_then(|_| used_area(&reader.layers, tile_size));
    let area = used.unwrap_or(declared);
    if area.is_empty() {
        return Err(root.error("the map has no width or no height").with_fix("resize it in Tiled"));
    }
    let (w, h) = (tile_size.w, tile_size.h);
    let bounds = Rect::new(area.x * w, area.y * h, area.w * w, area.h * h);
    let room = Room::of_file(root.path(), bounds, labels.read(root, Usage::Map).properties);
    let [x, y] = pair(root, "parallaxoriginx", "parallaxoriginy")?.map(pixel);
    let background = root.text("backgroundcolor").and_then(parse_color);
    let format = if root.is_xml() { Format::Tmx } else { Format::Tmj };
    let tiles = reader.tiles.into_used();
    let has_image = reader.layers.iter().any(|l| l.kind == LayerKind::Image && !l.parts.is_empty());
    Ok(Map {
        has_art: has_image || !tiles.is_empty(),
        tiles,
        layers: reader.layers,
        background: background.map(|[r, g, b, a]| Color::rgba(r, g, b, a)),
        parallax_origin: Point::new(x, y),
        ..Map::new(format, tile_size, room)
    })
}

fn refuse_other_orientations(root: Element) -> Result<()> {
    let name = match root.text("orientation").map(str::to_lowercase).as_deref() {
        None | Some("orthogonal") => return Ok(()),
        Some("staggered") => "staggered isometric".to_owned(),
        Some(other) => other.to_owned(),
    };
    let cause =
        format!("the map's orientation is {}, and only orthogonal maps play", quoted(&name));
    Err(root.error(cause).with_fix("choose Orthogonal in Map > Map Properties > Orientation"))
}

/// The layers and groups right inside `parent`, each with its JSON type.
fn children<'a>(parent: Element<'a>) -> impl Iterator<Item = (&'a str, Element<'a>)> {
    let xml = parent.fields().filter_map(move |(tag, item)| {
        let kind = match tag {
            "layer" => "tilelayer",
            "objectgroup" | "imagelayer" | "group" => tag,
            _ => return None,
        };
        Some((kind, parent.enter(item)?))
    });
    xml.chain(parent.list("layers").map(|layer| (layer.text("type").unwrap_or("tilelayer"), layer)))
}

/// Counted before anything is unpacked, so that too large a map is refused at once.
fn declared_cells(parent: Element) -> Result<u64> {
    children(parent).try_fold(0_u64, |sum, (kind, layer)| {
        Ok(sum.saturating_add(match kind {
            "tilelayer" => data::declared_cells(layer)?,
            "group" => declared_cells(layer)?,
            _ => 0,
        }))
    })
}

/// The blocks of 16x16 cells that hold a tile, which is how Tiled sizes an infinite map.
fn used_area(layers: &[Layer], tile: Size) -> Option<Rect> {
    let (mut low, mut high) = (Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN));
    for part in layers.iter().flat_map(|layer| &layer.parts) {
        let Content::Grid(grid) = &part.content else { continue };
        grid.each(|Point { x, y }, _| {
            (low, high) =
                (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)));
        });
    }
    let (x, y) = (limits::COORDINATE / tile.w, limits::COORDINATE / tile.h);
    let blocks =
        || Rect::from_edges(low.x & !15, low.y & !15, (high.x | 15) + 1, (high.y | 15) + 1);
    (low.x <= high.x).then(blocks)?.intersection(Rect::from_edges(-x, -y, x, y))
}

fn pair(element: Element, x: &str, y: &str) -> Result<[f64; 2]> {
    Ok([element.pixels(x)?.unwrap_or(0.0), element.pixels(y)?.unwrap_or(0.0)])
}

fn blend(mode: &str) -> Option<Blend> {
    Some(match mode {
        "normal" => Blend::Normal,
        "add" => Blend::Add,
        "multiply" => Blend::Multiply,
        "screen" => Blend::Screen,
        "overlay" => Blend::Overlay,
        "darken" => Blend::Darken,
        "lighten" => Blend::Lighten,
        "color-dodge" => Blend::ColorDodge,
        "color-burn" => Blend::ColorBurn,
        "hard-light" => Blend::HardLight,
        "soft-light" => Blend::SoftLight,
        "difference" => Blend::Difference,
        "exclusion" => Blend::Exclusion,
        _ => return None,
    })
}

/// What a group hands down to its layers.
#[derive(Clone, Default)]
struct Group {
    labels: Vec<Arc<Label>>,
    style: Style,
}

impl Group {
    fn enter(&self, layer: Element) -> Result<Self> {
        let mut inner = self.clone();
        let (style, offset) = (&mut inner.style, pair(layer, "offsetx", "offsety")?);
        for (axis, parallax) in ["parallaxx", "parallaxy"].into_iter().enumerate() {
            style.exact_offset[axis] =
                layer.in_reach("offset", style.exact_offset[axis] + offset[axis])?;
            let factor = style.parallax[axis] * layer.pixels(parallax)?.unwrap_or(1.0);
            style.parallax[axis] = factor.clamp(-1000.0, 1000.0);
        }
        style.offset = style.exact_offset.map(pixel).into();
        style.is_visible &= layer.flag("visible").unwrap_or(true);
        style.opacity *= layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        let tint = layer.text("tintcolor").and_then(parse_color).unwrap_or([255; 4]);
        style.tint = [0, 1, 2, 3].map(|i| style.tint[i] * f64::from(tint[i]) / 255.0);
        Ok(inner)
    }
}

struct Reader<'a, 'b> {
    files: &'a mut Files<'b>,
    labels: &'a Labels,
    tiles: tiles::Tiles<'a>,
    tilesets: Vec<tiles::Entry>,
    templates: object::Templates,
    layers: Vec<Layer>,
    backwards: [bool; 2],
}

impl Reader<'_, '_> {
    fn group(&mut self, parent: Element, group: &Group) -> Result<()> {
        for (kind, element) in children(parent) {
            let (label, mut inner) =
                (self.labels.read(element, Usage::Layer), group.enter(element)?);
            if kind == "group" {
                inner.labels.insert(0, Arc::new(label));
                self.group(element, &inner)?;
                continue;
            }
            let place = format!("layer {}", quoted(&label.name));
            let layer = self.layer(kind, element, label, inner);
            self.layers.push(layer.map_err(|error| {
                if error.file() == element.path() { error.within(place) } else { error }
            })?);
        }
        Ok(())
    }

    fn layer(&mut self, kind: &str, element: Element, label: Label, group: Group) -> Result<Layer> {
        let Group { labels: groups, mut style } = group;
        let (kind, content) = match kind {
            "tilelayer" => (LayerKind::Tiles, Some(Content::Grid(self.grid(element)?))),
            "objectgroup" => (LayerKind::Objects, Some(Content::Objects(self.objects(element)?))),
            "imagelayer" => {
                // Before Tiled 0.15 an image layer had a position instead of an offset.
                if !element.has("offsetx") && !element.has("offsety") {
                    style.offset += Point::from(pair(element, "x", "y")?.map(pixel));
                }
                let repeat = ["repeatx", "repeaty"].map(|name| element.flag(name) == Some(true));
                let picture = tileset::Picture::read(element)?;
                let blame = |cause| element.error(cause);
                let image = picture.map(|p| p.load(self.files, &blame)).transpose()?.flatten();
                (LayerKind::Image, image.map(|image| Content::Image { image, repeat }))
            }
            other => return Err(element.error(format!("{} is no type of layer", quoted(other)))),
        };
        let mode = element.text("mode").unwrap_or("normal");
        if let Some(blend) = blend(mode) {
            style.blend = blend;
        } else {
            let cause = format!("blend mode {} is unknown, and is drawn as normal", quoted(mode));
            self.files.warn(element.error(cause).within(format!("layer {}", quoted(&label.name))));
        }
        let parts = content.map(|content| Part { style, content }).into_iter().collect();
        Ok(Layer { label, kind, groups, parts })
    }

    fn grid(&mut self, layer: Element) -> Result<Grid> {
        let cell_size = self.tiles.grid;
        let mut chunks = Vec::new();
        for (element, mut chunk) in data::chunks(layer, cell_size)? {
            let area = chunk.area;
            let blame = |index: usize, cause| {
                let (x, y) = (area.x + index as i32 % area.w, area.y + index as i32 / area.w);
                element.error(cause).within(format!("column {x}, row {y}"))
            };
            self.tiles.translate(&mut chunk.cells, &self.tilesets, self.files, &blame)?;
            chunks.push(chunk);
        }
        Ok(Grid { cell_size, chunks, backwards: self.backwards })
    }
}
