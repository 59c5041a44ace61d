//! Tilesets: one sheet cut into tiles, or a collection of images.

use super::data;
use super::label::Labels;
use super::object::ShapeTemplates;
use crate::error::{Error, Result, quoted};
use crate::files::{Blame, Files, Found};
use crate::limits;
use crate::map::{Label, Tile};
use crate::notation::parse_color;
use crate::picture::decode_image;
use crate::shape::{Shape, pixel};
use crate::tree::{CONTENT, Element};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::Image;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A picture that a tileset, a tile or an image layer names, or holds.
pub(super) struct Picture {
    from: PathBuf,
    written: String,
    embedded: Option<Image>,
    clear: Option<[u8; 3]>,
    /// As the file remembers it; zero if it does not.
    size: Size,
}

impl Picture {
    pub fn read(owner: Element) -> Result<Option<Self>> {
        let (element, [source, clear, width, height]) = match owner.child("image") {
            Some(image) => (image, ["source", "trans", "width", "height"]),
            None => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
        };
        let clear = element.text(clear).and_then(parse_color).map(|[r, g, b, _]| [r, g, b]);
        let data = element.child("data").and_then(|data| data.text(CONTENT));
        let bytes = data.map(data::base64).transpose().map_err(|cause| element.error(cause))?;
        let embedded = bytes.map(|bytes| decode_image(owner.path(), &bytes, clear)).transpose()?;
        let (from, written) = (owner.path().to_owned(), element.string(source));
        let size = Size::from(super::pair(element, width, height)?.map(pixel));
        let is_there = embedded.is_some() || !written.is_empty();
        Ok(is_there.then_some(Self { from, written, embedded, clear, size }))
    }

    pub fn load(&self, files: &mut Files, blame: Blame) -> Result<Option<Image>> {
        let found = self.search(files, blame)?;
        files.needed(found)
    }

    fn search(&self, files: &mut Files, blame: Blame) -> Result<Found<Image>> {
        match &self.embedded {
            Some(image) => Ok(Ok(image.clone())),
            None => files.search_image(&self.from, &self.written, self.clear, blame),
        }
    }
}

pub(super) struct Tileset {
    path: PathBuf,
    name: Arc<str>,
    tile_size: Size,
    /// None for a collection of images.
    sheet: Option<Sheet>,
    offset: Point,
    pub alignment: [f64; 2],
    /// Whether its tiles are scaled to the cells of a tile layer.
    pub fills_grid: bool,
    pub keeps_aspect: bool,
    details: BTreeMap<u32, Details>,
}

struct Sheet {
    image: Option<Image>,
    /// Why it has no image. That matters only once a tile is used.
    missing: Option<Error>,
    margin: i32,
    spacing: i32,
    columns: u32,
    count: u32,
    /// How many tiles it had when the file was saved.
    former_count: u32,
}

/// What a tileset says of one tile.
#[derive(Default)]
struct Details {
    label: Label,
    shapes: Vec<(Label, Shape)>,
    /// Tile ids with their milliseconds.
    animation: Vec<(u32, u32)>,
    picture: Option<Picture>,
    /// The part of that picture; empty for all of it.
    part: Rect,
}

