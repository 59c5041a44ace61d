//! Loads a Tiled map of 1000x1000 cells and four layers, beside the `tiled` crate.
//!
//! Both sides read from memory. `parse` stops where `tiled` does, with every cell's tile known,
//! though it also decodes the tileset's picture. `play` goes on to the roles, the terrain, the
//! scene and a first frame.

mod map;

use bench_harness::{Bench, Side, memory};
use map::Encoding;
use pixelpond_geom::Rect;
use pixelpond_level::{Level, LoadOptions, Memory, parse_only};
use pixelpond_render::Frame;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

#[global_allocator]
static GAUGE: memory::Gauge = memory::Gauge;

const SIDE: usize = 1000;
const NAME: &str = "caves.tmx";

fn main() {
    let bench = Bench::from_args();
    for (name, encoding) in [("csv", Encoding::Csv), ("zlib", Encoding::Zlib)] {
        let text = map::tmx(SIDE, SIDE, encoding);
        let (ours, theirs) = (files(&text), Arc::<[u8]>::from(text.as_bytes()));
        assert_same_cells(&playable(&ours), &their_map(&theirs));
        let peer = || Side::new(1, || their_map(&theirs)).peer("tiled");
        let parse = Side::new(1, || parse_only(&ours, Path::new(NAME)).unwrap());
        bench.compare(&format!("parse/{name}"), parse, [peer().target(2.5)]);
        bench.compare(
            &format!("play/{name}"),
            Side::new(1, || playable(&ours)),
            [peer().target(1.0)],
        );

        let cells = vec![1_u32; SIDE * SIDE * map::LAYERS.len()];
        let (parse, copy) = (
            Side::new(1, || parse_only(&ours, Path::new(NAME)).unwrap()),
            Side::new(1, || cells.clone()),
        );
        bench.compare(&format!("limit/{name}"), parse, [copy.peer("copy")]);

        // One map of ten times the cells, beside ten loads of a map of a tenth.
        let tenth = files(&map::tmx(SIDE, SIDE / 10, encoding));
        let ten_loads = Side::new(1, || [(); 10].map(|()| playable(&tenth)));
        let ten_loads = ten_loads.peer("pixelpond").target(10.0 / 12.0);
        bench.compare(&format!("scale/{name}"), Side::new(1, || playable(&ours)), [ten_loads]);

        if bench.wants(&format!("memory/{name}")) {
            let [large, small] = [&ours, &tenth].map(|files| memory::peak_mib(|| playable(files)));
            let verdict = |is_met| if is_met { "met" } else { "MISSED" };
            bench.note(&format!(
                "memory/{name}: playable in {large:.1} MiB at the peak (100 {}), {:.1}x that of a \
                 tenth of the cells (12x {}); tiled parses in {:.1} MiB",
                verdict(large < 100.0),
                large / small,
                verdict(large / small <= 12.0),
                memory::peak_mib(|| their_map(&theirs)),
            ));
        }
    }
}

fn files(tmx: &str) -> Memory {
    Memory::new().with(NAME, tmx.as_bytes().to_vec()).with("cave.png", map::tileset_png())
}

fn playable(files: &Memory) -> Level {
    let level = Level::load_from(files, NAME, &LoadOptions::default()).unwrap();
    let view = Rect::around(level.spawn(), level.view_size());
    level.scene().draw(view, &mut Frame::new(1, 1));
    level
}

fn their_map(bytes: &Arc<[u8]>) -> tiled::Map {
    let read = |_: &Path| std::io::Result::Ok(Cursor::new(bytes.clone()));
    tiled::Loader::with_reader(read).load_tmx_map(NAME).unwrap()
}

/// The two number their tiles differently, so each of their numbers must go with one of ours.
fn assert_same_cells(ours: &Level, theirs: &tiled::Map) {
    let (mut forward, mut backward) = (HashMap::new(), HashMap::new());
    for index in 0..map::LAYERS.len() {
        let ours = ours.scene().layers()[index].tile_layer().unwrap();
        let theirs = theirs.get_layer(index).and_then(|layer| layer.as_tile_layer()).unwrap();
        for (x, y) in (0..SIDE as i32).flat_map(|y| (0..SIDE as i32).map(move |x| (x, y))) {
            let (cell, tile) = (ours.get(x, y), theirs.get_tile(x, y));
            assert_eq!(cell.flip().horizontal, tile.is_some_and(|tile| tile.flip_h));
            let (number, id) = (cell.number(), tile.map(|tile| tile.id()));
            assert_eq!(number.is_some(), id.is_some());
            assert_eq!(*forward.entry(id).or_insert(number), number);
            assert_eq!(*backward.entry(number).or_insert(id), id);
        }
    }
}
