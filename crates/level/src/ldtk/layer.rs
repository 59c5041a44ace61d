//! One level's background and layers.

use super::Reader;
use super::world::Site;
use crate::art;
use crate::error::{Result, quoted};
use crate::limits;
use crate::map::{Cell, Content, Grid, Label, Layer, LayerKind, Part, PlacedTile, Style};
use crate::notation::parse_color;
use crate::properties::Properties;
use crate::shape::pixel;
use crate::tree::{Element, SAVE_AGAIN};
use pixelpond_geom::{Flip, Point, Rect, Size};
use pixelpond_render::Color;

const SMALLEST_SCALE: f64 = 0.01;

impl Reader<'_, '_> {
    /// Adds a level's layers, and returns its fields.
    pub(super) fn room(&mut self, site: &Site, body: Element) -> Result<Properties> {
        if !body.has("layerInstances") {
            return Err(body.missing("layerInstances"));
        }
        self.background(site)?;
        // The file lists the top layer first.
        for instance in body.list("layerInstances").rev() {
            self.layer(site, instance).map_err(|error| {
                let place = format!("layer {}", quoted(&instance.string("__identifier")));
                if error.file() == body.path() { error.within(place) } else { error }
            })?;
        }
        Ok(self.links.fields(body, site.bounds.position(), 1))
    }

    fn background(&mut self, site: &Site) -> Result<()> {
        let (level, style) = (site.element, Style { clip: Some(site.bounds), ..Style::default() });
        let fill =
            background_color(level).map(|color| Part { style, content: Content::Fill(color) });
        self.backdrop.extend(fill);
        let Some((written, place)) = level.text("bgRelPath").zip(level.child("__bgPos")) else {
            return Ok(());
        };
        let Some(image) = self.files.image(level.path(), written, &|c| level.error(c))? else {
            return Ok(());
        };
        let [left, top] = place.numbers("topLeftPx")?.unwrap_or_default();
        let [scale_x, scale_y] = place.numbers("scale")?.unwrap_or([1.0; 2]);
        let whole = [0, 0, image.size().w, image.size().h].map(f64::from);
        let crop @ [_, _, w, h] = place.numbers("cropRect")?.unwrap_or(whole);
        let repeats = level.text("bgPos") == Some("Repeat");
        let size = Size::new(pixel(w * scale_x), pixel(h * scale_y));
        limits::check_sides(size.w.max(1) as u64, size.h.max(1) as u64)
            .map_err(|cause| place.error(cause).within("background"))?;
        self.files.spend_image(size).map_err(|cause| place.error(cause))?;
        let image = art::stretch(&image, crop, size);
        let offset = site.bounds.position() + Point::new(pixel(left), pixel(top));
        let content = Content::Image { image, repeat: [repeats; 2] };
        self.backdrop.push(Part { style: Style { offset, ..style }, content });
        Ok(())
    }

    fn layer(&mut self, site: &Site, instance: Element) -> Result<()> {
        let (uid, style) = (instance.required("layerDefUid")?, self.style(site, instance)?);
        let tiles = self.placed_tiles(instance)?;
        let (kind, first) = match instance.text("__type") {
            Some("IntGrid") => {
                // A grid that has a tileset shows what its rules paint, even if that is nothing.
                let is_visible = style.is_visible && self.tileset_of(instance)?.is_none();
                let content = Content::Grid(self.int_grid(uid, instance)?);
                (LayerKind::Grid, Some(Part { style: Style { is_visible, ..style }, content }))
            }
            Some("Entities") => {
                let content = Content::Objects(self.entities(instance, style.offset)?);
                (LayerKind::Objects, Some(Part { style: Style { clip: None, ..style }, content }))
            }
            _ => (LayerKind::Tiles, None),
        };
        let index = *self.layer_by_uid.entry(uid).or_insert(self.layers.len());
        if index == self.layers.len() {
            let label = Label::named(instance.string("__identifier"));
            self.layers.push(Layer::new(label, kind, Vec::new()));
        }
        let tiles = (!tiles.is_empty()).then(|| Part { style, content: Content::Placed(tiles) });
        self.layers[index].parts.extend(first.into_iter().chain(tiles));
        Ok(())
    }