impl Tileset {
    pub fn read(element: Element, labels: &Labels, files: &mut Files) -> Result<Self> {
        let tile_size = Size::from(super::pair(element, "tilewidth", "tileheight")?.map(pixel));
        let offset = element.child("tileoffset").map(|at| super::pair(at, "x", "y")).transpose()?;
        let alignment = element.text("objectalignment").filter(|&name| name != "unspecified");
        let alignment = alignment.unwrap_or("bottomleft");
        let along = |start, end| match (alignment.contains(start), alignment.contains(end)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let sheet = Picture::read(element)?.map(|p| Sheet::read(element, &p, tile_size, files));
        Ok(Self {
            path: element.path().to_owned(),
            name: element.string("name").into(),
            tile_size,
            sheet: sheet.transpose()?,
            offset: offset.unwrap_or_default().map(pixel).into(),
            alignment: [along("left", "right"), along("top", "bottom")],
            fills_grid: element.text("tilerendersize") == Some("grid"),
            keeps_aspect: element.text("fillmode") == Some("preserve-aspect-fit"),
            details: Details::read_all(element, labels, files)?,
        })
    }

    /// Stands in for a tileset whose file is not to be had.
    pub fn of_placeholders(path: &Path, tile_size: Size, missing: Option<Error>) -> Self {
        let count = u32::MAX;
        Self {
            path: path.to_owned(),
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            tile_size,
            sheet: Some(Sheet {
                image: None,
                missing,
                margin: 0,
                spacing: 0,
                columns: 1,
                count,
                former_count: count,
            }),
            offset: Point::default(),
            alignment: [0.0, 1.0],
            fills_grid: false,
            keeps_aspect: false,
            details: BTreeMap::new(),
        }
    }

    pub fn describe(&self, first_gid: u32) -> String {
        let (name, first) = (quoted(&self.name), u64::from(first_gid));
        let count = self.sheet.as_ref().map(|sheet| sheet.count);
        match count.map(u64::from) {
            Some(0) => format!("tileset {name}, whose image is smaller than one tile"),
            Some(count) => format!("tileset {name} (tiles {first} to {})", first + count - 1),
            None => format!("tileset {name}, a collection of images"),
        }
    }

    pub fn class_of(&self, id: u32) -> &str {
        self.details.get(&id).map_or("", |details| &details.label.class)
    }

    /// Whether a tile that it lacks can have been taken out after the map was painted. Any other
    /// such id is damage.
    pub fn may_have_lost(&self, id: u32) -> bool {
        self.sheet.as_ref().is_none_or(|sheet| id < sheet.former_count)
    }

    pub fn tile(&self, id: u32, files: &mut Files) -> Result<Option<Tile>> {
        if let Some(missing) = self.sheet.as_ref().and_then(|sheet| sheet.missing.clone()) {
            files.needed::<()>(Err(missing))?;
        }
        let Some((image, is_plain)) = self.image(id, files)? else { return Ok(None) };
        let mut tile = Tile { is_plain, offset: self.offset, ..Tile::pictured(image) };
        if let Some(details) = self.details.get(&id) {
            (tile.label, tile.shapes) = (details.label.clone(), details.shapes.clone());
            let mut frames = Vec::new();
            for &(frame, milliseconds) in &details.animation {
                frames.extend(self.image(frame, files)?.map(|(image, _)| (image, milliseconds)));
            }
            if !frames.is_empty() {
                tile.frames = frames;
            }
            let file =
                details.picture.as_ref().and_then(|it| it.written.rsplit(['/', '\\']).next());
            tile.file_name = file.map(|it| it.rsplit_once('.').map_or(it, |it| it.0).to_owned());
        }
        tile.label.tile = Some((self.name.clone(), id));
        Ok(Some(tile))
    }

    /// The tile's picture and whether it is a placeholder; none if there is no such tile.
    fn image(&self, id: u32, files: &mut Files) -> Result<Option<(Image, bool)>> {
        let placeholder = |files: &mut Files, size| Some((files.placeholder(size), true));
        if let Some(sheet) = &self.sheet {
            let step =
                |index: u32, length: i32| sheet.margin + index as i32 * (length + sheet.spacing);
            return Ok(match &sheet.image {
                _ if id >= sheet.count => None,
                None => placeholder(files, self.tile_size),
                Some(image) => {
                    let Size { w, h } = self.tile_size;
                    let (x, y) = (step(id % sheet.columns, w), step(id / sheet.columns, h));
                    image.sub_image(Rect::new(x, y, w, h)).map(|image| (image, false))
                }
            });
        }
        let Some(details) = self.details.get(&id) else { return Ok(None) };
        let Some(picture) = &details.picture else { return Ok(placeholder(files, self.tile_size)) };
        let place = format!("tileset {}, tile {id}", quoted(&self.name));
        let blame = |cause| Error::new(&self.path, cause).within(&place);
        let part = Some(details.part).filter(|part| !part.is_empty());
        let group = format!("{}#{}", self.path.display(), self.name);
        let Some(image) = files.in_group(group, |files| picture.load(files, &blame))? else {
            let sizes = [part.unwrap_or_default().size(), picture.size];
            return Ok(placeholder(
                files,
                sizes.into_iter().find(|s| !s.is_empty()).unwrap_or(self.tile_size),
            ));
        };
        let whole = Rect::from(image.size());
        let inside =
            part.unwrap_or(whole).intersection(whole).and_then(|part| image.sub_image(part));
        let outside = || blame("its rectangle lies outside its image".to_owned());
        Ok(Some((inside.ok_or_else(outside)?, false)))
    }
}

impl Sheet {
    fn read(element: Element, picture: &Picture, tile: Size, files: &mut Files) -> Result<Self> {
        let place = format!("tileset {}", quoted(&element.string("name")));
        let blame = |cause| element.child("image").unwrap_or(element).error(cause).within(&place);
        limits::check_sides(tile.w.max(0) as u64, tile.h.max(0) as u64)
            .map_err(|cause| blame(format!("its tiles cannot be cut out: {cause}")))?;
        let [margin, spacing] = super::pair(element, "margin", "spacing")?.map(|n| pixel(n).max(0));
        let found = picture.search(files, &blame)?;
        let (image, missing) = (found.clone().ok(), found.err());
        // Like Tiled, this trusts the image over what the file remembers of it.
        let fit =
            |length: i32, tile: i32| ((length - margin + spacing) / (tile + spacing)).max(0) as u32;
        let size = image.as_ref().map_or(picture.size, Image::size);
        let (columns, rows) = (fit(size.w, tile.w), fit(size.h, tile.h));
        if picture.size.w > 0 && fit(picture.size.w, tile.w) != columns {
            let (now, then) = (size.w, picture.size.w);
            let cause = format!("its image is {now} pixels wide, but was {then}, so tiles shift");
            files.warn(blame(cause).with_fix("open the map in Tiled and let it adjust the tiles"));
        }
        let declared = element.whole("tilecount")?;
        let count = match image {
            None if size.is_empty() => declared.unwrap_or(u32::MAX),
            _ => columns.saturating_mul(rows),
        };
        let remembered = fit(picture.size.w, tile.w).saturating_mul(fit(picture.size.h, tile.h));
        Ok(Self {
            image,
            missing,
            margin,
            spacing,
            columns,
            count,
            former_count: declared.unwrap_or(remembered),
        })
    }
}

impl Details {
    fn read_all(
        tileset: Element,
        labels: &Labels,
        files: &mut Files,
    ) -> Result<BTreeMap<u32, Self>> {
        let (mut all, mut templates) = (BTreeMap::new(), ShapeTemplates::default());
        for tile in tileset.all("tile", "tiles") {
            all.insert(tile.required("id")?, Self::read(tile, &mut templates, labels, files)?);
        }
        // Before Tiled 1.2, JSON kept tiles and their properties in objects with ids for keys.
        let by_id = |name| {
            let fields = tileset.child(name).into_iter().flat_map(Element::fields);
            fields.filter_map(|(id, item)| Some((id.parse::<u32>().ok()?, tileset.enter(item)?)))
        };
        for (id, tile) in by_id("tiles") {
            all.insert(id, Self::read(tile, &mut templates, labels, files)?);
        }
        let types: BTreeMap<_, _> = by_id("tilepropertytypes").collect();
        for (id, table) in by_id("tileproperties") {
            let properties = labels.old_properties(table, types.get(&id).copied());
            all.entry(id).or_default().label.properties = properties;
        }
        Ok(all)
    }

    fn read(
        tile: Element,
        templates: &mut ShapeTemplates,
        labels: &Labels,
        files: &mut Files,
    ) -> Result<Self> {
        let objects =
            tile.child("objectgroup").into_iter().flat_map(|g| g.all("object", "objects"));
        let shapes = objects.map(|object| templates.shape(object, labels, files));
        let frames = tile.child("animation").unwrap_or(tile).all("frame", "animation");
        let frames = frames.map(|f| Ok((f.required("tileid")?, f.whole("duration")?.unwrap_or(0))));
        let [x, y] = super::pair(tile, "x", "y")?.map(pixel);
        let [w, h] = super::pair(tile, "width", "height")?.map(pixel);
        Ok(Self {
            label: labels.own(tile),
            shapes: shapes.collect::<Result<_>>()?,
            animation: frames.collect::<Result<_>>()?,
            picture: Picture::read(tile)?,
            part: Rect::new(x, y, w, h),
        })
    }
}
