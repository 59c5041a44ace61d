//! `render`.

use std::collections::BTreeSet;

use super::replay::WINNING;
use super::{Desk, pixel, points};

/// A GIF as a viewer shows it.
pub struct Film {
    pub size: (usize, usize),
    /// Each frame's delay, and the whole picture then.
    pub frames: Vec<(u16, Vec<[u8; 4]>)>,
}

impl Film {
    pub fn read(bytes: &[u8]) -> Self {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let size = (usize::from(decoder.width()), usize::from(decoder.height()));
        let (mut screen, mut frames) = (vec![[0; 4]; size.0 * size.1], Vec::<(u16, Vec<_>)>::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let rows = frame.buffer.as_chunks::<4>().0.chunks(frame.width.into());
            for (y, row) in (usize::from(frame.top)..).zip(rows) {
                let line = screen[y * size.0 + usize::from(frame.left)..].iter_mut().zip(row);
                line.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
            }
            // Only the pictures of a short film are kept.
            frames.push((frame.delay, if frames.len() < 64 { screen.clone() } else { Vec::new() }));
        }
        Self { size, frames }
    }

    pub fn hundredths(&self) -> u64 {
        self.frames.iter().map(|&(delay, _)| u64::from(delay)).sum()
    }
}

#[test]
fn any_camera_on_the_world_sees_that_part_of_the_whole_picture() {
    let desk = Desk::new();
    desk.write("run.inputs", "70 right");
    desk.ok("new game");
    for (level, only_water) in [("pond.txt", (96, 100)), ("game", (330, 196))] {
        let draw = |flags: &str| {
            desk.picture(&format!("render {level} --layers world --inputs run.inputs {flags}"))
        };
        let whole = draw("");
        for ((left, top), size) in
            [(only_water, "40x20"), ((-37, 50), "200x90"), ((401, -9), "77x140")]
        {
            let part = draw(&format!("--camera {left},{top} --size {size}"));
            assert_eq!(format!("{}x{}", part.width, part.height), size);
            for (x, y) in points(&part).filter(|&(x, y)| left + x >= 0 && top + y >= 0) {
                assert_eq!(
                    pixel(&part, x, y),
                    pixel(&whole, left + x, top + y),
                    "{level} {left},{top}: {x},{y}"
                );
            }
        }
    }
}

#[test]
fn water_shows_a_hero_who_is_out_of_the_picture() {
    let desk = Desk::new();
    desk.write("over.inputs", "30 none\n48 right\n22 none");
    let water = "render pond.txt --layers world --camera 80,98 --size 80x30";
    assert_ne!(
        desk.picture(&format!("{water} --inputs over.inputs")),
        desk.picture(&format!("{water} --tick 100"))
    );
}

#[test]
fn tick_stops_the_inputs_early_or_goes_on_past_them() {
    let desk = Desk::new();
    for (name, inputs) in
        [("long", "90 right"), ("short", "60 right"), ("rested", "60 right\n15 none")]
    {
        desk.write(name, inputs);
    }
    let draw = |flags| desk.picture(&format!("render pond.txt {flags}"));
    assert!(draw("--inputs long --tick 60") == draw("--inputs short"));
    assert!(draw("--inputs short --tick 75") == draw("--inputs rested"));
    assert!(draw("--inputs long") != draw("--inputs short"));
    assert!(draw("--tick 0") == draw(""));
}

#[test]
fn each_role_has_a_colour_of_its_own() {
    let picture = Desk::new().picture("render pond.txt --layers collision");
    assert_eq!((picture.width, picture.height), (480, 144));
    let places = [(0, 80), (90, 80), (360, 79), (168, 100), (90, 100), (0, 0)];
    assert_eq!(BTreeSet::from(places.map(|(x, y)| pixel(&picture, x, y))).len(), places.len());
    assert_eq!(
        pixel(&picture, 352, 64),
        pixel(&picture, 0, 0),
        "the corner of the spikes is empty"
    );
}

