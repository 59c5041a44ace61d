//! The level that the boxes move in.

use bench_harness::Bench;
use pixelpond_geom::{Rect, Rng};
use pixelpond_mask::Mask;
use pixelpond_physics::{Role, Terrain, TerrainBuilder};

pub const TILE: i32 = 16;

const LEVEL: &str = "../../../shared/corpus/gamebase/sampleWorld.ldtk";

/// Solid and empty tiles, with a solid border.
pub struct Map {
    pub columns: i32,
    pub rows: i32,
    pub solid: Vec<bool>,
}

impl Map {
    /// The first level of the gamebase sample project, or a generated one if that is missing.
    pub fn load(bench: &Bench) -> Self {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(LEVEL);
        let (map, name) = match std::fs::read(path) {
            Ok(bytes) => (Self::from_ldtk(&bytes).expect("the level is damaged"), "gamebase"),
            Err(_) => (Self::generated(), "generated, since the corpus is missing"),
        };
        bench.note(&format!("level: {name}, {}x{} tiles", map.columns, map.rows));
        map
    }

    fn from_ldtk(bytes: &[u8]) -> Option<Self> {
        let project: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        let layers = project["worlds"][0]["levels"][0]["layerInstances"].as_array()?;
        let layer = layers.iter().find(|layer| layer["__identifier"] == "Collisions")?;
        let (columns, rows) = (layer["__cWid"].as_i64()? as i32, layer["__cHei"].as_i64()? as i32);
        Some(Self::walled(columns, rows, |x, y| {
            layer["intGridCsv"][(y * columns + x) as usize] == 1
        }))
    }

    fn generated() -> Self {
        let mut rng = Rng::new(1);
        Self::walled(45, 34, |_, y| rng.chance(if y % 5 == 4 { 7 } else { 1 }, 10))
    }

    fn walled(columns: i32, rows: i32, mut is_solid: impl FnMut(i32, i32) -> bool) -> Self {
        let cells = (-1..=rows).flat_map(|y| (-1..=columns).map(move |x| (x, y)));
        let solid =
            cells.map(|(x, y)| x < 0 || y < 0 || x == columns || y == rows || is_solid(x, y));
        Self { columns: columns + 2, rows: rows + 2, solid: solid.collect() }
    }

    pub fn is_solid(&self, column: i32, row: i32) -> bool {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        !is_inside || self.solid[(row * self.columns + column) as usize]
    }

    /// The solid tiles, merged into few rectangles, in pixels.
    pub fn blocks(&self) -> Vec<Rect> {
        let mut blocks: Vec<Rect> = Vec::new();
        for (y, row) in (0..).step_by(TILE as usize).zip(self.solid.chunks(self.columns as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let w = run.len() as i32 * TILE;
                match blocks
                    .iter_mut()
                    .find(|above| (above.x, above.w, above.bottom()) == (x, w, y))
                {
                    _ if !run[0] => {}
                    Some(above) => above.h += TILE,
                    None => blocks.push(Rect::new(x, y, w, TILE)),
                }
                x += w;
            }
        }
        blocks
    }

    pub fn terrain(&self) -> Terrain {
        let mut builder = TerrainBuilder::new((TILE, TILE));
        for block in self.blocks() {
            builder.fill_rect(Role::Solid, block);
        }
        builder.build().expect("the level is small")
    }

    /// The same level bent by waves, so that no floor, wall or ceiling is straight.
    pub fn drawn_terrain(&self) -> Terrain {
        let wave = |along: i32| {
            let along = f64::from(along);
            ((along / 19.0).sin() * 9.0 + (along / 7.3).sin() * 2.5).round() as i32
        };
        let [w, h] = [self.columns, self.rows].map(|tiles| ((tiles + 2) * TILE) as u32);
        let tile = |pixel: i32| pixel.div_euclid(TILE) - 1;
        let mask =
            Mask::from_fn(w, h, |x, y| self.is_solid(tile(x + wave(y) / 2), tile(y + wave(x))));
        let mut builder = TerrainBuilder::new((TILE, TILE));
        builder.stamp(Role::Solid, mask.at(-TILE, -TILE));
        builder.build().expect("the level is small")
    }
}
