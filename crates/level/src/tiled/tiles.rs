//! The step from Tiled's global tile ids to the tiles that a map really uses.

use super::label::{Labels, Usage};
use super::tileset::Tileset;
use crate::art;
use crate::encoding::clean_text;
use crate::error::{Error, Result};
use crate::files::{self, Blame, Files};
use crate::limits;
use crate::map::{Cell, Tile};
use crate::tree::{Document, Element};
use pixelpond_geom::{Flip, Size};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A tileset as one map or template numbers it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    first_gid: u32,
    tileset: usize,
}

/// A tile of one of the tilesets, which need not hold it.
#[derive(Clone, Copy)]
pub(super) struct TileId {
    entry: Entry,
    gid: u32,
}

impl TileId {
    pub fn find(gid: Cell, entries: &[Entry], blame: Blame) -> Result<Self> {
        let gid = gid.0 & Cell::NUMBER;
        let before = &entries[..entries.partition_point(|entry| entry.first_gid <= gid)];
        let &entry = before.last().ok_or_else(|| unknown(gid, "in no tileset", blame))?;
        Ok(Self { entry, gid })
    }
}

fn unknown(gid: u32, where_not: &str, blame: Blame) -> Error {
    let fix = format!("repaint it, or add the tileset that holds tile {gid} to the map");
    blame(format!("tile {gid} is {where_not}")).with_fix(fix)
}

/// What a tile is used for, which decides its size and whose defaults it has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Cell,
    /// An object that takes its class from the tile.
    Object,
    ObjectOfOwnClass,
}

/// A tile as it is used. Purposes that make no difference to it share one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    tileset: usize,
    id: u32,
    fills_grid: bool,
    defaults: Option<Usage>,
}

/// A tile in use, and how its tileset places it as an object.
#[derive(Clone, Copy)]
pub(super) struct Used {
    pub index: usize,
    /// Where in its box an object's position is, from 0 to 1 on each axis.
    pub alignment: [f64; 2],
    pub keeps_aspect: bool,
}

pub(super) struct Tiles<'a> {
    pub grid: Size,
    labels: &'a Labels,
    tilesets: Vec<Tileset>,
    by_path: BTreeMap<PathBuf, usize>,
    used: Vec<Tile>,
    by_variant: BTreeMap<Variant, usize>,
    /// The cell of each of the map's own ids that has been met; ids past its end are looked up.
    by_gid: Vec<Cell>,
}

impl<'a> Tiles<'a> {
    pub fn new(grid: Size, labels: &'a Labels) -> Self {
        let (tilesets, by_path, used, by_variant, by_gid) = Default::default();
        Self { grid, labels, tilesets, by_path, used, by_variant, by_gid }
    }

    pub fn get(&self, used: Used) -> &Tile {
        &self.used[used.index]
    }

    pub fn into_used(self) -> Vec<Tile> {
        self.used
    }

    /// Reads the tilesets of a map or a template, in the order of their first ids.
    pub fn add_all(&mut self, owner: Element, files: &mut Files) -> Result<Vec<Entry>> {
        let lone = owner.child("tileset").filter(|_| !owner.is_xml());
        let mut entries = Vec::new();
        for element in owner.all("tileset", "tilesets").chain(lone) {
            let first_gid = element.whole("firstgid")?.unwrap_or(1);
            entries.push(Entry { first_gid, tileset: self.add(element, files)? });
        }
        entries.sort_by_key(|entry| entry.first_gid);
        Ok(entries)
    }

