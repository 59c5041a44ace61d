//! The whole report of a game of 12 rooms, beside that of one of them.
//!
//! Each room has coins, a key, its gate, a checkpoint and a door back.

use bench_harness::{Bench, least_of_three};
use pixelpond_game::Platformer;
use pixelpond_game::search::search_game;
use pixelpond_level::{Level, LoadOptions, Memory};

use crate::settings;

const ROOM: &str = "\
########################################
#.................................#....#
#.........K.......................#....#
#.......#####......A..............#....#
#.................###.............#....#
#..............A.........A........#....#
#....###......###.......###.......#....#
#.................................#....#
#X.P......A..........C............G...Y#
############^^############^^^###########
########################################";

pub fn run(bench: &Bench) {
    if bench.wants("game/12-rooms") {
        bench.row("game/12-rooms", "pixelpond", game_ns(12), game_ns(1), Some(1.0 / 20.0));
    }
}

fn game_ns(rooms: usize) -> f64 {
    let (mut files, mut classes) = (Memory::new(), String::new());
    let door = |name: &str, own: usize, to: usize, other: &str| {
        format!("[actors.{name}{own}]\nrole = 'exit'\nto = 'r{to}'\ndoor = '{other}{to}'\n")
    };
    for room in 0..rooms {
        let mut text = format!("class A: Coin\n{ROOM}");
        for (letter, name, to, other, instead) in
            [("X", "Back", room.wrapping_sub(1), "On", "."), ("Y", "On", room + 1, "Back", "E")]
        {
            if to < rooms {
                text = format!("class {letter}: {name}{room}\n{text}");
                classes += &door(name, room, to, other);
            } else {
                text = text
                    .replace(&format!("#{letter}."), &format!("#{instead}."))
                    .replace(&format!(".{letter}#"), &format!(".{instead}#"));
            }
        }
        files = files.with(format!("r{room}.txt"), text.into_bytes());
    }
    let toml = format!(
        "format = 2\nlevels = ['r0.txt']\n[vars]\ncoins = 0\n[actors.Coin]\ngives = {{ coins = 1 }}\n{classes}"
    );
    let files = files.with("pixelpond.toml", toml.into_bytes());
    let first =
        Level::load_from(&files, "r0.txt", &LoadOptions::default()).expect("it is well formed");
    let (ns, report) = least_of_three(|| {
        search_game::<Platformer>(&files, &first, &[], settings(), &mut |_| true).expect("it loads")
    });
    assert!(report.route.is_some() && report.soft_locks.is_empty());
    assert_eq!((report.rooms.len(), report.order.len()), (rooms, rooms), "each key is needed");
    ns
}