#[test]
fn scale_repeats_each_pixel() {
    let desk = Desk::new();
    let [small, large] =
        [1, 3].map(|n| desk.picture(&format!("render pond.txt --view --scale {n}")));
    assert_eq!((small.width, large.width, large.height), (320, 960, 540));
    assert!(points(&large).all(|(x, y)| pixel(&large, x, y) == pixel(&small, x / 3, y / 3)));
}

#[test]
fn a_gif_lasts_as_long_as_its_ticks_and_ends_on_the_last() {
    let desk = Desk::new();
    desk.write("run.inputs", WINNING);
    for (flags, last, hundredths, frames) in [
        ("", 120, 200, 60),
        ("", 101, 168, 51),
        ("--from 60 --fps 20", 120, 100, 20),
        ("", 0, 2, 1),
    ] {
        let run = format!("render pond.txt --inputs run.inputs --tick {last}");
        desk.ok(&format!("{run} {flags} -o run.gif"));
        let film = Film::read(&desk.read("run.gif"));
        assert_eq!(
            (film.size, film.hundredths(), film.frames.len()),
            ((320, 180), hundredths, frames)
        );
        assert!(film.frames.iter().all(|&(delay, _)| delay >= 2));

        let (exact, (_, shown)) =
            (desk.picture(&format!("{run} --view")), film.frames.last().unwrap());
        let misses =
            shown.as_flattened().iter().zip(&exact.rgba).map(|(a, b)| u64::from(a.abs_diff(*b)));
        let mean_miss = misses.sum::<u64>() as f64 / exact.rgba.len() as f64;
        assert!(mean_miss < 1.0, "tick {last}: {mean_miss}");
    }
}

#[test]
fn a_gif_of_few_colours_is_exact_and_a_still_one_is_one_frame() {
    let desk = Desk::new();
    desk.write("run.inputs", WINNING);
    let roles = "render pond.txt --layers collision --camera 0,40 --size 200x80 --scale 2";
    desk.ok(&format!("{roles} --inputs run.inputs --tick 90 -o run.gif"));
    let exact = desk.picture(&format!("{roles} --inputs run.inputs --tick 90"));
    assert!(
        Film::read(&desk.read("run.gif")).frames.last().unwrap().1.as_flattened() == exact.rgba
    );

    desk.ok(&format!("{roles} --tick 600 -o still.gif"));
    let still = Film::read(&desk.read("still.gif"));
    assert_eq!((still.frames.len(), still.hundredths()), (1, 1000));
}

#[test]
fn a_picture_past_the_limit_is_refused_with_the_fix() {
    let desk = Desk::new();
    desk.write("wide.txt", format!("P\n{}", "#".repeat(1025)));
    desk.write("old.png", "kept");
    desk.run("render wide.txt -o old.png").refused(&[
        "16400x32",
        "16,384",
        "--camera 0,0 --size 4096x32",
    ]);
    desk.run("render pond.txt --scale 35 -o old.png").refused(&["16800x5040", "--scale 34"]);
    desk.run("render pond.txt --size 2147483647x9 --scale 65535 -o old.gif").refused(&["16,384"]);
    assert_eq!(desk.text("old.png"), "kept");
    assert_eq!(desk.picture("render wide.txt --camera 0,0 --size 4096x32").width, 4096);
}

#[test]
fn nothing_is_left_or_lost_where_a_picture_cannot_go() {
    let desk = Desk::new();
    desk.ok("new game");
    desk.write("folder.png/inside", "");
    desk.run("render pond.txt -o none/a.png").refused(&["none/a.png", "make its folder"]);
    desk.run("render pond.txt -o folder.png").refused(&["folder.png", "not an ordinary file"]);
    desk.run("render game -o game/art/tiles.png").refused(&["tiles.png", "will not write over"]);
    desk.ok("render pond.txt -o a.PNG");
    assert_eq!(desk.list(""), ["a.PNG", "folder.png", "game", "pond.txt"]);
}
