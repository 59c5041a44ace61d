//! What all commands share: help, exit statuses, closed pipes, and the bare program.

use std::process::Stdio;

use super::render::Film;
use super::{Desk, Ran};

#[test]
fn every_command_has_help_with_examples() {
    let desk = Desk::new();
    assert!(desk.ok("--help").contains("Examples:"));
    for command in ["play", "info", "render", "replay", "check", "overlap", "new", "export"] {
        let help = desk.ok(&format!("{command} --help"));
        assert!(help.contains(&format!("Examples:\n  pixelpond {command} ")), "{help}");
    }
    assert_eq!(desk.ok("--version").trim(), concat!("pixelpond ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn bad_usage_exits_2_and_says_what_to_write() {
    let desk = Desk::new();
    desk.run("rendre pond.txt").refused(&["render"]);
    desk.run("render pond.txt").refused(&["--output"]);
    desk.run("info pond.txt --at 3").refused(&["32,-16"]);
    desk.run("render pond.txt -o a.png --size 0x10").refused(&["320x180"]);
    desk.run("render pond.txt -o a.png --layers tile").refused(&["tiles"]);
    desk.run("render pond.txt -o a.png --camera 2147483647,0").refused(&["limit"]);
    desk.run("render pond.txt -o a.gif --fps 25").refused(&["30, 20"]);
    desk.run("render pond.txt -o a.jpg").refused(&["a.jpg", ".png or .gif"]);
    Ran::of(desk.command("info pond.txt").env("PIXELPOND_VECTOR_PATH", "abacus"))
        .refused(&["abacus"]);
    assert_eq!(desk.list(""), ["pond.txt"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    desk.write("long.inputs", "5000 right");
    for line in ["replay pond.txt long.inputs --json", "info pond.txt", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(desk.command(line).stdout(writer));
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{line}");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = desk.command("info gone.txt").stdout(Stdio::null()).stderr(writer).status();
    assert_eq!(status.unwrap().code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_program_films_its_demo_and_play_says_why_it_cannot() {
    let desk = Desk::new();
    let ran = desk.run("");
    assert!(ran.stderr.contains("no display"), "{ran:?}");
    let path = ran.ok();
    assert!(std::path::Path::new(path.trim()).starts_with(desk.path("")), "{path}");

    std::fs::copy(super::built_in_game().join("pond/demo.inputs"), desk.path("demo.inputs"))
        .unwrap();
    let ticks = desk.json("replay builtin:pond demo.inputs")["tick"].as_u64().unwrap();
    let film = Film::read(&desk.read(path.trim()));
    assert_eq!(film.hundredths(), (ticks * 100 + 30) / 60);
    assert!(film.frames.len() as u64 > ticks / 4);

    desk.run("play pond.txt").refused(&["no display", "Fix:"]);
}
