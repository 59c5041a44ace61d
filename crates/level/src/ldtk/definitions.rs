//! A project's definitions, and the tiles that are cut from its tilesets as levels ask for them.

use crate::art;
use crate::error::{Result, quoted};
use crate::files::Files;
use crate::limits;
use crate::map::{Label, Tile};
use crate::notation::parse_color;
use crate::properties::Value;
use crate::tree::Element;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::{Color, Image};
use std::collections::BTreeMap;

pub(super) struct Definitions<'a> {
    pub layers: BTreeMap<u32, Element<'a>>,
    pub entities: BTreeMap<u32, Element<'a>>,
    tilesets: BTreeMap<u32, Element<'a>>,
    /// The enum tags and custom data of each tile, by tileset and tile id.
    labels: BTreeMap<(u32, u32), Label>,
    pub tiles: Vec<Tile>,
    /// Indices into `tiles`, by tileset and top left pixel.
    cut: BTreeMap<(u32, i32, i32), usize>,
    /// The same by layer and IntGrid value.
    values: BTreeMap<(u32, u32), usize>,
    /// The same by tileset, rectangle, entity definition and entity size.
    pub entity_tiles: BTreeMap<(u32, [i32; 4], u32, [i32; 2]), usize>,
}

impl<'a> Definitions<'a> {
    pub fn read(root: Element<'a>) -> Result<Self> {
        let defs = root.child("defs").ok_or_else(|| root.missing("defs"))?;
        let by_uid = |name| -> Result<BTreeMap<_, _>> {
            defs.list(name).map(|element| Ok((element.required("uid")?, element))).collect()
        };
        let tilesets = by_uid("tilesets")?;
        let mut labels = BTreeMap::<_, Label>::new();
        for (&uid, tileset) in &tilesets {
            for tag in tileset.list("enumTags") {
                for &id in tag.cells("tileIds")? {
                    labels.entry((uid, id)).or_default().tags.push(tag.string("enumValueId"));
                }
            }
            for custom in tileset.list("customData") {
                let data = [("data", Value::Text(custom.string("data")))];
                let label = labels.entry((uid, custom.required("tileId")?)).or_default();
                label.properties = data.into_iter().collect();
            }
        }
        let (layers, entities) = (by_uid("layers")?, by_uid("entities")?);
        let (tiles, cut, values, entity_tiles) = Default::default();
        Ok(Self { layers, entities, tilesets, labels, tiles, cut, values, entity_tiles })
    }

    pub fn add(&mut self, tile: Tile) -> usize {
        self.tiles.push(tile);
        self.tiles.len() - 1
    }

    /// Refuses one more tile if that would pass a limit.
    fn make_room(&self, size: Size, user: Element, files: &mut Files) -> Result<()> {
        let spent = files.spend_image(size);
        let fits =
            if self.tiles.len() < limits::TILES { spent } else { Err(limits::TOO_MANY_TILES) };
        fits.map_err(|cause| user.error(cause))
    }

    pub fn tileset(&self, uid: u32, user: Element) -> Result<Element<'a>> {
        let missing = || user.error(format!("it uses tileset {uid}, which the project lacks"));
        self.tilesets.get(&uid).copied().ok_or_else(missing)
    }

    /// The tile whose top left is at `source` in a tileset's image.
    pub fn tile(
        &mut self,
        uid: u32,
        source: Point,
        user: Element,
        files: &mut Files,
    ) -> Result<usize> {
        if let Some(&index) = self.cut.get(&(uid, source.x, source.y)) {
            return Ok(index);
        }
        let tileset = self.tileset(uid, user)?;
        let side = super::layer::side(tileset, "tileGridSize")?;
        let rect = Rect::at(source, Size::new(side, side));
        self.make_room(rect.size(), user, files)?;
        let image = image(tileset, files)?;
        let part = image.as_ref().and_then(|image| art::cut(image, rect));
        if image.is_some() && part.is_none() {
            let name = quoted(&tileset.string("identifier"));
            let cause = format!("the tile at {},{} is outside tileset {name}", rect.x, rect.y);
            files.warn(
                user.error(cause).with_fix("repaint it, or restore the image to its old size"),
            );
        }
        let mut tile = match part {
            Some(part) => Tile::pictured(part),
            None if tileset.has("relPath") => {
                Tile { is_plain: true, ..Tile::pictured(files.placeholder(rect.size())) }
            }
            // The editor's own icons are in no file.
            None => Tile { size: rect.size(), ..Tile::default() },
        };
        let id = user.whole("t")?;
        tile.label = id.and_then(|id| self.labels.get(&(uid, id))).cloned().unwrap_or_default();
        tile.label.tile = id.map(|id| (tileset.string("identifier").into(), id));
        let index = self.add(tile);
        self.cut.insert((uid, source.x, source.y), index);
        Ok(index)
    }

    /// The tile that stands for an IntGrid value, counted from 1.
    pub fn value(
        &mut self,
        layer: u32,
        value: u32,
        user: Element,
        files: &mut Files,
    ) -> Result<usize> {
        if let Some(&index) = self.values.get(&(layer, value)) {
            return Ok(index);
        }
        let side = super::layer::side(user, "__gridSize")?;
        self.make_room(Size::new(side, side), user, files)?;
        let layer_definition = self.layers.get(&layer);
        let mut all = layer_definition.into_iter().flat_map(|d| d.list("intGridValues")).zip(1..);
        // Before LDtk 0.8 a value was its place in the list.
        let found =
            all.find(|(d, place)| d.whole("value").ok().flatten().unwrap_or(*place) == value);
        let definition = found.map(|(definition, _)| definition);
        let color = definition.and_then(|d| d.text("color")).and_then(parse_color);
        let [r, g, b, _] = color.unwrap_or([128; 4]);
        let mut label =
            Label::named(definition.map(|d| d.string("identifier")).unwrap_or_default());
        let group = definition.and_then(|d| d.whole("groupUid").ok().flatten());
        let groups = layer_definition.into_iter().flat_map(|d| d.list("intGridValuesGroups"));
        let groups = groups.filter(|g| g.whole("uid").ok().flatten() == group);
        label.tags = groups.map(|group| group.string("identifier")).collect();
        label.tile = Some((user.string("__identifier").into(), value));
        let picture = Tile::pictured(art::plain(Size::new(side, side), Color::rgb(r, g, b)));
        let index = self.add(Tile { label, is_plain: true, value: Some(value), ..picture });
        self.values.insert((layer, value), index);
        Ok(index)
    }
}

/// A tileset's picture; none if it has no file, or the file is missing and may be.
pub(super) fn image(tileset: Element, files: &mut Files) -> Result<Option<Image>> {
    let Some(written) = tileset.text("relPath") else { return Ok(None) };
    let place = || format!("tileset {}", quoted(&tileset.string("identifier")));
    files.image(tileset.path(), written, &|cause| tileset.error(cause).within(place()))
}
