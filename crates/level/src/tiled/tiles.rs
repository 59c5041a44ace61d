//! The step from Tiled's global tile ids to the tiles that a map really uses.

use super::tileset::Tileset;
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

/// A tile in use, and how its tileset places it as an object.
#[derive(Clone, Copy)]
pub(super) struct Used {
    pub index: usize,
    /// Where in its box an object's position is, from 0 to 1 on each axis.
    pub alignment: [f64; 2],
    pub keeps_aspect: bool,
}

pub(super) struct Tiles {
    pub grid: Size,
    tilesets: Vec<Tileset>,
    by_path: BTreeMap<PathBuf, usize>,
    used: Vec<Tile>,
    by_id: BTreeMap<(usize, u32), usize>,
    /// The cell of each of the map's own ids that has been met; ids past its end are looked up.
    by_gid: Vec<Cell>,
}

impl Tiles {
    pub fn new(grid: Size) -> Self {
        let (tilesets, by_path, used, by_id, by_gid) = Default::default();
        Self { grid, tilesets, by_path, used, by_id, by_gid }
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
            self.tilesets.push(Tileset::read(element, files)?);
            return Ok(index);
        };
        if written.trim_start_matches("qrc") == ":/automap-tiles.tsx" {
            self.tilesets.push(Tileset::of_automapping(element.path(), self.grid));
            return Ok(index);
        }
        let key = files::resolve(element.path(), written);
        if let Some(&known) = self.by_path.get(&key) {
            return Ok(known);
        }
        let blame = |cause| element.error(cause);
        let (path, text) = files.find_text(element.path(), written, "tileset", &blame)?;
        let document = Document::parse(&path, &text)?;
        let root = document.root();
        if !root.has("tilewidth") || root.has("orientation") {
            return Err(root.error("it is no Tiled tileset"));
        }
        self.tilesets.push(Tileset::read(root, files)?);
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
            if (plain == Cell::EMPTY) & (gid != 0) {
                let used = self.resolve(*cell, entries, files, &|cause| blame(index, cause))?;
                plain = Cell::new(used.index, Flip::NONE);
                if gid < REMEMBERED_IDS {
                    self.by_gid.resize(self.by_gid.len().max(gid + 1), Cell::EMPTY);
                    self.by_gid[gid] = plain;
                }
            }
            *cell = Cell(plain.0 | cell.0 & if gid == 0 { 0 } else { FLIPS });
        }
        Ok(())
    }

    pub fn resolve(
        &mut self,
        gid: Cell,
        entries: &[Entry],
        files: &mut Files,
        blame: Blame,
    ) -> Result<Used> {
        let gid = gid.0 & Cell::NUMBER;
        let unknown = |where_not: String| {
            let fix = format!("repaint it, or add the tileset that holds tile {gid} to the map");
            blame(format!("tile {gid} is {where_not}")).with_fix(fix)
        };
        let before = &entries[..entries.partition_point(|entry| entry.first_gid <= gid)];
        let entry = before.last().ok_or_else(|| unknown("in no tileset".to_owned()))?;
        let (tileset, id) = (&self.tilesets[entry.tileset], gid - entry.first_gid);
        let index = *self.by_id.entry((entry.tileset, id)).or_insert(self.used.len());
        if index >= limits::TILES {
            return Err(blame(limits::TOO_MANY_TILES.to_owned()));
        } else if index == self.used.len() {
            let outside = || unknown(format!("not in {}", tileset.describe(entry.first_gid)));
            self.used.push(tileset.tile(id, self.grid, files)?.ok_or_else(outside)?);
        }
        Ok(Used { index, alignment: tileset.alignment, keeps_aspect: tileset.keeps_aspect })
    }
}