    fn add(&mut self, element: Element, files: &mut Files) -> Result<usize> {
        let index = self.tilesets.len();
        let Some(written) = element.text("source") else {
            self.tilesets.push(Tileset::read(element, self.labels, files)?);
            return Ok(index);
        };
        // This one lives inside Tiled, and maps that once used it keep it.
        if written.trim_start_matches("qrc") == ":/automap-tiles.tsx" {
            self.tilesets.push(Tileset::of_placeholders(element.path(), self.grid, None));
            return Ok(index);
        }
        let key = files::resolve(element.path(), written);
        if let Some(&known) = self.by_path.get(&key) {
            return Ok(known);
        }
        let blame = |cause| element.error(cause);
        let tileset = match files.search_asset(element.path(), written, "tileset", &blame)? {
            Ok((path, bytes)) => {
                let text = clean_text(bytes);
                let document = Document::parse(&path, &text)?;
                let root = document.root();
                if !root.has("tilewidth") || root.has("orientation") {
                    return Err(root.error("it is no Tiled tileset"));
                }
                Tileset::read(root, self.labels, files)?
            }
            Err(missing) => Tileset::of_placeholders(&key, self.grid, Some(missing)),
        };
        self.tilesets.push(tileset);
        self.by_path.insert(key, index);
        Ok(index)
    }

    /// Turns a layer's global ids into cells.
    pub fn translate(
        &mut self,
        cells: &mut [Cell],
        entries: &[Entry],
        files: &mut Files,
        blame: &dyn Fn(usize, String) -> Error,
    ) -> Result<()> {
        const REMEMBERED_IDS: usize = 1 << 20;
        const FLIPS: u32 = 0xe000_0000;
        for (index, cell) in cells.iter_mut().enumerate() {
            let gid = (cell.0 & Cell::NUMBER) as usize;
            let mut plain = self.by_gid.get(gid).copied().unwrap_or(Cell::EMPTY);
            // One comparison, as whether a cell is empty cannot be predicted.
            if plain.0 < gid.min(1) as u32 {
                let blame = &|cause| blame(index, cause);
                let used = self.resolve(
                    TileId::find(*cell, entries, blame)?,
                    Purpose::Cell,
                    files,
                    blame,
                )?;
                plain = Cell::new(used.index, Flip::NONE);
                if gid < REMEMBERED_IDS {
                    self.by_gid.resize(self.by_gid.len().max(gid + 1), Cell::EMPTY);
                    self.by_gid[gid] = plain;
                }
            }
            *cell = Cell(plain.0 | cell.0 & std::hint::select_unpredictable(gid == 0, 0, FLIPS));
        }
        Ok(())
    }

    pub fn resolve(
        &mut self,
        TileId { entry, gid }: TileId,
        purpose: Purpose,
        files: &mut Files,
        blame: Blame,
    ) -> Result<Used> {
        let (tileset, id) = (&self.tilesets[entry.tileset], gid - entry.first_gid);
        let usage = match purpose {
            Purpose::Cell => Some(Usage::Tile),
            Purpose::Object => Some(Usage::Object),
            Purpose::ObjectOfOwnClass => None,
        };
        let defaults = usage.and_then(|usage| self.labels.defaults(tileset.class_of(id), usage));
        let fills_grid = tileset.fills_grid && purpose == Purpose::Cell;
        let variant =
            Variant { tileset: entry.tileset, id, fills_grid, defaults: defaults.and(usage) };
        let index = *self.by_variant.entry(variant).or_insert(self.used.len());
        if index >= limits::TILES {
            return Err(blame(limits::TOO_MANY_TILES.to_owned()));
        } else if index == self.used.len() {
            let outside =
                || unknown(gid, &format!("not in {}", tileset.describe(entry.first_gid)), blame);
            let mut tile = match tileset.tile(id, files)? {
                Some(tile) => tile,
                None if tileset.may_have_lost(id) => {
                    files.warn(outside());
                    Tile { is_plain: true, ..Tile::pictured(files.placeholder(self.grid)) }
                }
                None => return Err(outside()),
            };
            if let Some(defaults) = defaults {
                tile.label.properties = tile.label.properties.over(defaults);
            }
            if fills_grid {
                let bits = self.grid.area() * 32 * tile.frames.len() as u64;
                files.spend(bits).map_err(|cause| blame(cause.to_owned()))?;
                art::fit_tile(&mut tile, self.grid, tileset.keeps_aspect);
            }
            self.used.push(tile);
        }
        Ok(Used { index, alignment: tileset.alignment, keeps_aspect: tileset.keeps_aspect })
    }
}