    fn style(&self, site: &Site, instance: Element) -> Result<Style> {
        let definition = self.definitions.layers.get(&instance.required("layerDefUid")?);
        let mut style = Style { clip: Some(site.bounds), ..Style::default() };
        let mut offset = <[i32; 2]>::from(site.bounds.position());
        for (axis, letter) in ["X", "Y"].into_iter().enumerate() {
            let own = instance.pixels(&format!("pxOffset{letter}"))?;
            offset[axis] +=
                instance.pixels(&format!("__pxTotalOffset{letter}"))?.or(own).map_or(0, pixel);
            instance.in_reach("offset", offset[axis].into())?;
            let factor = definition.map(|d| d.number(&format!("parallaxFactor{letter}")));
            style.parallax[axis] =
                1.0 - factor.transpose()?.flatten().unwrap_or(0.0).clamp(-1.0, 1.0);
        }
        let is_scaled = definition.and_then(|d| d.flag("parallaxScaling")).unwrap_or(true);
        style.parallax_origin =
            Some(if is_scaled { site.bounds.position() } else { site.bounds.center() });
        if is_scaled {
            // The horizontal factor alone scales both axes.
            style.scale = style.parallax[0].max(SMALLEST_SCALE);
        }
        style.offset = offset.into();
        style.is_visible = instance.flag("visible").unwrap_or(true);
        style.opacity = instance.number("__opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        Ok(style)
    }

    fn int_grid(&mut self, uid: u32, instance: Element) -> Result<Grid> {
        let side = side(instance, "__gridSize")?;
        let (w, h) = (instance.required("__cWid")?, instance.required("__cHei")?);
        instance.in_reach("its size", f64::from(w.max(h)) * f64::from(side))?;
        let count = w as usize * h as usize;
        let mut values = instance.cells("intGridCsv")?.to_vec();
        if !instance.has("intGridCsv") {
            values.resize(count, 0);
            for cell in instance.list("intGrid") {
                let slot = values.get_mut(cell.required("coordId")? as usize);
                let slot = slot.ok_or_else(|| cell.error("a cell lies outside the grid"))?;
                *slot = cell.required("v")?.saturating_add(1);
            }
        } else if values.len() != count {
            let cause = format!("it has {} cells, but {w}x{h} needs {count}", values.len());
            return Err(instance.error(cause).with_fix(SAVE_AGAIN));
        }
        let cells = values.into_iter().map(|value| match value {
            0 => Ok(Cell::EMPTY),
            _ => {
                Ok(Cell::new(self.definitions.value(uid, value, instance, self.files)?, Flip::NONE))
            }
        });
        let area = Rect::new(0, 0, w as i32, h as i32);
        Ok(Grid::single(Size::new(side, side), area, cells.collect::<Result<_>>()?))
    }

    fn tileset_of(&self, instance: Element) -> Result<Option<u32>> {
        let definition = self.definitions.layers.get(&instance.required("layerDefUid")?);
        let mut tileset =
            instance.whole("overrideTilesetUid")?.or(instance.whole("__tilesetDefUid")?);
        for name in ["tilesetDefUid", "autoTilesetDefUid"] {
            tileset = tileset.or(definition.map(|d| d.whole(name)).transpose()?.flatten());
        }
        Ok(tileset)
    }

    fn placed_tiles(&mut self, instance: Element) -> Result<Vec<PlacedTile>> {
        let Some(tileset) = self.tileset_of(instance)? else { return Ok(Vec::new()) };
        let definition = self.definitions.layers.get(&instance.required("layerDefUid")?).copied();
        let (cell_side, pivot) = (side(instance, "__gridSize")?, tile_pivot(definition)?);
        let read = |(tile, pivot): (Element, [f64; 2])| {
            let point = |name| tile.numbers::<2>(name)?.ok_or_else(|| tile.missing(name));
            let (cell, source) = (point("px")?, point("src")?.map(pixel).into());
            let index = self.definitions.tile(tileset, source, tile, self.files)?;
            let bits = tile.whole("f")?.unwrap_or(0);
            let flip = Flip { horizontal: bits & 1 != 0, vertical: bits & 2 != 0, diagonal: false };
            let alpha = tile.number("a")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
            // A tile of another size than its cell sits at the pivot, and flips about the cell.
            let spare = f64::from(cell_side - self.definitions.tiles[index].size.w);
            let top_left = [(0, flip.horizontal), (1, flip.vertical)].map(|(axis, is_flipped)| {
                pixel(cell[axis] + spare * if is_flipped { 1.0 - pivot[axis] } else { pivot[axis] })
            });
            Ok(PlacedTile { top_left: top_left.into(), cell: Cell::new(index, flip), alpha })
        };
        let by_rules = instance.list("autoLayerTiles").map(|tile| (tile, [0.0; 2]));
        by_rules.chain(instance.list("gridTiles").map(|tile| (tile, pivot))).map(read).collect()
    }
}

/// Where in its cell a layer puts a tile that is painted by hand, from 0 to 1 on each axis.
fn tile_pivot(definition: Option<Element>) -> Result<[f64; 2]> {
    let Some(definition) = definition else { return Ok([0.0; 2]) };
    let along = |name| definition.number(name).map(|pivot| pivot.unwrap_or(0.0).clamp(0.0, 1.0));
    Ok([along("tilePivotX")?, along("tilePivotY")?])
}

/// The side of a grid's cell.
pub(super) fn side(element: Element, name: &str) -> Result<i32> {
    let side = element.required(name)?;
    limits::check_sides(side.into(), side.into())
        .map_err(|cause| element.error(cause).within(name))?;
    Ok(side as i32)
}

pub(super) fn background_color(level: Element) -> Option<Color> {
    let [r, g, b, _] = level.text("__bgColor").and_then(parse_color)?;
    Some(Color::rgb(r, g, b))
}

pub(super) fn backdrop(parts: Vec<Part>) -> Option<Layer> {
    (!parts.is_empty())
        .then(|| Layer::new(Label::named("Level background"), LayerKind::Image, parts))
}

pub(super) fn has_art(layers: &[Layer]) -> bool {
    let mut parts = layers.iter().flat_map(|layer| &layer.parts);
    parts.any(|part| matches!(part.content, Content::Placed(_) | Content::Image { .. }))
}
