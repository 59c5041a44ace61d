//! The real program, run in a folder of its own with no display.

mod bad_input;
mod check;
mod corpus;
mod export;
#[cfg(target_os = "linux")]
mod first_game;
mod fonts;
mod game;
mod guesses;
mod info;
mod init;
mod new;
mod overlap;
mod overwrite;
mod phone;
mod playtest;
mod pond;
mod recipes;
mod released;
mod render;
mod replay;
mod systems;
mod text;
mod usage;
mod web;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use pixelpond::level::Pixels;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_pixelpond");

/// The hero starts over a pond, with a ladder in it, and an exit to the right.
const POND: &str = "\
..............................
..............................
..............................
.........---..................
.P....................^....E..
#####-----H-----##############
#####~~~~~H~~~~~##############
#####~~~~~~~~~~~##############
##############################
";

/// A temporary folder, which is the current one of the commands that it runs.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("pond.txt", POND);
        desk
    }

    /// With the files of a folder under `tests/files`.
    fn with(folder: &str) -> Self {
        let (desk, top) =
            (Self::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(folder));
        let mut open = vec![PathBuf::new()];
        while let Some(path) = open.pop() {
            match fs::read_dir(top.join(&path)) {
                Ok(entries) => open.extend(entries.map(|it| path.join(it.unwrap().file_name()))),
                Err(_) => desk.write(path.to_str().unwrap(), fs::read(top.join(&path)).unwrap()),
            }
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn write_png(&self, name: &str, (width, height): (u32, u32), rgba: &[u8]) {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(rgba).unwrap();
        self.write(name, bytes);
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Replaces a piece of a file, which must be there.
    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// The names in a folder, hidden ones too.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program `name` and the `game.data` of the export in `folder`, wherever this system has them.
    fn exported(&self, folder: &str, name: &str) -> [PathBuf; 2] {
        match self.list(folder).iter().find(|it| it.ends_with(".app")) {
            Some(app) => [format!("MacOS/{name}"), "Resources/game.data".into()]
                .map(|it| self.path(&format!("{folder}/{app}/Contents/{it}"))),
            None => [format!("{name}{}", std::env::consts::EXE_SUFFIX), "game.data".into()]
                .map(|it| self.path(folder).join(it)),
        }
    }

    /// Runs the program `name` of the export in `dist`.
    fn run_exported(&self, name: &str, line: &str) -> Ran {
        Ran::of(&mut self.command_of(&self.exported("dist", name)[0], line))
    }

    /// `line` is split at its spaces.
    fn command_of(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(self.0.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        command.env("TMPDIR", self.0.path()).env("PIXELPOND_DATA_DIR", self.path("saves"));
        command.env("PIXELPOND_ALSA_DEVICE", "null");
        command
    }

    fn command(&self, line: &str) -> Command {
        self.command_of(PROGRAM, line)
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// What a command prints, which must succeed.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        self.run(line).ok()
    }

    /// The last line that a command prints with `--json`.
    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(self.ok(&format!("{line} --json")).lines().last().unwrap()).unwrap()
    }

    /// What a command draws with `-o`.
    #[track_caller]
    fn picture(&self, line: &str) -> Pixels {
        self.ok(&format!("{line} -o out.png"));
        Pixels::decode("out.png", &self.read("out.png")).unwrap()
    }
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }

    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// It must exit 2, print no result, and say each of `words`.
    #[track_caller]
    fn refused(self, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is not in: {}", self.stderr);
        }
    }
}

/// Clear outside the picture.
fn pixel(picture: &Pixels, x: i32, y: i32) -> [u8; 4] {
    let inside = (0..picture.width as i32).contains(&x) && (0..picture.height as i32).contains(&y);
    if inside {
        picture.rgba.as_chunks().0[(y * picture.width as i32 + x) as usize]
    } else {
        [0; 4]
    }
}

fn points(picture: &Pixels) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, height) = (picture.width as i32, picture.height as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn built_in_game() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("game")
}
